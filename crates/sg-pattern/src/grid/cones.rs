//! Cones: in every row the losing positions, or the winning ones, fill one interval.
//!
//! The two ends of the interval are formulas of one coordinate, so a side may have a rational
//! slope, an irrational one, or be a curve.

use super::Region;
use crate::fit::{Fit, Point, Series};
use crate::formula::{Expr, Int, Op};
use crate::line::explanations;
use crate::sort::{sort_by_key, state_key};

pub(super) fn fits(region: &Region) -> Vec<Fit> {
    if region.coordinates != 2 || !region.is_outcomes() {
        return Vec::new();
    }
    let mut fits = Vec::new();
    for (across, along) in [(0, 1), (1, 0)] {
        let mut points = region.sample.points.clone();
        sort_by_key(&mut points, |point| state_key([point.at[across], point.at[along], 0]));
        for inside in [0, 1] {
            let rows = points.chunk_by(|a, b| a.at[across] == b.at[across]);
            let Some([firsts, lasts]) = ends(rows, inside, across, along) else { continue };
            let sides = |ends: &Series, op| -> Vec<Expr> {
                if ends.known.is_empty() {
                    return vec![Expr::Bool(true)];
                }
                let end = |fit: Fit| Expr::Var(along).with(op, fit.body.at(&[Expr::Var(across)]));
                explanations(ends).into_iter().map(end).collect()
            };
            if firsts.known == lasts.known {
                let curves = sides(&firsts, Op::Eq).into_iter();
                fits.extend(
                    curves.map(|on| Fit::new(on.then(inside, 1 - inside), "mark out a curve")),
                );
            }
            let upper = sides(&lasts, Op::Le);
            for lower in sides(&firsts, Op::Ge) {
                let within = upper.iter().map(|upper| lower.clone().and(upper.clone()));
                fits.extend(within.map(|test| {
                    Fit::new(test.then(inside, 1 - inside), "mark out one interval in each row")
                }));
            }
        }
    }
    fits
}

/// By row, the first and the last cell of the interval, where its neighbour is in the table.
fn ends<'a>(
    rows: impl Iterator<Item = &'a [Point]>,
    inside: Int,
    across: usize,
    along: usize,
) -> Option<[Series; 2]> {
    let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
    for row in rows {
        let mut intervals =
            row.chunk_by(|a, b| a.value == b.value).filter(|run| run[0].value == inside);
        let Some(interval) = intervals.next() else { continue };
        if intervals.next().is_some() {
            return None;
        }
        let has = |place: Int| row.binary_search_by_key(&place, |point| point.at[along]).is_ok();
        let (first, last) = (interval[0].at[along], interval[interval.len() - 1].at[along]);
        firsts.extend(has(first - 1).then_some((row[0].at[across], first)));
        lasts.extend(has(last + 1).then_some((row[0].at[across], last)));
    }
    Some([firsts, lasts].map(Series::of_keys))
}
