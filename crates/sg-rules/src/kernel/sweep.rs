//! Runs a loop's body once for many turns, with a column of numbers in each register.
//!
//! A column that is an arithmetic progression stays one under `+`, `-` and a constant factor,
//! so a loop such as `n - k for k in range(...)` does no work for each turn at all.

use smallvec::SmallVec;

use super::run::{End, look_up, with_room};
use super::{Arithmetic, Code, Op, Plan, Receiver, Register, Test};

/// The turns that run at once.
pub(crate) const LANES: usize = 256;
/// A loop of no more turns than this is quicker one turn at a time.
pub(super) const SHORTEST: u64 = 8;

/// One number for each of several options.
#[derive(Clone, Copy)]
pub(crate) enum Run<'a> {
    /// All its terms fit a word.
    Progression {
        start: i64,
        step: i64,
    },
    Listed(&'a [i64]),
}

impl Run<'_> {
    #[inline(always)]
    pub(crate) fn at(self, lane: usize) -> i64 {
        match self {
            Self::Progression { start, step } => start.wrapping_add(step.wrapping_mul(lane as i64)),
            Self::Listed(numbers) => numbers[lane],
        }
    }
}

/// The plan for the loop whose body runs from `head` to the end of the code, if all that the
/// body does is to compute, to emit, and to skip to the next turn.
pub(super) fn plan(
    code: &Code,
    head: usize,
    [item, start, step, left]: [Register; 4],
) -> Option<Plan> {
    let body = head..code.ops.len();
    let ops = &code.ops[body.clone()];
    // A second use of a buffer would see the items in another order.
    let uses = |buffer| {
        ops.iter().filter(|op| matches!(**op, Op::Push { table, .. } | Op::Lookup { table, .. } if table == buffer)).count()
    };
    let reads = |op: &Op| match *op {
        Op::Apply { a, b, .. } => Some(vec![a, b]),
        Op::Branch { a, b, target, .. } if usize::from(target) == body.end => Some(vec![a, b]),
        Op::Lookup { a, .. } | Op::Contains { a, .. } => Some(vec![a]),
        Op::Push { table, a } if uses(table) == 1 => Some(vec![a]),
        Op::Emit { shape } => Some(code.shapes[usize::from(shape)].registers.clone()),
        _ => None,
    };

    let reads: Vec<_> = ops.iter().map(reads).collect::<Option<_>>()?;
    let (mut own, mut survivors) = (vec![item], Vec::new());
    for (place, op) in ops.iter().enumerate() {
        match *op {
            Op::Apply { to, .. } | Op::Lookup { to, .. } | Op::Contains { to, .. } => own.push(to),
            Op::Branch { .. } => {
                let later = reads[place + 1..].concat();
                survivors
                    .push(own.iter().copied().filter(|column| later.contains(column)).collect());
            }
            _ => {}
        }
    }
    let mut invariants = Vec::new();
    for register in reads.concat() {
        if !own.contains(&register) && !invariants.contains(&register) {
            invariants.push(register);
        }
    }
    Some(Plan { item, start, step, left, body, invariants, survivors })
}

#[derive(Clone, Default)]
struct Column {
    /// The start and the step, if it is known to be a progression.
    progression: Option<(i64, i64)>,
    /// A progression is written out only on demand.
    numbers: Vec<i64>,
}

impl Column {
    #[inline]
    fn run(&self) -> Run<'_> {
        self.progression
            .map_or(Run::Listed(&self.numbers), |(start, step)| Run::Progression { start, step })
    }

    #[inline]
    fn write_out(&mut self, lanes: usize) {
        if let Some((start, step)) = self.progression.filter(|_| self.numbers.len() < lanes) {
            let mut next = start;
            let term = |_| {
                let term = next;
                next = next.wrapping_add(step);
                term
            };
            self.numbers.clear();
            self.numbers.extend((0..lanes).map(term));
        }
    }
}

/// A column for each register.
pub(super) struct Columns {
    columns: Vec<Column>,
}

impl Columns {
    pub(super) fn new(registers: usize) -> Self {
        Self { columns: vec![Column::default(); registers] }
    }

    #[inline]
    fn at(&mut self, register: Register) -> &mut Column {
        &mut self.columns[usize::from(register)]
    }

    #[inline]
    pub(super) fn set(&mut self, register: Register, start: i64, step: i64) {
        self.at(register).progression = Some((start, step));
        self.at(register).numbers.clear();
    }

    /// Runs the body for `lanes` turns.
    pub(super) fn run(
        &mut self,
        code: &Code,
        tables: &mut [Vec<i64>],
        plan: &Plan,
        mut lanes: usize,
        receiver: &mut impl Receiver,
    ) -> Result<(), End> {
        let mut survivors = plan.survivors.iter();
        for &op in &code.ops[plan.body.clone()] {
            match op {
                Op::Apply { function, to, a, b } => match self.progression(function, a, b, lanes) {
                    Some((start, step)) => self.set(to, start, step),
                    None => self.apply(function, [to, a, b], lanes)?,
                },
                Op::Lookup { table, to, a } => {
                    self.map([to, a, a], lanes, |a, _| look_up(&tables[usize::from(table)], a))?
                }
                Op::Contains { table, to, a } => {
                    self.map([to, a, a], lanes, |a, _| {
                        Some(tables[usize::from(table)].binary_search(&a).is_ok().into())
                    })?;
                }
                Op::Push { table, a } => {
                    let buffer = with_room(&mut tables[usize::from(table)]).ok_or(End::GaveUp)?;
                    buffer.extend_from_slice(self.operands(a, a, lanes).0);
                }
                Op::Branch { test, a, b, .. } => {
                    lanes =
                        self.keep(test.not(), a, b, lanes, survivors.next().ok_or(End::GaveUp)?);
                    if lanes == 0 {
                        break;
                    }
                }
                Op::Emit { shape } => {
                    let shape = &code.shapes[usize::from(shape)];
                    let runs = shape
                        .registers
                        .iter()
                        .map(|&register| self.columns[usize::from(register)].run());
                    if receiver
                        .many(&runs.collect::<SmallVec<[Run; 4]>>(), shape.width, lanes)
                        .is_break()
                    {
                        return Err(End::Finished);
                    }
                }
                _ => return Err(End::GaveUp),
            }
        }
        Ok(())
    }

    /// The result as a progression, if it is one and both its ends fit a word.
    #[inline]
    fn progression(
        &mut self,
        function: Arithmetic,
        a: Register,
        b: Register,
        lanes: usize,
    ) -> Option<(i64, i64)> {
        let ((a, a_step), (b, b_step)) = (self.at(a).progression?, self.at(b).progression?);
        let step = match (function, a_step, b_step) {
            (_, 0, 0) => 0,
            (Arithmetic::Add, ..) => a_step.checked_add(b_step)?,
            (Arithmetic::Subtract, ..) => a_step.checked_sub(b_step)?,
            (Arithmetic::Multiply, 0, _) => a.checked_mul(b_step)?,
            (Arithmetic::Multiply, _, 0) => b.checked_mul(a_step)?,
            _ => return None,
        };
        let start = function.apply(a, b)?;
        step.checked_mul(lanes as i64 - 1)?.checked_add(start).map(|_| (start, step))
    }

    fn apply(
        &mut self,
        function: Arithmetic,
        registers: [Register; 3],
        lanes: usize,
    ) -> Result<(), End> {
        macro_rules! a_loop_each {
            ($($name:ident)*) => {
                match function {
                    $(Arithmetic::$name => self.map(registers, lanes, |a, b| Arithmetic::$name.apply(a, b)),)*
                    _ => self.map(registers, lanes, |a, b| function.apply(a, b)),
                }
            };
        }
        a_loop_each!(Add Subtract Multiply FloorDivide Modulo ShiftRight And Or Xor Min Max Equal)
    }

    #[inline(always)]
    fn map(
        &mut self,
        [to, a, b]: [Register; 3],
        lanes: usize,
        function: impl Fn(i64, i64) -> Option<i64>,
    ) -> Result<(), End> {
        let mut results = std::mem::take(&mut self.at(to).numbers);
        results.resize(lanes, 0);
        let (a, b) = self.operands(a, b, lanes);
        for (result, (&a, &b)) in results.iter_mut().zip(a.iter().zip(b)) {
            *result = function(a, b).ok_or(End::GaveUp)?;
        }
        *self.at(to) = Column { progression: None, numbers: results };
        Ok(())
    }

    fn operands(&mut self, a: Register, b: Register, lanes: usize) -> (&[i64], &[i64]) {
        self.at(a).write_out(lanes);
        self.at(b).write_out(lanes);
        let numbers = |register: Register| &self.columns[usize::from(register)].numbers[..lanes];
        (numbers(a), numbers(b))
    }

    /// Moves the lanes that pass a test to the front, and counts them.
    fn keep(
        &mut self,
        test: Test,
        a: Register,
        b: Register,
        lanes: usize,
        survivors: &[Register],
    ) -> usize {
        let (mut kept, (a, b)) = ([0; LANES], self.operands(a, b, lanes));
        let count = match test {
            Test::EQUAL => select(&mut kept, a, b, |a, b| a == b),
            _ if test == Test::EQUAL.not() => select(&mut kept, a, b, |a, b| a != b),
            _ => select(&mut kept, a, b, |a, b| test.holds(a, b)),
        };
        for &register in survivors.iter().filter(|_| count < lanes) {
            let column = self.at(register);
            column.numbers.resize(column.numbers.len().max(count), 0);
            for (place, &lane) in kept[..count].iter().enumerate() {
                column.numbers[place] = column.run().at(lane.into());
            }
            column.progression = None;
        }
        count
    }
}

/// Lists the lanes that pass, without a branch, and counts them.
#[inline(always)]
fn select(
    kept: &mut [u8; LANES],
    a: &[i64],
    b: &[i64],
    passes: impl Fn(i64, i64) -> bool,
) -> usize {
    let mut count = 0;
    for (lane, (&a, &b)) in a.iter().zip(b).enumerate() {
        kept[count % LANES] = lane as u8;
        count += usize::from(passes(a, b));
    }
    count
}
