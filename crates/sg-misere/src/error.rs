use sg_core::{RuleError, Stop};

/// The most elements in a quotient. Its table of products then takes 512 MB.
pub(crate) const MAX_ORDER: usize = 1 << 14;

/// Why a quotient was not extended. It stays exact for the heaps that it covers.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The next quotient has too many elements to hold, and may be infinite.
    #[error("the next quotient has over {MAX_ORDER} elements, and may be infinite")]
    TooLarge,
    /// The rules failed while they listed the moves of this heap.
    #[error("the rules failed at heap {0}: {1}")]
    Rule(u64, RuleError),
    /// A move from the first heap leaves the second.
    #[error("a quotient needs moves that leave smaller heaps, and heap {0} can leave heap {1}")]
    NotSmaller(u64, u64),
    /// A move of this heap breaks the promise of
    /// [`take_and_break`](crate::Analysis::take_and_break).
    #[error("a move from heap {0} takes more, or leaves more heaps, than was promised")]
    BrokenPromise(u64),
}
