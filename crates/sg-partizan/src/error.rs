use std::fmt;
use std::ops::Range;

use sg_core::{RuleError, Stop};

/// The most braces inside one another. Arithmetic recurses along them, and must fit the stack.
pub(crate) const MAX_DEPTH: usize = 500;
/// The largest nimber, and the most ups, whose options are listed.
pub(crate) const MAX_LISTED: u64 = 1024;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a calculation got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A limit was reached.
    Stopped(Stop),
    /// The value has more than 500 braces inside one another.
    TooDeep,
    /// The options of a nimber past `*1024`, or of more than 1024 ups, would have to be listed.
    TooWide,
    /// A thermograph was asked of a value with a denominator past 2^500.
    TooFine,
    /// The count of ups does not fit 63 bits.
    TooManyUps,
    /// Cooling was asked for by a negative amount.
    NegativeCooling,
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => stop.fmt(f),
            Self::TooDeep => {
                write!(f, "the value has more than {MAX_DEPTH} braces inside one another")
            }
            Self::TooWide => write!(
                f,
                "a nimber past *{MAX_LISTED}, or more than {MAX_LISTED} ups, \
                 can be combined only with numbers, ups and nimbers"
            ),
            Self::TooFine => write!(f, "a thermograph takes denominators up to 2^{MAX_DEPTH}"),
            Self::TooManyUps => f.write_str("the count of ups does not fit 63 bits"),
            Self::NegativeCooling => f.write_str("a game is cooled by a number from 0 up"),
        }
    }
}

impl std::error::Error for Error {}

/// Why a position of type `P` got no answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolveError<P> {
    /// The position can come back. Only games that must end have Conway's values.
    Cycle(P),
    /// The rules failed while they listed the options of a position.
    Rule(P, RuleError),
    /// A limit was reached, or a value is too large.
    Value(Error),
}

impl<P> From<Error> for SolveError<P> {
    fn from(error: Error) -> Self {
        Self::Value(error)
    }
}

impl<P: fmt::Debug> fmt::Display for SolveError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cycle(position) => write!(f, "play can repeat: {position:?} can come back"),
            Self::Rule(position, error) => write!(f, "the rules failed at {position:?}: {error}"),
            Self::Value(error) => error.fmt(f),
        }
    }
}

impl<P: fmt::Debug> std::error::Error for SolveError<P> {}

/// Why a text is no value or no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    span: Range<usize>,
    message: String,
    cause: Option<Error>,
}

impl ParseError {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), cause: None }
    }

    pub(crate) fn caused(span: Range<usize>, cause: Error) -> Self {
        Self { span, message: cause.to_string(), cause: Some(cause) }
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What went wrong with the calculation, where the text itself is sound.
    pub fn calculation(&self) -> Option<Error> {
        self.cause
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
