//! An array of slots, each with its own lock in its own cache line.
//!
//! A probe so costs one cache miss, which can be started early. The array starts small, and
//! grows fourfold while no thread searches.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use super::slot::{Record, Slot, Stored, hash_of, place};
use crate::hardware;
use crate::threads::lock;

const FIRST_LINES: usize = 1 << 7;
const CACHE_LINE: usize = 64;

#[repr(align(64))]
struct Line<K, R>(Mutex<Slot<K, R>>);

pub(crate) struct Array<K, R> {
    lines: Vec<Line<K, R>>,
    max_lines: usize,
    /// The nodes searched so far, each of which may have made an entry.
    nodes: u64,
}

impl<K: Clone + Eq + Hash, R: Record> Array<K, R> {
    pub(crate) fn new(bytes: usize) -> Self {
        let max_lines = (bytes / size_of::<Line<K, R>>()).max(1);
        let mut array = Self { lines: Vec::new(), max_lines, nodes: 0 };
        array.lines.resize_with(array.size_above(FIRST_LINES), || Line(Mutex::default()));
        array
    }

    /// The sizes are the greatest one divided by the powers of four.
    fn size_above(&self, lines: usize) -> usize {
        let sizes = std::iter::successors(Some(self.max_lines), |size| Some(size / 4));
        sizes.take_while(|&size| size > lines).last().unwrap_or(self.max_lines)
    }

    #[inline]
    fn slot(&self, hash: u64) -> &Mutex<Slot<K, R>> {
        &self.lines[place(hash, self.lines.len())].0
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        let line = std::ptr::from_ref(self.slot(hash));
        hardware::prefetch(line);
        if size_of::<Line<K, R>>() > CACHE_LINE {
            hardware::prefetch(line.wrapping_byte_add(CACHE_LINE));
        }
    }

    #[inline]
    pub(crate) fn get(&self, key: &K, hash: u64) -> Option<R> {
        lock(self.slot(hash)).get(key)
    }

    #[inline]
    pub(crate) fn put(&self, key: &K, hash: u64, record: R) -> Stored {
        lock(self.slot(hash)).put(key, record, |_| true)
    }

    pub(crate) fn nodes_until_full(&self) -> u64 {
        if self.lines.len() == self.max_lines {
            return u64::MAX;
        }
        (self.lines.len() as u64 * 5 / 4).saturating_sub(self.nodes)
    }

    pub(crate) fn make_room(&mut self, nodes: u64) {
        self.nodes += nodes;
        while self.nodes_until_full() == 0 {
            let (mut lines, size) = (Vec::new(), self.size_above(self.lines.len()));
            if lines.try_reserve_exact(size).is_err() {
                self.max_lines = self.lines.len();
                return;
            }
            hardware::advise_huge_pages(&mut lines);
            // Places keep their order, so each new line is made just before its entries come.
            for old in std::mem::take(&mut self.lines) {
                let slot = old.0.into_inner().unwrap_or_else(PoisonError::into_inner);
                for (key, record) in slot.0.into_iter().flatten() {
                    let place = place(hash_of(&key), size);
                    if place >= lines.len() {
                        lines.resize_with(size.min(place + 64), || Line(Mutex::default()));
                    }
                    let slot = lines[place].0.get_mut().unwrap_or_else(PoisonError::into_inner);
                    slot.put(&key, record, |_| true);
                }
            }
            lines.resize_with(size, || Line(Mutex::default()));
            self.lines = lines;
        }
    }
}
