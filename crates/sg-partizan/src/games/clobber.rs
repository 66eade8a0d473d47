use sg_core::RuleError;

use super::board::{Board, BoardError, Cell, Move, OnBoard, SIDES};
use super::layout::{components, singles};
use super::shape::Shape;
use crate::Side;
use crate::game::{Game, Options, Sign};

/// A stone moves onto an opposing stone that shares a side with it, and removes that one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clobber;

impl Game for Clobber {
    type Position = Shape;

    fn options(
        &self,
        shape: &Shape,
        side: Side,
        options: &mut Options<Shape>,
    ) -> Result<(), RuleError> {
        let (layout, (own, other)) = (shape.layout(), shape.sides(side));
        for from in singles(own & layout.around(other)) {
            for to in singles(other & layout.around(from)) {
                options.push(shape.with(side, own ^ from ^ to, other ^ to, 0))?;
            }
        }
        Ok(())
    }

    fn split(&self, shape: &Shape, part: &mut impl FnMut(Shape)) {
        let (layout, [left, right, _]) = (shape.layout(), shape.sets);
        let groups =
            components(left & layout.around(right), |set| layout.around(set) & (left | right));
        groups.for_each(|group| part(shape.within(group)));
    }

    fn canonical(&self, shape: Shape) -> (Shape, Sign) {
        shape.canonical()
    }

    fn is_all_small(&self, _: &Shape) -> bool {
        true
    }

    fn size(&self, shape: &Shape) -> u32 {
        shape.cells().count_ones()
    }

    /// Stones that no enemy touches are moves in reserve, and one beside a friend can be avenged.
    fn estimate(&self, shape: &Shape) -> i32 {
        let [left, right] = Side::BOTH.map(|side| {
            let (own, other) = shape.sides(side);
            let reserve = own & !shape.layout().around(other);
            let backed = own & shape.layout().around(own);
            8 * reserve.count_ones() as i32 + 6 * backed.count_ones() as i32
        });
        left - right
    }
}

impl OnBoard for Clobber {
    fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let captures = |from| {
            let targets = board
                .neighbours(from)
                .filter(move |&to| board.cells()[to] == Cell::Piece(side.other()));
            targets.map(move |to| Move(vec![(from, Cell::Empty), (to, Cell::Piece(side))]))
        };
        board.places(Cell::Piece(side)).flat_map(captures).collect()
    }

    fn parts(&self, board: &Board) -> Result<Vec<Shape>, BoardError> {
        let groups = board.regions(&SIDES, |place| matches!(board.cells()[place], Cell::Piece(_)));
        groups.iter().map(|group| Shape::packed(board, group)).collect()
    }
}
