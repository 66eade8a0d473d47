//! Tells when a line of play will not end.

use std::ops::ControlFlow::Break;

use crate::error::brief;
use crate::instance::Instance;
use crate::{AnyState, Datum, Error, ErrorKind, Side};

/// The longest line of play that is followed.
const MOST_MOVES: usize = 2_000_000;
/// A line is looked at after every so many moves.
const STRETCH: usize = 1 << 16;
/// A number that falls is tried this many stretches further down, past the longest line.
const FAR: i64 = 1 << 10;
/// The states of an endless line that its error shows.
const SHOWN: usize = 6;

/// Whether a line that has just grown to this many moves is to be checked.
#[inline]
pub(crate) fn is_due(moves: usize) -> bool {
    moves.is_multiple_of(STRETCH) && moves > 0 || moves > MOST_MOVES
}

/// Refuses a line of so many `moves` if it is too long, or falls below zero with no floor in sight.
/// `state` gives the state before a move.
#[cold]
pub(crate) fn check(
    rule: Option<&Instance>,
    moves: usize,
    state: &dyn Fn(usize) -> AnyState,
) -> Result<(), Error> {
    let (earlier, last) = (state(moves - 1 - STRETCH / 2), state(moves - 1));
    let (message, hint) = if rule.is_some_and(|rule| falls(rule, &earlier, &last)) {
        let hint = "is a test such as `if take <= n` missing?";
        ("play runs below zero for ever".to_owned(), hint)
    } else if moves > MOST_MOVES {
        let hint = if numbers(&last.values()).iter().any(|&number| number < 0) {
            "the numbers fall below zero: is a test such as `if take <= n` missing?"
        } else {
            "either play never ends, or the position is too large to search"
        };
        (format!("play goes on for more than {MOST_MOVES} moves"), hint)
    } else {
        return Ok(());
    };
    let first: Vec<String> = (0..SHOWN).map(|place| state(place).to_string()).collect();
    let (first, last) = (brief(first.join(" -> ")), brief(last.to_string()));
    Err(Error::new(ErrorKind::EndlessPlay, format!("{message}: {first} -> ... -> {last}"), hint))
}

/// Whether nothing has changed but that negative numbers fell, and far below there is still a move.
fn falls(rule: &Instance, earlier: &AnyState, last: &AnyState) -> bool {
    let [before, after] = [earlier, last].map(|state| numbers(&state.values()));
    let pairs = || before.iter().copied().zip(after.iter().copied());
    if before.len() != after.len()
        || before == after
        || !pairs().all(|(before, after)| after == before || after < before && before < 0)
    {
        return false;
    }
    let fallen =
        |(before, after): (i64, i64)| after.saturating_add((after - before).saturating_mul(FAR));
    let mut far = last.values();
    replace(&mut far, &mut pairs().map(fallen));
    let (rule, mut has_move) = (rule.probing(), false);
    let Ok(far) = rule.state(&far) else { return false };
    let tried = [Side::Left, Side::Right].into_iter().try_for_each(|side| {
        rule.options(side, &far, true, &mut |_| {
            has_move = true;
            Break(())
        })
    });
    tried.is_ok() && has_move && rule.ending(&far).is_ok_and(|ending| ending.is_none())
}

/// The integers among some values and their tuples.
fn numbers(values: &[Datum]) -> Vec<i64> {
    let of = |value: &Datum| match value {
        &Datum::Int(number) => vec![number],
        Datum::Tuple(items) => numbers(items),
        _ => Vec::new(),
    };
    values.iter().flat_map(of).collect()
}

/// Puts others in the place of those integers.
fn replace(values: &mut [Datum], others: &mut dyn Iterator<Item = i64>) {
    for value in values {
        match value {
            Datum::Int(number) => *number = others.next().unwrap_or_default(),
            Datum::Tuple(items) => replace(items, others),
            _ => {}
        }
    }
}
