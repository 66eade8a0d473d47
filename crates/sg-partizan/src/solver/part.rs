//! What the solver asks of a game whose parts have numbers.

use sg_core::Stop;

use crate::Side;
use crate::error::Error;
use crate::forms::{Form, Forms};
use crate::game::Sign;

/// A canonical part by its number, with a [`Sign`], and whether it is the last of its option.
#[derive(Clone, Copy)]
pub(super) struct Part(u32);

impl Part {
    pub(super) const MAX_COUNT: usize = 1 << 29;
    /// An option that leaves no parts. Its number is no position's.
    pub(super) const NOTHING: Self = Self(1);

    #[inline(always)]
    pub(super) fn new(number: u32, sign: Sign, is_last: bool) -> Self {
        Self(number << 3 | (sign as u32) << 1 | u32::from(is_last))
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        (self.0 >> 3) as usize
    }

    #[inline(always)]
    pub(super) fn has(self, sign: Sign) -> bool {
        self.0 >> 1 & 3 == sign as u32
    }

    #[inline(always)]
    pub(super) fn is_last(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Why work ended early. Parts are named by their numbers.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Value(Error),
    Cycle(usize),
    /// The table holds the rules' error.
    Rule(usize),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Value(error)
    }
}

pub(super) type Done<T> = Result<T, Fault>;

/// The forms, and the value of each part by its number.
pub(super) struct Known {
    pub(super) forms: Forms,
    pub(super) values: Vec<Form>,
}

impl Known {
    /// Gives `work` about this many steps. If they are too few, what it has found is kept.
    pub(super) fn trial<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Done<T>,
    ) -> Done<Option<T>> {
        self.forms.work.trial_end = self.forms.work.steps + steps;
        let found = work(self);
        self.forms.work.trial_end = u64::MAX;
        self.forms.stack.clear();
        match found {
            Err(Fault::Value(Error::Stopped(Stop::Nodes))) if self.forms.work.is_trial_over => {
                Ok(None)
            }
            found => found.map(Some),
        }
    }
}

/// What a game tells of a part whose value is not known.
pub(super) struct Hints {
    pub(super) size: u32,
    pub(super) estimate: i32,
    pub(super) is_all_small: bool,
}

pub(super) trait Rules {
    /// Adds the parts of each of `side`'s options to `parts`.
    fn expand(
        &mut self,
        part: usize,
        side: Side,
        known: &mut Known,
        parts: &mut Vec<Part>,
    ) -> Done<()>;

    fn hints(&self, part: usize) -> Hints;

    fn bytes(&self) -> usize;
}
