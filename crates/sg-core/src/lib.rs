#![doc = include_str!("../README.md")]

mod clock;
mod closure;
mod error;
mod game;
mod limits;
mod listing;
mod memory;
mod meter;
mod misere;
mod natural;
mod nimber;
mod outcome;
pub mod partizan;
mod sink;
mod solver;
mod sorting;
mod sum;

pub use clock::Stopwatch;
pub use closure::{from_fn, from_sums, grundy};
pub use error::{Error, RuleError};
pub use game::Game;
pub use limits::{Budget, Cancel, Limits, Progress, Stop, thread_count};
pub use memory::{block_bytes, map_bytes};
pub use meter::Meter;
pub use misere::MisereSolver;
pub use natural::{Natural, ParseNaturalError};
pub use nimber::{Nimber, mex};
pub use outcome::Outcome;
pub use sink::{Flow, Halt, Sink, for_each_option};
pub use solver::{Solver, WinningMove};
#[doc(hidden)]
pub use sorting::sort_by_key;
pub use sum::{Side, Sum};
