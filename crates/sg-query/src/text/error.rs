use std::fmt;
use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};
use sg_core::{RuleError, Stop};

use super::json;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The characters of a user's text that a message repeats.
const MAX_QUOTED_CHARS: usize = 40;

/// Why a request got no answer: the cause, the place, and often a way out.
#[derive(Clone, Debug)]
pub struct Error(Box<Detail>);

#[derive(Clone, Debug, Default)]
struct Detail {
    kind: Kind,
    message: String,
    hint: Option<String>,
    /// The cause for a front end that has words of its own, and what its sentence mentions.
    code: Option<&'static str>,
    subjects: Vec<String>,
    /// Bytes of `source`, or, until that is known, of the text that was being read.
    span: Option<Range<usize>>,
    source: Option<String>,
    file: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Input,
    Cycle,
    TooLarge,
    Stopped(Stop),
}

/// The text that an [`Error`] is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The request, or the contents of a file.
    pub source: &'a str,
    /// The bytes of `source` that are at fault.
    pub span: Range<usize>,
    /// The file that `source` came from.
    pub file: Option<&'a str>,
}

impl Error {
    /// Bad input. The message starts in lower case and has no full stop.
    #[cold]
    #[inline(never)]
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Detail { message: message.into(), ..Detail::default() }))
    }

    /// Names the cause. The page's `text/` has a sentence in Chinese for each code.
    pub(crate) fn coded(mut self, code: &'static str) -> Self {
        self.0.code = Some(code);
        self
    }

    /// Adds a number or a word that the sentence for the code mentions.
    #[inline(never)]
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.subjects.push(subject.to_string());
        self
    }

    /// Points at bytes of the text that is being read.
    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Forgets a place in text that the user never wrote.
    pub(crate) fn without_place(mut self) -> Self {
        if self.0.source.is_none() {
            self.0.span = None;
        }
        self
    }

    #[inline(never)]
    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Says that the text being read was a file's.
    #[cfg(feature = "rules")]
    pub(crate) fn in_file(mut self, file: &str, source: &str) -> Self {
        self.0.file = Some(file.to_owned());
        self.0.source = Some(source.to_owned());
        self
    }

    /// Says that the text being read started this many bytes into a longer one.
    pub(crate) fn shifted(mut self, offset: usize) -> Self {
        if self.0.source.is_none() {
            self.0.span = self.0.span.take().map(|span| offset + span.start..offset + span.end);
        }
        self
    }

    /// Says that the text being read was the bytes `part` of `source`. An error without a
    /// place of its own points at the whole part, but for the blanks around it.
    pub(crate) fn within(mut self, source: &str, part: Range<usize>) -> Self {
        if self.0.source.is_none() && self.stop().is_none() {
            self = self.shifted(part.start);
            let (text, end) = (&source[part.clone()], part.end);
            let start = end - text.trim_start().len();
            self.0.span.get_or_insert(start..start + text.trim().len());
            self.0.source = Some(source.to_owned());
        }
        self
    }

    /// Turns a core solver's error into words, with `write` for its positions.
    pub(crate) fn from_core<P>(error: sg_core::Error<P>, write: impl Fn(&P) -> String) -> Self {
        match error {
            sg_core::Error::Stopped(stop) => stop.into(),
            sg_core::Error::Rule(position, error) => Self::from_rules(error, || write(&position)),
            sg_core::Error::Cycle(cycle) => {
                Self::from_cycle(cycle.len(), &|place| write(&cycle[place]))
            }
            _ => Self::new("the solver failed"),
        }
    }

    #[inline(never)]
    fn from_cycle(length: usize, write: &dyn Fn(usize) -> String) -> Self {
        let cycle = (0..length).map(|place| Verbatim(write(place))).collect();
        Self::new(sg_core::Error::Cycle(cycle).to_string()).into_cycle()
    }

    /// The failure of a game's rules at a position. One of our own errors comes back as it went.
    pub(crate) fn from_rules(error: RuleError, position: impl FnOnce() -> String) -> Self {
        error.downcast().map_or_else(|error| Self::at_position(error, position()), |error| *error)
    }

    #[inline(never)]
    fn at_position(error: RuleError, position: String) -> Self {
        Self::new(format!("at {position}: {error}"))
    }

    /// Marks the cause as play that can repeat.
    pub(crate) fn into_cycle(mut self) -> Self {
        self.0.kind = Kind::Cycle;
        self.coded("cycle")
    }

    pub(crate) fn is_cycle(&self) -> bool {
        self.0.kind == Kind::Cycle
    }

    /// Marks the cause as a value that is too large to hold, where a search may still succeed.
    pub(crate) fn into_too_large(mut self) -> Self {
        self.0.kind = Kind::TooLarge;
        self.coded("too-large")
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.0.kind == Kind::TooLarge
    }

    /// The limit that was reached, if the input was not at fault.
    pub fn stop(&self) -> Option<Stop> {
        if let Kind::Stopped(stop) = self.0.kind { Some(stop) } else { None }
    }

    /// The cause, without the place and the hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A name for the cause, where it is a common one, and what a sentence about it mentions.
    #[doc(hidden)]
    pub fn code(&self) -> Option<(&'static str, &[String])> {
        Some((self.0.code?, &self.0.subjects))
    }

    /// What to try instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The text at fault.
    pub fn place(&self) -> Option<Place<'_>> {
        let (source, span) = (self.0.source.as_deref()?, self.0.span.as_ref()?);
        let start = source.floor_char_boundary(span.start);
        let span = start..source.ceil_char_boundary(span.end).max(start);
        Some(Place { source, span, file: self.0.file.as_deref() })
    }
}

impl Place<'_> {
    /// The line where the fault starts, from 1.
    pub fn line(&self) -> usize {
        self.source[..self.span.start].matches('\n').count() + 1
    }

    /// The character of that line where the fault starts, from 1.
    pub fn column(&self) -> usize {
        self.source[..self.span.start].chars().rev().take_while(|&c| c != '\n').count() + 1
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        let mut error = Self::new(stop.to_string());
        error.0.kind = Kind::Stopped(stop);
        error.coded("stopped")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place @ Place { file: Some(file), .. }) = self.place() {
            write!(f, "{file}, line {}: ", place.line())?;
        }
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("error", &self.to_string())?;
        if let Some(place) = self.place() {
            map.serialize_entry("column", &place.column())?;
        }
        if let Some(stop) = self.stop() {
            map.serialize_entry("stopped", json::stop_name(stop))?;
        }
        map.end()
    }
}

/// A user's text for a message: in backticks, short, and without control characters.
pub(crate) fn quoted(text: &str) -> String {
    let visible = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let mut chars = text.chars().map(visible);
    let start: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    format!("`{start}{}`", if chars.next().is_some() { "…" } else { "" })
}

/// Text whose `Debug` form has no quotes.
struct Verbatim(String);

impl fmt::Debug for Verbatim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
