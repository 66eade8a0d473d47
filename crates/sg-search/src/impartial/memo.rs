//! One thread's own cache of nimbers, in front of the shared table.
//!
//! It is keyed by parts as the game splits them off. The small parts that come up all the time
//! so cost neither a canonical form nor a lock.

const FIRST_SLOTS: usize = 1 << 6;
const MAX_SLOTS: usize = 1 << 14;

pub(super) struct Memo<P> {
    slots: Vec<Option<(P, u32)>>,
    max_slots: usize,
    stores: usize,
}

impl<P: Eq> Memo<P> {
    /// A cache that grows with use, up to about `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        let max_slots = 1 << (bytes / size_of::<Option<(P, u32)>>()).clamp(1, MAX_SLOTS).ilog2();
        Self::with_slots(FIRST_SLOTS.min(max_slots), max_slots)
    }

    fn with_slots(slots: usize, max_slots: usize) -> Self {
        Self { slots: (0..slots).map(|_| None).collect(), max_slots, stores: 0 }
    }

    #[inline]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        crate::hardware::prefetch(self.slots.as_ptr().wrapping_add(self.slot(hash)));
    }

    #[inline]
    pub(super) fn get(&self, part: &P, hash: u64) -> Option<u64> {
        let (known, nimber) = self.slots[self.slot(hash)].as_ref()?;
        (known == part).then_some((*nimber).into())
    }

    #[inline]
    pub(super) fn store(&mut self, part: P, hash: u64, nimber: u32) {
        // What such a part owns would escape the memory limit.
        if std::mem::needs_drop::<P>() {
            return;
        }
        self.stores += 1;
        if self.stores > self.slots.len() && self.slots.len() < self.max_slots {
            *self = Self::with_slots((4 * self.slots.len()).min(self.max_slots), self.max_slots);
        }
        let slot = self.slot(hash);
        self.slots[slot] = Some((part, nimber));
    }
}
