//! Laws that hold away from the corner, the edges and the diagonal, patched to cover those.

use sg_core::{Budget, Stop};

use super::{FAMILIES, Region, cases, keyed};
use crate::fit::{Fit, Sample, cheapest, simplest_first};
use crate::formula::{Expr, Int, Machine, Op};
use crate::sort::{sort_by_key, state_key};

/// A formula may list this many states near the origin.
const MOST_STRAYS: usize = 12;

/// No formula of a later family, or with more patches, is simpler than this.
const PLAIN_ENOUGH: f64 = 30.0;

pub(super) fn fits(region: &Region, budget: &Budget) -> Result<Vec<Fit>, Stop> {
    let coordinates = region.coordinates;
    let spans: Vec<(Int, Int)> = (0..coordinates).map(|i| region.span(i)).collect();
    let (corner, outer) = without_corner(region);
    let edges =
        |depth: Int| (0..).zip(&spans).map(move |(i, span)| Expr::Var(i).equals(span.0 + depth));
    let diagonals = (1..coordinates).map(|i| Expr::Var(i - 1).equals(Expr::Var(i)));
    let cuts: [Vec<Expr>; 4] = [
        Vec::new(),
        edges(0).collect(),
        edges(0).chain(diagonals).collect(),
        edges(0).chain(edges(1)).collect(),
    ];
    let mut fits: Vec<Fit> = Vec::new();
    for lines in &cuts {
        let inner = region.with(lines.iter().fold(outer.clone(), |rest, line| rest.part(line, 0)));
        if inner.sample.points.len() < 12 {
            break;
        }
        for family in FAMILIES {
            budget.spend(0)?;
            if fits.iter().any(|fit| fit.body.cost() <= PLAIN_ENOUGH) {
                break;
            }
            let mut found = family(&inner);
            simplest_first(&mut found);
            let found = found.into_iter().filter(|fit| inner.sample.is_matched_by(&fit.body));
            fits.extend(found.take(4).filter_map(|fit| {
                let body = patch_lines(&region.with(outer.clone()), lines, fit.body.clone())?;
                let fit = fit.patched(body, "on an edge or a diagonal");
                let body = patch_corner(region, corner, fit.body.clone())?;
                Some(fit.patched(body, "near the origin"))
            }));
        }
        if !fits.is_empty() {
            break;
        }
    }
    Ok(fits)
}

/// A list of cases brings its own edges, and needs only the corner patched.
pub(super) fn by_cases(region: &Region) -> Option<Fit> {
    let (corner, outer) = without_corner(region);
    let fit = cases::fit(&region.with(outer))?;
    let body = patch_corner(region, corner, fit.body.clone())?;
    Some(fit.patched(body, "near the origin"))
}

/// The largest coordinate of the corner, where any law may fail, and the points outside it.
fn without_corner(region: &Region) -> (Int, Sample) {
    let spans = (0..region.coordinates).map(|i| region.span(i));
    let corner = spans.map(|(low, high)| low + ((high - low) / 6).min(3)).max().unwrap_or(0);
    (corner, region.sample.filter(|at| at.iter().any(|&coordinate| coordinate > corner)))
}

/// An earlier line takes the points where two cross.
fn patch_lines(region: &Region, lines: &[Expr], mut body: Expr) -> Option<Expr> {
    for (index, line) in lines.iter().enumerate().rev() {
        let earlier = lines[..index].iter();
        let own = earlier.fold(region.sample.part(line, 1), |rest, other| rest.part(other, 0));
        if !own.is_matched_by(&body) {
            body = line.clone().then(along(&region.with(own))?, body);
        }
    }
    Some(body)
}

/// The law on an edge or a diagonal.
fn along(part: &Region) -> Option<Expr> {
    if part.coordinates == 3 || part.sample.constant().is_some() {
        return cheapest(keyed::fits(part).into_iter().map(|fit| fit.body));
    }
    let by_variable =
        part.variables().into_iter().flat_map(|key| keyed::through(&part.sample, &key));
    cheapest(by_variable)
}

fn patch_corner(region: &Region, corner: Int, body: Expr) -> Option<Expr> {
    let near: Sample = region.sample.filter(|at| at.iter().all(|&coordinate| coordinate <= corner));
    let mut machine = Machine::new(&body);
    let mut wrong: Vec<_> =
        near.points.iter().filter(|p| machine.run(p.at) != Ok(p.value)).collect();
    sort_by_key(&mut wrong, |point| state_key(point.at));
    sort_by_key(&mut wrong, |point| point.value);
    let Some(&reach) = wrong.iter().flat_map(|point| &point.at).max() else { return Some(body) };

    let listed = (wrong.len() <= MOST_STRAYS).then(|| {
        wrong.chunk_by(|a, b| a.value == b.value).fold(body.clone(), |rest, alike| {
            let states = alike.iter().map(|point| {
                let each = region.variables().into_iter().zip(point.at);
                each.fold(Expr::Bool(true), |all, (variable, value)| {
                    all.and(variable.equals(value))
                })
            });
            states.fold(Expr::Bool(false), Expr::or).then(alike[0].value, rest)
        })
    });
    // Or the sum settles the whole corner, as in misère Nim.
    let by_sum =
        near.filter(|at| at.iter().all(|&c| c <= reach)).series_by(&region.sum()).map(|sums| {
            let largest = region.variables().into_iter().reduce(|a, b| a.with(Op::Max, b));
            let law = crate::fit::lookup(&sums.cells).at(&[region.sum()]);
            largest.unwrap_or(Expr::Int(0)).with(Op::Le, reach).then(law, body.clone())
        });
    cheapest(listed.into_iter().chain(by_sum))
}
