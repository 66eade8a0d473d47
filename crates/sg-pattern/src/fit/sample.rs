//! Points of a table, and the question whether their values depend on one key alone.

use std::collections::BTreeMap;

use super::Series;
use crate::formula::{Expr, Int, Machine, State};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) at: State,
    pub(crate) value: Int,
}

/// The least and the greatest value of a coordinate, or zeros if there is no point.
pub(crate) fn span(points: &[Point], axis: usize) -> (Int, Int) {
    let along = || points.iter().map(|point| point.at[axis]);
    (along().min().unwrap_or(0), along().max().unwrap_or(0))
}

/// Points in an order that refutes a wrong key within a few steps.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) points: Vec<Point>,
}

impl Sample {
    pub(crate) fn new(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        let mut random = crate::probe::Random::default();
        for last in (1..points.len()).rev() {
            points.swap(last, random.below(last as Int + 1) as usize);
        }
        // Rare values go to the front, between common ones.
        let common = points.first().map(|point| point.value);
        let mut front = 1;
        for place in 1..points.len() {
            if front < place && Some(points[place].value) != common {
                points.swap(front, place);
                front += 2;
            }
        }
        Self { points }
    }

    pub(crate) fn filter(&self, keep: impl Fn(&State) -> bool) -> Self {
        Self { points: self.points.iter().filter(|point| keep(&point.at)).copied().collect() }
    }

    /// The points where `test` comes to `value`.
    pub(crate) fn part(&self, test: &Expr, value: Int) -> Self {
        self.filter(|&at| Machine::new(test).run(at) == Ok(value))
    }

    /// The same points, with `trend` taken off their values.
    pub(crate) fn less(&self, trend: &Expr) -> Option<Self> {
        let mut machine = Machine::new(trend);
        let less = |p: &Point| Some(Point { value: p.value - machine.run(p.at).ok()?, ..*p });
        Some(Self { points: self.points.iter().map(less).collect::<Option<_>>()? })
    }

    pub(crate) fn constant(&self) -> Option<Int> {
        let first = self.points.first()?.value;
        self.points.iter().all(|point| point.value == first).then_some(first)
    }

    pub(crate) fn is_matched_by(&self, body: &Expr) -> bool {
        let mut machine = Machine::new(body);
        self.points.iter().all(|point| machine.run(point.at) == Ok(point.value))
    }

    /// The value for each key, if points with equal keys have equal values.
    pub(crate) fn by_key(&self, key: &Expr) -> Option<BTreeMap<Int, Int>> {
        let mut machine = Machine::new(key);
        let largest = self.points.len() as u128 * 8 + 1024;
        let mut values = BTreeMap::new();
        for point in &self.points {
            let key = machine.run(point.at).ok().filter(|key| key.unsigned_abs() <= largest)?;
            if *values.entry(key).or_insert(point.value) != point.value {
                return None;
            }
        }
        Some(values)
    }

    /// As [`by_key`](Self::by_key), for a key that is never negative.
    pub(crate) fn series_by(&self, key: &Expr) -> Option<Series> {
        let values = self.by_key(key)?;
        (*values.keys().next()? >= 0).then(|| Series::of_keys(values))
    }
}
