//! The search for a formula of one to three coordinates.

use std::sync::Arc;

use sg_core::{Budget, Stop};

use super::split::{MOST_FITTED, Split};
use super::trial::{Round, Trial};
use crate::fit::{Fit, Point, Role, Series, evidence, simplest_first};
use crate::formula::{EvalError, Expr, Int, Machine, Op};
use crate::law::{Law, Space, Subject};
use crate::probe::probes;
use crate::sort::{sort_by_key, state_key};
use crate::{Guess, Table, grid, line};

/// Fewer values than this are no evidence for anything.
const FEWEST_VALUES: usize = 8;

/// A second attempt at a line fits this many values at most.
const MOST_RETRIED: usize = 20_000;

/// Without a far test, a law may start after this many values. Later exceptions may be strays that
/// thin out, with another on the way.
const LATEST_START: usize = 500;

/// The memory that a search needs for a table of this many states, the table included.
#[doc(hidden)]
#[must_use]
pub fn fitting_bytes(cells: usize) -> usize {
    // The points, their values once more, and the families' copies of the part that they fit.
    cells.saturating_mul(96).saturating_add(400 * cells.min(MOST_FITTED))
}

/// Which formulas are proposed. Each kind is tried only if those before it found nothing.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    Plain,
    /// Laws that start after this many values, which are listed where they differ.
    Late(usize),
    /// The slower families of two or three coordinates.
    Deep,
    /// Laws that the table alone could not vouch for.
    Bold,
    /// Laws for each value of a short coordinate, or for the keys that the table happens to have.
    Partial,
}

pub(super) fn search(table: &Table, trial: &mut Trial<'_>) -> Result<Option<Guess>, Stop> {
    trial.budget.fit(fitting_bytes(table.cells().len()))?;
    let count = table.cells().iter().flatten().count();
    if count < FEWEST_VALUES {
        return Ok(None);
    }
    let late = (count / 8).min(LATEST_START);
    let whole: &[Attempt] = match (table.coordinates(), trial.far.is_some()) {
        (1, true) => &[Attempt::Plain, Attempt::Late(late), Attempt::Bold],
        (1, false) => &[Attempt::Plain, Attempt::Late(late)],
        (_, _) => &[Attempt::Plain, Attempt::Deep],
    };
    for attempts in [whole, &[Attempt::Partial]] {
        for &subject in table.subject().with_fallback() {
            let search = Search::new(table, subject);
            for &attempt in attempts {
                if let Some(guess) = search.run(attempt, trial)? {
                    return Ok(Some(guess));
                }
            }
        }
    }
    Ok(None)
}

struct Search<'a> {
    table: &'a Table,
    subject: Subject,
    points: Vec<Point>,
    space: Arc<Space>,
    /// Whether only the rule can tell that the losing positions are over.
    may_lose_again: bool,
}

impl<'a> Search<'a> {
    fn new(table: &'a Table, subject: Subject) -> Self {
        let mut points = table.points();
        let may_lose_again =
            subject != table.subject() && table.coordinates() == 1 && may_lose_again(&points);
        points.iter_mut().for_each(|point| point.value = subject.of(point.value));
        let Split { low, high } = Split::around(&points);
        let corner =
            |state: &[Int]| state[..table.coordinates()].iter().map(|&c| c as i64).collect();
        let space = Arc::new(Space::Grid { low: corner(&low), high: corner(&high) });
        Self { table, subject, points, space, may_lose_again }
    }

    fn run(&self, attempt: Attempt, trial: &mut Trial<'_>) -> Result<Option<Guess>, Stop> {
        let (points, coordinates) = (&self.points, self.table.coordinates());
        let mut split = Split::usual(points, coordinates);
        let mut needs_far_test = attempt == Attempt::Bold || self.may_lose_again;
        if self.subject == Subject::Outcomes && attempt != Attempt::Bold {
            match split.holding_out_the_rarer(points, coordinates) {
                Some(earlier) => split = earlier,
                // A line that is constant almost from the start has its own, strict test.
                None => {
                    needs_far_test |=
                        coordinates > 1 && points.iter().any(|p| p.value != points[0].value)
                }
            }
        }
        if attempt == Attempt::Partial && coordinates > 1 {
            let whole = Split::around(points);
            for axis in
                (0..coordinates).filter(|&i| whole.high[i] - whole.low[i] < grid::MOST_PICKS)
            {
                (split.low[axis], split.high[axis]) = (whole.low[axis], whole.high[axis]);
            }
        }
        if let (Attempt::Late(_) | Attempt::Bold, Some(last)) = (attempt, points.get(MOST_RETRIED))
        {
            split.high[0] = split.high[0].min(last.at[0].max(0));
        }
        let held_out = split.held_out(points, self.subject);
        if needs_far_test && trial.far.is_none() || held_out.states == 0 {
            return Ok(None);
        }
        let fitted: Vec<Point> = points.iter().filter(|p| split.is_fitted(p)).copied().collect();
        let fits = match (attempt, coordinates) {
            (Attempt::Partial, 1) => {
                let mut value = |n: Int| {
                    let place = points.binary_search_by_key(&n, |point| point.at[0]);
                    let far = || Some(trial.far.as_mut()?.rules.value(&[n as i64])?.into());
                    place
                        .ok()
                        .map(|place| points[place].value)
                        .or_else(far)
                        .map(|v| self.subject.of(v))
                };
                line::by_factor_count(&series_of(&fitted), &mut value).into_iter().collect()
            }
            _ => self.propose(fitted, attempt, &trial.budget)?,
        };
        if fits.is_empty() {
            return Ok(None);
        }
        let values: Vec<Int> = points.iter().map(|point| point.value).collect();
        let round = Round {
            space: &self.space,
            subject: self.subject,
            fitted_to: split.high[..coordinates].iter().map(|&c| c.max(0) as u64).collect(),
            checked_to: self.table.last_state(),
            held_out,
            states: points.len(),
            // Each far state that a formula passes is evidence too.
            evidence: evidence(&values) + if needs_far_test { 100.0 } else { 0.0 },
            needs_far_test,
            confirms: &|law, budget| Ok(self.confirms(&law.body, budget)? && self.makes_sense(law)),
        };
        trial.best(fits, &round)
    }

    /// The families know no negative coordinate. So each side of zero is fitted as if it were
    /// the positive one, and a law of the positive side may hold on both.
    fn propose(
        &self,
        points: Vec<Point>,
        attempt: Attempt,
        budget: &Budget,
    ) -> Result<Vec<Fit>, Stop> {
        let Some(axis) = (0..3).find(|&axis| points.iter().any(|point| point.at[axis] < 0)) else {
            return self.families(&points, attempt, budget);
        };
        let (mut below, above): (Vec<_>, Vec<_>) = points.iter().partition(|p| p.at[axis] < 0);
        below.iter_mut().for_each(|point: &mut Point| point.at[axis] *= -1);
        sort_by_key(&mut below, |point| state_key(point.at));
        let mut fits = self.propose(above, attempt, budget)?;
        fits.retain(|fit| fit.domain.is_none());
        if fits.is_empty() {
            return Ok(fits);
        }
        let mut mirrored = self.propose(below, attempt, budget)?;
        mirrored.retain(|fit| fit.domain.is_none());
        simplest_first(&mut fits);
        simplest_first(&mut mirrored);
        let (variable, name) =
            (Expr::Var(axis), crate::emit::parameters(self.table.coordinates())[axis]);
        let at = |fit: &Fit, argument: Expr| {
            let mut arguments: Vec<Expr> = (0..self.table.coordinates()).map(Expr::Var).collect();
            arguments[axis] = argument;
            fit.body.clone().at(&arguments)
        };
        let size = || variable.clone().with(Op::Distance, 0);
        for upper in fits.clone().iter().take(3) {
            let summary = format!("{}, whatever the sign of {name}", upper.summary);
            fits.push(Fit::new(at(upper, size()), summary));
            fits.extend(mirrored.iter().take(3).map(|lower| {
                let is_above = variable.clone().with(Op::Ge, 0);
                let body = is_above.then(at(upper, variable.clone()), at(lower, size()));
                Fit::new(body, format!("follow one law on each side of {name} = 0"))
            }));
        }
        Ok(fits)
    }

    fn families(
        &self,
        points: &[Point],
        attempt: Attempt,
        budget: &Budget,
    ) -> Result<Vec<Fit>, Stop> {
        let coordinates = self.table.coordinates();
        match attempt {
            _ if points.is_empty() => return Ok(Vec::new()),
            Attempt::Partial => return grid::by_short_coordinate(points, coordinates, budget),
            Attempt::Deep => return grid::deeper_fits(points, coordinates, budget),
            _ if coordinates > 1 => return grid::fits(points, coordinates, budget),
            _ => {}
        }
        let mut series = series_of(points);
        let last = self.points[self.points.len() - 1].at[0].max(series.len() - 1);
        series.role = Role::Table(last as usize + 1);
        let mut fits = Vec::new();
        if let Attempt::Late(start) = attempt {
            let whole = series_of(&self.points[..self.points.len().min(MOST_RETRIED)]);
            fits.extend(line::rich_period(&whole, series.len()));
            if !series.start_at(start) {
                return Ok(fits);
            }
        } else if attempt == Attempt::Bold {
            series.is_bold = true;
            series.start_at(series.known.len() / 3);
        }
        fits.extend(line::fits(&series, budget)?);
        Ok(fits)
    }

    fn confirms(&self, body: &Expr, budget: &Budget) -> Result<bool, Stop> {
        // A recurrence keeps the values so far.
        let kept = if body.recurs() { size_of::<Option<Int>>() * self.points.len() } else { 0 };
        budget.fit(fitting_bytes(self.table.cells().len()).max(kept + 96 * self.points.len()))?;
        let expected = |value: Int| if body.is_bool() { Int::from(value == 0) } else { value };
        let points = self.points.chunks(1024).take_while(|_| budget.spend(0).is_ok()).flatten();
        let matches =
            Machine::new(body).matches(points.map(|point| (point.at, expected(point.value))));
        // At a limit, the points ended early.
        budget.spend(0).map(|()| matches)
    }

    /// A formula that turns negative or undefined past the table only fitted by accident.
    fn makes_sense(&self, law: &Law) -> bool {
        let is_too_large =
            |expr: &Expr| matches!(expr, Expr::Int(value) if i64::try_from(*value).is_err());
        let (coordinates, last) = (self.table.coordinates(), self.points[self.points.len() - 1]);
        // Where the table has holes, the states past it might not be valid.
        let mut tail =
            self.table.cells().iter().rev().take(last.at[coordinates - 1].max(0) as usize / 2);
        let side = self.table.shape().iter().copied().max().unwrap_or(0) as Int;
        let beyond = match tail.all(Option::is_some) {
            true => probes(coordinates, side, 10_i128.pow(18)),
            false => Vec::new(),
        };
        let mut formula = law.evaluator(2000);
        law.body.count(&is_too_large) == 0
            && beyond
                .iter()
                .all(|at| formula.anywhere(&at[..coordinates]) != Err(EvalError::Undefined))
    }
}

/// The points of a line that are not negative.
fn series_of(points: &[Point]) -> Series {
    let known = points.iter().filter(|point| point.at[0] >= 0);
    Series::of_keys(known.map(|point| (point.at[0], point.value)))
}

/// Whether the zeros end early, but the values have not changed often enough since to show that
/// they are over.
fn may_lose_again(points: &[Point]) -> bool {
    let tail = &points[points.iter().rposition(|p| p.value == 0).map_or(0, |last| last + 1)..];
    4 * tail.len() >= 3 * points.len() && tail.chunk_by(|a, b| a.value == b.value).count() < 100
}
