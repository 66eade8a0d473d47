//! Values that are a one-coordinate formula of a single key, such as x - y or x XOR y.

use super::{Region, bands, bitwise, ratios};
use crate::fit::{Fit, Sample, Series, cheapest};
use crate::formula::{Expr, Int, Op};
use crate::line::explanations;
use crate::sort::sort_by_cost;

/// So many keys may settle the values that only the simplest are followed up.
const MOST_KEYS: usize = 6;

pub(super) fn fits(region: &Region) -> Vec<Fit> {
    with_keys(&region.sample, &keys(region))
}

/// The keys, simplest first, each with what it is called.
fn keys(region: &Region) -> Vec<(Expr, &'static str)> {
    let named = |keys: Vec<Expr>, name| keys.into_iter().map(move |key| (key, name));
    let mut keys: Vec<_> = named(bands::keys(region), "lie in parallel bands")
        .chain(named(bitwise::keys(region), "come from the bits of the coordinates"))
        .chain(named(
            ratios::keys(region),
            "depend on the ratio or the common divisor of the coordinates",
        ))
        .collect();
    sort_by_cost(&mut keys, |(key, _)| key.cost());
    keys
}

fn with_keys(sample: &Sample, keys: &[(Expr, &str)]) -> Vec<Fit> {
    if let Some(value) = sample.constant() {
        return vec![Fit::new(value.into(), "are constant")];
    }
    // A key that tells nearly all the points apart explains nothing.
    let settles =
        |key: &Expr| sample.by_key(key).is_some_and(|map| 2 * map.len() <= sample.points.len());
    let keys = keys.iter().filter(|(key, _)| settles(key)).take(MOST_KEYS);
    keys.flat_map(|(key, name)| through(sample, key).into_iter().map(|body| Fit::new(body, *name)))
        .collect()
}

/// The values as functions of `key`. A difference may have one law on each side of zero.
pub(super) fn through(sample: &Sample, key: &Expr) -> Vec<Expr> {
    let Some(values) = sample.by_key(key) else { return Vec::new() };
    let side = |sign: Int, key: Expr| -> Vec<Expr> {
        let entries = values.iter().filter(|&(&k, _)| (k < 0) == (sign < 0));
        let series = Series::of_keys(entries.map(|(k, value)| (sign * k, *value)));
        explanations(&series)
            .into_iter()
            .map(|fit| fit.body.at(std::slice::from_ref(&key)))
            .collect()
    };
    match key {
        _ if values.keys().all(|&k| k >= 0) => side(1, key.clone()),
        Expr::Binary(Op::Sub, a, b) => {
            let (a, b) = ((**a).clone(), (**b).clone());
            let above = cheapest(side(1, key.clone()));
            let both =
                above.and_then(|above| Some((above, cheapest(side(-1, b.clone() - a.clone()))?)));
            both.map(|(above, below)| a.with(Op::Ge, b).then(above, below)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// A key of its own for each class of some parity or residue.
pub(super) fn by_class(region: &Region) -> Vec<Fit> {
    let keys = keys(region);
    let [x, y] = [0, 1].map(Expr::Var);
    let mut selectors = Vec::new();
    for modulus in 2..=4 {
        let numbers = region.variables().into_iter().chain([region.sum()]);
        selectors.extend(numbers.map(|number| (number % modulus, modulus)));
    }
    selectors.push((x.clone() % 2 * 2 + y % 2, 4));
    selectors.extend((5..=8).map(|modulus| (x.clone() % modulus, modulus)));
    let by_selector = |(selector, classes): (Expr, Int)| {
        let mut laws = Vec::new();
        for class in 0..classes {
            let part = region.sample.part(&selector, class);
            match part.points.len() {
                0 => {}
                1..24 => return None,
                _ => laws
                    .push((class, cheapest(with_keys(&part, &keys).into_iter().map(|f| f.body))?)),
            }
        }
        Some(Fit::new(
            Expr::select(&selector, &laws),
            "follow a different law in each residue class",
        ))
    };
    selectors.into_iter().filter_map(by_selector).take(3).collect()
}
