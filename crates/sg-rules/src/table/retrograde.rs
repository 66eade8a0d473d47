//! Outcomes where play can repeat: explores breadth first, and works back from the ends.
//!
//! A node wins if some option loses, and loses if all win; the rest are draws. Unlike a graph's
//! ends, a rule's may be wins or draws, and nodes that are solved already count as ends too.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use sg_core::{Budget, Meter, Stop};

use super::memo::{Cell, MARK, Memo, UNKNOWN};
use super::minimax::Tree;
use super::outcomes::{Outcomes, WON, backed_up};
use crate::Error;

/// The edges at which it first asks whether it has seen enough. The game may have no last node.
const FIRST_LOOK: usize = 1 << 20;

#[derive(Default)]
struct Graph {
    numbers: Memo,
    /// The nodes side by side, and where each ends.
    words: Vec<i64>,
    word_ends: Vec<usize>,
    /// The options of the nodes that are explored, and where each node's end.
    edges: Vec<Cell>,
    edge_ends: Vec<usize>,
    /// For each of those nodes, the best score among the options that needed no exploring.
    known: Vec<Option<i64>>,
    /// Where the nodes end that are each number of moves from the root.
    level_ends: Vec<usize>,
}

/// The items that end at `ends[place]`.
fn piece<'a, T>(items: &'a [T], ends: &[usize], place: usize) -> &'a [T] {
    &items[super::tally::piece(ends, place)]
}

/// Records the score of `root` in `memo`, and all others that it proves, with exact distances.
pub(super) fn solve(
    tree: Outcomes,
    root: &[i64],
    memo: &mut Memo<i64>,
    meter: &mut Meter<Arc<Budget>>,
    most_bytes: usize,
) -> Result<(), Error> {
    let (mut graph, mut look) = (Graph::default(), FIRST_LOOK);
    let room = most_bytes.saturating_sub(memo.bytes());
    graph.number(root, room)?;
    loop {
        let end = graph.word_ends.len();
        graph.level_ends.push(end);
        while graph.edge_ends.len() < end {
            let work = graph.explore(tree, memo, room)?;
            meter.tick_holding(work, || graph.bytes() + memo.bytes() + tree.bytes())?;
        }
        let is_whole = graph.word_ends.len() == end;
        if !is_whole && graph.edges.len() < look {
            continue;
        }
        look = 2 * graph.edges.len();
        let scores = graph.scores(meter)?;
        // A quicker win could hide among the nodes that are not explored, but not this near.
        let is_exact = |place: usize| {
            let moves_left =
                graph.level_ends.len() - graph.level_ends.partition_point(|&end| end <= place);
            is_whole || scores[place] != 0 && WON - scores[place].abs() < moves_left as i64
        };
        if is_exact(0) {
            graph.numbers = Memo::default();
            let room = || most_bytes.saturating_sub(graph.bytes());
            // The root comes last: if the memory ends first, nobody takes its options for known.
            for place in (0..end).rev().filter(|&place| is_exact(place)) {
                memo.set(piece(&graph.words, &graph.word_ends, place), scores[place], room)?;
            }
            return Ok(());
        }
    }
}

impl Graph {
    /// With what the analysis will take.
    fn bytes(&self) -> usize {
        let words = self.words.capacity() + 3 * self.word_ends.capacity() + self.edges.capacity();
        self.numbers.bytes() + 8 * words + 64 * self.word_ends.len()
    }

    fn number(&mut self, node: &[i64], room: usize) -> Result<Cell, Stop> {
        let known = self.numbers.get(node);
        if known != UNKNOWN {
            return Ok(known);
        }
        let next = Cell::try_from(self.word_ends.len()).ok().filter(|&next| next < MARK);
        let (next, room) = (next.ok_or(Stop::Memory)?, room.checked_sub(8 * self.words.len()));
        self.numbers.set(node, next, || room.unwrap_or(0))?;
        self.words.extend_from_slice(node);
        self.word_ends.push(self.words.len());
        Ok(next)
    }

    /// Lists the options of the next node, and tells the work.
    fn explore(&mut self, tree: Outcomes, memo: &Memo<i64>, room: usize) -> Result<u64, Error> {
        let node = piece(&self.words, &self.word_ends, self.edge_ends.len()).to_vec();
        let (mut known, mut count, mut stop) = (None, 0, None);
        tree.options(&node, memo, &mut |option, score| {
            count += 1;
            match score {
                Some(score) => known = known.max(Some(backed_up(score))),
                None => match self.number(option, room) {
                    Ok(number) => self.edges.push(number),
                    Err(reason) => {
                        stop = Some(reason);
                        return Break(());
                    }
                },
            }
            Continue(())
        })?;
        stop.map_or(Ok(()), Err)?;
        self.known.push(if count == 0 { Some(tree.no_move()) } else { known });
        self.edge_ends.push(self.edges.len());
        Ok(count + Outcomes::WORK_OF_A_CALL)
    }

    /// The edges turned round, and where each node's end.
    fn sources(&self) -> (Vec<Cell>, Vec<usize>) {
        let mut ends = vec![0; self.word_ends.len()];
        self.edges.iter().for_each(|&to| ends[to as usize] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut sources = vec![0; total];
        for from in 0..self.edge_ends.len() {
            for &to in piece(&self.edges, &self.edge_ends, from) {
                sources[ends[to as usize]] = from as Cell;
                ends[to as usize] += 1;
            }
        }
        (sources, ends)
    }

    /// The score of each explored node, which is zero if nothing decides it.
    fn scores(&self, meter: &mut Meter<Arc<Budget>>) -> Result<Vec<i64>, Stop> {
        let (sources, source_ends) = self.sources();
        // The options that are not yet known to lose for the mover. All the known ones count as one.
        let hopes_of = |(place, known): (usize, &Option<i64>)| {
            piece(&self.edges, &self.edge_ends, place).len() + usize::from(known.is_some())
        };
        let mut hopes: Vec<usize> = self.known.iter().enumerate().map(hopes_of).collect();
        // Both hold what a move is worth and from where, the nearest to the end first. So a winner
        // gets the quickest win, and a loser the slowest loss.
        let decisive = |(place, known): (usize, &Option<i64>)| {
            known.filter(|&worth| worth != 0).map(|worth| (worth, place))
        };
        let mut given: Vec<_> = self.known.iter().enumerate().filter_map(decisive).collect();
        given.sort_unstable_by_key(|&(worth, _)| worth.abs());
        let mut solved = VecDeque::<usize>::new();
        let mut scores = vec![0; hopes.len()];
        loop {
            let next = solved.front().map(|&place| (backed_up(scores[place]), place));
            let only;
            let (worth, from) = match (given.last(), next) {
                (Some(&(worth, place)), _) if next.is_none_or(|it| worth.abs() > it.0.abs()) => {
                    given.pop();
                    only = [place as Cell];
                    (worth, &only[..])
                }
                (_, Some((worth, place))) => {
                    solved.pop_front();
                    (worth, piece(&sources, &source_ends, place))
                }
                _ => return Ok(scores),
            };
            meter.tick(1 + from.len() as u64)?;
            for place in from.iter().map(|&place| place as usize) {
                if hopes[place] > 0 {
                    hopes[place] = if worth > 0 { 0 } else { hopes[place] - 1 };
                    if hopes[place] == 0 {
                        scores[place] = worth;
                        solved.push_back(place);
                    }
                }
            }
        }
    }
}
