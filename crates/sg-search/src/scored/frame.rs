//! The logic of one node, which every algorithm and every parallel strategy shares.
//!
//! A node is opened: it is looked up, its moves are generated, and those that the game's
//! bounds or the table can settle are settled. The rest are searched by whoever opened it.
//! Then it is closed, and its result stored.

use super::bounds::{Edge, INFINITY};
use super::candidates::sealed::Sealed;
use super::game::{NO_MOVES, edge, knowledge};
use super::labels::{Label, NO_LABEL};
use super::ordering::Orderer;
use super::position::{Child, NO_BEST_MOVE, Position, SHORT_LIST, sort};
use super::run::Run;
use crate::store::cost_of;
use crate::{Algorithm, Bounds, Candidates, Entry, Game, Score, Stats, Table, Window};

/// A node that is open.
pub(crate) struct Frame {
    /// The question that the node must answer.
    asked: Window,
    /// What is left of the question: alpha rises as moves are searched.
    pub(crate) window: Window,
    known: Bounds,
    pub(crate) best: Score,
    hint: u8,
    /// Whether the game left the order of its moves, or of those of equal rank, to the search.
    pub(crate) learns: bool,
    /// The move that cut off, if the node learns.
    pub(crate) cut_by: Label,
}

impl Frame {
    /// Opens a position that has been looked up. Gives its result instead, if that is known.
    #[inline(always)]
    pub(crate) fn open<G: Game>(position: &Position<G>, window: Window) -> Result<Self, Score> {
        let (known, hint) = (position.known, position.best_hint);
        if known.settle(window) {
            return Err(known.answer(window));
        }
        let window = window.within(known);
        Ok(Self {
            asked: window,
            window,
            known,
            best: -INFINITY,
            hint,
            learns: false,
            cut_by: NO_LABEL,
        })
    }

    /// Fills `children` with the moves that need a search, unless one cuts off without it.
    /// `PRUNES` promises that the algorithm is not minimax.
    #[inline(always)]
    pub(crate) fn expand<const PRUNES: bool, G: Game, T: Table<G::Key>>(
        &mut self,
        run: &Run<'_, G, T>,
        position: &Position<G>,
        children: &mut Vec<Child<G>>,
        orderer: &mut Orderer<G>,
        stats: &mut Stats,
    ) {
        let (game, table, state, hint) = (run.game, run.table, &position.state, self.hint);
        stats.nodes += 1;
        children.clear();
        let mut out = Expansion {
            game,
            table,
            state,
            frame: self,
            children,
            orderer,
            ply: position.ply,
            leaves: 0,
        };
        if !PRUNES && run.algorithm == Algorithm::Minimax {
            out.push_every_move();
        } else {
            game.candidates(state, &mut out);
        }
        stats.leaves += out.leaves;
        assert!(out.leaves != 0 || !children.is_empty(), "{NO_MOVES}");

        // Enhanced transposition cut-off: one known move may spare the search of all.
        for child in children.iter_mut() {
            if self.is_cut() {
                return;
            }
            if child.position.hint() == hint {
                child.priority += Child::<G>::HINTED;
            }
            if child.position.look_up(table, stats) {
                if self.learn(child.edge.bounds_up(child.position.known)) {
                    child.priority = Child::<G>::DONE;
                }
                if self.is_cut() {
                    (self.hint, self.cut_by) = (child.position.hint(), child.position.label);
                }
            }
        }
        if self.learns && children.len() > 1 && !self.is_cut() {
            orderer.rank(game, position, children);
        }
        if children.len() > SHORT_LIST {
            sort(children);
        }
    }

    /// The one copy of `expand` that all but the hottest loop share.
    #[inline(never)]
    pub(crate) fn expand_shared<G: Game, T: Table<G::Key>>(
        &mut self,
        run: &Run<'_, G, T>,
        position: &Position<G>,
        children: &mut Vec<Child<G>>,
        orderer: &mut Orderer<G>,
        stats: &mut Stats,
    ) {
        self.expand::<false, G, T>(run, position, children, orderer, stats);
    }

    /// The moves that need a search, best first.
    pub(crate) fn expand_sorted<G: Game, T: Table<G::Key>>(
        &mut self,
        run: &Run<'_, G, T>,
        position: &Position<G>,
        orderer: &mut Orderer<G>,
        stats: &mut Stats,
    ) -> Vec<Child<G>> {
        let mut children = Vec::new();
        self.expand_shared(run, position, &mut children, orderer, stats);
        sort(&mut children);
        children
    }

    /// Takes in bounds on a move's score. Says whether they leave nothing to search.
    #[inline(always)]
    fn learn(&mut self, bounds: Bounds) -> bool {
        if bounds.lower > self.window.alpha {
            (self.best, self.window.alpha) = (bounds.lower, bounds.lower);
        }
        if bounds.upper <= self.window.alpha {
            self.best = self.best.max(bounds.upper);
            return true;
        }
        self.is_cut()
    }

    /// Takes in the result of a move's search.
    #[inline(always)]
    pub(crate) fn absorb<G: Game>(&mut self, child: &Child<G>, score: Score) {
        self.best = self.best.max(score);
        if score > self.window.alpha {
            (self.window.alpha, self.hint) = (score, child.position.hint());
        }
    }

    #[inline(always)]
    pub(crate) fn is_cut(&self) -> bool {
        self.window.alpha >= self.window.beta
    }

    /// The score that some move is proved to reach so far.
    pub(crate) fn reached(&self) -> Score {
        self.asked.proof(self.best).lower
    }

    /// Marks the move in hand at a halt. A learnt order changes, and a later run that took
    /// another move first would waste the work on this one.
    pub(crate) fn prefer<G: Game>(&mut self, child: &Child<G>) {
        if self.learns {
            self.hint = child.position.hint();
        }
    }

    /// Stores how far an unfinished node has come, so that the table keeps the way to its results.
    #[cold]
    pub(crate) fn suspend<G: Game, T: Table<G::Key>>(
        &self,
        table: &T,
        position: &Position<G>,
        nodes: u64,
        stats: &mut Stats,
    ) {
        let bounds = self.known.meet(Bounds::at_least(self.reached()));
        position.store(table, Entry { bounds, hint: self.hint, cost: cost_of(nodes) }, stats);
    }

    /// Stores the result, which took `nodes` to find, and returns it.
    #[inline(always)]
    pub(crate) fn close<G: Game, T: Table<G::Key>>(
        &self,
        table: &T,
        position: &Position<G>,
        nodes: u64,
        stats: &mut Stats,
    ) -> Score {
        let score = self.known.clamp(self.best);
        let bounds = self.known.meet(self.asked.proof(score));
        // Without a lower bound, a hint is only the mark of a halt, and has served its purpose.
        let is_stale = self.learns && self.hint != 0 && bounds.lower == -INFINITY;
        let hint = if is_stale { NO_BEST_MOVE } else { self.hint };
        position.store(table, Entry { bounds, hint, cost: cost_of(nodes) }, stats);
        score
    }
}

/// The windows in which one move is searched: one, or under PVS perhaps two.
pub(crate) struct Attempt {
    pub(crate) window: Window,
    beta: Score,
}

impl Attempt {
    #[inline(always)]
    pub(crate) fn new(algorithm: Algorithm, window: Window, eldest: bool) -> Self {
        let window = if algorithm == Algorithm::Minimax { Window::ALL } else { window };
        let scouts = algorithm == Algorithm::Pvs && !eldest && window.alpha != -INFINITY;
        let beta = if scouts { window.alpha + 1 } else { window.beta };
        Self { window: Window { beta, ..window }, beta: window.beta }
    }

    /// Whether `score` calls for another search, in the window as this leaves it.
    #[inline(always)]
    pub(crate) fn retry(&mut self, score: Score) -> bool {
        let again = score >= self.window.beta && score < self.beta;
        self.window.beta = self.beta;
        again
    }
}

/// Takes a game's candidates into a frame.
struct Expansion<'a, G: Game, T> {
    game: &'a G,
    table: &'a T,
    state: &'a G::State,
    frame: &'a mut Frame,
    children: &'a mut Vec<Child<G>>,
    orderer: &'a mut Orderer<G>,
    ply: u8,
    leaves: u64,
}

impl<G: Game, T: Table<G::Key>> Expansion<'_, G, T> {
    #[inline(always)]
    fn add(&mut self, rank: i32, label: Option<Label>, next: G::State, edge: Edge, known: Bounds) {
        if self.frame.learn(edge.bounds_up(known)) {
            self.leaves += 1;
        } else {
            let mut position = Position::new(self.game, next, known);
            if let Some(label) = label {
                (position.label, position.ply) = (label, self.ply.wrapping_add(1));
            }
            self.table.prefetch(position.hash);
            self.children.push(Child {
                position,
                edge,
                priority: i64::from(rank) << Child::<G>::RANK_SHIFT,
            });
        }
    }

    /// Uses the rules alone.
    #[inline(always)]
    fn push_every_move(&mut self) {
        for mv in self.game.moves(self.state) {
            let next = self.game.play(self.state, &mv);
            let known = self.game.terminal(&next).map_or(Bounds::ALL, Bounds::exact);
            self.push_played(mv, 0, next, known);
        }
    }
}

impl<G: Game, T> Sealed for Expansion<'_, G, T> {}

impl<G: Game, T: Table<G::Key>> Candidates<G::State, G::Move> for Expansion<'_, G, T> {
    #[inline(always)]
    fn push(&mut self, mv: G::Move, rank: i32) {
        if !self.frame.is_cut() {
            let next = self.game.play(self.state, &mv);
            let edge = edge(self.game, self.state, &mv, &next);
            let known = knowledge(self.game, &next, edge.window_down(self.frame.window));
            let is_first = !std::mem::replace(&mut self.frame.learns, true);
            let label = self.orderer.label(self.game, self.state, &mv, is_first);
            self.add(rank, Some(label), next, edge, known);
            if self.frame.is_cut() {
                self.frame.cut_by = label;
            }
        }
    }

    #[inline(always)]
    fn push_played(&mut self, mv: G::Move, rank: i32, next: G::State, bounds: Bounds) {
        let edge = edge(self.game, self.state, &mv, &next);
        self.add(rank, None, next, edge, bounds);
    }

    #[inline(always)]
    #[expect(clippy::misnamed_getters, reason = "the frame's own window closes at a cut-off")]
    fn window(&self) -> Window {
        self.frame.asked
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.frame.is_cut()
    }
}
