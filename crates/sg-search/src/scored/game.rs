//! The rules of a scored game, and what it may tell the search.

use std::hash::Hash;

use super::bounds::Edge;
use crate::{Bounds, Candidates, Score, Window};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player who starts the game.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The player to move after this many moves, if turns alternate.
    #[inline(always)]
    pub const fn after(moves: u32) -> Self {
        if moves.is_multiple_of(2) { Self::First } else { Self::Second }
    }
}

/// A finite zero-sum game of two players, with perfect information.
///
/// Every score is seen by the player to move, and counts only what is still to come. The
/// score of a finished game is [`terminal`](Self::terminal). Any other is the best, over the
/// moves, of the move's [`reward`](Self::reward) plus the next position's score, which is
/// negated if the mover changes. So a player may move twice running, and a pass is a move.
///
/// Five methods give the rules. The others add knowledge: they change how long a search
/// takes, and never its answer, provided that what they claim is true. Mark the methods of a
/// game that must be fast `#[inline(always)]`: they are then compiled into the copy of the
/// search that uses the processor's newer instructions.
pub trait Game: Sync {
    /// A position, with the player to move.
    type State: Clone + Send + Sync;

    /// A move's label.
    type Move: Clone + PartialEq + Send + Sync;

    /// What the table knows a position by. A `u32`, `u64` or `u128` uses the fast flat tier.
    type Key: Clone + Eq + Hash + Send + Sync + 'static;

    /// Whose turn it is. In a finished game, the player by whom `terminal` is seen.
    fn mover(&self, state: &Self::State) -> Player;

    /// The score if the game is over. A position that is not over must have a move.
    fn terminal(&self, state: &Self::State) -> Option<Score>;

    /// All the legal moves of a position that is not over.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn play(&self, state: &Self::State, mv: &Self::Move) -> Self::State;

    /// Positions with equal keys must have equal scores.
    ///
    /// So a key is never a mere hash, and it covers the side to move wherever that matters.
    /// It may fold symmetries and leave out what can no longer affect the score.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// What the mover gains at once by a move. With rewards a key needs no running score.
    #[inline(always)]
    fn reward(&self, _state: &Self::State, _mv: &Self::Move) -> Score {
        0
    }

    /// Proven bounds on the score of a position that is not over.
    ///
    /// They must hold whatever the window. It only tells what the search is asking, so that
    /// a game can skip the work for a bound that would not [settle](Bounds::settle) it.
    #[inline(always)]
    fn bounds(&self, _state: &Self::State, _window: Window) -> Bounds {
        Bounds::ALL
    }

    /// The moves worth searching in a position that is not over, each with a rank.
    ///
    /// At least one best move must be among them: drop a move only if another that is kept
    /// is proved to be as good.
    #[inline(always)]
    fn candidates(&self, state: &Self::State, out: &mut impl Candidates<Self::State, Self::Move>) {
        for mv in self.moves(state) {
            out.push(mv, 0);
            if out.is_settled() {
                break;
            }
        }
    }

    /// A small number that names a move in every position, such as its cell.
    ///
    /// The search learns which moves cut off. Without this it tells them apart by comparing them,
    /// which serves for up to a few hundred different ones. Moves may share a number.
    #[inline(always)]
    fn move_index(&self, _mv: &Self::Move) -> Option<u16> {
        None
    }

    /// A guess at the score of a position that is not over, for depth-limited search.
    ///
    /// Differences of 1/256 are told apart. No proof ever rests on it.
    fn evaluate(&self, _state: &Self::State) -> f64 {
        0.0
    }
}

impl<G: Game> Game for &G {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    #[inline(always)]
    fn mover(&self, state: &G::State) -> Player {
        (**self).mover(state)
    }

    #[inline(always)]
    fn terminal(&self, state: &G::State) -> Option<Score> {
        (**self).terminal(state)
    }

    #[inline(always)]
    fn moves(&self, state: &G::State) -> impl Iterator<Item = G::Move> {
        (**self).moves(state)
    }

    #[inline(always)]
    fn play(&self, state: &G::State, mv: &G::Move) -> G::State {
        (**self).play(state, mv)
    }

    #[inline(always)]
    fn key(&self, state: &G::State) -> G::Key {
        (**self).key(state)
    }

    #[inline(always)]
    fn reward(&self, state: &G::State, mv: &G::Move) -> Score {
        (**self).reward(state, mv)
    }

    #[inline(always)]
    fn bounds(&self, state: &G::State, window: Window) -> Bounds {
        (**self).bounds(state, window)
    }

    #[inline(always)]
    fn candidates(&self, state: &G::State, out: &mut impl Candidates<G::State, G::Move>) {
        (**self).candidates(state, out);
    }

    #[inline(always)]
    fn move_index(&self, mv: &G::Move) -> Option<u16> {
        (**self).move_index(mv)
    }

    fn evaluate(&self, state: &G::State) -> f64 {
        (**self).evaluate(state)
    }
}

pub(crate) const NO_MOVES: &str = "a position that is not terminal must have a move to search";

#[inline(always)]
pub(crate) fn edge<G: Game>(game: &G, state: &G::State, mv: &G::Move, next: &G::State) -> Edge {
    Edge { reward: game.reward(state, mv), flips: game.mover(state) != game.mover(next) }
}

/// What the game knows about any position, finished or not, without a search.
#[inline(always)]
pub(crate) fn knowledge<G: Game>(game: &G, state: &G::State, window: Window) -> Bounds {
    match game.terminal(state) {
        Some(score) => Bounds::exact(score),
        None => game.bounds(state, window),
    }
}
