//! Four or eight boards side by side in one register, to reduce as many options at once.

mod geometry;
mod vector;
mod x86;

use std::ops::ControlFlow::{self, Continue};

use sg_core::Nimber;

use self::geometry::Options;
use self::vector::Words;
pub(super) use self::x86::Width;
use super::{Board, MAX_REGIONS};
use crate::grid::{Cells, Grid};

#[derive(Clone, Debug)]
pub(super) struct Reducer {
    grid: Grid<u64>,
    reciprocal: u64,
    width: Width,
}

impl Reducer {
    /// Gives `None` if the board is too large for a lane.
    pub(super) fn new(rows: u32, columns: u32, width: Width) -> Option<Self> {
        let grid = Grid::new(rows, columns).ok()?;
        Some(Self { reciprocal: (1 << 16) / u64::from(grid.width) + 1, grid, width })
    }

    /// Visits what each of the dominoes leaves of a board of one region.
    #[inline(always)]
    pub(super) fn for_each<B: Cells, T>(
        &self,
        board: &Board<B>,
        mut dominoes: impl Iterator<Item = B>,
        visit: &mut impl FnMut(Nimber, &[Board<B>]) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (mut options, mut parts) = (Options::default(), [*board; MAX_REGIONS]);
        loop {
            let (mut rests, mut played) = (Words::default(), 0);
            while played < self.width.lanes().min(rests.len())
                && let Some(domino) = dominoes.next()
            {
                rests[played] = (board.cells ^ domino).low_half();
                played += 1;
            }
            if played == 0 {
                return Continue(());
            }
            let grid = (&self.grid, self.reciprocal);
            self.width.reduce(grid, &rests, board.loops.low_half(), &mut options);
            for lane in 0..played {
                let mut count = 0;
                for [cells, loops] in &options.regions[..options.count] {
                    parts[count] = Board { cells: cells[lane].into(), loops: loops[lane].into() };
                    count += usize::from(cells[lane] != 0);
                }
                visit(Nimber(options.singles[lane] % 2), &parts[..count])?;
            }
        }
    }
}
