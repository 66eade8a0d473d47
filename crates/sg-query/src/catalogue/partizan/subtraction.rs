//! Subtraction games in which each player has amounts of their own.

use std::ops::RangeInclusive;

use sg_partizan::games::Subtraction;
use sg_partizan::{Class, Side, Term};

use crate::answer::Context;
use crate::game::{Notation, Opened, Parts, Sides, with_values};
use crate::text::{Error, Result, numbers};

const MAX_AMOUNTS: usize = 10_000;
const MAX_HEAPS: usize = 10_000;
/// A value needs those of all the heaps below, which this many steps of the least amount reach.
const MAX_STEPS: u64 = 10_000_000;

/// Opens the game with Left's amounts and Right's.
pub(crate) fn open(name: String, sides: [Vec<RangeInclusive<u64>>; 2]) -> Result<Opened> {
    let [left, right] =
        sides.map(|ranges| ranges.into_iter().flatten().take(MAX_AMOUNTS + 1).collect::<Vec<_>>());
    if left.len().max(right.len()) > MAX_AMOUNTS {
        return Err(Error::new(format!(
            "a player with amounts of their own has at most {MAX_AMOUNTS}"
        )));
    }
    Ok(with_values(name, Heaps(Subtraction::new(&left, &right))))
}

struct Heaps(Subtraction);

/// The place of a heap, and the amount.
type Take = (usize, u64);

impl Sides for Heaps {
    type Rules = Subtraction;
    type Whole = Vec<u64>;
    type Move = Take;

    fn rules(&self) -> Subtraction {
        self.0.clone()
    }

    fn parts(&self, heaps: &Vec<u64>) -> Result<Parts<Self>> {
        let least = Side::BOTH.iter().filter_map(|&side| self.0.amounts(side).first()).min();
        let most = least.map_or(u64::MAX, |least| least.saturating_mul(MAX_STEPS));
        if heaps.iter().any(|&heap| heap > most) {
            let error =
                Error::new(format!("here a heap has a value, and joins a sum, only up to {most}"));
            return Err(error.with_hint("`solve` takes one heap of any size").into_too_large());
        }
        Ok(heaps.iter().copied().map(Term::Position).collect())
    }

    fn moves(&self, heaps: &Vec<u64>, side: Side, cx: &Context) -> Result<Vec<Take>> {
        let most = heaps.len() * self.0.amounts(side).len();
        cx.budget.fit(most.saturating_mul(4 * size_of::<Take>()))?;
        let takes = heaps.iter().enumerate().flat_map(|(place, heap)| {
            self.0
                .amounts(side)
                .iter()
                .take_while(move |&amount| amount <= heap)
                .map(move |&amount| (place, amount))
        });
        Ok(takes.collect())
    }

    fn play(&self, heaps: &Vec<u64>, &(place, amount): &Take) -> Vec<u64> {
        let mut heaps = heaps.clone();
        heaps[place] -= amount;
        heaps
    }

    fn class(&self, heaps: &Vec<u64>, cx: &Context) -> Result<Option<Class>> {
        let [heap] = heaps[..] else { return Ok(None) };
        // The period is found in a window as long as the largest amount.
        let is_narrow = Side::BOTH
            .iter()
            .flat_map(|&side| self.0.amounts(side))
            .all(|&amount| amount <= MAX_STEPS);
        Ok(is_narrow.then(|| self.0.class(heap, &cx.limits())).transpose()?)
    }
}

impl Notation<Vec<u64>, Take> for Heaps {
    fn read(&self, text: &str, _: &Context) -> Result<Vec<u64>> {
        let words = numbers::words(text)?;
        if !(1..=MAX_HEAPS).contains(&words.len()) {
            return Err(Error::new(format!("a position has from 1 to {MAX_HEAPS} heaps")));
        }
        words.iter().map(|word| word.between(0, u64::MAX, "a heap")).collect()
    }

    fn write(&self, heaps: &Vec<u64>) -> String {
        numbers::join(heaps)
    }

    fn label(&self, _: &Vec<u64>, (place, amount): &Take, _: &Vec<u64>) -> String {
        format!("take {amount} from heap {}", place + 1)
    }
}
