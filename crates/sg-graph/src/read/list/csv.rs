//! The rows under a header, which are CSV as RFC 4180 defines it.

use std::borrow::Cow;

use sg_text::{Cell, Csv, excerpt, is_failed_cell, is_rule};

use super::body::Body;
use super::marks::{comment_sign, without_quotes};
use super::row::{Line, Row, Shape, content, plain_pair};
use crate::read::builder::Builder;
use crate::read::remark::{ReadError, Remark};

/// Reads what follows the `header` of `text`.
pub(super) fn read<'a>(
    text: &'a str,
    header: Line,
    separator: char,
    body: &mut Body<'a>,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let mut csv = Csv::new(text, separator as u8);
    let mut rows = Rows { text, separator, signs_start_names: [None; 2], doubts: Vec::new() };
    while let Some((number, text)) = csv.peek() {
        let line = Line { number, text };
        // Nearly every row of a large file is two plain words, which need no parser.
        if number > header.number && plain_pair(text).is_some() {
            csv.skip();
            body.read(line, builder)?;
            continue;
        }
        builder.count(1)?;
        // Markdown has a rule under its header. Elsewhere such a line could join two boards.
        let is_under = number == header.number + 1 && separator == '|' && !text.contains('+');
        if number <= header.number
            || is_under && is_rule(text)
            || rows.is_no_row(line, body, builder)
        {
            csv.skip();
            continue;
        }
        if rows.is_typed(line) {
            csv.skip();
            body.read(line, builder)?;
            continue;
        }
        let cells = csv.read().map_err(|error| line.remark(error.problem()))?;
        let mut fields = Vec::new();
        for (column, cell) in cells.enumerate() {
            let is_name = body.columns.ends().contains(&column);
            let may_end = column >= body.columns.last_used() && !cell.is_quoted;
            let comment = comment_in(cell.text).filter(|_| may_end);
            if is_name && is_failed_cell(cell.text.trim()) {
                return Err(line.remark("has a spreadsheet's error in place of a vertex").into());
            }
            if is_name && let Some(doubt) = doubt(cell, comment.is_some(), may_end) {
                rows.remark_once(number, cell.text, doubt, builder);
            }
            let text = cell.text[..comment.unwrap_or(cell.text.len())].trim();
            fields.push(if cell.is_quoted { Cow::from(text) } else { without_quotes(text) });
            if comment.is_some() {
                break;
            }
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        let picked = body.columns.pick(line, &mut fields, separator)?;
        body.columns.add_edge(picked, number, builder)?;
    }
    Ok(())
}

struct Rows<'a> {
    text: &'a str,
    separator: char,
    /// Whether `#` and `//` start names in later columns, once that has been asked.
    signs_start_names: [Option<bool>; 2],
    /// The kinds of doubt that have had their remark.
    doubts: Vec<&'static str>,
}

impl Rows<'_> {
    /// Whether a line is blank, a comment or the header again.
    fn is_no_row(&mut self, line: Line, body: &Body, builder: &mut Builder) -> bool {
        if content(line.text).is_none() || body.repeats_header(line, builder) {
            return true;
        }
        let text = line.text.trim_start_matches([' ', self.separator]);
        let Some(sign) = comment_sign(text) else { return false };
        let unquoted = line.text.split('"').step_by(2);
        let is_open = line.text.matches('"').count() % 2 == 1;
        let cells = 1 + unquoted.map(|part| part.matches(self.separator).count()).sum::<usize>();
        if !starts_a_name(&text[sign.len()..], sign) || !is_open && !body.columns.fits(cells) {
            return true;
        }
        let is_row = sign == "%" || self.starts_names(sign);
        let doubt = match is_row {
            true => "was read as an edge, not as a comment",
            false => "was read as a comment, not as an edge; quotes would make it one",
        };
        self.remark_once(line.number, line.text, doubt, builder);
        !is_row
    }

    fn starts_names(&mut self, sign: &str) -> bool {
        *self.signs_start_names[usize::from(sign == "#")].get_or_insert_with(|| {
            let start = format!("{}{sign}", self.separator);
            let mut places = self.text.match_indices(&start);
            places.any(|(at, _)| starts_a_name(&self.text[at + start.len()..], sign))
        })
    }

    /// Whether a line has what only an edge list has: another separator, or one that is inside
    /// brackets or after `, "`, as in `(1, 2),(0, 2)`.
    fn is_typed(&self, line: Line) -> bool {
        if !line.text.contains(self.separator) {
            return !line.text.starts_with('"') || Row::of(line).is_ok();
        }
        let is_cut = |cell: &str| {
            let opens = cell.starts_with(" \"") || cell.trim().starts_with(['(', '[', '{']);
            opens && !cell.trim_end().ends_with(['"', ')', ']', '}'])
        };
        let mut row = Row::new();
        line.text.split(self.separator).any(is_cut)
            && row.split(line, Some(self.separator)).is_ok()
            && row.shape == Shape::Columns(self.separator)
            && row.filled().nth(1).is_some()
    }

    fn remark_once(&mut self, line: usize, text: &str, doubt: &'static str, builder: &mut Builder) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
            builder.remark(Remark::new(line, format!("{} {doubt}", excerpt(text))));
        }
    }
}

/// Whether what follows a comment's `sign` makes a name of it.
fn starts_a_name(after: &str, sign: &str) -> bool {
    after.starts_with(|c: char| !c.is_whitespace() && !sign.contains(c))
}

/// Where a comment starts in a cell: at a sign that stands as a word of its own.
fn comment_in(cell: &str) -> Option<usize> {
    let mut signs = cell.match_indices(['#', '/']).map(|(at, _)| at);
    signs.find(|&at| {
        let word = cell[at..].split(' ').next();
        matches!(word, Some("#" | "//")) && cell[..at].ends_with(' ')
    })
}

/// What to say of a name that could be read in another way.
fn doubt(cell: Cell, has_comment: bool, may_end: bool) -> Option<&'static str> {
    if cell.is_quoted {
        (cell.text.trim() != cell.text).then_some("was read without the spaces at its ends")
    } else if has_comment {
        Some("was read as a name and a comment, not as one name; quotes would make it one")
    } else {
        (may_end && cell.text.trim().contains(" #"))
            .then_some("was read as one name, not as a name and a comment")
    }
}
