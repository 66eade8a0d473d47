//! The kinds of game that a rule can describe, and what they are made of.

use crate::{AnyState, Side};

/// Which functions give a rule's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// `moves`, for both players.
    Impartial,
    /// `left_moves` and `right_moves`.
    Partizan,
    /// `scored_moves`, each with its points.
    Scored,
}

/// What a rule's `ending` says of a game that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The player to move has won.
    Win,
    /// The player to move has lost.
    Loss,
    /// Nobody has won.
    Draw,
    /// This side has won, whoever is to move.
    Winner(Side),
    /// In a scored game, the last points of the player to move.
    Points(i64),
}

impl Ending {
    /// The words that `ending` may give.
    pub(crate) const WORDS: [(&str, Self); 5] = [
        ("win", Self::Win),
        ("loss", Self::Loss),
        ("draw", Self::Draw),
        ("left", Self::Winner(Side::Left)),
        ("right", Self::Winner(Side::Right)),
    ];

    /// The ending that a word such as `"win"` names.
    #[doc(hidden)]
    pub fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(known, _)| *known == word).map(|&(_, ending)| ending)
    }

    /// What it is worth to the player to move: its points, or else 1, 0 or -1.
    pub fn score(self, mover: Side) -> i64 {
        match self {
            Self::Win => 1,
            Self::Winner(side) if side == mover => 1,
            Self::Loss | Self::Winner(_) => -1,
            Self::Draw => 0,
            Self::Points(points) => points,
        }
    }
}

/// One option of a state.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The sum of states that it leaves. In a scored game that is one state.
    pub parts: &'a [AnyState],
    /// What the player who makes it gains.
    pub points: i64,
    /// Whether that player moves again.
    pub again: bool,
}

impl<'a> Step<'a> {
    /// A step with all its fields.
    #[doc(hidden)]
    pub fn new(parts: &'a [AnyState], points: i64, again: bool) -> Self {
        Self { parts, points, again }
    }
}

/// A function that is called with a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Moves(Side),
    Ending,
    Valid,
}

/// The word that asks for an extra turn.
pub(crate) const AGAIN: &str = "again";
