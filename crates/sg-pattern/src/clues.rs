//! What helps a person when no formula fits.

use std::fmt;

use crate::array::sum_by_table;
use crate::emit::words;
use crate::law::Subject;
use crate::sort::sort_by_key;
use crate::table::state_text;
use crate::{Arrays, Table, plot};

/// How many items of a list `Display` shows.
const SHOWN: usize = 40;

const WIDTH: usize = 88;

/// The things to stare at in a table. `Display` shows the start of each list, and the plot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clues {
    /// The losing states in order; only the sorted ones if the table is symmetric.
    pub losing: Vec<Vec<u64>>,
    /// The gaps between losing states or, with more coordinates, the last one less the first.
    pub differences: Vec<i64>,
    /// Each state whose value exceeds all before it, with that value. Empty for outcomes.
    pub records: Vec<(Vec<u64>, u64)>,
    /// A picture in plain text. For arrays it has remarks, if any.
    pub plot: String,
    /// For arrays: each length, with how many arrays of it the table has and how many lose.
    pub lengths: Vec<(usize, u64, u64)>,
}

impl Clues {
    /// Gathers the clues in a table, where no coordinate is negative.
    #[must_use]
    pub fn of(table: &Table) -> Self {
        let part = table.non_negative();
        let table = part.as_ref().unwrap_or(table);
        let coordinates = table.coordinates();
        let mut points = table.points();
        let plot = plot::draw(table, &points);
        if coordinates > 1 && crate::grid::is_symmetric(&points, coordinates) {
            points.retain(|point| point.at[..coordinates].is_sorted());
        }
        let state = |at: &[i128]| at[..coordinates].iter().map(|&c| c as u64).collect::<Vec<_>>();
        let losing: Vec<_> = points
            .iter()
            .filter(|p| table.subject().loses(p.value))
            .map(|p| state(&p.at))
            .collect();
        let differences = if coordinates == 1 {
            losing.windows(2).map(|pair| (pair[1][0] - pair[0][0]) as i64).collect()
        } else {
            losing.iter().map(|at| at[coordinates - 1] as i64 - at[0] as i64).collect()
        };
        let mut records: Vec<(Vec<u64>, u64)> = Vec::new();
        for point in points.iter().filter(|_| table.subject() == Subject::Values) {
            if records.last().is_none_or(|&(_, record)| point.value as u64 > record) {
                records.push((state(&point.at), point.value as u64));
            }
        }
        Self { losing, differences, records, plot, lengths: Vec::new() }
    }

    /// Gathers the losing arrays that have no negative entry, by length. Only the sorted ones
    /// are kept if the order of the entries is seen not to matter.
    #[must_use]
    pub fn of_arrays(arrays: &Arrays) -> Self {
        let plain = || arrays.iter().filter(|(array, _)| array.iter().all(|&entry| entry >= 0));
        let is_symmetric = arrays.is_symmetric(|value| arrays.loses(value).into());
        let mut lengths: Vec<_> =
            arrays.lengths().into_iter().map(|length| (length, 0, 0)).collect();
        let mut losing: Vec<Vec<u64>> = Vec::new();
        for (array, value) in plain().filter(|(array, _)| !is_symmetric || array.is_sorted()) {
            let place = lengths.partition_point(|&(length, ..)| length < array.len());
            lengths[place].1 += 1;
            if arrays.loses(value) {
                lengths[place].2 += 1;
                losing.push(array.iter().map(|entry| entry.unsigned_abs()).collect());
            }
        }
        sort_by_key(&mut losing, |array| array.len() as i128);
        let mut plot = Vec::new();
        if is_symmetric {
            plot.push(
                "The order of the entries makes no difference, so only sorted arrays are shown."
                    .to_owned(),
            );
        }
        if arrays.subject == Subject::Values
            && let Some(sum) = sum_by_table(&arrays.rows(Subject::Values))
        {
            plot.push("Within this table, each array is a sum of its parts:".to_owned());
            plot.extend(words(&sum, 0, false).iter().map(|line| wrapped("  ", &line.one_line())));
        }
        Self {
            losing,
            differences: Vec::new(),
            records: Vec::new(),
            plot: plot.join("\n"),
            lengths,
        }
    }
}

impl fmt::Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unbroken = |state: &[u64]| state_text(state).replace(' ', "");
        for &(length, all, losing) in &self.lengths {
            let arrays = self.losing.iter().filter(|array| array.len() == length);
            let title = format!("Losing arrays of length {length} ({losing} of {all})");
            section(f, &title, arrays.map(|array| format!("{array:?}").replace(' ', "")))?;
        }
        if !self.lengths.is_empty() {
            return f.write_str(&self.plot);
        }
        let is_line = self.losing.first().is_none_or(|state| state.len() == 1);
        let losing = self.losing.iter().map(|state| unbroken(state));
        section(f, &format!("Losing positions ({})", self.losing.len()), losing)?;
        if !self.differences.is_empty() {
            let title =
                if is_line { "Their differences" } else { "Their last coordinate less the first" };
            section(f, title, self.differences.iter().map(i64::to_string))?;
        }
        if !self.records.is_empty() {
            let record = |(state, value): &(Vec<u64>, u64)| {
                format!("g({})={value}", unbroken(state).trim_matches(['(', ')']))
            };
            section(f, "Record values", self.records.iter().map(record))?;
        }
        write!(f, "\n{}", self.plot)
    }
}

fn section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    let mut items: Vec<String> = items.take(SHOWN + 1).collect();
    if let Some(extra) = items.get_mut(SHOWN) {
        *extra = "...".to_owned();
    }
    let list = if items.is_empty() { "none".to_owned() } else { items.join(" ") };
    writeln!(f, "{title}:\n{}", wrapped("  ", &list))
}

/// `text` after `margin`, broken between words, with later lines set in a little further.
pub(crate) fn wrapped(margin: &str, text: &str) -> String {
    let mut lines = vec![margin.to_owned()];
    for (index, word) in text.split(' ').enumerate() {
        let last = lines.len() - 1;
        if index == 0 {
            lines[last] += word;
        } else if lines[last].len() + word.len() < WIDTH {
            lines[last] += &format!(" {word}");
        } else {
            lines.push(format!("{:1$}{word}", "", margin.len() + 2));
        }
    }
    lines.join("\n")
}
