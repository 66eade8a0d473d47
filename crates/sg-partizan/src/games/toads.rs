use sg_core::RuleError;

use super::board::{Board, BoardError, Cell, Move, OnBoard};
use super::layout::singles;
use crate::Side;
use crate::game::{Game, Options, Sign};

/// Toads and Frogs. Left's toads go right and Right's frogs left, each to the next cell, or over
/// one of the other kind. Each row of a board is a game of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toads;

/// A stretch of at most 64 cells of Toads and Frogs. Get one from [`OnBoard::parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    toads: u64,
    frogs: u64,
    empty: u64,
}

impl Game for Toads {
    type Position = Track;

    #[inline]
    fn options(
        &self,
        track: &Track,
        side: Side,
        options: &mut Options<Track>,
    ) -> Result<(), RuleError> {
        let Track { toads, frogs, empty } = *track;
        let (own, other) = side.pick((toads, frogs), (frogs, toads));
        let ahead = |set: u64, cells: u32| side.pick(set << cells, set >> cells);
        let behind = |set: u64, cells: u32| side.pick(set >> cells, set << cells);
        for (cells, targets) in [(1, ahead(own, 1)), (2, ahead(own, 2) & ahead(other, 1))] {
            for to in singles(targets & empty) {
                let both = to | behind(to, cells);
                let (toads, frogs) = side.pick((toads ^ both, frogs), (toads, frogs ^ both));
                options.push(Track { toads, frogs, empty: empty ^ both })?;
            }
        }
        Ok(())
    }

    /// Pieces that block each other for good are a wall, which nothing passes.
    #[inline]
    fn split(&self, track: &Track, part: &mut impl FnMut(Track)) {
        let Track { toads, frogs, empty } = *track;
        let mut live = empty;
        loop {
            let freed = toads & (live >> 1 | (frogs & live >> 1) >> 1)
                | frogs & (live << 1 | (toads & live << 1) << 1);
            if freed & !live == 0 {
                break;
            }
            live |= freed;
        }
        // A piece that is stuck may still be jumped.
        let mut open = live | live << 1 & live >> 1 & (toads | frogs);
        while open != 0 {
            let stretch = open & !open.wrapping_add(open & open.wrapping_neg());
            open ^= stretch;
            if stretch & empty != 0 && stretch & !empty != 0 {
                part(Track {
                    toads: toads & stretch,
                    frogs: frogs & stretch,
                    empty: empty & stretch,
                });
            }
        }
    }

    #[inline]
    fn canonical(&self, Track { toads, frogs, empty }: Track) -> (Track, Sign) {
        let cells = toads | frogs | empty;
        let ahead = [toads, frogs, empty].map(|set| set.unbounded_shr(cells.trailing_zeros()));
        let back = [frogs, toads, empty]
            .map(|set| set.reverse_bits().unbounded_shr(cells.leading_zeros()));
        let ([toads, frogs, empty], sign) = Sign::least(ahead, back);
        (Track { toads, frogs, empty }, sign)
    }

    fn size(&self, track: &Track) -> u32 {
        (track.toads | track.frogs | track.empty).count_ones()
    }
}

impl OnBoard for Toads {
    fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let (way, cells) = ((0, side.pick(1, -1)), board.cells());
        let step = |from| {
            let next = board.beside(from, way)?;
            let to = if cells[next] == Cell::Piece(side.other()) {
                board.beside(next, way)?
            } else {
                next
            };
            (cells[to] == Cell::Empty)
                .then(|| Move(vec![(from, Cell::Empty), (to, Cell::Piece(side))]))
        };
        board.places(Cell::Piece(side)).filter_map(step).collect()
    }

    fn parts(&self, board: &Board) -> Result<Vec<Track>, BoardError> {
        let track = |stretch: &[Cell]| {
            if stretch.len() > 64 {
                return Err(BoardError(
                    "a row of Toads and Frogs has at most 64 cells between walls",
                ));
            }
            let set = |kind| {
                stretch.iter().rev().fold(0, |set, &cell| set << 1 | u64::from(cell == kind))
            };
            Ok(Track {
                toads: set(Cell::Piece(Side::Left)),
                frogs: set(Cell::Piece(Side::Right)),
                empty: set(Cell::Empty),
            })
        };
        let rows = board.cells().chunks(board.columns());
        rows.flat_map(|row| row.split(|&cell| cell == Cell::Blocked)).map(track).collect()
    }
}
