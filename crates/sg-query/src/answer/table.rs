use std::cell::Cell;
use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeMap, Serializer};
use sg_core::{Meter, Stop};

use super::context::Context;
use crate::text::{Error, Result, json, numbers};

const MAX_CELLS: u64 = 200_000_000;
const MAX_AXES: usize = 8;
/// Keeps a coordinate, and the XOR of several, apart from [`NOT_VALID`].
const MAX_COORDINATE: u64 = i64::MAX as u64;
const NOT_VALID: u64 = u64::MAX;
/// What is stored for a score of zero. Every score is smaller in size.
const ZERO_SCORE: u64 = 1 << 62;

/// The cells of a table: a range of each coordinate, with both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent(Vec<RangeInclusive<u64>>);

impl Extent {
    /// The cells in these ranges. There may be 200 million.
    pub fn new(axes: impl IntoIterator<Item = RangeInclusive<u64>>) -> Result<Self> {
        let axes: Vec<_> = axes.into_iter().collect();
        if !(1..=MAX_AXES).contains(&axes.len()) {
            return Err(Error::new(format!("a table has 1 to {MAX_AXES} coordinates")));
        }
        let mut cells = 1u64;
        for axis in &axes {
            let (from, to) = (axis.start(), axis.end());
            if from > to {
                return Err(Error::new(format!(
                    "the table starts at {from}, after its end at {to}"
                )));
            }
            if *to > MAX_COORDINATE {
                return Err(Error::new(format!("a coordinate is at most {MAX_COORDINATE}")));
            }
            cells = cells.saturating_mul(to - from + 1);
        }
        if cells > MAX_CELLS {
            return Err(Error::new(format!(
                "the table has more than the limit of {MAX_CELLS} cells"
            ))
            .with_hint("start it later with --from, or ask `solve` about one position"));
        }
        Ok(Self(axes))
    }

    /// Reads the two corners, such as `100` or `10,20`. The first is zero by default, and one
    /// number for it serves every coordinate.
    pub fn parse(from: Option<&str>, to: &str) -> Result<Self> {
        let corner = |text: &str| {
            let coordinate = |word: &numbers::Word| word.between(0, MAX_COORDINATE, "a coordinate");
            let corner =
                numbers::words(text).and_then(|words| words.iter().map(coordinate).collect());
            corner.map_err(|error| error.within(text, 0..text.len()))
        };
        let (mut from, to): (Vec<u64>, Vec<u64>) = (corner(from.unwrap_or("0"))?, corner(to)?);
        if let [start] = from[..] {
            from = vec![start; to.len()];
        }
        if from.len() != to.len() {
            let (from, to) = (from.len(), to.len());
            return Err(Error::new(format!(
                "the start has {from} coordinates, and the end has {to}"
            )));
        }
        Self::new(from.into_iter().zip(to).map(|(from, to)| from..=to))
    }

    /// The range of each coordinate.
    pub fn axes(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    /// The number of values that each coordinate takes.
    pub fn shape(&self) -> Vec<usize> {
        self.0.iter().map(|axis| (axis.end() - axis.start() + 1) as usize).collect()
    }

    pub(crate) fn cells(&self) -> usize {
        self.shape().iter().product()
    }

    pub(crate) fn first(&self) -> Vec<u64> {
        self.0.iter().map(|axis| *axis.start()).collect()
    }

    /// Calls `visit` with the coordinates of each cell, within the limits.
    pub(crate) fn visit(
        &self,
        cx: &Context,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let (mut cell, mut meter) = (self.first(), Meter::new(&cx.budget));
        cx.budget.set_total(self.cells() as u64);
        for _ in 0..self.cells() {
            visit(&cell)?;
            self.advance(&mut cell);
            meter.tick(1)?;
        }
        Ok(())
    }

    /// Steps to the next cell; the last coordinate runs fastest.
    fn advance(&self, cell: &mut [u64]) {
        for (coordinate, axis) in cell.iter_mut().zip(&self.0).rev() {
            if *coordinate < *axis.end() {
                return *coordinate += 1;
            }
            *coordinate = *axis.start();
        }
    }
}

/// Grundy values, or scores, over an [`Extent`]. It serialises to the JSON of `grundy table`.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) game: String,
    pub(crate) extent: Extent,
    pub(crate) misere: bool,
    has_scores: bool,
    values: Vec<u64>,
    pub(crate) stopped: Option<Stop>,
    pub(crate) notes: Vec<String>,
}

impl Table {
    pub(crate) fn new(game: &str, extent: &Extent) -> Self {
        // A list that doubled would overshoot the memory. Pages are taken only as they fill.
        let values = Vec::with_capacity(extent.cells());
        let (game, extent) = (game.to_owned(), extent.clone());
        Self {
            game,
            extent,
            misere: false,
            has_scores: false,
            values,
            stopped: None,
            notes: Vec::new(),
        }
    }

    /// Forgets the values so far.
    pub(crate) fn clear(&mut self) {
        self.values.clear();
    }

    /// Appends the values of the next cells; `None` is a state that is not valid.
    pub(crate) fn extend(&mut self, values: impl IntoIterator<Item = Option<u64>>) {
        self.values.extend(values.into_iter().map(|value| value.unwrap_or(NOT_VALID)));
    }

    /// Fills an empty table with the value of each cell's coordinates, within the limits.
    pub(crate) fn fill(
        &mut self,
        cx: &Context,
        mut value: impl FnMut(&[u64]) -> Result<Option<u64>>,
    ) -> Result<()> {
        let (extent, values) = (&self.extent, &mut self.values);
        extent.visit(cx, |cell| value(cell).map(|value| values.push(value.unwrap_or(NOT_VALID))))
    }

    /// Makes an empty table one of scores.
    #[cfg(feature = "rules")]
    pub(crate) fn hold_scores(&mut self) {
        self.has_scores = true;
    }

    #[cfg(feature = "rules")]
    pub(crate) fn push_score(&mut self, score: Option<i64>) {
        self.extend([score.map(|score| ZERO_SCORE.wrapping_add_signed(score))]);
    }

    /// Fills an empty table with the score of each cell's coordinates, within the limits.
    #[cfg(feature = "rules")]
    pub(crate) fn fill_scores(
        &mut self,
        cx: &Context,
        mut score: impl FnMut(&[u64]) -> Result<Option<i64>>,
    ) -> Result<()> {
        self.hold_scores();
        self.extent.clone().visit(cx, |cell| score(cell).map(|score| self.push_score(score)))
    }

    /// The game, as requests name it.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The cells that were asked for.
    pub fn extent(&self) -> &Extent {
        &self.extent
    }

    /// The values, with the last coordinate running fastest. `None` is a state that is not
    /// valid. After a [stop](Self::stopped) the last cells are missing. A table of
    /// [scores](Self::scores) has no Grundy value in any cell.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u64>> + Clone + '_ {
        self.values.iter().map(|value| valid(value).filter(|_| !self.has_scores))
    }

    /// Whether the cells hold scores, as those of a rule with `scored_moves` do. For a rule with
    /// sides or an `ending` these are 1 for a win, 0 for a draw and -1 for a loss.
    pub fn has_scores(&self) -> bool {
        self.has_scores
    }

    /// The scores, in the order of [`values`](Self::values). A table of Grundy values has no score
    /// in any cell.
    pub fn scores(&self) -> impl ExactSizeIterator<Item = Option<i64>> + Clone + '_ {
        self.values.iter().map(|value| score(value).filter(|_| self.has_scores))
    }

    /// The values or the scores, whichever it has.
    #[doc(hidden)]
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Option<i128>> + Clone + '_ {
        let zero = if self.has_scores { ZERO_SCORE.into() } else { 0 };
        self.values.iter().map(move |value| valid(value).map(|value| i128::from(value) - zero))
    }

    /// As [`try_for_each`](Self::try_for_each), with those.
    #[doc(hidden)]
    pub fn try_for_each_number<E>(
        &self,
        mut visit: impl FnMut(&[u64], Option<i128>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut numbers = self.numbers();
        self.try_for_each(|cell, _| visit(cell, numbers.next().flatten()))
    }

    /// Calls `visit` with the coordinates and the value of each cell, until it fails.
    pub fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&[u64], Option<u64>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut cell = self.extent.first();
        self.values().try_for_each(|value| {
            visit(&cell, value)?;
            self.extent.advance(&mut cell);
            Ok(())
        })
    }

    /// The limit that cut the table short.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// Remarks on the table.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

fn valid(&value: &u64) -> Option<u64> {
    (value != NOT_VALID).then_some(value)
}

fn score(value: &u64) -> Option<i64> {
    valid(value).map(|value| value.wrapping_sub(ZERO_SCORE).cast_signed())
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.until(&|| None).serialize(serializer)
    }
}

impl Table {
    /// The table for serde, cut short once `stop` gives a limit. It is asked before each row, and
    /// now and then within a long one. Writing a table can take far longer than filling it.
    #[doc(hidden)]
    pub fn until<'a>(&'a self, stop: &'a dyn Fn() -> Option<Stop>) -> impl Serialize {
        Until(self, stop)
    }
}

struct Until<'a>(&'a Table, &'a dyn Fn() -> Option<Stop>);

impl Serialize for Until<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self(table, stop) = *self;
        let corner = |end: fn(&RangeInclusive<u64>) -> &u64| {
            table.extent.0.iter().map(|axis| end(axis).to_string()).collect::<Vec<_>>()
        };
        let cut = Cell::new(None);
        let goes_on = || {
            cut.set(cut.get().or_else(stop));
            cut.get().is_none()
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("from", &corner(RangeInclusive::start))?;
        map.serialize_entry("to", &corner(RangeInclusive::end))?;
        map.serialize_entry(
            "values",
            &Nested(&table.values, &table.extent.shape()[1..], &goes_on, table.has_scores),
        )?;
        if let Some(stop) = table.stopped.or(cut.get()) {
            map.serialize_entry("stopped", json::stop_name(stop))?;
        }
        if !table.notes.is_empty() {
            map.serialize_entry("notes", &table.notes)?;
        }
        map.end()
    }
}

const VALUES_BETWEEN_CHECKS: usize = 1 << 14;

/// Values as a list whose items have the given shape, for as long as the function allows. The
/// flag says that they are scores.
struct Nested<'a, F>(&'a [u64], &'a [usize], &'a F, bool);

impl<F: Fn() -> bool> Serialize for Nested<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self(values, shape, goes_on, are_scores) = *self;
        match shape.split_first() {
            None => {
                let runs = values.chunks(VALUES_BETWEEN_CHECKS).take_while(|_| goes_on());
                if are_scores {
                    serializer.collect_seq(runs.flatten().map(score))
                } else {
                    serializer.collect_seq(runs.flatten().map(valid))
                }
            }
            Some((_, inner)) => {
                let items = values.chunks(shape.iter().product()).take_while(|_| goes_on());
                serializer.collect_seq(items.map(|item| Nested(item, inner, goes_on, are_scores)))
            }
        }
    }
}
