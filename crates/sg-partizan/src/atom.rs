//! Values that have a closed form: a number, ups and a nimber.

use sg_core::Natural;

use crate::Side;
use crate::dyadic::Dyadic;
use crate::error::{Error, MAX_LISTED, Result};

/// `number + ups·↑ + *star`. The derived order only sorts; games are ordered by `at_most`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Atom {
    pub(crate) number: Dyadic,
    /// Never `i64::MIN`, so it has a negative.
    pub(crate) ups: i64,
    pub(crate) star: Natural,
}

impl From<Dyadic> for Atom {
    fn from(number: Dyadic) -> Self {
        Self { number, ..Self::default() }
    }
}

impl Atom {
    pub(crate) fn is_number(&self) -> bool {
        self.ups == 0 && self.star.is_zero()
    }

    /// The size of the nimber, or `u64::MAX` for any that is larger.
    pub(crate) fn small_star(&self) -> u64 {
        self.star.to_u64().unwrap_or(u64::MAX)
    }

    pub(crate) fn is_wide(&self) -> bool {
        self.small_star().max(self.ups.unsigned_abs()) > MAX_LISTED
    }

    pub(crate) fn bytes(&self) -> usize {
        self.number.bytes() + self.star.bit_len() / 8
    }

    /// The same number with other ups and another nimber.
    pub(crate) fn with(&self, ups: i64, star: impl Into<Natural>) -> Self {
        Self { number: self.number.clone(), ups, star: star.into() }
    }

    pub(crate) fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -self.ups, star: self.star.clone() }
    }

    pub(crate) fn plus(&self, other: &Self) -> Result<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i64::MIN);
        Ok(Self {
            number: &self.number + &other.number,
            ups: ups.ok_or(Error::TooManyUps)?,
            star: &self.star ^ &other.star,
        })
    }

    /// Two ups outweigh any nimber, and one outweighs all but `*`.
    pub(crate) fn at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        match other.ups.saturating_sub(self.ups) {
            ..0 => false,
            0 => self.star == other.star,
            1 => (&self.star ^ &other.star).to_u64() != Some(1),
            2.. => true,
        }
    }

    /// The options of the canonical form. A nimber has as many as its size.
    pub(crate) fn options(&self, side: Side) -> Vec<Self> {
        let (lead, is_star) = (side.pick(self.ups, -self.ups), self.small_star() == 1);
        match lead {
            0 if self.is_number() => self.number.option(side).map(Self::from).into_iter().collect(),
            0 => (0..self.small_star()).map(|star| self.with(0, star)).collect(),
            // ↑* is {0, * | 0}, and otherwise n·↑*m is {0 | (n - 1)·↑*(m xor 1)}.
            1 if is_star => vec![self.with(0, 0u64), self.with(0, 1u64)],
            1.. => vec![self.with(0, 0u64)],
            ..0 => vec![self.with(self.ups - self.ups.signum(), &self.star ^ 1)],
        }
    }

    /// The atom whose canonical form has these options, which are canonical and not empty.
    pub(crate) fn from_options(left: &[&Self], right: &[&Self]) -> Option<Self> {
        let first = left[0];
        if left.iter().chain(right).any(|option| option.number != first.number) {
            return None;
        }
        let are_first_nimbers = |options: &[&Self]| {
            let count = options.len() as u64;
            options.iter().all(|option| option.ups == 0 && option.small_star() < count)
        };
        if are_first_nimbers(left) && are_first_nimbers(right) {
            return match (left.len(), right.len()) {
                (count, other) if count == other => Some(first.with(0, count as u64)),
                (2, 1) => Some(first.with(1, 1u64)),
                (1, 2) => Some(first.with(-1, 1u64)),
                _ => None,
            };
        }
        match (left, right) {
            ([x], [up]) if x.is_number() && up.ups >= 0 => {
                Some(x.with(up.ups.checked_add(1)?, &up.star ^ 1))
            }
            ([down], [x]) if x.is_number() && down.ups <= 0 => {
                Some(x.with(-(-down.ups).checked_add(1)?, &down.star ^ 1))
            }
            _ => None,
        }
    }

    pub(crate) fn birthday(&self) -> Natural {
        let ups = self.ups.unsigned_abs();
        // Each up takes a day and flips the nimber's last bit; but ↑* takes two days.
        let last = &self.star ^ (ups & 1);
        let extra = u64::from(ups > 0 && last.is_zero());
        &(&self.number.birthday() + &last) + &Natural::from(ups + extra)
    }
}
