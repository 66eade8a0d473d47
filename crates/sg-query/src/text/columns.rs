//! Columns and sentences for explanations.

use std::fmt::Display;

use sg_core::Natural;

/// The most rows of columns; the rest are counted.
pub(crate) const MAX_ROWS: usize = 24;
const MAX_BINARY_DIGITS: usize = 72;
const MAX_CELL_CHARS: usize = 48;

/// Aligns rows of cells under an indent. Columns of digits go to the right.
pub(crate) fn align(rows: &[Vec<String>]) -> String {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let layout = |column| {
        let width = cells(column).map(|cell| cell.chars().count()).max().unwrap_or(0);
        (width, cells(column).all(|cell| cell.chars().all(|c| c.is_ascii_digit() || c == '-')))
    };
    let layout: Vec<_> = (0..count).map(layout).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&layout).map(|(cell, &(width, numeric))| {
            // A format's width ends at 65,535.
            let gap = " ".repeat(width - cell.chars().count());
            if numeric { gap + cell } else { cell.clone() + &gap }
        });
        format!("  {}", padded.collect::<Vec<_>>().join("   ").trim_end())
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The first rows, aligned, and the number of the others.
pub(crate) fn first_rows(mut rows: impl ExactSizeIterator<Item = Vec<String>>) -> String {
    let shown = align(&rows.by_ref().take(MAX_ROWS).collect::<Vec<_>>());
    if rows.len() == 0 { shown } else { format!("{shown}\n  and {} more", rows.len()) }
}

/// Lines under the indent of columns.
pub(crate) fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// Named values over their XOR, in binary where that fits a line, and what the XOR means.
pub(crate) fn xor(values: impl IntoIterator<Item = (String, Natural)>) -> String {
    xor_with(values, |sum| {
        if sum.is_zero() {
            "zero, and every move changes that"
        } else {
            "not zero, and a winning move makes it zero"
        }
    })
}

/// The same columns with another verdict on the XOR.
pub(crate) fn xor_with(
    values: impl IntoIterator<Item = (String, Natural)>,
    verdict: impl Fn(&Natural) -> &'static str,
) -> String {
    let mut values = values.into_iter();
    xor_rows(&mut || values.next(), &verdict)
}

fn xor_rows(
    next: &mut dyn FnMut() -> Option<(String, Natural)>,
    verdict: &dyn Fn(&Natural) -> &'static str,
) -> String {
    let (mut shown, mut sum, mut rest, mut hidden) = (Vec::new(), Natural::ZERO, Natural::ZERO, 0);
    while let Some((name, value)) = next() {
        sum ^= &value;
        if shown.len() < MAX_ROWS {
            shown.push((name, value));
        } else {
            rest ^= &value;
            hidden += 1;
        }
    }
    if hidden > 0 {
        shown.push((format!("XOR of {hidden} more"), rest));
    }
    let bits = shown.iter().map(|(_, value)| value.bit_len()).max().unwrap_or(0).max(1);
    let row = |name: &str, value: &Natural| {
        let binary = (bits <= MAX_BINARY_DIGITS).then(|| format!("{value:0bits$b}"));
        [short(name), short(value)].into_iter().chain(binary).collect::<Vec<_>>()
    };
    let mut rows: Vec<_> = shown.iter().map(|(name, value)| row(name, value)).collect();
    rows.push([row("XOR", &sum), vec![verdict(&sum).to_owned()]].concat());
    align(&rows)
}

/// Text that fits a column: a long one loses its middle.
pub(crate) fn short(text: impl Display) -> String {
    let chars: Vec<char> = text.to_string().chars().collect();
    if chars.len() <= MAX_CELL_CHARS {
        return chars.into_iter().collect();
    }
    let (head, tail) = (&chars[..MAX_CELL_CHARS / 2], &chars[chars.len() - MAX_CELL_CHARS / 3..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

/// A phrase with a capital and a full stop.
pub(crate) fn sentence(phrase: &str) -> String {
    let mut chars = phrase.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}

/// A number of things, such as `1 move` or `3 moves`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
