//! Arrays of several lengths, with their values.

use std::collections::HashMap;

use crate::TableError;
use crate::formula::Int;
use crate::law::{Space, Subject};
use crate::runtime::arrays::ascending;

/// Grundy values, outcomes or scores of arrays: best of all the arrays of a few lengths whose
/// entries lie in one range. No formula is found where an entry is beyond 2^61 in size.
///
/// ```
/// use sg_pattern::{Arrays, Guesser};
///
/// let mut arrays = Arrays::new();
/// for length in 1..=4 {
///     for code in 0..1_i64 << (2 * length) {
///         let heaps: Vec<i64> = (0..length).map(|place| code >> (2 * place) & 3).collect();
///         arrays.push(&heaps, heaps.iter().fold(0, |sum, heap| sum ^ heap))?;
///     }
/// }
/// let guess = Guesser::new().arrays(&arrays)?.guess.unwrap();
/// assert_eq!(guess.formula(), "g(a) = nim_sum, where nim_sum is the XOR of the entries");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Arrays {
    entries: Vec<i64>,
    /// Where each array ends among the entries, and its value.
    rows: Vec<(usize, i64)>,
    pub(crate) subject: Subject,
    pub(crate) is_sorted: bool,
}

impl Default for Arrays {
    fn default() -> Self {
        Self { entries: Vec::new(), rows: Vec::new(), subject: Subject::Values, is_sorted: false }
    }
}

impl Arrays {
    /// The most arrays that a table may have.
    pub const MAX_ARRAYS: usize = crate::table::MAX_ARRAYS;

    /// No arrays yet. Their numbers will be Grundy values.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the numbers to tell only who wins, with 0 as a loss for the player to move.
    pub fn into_outcomes(self) -> Self {
        Self { subject: Subject::Outcomes, ..self }
    }

    /// Takes the numbers to be scores.
    pub fn into_scores(self) -> Self {
        Self { subject: Subject::Scores, ..self }
    }

    /// Says that the order of the entries does not matter, so that only ascending arrays are given.
    pub fn sorted(self, is_sorted: bool) -> Self {
        Self { is_sorted, ..self }
    }

    /// Adds an array with its number.
    ///
    /// # Errors
    ///
    /// If there are too many.
    pub fn push(&mut self, array: &[i64], value: i64) -> Result<(), TableError> {
        if self.rows.len() == Self::MAX_ARRAYS {
            return Err(TableError::TooManyArrays);
        }
        self.entries.extend(array);
        self.rows.push((self.entries.len(), value));
        Ok(())
    }

    /// Each array with its number, in the order given.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[i64], i64)> {
        self.rows.iter().enumerate().map(|(place, &(end, value))| {
            let start = place.checked_sub(1).map_or(0, |before| self.rows[before].0);
            (&self.entries[start..end], value)
        })
    }

    /// The greatest entry, repeated to the greatest length.
    #[doc(hidden)]
    #[must_use]
    pub fn last_state(&self) -> Vec<u64> {
        let longest = self.iter().map(|(array, _)| array.len()).max().unwrap_or(0);
        vec![self.entries.iter().copied().max().unwrap_or(0).max(0) as u64; longest]
    }

    /// Each array with as much of its number as `subject` explains.
    pub(crate) fn rows(&self, subject: Subject) -> Vec<(&[i64], Int)> {
        self.iter().map(|(array, value)| (array, subject.of(value.into()))).collect()
    }

    pub(crate) fn loses(&self, value: i64) -> bool {
        self.subject.loses(Int::from(value))
    }

    /// Whether the order of the entries is seen not to matter to some `aspect` of the numbers.
    pub(crate) fn is_symmetric(&self, aspect: impl Fn(i64) -> Int) -> bool {
        let mut by_heaps = HashMap::new();
        let agree = self.iter().all(|(array, value)| {
            *by_heaps.entry(ascending(array)).or_insert(aspect(value)) == aspect(value)
        });
        agree && by_heaps.len() < self.rows.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.rows[..])
    }

    pub(crate) fn lengths(&self) -> Vec<usize> {
        let mut lengths = Vec::new();
        for (array, _) in self.iter() {
            if let Err(place) = lengths.binary_search(&array.len()) {
                lengths.insert(place, array.len());
            }
        }
        lengths
    }

    pub(crate) fn space(&self) -> Space {
        let entries = || self.entries.iter().copied();
        let (least, greatest) = (entries().min().unwrap_or(0), entries().max().unwrap_or(0));
        Space::Arrays { lengths: self.lengths(), least, greatest, is_sorted: self.is_sorted }
    }
}
