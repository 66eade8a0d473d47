//! Where a game puts the moves that are worth searching.

use sg_core::sort_by_key;

use crate::{Bounds, Window};

pub(crate) mod sealed {
    #[allow(unreachable_pub)]
    pub trait Sealed {}
}

/// Takes the moves from [`Game::candidates`](crate::Game::candidates). `S` is the game's state and `M` its move.
///
/// Higher ranks are searched first. The search finds its own order for equal ranks among the
/// moves of `push`, and takes those of `push_played` in the order given.
pub trait Candidates<S, M>: sealed::Sealed {
    /// Adds a move. The search plays it, and asks the game about the position that results.
    fn push(&mut self, mv: M, rank: i32);

    /// Adds a move that the game has already played and examined, as it may when ranking.
    ///
    /// `bounds` are on the score of `next`, as its mover sees it. They take the place of
    /// the game's `terminal` and `bounds`, so they must be exact if `next` is over.
    ///
    /// `next` may lie further along a forced line: one without rewards, in which each position
    /// has a single candidate. The positions on the way then cost the search nothing.
    fn push_played(&mut self, mv: M, rank: i32, next: S, bounds: Bounds);

    /// What the search is asking about the position whose moves these are.
    fn window(&self) -> Window;

    /// Whether a move so far has answered the question. If so, the rest may be left out.
    fn is_settled(&self) -> bool;
}

/// Keeps the labels and ranks, and nothing else.
pub(super) struct Ranked<M>(pub(super) Vec<(M, i32)>);

impl<M> Ranked<M> {
    #[inline(never)]
    pub(super) fn best_first(mut self) -> Vec<M> {
        sort_by_key(&mut self.0, |&(_, rank)| -i128::from(rank));
        self.0.into_iter().map(|(mv, _)| mv).collect()
    }
}

impl<M> sealed::Sealed for Ranked<M> {}

impl<S, M> Candidates<S, M> for Ranked<M> {
    fn push(&mut self, mv: M, rank: i32) {
        self.0.push((mv, rank));
    }

    fn push_played(&mut self, mv: M, rank: i32, _next: S, _bounds: Bounds) {
        self.0.push((mv, rank));
    }

    fn window(&self) -> Window {
        Window::ALL
    }

    fn is_settled(&self) -> bool {
        false
    }
}
