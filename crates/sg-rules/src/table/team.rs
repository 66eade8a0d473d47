//! Shares a batch of states among threads, although each may depend on the one before.
//!
//! First all threads go through the options, against the values known before the batch. Few
//! options lead into the batch itself; they wait. If d of them wait, the state's value is one
//! of the first d + 1 values that the others miss, and one thread picks it afterwards.

use std::sync::Mutex;
use std::time::Duration;

use sg_core::{Budget, Meter};

use super::memo::{Cell, MARK, Memo, UNKNOWN};
use super::tally::{Lookup, Waiting};
use super::worker::{Visit, Worker};
use super::{Job, WORK_BETWEEN_CHECKS};
use crate::instance::Instance;
use crate::runtime::meter::Watch;
use crate::{Error, State};

/// A shorter batch is not worth waking the threads for, and a longer one gains nothing.
const SHORTEST: Duration = Duration::from_micros(250);
const LONGEST: Duration = Duration::from_millis(4);
const MOST_STATES: usize = 1 << 13;
/// The parts that may wait in a whole batch.
const MOST_WAITING: usize = 1 << 18;
const SHARES_A_THREAD: usize = 8;

/// A state's value, but for the options that wait.
#[derive(Default)]
pub(super) struct Draft {
    waiting: Waiting,
    /// The least values that the other options miss. None if the draft failed.
    candidates: Vec<Cell>,
}

impl Draft {
    /// A failure leaves the state to one thread, which reports errors in the table's order.
    fn write(
        &mut self,
        worker: &mut Worker,
        rule: &Instance,
        meter: &mut Meter<&Budget>,
        memo: &Memo,
        state: &State,
        room: usize,
    ) -> Result<(), Error> {
        if memo.get(state) != UNKNOWN || !rule.is_valid(state)? {
            return Ok(());
        }
        let Visit { is_whole, work } =
            worker.visit(rule, meter.budget(), memo, state, &mut self.waiting, room)?;
        let mut from = 0;
        while is_whole && self.candidates.len() <= self.waiting.len() {
            from = worker.marks.missing_from(from) + 1;
            self.candidates.push(from as Cell - 1);
        }
        Ok(meter.tick(work)?)
    }

    /// The value, if the options that waited have theirs by now.
    pub(super) fn complete(&mut self, memo: &Memo, state: &State) -> Option<Cell> {
        if self.candidates.is_empty() || memo.get(state) != UNKNOWN {
            return None;
        }
        for place in 0..self.waiting.len() {
            match memo.judge(self.waiting.option(place)) {
                Lookup::Unknown => return None,
                Lookup::Invalid => {}
                Lookup::Value(value) => {
                    let place = self.candidates.binary_search_by_key(&value, |cell| cell & !MARK);
                    place.into_iter().for_each(|place| self.candidates[place] |= MARK);
                }
            }
        }
        self.candidates.iter().copied().find(|&cell| cell < MARK)
    }
}

/// The threads that help the caller's.
pub(super) struct Team {
    #[cfg(feature = "threads")]
    pool: rayon::ThreadPool,
    workers: Vec<Worker>,
    drafts: Vec<Draft>,
    /// The states in the next batch.
    pub(super) batch: usize,
}

impl Team {
    pub(super) fn new(threads: usize) -> Option<Self> {
        Some(Self {
            #[cfg(feature = "threads")]
            pool: rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build().ok()?,
            workers: (1..threads).map(|_| Worker::default()).collect(),
            drafts: Vec::new(),
            batch: 4 * threads,
        })
    }

    pub(super) fn draft(&mut self, job: &mut Job, states: &[State]) {
        self.drafts.resize_with(states.len(), Draft::default);
        self.drafts.iter_mut().for_each(|draft| draft.candidates.clear());
        let share = self.batch.div_ceil(job.threads * SHARES_A_THREAD);
        let len = states.first().map_or(0, |state| state.len());
        let room = MOST_WAITING.min(job.most_waiting(len)) / self.batch;
        let shares = Mutex::new(states.chunks(share).zip(self.drafts.chunks_mut(share)));
        let (memo, budget, rule, bytes) =
            (&*job.memo, &job.budget, job.rule.definition, job.most_bytes / job.threads);
        let work = |worker: &mut Worker| {
            let _watch = Watch::new(budget);
            let Ok(mut rule) = Instance::new(rule) else { return };
            rule.allowance.bytes = rule.allowance.bytes.min(bytes);
            let mut meter = Meter::new(&**budget).every(WORK_BETWEEN_CHECKS);
            let next = || shares.lock().ok()?.next();
            let drafts =
                std::iter::from_fn(next).flat_map(|(states, drafts)| states.iter().zip(drafts));
            for (state, draft) in drafts {
                if draft.write(worker, &rule, &mut meter, memo, state, room).is_err() {
                    break;
                }
            }
            // The caller's thread meets a stop again at its next check.
            let _ = meter.flush();
        };
        #[cfg(not(feature = "threads"))]
        work(job.worker);
        #[cfg(feature = "threads")]
        self.pool.in_place_scope(|scope| {
            self.workers.iter_mut().for_each(|worker| scope.spawn(|_| work(worker)));
            work(job.worker);
        });
    }

    pub(super) fn drafts(&mut self) -> &mut [Draft] {
        &mut self.drafts
    }

    /// Sizes the next batch by the times of this one's two phases.
    /// The part that one thread does grows with the square of the batch.
    pub(super) fn adapt(&mut self, shared: Duration, alone: Duration) {
        let least = 2 * (self.workers.len() + 1);
        if shared < SHORTEST || shared < LONGEST && 32 * alone < shared {
            self.batch = MOST_STATES.max(least).min(self.batch + self.batch / 2);
        } else if shared > 2 * SHORTEST && (12 * alone > shared || shared > 2 * LONGEST) {
            self.batch = least.max(self.batch - self.batch / 3);
        }
    }
}
