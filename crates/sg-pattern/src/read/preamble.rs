//! Tells the titles and the heading of a table from its values.

use sg_core::Stop;
use sg_text::is_failed_cell;

use super::cell::{Cell, content, is_filled, is_letters, unquoted, value_rank};
use super::scan::{is_gap, is_marker};
use super::states::Work;

/// The most lines that may come before the values, not counting blanks and comments.
const MAX_LINES: usize = 12;
/// A longer line is neither a title nor a heading.
const MAX_BYTES: usize = 4096;
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The line that names the columns of a CSV file.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) line: usize,
    pub(super) separator: char,
}

pub(super) struct Preamble<'a> {
    pub(super) titles: Vec<(usize, &'a str)>,
    pub(super) heading: Option<Heading>,
    /// The first line below the titles.
    pub(super) body: usize,
}

impl<'a> Preamble<'a> {
    /// Where lines are `rows` of a grid, a heading is one more title.
    pub(super) fn of(text: &'a str, rows: bool, work: &mut Work) -> Result<Self, Stop> {
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            work.tick()?;
            lines.extend(is_filled(line).then_some((number, line)));
            if lines.len() > MAX_LINES || line.len() > MAX_BYTES && is_filled(line) {
                break;
            }
        }
        let count = lines.windows(2).take_while(|pair| is_title(pair[0].1, pair[1].1)).count();
        let headings = (0..count).filter(|_| !rows).filter_map(|place| {
            let (separator, names_values) = heads(content(lines[place].1), lines[place + 1].1)?;
            Some((names_values, place, separator))
        });
        let heading = headings.max();
        let body = count.checked_sub(1).map_or(1, |last| lines[last].0 + 1);
        let length = heading.map_or(count, |(_, place, _)| place);
        let heading =
            heading.map(|(_, place, separator)| Heading { line: lines[place].0, separator });
        lines.truncate(length);
        Ok(Self { titles: lines, heading, body })
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_gap(c) || is_marker(c)).map(unquoted).filter(|word| !word.is_empty())
}

/// Whether a line is mostly words, and is not like `sg[0] = 0` or `values: 0 1 2`.
fn is_title(line: &str, next: &str) -> bool {
    let line = content(line);
    if line.len() > MAX_BYTES {
        return false;
    }
    let is_value = |word: &&str| Cell::of(word).is_some() || is_letters(word);
    let (values, others): (Vec<_>, Vec<_>) = words(line).partition(is_value);
    let opens_with_number = words(line).next().and_then(Cell::of).and_then(Cell::number).is_some();
    let opens_list = line.matches(['[', '(', '{']).count() > line.matches([']', ')', '}']).count();
    let is_entry = line.contains(['=', ':'])
        && !values.is_empty()
        && (line.contains(['[', '(', '{'])
            || values.len() >= others.len() && values.len() > 1
            || words(line).next() == words(next).next());
    let is_prose = others.len() >= values.len()
        && others.iter().any(|word| word.starts_with(char::is_alphabetic))
        && !others.iter().any(|word| is_failed_cell(word));
    is_prose && !opens_with_number && !opens_list && !is_entry
}

/// The separator, if a line names columns that the next could fill, and whether one of the names
/// is known as that of the values.
fn heads(line: &str, next: &str) -> Option<(char, bool)> {
    // Between spaces, a heading matters only where the values do not come last.
    let spaced: Vec<_> = line.trim().split(' ').collect();
    let is_turned =
        matches!(spaced[..], [name, state] if value_rank(name) == Some(0) && state.len() == 1);
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator));
    let separator = separator.or(is_turned.then_some(' '))?;
    let cells = |line: &str| {
        let filled =
            line.trim_end_matches(|c: char| c == separator || c == '"' || c.is_whitespace());
        filled.split(separator).count()
    };
    let names = || line.split(separator).map(|name| unquoted(name.trim()));
    let names_values = names().any(|name| value_rank(name).is_some());
    let is_heading = cells(line) >= 2
        && next.contains(separator)
        && names().all(|name| Cell::of(name).and_then(Cell::number).is_none())
        && (names_values || cells(content(next)) <= cells(line) || next.contains('"'));
    is_heading.then_some((separator, names_values))
}
