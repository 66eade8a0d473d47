//! Counting work against the limits.

use std::sync::Arc;

use sg_core::{Budget, Limits, Stop};

const STEPS_BETWEEN_CHECKS: u64 = 1 << 10;

/// The steps of a calculation: comparisons, sums and options.
pub(crate) struct Work {
    budget: Arc<Budget>,
    pub(crate) steps: u64,
    reported: u64,
    due: u64,
    /// The step at which a trial gives up, so that the solver can try another way.
    pub(crate) trial_end: u64,
    /// Whether the last [`Stop::Nodes`] was the end of a trial, and not the user's limit.
    pub(crate) is_trial_over: bool,
    /// What the owner's own tables take.
    pub(crate) other_bytes: usize,
    pub(crate) memory: usize,
}

impl Work {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self::within(Arc::new(limits.start()), limits.memory_bytes())
    }

    /// Work for another thread, within the same limits.
    pub(crate) fn beside(&self) -> Self {
        Self::within(Arc::clone(&self.budget), self.memory)
    }

    fn within(budget: Arc<Budget>, memory: usize) -> Self {
        Self {
            budget,
            steps: 0,
            reported: 0,
            due: STEPS_BETWEEN_CHECKS,
            trial_end: u64::MAX,
            is_trial_over: false,
            other_bytes: 0,
            memory,
        }
    }

    /// Counts the steps of work [beside](Self::beside) this, which has charged them itself.
    pub(crate) fn join(&mut self, other: &Self) {
        self.steps += other.steps;
        self.reported += other.reported;
    }

    /// Checks no limit for the rest of the call.
    pub(crate) fn end_checks(&mut self) {
        self.due = u64::MAX;
    }

    /// Counts steps, and says whether a check is due.
    #[inline(always)]
    pub(super) fn add(&mut self, steps: u64) -> bool {
        self.steps += steps;
        self.steps >= self.due
    }

    pub(super) fn check(&mut self, bytes: usize) -> Result<(), Stop> {
        let unreported = self.steps - std::mem::replace(&mut self.reported, self.steps);
        (self.due, self.is_trial_over) = (self.steps + STEPS_BETWEEN_CHECKS, false);
        self.budget.fit(bytes + self.other_bytes)?;
        self.budget.spend(unreported)?;
        self.is_trial_over = self.steps >= self.trial_end;
        if self.is_trial_over { Err(Stop::Nodes) } else { Ok(()) }
    }
}
