//! From any options to the canonical form (Conway, *On Numbers and Games*, chapter 10).

use super::cut::Cuts;
use super::store::{Form, Forms};
use crate::Side;
use crate::dyadic::{Dyadic, End};
use crate::error::Result;

/// The game that is being simplified. It is no number, and has no dominated option.
struct Draft<'a> {
    sides: [&'a [Form]; 2],
    cuts: Cuts,
}

impl Forms {
    /// The game with these options.
    pub(crate) fn with_options(&mut self, left: &[Form], right: &[Form]) -> Result<Form> {
        let start = self.stack.len();
        self.stack.extend(left.iter().chain(right));
        self.simplify(start, start + left.len())
    }

    /// The game whose options are on the stack: Left's from `start`, and Right's from `middle`.
    /// They are taken off.
    pub(crate) fn simplify(&mut self, start: usize, middle: usize) -> Result<Form> {
        let (mut stack, mut scratch) =
            (std::mem::take(&mut self.stack), std::mem::take(&mut self.scratch));
        let form = self.canonical([&stack[start..middle], &stack[middle..]], &mut scratch);
        stack.truncate(start);
        (self.stack, self.scratch) = (stack, scratch);
        form
    }

    fn canonical(&mut self, sides: [&[Form]; 2], scratch: &mut [Vec<Form>; 4]) -> Result<Form> {
        self.tick(1)?;
        let stops = [self.best_stop(sides[0], Side::Left), self.best_stop(sides[1], Side::Right)];
        if let Some(number) = self.fitting_number(sides, stops)? {
            return Ok(number);
        }
        let [best_left, best_right, left, right] = scratch;
        for (side, best) in [(Side::Left, &mut *best_left), (Side::Right, &mut *best_right)] {
            best.clear();
            for &option in sides[side as usize] {
                self.admit(side, option, best)?;
            }
            best.iter().try_for_each(|&option| self.check_width(option))?;
        }
        self.next_epoch();
        let draft = Draft { sides: [best_left, best_right], cuts: self.cuts_between(stops) };
        self.bypass(&draft, Side::Left, left)?;
        self.bypass(&draft, Side::Right, right)?;
        self.braces(left, right)
    }

    /// The simplicity theorem: if some number is greater than or confused with each of Left's
    /// options, and less than or confused with each of Right's, the game is the simplest such.
    fn fitting_number(
        &mut self,
        sides: [&[Form]; 2],
        mut ends: [(Form, bool); 2],
    ) -> Result<Option<Form>> {
        let [(low, _), (high, _)] = ends;
        if low != Form::NONE && high != Form::NONE && !self.at_most(low, high)? {
            return Ok(None);
        }
        for side in Side::BOTH {
            let (end, is_included) = &mut ends[side as usize];
            if *end != Form::NONE && !self.node(*end).cuts.low.is_exact() {
                for &option in sides[side as usize] {
                    *is_included &= !self.no_better(side, *end, option)?;
                }
            }
        }
        if low == high && low != Form::NONE {
            return Ok((ends[0].1 && ends[1].1).then_some(low));
        }
        if let Some(&number) = self.simplest.get(&ends) {
            return Ok(Some(number));
        }
        let [low, high] = ends.map(|(end, is_included)| {
            (end != Form::NONE).then(|| End { at: self.stop(end, Side::Left), is_included })
        });
        let number = self.number(Dyadic::simplest(low, high));
        self.simplest.insert(ends, number);
        Ok(Some(number))
    }

    /// Adds `option` to `best` unless one there dominates it, and drops those that it dominates.
    #[inline]
    fn admit(&mut self, side: Side, option: Form, best: &mut Vec<Form>) -> Result<()> {
        for &other in best.iter() {
            if self.no_better(side, option, other)? {
                return Ok(());
            }
        }
        let mut kept = 0;
        for place in 0..best.len() {
            best[kept] = best[place];
            kept += usize::from(!self.no_better(side, best[place], option)?);
        }
        best.truncate(kept);
        best.push(option);
        self.tick(kept / 16)
    }

    /// Puts into `options` those of `side` once each reversible one is bypassed: if the opponent
    /// has an answer that is as good for them as the game itself, the options of that answer
    /// stand in its place.
    fn bypass(&mut self, draft: &Draft, side: Side, options: &mut Vec<Form>) -> Result<()> {
        options.clear();
        options.extend_from_slice(draft.sides[side as usize]);
        let mut place = 0;
        while let Some(&option) = options.get(place) {
            let Some(answer) = self.reversal(draft, side, option)? else {
                place += 1;
                continue;
            };
            options.remove(place);
            let count = options.len();
            let mut admitted = 0;
            for next in self.listed(answer).span(side) {
                let (next, last) = (self.options[next], options.last().copied());
                self.admit(side, next, options)?;
                admitted += usize::from(options.last().copied() != last);
            }
            // The options that were dropped may have been before this place.
            place = place.saturating_sub(count + admitted - options.len());
        }
        Ok(())
    }

    fn reversal(&mut self, draft: &Draft, side: Side, option: Form) -> Result<Option<Form>> {
        for place in self.listed(option).span(side.other()) {
            let answer = self.options[place];
            if self.no_better_than_draft(draft, side, answer)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Whether `side` likes the draft as well as `form`, or better.
    #[inline(always)]
    fn no_better_than_draft(&mut self, draft: &Draft, side: Side, form: Form) -> Result<bool> {
        let node = self.node(form);
        let (low, high) = side.pick((node.cuts, draft.cuts), (draft.cuts, node.cuts));
        match low.at_most(high) {
            Some(verdict) => Ok(verdict),
            None if node.marks[side as usize] & !1 == self.epoch => {
                Ok(node.marks[side as usize] & 1 == 1)
            }
            None => self.play_against_draft(draft, side, form),
        }
    }

    fn play_against_draft(&mut self, draft: &Draft, side: Side, form: Form) -> Result<bool> {
        self.tick(1)?;
        let verdict = 'refuted: {
            for &option in draft.sides[side.other() as usize] {
                if self.no_better(side, option, form)? {
                    break 'refuted false;
                }
            }
            for place in self.listed(form).span(side) {
                if self.no_better_than_draft(draft, side.other(), self.options[place])? {
                    break 'refuted false;
                }
            }
            true
        };
        self.nodes[form.index()].marks[side as usize] = self.epoch | u32::from(verdict);
        Ok(verdict)
    }

    fn next_epoch(&mut self) {
        self.epoch = self.epoch.checked_add(2).unwrap_or_else(|| {
            self.nodes.iter_mut().for_each(|node| node.marks = [0; 2]);
            2
        });
    }
}
