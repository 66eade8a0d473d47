//! A rule on one thread: the one source of options and endings, which tries a kernel first.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use sg_core::Budget;

use crate::codec::{self, Words};
use crate::definition::Definition;
use crate::entry::{Entry, uncached};
use crate::kernel::{self, End, Kernel, Output, Receiver, Recording, Target};
use crate::kind::Role;
use crate::options::{Form, Listed, read_ending};
use crate::runtime::meter::Allowance;
use crate::runtime::{Fault, Machine, Res, Value, text};
use crate::state::code::is_coded;
use crate::state::{escaped, shown};
use crate::syntax::Span;
use crate::warning::origin;
use crate::{Annotation, AnyState, Datum, Ending, Error, ErrorKind, Kind, Side, State, Step};

const MOST_PROBING_STEPS: u64 = 10_000;

thread_local! {
    /// Python's values belong to one thread, so each thread runs its own copy of a rule.
    static COPIES: RefCell<Vec<(Weak<Definition>, Rc<Local>)>> = const { RefCell::new(Vec::new()) };
}

/// A function and a length of state, with their kernel if they have one.
type Compiled = ((Role, usize), Option<Box<Kernel>>);

struct Local {
    machine: Machine,
    kernels: RefCell<Vec<Compiled>>,
    /// Recordings that are not in use, kept for their memory.
    spare: Cell<Vec<Recording>>,
}

pub(crate) fn forget_dropped_rules() {
    // This fails only while the thread ends, and then they are dropped anyway.
    _ = COPIES.try_with(|all| all.borrow_mut().retain(|(rule, _)| rule.strong_count() > 0));
}

impl Drop for Definition {
    fn drop(&mut self) {
        forget_dropped_rules();
    }
}

/// A rule, ready to run on this thread. Its states are [words](crate::state).
pub(crate) struct Instance<'a> {
    pub(crate) definition: &'a Arc<Definition>,
    local: Rc<Local>,
    pub(crate) allowance: Allowance,
}

impl<'a> Instance<'a> {
    /// This thread's copy of the rule.
    #[inline]
    pub(crate) fn new(definition: &'a Arc<Definition>) -> Result<Self, Error> {
        let known = COPIES.with_borrow(|copies| {
            let own = copies.iter().find(|(rule, _)| rule.as_ptr() == Arc::as_ptr(definition));
            own.map(|(_, local)| Rc::clone(local))
        });
        let Definition { program, allowance, source, .. } = &**definition;
        match known {
            Some(local) => Ok(Self { definition, local, allowance: *allowance }),
            None => Machine::load(Arc::clone(program), *allowance)
                .map(|machine| Self::keep(definition, machine))
                .map_err(|fault| Error::in_source(fault, source)),
        }
    }

    /// Makes `machine` this thread's copy.
    pub(crate) fn keep(definition: &'a Arc<Definition>, machine: Machine) -> Self {
        let local = Rc::new(Local { machine, kernels: RefCell::default(), spare: Cell::default() });
        forget_dropped_rules();
        COPIES.with_borrow_mut(|all| all.push((Arc::downgrade(definition), Rc::clone(&local))));
        Self { definition, local, allowance: definition.allowance }
    }

    #[inline]
    pub(crate) fn machine(&self) -> &Machine {
        &self.local.machine
    }

    /// Runs the kernel of a function, and counts its turns. With `None` the interpreter must
    /// answer, and what `receiver` has had does not count.
    #[inline]
    pub(crate) fn run_kernel(
        &self,
        role: Role,
        state: &[i64],
        budget: Option<&Budget>,
        receiver: &mut impl Receiver,
    ) -> Option<u64> {
        if is_coded(state) || state.len() > kernel::MOST_ITEMS {
            self.definition.refusal.get_or_init(|| {
                let most = kernel::MOST_ITEMS;
                format!("the kernel takes only states of up to {most} integers of 64 bits")
            });
            return None;
        }
        let (mut kernels, key) = (self.local.kernels.borrow_mut(), (role, state.len()));
        let place = kernels.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            kernels.push((key, self.kernel(role, state.len())));
            kernels.len() - 1
        });
        let kernel = kernels[place].1.as_mut()?;
        if kernel.run(state, budget, receiver) == End::GaveUp {
            self.definition.refusal.get_or_init(|| {
                format!("at {}, a number or a list outgrew the kernel", shown(state))
            });
            return None;
        }
        Some(kernel.turns)
    }

    /// Compiles a kernel, and notes how that went.
    #[cold]
    fn kernel(&self, role: Role, width: usize) -> Option<Box<Kernel>> {
        let (definition, machine) = (&**self.definition, self.machine());
        let entries = &definition.entries;
        let entry = entries.get(role)?;
        if definition.keeps_bools {
            let why =
                "the rule tells True from 1, with `is` or `isinstance`, and the kernel cannot";
            definition.refusal.get_or_init(|| why.to_owned());
            return None;
        }
        // A function that has a kernel changes only lists of its own.
        let edits = |(other, entry): (Role, &Entry)| {
            other != role && entry.may_edit(machine) && self.compile(other, width, false).is_err()
        };
        let others_edit = entries.start.as_ref().is_some_and(|start| start.may_edit(machine))
            || entries.first().has_rest && machine.program.module.functions_edit
            || entries.roles().any(edits);
        match self.compile(role, width, others_edit) {
            Ok(kernel) => {
                definition.has_kernel.store(true, Relaxed);
                Some(Box::new(kernel))
            }
            Err(blame) => {
                let ((line, text), name) = (definition.quote(blame), entry.name);
                let why = || format!("line {line} keeps `{name}` out of the kernel: `{text}`");
                definition.refusal.get_or_init(why);
                None
            }
        }
    }

    /// The kernel, or the source that it cannot cover.
    pub(crate) fn compile(
        &self,
        role: Role,
        width: usize,
        others_edit: bool,
    ) -> Result<Kernel, Span> {
        let entries = &self.definition.entries;
        let entry = entries.get(role).ok_or(Span::default())?;
        let output = match (role, entries.kind) {
            (Role::Moves(_), Kind::Scored) => Output::ScoredOptions,
            (Role::Moves(_), _) if entries.ending.is_some() => Output::States,
            (Role::Moves(_), _) => Output::Options,
            (Role::Ending, _) => Output::Ending,
            (Role::Valid, _) => Output::Truth,
        };
        let target = Target { output, width, arity: entries.first().arity(), others_edit };
        let closure = uncached(&self.machine().global(entry.global)).ok_or(entry.span)?;
        Kernel::compile(self.machine(), &closure.get(), target, self.allowance)
            .map_err(|blame| blame.unwrap_or(entry.span))
    }

    /// Runs `call` on the function and its arguments, within the budgets.
    #[inline]
    fn run<T>(
        &self,
        entry: &Entry,
        state: &[i64],
        call: impl FnOnce(&Value, &[Value]) -> Res<T>,
    ) -> Result<T, Error> {
        let (machine, function) = (self.machine(), self.machine().global(entry.global));
        machine
            .metered(self.allowance, || call(&function, &codec::decode(state)?))
            .map_err(|fault| self.definition.error_at(fault, entry, state))
    }

    fn form(&self, is_number: bool) -> Form {
        let Definition { entries, keeps_bools, .. } = &**self.definition;
        let is_array = entries.first().lone().is_some_and(|lone| lone.items().is_some());
        let (arity, has_ending) = (entries.first().arity(), entries.ending.is_some());
        Form {
            arity,
            keeps_bools: *keeps_bools,
            is_number: is_number && !is_array,
            is_array,
            has_ending,
        }
    }

    /// The state with these values.
    pub(crate) fn state(&self, values: &[Datum]) -> Result<State, Error> {
        let (definition, mut words) = (self.definition, Words::new());
        definition.check_count(definition.entries.first(), values.len())?;
        let encode = || {
            let mut all = codec::values_of(values)?;
            all.extend(definition.entries.first().defaults(self.machine(), values.len()));
            codec::encode(&all, definition.keeps_bools, &mut words)
        };
        let encoded = self.machine().metered(self.allowance, encode);
        encoded.map_err(|fault| Error::in_source(fault, ""))?;
        Ok(words[..].into())
    }

    /// The state for what a user types.
    pub(crate) fn start(&self, values: &[Datum]) -> Result<State, Error> {
        let (definition, machine) = (self.definition, self.machine());
        let Some(start) = &definition.entries.start else { return self.state(values) };
        definition.check_count(start, values.len())?;
        let (function, mut words) = (machine.global(start.global), Words::new());
        machine.globals_are_fixed.set(true);
        let started = machine.metered(self.allowance, || {
            let state = machine.call(&function, &codec::values_of(values)?, &[])?;
            self.form(false).read_state(&state, &mut words)
        });
        machine.globals_are_fixed.set(false);
        started.map_err(|fault| definition.error_with(fault, start, values))?;
        Ok(self.lone_number(&words).unwrap_or_else(|| words[..].into()))
    }

    /// `(n,)` from `start` is the integer, for a rule that works on that.
    fn lone_number(&self, state: &[i64]) -> Option<State> {
        let lone = self.definition.entries.first().lone()?;
        (is_coded(state) && state.len() <= 2 && lone.items().is_none()).then_some(())?;
        let [Datum::Tuple(items)] = &shown(state).values()[..] else { return None };
        let &[Datum::Int(number)] = &items[..] else { return None };
        Some(escaped(&[number])).filter(|number| !self.is_misfit(number) && self.is_misfit(state))
    }

    /// The state for the coordinates of a table's cell.
    pub(crate) fn cell(&self, numbers: &[i64]) -> Result<State, Error> {
        let (entries, values) = (&self.definition.entries, numbers.iter().copied().map(Datum::Int));
        if entries.input().lone() == Some(&Annotation::Text) {
            return self.start(&[Datum::Text(numbers.iter().map(i64::to_string).collect())]);
        }
        match entries.input().lone().filter(|lone| lone.items().is_some()) {
            Some(array) if entries.start.is_none() && matches!(array, Annotation::List(_)) => {
                self.state(&[Datum::Tuple(values.collect())])
            }
            Some(array) => self.start(&[array.collect(values.collect())]),
            None if entries.start.is_some() || numbers.len() < entries.first().width => {
                self.start(&values.collect::<Vec<_>>())
            }
            None => {
                self.definition.check_count(entries.first(), numbers.len())?;
                Ok(escaped(numbers))
            }
        }
    }

    /// A copy for calls at states that play may never reach.
    pub(crate) fn probing(&self) -> Self {
        let steps = self.allowance.steps.min(MOST_PROBING_STEPS);
        let allowance = Allowance { steps, ..self.allowance };
        Self { definition: self.definition, local: Rc::clone(&self.local), allowance }
    }

    /// Makes the first calls at a state, within a small budget.
    pub(crate) fn probe(&self, state: &[i64]) -> Result<(), Error> {
        let probe = self.probing();
        if probe.is_valid(state)? && probe.ending(state)?.is_none() {
            probe.interpret(Side::Left, state, |_| Continue(()))?;
        }
        Ok(())
    }

    /// Whether the rule at once uses a state as a value of another type.
    fn is_misfit(&self, state: &[i64]) -> bool {
        self.probe(state).is_err_and(|error| error.is_misuse())
    }

    /// Most rules have no `valid`, and pay for no call.
    #[inline(always)]
    pub(crate) fn is_valid(&self, state: &[i64]) -> Result<bool, Error> {
        let Some(valid) = &self.definition.entries.valid else { return Ok(true) };
        self.call_valid(valid, state)
    }

    #[inline(never)]
    fn call_valid(&self, valid: &Entry, state: &[i64]) -> Result<bool, Error> {
        let mut answer = kernel::Answer::default();
        if self.run_kernel(Role::Valid, state, None, &mut answer).is_some() {
            return Ok(answer.is_true());
        }
        self.run(valid, state, |function, arguments| {
            Ok(self.machine().call(function, arguments, &[])?.is_true())
        })
    }

    #[inline]
    pub(crate) fn ending(&self, state: &[i64]) -> Result<Option<Ending>, Error> {
        let entries = &self.definition.entries;
        let Some(entry) = &entries.ending else { return Ok(None) };
        let (mut answer, is_scored) = (kernel::Answer::default(), entries.kind == Kind::Scored);
        if self.run_kernel(Role::Ending, state, None, &mut answer).is_some()
            && let Some(ending) = answer.ending(is_scored)
            && (self.definition.has_sides || !matches!(ending, Some(Ending::Winner(_))))
        {
            return Ok(ending);
        }
        self.run(entry, state, |function, arguments| {
            read_ending(
                &self.machine().call(function, arguments, &[])?,
                is_scored,
                self.definition.has_sides,
            )
        })
    }

    /// Has the interpreter visit each option, valid or not, until `visit` breaks.
    pub(crate) fn interpret(
        &self,
        side: Side,
        state: &[i64],
        mut visit: impl FnMut(&Listed) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (Definition { entries, program, lists, .. }, machine) =
            (&**self.definition, self.machine());
        let Some(entry) = entries.get(entries.moves_of(side)) else { return Ok(()) };
        let (form, mut listed) = (self.form(!is_coded(state)), Listed::default());
        self.run(entry, state, |function, arguments| {
            // A cache on `moves` would only hand back generators that are used up.
            let options = match uncached(function) {
                Some(closure) => {
                    let twin = machine.program.streaming_twin(closure.get().function);
                    machine.enter(&closure.get(), twin, arguments, &[])?
                }
                None => machine.call(function, arguments, &[])?,
            };
            if options.len().is_none() && !matches!(options, Value::Iterator(_))
                || matches!(options, Value::Text(_))
            {
                let message = format!(
                    "`{}` returned {}, not its options",
                    entry.name,
                    text::sketch(&options)
                );
                let hint = "return a list of options on every path, and [] where there is no move";
                return Err(Fault::new(ErrorKind::Failed, message).hint(hint));
            }
            let origin = || origin(program, entry.function, &options);
            let stopped = machine.find(&options, |option| {
                let read = match entries.kind {
                    Kind::Scored => form.read_scored(option, &mut listed),
                    _ => form.read_option(option, &mut listed),
                };
                read.map_err(|fault| fault.at(origin()))?;
                if let Value::List(_) = option {
                    lists.note(entry.name, entry.arity(), state, option, origin);
                }
                Ok(visit(&listed).is_break())
            });
            stopped.map(drop)
        })
    }

    /// Visits each valid option, until `visit` breaks.
    /// A kernel gives them in an order of its own, so it is not asked if they must be `in_order`.
    pub(crate) fn options(
        &self,
        side: Side,
        state: &[i64],
        in_order: bool,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (entries, mut failure) = (&self.definition.entries, None);
        let mut offer = |parts: &[AnyState], points, again| {
            for part in parts {
                match self.is_valid(&part.0) {
                    Ok(true) => {}
                    Ok(false) => return Continue(()),
                    Err(error) => {
                        failure = Some(error);
                        return Break(());
                    }
                }
            }
            visit(Step { parts, points, again })
        };
        let mut spare = self.local.spare.take();
        let mut recording = spare.pop().unwrap_or_default();
        self.local.spare.set(spare);
        recording.clear();
        let role = entries.moves_of(side);
        // `visit` may call the rule again, and a kernel may give up halfway, so it records first.
        let is_recorded = !in_order
            && self.run_kernel(role, state, None, &mut recording).is_some()
            && recording.is_whole();
        let mut parts = smallvec::SmallVec::<[AnyState; 2]>::new();
        if is_recorded {
            _ = recording.options().try_for_each(|(numbers, width)| {
                match (entries.kind, numbers) {
                    (Kind::Scored, &[ref state @ .., points, again]) => {
                        offer(&[state.into()], points, again != 0)
                    }
                    _ if numbers.len() == width => offer(&[numbers.into()], 0, false),
                    _ => {
                        parts.clear();
                        parts.extend(numbers.chunks(width).map(AnyState::from));
                        offer(&parts, 0, false)
                    }
                }
            });
        } else {
            self.interpret(side, state, |listed| {
                parts.clear();
                parts.extend(listed.parts().map(shown));
                offer(&parts, listed.points, listed.again)
            })?;
        }
        let mut spare = self.local.spare.take();
        spare.push(recording);
        self.local.spare.set(spare);
        failure.map_or(Ok(()), Err)
    }
}
