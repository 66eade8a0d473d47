use sg_core::{Budget, Game, Meter};

use crate::bits::Bits;
use crate::options::for_each_smaller;
use crate::period::Shape;
use crate::splits::Splits;
use crate::tower::Tower;
use crate::{Element, Error, Quotient, Stage};

/// A node is a few nanoseconds of work, so the clock is read seldom.
const NODES_BETWEEN_CHECKS: u64 = 1 << 14;
/// What an option takes while a heap's are listed.
const OPTION_BYTES: usize = 64;

/// Computes the misère quotient of a game of heaps, heap by heap.
///
/// A position of the game is one heap, and a move leaves any number of smaller heaps. Each
/// quotient is exact: it is built by induction over all sums of the heaps so far, and is no guess
/// from small ones. The time for a heap is that of listing its moves, unless the quotient grows.
pub struct Analysis<G> {
    game: G,
    /// The largest take and the most parts, if they are promised.
    promise: Option<(u64, u64)>,
    takes_repeat: u64,
    has_values: bool,
    quotient: Quotient,
    tower: Tower,
    splits: Option<Splits>,
    /// The next heap is known to enlarge the quotient.
    is_growing: bool,
    /// The heaps that are done, and how many there will be at the next test for a period.
    done: u64,
    next_test: u64,
}

impl<G: Game<Position = u64>> Analysis<G> {
    /// An analysis with nothing computed, which proves no period.
    pub fn new(game: G) -> Self {
        Self {
            game,
            promise: None,
            takes_repeat: 0,
            has_values: false,
            quotient: Quotient::new(),
            tower: Tower::new(false),
            splits: None,
            is_growing: false,
            done: 0,
            next_test: 0,
        }
    }

    /// Promises that a move takes at most `largest_take` and leaves at most `most_parts` heaps,
    /// and that whether it is legal depends only on the amount and on how many heaps it leaves.
    /// A period can then be proved.
    ///
    /// The proof rests on this promise. The two bounds are checked at a few heaps only, where a
    /// move beyond them is [`Error::BrokenPromise`].
    #[must_use]
    pub fn take_and_break(mut self, largest_take: u64, most_parts: u64) -> Self {
        self.promise = Some((largest_take, most_parts.max(1)));
        self
    }

    /// Widens the promise of [`take_and_break`](Self::take_and_break): from its largest take on,
    /// amounts that differ by `period` allow the same.
    #[must_use]
    pub fn takes_repeat(mut self, period: u32) -> Self {
        self.takes_repeat = period.into();
        self
    }

    /// Starts again, and keeps sums apart unless they have one misère Grundy value beside every
    /// third sum. Each element then has a [`value`](Quotient::value) and a
    /// [`genus`](Quotient::genus). The monoid may be larger than the game's own quotient.
    #[must_use]
    pub fn with_values(self) -> Self {
        let Self { game, promise, takes_repeat, .. } = self;
        let tower = Tower::new(true);
        Self { promise, takes_repeat, tower, has_values: true, is_growing: true, ..Self::new(game) }
    }

    fn shape(&self) -> Option<Shape> {
        let (largest_take, most_parts) = self.promise?;
        Some(Shape { largest_take, most_parts, takes_repeat: self.takes_repeat })
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The quotient of the heaps that are done.
    pub fn quotient(&self) -> &Quotient {
        &self.quotient
    }

    /// The quotient alone, which frees what extending it would need.
    pub fn into_quotient(self) -> Quotient {
        self.quotient
    }

    /// Computes until the heap `last` is done or a period is proved. After a stop, another call
    /// goes on from there.
    pub fn extend(&mut self, last: u64, budget: &Budget) -> Result<(), Error> {
        let meter = &mut Meter::new(budget).every(NODES_BETWEEN_CHECKS);
        while self.done <= last && self.quotient.period.is_none() {
            meter.tick_holding(1, || self.bytes())?;
            if !self.is_growing {
                self.is_growing = !self.place_heap(meter)?;
            }
            if self.is_growing {
                self.grow(meter)?;
            }
            self.done += 1;
            if let Some(shape) = self.shape().filter(|_| self.done >= self.next_test) {
                match shape.examine(&self.quotient.pretended) {
                    Ok(period) => {
                        shape.check(&self.game, self.done - 1)?;
                        (self.quotient.period, self.tower) = (Some(period), Tower::new(false))
                    }
                    Err(next) => self.next_test = next,
                }
            }
        }
        // The work is done, so a limit that has only now been passed takes nothing from it.
        let _ = meter.flush();
        Ok(())
    }

    /// The bytes held.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        self.quotient.bytes() + self.tower.bytes()
    }

    /// Gives the next heap an element of the present quotient, and tells whether one fits.
    fn place_heap(&mut self, meter: &mut Meter<&Budget>) -> Result<bool, Error> {
        let options = self.options(meter)?;
        meter.tick(self.quotient.order() as u64 / 8)?;
        let element = self.tower.place(&self.quotient, &options, meter)?;
        // The quotient starts with heap 0.
        self.quotient.pretended.extend(element.filter(|_| self.done > 0));
        Ok(element.is_some())
    }

    /// The elements of the next heap's options.
    fn options(&mut self, meter: &mut Meter<&Budget>) -> Result<Bits, Error> {
        if self.splits.is_none()
            && let Some(shape) = self.shape().filter(|shape| shape.always_splits(self.done))
        {
            let splits = Splits::new(&self.game, self.done, meter)?;
            shape.check(&self.game, self.done)?;
            self.splits = Some(splits);
        }
        if let Some(splits) = &mut self.splits {
            return Ok(splits.options(&self.quotient, meter)?);
        }
        let Quotient { monoid, pretended, .. } = &self.quotient;
        let mut seen = vec![false; monoid.order()];
        for_each_smaller(&self.game, self.done, meter, |parts| {
            let parts = parts.iter().map(|&part| pretended[part as usize]);
            let option = parts.reduce(|sum, part| monoid.product(sum, part));
            seen[option.unwrap_or(Element::IDENTITY).index()] = true;
        })?;
        Ok((0..seen.len()).filter(|&option| seen[option]).collect())
    }

    /// Finds the quotient with the next heap. Heaps that had one element may now differ.
    fn grow(&mut self, meter: &mut Meter<&Budget>) -> Result<(), Error> {
        let held = self.quotient.bytes();
        let room = meter.budget().remaining().memory_bytes().saturating_sub(self.bytes());
        if self.has_values {
            // A genus is read beside Nim heaps of two.
            self.tower.nim_heap(2, held, meter)?;
        }
        for heap in self.tower.next_heap()..=self.done {
            let mut options = Vec::new();
            for_each_smaller(&self.game, heap, meter, |parts| {
                if options.len() * OPTION_BYTES <= room {
                    options.push(self.tower.sum(parts));
                }
            })?;
            if options.len() * OPTION_BYTES > room {
                return Err(sg_core::Stop::Memory.into());
            }
            self.tower.push_heap(options, held, meter)?;
        }
        let mut grown = self.tower.quotient(held, meter)?;
        grown.two = grown.two.filter(|_| self.has_values);
        let losing = grown.elements().filter(|&element| grown.is_losing(element)).count();
        grown.stages = std::mem::take(&mut self.quotient.stages);
        if grown.order() > self.quotient.order() {
            grown.stages.push(Stage { heap: self.done, order: grown.order(), losing });
        }
        (self.quotient, self.splits, self.is_growing) = (grown, None, false);
        Ok(())
    }
}

impl<G> std::fmt::Debug for Analysis<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Analysis")
            .field("heaps", &self.done)
            .field("order", &self.quotient.order())
            .finish_non_exhaustive()
    }
}
