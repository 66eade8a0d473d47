use sg_search::{Algorithm, Parallel, TableKind};

/// How scored games are searched.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct SearchOptions {
    pub(crate) weak: bool,
    pub(crate) analyze: bool,
    pub(crate) depth: Option<u32>,
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) parallel: Parallel,
    pub(crate) table: TableKind,
    pub(crate) no_knowledge: bool,
}

impl SearchOptions {
    /// An exact search, by the methods that are fastest for the game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds only who wins.
    pub fn weak(self, weak: bool) -> Self {
        Self { weak, ..self }
    }

    /// Lists every legal move with its score. At a limit, the moves have what is proved so far.
    pub fn analyze(self, analyze: bool) -> Self {
        Self { analyze, ..self }
    }

    /// Looks only this many moves ahead, and estimates what it cannot prove. At a limit, the
    /// estimate is the deepest that was finished, and the counter `depth` tells how deep.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Hides the game's bounds, its ranking of moves and its evaluation. What was learnt with
    /// them is not used.
    pub fn no_knowledge(self, no_knowledge: bool) -> Self {
        Self { no_knowledge, ..self }
    }

    /// Chooses the algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Chooses how threads share the search.
    pub fn parallel(self, parallel: Parallel) -> Self {
        Self { parallel, ..self }
    }

    /// Chooses the transposition table.
    pub fn table(self, table: TableKind) -> Self {
        Self { table, ..self }
    }
}
