//! The values to explain.

use std::fmt;

use sg_core::Stop;

use crate::fit::Point;
use crate::formula::{Int, MAX_COORDINATES};
use crate::law::Subject;

pub(crate) const MAX_ARRAYS: usize = 1 << 22;

/// Grundy values, scores or only outcomes, for every state from the origin to a far corner.
///
/// A state has one to three coordinates. One that is not valid has no value, and a formula
/// may say anything about it. Text parses as a table too: see [`TableReader`](crate::TableReader).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    shape: Vec<usize>,
    /// The first state. No coordinate of it is positive.
    origin: [i64; MAX_COORDINATES],
    /// A score is in two's complement.
    cells: Vec<Option<u64>>,
    subject: Subject,
}

/// Why some values do not make a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// There is no value.
    Empty,
    /// The states have this many coordinates, and not one to three.
    Coordinates(usize),
    /// There are more than [`Table::MAX_CELLS`] states.
    TooLarge,
    /// The values do not fill the shape, or the rows differ in length.
    Shape,
    /// A word of the text is not a value.
    #[non_exhaustive]
    Word {
        /// Counted from 1.
        line: usize,
        /// Cut short if it is long.
        word: String,
        /// The name of its column, under a heading.
        column: Option<String>,
    },
    /// A line does not fit the others, gives a state a second value, or could be read in two ways.
    #[non_exhaustive]
    Row {
        /// Counted from 1.
        line: usize,
        /// What is wrong, and what to write instead.
        reason: String,
    },
    /// A limit was reached.
    Stopped(Stop),
    /// There are more than [`Arrays::MAX_ARRAYS`](crate::Arrays::MAX_ARRAYS) arrays.
    TooManyArrays,
}

impl From<Stop> for TableError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("there are no values to guess from"),
            Self::Coordinates(count) => {
                write!(f, "a formula can be guessed for one to three coordinates, not {count}")
            }
            Self::TooLarge => {
                write!(f, "a table to guess from has at most {} states", Table::MAX_CELLS)
            }
            Self::TooManyArrays => {
                write!(f, "a table to guess from has at most {MAX_ARRAYS} arrays")
            }
            Self::Shape => f.write_str(
                "the values form neither rows of equal length, nor one line for each state",
            ),
            Self::Row { line, reason } => write!(f, "line {line}: {reason}"),
            Self::Word { line, word, column } => {
                write!(f, "line {line}: {word:?} ")?;
                column.iter().try_for_each(|name| write!(f, "in the column {name:?} "))?;
                f.write_str(
                    "is not a value; write whole numbers from 0 to 2^64 - 1 with all their digits \
                     and no separators, or P and N for outcomes, and null for a state that is not \
                     valid",
                )
            }
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}

impl std::error::Error for TableError {}

impl Table {
    /// The most states that a table may have.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A table with `shape[i]` states along coordinate i. The last coordinate runs fastest.
    ///
    /// # Errors
    ///
    /// If the shape is not allowed, or the cells do not fill it.
    pub fn new(
        shape: &[usize],
        cells: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, TableError> {
        let size = Self::size_of(shape)?;
        let cells: Vec<_> = cells.into_iter().take(size + 1).collect();
        if cells.len() != size {
            return Err(TableError::Shape);
        }
        if cells.iter().all(Option::is_none) {
            return Err(TableError::Empty);
        }
        Ok(Self {
            shape: shape.to_vec(),
            origin: [0; MAX_COORDINATES],
            cells,
            subject: Subject::Values,
        })
    }

    /// The same for the scores of a scored game, from the side of the player to move.
    ///
    /// # Errors
    ///
    /// If the shape is not allowed, or the cells do not fill it.
    pub fn of_scores(
        shape: &[usize],
        cells: impl IntoIterator<Item = Option<i64>>,
    ) -> Result<Self, TableError> {
        let cells = cells.into_iter().map(|score| score.map(i64::cast_unsigned));
        Ok(Self { subject: Subject::Scores, ..Self::new(shape, cells)? })
    }

    /// The values g(0), g(1), and so on.
    ///
    /// # Errors
    ///
    /// If there are none, or too many.
    pub fn from_values(values: impl IntoIterator<Item = u64>) -> Result<Self, TableError> {
        let cells: Vec<_> = values.into_iter().take(Self::MAX_CELLS + 1).map(Some).collect();
        Self::new(&[cells.len()], cells)
    }

    /// How many states a shape has, to be asked before the work of tabulating them.
    ///
    /// # Errors
    ///
    /// If no table may have that shape.
    #[doc(hidden)]
    pub fn size_of(shape: &[usize]) -> Result<usize, TableError> {
        if !(1..=MAX_COORDINATES).contains(&shape.len()) {
            return Err(TableError::Coordinates(shape.len()));
        }
        let size = shape.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        size.filter(|&size| size <= Self::MAX_CELLS).ok_or(TableError::TooLarge)
    }

    /// The same values with the first at the state `first`, and no value before it.
    ///
    /// # Errors
    ///
    /// If `first` has another number of coordinates, or the table from the origin is too large.
    pub fn shifted(self, first: &[u64]) -> Result<Self, TableError> {
        if first.len() != self.shape.len() {
            return Err(TableError::Shape);
        }
        if first.iter().all(|&coordinate| coordinate == 0) {
            return Ok(self);
        }
        let first = first.iter().map(|&c| usize::try_from(c).unwrap_or(usize::MAX));
        let axes: Vec<_> = first.zip(&self.shape).map(|(c, n)| c..c.saturating_add(*n)).collect();
        let shape: Vec<usize> = axes.iter().map(|axis| axis.end).collect();
        let mut given = self.cells.into_iter();
        let cells = (0..Self::size_of(&shape)?).map(|mut index| {
            let is_given = axes.iter().rev().all(|axis| {
                let coordinate = index % axis.end;
                index /= axis.end;
                axis.contains(&coordinate)
            });
            if is_given { given.next().flatten() } else { None }
        });
        Ok(Self { cells: cells.collect(), shape, origin: self.origin, subject: self.subject })
    }

    /// As [`shifted`](Self::shifted), where a coordinate of `first` may be negative.
    ///
    /// # Errors
    ///
    /// Also if the last state would have a negative coordinate.
    pub fn starting_at(self, first: &[i64]) -> Result<Self, TableError> {
        let ahead: Vec<u64> = first.iter().map(|&c| c.max(0).unsigned_abs()).collect();
        let mut table = self.shifted(&ahead)?;
        for ((origin, &first), &length) in table.origin.iter_mut().zip(first).zip(&table.shape) {
            *origin = origin.saturating_add(first.min(0));
            if origin.unsigned_abs() >= length as u64 {
                return Err(TableError::Shape);
            }
        }
        Ok(table)
    }

    /// Keeps only who wins, with 0 as a loss for the player to move: for misère play, say.
    #[must_use]
    pub fn into_outcomes(mut self) -> Self {
        let subject = std::mem::replace(&mut self.subject, Subject::Outcomes);
        let wins = |cell: u64| u64::from(!subject.loses(number(subject, cell)));
        self.cells.iter_mut().flatten().for_each(|cell| *cell = wins(*cell));
        self
    }

    /// The coordinates of the far corner.
    #[must_use]
    pub fn last_state(&self) -> Vec<u64> {
        let last = |(&length, origin): (&usize, i64)| length as u64 - 1 - origin.unsigned_abs();
        self.shape.iter().zip(self.origin).map(last).collect()
    }

    /// The number of its states, valid or not.
    #[must_use]
    pub fn states(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn coordinates(&self) -> usize {
        self.shape.len()
    }

    pub(crate) fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub(crate) fn cells(&self) -> &[Option<u64>] {
        &self.cells
    }

    pub(crate) fn subject(&self) -> Subject {
        self.subject
    }

    pub(crate) fn loses(&self, cell: u64) -> bool {
        self.subject.loses(number(self.subject, cell))
    }

    /// The part that has no negative coordinate, unless that is the whole.
    pub(crate) fn non_negative(&self) -> Option<Self> {
        if self.origin == [0; MAX_COORDINATES] {
            return None;
        }
        let shape: Vec<usize> = self.last_state().iter().map(|&last| last as usize + 1).collect();
        let mut cells = vec![None; shape.iter().product()];
        for point in self.points().iter().filter(|point| point.at.iter().all(|&c| c >= 0)) {
            let place =
                shape.iter().zip(point.at).fold(0, |place, (side, c)| place * side + c as usize);
            cells[place] = Some(point.value as u64);
        }
        Some(Self { shape, origin: [0; MAX_COORDINATES], cells, subject: self.subject })
    }

    /// The valid states, in order.
    pub(crate) fn points(&self) -> Vec<Point> {
        let point = |(mut index, value): (usize, &Option<u64>)| {
            let mut at = self.origin.map(Int::from);
            for (coordinate, length) in at.iter_mut().zip(&self.shape).rev() {
                (*coordinate, index) = (*coordinate + (index % length) as Int, index / length);
            }
            Some(Point { at, value: number(self.subject, (*value)?) })
        };
        self.cells.iter().enumerate().filter_map(point).collect()
    }
}

fn number(subject: Subject, cell: u64) -> Int {
    if subject == Subject::Scores { cell.cast_signed().into() } else { cell.into() }
}

/// `5`, or `(5, 7)`.
pub(crate) fn state_text<T: ToString>(state: &[T]) -> String {
    let parts: Vec<String> = state.iter().map(T::to_string).collect();
    if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(", ")) }
}
