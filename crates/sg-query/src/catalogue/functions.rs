//! A game of any kind that a rule file has, whose functions live in the caller's program.

use std::ops::ControlFlow;
use std::sync::Arc;

use sg_core::RuleError;
use sg_rules::{AnyState, Ending, ErrorKind, Kind, Ruleset, Side, Step};

use super::callback::{self, Callback, NAME, STATE_BYTES};
use super::rule::{self, Decisions, Script};
use crate::answer::Context;
use crate::game::Opened;
use crate::text::{Error, Result};

type Reply<T> = std::result::Result<T, RuleError>;

/// A [`Callback`] that may have sides, an ending or scores. A search may call it from any thread.
#[doc(hidden)]
pub trait Functions: Callback + Clone + Send + Sync {
    /// Whether the game has the function that a rule file gives this name.
    fn has(&self, function: &str) -> bool;

    /// How many states have numbers.
    fn count(&self) -> usize;

    /// Calls `visit` with the states, the points and the extra turn of each option, until it
    /// breaks.
    fn steps(
        &self,
        state: u64,
        is_right: bool,
        visit: &mut impl FnMut(&[u64], i64, bool) -> ControlFlow<()>,
    ) -> Reply<()>;

    /// A word such as `win`, or points in decimal, if the game is over.
    fn ending(&self, state: u64) -> Reply<Option<String>>;
}

pub(crate) fn open(functions: impl Functions, cx: &Context) -> Opened {
    let script: Arc<dyn Script> = Arc::new(Foreign::new(functions.clone()));
    rule::open_without_values(Arc::clone(&script), cx).unwrap_or_else(|| {
        let mut decisions = Decisions::without_sums(script);
        callback::open_deciding(
            functions,
            Some(Box::new(move |number, list, cx| decisions.attempt(&state(number), list, cx))),
        )
    })
}

#[derive(Clone)]
struct Foreign<F> {
    functions: F,
    kind: Kind,
    has_ending: bool,
}

impl<F: Functions> Foreign<F> {
    fn new(functions: F) -> Self {
        let kinds = [("scored_moves", Kind::Scored), ("left_moves", Kind::Partizan)];
        let kind = kinds.into_iter().find(|(name, _)| functions.has(name));
        let kind = kind.map_or(Kind::Impartial, |(_, kind)| kind);
        Self { has_ending: functions.has("ending"), kind, functions }
    }
}

fn state(number: u64) -> AnyState {
    [number as i64].into()
}

fn number(state: &AnyState) -> u64 {
    state.integers().map_or(0, |only| only[0] as u64)
}

fn fault(error: RuleError) -> sg_rules::Error {
    sg_rules::Error::foreign(error.to_string())
}

impl<F: Functions> Ruleset for Foreign<F> {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn has_ending(&self) -> bool {
        self.has_ending
    }

    /// Nothing tells beforehand whether `ending` names a winner.
    fn has_sides(&self) -> bool {
        self.kind == Kind::Partizan || self.kind == Kind::Impartial && self.has_ending
    }

    fn ending(&self, state: &AnyState) -> std::result::Result<Option<Ending>, sg_rules::Error> {
        let word = if self.has_ending {
            self.functions.ending(number(state)).map_err(fault)?
        } else {
            None
        };
        Ok(word.and_then(|word| Ending::from_word(&word).or(word.parse().ok().map(Ending::Points))))
    }

    fn options(
        &self,
        from: &AnyState,
        side: Side,
        _: bool,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> std::result::Result<(), sg_rules::Error> {
        let mut parts = Vec::new();
        let listed =
            self.functions.steps(number(from), side == Side::Right, &mut |sum, points, again| {
                parts.clear();
                parts.extend(sum.iter().copied().map(state));
                visit(Step::new(&parts, points, again))
            });
        listed.map_err(fault)
    }

    fn bytes(&self) -> usize {
        self.functions.count().saturating_mul(STATE_BYTES)
    }
}

impl<F: Functions> Script for Foreign<F> {
    fn name(&self) -> &str {
        NAME
    }

    fn rules(&self) -> Arc<dyn Ruleset> {
        Arc::new(self.clone())
    }

    fn read(&self, text: &str) -> Result<Vec<AnyState>> {
        Ok(callback::read(&self.functions, text)?.into_iter().map(state).collect())
    }

    fn write(&self, sum: &[AnyState]) -> String {
        callback::write(&Vec::from_iter(sum.iter().map(number)))
    }

    fn show(&self, state: &AnyState) -> String {
        callback::write(&[number(state)])
    }

    fn cell(&self, cell: &[u64]) -> Result<Option<Vec<AnyState>>> {
        Ok(callback::cell(&self.functions, cell)?.map(|sum| sum.into_iter().map(state).collect()))
    }

    fn numbers(&self, state: &AnyState) -> Vec<i64> {
        self.functions.numbers(number(state))
    }

    fn forgive(&self, forgives: bool) {
        self.functions.forgive(forgives);
    }

    /// The solvers' messages show a state by its bare number, which means nothing to the caller.
    fn error(&self, error: &sg_rules::Error) -> Error {
        let message = match error.kind() {
            ErrorKind::Stopped(stop) => return stop.into(),
            ErrorKind::Cycle => {
                let cycle = error.cycle().iter().map(|state| state[0] as u64).collect();
                let cycle =
                    Error::from_core(sg_core::Error::Cycle(cycle), |&it| callback::write(&[it]));
                cycle.message().to_owned()
            }
            ErrorKind::EndlessPlay => {
                error.message().split(':').next().unwrap_or_default().to_owned()
            }
            _ if error.hint().is_some() => "a score is 2^62 or more in size".to_owned(),
            _ => error.message().to_owned(),
        };
        error.hint().into_iter().fold(Error::new(message), Error::with_hint)
    }
}
