//! The solver: a game, a table that lasts from call to call, and the caller's choices.

use std::sync::Arc;

use sg_core::Limits;

use super::call::{Call, Session};
use super::estimate::estimate;
use super::run::Settings;
use crate::proof;
use crate::threads::Crew;
use crate::{Abort, Algorithm, BuiltinTable, Context, Estimate, Game, Parallel, Report, Request};
use crate::{Score, Strategy, Table, TableKind, Window};

/// Address space only: a page of stack costs memory once it is reached.
const STACK_BYTES: usize = if usize::BITS < 64 { 16 << 20 } else { 256 << 20 };
const SOLO_NODES: u64 = 1 << 16;

/// Solves positions of one game. What it proves in one call speeds up the next.
///
/// It takes no memory and starts no thread until a search is large enough to gain by them.
/// A panic in the game's code, on any thread, reaches the caller.
pub struct Solver<G: Game, T = BuiltinTable<<G as Game>::Key>> {
    pub(crate) game: G,
    pub(crate) table: T,
    pub(crate) session: Session<G>,
    pub(crate) settings: Settings,
}

impl<G: Game> Solver<G> {
    /// A solver with the default choices, on all the cores.
    pub fn new(game: G) -> Self {
        Self::with_table(game, BuiltinTable::new(TableKind::default()))
    }

    /// Chooses a built-in table, which starts empty.
    #[must_use]
    pub fn table(self, kind: TableKind) -> Self {
        Self { table: BuiltinTable::new(kind), session: Session::default(), ..self }
    }
}

impl<G: Game, T: Table<G::Key>> Solver<G, T> {
    /// A solver with a table of your own.
    pub fn with_table(game: G, table: T) -> Self {
        let settings = Settings {
            algorithm: Algorithm::default(),
            strategy: Arc::new(Parallel::default()),
            solo_nodes: SOLO_NODES,
            reserved: 0,
            limits: Limits::new(),
            crew: Arc::new(Crew::new(0, STACK_BYTES)),
        };
        Self { game, table, session: Session::default(), settings }
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.settings.algorithm = algorithm;
        self
    }

    /// Chooses how threads share the work: one of [`Parallel`], or your own.
    #[must_use]
    pub fn strategy(mut self, strategy: impl Strategy + 'static) -> Self {
        self.settings.strategy = Arc::new(strategy);
        self
    }

    /// Chooses the number of threads, up to 1024. Zero means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.crew = Arc::new(Crew::new(threads, STACK_BYTES));
        self
    }

    /// Searches about this many nodes of each call on the caller's thread before sharing the work,
    /// so that easy positions do not pay for waking threads.
    #[must_use]
    pub fn parallel_after(mut self, nodes: u64) -> Self {
        self.settings.solo_nodes = nodes;
        self
    }

    /// Starts the table with room for this many entries, as far as the memory limit allows.
    ///
    /// A built-in table otherwise starts small, and may forget cheap results to stay in the
    /// processor's cache.
    #[must_use]
    pub fn reserve(mut self, entries: u64) -> Self {
        self.settings.reserved = entries;
        self
    }

    /// Sets the limits of each call. The call after one that stopped goes on from there.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the limits of later calls. A built-in table is kept, unless the memory changes.
    pub fn set_limits(&mut self, limits: Limits) {
        self.settings.limits = limits;
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Gives the game back.
    pub fn into_game(self) -> G {
        self.game
    }

    /// Gives the table back, to be looked at or given to another solver of the same game.
    pub fn into_table(self) -> T {
        self.table
    }

    /// Finds the exact score, a best move and a principal line.
    pub fn solve(&mut self, state: &G::State) -> Report<G::Move> {
        self.answer(state, Request::within(Window::ALL).best_moves(1).line(usize::MAX))
    }

    /// Finds who wins and, unless the mover loses, a move that keeps that outcome.
    pub fn solve_weak(&mut self, state: &G::State) -> Report<G::Move> {
        self.answer(state, Request::within(Window::WEAK).best_moves(1))
    }

    /// Finds bounds that [settle](crate::Bounds::settle) the window, and no moves.
    pub fn solve_within(&mut self, state: &G::State, window: Window) -> Report<G::Move> {
        self.answer(state, Request::within(window))
    }

    /// Finds the exact score of every legal move, and so all the best ones.
    pub fn analyze(&mut self, state: &G::State) -> Report<G::Move> {
        self.answer(state, Request::within(Window::ALL).best_moves(usize::MAX).analyze(true))
    }

    /// Finds whatever is requested.
    pub fn answer(&mut self, state: &G::State, request: Request) -> Report<G::Move> {
        let mut call = self.call();
        call.prove = Some(proof::search);
        call.answer(state, request)
    }

    pub(super) fn call(&mut self) -> Call<'_, G, T> {
        Call::new(&self.game, &mut self.table, &mut self.session, &self.settings)
    }

    /// Like [`answer`](Self::answer), with a search of your own in place of the built-in one.
    ///
    /// `search` is given a position that is not over, and a window that the [`Algorithm`] has
    /// chosen. It gives the fail-soft result, as [`Window::proof`] spells out. It is aborted and
    /// called again whenever the table grows or more threads join, so it should keep what it
    /// proves in the table. The example `new_algorithm` shows one.
    pub fn answer_with(
        &mut self,
        state: &G::State,
        request: Request,
        search: impl Fn(&mut Context<'_, G, T>, &G::State, Window) -> Result<Score, Abort> + Sync,
    ) -> Report<G::Move> {
        let mut call = self.call();
        call.routine = Some(&search);
        call.answer(state, request)
    }

    /// Looks `depth` moves ahead, and takes [`Game::evaluate`] at its word there.
    ///
    /// The search deepens by steps, so at a limit it gives the deepest estimate that it
    /// finished. It has a table of its own, in a sixteenth of the memory limit.
    pub fn estimate(&mut self, state: &G::State, depth: u32) -> Estimate<G::Move> {
        estimate(&self.game, &self.settings, state, depth, false)
    }

    /// Like [`estimate`](Self::estimate), with a value for every legal move too.
    pub fn estimate_moves(&mut self, state: &G::State, depth: u32) -> Estimate<G::Move> {
        estimate(&self.game, &self.settings, state, depth, true)
    }
}
