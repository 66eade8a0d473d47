//! What a game must say, and the adapters that open it for the commands.
//!
//! A game is its engine's `Game` and a [`Notation`]. A scored one is opened by [`Scored`], and
//! an impartial one by [`searched`], or by [`with_theorem`] if it has a [`Theorem`]. A partizan
//! one also says what its [`Sides`] may do, and is opened by [`with_values`].

mod at;
mod board_reasons;
pub(crate) mod cells;
pub(crate) mod cycles;
mod held;
mod impartial;
mod knowledge;
pub(crate) mod misere;
mod nimber_search;
mod notation;
mod open;
mod partizan;
mod picker;
mod piece;
pub(crate) mod row;
mod score;
mod scored;
mod theorem;
mod value;

pub(crate) use at::{At, Step, deferred};
pub(crate) use cells::{Cells, Exits, Shape, Site, Subject};
pub(crate) use impartial::with_theorem;
pub(crate) use nimber_search::searched;
pub(crate) use notation::Notation;
pub(crate) use open::{
    Id, OpenGame, Opened, Partizan, Spot, Summand, Verdict, not_impartial, not_searched,
};
pub(crate) use partizan::{Parts, Sides, find_winner, with_values};
pub(crate) use piece::{Piece, Pieces};
pub(crate) use score::stop;
pub(crate) use scored::{Formula, Method, Scored};
pub(crate) use theorem::{Theorem, explain_options, moves_by_value, solve_by_value, table_by_cell};
pub(crate) use value::Value;
