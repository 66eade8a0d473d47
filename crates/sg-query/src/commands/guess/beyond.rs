//! Positions beyond reach, answered from guessed formulas.

use std::time::Duration;

use sg_core::{Natural, Outcome};
use sg_pattern::{Guess, Guesser};

use super::far::{Beyond, Region};
use super::{scored, tables, values};
use crate::answer::site::FOR_SITE;
use crate::answer::{Answer, Context, MoveList, Part};
use crate::game::{Id, OpenGame, Subject, Summand, Value};
use crate::sum::{self, Sum};
use crate::text::{Error, Result, columns, numbers};

/// A position that takes longer than this to solve is beyond reach.
const REACH: Duration = Duration::from_secs(1);

/// A formula knows no moves, so a winning one is looked for among this many legal ones.
const MAX_OPTIONS: usize = 100_000;

const NO_FORMULA: &str = "no formula fits the small positions";

/// The formulas of one request or one batch. Their answers are `None` for a position that is
/// within reach or has no formula: that one is solved as usual.
#[derive(Default)]
pub(crate) struct Formulas(Vec<Formula>);

struct Formula {
    game: String,
    coordinates: usize,
    guess: Option<Guess>,
}

/// What a formula says of a position.
#[derive(Clone, PartialEq)]
enum Estimate {
    Value(Natural),
    Outcome(Outcome),
}

impl Formulas {
    /// `typed` has the text of each term's position.
    pub(crate) fn solve(
        &mut self,
        sum: &mut Sum,
        typed: &[&str],
        cx: &Context,
    ) -> Result<Option<Answer>> {
        let is_sum = typed.len() > 1;
        if FOR_SITE || !cx.options.guess || is_sum && cx.options.misere {
            return Ok(None);
        }
        if !is_sum && values::subject(sum.term(0).0) != Subject::Values {
            return self.solve_scored(sum, typed[0], cx);
        }
        let mut guessed = Vec::new();
        for (place, typed) in typed.iter().enumerate() {
            let Ok((game, position)) = sum.summand(place) else { return Ok(None) };
            let mut estimate = None;
            if let Some(cells) = cells(game, position, typed, cx)
                && (self.is_past_table(game, &cells) || !is_in_reach(game, position, is_sum, cx))
            {
                self.learn(game, &cells, cx)?;
                match self.estimate(game, &cells, is_sum) {
                    Ok(found) => estimate = Some(found),
                    Err(reason) => {
                        cx.note(format!("No guess answers this: {reason}."));
                        return Ok(None);
                    }
                }
            }
            guessed.push(estimate);
        }
        if guessed.iter().all(Option::is_none) {
            return Ok(None);
        }
        self.answer(sum, &guessed, cx).map(Some).map_err(Error::without_place)
    }

    fn solve_scored(&mut self, sum: &mut Sum, typed: &str, cx: &Context) -> Result<Option<Answer>> {
        let mut list = sum.list(cx.options.moves, cx);
        let (game, position) = sum.term(0);
        let Some(cell) = scored::cell(game, position, typed, cx) else { return Ok(None) };
        let cells = std::slice::from_ref(&cell);
        if !self.is_past_table(game, cells) && is_in_reach(game, position, false, cx) {
            return Ok(None);
        }
        self.learn(game, cells, cx)?;
        let guess = self.find(game, &cell).and_then(|formula| formula.guess.as_ref());
        let answer = guess
            .ok_or_else(|| Error::new(NO_FORMULA))
            .and_then(|guess| scored::answer(game, (position, &cell), guess, &mut list, REACH, cx));
        match answer {
            Ok(answer) => {
                let moves = list.finish(|place, step| sum.whole(place, step));
                Ok(Some(self.explained(Answer { moves, ..answer }, cx)))
            }
            Err(reason) => {
                cx.note(format!("No guess answers this: {reason}."));
                Ok(None)
            }
        }
    }

    fn answer(&self, sum: &mut Sum, guessed: &[Option<Estimate>], cx: &Context) -> Result<Answer> {
        let mut answer = Answer::default();
        let mut targets = vec![Estimate::Outcome(Outcome::P)];
        if let [Some(Estimate::Outcome(outcome))] = guessed {
            answer.outcome = Some(*outcome);
        } else {
            let value = |(place, estimate): (usize, &Option<Estimate>)| match estimate {
                Some(Estimate::Value(value)) => Ok(Value::Nimber(value.clone())),
                _ => sum::value(sum, place, cx),
            };
            let values: Vec<_> = guessed.iter().enumerate().map(value).collect::<Result<_>>()?;
            let Value::Nimber(total) = values.iter().sum() else {
                return Err(Error::new(
                    "a guessed value does not add to a term whose play can repeat",
                ));
            };
            let values = || values.iter().map(|value| value.nimber().unwrap_or_default());
            targets = values().map(|value| Estimate::Value(value ^ &total)).collect();
            let part = |(position, value)| Part { position, grundy: Some(value), value: None };
            answer.parts = sum.texts.iter().cloned().zip(values()).map(part).collect();
            (answer.outcome, answer.grundy) =
                (Some(Outcome::from_win(!total.is_zero())), Some(total));
        }
        let mut list = sum.list(cx.options.moves, cx);
        if answer.outcome == Some(Outcome::N) && !list.is_full() {
            answer.unless_stopped(self.winning_moves(sum, guessed, &targets, &mut list, cx))?;
            answer.moves = list.finish(|place, step| sum.whole(place, step));
        }
        Ok(self.explained(answer, cx))
    }

    fn explained(&self, mut answer: Answer, cx: &Context) -> Answer {
        answer.method = "guessed formula";
        let guesses = self.0.iter().filter_map(|formula| formula.guess.as_ref());
        if cx.options.explain {
            answer.explanation = guesses.map(Guess::to_string).collect::<Vec<_>>().join("\n\n");
        } else if !cx.in_batch {
            guesses.for_each(|guess| cx.note(in_brief(guess)));
        }
        answer
    }

    fn winning_moves(
        &self,
        sum: &mut Sum,
        guessed: &[Option<Estimate>],
        targets: &[Estimate],
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<()> {
        let mut is_complete = true;
        for (place, target) in targets.iter().enumerate() {
            let (game, position) = sum.summand(place)?;
            list.term = place;
            if list.is_full() {
                return Ok(());
            } else if let (None, Estimate::Value(value)) = (&guessed[place], target) {
                game.moves_to(position, value, list, cx)?;
                continue;
            }
            // A rule may be unable to list the moves of a huge position at all.
            let brief = cx.trial(REACH);
            let mut options = MoveList::new(MAX_OPTIONS, 0, &brief);
            is_complete &= game.moves(position, &mut options, &brief).is_ok() && !options.is_full();
            for step in options.finish(|_, step| step) {
                if list.is_full() {
                    break;
                }
                cx.budget.spend(1)?;
                let after =
                    game.read(&step.to, cx).ok().and_then(|after| cells(game, after, &step.to, cx));
                let estimate = after.and_then(|cells| self.estimate(game, &cells, false).ok());
                is_complete &= estimate.is_some();
                list.extend((estimate.as_ref() == Some(target)).then_some(step))?;
            }
        }
        if !is_complete && !list.is_full() {
            cx.note("Winning moves may be missing: not every move could be tried on the formula.");
        } else if list.is_empty() && !cx.options.misere {
            cx.note("By the formula no move wins, so the formula is wrong near this position.");
        }
        Ok(())
    }

    fn find(&self, game: &dyn OpenGame, cell: &[u64]) -> Option<&Formula> {
        self.0.iter().find(|known| known.game == game.name() && known.coordinates == cell.len())
    }

    /// Once a batch has needed a formula, its later lines do not each wait for [`REACH`].
    fn is_past_table(&self, game: &dyn OpenGame, cells: &[Vec<u64>]) -> bool {
        cells.iter().any(|cell| {
            let guess = self.find(game, cell).and_then(|formula| formula.guess.as_ref());
            guess.is_some_and(|guess| cell.iter().zip(guess.checked_to()).any(|(c, end)| c > end))
        })
    }

    fn learn(&mut self, game: &mut dyn OpenGame, cells: &[Vec<u64>], cx: &Context) -> Result<()> {
        for cell in cells {
            if self.find(game, cell).is_none() {
                // A game that cannot be tabulated reports its own error when it is solved.
                let table = tables::growing(game, &vec![0; cell.len()], cx).ok();
                cx.budget.spend(0)?;
                let mut guess = None;
                if let Some(table) = table
                    && let Ok(Some(fitted)) =
                        tables::for_fitting(&table, usize::MAX, values::subject(game), cx)
                {
                    let mut rules = Beyond::new(game, Region::of(&table.extent), cx);
                    guess =
                        Guesser::new().limits(cx.limits()).rules(&mut rules).table(&fitted)?.guess;
                }
                let game = game.name().to_owned();
                self.0.push(Formula { game, coordinates: cell.len(), guess });
            }
        }
        Ok(())
    }

    /// What the formulas say of the sum of `cells`, or why they say nothing.
    fn estimate(
        &self,
        game: &dyn OpenGame,
        cells: &[Vec<u64>],
        needs_value: bool,
    ) -> std::result::Result<Estimate, String> {
        let mut total = Natural::ZERO;
        for cell in cells {
            let guess = self.find(game, cell).and_then(|formula| formula.guess.as_ref());
            let guess = guess.ok_or(NO_FORMULA)?;
            if !guess.explains_values() && cells.len() == 1 && !needs_value {
                let loses = guess.losing(cell).map_err(|error| error.to_string())?;
                return Ok(Estimate::Outcome(Outcome::from_win(!loses)));
            }
            total ^= &Natural::from(guess.grundy(cell).map_err(|error| error.to_string())?);
        }
        Ok(Estimate::Value(total))
    }
}

fn is_in_reach(game: &mut dyn OpenGame, position: Id, is_sum: bool, cx: &Context) -> bool {
    let options = cx.options.clone().moves(0).explain(false);
    let mut trial = cx.trial(REACH);
    trial.options = &options;
    if is_sum {
        return sum::value(&mut Sum::alone(game, position), 0, &trial).is_ok();
    }
    sum::solve_alone(game, position, &trial).is_ok_and(|answer| answer.outcome.is_some())
}

/// The cells of the game's table whose sum is the position. Misère play has no sums.
fn cells(game: &mut dyn Summand, position: Id, typed: &str, cx: &Context) -> Option<Vec<Vec<u64>>> {
    let parts = if cx.options.misere { vec![position] } else { game.parts(position) };
    let parts: Vec<_> = parts.into_iter().map(|part| game.write(part)).collect();
    let coordinates = |text: &str| -> Option<Vec<u64>> {
        numbers::naturals(text).ok()?.iter().map(Natural::to_u64).collect()
    };
    let mut names = |cell: &[u64], part: &str| {
        game.cell(cell, cx).is_ok_and(|at| at.is_some_and(|at| game.write(at) == part))
    };
    // A state with hidden parts is in the table under the numbers that `start` makes it from.
    // Those are usually its first ones, and otherwise the ones that were typed.
    let by_part = |part: &String| {
        let state = coordinates(part)?;
        let mut starts = (1..=state.len().min(3)).rev().map(|width| &state[..width]);
        starts.find(|cell| names(cell, part)).map(<[u64]>::to_vec)
    };
    parts.iter().map(by_part).collect::<Option<_>>().or_else(|| {
        let typed = coordinates(typed)?;
        let width = typed.len().checked_div(parts.len()).filter(|&width| width > 0)?;
        let cells: Vec<_> = typed.chunks(width).map(<[u64]>::to_vec).collect();
        let agree = cells.iter().zip(&parts).all(|(cell, part)| names(cell, part));
        (agree && cells.len() == parts.len()).then_some(cells)
    })
}

fn in_brief(guess: &Guess) -> String {
    let end = super::report::corner(guess.checked_to());
    columns::sentence(&format!("the guess, confirmed up to {end}, is {}", guess.formula()))
}
