//! Games whose positions have Conway's values.

mod boards;
mod form;
mod stalks;
mod subtraction;

use sg_partizan::games::{Amazons, Clobber, Colouring, NoGo, Toads};

use self::boards::read_board;
pub(super) use self::boards::{Boards, MOVERS, bad_board};
pub(super) use self::form::GAME as FORM;
pub(super) use self::stalks::GAME as STALKS;
pub(super) use self::subtraction::open as open_subtraction;
use super::info::GameInfo;
use crate::answer::site::FOR_SITE;
use crate::answer::{Context, no_files};
use crate::game::Opened;
use crate::text::Result;

const EMPTY: [char; 2] = ['.'; 2];

const COLOURED: &str = "Rows of x (Left), o (Right) and dots, or none for the empty grid. On a graph, the \
                        coloured vertices, as a=x b=o.";

pub(super) const CLOBBER: GameInfo = GameInfo {
    name: "clobber",
    syntax: "clobber[:RxC]",
    rule: "Move a stone of yours onto an opposing stone beside it, which is removed.",
    position: "Rows of x (Left), o (Right) and dots. With a size, none for a full chessboard.",
    example: "clobber xoxo/oxox",
    open: |size, _| boards::open("clobber", Clobber, size, ['x', 'o']),
};

pub(super) const NOGO: GameInfo = GameInfo {
    name: "nogo",
    syntax: "nogo[:RxC]",
    rule: "Place a stone of yours so that every group on the board keeps an empty cell beside it.",
    position: "Rows of x (Left), o (Right) and dots. With a size, none for the empty board.",
    example: "nogo x.....o",
    open: |size, _| boards::open("nogo", NoGo, size, EMPTY),
};

pub(super) const AMAZONS: GameInfo = GameInfo {
    name: "amazons",
    syntax: "amazons",
    rule: "Move a piece of yours like a queen, and from there shoot an arrow likewise, which blocks its cell.",
    position: "A row, or rows joined by slashes, of x (Left), o (Right), dots and # (blocked).",
    example: "amazons x../..o",
    open: |_, _| boards::open("amazons", Amazons, "", EMPTY),
};

pub(super) const TOADS: GameInfo = GameInfo {
    name: "toads",
    syntax: "toads",
    rule: "Left's toads go right and Right's frogs go left, to the next cell or over one of the other kind.",
    position: "A row of T, F and dots.",
    example: "toads TT..FF",
    open: |_, _| {
        Ok(Boards::spelled("toads", Toads, read_board, |rows| {
            rows.replace('x', "T").replace('o', "F")
        }))
    },
};

pub(super) const COL: GameInfo = GameInfo {
    name: "col",
    syntax: "col[:RxC|FILE]",
    rule: "Colour a cell, or a vertex of a graph, so that no two neighbours have the same colour.",
    position: COLOURED,
    example: "col:3x3 x../.../...",
    open: |argument, cx| colouring("col", Colouring::Col, argument, cx),
};

pub(super) const SNORT: GameInfo = GameInfo {
    name: "snort",
    syntax: "snort[:RxC|FILE]",
    rule: "Colour a cell, or a vertex of a graph, so that no two neighbours have different colours.",
    position: COLOURED,
    example: "snort:2x3",
    open: |argument, cx| colouring("snort", Colouring::Snort, argument, cx),
};

fn colouring(name: &str, rules: Colouring, argument: &str, cx: &Context) -> Result<Opened> {
    let is_size = argument.chars().all(|c| c.is_numeric() || "xX×*, ".contains(c));
    if is_size {
        boards::open(name, rules, argument, EMPTY)
    } else if FOR_SITE {
        Err(no_files())
    } else {
        super::graph::open_colouring(name, rules, argument, cx)
    }
}
