//! One coordinate is the heap and the others are parameters of the rule, as in "take from l to r".
//!
//! Each row gets formulas of one coordinate. Those that differ only in their constants merge
//! into one, if every constant is linear in the parameters.

use std::collections::BTreeMap;

use sg_core::{Budget, Stop};

use super::Region;
use crate::fit::{Fit, Sample, Series, cheapest};
use crate::formula::{Expr, Int};
use crate::line::explanations;
use crate::sort::sort_by_key;

/// The rows that get formulas of their own. The rest only confirm.
const MOST_ROWS: usize = 30;

/// A merged formula rests on at least this many rows.
const FEWEST_ROWS: usize = 4;

/// The first few values of a parameter may each have another law.
const MOST_ODD_ROWS: usize = 3;

/// The parameters of a row, and the formulas that fit it.
struct Row {
    parameters: Vec<Int>,
    formulas: Vec<Expr>,
}

pub(super) fn fits(region: &Region, budget: &Budget) -> Result<Vec<Fit>, Stop> {
    let mut fits = Vec::new();
    for heap in 0..region.coordinates {
        let others = (0..region.coordinates).filter(|&other| other != heap);
        let order: Vec<usize> = [heap].into_iter().chain(others).collect();
        let rows = rows(region, &order, budget)?;
        let body = (1..=3).find_map(|modulus| by_residue(region, &order, &rows, modulus));
        fits.extend(
            body.map(|body| Fit::new(body, "follow one law, with a coordinate as its parameter")),
        );
    }
    Ok(fits)
}

fn rows(region: &Region, order: &[usize], budget: &Budget) -> Result<Vec<Row>, Stop> {
    let mut cells = BTreeMap::<Vec<Int>, Vec<(Int, Int)>>::new();
    for point in &region.sample.points {
        let parameters = order[1..].iter().map(|&other| point.at[other]).collect();
        cells.entry(parameters).or_default().push((point.at[order[0]], point.value));
    }
    let mut cells: Vec<_> = cells.into_iter().filter(|(_, row)| row.len() >= 16).collect();
    sort_by_key(&mut cells, |(parameters, _)| parameters.iter().sum());
    let (mut rows, mut misses) = (Vec::new(), 0);
    for (parameters, row) in cells.into_iter().take(MOST_ROWS * (order.len() - 1)) {
        budget.spend(0)?;
        let fits = explanations(&Series::of_keys(row));
        misses += usize::from(fits.is_empty());
        if misses > MOST_ODD_ROWS {
            break;
        }
        rows.push(Row { parameters, formulas: fits.into_iter().map(|fit| fit.body).collect() });
    }
    Ok(rows)
}

/// A merged formula for each residue of the first parameter.
fn by_residue(region: &Region, order: &[usize], rows: &[Row], modulus: Int) -> Option<Expr> {
    let arguments: Vec<Expr> = order.iter().copied().map(Expr::Var).collect();
    let selector = arguments[1].clone() % modulus;
    let law = |residue| {
        let rows: Vec<&Row> =
            rows.iter().filter(|r| r.parameters[0] % modulus == residue).collect();
        let laws = merged(&rows);
        let class = (!laws.is_empty()).then(|| region.sample.part(&selector, residue))?;
        let mended = |law: Expr| with_odd_rows(&class, &arguments, &rows, law.at(&arguments));
        Some((residue, cheapest(laws.into_iter().filter_map(mended))?))
    };
    let laws: Vec<_> = (0..modulus).map(law).collect::<Option<_>>()?;
    Some(Expr::select(&selector, &laws))
}

fn with_odd_rows(class: &Sample, arguments: &[Expr], rows: &[&Row], law: Expr) -> Option<Expr> {
    let mut body = law;
    for row in rows.iter().take(if arguments.len() == 2 { MOST_ODD_ROWS } else { 0 }) {
        let is_row = arguments[1].clone().equals(row.parameters[0]);
        if !class.part(&is_row, 1).is_matched_by(&body) {
            body = is_row.then(row.formulas.first()?.clone().at(&arguments[..1]), body);
        }
    }
    class.is_matched_by(&body).then_some(body)
}

/// Functions of the heap and the parameters, one for each shape that enough rows share.
fn merged(rows: &[&Row]) -> Vec<Expr> {
    let mut shapes: Vec<(Expr, &Expr, Vec<Instance<'_>>)> = Vec::new();
    for (row, formula) in rows.iter().flat_map(|row| row.formulas.iter().map(move |f| (row, f))) {
        let mut constants = Vec::new();
        let shape = with_constants(formula, &mut |constant| {
            constants.push(constant);
            Some(Expr::Var(usize::MAX))
        });
        let (Some(shape), instance) = (shape, Instance { parameters: &row.parameters, constants })
        else {
            continue;
        };
        match shapes.iter_mut().find(|known| known.0 == shape) {
            Some(known) => known.2.push(instance),
            None => shapes.push((shape, formula, vec![instance])),
        }
    }
    let merge = |(_, formula, instances): (Expr, &Expr, Vec<Instance<'_>>)| {
        let mut places = 0..;
        with_constants(formula, &mut |_| linear(&instances, places.next()?))
    };
    shapes.into_iter().filter(|shape| shape.2.len() >= FEWEST_ROWS).filter_map(merge).collect()
}

struct Instance<'a> {
    parameters: &'a [Int],
    constants: Vec<Int>,
}

/// The constant in this place, as the linear function that most instances agree on.
fn linear(instances: &[Instance<'_>], place: usize) -> Option<Expr> {
    const FACTORS: [Int; 5] = [0, 1, 2, -1, 3];
    let seconds = if instances[0].parameters.len() == 2 { &FACTORS[..] } else { &[0] };
    let (mut best, mut most) = (None, (FEWEST_ROWS - 1).max(instances.len() / 2));
    for factors in FACTORS.iter().flat_map(|&a| seconds.iter().map(move |&b| [a, b])) {
        let rest = |of: &Instance<'_>| {
            of.constants[place] - of.parameters.iter().zip(factors).map(|(p, k)| p * k).sum::<Int>()
        };
        let mut rests: Vec<Int> = instances.iter().map(rest).collect();
        rests.sort_unstable();
        let agreed = rests.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
        if agreed.len() > most {
            let sum = Expr::Int(0).plus(factors[0], Expr::Var(1)).plus(factors[1], Expr::Var(2));
            (best, most) = (Some(sum + agreed[0]), agreed.len());
        }
    }
    best
}

/// The formula with each constant replaced, in order. Only a last call can keep parameters.
fn with_constants(formula: &Expr, replace: &mut impl FnMut(Int) -> Option<Expr>) -> Option<Expr> {
    if !formula.recurs_only_last() {
        return None;
    }
    let mut inner = |child: &Expr| with_constants(child, replace);
    Some(match formula {
        Expr::Int(constant) => replace(*constant)?,
        Expr::Binary(op, a, b) => inner(a)?.with(*op, inner(b)?),
        Expr::If(test, yes, no) => {
            Expr::If(Box::new(inner(test)?), Box::new(inner(yes)?), Box::new(inner(no)?))
        }
        Expr::Not(a) => !inner(a)?,
        Expr::Recur(a) => inner(a)?.recur(),
        Expr::Lookup(table, a) => Expr::Lookup(table.clone(), Box::new(inner(a)?)),
        Expr::Among(a, set) => Expr::Among(Box::new(inner(a)?), set.clone()),
        Expr::Builtin(builtin, list) => {
            Expr::Builtin(*builtin, list.iter().map(inner).collect::<Option<_>>()?)
        }
        Expr::Bool(_) | Expr::Var(_) => formula.clone(),
        Expr::Call(..) | Expr::Terms(..) | Expr::Again(_) | Expr::Feature(_) => return None,
    })
}
