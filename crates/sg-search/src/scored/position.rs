//! A position to search, and the list of a node's moves.

use sg_core::sort_by_key;

use super::bounds::Edge;
use super::labels::{Label, NO_LABEL};
use super::table::hash;
use crate::{Bounds, Entry, Game, Stats, Stored, Table};

/// Longer lists of moves are sorted once. In shorter ones the best is picked as it is needed.
pub(crate) const SHORT_LIST: usize = 24;

/// A hint that takes the place of an older one, as zero does not, and marks no move.
pub(crate) const NO_BEST_MOVE: u8 = 1;

/// A position to search.
pub(crate) struct Position<G: Game> {
    pub(crate) state: G::State,
    pub(crate) key: G::Key,
    pub(crate) hash: u64,
    pub(crate) known: Bounds,
    /// The table's mark of the best move, or zero.
    pub(crate) best_hint: u8,
    /// The move that led here, and the last eight bits of the count of such moves.
    pub(crate) label: Label,
    pub(crate) ply: u8,
}

impl<G: Game> Position<G> {
    #[inline(always)]
    pub(crate) fn new(game: &G, state: G::State, known: Bounds) -> Self {
        let key = game.key(&state);
        Self { hash: hash(&key), state, key, known, best_hint: 0, label: NO_LABEL, ply: 0 }
    }

    /// Takes in what the table knows. Says whether it knew anything.
    #[inline(always)]
    pub(crate) fn look_up(&mut self, table: &impl Table<G::Key>, stats: &mut Stats) -> bool {
        stats.probes += 1;
        let Some(entry) = table.get(&self.key, self.hash) else { return false };
        stats.hits += 1;
        (self.known, self.best_hint) = (self.known.meet(entry.bounds), entry.hint);
        true
    }

    #[inline(always)]
    pub(crate) fn store(&self, table: &impl Table<G::Key>, entry: Entry, stats: &mut Stats) {
        stats.stores += 1;
        stats.replacements += u64::from(table.put(&self.key, self.hash, entry) == Stored::Replaced);
    }

    /// How an entry marks the move that leads here.
    #[inline(always)]
    pub(crate) fn hint(&self) -> u8 {
        ((self.hash >> 24) as u8).max(NO_BEST_MOVE + 1)
    }
}

impl<G: Game> Clone for Position<G> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), key: self.key.clone(), ..*self }
    }
}

/// A move that is still to be searched.
pub(crate) struct Child<G: Game> {
    pub(crate) position: Position<G>,
    pub(crate) edge: Edge,
    /// Higher goes first.
    pub(crate) priority: i64,
}

impl<G: Game> Child<G> {
    /// The priority of a move that needs no more searching.
    pub(crate) const DONE: i64 = i64::MIN;
    /// The table's move comes first, then the game's rank, and below that what the search learns.
    pub(crate) const HINTED: i64 = 1 << 60;
    pub(crate) const RANK_SHIFT: u32 = 28;
}

/// The index of the move to search next, given that `taken` have been.
#[inline(always)]
pub(crate) fn pick<G: Game>(children: &[Child<G>], taken: usize) -> Option<usize> {
    let (mut best, mut priority) = (0, Child::<G>::DONE);
    if children.len() > SHORT_LIST
        && children.get(taken).is_some_and(|child| child.priority > Child::<G>::DONE / 4)
    {
        return Some(taken);
    }
    for (index, child) in children.iter().enumerate() {
        best = std::hint::select_unpredictable(child.priority > priority, index, best);
        priority = priority.max(child.priority);
    }
    (priority != Child::<G>::DONE).then_some(best)
}

#[inline(never)]
pub(crate) fn sort<G: Game>(children: &mut Vec<Child<G>>) {
    sort_by_key(children, |child| -i128::from(child.priority));
    children.truncate(children.partition_point(|child| child.priority != Child::<G>::DONE));
}
