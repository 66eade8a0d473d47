//! What an impartial game knows without a search.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;
use std::time::Duration;

use sg_core::{Game, Natural, Outcome};
use sg_nim::Tally;
use sg_search::cluster::Search;

use super::at::At;
use super::notation::Notation;
use super::open::{self, Verdict};
use crate::answer::{Answer, Context, Move, MoveList, Period, PeriodOptions, Setting, Table};
use crate::text::columns::{self, short};
use crate::text::{Error, Result};

/// The most options whose values an explanation works out.
const MAX_OPTIONS_EXPLAINED: usize = 200;

/// How the game `G` is solved, with what has been learned so far.
///
/// Two methods give Grundy values, and with them sums, `table`, `guess` and `count`. Each of
/// the others is a capability that replaces a general method or a refusal. Where play can repeat,
/// fail with a [cycle](Error::into_cycle), and the position is explored into a graph.
pub(crate) trait Theorem<G: Game + Notation<G::Position, G::Move>>: Sized + 'static {
    /// False for a game that is only [solved](Self::solve) alone, because its position holds
    /// the mover or a score. It has no values, and so joins no sum.
    const IS_IMPARTIAL: bool = true;

    /// The name of what gave the last value.
    fn method(&self) -> &'static str;

    /// The Grundy value in normal play.
    fn value(&mut self, at: At<G>) -> Result<Natural>;

    /// Lists the moves to positions of Grundy value `target`.
    fn moves_to(&mut self, at: At<G>, target: &Natural, list: &mut MoveList) -> Result<()> {
        moves_by_value(self, at, target, list)
    }

    /// Why the position has its value. Lines of columns start with two spaces.
    fn explain(&mut self, at: At<G>) -> Result<String> {
        explain_options(self, at)
    }

    /// The answer in normal play. Its moves go into `list`.
    fn solve(&mut self, at: At<G>, list: &mut MoveList) -> Result<Answer> {
        solve_by_value(self, at, list)
    }

    /// Whether these options make a difference to the game.
    fn heeds(&self, _game: &G, _setting: Setting) -> bool {
        false
    }

    /// What [`solve`](Self::solve) says of a batch's line with no moves and no explanation, if
    /// that takes less time than a look at the clock.
    fn at_once(&self, _text: &str) -> Option<Verdict> {
        None
    }

    /// The answer in misère play for a sum of this game's terms. With `None` it is searched.
    fn solve_misere(&mut self, _terms: &[At<G>], _list: &mut MoveList) -> Result<Option<Answer>> {
        Ok(None)
    }

    /// Visits what each move leaves, until that breaks. A search takes them in any order.
    fn for_each_option(
        &self,
        at: At<G>,
        visit: &mut dyn FnMut(&G::Position) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        at.for_each_move(&mut |_, to| visit(to))
    }

    /// Whether misère play follows from the normal values, by misère Nim's rule.
    fn is_tame(&self) -> bool {
        false
    }

    /// The rules, if they take from a heap and break it. Its misère quotient then has a theorem.
    fn heap_rules(&self) -> Option<&sg_heap::Rules> {
        None
    }

    /// Whether play can repeat, where a misère search might not notice.
    fn can_repeat(&mut self, _at: At<G>) -> Result<bool> {
        Ok(false)
    }

    /// Smith's value, if the game knows its own graph and play can repeat.
    fn loopy_value(&mut self, _at: At<G>) -> Result<Option<sg_graph::Value>> {
        Ok(None)
    }

    /// Where there is a [`loopy_value`](Self::loopy_value): [merges](MoveList::merge) the moves
    /// that leave `outcome`, a loss or a draw, beside other terms of value `rest`.
    fn loopy_moves(
        &mut self,
        _at: At<G>,
        _rest: &sg_graph::Value,
        _outcome: Outcome,
        _list: &mut MoveList,
    ) -> Result<()> {
        Ok(())
    }

    /// Pushes the values of the table's cells, in order. After a limit, the cells so far count.
    fn table(&mut self, game: &G, table: &mut Table, cx: &Context) -> Result<()> {
        table_by_cell(self, game, table, cx)
    }

    /// The same for misère Grundy values. With `false` they are searched.
    fn misere_table(&mut self, _game: &G, _table: &mut Table, _cx: &Context) -> Result<bool> {
        Ok(false)
    }

    /// How many heaps of these sizes have each value, and how that is known without a table.
    fn tally(
        &mut self,
        _sizes: &RangeInclusive<Natural>,
        _cx: &Context,
    ) -> Result<Option<(Tally, String)>> {
        Ok(None)
    }

    /// The period of the values of the game called `name`.
    fn period(&mut self, name: &str, _options: &PeriodOptions, _cx: &Context) -> Result<Period> {
        Err(no_period(name))
    }

    /// See [`Solver::checkpoint`](crate::Solver::checkpoint).
    fn checkpoint(&mut self, _path: &Path, _every: Duration, _cx: &Context) -> Result<()> {
        Err(open::no_checkpoint())
    }

    /// The position as a search for a cluster.
    fn into_search(self, _at: At<G>) -> Result<Option<Search>> {
        Ok(None)
    }
}

fn no_period(game: &str) -> Error {
    Error::new(format!("no theorem proves a period for {game}"))
        .with_hint("`period` takes subtraction and octal games; `guess` takes any game")
}

/// Answers from the Grundy value: the winning moves are those to value zero.
pub(crate) fn solve_by_value<G: Game + Notation<G::Position, G::Move>>(
    theorem: &mut impl Theorem<G>,
    at: At<G>,
    list: &mut MoveList,
) -> Result<Answer> {
    let value = theorem.value(at)?;
    let mut answer = Answer::proved(Outcome::from_win(!value.is_zero()), theorem.method());
    answer.grundy = Some(value);
    if answer.outcome == Some(Outcome::N) && !list.is_full() {
        answer.unless_stopped(theorem.moves_to(at, &Natural::ZERO, list))?;
    }
    if at.cx.options.explain && answer.stopped.is_none() {
        answer.explanation =
            answer.unless_stopped(at.check_time().and_then(|()| theorem.explain(at)))?;
    }
    Ok(answer)
}

/// Lists the moves to a value by finding the value of each option.
pub(crate) fn moves_by_value<G: Game + Notation<G::Position, G::Move>>(
    theorem: &mut impl Theorem<G>,
    at: At<G>,
    target: &Natural,
    list: &mut MoveList,
) -> Result<()> {
    at.list_where(list, &mut |to| {
        Ok(theorem.value(at.with(to)).map_err(|error| at.out_of_reach(error))? == *target)
    })
}

/// Fills a table with the value of each cell's position.
pub(crate) fn table_by_cell<G: Game + Notation<G::Position, G::Move>>(
    theorem: &mut impl Theorem<G>,
    game: &G,
    table: &mut Table,
    cx: &Context,
) -> Result<()> {
    fill(table, cx, &mut |cell| {
        let Some(position) = &game.cell(cell, cx)? else { return Ok(None) };
        theorem.value(At { game, position, cx }).map(Some)
    })
}

type CellValue<'a> = dyn FnMut(&[u64]) -> Result<Option<Natural>> + 'a;

fn fill(table: &mut Table, cx: &Context, value: &mut CellValue) -> Result<()> {
    table.fill(cx, |cell| {
        let Some(value) = value(cell)? else { return Ok(None) };
        value.to_u64().map(Some).ok_or_else(|| Error::new("a value is too large for a table"))
    })
}

/// The definition at work: each option with its value, and their mex.
pub(crate) fn explain_options<G: Game + Notation<G::Position, G::Move>>(
    theorem: &mut impl Theorem<G>,
    at: At<G>,
) -> Result<String> {
    let steps = at.first_moves(MAX_OPTIONS_EXPLAINED + 1)?;
    let mut value = |option: Option<usize>| {
        theorem.value(option.map_or(at, |option| at.with(&steps[option].1)))
    };
    explain_mex(steps.len(), &mut value, &|option| at.written(&steps[option].0, &steps[option].1))
}

/// `value_of` gives the value of one of `count` options, or with `None` that of the position.
fn explain_mex(
    count: usize,
    value_of: &mut dyn FnMut(Option<usize>) -> Result<Natural>,
    step: &dyn Fn(usize) -> Move,
) -> Result<String> {
    if count == 0 {
        return Ok("There is no move, so the value is mex {} = 0.".to_owned());
    }
    let value = short(value_of(None)?);
    if count > MAX_OPTIONS_EXPLAINED {
        return Ok(format!("The value {value} is the mex of the options' values."));
    }
    let (mut rows, mut values) = (Vec::new(), Vec::new());
    for option in 0..count {
        let value = value_of(Some(option))?;
        if rows.len() < columns::MAX_ROWS {
            let step = step(option);
            rows.push(vec![short(step.label), short(step.to), format!("value {}", short(&value))]);
        }
        values.push(value);
    }
    if count > rows.len() {
        rows.push(vec![format!("and {} more", count - rows.len())]);
    }
    values.sort_unstable();
    values.dedup();
    let set = values.iter().map(short).collect::<Vec<_>>().join(", ");
    let mex = format!("mex {{{set}}} = {value}, the least value that no option has.");
    Ok(format!("{}\n\n{mex}", columns::align(&rows)))
}
