//! Boards as people see them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::Side;
use crate::error::ParseError;
use crate::game::Game;
use crate::solver::Term;

const MAX_CELLS: usize = 1 << 12;

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Written `.`.
    Empty,
    /// Written `#`.
    Blocked,
    /// Left's is written `x`, and Right's `o`.
    Piece(Side),
}

/// A rectangle of at most 4,096 cells, which are numbered row by row from 0.
///
/// It is written as rows of `x`, `o`, `.` and `#`, joined by `/`, `|` or line breaks, or as a
/// list of strings. Blanks or bars may stand between all cells, and where only that makes a
/// rectangle, a blank is an empty cell. `B` or `T` also stands for `x`, and `W` or `F` for `o`,
/// in either case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    cells: Vec<Cell>,
}

/// A legal move on a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(super) Vec<(usize, Cell)>);

impl Move {
    /// The cells that name it: where a piece comes from, where it goes, and where it shoots.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|change| change.0)
    }
}

/// Why a board or a graph is no position of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError(pub(super) &'static str);

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for BoardError {}

/// A game of this module that is played on a [`Board`]. A game of your own needs only [`Game`].
pub trait OnBoard: Game {
    /// The legal moves, straight from the rules.
    fn moves(&self, board: &Board, side: Side) -> Vec<Move>;

    /// Positions for the solver, whose sum equals the board.
    fn parts(&self, board: &Board) -> Result<Vec<Self::Position>, BoardError>;

    /// The same parts, as the sum that a [`Solver`](crate::Solver) takes.
    fn terms(&self, board: &Board) -> Result<Vec<Term<Self::Position>>, BoardError> {
        Ok(self.parts(board)?.into_iter().map(Term::Position).collect())
    }
}

pub(super) const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub(super) const SIDES_AND_CORNERS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

impl Board {
    /// The empty board of this size.
    pub fn empty(rows: usize, columns: usize) -> Result<Self, BoardError> {
        match rows.checked_mul(columns) {
            Some(count @ 1..=MAX_CELLS) => Ok(Self { columns, cells: vec![Cell::Empty; count] }),
            _ => Err(BoardError("a board has from 1 to 4096 cells")),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The board that a move leaves.
    ///
    /// # Panics
    ///
    /// If the move is one of a larger board.
    #[must_use]
    pub fn after(&self, step: &Move) -> Self {
        let mut board = self.clone();
        step.0.iter().for_each(|&(place, cell)| board.cells[place] = cell);
        board
    }

    pub(super) fn places(&self, cell: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&place| self.cells[place] == cell)
    }

    /// The cell so many rows down and columns to the right, if the board has one.
    pub(super) fn beside(&self, place: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row =
            (place / self.columns).checked_add_signed(down).filter(|&row| row < self.rows())?;
        let column = (place % self.columns).checked_add_signed(right)?;
        (column < self.columns).then_some(row * self.columns + column)
    }

    pub(super) fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> {
        SIDES.into_iter().filter_map(move |way| self.beside(place, way))
    }

    /// The connected sets of the cells that `is_in` the game.
    pub(super) fn regions(
        &self,
        ways: &[(isize, isize)],
        is_in: impl Fn(usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let mut is_left: Vec<_> = (0..self.cells.len()).map(is_in).collect();
        let mut regions = Vec::new();
        for first in 0..self.cells.len() {
            let (mut region, mut next) = (Vec::new(), 0);
            region.extend(std::mem::take(&mut is_left[first]).then_some(first));
            while let Some(&place) = region.get(next) {
                let beside = ways.iter().filter_map(|&way| self.beside(place, way));
                region.extend(beside.filter(|&other| std::mem::take(&mut is_left[other])));
                next += 1;
            }
            regions.extend((next > 0).then_some(region));
        }
        regions
    }
}

fn cell(symbol: char) -> Option<Cell> {
    match symbol.to_ascii_lowercase() {
        '.' | '-' | '_' | '·' | '□' => Some(Cell::Empty),
        '#' | '■' | '█' => Some(Cell::Blocked),
        'x' | 'b' | 't' | '×' | '●' => Some(Cell::Piece(Side::Left)),
        'o' | 'w' | 'f' | '○' => Some(Cell::Piece(Side::Right)),
        _ => None,
    }
}

/// The cells of a row that starts at the byte `start`. Blanks may stand between all or none.
fn read_row(row: &str, start: usize) -> Result<Vec<Cell>, ParseError> {
    let is_gap = |c: char| c.is_whitespace() || "|,[()\"'“”‘’\u{feff}".contains(c);
    // Between two bars, a blank is the only sign of a cell.
    let filled = row.replace("| |", "|.|").replace("| |", "|.|");
    let row = filled.as_str();
    let words: Vec<_> = row.split(is_gap).filter(|word| !word.is_empty()).collect();
    let mut cells = Vec::new();
    for (at, symbol) in row.char_indices().filter(|&(_, symbol)| !is_gap(symbol)) {
        // Word processors turn three dots into one sign.
        let (count, found) =
            if symbol == '…' { (3, Some(Cell::Empty)) } else { (1, cell(symbol)) };
        let unknown = || {
            let message =
                format!("`{}` is not a cell: write x, o, # or a dot", symbol.escape_debug());
            ParseError::new(start + at..start + at + symbol.len_utf8(), message)
        };
        cells.extend(std::iter::repeat_n(found.ok_or_else(unknown)?, count));
    }
    if words.len() > 1 && words.len() < cells.len() {
        let message = "a blank may be an empty cell or the end of a row: write a dot or a slash";
        return Err(ParseError::new(start..start + row.len(), message));
    }
    Ok(cells)
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let has_lines = text.trim().contains(['/', '\n', '\r']);
        Self::read(text, has_lines).or_else(|error| {
            let board = Self::read(&text.replace(' ', "."), has_lines).ok();
            board.filter(|board| board.rows() > 1 && !text.contains('.')).ok_or(error)
        })
    }
}

impl Board {
    /// Bars end rows, unless something else does.
    fn read(text: &str, has_lines: bool) -> Result<Self, ParseError> {
        let (whole, bare) = (0..text.len(), text.trim_start());
        // In a flat list of strings, each is a row, unless each is one cell.
        let is_long =
            |item: &str| item.chars().filter(|&symbol| cell(symbol).is_some()).count() > 1;
        let lists_rows = bare.starts_with('[') && text.split(',').any(is_long);
        let ends_row =
            |c: char| "/;\n\r]".contains(c) || !has_lines && c == '|' || lists_rows && c == ',';
        let (mut board, mut start) = (Self { columns: 0, cells: Vec::new() }, 0);
        for row in text.split(ends_row) {
            let cells = read_row(row, start)?;
            if board.columns == 0 {
                board.columns = cells.len();
            }
            if !cells.is_empty() && cells.len() != board.columns {
                let message = format!(
                    "the first row has {} cells, and this one {}",
                    board.columns,
                    cells.len()
                );
                return Err(ParseError::new(start..start + row.len(), message));
            }
            board.cells.extend(cells);
            start += row.len() + 1;
        }
        Self::empty(1, board.cells.len()).map_err(|error| ParseError::new(whole, error.0))?;
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, cell) in self.cells.iter().enumerate() {
            if place > 0 && place % self.columns == 0 {
                f.write_char('/')?;
            }
            f.write_char(match cell {
                Cell::Empty => '.',
                Cell::Blocked => '#',
                Cell::Piece(side) => side.pick('x', 'o'),
            })?;
        }
        Ok(())
    }
}
