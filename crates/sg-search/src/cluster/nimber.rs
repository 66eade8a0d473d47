//! The top of an impartial game's tree.
//!
//! A node is one canonical part. Its nimber is n exactly when its sum with a Nim heap of n
//! loses, and of an option that falls into parts, all but the hardest get their values first
//! (Lemoine and Viennot). A step is a place in [`Options::parts`].

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow::Continue;
use std::ops::Range;
use std::slice;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use sg_core::{Game, Limits, Nimber, Outcome, for_each_option};

use super::error::Error;
use super::message::{Claim, Job, Relation};
use super::tree::{MasterTree, Question, Subgoal, Work};
use crate::Bounds;
use crate::impartial::{Knowledge, NimberSearch};

/// The whole position, neither split nor canonical, so that its moves are the caller's.
const ROOT: usize = 0;
/// A result tells which of the nimbers below this are ruled out.
const REPORTED: u64 = 16;

/// The options of a position, as sums of canonical parts.
struct Options<P> {
    parts: Vec<P>,
    /// For each option, the XOR of the nimbers that a formula gives, and its other parts.
    /// The root's own parts come first, as if to stay were an option.
    sums: Vec<(i64, Range<usize>)>,
}

impl<P> Options<P> {
    fn of<G: Game<Position = P>>(game: &G, position: &P, is_root: bool) -> Result<Self, Error> {
        let mut options = Self { parts: Vec::new(), sums: Vec::new() };
        if is_root {
            options.push(game, slice::from_ref(position));
        }
        let listed = for_each_option(game, position, |_, sum| {
            options.push(game, sum);
            Continue::<()>(())
        });
        listed.map(|_| options).map_err(|error| Error::new(error.to_string()))
    }

    fn push<G: Game<Position = P>>(&mut self, game: &G, sum: &[P]) {
        let (start, mut known) = (self.parts.len(), 0);
        for position in sum {
            game.split(position, &mut |part| match game.known_value(&part) {
                Some(nimber) => known ^= nimber.0 as i64,
                None => self.parts.push(game.canonical(part)),
            });
        }
        self.sums.push((known, start..self.parts.len()));
    }
}

#[derive(Default)]
struct Sum {
    /// The option's place among the moves.
    place: usize,
    known: i64,
    /// Nodes, easiest first. Equal parts have cancelled.
    parts: Vec<usize>,
}

/// How far the nimber of a sum is known.
enum Progress {
    Known(i64),
    /// It is this number XOR the nimber of this node.
    OnePart(i64, usize),
    /// This node is the easiest of several without a nimber.
    Several(usize),
}

struct Node<P> {
    position: P,
    line: Box<[u32]>,
    value: Option<i64>,
    ruled_out: BTreeSet<i64>,
    /// Easiest first, once the node is split.
    options: Option<Vec<Sum>>,
}

impl<P> Node<P> {
    fn new(position: P, line: &[u32]) -> Self {
        Self { position, line: line.into(), value: None, ruled_out: BTreeSet::new(), options: None }
    }

    fn rules_out(&self, nimber: i64) -> bool {
        self.value.map_or_else(|| self.ruled_out.contains(&nimber), |value| value != nimber)
    }

    fn least(&self) -> i64 {
        self.value.or_else(|| (0..).find(|nimber| !self.ruled_out.contains(nimber))).unwrap_or(0)
    }
}

pub(super) struct NimberTree<G: Game> {
    search: NimberSearch<G>,
    nodes: Vec<Node<G::Position>>,
    by_position: FxHashMap<G::Position, usize>,
    /// The root as a sum of parts.
    whole: Sum,
    /// Whether only the outcome is wanted.
    weak: bool,
    searched: u64,
}

impl<G: Game<Position: Send + Sync> + Sync> NimberTree<G> {
    pub(super) fn new(
        search: NimberSearch<G>,
        root: G::Position,
        weak: bool,
    ) -> Result<Self, Error> {
        let (nodes, by_position) = (vec![Node::new(root, &[])], FxHashMap::default());
        let mut tree =
            Self { search, nodes, by_position, whole: Sum::default(), weak, searched: 0 };
        let mut sums = tree.sums(ROOT)?;
        tree.whole = sums.remove(0);
        tree.set_options(ROOT, sums);
        Ok(tree)
    }

    fn intern(&mut self, position: G::Position, line: &[u32]) -> usize {
        *self.by_position.entry(position).or_insert_with_key(|position| {
            let mut node = Node::new(position.clone(), line);
            match self.search.game().known_outcome(position) {
                Some(Outcome::P) => node.value = Some(0),
                Some(Outcome::N) => node.ruled_out = [0].into(),
                _ => {}
            }
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn sums(&mut self, node: usize) -> Result<Vec<Sum>, Error> {
        let options = Options::of(self.search.game(), &self.nodes[node].position, node == ROOT)?;
        let line = self.nodes[node].line.clone();
        let sum = |(known, steps): (i64, Range<usize>)| {
            let mut parts = Vec::new();
            for step in steps {
                let part =
                    self.intern(options.parts[step].clone(), &[&line[..], &[step as u32]].concat());
                match parts.iter().position(|&twin| twin == part) {
                    Some(twin) => drop(parts.remove(twin)),
                    None => parts.push(part),
                }
            }
            sg_core::sort_by_key(&mut parts, |&part| self.difficulty(part).into());
            Sum { place: 0, known, parts }
        };
        Ok(options.sums.into_iter().map(sum).collect())
    }

    fn set_options(&mut self, node: usize, mut sums: Vec<Sum>) {
        sums.iter_mut().enumerate().for_each(|(place, sum)| sum.place = place);
        sg_core::sort_by_key(&mut sums, |sum| {
            sum.parts.iter().map(|&part| i128::from(self.difficulty(part))).sum()
        });
        self.nodes[node].options = Some(sums);
    }

    fn difficulty(&self, node: usize) -> u64 {
        self.search.game().difficulty(&self.nodes[node].position)
    }

    fn progress(&self, sum: &Sum) -> Progress {
        let values = sum.parts.iter().filter_map(|&part| self.nodes[part].value);
        let known = values.fold(sum.known, |known, value| known ^ value);
        let mut open = sum.parts.iter().filter(|&&part| self.nodes[part].value.is_none());
        match (open.next(), open.next()) {
            (None, _) => Progress::Known(known),
            (Some(&part), None) => Progress::OnePart(known, part),
            (Some(&easiest), Some(_)) => Progress::Several(easiest),
        }
    }

    /// The next question on the way to a node's nimber.
    fn next_candidate(&self, node: usize) -> Question {
        Question { node, target: self.nodes[node].least() }
    }

    /// What is left to ask to tell whether an option has `nimber`, unless that is known.
    fn subgoal(&self, option: &Sum, nimber: i64) -> Option<Subgoal> {
        match self.progress(option) {
            Progress::Known(_) => None,
            Progress::OnePart(known, node) => {
                let question = Question { node, target: nimber ^ known };
                (!self.nodes[node].rules_out(question.target))
                    .then_some(Subgoal::WinsIf(question, false))
            }
            Progress::Several(easiest) => Some(Subgoal::Awaits(self.next_candidate(easiest))),
        }
    }

    fn position(&self, line: &[u32]) -> Result<G::Position, Error> {
        let mut position = self.nodes[ROOT].position.clone();
        for (depth, &step) in line.iter().enumerate() {
            let parts = Options::of(self.search.game(), &position, depth == 0)?.parts;
            position = parts.into_iter().nth(step as usize).ok_or_else(Error::no_such_line)?;
        }
        if line.is_empty() { Err(Error::no_such_line()) } else { Ok(position) }
    }
}

impl<G: Game<Position: Send + Sync> + Send + Sync> MasterTree for NimberTree<G> {
    fn goal(&mut self) -> Option<Question> {
        loop {
            let question = match self.progress(&self.whole) {
                Progress::Known(0) => return None,
                Progress::OnePart(_, part) | Progress::Several(part) if !self.weak => {
                    self.next_candidate(part)
                }
                _ => Question { node: ROOT, target: 0 },
            };
            match (self.is_solved(question), question.node) {
                (false, _) => return Some(question),
                (true, ROOT) => return None,
                (true, _) => {}
            }
        }
    }

    fn is_solved(&mut self, Question { node, target }: Question) -> bool {
        if let Some(options) = self.nodes[node].options.take() {
            for option in &options {
                if let Progress::Known(nimber) = self.progress(option) {
                    self.nodes[node].ruled_out.insert(nimber);
                }
            }
            let least = self.nodes[node].least();
            if options.iter().all(|option| self.subgoal(option, least).is_none()) {
                self.nodes[node].value = Some(least);
            }
            self.nodes[node].options = Some(options);
        }
        self.nodes[node].value.is_some() || self.nodes[node].rules_out(target)
    }

    fn subgoals(&self, Question { node, target }: Question) -> Option<Vec<Subgoal>> {
        let options = self.nodes[node].options.as_ref()?.iter();
        let lower = Some(self.next_candidate(node)).filter(|lower| lower.target < target);
        let in_heap = lower.map(|question| Subgoal::WinsIf(question, false));
        let in_part =
            options.map(|option| self.subgoal(option, target).unwrap_or(Subgoal::Refuted));
        Some(in_heap.into_iter().chain(in_part).collect())
    }

    fn line(&self, node: usize) -> &[u32] {
        &self.nodes[node].line
    }

    fn node(&mut self, line: &[u32]) -> Result<usize, Error> {
        Ok(self.intern(self.position(line)?, line))
    }

    fn split(&mut self, node: usize) -> Result<(), Error> {
        if self.nodes[node].options.is_none() {
            let sums = self.sums(node)?;
            self.set_options(node, sums);
        }
        Ok(())
    }

    fn accept(&mut self, node: usize, relation: Relation, value: i64) -> Result<(), Error> {
        let node = &mut self.nodes[node];
        match relation {
            Relation::Equals if value >= 0 && !node.rules_out(value) => node.value = Some(value),
            Relation::Differs if node.value != Some(value) => drop(node.ruled_out.insert(value)),
            Relation::Equals | Relation::Differs => return Err(Error::contradiction()),
            _ => return Err(Error::new("a result about a score names no nimber")),
        }
        Ok(())
    }

    fn work(&mut self, job: &Job, limits: Limits) -> Result<Work, Error> {
        let position = self.position(&job.line)?;
        let part = slice::from_ref(&position);
        self.search.set_limits(limits);
        let found = self.search.value_among(part, [Nimber(job.target as u64)]);
        self.searched += self.search.take_stats().nodes;
        let mut claims = claims_of(None, self.search.knowledge(part));
        let relation = match found {
            Ok(Some(_)) => Relation::Equals,
            Ok(None) => Relation::Differs,
            Err(sg_core::Error::Stopped(_)) => {
                // The options that were finished need not become jobs.
                let parts = Options::of(self.search.game(), &position, false)?.parts;
                let mut seen = FxHashSet::default();
                for (step, part) in (0..).zip(&parts).filter(|&(_, part)| seen.insert(part)) {
                    claims.extend(claims_of(
                        Some(step),
                        self.search.knowledge(slice::from_ref(part)),
                    ));
                }
                return Ok(Work { claims, hard: true });
            }
            Err(sg_core::Error::Rule(_, error)) => return Err(Error::new(error.to_string())),
            Err(_) => return Err(Error::new("play can repeat")),
        };
        let answer = Claim { step: None, relation, value: job.target };
        claims.extend(Some(answer).filter(|answer| !claims.contains(answer)));
        Ok(Work { claims, hard: false })
    }

    fn nodes(&self) -> u64 {
        self.searched
    }

    fn bounds(&self) -> Bounds {
        let root = &self.nodes[ROOT];
        let by_moves = root.value.map_or(Bounds::at_least(root.least()), Bounds::exact);
        by_moves.meet(match self.progress(&self.whole) {
            Progress::Known(nimber) => Bounds::exact(nimber),
            Progress::OnePart(known, part) => {
                let least = (0..).find(|nimber| !self.nodes[part].rules_out(nimber ^ known));
                Bounds::at_least(least.unwrap_or(0))
            }
            Progress::Several(_) => Bounds::at_least(0),
        })
    }

    fn best_move(&self) -> Option<usize> {
        let mut options = self.nodes[ROOT].options.iter().flatten();
        let winning = options.find(|option| matches!(self.progress(option), Progress::Known(0)));
        winning.map(|option| option.place)
    }

    /// Steps depend on the game's canonical forms, and on the order of their moves.
    fn layout(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for line in [&[0][..], &[0, 0], &[0, 0, 0], &[1], &[1, 1]] {
            let below =
                self.position(line).and_then(|part| Options::of(self.search.game(), &part, false));
            below.map(|options| options.parts).ok().hash(&mut hasher);
        }
        hasher.finish()
    }
}

fn claims_of(step: Option<u32>, knowledge: Knowledge) -> Vec<Claim> {
    let claim = |relation, Nimber(value)| Claim { step, relation, value: value as i64 };
    match knowledge.value() {
        Some(nimber) => vec![claim(Relation::Equals, nimber)],
        None => {
            let ruled_out = (0..REPORTED).map(Nimber).filter(|&nimber| knowledge.rules_out(nimber));
            ruled_out.map(|nimber| claim(Relation::Differs, nimber)).collect()
        }
    }
}
