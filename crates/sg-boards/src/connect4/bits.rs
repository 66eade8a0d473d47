//! What the rules need of a bitboard, or of several side by side.

#![allow(unreachable_pub, reason = "`Bits` and `Scalar` seal the public `Word`")]

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Shifts towards the high bits, by less than the word's size.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;
    /// Wrapping arithmetic.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The lowest bit that is set.
    fn lowest(self) -> Self;
    /// All ones if no bit is set, and otherwise zero.
    fn if_none(self) -> Self;
    /// The number of bits that are set, times `weight`, in two's complement.
    fn weigh(self, weight: i32) -> Self;
}

pub trait Scalar: Bits + Ord + Hash + Debug + Send + Sync + 'static {
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;

    fn count(self) -> u32;
    /// The index of the lowest bit of a word that has one.
    fn index(self) -> usize;
    fn swap_bytes(self) -> Self;
    fn truncate(self) -> u64;
    fn extend(word: u64) -> Self;

    /// All ones if `condition` holds, and otherwise zero.
    #[inline(always)]
    fn when(condition: bool) -> Self {
        Self::ZERO.minus(Self::extend(condition.into()))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }
}

/// The words that can hold a board: `u64` and `u128`.
pub trait Word: Scalar {}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {}

        impl Bits for $word {
            #[inline(always)]
            fn up(self, by: u32) -> Self {
                self << by
            }

            #[inline(always)]
            fn down(self, by: u32) -> Self {
                self >> by
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn if_none(self) -> Self {
                Self::from(self == 0).wrapping_neg()
            }

            #[inline(always)]
            fn weigh(self, weight: i32) -> Self {
                (self.count_ones() as i32 * weight) as Self
            }
        }

        impl Scalar for $word {
            const BITS: u32 = Self::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.trailing_zeros() as usize % 128
            }

            #[inline(always)]
            fn swap_bytes(self) -> Self {
                self.swap_bytes()
            }

            #[inline(always)]
            fn truncate(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn extend(word: u64) -> Self {
                word.into()
            }
        }
    };
}

word!(u64);
word!(u128);

#[inline(always)]
pub(super) fn take_lowest<W: Word>(cells: &mut W) -> W {
    let lowest = cells.lowest();
    *cells = *cells ^ lowest;
    lowest
}
