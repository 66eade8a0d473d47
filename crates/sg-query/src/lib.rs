#![doc = include_str!("../README.md")]

// Each folder uses only those before it in this order: text, answer, game, sum, catalogue,
// commands. `cargo xtask structure` holds that.
mod answer;
mod catalogue;
mod commands;
mod game;
mod sum;
mod text;

// So that one line in a manifest is enough.
pub use sg_core;
pub use sg_core::partizan::Side;
pub use sg_graph::{FirstLine, ThirdColumn};
pub use sg_partizan;
pub use sg_pattern::{Clues, EvalError, FarTest, Guess, HeldOut, Language, Refutation};
pub use sg_search::{Algorithm, Parallel, TableKind};

pub use answer::{
    Answer, Extent, GraphOptions, Growth, Move, Options, Part, Period, PeriodOptions, Quotient,
    QuotientOptions, Record, RuleOptions, SearchOptions, Stats, Table, Valuation, default_memory,
    thermograph_svg,
};
#[cfg(feature = "rules")]
pub use catalogue::Functions;
pub use catalogue::{Callback, GameInfo, games, join_request};
pub use commands::{
    Batch, Count, CountOptions, GuessOptions, GuessReport, Position, Request, Solver, Spread,
    Sweep, Trace, TraceNode, TraceStep, mex,
};
pub use text::{Error, Place, parse_number, value_text};
