//! Notices a list that was meant as one position, and is read as a sum.
//!
//! Only `moves(*heaps)` is at risk: with any other parameters, a list of integers either is the
//! sum that it seems or is refused.

use std::sync::OnceLock;

use crate::State;
use crate::bytecode::{Op, Program};
use crate::runtime::{Iter, Value};
use crate::state::code::is_coded;
use crate::syntax::Span;

/// The most numbers of a state that a warning shows.
const SHOWN: usize = 6;

/// A state whose option was a list of several integers, and where that came from.
pub(crate) struct Sighting {
    function: &'static str,
    state: State,
    pub(crate) list: State,
    span: Span,
}

/// The first sighting at a state of one number, which may well split into a true sum, and the
/// first at a longer state.
#[derive(Default)]
pub(crate) struct Sightings {
    pub(crate) at_one_number: OnceLock<Sighting>,
    pub(crate) at_several: OnceLock<Sighting>,
}

impl Sightings {
    /// Notes `option`, if it is such a list.
    pub(crate) fn note(
        &self,
        function: &'static str,
        arity: Option<usize>,
        state: &[i64],
        option: &Value,
        origin: impl FnOnce() -> Span,
    ) {
        if arity.is_some() || is_coded(state) {
            return;
        }
        let first = if state.len() > 1 { &self.at_several } else { &self.at_one_number };
        if let (Value::List(items), None) = (option, first.get())
            && let Some(list) = items.get().iter().map(Value::as_small).collect::<Option<State>>()
            && list.len() > 1
        {
            first.get_or_init(|| Sighting { function, state: state.into(), list, span: origin() });
        }
    }
}

impl Sighting {
    pub(crate) fn describe(&self, source: &str) -> String {
        let line = self.span.line(source);
        let [state, list] = [&self.state, &self.list].map(|numbers| {
            let shown: Vec<_> = numbers.iter().take(SHOWN).map(i64::to_string).collect();
            shown.join(", ") + if numbers.len() > SHOWN { ", ..." } else { "" }
        });
        let function = self.function;
        format!(
            "line {line}: {function}({state}) gives the list [{list}], which is read as a sum of \
             separate games; for one position, write tuple(...) around it"
        )
    }
}

/// Where the latest of `options` was given: the `yield` at which their generator rests, or else
/// the one `append` or the longest `return` of a value in the function `moves`.
pub(crate) fn origin(program: &Program, moves: usize, options: &Value) -> Span {
    if let Value::Iterator(iter) = options
        && let Iter::Generator(frame) = &*iter.get()
    {
        return frame.span(program);
    }
    let code = &program.codes[moves];
    let ops = || code.ops.iter().zip(&code.spans);
    let appends = ops().filter(|(op, _)| {
        matches!(op, Op::Push { method, .. } | Op::CallMethod { method, .. } if code.methods[*method as usize].name == "append")
    });
    let returns =
        ops().filter(|(op, _)| matches!(op, Op::Return { from } if from.register().is_ok()));
    match Vec::from_iter(appends)[..] {
        [(_, &only)] => only,
        _ => returns
            .max_by_key(|(_, span)| span.end - span.start)
            .map_or(program.module.functions[moves].span, |(_, &span)| span),
    }
}
