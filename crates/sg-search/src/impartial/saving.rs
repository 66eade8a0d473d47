//! Checkpoints of a nimber search. A step is a place among the open parts of all the options.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use sg_core::{Error, Game, Stop, block_bytes, for_each_option};

use super::NimberSearch;
use super::engine::{Answer, Engine};
use super::fact::{Entry, Fact};
use crate::Checkpoint;
use crate::checkpoint::{Proof, ProofTree, Slice, fingerprint};
use crate::store::{Record, hash_of};

/// A search may have left a position after the first of endlessly many options.
const MAX_OPTIONS: usize = 1 << 16;

struct Tree<'a, G: Game> {
    engine: &'a Engine<G>,
    sum: &'a [G::Position],
}

impl<G: Game> Tree<'_, G> {
    /// Adds the canonical parts of a sum that no formula knows.
    fn split(&self, sum: &[G::Position], parts: &mut Vec<G::Position>) {
        let game = &self.engine.game;
        for position in sum {
            game.split(position, &mut |part| {
                if game.known_value(&part).is_none() {
                    parts.push(game.canonical(part));
                }
            });
        }
    }
}

impl<G: Game> ProofTree for Tree<'_, G> {
    type Node = G::Position;
    const KIND: u8 = 1;

    fn roots(&self) -> Vec<G::Position> {
        let mut parts = Vec::new();
        self.split(self.sum, &mut parts);
        parts
    }

    fn children(&self, part: &G::Position) -> Vec<G::Position> {
        let (mut parts, mut options) = (Vec::new(), 0);
        // It is for the search to report a rule that fails.
        let _ = for_each_option(&self.engine.game, part, |_, sum| {
            self.split(sum, &mut parts);
            options += 1;
            if options < MAX_OPTIONS { Continue(()) } else { Break(()) }
        });
        parts
    }

    fn hash(&self, part: &G::Position) -> u64 {
        hash_of(part)
    }

    fn fingerprint(&self, part: &G::Position) -> u32 {
        fingerprint(part)
    }

    fn proof(&self, part: &G::Position) -> Proof {
        let Some(entry) = self.engine.table.get(part, hash_of(part)) else {
            return Proof::default();
        };
        Proof { cost: entry.cost(), hint: 0, values: entry.fact.to_values() }
    }

    fn is_valid(proof: Proof) -> bool {
        Fact::from_values(proof.values).is_some()
    }
}

impl<G: Game<Position: Send + Sync> + Sync> NimberSearch<G> {
    /// Asks a `question` about a sum, and keeps a checkpoint of the search.
    ///
    /// It starts from the checkpoint if its file exists, and saves to it on its timer, at a limit
    /// and at the end. Each timed save stops `question`, which is then called again, so it should
    /// pass a stop on. A save that fails ends the search.
    pub fn saving<R>(
        &mut self,
        sum: &[G::Position],
        checkpoint: &Checkpoint,
        mut question: impl FnMut(&mut Self) -> Answer<R, G>,
    ) -> io::Result<Answer<R, G>> {
        self.load(sum, checkpoint)?;
        let (limits, mut answer) = (self.limits.clone(), Err(Stop::Time.into()));
        let search = |search: &mut Self, slice| {
            let before = search.engine.nodes;
            search.set_limits(slice);
            answer = question(search);
            search.set_limits(limits.clone());
            let is_out_of_time = matches!(answer, Err(Error::Stopped(Stop::Time)));
            Slice { nodes: search.engine.nodes - before, is_out_of_time }
        };
        let save = |search: &Self| search.write(sum, checkpoint);
        checkpoint.in_slices(&limits, &mut (self, search, save))?;
        Ok(answer)
    }

    /// Saves the costly results at and below the parts of a sum.
    pub fn save(&self, sum: &[G::Position], checkpoint: &Checkpoint) -> io::Result<()> {
        self.write(sum, checkpoint).map(drop)
    }

    fn write(&self, sum: &[G::Position], checkpoint: &Checkpoint) -> io::Result<u32> {
        let engine = &self.engine;
        checkpoint.save(&Tree { engine, sum }, engine.nodes, self.limits.memory_bytes())
    }

    /// Takes in the results that were saved for this sum. Says whether there was a file.
    ///
    /// Set the memory limit first, since a change of it empties the table.
    pub fn load(&mut self, sum: &[G::Position], checkpoint: &Checkpoint) -> io::Result<bool> {
        let (engine, memory) = (&mut self.engine, self.limits.memory_bytes());
        let Some(saved) = checkpoint.load(&Tree { engine, sum }, memory)? else { return Ok(false) };
        engine.table.make_room(2 * saved.count());
        saved.replay(&Tree { engine, sum }, &mut |part, Proof { cost, values, .. }| {
            let fact = Fact::from_values(values).unwrap_or_default();
            let owned = |part: &G::Position| block_bytes(engine.game.owned_bytes(part));
            engine.table.put(part, hash_of(part), Entry::new(fact, 1 << (cost - 1).min(63)), owned);
        });
        engine.nodes = engine.nodes.max(saved.nodes.min(u64::MAX / 2));
        Ok(true)
    }
}
