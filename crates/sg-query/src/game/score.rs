//! A search's report as an answer.

use sg_core::Stop;
use sg_search::{Algorithm, Bounds, Checkpoint, Estimate, Game, Report, Request, Solver};
use sg_search::{Score, Stats, Stopped, Window};

use super::knowledge::Knowing;
use super::notation::Notation;
use crate::answer::{Answer, Context, Move, MoveList};
use crate::text::{Error, Result, columns};

/// The most moves of a principal line that are found.
const MAX_LINE: usize = 1000;

/// A position that a request names.
pub(super) struct Root<G: Game> {
    pub(super) state: G::State,
    /// The labels of the moves that led to it, if it is written as those.
    pub(super) history: Option<String>,
    /// What a score means, in a sentence.
    pub(super) scoring: &'static str,
}

/// A move with its bounds, and a depth-limited search's guess at its score.
type Judged<'a, M> = (&'a M, Bounds, Option<f64>);

/// The labels of the moves of a line, and where it ends.
pub(super) fn follow<G: Game + Notation<G::State, G::Move>>(
    game: &G,
    mut state: G::State,
    line: &[G::Move],
) -> (Vec<String>, G::State) {
    let mut labels = Vec::with_capacity(line.len());
    for mv in line {
        let next = game.play(&state, mv);
        labels.push(game.label(&state, mv, &next));
        state = next;
    }
    (labels, state)
}

impl<G: Game + Notation<G::State, G::Move>> Root<G> {
    pub(super) fn step(&self, game: &G, mv: &G::Move) -> Move {
        let next = game.play(&self.state, mv);
        let label = game.label(&self.state, mv, &next);
        let to = match &self.history {
            None => game.write(&next),
            Some(history) => continued(history, game.separator(), &label),
        };
        let again = game.mover(&next) == game.mover(&self.state);
        Move { again, ..Move::new(label, to) }
    }

    fn list<'m>(
        &self,
        game: &G,
        next: &mut dyn FnMut() -> Option<Judged<'m, G::Move>>,
        list: &mut MoveList,
    ) -> Result<()> {
        list.extend(std::iter::from_fn(|| {
            next().map(|(mv, bounds, value)| judged(self.step(game, mv), bounds, value))
        }))
    }

    fn labels(&self, game: &G, line: &[G::Move]) -> Vec<String> {
        follow(game, self.state.clone(), line).0
    }

    /// The board, whose turn it is, the line, and what a score means. A line that is only likely
    /// has the `depth` of its search.
    fn explain(&self, game: &G, depth: Option<u32>, line: &[String]) -> String {
        let turn = turn(game.player(&self.state), game.terminal(&self.state), depth, line);
        explanation(&game.picture(&self.state), &turn, self.scoring)
    }
}

fn continued(history: &str, separator: &str, label: &str) -> String {
    if history.is_empty() { label.to_owned() } else { [history, separator, label].concat() }
}

fn judged(step: Move, bounds: Bounds, value: Option<f64>) -> Move {
    let estimate = value.filter(|_| bounds.score().is_none());
    Move { outcome: bounds.outcome(), score: bounds.score(), estimate, ..step }
}

fn turn(mover: Option<&str>, end: Option<Score>, depth: Option<u32>, line: &[String]) -> String {
    let to_move = mover.map(|mover| format!("The player to move is {mover}. ")).unwrap_or_default();
    match (end, mover, depth) {
        (Some(0), ..) | (Some(_), None, _) => "The game is over.".to_owned(),
        (Some(_), Some(mover), _) => {
            format!("The game is over, and the score is as {mover} sees it.")
        }
        (None, ..) if line.is_empty() => to_move.trim_end().to_owned(),
        (None, _, None) => format!("{to_move}Best play: {}.", line.join(" ")),
        (None, _, Some(depth)) => {
            format!("{to_move}Likely play, looking {depth} ahead: {}.", line.join(" "))
        }
    }
}

fn explanation(picture: &str, turn: &str, scoring: &str) -> String {
    let text = format!("{}\n\n{turn}\n{scoring}", columns::indented(picture));
    text.trim_matches('\n').to_owned()
}

pub(super) fn answer<G: Game + Notation<G::State, G::Move>>(
    solver: &mut Solver<Knowing<G>>,
    root: &Root<G>,
    algorithm: Algorithm,
    checkpoint: Option<&Checkpoint>,
    list: &mut MoveList,
    cx: &Context,
) -> Result<Answer> {
    if let Some(depth) = cx.options.search.depth {
        let analyze = cx.options.search.analyze;
        let search = if analyze { Solver::estimate_moves } else { Solver::estimate };
        let estimate = search(solver, &root.state, depth);
        return estimated(&solver.game().game, &estimate, root, list, cx);
    }
    let request = request(list, cx);
    let report = match checkpoint {
        Some(checkpoint) => {
            solver.answer_saving(&root.state, request, checkpoint).map_err(unsaved)?
        }
        None => solver.answer(&root.state, request),
    };
    exact(&solver.game().game, &report, root, algorithm, list, cx)
}

fn request(list: &MoveList, cx: &Context) -> Request {
    let (options, most) = (&cx.options.search, list.room());
    let wants_line = !options.weak && (most > 0 || cx.options.explain);
    Request::within(if options.weak { Window::WEAK } else { Window::ALL })
        .best_moves(if options.analyze { 0 } else { most })
        .line(if wants_line { MAX_LINE } else { 0 })
        .analyze(options.analyze)
}

pub(super) fn unsaved(error: std::io::Error) -> Error {
    Error::new(error.to_string())
}

fn exact<G: Game + Notation<G::State, G::Move>>(
    game: &G,
    report: &Report<G::Move>,
    root: &Root<G>,
    algorithm: Algorithm,
    list: &mut MoveList,
    cx: &Context,
) -> Result<Answer> {
    let options = &cx.options.search;
    let mut answer = proof(report.bounds, method(algorithm), report.stopped, cx)?;
    answer.proved = if options.weak { answer.outcome.is_some() } else { answer.score.is_some() };
    // A move that wins a weak solve need not be the quickest, so it gets no score.
    let won = report.bounds.lower().is_some_and(|lower| lower > 0);
    let best = if options.weak && won { Bounds::at_least(1) } else { report.bounds };
    let best_moves = report.best_moves.iter().map(|mv| (mv, best, None));
    let mut moves = best_moves.chain(report.moves.iter().map(|(mv, bounds)| (mv, *bounds, None)));
    answer.unless_stopped(root.list(game, &mut || moves.next(), list))?;
    answer.principal_line = root.labels(game, &report.line);
    if cx.options.explain {
        answer.explanation = root.explain(game, None, &answer.principal_line);
    }
    count(&report.stats, cx);
    Ok(answer)
}

fn estimated<G: Game + Notation<G::State, G::Move>>(
    game: &G,
    estimate: &Estimate<G::Move>,
    root: &Root<G>,
    list: &mut MoveList,
    cx: &Context,
) -> Result<Answer> {
    let mut answer = proof(estimate.bounds, "depth-limited search", estimate.stopped, cx)?;
    answer.proved = answer.score.is_some();
    answer.estimate = answer.score.is_none().then_some(estimate.value);
    // The guess's first move need not be the one that the bounds rest on.
    let first = estimate.line.first().filter(|_| !cx.options.search.analyze);
    let first = first.map(|mv| (mv, Bounds::ALL, Some(estimate.value)));
    let moves = estimate.moves.iter().map(|(mv, value, bounds)| (mv, *bounds, Some(*value)));
    let mut moves = moves.chain(first);
    answer.unless_stopped(root.list(game, &mut || moves.next(), list))?;
    if cx.options.explain {
        let line = root.labels(game, &estimate.line);
        answer.explanation = root.explain(game, Some(estimate.depth), &line);
    }
    cx.count("depth", estimate.depth.into());
    count(&estimate.stats, cx);
    Ok(answer)
}

/// What bounds prove.
fn proof(
    bounds: Bounds,
    method: &'static str,
    stopped: Option<Stopped>,
    cx: &Context,
) -> Result<Answer> {
    let stopped = stopped.map(stop).transpose()?;
    if stopped.is_some() && bounds.lower().is_some() != bounds.upper().is_some() {
        cx.note(format!("The score is proved to be {bounds}."));
    }
    Ok(Answer {
        outcome: bounds.outcome(),
        score: bounds.score(),
        bounds: bounds.lower().zip(bounds.upper()).filter(|(lower, upper)| lower < upper),
        method,
        stopped,
        ..Answer::default()
    })
}

/// A limit of the caller's makes a partial answer, and one of the search's own an error.
pub(crate) fn stop(stopped: Stopped) -> Result<Stop> {
    match stopped {
        Stopped::Limit(stop) => Ok(stop),
        other => Err(Error::new(other.to_string())),
    }
}

fn method(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Minimax => "minimax",
        Algorithm::Pvs => "principal variation search",
        Algorithm::Mtdf => "MTD(f)",
        Algorithm::Bisect => "alpha-beta with null windows",
        Algorithm::Dfpn => "proof-number search",
        _ => "alpha-beta",
    }
}

fn count(stats: &Stats, cx: &Context) {
    cx.count("nodes", stats.nodes);
    cx.count("leaves", stats.leaves);
    cx.count("table_probes", stats.probes);
    cx.count("table_hits", stats.hits);
    cx.count("table_stores", stats.stores);
    cx.count("table_replacements", stats.replacements);
    cx.count("cutoffs", stats.cutoffs);
    cx.count("first_move_cutoffs", stats.first_move_cutoffs);
    cx.stats.borrow_mut().thread_nodes.clone_from(&stats.thread_nodes);
}
