//! The moves of one heap: all of them, or those that reach a given value.

use std::iter;

use sg_core::{Flow, Game, Natural, Sink};

use crate::rules::{CLEAR, Code, Kind, SHRINK, SPLIT, SPLIT_IN_THREE};
use crate::{Error, Rules};

/// Heaps from here on are alike but for their residue: no amount, and no part that an
/// iterator can count up to, comes near their size.
const VAST: u64 = 1 << 62;

pub(crate) type Moves<'a> = Box<dyn Iterator<Item = Move> + 'a>;

/// Sizes from `start` on act alike if they differ by `period`.
#[derive(Clone, Copy)]
pub(crate) struct Alike {
    pub(crate) start: u64,
    pub(crate) period: u64,
}

/// A move in one heap: take some, and perhaps split the rest.
///
/// ```
/// use sg_core::Natural;
///
/// let row = Natural::from(5u64);
/// let middle_pin = sg_heap::Rules::kayles().legal_moves(&row).nth(2).unwrap();
/// assert_eq!(middle_pin.take(), 1);
/// assert_eq!(middle_pin.leaves(&row), [2u64, 2].map(Natural::from));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    take: u64,
    /// The parts left beside the largest one; zero for none.
    split_off: [u64; 2],
}

impl Move {
    /// How many the move takes.
    pub fn take(&self) -> u64 {
        self.take
    }

    /// The heaps left in the place of `heap`, smallest first. None of them is empty.
    ///
    /// # Panics
    ///
    /// If `heap` is too small for the move.
    pub fn leaves(&self, heap: &Natural) -> Vec<Natural> {
        let [first, second] = self.split_off;
        let parts = [first.into(), second.into(), heap - self.take - first - second];
        parts.into_iter().filter(|part| !part.is_zero()).collect()
    }

    pub(crate) fn parts(self, heap: u64) -> impl Iterator<Item = u64> {
        let [first, second] = self.split_off;
        [first, second, heap - self.take - first - second].into_iter().filter(|&part| part > 0)
    }

    /// The move that leaves these parts, of which some may be empty.
    pub(crate) fn leaving(take: u64, mut parts: [u64; 3]) -> Self {
        parts.sort_unstable();
        Self { take, split_off: if parts[0] == 0 { [parts[1], 0] } else { [parts[0], parts[1]] } }
    }

    fn taking(take: u64) -> Self {
        Self { take, split_off: [0, 0] }
    }
}

impl Rules {
    /// Every legal move in `heap`, lazily: by the amount taken, then the number of parts, then
    /// the smallest part. Mirror images count as one move. Some are missing unless the rules
    /// [allow the heap](Self::allows_heap).
    pub fn legal_moves(&self, heap: &Natural) -> impl Iterator<Item = Move> + use<'_> {
        self.moves_where(heap.to_u64().unwrap_or(u64::MAX), None, |_| true)
    }

    /// The move that turns `heap` into `parts`, if it is legal and all but its largest part fit
    /// 64 bits. The order of the parts, and any that are empty, make no difference.
    pub fn move_leaving(&self, heap: &Natural, parts: &[Natural]) -> Option<Move> {
        let mut parts: Vec<_> = parts.iter().filter(|part| !part.is_zero()).collect();
        parts.sort_unstable();
        let take =
            parts.iter().try_fold(heap.clone(), |rest, part| rest.checked_sub(part))?.to_u64()?;
        let (bit, split_off) = match parts[..] {
            [] => (CLEAR, [0, 0]),
            [_] => (SHRINK, [0, 0]),
            [first, _] => (SPLIT, [first.to_u64()?, 0]),
            [first, second, _] => (SPLIT_IN_THREE, [first.to_u64()?, second.to_u64()?]),
            _ => return None,
        };
        let is_legal = match &self.0 {
            Kind::Subtraction(ranges) => {
                parts.len() < 2 && ranges.iter().any(|range| range.contains(&take))
            }
            Kind::Code(code) => {
                code.digit(take) & bit != 0 && !(code.unequal && parts[0] == parts[1])
            }
        };
        is_legal.then_some(Move { take, split_off })
    }

    /// A heap of 64 bits that has the same moves as `heap`, under a period without a saltus.
    pub(crate) fn like(heap: &Natural, period: u64) -> u64 {
        let vast = || VAST + ((heap - VAST) % period).to_u64().unwrap_or_default();
        heap.to_u64().unwrap_or_else(vast)
    }

    /// Refuses a heap that is not [allowed](Self::allows_heap).
    pub(crate) fn check_heap(&self, heap: &Natural) -> Result<(), Error> {
        let reason = "in a code that repeats, a heap is less than 2^63";
        if self.allows_heap(heap) { Ok(()) } else { Err(Error::TooLarge(reason.into())) }
    }

    /// The moves in `heap` that `wanted` accepts. Given a period, `wanted` must not tell apart
    /// parts that are alike.
    pub(crate) fn moves_where<'a>(
        &'a self,
        heap: u64,
        period: Option<Alike>,
        wanted: impl Fn(Move) -> bool + Copy + 'a,
    ) -> Moves<'a> {
        match &self.0 {
            Kind::Subtraction(ranges) => {
                let takes =
                    ranges.iter().flat_map(move |range| *range.start()..=heap.min(*range.end()));
                Box::new(takes.map(Move::taking).filter(move |&found| wanted(found)))
            }
            Kind::Code(code) => {
                let moves = move |take| code.moves(take, heap - take, period, wanted);
                if code.cycle == 0 {
                    return Box::new((0..=heap.min(self.largest_take())).flat_map(moves));
                }
                // A period can go from the amount to the largest part, unless that is small.
                let (once, cycle) = code.halves();
                let only_clears = cycle.iter().all(|&digit| digit <= CLEAR);
                let parts = period.or(only_clears.then_some(Alike { start: 1, period: 1 }));
                let takes = parts.map(|parts| Alike {
                    start: once.len() as u64,
                    period: code.with_cycle(parts.period),
                });
                let last = heap.saturating_sub(parts.map_or(0, |parts| 3 * parts.start.max(1)));
                let nearly_all = (last..=heap).skip(1).filter(move |_| heap <= Self::MAX_HEAP);
                Box::new(by_part(0, last, takes, moves).chain(nearly_all.flat_map(moves)))
            }
        }
    }
}

impl Code {
    fn moves(
        &self,
        take: u64,
        rest: u64,
        period: Option<Alike>,
        wanted: impl Fn(Move) -> bool + Copy,
    ) -> impl Iterator<Item = Move> {
        let allows = |bit| self.digit(take) & bit != 0;
        let keep = move |split_off| Some(Move { take, split_off }).filter(|&found| wanted(found));

        let whole = allows(if rest == 0 { CLEAR } else { SHRINK }).then(|| keep([0, 0])).flatten();
        let half = if allows(SPLIT) { rest.saturating_sub(self.unequal.into()) / 2 } else { 0 };
        let in_two = by_part(1, half, period, move |first| keep([first, 0]).into_iter());
        let third = if allows(SPLIT_IN_THREE) { rest / 3 } else { 0 };
        let in_three = by_part(1, third, period, move |first| {
            let half = (rest - first) / 2;
            by_part(first, half, period, move |second| keep([first, second]).into_iter())
        });
        whole.into_iter().chain(in_two).chain(in_three)
    }
}

/// Chains the moves of each size of a part, from `least` to `most`.
///
/// Past the preperiod, a period can go from this part to the largest one without changing a
/// value. So once a whole period of sizes has given no move, no larger size will.
fn by_part<I: Iterator<Item = Move>>(
    least: u64,
    most: u64,
    period: Option<Alike>,
    moves: impl Fn(u64) -> I,
) -> impl Iterator<Item = Move> {
    let mut barren_from = period.map_or(0, |period| period.start).max(least);
    let length = period.map_or(u64::MAX, |period| period.period);
    let sizes = (least..=most).map_while(move |size| {
        if size.saturating_sub(barren_from) >= length {
            return None;
        }
        let mut moves = moves(size).peekable();
        if moves.peek().is_some() {
            barren_from = barren_from.max(size + 1);
        }
        Some(moves)
    });
    sizes.flatten()
}

/// The moves to `target` in the game that takes from `least` to `most`, which jump from one
/// run of that value to the next.
pub(crate) fn moves_in_range(least: u64, most: u64, heap: u64, target: u64) -> Moves<'static> {
    let period = least + most;
    let Some(run_start) = target.checked_mul(least).filter(|&start| start < period) else {
        return Box::new(iter::empty());
    };
    let run_end = (run_start + least).min(period) - 1;
    let first_from = move |take: u64| {
        let residue = heap.checked_sub(take)? % period;
        let in_run = (run_start..=run_end).contains(&residue);
        let take = if in_run { take } else { take + (residue + period - run_end) % period };
        (take <= most.min(heap)).then_some(take)
    };
    Box::new(
        iter::successors(first_from(least), move |take| first_from(take + 1)).map(Move::taking),
    )
}

/// One heap is a position, and a move leads to the sum of the heaps that it leaves.
impl Game for Rules {
    type Position = u64;
    type Move = Move;

    fn moves(&self, &heap: &u64, sink: &mut impl Sink<u64, Move>) -> Flow {
        let Some(code) = self.code().filter(|code| code.cycle == 0 || heap < 1 << 16) else {
            let mut moves = self.moves_where(heap, None, |_| true);
            return moves.try_for_each(|label| sink.push_sum(label, label.parts(heap)));
        };
        // The same moves as plain loops, which a misère quotient runs for most of its time.
        for take in 0..=heap.min(self.largest_take()) {
            let (digit, rest) = (code.digit(take), heap - take);
            let label = |first, second| Move { take, split_off: [first, second] };
            if digit & if rest == 0 { CLEAR } else { SHRINK } != 0 {
                sink.push_sum(label(0, 0), (rest > 0).then_some(rest))?;
            }
            if digit & SPLIT != 0 {
                for first in 1..=rest.saturating_sub(code.unequal.into()) / 2 {
                    sink.push_sum(label(first, 0), [first, rest - first])?;
                }
            }
            if digit & SPLIT_IN_THREE != 0 {
                for first in 1..=rest / 3 {
                    for second in first..=(rest - first) / 2 {
                        let parts = [first, second, rest - first - second];
                        sink.push_sum(label(first, second), parts)?;
                    }
                }
            }
        }
        Ok(())
    }
}
