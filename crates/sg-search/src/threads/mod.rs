//! The threads of any engine, and what they tell each other beside the store.

mod busy;
mod crew;
#[cfg_attr(not(feature = "threads"), path = "no_pool.rs")]
mod pool;
mod scope;

pub(crate) use busy::Busy;
pub(crate) use crew::{Crew, Rivals, credit, lock};
pub(crate) use pool::{Pool, for_each_chunk, grow, stack_floor};
pub(crate) use scope::Scope;
