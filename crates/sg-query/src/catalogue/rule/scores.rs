//! A rule with `scored_moves`.
//!
//! A table of every state's score is the quickest where states are few or play is long, and the
//! search where it can prune many. Which holds shows only in the work, so the table goes first,
//! and if it grows wide the two take turns that double in length. Both keep what they have found.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use sg_core::{Outcome, Stop};
use sg_rules::{AnyState, ErrorKind, Scorer, Side};

use super::decision::by_sign;
use super::file::axes;
use super::script::{Script, find_typed};
use super::searched::{MEANING, Searcher, label};
use super::sums::Sums;
use crate::answer::{Answer, Context, Move, MoveList, SearchOptions, Setting, Table};
use crate::game::cells::{Cells, Exits, Shape, Site, Subject};
use crate::game::{Id, OpenGame, Opened};
use crate::text::columns::{self, short};
use crate::text::{Error, Result};

const METHOD: &str = "dynamic programming";
/// The table's first turn. With `--weak` the search has more to gain, and comes sooner.
const FIRST_TURN: Duration = Duration::from_millis(400);
const FIRST_WEAK_TURN: Duration = Duration::from_millis(20);
/// A game with a longer line of play is all transpositions, and no search prunes it well.
const MAX_SEARCHED_LINE: usize = 256;
/// A table is dense while a state takes no more, and is then left alone up to this many states.
const DENSE_BYTES: usize = 40;
const MAX_DENSE_STATES: usize = 1 << 24;
/// The most moves of a principal line that are found, and that an explanation shows.
const MAX_LINE: usize = 1000;
const SHOWN_LINE: usize = 10;

pub(super) fn open(script: Arc<dyn Script>) -> Opened {
    let scorer = Scorer::of(script.rules());
    Box::new(Scores {
        script,
        scorer,
        searcher: None,
        prefers_search: false,
        positions: Vec::new(),
    })
}

struct Scores {
    script: Arc<dyn Script>,
    scorer: Scorer,
    searcher: Option<Searcher>,
    /// Whether the search has beaten the table to an exact score.
    prefers_search: bool,
    /// Each with the last points of the player to move, if the game is over.
    positions: Vec<(AnyState, Option<i64>)>,
}

/// Whether an option is set that only the search has.
fn names_search(options: &SearchOptions) -> bool {
    *options != SearchOptions::new().weak(options.weak).analyze(options.analyze)
}

impl Scores {
    fn check_play(&self, cx: &Context) -> Result<()> {
        if !cx.options.misere {
            return Ok(());
        }
        Err(Error::new(format!("{} has scores, so it has no misère play", self.name()))
            .with_hint("--misere is for impartial games"))
    }

    fn hold(&mut self, sum: Vec<AnyState>, cx: &Context) -> Result<Id> {
        self.check_play(cx)?;
        let state = self.script.only(sum, "a game with scores")?;
        let last_points = match self.script.last_score(std::slice::from_ref(&state), Side::Left)? {
            None => self.legal(&state, 1, cx)?.is_empty().then_some(0),
            ended => ended,
        };
        self.positions.push((state, last_points));
        Ok(Id::at(self.positions.len() - 1))
    }

    /// The first `most` legal moves of a state that is not over, and where they lead.
    fn legal(&self, state: &AnyState, most: usize, cx: &Context) -> Result<Vec<(Move, AnyState)>> {
        let steps = self.script.steps(std::slice::from_ref(state), Side::Left, most, cx)?;
        let mut moves = Vec::new();
        for step in steps {
            cx.budget.spend(0)?;
            for to in step.leaves {
                let (points, again) = (step.points, step.again);
                let written = self.script.write(std::slice::from_ref(&to));
                let plain = Move::new(label(&*self.script, &to, points, again), written);
                moves.push((Move { points, again, ..plain }, to));
            }
        }
        Ok(moves)
    }

    fn moves_of(&self, id: Id, most: usize, cx: &Context) -> Result<Vec<Move>> {
        let (state, None) = &self.positions[id.place()] else { return Ok(Vec::new()) };
        Ok(self.legal(state, most, cx)?.into_iter().map(|(step, _)| step).collect())
    }

    /// The answer by whichever method gets there first.
    fn race(&mut self, state: &AnyState, list: &mut MoveList, cx: &Context) -> Result<Answer> {
        let (options, memory) = (&cx.options.search, cx.limits().memory_bytes());
        if names_search(options) || self.prefers_search {
            let answer = self.search(state, list.room(), (memory, None), cx)?;
            return self.searched(state, answer, list, cx);
        }
        let (mut turn, mut may_search) =
            (if options.weak { FIRST_WEAK_TURN } else { FIRST_TURN }, true);
        loop {
            let shared = if self.searcher.is_some() { memory / 4 } else { 0 };
            self.scorer.set_limits(cx.limits().memory(memory - shared).time(turn));
            let before = self.scorer.states();
            let score = self.scorer.score(state);
            cx.count("states", self.scorer.states().saturating_sub(before) as u64);
            let is_shallow = may_search && self.scorer.longest_line() <= MAX_SEARCHED_LINE;
            let share = match score.as_ref().map_err(sg_rules::Error::kind) {
                Ok(&score) => return self.tabled(state, score, list, cx),
                Err(ErrorKind::Stopped(Stop::Time)) => {
                    cx.budget.spend(0)?;
                    let states = self.scorer.states();
                    let is_dense =
                        self.scorer.bytes() / DENSE_BYTES < states && states < MAX_DENSE_STATES;
                    let has_room = self.scorer.bytes() < memory / 4 * 3;
                    (is_shallow && has_room && (options.weak || !is_dense))
                        .then_some((memory / 4, Some(turn)))
                }
                Err(ErrorKind::Stopped(Stop::Memory)) if is_shallow => {
                    self.scorer = Scorer::of(self.script.rules());
                    Some((memory, None))
                }
                Err(_) => {
                    return score
                        .map(|_| Answer::default())
                        .map_err(|error| self.script.error(&error));
                }
            };
            match share.map(|share| (self.search(state, list.room(), share, cx), share.1)) {
                Some((Ok(answer), _))
                    if answer.stopped != Some(Stop::Time) || cx.budget.spend(0).is_err() =>
                {
                    self.prefers_search = !options.weak;
                    return self.searched(state, answer, list, cx);
                }
                Some((Err(error), None)) => return Err(error),
                // The table will meet the same fault, unless it is only beyond the search.
                Some((Err(error), _)) if error.stop().is_none() => {
                    (may_search, self.searcher) = (false, None)
                }
                _ => {}
            }
            turn *= 2;
        }
    }

    fn search(
        &mut self,
        state: &AnyState,
        most: usize,
        share: (usize, Option<Duration>),
        cx: &Context,
    ) -> Result<Answer> {
        let searcher = Searcher::reusing(self.searcher.take(), &self.script, cx);
        self.searcher.insert(searcher).solve(state, most, share, cx)
    }

    /// Completes the search's answer, whose moves have no points yet and may repeat.
    fn searched(
        &self,
        state: &AnyState,
        mut answer: Answer,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<Answer> {
        // After a limit there is no time left, but the moves that were found still count.
        let calm = cx.options.clone().limits(sg_core::Limits::new());
        let legal = if answer.moves.is_empty() {
            Vec::new()
        } else {
            self.legal(state, usize::MAX, &Context::new(&calm))?
        };
        let mut points: FxHashMap<_, _> =
            legal.into_iter().map(|(step, _)| (step.label, step.points)).collect();
        let moves = std::mem::take(&mut answer.moves).into_iter();
        let moves =
            moves.filter_map(|step| Some(Move { points: points.remove(&step.label)?, ..step }));
        answer.unless_stopped(list.extend(moves))?;
        Ok(answer)
    }

    /// What a move is worth to the player who makes it, once the table has its state.
    fn worth(&mut self, to: &AnyState, points: i64, again: bool) -> Result<i64> {
        let rest = self.scorer.score(to).map_err(|error| self.script.error(&error))?;
        Ok(points.saturating_add(if again { rest } else { -rest }))
    }

    fn tabled(
        &mut self,
        state: &AnyState,
        score: i64,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<Answer> {
        let mut answer = Answer { score: Some(score), ..Answer::proved(by_sign(score), METHOD) };
        if !list.is_full() || cx.options.explain {
            let line = self.list_moves(state, score, list, cx);
            answer.principal_line = answer.unless_stopped(line)?;
        }
        Ok(answer)
    }

    /// Lists the best moves, or all for an analysis, and gives the principal line.
    fn list_moves(
        &mut self,
        state: &AnyState,
        score: i64,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<Vec<String>> {
        let mut first = None;
        for (step, to) in self.legal(state, usize::MAX, cx)? {
            let worth = self.worth(&to, step.points, step.again)?;
            if worth == score {
                first.get_or_insert_with(|| (step.label.clone(), to));
            }
            if worth == score || cx.options.search.analyze {
                list.extend([Move { score: Some(worth), outcome: Some(by_sign(worth)), ..step }])?;
            }
        }
        let (mut line, mut next) = (Vec::new(), first.filter(|_| !cx.options.search.weak));
        while let Some((label, to)) = next.take().filter(|_| line.len() < MAX_LINE) {
            cx.budget.spend(1)?;
            line.push(label);
            next = self.best_move(&to)?;
        }
        Ok(line)
    }

    /// The label and the state of a best move, unless the game is over.
    fn best_move(&mut self, state: &AnyState) -> Result<Option<(String, AnyState)>> {
        let (script, rules, mut found) = (Arc::clone(&self.script), self.script.rules(), Ok(None));
        if rules.ending(state).map_err(|error| script.error(&error))?.is_some() {
            return Ok(None);
        }
        let score = self.worth(state, 0, true)?;
        let listed = rules.options(state, Side::Left, false, &mut |step| {
            let (to, points, again) = (&step.parts[0], step.points, step.again);
            let named = || (label(&*script, to, points, again), to.clone());
            found = self.worth(to, points, again).map(|worth| (worth == score).then(named));
            if let Ok(None) = found { Continue(()) } else { Break(()) }
        });
        listed.map_err(|error| script.error(&error)).and(found)
    }
}

/// The start of the line, and what a score means.
fn explain(line: &[String]) -> String {
    let mut rows: Vec<_> = line.iter().take(SHOWN_LINE).map(|label| vec![short(label)]).collect();
    rows.extend((line.len() > SHOWN_LINE).then(|| vec!["and so on".to_owned()]));
    if rows.is_empty() {
        MEANING.to_owned()
    } else {
        format!("Best play:\n{}\n\n{MEANING}", columns::align(&rows))
    }
}

impl OpenGame for Scores {
    fn name(&self) -> &str {
        self.script.name()
    }

    fn heeds(&self, setting: Setting) -> bool {
        matches!(setting, Setting::Weak | Setting::Analyze | Setting::AlphaBeta | Setting::Guess)
            || self.script.heeds(setting)
    }

    fn forget_positions(&mut self) {
        self.positions.clear();
    }

    fn read(&mut self, text: &str, cx: &Context) -> Result<Id> {
        self.hold(self.script.read(text)?, cx)
    }

    fn write(&self, id: Id) -> String {
        self.script.write(std::slice::from_ref(&self.positions[id.place()].0))
    }

    fn picture(&self, _: Id) -> String {
        String::new()
    }

    fn player(&self, _: Id) -> Option<&str> {
        None
    }

    fn result(&self, id: Id) -> Option<Outcome> {
        self.positions[id.place()].1.map(by_sign)
    }

    fn last_points(&self, id: Id) -> Option<i64> {
        self.positions[id.place()].1.or(Some(0))
    }

    fn moves(&self, id: Id, list: &mut MoveList, cx: &Context) -> Result<()> {
        list.extend(self.moves_of(id, list.room(), cx)?)
    }

    fn typed(&self, id: Id, typed: &str, cx: &Context) -> Result<Option<Move>> {
        let mut moves = self.moves_of(id, usize::MAX, cx)?;
        Ok(Some(moves.swap_remove(find_typed(&moves, typed)?)))
    }

    fn solve(&mut self, terms: &[Id], list: &mut MoveList, cx: &Context) -> Result<Option<Answer>> {
        let [id] = terms else { return Ok(None) };
        if cx.options.search.analyze {
            list.want_all();
        }
        let (state, last_points) = self.positions[id.place()].clone();
        let answer = match last_points {
            Some(score) => {
                Ok(Answer { score: Some(score), ..Answer::proved(by_sign(score), METHOD) })
            }
            None => self.race(&state, list, cx),
        };
        self.script.report(cx);
        let mut answer = answer?;
        if cx.options.explain {
            let over = if last_points.is_some() { "The game is over.\n" } else { "" };
            answer.explanation = format!("{over}{}", explain(&answer.principal_line));
        }
        Ok(Some(answer))
    }

    fn scores(&mut self, table: &mut Table, cx: &Context) -> Result<bool> {
        self.check_play(cx)?;
        self.scorer.set_limits(cx.limits());
        let (script, scorer) = (&*self.script, &mut self.scorer);
        if let Some(rule) = script.rules().rule() {
            let axes = axes(rule, table.extent())?;
            table.hold_scores();
            let filled = scorer.table(&axes, |score| table.push_score(score));
            return filled.map(|()| true).map_err(|error| script.error(&error));
        }
        table.fill_scores(cx, |cell| {
            let Some(sum) = script.cell(cell)? else { return Ok(None) };
            let state = script.only(sum, "a game with scores")?;
            scorer.score(&state).map(Some).map_err(|error| script.error(&error))
        })?;
        Ok(true)
    }

    fn cells(&mut self) -> Option<&mut dyn Cells> {
        Some(self)
    }
}

impl Cells for Scores {
    fn locate(&mut self, cell: &[i64], shape: Shape, cx: &Context) -> Result<Option<Id>> {
        let sum = Sums(Arc::clone(&self.script)).at(cell, shape, cx)?;
        sum.map(|sum| self.hold(sum, cx)).transpose()
    }

    fn exits(&self, from: &Site, shape: Shape, most: usize, cx: &Context) -> Result<Exits> {
        Sums(Arc::clone(&self.script)).exits(from, (Side::Left, 0), shape, most, cx)
    }

    fn subject(&self) -> Subject {
        Subject::Scores
    }

    fn score(&mut self, id: Id, cx: &Context) -> Result<Option<i64>> {
        self.scorer.set_limits(cx.limits());
        let score = self.scorer.score(&self.positions[id.place()].0);
        score.map(Some).map_err(|error| self.script.error(&error))
    }

    fn forgive(&mut self, forgives: bool) {
        self.script.forgive(forgives);
    }
}
