//! An open game, as the commands see it. Only the adapters, and the rules that have no Grundy
//! values, implement these traits.
//!
//! Text is read once, into a position that the game holds under an [`Id`]. So the engines' inner
//! loops stay monomorphic, and a search across games compares and hashes only numbers.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use sg_boards::tree::Tree;
use sg_core::{Limits, Natural, Outcome};
use sg_nim::Tally;
use sg_partizan::{Side, Term};
use sg_search::cluster::Search;

use super::cells::Cells;
use super::piece::Piece;
use super::value::Value;
use crate::answer::{Answer, Context, Move, MoveList, Period, PeriodOptions, Setting, Table};
use crate::text::{Error, Result};

/// A position that a game holds. Equal canonical parts have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) usize);

#[cfg(feature = "rules")]
impl Id {
    /// For a game that holds its positions in one list.
    pub(crate) fn at(place: usize) -> Self {
        Self(place)
    }

    pub(crate) fn place(self) -> usize {
        self.0
    }
}

pub(crate) type Opened = Box<dyn OpenGame>;

/// A game with what it has learned so far. The `to` of its moves has no game's name.
pub(crate) trait OpenGame {
    /// The game as requests name it, such as `take:3`.
    fn name(&self) -> &str;

    /// Whether these options make a difference to the game.
    fn heeds(&self, setting: Setting) -> bool;

    /// Drops the positions that it holds, and keeps what it has learned.
    fn forget_positions(&mut self);

    /// Spans of errors refer to `text`.
    fn read(&mut self, text: &str, cx: &Context) -> Result<Id>;

    /// The position in its standard spelling.
    fn write(&self, position: Id) -> String;

    /// Lines that draw the position, or nothing.
    fn picture(&self, position: Id) -> String;

    /// See [`Notation::winning_cells`](super::Notation::winning_cells).
    fn winning_cells(&self, _position: Id) -> Vec<[usize; 2]> {
        Vec::new()
    }

    /// The player to move, in a game where the players differ.
    fn player(&self, position: Id) -> Option<&str>;

    /// The result for the player to move, if the game is over and has results of its own.
    fn result(&self, _position: Id) -> Option<Outcome> {
        None
    }

    /// See [`Position::last_points`](crate::Position::last_points).
    fn last_points(&self, _position: Id) -> Option<i64> {
        None
    }

    /// Lists the legal moves.
    fn moves(&self, position: Id, list: &mut MoveList, cx: &Context) -> Result<()>;

    /// See [`Notation::typed`](super::Notation::typed).
    fn typed(&self, position: Id, typed: &str, cx: &Context) -> Result<Option<Move>>;

    /// The answer by the game's own method for a sum of its positions, with the moves in `list`.
    /// `None` leaves it to the general methods of sums.
    fn solve(&mut self, terms: &[Id], list: &mut MoveList, cx: &Context) -> Result<Option<Answer>>;

    /// See [`Theorem::at_once`](super::Theorem::at_once).
    fn at_once(&self, _text: &str) -> Option<Verdict> {
        None
    }

    /// The game as a term of a sum, if it is impartial.
    fn summand(&mut self) -> Option<&mut dyn Summand> {
        None
    }

    /// Fills a table with scores, if the game has a table of those and none of Grundy values.
    fn scores(&mut self, _table: &mut Table, _cx: &Context) -> Result<bool> {
        Ok(false)
    }

    /// The game as a term of a sum, if it is partizan.
    fn partizan(&mut self) -> Option<&mut dyn Partizan> {
        None
    }

    /// The game by coordinates, if a formula could be guessed for it.
    fn cells(&mut self) -> Option<&mut dyn Cells> {
        None
    }

    /// The position as a tree that is written out, if it is one.
    fn tree(&self, _position: Id) -> Option<&Tree> {
        None
    }

    fn period(&mut self, _options: &PeriodOptions, _cx: &Context) -> Result<Period> {
        Err(not_impartial(self.name()))
    }

    fn checkpoint(&mut self, _path: &Path, _every: Duration, _cx: &Context) -> Result<()> {
        Err(no_checkpoint())
    }

    /// The position as a search for a cluster, which counts the moves in their legal order.
    fn into_search(self: Box<Self>, _position: Id, _cx: &Context) -> Result<Option<Search>> {
        Ok(None)
    }
}

/// What sums, tables and counts need of an impartial game. Most of it is its
/// [`Theorem`](super::Theorem), whose methods have the same names.
pub(crate) trait Summand: OpenGame {
    /// `None` where play can repeat, and the game does not know its own graph.
    fn value(&mut self, position: Id, cx: &Context) -> Result<Option<Value>>;

    fn moves_to(
        &mut self,
        position: Id,
        target: &Natural,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<()>;

    fn loopy_moves(
        &mut self,
        position: Id,
        rest: &sg_graph::Value,
        outcome: Outcome,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<()>;

    fn can_repeat(&mut self, position: Id, cx: &Context) -> Result<bool>;

    /// Independent parts whose sum has the position's game tree.
    fn parts(&mut self, position: Id) -> Vec<Id>;

    /// The same, with one part standing for all its mirror images.
    fn canonical_parts(&mut self, position: Id) -> Vec<Id>;

    /// The canonical parts of a cell's position. A table has too many cells to hold each whole.
    fn cell_parts(&mut self, cell: &[u64], cx: &Context) -> Result<Option<Vec<Id>>>;

    /// For each of the first `most` legal moves, the canonical parts of what it leaves.
    fn options(&mut self, position: Id, most: usize, cx: &Context) -> Result<Vec<Vec<Id>>>;

    /// The legal moves that have these places among all, in the order given.
    fn pick(
        &self,
        position: Id,
        places: &[usize],
        cx: &Context,
    ) -> Result<Box<dyn Iterator<Item = Move> + '_>>;

    /// The bytes that holding a position takes.
    fn bytes(&self, position: Id) -> usize;

    /// See [`Notation::cell`](super::Notation::cell).
    fn cell(&mut self, cell: &[u64], cx: &Context) -> Result<Option<Id>>;

    /// Fills a table by the game's own method. `false` leaves it to the general ones.
    fn table(&mut self, table: &mut Table, cx: &Context) -> Result<bool>;

    fn is_tame(&self) -> bool;

    fn heap_rules(&self) -> Option<&sg_heap::Rules>;

    fn tally(
        &mut self,
        sizes: &RangeInclusive<Natural>,
        cx: &Context,
    ) -> Result<Option<(Tally, String)>>;
}

/// A position of a partizan game, or what one of its [counted](Partizan::count_moves) moves leaves.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) position: Id,
    pub(crate) after: Option<usize>,
}

/// What sums need of a partizan game. It writes positions without the player to move.
pub(crate) trait Partizan: OpenGame {
    /// The player to move: at first the one that the text names, and then the sum's.
    fn mover(&mut self, position: Id) -> &mut Option<Side>;

    /// Numbers that player's legal moves, and tells how many they are.
    fn count_moves(&mut self, position: Id, cx: &Context) -> Result<usize>;

    fn step(&self, position: Id, number: usize) -> Move;

    fn value(&mut self, spot: Spot, limits: Limits, cx: &Context) -> Result<sg_partizan::Value>;

    /// See [`sg_partizan::Solver::winning_option`].
    fn winning_option(
        &mut self,
        sums: &[Vec<Term<Spot>>],
        mover: Side,
        cx: &Context,
    ) -> Result<Option<usize>>;

    /// The parts of a position, for a search across games.
    fn pieces(&self, spot: Spot) -> Result<Vec<Term<Piece>>>;
}

/// The part of an [`Answer`] that a formula fills.
pub(crate) struct Verdict {
    pub(crate) outcome: Outcome,
    pub(crate) grundy: Option<u64>,
    pub(crate) method: &'static str,
}

pub(crate) fn not_impartial(game: &str) -> Error {
    Error::new(format!("{game} has no Grundy values, because it is not an impartial game"))
        .coded("not-impartial")
        .about(game)
}

pub(crate) fn not_searched(what: &str) -> Error {
    Error::new(format!("a cluster cannot split {what}"))
        .with_hint("it takes one position of a scored game or an impartial board")
}

pub(super) fn no_checkpoint() -> Error {
    Error::new(
        "a checkpoint holds the normal-play values of a subtraction, octal or hexadecimal game, \
         or the exact search of a board in normal play",
    )
}
