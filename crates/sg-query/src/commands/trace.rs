//! Minimax and alpha-beta on a tree, step by step.

use std::ops::Range;

use serde::Serialize;
use sg_boards::tree::{Node, Tree};
use sg_core::Limits;
use sg_search::{Bounds, Game, Player, Pruning, Score, Step};

use super::open_games::OpenGames;
use super::solver::Solver;
use crate::answer::Context;
use crate::game;
use crate::text::{Error, Result};

const MAX_NODES: usize = 2000;

/// A whole tree, and the steps of a search through it. Every score is the maximiser's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Trace {
    /// Every node, searched or not, level by level. The root is the first.
    pub nodes: Vec<TraceNode>,
    /// The steps, in order.
    pub steps: Vec<TraceStep>,
    /// The root's score.
    pub score: i64,
    /// The number of leaves that the search visited.
    pub leaves: usize,
}

/// A node of a traced tree.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct TraceNode {
    /// The index of its parent, unless it is the root.
    pub parent: Option<usize>,
    /// Its number among its parent's branches, from 1. The root's is empty.
    pub label: String,
    /// Its score, if it is a leaf.
    pub score: Option<i64>,
    /// Whether the player to move there is the one who moves at the root.
    pub(super) maximising: bool,
    /// In a game's tree, the position that it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) position: Option<String>,
    #[serde(skip)]
    pub(super) children: Range<usize>,
}

/// A step of a traced search. `node` is an index of [`Trace::nodes`]. An `alpha` or a `beta`
/// of `None` is infinite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "step", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant tells what its fields are")]
#[doc(hidden)]
pub enum TraceStep {
    /// The search goes down to a node, with this window.
    Enter { node: usize, maximising: bool, alpha: Option<i64>, beta: Option<i64> },
    /// The node is a leaf, and the search goes back up.
    Leaf { node: usize, score: i64 },
    /// The node takes in a child's result, and now has this best result and this window.
    Update { node: usize, best: i64, alpha: Option<i64>, beta: Option<i64> },
    /// The window has closed, so these children are never searched.
    Cutoff { node: usize, skipped: Vec<usize> },
    /// The node is done. `bound` says whether its score is `exact`, or a `lower` or `upper` bound.
    Leave { node: usize, score: i64, bound: &'static str },
}

impl Solver {
    /// Every step of minimax or, with `prune`, of alpha-beta, on a tree of up to 2,000 nodes.
    ///
    /// ```
    /// let solver = sg_query::Solver::new(sg_query::Options::new())?;
    /// assert_eq!(solver.trace("tree [[3,12],[2,4]]", false)?.leaves, 4);
    /// assert_eq!(solver.trace("tree [[3,12],[2,4]]", true)?.leaves, 3);
    /// # Ok::<(), sg_query::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn trace(&self, request: &str, prune: bool) -> Result<Trace> {
        let (mut open, options) = (OpenGames::default(), self.options.clone().misere(false));
        let (mut sum, _) = open.sum(request, &mut Context::new(&options))?;
        let (game, position) = sum.term(0);
        let Some(tree) = game.tree(position) else {
            let error =
                Error::new("only a tree can be traced").with_hint("try `tree [[3,12],[2,4]]`");
            return Err(error.within(request, 0..request.len()));
        };
        Layout::of(tree)?.trace(prune, &self.options.limits)
    }
}

/// A tree's nodes, level by level.
pub(super) struct Layout(pub(super) Vec<TraceNode>);

impl Layout {
    pub(super) fn trace(self, prune: bool, limits: &Limits) -> Result<Trace> {
        let finite = |score: Score| (score.abs() != Score::MAX).then_some(score);
        let (mut steps, mut path) = (Vec::new(), Vec::new());
        let watch = |step: Step<usize>| {
            let node = path.last().copied().unwrap_or(0);
            if matches!(step, Step::Leaf { .. } | Step::Leave { .. }) {
                path.pop();
            }
            steps.push(match step {
                Step::Enter { mv, maximising, window } => {
                    let node = mv.unwrap_or(0);
                    path.push(node);
                    let (alpha, beta) = (finite(window.alpha()), finite(window.beta()));
                    TraceStep::Enter { node, maximising, alpha, beta }
                }
                Step::Leaf { score } => TraceStep::Leaf { node, score },
                Step::Update { best, alpha, beta } => {
                    TraceStep::Update { node, best, alpha: finite(alpha), beta: finite(beta) }
                }
                Step::Cutoff { skipped } => TraceStep::Cutoff { node, skipped: skipped.to_vec() },
                Step::Leave { score, bounds } => {
                    TraceStep::Leave { node, score, bound: kind(bounds) }
                }
                _ => return,
            });
        };
        let pruning = if prune { Pruning::AlphaBeta } else { Pruning::None };
        let score = match sg_search::trace(&self, &0, pruning, limits, watch) {
            Ok(score) => score,
            Err(stopped) => return Err(game::stop(stopped)?.into()),
        };
        let leaves = steps.iter().filter(|step| matches!(step, TraceStep::Leaf { .. })).count();
        Ok(Trace { nodes: self.0, steps, score, leaves })
    }

    fn of(tree: &Tree) -> Result<Self> {
        let describe = |node: Node, parent, label| TraceNode {
            parent,
            label,
            score: tree.leaf(node),
            maximising: tree.mover(&node) == Player::First,
            position: None,
            children: 0..0,
        };
        let mut order = vec![tree.root()];
        let (mut nodes, mut parent) = (vec![describe(tree.root(), None, String::new())], 0);
        while let Some(&node) = order.get(parent) {
            let children = tree.children(node);
            if order.len() + children.len() > MAX_NODES {
                let error = Error::new(format!("a traced tree has at most {MAX_NODES} nodes"));
                return Err(error.coded("too-large"));
            }
            nodes[parent].children = order.len()..order.len() + children.len();
            order.extend(children);
            for (number, &child) in (1usize..).zip(children) {
                nodes.push(describe(child, Some(parent), number.to_string()));
            }
            parent += 1;
        }
        Ok(Self(nodes))
    }
}

impl Game for Layout {
    type State = usize;
    type Move = usize;
    type Key = usize;

    fn mover(&self, &node: &usize) -> Player {
        if self.0[node].maximising { Player::First } else { Player::Second }
    }

    fn terminal(&self, &node: &usize) -> Option<Score> {
        self.0[node].score.map(|score| if self.0[node].maximising { score } else { -score })
    }

    fn moves(&self, &node: &usize) -> impl Iterator<Item = usize> {
        self.0[node].children.clone()
    }

    fn play(&self, _: &usize, &child: &usize) -> usize {
        child
    }

    fn key(&self, &node: &usize) -> usize {
        node
    }
}

fn kind(bounds: Bounds) -> &'static str {
    match (bounds.lower(), bounds.upper()) {
        (Some(_), None) => "lower",
        (None, Some(_)) => "upper",
        _ => "exact",
    }
}
