//! The misère quotient of a game's heaps.

use sg_core::{Budget, Natural};
use sg_heap::{Misere, Rules};
use sg_misere::{Element, FormSolver, Quotient};

use super::parts::Parts;
use super::terms::{Term, summand};
use crate::answer::{Context, Growth};
use crate::game::misere::{Failure, Numbered};
use crate::game::{OpenGame, not_impartial};
use crate::text::{Error, Result};

/// How far an analysis is to go.
pub(crate) struct Goal<'a> {
    pub(crate) last: u64,
    pub(crate) budget: &'a Budget,
    /// The most nodes for a second check of the last quotient.
    pub(crate) checking: u64,
    /// Hears of each heap at which the quotient grows.
    pub(crate) grown: &'a mut dyn FnMut(Growth),
}

/// The last quotient that an analysis reached.
pub(crate) struct Reached {
    pub(crate) quotient: Quotient,
    /// The elements of the heaps from 0, where those are not the quotient's own heaps. `None` is
    /// a size that is no valid state.
    pub(crate) listed: Option<Vec<Option<Element>>>,
    /// What ended the analysis short of its goal.
    pub(crate) end: Option<sg_misere::Error>,
    pub(crate) verified: bool,
}

impl Reached {
    pub(crate) fn element(&self, heap: u64) -> Option<Element> {
        match &self.listed {
            Some(listed) => *listed.get(usize::try_from(heap).ok()?)?,
            None => self.quotient.heap(heap),
        }
    }
}

pub(crate) fn analyse(game: &mut dyn OpenGame, mut goal: Goal, cx: &Context) -> Result<Reached> {
    let refusal = not_impartial(game.name());
    match game.summand().ok_or(refusal)?.heap_rules() {
        Some(rules) => of_rules(rules, &mut goal),
        None => of_cells(game, &mut goal, cx),
    }
}

fn of_rules(rules: &Rules, goal: &mut Goal) -> Result<Reached> {
    let (mut analysis, mut told) = (rules.misere_analysis(), 0);
    let mut extend = || loop {
        // Short steps, so that growth is told as it happens.
        let done = analysis.quotient().last_heap();
        let end = analysis.extend(goal.last.min(done + 1 + done / 256), goal.budget);
        let quotient = analysis.quotient();
        quotient.stages()[told..].iter().for_each(|&stage| (goal.grown)(Growth::of(stage)));
        told = quotient.stages().len();
        if end.is_err() || quotient.period().is_some() || quotient.last_heap() >= goal.last {
            return end;
        }
        goal.budget.fit(analysis.bytes()).and_then(|()| goal.budget.spend(0))?;
    };
    let mut end = extend().err();
    let quotient = analysis.into_quotient();
    let verified = goal.verified(&mut end, |budget| quotient.verify(rules, budget))?;
    Ok(Reached { quotient, listed: None, end, verified })
}

/// A heap is the position of a table's cell.
fn of_cells(game: &mut dyn OpenGame, goal: &mut Goal, cx: &Context) -> Result<Reached> {
    let (name, games) = (game.name().to_owned(), &mut [game]);
    let games = Parts::new(games, cx);
    let (mut numbered, mut heaps, mut end) = (Numbered::new(&games, false), Vec::new(), None);
    for heap in 0..=goal.last {
        let order = numbered.quotient().order();
        let mut cover = || {
            goal.budget
                .fit(numbered.bytes() + 64 * heaps.len())
                .and_then(|()| goal.budget.spend(1))?;
            let parts = games.of_cell(&[heap]).map_err(|error| not_a_heap(&name, heap, error))?;
            match numbered.cover(parts.as_deref().unwrap_or_default(), goal.budget) {
                Ok(()) => Ok(Ok(parts)),
                Err(Failure::Quotient(error)) => Ok(Err(error)),
                Err(Failure::Game(error)) => Err(games.error(error)),
            }
        };
        match cover()
            .or_else(|error: Error| error.stop().map(|stop| Err(stop.into())).ok_or(error))?
        {
            Ok(parts) => heaps.push(parts),
            Err(error) => {
                end = Some(error);
                break;
            }
        }
        if let Some(&stage) =
            numbered.quotient().stages().last().filter(|stage| stage.order > order)
        {
            (goal.grown)(Growth { heap, ..Growth::of(stage) });
        }
    }
    let listed = heaps.iter().map(|parts| numbered.element(parts.as_ref()?)).collect();
    let verified = goal.verified(&mut end, |budget| numbered.verify(budget))?;
    Ok(Reached { quotient: numbered.quotient().clone(), listed: Some(listed), end, verified })
}

fn not_a_heap(game: &str, heap: u64, error: Error) -> Error {
    if heap > 0 || error.stop().is_some() || error.place().is_some() {
        return error;
    }
    Error::new(format!("a quotient is of heaps, and one number is no position of {game}"))
        .with_hint("`solve --misere` takes any impartial position")
}

impl Goal<'_> {
    /// Whether the second check has ended. One that was cut short by the caller's limits is an end.
    fn verified(
        &self,
        end: &mut Option<sg_misere::Error>,
        verify: impl FnOnce(&Budget) -> std::result::Result<bool, sg_misere::Error>,
    ) -> Result<bool> {
        let (limits, is_required) = (self.budget.remaining(), self.checking == u64::MAX);
        if self.checking == 0 {
            return Ok(false);
        }
        match verify(&if is_required { limits } else { limits.nodes(self.checking) }.start()) {
            Ok(true) => Ok(true),
            Ok(false) => Err(Error::new("the quotient fails its check against the rules")
                .with_hint("unless the rules change from call to call, this is a bug in Grundy")),
            Err(error) => {
                *end = end.take().or(is_required.then_some(error));
                Ok(false)
            }
        }
    }
}

/// The genus of each heap in Conway's notation, such as `4^146`, and what ended the list early.
pub(crate) fn genera(
    game: &mut dyn OpenGame,
    heaps: &[Natural],
    cx: &Context,
) -> Result<(Vec<String>, Option<Error>)> {
    let mut misere = summand(game)?.heap_rules().cloned().map(Misere::new);
    let mut found = Vec::new();
    for heap in heaps {
        match genus(game, misere.as_mut(), heap, cx) {
            Ok(genus) => found.push(genus),
            Err(error) => return Ok((found, Some(error))),
        }
    }
    Ok((found, None))
}

fn genus(
    game: &mut dyn OpenGame,
    misere: Option<&mut Misere>,
    heap: &Natural,
    cx: &Context,
) -> Result<String> {
    let position = game.read(&heap.to_string(), cx).map_err(Error::without_place)?;
    let exponents = if let Some(misere) = misere {
        misere.set_limits(cx.limits());
        misere.genus(std::slice::from_ref(heap))?
    } else {
        let games: &mut [&mut dyn OpenGame] = &mut [&mut *game];
        let games = Parts::new(games, cx);
        let parts = games.of(Term { game: 0, position })?;
        FormSolver::new(&games).genus(&parts, &cx.budget).map_err(|error| games.error(error))?
    };
    let value = summand(game)?.value(position, cx)?.and_then(|value| value.nimber());
    let value = value.ok_or_else(|| Error::new(format!("heap {heap} has no Grundy value")))?;
    let separator = if exponents.iter().all(|&exponent| exponent < 10) { "" } else { "," };
    let exponents: Vec<_> = exponents.iter().map(u64::to_string).collect();
    Ok(format!("{value}^{}", exponents.join(separator)))
}
