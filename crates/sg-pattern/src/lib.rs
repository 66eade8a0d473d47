#![doc = include_str!("../README.md")]

mod array;
mod arrays;
mod clues;
mod effort;
mod emit;
mod far;
mod fit;
mod formula;
mod grid;
mod guess;
mod law;
mod line;
mod listing;
mod plot;
mod probe;
mod read;
mod runtime;
mod search;
mod sort;
mod table;

// So that one line in a manifest is enough.
pub use sg_core;

pub use arrays::Arrays;
pub use clues::Clues;
pub use emit::{Language, ParseLanguageError};
pub use far::{Choice, FarTest, Moves, Part, Rules};
pub use formula::EvalError;
pub use guess::{Guess, HeldOut};
pub use read::{Reading, TableReader};
pub use search::{Findings, Guesser, Refutation, fitting_bytes, guess, guess_within};
pub use table::{Table, TableError};
