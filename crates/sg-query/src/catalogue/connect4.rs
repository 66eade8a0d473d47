//! Connect Four.

use std::ops::RangeInclusive;

use sg_boards::connect4::{Column, Connect4, Position, Word};
use sg_search::{Game, Player};

use super::info::GameInfo;
use crate::answer::{Context, Setting};
use crate::game::{Notation, Opened, Scored};
use crate::text::{Error, Result, numbers};

pub(super) const GAME: GameInfo = GameInfo {
    name: "connect4",
    syntax: "connect4[:WxH]",
    rule: "Drop a stone in a column; four in a row wins. The board is 7x6 unless you say.",
    position: "The columns played, from 1. Or rows of x, o and dots from the top; x starts.",
    example: "connect4 32164625",
    open,
};

const SCORING: &str = "A win scores 1, and 1 more for every two cells that it leaves empty.";

fn open(size: &str, cx: &Context) -> Result<Opened> {
    let (width, height) =
        if size.is_empty() { (7, 6) } else { numbers::sides(size, ["width", "height"], 20)? };
    let name = match (width, height) {
        (7, 6) => GAME.name.to_owned(),
        _ => format!("{}:{width}x{height}", GAME.name),
    };
    if let Ok(game) = Connect4::<u64>::new(width, height) {
        return Ok(opened(name, game, cx));
    }
    let game = Connect4::<u128>::new(width, height);
    Ok(opened(name, game.map_err(|error| Error::from(error).at(0..size.len()))?, cx))
}

fn opened<W: Word>(name: String, game: Connect4<W>, cx: &Context) -> Opened {
    let game = if cx.options.zero_based { game.zero_based() } else { game };
    Scored::new(name, game, SCORING).heeding(Setting::ZeroBased).open()
}

fn columns<W: Word>(game: &Connect4<W>) -> RangeInclusive<u32> {
    game.first_column()..=game.first_column() + game.width() - 1
}

/// The rows from the top, over the numbers of the columns.
fn picture(rows: &[String], columns: RangeInclusive<u32>) -> String {
    let names: Vec<_> = columns.map(|column| column.to_string()).collect();
    let room = if names.len() < 10 { 1 } else { 2 };
    let line = |cells: Vec<String>| numbers::join(cells.iter().map(|it| format!("{it:>room$}")));
    let rows = rows.iter().map(|row| row.chars().map(String::from).collect());
    rows.chain([names]).map(line).collect::<Vec<_>>().join("\n")
}

/// The moves of a line of the public test sets, which has a recorded score after them.
fn without_score<'a, W: Word>(game: &Connect4<W>, line: &'a str, cx: &Context) -> &'a str {
    if !cx.in_batch || (game.width(), game.height()) != (7, 6) {
        return line;
    }
    let mut fields = line.split_whitespace();
    let (Some(moves), Some(score), None) = (fields.next(), fields.next(), fields.next()) else {
        return line;
    };
    let recorded = moves.ends_with(|c: char| c.is_ascii_digit()) && score.parse::<i8>().is_ok();
    if recorded { &line[..line.trim_end().len() - score.len()] } else { line }
}

impl<W: Word> Notation<Position<W>, Column> for Connect4<W> {
    fn read(&self, text: &str, cx: &Context) -> Result<Position<W>> {
        let text = without_score(self, text, cx);
        self.parse(text).map_err(|error| {
            let is_from_zero = text[error.offset()..].starts_with('0')
                && self.clone().zero_based().parse_moves(text).is_ok();
            let error = Error::from(error);
            if is_from_zero {
                error.with_hint("--zero-based counts the columns from 0")
            } else {
                error
            }
        })
    }

    fn read_moves(&self, text: &str, cx: &Context) -> Option<Vec<Column>> {
        self.parse_moves(without_score(self, text, cx)).ok()
    }

    fn write(&self, position: &Position<W>) -> String {
        self.format(position)
    }

    fn separator(&self) -> &'static str {
        if *columns(self).end() < 10 { "" } else { "," }
    }

    fn label(&self, _: &Position<W>, column: &Column, _: &Position<W>) -> String {
        self.format_moves(&[*column])
    }

    fn picture(&self, position: &Position<W>) -> String {
        picture(&self.format_rows(position), columns(self))
    }

    fn winning_cells(&self, position: &Position<W>) -> Vec<[usize; 2]> {
        super::grid::cells_in_lines(&self.format_rows(position), 4)
    }

    fn player(&self, position: &Position<W>) -> Option<&str> {
        Some(if self.mover(position) == Player::First { "x" } else { "o" })
    }

    fn typed(&self, position: &Position<W>, typed: &str) -> Result<Option<(Column, Position<W>)>> {
        let (first, last) = columns(self).into_inner();
        let number = numbers::one(typed)?.between(first.into(), last.into(), "a column")?;
        let open =
            self.moves(position).find(|column| u64::from(u32::from(column.0) + first) == number);
        let column = open.ok_or_else(|| Error::new(format!("column {number} is full")))?;
        Ok(Some((column, self.play(position, &column))))
    }
}
