#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod cluster;
pub mod impartial;

mod checkpoint;
mod hardware;
mod proof;
mod scored;
mod store;
mod threads;

// So that one line in a manifest is enough.
pub use sg_core;

pub use checkpoint::Checkpoint;
pub use scored::*;
pub use store::Stored;
