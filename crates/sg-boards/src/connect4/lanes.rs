//! Four bitboards side by side in one AVX2 register, to examine four moves at once.
//!
//! `Lanes` is private to this file, and is made only inside a function that is compiled for
//! AVX2 and called only when the processor has it. That is why every intrinsic here is safe.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::bits::{Bits, take_lowest};
use super::outlook::Geometry;
use super::prospect::{Prospect, Stance};

/// A value of this type exists only if the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    /// [`Geometry::prospect`] for each of the four lowest `cells`.
    ///
    /// A wide load of words that were just stored one by one would stall. So the stance comes in
    /// every lane, and the cells come in one word.
    #[inline(always)]
    pub(super) fn prospects(
        self,
        geometry: &Geometry<u64>,
        stance: &Stance<[u64; 4]>,
        cells: u64,
    ) -> Prospect<[u64; 4]> {
        // SAFETY: `self` came from `detect`.
        unsafe { prospects(geometry, stance, cells) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn prospects(
    geometry: &Geometry<u64>,
    stance: &Stance<[u64; 4]>,
    mut cells: u64,
) -> Prospect<[u64; 4]> {
    let load =
        |[a, b, c, d]: [u64; 4]| Lanes(_mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64));
    let (geometry, stance) = (geometry.map(Lanes::all), stance.map(load));
    let cells = load(std::array::from_fn(|_| take_lowest(&mut cells)));
    // The usual stride gets a copy of its own, in which every shift is by a constant.
    let prospect = match geometry.stride {
        8 => Geometry { stride: 8, ..geometry }.prospect(&stance, cells),
        _ => geometry.prospect(&stance, cells),
    };
    // SAFETY: the two types have one size, and any bits are valid in either.
    prospect.map(|lanes| unsafe { std::mem::transmute::<__m256i, [u64; 4]>(lanes.0) })
}

#[derive(Clone, Copy)]
struct Lanes(__m256i);

macro_rules! lanes {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2, as the top of this file explains.
        Lanes(unsafe { $intrinsics })
    };
}

impl Lanes {
    #[inline(always)]
    fn all(word: u64) -> Self {
        lanes!(_mm256_set1_epi64x(word as i64))
    }

    /// In each byte, the number of bits that are set among the low four.
    #[inline(always)]
    fn nibble_counts(self) -> Self {
        let (low, high) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
        let nibbles = self & Self::all(0x0f0f_0f0f_0f0f_0f0f);
        lanes!(_mm256_shuffle_epi8(_mm256_setr_epi64x(low, high, low, high), nibbles.0))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                lanes!($intrinsic(self.0, other.0))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(u64::MAX)
    }
}

impl Bits for Lanes {
    #[inline(always)]
    fn up(self, by: u32) -> Self {
        lanes!(_mm256_sllv_epi64(self.0, Self::all(by.into()).0))
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        lanes!(_mm256_srlv_epi64(self.0, Self::all(by.into()).0))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        lanes!(_mm256_add_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        lanes!(_mm256_sub_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::all(0).minus(self)
    }

    #[inline(always)]
    fn if_none(self) -> Self {
        lanes!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn weigh(self, weight: i32) -> Self {
        let bytes = self.nibble_counts().plus(self.down(4).nibble_counts());
        let counts = lanes!(_mm256_sad_epu8(bytes.0, _mm256_setzero_si256()));
        lanes!(_mm256_mul_epi32(counts.0, _mm256_set1_epi32(weight)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn four_lanes_agree_with_four_words(height in 3..8u32, words: [u64; 5], mut cells: u64) {
            let Some(avx2) = Avx2::detect() else { return Ok(()) };
            let geometry = Geometry::<u64>::new(64 / (height + 1), height);
            let [mine, taken, my_threats, their_threats, odd] = words;
            let stance = Stance { mine, taken, my_threats, their_threats, odd, live: [odd, mine, taken] };
            let prospects = avx2.prospects(&geometry, &stance.map(|word| [word; 4]), cells);
            for lane in 0..4 {
                let cell = take_lowest(&mut cells);
                prop_assert_eq!(prospects.map(|it| it[lane]), geometry.prospect(&stance, cell));
            }
        }
    }
}
