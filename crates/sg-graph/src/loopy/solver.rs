use std::ops::ControlFlow::{Break, Continue};

use sg_core::{Error, Game, Limits, Meter, Outcome, block_bytes, for_each_option};

use super::exploration::Exploration;
use crate::{Delay, Outcomes, Play, TokenMove, Value, Values, Vertex};

/// The size of graph at which [`LoopySolver::solve`] first asks whether it has seen enough.
const FIRST_LOOK: usize = 1 << 22;

/// Solves any [`Game`], also one whose play can repeat, by exploring it into a graph.
///
/// ```
/// use sg_core::Outcome;
/// use sg_graph::{LoopySolver, Play};
///
/// // Take one or two stones, or double a heap of at most five.
/// let game = sg_core::from_fn(|&n: &u32| {
///     (n.saturating_sub(2)..n).chain((1..=5).contains(&n).then_some(2 * n))
/// });
/// let solution = LoopySolver::new(game).solve(&[2], Play::Normal)?;
/// assert_eq!((solution.outcome, solution.distance), (Outcome::N, Some(1)));
/// assert_eq!(solution.moves[0].to, [0]);
/// # Ok::<(), sg_core::Error<u32>>(())
/// ```
///
/// The graph holds every position that play can reach, and is kept from call to call. In
/// normal play the parts of a sum are tokens on that graph. In misère play, and where a move
/// can split a part, each whole sum is a vertex, and the cost is the product of the parts'
/// sizes. The game's formulas are not used.
pub struct LoopySolver<G: Game> {
    game: G,
    limits: Limits,
    exploration: Exploration<G::Position>,
    /// Analyses of the complete graph, each with the number of vertices that it then had.
    values: Option<(usize, Values)>,
    outcomes: Option<((usize, Play), Outcomes)>,
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoopyMove<P, M> {
    /// The place in the sum of the part to move in.
    pub part: usize,
    /// The game's label for the move.
    pub label: M,
    /// What replaces that part.
    pub to: Vec<P>,
}

/// The answer for one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<P, M> {
    /// Who wins.
    pub outcome: Outcome,
    /// The value, in normal play, if the exploration is complete.
    pub value: Option<Value>,
    /// As [`Outcomes::distance`]. It is not found for several tokens.
    pub distance: Option<u32>,
    /// The moves that keep a win or a draw. A winner who always takes the first does reach
    /// the end.
    pub moves: Vec<LoopyMove<P, M>>,
    /// Whether every position that play can reach was explored. If not, the outcome and the
    /// distance are still exact, but slower winning moves may be missing.
    pub complete: bool,
}

type Failure<G> = Error<<G as Game>::Position>;
type Move<G> = LoopyMove<<G as Game>::Position, <G as Game>::Move>;
type Solved<G> = Solution<<G as Game>::Position, <G as Game>::Move>;
type ValuedMoves<G> = Vec<(Move<G>, Value, Delay)>;

/// A position as tokens on the graph, and each move with its token and where that goes.
struct Placement<M> {
    tokens: Vec<Vertex>,
    moves: Vec<(M, usize, Vertex)>,
}

impl<G: Game> LoopySolver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        let exploration = Exploration::new();
        Self { game, limits: Limits::new(), exploration, values: None, outcomes: None }
    }

    /// Sets the limits of each call.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Changes the limits of later calls, and keeps what is known.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The game being solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of positions met so far.
    pub fn positions(&self) -> usize {
        self.exploration.vertex_count()
    }

    /// Who wins the sum of `parts`, and how.
    ///
    /// One part, or any misère sum, can be answered even in a game with endlessly many
    /// positions, if one player can force the end.
    pub fn solve(&mut self, parts: &[G::Position], play: Play) -> Result<Solved<G>, Failure<G>> {
        self.call(|solver, meter| {
            if play == Play::Misere || parts.len() == 1 {
                return solver.solve_whole(parts, play, meter);
            }
            let Placement { tokens, moves } = solver.place(parts, meter)?;
            if tokens.len() == 1 {
                return solver.solve_whole(parts, play, meter);
            }
            let values = solver.analyse_values(meter)?;
            let value = values.sum(&tokens);
            let moves = in_order_of(&values.best_moves(&tokens), &tokens, moves);
            let outcome = value.outcome();
            Ok(Solution { outcome, value: Some(value), distance: None, moves, complete: true })
        })
    }

    /// The value of each of `positions` on its own, from one analysis.
    pub fn values(&mut self, positions: &[G::Position]) -> Result<Vec<Value>, Failure<G>> {
        self.call(|solver, meter| {
            let vertices = solver.explore_each(positions, meter)?;
            let values = solver.analyse_values(meter)?;
            Ok(vertices.into_iter().map(|vertex| values.value(vertex)).collect())
        })
    }

    /// Every move of the sum of `parts`, with the value that it leaves and its delay. This is
    /// what it takes to play the sum beside other games.
    pub fn moves(&mut self, parts: &[G::Position]) -> Result<ValuedMoves<G>, Failure<G>> {
        self.call(|solver, meter| {
            let Placement { tokens, moves } = solver.place(parts, meter)?;
            let values = solver.analyse_values(meter)?;
            let mut valued = Vec::new();
            let (mut moved, mut others) = (None, Value::ZERO);
            for (step, token, to) in moves {
                if moved.replace(token) != Some(token) {
                    meter.tick(1 + tokens.len() as u64)?;
                    others = values.sum(&[&tokens[..token], &tokens[token + 1..]].concat());
                }
                valued.push((step, &others ^ &values.value(to), values.delay(tokens[token], to)));
            }
            Ok(valued)
        })
    }

    /// Runs one call. An unfinished frontier is dropped: it would hold up every later call.
    fn call<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Meter) -> Result<T, Failure<G>>,
    ) -> Result<T, Failure<G>> {
        if !self.exploration.is_complete() {
            (self.exploration, self.values, self.outcomes) = (Exploration::new(), None, None);
        }
        self.exploration.listed_bytes = 0;
        work(self, &mut Meter::new(self.limits.start()))
    }

    fn solve_whole(
        &mut self,
        parts: &[G::Position],
        play: Play,
        meter: &mut Meter,
    ) -> Result<Solved<G>, Failure<G>> {
        let Placement { tokens, moves } = self.place_whole(parts, meter)?;
        let root = tokens[0];
        let mut size = self.exploration.size() + FIRST_LOOK;
        let partial;
        let outcomes = loop {
            self.exploration.expand(&self.game, size, meter)?;
            if self.exploration.is_complete() {
                break self.analyse_outcomes(play, meter)?;
            }
            let outcomes = Outcomes::within(&self.exploration.graph(), play, meter)?;
            if outcomes.distance(root).is_some_and(|moves| self.exploration.covers(root, moves)) {
                partial = outcomes;
                break &partial;
            }
            size *= 2;
        };
        let (outcome, distance) = (outcomes.outcome(root), outcomes.distance(root));
        let moves = outcomes.best_among(root, moves.into_iter(), |step| step.2);
        let moves = moves.into_iter().map(|step| step.0).collect();
        let complete = self.exploration.is_complete();
        let mut value = None;
        if complete && play == Play::Normal {
            value = Some(self.analyse_values(meter)?.value(root));
        }
        Ok(Solution { outcome, value, distance, moves, complete })
    }

    /// Explores `parts` fully, as one token each where the game allows it.
    ///
    /// A part that splits would become several tokens at the next call, and delays counted in
    /// the two ways do not add up to progress. So such a game stays one token.
    fn place(
        &mut self,
        parts: &[G::Position],
        meter: &mut Meter,
    ) -> Result<Placement<Move<G>>, Failure<G>> {
        let tokens = self.explore_each(parts, meter)?;
        if self.exploration.splits() || tokens.iter().any(|&token| self.exploration.is_sum(token)) {
            let placement = self.place_whole(parts, meter)?;
            self.exploration.expand(&self.game, usize::MAX, meter)?;
            return Ok(placement);
        }
        let mut moves = Vec::new();
        for step in self.list_moves(parts, meter)? {
            let (token, to) = (step.part, self.exploration.vertex(&self.game, &step.to, meter)?);
            moves.push((step, token, to));
        }
        self.exploration.expand(&self.game, usize::MAX, meter)?;
        Ok(Placement { tokens, moves })
    }

    /// Makes the whole sum one token, which is left to be explored.
    fn place_whole(
        &mut self,
        parts: &[G::Position],
        meter: &mut Meter,
    ) -> Result<Placement<Move<G>>, Failure<G>> {
        let root = self.exploration.vertex(&self.game, parts, meter)?;
        let mut moves = Vec::new();
        for step in self.list_moves(parts, meter)? {
            let after = [&parts[..step.part], &step.to, &parts[step.part + 1..]].concat();
            moves.push((step, 0, self.exploration.vertex(&self.game, &after, meter)?));
        }
        Ok(Placement { tokens: vec![root], moves })
    }

    fn explore_each(
        &mut self,
        positions: &[G::Position],
        meter: &mut Meter,
    ) -> Result<Vec<Vertex>, Failure<G>> {
        let vertex = |position| self.exploration.vertex(&self.game, position, meter);
        let vertices = positions.chunks(1).map(vertex).collect::<Result<_, _>>()?;
        self.exploration.expand(&self.game, usize::MAX, meter)?;
        Ok(vertices)
    }

    fn list_moves(
        &mut self,
        parts: &[G::Position],
        meter: &mut Meter,
    ) -> Result<Vec<Move<G>>, Failure<G>> {
        let mut moves = Vec::new();
        for (part, position) in parts.iter().enumerate() {
            let end = for_each_option(&self.game, position, |label, to| {
                moves.push(LoopyMove { part, label, to: to.to_vec() });
                // The list is copied once, as its moves are placed.
                let bytes = 2 * size_of::<Move<G>>() + block_bytes(size_of_val(to));
                let owned = to.iter().map(|part| block_bytes(self.game.owned_bytes(part)));
                self.exploration.listed_bytes += bytes + owned.sum::<usize>();
                let fits = meter.budget().fit(self.exploration.bytes());
                fits.and_then(|()| meter.tick(1)).map_or_else(Break, Continue)
            });
            if let Break(stop) = end.map_err(|error| Error::Rule(position.clone(), error))? {
                return Err(stop.into());
            }
        }
        Ok(moves)
    }

    fn analyse_values(&mut self, meter: &mut Meter) -> Result<&Values, Failure<G>> {
        let key = self.exploration.vertex_count();
        let values = match self.values.take().filter(|known| known.0 == key) {
            Some(known) => known.1,
            None => Values::within(&self.exploration.graph(), meter)?,
        };
        Ok(&self.values.insert((key, values)).1)
    }

    fn analyse_outcomes(&mut self, play: Play, meter: &mut Meter) -> Result<&Outcomes, Failure<G>> {
        let key = (self.exploration.vertex_count(), play);
        let outcomes = match self.outcomes.take().filter(|known| known.0 == key) {
            Some(known) => known.1,
            None => Outcomes::within(&self.exploration.graph(), play, meter)?,
        };
        Ok(&self.outcomes.insert((key, outcomes)).1)
    }
}

/// The `moves` that make one of the `best` steps, in the order of those.
fn in_order_of<M>(best: &[TokenMove], tokens: &[Vertex], moves: Vec<(M, usize, Vertex)>) -> Vec<M> {
    let edges = best.iter().map(|step| (tokens[step.token], step.to));
    let ranks: rustc_hash::FxHashMap<_, usize> = edges.zip(0..).collect();
    let ranked =
        |(step, token, to): (M, usize, Vertex)| Some((*ranks.get(&(tokens[token], to))?, step));
    let mut moves: Vec<_> = moves.into_iter().filter_map(ranked).collect();
    sg_core::sort_by_key(&mut moves, |step| step.0 as i128);
    moves.into_iter().map(|step| step.1).collect()
}
