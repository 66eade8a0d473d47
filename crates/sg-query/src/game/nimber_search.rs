//! The nimber search, in the place of a theorem.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Duration;

use sg_core::{Game, Natural, Nimber, Outcome};
use sg_search::Checkpoint;
use sg_search::cluster::Search;
use sg_search::impartial::{NimberSearch, NimberStats};

use super::at::At;
use super::impartial::with_theorem;
use super::notation::Notation;
use super::open::Opened;
use super::theorem::Theorem;
use super::{board_reasons, misere, score};
use crate::answer::{Answer, Context, MoveList, Setting, Table};
use crate::text::{Error, Result};

/// Opens an impartial game that has no theorem. `name` is the game as requests name it, such as
/// `cram:5x7`.
pub(crate) fn searched<G>(name: impl Into<String>, game: G) -> Opened
where
    G: Game<Position: Send + Sync> + Notation<G::Position, G::Move> + Clone + Send + Sync,
{
    let (name, search) = (name.into(), NimberSearch::new(game.clone()));
    with_theorem(name.clone(), game, Searched { name, search, file: None, checkpoint: None })
}

type Found<T, G> = std::result::Result<T, sg_core::Error<<G as Game>::Position>>;
type Question<'a, G> =
    dyn FnMut(&mut NimberSearch<G>, &[<G as Game>::Position]) -> Found<(), G> + 'a;

/// A search with a table that lasts from one request to the next.
struct Searched<G: Game> {
    name: String,
    search: NimberSearch<G>,
    /// The file of a checkpoint, and the time between saves, until a question takes it.
    file: Option<(PathBuf, Duration)>,
    /// It serves the first position that is asked about.
    checkpoint: Option<(G::Position, Checkpoint)>,
}

impl<G> Searched<G>
where
    G: Game<Position: Send + Sync> + Notation<G::Position, G::Move> + Clone + Send + Sync,
{
    /// Puts a question about the position to the search, within what is left of the limits.
    fn ask<T>(
        &mut self,
        at: At<G>,
        mut question: impl FnMut(&mut NimberSearch<G>, &[G::Position]) -> Found<T, G>,
    ) -> Result<T> {
        let mut answer = None;
        self.run(at, &mut |search, sum| question(search, sum).map(|found| answer = Some(found)))?;
        Ok(answer.expect("a question that does not fail has an answer"))
    }

    /// The part of [`ask`](Self::ask) that all questions share.
    fn run(&mut self, at: At<G>, question: &mut Question<G>) -> Result<()> {
        let (search, cx) = (&mut self.search, at.cx);
        search.set_limits(cx.limits());
        search.set_threads(cx.threads());
        if let Some((path, every)) = self.file.take() {
            let name = format!("{} {}", self.name, at.game.write(at.position));
            self.checkpoint = Some((at.position.clone(), Checkpoint::new(path, name).every(every)));
        }
        let sum = slice::from_ref(at.position);
        let answer = match self.checkpoint.as_ref().filter(|(first, _)| first == at.position) {
            Some((_, checkpoint)) => {
                search.saving(sum, checkpoint, |it| question(it, sum)).map_err(score::unsaved)?
            }
            None => question(search, sum),
        };
        charge(search.take_stats(), cx);
        answer.map_err(|error| at.error(error))
    }

    /// Finds winning moves and then the value, so that a limit costs as little as it can.
    fn complete(&mut self, at: At<G>, outcome: Outcome, list: &mut MoveList) -> Result<()> {
        let (most, mut found) = (list.room(), Vec::new());
        if outcome == Outcome::N && most > 0 {
            let searched = self.ask(at, |search, sum| {
                // A save to the checkpoint starts the question again.
                found.clear();
                search.for_each_move_to(sum, Nimber(0), |winning| {
                    found.extend(winning.to);
                    if found.len() < most { Continue(()) } else { Break(()) }
                })
            });
            let legal = at.first_moves(usize::MAX)?.into_iter();
            at.list(legal.filter(|(_, to)| found.contains(to)), list)?;
            searched?;
        }
        if !at.cx.options.search.weak {
            self.value(at)?;
        }
        Ok(())
    }
}

impl<G> Theorem<G> for Searched<G>
where
    G: Game<Position: Send + Sync> + Notation<G::Position, G::Move> + Clone + Send + Sync,
{
    fn heeds(&self, _: &G, setting: Setting) -> bool {
        setting == Setting::Weak
    }

    fn method(&self) -> &'static str {
        "nimber search"
    }

    fn value(&mut self, at: At<G>) -> Result<Natural> {
        Ok(self.ask(at, NimberSearch::sum_value)?.0.into())
    }

    fn moves_to(&mut self, at: At<G>, target: &Natural, list: &mut MoveList) -> Result<()> {
        let Some(target) = target.to_u64() else { return Ok(()) };
        let found =
            self.ask(at, |search, sum| search.moves_to(sum, Nimber(target), list.room()))?;
        at.list(found.into_iter().filter_map(|mut step| Some((step.label, step.to.pop()?))), list)
    }

    fn solve(&mut self, at: At<G>, list: &mut MoveList) -> Result<Answer> {
        let mut answer = Answer { method: self.method(), ..Answer::default() };
        answer.outcome = answer.unless_stopped(self.ask(at, NimberSearch::outcome).map(Some))?;
        let Some(outcome) = answer.outcome else { return Ok(answer) };
        answer.unless_stopped(self.complete(at, outcome, list))?;

        let known = self.search.knowledge(slice::from_ref(at.position));
        let value = (outcome == Outcome::P).then_some(0).or(known.value().map(|value| value.0));
        answer.grundy = value.map(Natural::from);
        answer.proved = value.is_some() || at.cx.options.search.weak;
        if !answer.proved {
            let least = known.at_least().0.max(1);
            at.cx.note(format!("The Grundy value is at least {least}. --weak asks only who wins."));
        }
        if at.cx.options.explain && answer.stopped.is_none() {
            answer.explanation = answer.unless_stopped(board_reasons::normal(self, at, value))?;
        }
        Ok(answer)
    }

    /// The game's own positions are searched, which saves holding each part twice.
    fn solve_misere(&mut self, terms: &[At<G>], list: &mut MoveList) -> Result<Option<Answer>> {
        let &[at] = terms else { return Ok(None) };
        let term = (at.position.clone(), vec![at.position.clone()]);
        let (mut answer, winning) =
            misere::search(at.game, &[term], list.room(), at.cx, |error| at.error(error))?;
        let (winning, legal) =
            (winning.concat(), at.first_moves(usize::MAX)?.into_iter().enumerate());
        let steps = legal.filter(|(place, _)| winning.contains(place)).map(|(_, step)| step);
        answer.unless_stopped(at.list(steps, list))?;
        if at.cx.options.explain {
            answer.explanation = board_reasons::misere(&at.game.picture(at.position));
        }
        Ok(Some(answer))
    }

    fn misere_table(&mut self, game: &G, table: &mut Table, cx: &Context) -> Result<bool> {
        let parts = |cell: &[u64]| Ok(game.cell(cell, cx)?.map(|position| vec![position]));
        misere::table(game, table, cx, parts, |error| {
            Error::from_core(error, |at| game.write(at))
        })?;
        Ok(true)
    }

    fn checkpoint(&mut self, path: &Path, every: Duration, _: &Context) -> Result<()> {
        self.file = Some((path.into(), every));
        Ok(())
    }

    fn into_search(self, At { position, cx, .. }: At<G>) -> Result<Option<Search>> {
        let (weak, memory) = (cx.options.search.weak, cx.limits().memory_bytes());
        let search =
            Search::nimber(self.search.threads(cx.threads()), position.clone(), weak, memory);
        Ok(Some(search?))
    }
}

fn charge(stats: NimberStats, cx: &Context) {
    // The next question notices a limit that this one has used up.
    let _ = cx.budget.spend(stats.nodes);
    cx.count("nodes", stats.nodes);
    cx.count("table_probes", stats.probes);
    cx.count("table_hits", stats.hits);
    cx.count("table_replacements", stats.replacements);
    let threads = &mut cx.stats.borrow_mut().thread_nodes;
    threads.resize(threads.len().max(stats.thread_nodes.len()), 0);
    threads.iter_mut().zip(stats.thread_nodes).for_each(|(total, nodes)| *total += nodes);
}

impl From<sg_search::cluster::Error> for Error {
    fn from(error: sg_search::cluster::Error) -> Self {
        Self::new(error.to_string())
    }
}
