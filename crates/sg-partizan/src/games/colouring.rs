//! Col and Snort. A position is the set of vertices at which each player may still play.

use sg_core::RuleError;

use super::board::{Board, BoardError, Cell, Move, OnBoard, SIDES};
use super::layout::{Packing, components, singles};
use super::shape::Shape;
use crate::Side;
use crate::game::{Game, Options, Sign};

/// The players colour cells, each in a colour of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    /// No two neighbours may have the same colour.
    Col,
    /// No two neighbours may have different colours.
    Snort,
}

impl Colouring {
    /// The player who may not play beside a piece of `side`.
    #[inline]
    fn barred(self, side: Side) -> Side {
        if self == Self::Col { side } else { side.other() }
    }

    #[inline]
    fn play(self, open: [u128; 2], side: Side, vertex: u128, around: u128) -> [u128; 2] {
        let mut open = open.map(|set| set & !vertex);
        open[self.barred(side) as usize] &= !around;
        open
    }

    /// An edge matters only while a move at one end would bar a move at the other.
    #[inline]
    fn regions(self, open: [u128; 2], around: impl Fn(u128) -> u128) -> impl Iterator<Item = u128> {
        let reach =
            move |set, side| around(set & open[side as usize]) & open[self.barred(side) as usize];
        components(open[0] | open[1], move |set: u128| {
            reach(set, Side::Left) | reach(set, Side::Right)
        })
    }
}

/// A vertex that only one player can use is about half a move.
fn lead([left, right]: [u128; 2]) -> i32 {
    8 * (left.count_ones() as i32 - right.count_ones() as i32)
}

impl Game for Colouring {
    type Position = Shape;

    fn options(
        &self,
        shape: &Shape,
        side: Side,
        options: &mut Options<Shape>,
    ) -> Result<(), RuleError> {
        let (layout, [left, right, _]) = (shape.layout(), shape.sets);
        singles(shape.sets[side as usize]).try_for_each(|cell| {
            let [left, right] = self.play([left, right], side, cell, layout.around(cell));
            options.push(Shape { sets: [left, right, 0], ..*shape })
        })
    }

    fn split(&self, shape: &Shape, part: &mut impl FnMut(Shape)) {
        let (layout, [left, right, _]) = (shape.layout(), shape.sets);
        self.regions([left, right], |set| layout.around(set))
            .for_each(|region| part(shape.within(region)));
    }

    fn canonical(&self, shape: Shape) -> (Shape, Sign) {
        shape.canonical()
    }

    fn size(&self, shape: &Shape) -> u32 {
        shape.cells().count_ones()
    }

    fn estimate(&self, shape: &Shape) -> i32 {
        lead([shape.sets[0], shape.sets[1]])
    }
}

impl Colouring {
    fn is_open(self, board: &Board, place: usize, side: Side) -> bool {
        let bars = |other: usize| board.cells()[other] == Cell::Piece(self.barred(side));
        board.cells()[place] == Cell::Empty && !board.neighbours(place).any(bars)
    }
}

impl OnBoard for Colouring {
    fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let open = board.places(Cell::Empty).filter(|&place| self.is_open(board, place, side));
        open.map(|place| Move(vec![(place, Cell::Piece(side))])).collect()
    }

    fn parts(&self, board: &Board) -> Result<Vec<Shape>, BoardError> {
        let packed = |region: Vec<usize>| {
            let packing = Packing::new(board, &region)?;
            let [left, right] =
                Side::BOTH.map(|side| packing.set(|place| self.is_open(board, place, side)));
            Ok(Shape { sets: [left, right, 0], stride: packing.stride })
        };
        board
            .regions(&SIDES, |place| board.cells()[place] == Cell::Empty)
            .into_iter()
            .map(packed)
            .collect()
    }
}

/// Col or Snort on a graph of at most 128 vertices.
#[derive(Clone, Debug)]
pub struct ColouringGraph {
    rules: Colouring,
    neighbours: Vec<u128>,
}

/// The vertices of a [`ColouringGraph`] at which each player may still play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertices([u128; 2]);

impl Vertices {
    /// Whether `side` may colour this vertex.
    pub fn is_open(&self, vertex: usize, side: Side) -> bool {
        vertex < 128 && self.0[side as usize] >> vertex & 1 == 1
    }
}

impl ColouringGraph {
    /// The game on the vertices from 0 to `count - 1`.
    pub fn new(
        rules: Colouring,
        count: usize,
        edges: &[(usize, usize)],
    ) -> Result<Self, BoardError> {
        if count > 128 {
            return Err(BoardError("Col and Snort take a graph of at most 128 vertices"));
        }
        let mut neighbours = vec![0; count];
        for &(a, b) in edges {
            if a.max(b) >= count {
                return Err(BoardError("an edge ends at no vertex of the graph"));
            }
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        Ok(Self { rules, neighbours })
    }

    /// The position in which these vertices are coloured. Those past the last are ignored.
    pub fn position(&self, coloured: impl IntoIterator<Item = (usize, Side)>) -> Vertices {
        let all = !u128::MAX.unbounded_shl(self.neighbours.len() as u32);
        Vertices(coloured.into_iter().fold([all; 2], |open, (vertex, side)| {
            self.neighbours
                .get(vertex)
                .map_or(open, |&around| self.rules.play(open, side, 1 << vertex, around))
        }))
    }

    fn around(&self, set: u128) -> u128 {
        singles(set).fold(0, |all, vertex| all | self.neighbours[vertex.trailing_zeros() as usize])
    }
}

impl Game for ColouringGraph {
    type Position = Vertices;

    fn options(
        &self,
        &Vertices(open): &Vertices,
        side: Side,
        options: &mut Options<Vertices>,
    ) -> Result<(), RuleError> {
        singles(open[side as usize]).try_for_each(|vertex| {
            options.push(Vertices(self.rules.play(open, side, vertex, self.around(vertex))))
        })
    }

    fn split(&self, &Vertices(open): &Vertices, part: &mut impl FnMut(Vertices)) {
        let regions = self.rules.regions(open, |set| self.around(set));
        regions.for_each(|region| part(Vertices(open.map(|set| set & region))));
    }

    fn canonical(&self, Vertices([left, right]): Vertices) -> (Vertices, Sign) {
        let (open, sign) = Sign::least([left, right], [right, left]);
        (Vertices(open), sign)
    }

    fn size(&self, Vertices([left, right]): &Vertices) -> u32 {
        (left | right).count_ones()
    }

    fn estimate(&self, vertices: &Vertices) -> i32 {
        lead(vertices.0)
    }
}
