//! Seeded states beyond a table.
//!
//! They stand on ladders. Each ladder is one way to grow, and each rung is a scale, so that the
//! test can climb for as long as the rule's cost allows.

use crate::formula::{Expr, Int};
use crate::law::{Law, Space};
use crate::probe::Random;

const LARGEST: i64 = 1_000_000_000_000_000_000;

/// Arrays grow by this many lengths at most.
const MOST_LENGTHS: u32 = 32;

#[derive(Clone, Copy)]
pub(super) enum Ladder {
    /// All coordinates are large.
    Spread,
    /// They are nearly equal, or nearly in a small ratio.
    Aligned,
    /// Some stay within the table.
    Lopsided,
    /// They are near powers, smooth numbers, or the terms of the formula's sequences.
    Round,
    /// Arrays of the table's lengths, with larger entries.
    Entries,
    /// Longer arrays of the table's entries.
    Lengths,
    Both,
}

pub(super) struct States<'a> {
    space: &'a Space,
    random: Random,
    landmarks: Vec<i64>,
}

impl<'a> States<'a> {
    pub(super) fn new(law: &'a Law) -> Self {
        let mut landmarks = Vec::new();
        gather_terms(&law.body, &mut landmarks);
        Self { space: &law.space, random: Random::default(), landmarks }
    }

    pub(super) fn ladders(&self) -> &'static [Ladder] {
        match self.space.coordinates() {
            0 => &[Ladder::Entries, Ladder::Lengths, Ladder::Both],
            1 => &[Ladder::Spread, Ladder::Round],
            _ => &[Ladder::Spread, Ladder::Aligned, Ladder::Lopsided, Ladder::Round],
        }
    }

    pub(super) fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.random.below(Int::from(high.max(low) - low) + 1) as i64
    }

    fn one_in(&mut self, chances: i64) -> bool {
        self.between(1, chances) == 1
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as Int) as usize]
    }

    /// Whether a ladder goes on above this rung.
    pub(super) fn goes_on(&self, ladder: Ladder, rung: u32) -> bool {
        match ladder {
            Ladder::Lengths => rung < MOST_LENGTHS,
            _ => self.scale(rung) < LARGEST,
        }
    }

    /// The first rungs are close together, since that is where a cost can explode unseen.
    fn scale(&self, rung: u32) -> i64 {
        let side = match self.space {
            Space::Grid { low, high } => low.iter().chain(high).map(|c| c.abs()).max().unwrap_or(0),
            Space::Arrays { least, greatest, .. } => least.abs().max(greatest.abs()),
        };
        let grow =
            |scale: i64, step| scale.saturating_add(if step < 12 { scale / 2 } else { scale });
        (0..=rung).fold(side.max(2), grow).min(LARGEST)
    }

    pub(super) fn pick(&mut self, ladder: Ladder, rung: u32) -> Vec<i64> {
        let scale = self.scale(rung);
        match self.space {
            Space::Grid { low, high } => {
                let mut state = self.coordinates(ladder, scale, low, high);
                if state.len() > 1 && self.one_in(4) {
                    state.sort_unstable();
                }
                for (coordinate, &low) in state.iter_mut().zip(low) {
                    *coordinate *= if low < 0 && self.one_in(2) { -1 } else { 1 };
                }
                state
            }
            Space::Arrays { lengths, least, greatest, is_sorted } => {
                let step = crate::law::step(lengths);
                let longer = |more: u32| lengths[lengths.len() - 1] + step * more as usize;
                let (length, top) = match ladder {
                    Ladder::Lengths => (longer(rung + 1), *greatest),
                    Ladder::Both => (longer((rung / 4 + 1).min(MOST_LENGTHS)), scale),
                    _ => (self.one_of(lengths), scale),
                };
                let bottom = if *least < 0 && top == scale { -top } else { *least };
                let mut array = self.array(length, bottom, top);
                if *is_sorted {
                    array.sort_unstable();
                }
                array
            }
        }
    }

    fn coordinates(&mut self, ladder: Ladder, scale: i64, low: &[i64], high: &[i64]) -> Vec<i64> {
        let (base, large) = (self.between(scale / 2, scale), self.between(1, low.len() as i64));
        let is_ratio = self.one_in(2);
        let coordinate = |(place, (&low, &high)): (i64, (&i64, &i64))| match ladder {
            Ladder::Round => (self.round(scale) + self.one_of(&[0, 0, 0, 1, -1, 2])).min(LARGEST),
            Ladder::Aligned if is_ratio => {
                base / 12 * self.between(1, 12) + self.one_of(&[0, 0, 1])
            }
            Ladder::Aligned => base - self.between(0, 4),
            _ if place == large => base,
            Ladder::Lopsided if !self.one_in(4) => self.between(low, high),
            _ => self.between(low, scale),
        };
        (1..).zip(low.iter().zip(high)).map(coordinate).collect()
    }

    fn round(&mut self, scale: i64) -> i64 {
        let kind = self.between(0, 4);
        let terms = self.landmarks.iter().filter(|&&term| (scale / 4..=scale).contains(&term));
        let terms: Vec<i64> = terms.copied().collect();
        if kind == 0 {
            return self.between(scale / 2, scale).isqrt().pow(2);
        } else if kind == 1 && !terms.is_empty() {
            return self.one_of(&terms);
        }
        let (base, mut number) = (self.one_of(&[2, 2, 2, 3, 5, 10]), self.one_of(&[1, 1, 1, 3, 7]));
        while let factor = if kind == 2 { self.one_of(&[2, 2, 3, 3, 5, 7, 11]) } else { base }
            && number <= scale / factor
        {
            number *= factor;
        }
        number
    }

    /// Laws on arrays turn on coincidences, which arrays of independent entries seldom have.
    fn array(&mut self, length: usize, low: i64, high: i64) -> Vec<i64> {
        let mut array: Vec<i64> = (0..length).map(|_| self.between(low, high)).collect();
        match self.between(0, 9) {
            _ if length == 0 => {}
            0 => array.sort_unstable(),
            1 => {
                array.sort_unstable();
                (1..length).for_each(|i| array[i] = array[i].max(array[i - 1] + 1));
            }
            2 => {
                let few = array[..length.min(self.between(1, 3) as usize)].to_vec();
                array.fill_with(|| self.one_of(&few));
            }
            3 => (0..length / 2).for_each(|i| array[length - 1 - i] = array[i]),
            4 => {
                let (odds, small) = (self.between(2, 2 * length as i64), self.between(0, 2));
                for entry in &mut array {
                    if !self.one_in(odds) {
                        *entry = low.max(0) + self.between(0, small);
                    }
                }
            }
            5 => {
                let factor = self.between(2, 4);
                array.iter_mut().for_each(|entry| *entry += (-*entry).rem_euclid(factor));
            }
            6 => {
                array = (low.max(0)..).take(length).collect();
                (1..length).for_each(|i| array.swap(i, self.between(0, i as i64) as usize));
            }
            7 => {
                array.sort_unstable();
                array.reverse();
            }
            _ => {}
        }
        array
    }

    /// The state with one number changed a little.
    pub(super) fn neighbour(&mut self, state: &[i64]) -> Vec<i64> {
        let mut near = state.to_vec();
        if let Some(number) = near.get_mut(self.between(0, state.len() as i64 - 1) as usize) {
            *number = number.saturating_add(self.one_of(&[-2, -1, -1, 1, 1, 2]));
        }
        if matches!(self.space, Space::Arrays { is_sorted: true, .. }) {
            near.sort_unstable();
        }
        near
    }
}

fn gather_terms(expr: &Expr, terms: &mut Vec<i64>) {
    match expr {
        Expr::Terms(_, sequence, _) => {
            terms.extend(sequence.terms().take(200).filter_map(|term| i64::try_from(term).ok()));
        }
        Expr::Call(body, _) => gather_terms(body, terms),
        _ => {}
    }
    expr.children().into_iter().for_each(|child| gather_terms(child, terms));
}
