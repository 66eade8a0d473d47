//! Cram: both players place dominoes either way, and the last to place one wins.
//!
//! ```
//! use sg_boards::cram::Cram;
//! use sg_core::Nimber;
//! use sg_search::impartial::NimberSearch;
//!
//! let cram = Cram::<u64>::new(3, 6)?;
//! let mut search = NimberSearch::new(&cram);
//! assert_eq!(search.value(&cram.start())?, Nimber(4));
//!
//! let board = cram.parse("..xxxx/..xx.x/xxxx.x")?;
//! assert_eq!(search.winning_moves(&[board])?.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod difficulty;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod options;
mod shape;

use std::ops::ControlFlow;

use sg_core::{Flow, Game, Nimber, Outcome, Sink};

use self::difficulty::Gauge;
use crate::diagram::Legend;
use crate::grid::Grid;
pub use crate::grid::{Cell, Cells, Domino};
use crate::{ParseError, SizeError};

/// A domino has six neighbours, so it cuts a region into no more than this.
const MAX_REGIONS: usize = 6;

/// The rules of Cram on a board of one size, held in a word `B`.
#[derive(Clone, Debug)]
pub struct Cram<B = u64> {
    grid: Grid<B>,
    gauge: Gauge,
    #[cfg(target_arch = "x86_64")]
    reducer: Option<lanes::Reducer>,
}

/// The empty cells of a Cram board.
///
/// The keys that [`Game::canonical`] makes are boards too, but not ones to show: they leave out
/// dead ends, and a move into one is labelled with the same cell twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<B = u64> {
    cells: B,
    /// The cells from which a dead end is left out, so that a move can take them alone.
    loops: B,
}

impl<B: Cells> Board<B> {
    #[inline(always)]
    fn within(self, cells: B) -> Self {
        Self { cells: self.cells & cells, loops: self.loops & cells }
    }
}

impl<B: Cells> Cram<B> {
    /// Cram on a board with no more cells than `B` has bits.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SizeError> {
        Grid::new(rows, columns).map(|grid| Self {
            gauge: Gauge::new(grid.width),
            grid,
            #[cfg(target_arch = "x86_64")]
            reducer: lanes::Width::detect().find_map(|it| lanes::Reducer::new(rows, columns, it)),
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.grid.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.grid.columns()
    }

    /// The empty board.
    pub fn start(&self) -> Board<B> {
        Board { cells: self.grid.all, loops: B::NONE }
    }

    /// Reads a [board](crate#boards-as-text), such as rows joined by `/`, with `.` for an empty
    /// cell and `x` or `#` for a filled one. Blank text is the empty board.
    pub fn parse(&self, text: &str) -> Result<Board<B>, ParseError> {
        let diagram = self.grid.reader(&Legend::FILLED).read(text)?;
        Ok(Board { cells: self.grid.empty_cells(&diagram), loops: B::NONE })
    }

    /// The text that [`parse`](Self::parse) reads.
    pub fn format(&self, board: &Board<B>) -> String {
        self.grid.format(board.cells)
    }

    /// The first cells of the moves, and the step to the second: into a dead end, along a line,
    /// and across the lines.
    #[inline(always)]
    fn kinds_of_move(&self, &Board { cells, loops }: &Board<B>) -> [(B, u32); 3] {
        let line = self.grid.width;
        [(cells & loops, 0), (cells & self.grid.before(cells), 1), (cells & cells >> line, line)]
    }
}

impl<B: Cells> Game for Cram<B> {
    type Position = Board<B>;
    type Move = Domino;

    #[inline(always)]
    fn moves(&self, board: &Board<B>, sink: &mut impl Sink<Board<B>, Domino>) -> Flow {
        let grid = &self.grid;
        for (starts, step) in self.kinds_of_move(board) {
            for place in starts.places() {
                let domino = Domino { first: grid.cell(place), second: grid.cell(place + step) };
                sink.push(domino, board.within(!(B::bit(place) | B::bit(place + step))))?;
            }
        }
        Ok(())
    }

    /// The connected regions that have room for a move.
    #[inline(always)]
    fn split(&self, board: &Board<B>, part: &mut impl FnMut(Board<B>)) {
        let mut left = board.cells & (self.grid.around(board.cells) | board.loops);
        while left.any() {
            let region = shape::region(&self.grid, left);
            part(board.within(region));
            left ^= region;
        }
    }

    #[inline(always)]
    fn canonical(&self, board: Board<B>) -> Board<B> {
        shape::least_image(&self.grid, shape::without_dead_ends(&self.grid, board))
    }

    #[inline(always)]
    fn known_value(&self, board: &Board<B>) -> Option<Nimber> {
        // One cell with a loop has one move. Other small regions come from the tables.
        (board.loops == board.cells && board.cells == board.cells.lowest())
            .then_some(Nimber(board.cells.any().into()))
    }

    #[inline(always)]
    fn known_outcome(&self, board: &Board<B>) -> Option<Outcome> {
        shape::outcome_by_mirror(&self.grid, *board)
    }

    #[inline(always)]
    fn canonical_options<T>(
        &self,
        part: &Board<B>,
        visit: &mut impl FnMut(Nimber, &[Board<B>]) -> ControlFlow<T>,
    ) -> Option<ControlFlow<T>> {
        if !part.cells.any() || shape::region(&self.grid, part.cells) != part.cells {
            return None;
        }
        Some(options::for_each(self, part, visit))
    }

    #[inline(always)]
    fn difficulty(&self, board: &Board<B>) -> u64 {
        self.gauge.difficulty(&self.grid, *board)
    }
}
