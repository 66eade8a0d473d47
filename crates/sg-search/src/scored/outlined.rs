//! A game's methods, for all callers but the hottest loop. Games ask for theirs to be inlined, and
//! would else be compiled again at each call.

use super::candidates::Ranked;
use super::game;
use crate::{Bounds, Game, Score, Window};

#[inline(never)]
pub(super) fn terminal<G: Game>(game: &G, state: &G::State) -> Option<Score> {
    game.terminal(state)
}

#[inline(never)]
pub(super) fn knowledge<G: Game>(game: &G, state: &G::State, window: Window) -> Bounds {
    game::knowledge(game, state, window)
}

#[inline(never)]
pub(super) fn play<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> G::State {
    game.play(state, mv)
}

#[inline(never)]
pub(super) fn key<G: Game>(game: &G, state: &G::State) -> G::Key {
    game.key(state)
}

/// The legal moves of a position that is not over.
#[inline(never)]
pub(super) fn legal<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    game.moves(state).collect()
}

/// Its candidates, best first.
#[inline(never)]
pub(crate) fn ranked<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut ranked = Ranked(Vec::new());
    game.candidates(state, &mut ranked);
    ranked.best_first()
}
