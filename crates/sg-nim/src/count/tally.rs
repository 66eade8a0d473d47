use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use sg_core::{Budget, Natural, Nimber};

use super::CountError;
use super::loopy::Loopy;
use super::spectrum::{Prefix, Spectrum};
use crate::{Size, Take};

/// The sizes that a heap may have, as far as a [`Count`](crate::Count) needs them: how many
/// have each Grundy value.
///
/// ```
/// use sg_core::Nimber;
/// use sg_nim::{Count, Tally};
///
/// // Take 1, 3 or 4 stones: the values repeat from the start, with period 7.
/// let value = |heap: u64| Nimber([0, 1, 0, 1, 2, 3, 2][heap as usize]);
/// let sizes = Tally::periodic(1..=7_000_000_000, 0, 7, value);
/// assert_eq!(Count::heaps(1).of(&sizes)?.losing, 2_000_000_000u64.into());
///
/// let listed: Tally = (0..7).map(value).collect();
/// assert_eq!(Count::heaps(2).of(&listed)?.losing, 13u64.into());
/// # Ok::<(), sg_nim::CountError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tally(pub(super) Values);

#[derive(Clone, Debug)]
pub(super) enum Values {
    Histogram(BTreeMap<u64, Natural>),
    /// A signed sum of a few runs of values from zero.
    Prefixes(Vec<Prefix>),
    Loopy(Loopy),
}

impl Tally {
    /// Nim heaps, from a range of any length.
    pub fn nim<H: Size>(sizes: RangeInclusive<H>) -> Self {
        Self::between(&sizes, |end| vec![Prefix::once(end)])
    }

    /// Heaps of a [`Take`] game, from a range of any length.
    pub fn take<H: Size>(game: &Take<H>, sizes: RangeInclusive<H>) -> Self {
        let period = game.most().widen() + 1;
        Self::between(&sizes, |end| {
            let (times, rest) = end.div_rem(&period);
            vec![Prefix { end: period.clone(), times, negative: false }, Prefix::once(rest)]
        })
    }

    /// Heaps of the game that takes from `least` to `most`, from a range of any length. Their
    /// values are n mod (least + most), divided by `least`.
    ///
    /// # Panics
    ///
    /// If `least` is zero.
    pub fn take_between<H: Size>(least: u64, most: u64, sizes: RangeInclusive<H>) -> Self {
        let period = Natural::from(least) + most;
        // Of the first so many heaps, `least` have each value, and fewer have the last.
        let runs = |heaps: &Natural, times: Natural| {
            let (values, rest) = heaps.div_rem(&least.into());
            let longer = Prefix { end: &values + 1, times: &times * &rest, negative: false };
            [
                Prefix {
                    end: values,
                    times: times * (Natural::from(least) - rest),
                    negative: false,
                },
                longer,
            ]
        };
        Self::between(&sizes, |end| {
            let (times, rest) = end.div_rem(&period);
            runs(&period, times).into_iter().chain(runs(&rest, Natural::ONE)).collect()
        })
    }

    /// Heaps of [`Lasker`](crate::Lasker)'s Nim, from a range of any length.
    pub fn lasker<H: Size>(sizes: RangeInclusive<H>) -> Self {
        Self::between(&sizes, |end| {
            if end.is_zero() || !(&end % 4).is_zero() {
                return vec![Prefix::once(end)];
            }
            // The last heap has traded its value for `end`.
            vec![Prefix::once(&end - 1), Prefix::once(&end + 1), Prefix::once(end).negated()]
        })
    }

    /// Heaps whose values repeat with `period` from `preperiod` on.
    ///
    /// `value` is asked only about heaps below `preperiod + period`, once each at most.
    ///
    /// # Panics
    ///
    /// If `period` is zero.
    pub fn periodic<H: Size>(
        sizes: RangeInclusive<H>,
        preperiod: u64,
        period: u64,
        mut value: impl FnMut(u64) -> Nimber,
    ) -> Self {
        assert!(period > 0, "a period is at least 1");
        let [start, end] = bounds(&sizes);
        let early = |bound: &Natural| bound.to_u64().map_or(preperiod, |n| n.min(preperiod));
        let mut histogram = counted((early(&start)..early(&end)).map(&mut value));
        let [start, end] = [start, end].map(|bound| &bound - early(&bound));
        let (rounds, extra) = (end - &start).div_rem(&period.into());
        let [first, extra] = [start % period, extra].map(|n| n.to_u64().unwrap_or_default());
        let mut places = (first..period).chain(0..first).map(|place| preperiod + place);
        // The first places from the start come round once more than the others.
        for (places_left, times) in [(extra, &rounds + 1), (period - extra, rounds)] {
            if !times.is_zero() {
                let heaps = (0..places_left).zip(&mut places).map(|(_, heap)| heap);
                for (value, count) in counted(heaps.map(&mut value)) {
                    *histogram.entry(value).or_default() += &(count * &times);
                }
            }
        }
        Self(Values::Histogram(histogram))
    }

    /// Heaps of a game whose play can repeat: the sizes that have a Grundy value, and for each
    /// of the others its *exits*, the different Grundy values that one move can reach.
    pub fn loopy<E: IntoIterator<Item = Nimber>>(
        finite: impl IntoIterator<Item = Nimber>,
        exits: impl IntoIterator<Item = E>,
    ) -> Self {
        let mut endless = 0;
        let exits = counted(exits.into_iter().inspect(|_| endless += 1).flatten());
        Self(Values::Loopy(Loopy { finite: counted(finite.into_iter()), endless, exits }))
    }

    /// How many sizes there are.
    pub fn sizes(&self) -> Natural {
        match &self.0 {
            Values::Histogram(counts) => total(counts),
            Values::Prefixes(prefixes) => Prefix::total(prefixes, Natural::clone),
            Values::Loopy(Loopy { finite, endless, .. }) => total(finite) + *endless,
        }
    }

    /// How many of the sizes have this Grundy value.
    pub fn with_value(&self, Nimber(value): Nimber) -> Natural {
        match &self.0 {
            Values::Histogram(counts) | Values::Loopy(Loopy { finite: counts, .. }) => {
                counts.get(&value).cloned().unwrap_or_default()
            }
            Values::Prefixes(prefixes) => {
                Prefix::total(prefixes, |end| u64::from(*end > value.into()).into())
            }
        }
    }

    pub(super) fn below_two(&self) -> Self {
        let [zeros, ones] = [0, 1].map(|value| self.with_value(Nimber(value)));
        let prefix = |end: u64, times: &Natural| Prefix {
            end: end.into(),
            times: times.clone(),
            negative: false,
        };
        Self(Values::Prefixes(vec![
            prefix(1, &zeros),
            prefix(2, &ones),
            prefix(1, &ones).negated(),
        ]))
    }

    pub(super) fn spectrum(&self, budget: &Budget) -> Result<Spectrum, CountError> {
        match &self.0 {
            Values::Histogram(_) if self.sizes().bit_len() > 127 => Err(CountError::TooManySizes),
            Values::Histogram(counts) | Values::Loopy(Loopy { finite: counts, .. }) => {
                Ok(Spectrum::of_histogram(counts, budget)?)
            }
            Values::Prefixes(prefixes) => Ok(Spectrum::of_prefixes(prefixes, budget)?),
        }
    }

    /// A range, from the values of all the heaps below each of its bounds.
    fn between<H: Size>(sizes: &RangeInclusive<H>, below: impl Fn(Natural) -> Vec<Prefix>) -> Self {
        let [before, mut prefixes] = bounds(sizes).map(below);
        prefixes.extend(before.into_iter().map(Prefix::negated));
        Self(Values::Prefixes(prefixes))
    }
}

/// One value for each size.
impl FromIterator<Nimber> for Tally {
    fn from_iter<I: IntoIterator<Item = Nimber>>(values: I) -> Self {
        Self(Values::Histogram(counted(values.into_iter())))
    }
}

/// The first size, and the one after the last.
fn bounds<H: Size>(sizes: &RangeInclusive<H>) -> [Natural; 2] {
    let start = sizes.start().widen();
    let end = if sizes.is_empty() { start.clone() } else { sizes.end().widen() + 1 };
    [start, end]
}

pub(super) fn total(counts: &BTreeMap<u64, Natural>) -> Natural {
    counts.values().fold(Natural::ZERO, |sum, count| sum + count)
}

fn counted(values: impl Iterator<Item = Nimber>) -> BTreeMap<u64, Natural> {
    // Most games have only small values, for which an array is far quicker than a map.
    let (mut small, mut large) = ([0u64; 1024], BTreeMap::new());
    for Nimber(value) in values {
        match usize::try_from(value).ok().and_then(|value| small.get_mut(value)) {
            Some(count) => *count += 1,
            None => *large.entry(value).or_insert(0) += 1,
        }
    }
    merged(&small, large)
}

fn merged(small: &[u64], large: BTreeMap<u64, u64>) -> BTreeMap<u64, Natural> {
    let counts = (0..).zip(small.iter().copied()).chain(large).filter(|&(_, count)| count > 0);
    counts.map(|(value, count)| (value, count.into())).collect()
}
