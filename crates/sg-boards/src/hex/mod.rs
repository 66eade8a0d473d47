//! Hex: the first player joins the top and the bottom of a rhombus of hexagons, and the second
//! joins its sides. `a1` is an acute corner, so `b1` touches `a2`. There is no swap.
//!
//! A win scores 1 and a loss -1.
//!
//! ```
//! use sg_boards::hex::Hex;
//! use sg_search::Solver;
//!
//! let game = Hex::new(3, 3)?;
//! let mut solver = Solver::new(&game);
//! assert_eq!(solver.solve(&game.parse("b2")?).score(), Some(-1));
//! assert_eq!(solver.solve(&game.parse("a1")?).score(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bridges;

use sg_search::{Bounds, Candidates, Game, Player, Score, Window};

pub use crate::cell::Cell;
use crate::diagram::{self, Legend, Mark, Reader};
use crate::grid::Word;
use crate::{ParseError, SizeError, transcript};

const MAX_CELLS: u32 = 64;
const MAX_SIDE: u32 = 26;

/// The rules of Hex on a board of one size.
#[derive(Clone, Debug)]
pub struct Hex {
    rows: u32,
    columns: u32,
    /// A bit for each cell, row by row from the top.
    all: u64,
    /// The two edges that each player joins.
    edges: [[u64; 2]; 2],
    cells: [Cell; MAX_CELLS as usize],
}

/// A position. It belongs to the [`Hex`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The stones of the player to move, and of the other.
    ours: u64,
    theirs: u64,
    mover: Player,
    /// Whether the other player's edges are joined.
    lost: bool,
}

impl Hex {
    /// A board of at most 64 cells, with sides up to 26.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SizeError> {
        if [rows, columns].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(SizeError(format!("a Hex board's sides are from 1 to {MAX_SIDE}")));
        }
        let count = rows * columns;
        if count > MAX_CELLS {
            let fault = format!("the board has {count} cells, and the most is {MAX_CELLS}");
            return Err(SizeError(fault));
        }
        let (top, left) = ((1 << columns) - 1, (0..rows).map(|row| 1 << (row * columns)).sum());
        let edges = [[top, top << (count - columns)], [left, left << (columns - 1)]];
        let cell = |place| Cell { row: place / columns as u8, column: place % columns as u8 };
        let cells = std::array::from_fn(|place| cell(place as u8));
        Ok(Self { rows, columns, all: u64::MAX >> (64 - count), edges, cells })
    }

    /// The empty board.
    pub fn start(&self) -> Position {
        Position { ours: 0, theirs: 0, mover: Player::First, lost: false }
    }

    /// The position after the cells in `text`, as [`parse_moves`](Self::parse_moves) reads them,
    /// or a [board](crate#boards-as-text) of `x`, who starts, and `o`.
    pub fn parse(&self, text: &str) -> Result<Position, ParseError> {
        if transcript::starts_with_cell(text) {
            return Ok(self.replay(text)?.0);
        }
        let diagram = Reader::new(self.rows, self.columns, &Legend::STONES).read(text)?;
        let stones = |mark| diagram.places(mark).map(|place| 1u64 << place).sum::<u64>();
        let [xs, os] = [Mark::X, Mark::O].map(stones);
        let fail =
            |stones: u64, fault| ParseError::new(diagram.offsets[stones.last() as usize], fault);
        let (ours, theirs, mover) = match xs.count().checked_sub(os.count()) {
            Some(0) => (xs, os, Player::First),
            Some(1) => (os, xs, Player::Second),
            _ => return Err(fail(xs | os, "x starts, so it has as many stones as o, or one more")),
        };
        let lost = self.joins(theirs, mover.other());
        let won_without = |place| self.joins(theirs ^ u64::bit(place), mover.other());
        if self.joins(ours, mover) || (lost && theirs.places().all(won_without)) {
            return Err(fail(xs | os, "play has gone on after a player had won"));
        }
        Ok(Position { ours, theirs, mover, lost })
    }

    /// Reads the cells played, such as `c3 b2` or `C3B2`.
    pub fn parse_moves(&self, text: &str) -> Result<Vec<Cell>, ParseError> {
        Ok(self.replay(text)?.1)
    }

    fn replay(&self, text: &str) -> Result<(Position, Vec<Cell>), ParseError> {
        transcript::replay(self, self.start(), text, |rest| {
            let last = transcript::corner(self.rows, self.columns);
            let cell = transcript::take_cell(rest, self.rows, self.columns);
            cell.ok_or_else(|| format!("a move is a cell from a1 to {last}"))
        })
    }

    /// The rows from the top, joined by slashes, as [`parse`](Self::parse) reads them.
    pub fn format(&self, position: &Position) -> String {
        let Position { ours, theirs, mover, .. } = *position;
        let symbol = |row, column| {
            let bit = self.bit(Cell { row, column });
            let mut owners = [(ours, mover), (theirs, mover.other())].into_iter();
            diagram::stone(owners.find(|(stones, _)| stones & bit != 0).map(|(_, owner)| owner))
        };
        diagram::draw(self.rows, self.columns, symbol).join("/")
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> u64 {
        1 << (u32::from(cell.row) * self.columns + u32::from(cell.column))
    }

    #[inline(always)]
    fn empty(&self, position: &Position) -> u64 {
        self.all & !(position.ours | position.theirs)
    }

    /// `cells` and those that touch them, with some bits beyond the board.
    #[inline(always)]
    fn spread(&self, cells: u64) -> u64 {
        let [left, right] = self.edges[Player::Second as usize];
        let (leftwards, rightwards) = (cells | (cells & !left) >> 1, cells | (cells & !right) << 1);
        leftwards | rightwards | leftwards << self.columns | rightwards >> self.columns
    }

    /// The `stones` that are linked to one of `seeds`.
    #[inline(always)]
    fn linked(&self, stones: u64, seeds: u64) -> u64 {
        let mut group = stones & seeds;
        loop {
            let grown = self.spread(group) & stones;
            if grown == group {
                return group;
            }
            group = grown;
        }
    }

    #[inline(always)]
    fn joins(&self, stones: u64, player: Player) -> bool {
        let [near, far] = self.edges[player as usize];
        stones & far != 0 && self.linked(stones, near) & far != 0
    }

    /// The empty cells that would join the edges of the player who has `stones`.
    #[inline(always)]
    fn winning(&self, stones: u64, player: Player, empty: u64) -> u64 {
        let [near, far] = self.edges[player as usize];
        let reach = |edge| edge | self.spread(self.linked(stones, edge));
        reach(near) & reach(far) & empty
    }

    /// The fewest stones with which a player could still join the edges.
    fn distance(&self, stones: u64, player: Player, empty: u64) -> u32 {
        let [near, far] = self.edges[player as usize];
        let mut reached = self.linked(stones, near);
        let step = |_: &u32| {
            let taken = reached | ((near | self.spread(reached)) & empty);
            reached = self.linked(stones | taken, taken);
            reached & far != 0
        };
        (1..MAX_CELLS).find(step).unwrap_or(MAX_CELLS)
    }
}

impl Game for Hex {
    type State = Position;
    type Move = Cell;
    type Key = u128;

    #[inline(always)]
    fn mover(&self, position: &Position) -> Player {
        position.mover
    }

    /// A full board has a winner, so there is no draw.
    #[inline(always)]
    fn terminal(&self, position: &Position) -> Option<Score> {
        position.lost.then_some(-1)
    }

    #[inline(always)]
    fn moves(&self, position: &Position) -> impl Iterator<Item = Cell> {
        self.empty(position).places().map(|place| self.cells[place as usize % 64])
    }

    #[inline(always)]
    fn play(&self, position: &Position, cell: &Cell) -> Position {
        let theirs = position.ours | self.bit(*cell);
        let lost = self.joins(theirs, position.mover);
        Position { ours: position.theirs, theirs, mover: position.mover.other(), lost }
    }

    /// The lesser of the board and its half turn. The count of stones gives the mover.
    #[inline(always)]
    fn key(&self, position: &Position) -> u128 {
        let pair = |ours: u64, theirs: u64| u128::from(ours) << 64 | u128::from(theirs);
        let turned = |stones: u64| stones.reverse_bits() >> self.all.leading_zeros();
        pair(position.ours, position.theirs)
            .min(pair(turned(position.ours), turned(position.theirs)))
    }

    /// A winning cell wins, and the opponent's bridges cannot be broken.
    #[inline(always)]
    fn bounds(&self, position: &Position, _: Window) -> Bounds {
        let (empty, mover) = (self.empty(position), position.mover);
        if self.winning(position.ours, mover, empty) != 0 {
            Bounds::exact(1)
        } else if self.is_connected(position.theirs, mover.other(), empty) {
            Bounds::exact(-1)
        } else {
            Bounds::new(-1, 1)
        }
    }

    /// A win is taken, and every threat must be met. Cells near the middle come first.
    #[inline(always)]
    fn candidates(&self, position: &Position, out: &mut impl Candidates<Position, Cell>) {
        let (empty, mover) = (self.empty(position), position.mover);
        let cell = |place: u32| self.cells[place as usize % 64];
        if let Some(place) = self.winning(position.ours, mover, empty).places().next() {
            return out.push(cell(place), 0);
        }
        let defences = self.must_play(position.theirs, mover.other(), empty);
        if defences == 0 {
            // Every move loses. Blocking a winning cell at least puts that off.
            let blocks = self.winning(position.theirs, mover.other(), empty);
            let last = cell(if blocks == 0 { empty } else { blocks }.first());
            return out.push_played(last, 0, self.play(position, &last), Bounds::exact(1));
        }
        for cell in defences.places().map(cell) {
            let down = 2 * i32::from(cell.row) + 1 - self.rows as i32;
            let across = 2 * i32::from(cell.column) + 1 - self.columns as i32;
            // Ranks are coarse, so that the search can order the cells of one ring.
            out.push(cell, -(down * down + down * across + across * across) / 16);
            if out.is_settled() {
                break;
            }
        }
    }

    /// The lead in the stones that each player lacks, squeezed between a loss and a win.
    fn evaluate(&self, position: &Position) -> f64 {
        let distance =
            |stones, player| f64::from(self.distance(stones, player, self.empty(position)));
        let lead = distance(position.theirs, position.mover.other())
            - distance(position.ours, position.mover);
        lead / (lead.abs() + 4.0)
    }
}
