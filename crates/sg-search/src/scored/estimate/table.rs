//! The table of a game that is cut short.

use std::hash::{Hash, Hasher};

use super::erased::Key;
use super::horizon::AtDepth;
use crate::scored::table::hash;
use crate::store::{Array, hash_of};
use crate::{BuiltinTable, Entry, Stored, Table, TableKind};

type WholeKey = AtDepth<Option<Key>>;

/// Guesses are too large for the flat tier. So a game whose keys pack gets an array of whole
/// entries, and any other the dashmap.
pub(super) enum Guesses {
    /// With the count of puts that it has made room for.
    Plain(Array<Plain, Entry>, u64),
    Other(BuiltinTable<WholeKey>),
}

/// A packed key, whose place follows from the hash that the search gives.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Plain(AtDepth<[u64; 2]>);

impl Plain {
    #[inline]
    fn of(key: &WholeKey) -> Option<Self> {
        let Some(Key::Packed(words)) = key.inner else { return None };
        Some(Self(key.with(words)))
    }
}

impl Hash for Plain {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hash(&self.0.with(Some(Key::Packed(self.0.inner)))).hash(hasher);
    }
}

impl Guesses {
    pub(super) fn new(root: &Key, memory: usize) -> Self {
        match root {
            // It takes a quarter more while it grows.
            Key::Packed(_) => Self::Plain(Array::new(memory / 5 * 4), 0),
            Key::Other(_) => Self::Other(BuiltinTable::new(TableKind::Dashmap)),
        }
    }
}

impl Table<WholeKey> for Guesses {
    #[inline]
    fn get(&self, key: &WholeKey, hash: u64) -> Option<Entry> {
        match self {
            Self::Plain(array, _) => array.get(&Plain::of(key)?, hash_of(&hash)),
            Self::Other(table) => table.get(key, hash),
        }
    }

    #[inline]
    fn put(&self, key: &WholeKey, hash: u64, entry: Entry) -> Stored {
        match self {
            Self::Plain(array, _) => {
                Plain::of(key).map_or(Stored::Dropped, |key| array.put(&key, hash_of(&hash), entry))
            }
            Self::Other(table) => table.put(key, hash, entry),
        }
    }

    #[inline]
    fn prefetch(&self, hash: u64) {
        if let Self::Plain(array, _) = self {
            array.prefetch(hash_of(&hash));
        }
    }

    fn resize(&mut self, puts: u64, memory: usize) -> u64 {
        match self {
            Self::Plain(array, earlier) => {
                array.make_room(puts - std::mem::replace(earlier, puts));
                puts.saturating_add(array.nodes_until_full())
            }
            Self::Other(table) => table.resize(puts, memory),
        }
    }
}
