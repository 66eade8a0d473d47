use std::iter::successors;
use std::marker::PhantomData;

use sg_core::{Flow, Game, Natural, Nimber, Outcome, Sink};

use crate::Size;
use crate::size::{amounts, nimber, owned_bytes};
use crate::targets::xor_all;

/// Lasker's Nim: take any stones from one heap, or split a heap in two and take none.
///
/// A heap's Grundy value is its size, except that 4k + 3 and 4k + 4 trade values.
///
/// ```
/// use sg_nim::{Lasker, LaskerMove};
///
/// assert_eq!(Lasker::new().value(&[2, 5, 7]), Some(2 ^ 5 ^ 8));
/// let first = Lasker::new().winning_moves(&[2, 5, 7]).next();
/// assert_eq!(first, Some(LaskerMove::Split { heap: 2, parts: [1, 6] }));
/// ```
///
/// As a [`Game`], a position is one heap, and a move's label is the amount taken: 0 to split.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lasker<H = u64>(PhantomData<H>);

/// A move in [`Lasker`]'s Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LaskerMove<H = u64> {
    /// Shrink a heap.
    Take {
        /// The index of the heap.
        heap: usize,
        /// The stones that stay in it.
        leave: H,
    },
    /// Split a heap.
    Split {
        /// The index of the heap.
        heap: usize,
        /// The new heaps, the smaller first.
        parts: [H; 2],
    },
}

impl<H: Size> Lasker<H> {
    /// The game.
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// The Grundy value; `None` only if it overflows a `u64`, as that of `u64::MAX` does.
    pub fn value(&self, heaps: &[H]) -> Option<H> {
        H::narrow(total(heaps))
    }

    /// Who wins in normal play.
    pub fn outcome(&self, heaps: &[H]) -> Outcome {
        Outcome::from_win(!total(heaps).is_zero())
    }

    /// The moves that win in normal play, in heap order.
    pub fn winning_moves<'a>(
        &self,
        heaps: &'a [H],
    ) -> impl Iterator<Item = LaskerMove<H>> + use<'a, H> {
        self.moves_to(heaps, H::ZERO)
    }

    /// The moves that leave the Grundy value `target`, in heap order.
    ///
    /// A heap may have a vast number of such splits. Each takes a few additions.
    pub fn moves_to<'a>(
        &self,
        heaps: &'a [H],
        target: H,
    ) -> impl Iterator<Item = LaskerMove<H>> + use<'a, H> {
        let change = total(heaps) ^ target.widen();
        heaps.iter().enumerate().flat_map(move |(heap, size)| {
            let size = size.widen();
            let target = traded(&size) ^ &change;
            let leave = Some(traded(&target)).filter(|leave| *leave < size).and_then(H::narrow);
            let splits = (0..4).flat_map(move |low| splits(&size, &target, low));
            let splits = splits.filter_map(move |[small, large]| {
                Some(LaskerMove::Split { heap, parts: [H::narrow(small)?, H::narrow(large)?] })
            });
            leave.map(|leave| LaskerMove::Take { heap, leave }).into_iter().chain(splits)
        })
    }
}

fn total<H: Size>(heaps: &[H]) -> Natural {
    xor_all(heaps.iter().map(|heap| traded(&heap.widen())))
}

/// The value of a heap, and equally the heap of a value.
fn traded(n: &Natural) -> Natural {
    match low_bits(n) {
        3 => n + 1,
        0 if !n.is_zero() => n - 1,
        _ => n.clone(),
    }
}

fn low_bits(n: &Natural) -> u64 {
    u64::from(n.bit(0)) + 2 * u64::from(n.bit(1))
}

/// The splits of `heap` with values a ≤ b, where a XOR b is `target` and a mod 4 is `low`.
///
/// The low bits fix a + b. With the XOR, that fixes the bits that both have, and the bits of
/// `target` may be dealt out in any way.
fn splits(
    heap: &Natural,
    target: &Natural,
    low: u64,
) -> impl Iterator<Item = [Natural; 2]> + use<> {
    // How far a heap exceeds its value, plus one, by the value's low bits.
    const EXCESS: [u64; 4] = [0, 1, 1, 2];
    let other_low = low ^ low_bits(target);
    let excess = EXCESS[low as usize] + EXCESS[other_low as usize];
    let shared = (heap + 2).checked_sub(&(target + excess)).filter(|twice| !twice.bit(0));
    let shared = shared.map(|twice| twice >> 1);
    let shared =
        shared.filter(|both| (both & target).is_zero() && low_bits(both) == low & other_low);
    let target = target.clone();
    shared.into_iter().flat_map(move |shared| {
        let (target, fixed) = (target.clone(), shared | low);
        subsets(&target >> 2 << 2)
            .map(move |dealt| [&fixed | &dealt, (&fixed | dealt) ^ &target])
            .take_while(|[a, b]| a <= b)
            .filter(|[a, _]| !a.is_zero())
            .map(|values| {
                let [a, b] = values.map(|value| traded(&value));
                if a <= b { [a, b] } else { [b, a] }
            })
    })
}

/// The numbers whose bits all lie in `mask`, in rising order.
fn subsets(mask: Natural) -> impl Iterator<Item = Natural> {
    let step = (Natural::ONE << mask.bit_len()) - &mask;
    successors(Some(Natural::ZERO), move |subset| {
        (*subset != mask).then(|| (subset + &step) & &mask)
    })
}

impl<H: Size> Game for Lasker<H> {
    type Position = H;
    type Move = H;

    fn moves(&self, heap: &H, sink: &mut impl Sink<H, H>) -> Flow {
        crate::nim::push_takes(heap, heap, sink)?;
        let splits = amounts(heap).map(|small| [small.clone(), heap.minus(&small)]);
        splits.take_while(|[a, b]| a <= b).try_for_each(|parts| sink.push_sum(H::ZERO, parts))
    }

    fn known_value(&self, heap: &H) -> Option<Nimber> {
        nimber(&traded(&heap.widen()))
    }

    fn known_outcome(&self, heap: &H) -> Option<Outcome> {
        Some(Outcome::from_win(*heap != H::ZERO))
    }

    fn owned_bytes(&self, heap: &H) -> usize {
        owned_bytes(heap)
    }
}
