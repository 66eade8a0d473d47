//! The numbers that laws on arrays are made of. Each file gives some of one kind.

mod bits;
mod blocks;
mod counts;
mod diagram;
mod divisor;
mod ends;
mod entries;
mod extremes;
mod order;
mod pairs;
mod places;
mod totals;

use super::Hints;
use crate::formula::{Expr, Feature, Fold, View};
use crate::sort::sort_by_cost;

/// Features, and numbers that are made of a few.
struct List<'a> {
    hints: &'a Hints,
    numbers: Vec<(Expr, bool)>,
}

impl List<'_> {
    /// A number that is tested by itself.
    fn add(&mut self, number: impl Into<Expr>) {
        self.numbers.push((number.into(), false));
    }

    /// A number that is also compared and combined with the other such. These must be few.
    fn add_paired(&mut self, number: impl Into<Expr>) {
        self.numbers.push((number.into(), true));
    }
}

const FEATURES: [fn(&mut List); 12] = [
    totals::add,
    extremes::add,
    divisor::add,
    counts::add,
    pairs::add,
    ends::add,
    places::add,
    order::add,
    blocks::add,
    diagram::add,
    bits::add,
    entries::add,
];

/// Each number with whether it is paired.
pub(super) fn all(hints: &Hints) -> Vec<(Expr, bool)> {
    let mut list = List { hints, numbers: Vec::new() };
    FEATURES.iter().for_each(|add| add(&mut list));
    hints.sums.iter().for_each(|sum| list.add(sum.clone()));
    list.numbers
}

/// The ways to cut an array into parts, the simplest first: the lists whose XOR is a feature.
pub(super) fn cuts(hints: &Hints) -> Vec<Vec<View>> {
    let mut numbers = all(hints);
    sort_by_cost(&mut numbers, |(number, _)| number.cost());
    let cut = |(number, _): &(Expr, bool)| match number {
        Expr::Feature(sum) if sum.fold == Fold::Xor => Some(sum.views.clone()),
        _ => None,
    };
    let is_plain = |views: &Vec<View>| !matches!(views.last(), Some(View::Each(_)));
    numbers.iter().filter_map(cut).filter(is_plain).collect()
}

/// A fold of the entries as they are.
fn whole(fold: Fold) -> Expr {
    Feature::new([], fold).into()
}
