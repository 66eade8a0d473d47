//! Values of positions, and the winners of sums.
//!
//! Only `table.rs` is generic over the game. The rest knows parts by their numbers.

mod api;
mod evaluate;
mod index;
mod items;
mod part;
mod pipeline;
mod search;
mod summary;
mod table;
mod transpositions;

pub use api::{Solver, Term};
