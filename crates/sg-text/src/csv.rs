//! The rows of a CSV file.

use std::fmt;
use std::io::{Read, Take};

/// The longest row, which also bounds what a quotation mark that is never closed can swallow.
const MAX_ROW_BYTES: usize = 1 << 18;

/// Reads rows as RFC 4180 defines them, and lets the caller pass over lines that are not rows.
///
/// ```
/// let mut csv = sg_text::Csv::new("# \"notes\na,\"b,\nc\"\n", b',');
/// assert_eq!(csv.peek(), Some((1, "# \"notes")));
/// csv.skip();
/// assert!(csv.read()?.map(|cell| cell.text).eq(["a", "b,\nc"]));
/// assert_eq!(csv.peek(), None);
/// # Ok::<(), sg_text::CsvError>(())
/// ```
///
/// Lines end in `\n` or `\r\n`, as those of a [`Text`](crate::Text) do.
#[derive(Debug)]
pub struct Csv<'a> {
    rest: &'a str,
    line: usize,
    separator: u8,
    /// A reader whose next row is that of `rest`, and the text that it started on.
    reader: Option<(csv::Reader<Take<&'a [u8]>>, &'a str)>,
    record: csv::StringRecord,
}

/// One cell of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// Without its quotation marks, but with any spaces.
    pub text: &'a str,
    /// Whether quotation marks stood round all of it.
    pub is_quoted: bool,
}

/// Why some lines are not a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CsvError {
    /// A quotation mark would take in the lines below it.
    #[non_exhaustive]
    Unclosed {
        /// Where the row starts, counted from 1.
        line: usize,
    },
    /// The row has more than 256 KiB.
    #[non_exhaustive]
    TooLong {
        /// Where the row starts, counted from 1.
        line: usize,
    },
}

impl CsvError {
    /// What the line does wrong, for a message that names the line in its own way.
    #[doc(hidden)]
    pub fn problem(self) -> String {
        match self {
            Self::Unclosed { .. } => "opens a quotation mark that it does not close".to_owned(),
            Self::TooLong { .. } => {
                format!("starts a row of more than {} KiB", MAX_ROW_BYTES >> 10)
            }
        }
    }
}

impl fmt::Display for CsvError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Unclosed { line } | Self::TooLong { line }) = self;
        write!(f, "line {line} {}", self.problem())
    }
}

impl std::error::Error for CsvError {}

impl<'a> Csv<'a> {
    /// The rows of `text`, whose cells are divided by `separator`, a character of ASCII.
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self { rest: text, line: 1, separator, reader: None, record: csv::StringRecord::new() }
    }

    /// The next line and its number, from 1. A row that starts there may go on below it.
    #[inline]
    pub fn peek(&self) -> Option<(usize, &'a str)> {
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let line = &self.rest[..end];
        (!self.rest.is_empty()).then(|| (self.line, line.strip_suffix('\r').unwrap_or(line)))
    }

    /// Passes over the next line, in which a quotation mark means nothing.
    #[inline]
    pub fn skip(&mut self) {
        let Some((_, line)) = self.peek() else { return };
        // To start a new reader costs as much as hundreds of rows.
        if self.reader.is_none() || line.contains('"') || self.read().is_err() {
            self.reader = None;
            self.advance(line.len());
        }
    }

    /// The cells of the row that starts on the next line. An empty line has none, nor has the
    /// end of the text, which [`peek`](Self::peek) tells from it.
    ///
    /// # Errors
    ///
    /// If no row starts there. The line is then still the next.
    pub fn read(&mut self) -> Result<impl Iterator<Item = Cell<'_>> + Clone, CsvError> {
        let row = self.parse().inspect_err(|_| self.reader = None)?;
        self.line += row.bytes().filter(|&byte| byte == b'\n').count();
        self.advance(row.len());
        Ok(cells(&self.record, row).map(|(cell, _)| cell))
    }

    /// Fills the record, and gives its text without the last line break.
    fn parse(&mut self) -> Result<&'a str, CsvError> {
        if self.rest.is_empty() || self.rest.starts_with(['\r', '\n']) {
            self.record.clear();
            return Ok("");
        }
        let too_long = CsvError::TooLong { line: self.line };
        let (reader, start) = self.reader.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(self.separator);
            (builder.from_reader(self.rest.as_bytes().take(0)), self.rest)
        });
        reader.get_mut().set_limit(MAX_ROW_BYTES as u64 + 2);
        // Text fails to be text only where the limit cuts a character.
        reader.read_record(&mut self.record).map_err(|_| too_long)?;
        let length = reader.position().byte() as usize - (start.len() - self.rest.len());
        let row = self.rest.get(..length).ok_or(too_long)?;
        let row = row.strip_suffix(['\r', '\n']).unwrap_or(row);
        // Where the limit cuts the first line, its quotation mark may well close further on.
        let is_cut = row.len() > MAX_ROW_BYTES && !row.contains('\n');
        if !is_cut
            && row.contains('"')
            && cells(&self.record, row).any(|(_, is_unclosed)| is_unclosed)
        {
            return Err(CsvError::Unclosed { line: self.line });
        }
        if row.len() > MAX_ROW_BYTES { Err(too_long) } else { Ok(row) }
    }

    /// Moves past `bytes`, and the line break after them.
    #[inline]
    fn advance(&mut self, bytes: usize) {
        let rest = &self.rest[bytes..];
        let rest = rest.strip_prefix('\r').unwrap_or(rest);
        (self.rest, self.line) = (rest.strip_prefix('\n').unwrap_or(rest), self.line + 1);
    }
}

/// Each cell, and whether its quotation mark ran on without an end. The `csv` crate takes any
/// text as a row, and tells neither.
fn cells<'r>(
    record: &'r csv::StringRecord,
    row: &'r str,
) -> impl Iterator<Item = (Cell<'r>, bool)> + Clone {
    record.iter().scan(0, move |at, text| {
        let start = *at;
        let opens = row.as_bytes().get(start) == Some(&b'"');
        let end = start + text.len() + if opens { 2 + text.matches('"').count() } else { 0 };
        *at = end + 1;
        let is_quoted = opens && row.as_bytes().get(end - 1) == Some(&b'"');
        let is_unclosed = opens && !is_quoted && (end > row.len() || text.contains('\n'));
        Some((Cell { text, is_quoted }, is_unclosed))
    })
}
