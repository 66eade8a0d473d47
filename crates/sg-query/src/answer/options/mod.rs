mod graph;
mod rule;
mod search;
mod unused;

use sg_core::Limits;
use sg_core::partizan::Side;

pub use self::graph::GraphOptions;
pub use self::rule::RuleOptions;
pub use self::search::SearchOptions;
use super::machine::default_memory;

/// How a [`Solver`](crate::Solver) answers.
///
/// The default is normal play, one winning move, no explanation, every core, and the memory
/// of [`default_memory`](crate::default_memory).
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) misere: bool,
    pub(crate) turn: Option<Side>,
    pub(crate) moves: usize,
    pub(crate) explain: bool,
    pub(crate) guess: bool,
    pub(crate) threads: usize,
    pub(crate) limits: Limits,
    pub(crate) files: bool,
    pub(crate) zero_based: bool,
    pub(crate) search: SearchOptions,
    pub(crate) rule: RuleOptions,
    pub(crate) graph: GraphOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            misere: false,
            turn: None,
            moves: 1,
            explain: false,
            guess: false,
            threads: 0,
            limits: Limits::new().memory(default_memory()),
            files: true,
            zero_based: false,
            search: SearchOptions::default(),
            rule: RuleOptions::default(),
            graph: GraphOptions::default(),
        }
    }
}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the last move loses.
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Who is to move where a position does not say. It is Left by default.
    pub fn turn(mut self, turn: Side) -> Self {
        self.turn = Some(turn);
        self
    }

    /// The most winning moves to list; `usize::MAX` for all.
    pub fn moves(mut self, most: usize) -> Self {
        self.moves = most;
        self
    }

    /// Whether answers carry an explanation.
    pub fn explain(mut self, explain: bool) -> Self {
        self.explain = explain;
        self
    }

    /// Whether a position beyond reach is answered from a guessed formula, marked as unproved.
    pub fn guess(mut self, guess: bool) -> Self {
        self.guess = guess;
        self
    }

    /// The most threads to use. Zero means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The limits of each request.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether a request may name a file. A server turns this off.
    pub fn files(mut self, allowed: bool) -> Self {
        self.files = allowed;
        self
    }

    /// Whether the columns of Connect Four count from 0.
    pub fn zero_based(mut self, zero_based: bool) -> Self {
        self.zero_based = zero_based;
        self
    }

    /// How scored games are searched.
    pub fn search(mut self, search: SearchOptions) -> Self {
        self.search = search;
        self
    }

    /// A rule given as text, and constants to override in rules.
    pub fn rule(mut self, rule: RuleOptions) -> Self {
        self.rule = rule;
        self
    }

    /// How graph files are read.
    pub fn graph(mut self, graph: GraphOptions) -> Self {
        self.graph = graph;
        self
    }
}

/// A group of options that only some games have a use for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    Weak,
    /// The same in misère play.
    WeakMisere,
    Turn,
    Analyze,
    /// The depth, the algorithm, the strategy and the table.
    AlphaBeta,
    Guess,
    Constants,
    RuleText,
    GraphFile,
    ZeroBased,
}

impl Setting {
    /// Whether it matters as a game is opened, and not as a position is solved.
    pub(crate) fn is_for_opening(self) -> bool {
        matches!(self, Self::Constants | Self::RuleText | Self::GraphFile | Self::ZeroBased)
    }
}
