//! Tables from text, as people paste it and programs print it.

mod cell;
mod columns;
mod json;
mod layout;
mod preamble;
mod scan;
mod states;

use std::str::FromStr;

use sg_core::Limits;
use sg_text::excerpt;

use self::layout::Layout;
use self::preamble::Preamble;
use self::scan::Scan;
use self::states::Work;
use crate::formula::MAX_COORDINATES;
use crate::table::{Table, TableError};

/// Reads values from text, and says how it read them.
///
/// ```
/// let reading = sg_pattern::TableReader::new().read("{3: 0, 2: 2, 1: 1}")?;
/// assert_eq!(reading.table.last_state(), [3]);
/// assert_eq!(reading.notes, ["The input was read as states with their values: 3 values, from 1 to 3."]);
/// # Ok::<(), sg_pattern::TableError>(())
/// ```
///
/// | Text | Read as |
/// |---|---|
/// | `0 1 2`, `[0, 1, 2]`, one value a line | A sequence |
/// | `PNNP`, `L W W L`, `False True`, `Second First` | Outcomes: the first of each loses for the player to move |
/// | Lines of `n value`, `n: value` or `sg[n] = value`; `{n: value}`; `[(n, value)]` | Those states, in any order |
/// | Lines of `x y value` or `x y z value` | Those states and no others |
/// | CSV with a heading, such as `n,grundy` | One state a line. The values are in the column `grundy` or `value`, or else in the last |
/// | `[[0, 1], [1, 0]]` | Two coordinates, or three with a further level |
/// | What `grundy table` prints, as text or JSON | That table |
/// | `null`, `None`, `NaN`, `-`, `.`, `?` | A state that is not valid |
///
/// `#` starts a comment. Titles and a closing `...` are left out. Time and memory are linear in
/// the text and the table.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TableReader {
    first: usize,
    rows: bool,
    limits: Limits,
}

/// A table from a [`TableReader`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The values.
    pub table: Table,
    /// Sentences that say how the text was read. Show these to the user.
    pub notes: Vec<String>,
}

impl TableReader {
    /// A reader whose coordinates count from 0, within the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where the coordinates start, for text that does not name its states.
    pub fn first(mut self, first: usize) -> Self {
        self.first = first;
        self
    }

    /// Says whether each line is a row of a table of two coordinates.
    pub fn rows(mut self, rows: bool) -> Self {
        self.rows = rows;
        self
    }

    /// Sets the limits of each call. The text counts as memory.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads a text whose lines end in `\n` or `\r\n`.
    ///
    /// # Errors
    ///
    /// At the first word that is not a value, where the text could be read in two ways, if the
    /// values make no table, or at a limit.
    pub fn read(&self, text: &str) -> Result<Reading, TableError> {
        let work =
            &mut Work::new(&self.limits, text.len() + sg_text::scratch_bytes(text.as_bytes()))?;
        let text = &*sg_text::visible(text.strip_prefix('\u{feff}').unwrap_or(text));
        let first = self.first as u64;
        let table = if let Some(table) = json::find(text) {
            let scan = Scan::of((table.line..).zip(table.values.lines()), work)?;
            let origin = table.origin()?;
            work.note_unused(first, origin.is_some());
            Layout::new(scan, origin.unwrap_or([first; MAX_COORDINATES]), true).read(work)?
        } else {
            let Preamble { titles, heading, body } = Preamble::of(text, self.rows, work)?;
            for (line, title) in titles {
                work.notes.push(format!("Line {line}, {}, was read as a title.", excerpt(title)));
            }
            match heading {
                Some(heading) => columns::read(text, heading, first, work)?,
                None => {
                    let scan = Scan::of((1..).zip(text.lines()).skip(body - 1), work)?;
                    Layout::new(scan, [first; MAX_COORDINATES], self.rows).read(work)?
                }
            }
        };
        Ok(Reading { table, notes: std::mem::take(&mut work.notes) })
    }
}

impl FromStr for Table {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        Self::parse_from(text, 0)
    }
}

impl Table {
    /// Reads values whose coordinates count from `first`, as a [`TableReader`] does, but with
    /// no limit and no word of how they were read.
    ///
    /// # Errors
    ///
    /// At the first word that is not a value, where the text could be read in two ways, or if
    /// the values make no table.
    pub fn parse_from(text: &str, first: usize) -> Result<Self, TableError> {
        let reader = TableReader::new().first(first).limits(Limits::new().memory(usize::MAX));
        Ok(reader.read(text)?.table)
    }
}
