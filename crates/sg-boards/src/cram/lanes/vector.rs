//! Words side by side in one register.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Room for the widest register. A narrower one uses the start.
pub(super) type Words = [u64; 8];

/// Every operation acts on each lane alone. A shift by 64 or more gives zero.
pub(super) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// A choice of lanes.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    fn load(words: &Words) -> Self;
    fn store(self, words: &mut Words);
    fn all(word: u64) -> Self;
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The product of the low halves.
    fn times(self, other: Self) -> Self;
    /// Whether the two share a bit in any lane.
    fn meets(self, other: Self) -> bool;
    fn below(self, other: Self) -> Self::Mask;
    /// This in the `chosen` lanes, and `other` in the rest.
    fn or_else(self, chosen: Self::Mask, other: Self) -> Self;
    /// Picks bytes, within each pair of words.
    fn shuffled(self, places: Self) -> Self;
    fn sum_of_bytes(self) -> Self;

    /// The place of the lowest bit, and anything for zero.
    #[inline(always)]
    fn first(self) -> Self {
        self.minus(Self::all(1)).without(self).count()
    }

    /// The place of the highest bit, and anything for zero.
    #[inline(always)]
    fn last(self) -> Self {
        Self::all(63).minus(self.reversed().first())
    }

    #[inline(always)]
    fn count(self) -> Self {
        let [low, high] = by_nibble(self, [0x0302_0201_0201_0100, 0x0403_0302_0302_0201]);
        low.plus(high).sum_of_bytes()
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        let [low, high] = by_nibble(self, [0x0e06_0a02_0c04_0800, 0x0f07_0b03_0d05_0901]);
        let backwards = pairs(0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
        (low << Self::all(4) | high).shuffled(backwards)
    }
}

/// Looks each half of each byte up in a table of sixteen bytes. Gives the low and the high.
#[inline(always)]
fn by_nibble<L: Lanes>(words: L, [first, second]: [u64; 2]) -> [L; 2] {
    let (table, nibbles) = (pairs::<L>(first, second), L::all(0x0f0f_0f0f_0f0f_0f0f));
    [table.shuffled(words & nibbles), table.shuffled(words >> L::all(4) & nibbles)]
}

#[inline(always)]
fn pairs<L: Lanes>(even: u64, odd: u64) -> L {
    L::load(&[even, odd, even, odd, even, odd, even, odd])
}
