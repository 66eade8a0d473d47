//! Numbers that describe the examples, and the conditions and results that are made of them.

use std::collections::HashSet;

use super::sets::{Set, Sets};
use crate::formula::{Expr, Int, Op, integer_bits};
use crate::sort::sort_by_cost;

/// The sum of three such numbers fits a word.
const LARGEST: u128 = 1 << 60;

/// An expression, with its value at each example.
pub(crate) struct Number {
    expr: Expr,
    cost: f64,
    values: Vec<i64>,
    /// Whether it is compared and combined with the others of which this is true.
    is_paired: bool,
}

impl Number {
    /// `None` unless every example has a value of a moderate size.
    pub(crate) fn new(
        expr: Expr,
        is_paired: bool,
        values: impl Iterator<Item = Option<Int>>,
    ) -> Option<Self> {
        let values = values.map(|value| narrow(value?)).collect::<Option<_>>()?;
        Some(Self { cost: expr.cost(), expr, values, is_paired })
    }

    /// Its size, as residues and quotients need it.
    fn size(&self) -> Expr {
        let is_signed = self.values.iter().any(|&value| value < 0);
        if is_signed { self.expr.clone().with(Op::Distance, 0) } else { self.expr.clone() }
    }

    fn residues(&self, modulus: i64) -> Vec<i64> {
        self.values.iter().map(|value| value.abs() % modulus).collect()
    }

    fn cost_modulo(&self, modulus: i64) -> f64 {
        (self.expr.clone() % Int::from(modulus)).cost()
    }

    fn largest_modulus(&self) -> i64 {
        if self.is_paired { 6 } else { 4 }
    }
}

pub(super) fn narrow(value: Int) -> Option<i64> {
    (value.unsigned_abs() <= LARGEST).then_some(value as i64)
}

/// The numbers that vary, with only the cheapest of those that agree.
pub(super) fn distinct(mut numbers: Vec<Number>) -> Vec<Number> {
    sort_by_cost(&mut numbers, |number| number.cost);
    let mut seen = HashSet::new();
    numbers.retain(|number| {
        let varies = number.values.iter().any(|&value| value != number.values[0]);
        varies && (seen.insert(number.values.clone()) || number.is_paired)
    });
    numbers
}

/// An expression that is built only if it is chosen, since nearly none are.
pub(super) type Deferred<'a> = Box<dyn Fn() -> Expr + 'a>;

pub(super) struct Condition<'a> {
    pub(super) test: Deferred<'a>,
    /// Whether laws often branch on its like: on a parity, or on a number that is nearly used up.
    pub(super) is_usual: bool,
}

fn pairs(numbers: &[Number]) -> impl Iterator<Item = (&Number, &Number)> {
    let paired = || numbers.iter().filter(|number| number.is_paired);
    paired().flat_map(move |a| paired().filter(move |b| !std::ptr::eq(a, *b)).map(move |b| (a, b)))
}

/// Thresholds, residues and comparisons, each with the examples at which it holds.
pub(super) fn conditions<'a>(numbers: &'a [Number], all: &Set) -> Sets<Condition<'a>> {
    let mut found: Vec<(Condition<'a>, f64, Set)> = Vec::new();
    let mut offer = |is_usual: bool, cost: f64, holds: Set, test: Deferred<'a>| {
        if !holds.is_empty() && holds != *all {
            found.push((Condition { test, is_usual }, cost + 3.0, holds));
        }
    };
    for number in numbers {
        let Number { expr, cost, values, .. } = number;
        for bound in -1..=3_i64 {
            let test = |op| Box::new(move || expr.clone().with(op, Int::from(bound)));
            let cost = cost + integer_bits(bound.into());
            offer(false, cost, Set::of(values, |&value| value == bound), test(Op::Eq));
            offer(
                matches!(bound, 1 | 3),
                cost,
                Set::of(values, |&value| value <= bound),
                test(Op::Le),
            );
        }
        for modulus in 2..=number.largest_modulus() {
            let (residues, reduced) = (number.residues(modulus), number.cost_modulo(modulus));
            for residue in 0..if modulus == 2 { 1 } else { modulus } {
                let cost = reduced + integer_bits(residue.into());
                let test = move || (number.size() % Int::from(modulus)).equals(Int::from(residue));
                offer(
                    modulus == 2,
                    cost,
                    Set::of(&residues, |&own| own == residue),
                    Box::new(test),
                );
            }
        }
    }
    let mut add = |cost, holds, test: Deferred<'a>| offer(false, cost, holds, test);
    for (a, b) in pairs(numbers) {
        let (cost, x, y) = (a.cost + b.cost, &a.values[..], &b.values[..]);
        let test = |op, factor: Int, more: Int| {
            Box::new(move || (a.expr.clone() * factor + more).with(op, b.expr.clone()))
        };
        add(cost, Set::of_pairs(x, y, |x, y| x < y), test(Op::Lt, 1, 0));
        add(cost + 5.5, Set::of_pairs(x, y, |x, y| x + 1 < y), test(Op::Lt, 1, 1));
        add(cost + 5.5, Set::of_pairs(x, y, |x, y| x + 1 == y), test(Op::Eq, 1, 1));
        add(cost + 6.4, Set::of_pairs(x, y, |x, y| 2 * x < y), test(Op::Lt, 2, 0));
        add(cost + 6.4, Set::of_pairs(x, y, |x, y| 2 * x <= y), test(Op::Le, 2, 0));
        add(cost + 6.4, Set::of_pairs(x, y, |x, y| 2 * x == y), test(Op::Eq, 2, 0));
        if std::ptr::from_ref(a) < std::ptr::from_ref(b) {
            add(cost, Set::of_pairs(x, y, |x, y| x == y), test(Op::Eq, 1, 0));
            let is_even = move || ((a.size() + b.size()) % 2).equals(0);
            add(cost + 10.4, Set::of_pairs(x, y, |x, y| (x + y) % 2 == 0), Box::new(is_even));
        }
    }
    Sets::new(found)
}

/// Simple functions of the numbers, each with the examples whose value it gives.
pub(super) fn results<'a>(numbers: &'a [Number], wanted: &[i64]) -> Sets<Deferred<'a>> {
    let mut found: Vec<(Deferred<'a>, f64, Set)> = Vec::new();
    let mut add = |cost: f64, gives: Set, result: Deferred<'a>| {
        if !gives.is_empty() {
            found.push((result, cost, gives));
        }
    };
    let mut constants = wanted.to_vec();
    constants.sort_unstable();
    constants.dedup();
    for value in constants.into_iter().take(32) {
        let constant = Box::new(move || Expr::Int(value.into()));
        add(integer_bits(value.into()), Set::of(wanted, |&own| own == value), constant);
    }
    for number in numbers {
        let Number { expr, cost, values, .. } = number;
        let gives =
            |of: &dyn Fn(i64) -> i64| Set::of_pairs(values, wanted, |x, value| of(x) == value);
        add(*cost, gives(&|x| x), Box::new(|| expr.clone()));
        add(cost + 5.5, gives(&|x| x ^ 1), Box::new(|| expr.clone() ^ 1));
        add(cost + 6.4, gives(&|x| 2 * x), Box::new(|| expr.clone() * 2));
        add(cost + 6.4, gives(&|x| x.abs() / 2), Box::new(|| number.size() / 2));
        for shift in -2..=2_i64 {
            let (cost, wide) = (cost + 3.0 + integer_bits(shift.into()), Int::from(shift));
            add(cost, gives(&|x| x + shift), Box::new(move || expr.clone() + wide));
            add(cost, gives(&|x| shift - x), Box::new(move || Expr::Int(wide) - expr.clone()));
        }
        for modulus in 2..=number.largest_modulus() {
            let (cost, wide) = (number.cost_modulo(modulus), Int::from(modulus));
            let gives = Set::of_pairs(&number.residues(modulus), wanted, |x, value| x == value);
            add(cost, gives, Box::new(move || number.size() % wide));
        }
        add(cost + 11.9, gives(&|x| !x & 1), Box::new(|| (number.size() + 1) % 2));
    }
    for (a, b) in pairs(numbers) {
        let mut join = |op, factor: i64, of: fn(i64, i64) -> i64| {
            let joined: Vec<i64> =
                a.values.iter().zip(&b.values).map(|(&x, &y)| of(factor * x, y)).collect();
            let cost = a.cost + b.cost + if factor == 1 { 3.0 } else { 9.4 };
            let result = move || (a.expr.clone() * Int::from(factor)).with(op, b.expr.clone());
            add(cost, Set::of_pairs(&joined, wanted, |x, value| x == value), Box::new(result));
        };
        join(Op::Sub, 1, |x, y| x - y);
        join(Op::Sub, 2, |x, y| x - y);
        if std::ptr::from_ref(a) < std::ptr::from_ref(b) {
            join(Op::Add, 1, |x, y| x + y);
            join(Op::Xor, 1, |x, y| x ^ y);
            join(Op::Min, 1, i64::min);
            join(Op::Max, 1, i64::max);
            let gives = Set::of_pairs(&a.values, &b.values, |x, y| (x + y) % 2 == 1);
            let (ones, zeros) = (Set::of(wanted, |&v| v == 1), Set::of(wanted, |&v| v == 0));
            let parity = Box::new(move || (a.size() + b.size()) % 2);
            add(a.cost + b.cost + 9.4, gives.and(&ones).or(&zeros.without(&gives)), parity);
        }
    }
    Sets::new(found)
}
