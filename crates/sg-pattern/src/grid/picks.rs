//! A short coordinate, such as whose turn it is, picks among laws of the others.

use sg_core::{Budget, Stop};

use crate::emit::parameters;
use crate::fit::{Fit, Point, Series, simplest_first, span};
use crate::formula::{Expr, Int, Op};
use crate::line::explanations;

/// A coordinate is short if it has at most this many values.
pub(crate) const MOST_PICKS: Int = 8;

/// The laws of each slice that are offered, in case the simplest fails later.
const TRIES: usize = 2;

/// The formulas that fit some points of two coordinates.
pub(super) type Planar<'a> = &'a dyn Fn(&[Point]) -> Result<Vec<Fit>, Stop>;

pub(super) fn fits(
    points: &[Point],
    coordinates: usize,
    planar: Planar<'_>,
    budget: &Budget,
) -> Result<Vec<Fit>, Stop> {
    let span = |axis| span(points, axis);
    let axis = (0..coordinates).rev().min_by_key(|&axis| span(axis).1 - span(axis).0).unwrap_or(0);
    let (low, high) = span(axis);
    if high - low >= MOST_PICKS {
        return Ok(Vec::new());
    }
    let others: Vec<Expr> =
        (0..coordinates).filter(|&other| other != axis).map(Expr::Var).collect();
    let mut slices = Vec::new();
    for pick in low..=high {
        budget.spend(0)?;
        let mut slice: Vec<Point> =
            points.iter().filter(|point| point.at[axis] == pick).copied().collect();
        for point in &mut slice {
            point.at.copy_within(axis + 1.., axis);
            point.at[2] = 0;
        }
        let mut laws = match coordinates {
            _ if slice.is_empty() => continue,
            2 => {
                explanations(&Series::of_keys(slice.iter().map(|point| (point.at[0], point.value))))
            }
            _ => planar(&slice)?,
        };
        if laws.is_empty() {
            return Ok(laws);
        }
        simplest_first(&mut laws);
        slices.push((pick, laws));
    }
    let fit = |attempt: usize| {
        let law = |(pick, laws): &(Int, Vec<Fit>)| {
            (*pick, laws[attempt.min(laws.len() - 1)].body.clone().at(&others))
        };
        let body = Expr::select(&Expr::Var(axis), &slices.iter().map(law).collect::<Vec<_>>());
        let summary = format!(
            "follow a law of their own for each value of {}",
            parameters(coordinates)[axis]
        );
        let domain = Expr::Var(axis).with(Op::Ge, low).and(Expr::Var(axis).with(Op::Le, high));
        Fit { domain: Some(domain), ..Fit::new(body, summary) }
    };
    Ok((0..TRIES).map(fit).collect())
}
