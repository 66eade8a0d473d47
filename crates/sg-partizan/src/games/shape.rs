use super::board::{Board, BoardError, Cell};
use super::layout::{Layout, Packing, ROW, SQUARE, Word, narrow, transposed};
use crate::Side;
use crate::game::Sign;

/// Part of a board, packed for the solver. Get one from [`OnBoard::parts`](super::OnBoard::parts).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Left's cells, Right's, and the empty ones.
    pub(super) sets: [u128; 3],
    pub(super) stride: u32,
}

impl Shape {
    pub(super) const EMPTY: usize = 2;

    /// The pieces and the empty cells of a region.
    pub(super) fn packed(board: &Board, region: &[usize]) -> Result<Self, BoardError> {
        let packing = Packing::new(board, region)?;
        let kinds = [Cell::Piece(Side::Left), Cell::Piece(Side::Right), Cell::Empty];
        let sets = kinds.map(|kind| packing.set(|place| board.cells()[place] == kind));
        Ok(Self { sets, stride: packing.stride })
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> Layout<u128> {
        Layout::new(self.stride)
    }

    /// The cells of `side`, and those of the opponent.
    #[inline(always)]
    pub(super) fn sides(&self, side: Side) -> (u128, u128) {
        (self.sets[side as usize], self.sets[side.other() as usize])
    }

    #[inline(always)]
    pub(super) fn with(&self, side: Side, own: u128, other: u128, empty: u128) -> Self {
        Self { sets: side.pick([own, other, empty], [other, own, empty]), ..*self }
    }

    #[inline(always)]
    pub(super) fn within(&self, region: u128) -> Self {
        Self { sets: self.sets.map(|set| set & region), ..*self }
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> u128 {
        self.sets[0] | self.sets[1] | self.sets[2]
    }

    /// For rules that treat all directions and both players alike.
    #[inline]
    pub(super) fn canonical(self) -> (Self, Sign) {
        let (sets, sign) = match narrow(self.cells(), self.stride) {
            Some(_) => {
                let (sets, sign) = least(self.sets.map(|set| set as u64), self.stride, |sets| {
                    (self.stride == SQUARE).then(|| sets.map(transposed))
                });
                (sets.map(u128::from), sign)
            }
            None => least(self.sets, self.stride, |_| None),
        };
        (Self { sets, ..self }, sign)
    }
}

#[inline(always)]
fn least<W: Word>(
    sets: [W; 3],
    stride: u32,
    turn: impl Fn([W; 3]) -> Option<[W; 3]>,
) -> ([W; 3], Sign) {
    let swap = |[left, right, empty]: [W; 3]| [right, left, empty];
    if stride == ROW {
        let cells = sets[0] | sets[1] | sets[2];
        let ahead = sets.map(|set| set.down(cells.trailing()));
        let back = sets.map(|set| set.reversed().down(cells.leading()));
        return Sign::least(ahead.min(back), swap(ahead).min(swap(back)));
    }
    let layout = Layout::new(stride);
    let [mut same, mut negative] = layout.least_images(sets, swap);
    if let Some(turned) = turn(sets) {
        let images = layout.least_images(turned, swap);
        (same, negative) = (same.min(images[0]), negative.min(images[1]));
    }
    Sign::least(same, negative)
}
