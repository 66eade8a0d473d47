//! Short lists of cases: "odd numbers win; else those with two odd primes win; else ...".
//!
//! This is Rivest's decision list, learned greedily: of the conditions, and pairs of them, under
//! which all remaining points agree, the one that settles the most comes next.

use super::Point;
use crate::formula::{Expr, Int, Machine};
use crate::sort::sort_by_cost;

const MOST_CASES: usize = 6;
const MOST_VALUES: usize = 6;

/// The points that are looked at. The rest only confirm.
const MOST_POINTS: usize = 8192;

/// A case that settles fewer points is an exception in disguise.
const LEAST_SUPPORT: u32 = 5;

/// What a case costs beside its conditions. Without it, many cheap cases would beat one good one.
const CASE_COST: f64 = 30.0;

/// A set of points, one bit each.
type Set = Vec<u64>;

struct Condition {
    test: Expr,
    cost: f64,
    holds: Set,
}

/// A list of cases over `tests` and their negations that gives the points their values.
pub(crate) fn cases(points: &[Point], tests: Vec<Expr>) -> Option<Expr> {
    let points = &points[..points.len().min(MOST_POINTS)];
    let mut values: Vec<Int> = points.iter().map(|point| point.value).collect();
    values.sort_unstable();
    values.dedup();
    if points.len() < 48 || !(2..=MOST_VALUES).contains(&values.len()) {
        return None;
    }
    let class = |value| Some((value, set(points, |point| Some(point.value == value))?));
    let classes: Vec<(Int, Set)> = values.into_iter().map(class).collect::<Option<_>>()?;
    let mut rest = set(points, |_| Some(true))?;
    let conditions = conditions(points, tests, &rest);
    let mut list: Vec<(Expr, Int)> = Vec::new();
    loop {
        if let Some(last) = common_value(&classes, &rest, &rest) {
            let before = |later, (test, value): (Expr, Int)| test.then(value, later);
            return (size(&rest) >= LEAST_SUPPORT)
                .then(|| list.into_iter().rev().fold(Expr::Int(last), before));
        }
        if list.len() == MOST_CASES {
            return None;
        }
        let (test, value, settled) = next_case(&conditions, &classes, &rest)?;
        rest.iter_mut().zip(settled).for_each(|(word, settled)| *word &= !settled);
        match list.last_mut() {
            Some((earlier, same)) if *same == value && earlier.cost() < 60.0 => {
                *earlier = earlier.clone().or(test);
            }
            _ => list.push((test, value)),
        }
    }
}

/// The tests that tell points apart, each way round, with the cheapest of those that agree.
fn conditions(points: &[Point], mut tests: Vec<Expr>, all: &Set) -> Vec<Condition> {
    sort_by_cost(&mut tests, Expr::cost);
    let mut conditions: Vec<Condition> = Vec::new();
    for test in tests {
        let mut machine = Machine::new(&test);
        let Some(holds) = set(points, |point| Some(machine.run(point.at).ok()? != 0)) else {
            continue;
        };
        let fails: Set = all.iter().zip(&holds).map(|(all, holds)| all & !holds).collect();
        if size(&holds).min(size(&fails)) > 0 && conditions.iter().all(|c| c.holds != holds) {
            let cost = test.cost();
            conditions.push(Condition { test: test.clone(), cost, holds });
            conditions.push(Condition { test: !test, cost, holds: fails });
        }
    }
    conditions
}

/// The case that settles the most of `rest` for its cost, with its value and its points.
fn next_case(
    conditions: &[Condition],
    classes: &[(Int, Set)],
    rest: &Set,
) -> Option<(Expr, Int, Set)> {
    let (mut best, mut best_score) = (None, 0.0);
    for (place, first) in conditions.iter().enumerate() {
        let within = both(&first.holds, rest);
        let most = f64::from(size(&within));
        for second in &conditions[place..] {
            let is_single = std::ptr::eq(first, second);
            let cost = CASE_COST + first.cost + if is_single { 0.0 } else { second.cost };
            if most / cost <= best_score {
                break;
            }
            let Some(value) = common_value(classes, &within, &second.holds) else { continue };
            let settled = both(&within, &second.holds);
            let support = size(&settled);
            if support >= LEAST_SUPPORT && f64::from(support) / cost > best_score {
                let other = if is_single { Expr::Bool(true) } else { second.test.clone() };
                best_score = f64::from(support) / cost;
                best = Some((first.test.clone().and(other), value, settled));
            }
        }
    }
    best
}

/// The value of all the points in both sets, if there are any and they agree.
fn common_value(classes: &[(Int, Set)], one: &Set, other: &Set) -> Option<Int> {
    let words = || one.iter().zip(other).map(|(a, b)| a & b);
    let (place, word) = words().enumerate().find(|&(_, word)| word != 0)?;
    let (value, class) = classes.iter().find(|(_, class)| class[place] & word != 0)?;
    words().zip(class).all(|(word, class)| word & !class == 0).then_some(*value)
}

fn set(points: &[Point], mut is_member: impl FnMut(&Point) -> Option<bool>) -> Option<Set> {
    let word = |chunk: &[Point]| {
        chunk.iter().try_fold(0, |word, point| Some(word << 1 | u64::from(is_member(point)?)))
    };
    points.chunks(64).map(word).collect()
}

fn both(one: &Set, other: &Set) -> Set {
    one.iter().zip(other).map(|(a, b)| a & b).collect()
}

fn size(set: &Set) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}
