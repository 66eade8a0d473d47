#![doc = include_str!("../README.md")]

mod atom;
mod calculator;
mod class;
mod closure;
mod dyadic;
mod error;
mod forms;
mod game;
pub mod games;
mod memory;
mod operators;
mod solver;
mod text;
mod thermograph;
mod value;

// So that one line in a manifest is enough.
pub use sg_core;

pub use calculator::Calculator;
pub use class::Class;
pub use closure::{from_fn, value};
pub use dyadic::Dyadic;
pub use error::{Error, ParseError, SolveError};
pub use game::{Game, Options, Sign};
pub use sg_core::partizan::Side;
pub use solver::{Solver, Term};
pub use thermograph::Thermograph;
pub use value::Value;
