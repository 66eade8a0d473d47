//! Positions by their coordinates, as a formula knows them.

use std::ops::ControlFlow::{self, Break, Continue};

use sg_core::Game;

use super::at::{self, At};
use super::notation::Notation;
use super::open::Id;
use crate::answer::Context;
use crate::text::{Error, Result, numbers};

/// The form of the coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Grid(usize),
    Array,
}

/// A position that the game does not hold.
pub(crate) enum Site {
    Cell(Vec<i64>),
    /// One that no coordinates stand for, as it is written.
    Text(String),
}

/// A move: the sum that it leaves and, in a scored game, what it earns.
pub(crate) struct Exit {
    pub(crate) parts: Vec<Site>,
    pub(crate) points: i64,
    pub(crate) again: bool,
}

pub(crate) enum Exits {
    Listed(Vec<Exit>),
    /// The game is over, with this score, or with 0 for a loss and 1 for a win.
    Ended(i64),
    Invalid,
    TooMany,
}

/// What the numbers of a game's positions are.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "rules"), expect(dead_code))]
pub(crate) enum Subject {
    /// Grundy values or, in misère play, 0 for a loss and 1 for a win.
    Values,
    /// Scores, of which only matters whether they are below zero.
    Winners,
    Scores,
}

impl Subject {
    /// A position's number as a formula has it.
    pub(crate) fn number(self, number: i64) -> i64 {
        if self == Self::Winners { i64::from(number >= 0) } else { number }
    }
}

/// What `guess` needs of a game beside its tables.
pub(crate) trait Cells {
    /// The position at some coordinates, if it is valid. Unlike a table's, they may be negative.
    fn locate(&mut self, cell: &[i64], shape: Shape, cx: &Context) -> Result<Option<Id>>;

    /// The moves of a position, if there are at most `most`.
    fn exits(&self, from: &Site, shape: Shape, most: usize, cx: &Context) -> Result<Exits>;

    /// What the numbers so far are. A draw among them makes winners scores.
    fn subject(&self) -> Subject {
        Subject::Values
    }

    /// The score of a position, in a game without Grundy values.
    fn score(&mut self, _position: Id, _cx: &Context) -> Result<Option<i64>> {
        Ok(None)
    }

    /// See [`Notation::forgive`].
    fn forgive(&mut self, _forgives: bool) {}
}

pub(crate) fn position<P, M>(
    game: &impl Notation<P, M>,
    cell: &[i64],
    shape: Shape,
    cx: &Context,
) -> Result<Option<P>> {
    let read = || game.read(&numbers::join(cell), cx).map_err(Error::without_place);
    match unsigned(cell) {
        _ if shape == Shape::Array && !game.takes_entries(cell) => Ok(None),
        // An array of a game of one heap is a sum.
        Some(cell) if shape == Shape::Array => game.cell(&cell, cx).or_else(|_| read().map(Some)),
        Some(cell) => game.cell(&cell, cx),
        None => Ok(read().ok()),
    }
}

fn unsigned(cell: &[i64]) -> Option<Vec<u64>> {
    cell.iter().map(|&number| u64::try_from(number).ok()).collect()
}

pub(super) fn exits<G: Game + Notation<G::Position, G::Move>>(
    game: &G,
    from: &Site,
    shape: Shape,
    most: usize,
    cx: &Context,
) -> Result<Exits> {
    let from = match from {
        Site::Cell(cell) => position(game, cell, shape, cx)?,
        Site::Text(text) => Some(game.read(text, cx)?),
    };
    let Some(from) = &from else { return Ok(Exits::Invalid) };
    let cell_of = |at: &G::Position| {
        let names = |cell: &[i64]| {
            position(game, cell, shape, cx).is_ok_and(|own| own.as_ref() == Some(at))
        };
        cell_among(game.numbers(at), shape, &names).map(Site::Cell)
    };
    let text = |at: &G::Position| Site::Text(game.write(at));
    let mut exits = Vec::new();
    At { game, position: from, cx }.for_each_move(&mut |_, to| {
        let mut parts = Vec::new();
        match cell_of(to) {
            None if !cx.options.misere => {
                for part in &at::parts(game, to) {
                    let cell = if part == to { None } else { cell_of(part) };
                    parts.push(cell.unwrap_or_else(|| text(part)));
                }
            }
            cell => parts.push(cell.unwrap_or_else(|| text(to))),
        }
        exits.push(Exit { parts, points: 0, again: false });
        Ok(goes_on(&exits, most))
    })?;
    Ok(listed(exits, most, cx))
}

fn listed(exits: Vec<Exit>, most: usize, cx: &Context) -> Exits {
    match exits.len() {
        0 if cx.options.misere => Exits::Ended(1),
        count if count > most => Exits::TooMany,
        _ => Exits::Listed(exits),
    }
}

fn goes_on(exits: &[Exit], most: usize) -> ControlFlow<()> {
    if exits.len() > most { Break(()) } else { Continue(()) }
}

/// The coordinates of a position that is written with these numbers, by the test `names`.
///
/// A state with hidden parts, such as the last move, has its coordinates at one end.
pub(crate) fn cell_among(
    mut numbers: Vec<i64>,
    shape: Shape,
    names: &dyn Fn(&[i64]) -> bool,
) -> Option<Vec<i64>> {
    let widths = match shape {
        Shape::Grid(width) => width..=width,
        Shape::Array => numbers.len().saturating_sub(2).max(1)..=numbers.len(),
    };
    // Empty heaps at the end may go unwritten.
    numbers.resize(numbers.len().max(*widths.end()), 0);
    for width in widths.rev() {
        let spare = numbers.len() - width;
        if names(&numbers[..width]) {
            numbers.truncate(width);
            return Some(numbers);
        } else if spare > 0 && names(&numbers[spare..]) {
            return Some(numbers.split_off(spare));
        }
    }
    None
}
