//! Well-known partizan games.
//!
//! Those on a [`Board`] have their rules twice: plainly, in [`OnBoard::moves`], and packed into
//! machine words, for the solver.

mod amazons;
mod board;
mod clobber;
mod colouring;
mod domineering;
mod hackenbush;
mod layout;
mod nogo;
mod shape;
mod stalks;
mod subtraction;
mod toads;

pub use amazons::Amazons;
pub use board::{Board, BoardError, Cell, Move, OnBoard};
pub use clobber::Clobber;
pub use colouring::{Colouring, ColouringGraph, Vertices};
pub use domineering::{Domineering, Region};
pub use hackenbush::{Edges, Hackenbush};
pub use nogo::NoGo;
pub use shape::Shape;
pub use stalks::{Colour, Stalks};
pub use subtraction::Subtraction;
pub use toads::{Toads, Track};
