//! Grundy values, outcomes and scores of a rule's states.

mod decider;
mod descent;
mod fill;
mod marks;
mod memo;
mod minimax;
mod outcomes;
mod retrograde;
mod runs;
mod scattered;
mod scorer;
mod scores;
mod tally;
mod team;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use sg_core::{Budget, Limits, Meter, Nimber, block_bytes};

pub use self::decider::{Decider, Verdict};
use self::fill::{Cells, SLOW_PACE};
use self::memo::{Cell, INVALID, Memo};
pub use self::scorer::Scorer;
use self::tally::Waiting;
use self::worker::Worker;
use crate::definition::not_valid;
use crate::instance::Instance;
use crate::runtime::meter::Watch;
use crate::state::code::is_coded;
use crate::{AnyState, Error, Rule, State};

const WORK_BETWEEN_CHECKS: u64 = 1 << 13;

/// Finds the Grundy values of a [`Rule`] in normal play.
///
/// It remembers every value, so later questions reuse earlier work, also after an error.
///
/// ```
/// use sg_rules::{Rule, Tabulator};
///
/// let rule = Rule::from_source("[n - k * k for k in range(1, isqrt(n) + 1)]")?;
/// let mut values = Vec::new();
/// Tabulator::new(&rule).table(&[0..=7], |value| values.extend(value.map(|value| value.0)))?;
/// assert_eq!(values, [0, 1, 0, 1, 2, 0, 1, 0]);
/// # Ok::<(), sg_rules::Error>(())
/// ```
///
/// Takes time linear in the number of moves below a state. A node of its [`Limits`] is an option.
pub struct Tabulator {
    rule: Rule,
    limits: Limits,
    threads: usize,
    /// The most cells a second at which threads are tried.
    slow_pace: f64,
    memo: Memo,
    worker: Worker,
}

impl Tabulator {
    /// A tabulator with the default limits and one thread.
    pub fn new(rule: &Rule) -> Self {
        let (memo, worker) = Default::default();
        Self {
            rule: rule.clone(),
            limits: Limits::new(),
            threads: 1,
            slow_pace: SLOW_PACE,
            memo,
            worker,
        }
    }

    /// Sets the limits of each call.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the most threads to use. Zero means one for each core. Each thread runs the file's
    /// top level for itself.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// Changes the limits of later calls.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Changes the threads of later calls.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = if cfg!(feature = "threads") { sg_core::thread_count(threads) } else { 1 };
    }

    /// The number of states whose value, or whose invalidity, is known.
    pub fn states(&self) -> usize {
        self.memo.states()
    }

    /// The Grundy value of a valid state.
    pub fn value(&mut self, state: &[i64]) -> Result<Nimber, Error> {
        self.rule.check_size(state)?;
        self.value_of(&state.into())
    }

    /// As [`value`](Self::value), for any state.
    pub fn value_of(&mut self, state: &AnyState) -> Result<Nimber, Error> {
        let cell = match self.memo.get(&state.0) {
            memo::UNKNOWN => self.job()?.cell(&state.0)?,
            cell => cell,
        };
        nimber(cell).ok_or_else(|| not_valid(state))
    }

    /// Calls `visit` with the value of each cell of a box, the last coordinate running fastest.
    ///
    /// A cell's coordinates go through [`Rule::cell`]. `None` is a state that is not valid.
    /// The values given before an error are right.
    pub fn table(
        &mut self,
        axes: &[RangeInclusive<i64>],
        mut visit: impl FnMut(Option<Nimber>),
    ) -> Result<(), Error> {
        self.rule.check_coordinates(axes.len())?;
        let is_odd = axes.first().is_some_and(|axis| is_coded(&[*axis.start()]));
        let is_short = self.rule.arity().is_some_and(|arity| axes.len() < arity);
        let uses_start = self.rule.has_start() || self.rule.takes_array() || is_odd || is_short;
        self.job()?.fill(Cells::new(axes), uses_start, &mut |cell| visit(nimber(cell)))
    }

    fn job(&mut self) -> Result<Job<'_>, Error> {
        self.rule.check_impartial()?;
        let budget = Arc::new(self.limits.start());
        Ok(Job {
            _watch: Watch::new(&budget),
            rule: self.rule.instance()?,
            memo: &mut self.memo,
            worker: &mut self.worker,
            waiting: Waiting::default(),
            meter: Meter::new(budget.clone()).every(WORK_BETWEEN_CHECKS),
            budget,
            most_bytes: self.limits.memory_bytes(),
            line_bytes: 0,
            threads: self.threads,
            slow_pace: self.slow_pace,
            is_filling_below: false,
        })
    }
}

impl fmt::Debug for Tabulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabulator").field("states", &self.states()).finish_non_exhaustive()
    }
}

fn nimber(cell: Cell) -> Option<Nimber> {
    (cell != INVALID).then_some(Nimber(cell.into()))
}

/// One call of a tabulator.
struct Job<'a> {
    rule: Instance<'a>,
    memo: &'a mut Memo,
    worker: &'a mut Worker,
    waiting: Waiting,
    budget: Arc<Budget>,
    meter: Meter<Arc<Budget>>,
    _watch: Watch,
    most_bytes: usize,
    /// What the stack of a descent takes.
    line_bytes: usize,
    threads: usize,
    slow_pace: f64,
    is_filling_below: bool,
}

impl Job<'_> {
    /// Notes a value or a mark, and checks the limits when that is due.
    #[inline]
    fn record(&mut self, state: &[i64], cell: Cell) -> Result<(), Error> {
        let room = || self.most_bytes.saturating_sub(self.line_bytes + self.rule.machine().bytes());
        self.memo.set(state, cell, room)?;
        self.count(1)
    }

    #[inline]
    fn count(&mut self, work: u64) -> Result<(), Error> {
        let held = || self.memo.bytes() + self.line_bytes + self.rule.machine().bytes();
        Ok(self.meter.tick_holding(work, held)?)
    }

    /// How many states of `len` numbers may wait for their values, in a sixteenth of the memory.
    /// Each is in the list of those that wait, and then on the line too.
    fn most_waiting(&self, len: usize) -> usize {
        self.most_bytes / 16 / (2 * (size_of::<State>() + block_bytes(len * size_of::<i64>())))
    }
}
