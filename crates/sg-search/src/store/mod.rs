//! What the threads of any engine have proved, in bounded memory.
//!
//! Every tier holds whole keys, so it may forget, but never answers for another position.

mod array;
mod map;
mod slot;
mod tiered;

pub(crate) use array::Array;
pub(crate) use map::Map;
pub use slot::Stored;
pub(crate) use slot::{Record, cost_of, hash_of, place};
pub(crate) use tiered::Store;
