//! Domineering: one player places dominoes upright and the other sideways, and the last to
//! place one wins. A win scores 1 and a loss -1.
//!
//! ```
//! use sg_boards::domineering::Domineering;
//! use sg_search::Solver;
//!
//! let game = Domineering::<u64>::new(4, 5)?;
//! let mut solver = Solver::new(&game);
//! assert_eq!(solver.solve(&game.start()).score(), Some(1));
//! assert_eq!(solver.solve(&game.parse("h")?).score(), Some(-1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cover;
mod harvest;
mod view;

use sg_search::{Bounds, Candidates, Game, Player, Score, Window};

use self::cover::Cover;
use self::view::View;
use crate::diagram::Legend;
use crate::grid::Grid;
pub use crate::grid::{Cell, Cells, Domino};
use crate::{ParseError, SizeError};

/// A mover who trails by more real and safe moves than this is hardly ever proved to win, nor is
/// the other player when trailing at all.
const SLACK: i32 = 1;

const LEGEND: Legend = Legend { movers: ["v vertical", "h horizontal"], ..Legend::FILLED };

/// The rules of Domineering on a board of one size, held in a word `B`.
///
/// [`Player::First`] plays upright, and [`Player::Second`] sideways.
#[derive(Clone, Debug)]
pub struct Domineering<B = u64> {
    grid: Grid<B>,
    /// The board as each player sees it.
    views: [View<B>; 2],
}

/// The empty cells of a Domineering board, and the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<B = u64> {
    /// The empty cells in the mover's view.
    ours: B,
    /// The same cells in the other player's view.
    theirs: B,
    mover: Player,
}

impl<B: Cells> Domineering<B> {
    /// Domineering on a board with no more cells than `B` has bits. Unless the board is square,
    /// one bit must be left for the player to move.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SizeError> {
        let grid = Grid::new(rows, columns)?;
        if rows != columns && rows * columns == B::BITS {
            let most = B::BITS - 1;
            return Err(SizeError(format!("an oblong board may have {most} cells at most")));
        }
        Ok(Self { grid, views: [View::upright(rows, columns), View::sideways(rows, columns)] })
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.grid.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.grid.columns()
    }

    /// The empty board, with the upright player to move.
    pub fn start(&self) -> Board<B> {
        Board { ours: self.grid.all, theirs: self.grid.all, mover: Player::First }
    }

    /// Reads a [board](crate#boards-as-text), such as rows joined by `/`, with `.` for an empty
    /// cell and `x` or `#` for a filled one, and then `v` or `h` for the player to move. Without
    /// them, the board is empty and `v` moves.
    pub fn parse(&self, text: &str) -> Result<Board<B>, ParseError> {
        let (diagram, mover) = self.grid.reader(&LEGEND).read_with_mover(text)?;
        let (empty, mover) = (self.grid.empty_cells(&diagram), mover.unwrap_or(Player::First));
        let seen_by = |player| {
            let places = empty.places().map(|place| self.view(player).place(self.grid.cell(place)));
            places.fold(B::NONE, |cells, place| cells | B::bit(place))
        };
        Ok(Board { ours: seen_by(mover), theirs: seen_by(mover.other()), mover })
    }

    /// The text that [`parse`](Self::parse) reads.
    pub fn format(&self, board: &Board<B>) -> String {
        let mover = if board.mover == Player::First { 'v' } else { 'h' };
        format!("{} {mover}", self.grid.format(self.in_grid(board)))
    }

    #[inline(always)]
    fn view(&self, player: Player) -> &View<B> {
        &self.views[player as usize]
    }

    /// The empty cells in the view that has the grid's layout.
    #[inline(always)]
    fn in_grid(&self, board: &Board<B>) -> B {
        if (board.mover == Player::First) == self.grid.is_transposed {
            board.ours
        } else {
            board.theirs
        }
    }

    /// The board after the move that starts at `place` in the mover's view.
    #[inline(always)]
    fn after(&self, board: &Board<B>, place: u32) -> Board<B> {
        let (ours, theirs) = self.view(board.mover).covered(place);
        Board {
            ours: board.theirs & !theirs,
            theirs: board.ours & !ours,
            mover: board.mover.other(),
        }
    }

    /// How far the mover is ahead in real and safe moves.
    #[inline(always)]
    fn lead(&self, board: &Board<B>) -> i32 {
        self.view(board.mover).strength(board.ours)
            - self.view(board.mover.other()).strength(board.theirs)
    }

    /// Whether counting proves that the mover wins. It is tried only where that is likely.
    #[inline(always)]
    fn is_won(&self, board: &Board<B>, lead: i32) -> bool {
        lead >= -SLACK && Cover::new(self.view(board.mover), board.ours).wins(true)
    }

    /// The same for a loss.
    #[inline(always)]
    fn is_lost(&self, board: &Board<B>, lead: i32) -> bool {
        lead <= 0 && Cover::new(self.view(board.mover.other()), board.theirs).wins(false)
    }

    /// The moves that no other move dominates.
    ///
    /// A move at the end of a run of empty cells costs its player one move at most, and can only
    /// hinder the opponent. A safe move costs one move at least. So it is never the better.
    #[inline(always)]
    fn undominated(&self, board: &Board<B>) -> B {
        let view = self.view(board.mover);
        let moves = view.pairs(board.ours);
        let contested = moves & !view.pairs(board.ours & !view.open(board.ours));
        let at_ends = moves & !(moves << 1 & moves >> 1);
        if (contested & at_ends).any() { contested } else { contested | at_ends.lowest() }
    }
}

impl<B: Cells> Game for Domineering<B> {
    type State = Board<B>;
    type Move = Domino;
    type Key = B;

    #[inline(always)]
    fn mover(&self, board: &Board<B>) -> Player {
        board.mover
    }

    #[inline(always)]
    fn terminal(&self, board: &Board<B>) -> Option<Score> {
        (!self.view(board.mover).pairs(board.ours).any()).then_some(-1)
    }

    fn moves(&self, board: &Board<B>) -> impl Iterator<Item = Domino> {
        let view = self.view(board.mover);
        view.pairs(board.ours).places().map(|place| view.domino(place))
    }

    #[inline(always)]
    fn play(&self, board: &Board<B>, domino: &Domino) -> Board<B> {
        self.after(board, self.view(board.mover).place(domino.first))
    }

    /// The least reflection of the cells that can still be covered. On a square board they are
    /// taken in the mover's view, which also folds the quarter turn that swaps the players.
    #[inline(always)]
    fn key(&self, board: &Board<B>) -> B {
        let grid = &self.grid;
        let is_square = grid.width == grid.height;
        let cells = if is_square { board.ours } else { self.in_grid(board) };
        let cells = cells & grid.around(cells);
        let [mirrored] = grid.mirrored([cells]);
        let turned = |cells: B| cells.reversed() >> (B::BITS - grid.width * grid.height);
        let least = cells.min(mirrored).min(turned(cells)).min(turned(mirrored));
        if is_square || board.mover == Player::First { least } else { least | B::bit(B::BITS - 1) }
    }

    #[inline(always)]
    fn bounds(&self, board: &Board<B>, _window: Window) -> Bounds {
        let lead = self.lead(board);
        let lower = if self.is_won(board, lead) { 1 } else { -1 };
        Bounds::new(lower, if lower < 0 && self.is_lost(board, lead) { -1 } else { 1 })
    }

    #[inline(always)]
    fn candidates(&self, board: &Board<B>, out: &mut impl Candidates<Board<B>, Domino>) {
        let (view, mut moves) = (self.view(board.mover), self.undominated(board));
        // A move that wins by counting spares the count against all the others.
        let mut leads = [0; 128];
        for place in moves.places() {
            let next = self.after(board, place);
            let lead = self.lead(&next);
            if self.terminal(&next).is_some() || self.is_lost(&next, lead) {
                out.push_played(view.domino(place), -lead, next, Bounds::exact(-1));
                if out.is_settled() {
                    return;
                }
                moves ^= B::bit(place);
            }
            leads[place as usize % 128] = lead as i8;
        }
        for place in moves.places() {
            let (next, lead) = (self.after(board, place), leads[place as usize % 128].into());
            let bounds = Bounds::new(if self.is_won(&next, lead) { 1 } else { -1 }, 1);
            out.push_played(view.domino(place), -lead, next, bounds);
            if out.is_settled() {
                break;
            }
        }
    }

    /// The lead in real and safe moves, squeezed between a loss and a win.
    fn evaluate(&self, board: &Board<B>) -> f64 {
        let lead = f64::from(self.lead(board));
        lead / (lead.abs() + 4.0)
    }
}
