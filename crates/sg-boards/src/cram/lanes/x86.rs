//! The registers of AVX2 and AVX-512.
//!
//! Their types are private, and only `reduce_four` and `reduce_eight` use them. Those enable the
//! instructions, and are reached only through a [`Width`], which exists only if the processor has them.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::geometry::{Options, reduce};
use super::vector::{Lanes, Words};
use crate::grid::Grid;

/// A number of lanes that this processor has.
#[derive(Clone, Copy, Debug)]
pub(in crate::cram) struct Width(usize);

impl Width {
    /// The widest first.
    pub(in crate::cram) fn detect() -> impl Iterator<Item = Self> {
        let has_eight = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd");
        let widths = [(has_eight, 8), (is_x86_feature_detected!("avx2"), 4)];
        widths.into_iter().filter_map(|(is_present, lanes)| is_present.then_some(Self(lanes)))
    }

    #[inline(always)]
    pub(super) fn lanes(self) -> usize {
        self.0
    }

    /// [`reduce`] on this many lanes.
    #[inline(always)]
    pub(super) fn reduce(
        self,
        grid: (&Grid<u64>, u64),
        cells: &Words,
        loops: u64,
        to: &mut Options,
    ) {
        // SAFETY: `detect` found every feature that the function for this width enables.
        unsafe {
            if self.0 == 8 {
                reduce_eight(grid, cells, loops, to);
            } else {
                reduce_four(grid, cells, loops, to);
            }
        }
    }
}

#[target_feature(enable = "avx2")]
fn reduce_four(grid: (&Grid<u64>, u64), cells: &Words, loops: u64, to: &mut Options) {
    reduce::<Four>(grid, cells, loops, to);
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd")]
fn reduce_eight(grid: (&Grid<u64>, u64), cells: &Words, loops: u64, to: &mut Options) {
    reduce::<Eight>(grid, cells, loops, to);
}

#[derive(Clone, Copy)]
struct Four(__m256i);

#[derive(Clone, Copy)]
struct Eight(__m512i);

macro_rules! lanes {
    ($intrinsics:expr) => {
        // SAFETY: the function that makes lanes enables what they use. A load or a store is of
        // `Words`, which are as long as the widest register, and needs no alignment.
        unsafe { $intrinsics }
    };
}

/// Methods that are one instruction on two registers.
macro_rules! binary {
    ($($method:ident $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(lanes!($intrinsic(self.0, other.0)))
        }
    )*};
}

macro_rules! operators {
    ($($trait:ident $method:ident $four:ident $eight:ident),*) => {$(
        impl $trait for Four {
            type Output = Self;
            binary!($method $four);
        }

        impl $trait for Eight {
            type Output = Self;
            binary!($method $eight);
        }
    )*};
}

operators!(
    BitAnd bitand _mm256_and_si256 _mm512_and_si512,
    BitOr bitor _mm256_or_si256 _mm512_or_si512,
    BitXor bitxor _mm256_xor_si256 _mm512_xor_si512,
    Shl shl _mm256_sllv_epi64 _mm512_sllv_epi64,
    Shr shr _mm256_srlv_epi64 _mm512_srlv_epi64
);

impl Not for Four {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(u64::MAX)
    }
}

impl Lanes for Four {
    type Mask = Self;

    binary!(plus _mm256_add_epi64, minus _mm256_sub_epi64);
    binary!(times _mm256_mul_epu32, shuffled _mm256_shuffle_epi8);

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(lanes!(_mm256_loadu_si256(words.as_ptr().cast())))
    }

    #[inline(always)]
    fn store(self, words: &mut Words) {
        lanes!(_mm256_storeu_si256(words.as_mut_ptr().cast(), self.0));
    }

    #[inline(always)]
    fn all(word: u64) -> Self {
        Self(lanes!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(lanes!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        lanes!(_mm256_testz_si256(self.0, other.0)) == 0
    }

    /// AVX2 compares only signed words.
    #[inline(always)]
    fn below(self, other: Self) -> Self {
        let sign = Self::all(1 << 63);
        Self(lanes!(_mm256_cmpgt_epi64((other ^ sign).0, (self ^ sign).0)))
    }

    #[inline(always)]
    fn or_else(self, chosen: Self, other: Self) -> Self {
        Self(lanes!(_mm256_blendv_epi8(other.0, self.0, chosen.0)))
    }

    #[inline(always)]
    fn sum_of_bytes(self) -> Self {
        Self(lanes!(_mm256_sad_epu8(self.0, Self::all(0).0)))
    }
}

impl Lanes for Eight {
    type Mask = u8;

    binary!(plus _mm512_add_epi64, minus _mm512_sub_epi64);
    binary!(times _mm512_mul_epu32, shuffled _mm512_shuffle_epi8);

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(lanes!(_mm512_loadu_si512(words.as_ptr().cast())))
    }

    #[inline(always)]
    fn store(self, words: &mut Words) {
        lanes!(_mm512_storeu_si512(words.as_mut_ptr().cast(), self.0));
    }

    #[inline(always)]
    fn all(word: u64) -> Self {
        Self(lanes!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(lanes!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        lanes!(_mm512_test_epi64_mask(self.0, other.0)) != 0
    }

    #[inline(always)]
    fn below(self, other: Self) -> u8 {
        lanes!(_mm512_cmplt_epu64_mask(self.0, other.0))
    }

    #[inline(always)]
    fn or_else(self, chosen: u8, other: Self) -> Self {
        Self(lanes!(_mm512_mask_blend_epi64(chosen, other.0, self.0)))
    }

    #[inline(always)]
    fn sum_of_bytes(self) -> Self {
        Self(lanes!(_mm512_sad_epu8(self.0, Self::all(0).0)))
    }

    #[inline(always)]
    fn first(self) -> Self {
        (self & Self::all(0).minus(self)).last()
    }

    #[inline(always)]
    fn last(self) -> Self {
        Self::all(63).minus(Self(lanes!(_mm512_lzcnt_epi64(self.0))))
    }
}
