//! The choice of a method, and the winner of a sum whose values are known.

use sg_core::{Limits, Natural, Outcome, Stop};
use sg_partizan::{Calculator, Class, Side, Value};

use super::search;
use super::terms::{self, Choice, TermValue};
use crate::answer::{Answer, Context, MoveList, Part};
use crate::game::Spot;
use crate::sum::terms::Sum;
use crate::text::values::{self, MAX_IN_COLUMN, MAX_IN_LINE};
use crate::text::{Result, columns};

/// The work that values may take before the search is preferred: about ten milliseconds.
const TRIAL_NODES: u64 = 300_000;
/// A line of a batch gets this much less, and so do the terms after one that has failed.
const SHORTER: u64 = 16;
/// An answer leaves out a value that is longer than this in full braces.
const MAX_VALUE_BYTES: usize = 64 << 10;

pub(crate) fn solve(
    sum: &mut Sum,
    mover: Side,
    list: &mut MoveList,
    cx: &Context,
) -> Result<Answer> {
    let (mut terms, mut has_failed) = (Vec::new(), false);
    for place in 0..sum.terms.len() {
        cx.budget.spend(1)?;
        terms.push(if sum.term(place).0.partizan().is_none() {
            TermValue::Heap(terms::heap(sum, place, cx)?)
        } else {
            let value = in_reach(terms::term_value(sum, place, trial(has_failed, cx), cx))?;
            has_failed |= value.is_none();
            value.map_or(TermValue::Unknown, TermValue::Value)
        });
    }
    let added = if has_failed { None } else { in_reach(Added::new(&terms, trial(false, cx)))? };
    let (mut answer, total, class) = match added {
        Some(mut added) => {
            let mut answer =
                Answer::proved(Outcome::from_win(added.class.is_won_by(mover)), "canonical forms");
            let total = in_reach(added.total())?;
            if added.class.is_won_by(mover) {
                answer.unless_stopped(added.list_winning(sum, &terms, mover, list, cx))?;
            }
            (answer, total, Some(added.class))
        }
        None => (search::solve(sum, &terms, mover, list, cx)?, None, None),
    };
    let written = |value: &Value| values::within(format_args!("{value:#}"), MAX_VALUE_BYTES).ok();
    let part = |(position, term): (&String, &TermValue)| Part {
        position: position.clone(),
        grundy: if let TermValue::Heap(size) = term { Some(size.clone()) } else { None },
        value: term.value().as_ref().and_then(written),
    };
    answer.parts = sum.texts.iter().zip(&terms).map(part).collect();
    (answer.turn, answer.class, answer.value) =
        (Some(mover), class, total.as_ref().and_then(written));
    if cx.options.explain {
        answer.explanation = explain(sum, &terms, total.as_ref(), class);
    }
    Ok(answer)
}

/// The limits of a trial. It leaves most of the request's nodes to the search that may follow.
fn trial(is_short: bool, cx: &Context) -> Limits {
    let mut nodes = if is_short || cx.in_batch { TRIAL_NODES / SHORTER } else { TRIAL_NODES };
    while nodes > 0 && cx.limits().start().spend(2 * nodes) == Err(Stop::Nodes) {
        nodes /= 2;
    }
    cx.limits().nodes(nodes)
}

/// `None` where a trial has run out of work or memory, or a value is too large to hold.
fn in_reach<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error)
            if error.is_too_large() || matches!(error.stop(), Some(Stop::Nodes | Stop::Memory)) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// The total of the partizan terms, beside the Nim heap of the others. Those two are only
/// compared, since a large heap is quick to compare and costly to add.
struct Added {
    calculator: Calculator,
    partizan: Value,
    heap: Natural,
    class: Class,
}

impl Added {
    fn new(terms: &[TermValue], limits: Limits) -> Result<Self> {
        let (mut calculator, heap) = (Calculator::new().limits(limits), terms::nim_sum(terms));
        let values = terms
            .iter()
            .filter_map(|term| if let TermValue::Value(value) = term { Some(value) } else { None });
        let partizan = calculator.sum(values)?;
        // A nimber is its own negative.
        let class = calculator.compare(&partizan, &Value::nimber(heap.clone()))?;
        Ok(Self { calculator, partizan, heap, class })
    }

    fn total(&mut self) -> Result<Value> {
        Ok(self.calculator.sum([&self.partizan, &Value::nimber(self.heap.clone())])?)
    }

    /// A move wins if the opponent loses what it leaves.
    fn list_winning(
        &mut self,
        sum: &mut Sum,
        terms: &[TermValue],
        mover: Side,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<()> {
        self.calculator.set_limits(cx.limits());
        for (place, term) in terms.iter().enumerate() {
            if list.is_full() {
                break;
            }
            let (rest, other_heaps) = match term {
                TermValue::Value(value) => {
                    let negative = self.calculator.multiple(value, -1)?;
                    (self.calculator.sum([&self.partizan, &negative])?, self.heap.clone())
                }
                TermValue::Heap(size) => (self.partizan.clone(), &self.heap ^ size),
                TermValue::Unknown => continue,
            };
            for choice in terms::choices(sum, terms, place, self.partizan.as_nimber(), cx)? {
                cx.budget.spend(1)?;
                let (left, heap) = match &choice {
                    Choice::Heap(_, target) => (rest.clone(), &other_heaps ^ target),
                    &Choice::Step(_, number) => {
                        let (game, position) = sum.partizan(place);
                        let option =
                            game.value(Spot { position, after: Some(number) }, cx.limits(), cx)?;
                        (self.calculator.sum([&rest, &option])?, other_heaps.clone())
                    }
                };
                if !self.calculator.compare(&left, &Value::nimber(heap))?.is_won_by(mover.other()) {
                    terms::list(sum, &choice, list, cx)?;
                }
                if list.is_full() {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn explain(
    sum: &mut Sum,
    terms: &[TermValue],
    total: Option<&Value>,
    class: Option<Class>,
) -> String {
    const SEARCHED: &str = "A search found the winner, with small parts replaced by their values.";
    if sum.texts.is_empty() {
        let (game, position) = sum.term(0);
        let reason = match total.zip(class) {
            Some((_, Class::Previous)) => {
                format!("The value {}.", values::meaning(Class::Previous))
            }
            Some((value, class)) => format!(
                "The value {} {}.",
                values::short(value, MAX_IN_LINE),
                values::meaning(class)
            ),
            None => format!("The value is costly to find. {SEARCHED}"),
        };
        let picture = columns::indented(&game.picture(position));
        return if picture.is_empty() { reason } else { format!("{picture}\n\n{reason}") };
    }
    let row = |name: &str, value: Option<Value>| {
        vec![
            columns::short(name),
            value.map_or("not worked out".to_owned(), |value| values::short(&value, MAX_IN_COLUMN)),
        ]
    };
    let mut rows: Vec<_> = sum
        .texts
        .iter()
        .zip(terms)
        .take(columns::MAX_ROWS)
        .map(|(name, term)| row(name, term.value()))
        .collect();
    if let more @ 1.. = terms.len() - rows.len() {
        rows.push(vec![format!("and {more} more")]);
    }
    rows.push(row("total", total.cloned()));
    let reason =
        class.map_or(SEARCHED.to_owned(), |class| format!("The total {}.", values::meaning(class)));
    format!("Each part has a value, and values add.\n\n{}\n\n{reason}", columns::align(&rows))
}
