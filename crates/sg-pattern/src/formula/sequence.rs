//! Increasing sequences that a formula asks about: the ends of runs, or sparse positions.

use std::sync::Arc;

use super::{EvalError, Expr, Int, Machine};
use crate::sort::sort_by_key;

/// The terms a(0), a(1), ... never decrease, and grow without bound.
#[derive(Debug, PartialEq)]
pub(crate) enum Sequence {
    Polynomial {
        /// a(i), as a function of i.
        term: Expr,
    },
    Recurrence {
        /// How many terms come before the recurrence starts.
        given: usize,
        /// The next term, where `Var(j)` is the term j + 1 places back.
        step: Expr,
        /// Every term that fits an `Int`.
        terms: Vec<Int>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    /// The term with this index.
    Term,
    /// How many terms are at most this number.
    Count,
    /// Whether this number is a term.
    Contains,
}

impl Query {
    pub(crate) fn of(self, sequence: &Arc<Sequence>, argument: Expr) -> Expr {
        Expr::Terms(self, sequence.clone(), Box::new(argument))
    }
}

impl Sequence {
    /// The sequence that starts with `head` and goes on by `constant` plus the sum of
    /// `factor * a(i - lag)`, unless it fails to grow exponentially.
    pub(crate) fn recurrence(head: &[Int], lags: &[(usize, Int)], constant: Int) -> Option<Self> {
        const MOST_TERMS: usize = 2000;
        let mut terms = head.to_vec();
        let next = |terms: &[Int]| {
            lags.iter().try_fold(constant, |sum, &(lag, factor)| {
                sum.checked_add(terms[terms.len() - lag].checked_mul(factor)?)
            })
        };
        // Half the range is left over, so that no order of adding the products overflows.
        while let Some(term) = next(&terms).filter(|&term| term < Int::MAX >> 16) {
            if terms.len() == MOST_TERMS || terms.last().is_some_and(|&last| term < last) {
                return None;
            }
            terms.push(term);
        }
        let mut lags = lags.to_vec();
        sort_by_key(&mut lags, |&(_, factor)| Int::from(factor < 0));
        let sum = lags.iter().fold(Expr::Int(0), |sum, &(lag, k)| sum.plus(k, Expr::Var(lag - 1)));
        (terms.last() > Some(&Int::from(u64::MAX))).then(|| Self::Recurrence {
            given: head.len(),
            step: sum + constant,
            terms,
        })
    }

    pub(crate) fn term(&self, index: Int) -> Result<Int, EvalError> {
        let place = usize::try_from(index).map_err(|_| EvalError::Undefined)?;
        match self {
            Self::Polynomial { term } => Machine::new(term).at(index),
            Self::Recurrence { terms, .. } => terms.get(place).copied().ok_or(EvalError::Overflow),
        }
    }

    /// The terms in order, as far as they can be computed.
    pub(crate) fn terms(&self) -> impl Iterator<Item = Int> {
        (0..).map_while(|index| self.term(index).ok())
    }

    pub(super) fn answer(&self, query: Query, n: Int) -> Result<Int, EvalError> {
        match query {
            Query::Term => self.term(n),
            Query::Count => self.count(n),
            Query::Contains => {
                let count = self.count(n)?;
                Ok(Int::from(count > 0 && self.term(count - 1)? == n))
            }
        }
    }

    fn count(&self, n: Int) -> Result<Int, EvalError> {
        if let Self::Recurrence { terms, .. } = self {
            let count = terms.partition_point(|&term| term <= n);
            return if count < terms.len() { Ok(count as Int) } else { Err(EvalError::Overflow) };
        }
        let (mut low, mut high) = (0, 1);
        while self.term(high - 1)? <= n {
            (low, high) = (high, 2 * high);
        }
        while high - low > 1 {
            let middle = (low + high) / 2;
            if self.term(middle - 1)? <= n { low = middle } else { high = middle }
        }
        Ok(low)
    }
}
