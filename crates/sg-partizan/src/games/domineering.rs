use sg_core::RuleError;

use super::board::{Board, BoardError, Cell, Move, OnBoard, SIDES};
use super::layout::{Layout, Packing, ROW, SQUARE, Word, components, narrow, singles, transposed};
use crate::Side;
use crate::game::{Game, Options, Sign};

/// Left places upright dominoes on empty cells, and Right sideways ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Domineering;

/// The empty cells of part of a Domineering board. Get one from [`OnBoard::parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Region {
    cells: u128,
    stride: u16,
    /// Whether the region is turned about its diagonal, so that Left places sideways.
    is_turned: bool,
}

impl Region {
    /// The cells at which a domino of `side` can start, and the step to its other cell.
    #[inline(always)]
    fn starts(&self, side: Side) -> (u128, u32) {
        let (layout, cells) = (Layout::<u128>::new(self.stride.into()), self.cells);
        if (side == Side::Left) != self.is_turned {
            (cells & layout.north(cells), layout.stride)
        } else {
            (cells & layout.west(cells), 1)
        }
    }
}

#[inline(always)]
fn split<W: Word>(cells: W, stride: u32, part: impl FnMut(W)) {
    let layout = Layout::new(stride);
    let cells = cells & layout.around(cells);
    components(cells, |set| layout.around(set) & cells).for_each(part);
}

/// The least of the four mirror images of a set in eight rows of eight, which starts in the
/// first row and the first column and lacks so many of the last.
#[inline(always)]
fn least_mirrored(set: u64, rows: u32, columns: u32) -> u64 {
    let turned = set.reverse_bits() >> columns;
    let flipped = set.swap_bytes().min(turned) >> (8 * rows);
    set.min(turned.swap_bytes()).min(flipped)
}

impl Game for Domineering {
    type Position = Region;

    #[inline]
    fn options(
        &self,
        region: &Region,
        side: Side,
        options: &mut Options<Region>,
    ) -> Result<(), RuleError> {
        let (starts, step) = region.starts(side);
        singles(starts).try_for_each(|cell| {
            options.push(Region { cells: region.cells ^ cell ^ cell << step, ..*region })
        })
    }

    #[inline]
    fn split(&self, region: &Region, part: &mut impl FnMut(Region)) {
        let mut part = |cells| part(Region { cells, ..*region });
        match u64::try_from(region.cells) {
            Ok(cells) if u32::from(region.stride) == SQUARE => {
                split(cells, SQUARE, |cells| part(cells.into()))
            }
            Ok(cells) => split(cells, region.stride.into(), |cells| part(cells.into())),
            Err(_) => split(region.cells, region.stride.into(), part),
        }
    }

    #[inline]
    fn canonical(&self, region: Region) -> (Region, Sign) {
        let (stride, signed) =
            (u32::from(region.stride), |sign| if region.is_turned { Sign::Minus } else { sign });
        let (cells, sign) = match narrow(region.cells, stride) {
            Some(cells @ 1..) if stride == SQUARE => {
                let columns =
                    [32, 16, 8].into_iter().fold(cells, |all, shift| all | all >> shift) as u8;
                let (top, left) = (cells.trailing_zeros() / 8, columns.trailing_zeros());
                let spare = (top + cells.leading_zeros() / 8, left + columns.leading_zeros());
                let cells = cells >> (8 * top + left);
                let upright = least_mirrored(cells, spare.0, spare.1);
                let turned = least_mirrored(transposed(cells), spare.1, spare.0);
                let (cells, sign) = if region.is_turned {
                    Sign::least(turned, upright)
                } else {
                    Sign::least(upright, turned)
                };
                (cells.into(), sign)
            }
            Some(cells) if stride != ROW => (
                Layout::new(stride).least_images([cells], |sets| sets)[0][0].into(),
                signed(Sign::Plus),
            ),
            _ => (
                Layout::new(stride).least_images([region.cells], |sets| sets)[0][0],
                signed(Sign::Plus),
            ),
        };
        (Region { cells, is_turned: false, ..region }, sign)
    }

    fn size(&self, region: &Region) -> u32 {
        region.cells.count_ones()
    }

    /// The moves that each player could make alone, and those that the other cannot spoil.
    fn estimate(&self, region: &Region) -> i32 {
        let [left, right] = Side::BOTH.map(|side| {
            let ((starts, step), (theirs, their_step)) =
                (region.starts(side), region.starts(side.other()));
            let exposed = theirs | theirs.up(their_step);
            let count = |mut starts: u128| {
                let mut count = 0;
                while starts != 0 {
                    (starts, count) =
                        (starts & !(starts.lowest() | starts.lowest() << step), count + 1);
                }
                count
            };
            count(starts) + count(starts & !exposed & !exposed.down(step))
        });
        8 * (left - right)
    }
}

impl OnBoard for Domineering {
    fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let domino = |first| {
            let second = board.beside(first, side.pick((1, 0), (0, 1)))?;
            let is_free = board.cells()[second] == Cell::Empty;
            is_free.then(|| Move(vec![(first, Cell::Blocked), (second, Cell::Blocked)]))
        };
        board.places(Cell::Empty).filter_map(domino).collect()
    }

    fn parts(&self, board: &Board) -> Result<Vec<Region>, BoardError> {
        let packed = |region: Vec<usize>| {
            let packing = Packing::new(board, &region)?;
            Ok(Region {
                cells: packing.set(|_| true),
                stride: packing.stride as u16,
                is_turned: packing.is_transposed,
            })
        };
        board
            .regions(&SIDES, |place| board.cells()[place] == Cell::Empty)
            .into_iter()
            .map(packed)
            .collect()
    }
}
