//! The options of a large heap in a game that leaves up to two heaps, without listing its moves.
//!
//! Whether such a move is legal depends only on its amount, so the moves of one heap show those of
//! all larger ones. The splits of one size then serve every amount that leaves that size.

use std::collections::VecDeque;

use sg_core::{Budget, Game, Meter, Stop};

use crate::bits::Bits;
use crate::options::for_each_smaller;
use crate::{Error, Quotient};

pub(crate) struct Splits {
    /// The amounts that may leave one heap, and those that may leave two.
    shrinks: Vec<usize>,
    splits: Vec<usize>,
    /// The elements of the splits of the next heap's size, of the size below, and so on.
    recent: VecDeque<Option<Bits>>,
    heap: usize,
}

impl Splits {
    /// Reads the rules from a heap that every amount leaves large enough to split.
    pub(crate) fn new(
        game: &impl Game<Position = u64>,
        heap: u64,
        meter: &mut Meter<&Budget>,
    ) -> Result<Self, Error> {
        let (mut shrinks, mut splits) = (Bits::default(), Bits::default());
        for_each_smaller(game, heap, meter, |parts| {
            let take = heap.saturating_sub(parts.iter().sum()) as usize;
            if parts.iter().filter(|&&part| part > 0).count() == 1 {
                &mut shrinks
            } else {
                &mut splits
            }
            .insert(take);
        })?;
        let (shrinks, splits): (_, Vec<_>) = (shrinks.iter().collect(), splits.iter().collect());
        let recent = vec![None; splits.last().map_or(0, |most| most + 1)].into();
        Ok(Self { shrinks, splits, recent, heap: heap as usize })
    }

    /// The elements of the options of the heap after the quotient's last. The quotient must not
    /// have grown since these splits were made.
    pub(crate) fn options(
        &mut self,
        quotient: &Quotient,
        meter: &mut Meter<&Budget>,
    ) -> Result<Bits, Stop> {
        let Quotient { monoid, pretended, .. } = quotient;
        while self.heap < pretended.len() {
            self.recent.push_front(None);
            self.recent.pop_back();
            self.heap += 1;
        }
        let mut options: Bits =
            self.shrinks.iter().map(|take| pretended[self.heap - take].index()).collect();
        for &take in &self.splits {
            if self.recent[take].is_none() {
                let parts = &pretended[1..self.heap - take];
                meter.tick(parts.len() as u64 / 16)?;
                let mut seen = vec![false; monoid.order()];
                for (&small, &large) in
                    parts[..parts.len().div_ceil(2)].iter().zip(parts.iter().rev())
                {
                    seen[monoid.product(small, large).index()] = true;
                }
                self.recent[take] =
                    Some((0..seen.len()).filter(|&element| seen[element]).collect());
            }
            self.recent[take].iter().for_each(|splits| options.add_all(splits));
        }
        Ok(options)
    }
}
