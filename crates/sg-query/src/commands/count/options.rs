//! The positions to count.

use std::ops::RangeInclusive;

use sg_core::Natural;
use sg_nim::CountError;

use crate::text::columns::short;
use crate::text::{Error, Result, numbers};

/// The most heaps that have ranges of their own, or are visited one by one.
pub(super) const MAX_HEAPS: u64 = 1000;

/// The positions to count: some heaps, each with a size from a range.
#[derive(Clone, Debug)]
#[must_use]
pub struct CountOptions {
    pub(super) heaps: u64,
    /// One for each heap, or a single one for all.
    pub(super) sizes: Vec<RangeInclusive<Natural>>,
    pub(super) sorted: bool,
    pub(super) modulus: Option<Natural>,
    pub(super) term: Option<String>,
    /// Whether there is one heap only because there was one bound.
    pub(super) is_lone_bound: bool,
}

impl CountOptions {
    /// Every ordered position of `heaps` heaps, counted exactly.
    pub fn new(heaps: u64, sizes: RangeInclusive<Natural>) -> Self {
        Self {
            heaps,
            sizes: vec![sizes],
            sorted: false,
            modulus: None,
            term: None,
            is_lone_bound: false,
        }
    }

    /// The same with one heap, or one coordinate, for each range.
    pub fn within(ranges: impl IntoIterator<Item = RangeInclusive<Natural>>) -> Self {
        let mut sizes: Vec<_> = ranges.into_iter().collect();
        let heaps = sizes.len() as u64;
        if sizes.iter().all(|range| *range == sizes[0]) {
            return Self::new(heaps, sizes.pop().unwrap_or(Natural::ZERO..=Natural::ZERO));
        }
        Self { sizes, ..Self::new(heaps, Natural::ZERO..=Natural::ZERO) }
    }

    /// Reads the two corners, such as `1` and `10,20,30`, where one number serves every heap.
    /// Without `heaps`, there is one heap for each number of the longer corner.
    pub fn parse(heaps: Option<u64>, from: &str, to: &str) -> Result<Self> {
        let corner = |text: &str| {
            let sizes =
                numbers::naturals(text).map_err(|error| error.within(text, 0..text.len()))?;
            if sizes.is_empty() { Err(Error::new("a number is missing")) } else { Ok(sizes) }
        };
        let (from, to) = (corner(from)?, corner(to)?);
        let count = from.len().max(to.len());
        let size = |corner: &[Natural], heap: usize| corner[heap % corner.len()].clone();
        let message = match heaps {
            Some(heaps) if count == 1 => {
                return Ok(Self::new(heaps, size(&from, 0)..=size(&to, 0)));
            }
            None if count == 1 => {
                return Ok(Self {
                    is_lone_bound: true,
                    ..Self::new(1, size(&from, 0)..=size(&to, 0))
                });
            }
            Some(heaps) if heaps != count as u64 => {
                format!("there are {heaps} heaps, but bounds for {count}")
            }
            _ if from.len().min(to.len()) > 1 && from.len() != to.len() => {
                format!("the start has {} coordinates, and the end has {}", from.len(), to.len())
            }
            _ => {
                return Ok(Self::within(
                    (0..count).map(|heap| size(&from, heap)..=size(&to, heap)),
                ));
            }
        };
        Err(Error::new(message))
    }

    /// Whether positions that differ only in the order of their heaps count once.
    pub fn sorted(mut self, sorted: bool) -> Self {
        self.sorted = sorted;
        self
    }

    /// Reduces the counts modulo any positive number.
    pub fn modulo(mut self, modulus: Natural) -> Self {
        self.modulus = Some(modulus);
        self
    }

    /// Also adds up a function of the state, in Python, over the losing positions.
    ///
    /// It is a lambda, or an expression in `x`, `y` and `z`, in `a`, `b`, `c` and so on, or in
    /// the tuple `state`. A single heap may have any name.
    pub fn sum(mut self, expression: impl Into<String>) -> Self {
        self.term = Some(expression.into());
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        let falls = |pair: &[RangeInclusive<Natural>]| {
            pair[0].start() > pair[1].start() || pair[0].end() > pair[1].end()
        };
        let message = if let Some(sizes) = self.sizes.iter().find(|sizes| sizes.is_empty()) {
            format!(
                "the range starts at {}, after its end at {}",
                short(sizes.start()),
                short(sizes.end())
            )
        } else if self.modulus.as_ref().is_some_and(Natural::is_zero) {
            CountError::ZeroModulus.to_string()
        } else if self.sorted && self.sizes.windows(2).any(falls) {
            "the heaps of a sorted count never fall, so neither may their bounds".to_owned()
        } else if self.heaps > MAX_HEAPS && (self.sizes.len() > 1 || self.term.is_some()) {
            format!("with bounds of their own, or with a sum, the limit is {MAX_HEAPS} heaps")
        } else {
            return Ok(());
        };
        Err(Error::new(message))
    }

    pub(super) fn range(&self, heap: usize) -> &RangeInclusive<Natural> {
        &self.sizes[heap % self.sizes.len()]
    }

    /// From the least size of any heap to the greatest.
    pub(super) fn hull(&self) -> RangeInclusive<Natural> {
        let least = self.sizes.iter().map(RangeInclusive::start).min().cloned();
        let greatest = self.sizes.iter().map(RangeInclusive::end).max().cloned();
        least.unwrap_or_default()..=greatest.unwrap_or_default()
    }

    pub(super) fn reduced(&self, count: Natural) -> Natural {
        match &self.modulus {
            Some(modulus) => count % modulus,
            None => count,
        }
    }

    /// The positions of the first `heaps` heaps, or a bound on them, if that is at most `most`.
    pub(super) fn positions(&self, heaps: u64, most: u64) -> Option<u64> {
        let width = |range: &RangeInclusive<Natural>| (range.end() - range.start() + 1).to_u64();
        let (heaps, few) = (Some(heaps).filter(|&heaps| heaps <= MAX_HEAPS)?, |total| {
            (total <= most).then_some(total)
        });
        let ordered = (0..heaps).try_fold(1u64, |total, heap| {
            few(total.checked_mul(width(self.range(heap as usize))?)?)
        });
        let sorted = (0..heaps).try_fold(1u64, |total, heap| {
            few(total.checked_mul(width(&self.hull())?.checked_add(heap)?)? / (heap + 1))
        });
        ordered.into_iter().chain(sorted.filter(|_| self.sorted)).min()
    }

    /// Steps to the next position of these first heaps, unless this is the last.
    pub(super) fn advance(&self, heaps: &mut [Natural]) -> bool {
        let Some(last) = (0..heaps.len()).rfind(|&heap| heaps[heap] < *self.range(heap).end())
        else {
            return false;
        };
        heaps[last] += &Natural::ONE;
        for heap in last + 1..heaps.len() {
            let start = self.range(heap).start();
            heaps[heap] = if self.sorted { start.max(&heaps[last]) } else { start }.clone();
        }
        true
    }

    pub(super) fn first(&self, heaps: u64) -> Vec<Natural> {
        (0..heaps as usize).map(|heap| self.range(heap).start().clone()).collect()
    }
}
