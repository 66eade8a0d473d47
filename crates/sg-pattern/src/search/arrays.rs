//! The search for a law on arrays.

use std::sync::Arc;

use sg_core::{Budget, Stop};

use super::trial::{Round, Trial};
use crate::array::{self, Hints, Row};
use crate::fit::{Fit, evidence};
use crate::formula::{Expr, Feature, Fold, Int, LARGEST_ENTRY, Op};
use crate::guess::HeldOut;
use crate::law::{Law, Subject};
use crate::{Arrays, Guess};

/// Fewer arrays than this are no evidence for anything.
const FEWEST_ARRAYS: usize = 16;

/// What the search takes for each array, and for its sample with all the conditions on it.
const ROW_BYTES: usize = 160;
const SAMPLE_BYTES: usize = 12 << 20;

/// The steps of one evaluation.
const STEPS: u64 = 200_000;

pub(super) fn search(arrays: &Arrays, trial: &mut Trial<'_>) -> Result<Option<Guess>, Stop> {
    trial.budget.fit(arrays.bytes() + ROW_BYTES * arrays.iter().len() + SAMPLE_BYTES)?;
    // No feature takes a larger entry, and the far test needs room around each.
    let mut entries = arrays.iter().flat_map(|(array, _)| array);
    if arrays.iter().len() < FEWEST_ARRAYS || entries.any(|k| k.unsigned_abs() > LARGEST_ENTRY) {
        return Ok(None);
    }
    let (space, last, lengths) = (Arc::new(arrays.space()), arrays.last_state(), arrays.lengths());
    let greatest = last.first().map_or(0, |&entry| entry as i64);
    let mut fitted_to = last.clone();
    match lengths[..] {
        [.., shorter, _] => fitted_to.truncate(shorter),
        _ => fitted_to.fill((greatest - 1).max(0) as u64),
    }
    let is_held_out = |array: &[i64]| match lengths.len() {
        1 => array.contains(&greatest),
        _ => array.len() == last.len(),
    };
    let adds = arrays.subject == Subject::Values;
    let hints = Hints::of(&arrays.rows(arrays.subject), adds, trial.far.as_mut(), &trial.budget);
    for &subject in arrays.subject.with_fallback() {
        let rows = arrays.rows(subject);
        let values: Vec<Int> = rows.iter().map(|row| row.1).collect();
        let minds_order =
            !arrays.is_sorted && !arrays.is_symmetric(|value| subject.of(value.into()));
        // The table may be too small to show the law. Then all of it is fitted, with some solved
        // arrays outside it, and the rule confirms.
        for fits_all in [false, true] {
            let is_held_out = |array: &[i64]| !fits_all && is_held_out(array);
            let held_out =
                HeldOut::of(rows.iter().map(|row| (is_held_out(row.0), subject.loses(row.1))));
            let varies = values.iter().any(|&value| value != values[0]);
            let needs_far_test =
                fits_all || subject == Subject::Outcomes && varies && held_out.rarer() == 0;
            let mut fitted: Vec<Row<'_>> =
                rows.iter().filter(|row| !is_held_out(row.0)).copied().collect();
            if fitted.is_empty() || needs_far_test && trial.far.is_none() {
                continue;
            }
            let lends = fits_all && hints.letters.is_none();
            let lent = trial.far.as_mut().filter(|_| lends).map(|far| far.some_solved(&space));
            let lent = lent.unwrap_or_default();
            fitted.extend(lent.iter().map(|(array, value)| (&array[..], subject.of(*value))));
            trial.renew();
            let fits = array::fits(&fitted, minds_order, &hints, &trial.budget)?;
            let mut fits: Vec<Fit> =
                fits.into_iter().map(|fit| Fit { domain: domain(&lengths), ..fit }).collect();
            if let Some([_, greatest]) = hints.letters {
                fits.extend(fits.iter().map(|fit| on_letters(fit, greatest)).collect::<Vec<_>>());
            }
            let round = Round {
                space: &space,
                subject,
                fitted_to: if fits_all { last.clone() } else { fitted_to.clone() },
                checked_to: last.clone(),
                held_out,
                states: rows.len() + lent.len(),
                evidence: evidence(&values) + hints.evidence(),
                needs_far_test,
                confirms: &|law, budget| confirms(law, &rows, budget),
            };
            if let Some(mut guess) = trial.best(fits, &round)? {
                guess.lent = lent.len();
                return Ok(Some(guess));
            }
        }
    }
    Ok(None)
}

/// A table of even lengths says nothing of odd ones, and one of a single length of no other.
fn domain(lengths: &[usize]) -> Option<Expr> {
    let (length, first) = (Expr::from(Feature::length()), lengths[0] as Int);
    match crate::law::step(lengths) as Int {
        0 => Some(length.equals(first)),
        1 => None,
        step => Some((length % step).equals(first % step)),
    }
}

/// The rule of a game on binary strings may mean nothing for other entries. So a law that fails
/// for those is offered again, with no claim about them.
fn on_letters(fit: &Fit, greatest: i64) -> Fit {
    const BITS: f64 = 4.5;
    let is_letters = Expr::from(Feature::new([], Fold::Greatest)).with(Op::Le, Int::from(greatest));
    let domain = fit.domain.clone().unwrap_or(Expr::Bool(true)).and(is_letters);
    Fit { domain: Some(domain), bits: Some(fit.cost() + BITS), ..fit.clone() }
}

fn confirms(law: &Law, rows: &[Row<'_>], budget: &Budget) -> Result<bool, Stop> {
    let mut formula = law.evaluator(STEPS);
    // The longest arrays come last, and are the likeliest to refute it.
    for chunk in rows.rchunks(1024) {
        budget.spend(0)?;
        if !chunk.iter().all(|&(array, value)| formula.anywhere(array) == Ok(value)) {
            return Ok(false);
        }
    }
    Ok(true)
}
