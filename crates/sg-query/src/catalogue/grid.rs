//! What the games on grids share: sizes, pictures and typed cells.

use std::ops::ControlFlow::{Break, Continue};

use sg_boards::SizeError;
use sg_boards::cram::{Cell, Domino};
use sg_core::{Game, for_each_option};

use crate::text::{Error, Result, numbers, quoted};

/// No board has a longer side.
const MAX_SIDE: u64 = 128;

pub(super) const WIN_OR_LOSS: &str = "A win scores 1, and a loss -1.";

impl From<sg_boards::ParseError> for Error {
    fn from(error: sg_boards::ParseError) -> Self {
        Self::new(error.to_string()).coded(error.code()).at(error.offset()..error.offset() + 1)
    }
}

impl From<SizeError> for Error {
    fn from(error: SizeError) -> Self {
        Self::new(error.to_string()).coded("board-size")
    }
}

/// A move with the board that it leaves, if it is legal.
pub(super) fn legal<G: Game<Move: PartialEq>>(
    game: &G,
    board: &G::Position,
    wanted: G::Move,
) -> Option<(G::Move, G::Position)> {
    let find = |mv, to: &[G::Position]| {
        if mv == wanted { Break((mv, to[0].clone())) } else { Continue(()) }
    };
    for_each_option(game, board, find).ok()?.break_value()
}

/// The name with its size, and the game that `new` makes from a size such as `5x7`.
pub(super) fn sized<G>(
    name: &str,
    size: &str,
    new: impl FnOnce(u32, u32) -> std::result::Result<G, SizeError>,
) -> Result<(String, G)> {
    let (rows, columns) = numbers::sides(size, ["number of rows", "number of columns"], MAX_SIDE)?;
    let game = new(rows, columns).map_err(|error| Error::from(error).at(0..size.len()))?;
    Ok((format!("{name}:{rows}x{columns}"), game))
}

/// A game's argument without the `ending` that names a variant, and that ending if it is there.
pub(super) fn variant<'a>(argument: &'a str, ending: &'static str) -> (&'a str, &'static str) {
    match argument.rsplit_once(',') {
        Some((rest, word)) if word.trim().eq_ignore_ascii_case(ending.trim_start_matches(',')) => {
            (rest.trim_end(), ending)
        }
        _ => (argument, ""),
    }
}

/// The rows that slashes join in the first word of `board`, with the columns' letters above them
/// and the rows' numbers before them.
pub(super) fn picture(board: &str) -> String {
    let rows: Vec<_> = board.split(' ').next().unwrap_or(board).split('/').collect();
    let name = |column| Cell { row: 0, column }.to_string().replace('1', "");
    let names: Vec<_> = (0..rows.first().map_or(0, |row| row.len() as u8)).map(name).collect();
    let (margin, room) = (rows.len().to_string().len(), names.last().map_or(1, String::len));
    let line = |label: String, cells: Vec<String>| {
        let cells = numbers::join(cells.iter().map(|cell| format!("{cell:>room$}")));
        format!("{label:>margin$} {cells}")
    };
    let numbered = rows.iter().zip(1..).map(|(row, number): (_, u32)| {
        line(number.to_string(), row.chars().map(String::from).collect())
    });
    [line(String::new(), names)].into_iter().chain(numbered).collect::<Vec<_>>().join("\n")
}

/// The row and the column of each stone that lies in a line of `length` alike.
pub(super) fn cells_in_lines(rows: &[String], length: usize) -> Vec<[usize; 2]> {
    let stone = |[row, column]: [usize; 2]| {
        rows.get(row)?.as_bytes().get(column).filter(|&&mark| mark != b'.')
    };
    // The stones alike that follow one in a direction. A coordinate that wraps is off the board.
    let run = |[row, column]: [usize; 2], down: isize, right: isize| {
        let cell = |i| [row.wrapping_add_signed(i * down), column.wrapping_add_signed(i * right)];
        (1..).take_while(|&i| stone(cell(i)) == stone(cell(0))).count()
    };
    let is_in_line = |cell| {
        let stones = |(down, right)| 1 + run(cell, down, right) + run(cell, -down, -right);
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|way| stones(way) >= length)
    };
    let mut cells = Vec::new();
    for (row, marks) in rows.iter().enumerate() {
        let all = (0..marks.len()).map(|column| [row, column]);
        cells.extend(all.filter(|&cell| stone(cell).is_some() && is_in_line(cell)));
    }
    cells
}

/// The cells that a player typed, such as `b2`, `a1-b1` or `cover A1 and B1`. Words without a
/// number are passed over.
pub(super) fn typed_cells(typed: &str, rows: u32, columns: u32) -> Result<Vec<Cell>> {
    let last = Cell { row: rows as u8 - 1, column: columns as u8 - 1 };
    let read = |name: &str| {
        let mut on_board = (0..=last.row)
            .flat_map(|row| (0..=last.column).map(move |column| Cell { row, column }));
        on_board
            .find(|cell| cell.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::new(format!("{} is not a cell from a1 to {last}", quoted(name))))
    };
    let mut cells = Vec::new();
    for mut word in typed.split(|c: char| !c.is_alphanumeric()) {
        while let Some(number) = word.find(|c: char| c.is_ascii_digit()) {
            let rest = word[number..].trim_start_matches(|c: char| c.is_ascii_digit());
            cells.push(read(&word[..word.len() - rest.len()])?);
            word = rest;
        }
    }
    Ok(cells)
}

/// The domino on two typed cells of a board whose `rows` mark the empty cells with dots.
pub(super) fn domino(rows: &str, a: Cell, b: Cell) -> Result<Domino> {
    let is_empty = |cell: &Cell| {
        let row = rows.split('/').nth(cell.row.into());
        row.and_then(|row| row.as_bytes().get(usize::from(cell.column))) == Some(&b'.')
    };
    if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) != 1 {
        return Err(Error::new(format!("{a} and {b} do not share a side")));
    }
    match [a, b].into_iter().find(|cell| !is_empty(cell)) {
        Some(cell) => Err(Error::new(format!("{cell} is filled"))),
        None => Ok(Domino { first: a.min(b), second: a.max(b) }),
    }
}
