//! Branches with a law in each: "if the length is odd, the sum decides; else the least entry".
//!
//! This is a decision list whose results are conditions or numbers of their own. It is grown by a
//! beam search on a sample, which then takes in the examples that the list gets wrong.

use std::collections::BTreeMap;

use sg_core::{Budget, Stop};

use super::numbers::{self, Condition, Deferred, Number};
use super::sets::{Literal, Set, Sets};
use crate::formula::{Expr, Int};
use crate::probe::Random;
use crate::sort::{sort_by_cost, sort_by_key};

const SAMPLE: usize = 1536;

/// How often the sample is mended, and with how many examples for each wrong list.
const ROUNDS: usize = 3;
const MISSES: usize = 24;

/// The branches that are followed up at each depth.
const BEAM: &[usize] = &[6, 2, 1, 1];

/// The same for values, most of which follow no law, and take longer to show it.
const BEAM_OF_VALUES: &[usize] = &[4, 1, 0];

/// The cheapest conditions, which may open a branch. After the first few of them, the law of the
/// branch may join conditions.
const OPENERS: usize = 300;
const OPENERS_OF_JOINS: usize = 40;

/// The conditions among which a join is looked for.
const JOINED: usize = 120;

/// A branch that settles fewer examples is an exception in disguise.
const LEAST_SUPPORT: u32 = 3;

/// No list with a branch is simpler than this.
const PLAIN: f64 = 22.0;

const MOST_LISTS: usize = 24;

/// States with their values, by row.
pub(crate) trait Examples {
    fn rows(&self) -> usize;
    fn value(&self, row: usize) -> Int;

    /// A sample takes as many of each kind as of any other, as far as there are that many.
    fn kind(&self, row: usize) -> usize;

    fn numbers(&self, rows: &[usize]) -> Vec<Number>;
    fn evaluate(&self, expr: &Expr, row: usize) -> Option<Int>;
}

/// Some simple lists that give the examples their values.
pub(crate) fn branches(examples: &dyn Examples, budget: &Budget) -> Result<Vec<Expr>, Stop> {
    let (mut rows, mut right) = (sample(examples), Vec::new());
    for _ in 0..ROUNDS {
        budget.spend(0)?;
        let wanted = rows.iter().map(|&row| numbers::narrow(examples.value(row)));
        let Some(wanted) = wanted.collect::<Option<Vec<i64>>>() else { break };
        let numbers = numbers::distinct(examples.numbers(&rows));
        let all = Set::of(&wanted, |_| true);
        let is_binary = wanted.iter().all(|value| matches!(value, 0 | 1));
        let search = Search {
            conditions: numbers::conditions(&numbers, &all),
            results: (!is_binary).then(|| numbers::results(&numbers, &wanted)),
            zeros: Set::of(&wanted, |&value| value == 0),
            budget,
        };
        let sampled = rows.len();
        for (_, list) in search.lists(&all, 0)? {
            budget.spend(0)?;
            let is_miss = |&row: &usize| examples.evaluate(&list, row) != Some(examples.value(row));
            let before = rows.len();
            rows.extend((0..examples.rows()).filter(is_miss).take(MISSES));
            right.extend((rows.len() == before).then_some(list));
            // The rest are rivals at best, and a long table takes long to run through.
            if right.len() * examples.rows() > 100_000 {
                break;
            }
        }
        if !right.is_empty() || rows.len() == sampled {
            break;
        }
    }
    Ok(right)
}

fn sample(examples: &dyn Examples) -> Vec<usize> {
    let mut kinds = BTreeMap::<_, Vec<usize>>::new();
    for row in 0..examples.rows() {
        kinds.entry((examples.kind(row), examples.value(row) == 0)).or_default().push(row);
    }
    let (mut random, mut rows) = (Random::default(), Vec::new());
    while rows.len() < SAMPLE.min(examples.rows()) {
        for kind in kinds.values_mut().filter(|kind| !kind.is_empty()) {
            rows.push(kind.swap_remove(random.below(kind.len() as Int) as usize));
        }
    }
    rows
}

/// An expression with about its cost.
type Priced = (f64, Expr);

struct Search<'a> {
    conditions: Sets<Condition<'a>>,
    /// `None` if the values are 0 and 1, so that conditions are the results.
    results: Option<Sets<Deferred<'a>>>,
    zeros: Set,
    budget: &'a Budget,
}

struct Branch {
    opener: Literal,
    law: Priced,
    rest: Set,
    merit: f64,
}

impl Search<'_> {
    fn test(&self, literal: Literal) -> Priced {
        let (Condition { test, .. }, cost) = &self.conditions.labels[literal.place];
        (*cost, if literal.is_negated { !test() } else { test() })
    }

    fn lists(&self, scope: &Set, depth: usize) -> Result<Vec<Priced>, Stop> {
        self.budget.spend(0)?;
        let mut lists = self.laws(scope, if depth == 0 { 8 } else { 2 });
        if lists.is_empty() {
            lists = self.joins(scope);
        }
        let is_enough = lists.iter().any(|(cost, _)| depth > 0 || *cost <= PLAIN);
        let beam = if self.results.is_some() { BEAM_OF_VALUES } else { BEAM };
        if is_enough || depth == beam.len() {
            return Ok(lists);
        }
        let branches = self.branches(scope, depth);
        let before = |branch: &Branch, (cost, rest): Priced| {
            let (price, test) = self.test(branch.opener);
            (price + branch.law.0 + cost + 2.0, test.then(branch.law.1.clone(), rest))
        };
        for branch in &branches {
            lists.extend(self.laws(&branch.rest, 2).into_iter().map(|rest| before(branch, rest)));
        }
        if lists.is_empty() {
            for branch in branches.iter().take(beam[depth]) {
                let rests = self.lists(&branch.rest, depth + 1)?;
                lists.extend(rests.into_iter().map(|rest| before(branch, rest)));
            }
        }
        sort_by_cost(&mut lists, |list| list.0);
        lists.truncate(MOST_LISTS >> depth);
        Ok(lists)
    }

    /// The parts of `scope` that a law settles, with those that explain most for their cost first.
    fn branches(&self, scope: &Set, depth: usize) -> Vec<Branch> {
        let labels = &self.conditions.labels;
        let opens = |&place: &usize| place < OPENERS || depth == 0 && labels[place].0.is_usual;
        let places = (0..labels.len()).filter(opens);
        let mut openers: Vec<Literal> = places
            .flat_map(|place| [false, true].map(|is_negated| Literal { place, is_negated }))
            .collect();
        if self.results.is_none() {
            // Any condition may open a branch on which the outcome is constant.
            for outcome in [scope.and(&self.zeros), scope.without(&self.zeros)] {
                let covers = self.conditions.matching(&outcome, &outcome).take(JOINED);
                openers.extend(covers.filter(|cover| cover.place >= OPENERS).map(Literal::negated));
            }
        }
        let (mut branches, bits) = (Vec::<Branch>::new(), self.bits(scope));
        for opener in openers {
            let part = self.conditions.within(opener, scope);
            let rest = scope.without(&part);
            if part.len().min(rest.len()) < LEAST_SUPPORT || branches.iter().any(|b| b.rest == rest)
            {
                continue;
            }
            let may_join = depth == 0 && opener.place < OPENERS_OF_JOINS;
            let joined = || may_join.then(|| self.joins(&part).into_iter().next()).flatten();
            let Some(law) = self.laws(&part, 1).pop().or_else(joined) else { continue };
            let cost = self.conditions.labels[opener.place].1 + law.0 + 10.0;
            branches.push(Branch { opener, law, merit: (bits - self.bits(&rest)) / cost, rest });
        }
        sort_by_cost(&mut branches, |branch| -branch.merit);
        branches
    }

    /// About what it takes to write down the values of these examples.
    fn bits(&self, scope: &Set) -> f64 {
        let (all, zeros) = (f64::from(scope.len()), f64::from(scope.and(&self.zeros).len()));
        let part = |count: f64| if count == 0.0 { 0.0 } else { count * (all / count).log2() };
        if self.results.is_some() { all } else { part(zeros) + part(all - zeros) }
    }

    /// The cheapest laws without a branch or a join.
    fn laws(&self, scope: &Set, most: usize) -> Vec<Priced> {
        if let Some(results) = &self.results {
            let exact = results.matching(scope, scope).filter(|result| !result.is_negated);
            let labels = exact.take(most).map(|result| &results.labels[result.place]);
            return labels.map(|(result, cost)| (*cost, result())).collect();
        }
        let zeros = scope.and(&self.zeros);
        if zeros.is_empty() || zeros == *scope {
            return vec![(1.0, Expr::Int(zeros.is_empty().into()))];
        }
        let tests = self.conditions.matching(&zeros, scope).take(most).map(|test| self.test(test));
        tests.map(|(cost, test)| (cost, test.loses())).collect()
    }

    /// Laws that give one outcome exactly where two or three conditions all hold.
    fn joins(&self, scope: &Set) -> Vec<Priced> {
        let (zeros, ones) = (scope.and(&self.zeros), scope.without(&self.zeros));
        if self.results.is_some() || zeros.len().min(ones.len()) < LEAST_SUPPORT {
            return Vec::new();
        }
        let mut laws = Vec::new();
        for (inside, outside, value) in [(&zeros, &ones, 0), (&ones, &zeros, 1)] {
            // Each condition that holds inside, with the examples that it fails to keep out.
            let covers = self.conditions.matching(inside, inside);
            let covers = covers.map(|cover| (cover, self.conditions.within(cover, outside)));
            let mut covers: Vec<_> =
                covers.filter(|(_, left)| left != outside).take(4 * JOINED).collect();
            let cheapest = covers.len().min(JOINED / 2);
            sort_by_key(&mut covers[cheapest..], |(_, left)| left.len().into());
            covers.truncate(JOINED);
            let (mut twos, mut threes) = (Vec::new(), Vec::new());
            let tightest = covers.iter().min_by_key(|(_, left)| left.len());
            for (place, (first, left)) in covers.iter().enumerate() {
                let narrowed = tightest.map(|(third, fewest)| (*third, left.and(fewest)));
                for (second, other) in &covers[..place] {
                    if !left.meets(other) {
                        twos.push(vec![*second, *first]);
                    } else if let Some((third, left)) = &narrowed
                        && !left.meets(other)
                    {
                        threes.push(vec![*second, *first, *third]);
                    }
                }
            }
            let cost = |join: &Vec<Literal>| -> f64 {
                join.iter().map(|test| self.conditions.labels[test.place].1 + 3.0).sum()
            };
            let mut joins = if twos.is_empty() { threes } else { twos };
            sort_by_cost(&mut joins, cost);
            laws.extend(joins.iter().take(6).map(|join| {
                let all =
                    join.iter().fold(Expr::Bool(true), |all, &test| all.and(self.test(test).1));
                (cost(join), all.then(value, 1 - value))
            }));
        }
        sort_by_cost(&mut laws, |law| law.0);
        laws
    }
}
