//! Costly table entries, passed from worker to worker.
//!
//! Keys have no stored form, so entries travel as a tree of moves, in preorder. The receiver
//! replays the moves, and finds the keys itself.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::message::MAX_STEPS;
use crate::scored::outlined::ranked;
use crate::scored::table::hash;
use crate::{Bounds, Entry, Game, Solver, Table};

/// Depth (1), step (4), hint (1), cost (1), lower bound (8) and upper bound (8).
const RECORD_BYTES: usize = 23;
const MAX_RECORDS: usize = 1 << 15;
/// How many entries a worker remembers to have sent or received.
const MAX_SHARED: usize = 1 << 20;
/// A record that only leads on to others.
const NOTHING: Entry = Entry { bounds: Bounds::ALL, hint: 0, cost: 0 };

/// The candidate moves, best first, each with its step and the position that it leads to.
pub(super) fn branches<G: Game>(game: &G, state: &G::State) -> Vec<(u32, G::Move, G::State)> {
    if game.terminal(state).is_some() {
        return Vec::new();
    }
    let branch = |mv: G::Move| {
        let step = game.moves(state).position(|legal| legal == mv);
        let next = game.play(state, &mv);
        (step.expect("a candidate must be a legal move") as u32, mv, next)
    };
    ranked(game, state).into_iter().map(branch).collect()
}

/// The position one step on, if there is such a move.
pub(super) fn follow<G: Game>(game: &G, state: &G::State, step: u32) -> Option<G::State> {
    if game.terminal(state).is_some() {
        return None;
    }
    game.moves(state).nth(step as usize).map(|mv| game.play(state, &mv))
}

pub(super) fn stored<G: Game>(solver: &Solver<G>, state: &G::State) -> Option<Entry> {
    let key = solver.game.key(state);
    solver.table.get(&key, hash(&key))
}

/// The entries that the other workers already have.
pub(super) struct Sharing<K>(FxHashMap<K, Bounds>);

impl<K> Default for Sharing<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Clone + Eq + Hash + Send + Sync + 'static> Sharing<K> {
    /// The new entries of `least_nodes` or more at and below `state`, which `line` leads to.
    pub(super) fn export<G: Game<Key = K>>(
        &mut self,
        solver: &Solver<G>,
        line: &[u32],
        state: &G::State,
        least_nodes: u64,
    ) -> Vec<u8> {
        let least_cost = least_nodes.max(1).ilog2() as u8 + 1;
        let mut out = Vec::new();
        for (depth, &step) in line.iter().enumerate() {
            write(&mut out, depth, step, NOTHING);
        }
        let start = out.len();
        self.walk(solver, state, line.len(), least_cost, &mut out);
        if out.len() > start { out } else { Vec::new() }
    }

    fn walk<G: Game<Key = K>>(
        &mut self,
        solver: &Solver<G>,
        state: &G::State,
        depth: usize,
        least_cost: u8,
        out: &mut Vec<u8>,
    ) {
        let branches = branches(&solver.game, state);
        // The search may play a forced move without a word to the table.
        let forced = branches.len() == 1;
        for (step, _, next) in branches {
            if depth >= MAX_STEPS || out.len() >= MAX_RECORDS * RECORD_BYTES {
                return;
            }
            let costly = stored(solver, &next).filter(|entry| entry.cost >= least_cost);
            let new = costly.filter(|entry| self.note(solver.game.key(&next), entry.bounds));
            if new.is_some() || (forced && costly.is_none()) {
                let start = out.len();
                write(out, depth, step, new.unwrap_or(NOTHING));
                self.walk(solver, &next, depth + 1, least_cost, out);
                if new.is_none() && out.len() == start + RECORD_BYTES {
                    out.truncate(start);
                }
            }
        }
    }

    pub(super) fn import<G: Game<Key = K>>(
        &mut self,
        solver: &mut Solver<G>,
        root: &G::State,
        entries: &[u8],
        memory: usize,
    ) {
        let mut states = vec![root.clone()];
        for record in entries.as_chunks::<RECORD_BYTES>().0 {
            let (depth, step, entry) = read(record);
            states.truncate(depth + 1);
            let next = states.get(depth).and_then(|state| follow(&solver.game, state, step));
            let Some(next) = next else { return };
            if entry != NOTHING {
                let key = solver.game.key(&next);
                solver.table.resize(solver.session.puts, memory);
                solver.table.put(&key, hash(&key), entry);
                solver.session.puts += 1;
                self.note(key, entry.bounds);
            }
            states.push(next);
        }
    }

    /// Remembers that the others have these bounds, and says whether they are news.
    fn note(&mut self, key: K, bounds: Bounds) -> bool {
        if self.0.len() >= MAX_SHARED {
            self.0.clear();
        }
        let known = self.0.entry(key).or_insert(Bounds::ALL);
        std::mem::replace(known, known.meet(bounds)) != *known
    }
}

fn write(out: &mut Vec<u8>, depth: usize, step: u32, entry: Entry) {
    out.push(depth as u8);
    out.extend(step.to_le_bytes());
    out.extend([entry.hint, entry.cost]);
    out.extend(entry.bounds.lower.to_le_bytes());
    out.extend(entry.bounds.upper.to_le_bytes());
}

fn read(record: &[u8; RECORD_BYTES]) -> (usize, u32, Entry) {
    let score = |at: usize| i64::from_le_bytes(std::array::from_fn(|byte| record[at + byte]));
    let step = u32::from_le_bytes(std::array::from_fn(|byte| record[1 + byte]));
    let entry =
        Entry { bounds: Bounds::new(score(7), score(15)), hint: record[5], cost: record[6] };
    (record[0].into(), step, entry)
}
