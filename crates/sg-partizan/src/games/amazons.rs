use sg_core::RuleError;

use super::board::{Board, BoardError, Cell, Move, OnBoard, SIDES_AND_CORNERS};
use super::layout::{Layout, components, singles};
use super::shape::Shape;
use crate::Side;
use crate::game::{Game, Options, Sign};

/// A piece moves as a queen does, and then shoots an arrow likewise, which blocks its cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Amazons;

/// The cells that queens reach over empty ones.
#[inline]
fn reach(layout: &Layout<u128>, queens: u128, empty: u128) -> u128 {
    let mut reached = 0;
    for (down, right) in SIDES_AND_CORNERS {
        let mut front = queens;
        while front != 0 {
            front = [layout.north(front), front, layout.south(front)][(down + 1) as usize];
            front = [layout.west(front), front, layout.east(front)][(right + 1) as usize] & empty;
            reached |= front;
        }
    }
    reached
}

impl Game for Amazons {
    type Position = Shape;

    fn options(
        &self,
        shape: &Shape,
        side: Side,
        options: &mut Options<Shape>,
    ) -> Result<(), RuleError> {
        let (layout, (own, other), empty) =
            (shape.layout(), shape.sides(side), shape.sets[Shape::EMPTY]);
        for from in singles(own) {
            for to in singles(reach(&layout, from, empty)) {
                let empty = empty ^ from ^ to;
                for arrow in singles(reach(&layout, to, empty)) {
                    options.push(shape.with(side, own ^ from ^ to, other, empty ^ arrow))?;
                }
            }
        }
        Ok(())
    }

    fn split(&self, shape: &Shape, part: &mut impl FnMut(Shape)) {
        let (layout, cells, empty) = (shape.layout(), shape.cells(), shape.sets[Shape::EMPTY]);
        let grow = |set| {
            let row = set | layout.east(set) | layout.west(set);
            (row | layout.north(row) | layout.south(row)) & cells
        };
        components(cells & !empty, grow)
            .filter(|room| room & empty != 0)
            .for_each(|room| part(shape.within(room)));
    }

    fn canonical(&self, shape: Shape) -> (Shape, Sign) {
        shape.canonical()
    }

    fn size(&self, shape: &Shape) -> u32 {
        shape.sets[Shape::EMPTY].count_ones()
    }

    /// Each empty cell counts for the player who reaches it first.
    fn estimate(&self, shape: &Shape) -> i32 {
        let ([mut left, mut right, empty], mut lead) = (shape.sets, 0);
        let mut free = empty;
        while left | right != 0 {
            [left, right] = [left, right].map(|front| reach(&shape.layout(), front, empty) & free);
            lead += left.count_ones() as i32 - right.count_ones() as i32;
            free &= !(left | right);
        }
        12 * lead
    }
}

/// The cells that a queen reaches from `from`.
fn lines(board: &Board, from: usize) -> Vec<usize> {
    let line = |way| {
        let next = move |&place: &usize| {
            board.beside(place, way).filter(|&next| board.cells()[next] == Cell::Empty)
        };
        std::iter::successors(Some(from), next).skip(1)
    };
    SIDES_AND_CORNERS.into_iter().flat_map(line).collect()
}

impl OnBoard for Amazons {
    fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let mut steps = Vec::new();
        for from in board.places(Cell::Piece(side)) {
            for to in lines(board, from) {
                let (lifted, landed) = ((from, Cell::Empty), (to, Cell::Piece(side)));
                let arrows = lines(&board.after(&Move(vec![lifted, landed])), to);
                steps.extend(
                    arrows
                        .into_iter()
                        .map(|arrow| Move(vec![lifted, landed, (arrow, Cell::Blocked)])),
                );
            }
        }
        steps
    }

    fn parts(&self, board: &Board) -> Result<Vec<Shape>, BoardError> {
        let rooms =
            board.regions(&SIDES_AND_CORNERS, |place| board.cells()[place] != Cell::Blocked);
        rooms.iter().map(|room| Shape::packed(board, room)).collect()
    }
}
