//! Reads what a rule's functions return as states, options and endings.

use smallvec::SmallVec;

use crate::codec::{self, Words};
use crate::kind::AGAIN;
use crate::runtime::{Fault, Res, Value, text};
use crate::{Ending, ErrorKind};

/// One option: the words of its parts, side by side.
#[derive(Default)]
pub(crate) struct Listed {
    words: Words,
    /// Where each part ends.
    ends: SmallVec<[usize; 4]>,
    pub(crate) points: i64,
    pub(crate) again: bool,
}

impl Listed {
    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[i64]> + Clone {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.words[std::mem::replace(&mut start, end)..end])
    }

    /// The words of an option that is one state.
    #[inline]
    pub(crate) fn state(&self) -> &[i64] {
        &self.words
    }
}

/// How a rule writes its states.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    /// The number of values in a state, unless the rule takes `*heaps`.
    pub(crate) arity: Option<usize>,
    pub(crate) keeps_bools: bool,
    /// Whether the one parameter is an integer, which may also be written `(n,)`.
    pub(crate) is_number: bool,
    /// Whether the one parameter is annotated as a collection, so that no integer is a state.
    pub(crate) is_array: bool,
    pub(crate) has_ending: bool,
}

impl Form {
    /// A state, or a list of states.
    #[inline]
    pub(crate) fn read_option(self, option: &Value, listed: &mut Listed) -> Res<()> {
        listed.words.clear();
        listed.ends.clear();
        let mut read = |state| {
            self.read_state(state, &mut listed.words)?;
            listed.ends.push(listed.words.len());
            Ok(())
        };
        match option {
            Value::List(states) if let Some(why) = self.against_sum(&states.get()) => {
                let message = format!("{} is a list, which is a sum, {why}", text::sketch(option));
                Err(Fault::new(ErrorKind::Failed, message)
                    .hint("for one state, write tuple(...) around it"))
            }
            Value::List(states) => states.get().iter().try_for_each(read),
            _ => read(option),
        }
    }

    /// Why these parts cannot be a sum.
    #[inline]
    fn against_sum(self, parts: &[Value]) -> Option<&'static str> {
        if self.is_array && parts.iter().any(|part| part.as_small().is_some()) {
            return Some("and its integers are no states");
        }
        (self.has_ending && parts.len() > 1).then_some("and a game with an `ending` has no sums")
    }

    /// `(state, points)`, or `(state, points, "again")`.
    #[inline]
    pub(crate) fn read_scored(self, option: &Value, listed: &mut Listed) -> Res<()> {
        let Value::Tuple(items) = option else { return Err(self.not_scored(option, "")) };
        let items = items.get();
        let (state, points, again) = match &items[..] {
            [state, points] | [state, points, Value::None] => (state, points, false),
            [state, points, Value::Text(word)] if word.get().as_bytes() == AGAIN.as_bytes() => {
                (state, points, true)
            }
            _ => return Err(self.not_scored(option, "")),
        };
        let Some(points) = points.as_small() else {
            return Err(self.not_scored(option, ": its points are no integer of 64 bits"));
        };
        if let Value::List(_) = state {
            return Err(self.not_scored(option, ": a list is a sum, and scores have no sums"));
        }
        (listed.points, listed.again) = (points, again);
        self.read_option(state, listed)
    }

    #[inline]
    pub(crate) fn read_state(self, value: &Value, words: &mut Words) -> Res<()> {
        match (value, self.arity) {
            (Value::Tuple(items), arity) => match (&items.get()[..], arity) {
                (only @ [Value::Int(_)], Some(1)) if self.is_number => self.encode(only, words),
                (_, Some(1)) => self.encode(std::slice::from_ref(value), words),
                (items, Some(arity)) if items.len() != arity => Err(self.not_a_state(value)),
                (items, _) => self.encode(items, words),
            },
            (Value::None, None) | (_, Some(2..)) => Err(self.not_a_state(value)),
            _ => self.encode(std::slice::from_ref(value), words),
        }
    }

    #[inline]
    fn encode(self, values: &[Value], words: &mut Words) -> Res<()> {
        codec::encode(values, self.keeps_bools, words)
    }

    #[cold]
    fn not_a_state(self, value: &Value) -> Fault {
        let count = self.arity.map_or("its".to_owned(), |arity| arity.to_string());
        Fault::new(ErrorKind::Failed, format!("{} is not a state", text::sketch(value)))
            .hint(format!("a state is a tuple of {count} values, and a list is a sum of states"))
    }

    #[cold]
    fn not_scored(self, option: &Value, why: &str) -> Fault {
        let state = if self.arity == Some(1) { "state" } else { "(a, b, ...)" };
        Fault::new(ErrorKind::Failed, format!("{} is not a scored move{why}", text::sketch(option)))
            .hint(format!(
                "write ({state}, points), or ({state}, points, \"{AGAIN}\") for an extra turn"
            ))
    }
}

pub(crate) fn read_ending(value: &Value, is_scored: bool, has_sides: bool) -> Res<Option<Ending>> {
    let ending = match value {
        Value::None => return Ok(None),
        &Value::Int(points) if is_scored => Some(Ending::Points(points)),
        Value::Text(word) if !is_scored => Ending::from_word(&word.get()),
        _ => None,
    };
    if !has_sides && let Some(Ending::Winner(side)) = ending {
        let side = side.as_str();
        let message = format!("`ending` names {side} as the winner, but the file has no sides");
        return Err(
            Fault::new(ErrorKind::Failed, message).hint(format!("write the word as \"{side}\""))
        );
    }
    ending.map(Some).ok_or_else(|| {
        let hint = if is_scored {
            "in a scored game, give None while play goes on, and else the mover's last points"
        } else {
            "give None while play goes on; \"win\", \"loss\" or \"draw\" for the mover; or \
             \"left\" or \"right\" for the winner"
        };
        Fault::new(ErrorKind::Failed, format!("{} is not an ending", text::sketch(value)))
            .hint(hint)
    })
}
