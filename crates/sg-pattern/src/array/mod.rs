//! The families of arrays.

mod features;
mod hints;
mod parts;

use std::collections::BTreeMap;

use sg_core::{Budget, Stop};

pub(crate) use self::hints::{Hints, sum_by_table};
use crate::fit::{Examples, Fit, Number, Series, branches};
use crate::formula::{Expr, Feature, Fold, Int, Machine};
use crate::line::explanations;
use crate::sort::sort_by_cost;

/// An array and its value.
pub(crate) type Row<'a> = (&'a [i64], Int);

/// So many features may settle the values alone that only the simplest are followed up.
const MOST_KEYS: usize = 4;

/// The values of a feature that a formula of one coordinate is fitted to.
const LARGEST_KEY: Int = 4096;

/// `minds_order` tells whether the order of the entries may matter.
pub(crate) fn fits(
    rows: &[Row<'_>],
    minds_order: bool,
    hints: &Hints,
    budget: &Budget,
) -> Result<Vec<Fit>, Stop> {
    let mut numbers = features::all(hints);
    let is_ordered = |part: &Expr| matches!(part, Expr::Feature(feature) if feature.minds_order());
    numbers.retain(|(number, _)| minds_order || number.count(&is_ordered) == 0);
    sort_by_cost(&mut numbers, |(number, _)| number.cost());
    let described = Described { rows, numbers };
    let mut bodies = branches(&described, budget)?;
    let keys =
        described.numbers.iter().filter_map(|(key, _)| Some((key, described.series_by(key)?)));
    for (key, series) in keys.take(MOST_KEYS) {
        budget.spend(0)?;
        bodies.extend(
            explanations(&series).into_iter().map(|fit| fit.body.at(std::slice::from_ref(key))),
        );
    }
    Ok(bodies.into_iter().map(with_summary).collect())
}

fn with_summary(body: Expr) -> Fit {
    fn gather<'a>(expr: &'a Expr, features: &mut Vec<&'a Feature>) {
        if let Expr::Feature(feature) = expr
            && !features.contains(&&**feature)
        {
            features.push(feature);
        }
        expr.children().into_iter().for_each(|child| gather(child, features));
    }
    let mut features = Vec::new();
    gather(&body, &mut features);
    let summary = match features[..] {
        [] => "are constant".to_owned(),
        [only] if matches!(body, Expr::Feature(_)) && only.is_xor_of_values() => {
            "are the XOR of one value for each entry".to_owned()
        }
        [only] if matches!(body, Expr::Feature(_)) && only.fold == Fold::Xor => {
            "are the XOR of one value for each part of the array".to_owned()
        }
        [_] => "depend on one feature of the array".to_owned(),
        _ => format!("depend on {} features of the array", features.len()),
    };
    Fit::new(body, summary)
}

struct Described<'a> {
    rows: &'a [Row<'a>],
    /// Each with whether it is compared with others.
    numbers: Vec<(Expr, bool)>,
}

impl Described<'_> {
    /// The value for each key, if arrays with equal keys have equal values.
    fn series_by(&self, key: &Expr) -> Option<Series> {
        let (mut machine, mut values) = (Machine::new(key), BTreeMap::new());
        // A stride meets unlike arrays early, which refutes most keys within a few steps.
        let stride = self.rows.len() / 61 + 1;
        for (array, value) in self.rows.iter().step_by(stride).chain(self.rows) {
            let key = machine.on_array(array).ok().filter(|key| (0..=LARGEST_KEY).contains(key))?;
            if values.entry(key).or_insert(*value) != value {
                return None;
            }
        }
        (2 * values.len() <= self.rows.len()).then(|| Series::of_keys(values))
    }
}

impl Examples for Described<'_> {
    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn value(&self, row: usize) -> Int {
        self.rows[row].1
    }

    fn kind(&self, row: usize) -> usize {
        // Arrays of small entries are few, and are where misère play and the like differ.
        let array = self.rows[row].0;
        2 * array.len() + usize::from(array.iter().all(|entry| entry.unsigned_abs() <= 1))
    }

    fn numbers(&self, rows: &[usize]) -> Vec<Number> {
        let number = |(expr, is_paired): &(Expr, bool)| {
            let mut machine = Machine::new(expr);
            let values = rows.iter().map(|&row| machine.on_array(self.rows[row].0).ok());
            Number::new(expr.clone(), *is_paired, values)
        };
        self.numbers.iter().filter_map(number).collect()
    }

    fn evaluate(&self, expr: &Expr, row: usize) -> Option<Int> {
        Machine::new(expr).on_array(self.rows[row].0).ok()
    }
}
