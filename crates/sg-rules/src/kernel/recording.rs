use std::ops::ControlFlow::{self, Break, Continue};

use super::Receiver;

/// More options than fit here are left to the interpreter, which needs no memory for them.
const MOST_NUMBERS: usize = 1 << 16;

/// Keeps a kernel's options for a caller who takes them one by one.
#[derive(Default)]
pub(crate) struct Recording {
    numbers: Vec<i64>,
    /// For each option, the count of its numbers and the width of its parts. Both fit while the
    /// recording is whole.
    shapes: Vec<(u16, u16)>,
}

impl Recording {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.numbers.clear();
        self.shapes.clear();
    }

    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        self.numbers.len().max(self.shapes.len()) < MOST_NUMBERS
    }

    /// Each option as [`Receiver::one`] had it.
    #[inline]
    pub(crate) fn options(&self) -> impl Iterator<Item = (&[i64], usize)> {
        let mut rest = &self.numbers[..];
        self.shapes.iter().map(move |&(count, width)| {
            (rest.split_off(..usize::from(count)).unwrap_or_default(), width.into())
        })
    }
}

impl Receiver for Recording {
    #[inline(always)]
    fn one(&mut self, numbers: &[i64], width: usize) -> ControlFlow<()> {
        self.numbers.extend(numbers.iter().copied());
        self.shapes.push((numbers.len() as u16, width as u16));
        if self.is_whole() { Continue(()) } else { Break(()) }
    }
}
