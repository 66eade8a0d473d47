//! Sets of examples, one bit each, and a list of them that is quick to search.

use std::collections::HashSet;

use crate::sort::sort_by_cost;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Set(Vec<u64>);

impl Set {
    pub(super) fn of<T>(items: &[T], is_member: impl Fn(&T) -> bool) -> Self {
        let word =
            |chunk: &[T]| chunk.iter().fold(0, |word, item| word << 1 | u64::from(is_member(item)));
        Self(items.chunks(64).map(word).collect())
    }

    /// The places at which two lists of equal length are related.
    pub(super) fn of_pairs(a: &[i64], b: &[i64], related: impl Fn(i64, i64) -> bool) -> Self {
        let word = |(a, b): (&[i64], &[i64])| {
            a.iter().zip(b).fold(0, |word, (&a, &b)| word << 1 | u64::from(related(a, b)))
        };
        Self(a.chunks(64).zip(b.chunks(64)).map(word).collect())
    }

    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }
}

/// One of a list of sets, or its complement.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub(super) place: usize,
    pub(super) is_negated: bool,
}

impl Literal {
    pub(super) fn negated(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

/// Different sets, each with a label and its cost, the cheapest first.
pub(super) struct Sets<T> {
    pub(super) labels: Vec<(T, f64)>,
    /// One word of every set, so that a search rules most sets out in one pass through memory.
    columns: Vec<Vec<u64>>,
}

impl<T> Sets<T> {
    pub(super) fn new(mut all: Vec<(T, f64, Set)>) -> Self {
        sort_by_cost(&mut all, |&(_, cost, _)| cost);
        let words = all.first().map_or(0, |(_, _, set)| set.0.len());
        let (mut labels, mut columns, mut seen) =
            (Vec::new(), vec![Vec::new(); words], HashSet::new());
        for (label, cost, set) in all {
            if !seen.contains(&set) {
                columns.iter_mut().zip(&set.0).for_each(|(column, &word)| column.push(word));
                labels.push((label, cost));
                seen.insert(set);
            }
        }
        Self { labels, columns }
    }

    /// The part of `set` that a literal has.
    pub(super) fn within(&self, literal: Literal, set: &Set) -> Set {
        let flip = if literal.is_negated { u64::MAX } else { 0 };
        let words = self.columns.iter().zip(&set.0);
        Set(words.map(|(column, word)| (column[literal.place] ^ flip) & word).collect())
    }

    /// The literals that have, of `scope`, exactly the members of `wanted`.
    pub(super) fn matching<'a>(
        &'a self,
        wanted: &'a Set,
        scope: &'a Set,
    ) -> impl Iterator<Item = Literal> + 'a {
        let fullest = (0..self.columns.len()).max_by_key(|&word| scope.0[word].count_ones());
        let column = fullest.map_or(&[][..], |word| &self.columns[word]);
        let (target, mask) = fullest.map_or((0, 0), |word| (wanted.0[word], scope.0[word]));
        let mut next = 0;
        // Most of the search's time is spent here, where plain loops are quick in any build.
        std::iter::from_fn(move || {
            while next < column.len() {
                let (place, wrong) = (next, (column[next] ^ target) & mask);
                next += 1;
                if wrong != 0 && wrong != mask {
                    continue;
                }
                let (flip, mut word) = (if wrong == 0 { 0 } else { u64::MAX }, 0);
                let (columns, wanted, scope) = (&self.columns[..], &wanted.0[..], &scope.0[..]);
                while word < columns.len()
                    && (columns[word][place] ^ flip ^ wanted[word]) & scope[word] == 0
                {
                    word += 1;
                }
                if word == columns.len() {
                    return Some(Literal { place, is_negated: wrong != 0 });
                }
            }
            None
        })
    }
}
