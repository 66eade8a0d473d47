//! What to guess from, and what to make of the formula.

use sg_pattern::Language;

use crate::answer::Extent;
use crate::text::{Error, Result, numbers};

/// No array to tabulate is longer.
const LONGEST: u64 = 64;

/// The states that [`Solver::guess_with`](crate::Solver::guess_with) tabulates, and the code that
/// it writes.
///
/// By default the table starts at zero, and grows for about two seconds.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GuessOptions {
    pub(super) first: Vec<i64>,
    pub(super) last: Vec<i64>,
    pub(super) lengths: Vec<usize>,
    pub(super) sorted: bool,
    pub(super) rows: bool,
    pub(super) language: Option<Language>,
    pub(super) lookup: bool,
}

impl GuessOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the corners, such as `-5` and `40,8,8`, and the lengths, such as `1..6` or `2,4,6`.
    pub fn parse(from: Option<&str>, to: Option<&str>, lengths: Option<&str>) -> Result<Self> {
        let located = |text: &str, read: fn(&str) -> Result<Vec<i64>>| {
            read(text).map_err(|error| error.within(text, 0..text.len()))
        };
        let corner = |text: Option<&str>| text.map_or(Ok(Vec::new()), |text| located(text, corner));
        let lengths = lengths.map_or(Ok(Vec::new()), |text| located(text, read_lengths))?;
        let lengths = lengths.into_iter().map(|length| length as usize);
        Ok(Self::new().first(corner(from)?).last(corner(to)?).lengths(lengths))
    }

    /// The first state, or the least entry of an array. One number serves every coordinate.
    pub fn first(self, state: impl Into<Vec<i64>>) -> Self {
        Self { first: state.into(), ..self }
    }

    /// The last state, or the greatest entry of an array.
    pub fn last(self, state: impl Into<Vec<i64>>) -> Self {
        Self { last: state.into(), ..self }
    }

    /// Tabulates the arrays of these lengths, and looks for a law that holds at any length.
    pub fn lengths(self, lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut lengths = Vec::from_iter(lengths);
        lengths.sort_unstable();
        lengths.dedup();
        Self { lengths, ..self }
    }

    /// Whether only ascending arrays are tabulated, because the order does not matter.
    pub fn sorted(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }

    /// Whether each line of pasted values is a row of a table of two coordinates.
    pub fn rows(self, rows: bool) -> Self {
        Self { rows, ..self }
    }

    /// Fills [`GuessReport::code`](crate::GuessReport::code) with the formula or, if none fits,
    /// with the table itself.
    pub fn emit(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Whether that code is the table, even where a formula fits.
    pub fn lookup(self, lookup: bool) -> Self {
        Self { lookup, ..self }
    }

    pub(super) fn of(extent: Option<&Extent>) -> Self {
        let axes = extent.map_or(&[][..], Extent::axes);
        let (first, last) =
            axes.iter().map(|axis| (*axis.start() as i64, *axis.end() as i64)).unzip();
        Self { first, last, ..Self::new() }
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_array = !self.lengths.is_empty();
        let message = match (self.first.len(), self.last.len()) {
            _ if self.lookup && self.language.is_none() => {
                "a lookup is code: give its language".to_owned()
            }
            _ if self.sorted && !is_array => {
                "only arrays can be sorted: give their lengths".to_owned()
            }
            _ if self.lookup && is_array => {
                "a table of arrays cannot be written as code".to_owned()
            }
            _ if self.lengths.iter().any(|&length| !(1..=LONGEST).contains(&(length as u64))) => {
                format!("the length of an array is from 1 to {LONGEST}")
            }
            (2.., _) | (_, 2..) if is_array => {
                "the entries of an array have one range, so give one number for each end".to_owned()
            }
            (from @ 2.., to @ 1..) if from != to => {
                format!("the start has {from} coordinates, and the end has {to}")
            }
            _ => match (0..)
                .map(|axis| self.start(axis))
                .zip(&self.last)
                .find(|(from, to)| from > to)
            {
                Some((from, to)) => format!("the table starts at {from}, after its end at {to}"),
                None => return Ok(()),
            },
        };
        Err(Error::new(message))
    }

    pub(super) fn start(&self, axis: usize) -> i64 {
        self.first.get(axis).or(self.first.first()).copied().unwrap_or(0)
    }

    /// The states that would be tabulated, where the options settle that.
    pub(crate) fn states(&self) -> u64 {
        let sides = (0..)
            .zip(&self.last)
            .map(|(axis, last)| last.abs_diff(self.start(axis)).saturating_add(1));
        match sides.fold(1, u64::saturating_mul) {
            width if !self.lengths.is_empty() => {
                super::arrays::count(&self.lengths, width, self.sorted)
            }
            cells => cells,
        }
    }
}

fn corner(text: &str) -> Result<Vec<i64>> {
    let words = numbers::words(text)?;
    if words.is_empty() {
        return Err(Error::new("a number is missing"));
    }
    words.iter().map(numbers::Word::integer).collect()
}

fn read_lengths(text: &str) -> Result<Vec<i64>> {
    let length =
        |word: &numbers::Word| Ok(word.between(1, LONGEST, "the length of an array")? as i64);
    let end = |text: &str| {
        numbers::one(text).and_then(|word| length(&word)).map_err(Error::without_place)
    };
    let lengths: Vec<i64> = match text.split_once("..") {
        Some((first, last)) => (end(first)?..=end(last.trim_start_matches('='))?).collect(),
        None => numbers::words(text)?.iter().map(length).collect::<Result<_>>()?,
    };
    if lengths.is_empty() {
        return Err(Error::new("there are no lengths").with_hint("write `1..6`, or `2,4,6`"));
    }
    Ok(lengths)
}
