//! Domineering.

use sg_boards::domineering::{Board as Position, Cell, Cells, Domineering, Domino};
use sg_partizan::Side;
use sg_partizan::games::Board;
use sg_search::{Game, Player};

use super::grid;
use super::info::GameInfo;
use super::partizan::{Boards, MOVERS};
use crate::answer::{Context, Setting};
use crate::game::{Notation, Opened, Scored};
use crate::text::{Error, Result, values};

pub(super) const GAME: GameInfo = GameInfo {
    name: "domineering",
    syntax: "domineering:RxC",
    rule: "Vertical places upright dominoes and Horizontal sideways ones. The last to move wins.",
    position: "Rows of dots and x, joined by slashes. Then v or h for the player to move.",
    example: "domineering:4x5",
    open,
};

fn open(size: &str, cx: &Context) -> Result<Opened> {
    if cx.wants_values {
        let (name, game) = grid::sized(GAME.name, size, Domineering::<u128>::new)?;
        let read = move |text: &str, _: &Context| {
            let rows =
                values::without_mover(&game.format(&game.parse(text)?), MOVERS).0.replace('x', "#");
            Ok(rows.parse::<Board>()?)
        };
        return Ok(Boards::spelled(&name, sg_partizan::games::Domineering, read, |rows| {
            rows.replace('#', "x")
        }));
    }
    if let Ok((name, game)) = grid::sized(GAME.name, size, Domineering::<u64>::new) {
        return Ok(Scored::new(name, game, grid::WIN_OR_LOSS).heeding(Setting::Turn).open());
    }
    let (name, game) = grid::sized(GAME.name, size, Domineering::<u128>::new)?;
    Ok(Scored::new(name, game, grid::WIN_OR_LOSS).heeding(Setting::Turn).open())
}

impl<B: Cells> Notation<Position<B>, Domino> for Domineering<B> {
    fn read(&self, text: &str, cx: &Context) -> Result<Position<B>> {
        let (rows, mover) = values::without_mover(text, ["left", "right"]);
        let board = self.parse(rows)?;
        let is_named = values::without_mover(rows, MOVERS).1.is_some();
        if !is_named && mover.or(cx.options.turn) == Some(Side::Right) {
            return Ok(self.parse(&self.format(&board).replace('v', "h"))?);
        }
        Ok(board)
    }

    fn write(&self, position: &Position<B>) -> String {
        self.format(position)
    }

    fn label(&self, _: &Position<B>, domino: &Domino, _: &Position<B>) -> String {
        domino.to_string()
    }

    fn picture(&self, position: &Position<B>) -> String {
        grid::picture(&self.format(position))
    }

    fn player(&self, position: &Position<B>) -> Option<&str> {
        Some(if self.mover(position) == Player::First { "Vertical" } else { "Horizontal" })
    }

    /// One cell stands for the domino that starts there.
    fn typed(&self, position: &Position<B>, typed: &str) -> Result<Option<(Domino, Position<B>)>> {
        let (down, right, way) = match self.mover(position) {
            Player::First => (1, 0, "upright"),
            Player::Second => (0, 1, "sideways"),
        };
        let (a, b) = match grid::typed_cells(typed, self.rows(), self.columns())?[..] {
            [a] => (a, Cell { row: a.row + down, column: a.column + right }),
            [a, b] => (a, b),
            _ => return Err(Error::new("a move names a domino's cells, or only its first cell")),
        };
        if u32::from(b.row) == self.rows() || u32::from(b.column) == self.columns() {
            return Err(Error::new(format!("a domino that starts at {a} leaves the board")));
        }
        let domino = grid::domino(&self.format(position), a, b)?;
        if domino.second.row - domino.first.row != down {
            let mover = self.player(position).unwrap_or_default();
            return Err(Error::new(format!("{mover} places dominoes {way}")));
        }
        Ok(Some((domino, self.play(position, &domino))))
    }
}
