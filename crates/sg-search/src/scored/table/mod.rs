//! Transposition tables: the trait, and the built-in tiers.

mod builtin;
mod entry;
mod packed;

pub use builtin::BuiltinTable;
pub(crate) use builtin::owned_bytes;
pub use entry::{Entry, Table};
pub(crate) use packed::{hash, pack};
