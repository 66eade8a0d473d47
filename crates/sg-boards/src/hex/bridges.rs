//! Connections that the opponent cannot break.
//!
//! A bridge is two empty cells, either of which would link a group to an edge, or to a group that
//! is linked already. If bridges with no cell in common lead from edge to edge, their owner answers
//! each intrusion in the other cell, and wins even without the move. Their cells are the carrier.

use sg_search::Player;

use super::{Hex, MAX_CELLS};
use crate::grid::Word;

/// What bridges link to one edge.
struct Reach {
    /// The empty cells that touch it, and are in no bridge.
    frontier: u64,
    /// The carrier of a connection to the other edge, if one was found.
    carrier: Option<u64>,
}

impl Hex {
    /// Whether the player who has `stones` wins by bridges, whoever is to move.
    #[inline(always)]
    pub(super) fn is_connected(&self, stones: u64, player: Player, empty: u64) -> bool {
        self.reach(stones, self.edges[player as usize], empty).carrier.is_some()
    }

    /// The cells that stop every threat of this player to connect in one move. Any other move of
    /// the opponent loses.
    #[inline(always)]
    pub(super) fn must_play(&self, stones: u64, player: Player, empty: u64) -> u64 {
        let [near, far] = self.edges[player as usize];
        let within_a_bridge = |edges| {
            let frontier = self.reach(stones, edges, empty).frontier;
            self.spread(frontier | self.linked(stones, self.spread(frontier)))
        };
        let threats = empty & within_a_bridge([near, far]) & within_a_bridge([far, near]);
        let mut defences = empty;
        for threat in threats.places().map(u64::bit) {
            if let Some(carrier) = self.reach(stones | threat, [near, far], empty ^ threat).carrier
            {
                defences &= carrier | threat;
            }
        }
        defences
    }

    /// Takes bridges greedily, so it may miss a connection, but never claims a false one.
    fn reach(&self, stones: u64, [near, far]: [u64; 2], mut free: u64) -> Reach {
        let two_of = |cells: u64| cells.lowest() | (cells ^ cells.lowest()).lowest();
        let is_several = |cells: u64| cells != cells.lowest();
        // Each group that a bridge has linked, with its neighbours, and that bridge.
        let (mut links, mut count) = ([(0, 0); MAX_CELLS as usize / 3], 0);
        let mut reached = self.linked(stones, near);
        let mut carrier = loop {
            let frontier = (near | self.spread(reached)) & free;
            if reached & far != 0 {
                break (reached & far).lowest();
            } else if is_several(frontier & far) {
                break two_of(frontier & far);
            }
            let (mut others, before) = (stones & !reached & self.spread(frontier), count);
            while others != 0 {
                let group = self.linked(stones, others.lowest());
                let (around, ways) = (self.spread(group), frontier & free);
                others &= !group;
                if is_several(around & ways) {
                    links[count] = (around, two_of(around & ways));
                    (reached, free, count) = (reached | group, free ^ links[count].1, count + 1);
                }
            }
            if count == before {
                return Reach { frontier, carrier: None };
            }
        };
        // A bridge leans only on groups that were linked before it.
        for &(around, bridge) in links[..count].iter().rev() {
            carrier |= if around & carrier == 0 { 0 } else { bridge };
        }
        Reach { frontier: 0, carrier: Some(carrier & !stones) }
    }
}
