//! Finds a value depth first, on a stack of its own.

use sg_core::Stop;

use super::Job;
use super::memo::{Cell, INVALID, MARK, OPEN, UNKNOWN};
use super::tally::{Lookup, Waiting};
use crate::state::shown;
use crate::{Error, State, endless};

/// The parts that may wait at a state's first visit, and how that grows with each later one.
/// Without a cap, a game with n options at depth n would need quadratic memory.
const FIRST_ROOM: usize = 2;
const GROWTH: usize = 8;
const MOST_ROOM: usize = 1 << 22;
/// After this many moves, a line whose steps are short on average is given up for a table.
pub(super) const SAMPLE_MOVES: usize = 1 << 10;
const SHORT_STEP: i64 = 16;
/// A listing is kept only while values are below this, as keeping it looks at each.
const MOST_KEPT_VALUES: usize = 1 << 12;

/// Whether a line of [`SAMPLE_MOVES`] walks down a single number in short steps.
pub(super) fn is_dense(first: &[i64], last: &[i64]) -> bool {
    let (&[first], &[last]) = (first, last) else { return false };
    (0..first).contains(&last) && first - last <= SHORT_STEP * SAMPLE_MOVES as i64
}

/// A state on the line of play.
struct Task {
    state: State,
    /// Where its options begin among the line's, and the next of them to solve.
    first: usize,
    next: usize,
    /// Where the values of its other options begin among the line's.
    first_value: usize,
    /// The room for its next visit, or `None` if the line has all that its value needs.
    room: Option<usize>,
}

#[derive(Default)]
struct Line {
    tasks: Vec<Task>,
    options: Waiting,
    values: Vec<Cell>,
    owned_bytes: usize,
}

impl Line {
    fn bytes(&self) -> usize {
        let lists = self.options.bytes() + self.values.capacity() * size_of::<Cell>();
        self.tasks.capacity() * size_of::<Task>() + self.owned_bytes + lists
    }
}

enum Visited {
    Solved(Cell),
    /// Some options wait. If it `is_kept`, they and the marks are all that the value needs.
    Waits {
        is_kept: bool,
    },
}

impl Job<'_> {
    /// The value of a state, or `INVALID`.
    #[inline]
    pub(super) fn cell(&mut self, state: &[i64]) -> Result<Cell, Error> {
        match self.admit(state)? {
            UNKNOWN => match self.visit(state, FIRST_ROOM)? {
                Visited::Solved(value) => Ok(value),
                Visited::Waits { .. } => self.descend(state),
            },
            cell => Ok(cell),
        }
    }

    /// What the memo holds for a state, once it is settled whether that is valid.
    #[inline]
    fn admit(&mut self, state: &[i64]) -> Result<Cell, Error> {
        let cell = self.memo.get(state);
        if cell != UNKNOWN || self.rule.is_valid(state)? {
            return Ok(cell);
        }
        self.record(state, INVALID)?;
        Ok(INVALID)
    }

    /// Records the state's value if all its options have one. If not, some are left waiting.
    #[inline]
    fn visit(&mut self, state: &[i64], room: usize) -> Result<Visited, Error> {
        let Self { worker, rule, budget, memo, waiting, .. } = self;
        let visit = worker.visit(rule, budget, memo, state, waiting, room)?;
        self.count(visit.work)?;
        if self.waiting.len() > 0 {
            let is_slow = self.worker.was_interpreted && self.memo.ceiling() <= MOST_KEPT_VALUES;
            return Ok(Visited::Waits { is_kept: is_slow && visit.is_whole });
        }
        self.record_mex(state).map(Visited::Solved)
    }

    #[inline]
    fn record_mex(&mut self, state: &[i64]) -> Result<Cell, Error> {
        let mex = Cell::try_from(self.worker.marks.missing_from(0)).ok().filter(|&mex| mex < MARK);
        let mex = mex.ok_or(Stop::Memory)?;
        self.record(state, mex).map(|()| mex)
    }

    #[inline(never)]
    fn descend(&mut self, root: &[i64]) -> Result<Cell, Error> {
        let fits = matches!(root, &[top] if top < (self.most_bytes / 16) as i64);
        if !self.follow(root, fits && !self.is_filling_below)? {
            self.fill_below(root[0])?;
            self.follow(root, false)?;
        }
        Ok(self.memo.get(root))
    }

    /// Returns false if it gave up because a table would be quicker.
    fn follow(&mut self, root: &[i64], may_give_up: bool) -> Result<bool, Error> {
        let mut line = Line::default();
        let result = self.work_off(root, &mut line, may_give_up);
        line.tasks.iter().for_each(|task| self.memo.forget(&task.state));
        (self.line_bytes, self.worker.is_roomy) = (0, false);
        result
    }

    fn work_off(
        &mut self,
        root: &[i64],
        line: &mut Line,
        may_give_up: bool,
    ) -> Result<bool, Error> {
        if self.memo.get(root) == UNKNOWN {
            self.enter(root.into(), FIRST_ROOM, line)?;
        }
        while let Some(task) = line.tasks.last_mut() {
            if task.next == line.options.len() {
                self.leave(line)?;
                continue;
            }
            let Some(part) = self.unsolved(line.options.option(task.next))? else {
                task.next += 1;
                continue;
            };
            if self.memo.get(part) == OPEN {
                let cycle = line.tasks.iter().skip_while(|task| *task.state != *part);
                let cycle: Vec<_> = cycle.map(|task| shown(&task.state)).collect();
                return Err(Error::of_cycle(&cycle, "such a game has no Grundy values"));
            }
            if !self.enter(part.into(), FIRST_ROOM, line)? {
                continue;
            }
            let (moves, at) = (line.tasks.len(), |place: usize| &line.tasks[place].state);
            if endless::is_due(moves) {
                endless::check(Some(&self.rule), moves, &|place| shown(at(place)))?;
            }
            if may_give_up && moves == SAMPLE_MOVES && is_dense(at(0), at(moves - 1)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first part that has no value, unless the option has an invalid one.
    #[inline]
    fn unsolved<'p>(
        &mut self,
        parts: impl Iterator<Item = &'p [i64]>,
    ) -> Result<Option<&'p [i64]>, Error> {
        let mut first = None;
        for part in parts {
            match self.admit(part)? {
                INVALID => return Ok(None),
                MARK.. => first = first.or(Some(part)),
                _ => {}
            }
        }
        Ok(first)
    }

    /// Visits a state, and returns whether it had to join the line.
    fn enter(&mut self, state: State, room: usize, line: &mut Line) -> Result<bool, Error> {
        self.worker.is_roomy = self.line_bytes + (state.len() << 14) < self.most_bytes / 32;
        let Visited::Waits { is_kept } = self.visit(&state, room)? else { return Ok(false) };
        let room = MOST_ROOM.min(room * GROWTH).min(self.most_waiting(state.len())).max(FIRST_ROOM);
        let room = (!is_kept || !self.worker.is_roomy).then_some(room);
        let (first, first_value) = (line.options.len(), line.values.len());
        (0..self.waiting.len()).for_each(|place| line.options.push(self.waiting.option(place)));
        if room.is_none() {
            line.values.extend(self.worker.marks.values(self.memo.ceiling()));
        }
        line.owned_bytes += state.owned_bytes();
        let task = line.tasks.push_mut(Task { state, first, next: first, first_value, room });
        self.record(&task.state, OPEN)?;
        self.line_bytes = line.bytes();
        self.budget.fit(self.memo.bytes() + self.line_bytes)?;
        Ok(true)
    }

    /// Goes on with the last state of the line, now that its waiting options are solved.
    fn leave(&mut self, line: &mut Line) -> Result<(), Error> {
        let Some(Task { state, first, first_value, room, .. }) = line.tasks.pop() else {
            return Ok(());
        };
        line.owned_bytes -= state.owned_bytes();
        if room.is_none() {
            let marks = &mut self.worker.marks;
            marks.reset(self.memo.ceiling());
            let solved = (first..line.options.len()).filter_map(|place| {
                let found = self.memo.judge(line.options.option(place));
                if let Lookup::Value(value) = found { Some(value) } else { None }
            });
            for value in line.values.drain(first_value..).chain(solved) {
                marks.bytes[value as usize] = marks.stamp;
            }
        }
        line.options.truncate(first);
        let left = match room {
            Some(room) => self.enter(state.clone(), room, line).map(drop),
            None => self.record_mex(&state).map(drop),
        };
        left.inspect_err(|_| self.memo.forget(&state))
    }
}
