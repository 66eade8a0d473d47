//! Results as a tree of moves.
//!
//! Keys have no stored form. So a result is stored with the moves that lead to it, in preorder,
//! and the reader replays them.

use std::hash::Hash;

use rustc_hash::FxHashSet;

/// Depth (4), step (4), fingerprint (4), cost (1), hint (1) and two values (8 each).
pub(super) const RECORD_BYTES: usize = 30;
/// The longest line of forced moves that is followed to a result.
const MAX_FORCED: usize = 256;

/// What an engine has proved about a node. A cost of zero stands for nothing at all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Proof {
    pub(crate) cost: u8,
    pub(crate) hint: u8,
    pub(crate) values: [i64; 2],
}

/// The positions below a question, with an engine's results. A step is a place in a list of nodes.
pub(crate) trait ProofTree {
    type Node;
    /// Tells the engines apart.
    const KIND: u8;

    fn roots(&self) -> Vec<Self::Node>;

    fn children(&self, node: &Self::Node) -> Vec<Self::Node>;

    /// The step of a node's only move, if the search may have passed it without a look-up.
    fn forced(&self, _node: &Self::Node) -> Option<usize> {
        None
    }

    /// The table's hash of the node's key.
    fn hash(&self, node: &Self::Node) -> u64;

    /// The [`fingerprint`] of the node's key.
    fn fingerprint(&self, node: &Self::Node) -> u32;

    fn proof(&self, node: &Self::Node) -> Proof;

    fn is_valid(proof: Proof) -> bool;
}

/// Shows that a step leads where it did, which it may not if the game has changed. Unlike a
/// table's hash, it does not change with our code.
pub(crate) fn fingerprint(key: &impl Hash) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    key.hash(&mut hasher);
    hasher.finalize()
}

/// Appends the results of at least `min_cost`, until `out` has `max_bytes`.
pub(super) fn write<T: ProofTree>(tree: &T, min_cost: u8, max_bytes: usize, out: &mut Vec<u8>) {
    // A collision here only leaves a result out.
    let mut seen = FxHashSet::default();
    let mut line = vec![(0, tree.roots().into_iter().enumerate())];
    while let Some((depth, nodes)) = line.last_mut().filter(|_| out.len() < max_bytes) {
        let (top, start) = (*depth, out.len());
        let Some((mut step, mut node)) = nodes.next() else {
            line.pop();
            continue;
        };
        let (mut depth, mut proof) = (top, tree.proof(&node));
        while proof.cost == 0
            && depth < top + MAX_FORCED
            && let Some(next) = tree.forced(&node)
        {
            push(out, depth, step, tree.fingerprint(&node), proof);
            (depth, step, node) = (depth + 1, next, tree.children(&node).swap_remove(next));
            proof = tree.proof(&node);
        }
        if proof.cost >= min_cost && seen.insert(tree.hash(&node)) {
            push(out, depth, step, tree.fingerprint(&node), proof);
            line.push((depth + 1, tree.children(&node).into_iter().enumerate()));
        } else {
            out.truncate(start);
        }
    }
}

fn push(out: &mut Vec<u8>, depth: usize, step: usize, fingerprint: u32, proof: Proof) {
    out.extend([depth as u32, step as u32, fingerprint].map(u32::to_le_bytes).as_flattened());
    out.extend([proof.cost, proof.hint]);
    out.extend(proof.values.map(i64::to_le_bytes).as_flattened());
}

pub(super) type Take<'a, T> = &'a mut dyn FnMut(&<T as ProofTree>::Node, Proof);

/// Shows each result to `take`. Gives `None` at a record that does not fit the tree.
pub(super) fn read<T: ProofTree>(
    tree: &T,
    records: &[[u8; RECORD_BYTES]],
    take: Take<'_, T>,
) -> Option<()> {
    // The nodes at each depth of the present line, and the step that was taken among them.
    let mut line = vec![(tree.roots(), None)];
    for record in records {
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| record[at + byte]));
        let value = |at: usize| i64::from_le_bytes(std::array::from_fn(|byte| record[at + byte]));
        let (depth, step) = (word(0) as usize, word(4) as usize);
        let proof = Proof { cost: record[12], hint: record[13], values: [value(14), value(22)] };
        if depth == line.len() {
            let (nodes, taken): &(Vec<_>, Option<usize>) = line.last()?;
            line.push((tree.children(&nodes[(*taken)?]), None));
        }
        line.truncate(depth.saturating_add(1));
        let (nodes, taken) = line.get_mut(depth)?;
        let node = nodes.get(step).filter(|node| tree.fingerprint(node) == word(8))?;
        *taken = Some(step);
        if proof.cost > 0 {
            T::is_valid(proof).then(|| take(node, proof))?;
        }
    }
    Some(())
}
