#![doc = include_str!("../README.md")]

mod annotation;
mod bytecode;
mod codec;
mod definition;
mod endless;
mod entry;
mod error;
mod instance;
mod kernel;
mod kind;
mod library;
mod loader;
mod options;
mod rule;
mod ruleset;
mod runtime;
mod span;
mod state;
mod syntax;
mod table;
mod warning;
mod width;

// So that one line in a manifest is enough.
pub use sg_core;
pub use sg_core::partizan::Side;

pub use annotation::Annotation;
pub use error::{Error, ErrorKind};
pub use kind::{Ending, Kind, Step};
pub use loader::Loader;
pub use rule::Rule;
pub use ruleset::Ruleset;
pub use state::{AnyState, Datum, State};
pub use table::{Decider, Scorer, Tabulator, Verdict};
