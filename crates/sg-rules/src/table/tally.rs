//! Receives a state's options: marks the values that are known, and keeps the other options.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::marks::Marks;
use super::memo::{Cell, INVALID, MARK, Memo};

/// Options that have a part without a value. It is a stack, so that a line of play can keep
/// those of each of its states.
#[derive(Default)]
pub(super) struct Waiting {
    words: Vec<i64>,
    /// Where each part's words end.
    parts: Vec<usize>,
    /// Where each option's parts end.
    ends: Vec<usize>,
}

/// The range that ends at `ends[place]`.
#[inline]
pub(super) fn piece(ends: &[usize], place: usize) -> Range<usize> {
    place.checked_sub(1).map_or(0, |before| ends[before])..ends[place]
}

impl Waiting {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps the first `len` options.
    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        self.ends.truncate(len);
        self.parts.truncate(self.ends.last().copied().unwrap_or(0));
        self.words.truncate(self.parts.last().copied().unwrap_or(0));
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn words(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub(super) fn push<'p>(&mut self, parts: impl Iterator<Item = &'p [i64]>) {
        for part in parts {
            self.words.extend(part.iter().copied());
            self.parts.push(self.words.len());
        }
        self.ends.push(self.parts.len());
    }

    /// The parts of an option.
    #[inline]
    pub(super) fn option(&self, place: usize) -> impl Iterator<Item = &[i64]> + Clone {
        piece(&self.ends, place).map(|part| &self.words[piece(&self.parts, part)])
    }

    pub(super) fn bytes(&self) -> usize {
        8 * (self.words.capacity() + self.parts.capacity() + self.ends.capacity())
    }
}

/// What the memo says of an option.
pub(super) enum Lookup {
    Value(Cell),
    Invalid,
    Unknown,
}

impl Memo {
    #[inline(always)]
    pub(super) fn judge<'a>(&self, parts: impl Iterator<Item = &'a [i64]>) -> Lookup {
        let (mut sum, mut marks) = (0, 0);
        for part in parts {
            let cell = self.get(part);
            if cell == INVALID {
                return Lookup::Invalid;
            }
            (sum, marks) = (sum ^ cell, marks | cell);
        }
        if marks < MARK { Lookup::Value(sum) } else { Lookup::Unknown }
    }
}

pub(crate) struct Tally<'a> {
    pub(super) memo: &'a Memo,
    pub(super) marks: &'a mut Marks,
    pub(super) waiting: &'a mut Waiting,
    /// It breaks once this many parts wait.
    pub(super) room: usize,
    /// The options so far.
    pub(super) count: u64,
}

impl Tally<'_> {
    #[inline]
    pub(super) fn restart(&mut self) {
        self.marks.reset(self.memo.ceiling());
        self.waiting.clear();
    }

    pub(super) fn is_full(&self) -> bool {
        self.waiting.parts.len() >= self.room
    }

    /// Takes an option by its parts.
    #[inline(always)]
    pub(crate) fn option<'p>(
        &mut self,
        parts: impl Iterator<Item = &'p [i64]> + Clone,
    ) -> ControlFlow<()> {
        self.count += 1;
        match self.memo.judge(parts.clone()) {
            Lookup::Value(value) => self.marks.bytes[value as usize] = self.marks.stamp,
            Lookup::Invalid => {}
            Lookup::Unknown => return self.wait(parts),
        }
        Continue(())
    }

    /// Takes options out of a batch, which is left empty.
    pub(super) fn take(&mut self, batch: &mut Waiting) -> ControlFlow<()> {
        let parts = (0..batch.parts.len()).map(|part| &batch.words[piece(&batch.parts, part)]);
        self.memo.scattered.fetch(parts);
        let flow = (0..batch.len()).try_for_each(|place| self.option(batch.option(place)));
        batch.clear();
        flow
    }

    #[inline(never)]
    fn wait<'p>(&mut self, parts: impl Iterator<Item = &'p [i64]>) -> ControlFlow<()> {
        self.waiting.push(parts);
        if self.is_full() { Break(()) } else { Continue(()) }
    }
}
