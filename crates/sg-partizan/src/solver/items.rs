//! The terms of the sums that a search meets: values, and parts that are too large to have one.

use std::ops::Range;

use rustc_hash::FxHashMap;
use sg_core::map_bytes;

use super::part::{Done, Fault, Known, Part, Rules};
use super::summary::Summary;
use crate::Side;
use crate::error::{Error, Result};
use crate::forms::{Form, Forms};
use crate::game::Sign;
use crate::memory::{GROWTH, list_bytes};

const FIRST_LEVEL: u32 = 6;
/// Two values are added only if the product of their sizes is at most this.
const MAX_MERGED: u64 = 50;

/// A term by its number. It and its negative differ in the last bit, unless they are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Item(pub(super) u32);

impl Item {
    const ZERO: Self = Self(0);
    const NONE: Self = Self(u32::MAX);
}

#[derive(Clone)]
pub(super) struct Info {
    pub(super) summary: Summary,
    pub(super) negative: Item,
    /// [`Form::NONE`] for a part.
    pub(super) form: Form,
    /// The part's number. An odd item is its negative.
    pub(super) part: u32,
    /// Right's moves, once they are listed.
    moves: Option<Range<u32>>,
}

#[derive(Clone)]
pub(super) struct Move {
    pub(super) summary: Summary,
    leaves: Range<u32>,
}

pub(super) struct Items {
    infos: Vec<Info>,
    by_form: Vec<Item>,
    by_part: Vec<Item>,
    pub(super) moves: Vec<Move>,
    leaves: Vec<Item>,
    /// The one item that stands for two values, if their sum is simple enough.
    merged: FxHashMap<[Item; 2], Item>,
    /// Parts up to this size are replaced by their values.
    level: u32,
    /// The steps that finding those values has taken.
    pub(super) value_steps: u64,
    /// What the search's other tables take.
    pub(super) held: usize,
}

fn slot(list: &mut Vec<Item>, place: usize) -> &mut Item {
    if list.len() <= place {
        list.resize(place + 1, Item::NONE);
    }
    &mut list[place]
}

impl Items {
    pub(super) fn new() -> Self {
        let zero = Info {
            summary: Summary::ZERO,
            negative: Item::ZERO,
            form: Form::ZERO,
            part: 0,
            moves: None,
        };
        Self {
            infos: vec![zero; 2],
            by_form: vec![Item::ZERO],
            by_part: Vec::new(),
            moves: Vec::new(),
            leaves: Vec::new(),
            merged: FxHashMap::default(),
            level: FIRST_LEVEL,
            value_steps: 0,
            held: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let lists =
            list_bytes(&self.by_form) + list_bytes(&self.by_part) + list_bytes(&self.leaves);
        let merged = map_bytes(&self.merged, GROWTH.min(self.merged.len()));
        self.held + lists + list_bytes(&self.infos) + list_bytes(&self.moves) + merged
    }

    #[inline(always)]
    pub(super) fn info(&self, item: Item) -> &Info {
        &self.infos[item.0 as usize]
    }

    pub(super) fn level(&self) -> u32 {
        self.level
    }

    /// Moves are listed anew, as more of what they leave may have values.
    pub(super) fn set_level(&mut self, level: u32) {
        if level > self.level {
            self.infos.iter_mut().for_each(|info| info.moves = None);
            self.moves.clear();
            self.leaves.clear();
        }
        self.level = level;
    }

    /// Adds an item and its negative.
    fn push(&mut self, pair: [(Summary, Form); 2], part: usize, is_own_negative: bool) -> Item {
        let item = Item(self.infos.len() as u32);
        let negatives = [Item(item.0 + u32::from(!is_own_negative)), item];
        for ((summary, form), negative) in pair.into_iter().zip(negatives) {
            self.infos.push(Info { summary, negative, form, part: part as u32, moves: None });
        }
        item
    }

    #[inline]
    pub(super) fn of_form(&mut self, form: Form, forms: &mut Forms) -> Result<Item> {
        if *slot(&mut self.by_form, form.index()) == Item::NONE {
            let negative = forms.negative(form)?;
            let pair = [
                (Summary::of_form(form, forms)?, form),
                (Summary::of_form(negative, forms)?, negative),
            ];
            let item = self.push(pair, 0, negative == form);
            self.by_form[form.index()] = item;
            *slot(&mut self.by_form, negative.index()) = self.info(item).negative;
        }
        Ok(self.by_form[form.index()])
    }

    pub(super) fn of_part(
        &mut self,
        part: Part,
        known: &mut Known,
        rules: &mut dyn Rules,
    ) -> Done<Item> {
        if let Some(form) = known.value(part)? {
            return Ok(self.of_form(form, &mut known.forms)?);
        }
        let hints = rules.hints(part.number());
        if hints.size <= self.level {
            let before = known.forms.work.steps;
            let form = known.evaluate(part, rules, self.bytes());
            self.value_steps += known.forms.work.steps - before;
            if !matches!(form, Err(Fault::Value(Error::TooDeep))) {
                return Ok(self.of_form(form?, &mut known.forms)?);
            }
        }
        if *slot(&mut self.by_part, part.number()) == Item::NONE {
            let pair = Side::BOTH.map(|sign| (Summary::of_part(&hints, sign), Form::NONE));
            self.by_part[part.number()] = self.push(pair, part.number(), part.has(Sign::Both));
        }
        let item = self.by_part[part.number()];
        Ok(if part.has(Sign::Minus) { self.info(item).negative } else { item })
    }

    pub(super) fn summary(&self, sum: &[Item], forms: &mut Forms) -> Result<Summary> {
        sum.iter()
            .try_fold(Summary::ZERO, |total, &item| total.plus(&self.info(item).summary, forms))
    }

    /// The places of Right's moves in an item.
    #[inline]
    pub(super) fn right_moves(
        &mut self,
        item: Item,
        known: &mut Known,
        rules: &mut dyn Rules,
    ) -> Done<Range<u32>> {
        match &self.info(item).moves {
            Some(moves) => Ok(moves.clone()),
            None => self.list_moves(item, known, rules),
        }
    }

    fn list_moves(
        &mut self,
        item: Item,
        known: &mut Known,
        rules: &mut dyn Rules,
    ) -> Done<Range<u32>> {
        let (Info { form, part, .. }, mut options) = (self.info(item).clone(), Vec::new());
        if form == Form::NONE {
            let (is_negative, mut parts) = (item.0 & 1 == 1, Vec::new());
            rules.expand(
                part as usize,
                if is_negative { Side::Left } else { Side::Right },
                known,
                &mut parts,
            )?;
            for option in parts.split_inclusive(|part| part.is_last()) {
                let mut sum = Vec::new();
                for &part in option {
                    let item = self.of_part(part, known, rules)?;
                    let item = if is_negative { self.info(item).negative } else { item };
                    self.add(item, &mut sum, &mut known.forms)?;
                }
                options.push(sum);
            }
            options.sort_unstable();
            options.dedup();
        } else {
            for option in known.forms.options_of(form, Side::Right)? {
                options.push(vec![self.of_form(option, &mut known.forms)?]);
            }
        }
        let first = self.moves.len() as u32;
        for option in options {
            let (summary, start) =
                (self.summary(&option, &mut known.forms)?, self.leaves.len() as u32);
            self.leaves.extend(option);
            self.moves.push(Move { summary, leaves: start..self.leaves.len() as u32 });
        }
        Ok(self.infos[item.0 as usize].moves.insert(first..self.moves.len() as u32).clone())
    }

    /// Adds to `sum` what a move leaves.
    #[inline]
    pub(super) fn add_leaves(
        &mut self,
        step: u32,
        sum: &mut Vec<Item>,
        forms: &mut Forms,
    ) -> Result<()> {
        let mut leaves = self.moves[step as usize].leaves.clone();
        leaves.try_for_each(|place| self.add(self.leaves[place as usize], sum, forms))
    }

    /// Adds an item to a sorted sum, where it may cancel its negative or merge with values.
    pub(super) fn add(
        &mut self,
        mut item: Item,
        sum: &mut Vec<Item>,
        forms: &mut Forms,
    ) -> Result<()> {
        'merged: while item != Item::ZERO {
            let Info { negative, form, .. } = *self.info(item);
            if let Ok(place) = sum.binary_search(&negative) {
                sum.remove(place);
                break;
            }
            for place in 0..if form == Form::NONE { 0 } else { sum.len() } {
                if let Some(merged) = self.merge(item, sum[place], forms)? {
                    sum.remove(place);
                    item = merged;
                    continue 'merged;
                }
            }
            sum.insert(sum.partition_point(|&other| other < item), item);
            break;
        }
        Ok(())
    }

    /// The sum of a value and another item, unless it is costly to find or to play in.
    #[inline]
    fn merge(&mut self, a: Item, b: Item, forms: &mut Forms) -> Result<Option<Item>> {
        let (g, h) = (self.info(a).form, self.info(b).form);
        if h == Form::NONE {
            return Ok(None);
        }
        let sizes = [g, h].map(|form| u64::from(forms.facts(form).size));
        let are_atoms = forms.as_atom(g).is_some() && forms.as_atom(h).is_some();
        if sizes[0] * sizes[1] > MAX_MERGED && !are_atoms {
            return Ok(None);
        }
        let key = [a.min(b), a.max(b)];
        let item = match self.merged.get(&key) {
            Some(&item) => item,
            None => {
                let sum = forms.add(g, h)?;
                let is_simple =
                    are_atoms || u64::from(forms.facts(sum).size) <= sizes[0] + sizes[1];
                let item = if is_simple { self.of_form(sum, forms)? } else { Item::NONE };
                *self.merged.entry(key).or_insert(item)
            }
        };
        Ok((item != Item::NONE).then_some(item))
    }
}
