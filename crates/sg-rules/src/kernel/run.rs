//! Runs a kernel on one state.

use sg_core::Budget;

use super::sweep::{Columns, LANES, SHORTEST};
use super::{Arithmetic, Code, Op, Plan, REGISTERS, Receiver, Target, compiler};
use crate::runtime::meter::{self, Allowance};
use crate::runtime::{Closure, Machine, Range};
use crate::syntax::Span;

const TURNS_BETWEEN_CHECKS: u64 = 1 << 14;
const LONGEST_BUFFER: usize = 1 << 16;
const MOST_NUMBERS: usize = 4 * compiler::MOST_ITEMS;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    /// The receiver has had every option, or all that it wanted.
    Finished,
    /// The interpreter must list this state's options.
    GaveUp,
}

/// A function, compiled for states of one length.
pub(crate) struct Kernel {
    code: Code,
    tables: Vec<Vec<i64>>,
    registers: Box<[i64; REGISTERS]>,
    columns: Columns,
    /// The option being emitted.
    option: [i64; MOST_NUMBERS],
    most_turns: u64,
    /// The turns of loops in the last run.
    pub(crate) turns: u64,
}

impl Kernel {
    /// Fails with the source that is to blame, if that is known.
    pub(crate) fn compile(
        machine: &Machine,
        function: &Closure,
        target: Target,
        allowance: Allowance,
    ) -> Result<Self, Option<Span>> {
        let compile = || compiler::compile(machine, function, target);
        let (code, tables) = meter::with_large_stack(|| machine.metered(allowance, compile))?;
        let mut registers = Box::new([0; REGISTERS]);
        registers
            .iter_mut()
            .zip(&code.constants)
            .for_each(|(register, known)| *register = known.unwrap_or(0));
        let (columns, option) = (Columns::new(code.constants.len()), [0; MOST_NUMBERS]);
        Ok(Self { code, tables, registers, columns, option, most_turns: allowance.steps, turns: 0 })
    }

    #[inline]
    pub(crate) fn run(
        &mut self,
        state: &[i64],
        budget: Option<&Budget>,
        receiver: &mut impl Receiver,
    ) -> End {
        match *state {
            [only] => self.registers[0] = only,
            [x, y] => [self.registers[0], self.registers[1]] = [x, y],
            _ => self.registers[..state.len()].copy_from_slice(state),
        }
        let mut clock = Clock { turns: 0, next_check: 0, most: self.most_turns, budget };
        clock.next_check = TURNS_BETWEEN_CHECKS.min(clock.most);
        let end = self.execute(&mut clock, receiver).unwrap_or(End::GaveUp);
        self.turns = clock.turns;
        end
    }

    #[inline]
    fn execute(&mut self, clock: &mut Clock, receiver: &mut impl Receiver) -> Option<End> {
        let Self { code, tables, registers, columns, option, .. } = self;
        // Read through `self`, these would be loaded again after every store to a register.
        let (ops, registers, mut next) = (&code.ops[..], &mut **registers, 0);
        macro_rules! at {
            ($register:expr) => {
                registers[usize::from($register) % REGISTERS]
            };
        }
        loop {
            next += 1;
            match ops[next - 1] {
                Op::Copy { to, a } => at!(to) = at!(a),
                Op::Apply { function: Arithmetic::Subtract, to, a, b } => {
                    at!(to) = at!(a).checked_sub(at!(b))?
                }
                Op::Apply { function, to, a, b } => at!(to) = function.apply(at!(a), at!(b))?,
                Op::Lookup { table, to, a } => {
                    at!(to) = look_up(&tables[usize::from(table)], at!(a))?
                }
                Op::Contains { table, to, a } => {
                    at!(to) = tables[usize::from(table)].binary_search(&at!(a)).is_ok().into()
                }
                Op::Clear { table } => tables[usize::from(table)].clear(),
                Op::Push { table, a } => with_room(&mut tables[usize::from(table)])?.push(at!(a)),
                Op::Length { table, to } => at!(to) = tables[usize::from(table)].len() as i64,
                Op::Count { to, start, stop, step } => {
                    at!(to) = Range::count(at!(start), at!(stop), at!(step))?.try_into().ok()?;
                }
                Op::Jump { target } => next = target.into(),
                Op::Branch { test, a, b, target } => {
                    if test.holds(at!(a), at!(b)) {
                        next = target.into();
                        // A predicted jump is quicker here than a conditional move.
                        std::hint::cold_path();
                    }
                }
                Op::Repeat { target } => {
                    clock.tick(1)?;
                    next = target.into();
                }
                Op::Advance { item, step, left, target } => {
                    clock.tick(1)?;
                    at!(item) = at!(item).wrapping_add(at!(step));
                    at!(left) -= 1;
                    if at!(left) > 0 {
                        next = target.into();
                    } else {
                        std::hint::cold_path();
                    }
                }
                Op::Sweep { plan } => {
                    let plan = &code.plans[usize::from(plan)];
                    at!(plan.item) = at!(plan.start);
                    if at!(plan.left) as u64 > SHORTEST {
                        if let Err(end) =
                            sweep(code, tables, plan, registers, columns, clock, receiver)
                        {
                            return Some(end);
                        }
                        next = plan.body.end + 1;
                    }
                }
                Op::Emit { shape } => {
                    let shape = &code.shapes[usize::from(shape)];
                    // One match on the length would be a second indirect jump for each option.
                    let flow = if let [x] = shape.registers[..] {
                        receiver.one(&[at!(x)], 1)
                    } else {
                        match (shape.width, &shape.registers[..]) {
                            (2, &[x, y]) => receiver.one(&[at!(x), at!(y)], 2),
                            (3, &[x, y, z]) => receiver.one(&[at!(x), at!(y), at!(z)], 3),
                            (4, &[w, x, y, z]) => {
                                receiver.one(&[at!(w), at!(x), at!(y), at!(z)], 4)
                            }
                            (width, all) => {
                                option
                                    .iter_mut()
                                    .zip(all)
                                    .for_each(|(number, &register)| *number = at!(register));
                                receiver.one(option.get(..all.len())?, width)
                            }
                        }
                    };
                    if flow.is_break() {
                        return Some(End::Finished);
                    }
                }
                Op::GiveUp => return None,
                Op::Finish => return Some(End::Finished),
            }
        }
    }
}

#[inline(never)]
fn sweep(
    code: &Code,
    tables: &mut [Vec<i64>],
    plan: &Plan,
    registers: &[i64; REGISTERS],
    columns: &mut Columns,
    clock: &mut Clock,
    receiver: &mut impl Receiver,
) -> Result<(), End> {
    let [mut item, step, mut left] =
        [plan.start, plan.step, plan.left].map(|at| registers[usize::from(at)]);
    plan.invariants.iter().for_each(|&at| columns.set(at, registers[usize::from(at)], 0));
    while left > 0 {
        let lanes = left.min(LANES as i64);
        columns.set(plan.item, item, step);
        columns.run(code, tables, plan, lanes as usize, receiver)?;
        clock.tick(lanes as u64).ok_or(End::GaveUp)?;
        (item, left) = (item.wrapping_add(step.wrapping_mul(lanes)), left - lanes);
    }
    Ok(())
}

#[inline(always)]
pub(super) fn look_up(table: &[i64], index: i64) -> Option<i64> {
    table
        .get(usize::try_from(if index < 0 { index + table.len() as i64 } else { index }).ok()?)
        .copied()
}

/// A longer list is left to the interpreter, which counts its memory.
#[inline(always)]
pub(super) fn with_room(buffer: &mut Vec<i64>) -> Option<&mut Vec<i64>> {
    (buffer.len() < LONGEST_BUFFER).then_some(buffer)
}

/// Counts turns. At a limit the kernel gives up, and the interpreter says what is wrong.
struct Clock<'a> {
    turns: u64,
    next_check: u64,
    most: u64,
    budget: Option<&'a Budget>,
}

impl Clock<'_> {
    #[inline(always)]
    fn tick(&mut self, turns: u64) -> Option<()> {
        self.turns += turns;
        if self.turns <= self.next_check { Some(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Option<()> {
        self.next_check = (self.turns + TURNS_BETWEEN_CHECKS).min(self.most);
        let is_in_time = self.budget.is_none_or(|budget| budget.spend(0).is_ok());
        (self.turns <= self.most && is_in_time).then_some(())
    }
}
