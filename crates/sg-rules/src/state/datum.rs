use std::collections::BinaryHeap;
use std::fmt;

use dashu_int::IBig;

use super::code::{self, Reader, Token};

/// A value of Python's that a state can hold, or that a rule's `start` can be given.
///
/// It is written as Python would.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Datum {
    /// `None`.
    None,
    /// `True` or `False`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// An integer beyond 64 bits, in decimal.
    Big(String),
    /// A string of ASCII characters.
    Text(String),
    /// A tuple.
    Tuple(Vec<Datum>),
    /// A frozenset.
    Set(Vec<Datum>),
    /// A list. It can change, so it is for `start` alone.
    List(Vec<Datum>),
}

impl Datum {
    /// The values up to the next end.
    pub(super) fn read_all(reader: &mut Reader) -> Vec<Self> {
        let next = || {
            Some(match reader.token() {
                Token::End => return None,
                Token::None => Self::None,
                Token::Bool(truth) => Self::Bool(truth),
                Token::Int(number) => Self::Int(number),
                Token::Big(bytes) => Self::Big(IBig::from_le_bytes(bytes).to_string()),
                Token::Text(bytes) => Self::Text(String::from_utf8_lossy(bytes).into_owned()),
                Token::Tuple => Self::Tuple(Self::read_all(reader)),
                Token::Mask(mask) => Self::Set(code::members(mask).map(Self::Int).collect()),
                Token::Set => Self::Set(BinaryHeap::from(Self::read_all(reader)).into_sorted_vec()),
            })
        };
        std::iter::from_fn(next).collect()
    }
}

/// Values with a comma and a space between each two.
pub(super) fn joined(values: &[Datum]) -> String {
    values.iter().map(Datum::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => write!(f, "{number}"),
            Self::Big(digits) => f.write_str(digits),
            Self::Text(text) => {
                f.write_str("\"")?;
                text.chars().try_for_each(|c| match c {
                    '"' | '\\' => write!(f, "\\{c}"),
                    '\n' => f.write_str("\\n"),
                    _ if c.is_ascii_control() => write!(f, "\\x{:02x}", u32::from(c)),
                    _ => write!(f, "{c}"),
                })?;
                f.write_str("\"")
            }
            Self::Tuple(items) if items.len() == 1 => write!(f, "({},)", items[0]),
            Self::Tuple(items) => write!(f, "({})", joined(items)),
            Self::Set(members) if members.is_empty() => f.write_str("frozenset()"),
            Self::Set(members) => write!(f, "{{{}}}", joined(members)),
            Self::List(items) => write!(f, "[{}]", joined(items)),
        }
    }
}
