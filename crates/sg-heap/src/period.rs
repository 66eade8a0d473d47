//! Finding a period in the values, and the theorems that make it last for ever.

use memchr::memmem;

use crate::Rules;
use crate::rules::Kind;
use crate::values::Values;

/// The values that a search first looks for. Most searches end when these occur nowhere else.
const FIRST_NEEDLE: usize = 256;

/// A proved period: g(n + `period`) = g(n) + `saltus` for every n ≥ `preperiod`. Both the period
/// and the preperiod are the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap of the part that repeats.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
    /// What the values gain in one period: zero, unless an arithmetic period was
    /// [asked for](crate::Sequence::with_saltus). Some hexadecimal and repeating codes have one.
    pub saltus: u64,
    /// The proof rests on the values of this many heaps, from heap 0. It is zero where a
    /// formula gives the values.
    pub proof_heaps: u64,
}

impl Period {
    /// The first heap whose value the period makes equal to that of `heap`. With a saltus, the
    /// period makes no values equal, and this is `heap` itself.
    #[inline]
    pub fn reduce(&self, heap: u64) -> u64 {
        if self.saltus == 0 { self.turns(heap).0 } else { heap }
    }

    /// A heap below preperiod + period, and the number of periods from there to `heap`.
    #[inline]
    pub(crate) fn turns(&self, heap: u64) -> (u64, u64) {
        match heap.checked_sub(self.preperiod) {
            Some(past) if past >= self.period => {
                (self.preperiod + past % self.period, past / self.period)
            }
            _ => (heap, 0),
        }
    }
}

/// An unproved pattern: g(n + `period`) = g(n) + `saltus` for the computed n ≥ `preperiod`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conjecture {
    /// The first heap that follows the pattern.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
    /// What the values gain in one period.
    pub saltus: u64,
}

/// What the values so far say about a period.
pub(crate) enum Verdict {
    Proved(Period),
    /// No proof yet. If the present pattern holds, this many values will prove it.
    Open(Option<usize>),
}

/// The values from `start` on repeat at distance `period`.
#[derive(Clone, Copy)]
struct Repeat {
    start: usize,
    period: usize,
}

/// How many values prove a repeat; `docs/heaps.md` has the proofs.
fn values_needed(rules: &Rules, Repeat { start, period }: Repeat) -> u64 {
    let (start, period) = (start as u64, period as u64);
    match &rules.0 {
        Kind::Subtraction(_) => start + period + rules.largest_take(),
        Kind::Code(code) if code.unequal => 2 * start.max(1) + 3 * period,
        // In a code an empty heap is not a part like any other, so heap 0 cannot serve.
        Kind::Code(_) => rules.most_parts() as u64 * (start.max(1) + period) + rules.largest_take(),
    }
}

/// Looks for the least period that `values` prove, in linear time and constant space.
pub(crate) fn examine(rules: &Rules, values: &Values) -> Verdict {
    let len = values.len();
    let Some(beyond) = (len as u64).checked_sub(rules.largest_take()) else {
        return Verdict::Open(None);
    };
    // Every proof has a repeat of at least these last values.
    let decisive = (len - beyond as usize / rules.most_parts()).max(1);
    let mut forecast = None;
    for repeat in repeats(values, decisive) {
        let needed = values_needed(rules, repeat);
        if needed <= len as u64 {
            let (preperiod, period) = (repeat.start as u64, repeat.period as u64);
            return Verdict::Proved(Period { preperiod, period, saltus: 0, proof_heaps: needed });
        }
        forecast = usize::try_from(needed).ok();
    }
    Verdict::Open(forecast)
}

/// The pattern that the later half of the values follows, if it shows three times or more.
pub(crate) fn conjecture(rules: &Rules, values: &Values) -> Option<Conjecture> {
    let half_repeats = |values: &Values| {
        let len = values.len();
        let repeat = repeats(values, len.div_ceil(2).max(1)).last()?;
        let is_firm =
            repeat.start + repeat.period <= len / 2 && repeat.start + 3 * repeat.period <= len;
        is_firm.then_some(repeat)
    };
    let Repeat { start, period } = if rules.most_parts() < 3 && !rules.repeats() {
        half_repeats(values)?
    } else {
        // An arithmetic period is a plain period of the differences.
        let step = |heap| (values.get(heap) as u32).wrapping_sub(values.get(heap - 1) as u32);
        half_repeats(&(1..values.len()).map(|heap| step(heap) as usize).collect())?
    };
    let saltus = values.get(start + period).checked_sub(values.get(start))?;
    Some(Conjecture { preperiod: start as u64, period: period as u64, saltus: saltus as u64 })
}

/// The nearest repeats of longer and longer tails, ending with that of the last `longest`
/// values if they have one.
fn repeats(values: &Values, longest: usize) -> impl Iterator<Item = Repeat> {
    let mut next = Some((FIRST_NEEDLE.min(longest), 1));
    std::iter::from_fn(move || {
        let (tail, least_period) = next.take()?;
        let period = nearest_copy(values, tail, least_period)?;
        let bytes = values.bytes();
        let matched = common_suffix(bytes, &bytes[..bytes.len() - period * values.width()]);
        let matched = matched / values.width();
        if matched < longest {
            next = Some(((4 * tail).max(matched + 1).min(longest), period + 1));
        }
        Some(Repeat { start: values.len() - matched - period, period })
    })
}

/// The least distance, from `least` up, at which the last `tail` values occurred before.
fn nearest_copy(values: &Values, tail: usize, least: usize) -> Option<usize> {
    let (bytes, width) = (values.bytes(), values.width());
    let tail_start = values.len().checked_sub(tail)? * width;
    let needle = &bytes[tail_start..];
    let mut haystack = &bytes[..values.len().checked_sub(least)? * width];
    if tail <= FIRST_NEEDLE {
        // Only the forward search is vectorised, and it usually says no.
        memmem::find(haystack, needle)?;
    }
    let finder = memmem::FinderRev::new(needle);
    loop {
        let at = finder.rfind(haystack)?;
        if at % width == 0 {
            return Some((tail_start - at) / width);
        }
        haystack = &haystack[..at + needle.len() - 1];
    }
}

fn common_suffix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 256;
    let blocks = left.rchunks_exact(BLOCK).zip(right.rchunks_exact(BLOCK));
    let whole = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    let rest = left.iter().rev().skip(whole).zip(right.iter().rev().skip(whole));
    whole + rest.take_while(|(left, right)| left == right).count()
}
