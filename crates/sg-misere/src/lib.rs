#![doc = include_str!("../README.md")]

mod analysis;
mod bits;
mod diagram;
mod error;
mod forms;
mod monoid;
mod options;
mod period;
mod quotient;
mod splits;
mod tower;
mod turns;
mod verify;
mod witnesses;

// So that one line in a manifest is enough.
pub use sg_core;

pub use analysis::Analysis;
pub use error::Error;
pub use forms::FormSolver;
pub use monoid::Element;
pub use period::Period;
pub use quotient::{Quotient, Stage};
#[doc(hidden)]
pub use turns::Turns;
