use sg_core::{Limits, Meter, Outcome, Stop};

use crate::adjacency::{BATCH, enqueue};
use crate::{Graph, Vertex};

const ENDLESS: u32 = u32::MAX;

/// What becomes of a player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Play {
    /// That player loses.
    #[default]
    Normal,
    /// That player wins.
    Misere,
}

/// Win, loss or draw for one token on each vertex, by retrograde analysis.
///
/// A vertex wins if some option loses, and loses if every option wins. Working back from the
/// vertices without moves decides all that can be decided, and the rest are draws.
///
/// ```
/// use sg_core::{Limits, Outcome};
/// use sg_graph::{Graph, Outcomes, Play};
///
/// // From 0, going to 1 keeps the win, but only going to 2 ever ends the game.
/// let graph = Graph::new(3, &[(0, 1), (1, 0), (0, 2)])?;
/// let outcomes = Outcomes::new(&graph, Play::Normal, &Limits::new())?;
/// assert_eq!(outcomes.outcome(0), Outcome::N);
/// assert_eq!(outcomes.best_moves(0), [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outcomes {
    graph: Graph,
    play: Play,
    /// The parity of a distance says who makes the last move, and so who wins.
    distances: Vec<u32>,
}

impl Outcomes {
    /// Decides every vertex, in time and memory linear in the size of the graph.
    pub fn new(graph: &Graph, play: Play, limits: &Limits) -> Result<Self, Stop> {
        Self::within(graph, play, &mut Meter::new(limits.start()).every(4096))
    }

    pub(crate) fn within(graph: &Graph, play: Play, meter: &mut Meter) -> Result<Self, Stop> {
        meter.budget().fit(graph.bytes_with(3))?;
        let sources = graph.sources();
        let mut distances = vec![ENDLESS; graph.vertex_count()];
        // The options not yet known to win for the opponent; zero once a vertex is decided.
        let mut hopes: Vec<u32> = graph.vertices().map(|v| graph.options(v).len() as u32).collect();
        let mut queue = Vec::with_capacity(graph.vertex_count());
        queue.extend(graph.vertices().filter(|&vertex| hopes[vertex as usize] == 0));

        // The queue holds one distance after another, so that a winner gets the nearest
        // losing option and a loser the farthest winning one.
        let (mut done, mut distance) = (0, 0);
        let (mut near, mut ends) = (Vec::new(), Vec::new());
        while done < queue.len() {
            let loses = outcome_at(distance, play) == Outcome::P;
            let level = done..queue.len();
            done = level.end;
            for start in level.step_by(BATCH) {
                let batch = &queue[start..done.min(start + BATCH)];
                batch.iter().for_each(|&vertex| distances[vertex as usize] = distance);
                sources.gather(batch, &mut near, &mut ends);
                meter.tick((batch.len() + near.len()) as u64)?;
                enqueue(&mut queue, &mut near, |source| {
                    let before = hopes[source as usize];
                    let after = if loses { 0 } else { before.saturating_sub(1) };
                    hopes[source as usize] = after;
                    (before > 0) & (after == 0)
                });
            }
            distance += 1;
        }
        Ok(Self { graph: graph.clone(), play, distances })
    }

    /// Who wins with the token on `vertex`.
    #[inline]
    pub fn outcome(&self, vertex: Vertex) -> Outcome {
        self.distance(vertex).map_or(Outcome::Draw, |moves| outcome_at(moves, self.play))
    }

    /// The moves, by both players, until the end, when the winner hurries and the loser
    /// delays. A draw has none.
    #[inline]
    pub fn distance(&self, vertex: Vertex) -> Option<u32> {
        Some(self.distances[vertex as usize]).filter(|&moves| moves != ENDLESS)
    }

    /// The options that keep a win, the quickest first, or those that keep a draw. A loss has
    /// none. A winner who always takes the first does reach the end.
    pub fn best_moves(&self, vertex: Vertex) -> Vec<Vertex> {
        let options = self.graph.options(vertex).iter().copied();
        self.best_among(vertex, options, |&to| to)
    }

    /// [`best_moves`](Self::best_moves), for moves that carry more than their vertex.
    pub(crate) fn best_among<M>(
        &self,
        vertex: Vertex,
        moves: impl Iterator<Item = M>,
        to: impl Fn(&M) -> Vertex,
    ) -> Vec<M> {
        let wanted = match self.outcome(vertex) {
            Outcome::Draw => Outcome::Draw,
            Outcome::N | Outcome::P => Outcome::P,
        };
        let mut best: Vec<_> = moves.filter(|option| self.outcome(to(option)) == wanted).collect();
        sg_core::sort_by_key(&mut best, |option| self.distances[to(option) as usize].into());
        best
    }
}

#[inline]
fn outcome_at(distance: u32, play: Play) -> Outcome {
    Outcome::from_win((distance % 2 == 1) == (play == Play::Normal))
}
