//! Picking moves by their places among the legal ones.

use rustc_hash::FxHashMap;

use crate::answer::Move;

/// Follows the legal moves as a game lists them, and tells which to take.
pub(super) struct Picker {
    /// For each place that is wanted, its rank among the wanted ones.
    ranks: FxHashMap<usize, usize>,
    /// By rank: how many moves were taken before that one.
    taken: Vec<Option<usize>>,
    seen: usize,
    count: usize,
}

impl Picker {
    pub(super) fn new(places: &[usize]) -> Self {
        let ranks = places.iter().copied().zip(0..).collect();
        Self { ranks, taken: vec![None; places.len()], seen: 0, count: 0 }
    }

    /// Whether the next legal move is wanted.
    pub(super) fn takes_next(&mut self) -> bool {
        let rank = self.ranks.get(&self.seen);
        self.seen += 1;
        let Some(&rank) = rank else { return false };
        self.taken[rank] = Some(self.count);
        self.count += 1;
        true
    }

    pub(super) fn is_done(&self) -> bool {
        self.count == self.ranks.len()
    }

    /// The moves in the order of the places given. `write` knows them in the order taken.
    pub(super) fn in_order<'a>(
        self,
        write: Box<dyn Fn(usize) -> Move + 'a>,
    ) -> Box<dyn Iterator<Item = Move> + 'a> {
        Box::new(self.taken.into_iter().flatten().map(write))
    }
}
