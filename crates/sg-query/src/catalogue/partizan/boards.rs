//! Partizan games on a rectangle of cells.

use sg_partizan::Side;
use sg_partizan::games::{Board, BoardError, Move, OnBoard};

use crate::answer::Context;
use crate::catalogue::grid;
use crate::game::{Notation, Opened, Parts, Sides, with_values};
use crate::text::{Error, Result, numbers, quoted};

const MAX_SIDE: u64 = 4096;
/// A wider board is not drawn.
const MAX_DRAWN_COLUMNS: usize = 128;

/// Domineering has names of its own for the players.
pub(crate) const MOVERS: [&str; 2] = ["left v vertical", "right h horizontal"];

type Read = dyn Fn(&str, &Context) -> Result<Board>;

pub(crate) struct Boards<G> {
    rules: G,
    read: Box<Read>,
    /// Turns rows of `x`, `o`, `.` and `#` into the game's own letters.
    spell: fn(String) -> String,
}

impl<G: OnBoard<Position: 'static> + Clone + 'static> Boards<G> {
    pub(crate) fn spelled(
        name: &str,
        rules: G,
        read: impl Fn(&str, &Context) -> Result<Board> + 'static,
        spell: fn(String) -> String,
    ) -> Opened {
        with_values(name, Self { rules, read: Box::new(read), spell })
    }
}

pub(crate) fn bad_board(error: BoardError) -> Error {
    Error::new(error.to_string()).coded("board-size")
}

/// Reads a board of any size.
pub(super) fn read_board(text: &str, cx: &Context) -> Result<Board> {
    if text.trim().is_empty() {
        return Err(Error::new("the board is missing")
            .coded("position-missing")
            .with_hint("write its rows, as in `xo./.ox`"));
    }
    let board: Board = text.parse()?;
    // With no size to go by, a blank could be an empty cell or a gap between two.
    if text.trim().contains(' ') {
        cx.note(format!("The board was read as {}.", quoted(&board.to_string())));
    }
    Ok(board)
}

/// Opens a game whose boards have any size, or the one that is given. Those start as a
/// chessboard of the two cells in `pattern`.
pub(super) fn open<G: OnBoard<Position: 'static> + Clone + 'static>(
    name: &str,
    rules: G,
    size: &str,
    pattern: [char; 2],
) -> Result<Opened> {
    let (name, read) = reader(name, size, pattern)?;
    Ok(with_values(name, Boards { rules, read, spell: |rows| rows }))
}

/// The name of such a game, and how its boards are read.
fn reader(name: &str, size: &str, pattern: [char; 2]) -> Result<(String, Box<Read>)> {
    if size.is_empty() {
        return Ok((name.to_owned(), Box::new(read_board)));
    }
    let (rows, columns) = numbers::sides(size, ["number of rows", "number of columns"], MAX_SIDE)?;
    let empty = Board::empty(rows as usize, columns as usize).map_err(bad_board)?;
    let row = |row| (row..row + columns).map(|cell| pattern[cell as usize % 2]).collect();
    let start: Board = (0..rows).map(row).collect::<Vec<String>>().join("/").parse()?;
    let read = move |text: &str, _: &Context| {
        if text.trim().is_empty() {
            return Ok(start.clone());
        }
        let fits =
            |board: &Board| (board.rows(), board.columns()) == (empty.rows(), empty.columns());
        if let Some(board) = text.replace(' ', ".").parse().ok().filter(fits) {
            return Ok(board);
        }
        let board: Board = text.parse()?;
        let size = format!("{}x{}", board.rows(), board.columns());
        fits(&board).then_some(board).ok_or_else(|| {
            Error::new(format!("this board is {size}, and not {rows}x{columns}"))
                .coded("board-shape")
        })
    };
    Ok((format!("{name}:{rows}x{columns}"), Box::new(read)))
}

fn label(board: &Board, step: &Move) -> String {
    step.cells().map(|place| cell_name(board, place)).collect::<Vec<_>>().join("-")
}

/// Such as `b2`. After `z` the columns are `aa`, `ab` and so on.
fn cell_name(board: &Board, place: usize) -> String {
    let columns =
        std::iter::successors(Some(place % board.columns()), |column| (column / 26).checked_sub(1));
    let mut letters: Vec<_> =
        columns.map(|column| char::from(b'a' + (column % 26) as u8)).collect();
    letters.reverse();
    format!("{}{}", String::from_iter(letters), place / board.columns() + 1)
}

impl<G: OnBoard<Position: 'static> + Clone + 'static> Sides for Boards<G> {
    type Rules = G;
    type Whole = Board;
    type Move = Move;

    const MOVERS: [&str; 2] = MOVERS;

    fn rules(&self) -> G {
        self.rules.clone()
    }

    fn parts(&self, board: &Board) -> Result<Parts<Self>> {
        self.rules.terms(board).map_err(bad_board)
    }

    fn moves(&self, board: &Board, side: Side, _: &Context) -> Result<Vec<Move>> {
        Ok(self.rules.moves(board, side))
    }

    fn play(&self, board: &Board, step: &Move) -> Board {
        board.after(step)
    }
}

impl<G: OnBoard + 'static> Notation<Board, Move> for Boards<G> {
    fn read(&self, text: &str, cx: &Context) -> Result<Board> {
        let board = (self.read)(text, cx)?;
        self.rules.parts(&board).map_err(bad_board)?;
        Ok(board)
    }

    fn write(&self, board: &Board) -> String {
        (self.spell)(board.to_string())
    }

    fn label(&self, board: &Board, step: &Move, _: &Board) -> String {
        label(board, step)
    }

    fn picture(&self, board: &Board) -> String {
        if board.columns() > MAX_DRAWN_COLUMNS {
            String::new()
        } else {
            grid::picture(&self.write(board))
        }
    }
}
