//! A small game's graph in Graphviz's DOT language.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use sg_core::Outcome;

use super::solver::Solver;
use crate::answer::{Answer, Move};
use crate::text::{Error, Result};

const MAX_POSITIONS: usize = 10_000;
const MAX_MOVES: usize = 200_000;

/// What a position or a move takes besides its text: in the lists, and as a line of the result.
const BYTES_A_LINE: usize = 256;

/// A position, and its moves: each a label and the place of the position that it leads to.
struct Node {
    text: String,
    moves: Vec<(String, usize)>,
}

impl Solver {
    /// The graph of all the positions that can follow a request, as DOT.
    ///
    /// Each position shows its outcome and its value or score, and a P-position has a double
    /// border. Winning moves, or the best moves of a scored game, are bold. A graph of more
    /// than 10,000 positions or 200,000 moves is refused.
    pub fn dot(&mut self, request: &str) -> Result<String> {
        let limits = self.options.limits.start().remaining();
        let options = self.options.clone().limits(limits).moves(usize::MAX).explain(false);
        self.with_options(options, |solver| {
            solver.explore(request).and_then(|nodes| solver.write_dot(&nodes))
        })
    }

    fn explore(&mut self, request: &str) -> Result<Vec<Node>> {
        let root = self.position(request)?.text;
        let mut places = FxHashMap::from_iter([(root.clone(), 0)]);
        let mut nodes = vec![Node { text: root, moves: Vec::new() }];
        let (mut next, mut moves, mut bytes) = (0, 0, 0);
        while let Some(node) = nodes.get(next) {
            for step in self.moves(&node.text, MAX_POSITIONS)? {
                let entry = places.entry(step.to);
                if let Entry::Vacant(new) = &entry {
                    bytes += BYTES_A_LINE + 6 * new.key().len();
                    nodes.push(Node { text: new.key().clone(), moves: Vec::new() });
                }
                let place = *entry.or_insert(nodes.len() - 1);
                bytes += BYTES_A_LINE + 4 * step.label.len();
                nodes[next].moves.push((step.label, place));
            }
            moves += nodes[next].moves.len();
            if nodes.len() > MAX_POSITIONS
                || moves > MAX_MOVES
                || nodes[next].moves.len() == MAX_POSITIONS
            {
                let limit = format!("{MAX_POSITIONS} positions or {MAX_MOVES} moves");
                return Err(Error::new(format!("the game's graph has more than {limit}"))
                    .with_hint("draw a smaller position"));
            }
            let budget = self.options.limits.start();
            budget.fit(bytes).and_then(|()| budget.spend(0))?;
            next += 1;
        }
        Ok(nodes)
    }

    fn write_dot(&mut self, nodes: &[Node]) -> Result<String> {
        let mut dot = "digraph game {\n  node [shape=box, style=rounded];\n  edge [color=gray55, fontsize=10];\n".to_owned();
        for (place, node) in nodes.iter().enumerate() {
            let answer = self.solve(&node.text)?;
            answer.stopped.map_or(Ok(()), Err)?;
            let border = if answer.outcome == Some(Outcome::P) { ", peripheries=2" } else { "" };
            let (text, caption) = (escaped(&node.text), caption(&answer));
            dot += &format!("  n{place} [label=\"{text}\\n{caption}\"{border}];\n");
            let is_best = |step: &&Move| step.score.is_none() || step.score == answer.score;
            let best: FxHashSet<_> =
                answer.moves.iter().filter(is_best).map(|step| &step.to).collect();
            for (label, to) in &node.moves {
                let label = escaped(label);
                let look = if best.contains(&nodes[*to].text) {
                    format!("label=\"{label}\", color=\"#0b62b8\", penwidth=2.5")
                } else {
                    format!("tooltip=\"{label}\"")
                };
                dot += &format!("  n{place} -> n{to} [{look}];\n");
            }
        }
        Ok(dot + "}\n")
    }
}

fn caption(answer: &Answer) -> String {
    let outcome = answer.outcome.map_or("unknown", Outcome::as_str);
    match (&answer.grundy, answer.score) {
        _ if !answer.proved => format!("{outcome}, unproved"),
        (Some(value), _) => format!("{outcome}, value {value}"),
        (_, Some(score)) => format!("{outcome}, score {score}"),
        _ => outcome.to_owned(),
    }
}

/// Text for a quoted DOT string, which also reads backslash codes and HTML entities.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(char::is_control, " ")
}
