//! The canonical options of a region, in the order in which a search should look them up.

use std::ops::ControlFlow::{self, Continue};

use sg_core::Nimber;

use super::{Board, Cram, MAX_REGIONS, shape};
use crate::grid::{Cells, Grid};

/// Visits the options of a board of one region. Every processor takes them in the same order.
#[inline(always)]
pub(super) fn for_each<B: Cells, T>(
    cram: &Cram<B>,
    board: &Board<B>,
    visit: &mut impl FnMut(Nimber, &[Board<B>]) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let (grid, dominoes) = (&cram.grid, dominoes(cram, board));
    #[cfg(target_arch = "x86_64")]
    if let Some(reducer) = &cram.reducer {
        return reducer.for_each(board, dominoes, visit);
    }
    let mut parts = [*board; MAX_REGIONS];
    for domino in dominoes {
        let rest = shape::without_dead_ends(grid, board.within(!domino));
        let (mut left, mut count) = (rest.cells & grid.around(rest.cells), 0);
        // A lone cell with a loop has just one move.
        let known = Nimber(((rest.loops & !left).count() % 2).into());
        while left.any() {
            let region = shape::region(grid, left);
            parts[count] = shape::least_image(grid, rest.within(region));
            (left, count) = (left ^ region, count + 1);
        }
        visit(known, &parts[..count])?;
    }
    Continue(())
}

/// The cells of each move. Those that cut the region come first, since small parts are the
/// likeliest to be known.
#[inline(always)]
fn dominoes<B: Cells>(cram: &Cram<B>, board: &Board<B>) -> impl Iterator<Item = B> + use<B> {
    let (kinds, cuts) = (cram.kinds_of_move(board), cuts(&cram.grid, board.cells));
    let runs: [_; 6] = std::array::from_fn(|run| {
        let ((starts, step), cuts) = (kinds[run % 3], cuts[run % 3]);
        (starts & if run < 3 { cuts } else { !cuts }, step)
    });
    let (mut next_run, mut starts, mut step) = (0, B::NONE, 0);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while !starts.any() {
                (starts, step) = *runs.get(next_run)?;
                next_run += 1;
            }
            let first = starts.lowest();
            starts ^= first;
            Some(first | first << step)
        },
    )
}

/// Where one cell, a domino along a line and a domino across the lines would part their
/// neighbours, as far as the ring of cells around them shows.
///
/// Going round the ring, an arc begins at each neighbour that is not joined to the one before it.
#[inline(always)]
fn cuts<B: Cells>(grid: &Grid<B>, cells: B) -> [B; 3] {
    let (east, west) = (grid.before(cells), grid.after(cells));
    let below = |cells: B| cells >> grid.width;
    let above = |cells: B| cells << grid.width;
    let (north, south) = (above(cells), below(cells));
    // The arcs that begin after each corner of a cell, clockwise.
    let (at_east, at_south) = (east & !(north & above(east)), south & !(east & below(east)));
    let (at_west, at_north) = (west & !(south & below(west)), north & !(west & above(west)));
    let several = |arcs: &[B]| {
        let count = |(one, two): (B, B), &arc: &B| (one | arc, two | one & arc);
        arcs.iter().fold((B::NONE, B::NONE), count).1
    };
    let along = [at_west, at_north, north >> 1 & !north, south & !(south >> 1)];
    let across = [at_north, at_east, below(east) & !east, west & !below(west)];
    [
        several(&[at_east, at_south, at_west, at_north]),
        several(&[along[0], along[1], along[2], along[3], at_east >> 1, at_south >> 1]),
        several(&[across[0], across[1], across[2], across[3], below(at_south), below(at_west)]),
    ]
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use sg_core::Game;

    use super::*;
    use crate::cram::lanes::{Reducer, Width};

    fn listed(cram: &Cram, region: &Board<u64>) -> Vec<(Nimber, Vec<Board<u64>>)> {
        let mut options = Vec::new();
        let _ = for_each(cram, region, &mut |known, parts| {
            options.push((known, parts.to_vec()));
            Continue::<()>(())
        });
        options
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn lanes_give_what_single_words_do(rows in 1..=8u32, columns in 1..=64u32, bits: [u64; 3]) {
            let cram = Cram::<u64>::new(rows, columns.min(64 / rows)).unwrap();
            let plain = Cram { reducer: None, ..cram.clone() };
            let mut regions = Vec::new();
            let board = cram.start().within(bits[0] | bits[1] | bits[2] & bits[2] >> 1);
            cram.split(&board, &mut |region| regions.extend([region, cram.canonical(region)]));
            for width in Width::detect() {
                let reducer = Reducer::new(cram.rows(), cram.columns(), width);
                let cram = Cram { reducer, ..cram.clone() };
                for region in &regions {
                    prop_assert_eq!(listed(&cram, region), listed(&plain, region));
                }
            }
        }
    }
}
