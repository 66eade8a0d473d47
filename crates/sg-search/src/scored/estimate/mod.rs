//! Depth-limited search, as the exact search of a game that is cut short.
//!
//! That game has keys and a table of its own, so an estimate cannot be mistaken for a proof.
//! Proofs come from two more such games, whose leaves take the worst and the best score that
//! the real game's bounds allow.

mod erased;
mod horizon;
mod table;

use std::iter::repeat;
use std::sync::atomic::Ordering::Relaxed;

use sg_core::Budget;

use self::erased::{Erased, List, Typed};
use self::horizon::{Horizon, Leaves, PARTS, State, Step};
use self::table::Guesses;
use super::outlined::play;
use super::run::Settings;
use crate::{Algorithm, Bounds, Game, MAX_SCORE, Report, Request, Score, Solver};
use crate::{Stats, Stopped, Window};

/// The result of a depth-limited search. Only `bounds` is proved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate<M> {
    /// The guess at the score.
    pub value: f64,
    /// How many moves ahead the guess looked.
    pub depth: u32,
    /// The play that leads to the guess.
    pub line: Vec<M>,
    /// If they were asked for, every legal move with a guess at its score, and proven bounds.
    pub moves: Vec<(M, f64, Bounds)>,
    /// Proven bounds on the score, which meet if the search saw far enough.
    pub bounds: Bounds,
    /// The work done.
    pub stats: Stats,
    /// Why the search stopped, if it did so short of the depth asked.
    pub stopped: Option<Stopped>,
}

pub(crate) fn estimate<G: Game>(
    game: &G,
    settings: &Settings,
    root: &G::State,
    depth: u32,
    analyze: bool,
) -> Estimate<G::Move> {
    let mut at = Typed { game, state: root.clone() };
    let Estimate { value, depth, line: steps, moves: guesses, bounds, stats, stopped } =
        estimate_steps(&at, settings, depth, analyze);
    let (mut line, mut moves) = (Vec::new(), Vec::new());
    if !guesses.is_empty() {
        for (mv, &(_, value, known)) in at.moves(List::Legal).into_iter().zip(&guesses) {
            moves.push((mv, value, known));
        }
    }
    for step in &steps {
        let mv = at.moves(step.list).swap_remove(step.place);
        at.state = play(game, &at.state, &mv);
        line.push(mv);
    }
    Estimate { value, depth, line, moves, bounds, stats, stopped }
}

struct Deepening<'a, 'b> {
    solver: Solver<Horizon<'a>, Guesses>,
    root: &'b dyn Erased<'a>,
    budget: Budget,
    memory: usize,
    estimate: Estimate<Step<'a>>,
}

fn estimate_steps<'a>(
    root: &dyn Erased<'a>,
    settings: &Settings,
    depth: u32,
    analyze: bool,
) -> Estimate<Step<'a>> {
    let (budget, memory) = (settings.limits.start(), settings.limits.memory_bytes() / 16);
    let mut settings = settings.clone();
    if matches!(settings.algorithm, Algorithm::Bisect | Algorithm::Dfpn) {
        // Guesses take too many different values for bisection to pay.
        settings.algorithm = Algorithm::Pvs;
    }
    let bounds = root.knowledge();
    let guess = if bounds.score().is_some() { 0.0 } else { root.evaluate() };
    let estimate = Estimate {
        value: guess,
        depth: 0,
        line: Vec::new(),
        moves: Vec::new(),
        bounds,
        stats: Stats::default(),
        stopped: None,
    };
    let table = Guesses::new(&root.key(), memory);
    let solver = Solver { game: Horizon::default(), table, session: Default::default(), settings };
    let mut search = Deepening { solver, root, budget, memory, estimate };
    let stopped = search.deepen(depth, analyze).err();
    let mut estimate = Estimate { stopped, ..search.estimate };
    let allowed = |value: f64, known: Bounds| value.max(known.lower as f64).min(known.upper as f64);
    estimate.value = allowed(estimate.value, estimate.bounds);
    for (_, value, known) in &mut estimate.moves {
        *value = allowed(*value, *known);
    }
    estimate.stats.elapsed = search.budget.elapsed();
    estimate
}

impl<'a> Deepening<'a, '_> {
    fn deepen(&mut self, most: u32, analyze: bool) -> Result<(), Stopped> {
        let mut depth = 0;
        while depth < most {
            depth = depth.saturating_add(1 + depth / 16).min(most);
            self.solver.game.reached.store(false, Relaxed);
            let request = Request::within(Window::ALL).line(usize::MAX).analyze(analyze);
            let report = self.search(depth, Leaves::Guessed, request)?;
            let points = |bounds: Bounds| bounds.lower as f64 / PARTS as f64;
            self.estimate.value = points(report.bounds);
            self.estimate.depth = depth;
            self.estimate.line = report.line;
            let known = std::mem::take(&mut self.estimate.moves);
            let known = known.into_iter().map(|(.., bounds)| bounds).chain(repeat(Bounds::ALL));
            let guesses = report.moves.into_iter().zip(known);
            self.estimate.moves = guesses.map(|((mv, b), known)| (mv, points(b), known)).collect();

            let saw_all = !self.solver.game.reached.load(Relaxed);
            self.prove(depth, saw_all, analyze)?;
            let Estimate { bounds, moves, .. } = &self.estimate;
            let exact = |bounds: &Bounds| bounds.score().is_some();
            if saw_all || (exact(bounds) && moves.iter().all(|(.., bounds)| exact(bounds))) {
                break;
            }
        }
        Ok(())
    }

    /// Tries to prove the guesses from both sides.
    fn prove(&mut self, depth: u32, saw_all: bool, analyze: bool) -> Result<(), Stopped> {
        let mover = self.root.mover();
        let guess = self.estimate.value.round() as Score;
        let near = Window::new(guess.saturating_sub(1), guess.saturating_add(1));
        let window = if saw_all || analyze { Window::ALL } else { near };
        // A leaf without bounds counts as the extreme score, which rewards may then have moved.
        let real = |score: &Score| saw_all || score.abs() < MAX_SCORE / 2;
        for loser in [mover, mover.other()] {
            let request = Request::within(window).analyze(analyze);
            let report = self.search(depth, Leaves::Against(loser), request)?;
            let proof = |bounds: Bounds| match loser == mover {
                true => bounds.lower().filter(real).map_or(Bounds::ALL, Bounds::at_least),
                false => bounds.upper().filter(real).map_or(Bounds::ALL, Bounds::at_most),
            };
            self.estimate.bounds = self.estimate.bounds.meet(proof(report.bounds));
            for ((.., known), (_, bounds)) in self.estimate.moves.iter_mut().zip(report.moves) {
                *known = known.meet(proof(bounds));
            }
        }
        Ok(())
    }

    fn search(
        &mut self,
        depth: u32,
        leaves: Leaves,
        request: Request,
    ) -> Result<Report<Step<'a>>, Stopped> {
        self.solver.set_limits(self.budget.remaining().memory(self.memory));
        let root = State::root(self.root, depth, leaves);
        let report = self.solver.call().answer(&root, request);
        self.estimate.stats += &report.stats;
        let _ = self.budget.spend(report.stats.nodes);
        report.stopped.map_or(Ok(report), Err)
    }
}
