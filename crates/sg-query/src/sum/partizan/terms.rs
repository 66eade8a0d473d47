//! What the terms of a partizan sum are worth, and the moves that may win it.

use sg_core::{Limits, Natural};
use sg_partizan::Value;

use crate::answer::{Context, MoveList};
use crate::game::{self, Spot};
use crate::sum::normal;
use crate::sum::terms::Sum;
use crate::text::{Error, Result, quoted};

/// No value in braces holds a nimber this large, so beside one all from here on play alike.
const REMOTE_STAR: u64 = 1026;
/// Of an impartial term, the moves that are looked through for those that raise its value.
const MAX_RISING: usize = 1000;

/// A term of a sum, as far as it is known.
pub(super) enum TermValue {
    /// An impartial term.
    Heap(Natural),
    Value(Value),
    /// A partizan term whose value is out of reach.
    Unknown,
}

impl TermValue {
    pub(super) fn value(&self) -> Option<Value> {
        match self {
            Self::Heap(size) => Some(Value::nimber(size.clone())),
            Self::Value(value) => Some(value.clone()),
            Self::Unknown => None,
        }
    }
}

/// A move in the term at a place.
#[derive(Clone)]
pub(super) enum Choice {
    /// In a partizan term, by its number.
    Step(usize, usize),
    /// In an impartial term, any move that leaves this Grundy value.
    Heap(usize, Natural),
}

/// The value of the term at `place`. A partizan one has `limits` for that.
pub(crate) fn term_value(
    sum: &mut Sum,
    place: usize,
    limits: Limits,
    cx: &Context,
) -> Result<Value> {
    let (game, position) = sum.term(place);
    if let Some(game) = game.partizan() {
        return game.value(Spot { position, after: None }, limits, cx);
    }
    let nimber = normal::value(sum, place, cx)?.nimber();
    nimber.map(Value::nimber).ok_or_else(|| endless(sum, place))
}

/// The Grundy value of an impartial term whose play must end.
pub(super) fn heap(sum: &mut Sum, place: usize, cx: &Context) -> Result<Natural> {
    match normal::value(sum, place, cx)? {
        game::Value::Nimber(size) => Ok(size),
        game::Value::Loopy { .. } => Err(endless(sum, place)),
    }
}

fn endless(sum: &Sum, place: usize) -> Error {
    Error::new(format!("play can repeat in {}", quoted(&sum.write_term(place))))
        .coded("cycle")
        .with_hint("partizan values and their sums are for games that must end")
}

/// The Nim heap that the impartial terms add up to.
pub(super) fn nim_sum(terms: &[TermValue]) -> Natural {
    let heaps = terms
        .iter()
        .filter_map(|term| if let TermValue::Heap(size) = term { Some(size) } else { None });
    heaps.fold(Natural::ZERO, |total, size| &total ^ size)
}

/// The moves in one term. If the sum can be won there, one of them wins it. `balance` is the
/// nimber that the partizan terms add up to, if they do.
pub(super) fn choices(
    sum: &mut Sum,
    terms: &[TermValue],
    place: usize,
    balance: Option<&Natural>,
    cx: &Context,
) -> Result<Vec<Choice>> {
    let TermValue::Heap(size) = &terms[place] else {
        let (game, position) = sum.partizan(place);
        let count = match game.count_moves(position, cx) {
            // The winner is known all the same, and another part may have a winning move.
            Err(error) if error.is_too_large() => {
                cx.note(
                    "The options of a value are too many to list, so its moves were not tried.",
                );
                0
            }
            count => count?,
        };
        return Ok((0..count).map(|number| Choice::Step(place, number)).collect());
    };
    // Among the first heaps is one that leaves a remote star, whatever the other heaps are.
    let mut targets: Vec<_> =
        (0..2 * REMOTE_STAR).map(Natural::from).take_while(|target| target < size).collect();
    if (targets.len() as u64) < size.to_u64().unwrap_or(u64::MAX) {
        let (others, totals) = (&nim_sum(terms) ^ size, (0..REMOTE_STAR).map(Natural::from));
        targets.extend(
            totals
                .chain(balance.cloned())
                .map(|total| &total ^ &others)
                .filter(|target| target < size),
        );
        if cx.options.moves > 1 {
            cx.note("In a part with a large Grundy value, only some of the moves were tried.");
        }
    } else if cx.options.moves > 1 {
        // A move that raises the value can be reversed, so it is never the only one that wins.
        let (game, position) = sum.summand(place)?;
        for parts in game.options(position, MAX_RISING, cx)? {
            let values = parts.into_iter().filter_map(|part| game.value(part, cx).transpose());
            targets
                .extend(values.collect::<Result<Vec<_>>>()?.iter().sum::<game::Value>().nimber());
        }
    }
    targets.sort_unstable();
    targets.dedup();
    Ok(targets.into_iter().map(|target| Choice::Heap(place, target)).collect())
}

/// Lists the moves that a choice stands for.
pub(super) fn list(
    sum: &mut Sum,
    choice: &Choice,
    list: &mut MoveList,
    cx: &Context,
) -> Result<()> {
    match *choice {
        Choice::Step(place, number) => {
            let (game, position) = sum.partizan(place);
            list.term = place;
            list.extend([game.step(position, number)])
        }
        Choice::Heap(place, ref target) => {
            let (game, position) = sum.summand(place)?;
            list.term = place;
            game.moves_to(position, target, list, cx)
        }
    }
}
