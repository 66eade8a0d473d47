//! A list of moves that keeps to the request's limits as it grows.

use std::mem::take;

use sg_core::{Budget, Meter};
use sg_graph::Delay;

use super::context::Context;
use super::solution::Move;
use crate::text::Result;

const MAX_MOVES: usize = 1_000_000;
/// The most text that the positions in one list hold.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// A move counts as one more node for this much text, since long numbers are slow to write.
const BYTES_A_NODE: usize = 64;
/// The least that a move takes: its place in a list that doubles, and its two strings.
const ENTRY_BYTES: usize = 2 * size_of::<Entry>() + 64;

/// Moves in the terms of a sum, each with the position of its own term alone.
pub(crate) struct MoveList<'a> {
    cx: &'a Context<'a>,
    meter: Meter<&'a Budget>,
    wanted: usize,
    /// The bytes that the other terms will add to each position.
    margin: usize,
    /// The place in the sum of the term whose moves are being listed.
    pub(crate) term: usize,
    entries: Vec<Entry>,
    text_bytes: usize,
}

struct Entry {
    term: usize,
    /// Of a move in a term whose play can repeat.
    delay: Option<Delay>,
    step: Move,
}

/// One stable sort for both orders, so that it is compiled once.
fn sort(entries: &mut [Entry], key: fn(&Entry) -> (Delay, usize)) {
    entries.sort_by_key(key);
}

impl<'a> MoveList<'a> {
    /// A list of at most `wanted` moves.
    pub(crate) fn new(wanted: usize, margin: usize, cx: &'a Context<'a>) -> Self {
        let meter = Meter::new(&cx.budget);
        Self { cx, meter, wanted, margin, term: 0, entries: Vec::new(), text_bytes: 0 }
    }

    /// How many more moves are worth finding. Past those that the memory holds, the list stops.
    pub(crate) fn room(&self) -> usize {
        let affordable = self.cx.options.limits.memory_bytes() / ENTRY_BYTES + 1024;
        if self.is_full() {
            0
        } else {
            (self.wanted.min(MAX_MOVES) - self.entries.len()).min(affordable)
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.entries.len() >= self.wanted.min(MAX_MOVES) || self.text_bytes > MAX_TEXT_BYTES
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Lets the list take every move, whatever the request says.
    pub(crate) fn want_all(&mut self) {
        self.wanted = usize::MAX;
    }

    /// Lists moves until the list is full. A limit that stops this keeps the moves so far.
    pub(crate) fn extend(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<()> {
        let mut moves = moves.into_iter();
        self.pull(&mut || Some((None, moves.next()?)))
    }

    /// A function, since a `dyn Iterator` compiles four methods for each kind of list.
    fn pull(&mut self, next: &mut dyn FnMut() -> Option<(Option<Delay>, Move)>) -> Result<()> {
        while !self.is_full()
            && let Some((delay, step)) = next()
        {
            let bytes = self.text_of(&step);
            self.text_bytes += bytes;
            self.entries.push(Entry { term: self.term, delay, step });
            if !self.is_full() {
                // A list has half of the memory, beside the tables that its moves come from.
                let held = 2 * (self.entries.len() * ENTRY_BYTES + self.text_bytes);
                self.meter.tick_holding((1 + bytes / BYTES_A_NODE) as u64, || held)?;
            }
        }
        Ok(())
    }

    fn text_of(&self, step: &Move) -> usize {
        step.label.len() + step.to.len() + self.margin
    }

    /// Lists moves, least delay first, of a term whose play can repeat. They take the place
    /// of listed moves with more delay: only the least is sure to bring the end nearer.
    pub(crate) fn merge(&mut self, mut moves: impl Iterator<Item = (Delay, Move)>) -> Result<()> {
        let mut next = || moves.next().map(|(delay, step)| (Some(delay), step));
        self.merge_with(|list| list.pull(&mut next))
    }

    /// The same for the moves that `fill` lists. Those without a delay have the default one.
    pub(crate) fn merge_with(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let earlier = take(&mut self.entries);
        self.text_bytes = 0;
        let filled = fill(self);
        self.keep_quickest(earlier);
        filled
    }

    /// Keeps the moves of least delay, among `all` and those that are listed.
    fn keep_quickest(&mut self, mut all: Vec<Entry>) {
        all.append(&mut self.entries);
        sort(&mut all, |entry| (entry.delay.unwrap_or_default(), entry.delay.is_some().into()));
        self.text_bytes = 0;
        for entry in all {
            if !self.is_full() {
                self.text_bytes += self.text_of(&entry.step);
                self.entries.push(entry);
            }
        }
    }

    /// Whether the list is full of moves that come before any with the default delay.
    pub(crate) fn is_full_of_quick_moves(&self) -> bool {
        let is_quick = |entry: &Entry| entry.delay.is_some_and(|delay| delay < Delay::default());
        self.is_full() && self.entries.iter().all(is_quick)
    }

    pub(crate) fn sort_by_term(&mut self) {
        sort(&mut self.entries, |entry| (Delay::default(), entry.term));
    }

    /// Says in a note if the list ends short of what was wanted.
    pub(crate) fn note_limit(&self) {
        if let length @ 1.. = self.entries.len()
            && self.is_full()
            && length < self.wanted
        {
            self.cx.note(format!("The list of moves ends at its limit of {length}."));
        }
    }

    /// The moves, each as `whole` makes it from the place of its term and the move there.
    pub(crate) fn finish(self, mut whole: impl FnMut(usize, Move) -> Move) -> Vec<Move> {
        self.entries.into_iter().map(|entry| whole(entry.term, entry.step)).collect()
    }
}
