//! Comparing forms.

use super::store::{Form, Forms};
use crate::error::Result;
use crate::{Class, Side};

const MAX_VERDICTS: usize = 1 << 25;

/// A pair of different forms, with a free last bit. It is never 0, which is an empty entry.
#[inline(always)]
fn pair(g: Form, h: Form) -> u64 {
    u64::from(g.0) << 32 | u64::from(h.0) << 1
}

#[inline(always)]
fn slot(pair: u64, slots: usize) -> usize {
    (pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36) as usize & (slots - 1)
}

impl Forms {
    /// Whether `g ≤ h`.
    #[inline(always)]
    pub(crate) fn at_most(&mut self, g: Form, h: Form) -> Result<bool> {
        match self.known_at_most(g, h) {
            Some(verdict) => Ok(verdict),
            None => self.play_difference(g, h),
        }
    }

    /// Whether `side` likes `h` as well as `g`, or better.
    #[inline(always)]
    pub(crate) fn no_better(&mut self, side: Side, g: Form, h: Form) -> Result<bool> {
        let (g, h) = side.pick((g, h), (h, g));
        self.at_most(g, h)
    }

    /// The class of `g - h`.
    pub(crate) fn compare(&mut self, g: Form, h: Form) -> Result<Class> {
        Ok(Class::from_wins(!self.at_most(g, h)?, !self.at_most(h, g)?))
    }

    #[inline(always)]
    fn known_at_most(&self, g: Form, h: Form) -> Option<bool> {
        if g == h {
            return Some(true);
        }
        self.node(g).cuts.at_most(self.node(h).cuts).or_else(|| {
            let pair = pair(g, h);
            let entry = self.verdicts[slot(pair, self.verdicts.len())];
            (entry & !1 == pair).then_some(entry & 1 == 1)
        })
    }

    /// `g ≤ h` unless Left has an option of `g` that is at least `h`, or Right has one of `h`
    /// that is at most `g`.
    fn play_difference(&mut self, g: Form, h: Form) -> Result<bool> {
        self.tick(1)?;
        let verdict = match (self.as_atom(g), self.as_atom(h)) {
            (Some(g), Some(h)) => g.at_most(h),
            _ => {
                let (g, h) = (self.nearer(g, h), self.nearer(h, g));
                let (left, right) =
                    (self.listed(g).span(Side::Left), self.listed(h).span(Side::Right));
                'refuted: {
                    for place in left {
                        if self.at_most(h, self.options[place])? {
                            break 'refuted false;
                        }
                    }
                    for place in right {
                        if self.at_most(self.options[place], g)? {
                            break 'refuted false;
                        }
                    }
                    true
                }
            }
        };
        self.remember(pair(g, h) | u64::from(verdict));
        Ok(verdict)
    }

    /// The least nimber that is remote for `form`: all from it on compare with the form alike.
    pub(super) fn remote_star(&self, form: Form) -> u64 {
        u64::from(self.facts(form).star | 1) + 1
    }

    /// `form`, but if it is an atom with a nimber that is remote for `other`, with the least such.
    #[inline]
    fn nearer(&mut self, form: Form, other: Form) -> Form {
        match self.as_atom(form) {
            Some(atom) if atom.small_star() > self.remote_star(other) => {
                self.atom(atom.with(atom.ups, self.remote_star(other)))
            }
            _ => form,
        }
    }

    #[inline]
    fn remember(&mut self, entry: u64) {
        let slots = self.verdicts.len();
        self.verdicts[slot(entry & !1, slots)] = entry;
        self.new_verdicts += 1;
        if self.new_verdicts > slots / 2 {
            self.grow_verdicts();
        }
    }

    #[cold]
    fn grow_verdicts(&mut self) {
        let slots = 2 * self.verdicts.len();
        self.new_verdicts = 0;
        if slots <= MAX_VERDICTS.min(self.work.memory / 64) {
            for entry in std::mem::replace(&mut self.verdicts, vec![0; slots]) {
                self.verdicts[slot(entry & !1, slots)] = entry;
            }
        }
    }
}
