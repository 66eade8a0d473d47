use sg_core::RuleError;

use super::board::{Board, BoardError, Cell, Move, OnBoard, SIDES};
use super::layout::{ROW, Word, components, singles};
use super::shape::Shape;
use crate::Side;
use crate::game::{Game, Options, Sign};

/// Go without captures: a stone is placed so that every group keeps an empty cell beside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoGo;

/// The stones of one colour whose groups have a single liberty.
#[inline]
fn in_atari(shape: &Shape, stones: u128) -> u128 {
    let (layout, empty) = (shape.layout(), shape.sets[Shape::EMPTY]);
    if shape.stride == ROW && stones & stones >> 1 == 0 {
        return stones & !(empty << 1 & empty >> 1);
    }
    let groups = components(stones, |set| layout.around(set) & stones);
    groups.filter(|&group| (layout.around(group) & empty).is_power_of_two()).sum()
}

/// The cells at which Left may play, and those at which Right may.
#[inline]
fn legal(shape: &Shape) -> [u128; 2] {
    let (layout, empty) = (shape.layout(), shape.sets[Shape::EMPTY]);
    let weak = [in_atari(shape, shape.sets[0]), in_atari(shape, shape.sets[1])];
    Side::BOTH.map(|side| {
        let breath = empty | shape.sets[side as usize] & !weak[side as usize];
        empty & layout.around(breath) & !layout.around(weak[side.other() as usize])
    })
}

/// In a row, a group is as good as one stone, and a row falls apart between opposing stones.
#[inline(always)]
fn split_row<W: Word + Into<u128>>(mut sets: [W; 3], mut part: impl FnMut([u128; 3])) {
    loop {
        let [left, right, empty] = sets;
        let doubled = (left & left >> 1 | right & right >> 1).lowest();
        if doubled != W::ZERO {
            let above = !W::ZERO << doubled.trailing();
            sets = sets.map(|set| set & !above | (set >> 1) & above);
            continue;
        }
        // A stone at the end, with only an eye between it and a friend, guards nothing.
        let cells = left | right | empty;
        let joined = empty & cells >> 1 | cells & empty >> 1;
        let guarded = |stones: W| {
            stones
                & (!(joined << 1) & empty >> 1 & stones >> 2 | !joined & empty << 1 & stones << 2)
        };
        let idle = (guarded(left) | guarded(right)).lowest();
        if idle != W::ZERO {
            sets = sets.map(|set| set & !idle);
            continue;
        }
        let mut before = !W::ZERO;
        for last in singles(cells & !joined) {
            let after = (!W::ZERO << last.trailing()) << 1;
            let piece = before & !after;
            if (cells & piece) != last && empty & piece != W::ZERO {
                part(sets.map(|set| (set & piece).into()));
            }
            before = after;
        }
        return;
    }
}

impl Game for NoGo {
    type Position = Shape;

    fn options(
        &self,
        shape: &Shape,
        side: Side,
        options: &mut Options<Shape>,
    ) -> Result<(), RuleError> {
        let ((own, other), empty) = (shape.sides(side), shape.sets[Shape::EMPTY]);
        singles(legal(shape)[side as usize])
            .try_for_each(|cell| options.push(shape.with(side, own | cell, other, empty ^ cell)))
    }

    /// Opposing stones that touch do not affect each other.
    #[inline]
    fn split(&self, shape: &Shape, part: &mut impl FnMut(Shape)) {
        let row = |sets| part(Shape { sets, ..*shape });
        if shape.stride == ROW && shape.cells() >> 64 == 0 {
            return split_row(shape.sets.map(|set| set as u64), row);
        } else if shape.stride == ROW {
            return split_row(shape.sets, row);
        }
        let (layout, [left, right, empty]) = (shape.layout(), shape.sets);
        let grow = |set: u128| {
            layout.around(set & !right) & (left | empty)
                | layout.around(set & !left) & (right | empty)
        };
        components(empty, grow).for_each(|region| part(shape.within(region)));
    }

    #[inline]
    fn canonical(&self, shape: Shape) -> (Shape, Sign) {
        shape.canonical()
    }

    fn size(&self, shape: &Shape) -> u32 {
        shape.sets[Shape::EMPTY].count_ones()
    }

    /// A stone may make an eye of each empty cell beside it.
    fn estimate(&self, shape: &Shape) -> i32 {
        let liberties =
            |stones| (shape.layout().around(stones) & shape.sets[Shape::EMPTY]).count_ones() as i32;
        8 * (liberties(shape.sets[0]) - liberties(shape.sets[1]))
    }
}

/// Whether each group has an empty cell beside it.
fn breathes(board: &Board) -> bool {
    let has_liberty =
        |&stone: &usize| board.neighbours(stone).any(|place| board.cells()[place] == Cell::Empty);
    let groups = |side| board.regions(&SIDES, |place| board.cells()[place] == Cell::Piece(side));
    Side::BOTH.into_iter().flat_map(groups).all(|group| group.iter().any(has_liberty))
}

impl OnBoard for NoGo {
    fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let steps = board.places(Cell::Empty).map(|place| Move(vec![(place, Cell::Piece(side))]));
        steps.filter(|step| breathes(&board.after(step))).collect()
    }

    fn parts(&self, board: &Board) -> Result<Vec<Shape>, BoardError> {
        if !breathes(board) {
            return Err(BoardError("in NoGo, each group of stones has an empty cell beside it"));
        }
        let regions = board.regions(&SIDES, |place| board.cells()[place] != Cell::Blocked);
        regions.iter().map(|region| Shape::packed(board, region)).collect()
    }
}
