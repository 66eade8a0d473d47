//! A position without its game's types.
//!
//! The search of an estimate is compiled once, for all games. Its time goes into their evaluations
//! and into a table of whole keys, beside which these calls cost little.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::scored::outlined::{key, knowledge, legal, play, ranked, terminal};
use crate::scored::table::pack;
use crate::{Bounds, Game, Player, Score, Window};

/// A list of a position's moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Legal,
    /// The best first.
    Candidates,
}

/// Is shown a move's reward, and the position that it leads to.
pub(super) type Visit<'a, 'b> = dyn FnMut(Score, &dyn Erased<'a>) -> ControlFlow<()> + 'b;

pub(super) trait Erased<'a>: Send + Sync {
    fn mover(&self) -> Player;
    fn terminal(&self) -> Option<Score>;
    fn knowledge(&self) -> Bounds;
    fn evaluate(&self) -> f64;
    fn key(&self) -> Key;
    fn for_each_move(&self, list: List, visit: &mut Visit<'a, '_>);
    fn keep(&self) -> Arc<dyn Erased<'a> + 'a>;
}

pub(super) struct Typed<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) state: G::State,
}

impl<G: Game> Typed<'_, G> {
    pub(super) fn moves(&self, list: List) -> Vec<G::Move> {
        match list {
            List::Legal => legal(self.game, &self.state),
            List::Candidates => ranked(self.game, &self.state),
        }
    }
}

impl<'a, G: Game> Erased<'a> for Typed<'a, G> {
    fn mover(&self) -> Player {
        self.game.mover(&self.state)
    }

    fn terminal(&self) -> Option<Score> {
        terminal(self.game, &self.state)
    }

    fn knowledge(&self) -> Bounds {
        knowledge(self.game, &self.state, Window::ALL)
    }

    fn evaluate(&self) -> f64 {
        self.game.evaluate(&self.state)
    }

    fn key(&self) -> Key {
        let key = key(self.game, &self.state);
        match pack(&key) {
            Some(packed) => Key::Packed([packed as u64, (packed >> 64) as u64]),
            None => Key::Other(Arc::new(key)),
        }
    }

    fn for_each_move(&self, list: List, visit: &mut Visit<'a, '_>) {
        let Self { game, state } = self;
        for mv in &self.moves(list) {
            let next = Self { game, state: play(*game, state, mv) };
            if visit(game.reward(state, mv), &next).is_break() {
                return;
            }
        }
    }

    fn keep(&self) -> Arc<dyn Erased<'a> + 'a> {
        Arc::new(Self { game: self.game, state: self.state.clone() })
    }
}

/// The whole key of a position.
#[derive(Clone, Eq, Hash)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "the derived equality cannot borrow it")]
pub(super) enum Key {
    Packed([u64; 2]),
    Other(Arc<dyn AnyKey>),
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Packed(one), Self::Packed(other)) => one == other,
            (Self::Other(one), Self::Other(other)) => **one == **other,
            _ => false,
        }
    }
}

pub(super) trait AnyKey: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<K: Any + Eq + Hash + Send + Sync> AnyKey for K {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl PartialEq for dyn AnyKey {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn AnyKey {}

impl Hash for dyn AnyKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.feed(hasher);
    }
}
