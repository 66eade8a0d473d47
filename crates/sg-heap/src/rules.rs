use std::ops::RangeInclusive;

use sg_core::Natural;

use crate::ParseRulesError;

/// A digit's bit that lets a move take a whole heap.
pub(crate) const CLEAR: u8 = 1;
/// A digit's bit that lets a move leave one heap.
pub(crate) const SHRINK: u8 = 2;
/// A digit's bit that lets a move leave two heaps.
pub(crate) const SPLIT: u8 = 4;
/// A digit's bit that lets a move leave three heaps.
pub(crate) const SPLIT_IN_THREE: u8 = 8;

/// The rules of a game in which a move takes from one heap, and may split what is left.
///
/// ```
/// use sg_heap::Rules;
///
/// assert_eq!("kayles".parse(), Rules::octal(".77"));
/// assert_eq!(Rules::subtraction([4, 1, 3])?.to_string(), "subtract:1,3,4");
/// # Ok::<(), sg_heap::ParseRulesError>(())
/// ```
///
/// Rules are written and parsed as `subtract:1,3-7`, `octal:0.77`, `octal:0.0[3]`, `hex:0.3F`
/// and `grundys-game`. The names `kayles` and `dawsons-kayles` are parsed too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// The amounts, in rising ranges that do not touch. There is at least one.
    Subtraction(Vec<RangeInclusive<u64>>),
    Code(Code),
}

/// A take-and-break game in Guy and Smith's notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    /// Digit k says what may be left after taking k. Unless some repeat, only digit 0 may be a
    /// final zero.
    pub(crate) digits: Vec<u8>,
    /// How many of the last digits repeat for ever. They are as few and as early as can be.
    pub(crate) cycle: usize,
    /// The two parts of a split must differ, as in Grundy's game.
    pub(crate) unequal: bool,
}

impl Rules {
    /// The largest amount that a subtraction game may take.
    pub const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;
    /// The most digits that a code may have after its point.
    pub const MAX_DIGITS: usize = 1000;

    /// The largest heap where an amount or a value grows with the heap: in a code that repeats,
    /// and under an arithmetic period.
    pub const MAX_HEAP: u64 = u64::MAX / 2;

    /// A move takes one of these amounts.
    pub fn subtraction(amounts: impl IntoIterator<Item = u64>) -> Result<Self, ParseRulesError> {
        Self::subtraction_ranges(amounts.into_iter().map(|amount| amount..=amount))
    }

    /// A move takes an amount from one of these ranges, which may overlap.
    pub fn subtraction_ranges(
        ranges: impl IntoIterator<Item = RangeInclusive<u64>>,
    ) -> Result<Self, ParseRulesError> {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        sg_core::sort_by_key(&mut ranges, |range| (*range.start()).into());
        let mut merged: Vec<RangeInclusive<u64>> = Vec::new();
        for range in ranges {
            check_amounts(&range).map_err(|reason| ParseRulesError::new(reason, 0..0))?;
            match merged.last_mut() {
                Some(last) if *range.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => merged.push(range),
            }
        }
        if merged.is_empty() {
            return Err(ParseRulesError::new("expected an amount to take", 0..0));
        }
        Ok(Self(Kind::Subtraction(merged)))
    }

    /// Kayles, 0.77: knock down one pin, or two that stand side by side.
    pub fn kayles() -> Self {
        Self::from_digits(vec![0, 7, 7], 0)
    }

    /// Dawson's Kayles, 0.07: knock down two pins that stand side by side.
    pub fn dawsons_kayles() -> Self {
        Self::from_digits(vec![0, 0, 7], 0)
    }

    /// Grundy's game: split a heap into two of different sizes.
    pub fn grundys_game() -> Self {
        Self(Kind::Code(Code { digits: vec![SPLIT], cycle: 0, unequal: true }))
    }

    /// The most heaps that a move can leave in the place of one: 1, 2 or 3.
    pub fn most_parts(&self) -> usize {
        match &self.0 {
            Kind::Code(code) if code.allows(SPLIT_IN_THREE) => 3,
            Kind::Code(code) if code.allows(SPLIT) => 2,
            _ => 1,
        }
    }

    /// The most that a move can take: `u64::MAX` in a code that repeats.
    pub fn largest_take(&self) -> u64 {
        match &self.0 {
            Kind::Subtraction(ranges) => ranges.last().map_or(0, |range| *range.end()),
            Kind::Code(code) if code.cycle > 0 => u64::MAX,
            Kind::Code(code) => code.digits.len() as u64 - 1,
        }
    }

    /// Whether a move takes an amount from a fixed set, whatever is left, and splits nothing.
    /// That includes the codes whose digits are all 0 or 3.
    pub fn is_subtraction(&self) -> bool {
        let is_plain = |&digit: &u8| digit == 0 || digit == CLEAR | SHRINK;
        self.code().is_none_or(|code| code.digits.iter().all(is_plain))
    }

    /// Whether all the moves of `heap` can be written: in a code that repeats, it must be at
    /// most [`MAX_HEAP`](Self::MAX_HEAP).
    pub fn allows_heap(&self, heap: &Natural) -> bool {
        !self.repeats() || heap.to_u64().is_some_and(|heap| heap <= Self::MAX_HEAP)
    }

    pub(crate) fn repeats(&self) -> bool {
        self.code().is_some_and(|code| code.cycle > 0)
    }

    /// The last `cycle` digits repeat, and digit 0 is not among them.
    pub(crate) fn from_digits(mut digits: Vec<u8>, cycle: usize) -> Self {
        let start = digits.len() - cycle;
        let turn = &digits[start..];
        let is_period = |&by: &usize| cycle.is_multiple_of(by) && turn[by..] == turn[..cycle - by];
        let is_empty = turn.iter().all(|&digit| digit == 0);
        let cycle = (1..=cycle).find(is_period).filter(|_| !is_empty).unwrap_or(0);
        digits.truncate(start + cycle);
        let implied = |digits: &[u8]| if cycle == 0 { 0 } else { digits[digits.len() - 1 - cycle] };
        while digits.len() > 1 + cycle && digits.last() == Some(&implied(&digits)) {
            digits.pop();
        }
        Self(Kind::Code(Code { digits, cycle, unequal: false }))
    }

    pub(crate) fn code(&self) -> Option<&Code> {
        match &self.0 {
            Kind::Code(code) => Some(code),
            Kind::Subtraction(_) => None,
        }
    }

    /// The ends of the one range of a game that takes from `least` to `most`. Its values
    /// have a formula: n mod (least + most), divided by `least`.
    #[doc(hidden)]
    #[inline]
    pub fn single_range(&self) -> Option<(u64, u64)> {
        match &self.0 {
            Kind::Subtraction(ranges) if ranges.len() == 1 => Some(ranges[0].clone().into_inner()),
            _ => None,
        }
    }
}

impl Code {
    pub(crate) fn allows(&self, bit: u8) -> bool {
        self.digits.iter().any(|digit| digit & bit != 0)
    }

    /// The digits before those that repeat, and those that do.
    pub(crate) fn halves(&self) -> (&[u8], &[u8]) {
        self.digits.split_at(self.digits.len() - self.cycle)
    }

    /// What may be left after taking `take`.
    #[inline]
    pub(crate) fn digit(&self, take: u64) -> u8 {
        match self.halves() {
            (once, _) if take < once.len() as u64 => once[take as usize],
            (_, []) => 0,
            (once, cycle) => cycle[((take - once.len() as u64) % cycle.len() as u64) as usize],
        }
    }

    /// The least multiple of `period` after which the digits come round too.
    pub(crate) fn with_cycle(&self, period: u64) -> u64 {
        let cycle = self.cycle.max(1) as u64;
        period * (1..cycle).find(|times| (times * period).is_multiple_of(cycle)).unwrap_or(cycle)
    }

    /// In a code that does not repeat: the amounts whose digit has `bit`, rising.
    pub(crate) fn takes(&self, bit: u8) -> Vec<usize> {
        (0..self.digits.len()).filter(|&take| self.digits[take] & bit != 0).collect()
    }

    /// Whether one move can take all of `heap`.
    pub(crate) fn clears(&self, heap: usize) -> bool {
        self.digit(heap as u64) & CLEAR != 0
    }

    /// The largest that the smaller part can be when `rest` is split in two.
    #[inline]
    pub(crate) fn half(&self, rest: usize) -> usize {
        rest.saturating_sub(usize::from(self.unequal)) / 2
    }
}

pub(crate) fn check_amounts(range: &RangeInclusive<u64>) -> Result<(), &'static str> {
    if *range.start() == 0 {
        Err("an amount to take is at least 1")
    } else if *range.start().max(range.end()) > Rules::MAX_AMOUNT {
        Err("an amount to take is at most 1e18")
    } else if range.is_empty() {
        Err("a range goes from its smaller end to its larger")
    } else {
        Ok(())
    }
}
