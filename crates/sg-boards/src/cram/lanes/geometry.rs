//! The steps of `shape`, on a board in each lane.

use super::vector::{Lanes, Words};
use crate::cram::MAX_REGIONS;
use crate::grid::{Grid, Swap};

/// What a batch of moves leaves.
#[derive(Default)]
pub(super) struct Options {
    /// The `k`th canonical region of each lane, as cells and loops. It may have no cells.
    pub(super) regions: [[Words; 2]; MAX_REGIONS],
    pub(super) count: usize,
    /// For each lane, the number of its regions with just one move.
    pub(super) singles: Words,
}

/// Splits a board in each lane into canonical regions. Dividing a place by the grid's
/// width is multiplying by `reciprocal`, and dropping 16 bits.
#[inline(always)]
pub(super) fn reduce<L: Lanes>(
    (grid, reciprocal): (&Grid<u64>, u64),
    cells: &Words,
    loops: u64,
    to: &mut Options,
) {
    let (geometry, cells) = (Geometry::new(grid, reciprocal), L::load(cells));
    let (cells, loops) = geometry.without_dead_ends(cells, L::all(loops) & cells);
    let mut left = cells & geometry.around(cells);
    loops.without(left).count().store(&mut to.singles);
    to.count = 0;
    while left.meets(left) {
        let region = geometry.region(left);
        region.store(&mut to.regions[to.count][0]);
        to.count += 1;
        left = left ^ region;
    }
    // With no branch to miss between them, the processor overlaps these.
    for layers in &mut to.regions[..to.count] {
        let region = L::load(&layers[0]);
        let [cells, loops] = geometry.least_image([region, loops & region]);
        cells.store(&mut layers[0]);
        loops.store(&mut layers[1]);
    }
}

struct Geometry<'a, L> {
    grid: &'a Grid<u64>,
    width: L,
    not_last: L,
    reciprocal: L,
}

impl<'a, L: Lanes> Geometry<'a, L> {
    #[inline(always)]
    fn new(grid: &'a Grid<u64>, reciprocal: u64) -> Self {
        let (width, not_last) = (L::all(grid.width.into()), L::all(grid.not_last));
        Self { grid, width, not_last, reciprocal: L::all(reciprocal) }
    }

    #[inline(always)]
    fn neighbours(&self, cells: L) -> [L; 4] {
        let one = L::all(1);
        let (before, after) = (cells >> one & self.not_last, (cells & self.not_last) << one);
        [before, after, cells >> self.width, cells << self.width]
    }

    #[inline(always)]
    fn around(&self, cells: L) -> L {
        let [left, right, up, down] = self.neighbours(cells);
        left | right | up | down
    }

    #[inline(always)]
    fn without_dead_ends(&self, cells: L, loops: L) -> (L, L) {
        let [left, right, up, down] = self.neighbours(cells);
        let several = left & right | up & down | (left | right) & (up | down);
        let ends = (cells & (left | right | up | down)).without(several | loops);
        let [left, _, up, _] = self.neighbours(ends);
        let ends = ends.without(left | up);
        (cells ^ ends, loops | self.around(ends) & (cells ^ ends))
    }

    #[inline(always)]
    fn region(&self, cells: L) -> L {
        let (one, line) = (L::all(1), self.width);
        let (joined, two_lines) = (cells & cells >> one & self.not_last, line.plus(line));
        let two_deep = cells & cells << line;
        let mut region = cells & L::all(0).minus(cells);
        loop {
            let mut grown = joined.plus(region & joined) ^ joined | region;
            grown = grown | grown << line & cells | grown >> one & joined;
            grown = grown | grown << two_lines & two_deep | grown >> line & cells;
            grown = grown | grown << line & cells | grown >> one & joined;
            if !self.around(grown).without(grown).meets(cells) {
                return grown;
            }
            region = grown;
        }
    }

    /// Lanes without cells stay without, since a shift of zero by any amount is zero.
    #[inline(always)]
    fn least_image(&self, [cells, loops]: [L; 2]) -> [L; 2] {
        let (one, grid) = (L::all(1), self.grid);
        let line = |place: L| place.times(self.reciprocal) >> L::all(16);
        let (top, bottom) = (line(cells.first()), line(cells.last()));
        let (mut folded, mut span) = (cells, grid.width);
        while span < grid.width * grid.height {
            folded = folded | folded >> L::all(span.into());
            span *= 2;
        }
        let used = folded & (one << self.width).minus(one);
        let corner = top.times(self.width).plus(used.first());
        let (width, height) =
            (used.last().plus(one).minus(used.first()), bottom.plus(one).minus(top));

        let layers = [cells >> corner, loops >> corner];
        let transposed = swapped(layers, &grid.transpose);
        let (is_wide, is_tall) = (height.below(width), width.below(height));
        let (width, height) = (height.or_else(is_wide, width), width.or_else(is_wide, height));
        let upright = [0, 1].map(|layer| transposed[layer].or_else(is_wide, layers[layer]));
        let margin = self.width.minus(width);
        let beyond = L::all(64).minus(height.times(self.width).minus(margin));
        let least = self.least_reflection(upright, margin, beyond);
        if !cells.meets(cells.or_else(!(is_wide | is_tall), L::all(0))) {
            return least;
        }
        // A square has two upright forms. Any other frame has the same one twice.
        let other_way = [0, 1].map(|layer| layers[layer].or_else(is_tall, transposed[layer]));
        lesser(least, self.least_reflection(other_way, margin, beyond))
    }

    #[inline(always)]
    fn least_reflection(&self, layers: [L; 2], margin: L, beyond: L) -> [L; 2] {
        let [cells, loops] = swapped(layers, &self.grid.mirror);
        let mirrored = [cells >> margin, loops >> margin];
        let turned = [layers[0].reversed() >> beyond, layers[1].reversed() >> beyond];
        let flipped = [mirrored[0].reversed() >> beyond, mirrored[1].reversed() >> beyond];
        lesser(lesser(layers, turned), lesser(mirrored, flipped))
    }
}

/// No two swaps share a cell, so none waits for another.
#[inline(always)]
fn swapped<L: Lanes>(layers: [L; 2], swaps: &[Swap<u64>]) -> [L; 2] {
    let mut images = layers;
    for swap in swaps {
        let (mask, distance) = (L::all(swap.mask), L::all(swap.distance.into()));
        for (image, cells) in images.iter_mut().zip(layers) {
            let differ = (cells >> distance ^ cells) & mask;
            *image = *image ^ (differ | differ << distance);
        }
    }
    images
}

#[inline(always)]
fn lesser<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    let is_less = a[0].below(b[0]) | !b[0].below(a[0]) & a[1].below(b[1]);
    [a[0].or_else(is_less, b[0]), a[1].or_else(is_less, b[1])]
}
