//! The families of two and three coordinates.

mod bands;
mod bitwise;
mod cases;
mod comparisons;
mod cones;
mod euclid;
mod keyed;
mod last_take;
mod pairs;
mod parameters;
mod parities;
mod patch;
mod picks;
mod planes;
mod ratios;
mod separable;
mod skewed;

use std::collections::HashMap;

use sg_core::{Budget, Stop};

pub(crate) use self::picks::MOST_PICKS;
use crate::fit::{Fit, Point, Sample, simplest_first, span};
use crate::formula::{Expr, Int, Op};

/// Points to explain, and their number of coordinates.
#[derive(Clone)]
struct Region {
    sample: Sample,
    coordinates: usize,
}

impl Region {
    fn with(&self, sample: Sample) -> Self {
        Self { sample, coordinates: self.coordinates }
    }

    fn variables(&self) -> Vec<Expr> {
        (0..self.coordinates).map(Expr::Var).collect()
    }

    fn sum(&self) -> Expr {
        self.variables().into_iter().fold(Expr::Int(0), |sum, variable| sum + variable)
    }

    /// The least and the greatest value of a coordinate.
    fn span(&self, coordinate: usize) -> (Int, Int) {
        span(&self.sample.points, coordinate)
    }

    fn is_outcomes(&self) -> bool {
        self.sample.points.iter().all(|point| matches!(point.value, 0 | 1))
    }
}

/// The costlier searches are skipped once a formula is this simple.
const PLAIN: f64 = 60.0;

type Family = fn(&Region) -> Vec<Fit>;

const FAMILIES: [Family; 7] = [
    keyed::fits,
    parities::fits,
    planes::fits,
    cones::fits,
    pairs::fits,
    skewed::fits,
    keyed::by_class,
];

pub(crate) fn fits(
    points: &[Point],
    coordinates: usize,
    budget: &Budget,
) -> Result<Vec<Fit>, Stop> {
    let whole = Region { sample: Sample::new(points.iter().copied()), coordinates };
    let mut fits = separable::fits(&whole);
    fits.extend(patch::fits(&whole, budget)?);
    fits.extend(patch::by_cases(&whole));
    let [x, y, z] = [0, 1, 2].map(Expr::Var);
    if is_symmetric(points, coordinates) {
        let sorted = whole.with(whole.sample.filter(|at| at[..coordinates].is_sorted()));
        let extreme =
            |op| whole.variables().into_iter().reduce(|a, b| a.with(op, b)).unwrap_or(z.clone());
        let mut order = vec![extreme(Op::Min), extreme(Op::Max)];
        if coordinates == 3 {
            order.insert(1, whole.sum() - extreme(Op::Min) - extreme(Op::Max));
        }
        let unsorted = |fit: Fit| Fit { body: fit.body.at(&order), ..fit };
        let found = patch::fits(&sorted, budget)?.into_iter().chain(patch::by_cases(&sorted));
        fits.extend(found.map(unsorted));
    } else if coordinates == 2 && fits.iter().all(|fit| fit.body.cost() > PLAIN) {
        // Each side of the diagonal may have a law of its own.
        let above = whole.sample.filter(|at| at[0] <= at[1]);
        let mut below = whole.sample.filter(|at| at[0] > at[1]);
        below.points.iter_mut().for_each(|point| point.at.swap(0, 1));
        let simplest = |sample| {
            let mut fits = patch::fits(&whole.with(sample), budget)?;
            simplest_first(&mut fits);
            Ok(fits.into_iter().next())
        };
        if let Some(above) = simplest(above)?
            && let Some(below) = simplest(below)?
        {
            let below = below.body.at(&[y.clone(), x.clone()]);
            let body = x.with(Op::Le, y).then(above.body, below);
            fits.push(Fit::new(body, "follow one law on each side of the diagonal"));
        }
    }
    if fits.iter().all(|fit| fit.body.cost() > PLAIN) {
        fits.extend(parameters::fits(&whole, budget)?);
    }
    Ok(fits)
}

/// The families that search longer, for when those of [`fits`] have failed.
pub(crate) fn deeper_fits(
    points: &[Point],
    coordinates: usize,
    budget: &Budget,
) -> Result<Vec<Fit>, Stop> {
    let mut fits = comparisons::fits(points, coordinates, budget)?;
    if coordinates == 2 {
        fits.extend(euclid::fits(points, budget)?);
        fits.extend(last_take::fits(points));
    }
    Ok(fits)
}

/// One law for each value of the shortest coordinate, with no claim about its other values.
pub(crate) fn by_short_coordinate(
    points: &[Point],
    coordinates: usize,
    budget: &Budget,
) -> Result<Vec<Fit>, Stop> {
    picks::fits(points, coordinates, &|slice| fits(slice, 2, budget), budget)
}

/// Whether the order of the coordinates is seen not to matter.
pub(crate) fn is_symmetric(points: &[Point], coordinates: usize) -> bool {
    let mut by_heaps = HashMap::new();
    let agree = points.iter().all(|point| {
        let mut heaps = point.at;
        heaps[..coordinates].sort_unstable();
        *by_heaps.entry(heaps).or_insert(point.value) == point.value
    });
    agree && by_heaps.len() < points.len()
}
