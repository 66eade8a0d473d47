//! Sums of a rule's states: how they are written, and with two sides, what they are worth.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use sg_core::{Limits, RuleError};
use sg_partizan::{Game, Options, Term};
use sg_rules::{AnyState, Decider, ErrorKind, Ruleset, Side};

use super::script::{Script, Step};
use crate::answer::{Context, Setting};
use crate::game::{Notation, Opened, Parts, Sides, with_values};
use crate::text::Result;

/// Once play has come this far below zero, it is asked whether it ever ends, for so many nodes.
const FAR_BELOW: i64 = -(1 << 12);
const FALLING_NODES: u64 = 1 << 24;

#[derive(Clone)]
pub(super) struct Sums(pub(super) Arc<dyn Script>);

impl Sums {
    /// The game as a partizan one, for a rule with two sides and no `ending`.
    pub(super) fn open(self) -> Opened {
        with_values(self.0.name().to_owned(), self)
    }
}

impl Notation<Vec<AnyState>, Step> for Sums {
    fn read(&self, text: &str, _: &Context) -> Result<Vec<AnyState>> {
        self.0.position(text)
    }

    fn write(&self, sum: &Vec<AnyState>) -> String {
        self.0.write(sum)
    }

    fn label(&self, sum: &Vec<AnyState>, step: &Step, _: &Vec<AnyState>) -> String {
        self.0.label(sum, step.place, &step.leaves)
    }

    fn cell(&self, cell: &[u64], _: &Context) -> Result<Option<Vec<AnyState>>> {
        self.0.cell(cell)
    }

    fn takes_entries(&self, array: &[i64]) -> bool {
        self.0.takes_entries(array)
    }
}

impl Sides for Sums {
    type Rules = OneState;
    type Whole = Vec<AnyState>;
    type Move = Step;

    fn rules(&self) -> OneState {
        OneState { script: Arc::clone(&self.0), rules: self.0.rules(), may_fall: Cell::new(true) }
    }

    fn parts(&self, sum: &Vec<AnyState>) -> Result<Parts<Self>> {
        Ok(sum.iter().cloned().map(Term::Position).collect())
    }

    fn moves(&self, sum: &Vec<AnyState>, side: Side, cx: &Context) -> Result<Vec<Step>> {
        self.0.steps(sum, side, usize::MAX, cx)
    }

    fn play(&self, sum: &Vec<AnyState>, step: &Step) -> Vec<AnyState> {
        step.after(sum)
    }

    fn describe(&self, state: &AnyState) -> String {
        self.0.show(state)
    }

    fn heeds(&self, setting: Setting) -> bool {
        self.0.heeds(setting)
    }
}

/// The moves of both sides in one state.
#[derive(Clone)]
pub(super) struct OneState {
    script: Arc<dyn Script>,
    rules: Arc<dyn Ruleset>,
    /// Whether it is still to be asked if play runs below zero for ever.
    may_fall: Cell<bool>,
}

impl OneState {
    /// The solver of values would follow such play until the memory is full.
    fn check_floor(&self, state: &AnyState) -> Result<()> {
        let is_low = state.integers().is_some_and(|all| all.iter().any(|&each| each < FAR_BELOW));
        if !(is_low && self.may_fall.replace(false)) {
            return Ok(());
        }
        let mut decider = Decider::of(Arc::clone(&self.rules));
        decider.set_limits(Limits::new().nodes(FALLING_NODES));
        match decider.decide(std::slice::from_ref(state), Side::Left) {
            Err(error) if error.kind() == ErrorKind::EndlessPlay => Err(self.script.error(&error)),
            _ => Ok(()),
        }
    }
}

impl Game for OneState {
    type Position = AnyState;

    fn options(
        &self,
        state: &AnyState,
        side: Side,
        options: &mut Options<AnyState>,
    ) -> std::result::Result<(), RuleError> {
        self.check_floor(state)?;
        let mut pushed = Ok(());
        let listed = self.rules.options(state, side, false, &mut |step| {
            pushed = options.push_sum(step.parts.iter().cloned());
            if pushed.is_ok() { Continue(()) } else { Break(()) }
        });
        listed.map_err(|error| self.script.error(&error))?;
        pushed
    }

    fn owned_bytes(&self, state: &AnyState) -> usize {
        state.owned_bytes()
    }
}
