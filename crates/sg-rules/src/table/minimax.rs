//! Finds a score depth first, on a stack of its own. A state's options are listed once, and
//! those without a score wait on the stack.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use sg_core::{Budget, Meter};

use super::descent::{SAMPLE_MOVES, is_dense};
use super::memo::{Memo, Stored};
use crate::instance::Instance;
use crate::state::shown;
use crate::{AnyState, Error, ErrorKind, endless};

/// The greatest size of a score, which is also that of `sg-search`.
const MAX_SCORE: i64 = (1 << 62) - 1;
/// Every mark is below every score.
pub(super) const INVALID: i64 = i64::MIN + 2;
const NO_MOVE: i64 = i64::MIN;

impl Stored for i64 {
    const UNKNOWN: Self = i64::MIN;
    const OPEN: Self = i64::MIN + 1;

    #[inline(always)]
    fn from_word(word: i64) -> Self {
        word
    }
}

/// The words that one state's options may add to a stack that is still small, or else to a large
/// one, at its first listing. Without a cap, n options at depth n would need quadratic memory.
const AMPLE_ROOM: usize = 1 << 11;
const LEAST_ROOM: usize = 8;
const GROWTH: usize = 8;
/// The words that follow those of a state on the stack: the points and the extra turn of the
/// move that leads to it, and its length.
const TAIL: usize = 3;

/// A game, whose nodes are words.
pub(super) trait Tree {
    /// Whether a node is left at its first move that is worth more than zero.
    const IS_WEAK: bool = false;
    /// The words of a node that follow its state.
    const TAGS: usize = 0;
    /// What a listing counts for where its steps are not known, so that slow ones meet the clock.
    const WORK_OF_A_CALL: u64 = 32;

    /// The score of a node that has no move.
    fn no_move(&self) -> i64 {
        0
    }

    #[inline(always)]
    fn worth(points: i64, again: i64, score: i64) -> i64 {
        worth(points, again, score)
    }

    /// The score, or [`INVALID`], of a node that needs no listing.
    fn leaf(&mut self, node: &[i64]) -> Result<Option<i64>, Error>;

    /// Gives `all` the options, and tells the work.
    fn list(&mut self, node: &[i64], budget: &Budget, all: &mut Best) -> Result<u64, Error>;

    /// What the game's own data takes.
    fn bytes(&self) -> usize;

    /// The rule, which helps to tell that a line is endless.
    fn instance(&self) -> Option<Instance<'_>>;

    fn shown(node: &[i64]) -> AnyState {
        shown(node)
    }
}

/// A state on the line of play.
struct Frame {
    /// Where its own entry on the stack ends, and its waiting options begin.
    end: usize,
    best: i64,
    /// The room for another listing, or zero if the last one was whole.
    room: usize,
}

/// The options that wait, and the line of play through them.
#[derive(Default)]
pub(super) struct Line {
    stack: Vec<i64>,
    frames: Vec<Frame>,
    /// Room for turning entries round.
    spare: Vec<i64>,
    /// Room for a copy of the state at the top of the stack, to which its options are added.
    top: Vec<i64>,
}

impl Line {
    /// The state, the points and the extra turn of the entry that ends here.
    #[inline(always)]
    fn entry(&self, end: usize) -> (&[i64], i64, i64) {
        let &[ref rest @ .., points, again, len] = &self.stack[..end] else { return (&[], 0, 0) };
        (&rest[rest.len() - len as usize..], points, again)
    }

    /// Turns round the entries from `start` on, so that the first option is the first to be tried.
    fn reverse(&mut self, start: usize) {
        self.spare.clear();
        while self.stack.len() > start {
            let first = self.stack.len() - TAIL - self.entry(self.stack.len()).0.len();
            self.spare.extend(self.stack.drain(first..));
        }
        self.stack.extend_from_slice(&self.spare);
    }

    fn states(&self) -> impl Iterator<Item = &[i64]> {
        self.frames.iter().map(|frame| self.entry(frame.end).0)
    }

    fn bytes(&self) -> usize {
        self.stack.capacity() * size_of::<i64>() + self.frames.capacity() * size_of::<Frame>()
    }
}

/// What a move is worth to the player who makes it. It is never [`NO_MOVE`].
#[inline(always)]
pub(super) fn worth(points: i64, again: i64, score: i64) -> i64 {
    points.saturating_add(if again != 0 { score } else { -score }).max(NO_MOVE + 1)
}

/// Receives a state's options: weighs those that have a score, and stacks the others.
pub(super) struct Best<'a> {
    pub(super) memo: &'a Memo<i64>,
    pub(super) stack: &'a mut Vec<i64>,
    /// It breaks once the stack is longer.
    most_words: usize,
    pub(super) best: i64,
    pub(super) count: u64,
}

impl Best<'_> {
    #[inline(always)]
    pub(super) fn option(&mut self, state: &[i64], points: i64, again: i64) -> ControlFlow<()> {
        self.count += 1;
        match self.memo.get(state) {
            INVALID => {}
            ..INVALID => return self.wait(state, points, again),
            score => self.best = self.best.max(worth(points, again, score)),
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn wait(&mut self, state: &[i64], points: i64, again: i64) -> ControlFlow<()> {
        self.stack.reserve(state.len() + TAIL);
        self.stack.extend(state.iter().copied());
        self.stack.extend([points, again, state.len() as i64]);
        if self.stack.len() > self.most_words { Break(()) } else { Continue(()) }
    }
}

/// One call of a scorer or a decider.
pub(super) struct Job<'a, T> {
    pub(super) tree: T,
    pub(super) memo: &'a mut Memo<i64>,
    pub(super) meter: Meter<Arc<Budget>>,
    pub(super) most_bytes: usize,
    pub(super) longest_line: &'a mut usize,
    pub(super) line: Line,
}

impl<T: Tree> Job<'_, T> {
    /// The score of a state, or [`INVALID`].
    pub(super) fn score(&mut self, root: &[i64]) -> Result<i64, Error> {
        let fits =
            root.len() == 1 + T::TAGS && (0..(self.most_bytes / 32) as i64).contains(&root[0]);
        if !self.follow(root, fits && self.tree.instance().is_some())? {
            let mut below = root.to_vec();
            let filled = (0..root[0]).try_for_each(|number| {
                below[0] = number;
                let is_over = T::IS_WEAK && !self.is_in_play(&below[..1])?;
                if is_over || self.score_at_once(&below)? {
                    return Ok(());
                }
                self.follow(&below, false).map(drop)
            });
            // Play need not reach all the numbers below, so a fault among them is no error.
            match filled {
                Err(error) if matches!(error.kind(), ErrorKind::Stopped(_)) => return Err(error),
                _ => self.follow(root, false)?,
            };
        }
        Ok(self.memo.get(root))
    }

    /// Records the score of a state whose options all have theirs, as most do in a table that
    /// grows from zero. Returns whether it has one now.
    #[inline]
    fn score_at_once(&mut self, state: &[i64]) -> Result<bool, Error> {
        if self.memo.get(state) != i64::UNKNOWN {
            return Ok(true);
        } else if self.tree.leaf(state)?.is_some() {
            return Ok(false);
        }
        self.line.stack.clear();
        let (best, _) = self.list(state, NO_MOVE, 0)?;
        if best == NO_MOVE || !self.line.stack.is_empty() {
            return Ok(false);
        }
        self.record(state, self.checked(best, state)?).map(|()| true)
    }

    /// Whether a state is valid, and has no ending.
    fn is_in_play(&self, state: &[i64]) -> Result<bool, Error> {
        let Some(rule) = self.tree.instance() else { return Ok(true) };
        Ok(rule.is_valid(state)? && rule.ending(state)?.is_none())
    }

    /// Returns false if it gave up because a table from zero up would be quicker.
    fn follow(&mut self, root: &[i64], may_give_up: bool) -> Result<bool, Error> {
        self.line.stack.clear();
        self.line.stack.extend(root.iter().copied().chain([0, 0, root.len() as i64]));
        let mut top = std::mem::take(&mut self.line.top);
        let result = self.work_off(&mut top, may_give_up);
        self.line.top = top;
        self.line.states().for_each(|state| self.memo.forget(state));
        self.line.frames.clear();
        result
    }

    fn work_off(&mut self, state: &mut Vec<i64>, may_give_up: bool) -> Result<bool, Error> {
        loop {
            let end = self.line.stack.len();
            let (words, points, again) = self.line.entry(end);
            let (start, open) = (end - TAIL - words.len(), self.line.frames.last());
            let (best, room) = match open.filter(|frame| frame.end == end) {
                Some(frame) => (frame.best, frame.room),
                None => match self.memo.get(words) {
                    i64::UNKNOWN => (NO_MOVE, self.first_room()),
                    i64::OPEN => return Err(self.cycle(words)),
                    score => {
                        if self.hand_up(start, points, again, score) {
                            return Ok(true);
                        }
                        continue;
                    }
                },
            };
            let is_open = open.is_some_and(|frame| frame.end == end);
            state.clear();
            state.extend(words.iter().copied());
            let score = if !is_open && let Some(score) = self.tree.leaf(state)? {
                if score == INVALID { score } else { self.checked(score, state)? }
            } else {
                let (best, room) = if room > 0 { self.list(state, best, room)? } else { (best, 0) };
                if self.line.stack.len() > end {
                    self.line.frames.truncate(self.line.frames.len() - usize::from(is_open));
                    self.line.frames.push(Frame { end, best, room });
                    if !is_open && !self.open(state, may_give_up)? {
                        return Ok(false);
                    }
                    continue;
                }
                self.checked(if best == NO_MOVE { self.tree.no_move() } else { best }, state)?
            };
            self.record(state, score)?;
            self.line.frames.truncate(self.line.frames.len() - usize::from(is_open));
            if self.hand_up(start, points, again, score) {
                return Ok(true);
            }
        }
    }

    /// Takes a solved option off the stack, and returns whether it was the root.
    #[inline(always)]
    fn hand_up(&mut self, start: usize, points: i64, again: i64, score: i64) -> bool {
        self.line.stack.truncate(start);
        let Some(parent) = self.line.frames.last_mut() else { return true };
        if score != INVALID {
            parent.best = parent.best.max(T::worth(points, again, score));
        }
        if T::IS_WEAK && parent.best > 0 {
            self.line.stack.truncate(parent.end);
            parent.room = 0;
        }
        false
    }

    #[inline(always)]
    fn first_room(&self) -> usize {
        if self.line.stack.len() < self.most_bytes / 256 { AMPLE_ROOM } else { LEAST_ROOM }
    }

    /// Goes through the options, and gives the best so far and the room for another listing.
    #[inline(always)]
    fn list(&mut self, state: &[i64], best: i64, room: usize) -> Result<(i64, usize), Error> {
        let stack = &mut self.line.stack;
        let end = stack.len();
        let mut all = Best { memo: self.memo, stack, most_words: end + room, best, count: 0 };
        let work = self.tree.list(state, self.meter.budget(), &mut all)?;
        let next = (room * GROWTH).min(self.most_bytes / 256).max(LEAST_ROOM);
        let listed = (all.best, if all.stack.len() > all.most_words { next } else { 0 });
        let work = work.max(all.count) + 1;
        if T::IS_WEAK && listed.0 > 0 {
            self.line.stack.truncate(end);
        } else if T::IS_WEAK {
            self.line.reverse(end);
        }
        let held = || self.memo.bytes() + self.line.bytes() + self.tree.bytes();
        self.meter.tick_holding(work, held)?;
        Ok(listed)
    }

    /// Marks the state that has just joined the line. Returns false to give the line up.
    #[inline(always)]
    fn open(&mut self, state: &[i64], may_give_up: bool) -> Result<bool, Error> {
        self.record(state, i64::OPEN)?;
        let Line { frames, .. } = &self.line;
        *self.longest_line = frames.len().max(*self.longest_line);
        let at = |place: usize| self.line.entry(frames[place].end).0;
        if endless::is_due(frames.len()) {
            let rule = self.tree.instance();
            endless::check(rule.as_ref(), frames.len(), &|place| T::shown(at(place)))?;
        }
        let is_due = may_give_up && frames.len() == SAMPLE_MOVES;
        Ok(!(is_due && is_dense(&at(0)[..1], &state[..state.len() - T::TAGS])))
    }

    #[inline(always)]
    fn record(&mut self, state: &[i64], cell: i64) -> Result<(), Error> {
        let held = || self.line.bytes() + self.tree.bytes();
        Ok(self.memo.set(state, cell, || self.most_bytes.saturating_sub(held()))?)
    }

    #[inline(always)]
    fn checked(&self, score: i64, state: &[i64]) -> Result<i64, Error> {
        if score.unsigned_abs() <= MAX_SCORE as u64 { Ok(score) } else { Err(too_large(state)) }
    }

    #[cold]
    fn cycle(&self, repeated: &[i64]) -> Error {
        let cycle = self.line.states().skip_while(|&state| state != repeated).map(T::shown);
        let hint = "a game with scores must end; count the passes or the turns in the state";
        Error::of_cycle(&cycle.collect::<Vec<_>>(), hint)
    }
}

#[cold]
fn too_large(state: &[i64]) -> Error {
    let message = format!("the score of {} is 2^62 or more in size", shown(state));
    Error::new(ErrorKind::Failed, message, "scale the points down")
}
