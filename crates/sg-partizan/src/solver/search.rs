//! The winner of a sum, without its value.
//!
//! Small parts are replaced by their canonical forms, which are their simplest equal games. Left
//! is always to move: after each move, the sum is negated.

use super::items::{Item, Items};
use super::part::{Done, Fault, Known, Part, Rules};
use super::summary::Summary;
use super::transpositions::Transpositions;
use crate::Side;
use crate::forms::Form;
use crate::memory::list_bytes;

const NODES_BETWEEN_CHECKS: u64 = 64;
const FIRST_TRIAL_STEPS: u64 = 20_000;

/// A sum as the caller gives it.
#[derive(Default)]
pub(super) struct Root {
    pub(super) parts: Vec<Part>,
    pub(super) forms: Vec<Form>,
}

#[derive(Clone, Copy)]
struct Child {
    rank: i64,
    /// The place in the sum of the item in which the move is made.
    place: u32,
    step: u32,
}

/// A sum that is being searched. Its negative and its untried moves are on the stacks.
struct Frame {
    sum: usize,
    children: usize,
    /// The item of the move that is being tried.
    moved: Item,
}

pub(super) struct Search {
    items: Items,
    proved: Transpositions,
    frames: Vec<Frame>,
    sums: Vec<Item>,
    children: Vec<Child>,
    /// The sum at hand.
    sum: Vec<Item>,
    /// For each place in a sum, the summary of the items after it.
    later: Vec<Summary>,
    two_behind: Form,
    nodes: u64,
}

impl Search {
    pub(super) fn new(known: &mut Known) -> Self {
        Self {
            items: Items::new(),
            proved: Transpositions::default(),
            frames: Vec::new(),
            sums: Vec::new(),
            children: Vec::new(),
            sum: Vec::new(),
            later: Vec::new(),
            two_behind: known.forms.number((-2).into()),
            nodes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.items.bytes()
    }

    /// The place of a sum that `starter` loses, if there is one.
    ///
    /// Values shorten the search, but each size of part costs about twice the last. So the work
    /// goes in ever longer trials, and between them the level of the parts that get values moves
    /// so that both kinds of work stay in proportion. Nothing that a trial proves is lost.
    pub(super) fn find_lost(
        &mut self,
        roots: &[Root],
        starter: Side,
        known: &mut Known,
        rules: &mut dyn Rules,
    ) -> Done<Option<usize>> {
        let (mut length, mut spent, mut on_values) = (FIRST_TRIAL_STEPS, 0, 0);
        loop {
            self.items.value_steps = 0;
            if let Some(found) =
                known.trial(length, |it| self.try_roots(roots, starter, it, rules))?
            {
                return Ok(found);
            }
            (spent, on_values) = (spent + length, on_values + self.items.value_steps);
            let level = self.items.level();
            if on_values < spent / 7 && self.items.value_steps < length / 2 {
                self.items.set_level(level + 1 + level / 8);
            } else if on_values > spent - spent / 5 && self.items.value_steps > length - length / 16
            {
                self.items.set_level(level.saturating_sub(1));
            }
            length += length / 4;
        }
    }

    fn try_roots(
        &mut self,
        roots: &[Root],
        starter: Side,
        known: &mut Known,
        rules: &mut dyn Rules,
    ) -> Done<Option<usize>> {
        let mut ranked = Vec::new();
        for (place, root) in roots.iter().enumerate() {
            let mut sum = Vec::new();
            for &form in &root.forms {
                let item = self.items.of_form(form, &mut known.forms)?;
                self.items.add(item, &mut sum, &mut known.forms)?;
            }
            for &part in &root.parts {
                let item = self.items.of_part(part, known, rules)?;
                self.items.add(item, &mut sum, &mut known.forms)?;
            }
            known.forms.tick(root.forms.len() + root.parts.len())?;
            if starter == Side::Right {
                sum.iter_mut().for_each(|item| *item = self.items.info(*item).negative);
                sum.sort_unstable();
            }
            let summary = self.items.summary(&sum, &mut known.forms)?;
            match summary
                .verdict(self.two_behind, &mut known.forms)?
                .or_else(|| self.proved.get(&sum))
            {
                Some(false) => return Ok(Some(place)),
                Some(true) => {}
                None => ranked.push((summary.rank(), place, sum)),
            }
        }
        ranked.sort_unstable();
        for (_, place, sum) in ranked {
            self.sum = sum;
            if !self.wins(known, rules)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Whether Left wins the sum at hand by starting.
    fn wins(&mut self, known: &mut Known, rules: &mut dyn Rules) -> Done<bool> {
        self.frames.clear();
        self.sums.clear();
        self.children.clear();
        loop {
            let mut verdict = self.enter(known, rules)?;
            loop {
                let Some(frame) = self.frames.last() else { return Ok(verdict == Some(true)) };
                if verdict != Some(false) && self.children.len() > frame.children {
                    break self.play_next(known)?;
                }
                verdict = Some(verdict == Some(false));
                self.leave(verdict == Some(true));
            }
        }
    }

    /// Gives the verdict on the sum at hand, or makes a frame for it.
    fn enter(&mut self, known: &mut Known, rules: &mut dyn Rules) -> Done<Option<bool>> {
        match self.sum[..] {
            [] => return Ok(Some(false)),
            [only] if self.items.info(only).form != Form::NONE => {
                return Ok(Some(!known.forms.at_most(self.items.info(only).form, Form::ZERO)?));
            }
            _ => {}
        }
        if let Some(wins) = self.proved.get(&self.sum) {
            return Ok(Some(wins));
        }
        self.nodes += 1;
        if self.nodes % NODES_BETWEEN_CHECKS == 1 {
            self.make_room(known, rules);
        }
        let frame =
            Frame { sum: self.sums.len(), children: self.children.len(), moved: self.sum[0] };
        self.sums.extend(self.sum.iter().map(|&item| self.items.info(item).negative));
        self.sums[frame.sum..].sort_unstable();
        self.check_for_cycle(&frame)?;
        let wins_at_once = self.list_children(&frame, known, rules)?;
        self.frames.push(frame);
        if wins_at_once {
            self.leave(true);
        }
        Ok(wins_at_once.then_some(true))
    }

    /// Puts the moves that need a search on the stack, the best last, unless one wins at once.
    fn list_children(
        &mut self,
        frame: &Frame,
        known: &mut Known,
        rules: &mut dyn Rules,
    ) -> Done<bool> {
        let (sum, forms) = (&self.sums[frame.sum..], &mut known.forms);
        self.later.clear();
        self.later.push(Summary::ZERO);
        for &item in sum[1..].iter().rev() {
            self.later.push(
                self.later[self.later.len() - 1].plus(&self.items.info(item).summary, forms)?,
            );
        }
        // Number avoidance: a move in a value that is no number is better than one in a number.
        let is_warm = |&item: &Item| {
            let form = self.items.info(item).form;
            form != Form::NONE && !forms.is_number(form)
        };
        let (avoids_numbers, mut earlier) = (sum.iter().any(is_warm), Summary::ZERO);
        for (place, &item) in sum.iter().enumerate() {
            let info = self.items.info(item);
            let others = earlier.plus(&self.later[sum.len() - 1 - place], &mut known.forms)?;
            earlier = earlier.plus(&info.summary, &mut known.forms)?;
            let is_number = info.form != Form::NONE && known.forms.is_number(info.form);
            if is_number && avoids_numbers || place > 0 && sum[place - 1] == item {
                continue;
            }
            let moves = self.items.right_moves(item, known, rules)?;
            known.forms.tick(2 + moves.len())?;
            for step in moves {
                let option = &self.items.moves[step as usize];
                let summary = others.plus(&option.summary, &mut known.forms)?;
                match summary.verdict(self.two_behind, &mut known.forms)? {
                    Some(false) => return Ok(true),
                    Some(true) => {}
                    None => {
                        let rank = if is_number { i64::MAX } else { summary.rank() };
                        self.children.push(Child { rank, place: place as u32, step });
                    }
                }
            }
        }
        self.children[frame.children..].sort_unstable_by_key(|child| std::cmp::Reverse(child.rank));
        Ok(false)
    }

    /// Makes the sum that the top frame's best untried move leaves the sum at hand.
    fn play_next(&mut self, known: &mut Known) -> Done<()> {
        let child = self.children.pop().expect("a move is left");
        let frame = self.frames.last_mut().expect("its frame");
        frame.moved = self.sums[frame.sum + child.place as usize];
        self.sum.clear();
        self.sum.extend_from_slice(&self.sums[frame.sum..]);
        self.sum.remove(child.place as usize);
        known.forms.tick(self.sum.len())?;
        Ok(self.items.add_leaves(child.step, &mut self.sum, &mut known.forms)?)
    }

    /// Records the verdict on the top frame, and takes it off.
    fn leave(&mut self, wins: bool) {
        let frame = self.frames.pop().expect("a frame to leave");
        let sum = &mut self.sums[frame.sum..];
        sum.iter_mut().for_each(|item| *item = self.items.info(*item).negative);
        sum.sort_unstable();
        self.proved.insert(sum, wins);
        self.sums.truncate(frame.sum);
        self.children.truncate(frame.children);
    }

    /// Brent's method: a line that never ends comes back to its sum at the last power of two.
    fn check_for_cycle(&self, frame: &Frame) -> Done<()> {
        let Some(power) = self.frames.len().checked_ilog2() else { return Ok(()) };
        let since = &self.frames[(1 << power) - 1..];
        let end = since.get(1).unwrap_or(frame).sum;
        if self.sums[since[0].sum..end] != self.sums[frame.sum..] {
            return Ok(());
        }
        let mut parts = since.iter().map(|frame| self.items.info(frame.moved).part as usize);
        parts.find(|&part| part > 0).map_or(Ok(()), |part| Err(Fault::Cycle(part)))
    }

    /// Reports the memory in use, and forgets the proofs if they take what is left.
    fn make_room(&mut self, known: &mut Known, rules: &dyn Rules) {
        let stacks = list_bytes(&self.frames) + list_bytes(&self.sums) + list_bytes(&self.children);
        self.items.held = stacks + self.proved.bytes();
        let memory = known.forms.work.memory;
        let is_tight =
            self.items.bytes() + rules.bytes() + known.forms.bytes() > memory - memory / 4;
        if is_tight && self.proved.bytes() > memory / 16 {
            (self.proved, self.items.held) = (Transpositions::default(), stacks);
        }
        known.forms.work.other_bytes = self.items.bytes() + rules.bytes();
    }
}
