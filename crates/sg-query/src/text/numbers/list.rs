//! A list of numbers.

use std::ops::Range;

use sg_core::Natural;

use super::literal::{self, MAX_BITS, MAX_DIGITS, ascii};
use crate::text::error::{Error, Result, quoted};

const MAX_WORDS: usize = 10_000_000;
/// A list holds as much as this many numbers of the largest size.
const MAX_LARGEST: usize = 10;

/// One item of a list, and its place in the text.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    start: usize,
}

impl Word<'_> {
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// An error that points at this word.
    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.span())
    }

    #[inline]
    pub(crate) fn natural(&self) -> Result<Natural> {
        literal::natural(self.text).map_err(|error| error.at(self.span()))
    }

    /// A number from `least` to `most`. `what` names it for the error, as in "a heap".
    pub(crate) fn between(&self, least: u64, most: u64, what: &str) -> Result<u64> {
        let word = || quoted(self.text);
        match self.natural()?.to_u64().filter(|&value| value <= most) {
            Some(value) if value >= least => Ok(value),
            Some(_) => Err(self
                .error(format!("{what} is at least {least}, not {}", word()))
                .coded("too-small")
                .about(least)
                .about(word())),
            None => Err(self
                .error(format!("{what} is at most {most}, not {}", word()))
                .coded("too-great")
                .about(most)
                .about(word())),
        }
    }

    /// A number that may be negative.
    pub(crate) fn integer(&self) -> Result<i64> {
        let magnitude = self.text.strip_prefix(|c| ascii(c) == '-');
        let size = literal::natural(magnitude.unwrap_or(self.text));
        let size = size.map_err(|error| error.at(self.span()))?;
        let size = size.to_u64().and_then(|size| i64::try_from(size).ok());
        let size = size.ok_or_else(|| {
            self.error(format!("{} needs more than 64 bits", quoted(self.text))).coded("too-long")
        })?;
        Ok(if magnitude.is_some() { -size } else { size })
    }
}

/// The numbers of a list such as `3 5 6`, `3,5,6` or `[3, 5, 6]`.
pub(crate) fn naturals(text: &str) -> Result<Vec<Natural>> {
    let mut numbers = Vec::with_capacity(4);
    if plain(text, |number| numbers.push(number.into())).is_some() {
        return Ok(numbers);
    }
    let mut bits = 0;
    let read = |word: &Word| {
        let number = word.natural()?;
        bits += number.bit_len().saturating_sub(64);
        if bits > MAX_LARGEST * MAX_BITS {
            let most = MAX_LARGEST * MAX_DIGITS;
            return Err(word
                .error(format!("the large numbers have more than {most} digits in all"))
                .coded("too-long"));
        }
        Ok(number)
    };
    words(text)?.iter().map(read).collect()
}

/// Reads the form that batches have: word-sized numbers with single spaces between them.
/// Gives their count, or `None` on meeting anything else.
#[inline]
pub(crate) fn plain(text: &str, mut take: impl FnMut(u64)) -> Option<usize> {
    if text.len() > MAX_WORDS {
        return None;
    }
    let (mut count, mut value, mut digits) = (0, 0u64, 0);
    for &byte in text.as_bytes() {
        match byte {
            b'0'..=b'9' if digits < 19 && (value > 0 || digits == 0) => {
                (value, digits) = (value * 10 + u64::from(byte - b'0'), digits + 1);
            }
            b' ' if digits > 0 => {
                take(value);
                (count, value, digits) = (count + 1, 0, 0);
            }
            _ => return None,
        }
    }
    if digits > 0 {
        take(value);
    }
    Some(count + usize::from(digits > 0))
}

/// The items of a list, parted by white space, commas, semicolons or quotes, with or without
/// brackets around them all.
pub(crate) fn words(text: &str) -> Result<Vec<Word<'_>>> {
    let inside = without_brackets(text)?;
    let is_gap = |c: char| c.is_whitespace() || matches!(ascii(c), ',' | ';' | '"' | '\u{feff}');
    let mut words: Vec<Word> = Vec::new();
    for piece in inside.split(is_gap).filter(|piece| !piece.is_empty()) {
        let word = Word { text: piece, start: piece.as_ptr().addr() - text.as_ptr().addr() };
        if let Some(last) = words.last() {
            refuse_empty_cell(text, last.span().end..word.start)?;
            refuse_thousands(text, last, &word)?;
        }
        if words.len() == MAX_WORDS {
            return Err(word.error(format!("a list has at most {MAX_WORDS} items")));
        }
        words.push(word);
    }
    Ok(words)
}

fn without_brackets(text: &str) -> Result<&str> {
    let mut chars = text.trim().chars();
    let closing = match chars.next().map(ascii) {
        Some('[') => ']',
        Some('(') => ')',
        Some('{') => '}',
        _ => return Ok(text),
    };
    if chars.next_back().map(ascii) == Some(closing) {
        return Ok(chars.as_str());
    }
    let start = text.len() - text.trim_start().len();
    Err(Error::new(format!("the list does not end with `{closing}`"))
        .coded("unclosed")
        .at(start..start + 1))
}

/// To skip an empty cell would move every later item to another place.
fn refuse_empty_cell(text: &str, gap: Range<usize>) -> Result<()> {
    if text[gap.clone()].chars().filter(|&c| matches!(ascii(c), ',' | ';')).count() < 2 {
        return Ok(());
    }
    Err(Error::new("an item is missing here")
        .coded("item-missing")
        .at(gap)
        .with_hint("write 0 for an empty heap"))
}

/// `1,000` and `1 000` would be two numbers, which is unlikely to be what was meant.
fn refuse_thousands(text: &str, last: &Word, word: &Word) -> Result<()> {
    let digits = || word.text.chars().map(ascii);
    if digits().next() != Some('0') || !digits().all(|c| c.is_ascii_digit()) {
        return Ok(());
    }
    let after_comma = text[last.span().end..word.start].chars().map(ascii).eq([',']);
    let length = digits().count();
    if length == 3 || (after_comma && length > 1) {
        let span = last.start..word.span().end;
        let both = quoted(&text[span.clone()]);
        return Err(Error::new(format!("{both} looks like a number with a thousands separator"))
            .coded("thousands")
            .about(&both)
            .at(span)
            .with_hint("a comma or a space separates numbers: write a thousand as 1000 or 1_000"));
    }
    Ok(())
}
