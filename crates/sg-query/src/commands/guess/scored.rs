//! One position beyond reach, of a game with scores, sides or an ending.

use std::time::Duration;

use sg_core::Outcome;
use sg_pattern::Guess;

use crate::answer::{Answer, Context, Move, MoveList};
use crate::game::{Cells, Exits, Id, OpenGame, Shape, Site};
use crate::text::values::without_mover;
use crate::text::{Error, Result, numbers};

/// The most moves of one position that are tried on a formula.
const MAX_OPTIONS: usize = 100_000;
/// How many moves a position may be from the table's cells. With two sides, every other one is.
const MAX_HIDDEN: u32 = 1;

/// The cell that a position was typed as.
pub(super) fn cell(
    game: &mut dyn OpenGame,
    position: Id,
    typed: &str,
    cx: &Context,
) -> Option<Vec<u64>> {
    let typed = numbers::naturals(without_mover(typed, ["left", "right"]).0).ok()?;
    let cell: Vec<i64> =
        typed.iter().map(|it| it.to_u64()?.try_into().ok()).collect::<Option<_>>()?;
    let found = game.cells()?.locate(&cell, Shape::Grid(cell.len()), cx).ok()??;
    let is_same = game.write(found) == game.write(position);
    is_same.then(|| cell.into_iter().map(i64::unsigned_abs).collect())
}

/// The formula's answer at a cell, with the moves that it finds within its `patience` in `list`.
pub(super) fn answer(
    game: &mut dyn OpenGame,
    (position, cell): (Id, &[u64]),
    guess: &Guess,
    list: &mut MoveList,
    patience: Duration,
    cx: &Context,
) -> Result<Answer> {
    let cell: Vec<i64> = cell.iter().map(|&number| number as i64).collect();
    let score = by_formula(guess, &cell)?;
    let has_points = game.last_points(position).is_some();
    let mut answer = Answer {
        outcome: Some(if score == 0 { Outcome::Draw } else { Outcome::from_win(score > 0) }),
        score: has_points.then_some(score),
        ..Answer::default()
    };
    if list.is_full() || score < 0 && !has_points {
        return Ok(answer);
    }
    let brief = cx.trial(patience);
    let (mut legal, shape) = (MoveList::new(MAX_OPTIONS, 0, &brief), Shape::Grid(cell.len()));
    let mut worths = None;
    if game.moves(position, &mut legal, &brief).is_ok()
        && let Some(cells) = game.cells()
        && let Ok(exits) = cells.exits(&Site::Cell(cell), shape, MAX_OPTIONS, &brief)
    {
        worths = of_moves(&exits, &Formula { guess, cells, shape, cx: &brief }, MAX_HIDDEN);
    }
    if worths.as_ref().is_none_or(|worths| worths.contains(&None)) {
        cx.note("Best moves may be missing: not every move could be tried on the formula.");
    }
    let best = legal.finish(|_, step| step).into_iter().zip(worths.into_iter().flatten());
    let best = best.filter(|(_, worth)| *worth == Some(score));
    let listed = list.extend(best.map(|(step, _)| Move { score: answer.score, ..step }));
    answer.unless_stopped(listed)?;
    Ok(answer)
}

struct Formula<'a> {
    guess: &'a Guess,
    cells: &'a dyn Cells,
    shape: Shape,
    cx: &'a Context<'a>,
}

/// The score, or 1 for a win and -1 for a loss.
fn by_formula(guess: &Guess, cell: &[i64]) -> Result<i64> {
    let number = guess.at(cell).map_err(|error| Error::new(error.to_string()))?;
    let score = if guess.explains_scores() { number } else { 2 * number - 1 };
    score.try_into().map_err(|_| Error::new("the score is too large"))
}

/// What each move is worth to the player who makes it, where the formula can tell.
fn of_moves(exits: &Exits, formula: &Formula, hidden: u32) -> Option<Vec<Option<i64>>> {
    let exits = match exits {
        Exits::Listed(exits) => exits,
        Exits::Ended(_) => return Some(Vec::new()),
        _ => return None,
    };
    let worths = exits.iter().map(|exit| {
        let rest = of_site(exit.parts.first()?, formula, hidden)?;
        if exit.again { exit.points.checked_add(rest) } else { exit.points.checked_sub(rest) }
    });
    Some(worths.collect())
}

fn of_site(site: &Site, formula: &Formula, hidden: u32) -> Option<i64> {
    let Formula { guess, cells, shape, cx } = *formula;
    cx.budget.spend(1).ok()?;
    if let Site::Cell(cell) = site {
        return by_formula(guess, cell).ok();
    }
    match cells.exits(site, shape, MAX_OPTIONS, cx).ok()? {
        Exits::Ended(score) => Some(score),
        exits => {
            let worths = of_moves(&exits, formula, hidden.checked_sub(1)?)?;
            worths.into_iter().try_fold(i64::MIN, |best, worth| Some(best.max(worth?)))
        }
    }
}
