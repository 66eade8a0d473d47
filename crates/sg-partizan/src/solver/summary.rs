//! What can be said of a sum without playing it: bounds that add up, and a guess.

use super::part::Hints;
use crate::Side;
use crate::dyadic::Dyadic;
use crate::error::Result;
use crate::forms::{Form, Forms};

const FRACTION_BITS: usize = 12;
/// One move. The bits below the fraction's count infinitesimals, one at most for each term.
const MOVE: i64 = 1 << (FRACTION_BITS + SPARE_BITS);
const SPARE_BITS: usize = 16;
/// With no more terms than this, nothing here overflows or carries.
const MAX_TERMS: u32 = 1 << (SPARE_BITS - 1);
const MAX_MOVES: i64 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// The sum lies between these, which are numbers with a count of infinitesimals.
    low: i64,
    high: i64,
    mean: i64,
    /// That of the hottest term.
    temperature: i64,
    /// What the games' estimates and the atomic weights add to the mean, for a guess.
    lead: i64,
    /// The atomic weight, if every term has a known one.
    weight: Form,
    /// How hard the sum is to search. In a rank, 256 of these weigh as much as a move.
    cost: u32,
    terms: u32,
    /// Whether the bounds, the mean and the temperature are those of every term.
    is_bounded: bool,
}

fn fixed(number: &Dyadic) -> Option<i64> {
    let (floor, is_exact) = number.fixed(FRACTION_BITS)?;
    (is_exact && floor.unsigned_abs() >> FRACTION_BITS < MAX_MOVES as u64)
        .then_some(floor << SPARE_BITS)
}

fn rough(number: &Dyadic) -> i64 {
    (number.to_f64().clamp(-MAX_MOVES as f64, MAX_MOVES as f64) * MOVE as f64) as i64
}

impl Summary {
    pub(super) const ZERO: Self = Self {
        low: 0,
        high: 0,
        mean: 0,
        temperature: 0,
        lead: 0,
        weight: Form::ZERO,
        cost: 0,
        terms: 0,
        is_bounded: true,
    };

    pub(super) fn of_form(form: Form, forms: &mut Forms) -> Result<Self> {
        let mut summary = Self { terms: 1, weight: Form::NONE, ..Self::ZERO };
        summary.cost = forms.facts(form).size.ilog2();
        let (mean, temperature) = forms.mast(form)?;
        let stops = Side::BOTH.map(|side| fixed(forms.stop(form, side)));
        match (stops, fixed(&mean), fixed(&temperature.max(Dyadic::ZERO))) {
            ([Some(left), Some(right)], Some(mean), Some(temperature)) => {
                let [high, low] = forms.facts(form).stops;
                summary.high = left + i64::from(!forms.at_most(form, high)?);
                summary.low = right - i64::from(!forms.at_most(low, form)?);
                (summary.mean, summary.temperature) = (mean, temperature);
            }
            _ => (summary.mean, summary.is_bounded) = (rough(&mean), false),
        }
        if forms.facts(form).is_all_small {
            summary.weight = forms.weight(form)?;
            summary.lead = rough(&forms.mast(summary.weight)?.0);
        }
        Ok(summary)
    }

    /// Of a part whose value is not known. An all-small one is infinitesimal.
    pub(super) fn of_part(hints: &Hints, sign: Side) -> Self {
        Self {
            low: -1,
            high: 1,
            lead: i64::from(hints.estimate).clamp(-MAX_MOVES, MAX_MOVES) * sign.pick(MOVE, -MOVE)
                / 16,
            weight: Form::NONE,
            // The square makes a move that halves a part the cheapest.
            cost: 6 * hints.size.min(1 << 10).pow(2),
            terms: 1,
            is_bounded: hints.is_all_small,
            ..Self::ZERO
        }
    }

    #[inline]
    pub(super) fn plus(&self, other: &Self, forms: &mut Forms) -> Result<Self> {
        let terms = self.terms.saturating_add(other.terms);
        let is_weighed = self.weight != Form::NONE && other.weight != Form::NONE;
        Ok(Self {
            low: self.low.wrapping_add(other.low),
            high: self.high.wrapping_add(other.high),
            mean: self.mean.wrapping_add(other.mean),
            temperature: self.temperature.max(other.temperature),
            lead: self.lead.wrapping_add(other.lead),
            weight: if is_weighed { forms.add(self.weight, other.weight)? } else { Form::NONE },
            cost: self.cost.saturating_add(other.cost),
            terms,
            is_bounded: self.is_bounded && other.is_bounded && terms <= MAX_TERMS,
        })
    }

    /// Whether Left wins by starting, where a theorem tells.
    ///
    /// The left stop of a sum lies between its mean and its mean plus the greatest temperature.
    /// An all-small game is won by starting if its atomic weight is, and lost if that is -2 or
    /// less, which `two_behind` is.
    #[inline]
    pub(super) fn verdict(&self, two_behind: Form, forms: &mut Forms) -> Result<Option<bool>> {
        if !self.is_bounded {
            return Ok(None);
        }
        if self.high <= 0 || self.mean + self.temperature < 0 {
            return Ok(Some(false));
        }
        if self.low > 0 || self.mean > 0 {
            return Ok(Some(true));
        }
        if self.weight == Form::NONE {
            return Ok(None);
        }
        if !forms.at_most(self.weight, Form::ZERO)? {
            return Ok(Some(true));
        }
        Ok(forms.at_most(self.weight, two_behind)?.then_some(false))
    }

    /// Low for a sum that is soon proved lost for Left, who starts and takes the hottest term.
    #[inline]
    pub(super) fn rank(&self) -> i64 {
        let guess = self.mean.saturating_add(self.lead).saturating_add(self.temperature / 2);
        guess.saturating_add(i64::from(self.cost) * (MOVE >> 8))
    }
}
