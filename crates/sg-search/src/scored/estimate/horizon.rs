//! A game that is cut short.

use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::erased::{Erased, Key, List};
use crate::{Bounds, Candidates, Game, MAX_DEPTH, MAX_SCORE, Player, Score};

/// Guesses are searched in parts of a point.
pub(super) const PARTS: Score = 256;

/// How positions at the horizon are scored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Leaves {
    Guessed,
    /// As badly for this player as their bounds allow.
    Against(Player),
}

impl Leaves {
    fn scaled(self, score: Score) -> Score {
        // Far enough inside the limit that the rewards of a line can still be added.
        const MAX: Score = MAX_SCORE / MAX_DEPTH as Score / PARTS;
        if self == Self::Guessed { score.clamp(-MAX, MAX) * PARTS } else { score }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct AtDepth<S> {
    pub(super) inner: S,
    mover: Player,
    /// The moves to the horizon from here, and from the root.
    left: u32,
    depth: u32,
    leaves: Leaves,
}

impl<S> AtDepth<S> {
    /// Something else in the same place.
    pub(super) fn with<T>(&self, inner: T) -> AtDepth<T> {
        let Self { mover, left, depth, leaves, .. } = *self;
        AtDepth { inner, mover, left, depth, leaves }
    }
}

#[derive(Clone)]
pub(super) enum Stage<'a> {
    Open(Arc<dyn Erased<'a> + 'a>),
    /// A leaf, with its score. Most positions are such, and need not be kept.
    Over(Score),
}

pub(super) type State<'a> = AtDepth<Stage<'a>>;

impl<'a> State<'a> {
    /// The root is searched even if its score is known, to find its moves.
    pub(super) fn root(root: &dyn Erased<'a>, depth: u32, leaves: Leaves) -> Self {
        let over = root.terminal().map(|score| Stage::Over(leaves.scaled(score)));
        let inner = over.unwrap_or_else(|| Stage::Open(root.keep()));
        Self { inner, mover: root.mover(), left: depth, depth, leaves }
    }
}

/// A move of the real game by its place in a list.
#[derive(Clone)]
pub(super) struct Step<'a> {
    pub(super) list: List,
    pub(super) place: usize,
    reward: Score,
    /// A candidate has none: the search is given what it leads to, and seldom asks again.
    to: Option<State<'a>>,
}

impl PartialEq for Step<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.list, self.place) == (other.list, other.place)
    }
}

#[derive(Default)]
pub(super) struct Horizon<'a> {
    /// Whether any line has reached the horizon with its score still open.
    pub(super) reached: AtomicBool,
    game: PhantomData<State<'a>>,
}

impl<'a> Horizon<'a> {
    #[inline(always)]
    fn stage(&self, position: &dyn Erased<'a>, left: u32, leaves: Leaves) -> Stage<'a> {
        let known = position.knowledge();
        if let Some(score) = known.score() {
            return Stage::Over(leaves.scaled(score));
        } else if left > 0 {
            return Stage::Open(position.keep());
        }
        if !self.reached.load(Relaxed) {
            self.reached.store(true, Relaxed);
        }
        Stage::Over(match leaves {
            Leaves::Guessed => {
                let guess = (position.evaluate() * PARTS as f64).round() as Score;
                guess.max(leaves.scaled(known.lower)).min(leaves.scaled(known.upper))
            }
            Leaves::Against(player) if player == position.mover() => known.lower.max(-MAX_SCORE),
            Leaves::Against(_) => known.upper.min(MAX_SCORE),
        })
    }

    fn for_each_step(
        &self,
        state: &State<'a>,
        list: List,
        mut visit: impl FnMut(Step<'a>, State<'a>) -> ControlFlow<()>,
    ) {
        let AtDepth { inner: Stage::Open(position), left, depth, leaves, .. } = state else {
            return;
        };
        let (left, depth, leaves, mut places) = (left - 1, *depth, *leaves, 0..);
        position.for_each_move(list, &mut |reward, next| {
            let inner = self.stage(next, left, leaves);
            let to = AtDepth { inner, mover: next.mover(), left, depth, leaves };
            let place = places.next().unwrap_or_default();
            visit(Step { list, place, reward: leaves.scaled(reward), to: None }, to)
        });
    }
}

impl<'a> Game for Horizon<'a> {
    type State = State<'a>;
    type Move = Step<'a>;
    type Key = AtDepth<Option<Key>>;

    fn mover(&self, state: &State<'a>) -> Player {
        state.mover
    }

    fn terminal(&self, state: &State<'a>) -> Option<Score> {
        if let Stage::Over(score) = state.inner { Some(score) } else { None }
    }

    fn moves(&self, state: &State<'a>) -> impl Iterator<Item = Step<'a>> {
        let mut steps = Vec::new();
        self.for_each_step(state, List::Legal, |step, to| {
            steps.push(Step { to: Some(to), ..step });
            Continue(())
        });
        steps.into_iter()
    }

    fn play(&self, state: &State<'a>, step: &Step<'a>) -> State<'a> {
        let mut found = step.to.clone();
        if found.is_none() {
            self.for_each_step(state, step.list, |other, to| {
                found = Some(to);
                if other == *step { Break(()) } else { Continue(()) }
            });
        }
        found.expect("a step is one of the position's moves")
    }

    /// A leaf needs no key of its own, since no search looks one up.
    fn key(&self, state: &State<'a>) -> Self::Key {
        state.with(match &state.inner {
            Stage::Open(position) => Some(position.key()),
            Stage::Over(_) => None,
        })
    }

    fn reward(&self, _: &State<'a>, step: &Step<'a>) -> Score {
        step.reward
    }

    fn candidates(&self, state: &State<'a>, out: &mut impl Candidates<State<'a>, Step<'a>>) {
        self.for_each_step(state, List::Candidates, |step, to| {
            let rank = -i32::try_from(step.place).unwrap_or(i32::MAX);
            let known = self.terminal(&to).map_or(Bounds::ALL, Bounds::exact);
            out.push_played(step, rank, to, known);
            if out.is_settled() { Break(()) } else { Continue(()) }
        });
    }
}
