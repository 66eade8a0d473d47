//! From a part's hash to its number.

use crate::memory::{GROWTH, list_bytes};

const FIRST_SLOTS: usize = 1 << 8;

/// Open addressing with one word a slot: a number in the bits that a place takes, and more of the
/// hash in the others. Unlike a `HashTable`, it lets a caller read the slots of many parts before
/// it needs any, so that their cache misses overlap.
pub(super) struct Index {
    /// 0 is an empty slot.
    slots: Vec<u32>,
}

impl Index {
    pub(super) fn new() -> Self {
        Self { slots: vec![0; FIRST_SLOTS] }
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The first place to look at, and what a slot keeps of the hash.
    #[inline(always)]
    fn start(&self, hash: u64) -> (u32, u32) {
        let mixed = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed >> (64 - self.slots.len().ilog2())) as u32, mixed as u32 & !self.mask())
    }

    /// The number in the first slot for a hash. It is often the one that is sought, and may be 0.
    #[inline(always)]
    pub(super) fn peek(&self, hash: u64) -> u32 {
        self.slots[self.start(hash).0 as usize] & self.mask()
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_sought: impl Fn(u32) -> bool) -> Option<u32> {
        let ((mut place, tag), mask) = (self.start(hash), self.mask());
        loop {
            match self.slots[place as usize] {
                0 => return None,
                slot if slot & !mask == tag && is_sought(slot & mask) => return Some(slot & mask),
                _ => place = (place + 1) & mask,
            }
        }
    }

    /// Adds the next number. `hashes` are those of all the earlier ones, from 1 up.
    #[inline]
    pub(super) fn push(&mut self, hash: u64, mut hashes: impl ExactSizeIterator<Item = u64>) {
        let count = hashes.len();
        if self.is_full(count) {
            self.grow(&mut hashes);
        }
        self.place(hash, count as u32 + 1);
    }

    #[inline(never)]
    fn grow(&mut self, hashes: &mut dyn Iterator<Item = u64>) {
        // The old slots are freed first, so memory never holds both.
        let slots = 2 * std::mem::take(&mut self.slots).len();
        self.slots = vec![0; slots];
        hashes.zip(1..).for_each(|(hash, number)| self.place(hash, number));
    }

    #[inline(always)]
    fn place(&mut self, hash: u64, number: u32) {
        let (mut place, tag) = self.start(hash);
        while self.slots[place as usize] != 0 {
            place = (place + 1) & self.mask();
        }
        self.slots[place as usize] = tag | number;
    }

    fn is_full(&self, count: usize) -> bool {
        count >= self.slots.len() / 2
    }

    /// Its size once a few more than `count` numbers are in it.
    pub(super) fn bytes(&self, count: usize) -> usize {
        list_bytes(&self.slots) << u32::from(self.is_full(count + GROWTH))
    }
}
