//! Counting by solving every position, where the heaps' values do not settle the outcome.

use sg_core::{Natural, Outcome};

use super::options::{CountOptions, MAX_HEAPS};
use super::term::Total;
use crate::answer::Context;
use crate::game::{Id, OpenGame};
use crate::sum;
use crate::text::{Error, Result, numbers, quoted};

const MAX_POSITIONS: u64 = 10_000_000;

pub(super) const EXPLANATION: &str =
    "The heaps' Grundy values do not settle this game, so every position was solved.";

/// The losing, winning and drawn positions. Sorted ones are those whose heaps never fall.
pub(super) fn count(
    game: &mut dyn OpenGame,
    positions: &CountOptions,
    mut sum: Option<&mut Total>,
    cx: &Context,
) -> Result<[Natural; 3]> {
    let Some(total) = positions.positions(positions.heaps, MAX_POSITIONS) else {
        let play = if cx.options.misere { " in misère play, and no quotient serves" } else { "" };
        return Err(Error::new(format!(
            "the heaps of {} do not add{play}, so each position must be solved, and the limit is {MAX_POSITIONS} positions of {MAX_HEAPS} heaps",
            game.name()
        )));
    };
    cx.budget.set_total(total);
    let mut heaps = positions.first(positions.heaps);
    let (mut counts, mut first_invalid) = ([0u64; 3], None);
    let mut visited = 0;
    while visited == 0 || positions.advance(&mut heaps) {
        visited += 1;
        cx.budget.spend(1)?;
        let position = numbers::join(&heaps);
        let locate = |error: Error| error.within(&position, 0..position.len());
        game.forget_positions();
        match game.read(&position, cx).map_err(locate) {
            Ok(read) => match outcome(game, read, cx).map_err(locate)? {
                Outcome::P => {
                    counts[0] += 1;
                    sum.iter_mut().try_for_each(|sum| sum.add(&heaps))?;
                }
                Outcome::N => counts[1] += 1,
                Outcome::Draw => counts[2] += 1,
            },
            Err(error) if error.stop().is_none() => first_invalid = first_invalid.or(Some(error)),
            Err(error) => return Err(error),
        }
    }
    match (first_invalid, visited - counts.iter().sum::<u64>()) {
        (Some(error), invalid) if invalid == visited => return Err(error),
        (Some(error), invalid) => cx.note(format!(
            "Positions that are not valid are left out: {invalid} of them. Of the first: {}.",
            error.message()
        )),
        (None, _) => {}
    }
    Ok(counts.map(|count| positions.reduced(count.into())))
}

fn outcome(game: &mut dyn OpenGame, position: Id, cx: &Context) -> Result<Outcome> {
    let answer = sum::solve_alone(game, position, cx)?;
    match (answer.outcome.filter(|_| answer.proved), answer.stopped) {
        (Some(outcome), _) => Ok(outcome),
        (None, Some(stop)) => Err(stop.into()),
        _ => Err(Error::new(format!("{} has no proved outcome", quoted(&game.write(position))))),
    }
}
