//! The flat tier: a packed array of cache lines, for keys that are integers.
//!
//! A line holds whole keys, so no collision can confuse two positions. A sequence lock guards
//! it, so no reader sees half of a write. Nobody waits: a reader that meets a writer misses,
//! and a writer that meets another drops its entry.

use std::any::Any;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use rustc_hash::FxBuildHasher;

use super::entry::Entry;
use crate::scored::bounds::INFINITY;
use crate::store::{Stored, place};
use crate::{Bounds, Score, hardware, threads};

/// Entries of this cost or more are kept in the dashmap tier too.
pub(super) const COSTLY: u8 = 13;

const FIRST_LINES: usize = 1 << 9;
const SMALL_LINES: usize = 1 << 12;
/// A look-up in the processor's cache is so much quicker than one in memory that it pays to
/// forget cheap results. So up to this many lines, the tier takes several puts for each slot.
const CACHED_LINES: usize = 1 << 18;
const PUTS_PER_CACHED_SLOT: u64 = 16;
/// One thread's share of the lines, while the tier grows.
const SPREAD_LINES: usize = 1 << 9;

// A line's guard: a bit for a writer at work, a bit that sends misses on to the dashmap tier,
// and a count of writes. The count stops short of wrapping, and the line then stays as it is.
const WRITING: u32 = 1;
const SPILLED: u32 = 2;
const WRITE: u32 = 4;
const WORN_OUT: u32 = u32::MAX - 2 * WRITE;

/// Five keys of 64 bits or, if `WIDE`, three of 128 with the sixth word in two spare values.
#[derive(Default)]
#[repr(align(64))]
struct Line {
    guard: AtomicU32,
    values: [AtomicU32; 5],
    words: [AtomicU64; 5],
}

impl Line {
    const fn slots(wide: bool) -> usize {
        if wide { 3 } else { 5 }
    }

    #[inline(always)]
    fn key(&self, wide: bool, slot: usize) -> u128 {
        let high = match slot {
            _ if !wide => 0,
            2 => {
                let half = |index: usize| u64::from(self.values[index].load(Relaxed));
                half(3) << 32 | half(4)
            }
            _ => self.words[3 + slot].load(Relaxed),
        };
        u128::from(high) << 64 | u128::from(self.words[slot].load(Relaxed))
    }

    #[inline(always)]
    fn write(&self, wide: bool, slot: usize, key: u128, value: u32) {
        let high = (key >> 64) as u64;
        match slot {
            _ if !wide => {}
            2 => {
                self.values[3].store((high >> 32) as u32, Relaxed);
                self.values[4].store(high as u32, Relaxed);
            }
            _ => self.words[3 + slot].store(high, Relaxed),
        }
        self.words[slot].store(key as u64, Relaxed);
        self.values[slot].store(value, Relaxed);
    }

    /// The value under `key`, or zero. An empty slot has the value zero, whatever its key.
    #[inline(always)]
    fn find(&self, wide: bool, key: u128) -> u32 {
        let mut found = 0;
        for slot in 0..Self::slots(wide) {
            let value = self.values[slot].load(Relaxed);
            found |= std::hint::select_unpredictable(self.key(wide, slot) == key, value, 0);
        }
        found
    }

    /// Writes over the same key or else the cheapest entry. Gives the value that was lost.
    #[inline(always)]
    fn insert(&self, wide: bool, key: u128, value: u32) -> u32 {
        let mut least = u32::MAX;
        for slot in 0..Self::slots(wide) {
            let worth = (self.values[slot].load(Relaxed) >> COST_SHIFT) + 1;
            let worth = std::hint::select_unpredictable(self.key(wide, slot) == key, 0, worth);
            least = least.min(worth << 3 | slot as u32);
        }
        let slot = (least as usize & 7).min(Self::slots(wide) - 1);
        let old = self.values[slot].load(Relaxed);
        if least >> 3 == 0 && old != 0 {
            self.values[slot].store(merge(old, value), Relaxed);
            return 0;
        }
        self.write(wide, slot, key, value);
        old
    }
}

// A value, from its low bits: the lower bound and the negated upper bound in nine bits each,
// where zero is no bound and more is tighter; eight bits of hint; six of cost.
const BOUND_MASK: u32 = (1 << 9) - 1;
const BIAS: Score = 256;
const COST_SHIFT: u32 = 26;

impl Entry {
    /// The entry in 32 bits that are not all zero, unless a bound lies outside -255 to 255. The
    /// cost is held to 1 to 63. The layout may change between releases, so it is not for files.
    #[inline(always)]
    pub fn pack(self) -> Option<u32> {
        let field = |bound: Score| if bound == -INFINITY { 0 } else { bound.wrapping_add(BIAS) };
        let (lower, upper) = (self.bounds.lower, -self.bounds.upper);
        let fits = |bound: Score| (bound == -INFINITY) | (bound.unsigned_abs() < BIAS as u64);
        let rest = u32::from(self.hint) << 18 | u32::from(self.cost.clamp(1, 63)) << COST_SHIFT;
        (fits(lower) & fits(upper))
            .then_some(field(lower) as u32 | (field(upper) as u32) << 9 | rest)
    }

    /// The entry that [`pack`](Self::pack) made this value of.
    #[inline(always)]
    pub fn unpack(value: u32) -> Self {
        let bound = |field: u32| if field == 0 { -INFINITY } else { Score::from(field) - BIAS };
        let (lower, upper) = (bound(value & BOUND_MASK), -bound(value >> 9 & BOUND_MASK));
        let (hint, cost) = ((value >> 18) as u8, (value >> COST_SHIFT) as u8);
        Self { bounds: Bounds { lower, upper }, hint, cost }
    }
}

/// [`Entry::merge`] on packed values.
#[inline(always)]
fn merge(old: u32, new: u32) -> u32 {
    const HINT: u32 = 0xff << 18;
    let greater = |mask: u32| (old & mask).max(new & mask);
    let hint = if new & HINT == 0 { old & HINT } else { new & HINT };
    greater(BOUND_MASK) | greater(BOUND_MASK << 9) | greater(u32::MAX << COST_SHIFT) | hint
}

pub(super) enum Probe {
    Hit(Entry),
    Miss,
    /// The key is not here, and may be in the dashmap tier.
    Spilled,
}

pub(super) struct Packed {
    /// The capacity is the most that the limit allows. It costs nothing until it is touched.
    lines: Vec<Line>,
    max_lines: usize,
}

impl Packed {
    pub(super) fn new(bytes: usize) -> Self {
        let mut max_lines = (bytes / size_of::<Line>()).max(1);
        let mut lines = Vec::new();
        while lines.try_reserve_exact(max_lines).is_err() && max_lines > 1 {
            max_lines /= 2;
        }
        lines.resize_with(max_lines.min(FIRST_LINES), Line::default);
        Self { lines, max_lines }
    }

    #[inline(always)]
    fn line(&self, hash: u64) -> &Line {
        &self.lines[place(hash, self.lines.len())]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        hardware::prefetch(self.lines.as_ptr().wrapping_add(place(hash, self.lines.len())));
    }

    #[inline(always)]
    pub(super) fn prefetch_put(&self, hash: u64) {
        hardware::prefetch_to_write(self.line(hash));
    }

    #[inline(always)]
    pub(super) fn get(&self, wide: bool, key: u128, hash: u64) -> Probe {
        let line = self.line(hash);
        let guard = line.guard.load(Acquire);
        let value = line.find(wide, key);
        fence(Acquire);
        if value != 0 && guard & !WRITING == line.guard.load(Relaxed) {
            Probe::Hit(Entry::unpack(value))
        } else if guard & SPILLED == 0 {
            Probe::Miss
        } else {
            Probe::Spilled
        }
    }

    /// Gives `None` if the scores are too large for this tier.
    #[inline(always)]
    pub(super) fn put(&self, wide: bool, key: u128, hash: u64, entry: Entry) -> Option<Stored> {
        let line = self.line(hash);
        let value = entry.pack();
        let guard = line.guard.load(Relaxed) & !WRITING;
        if guard >= WORN_OUT
            || line.guard.compare_exchange(guard, guard | WRITING, Acquire, Relaxed).is_err()
        {
            return value.map(|_| Stored::Dropped);
        }
        fence(Release);
        let Some(value) = value else {
            // An older, looser entry here would hide the one that goes to the dashmap tier.
            for slot in (0..Line::slots(wide)).filter(|&slot| line.key(wide, slot) == key) {
                line.values[slot].store(0, Relaxed);
            }
            line.guard.store((guard + WRITE) | SPILLED, Release);
            return None;
        };
        let lost = line.insert(wide, key, value);
        let spilled = if lost >> COST_SHIFT >= COSTLY.into() { SPILLED } else { 0 };
        line.guard.store((guard + WRITE) | spilled, Release);
        Some(if lost == 0 { Stored::Kept } else { Stored::Replaced })
    }

    pub(super) fn slots(&self, wide: bool) -> u64 {
        (self.lines.len() * Line::slots(wide)) as u64
    }

    /// Grows to this many slots or more, if it may.
    pub(super) fn reserve(&mut self, wide: bool, slots: u64) {
        if slots > self.slots(wide) && self.lines.len() < self.max_lines {
            let lines = slots.div_ceil(Line::slots(wide) as u64).max(2 * self.lines.len() as u64);
            self.spread(wide, lines.min(self.max_lines as u64) as usize);
        }
    }

    /// Grows to suit this many puts. Gives the count at which to grow again.
    pub(super) fn grow(&mut self, wide: bool, puts: u64) -> u64 {
        while self.lines.len() < self.max_lines {
            let (crowding, growth) = match self.lines.len() {
                ..SMALL_LINES => (1, 4),
                SMALL_LINES..=CACHED_LINES => (PUTS_PER_CACHED_SLOT, 2),
                _ => (2, 4),
            };
            let room = self.slots(wide) * crowding;
            if puts < room {
                return room;
            }
            self.spread(wide, self.lines.len().saturating_mul(growth).min(self.max_lines));
        }
        u64::MAX
    }

    /// Halves the cost of every entry, so that old ones make way for new.
    pub(super) fn age(&mut self, wide: bool) {
        for line in &mut self.lines {
            for value in line.values[..Line::slots(wide)].iter_mut().map(AtomicU32::get_mut) {
                *value -= (*value >> COST_SHIFT >> 1) << COST_SHIFT;
            }
        }
    }

    /// Moves every entry to its place among more lines. That place is never earlier than the
    /// old one, so working from the back needs no second array.
    fn spread(&mut self, wide: bool, count: usize) {
        let growth = Growth { old: self.lines.len(), new: count, wide };
        if growth.old == FIRST_LINES {
            hardware::advise_huge_pages(&mut self.lines);
        }
        threads::grow(&mut self.lines, count);
        let mut end = count;
        while end > 0 {
            let mut start = growth.sources(0..end).end;
            if end - start >= SPREAD_LINES {
                let (sources, heirs) = self.lines[..end].split_at_mut(start);
                threads::for_each_chunk(heirs, SPREAD_LINES, |offset, heirs| {
                    growth.fill(heirs, start + offset, sources);
                });
            } else {
                // These lines are among their own sources.
                start = end.saturating_sub(SPREAD_LINES);
                let mut heirs: Vec<_> = (start..end).map(|_| Line::default()).collect();
                growth.fill(&mut heirs, start, &self.lines);
                self.lines[start..end].swap_with_slice(&mut heirs);
            }
            end = start;
        }
    }
}

/// A change in the number of lines.
#[derive(Clone, Copy)]
struct Growth {
    old: usize,
    new: usize,
    wide: bool,
}

/// The places among `to` lines that share a hash with one of `lines` among `from`.
fn scaled(lines: Range<usize>, from: usize, to: usize) -> Range<usize> {
    let [start, end] = [lines.start, lines.end].map(|place| place as u128 * to as u128);
    (start / from as u128) as usize..end.div_ceil(from as u128) as usize
}

impl Growth {
    fn sources(self, heirs: Range<usize>) -> Range<usize> {
        scaled(heirs, self.new, self.old)
    }

    /// Makes the new lines from `first` on out of the `old` ones.
    fn fill(self, heirs: &mut [Line], first: usize, old: &[Line]) {
        if first < self.old {
            heirs.fill_with(Line::default);
        }
        for index in self.sources(first..first + heirs.len()) {
            let line = &old[index];
            for slot in 0..Line::slots(self.wide) {
                let (key, value) = (line.key(self.wide, slot), line.values[slot].load(Relaxed));
                if value != 0
                    && let Some(heir) = heirs.get(place(mix(key), self.new).wrapping_sub(first))
                {
                    heir.insert(self.wide, key, value);
                }
            }
            if line.guard.load(Relaxed) & SPILLED != 0 {
                let places = scaled(index..index + 1, self.old, self.new);
                for heir in places.filter_map(|place| heirs.get(place.wrapping_sub(first))) {
                    heir.guard.store(SPILLED, Relaxed);
                }
            }
        }
    }
}

/// The key as a number, if its type is an unsigned integer. The test is made when compiling.
#[inline(always)]
pub(crate) fn pack<K: 'static>(key: &K) -> Option<u128> {
    let key: &dyn Any = key;
    if let Some(&key) = key.downcast_ref::<u64>() {
        Some(key.into())
    } else if let Some(&key) = key.downcast_ref::<u32>() {
        Some(key.into())
    } else {
        key.downcast_ref::<u128>().copied()
    }
}

#[inline(always)]
fn mix(key: u128) -> u64 {
    let fold = |word: u64, by: u64| {
        let product = u128::from(word) * u128::from(by);
        product as u64 ^ (product >> 64) as u64
    };
    let high = fold((key >> 64) as u64, 0xd6e8_feb8_6659_fd93);
    fold(key as u64 ^ high, 0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[inline(always)]
pub(crate) fn hash<K: Hash + 'static>(key: &K) -> u64 {
    mix(match pack(key) {
        Some(packed) => packed,
        None => FxBuildHasher.hash_one(key).into(),
    })
}
