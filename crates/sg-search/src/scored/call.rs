//! One call of a solver: which windows to search, and the moves that go with the score.

use std::sync::Mutex;
use std::sync::atomic::AtomicI64;

use sg_core::{Budget, Stop, sort_by_key};

use super::bounds::{Edge, INFINITY};
use super::context::{Context, Routine};
use super::driver::Driver;
use super::game::edge;
use super::ordering::Orderer;
use super::outlined::{knowledge, legal, play, ranked, terminal};
use super::position::Position;
use super::run::{Halt, Run, Settings};
use super::split::Below;
use super::worker::Worker;
use crate::proof::{NumberStore, Prove};
use crate::threads::{Pool, Scope, lock};
use crate::{Abort, Algorithm, Bounds, Game, MAX_DEPTH, Node, Order, Report, Request, Score};
use crate::{Stats, Stopped, Table, Window};

/// A table that is to keep every result starts with room for a few times this many.
const MIN_DEMAND: u64 = 256;

/// What lasts from call to call, beside the table.
pub(crate) struct Session<G: Game> {
    /// The entries that the table has been offered: in all, and before the present question.
    pub(crate) puts: u64,
    earlier_puts: u64,
    /// Whether the last call stopped short, so that the next is taken to go on with its question.
    pub(crate) unfinished: bool,
    /// The nodes of all calls, and of the runs that a checkpoint comes from.
    pub(crate) nodes: u64,
    orderers: Mutex<Vec<Orderer<G>>>,
    /// The numbers of df-pn, with the bytes that they may take.
    numbers: Option<(NumberStore, usize)>,
}

impl<G: Game> Default for Session<G> {
    fn default() -> Self {
        Self {
            puts: 0,
            earlier_puts: 0,
            unfinished: false,
            nodes: 0,
            orderers: Mutex::default(),
            numbers: None,
        }
    }
}

/// A legal move, and the position that it leads to.
struct Branch<G: Game> {
    mv: G::Move,
    edge: Edge,
    position: Position<G>,
}

impl<G: Game> Branch<G> {
    fn bounds(&self) -> Bounds {
        self.edge.bounds_up(self.position.known)
    }
}

pub(crate) struct Call<'a, G: Game, T> {
    game: &'a G,
    table: &'a mut T,
    session: &'a mut Session<G>,
    settings: &'a Settings,
    /// Takes the place of the built-in search.
    pub(crate) routine: Option<&'a Routine<'a, G, T>>,
    /// Proof-number search. A caller that never chooses it leaves it out, and it is not compiled.
    pub(crate) prove: Option<Prove<G, T>>,
    budget: Budget,
    stats: Stats,
}

impl<'a, G: Game, T: Table<G::Key>> Call<'a, G, T> {
    pub(crate) fn new(
        game: &'a G,
        table: &'a mut T,
        session: &'a mut Session<G>,
        settings: &'a Settings,
    ) -> Self {
        if !session.unfinished {
            table.age(session.puts);
            session.earlier_puts = session.puts;
        }
        let (budget, stats) = (settings.limits.start(), Stats::default());
        Self { game, table, session, settings, routine: None, prove: None, budget, stats }
    }

    pub(crate) fn answer(mut self, state: &G::State, request: Request) -> Report<G::Move> {
        let mut root = self.position(state.clone(), request.window);
        let mut report = Report {
            bounds: Bounds::ALL,
            best_moves: Vec::new(),
            line: Vec::new(),
            moves: Vec::new(),
            stats: Stats::default(),
            stopped: None,
        };
        report.stopped = self.fill(&mut root, request, &mut report).err();
        self.session.nodes = self.session.nodes.saturating_add(self.stats.nodes);
        self.session.unfinished = report.stopped.is_some();
        report.bounds = root.known;
        report.stats = Stats { elapsed: self.budget.elapsed(), ..self.stats };
        report
    }

    fn fill(
        &mut self,
        root: &mut Position<G>,
        request: Request,
        report: &mut Report<G::Move>,
    ) -> Result<(), Stopped> {
        let window = request.window;
        if terminal(self.game, &root.state).is_some() {
            return Ok(());
        }
        if request.analyze {
            self.analyze(root, window, &mut report.moves)?;
        }
        self.solve(root, window)?;
        let most = request.best_moves.max(request.line.min(1));
        if most == 0 || root.known.upper <= window.alpha {
            return Ok(());
        }
        // The table holds the proof of a move that reaches the bound, which may lie past the window.
        let target = if most == 1 { root.known.lower } else { root.known.lower.min(window.beta) };
        let mut found = Vec::new();
        let result = self.moves_reaching(&root.state, target, most, &mut found);
        report.best_moves.extend(found.iter().map(|branch| branch.mv.clone()));
        report.best_moves.truncate(request.best_moves);
        result?;

        let length = if target < window.beta { request.line } else { request.line.min(1) };
        let mut score = target;
        found.truncate(1);
        while let Some(Branch { mv, edge, position }) = found.pop().filter(|_| length > 0) {
            report.line.push(mv);
            if report.line.len() == length || terminal(self.game, &position.state).is_some() {
                break;
            }
            if report.line.len() >= MAX_DEPTH {
                return Err(Stopped::TooDeep);
            }
            self.budget.spend(1)?;
            score = edge.score_down(score);
            self.moves_reaching(&position.state, score, 1, &mut found)?;
        }
        Ok(())
    }

    /// Settles every move. Those that a limit leaves unsearched still get the bounds known.
    fn analyze(
        &mut self,
        root: &mut Position<G>,
        window: Window,
        moves: &mut Vec<(G::Move, Bounds)>,
    ) -> Result<(), Stopped> {
        let (mut result, mut best) = (Ok(()), Bounds::exact(-INFINITY));
        for mv in legal(self.game, &root.state) {
            let mut branch = self.branch(&root.state, mv, window);
            if result.is_ok() {
                result = self.solve(&mut branch.position, branch.edge.window_down(window));
            }
            let bounds = branch.bounds();
            best = Bounds::new(best.lower.max(bounds.lower), best.upper.max(bounds.upper));
            moves.push((branch.mv, bounds));
        }
        root.known = root.known.meet(best);
        result
    }

    /// Finds up to `most` moves that score at least `target`.
    fn moves_reaching(
        &mut self,
        state: &G::State,
        target: Score,
        most: usize,
        found: &mut Vec<Branch<G>>,
    ) -> Result<(), Stopped> {
        let (game, window) = (self.game, Window::reaching(target));
        // One best move is among the candidates. Others may have been dropped as no better.
        let moves = if most == 1 && self.settings.algorithm != Algorithm::Minimax {
            ranked(game, state)
        } else {
            legal(game, state)
        };
        let mut branches = Vec::with_capacity(moves.len());
        for mv in moves {
            branches.push(self.branch(state, mv, window));
        }
        sort_by_key(&mut branches, |branch| (branch.bounds().lower < target).into());
        for mut branch in branches {
            if found.len() == most {
                break;
            }
            self.solve(&mut branch.position, branch.edge.window_down(window))?;
            if branch.bounds().lower >= target {
                found.push(branch);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn branch(&mut self, state: &G::State, mv: G::Move, window: Window) -> Branch<G> {
        let next = play(self.game, state, &mv);
        let edge = edge(self.game, state, &mv, &next);
        Branch { mv, edge, position: self.position(next, edge.window_down(window)) }
    }

    /// A position with all that the game and the table know about it.
    fn position(&mut self, state: G::State, window: Window) -> Position<G> {
        let (game, table, settings) = (self.game, &*self.table, self.settings);
        let known = match settings.algorithm {
            Algorithm::Minimax => terminal(game, &state).map_or(Bounds::ALL, Bounds::exact),
            _ => knowledge(game, &state, window),
        };
        let mut position = Position::new(game, state, known);
        if known.score().is_none()
            && let Some(entry) = table.get(&position.key, position.hash)
        {
            position.known = known.meet(entry.bounds);
        }
        position
    }

    /// Tightens what is known about a position until that settles the window.
    fn solve(&mut self, position: &mut Position<G>, window: Window) -> Result<(), Stopped> {
        let algorithm = self.settings.algorithm;
        if position.known.settle(window) {
            return Ok(());
        }
        // What the table adds is left out, so that a stopped search goes on with the same windows.
        let range = match algorithm {
            Algorithm::Bisect | Algorithm::Dfpn => {
                knowledge(self.game, &position.state, Window::ALL)
            }
            _ => Bounds::ALL,
        };
        let mut driver = Driver::new(algorithm, window, range);
        let mut guess = 0;
        if algorithm == Algorithm::Mtdf {
            guess = self.game.evaluate(&position.state).round() as Score;
        }
        while !position.known.settle(window) {
            let probe = driver.next(position.known, guess);
            let before = position.known;
            guess = self.search(position, probe)?;
            position.known = position.known.meet(probe.proof(guess));
            assert!(position.known != before, "a game's scores must lie within MAX_SCORE");
        }
        Ok(())
    }

    /// Gives each new thread a copy of what the first has learnt.
    fn share_experience(&mut self, threads: usize) {
        let mut orderers = lock(&self.session.orderers);
        if orderers.len() < threads {
            let first = orderers.first().cloned().unwrap_or_default();
            orderers.resize(threads, first);
        }
    }

    /// Lets the table resize. Gives the stores that may be made before it must do so again.
    fn make_room(&mut self, pool: Option<&Pool>) -> i64 {
        let Session { puts, earlier_puts, .. } = *self.session;
        // Forgetting pays only where a game's own ranks make most results quick to find again.
        let unranked: u64 = lock(&self.session.orderers).iter().map(|it| it.nodes).sum();
        let is_exhaustive = self.settings.algorithm == Algorithm::Minimax;
        let keeps_all = is_exhaustive
            || self.settings.algorithm == Algorithm::Dfpn
            || self.routine.is_some()
            || unranked > puts / 4;
        let demand = if keeps_all { (puts - earlier_puts).max(MIN_DEMAND) } else { 0 };
        // The demand doubles before the next resize. Spare slots cost more to make than they save,
        // unless every result is needed again.
        let slots = demand * if is_exhaustive { 4 } else { 2 };
        self.table.reserve(self.settings.reserved.max(slots));
        let memory = self.settings.table_bytes();
        let mut resize = || self.table.resize(puts, memory);
        let due = if let Some(pool) = pool { pool.install(resize) } else { resize() };
        let due = if keeps_all && due != u64::MAX { due.min(puts + demand) } else { due };
        i64::try_from(due.saturating_sub(puts)).ok().filter(|&room| room > 0).unwrap_or(i64::MAX)
    }

    /// Makes or drops the store of df-pn. Gives the stores that may be made before it must grow.
    fn make_room_for_numbers(&mut self) -> i64 {
        // It takes a quarter more while it grows.
        let bytes = (self.settings.limits.memory_bytes() - self.settings.table_bytes()) / 5 * 4;
        let (is_wanted, numbers) =
            (self.settings.algorithm == Algorithm::Dfpn, &mut self.session.numbers);
        numbers.take_if(|&mut (_, size)| !is_wanted || size != bytes);
        if !is_wanted {
            return i64::MAX;
        }
        let (store, _) = numbers.get_or_insert_with(|| (NumberStore::new(bytes), bytes));
        // About every other store is of numbers.
        i64::try_from(store.nodes_until_full().saturating_mul(2)).unwrap_or(i64::MAX)
    }

    fn start(
        &self,
        run: &Run<'_, G, T>,
        root: &Position<G>,
        window: Window,
    ) -> Result<Score, Abort> {
        let (scope, routine) = (&Scope::default(), self.routine);
        let worker = || Worker::new(run, scope, 0, Order::Ranked);
        let proof = self.prove.zip(self.session.numbers.as_ref());
        let search = || match (routine, run.pool) {
            (Some(routine), _) => routine(&mut Context(worker()), &root.state, window),
            _ if let Some((prove, (store, _))) = proof => prove(run, store, root, window),
            (None, Some(pool)) if pool.threads() > 1 => {
                let node = Node { subtree: &Below { run, position: root }, scope, ply: 0, pool };
                run.settings.strategy.search(&node, window)
            }
            (None, _) => worker().search(root, window),
        };
        if let Some(pool) = run.pool { pool.install(search) } else { search() }
    }

    /// Searches one window: on this thread while the search is small, and then on the crew.
    fn search(&mut self, position: &mut Position<G>, window: Window) -> Result<Score, Stopped> {
        let settings = self.settings;
        // The later windows of a large call are likely large too, and are shared sooner.
        let left = settings.solo_nodes.saturating_sub(self.stats.nodes);
        let solo_nodes = left.max(settings.solo_nodes / 32);
        let mut alone = solo_nodes > 0 || settings.crew.threads() == 1;
        loop {
            self.budget.spend(0)?;
            let pool = if alone { None } else { settings.crew.pool() };
            self.share_experience(pool.map_or(1, Pool::threads));
            let is_large = left == 0 && settings.crew.threads() > 1;
            let helpers = if is_large { settings.crew.pool() } else { pool };
            let room = self.make_room(helpers).min(self.make_room_for_numbers());
            let may_share = alone && settings.crew.threads() > 1;
            let run = Run {
                pool,
                solo_until: if may_share {
                    self.budget.spent().saturating_add(solo_nodes)
                } else {
                    u64::MAX
                },
                room: AtomicI64::new(room),
                ..Run::new(self.game, &*self.table, settings, &self.budget, &self.session.orderers)
            };
            let result = self.start(&run, position, window);
            let (reached, halt) = (run.reached.into_inner(), run.halt.into_inner());
            let stats = std::mem::take(&mut *lock(&run.stats));
            if let Some((store, _)) = &mut self.session.numbers {
                store.make_room(stats.stores / 2);
            }
            self.session.puts += stats.stores;
            self.stats += &stats;
            match (result, halt) {
                (Ok(score), _) => return Ok(score),
                (_, Some(Halt::Resize)) => {}
                (_, Some(Halt::Outgrown)) => alone = false,
                (_, Some(Halt::Stopped(why))) => {
                    position.known = position.known.meet(Bounds::at_least(reached));
                    return Err(why);
                }
                (_, None) => return Err(Stop::Cancelled.into()),
            }
        }
    }
}
