//! Checkpoints of a scored search. A step is a place among the legal moves.

use std::io;

use sg_core::Stop;

use super::outlined::{key, legal, play, ranked, terminal};
use super::table::hash;
use crate::checkpoint::{Proof, ProofTree, Slice, fingerprint};
use crate::{Bounds, Checkpoint, Entry, Game, Report, Request, Solver, Stopped, Table};

struct Tree<'a, G: Game, T> {
    solver: &'a Solver<G, T>,
    root: &'a G::State,
}

impl<G: Game, T: Table<G::Key>> ProofTree for Tree<'_, G, T> {
    type Node = G::State;
    const KIND: u8 = 0;

    fn roots(&self) -> Vec<G::State> {
        vec![self.root.clone()]
    }

    fn children(&self, state: &G::State) -> Vec<G::State> {
        let game = &self.solver.game;
        if terminal(game, state).is_some() {
            return Vec::new();
        }
        legal(game, state).iter().map(|mv| play(game, state, mv)).collect()
    }

    fn forced(&self, state: &G::State) -> Option<usize> {
        let game = &self.solver.game;
        let candidates = terminal(game, state).is_none().then(|| ranked(game, state))?;
        let [only] = &candidates[..] else { return None };
        legal(game, state).iter().position(|mv| mv == only)
    }

    fn hash(&self, state: &G::State) -> u64 {
        hash(&key(&self.solver.game, state))
    }

    fn fingerprint(&self, state: &G::State) -> u32 {
        fingerprint(&key(&self.solver.game, state))
    }

    fn proof(&self, state: &G::State) -> Proof {
        let key = key(&self.solver.game, state);
        let Some(Entry { bounds, hint, cost }) = self.solver.table.get(&key, hash(&key)) else {
            return Proof::default();
        };
        Proof { cost, hint, values: [bounds.lower, bounds.upper] }
    }

    fn is_valid(Proof { values: [lower, upper], .. }: Proof) -> bool {
        lower <= upper
    }
}

impl<G: Game, T: Table<G::Key>> Solver<G, T> {
    /// Like [`answer`](Self::answer), but starts from the checkpoint if its file exists, and saves
    /// to it on its timer, at a limit and at the end. A save that fails ends the search.
    pub fn answer_saving(
        &mut self,
        state: &G::State,
        request: Request,
        checkpoint: &Checkpoint,
    ) -> io::Result<Report<G::Move>> {
        self.load(state, checkpoint)?;
        let (limits, mut whole) = (self.settings.limits.clone(), None::<Report<_>>);
        let search = |solver: &mut Self, slice| {
            solver.set_limits(slice);
            let mut report = solver.answer(state, request);
            solver.set_limits(limits.clone());
            let is_out_of_time = report.stopped == Some(Stopped::Limit(Stop::Time));
            let slice = Slice { nodes: report.stats.nodes, is_out_of_time };
            if let Some(earlier) = whole.take() {
                report.stats += &earlier.stats;
                report.bounds = report.bounds.meet(earlier.bounds);
            }
            whole = Some(report);
            slice
        };
        let save = |solver: &Self| solver.write(state, checkpoint);
        checkpoint.in_slices(&limits, &mut (self, search, save))?;
        Ok(whole.expect("a search has a first slice"))
    }

    /// Saves the costly results at and below a position.
    pub fn save(&self, state: &G::State, checkpoint: &Checkpoint) -> io::Result<()> {
        self.write(state, checkpoint).map(drop)
    }

    fn write(&self, root: &G::State, checkpoint: &Checkpoint) -> io::Result<u32> {
        let memory = self.settings.limits.memory_bytes();
        checkpoint.save(&Tree { solver: self, root }, self.session.nodes, memory)
    }

    /// Takes in the results that were saved for this position. Says whether there was a file.
    ///
    /// Choose the table, the algorithm and the memory limit first, since they may empty the table.
    pub fn load(&mut self, state: &G::State, checkpoint: &Checkpoint) -> io::Result<bool> {
        let memory = self.settings.limits.memory_bytes();
        let Some(saved) = checkpoint.load(&Tree { solver: self, root: state }, memory)? else {
            return Ok(false);
        };
        self.table.reserve(self.settings.reserved.max(4 * saved.count()));
        self.table.resize(self.session.puts, self.settings.table_bytes());
        saved.replay(
            &Tree { solver: self, root: state },
            &mut |state, Proof { cost, hint, values }| {
                let (key, bounds) = (key(&self.game, state), Bounds::new(values[0], values[1]));
                self.table.put(&key, hash(&key), Entry { bounds, hint, cost });
            },
        );
        if saved.count() > 0 && (Tree { solver: self, root: state }).proof(state).cost == 0 {
            // The next save would put nothing in the place of these results.
            return Err(io::Error::other("this table cannot keep the results of a checkpoint"));
        }
        self.session.puts += saved.count();
        self.session.nodes = self.session.nodes.max(saved.nodes);
        self.session.unfinished = true;
        Ok(true)
    }
}
