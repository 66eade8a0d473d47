//! The questions that a caller can ask.

use std::ops::ControlFlow::{self, Break, Continue};
use std::slice;

use sg_core::{Budget, Error, Game, Limits, Nimber, Outcome, WinningMove, for_each_option};

use super::engine::{Answer, Engine};
use super::{Knowledge, NimberStats};

type MoveOf<G> = WinningMove<<G as Game>::Position, <G as Game>::Move>;

/// Finds nimbers and winning moves in normal play, by a search that prunes.
///
/// ```
/// use sg_core::{Nimber, Outcome};
/// use sg_search::impartial::NimberSearch;
///
/// // Dawson's Kayles: take two neighbours out of a row.
/// let rules = sg_core::from_sums(|&n: &u32| (2..=n).map(move |end| [end - 2, n - end]));
/// let mut search = NimberSearch::new(rules).threads(2);
/// assert_eq!(search.value(&16)?, Nimber(5));
/// assert_eq!(search.outcome(&[16, 16])?, Outcome::P);
/// assert_eq!(search.winning_moves(&[4])?[0].to, [1, 1]);
/// # Ok::<(), sg_core::Error<u32>>(())
/// ```
///
/// The table lasts from call to call, also after an error. It grows up to the memory limit, and
/// then forgets its cheapest results. A line of play that outgrows the rest of the memory, a
/// fifth, stops the search. A cycle is an error where the search runs into it. A
/// panic in the game's code reaches the caller from any thread.
pub struct NimberSearch<G: Game> {
    pub(super) engine: Engine<G>,
    pub(super) limits: Limits,
}

impl<G: Game + Sync> NimberSearch<G>
where
    G::Position: Send + Sync,
{
    /// A search on one thread, with the default limits.
    pub fn new(game: G) -> Self {
        let limits = Limits::new();
        Self { engine: Engine::new(game, limits.memory_bytes()), limits }
    }

    /// Sets the limits of each call.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Changes the limits of later calls. The table stays, unless the memory limit changes.
    pub fn set_limits(&mut self, limits: Limits) {
        self.engine.set_memory(limits.memory_bytes());
        self.limits = limits;
    }

    /// Sets the number of threads, up to 1,024. Zero means one for each core. An easy question
    /// starts none of them.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// Changes the number of threads of later calls, and keeps the table.
    pub fn set_threads(&mut self, threads: usize) {
        self.engine.set_threads(threads);
    }

    /// The game being solved.
    pub fn game(&self) -> &G {
        &self.engine.game
    }

    /// The work done since the search was made, or since the last call of this method.
    pub fn take_stats(&mut self) -> NimberStats {
        std::mem::take(&mut self.engine.stats)
    }

    /// The nimber of a position.
    pub fn value(&mut self, position: &G::Position) -> Answer<Nimber, G> {
        self.sum_value(slice::from_ref(position))
    }

    /// The nimber of a sum of positions.
    pub fn sum_value(&mut self, sum: &[G::Position]) -> Answer<Nimber, G> {
        self.engine.value(sum, &self.limits.start()).map(Nimber)
    }

    /// Who wins a sum of positions. This is often far cheaper than its nimber.
    pub fn outcome(&mut self, sum: &[G::Position]) -> Answer<Outcome, G> {
        Ok(Outcome::from_win(self.value_among(sum, [Nimber(0)])?.is_none()))
    }

    /// The nimber of a sum if it is one of `candidates`, which are tested in the order given.
    ///
    /// This is the unit of work for one who spreads a search over several machines.
    pub fn value_among(
        &mut self,
        sum: &[G::Position],
        candidates: impl IntoIterator<Item = Nimber>,
    ) -> Answer<Option<Nimber>, G> {
        let budget = self.limits.start();
        for candidate in candidates {
            if self.engine.has_value(sum, candidate.0, &budget)? {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// What the table holds about a sum, without a search. After a stop, this tells how far the
    /// search came.
    pub fn knowledge(&mut self, sum: &[G::Position]) -> Knowledge {
        self.engine.knowledge(sum).0
    }

    /// Every move that leaves a sum with nimber zero, in the game's order.
    pub fn winning_moves(&mut self, sum: &[G::Position]) -> Answer<Vec<MoveOf<G>>, G> {
        self.moves_to(sum, Nimber(0), usize::MAX)
    }

    /// At most `most` moves that leave a sum with the nimber `target`. The easiest to prove are
    /// chosen, and listed in the game's order.
    pub fn moves_to(
        &mut self,
        sum: &[G::Position],
        target: Nimber,
        most: usize,
    ) -> Answer<Vec<MoveOf<G>>, G> {
        let mut found = Vec::new();
        if most > 0 {
            self.search_moves(sum, target, |place, hit| {
                found.push((place, hit));
                if found.len() < most { Continue(()) } else { Break(()) }
            })?;
        }
        sg_core::sort_by_key(&mut found, |&(place, _)| place as i128);
        Ok(found.into_iter().map(|(_, hit)| hit).collect())
    }

    /// Calls `visit` with each move that leaves a sum with the nimber `target`, easiest first,
    /// until it breaks. A stop loses none of the moves that were proved before it.
    pub fn for_each_move_to(
        &mut self,
        sum: &[G::Position],
        target: Nimber,
        mut visit: impl FnMut(MoveOf<G>) -> ControlFlow<()>,
    ) -> Answer<(), G> {
        self.search_moves(sum, target, |_, hit| visit(hit))
    }

    /// Hands over each move to `target` with its place in the game's order.
    fn search_moves(
        &mut self,
        sum: &[G::Position],
        target: Nimber,
        mut visit: impl FnMut(usize, MoveOf<G>) -> ControlFlow<()>,
    ) -> Answer<(), G> {
        let budget = self.limits.start();
        // No option has the nimber of the position itself.
        if self.knowledge(sum).value() == Some(target) {
            return Ok(());
        }
        let after = |hit: &MoveOf<G>| [&sum[..hit.part], &hit.to, &sum[hit.part + 1..]].concat();
        let mut candidates = Vec::new();
        for (place, candidate) in self.list_moves(sum, &budget)?.into_iter().enumerate() {
            budget.spend(0)?;
            let (knowledge, difficulty) = self.engine.knowledge(&after(&candidate));
            if !knowledge.rules_out(target) {
                candidates.push((difficulty, place, candidate));
            }
        }
        sg_core::sort_by_key(&mut candidates, |&(difficulty, ..)| difficulty.into());
        for (_, place, candidate) in candidates {
            if self.engine.has_value(&after(&candidate), target.0, &budget)?
                && visit(place, candidate).is_break()
            {
                break;
            }
        }
        Ok(())
    }

    /// All the moves of a sum, within the limits.
    fn list_moves(&self, sum: &[G::Position], budget: &Budget) -> Answer<Vec<MoveOf<G>>, G> {
        let (game, mut moves, mut bytes) = (self.game(), Vec::new(), 0);
        for (part, position) in sum.iter().enumerate() {
            let end = for_each_option(game, position, |label, to| {
                moves.push(WinningMove::new(part, label, to.to_vec()));
                bytes += 2 * size_of::<MoveOf<G>>() + size_of_val(to);
                bytes += to.iter().map(|part| game.owned_bytes(part)).sum::<usize>();
                let fits = self.engine.fit_beside_table(bytes);
                fits.and_then(|()| budget.spend(0)).map_or_else(Break, Continue)
            });
            if let Break(stop) = end.map_err(|error| Error::Rule(position.clone(), error))? {
                return Err(stop.into());
            }
        }
        Ok(moves)
    }
}
