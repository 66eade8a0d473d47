//! The canonical form of a part, from those of all the parts below it.

use super::part::{Done, Fault, Known, Part, Rules};
use crate::Side;
use crate::error::{Error, Result};
use crate::forms::Form;
use crate::game::Sign;
use crate::memory::list_bytes;

/// In the place of the value of a part that is on the stack.
const OPEN: Form = Form(Form::NONE.0 - 1);
/// In the place of the value of a part below which one is too deep. It is not tried again.
pub(super) const TOO_DEEP: Form = Form(Form::NONE.0 - 2);

struct Frame {
    part: usize,
    /// Where the parts of Left's options start, and those of Right's. They end with the stack.
    starts: [usize; 2],
    /// The first of them whose value may be missing.
    next: usize,
}

#[derive(Default)]
struct Stack {
    frames: Vec<Frame>,
    parts: Vec<Part>,
}

/// What a walk does with each part, once it has been through all those below.
pub(super) trait Closer {
    /// The bytes that the walk must leave to others.
    fn held(&self) -> usize;

    /// Gives the part's entry in [`Known::values`], from the parts of each side's options.
    fn close(&mut self, known: &mut Known, part: usize, sides: [&[Part]; 2]) -> Result<Form>;
}

/// Finds each value at once.
struct Simplifier {
    held: usize,
}

impl Closer for Simplifier {
    fn held(&self) -> usize {
        self.held
    }

    #[inline(always)]
    fn close(&mut self, known: &mut Known, _: usize, sides: [&[Part]; 2]) -> Result<Form> {
        known.with_options(sides)
    }
}

impl Known {
    /// The value of a part, if it has been found.
    #[inline]
    pub(super) fn value(&mut self, part: Part) -> Result<Option<Form>> {
        match self.values[part.number()] {
            Form::NONE | OPEN | TOO_DEEP => Ok(None),
            form if part.has(Sign::Minus) => self.forms.negative(form).map(Some),
            form => Ok(Some(form)),
        }
    }

    /// Finds the value of a part. The caller's own tables take `held` bytes.
    pub(super) fn evaluate(
        &mut self,
        part: Part,
        rules: &mut dyn Rules,
        held: usize,
    ) -> Done<Form> {
        self.walk(part, rules, &mut Simplifier { held })?;
        Ok(self.value(part)?.expect("just found"))
    }

    /// Closes a part, after all those below it that have no value.
    pub(super) fn walk(
        &mut self,
        part: Part,
        rules: &mut dyn Rules,
        closer: &mut impl Closer,
    ) -> Done<()> {
        let mut stack = Stack::default();
        self.descend(part.number(), rules, closer, &mut stack).inspect_err(|fault| {
            let is_too_deep = matches!(fault, Fault::Value(Error::TooDeep));
            for frame in &stack.frames {
                self.values[frame.part] = if is_too_deep { TOO_DEEP } else { Form::NONE };
            }
            self.forms.stack.clear();
        })
    }

    fn descend(
        &mut self,
        mut part: usize,
        rules: &mut dyn Rules,
        closer: &mut impl Closer,
        stack: &mut Stack,
    ) -> Done<()> {
        loop {
            match self.values[part] {
                OPEN => return Err(Fault::Cycle(part)),
                TOO_DEEP => return Err(Error::TooDeep.into()),
                Form::NONE => {
                    let stacks = list_bytes(&stack.frames) + list_bytes(&stack.parts);
                    self.forms.work.other_bytes = closer.held() + rules.bytes() + stacks;
                    let left = stack.parts.len();
                    rules.expand(part, Side::Left, self, &mut stack.parts)?;
                    let right = stack.parts.len();
                    rules.expand(part, Side::Right, self, &mut stack.parts)?;
                    stack.frames.push(Frame { part, starts: [left, right], next: left });
                    self.values[part] = OPEN;
                }
                _ => {}
            }
            part = loop {
                let Some(frame) = stack.frames.last_mut() else { return Ok(()) };
                let is_missing = |part: &Part| self.values[part.number()] >= TOO_DEEP;
                if let Some(skipped) = stack.parts[frame.next..].iter().position(is_missing) {
                    frame.next += skipped;
                    break stack.parts[frame.next].number();
                }
                let [left, right] = frame.starts;
                let sides = [&stack.parts[left..right], &stack.parts[right..]];
                self.values[frame.part] = closer.close(self, frame.part, sides)?;
                stack.parts.truncate(left);
                stack.frames.pop();
            };
        }
    }

    /// The form with these options, whose parts all have values.
    pub(super) fn with_options(&mut self, [left, right]: [&[Part]; 2]) -> Result<Form> {
        let (start, middle) = (self.push_options(left)?, self.push_options(right)?);
        self.forms.simplify(start, middle)
    }

    /// Puts the value of each option on the stack of forms, and tells where they start.
    fn push_options(&mut self, parts: &[Part]) -> Result<usize> {
        let (start, mut sum) = (self.forms.stack.len(), Form::ZERO);
        for &part in parts {
            let value = self.value(part)?.expect("found before its parent");
            sum = self.forms.add(sum, value)?;
            if part.is_last() {
                self.forms.stack.push(std::mem::replace(&mut sum, Form::ZERO));
            }
        }
        Ok(start)
    }
}
