//! The misère form of Guy and Smith's theorem (Plambeck and Siegel, 2008).

use std::ops::ControlFlow::{Break, Continue};

use sg_core::{Game, for_each_option};

use crate::{Element, Error};

/// A proved period of a pretending function: heap n + `period` has the element of heap n, for
/// every n ≥ `preperiod`. Both are the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap of the part that repeats.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
    /// The proof rests on the quotient of this many heaps, from heap 0.
    pub proof_heaps: u64,
}

/// What the theorem needs to know of the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) largest_take: u64,
    pub(crate) most_parts: u64,
    /// Beyond the largest take, amounts that differ by this allow the same. Zero for none.
    pub(crate) takes_repeat: u64,
}

impl Shape {
    /// Holds the moves of one heap against the shape.
    pub(crate) fn check(self, game: &impl Game<Position = u64>, heap: u64) -> Result<(), Error> {
        let end = for_each_option(game, &heap, |_, parts| {
            if self.allows(heap, parts) { Continue(()) } else { Break(Error::BrokenPromise(heap)) }
        });
        end.map_err(|error| Error::Rule(heap, error))?.break_value().map_or(Ok(()), Err)
    }

    #[inline(never)]
    fn allows(self, heap: u64, parts: &[u64]) -> bool {
        let take = parts.iter().try_fold(heap, |rest, &part| rest.checked_sub(part));
        take.is_some_and(|take| take <= self.largest_take || self.takes_repeat > 0)
            && parts.iter().filter(|&&part| part > 0).count() as u64 <= self.most_parts
    }

    /// Whether moves leave up to two heaps, and every amount leaves enough of `heap` for that.
    pub(crate) fn always_splits(self, heap: u64) -> bool {
        self.most_parts == 2
            && self.takes_repeat == 0
            && heap.saturating_sub(self.largest_take) >= 2
    }

    /// From this heap on, a heap's options have the elements of those of the heap one period
    /// smaller: a move's largest part can gain or lose a period, or else its amount can. So the
    /// heap has that heap's element too, and the quotient grows no more.
    fn heaps_needed(self, start: u64, period: u64) -> u64 {
        let mut multiples = (1..).map(|times| times * period);
        let period = multiples.find(|both| self.takes_repeat == 0 || both % self.takes_repeat == 0);
        let period = period.unwrap_or_default();
        let take =
            self.largest_take.saturating_add(if self.takes_repeat == 0 { 0 } else { period });
        // An empty heap is not a part like any other, so heap 0 cannot serve.
        self.most_parts.saturating_mul(start.max(1) + period).saturating_add(take)
    }

    /// The period that `elements` prove, or else how many to look at next. Takes linear time.
    pub(crate) fn examine(self, elements: &[Element]) -> Result<Period, u64> {
        let len = elements.len();
        let from_end = |place: usize| elements[len - 1 - place];
        let mut next = (len + len / 8 + 1) as u64;
        // Knuth, Morris and Pratt's borders of the reversed sequence give each tail's least period.
        let mut borders = vec![0; len];
        let mut proved = None;
        for last in 1..len {
            let mut border = borders[last - 1];
            while border > 0 && from_end(border) != from_end(last) {
                border = borders[border - 1];
            }
            borders[last] = border + usize::from(from_end(border) == from_end(last));
            let (preperiod, period) = ((len - 1 - last) as u64, (last + 1 - borders[last]) as u64);
            // Only a repeat that is well under way is worth a forecast.
            if 4 * borders[last] >= len || borders[last] as u64 >= self.largest_take {
                let proof_heaps = self.heaps_needed(preperiod, period);
                if proof_heaps > len as u64 {
                    next = next.min(proof_heaps);
                } else if proved.is_none_or(|found: Period| found.period == period) {
                    proved = Some(Period { preperiod, period, proof_heaps });
                }
            }
        }
        proved.ok_or(next)
    }
}
