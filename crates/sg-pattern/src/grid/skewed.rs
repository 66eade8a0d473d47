//! Beatty pairs in skewed coordinates: the losing positions lie along one ray or two.
//!
//! Along each, some a x - b y counts the positions, and one coordinate is a Beatty sequence of
//! that count.

use super::Region;
use crate::fit::{Fit, Series, cheapest};
use crate::formula::{Builtin, Expr, Int, Op};
use crate::line::explanations;
use crate::runtime::rust::common_divisor;
use crate::sort::sort_by_cost;

const LARGEST_FACTOR: Int = 8;
const FEWEST_ON_A_RAY: usize = 8;

pub(super) fn fits(region: &Region) -> Vec<Fit> {
    let losing = region.sample.points.iter().filter(|point| point.value == 0);
    let mut pairs: Vec<[Int; 2]> = losing.map(|point| [point.at[0], point.at[1]]).collect();
    let is_sparse = pairs.len() as Int <= 2 * (region.span(0).1 + region.span(1).1);
    if region.coordinates != 2 || !region.is_outcomes() || !is_sparse {
        return Vec::new();
    }
    let angle = |pair: &[Int; 2]| (pair[1] as f64).atan2(pair[0] as f64);
    sort_by_cost(&mut pairs, angle);
    let gap = |&place: &usize| (angle(&pairs[place]) - angle(&pairs[place - 1])).to_bits();
    let both = || {
        let places = FEWEST_ON_A_RAY..=pairs.len().checked_sub(FEWEST_ON_A_RAY)?;
        let (lower, upper) = pairs.split_at(places.max_by_key(gap)?);
        Some(ray(lower)?.or(ray(upper)?))
    };
    let summary = "single out Beatty pairs in skewed coordinates";
    ray(&pairs).or_else(both).map(|test| Fit::new(test.loses(), summary)).into_iter().collect()
}

fn ray(pairs: &[[Int; 2]]) -> Option<Expr> {
    let mut pairs = pairs.to_vec();
    pairs.sort_unstable();
    let factors = || 1..=LARGEST_FACTOR;
    let forms = factors().flat_map(|a| factors().flat_map(move |b| [[a, -b], [-a, b]]));
    let reduced = forms.filter(|[a, b]| common_divisor(a.abs() as i64, b.abs() as i64) == 1);
    cheapest(
        reduced
            .filter(|_| pairs.len() >= FEWEST_ON_A_RAY)
            .flat_map(|form| counted_by(&pairs, form)),
    )
}

fn counted_by(pairs: &[[Int; 2]], [a, b]: [Int; 2]) -> Vec<Expr> {
    let levels: Vec<Int> = pairs.iter().map(|[x, y]| a * x + b * y).collect();
    let step = levels[1] - levels[0];
    if step <= 0 || levels.windows(2).any(|pair| pair[1] - pair[0] != step) {
        return Vec::new();
    }
    let [x, y] = [0, 1].map(Expr::Var);
    let (plus, minus) = if a > 0 { (x * a, y * -b) } else { (y * b, x * -a) };
    let mut tests = Vec::new();
    // The first pairs may be hidden in the corner, so the count is tried from several starts.
    for (axis, first) in [0, 1].into_iter().flat_map(|axis| (0..=4).map(move |first| (axis, first)))
    {
        let unit = pairs.iter().fold(0, |all, pair| common_divisor(all, pair[axis] as i64));
        let unit = Int::from(unit.max(1));
        let series =
            Series::of_keys((first..).zip(pairs).map(|(count, pair)| (count, pair[axis] / unit)));
        let start = levels[0] - first * step;
        let level = plus.clone() - minus.clone() - start;
        let is_counted =
            plus.clone().with(Op::Ge, minus.clone() + start).and((level.clone() % step).equals(0));
        let is_beatty =
            |fit: &Fit| fit.body.count(&|e| matches!(e, Expr::Builtin(Builtin::Isqrt, _))) > 0;
        tests.extend(explanations(&series).into_iter().filter(is_beatty).map(|fit| {
            is_counted
                .clone()
                .and(Expr::Var(axis).equals(fit.body.at(&[level.clone() / step]) * unit))
        }));
    }
    tests
}
