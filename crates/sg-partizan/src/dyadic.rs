use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use sg_core::Natural;

use crate::Side;

/// An exact fraction of any size whose denominator is a power of two.
///
/// ```
/// use sg_partizan::Dyadic;
///
/// assert_eq!((Dyadic::new(3, 2) - Dyadic::from(2)).to_string(), "-5/4");
/// assert_eq!("0.375".parse(), Ok(Dyadic::new(3, 3)));
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd, unless the exponent is 0.
    numerator: IBig,
    exponent: usize,
}

/// One end of an interval of numbers.
pub(crate) struct End<'a> {
    pub(crate) at: &'a Dyadic,
    pub(crate) is_included: bool,
}

impl Dyadic {
    /// Zero.
    pub const ZERO: Self = Self { numerator: IBig::ZERO, exponent: 0 };

    /// `numerator` / 2^`exponent`.
    pub fn new(numerator: i64, exponent: u32) -> Self {
        Self::reduced(numerator.into(), exponent as usize)
    }

    pub(crate) fn reduced(numerator: IBig, exponent: usize) -> Self {
        match numerator.trailing_zeros().map(|zeros| zeros.min(exponent)) {
            None => Self::ZERO,
            Some(0) => Self { numerator, exponent },
            Some(shift) => Self { numerator: numerator >> shift, exponent: exponent - shift },
        }
    }

    /// The number with this sign expansion: each sign counts 1 until they first differ, and from
    /// there half as much as the last.
    pub(crate) fn from_signs(is_plus: impl Iterator<Item = bool>) -> Self {
        let signs: Vec<_> = is_plus.collect();
        let run = signs.iter().take_while(|&&sign| sign == signs[0]).count();
        let (mut pluses, halvings) = (UBig::ZERO, signs.len() - run);
        let places = signs[run..].iter().rev().enumerate().filter(|(_, is_plus)| **is_plus);
        places.rev().for_each(|(place, _)| pluses.set_bit(place));
        let whole = IBig::from(run) * if signs.first() == Some(&true) { 1 } else { -1 };
        Self::reduced(((whole - 1) << halvings) + (IBig::from(pluses) << 1) + 1, halvings)
    }

    /// The power of two that is the denominator in lowest terms.
    pub fn exponent(&self) -> usize {
        self.exponent
    }

    /// The integer that this is, if it is one of 64 bits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.numerator).ok().filter(|_| self.exponent == 0)
    }

    /// A float that is near, for drawing.
    pub fn to_f64(&self) -> f64 {
        let dropped = self.numerator.bit_len().saturating_sub(64);
        let power = dropped as f64 - self.exponent as f64;
        (&self.numerator >> dropped).to_f64().value() * power.exp2()
    }

    /// The greatest integer that is not greater.
    pub(crate) fn floor(&self) -> Self {
        Self { numerator: &self.numerator >> self.exponent, exponent: 0 }
    }

    /// This number divided by 2^`times`.
    pub(crate) fn halved(&self, times: usize) -> Self {
        Self::reduced(self.numerator.clone(), self.exponent + times)
    }

    /// The floor of this number times 2^`bits`, and whether that is exact. `None` past 63 bits.
    pub(crate) fn fixed(&self, bits: usize) -> Option<(i64, bool)> {
        let scaled = (&self.numerator << bits) >> self.exponent;
        Some((i64::try_from(scaled).ok()?, self.exponent <= bits))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numerator.bit_len() / 8
    }

    /// The one option of the number's canonical form for `side`, if it has one.
    pub(crate) fn option(&self, side: Side) -> Option<Self> {
        let has_one = self.exponent > 0 || side.pick(*self > Self::ZERO, *self < Self::ZERO);
        has_one.then(|| Self::reduced(&self.numerator + side.pick(-1, 1), self.exponent))
    }

    pub(crate) fn birthday(&self) -> Natural {
        let whole = (&self.numerator).unsigned_abs() >> self.exponent;
        let days = whole + if self.exponent == 0 { 0 } else { self.exponent + 1 };
        days.to_string().parse().expect("digits")
    }

    /// The number with the earliest birthday in an interval that is not empty.
    pub(crate) fn simplest(low: Option<End>, high: Option<End>) -> Self {
        let admits = |end: &Option<End>, x: &Self, inward: Ordering| {
            end.as_ref().is_none_or(|end| x.cmp(end.at) == inward || end.is_included && x == end.at)
        };
        let (near, far, sign) = if !admits(&low, &Self::ZERO, Ordering::Greater) {
            (low, high, Side::Left)
        } else if !admits(&high, &Self::ZERO, Ordering::Less) {
            (high, low, Side::Right)
        } else {
            return Self::ZERO;
        };
        let near = near.expect("the end that shuts zero out");
        let distance = (&near.at.numerator).unsigned_abs();
        // The first multiple of 2^-exponent in the interval, going away from zero.
        let first = |exponent: usize| {
            let is_near_itself = near.is_included && exponent >= near.at.exponent;
            let steps = ((&distance << exponent) >> near.at.exponent) + u8::from(!is_near_itself);
            Self::reduced(IBig::from(steps) * sign.pick(1, -1), exponent)
        };
        // A finer grid holds every point of a coarser one, so the coarsest is found by bisection.
        let far_exponent = far.as_ref().map_or(0, |far| far.at.exponent);
        let (mut coarse, mut fine) = (0, near.at.exponent.max(far_exponent) + 1);
        while coarse < fine {
            let middle = (coarse + fine) / 2;
            if admits(&far, &first(middle), sign.pick(Ordering::Less, Ordering::Greater)) {
                fine = middle;
            } else {
                coarse = middle + 1;
            }
        }
        first(fine)
    }

    /// Both numerators over one denominator, and its exponent.
    fn aligned(&self, other: &Self) -> (IBig, IBig, usize) {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |x: &Self| &x.numerator << (exponent - x.exponent);
        (scaled(self), scaled(other), exponent)
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Self {
        Self { numerator: integer.into(), exponent: 0 }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.exponent == other.exponent {
            return self.numerator.cmp(&other.numerator);
        }
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let (a, b, exponent) = self.aligned(other);
        Dyadic::reduced(a + b, exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        let (a, b, exponent) = self.aligned(other);
        Dyadic::reduced(a - b, exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl Add for Dyadic {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl Sub for Dyadic {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = (&self.numerator).unsigned_abs();
        let digits = match self.exponent {
            0 => size.to_string(),
            exponent => format!("{size}/{}", UBig::ONE << exponent),
        };
        // `pad` would take a precision for a length, and cut -1/2 to -1.
        f.pad_integral(self.numerator >= IBig::ZERO, "", &digits)
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
