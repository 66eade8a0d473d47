//! The group: negatives, sums and multiples.

use super::store::{Form, Forms};
use crate::Side;
use crate::error::Result;

impl Forms {
    #[inline]
    pub(crate) fn negative(&mut self, form: Form) -> Result<Form> {
        match self.facts(form).negative {
            Form::NONE => self.negate(form),
            negative => Ok(negative),
        }
    }

    fn negate(&mut self, form: Form) -> Result<Form> {
        self.tick(1)?;
        let negative = match self.as_atom(form) {
            Some(atom) => self.atom(atom.negative()),
            None => self.mapped(form, [Side::Right, Side::Left], Self::negative)?,
        };
        self.facts[form.index()].negative = negative;
        self.facts[negative.index()].negative = form;
        Ok(negative)
    }

    /// The form whose options are the images of those of `sides`, by a map that keeps them
    /// canonical.
    fn mapped(
        &mut self,
        form: Form,
        sides: [Side; 2],
        mut map: impl FnMut(&mut Self, Form) -> Result<Form>,
    ) -> Result<Form> {
        let (start, node) = (self.stack.len(), *self.node(form));
        for place in node.span(sides[0]).chain(node.span(sides[1])) {
            let image = map(self, self.options[place])?;
            self.stack.push(image);
        }
        let mut stack = std::mem::take(&mut self.stack);
        let (left, right) = stack[start..].split_at_mut(node.span(sides[0]).len());
        let form = self.braces(left, right);
        stack.truncate(start);
        self.stack = stack;
        form
    }

    #[inline]
    pub(crate) fn add(&mut self, g: Form, h: Form) -> Result<Form> {
        let (g, h) = (g.min(h), g.max(h));
        if g == Form::ZERO {
            return Ok(h);
        }
        match self.sums.get(&[g, h]) {
            Some(&sum) => Ok(sum),
            None => self.add_anew(g, h),
        }
    }

    fn add_anew(&mut self, g: Form, h: Form) -> Result<Form> {
        self.tick(1)?;
        let sum = if self.node(g).is_atom() && self.node(h).is_atom() {
            self.add_atoms(g, h)?
        } else if self.facts(g).negative == h {
            Form::ZERO
        } else if self.is_number(g) || self.is_number(h) {
            // Number translation: nobody moves in the number, and the options stay canonical.
            let (number, form) = if self.is_number(g) { (g, h) } else { (h, g) };
            self.mapped(form, Side::BOTH, |forms, option| forms.add(option, number))?
        } else {
            self.check_width(g).and(self.check_width(h))?;
            let mut starts = [0; 2];
            for side in Side::BOTH {
                starts[side as usize] = self.stack.len();
                for (moved, other) in [(g, h), (h, g)] {
                    for place in self.listed(moved).span(side) {
                        let option = self.add(self.options[place], other)?;
                        self.stack.push(option);
                    }
                }
            }
            self.simplify(starts[0], starts[1])?
        };
        self.sums.insert([g, h], sum);
        Ok(sum)
    }

    /// Kept apart, so that its temporaries are not in each frame of the recursion.
    #[inline(never)]
    fn add_atoms(&mut self, g: Form, h: Form) -> Result<Form> {
        let [g, h] = [g, h].map(|form| &self.atoms[self.node(form).atom as usize]);
        Ok(self.atom(g.plus(h)?))
    }

    /// The sum of many forms. Atoms go first, where they may cancel, and then the small ones.
    pub(crate) fn sum(&mut self, mut terms: Vec<Form>) -> Result<Form> {
        terms.sort_unstable_by_key(|&form| {
            (!self.node(form).is_atom(), self.facts(form).size, form)
        });
        terms.into_iter().try_fold(Form::ZERO, |sum, term| self.add(sum, term))
    }

    /// By doubling.
    pub(crate) fn multiple(&mut self, form: Form, times: i64) -> Result<Form> {
        let form = if times < 0 { self.negative(form)? } else { form };
        (0..u64::BITS).rev().try_fold(Form::ZERO, |sum, bit| {
            let double = self.add(sum, sum)?;
            if times.unsigned_abs() >> bit & 1 == 1 { self.add(double, form) } else { Ok(double) }
        })
    }
}
