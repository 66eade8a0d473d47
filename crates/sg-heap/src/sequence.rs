use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use sg_core::{Budget, Limits, Natural, Nimber, Stop, Stopwatch};

use crate::arithmetic::{Decision, MAX_WORK, Pattern};
use crate::checkpoint::Checkpoint;
use crate::kernel::Engine;
use crate::moves::{Alike, Moves, moves_in_range};
use crate::period::{self, Verdict};
use crate::{Conjecture, Error, Move, Period, Record, Rules, certificate};

/// Limits are checked between slices of work, which grow until one takes about this long.
const SLICE_TIME: Duration = Duration::from_millis(50);
const FIRST_SLICE: usize = 64;
const LARGEST_SLICE: usize = 1 << 20;

/// A search gives up on an arithmetic period that has lasted this many heaps, and this many
/// times its preperiod and period, if it is too large to decide.
const SETTLED_HEAPS: usize = 4096;
const SETTLED_REPEATS: u64 = 8;

/// Under an arithmetic period, the moves of a heap up to this are still tried one by one.
const LISTED_HEAP: u64 = 1000;

/// The Grundy values of a game's heaps, computed as far as questions need and then kept.
///
/// A question about a heap computes up to that heap or to the proof of a period, whichever
/// comes first. With a period, heaps of any size are answered at once: up to [`Rules::MAX_HEAP`]
/// if it has a saltus, or the code repeats.
///
/// ```
/// use sg_core::{Natural, Nimber};
/// use sg_heap::{Rules, Sequence};
///
/// let mut kayles = Sequence::new(Rules::kayles());
/// assert_eq!(kayles.value(&Natural::from(10u64).pow(100))?, Nimber(1));
/// assert_eq!(kayles.period().map(|found| (found.preperiod, found.period)), Some((71, 12)));
/// # Ok::<(), sg_heap::Error>(())
/// ```
pub struct Sequence {
    rules: Rules,
    limits: Limits,
    engine: Engine,
    period: Option<Period>,
    allows_saltus: bool,
    /// The last pattern that went to the automaton, and was not proved.
    tried: Option<(Conjecture, Decision)>,
    /// The number of values at the last test for a period, and at the next.
    tested: usize,
    next_test: usize,
    slice: usize,
    checkpoint: Option<Checkpoint>,
}

impl Sequence {
    /// A sequence with nothing computed, the default limits and one thread.
    pub fn new(rules: Rules) -> Self {
        let period = rules.single_range().map(|(least, most)| Period {
            preperiod: 0,
            period: least + most,
            saltus: 0,
            proof_heaps: 0,
        });
        Self {
            rules,
            limits: Limits::new(),
            engine: Engine::new(),
            period,
            allows_saltus: false,
            tried: None,
            tested: 0,
            next_test: FIRST_SLICE,
            slice: FIRST_SLICE,
            checkpoint: None,
        }
    }

    /// Proves arithmetic periods too, whose values gain a [`saltus`](Period::saltus) each time.
    /// Without this, every [`Period`] repeats its values as they are.
    #[must_use]
    pub fn with_saltus(mut self) -> Self {
        self.allows_saltus = true;
        self.tried = None;
        self
    }

    /// Sets the limits of each call. A node is a heap.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Changes the limits of later calls, and keeps what is known.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Uses up to this many threads, where the work is long enough to gain from them. Zero means
    /// one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// Changes the threads of later calls.
    pub fn set_threads(&mut self, threads: usize) {
        self.engine.set_threads(crate::threads::count(threads));
    }

    /// Resumes from the file at `path` if there is one, and from now on saves to it: each time
    /// that `every` has passed, and when a limit stops a call. Call [`save`](Self::save) when
    /// you are done.
    ///
    /// A file that is damaged, or belongs to another game, is refused and left as it is.
    pub fn checkpoint(mut self, path: impl AsRef<Path>, every: Duration) -> Result<Self, Error> {
        let (checkpoint, values) =
            Checkpoint::open(path.as_ref(), every, &self.rules, &self.limits)?;
        self.checkpoint = Some(checkpoint);
        if values.len() > self.engine.values().len() {
            self.engine.resume(values);
            self.test_for_period();
            // The values may show an arithmetic period already, which the next test will decide.
            self.next_test = self.engine.values().len() + 1;
        }
        // A place that cannot be written should fail now, not after hours of work.
        self.save()?;
        Ok(self)
    }

    /// Writes the checkpoint, if there is one and it is behind. The old file stays whole until
    /// the new one is.
    pub fn save(&mut self) -> Result<(), Error> {
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        checkpoint.save(&self.rules, self.engine.values())
    }

    /// The game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The value of a heap.
    pub fn value(&mut self, heap: &Natural) -> Result<Nimber, Error> {
        let heap = self.reach(heap)?;
        Ok(self.lookup(heap))
    }

    /// The values of a range of heaps.
    pub fn values(
        &mut self,
        heaps: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = Nimber> + use<'_>, Error> {
        self.reach(&Natural::from(*heaps.end()))?;
        Ok(heaps.map(|heap| self.lookup(heap)))
    }

    /// The value of a heap, if it is known without more work.
    #[inline]
    pub fn known_value(&self, heap: u64) -> Option<Nimber> {
        let is_covered = |period: Period| period.saltus == 0 || heap <= Rules::MAX_HEAP;
        (self.period.is_some_and(is_covered) || heap < self.engine.values().len() as u64)
            .then(|| self.lookup(heap))
    }

    /// The moves in `heap` that leave the value `target`, lazily, in the order of
    /// [`Rules::legal_moves`]. A target of zero gives the winning moves.
    ///
    /// A vast heap may have a vast number of them, but the search for the next one, or for
    /// the end, looks at no more than a preperiod and a period of sizes for each part.
    /// Under a period with a saltus, the moves of a heap above 1,000 come in another fixed order.
    pub fn moves_to(
        &mut self,
        heap: &Natural,
        target: Nimber,
    ) -> Result<impl Iterator<Item = Move> + use<'_>, Error> {
        let heap = self.reach(heap)?;
        if let Some((least, most)) = self.rules.single_range() {
            return Ok(moves_in_range(least, most, heap, target.0));
        }
        let this = &*self;
        let growing = this.period.filter(|period| period.saltus > 0);
        let is_too_high = growing.is_none() && target.0 >= this.engine.values().ceiling() as u64;
        if is_too_high || target == this.lookup(heap) {
            return Ok(Box::new(std::iter::empty()) as Moves);
        }
        let pattern = growing.filter(|_| heap > LISTED_HEAP).and_then(|law| this.pattern(law));
        if let Some(moves) = pattern.and_then(|pattern| pattern.moves_to(heap, target.0)) {
            return Ok(Box::new(moves));
        }
        let reaches_target = move |found: Move| {
            found.parts(heap).map(|part| this.lookup(part)).sum::<Nimber>() == target
        };
        let plain = this.period.filter(|period| period.saltus == 0);
        let alike = plain.map(|plain| Alike { start: plain.preperiod, period: plain.period });
        Ok(this.rules.moves_where(heap, alike, reaches_target))
    }

    /// The period, if the values computed so far prove one.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Computes until a period is proved or a limit is reached.
    ///
    /// Fails with [`Error::Unproved`] when the values have settled into an arithmetic period
    /// that was not [asked for](Self::with_saltus) or is too large to decide, which
    /// [`conjecture`](Self::conjecture) then gives.
    pub fn find_period(&mut self) -> Result<Period, Error> {
        self.find_period_within(u64::MAX)?.ok_or(Error::Unproved)
    }

    /// Computes until a period is proved or the heap `last` is done.
    pub fn find_period_within(&mut self, last: u64) -> Result<Option<Period>, Error> {
        let budget = self.limits.start();
        self.compute(last, &budget)?;
        self.test_for_period();
        self.decide_pattern(MAX_WORK, &budget)?;
        Ok(self.period)
    }

    /// The pattern that the later half of the computed values follows, unless it is known to
    /// fail later. It is a guess.
    pub fn conjecture(&self) -> Option<Conjecture> {
        let guess = period::conjecture(&self.rules, self.engine.values());
        guess.filter(|&guess| self.tried != Some((guess, Decision::False)))
    }

    /// The largest value, the last zero and the rare heaps, among those computed or given
    /// by a formula.
    pub fn record(&self) -> Record {
        match self.rules.single_range() {
            Some((least, most)) => {
                let largest = (least + most - 1) / least;
                Record {
                    heaps: least + most,
                    largest: Nimber(largest),
                    largest_at: largest * least,
                    last_zero: least - 1,
                    sparse_space: None,
                }
            }
            None => self.engine.record(&self.rules),
        }
    }

    /// Finds the period, and writes its proof for [`verify`](crate::verify).
    pub fn write_certificate(&mut self, path: impl AsRef<Path>) -> Result<Period, Error> {
        let period = self.find_period()?;
        certificate::write(path.as_ref(), &self.rules, period, |heap| self.lookup(heap).0)?;
        Ok(period)
    }

    /// Makes the value of `heap` known, and gives a heap of 64 bits that has the same moves.
    fn reach(&mut self, heap: &Natural) -> Result<u64, Error> {
        self.rules.check_heap(heap)?;
        let last = heap.to_u64().unwrap_or(u64::MAX);
        if !self.reaches(last) {
            self.compute(last, &self.limits.start())?;
        }
        match self.period {
            Some(found) if found.saltus > 0 && last > Rules::MAX_HEAP => {
                let reason = format!("the values of {} grow with the heap", self.rules);
                Err(Error::TooLarge(format!("{reason}, so a heap is less than 2^63")))
            }
            found => Ok(found.map_or(last, |found| Rules::like(heap, found.period))),
        }
    }

    #[inline]
    fn lookup(&self, heap: u64) -> Nimber {
        let (heap, turns) = self.period.map_or((heap, 0), |period| period.turns(heap));
        let gain = self.period.map_or(0, |period| turns * period.saltus);
        Nimber(match self.rules.single_range() {
            Some((least, _)) => heap / least,
            None => self.engine.values().get(heap as usize) as u64 + gain,
        })
    }

    fn pattern(&self, law: Period) -> Option<Pattern<'_>> {
        Pattern::new(self.rules.code()?, law, |heap| self.engine.values().get(heap as usize) as u64)
    }

    /// Computes until the heap `last` is done or a period is proved.
    fn compute(&mut self, last: u64, budget: &Budget) -> Result<(), Error> {
        if self.reaches(last) {
            return Ok(());
        }
        let outcome = self.compute_in_slices(last, budget);
        if let Err(Error::Stopped(_) | Error::Unproved) = outcome {
            self.save()?;
        }
        outcome
    }

    fn reaches(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.engine.values().len() as u64
    }

    fn compute_in_slices(&mut self, last: u64, budget: &Budget) -> Result<(), Error> {
        let goal = usize::try_from(last).unwrap_or(usize::MAX).saturating_add(1);
        let within_reach = budget.fit(goal).is_ok();
        // No proof is shorter than the largest amount.
        let is_vast = self.rules.largest_take() > self.limits.memory_bytes() as u64;
        if !within_reach && is_vast && !self.rules.repeats() {
            return Err(Stop::Memory.into());
        }
        if within_reach {
            budget.set_total((goal - self.engine.values().len()) as u64);
        }
        let mut done = 0;
        while !self.reaches(last) {
            budget.spend(done as u64)?;
            let (start, started) = (self.engine.values().len(), Stopwatch::start());
            let end = goal.min(self.next_test).min(start + self.slice);
            self.engine.extend(&self.rules, end, budget)?;
            done = end - start;
            if started.elapsed() > 2 * SLICE_TIME {
                self.slice = done.div_ceil(2);
            } else if started.elapsed() < SLICE_TIME / 2 {
                self.slice = self.slice.max(2 * done).min(LARGEST_SLICE);
            }
            if end == self.next_test {
                self.test_for_period();
                // A proof is given about the time that the values have taken.
                let work = if within_reach { (end as u64).saturating_pow(2) } else { MAX_WORK };
                self.decide_pattern(work.min(MAX_WORK), budget)?;
                if !within_reach && self.has_settled_arithmetic_period() {
                    return Err(Error::Unproved);
                }
            }
            if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                self.save()?;
            }
        }
        Ok(())
    }

    fn test_for_period(&mut self) {
        let len = self.engine.values().len();
        if self.period.is_some() || self.tested == len {
            return;
        }
        self.tested = len;
        match period::examine(&self.rules, self.engine.values()) {
            Verdict::Proved(period) => {
                self.period = Some(period);
                self.engine.retire();
            }
            Verdict::Open(forecast) => {
                let routine = len + (len / 2).max(FIRST_SLICE);
                self.next_test = forecast.map_or(routine, |needed| needed.min(routine));
            }
        }
    }

    /// Gives the pattern of the values to the automaton, unless the repeat of a window or Guy and
    /// Smith's theorem will prove it.
    fn decide_pattern(&mut self, work: u64, budget: &Budget) -> Result<(), Stop> {
        if self.period.is_some() || (self.rules.most_parts() < 3 && !self.rules.repeats()) {
            return Ok(());
        }
        let guess = self.conjecture().filter(|guess| guess.saltus > 0 || self.rules.repeats());
        let Some(guess @ Conjecture { preperiod, period, saltus }) = guess else { return Ok(()) };
        if matches!(self.tried, Some((old, Decision::Beyond(done))) if old == guess && done >= work)
        {
            return Ok(());
        }
        let law = Period { preperiod, period, saltus, proof_heaps: preperiod + period };
        let pattern = self.pattern(law).filter(|_| saltus == 0 || self.allows_saltus);
        let decision = pattern.map(|pattern| pattern.decide(work, budget)).transpose()?;
        match decision.unwrap_or(Decision::Beyond(MAX_WORK)) {
            Decision::True => {
                self.period = Some(law);
                self.engine.retire();
            }
            decision => self.tried = Some((guess, decision)),
        }
        Ok(())
    }

    fn has_settled_arithmetic_period(&self) -> bool {
        let len = self.engine.values().len();
        let is_settled = |found: Conjecture| {
            self.tried == Some((found, Decision::Beyond(MAX_WORK)))
                && SETTLED_REPEATS * (found.preperiod + found.period) <= len as u64
        };
        self.period.is_none()
            && self.tried.is_some()
            && len >= SETTLED_HEAPS
            && self.conjecture().is_some_and(is_settled)
    }
}

impl std::fmt::Debug for Sequence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sequence")
            .field("rules", &self.rules)
            .field("heaps", &self.engine.values().len())
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}
