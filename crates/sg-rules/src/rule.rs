use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use sg_core::{Flow, Game, Sink};

use crate::bytecode::Program;
use crate::definition::Definition;
use crate::instance::Instance;
use crate::runtime::Machine;
use crate::runtime::meter::Allowance;
use crate::state::escaped;
use crate::{
    Annotation, AnyState, Datum, Ending, Error, ErrorKind, Kind, Loader, Side, State, Step,
};

/// A game whose moves Python functions list.
///
/// ```
/// use sg_core::{Nimber, Solver};
///
/// let kayles = sg_rules::Rule::from_source(
///     "def moves(n): return [[a, n - k - a] for k in (1, 2) for a in range(n - k + 1)]",
/// )?;
/// assert_eq!(Solver::new(&kayles).value(&[11].into())?, Nimber(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An impartial rule on integers that has no `ending` is a [`Game`], which labels a move by its
/// place among the options, and fails with an [`Error`]. A [`Tabulator`](crate::Tabulator) finds
/// Grundy values much faster than a general solver, a [`Decider`](crate::Decider) finds who wins
/// where there are sides or an ending, and a [`Scorer`](crate::Scorer) finds scores.
/// For any other use there are [`options`](Self::options) and [`ending`](Self::ending).
///
/// Clones are cheap, and any thread may use one.
#[derive(Clone)]
pub struct Rule(Arc<Definition>);

impl Rule {
    /// Loads a rule with the defaults of [`Loader`].
    pub fn from_source(source: &str) -> Result<Self, Error> {
        Loader::new().load(source)
    }

    pub(crate) fn new(source: &str, program: Program, allowance: Allowance) -> Result<Self, Error> {
        let error = |fault| Error::in_source(fault, source);
        let machine = Machine::load(Arc::new(program), allowance).map_err(error)?;
        let definition = Arc::new(Definition::new(source, &machine, allowance).map_err(error)?);
        Instance::keep(&definition, machine);
        Ok(Self(definition))
    }

    /// Which functions give the moves.
    pub fn kind(&self) -> Kind {
        self.0.entries.kind
    }

    /// Whether the file has an `ending` that it does not call itself.
    pub fn has_ending(&self) -> bool {
        self.0.entries.ending.is_some()
    }

    /// Whether it matters who is to move: the rule is sided, or its `ending` names a winner.
    pub fn has_sides(&self) -> bool {
        self.0.has_sides
    }

    /// The number of values in a state, or `None` if the moves take `*heaps`.
    pub fn arity(&self) -> Option<usize> {
        self.0.entries.first().arity()
    }

    /// The number of values that [`start`](Self::start) takes, or `None` for any number.
    pub fn inputs(&self) -> Option<usize> {
        self.0.entries.input().arity()
    }

    /// The fewest of them that it takes, since defaults stand in for the others.
    #[doc(hidden)]
    pub fn least_inputs(&self) -> usize {
        self.0.entries.input().required
    }

    /// The names of the values that [`start`](Self::start) takes, as far as they have names.
    pub fn input_names(&self) -> impl Iterator<Item = &str> {
        self.0.names(self.0.entries.input())
    }

    /// The annotation of each value in a state. The last of `*heaps` serves all that follow.
    #[doc(hidden)]
    pub fn annotations(&self) -> &[Annotation] {
        &self.0.entries.first().annotations
    }

    /// The same for the values that [`start`](Self::start) takes.
    #[doc(hidden)]
    pub fn input_annotations(&self) -> &[Annotation] {
        &self.0.entries.input().annotations
    }

    /// The number of coordinates of a [cell](Self::cell), or `None` for any number.
    #[doc(hidden)]
    pub fn coordinates(&self) -> Option<usize> {
        self.inputs().filter(|_| !self.takes_array())
    }

    pub(crate) fn takes_array(&self) -> bool {
        let lone = self.0.entries.input().lone();
        lone.is_some_and(|lone| lone.items().is_some() || *lone == Annotation::Text)
    }

    /// Whether the file defines `start`, so that a state may differ from what users type.
    pub fn has_start(&self) -> bool {
        self.0.entries.start.is_some()
    }

    /// The docstring of `moves`, or else of the file, on one line.
    pub fn description(&self) -> Option<&str> {
        let functions = &self.0.program.module.functions;
        functions[self.0.entries.first().function].doc.as_deref().or(functions[0].doc.as_deref())
    }

    /// The state for the numbers that a user types: what the file's `start` makes of them, or
    /// else the numbers themselves. It need not be [valid](Self::is_valid).
    pub fn start(&self, numbers: &[i64]) -> Result<State, Error> {
        integers(&self.cell(numbers)?)
    }

    /// As [`start`](Self::start), for any values and any state.
    pub fn start_with(&self, values: &[Datum]) -> Result<AnyState, Error> {
        self.instance()?.start(values).map(AnyState)
    }

    /// The state for the coordinates of a table's cell. A lone parameter that is annotated as a
    /// collection gets them all, and a `str` their digits.
    pub fn cell(&self, numbers: &[i64]) -> Result<AnyState, Error> {
        self.instance()?.cell(numbers).map(AnyState)
    }

    /// The state with these values, which bypass `start`.
    pub fn state(&self, values: &[Datum]) -> Result<AnyState, Error> {
        self.instance()?.state(values).map(AnyState)
    }

    /// Whether the file's `valid`, if it has one, accepts a state. A move to a state that is
    /// not valid does not exist.
    pub fn is_valid(&self, state: &[i64]) -> Result<bool, Error> {
        self.check_size(state)?;
        self.admits(&state.into())
    }

    /// As [`is_valid`](Self::is_valid), for any state.
    pub fn admits(&self, state: &AnyState) -> Result<bool, Error> {
        self.instance()?.is_valid(&state.0)
    }

    /// Makes the first calls at a state within a small budget, to see whether it suits the rule.
    #[doc(hidden)]
    pub fn probe(&self, state: &AnyState) -> Result<(), Error> {
        self.instance()?.probe(&state.0)
    }

    /// What the file's `ending` says of a state: `None` while play goes on.
    #[inline]
    pub fn ending(&self, state: &AnyState) -> Result<Option<Ending>, Error> {
        if self.has_ending() { self.instance()?.ending(&state.0) } else { Ok(None) }
    }

    /// Visits the valid options of a state until `visit` breaks, whatever its
    /// [`ending`](Self::ending). `side` matters only to a sided rule.
    ///
    /// They may repeat, and come in any order, but in the same every time.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use sg_rules::{Datum, Rule, Side};
    ///
    /// let rule = Rule::from_source("def scored_moves(s): return [(s[1:], int(s[0]))] if s else []")?;
    /// let (state, mut seen) = (rule.state(&[Datum::Text("42".into())])?, Vec::new());
    /// rule.options(&state, Side::Left, |step| {
    ///     seen.push(format!("{} for {}", step.parts[0], step.points));
    ///     Continue(())
    /// })?;
    /// assert_eq!(seen, [r#""2" for 4"#]);
    /// # Ok::<(), sg_rules::Error>(())
    /// ```
    pub fn options(
        &self,
        state: &AnyState,
        side: Side,
        mut visit: impl FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.instance()?.options(side, &state.0, false, &mut visit)
    }

    /// The same in the order in which the rule gives them, which is slower.
    fn options_in_order(
        &self,
        state: &AnyState,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.instance()?.options(Side::Left, &state.0, true, visit)
    }

    /// Which tier has run the rule so far, `kernel` or `interpreter`, and why if that is the
    /// slower one, as one line for the author. Its wording may change.
    pub fn tier(&self) -> Option<String> {
        match (self.0.has_kernel.load(Relaxed), self.0.refusal.get()) {
            (false, None) => None,
            (true, None) => Some("kernel".to_owned()),
            (true, Some(why)) => Some(format!("kernel and interpreter; {why}")),
            (false, Some(why)) => Some(format!("interpreter; {why}")),
        }
    }

    /// A likely mistake that the calls of `moves` so far have shown, as one line for the author:
    /// it gave a list of integers, which is a sum, where a tuple was probably meant.
    ///
    /// ```
    /// let rule = sg_rules::Rule::from_source("lambda *row: [sorted(row)[1:]] if row[1:] else []")?;
    /// sg_rules::Tabulator::new(&rule).value(&[3, 1, 2])?;
    /// assert!(rule.warning().unwrap().starts_with("line 1: moves(3, 1, 2) gives the list [2, 3]"));
    /// # Ok::<(), sg_rules::Error>(())
    /// ```
    pub fn warning(&self) -> Option<String> {
        let lists = &self.0.lists;
        if let (Some(split), None) = (lists.at_one_number.get(), lists.at_several.get()) {
            // A heap may split into a true sum. If the list was meant as a position, its options
            // are lists too. Play never reaches that state, so a fault there is no error.
            let probe = self.instance().ok()?.probing();
            let _ = probe.interpret(Side::Left, &escaped(&split.list), |_| Continue(()));
        }
        lists.at_several.get().map(|sighting| sighting.describe(&self.0.source))
    }

    pub(crate) fn check_size(&self, state: &[i64]) -> Result<(), Error> {
        self.0.check_whole(self.0.entries.first(), state.len())
    }

    pub(crate) fn check_coordinates(&self, count: usize) -> Result<(), Error> {
        if self.takes_array() { Ok(()) } else { self.0.check_count(self.0.entries.input(), count) }
    }

    /// Refuses a rule that has no Grundy values.
    pub(crate) fn check_impartial(&self) -> Result<(), Error> {
        if self.kind() == Kind::Impartial && !self.has_ending() {
            return Ok(());
        }
        let hint = "only a rule with `moves` and no `ending` has them";
        Err(Error::new(ErrorKind::Position, "the rule has no Grundy values".to_owned(), hint))
    }

    #[inline]
    pub(crate) fn instance(&self) -> Result<Instance<'_>, Error> {
        Instance::new(&self.0)
    }
}

fn integers(state: &AnyState) -> Result<State, Error> {
    state.to_state().ok_or_else(|| {
        let hint = "a `State` holds integers of 64 bits, and an `AnyState` holds any values";
        Error::new(ErrorKind::Failed, format!("{state} is not a state of integers"), hint)
    })
}

impl Game for Rule {
    type Position = State;
    type Move = usize;

    fn moves(&self, state: &State, sink: &mut impl Sink<State, usize>) -> Flow {
        if let Err(error) = self.check_impartial().and_then(|()| self.check_size(state)) {
            return sink.fail(error);
        }
        let (mut flow, mut count) = (Ok(()), 0);
        let listed = self.options_in_order(&state[..].into(), &mut |step| {
            flow = match step.parts {
                [only] => match integers(only) {
                    Ok(only) => sink.push(count, only),
                    Err(error) => sink.fail(error),
                },
                parts => match parts.iter().map(integers).collect::<Result<Vec<_>, _>>() {
                    Ok(parts) => sink.push_sum(count, parts),
                    Err(error) => sink.fail(error),
                },
            };
            count += 1;
            if flow.is_ok() { Continue(()) } else { Break(()) }
        });
        listed.map_or_else(|error| sink.fail(error), |()| flow)
    }

    fn owned_bytes(&self, state: &State) -> usize {
        state.block_size()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.0.source).finish()
    }
}
