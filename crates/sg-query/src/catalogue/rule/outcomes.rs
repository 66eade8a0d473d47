//! A rule with two sides or an `ending`, which has outcomes and no Grundy values.
//!
//! One state is searched to its first winning move. A sum would be the product of its parts to
//! that search, so where there is one, or play splits into one, partizan values are tried first.

use std::sync::Arc;

use sg_core::{Outcome, Stop};
use sg_rules::{AnyState, Kind, Side};

use super::decision::{Decisions, Turn, by_sign};
use super::script::{Script, find_typed};
use super::sums::Sums;
use crate::answer::{Answer, Context, Move, MoveList, Setting, Table};
use crate::game::cells::{Cells, Exits, Shape, Site, Subject};
use crate::game::{Id, OpenGame, Opened};
use crate::sum::solve_alone;
use crate::text::{Error, Result};

pub(super) fn open(script: Arc<dyn Script>, cx: &Context) -> Opened {
    let (rules, sums) = (script.rules(), Sums(Arc::clone(&script)));
    let has_values = rules.kind() == Kind::Partizan && !rules.has_ending();
    if has_values && cx.wants_values {
        return sums.open();
    }
    Box::new(Outcomes {
        alone: Decisions::without_sums(Arc::clone(&script)),
        valued: has_values.then(|| sums.clone().open()),
        together: Decisions::new(script),
        sums,
        positions: Vec::new(),
        has_draws: false,
        is_past_table: false,
    })
}

struct Outcomes {
    sums: Sums,
    alone: Decisions,
    /// The same game with values, until those fail.
    valued: Option<Opened>,
    together: Decisions,
    /// Each with its result, if it has ended.
    positions: Vec<(Turn, Option<Outcome>)>,
    /// Whether a cell of a table was drawn, and whether the cells now asked for are in none.
    has_draws: bool,
    is_past_table: bool,
}

impl Outcomes {
    fn script(&self) -> &dyn Script {
        &*self.sums.0
    }

    fn check_play(&self, cx: &Context) -> Result<()> {
        if cx.options.misere && self.script().rules().has_ending() {
            return Err(Error::new(format!(
                "{} has an `ending`, so it has no misère play",
                self.name()
            ))
            .with_hint("let `ending` say who has won"));
        }
        Ok(())
    }

    fn hold(&mut self, (mut sum, side): Turn) -> Result<Id> {
        if sum.len() > 1 && self.script().rules().has_ending() {
            sum = vec![self.script().only(sum, "a game with an `ending`")?];
        }
        let result = self.script().last_score(&sum, side)?.map(by_sign);
        self.positions.push(((sum, side), result));
        Ok(Id::at(self.positions.len() - 1))
    }

    /// The first `most` legal moves.
    fn legal(&self, id: Id, most: usize, cx: &Context) -> Result<Vec<Move>> {
        let (turn, None) = &self.positions[id.place()] else { return Ok(Vec::new()) };
        let steps = self.script().steps(&turn.0, turn.1, most, cx)?;
        let written = |step| {
            cx.budget.spend(0)?;
            Ok(self.alone.written(turn, step))
        };
        steps.iter().map(written).collect()
    }

    /// The answer by partizan values, unless the game has none or they are out of reach.
    fn by_values(&mut self, (sum, side): &Turn, cx: &Context) -> Result<Option<Answer>> {
        let Some(game) = self.valued.as_mut().filter(|_| !cx.options.misere) else {
            return Ok(None);
        };
        game.forget_positions();
        let position = game.read(&self.sums.0.write_turn(sum, *side), cx)?;
        match solve_alone(&mut **game, position, cx) {
            Err(error) if matches!(error.stop(), None | Some(Stop::Memory)) => {
                self.valued = None;
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    fn answer(&mut self, turn: &Turn, list: &mut MoveList, cx: &Context) -> Result<Answer> {
        if let Some(answer) = self.alone.unless_split(&turn.0, |it| it.solve(turn, list, cx))? {
            return Ok(answer);
        }
        let Some(mut answer) = self.by_values(turn, cx)? else {
            return self.together.solve(turn, list, cx);
        };
        let name = self.name().len() + 1;
        let unnamed = |step: Move| Move { to: step.to[name..].to_owned(), ..step };
        let listed = list.extend(std::mem::take(&mut answer.moves).into_iter().map(unnamed));
        answer.unless_stopped(listed)?;
        self.script().report(cx);
        Ok(answer)
    }

    fn outcome(&mut self, sum: &[AnyState], side: Side, cx: &Context) -> Result<Outcome> {
        if let Some(verdict) = self.alone.unless_split(sum, |it| it.decide(sum, side, cx))? {
            return Ok(verdict.outcome);
        }
        let options = cx.options.clone().moves(0).explain(false).limits(cx.limits());
        let answer = self.by_values(&(sum.to_vec(), side), &Context::new(&options))?;
        match answer.and_then(|answer| answer.outcome) {
            Some(outcome) => Ok(outcome),
            None => Ok(self.together.decide(sum, side, cx)?.outcome),
        }
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    fn sign(&mut self, sum: &[AnyState], side: Side, cx: &Context) -> Result<i64> {
        let outcome = self.outcome(sum, side, cx)?;
        self.has_draws |= outcome == Outcome::Draw && !self.is_past_table;
        Ok(i64::from(outcome == Outcome::N) - i64::from(outcome == Outcome::P))
    }
}

fn first_mover(cx: &Context) -> Side {
    cx.options.turn.unwrap_or_default()
}

impl OpenGame for Outcomes {
    fn name(&self) -> &str {
        self.script().name()
    }

    fn heeds(&self, setting: Setting) -> bool {
        match setting {
            Setting::Weak | Setting::WeakMisere | Setting::Guess => true,
            Setting::Turn => self.script().rules().has_sides(),
            _ => self.script().heeds(setting),
        }
    }

    fn forget_positions(&mut self) {
        self.positions.clear();
    }

    fn read(&mut self, text: &str, cx: &Context) -> Result<Id> {
        self.check_play(cx)?;
        self.hold(self.script().read_turn(text, first_mover(cx))?)
    }

    fn write(&self, id: Id) -> String {
        let (sum, side) = &self.positions[id.place()].0;
        self.script().write_turn(sum, *side)
    }

    fn picture(&self, _: Id) -> String {
        String::new()
    }

    fn player(&self, id: Id) -> Option<&str> {
        let side = self.positions[id.place()].0.1;
        self.script().rules().has_sides().then(|| ["Left", "Right"][side as usize])
    }

    fn result(&self, id: Id) -> Option<Outcome> {
        self.positions[id.place()].1
    }

    fn moves(&self, id: Id, list: &mut MoveList, cx: &Context) -> Result<()> {
        list.extend(self.legal(id, list.room(), cx)?)
    }

    fn typed(&self, id: Id, typed: &str, cx: &Context) -> Result<Option<Move>> {
        let mut moves = self.legal(id, usize::MAX, cx)?;
        Ok(Some(moves.swap_remove(find_typed(&moves, typed)?)))
    }

    fn solve(&mut self, terms: &[Id], list: &mut MoveList, cx: &Context) -> Result<Option<Answer>> {
        let [id] = terms else { return Ok(None) };
        let turn = self.positions[id.place()].0.clone();
        let mover = self.script().rules().has_sides().then_some(turn.1);
        self.answer(&turn, list, cx).map(|answer| Some(Answer { turn: mover, ..answer }))
    }

    fn scores(&mut self, table: &mut Table, cx: &Context) -> Result<bool> {
        self.check_play(cx)?;
        cx.note(
            "The game has no Grundy values: 1 is a win for the player to move, -1 a loss and 0 a \
             draw.",
        );
        table.fill_scores(cx, |cell| {
            let sum = self.script().cell(cell)?;
            sum.map(|sum| self.sign(&sum, first_mover(cx), cx)).transpose()
        })?;
        Ok(true)
    }

    fn cells(&mut self) -> Option<&mut dyn Cells> {
        Some(self)
    }
}

impl Cells for Outcomes {
    fn locate(&mut self, cell: &[i64], shape: Shape, cx: &Context) -> Result<Option<Id>> {
        self.check_play(cx)?;
        self.sums.at(cell, shape, cx)?.map(|sum| self.hold((sum, first_mover(cx)))).transpose()
    }

    fn exits(&self, from: &Site, shape: Shape, most: usize, cx: &Context) -> Result<Exits> {
        let no_move = if cx.options.misere { 1 } else { -1 };
        self.sums.exits(from, (first_mover(cx), no_move), shape, most, cx)
    }

    fn subject(&self) -> Subject {
        if self.has_draws { Subject::Scores } else { Subject::Winners }
    }

    fn score(&mut self, id: Id, cx: &Context) -> Result<Option<i64>> {
        let (sum, side) = self.positions[id.place()].0.clone();
        self.sign(&sum, side, cx).map(Some)
    }

    fn forgive(&mut self, forgives: bool) {
        self.is_past_table = forgives;
        self.script().forgive(forgives);
    }
}
