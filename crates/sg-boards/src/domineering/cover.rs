//! A proof that one player outlasts the other, by counting.
//!
//! In each run of empty cells that lies the opponent's way, every other cell is a *key*. Each of
//! the opponent's moves covers exactly one key. So a player who is sure of m moves, which cover
//! c of the k keys, wins if m + c >= k with the opponent to move, and if m + c > k otherwise.
//!
//! To be sure of them, the player covers the board with areas to move in. The kinds of area are
//! from Bullock's thesis on Domineering, which counts the opponent's cells where this counts keys.

use super::harvest::{Areas, Harvest};
use super::view::{View, halves};
use crate::grid::Cells;

/// The other choice of keys is tried only if the first comes this close to a proof.
const CLOSE: i32 = 2;

/// The part of a cover that holds for any choice of keys.
pub(super) struct Cover<'a, B> {
    view: &'a View<B>,
    empty: B,
    /// Dominoes that the opponent cannot reach.
    safe: B,
    squares: u32,
    in_squares: B,
    /// The cells that are left for other areas.
    free: B,
}

impl<'a, B: Cells> Cover<'a, B> {
    #[inline(always)]
    pub(super) fn new(view: &'a View<B>, empty: B) -> Self {
        let line = view.width;
        let safe = view.packed(view.pairs(empty & !view.open(empty)));
        let free = empty & !halves(safe);

        // Two squares that lean the same way cannot overlap or touch across lines.
        let squares = |cells: B| view.pairs(cells & cells >> line);
        let cells_of = |squares: B| halves(squares | squares << line);
        let first = view.packed(squares(free) & view.pairs(!(empty << line)));
        let apart = free & !(cells_of(first) | view.beside(cells_of(first)));
        let all = first | view.packed(squares(apart) & view.pairs(!(empty >> line)) >> line);
        let in_squares = cells_of(all);
        Self { view, empty, safe, squares: all.count(), in_squares, free: free & !in_squares }
    }

    /// Whether the player is proved to win.
    #[inline(always)]
    pub(super) fn wins(&self, moves_first: bool) -> bool {
        let [keys, other_keys] = self.view.keys(self.empty);
        let margin = self.margin(keys, moves_first);
        margin >= 0 || margin >= -CLOSE && self.margin(other_keys, moves_first) >= 0
    }

    /// Zero or more only if the player wins.
    #[inline(always)]
    fn margin(&self, keys: B, moves_first: bool) -> i32 {
        let Harvest { moving_first, moving_second } = self.areas(keys).harvest();
        let harvest = if moves_first { i32::from(moving_first) - 1 } else { moving_second.into() };
        self.safe.count() as i32 + harvest - keys.count() as i32
    }

    /// Lays dominoes on the free cells, first those that cover the most keys.
    #[inline(always)]
    fn areas(&self, keys: B) -> Areas {
        let view = self.view;
        let two_keys = view.packed(view.pairs(self.free & keys));
        let free = self.free & !halves(two_keys);
        let one_key = view.packed(view.pairs(free) & (keys | keys >> 1));
        let free = free & !halves(one_key);
        let no_key = view.packed(view.pairs(free));
        let free = free & !halves(no_key);
        let used = halves(two_keys | one_key | no_key) | self.in_squares;

        // A safe domino that slides one cell along to cover a key gains as much as a move.
        let ahead = free & keys & view.after(self.safe << 1);
        let slides = ahead | free & keys & view.before(self.safe & !(ahead >> 2));
        let slides = slides & !view.beside(used | slides);

        let touched = view.beside(used);
        let crowded = touched | touched >> 1;
        Areas {
            squares: self.squares,
            lone: [
                (no_key & !crowded | slides).count(),
                (one_key & !crowded).count(),
                (two_keys & !crowded).count(),
            ],
            crowded: [
                (no_key & crowded).count(),
                (one_key & crowded).count(),
                (two_keys & crowded).count(),
            ],
        }
    }
}
