//! Tables from CSV: a heading, and then a state and its value in each row.

use std::collections::HashSet;

use sg_text::{Csv, excerpt, title_key};

use super::cell::{Cell, asks_for_losses, content, is_filled, row_error, value_rank, word_error};
use super::preamble::Heading;
use super::states::{Entry, Place, Work};
use crate::table::{Table, TableError};

/// The rows that show what each column is for.
const SAMPLE_ROWS: usize = 4096;
/// What a column may be called that numbers the rows, or that remarks on them.
const INDEX_NAMES: [&str; 8] = ["", "i", "index", "idx", "id", "no", "row", "unnamed0"];
const REMARK_NAMES: [&str; 7] = ["", "remark", "remarks", "note", "notes", "comment", "comments"];

/// The rows below a heading.
struct Rows<'a> {
    csv: Csv<'a>,
    names: Vec<String>,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, heading: Heading) -> Result<Self, TableError> {
        let mut rows = Self { csv: Csv::new(text, heading.separator as u8), names: Vec::new() };
        (1..heading.line).for_each(|_| rows.csv.skip());
        let mut names = Vec::new();
        rows.read(&mut names, 0)?;
        if names.is_empty() {
            let reason = "the heading starts with a carriage return; end lines with LF or CR LF";
            return Err(row_error(heading.line, reason));
        }
        Ok(Self { names, ..rows })
    }

    /// Reads the next row into `cells`, and gives its line. A comment may start in the column
    /// `last_used`, or after it.
    fn next(
        &mut self,
        cells: &mut Vec<String>,
        last_used: usize,
        work: &mut Work,
    ) -> Result<Option<usize>, TableError> {
        while let Some((line, text)) = self.csv.peek() {
            work.tick()?;
            if !is_filled(text) {
                self.csv.skip();
                continue;
            }
            self.read(cells, last_used)?;
            // Files that were joined have their heading again.
            if *cells != self.names {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn read(&mut self, cells: &mut Vec<String>, last_used: usize) -> Result<(), TableError> {
        let (line, text) = self.csv.peek().ok_or(TableError::Empty)?;
        let row = self
            .csv
            .read()
            .map_err(|error| row_error(line, format!("{} {}", excerpt(text), error.problem())))?;
        cells.clear();
        for (column, cell) in row.enumerate() {
            let text =
                if column < last_used || cell.is_quoted { cell.text } else { content(cell.text) };
            cells.push(text.trim().trim_matches('"').to_owned());
            if text.len() < cell.text.len() {
                break;
            }
        }
        Ok(())
    }
}

pub(super) fn read(
    text: &str,
    heading: Heading,
    first: u64,
    work: &mut Work,
) -> Result<Table, TableError> {
    let mut rows = Rows::new(text, heading)?;
    let names = rows.names.clone();
    let (mut cells, mut sample) = (Vec::new(), Vec::new());
    while sample.len() < SAMPLE_ROWS && rows.next(&mut cells, names.len() - 1, work)?.is_some() {
        let row: Vec<_> =
            (0..names.len()).map(|column| cell(cells.get(column)?, heading.separator)).collect();
        work.hold(size_of_val(&row[..]))?;
        sample.push(row);
    }
    let value = value_column(&names, &sample);
    let coordinates = coordinate_columns(&names, value, &sample);
    Table::size_of(&vec![1; coordinates.len().max(1)])?;
    let last_used = coordinates.iter().fold(value, |last, &column| last.max(column));
    let is_inverted = asks_for_losses(&names[value]);

    let (mut rows, mut entries) = (Rows::new(text, heading)?, Vec::new());
    while let Some(line) = rows.next(&mut cells, last_used, work)? {
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if cells.len() <= last_used || filled > names.len() {
            let reason =
                format!("the heading has {} cells, and this row {}", names.len(), cells.len());
            return Err(row_error(line, reason));
        }
        let mut at: Place = [first.saturating_add(entries.len() as u64), 0, 0];
        for (coordinate, &column) in at.iter_mut().zip(&coordinates) {
            let number = cell(&cells[column], heading.separator).and_then(Cell::number);
            *coordinate = number.ok_or_else(|| {
                let [word, name] = [&cells[column], &names[column]].map(|text| excerpt(text));
                row_error(
                    line,
                    format!(
                        "{word} in the column {name} is not a coordinate, which is a whole number"
                    ),
                )
            })?;
        }
        let word = &cells[value];
        let is_truth = ["true", "false"].iter().any(|truth| truth.eq_ignore_ascii_case(word));
        let value = match cell(word, heading.separator) {
            Some(Cell::Outcome(wins)) if is_truth => Cell::Outcome(wins != is_inverted),
            Some(Cell::Number(truth @ (0 | 1))) if is_inverted => Cell::Outcome(truth == 0),
            known => known.ok_or_else(|| word_error(line, word, Some(&names[value])))?,
        };
        entries.push(Entry { at, value, line });
        work.hold(size_of::<Entry>())?;
    }

    let quoted = |column: &usize| excerpt(&names[*column]);
    let states = match &coordinates[..] {
        [] => "in the order of the rows".to_owned(),
        columns => format!("by {}", Vec::from_iter(columns.iter().map(quoted)).join(" and ")),
    };
    let mut unused =
        (0..names.len()).filter(|column| *column != value && !coordinates.contains(column));
    let unused: Vec<_> =
        unused.by_ref().filter(|&column| !names[column].is_empty()).map(|c| quoted(&c)).collect();
    if !unused.is_empty() {
        work.notes.push(format!("These columns are left out: {}.", unused.join(", ")));
    }
    if is_inverted {
        work.notes.push(format!("Under {}, `True` and `1` were read as a loss.", quoted(&value)));
    }
    work.note_unused(first, !coordinates.is_empty());
    let form = format!("the column {} {states}", quoted(&value));
    work.tabulate(coordinates.len().max(1), entries.iter().copied(), &form)
}

/// What a cell says. Between commas, a comma can only group thousands; between semicolons, it is
/// the decimal point.
fn cell(text: &str, separator: char) -> Option<Cell> {
    match (text.split_once(','), separator) {
        (None, _) if text.is_empty() => Some(Cell::Invalid),
        (None, _) => Cell::of(text),
        (Some((_, groups)), ',') if groups.split(',').all(|group| group.len() == 3) => {
            Cell::of(&text.replace(',', ""))
        }
        _ => Cell::of(&text.replace(',', ".")),
    }
}

/// The column with the best name for the values, or else the last that is no remark.
fn value_column(names: &[String], sample: &[Vec<Option<Cell>>]) -> usize {
    let columns = || (0..names.len()).rev();
    let named = columns().filter_map(|column| Some((value_rank(&names[column])?, column)));
    let is_remark = |column: usize| {
        REMARK_NAMES.contains(&&*title_key(&names[column])) && !is_numeric(column, sample)
    };
    let last = || columns().find(|&column| !is_remark(column));
    named.min_by_key(|&(rank, _)| rank).map(|(_, column)| column).or_else(last).unwrap_or(0)
}

fn is_numeric(column: usize, sample: &[Vec<Option<Cell>>]) -> bool {
    let numbers = sample.iter().filter(|row| matches!(row[column], Some(Cell::Number(_))));
    2 * numbers.count() >= sample.len()
}

/// The columns of numbers, less those that number the rows or only go with the values.
fn coordinate_columns(names: &[String], value: usize, sample: &[Vec<Option<Cell>>]) -> Vec<usize> {
    let is_called = |column: usize, known: &[&str]| known.contains(&&*title_key(&names[column]));
    let states = |columns: &[usize]| {
        let state = |row: &Vec<Option<Cell>>| {
            Vec::from_iter(columns.iter().map(|&column| row[column].and_then(Cell::number)))
        };
        sample.iter().map(state).collect::<HashSet<_>>().len()
    };
    let is_value = |column: &usize| value_rank(&names[*column]).is_some();
    let others = (0..names.len()).filter(|&column| column != value);
    let mut columns: Vec<_> = others.clone().filter(|&column| is_numeric(column, sample)).collect();
    // `row` or `g` is a coordinate after all, if the others leave most rows alike.
    let mut plain = columns.clone();
    plain.retain(|column| !is_value(column) && !is_called(*column, &INDEX_NAMES));
    if plain.is_empty() {
        columns.retain(|column| !is_value(column));
    } else if 2 * states(&plain) > states(&columns) {
        columns = plain;
    }
    if columns.is_empty() {
        // Names such as `(1, 2)` are refused as coordinates, since the rows may be in any order.
        let is_named = |column: &usize| !is_value(column) && !is_called(*column, &REMARK_NAMES);
        return others.filter(is_named).take(1).collect();
    }
    let before: Vec<_> = columns.iter().copied().filter(|&column| column < value).collect();
    let heap: Vec<_> =
        columns.iter().copied().filter(|&column| is_called(column, &["n"])).collect();
    // A few rows are told apart by any column.
    let suffices = |fewer: &Vec<usize>| {
        !fewer.is_empty() && sample.len() >= 8 && states(fewer) == states(&columns)
    };
    [heap, before].into_iter().find(suffices).unwrap_or(columns)
}
