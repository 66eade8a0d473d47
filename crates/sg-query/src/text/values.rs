//! Partizan values as text, and the words that name the player to move.

use std::fmt::{self, Write};

use sg_partizan::{Class, ParseError, Side, Value};

use super::error::Error;

/// The most characters of a value in a column, in a line for people, and in JSON.
pub(crate) const MAX_IN_COLUMN: usize = 200;
pub(crate) const MAX_IN_LINE: usize = 2000;
pub(crate) const MAX_IN_JSON: usize = 16 << 20;

/// What ends the text of a value that is too long.
const CUT: &str = "… (cut)";

/// Text that refuses to grow past a length: a value may be exponentially longer than its memory.
struct Bounded(String, usize);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.1 - self.0.len();
        self.0.push_str(&text[..text.floor_char_boundary(room)]);
        if text.len() > room { Err(fmt::Error) } else { Ok(()) }
    }
}

/// The whole text, or as an error, its first `most` characters and a word that says so.
pub(crate) fn within(text: fmt::Arguments, most: usize) -> Result<String, String> {
    let mut out = Bounded(String::new(), most);
    if out.write_fmt(text).is_ok() { Ok(out.0) } else { Err(out.0 + CUT) }
}

/// A value in the short forms that people use.
pub(crate) fn short(value: &Value, most: usize) -> String {
    within(format_args!("{value}"), most).unwrap_or_else(|cut| cut)
}

/// A value in full braces, for programs.
pub(crate) fn full(value: &Value, most: usize) -> String {
    within(format_args!("{value:#}"), most).unwrap_or_else(|cut| cut)
}

/// A value as people write it: cut to a line, or whole up to the limit of JSON.
#[doc(hidden)]
pub fn value_text(value: &Value, is_whole: bool) -> String {
    short(value, if is_whole { MAX_IN_JSON } else { MAX_IN_LINE })
}

/// How a value of this class compares with 0, and who then wins.
pub(crate) fn meaning(class: Class) -> &'static str {
    match class {
        Class::Left => "is greater than 0, so Left wins whoever starts",
        Class::Right => "is less than 0, so Right wins whoever starts",
        Class::Next => "is confused with 0, so whoever starts wins",
        Class::Previous => "is 0, so whoever starts loses",
    }
}

/// A position with the player to move after it.
pub(crate) fn with_mover(position: &str, mover: Side) -> String {
    format!("{position} {}", mover.as_str())
}

/// Splits off a last word that is among Left's or Right's `names`.
pub(crate) fn without_mover<'a>(text: &'a str, names: [&str; 2]) -> (&'a str, Option<Side>) {
    let (before, word) =
        text.trim_end().rsplit_once(char::is_whitespace).unwrap_or(("", text.trim()));
    let is_named =
        |&side: &Side| names[side as usize].split(' ').any(|name| word.eq_ignore_ascii_case(name));
    Side::BOTH.into_iter().find(is_named).map_or((text, None), |side| (before, Some(side)))
}

impl From<sg_partizan::Error> for Error {
    fn from(error: sg_partizan::Error) -> Self {
        match error {
            sg_partizan::Error::Stopped(stop) => stop.into(),
            error => Self::new(error.to_string()).into_too_large(),
        }
    }
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        error
            .calculation()
            .map_or_else(|| Self::new(error.to_string()).coded("unreadable"), Self::from)
            .at(error.span())
    }
}
