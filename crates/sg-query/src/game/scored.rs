//! The adapter for `sg_search::Game`.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sg_boards::tree::Tree;
use sg_core::Outcome;
use sg_search::cluster::Search;
use sg_search::{Algorithm, Bounds, BuiltinTable, Checkpoint, Game, Parallel, Solver};
use sg_search::{TableKind, Window};

use super::knowledge::Knowing;
use super::notation::Notation;
use super::open::{Id, OpenGame, Opened, no_checkpoint};
use super::score::{self, Root};
use crate::answer::site::HAS_CLUSTER;
use crate::answer::{Answer, Context, Move, MoveList, Setting};
use crate::text::{Error, Result};

const PUT_BACK: &str = "a solver is always put back";

/// A formula for the answer in normal play, which lists its moves in the order of their scores.
pub(crate) type Formula<G> = fn(&G, &<G as Game>::State, &mut MoveList, &Context) -> Result<Answer>;

/// How a scored game is answered. For one with a formula, no search is compiled.
pub(crate) trait Method<G: Game>: 'static {
    const FORMULA: Option<Formula<G>>;
}

pub(crate) struct Searched;

impl<G: Game> Method<G> for Searched {
    const FORMULA: Option<Formula<G>> = None;
}

/// A scored game, with a table that lasts from one request to the next.
pub(crate) struct Scored<G: Game, M = Searched> {
    name: String,
    scoring: &'static str,
    algorithm: Algorithm,
    method: PhantomData<M>,
    setting: Option<Setting>,
    tree: fn(&G::State) -> Option<&Tree>,
    /// Absent only while its choices are being changed.
    solver: Option<Solver<Knowing<G>>>,
    choices: Option<Choices>,
    checkpoint: Option<(PathBuf, Duration)>,
    positions: Vec<Root<G>>,
}

/// How the solver was last set up.
#[derive(Clone, Copy, PartialEq)]
struct Choices {
    algorithm: Algorithm,
    parallel: Parallel,
    threads: usize,
    table: TableKind,
    knows: bool,
}

/// A solver with an empty table.
#[inline(never)]
fn fresh<G: Game>(game: G, knows: bool, table: TableKind) -> Solver<Knowing<G>> {
    Solver::with_table(Knowing { game, knows }, BuiltinTable::new(table))
}

fn no_misere(game: &str) -> Error {
    Error::new(format!("{game} has scores, so it has no misère play"))
        .with_hint("--misere is for impartial games")
}

/// A tree's keys do not tell its leaves, so the position is part of the name.
fn checkpoint_of((path, every): &(PathBuf, Duration), game: &str, position: &str) -> Checkpoint {
    Checkpoint::new(path, format!("{game} {position}").trim_end()).every(*every)
}

impl<G: Game + Notation<G::State, G::Move> + Send> Scored<G> {
    /// `name` is the game as requests name it, such as `connect4:6x5`, and `scoring` says in a
    /// sentence what a score means.
    pub(crate) fn new(name: impl Into<String>, game: G, scoring: &'static str) -> Self {
        Self::by_method(name.into(), game, scoring)
    }
}

impl<G: Game + Notation<G::State, G::Move> + Send, M: Method<G>> Scored<G, M> {
    const SEARCHED: bool = M::FORMULA.is_none();

    pub(crate) fn by_method(name: String, game: G, scoring: &'static str) -> Self {
        Self {
            name,
            scoring,
            algorithm: Algorithm::default(),
            method: PhantomData,
            setting: None,
            tree: |_| None,
            solver: Some(fresh(game, true, TableKind::default())),
            choices: None,
            checkpoint: None,
            positions: Vec::new(),
        }
    }

    /// The algorithm for a request that names none.
    pub(crate) fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Says that the game was opened with regard to these options too.
    pub(crate) fn heeding(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    /// Says that positions are trees, which can be traced.
    pub(crate) fn traced(self, tree: fn(&G::State) -> Option<&Tree>) -> Self {
        Self { tree, ..self }
    }

    pub(crate) fn open(self) -> Opened {
        Box::new(self)
    }

    fn game(&self) -> &G {
        &self.solver.as_ref().expect(PUT_BACK).game().game
    }

    /// Gives the solver the request's choices and limits, and tells the algorithm.
    fn configure(&mut self, cx: &Context) -> Algorithm {
        let options = &cx.options.search;
        let algorithm = options.algorithm.unwrap_or(self.algorithm);
        let (knows, table) = (!options.no_knowledge, options.table);
        let choices =
            Choices { algorithm, parallel: options.parallel, threads: cx.threads(), table, knows };
        let old = self.choices.replace(choices);
        if old != Some(choices) {
            let mut solver = self.solver.take().expect(PUT_BACK);
            // What was learnt with the game's knowledge must not help a search without it.
            if old.is_none_or(|old| (old.knows, old.table) != (knows, table)) {
                solver = fresh(solver.into_game().game, knows, table);
            }
            let solver = solver.algorithm(algorithm).strategy(choices.parallel);
            self.solver = Some(solver.threads(choices.threads));
        }
        self.solver.as_mut().expect(PUT_BACK).set_limits(cx.limits());
        algorithm
    }
}

impl<G: Game + Notation<G::State, G::Move> + Send, M: Method<G>> OpenGame for Scored<G, M> {
    fn name(&self) -> &str {
        &self.name
    }

    fn heeds(&self, setting: Setting) -> bool {
        match setting {
            Setting::Analyze => true,
            Setting::Weak | Setting::AlphaBeta => Self::SEARCHED,
            _ => self.setting == Some(setting),
        }
    }

    fn forget_positions(&mut self) {
        self.positions.clear();
    }

    fn read(&mut self, text: &str, cx: &Context) -> Result<Id> {
        if cx.options.misere {
            return Err(no_misere(&self.name));
        }
        let game = self.game();
        let (history, state) = match game.read_moves(text, cx) {
            Some(moves) => {
                let (labels, state) = score::follow(game, game.read("", cx)?, &moves);
                (Some(labels.join(game.separator())), state)
            }
            None => (None, game.read(text, cx)?),
        };
        self.positions.push(Root { state, history, scoring: self.scoring });
        Ok(Id(self.positions.len() - 1))
    }

    fn write(&self, Id(id): Id) -> String {
        let Root { state, history, .. } = &self.positions[id];
        history.clone().unwrap_or_else(|| self.game().write(state))
    }

    fn picture(&self, Id(id): Id) -> String {
        self.game().picture(&self.positions[id].state)
    }

    fn winning_cells(&self, Id(id): Id) -> Vec<[usize; 2]> {
        self.game().winning_cells(&self.positions[id].state)
    }

    fn player(&self, Id(id): Id) -> Option<&str> {
        self.game().player(&self.positions[id].state)
    }

    fn result(&self, Id(id): Id) -> Option<Outcome> {
        let (game, state) = (self.game(), &self.positions[id].state);
        Bounds::exact(game.lead(state) + game.terminal(state)?).outcome()
    }

    fn moves(&self, position: Id, list: &mut MoveList, _: &Context) -> Result<()> {
        let (root, game) = (&self.positions[position.0], self.game());
        if self.result(position).is_some() {
            return Ok(());
        }
        list.extend(game.moves(&root.state).map(|mv| root.step(game, &mv)))
    }

    fn typed(&self, position: Id, typed: &str, _: &Context) -> Result<Option<Move>> {
        let (root, game) = (&self.positions[position.0], self.game());
        if self.result(position).is_some() {
            return Err(Error::new("the game is over"));
        }
        Ok(game.typed(&root.state, typed)?.map(|(mv, _)| root.step(game, &mv)))
    }

    fn solve(&mut self, terms: &[Id], list: &mut MoveList, cx: &Context) -> Result<Option<Answer>> {
        let &[Id(id)] = terms else { return Ok(None) };
        if cx.options.search.analyze {
            list.want_all();
        }
        if const { !Self::SEARCHED } {
            let solve =
                |formula: Formula<G>| formula(self.game(), &self.positions[id].state, list, cx);
            return M::FORMULA.map(solve).transpose();
        }
        let algorithm = self.configure(cx);
        let root = &self.positions[id];
        let named = |file| checkpoint_of(file, &self.name, &self.game().write(&root.state));
        let checkpoint = self.checkpoint.as_ref().map(named);
        let solver = self.solver.as_mut().expect(PUT_BACK);
        score::answer(solver, root, algorithm, checkpoint.as_ref(), list, cx).map(Some)
    }

    fn checkpoint(&mut self, path: &Path, every: Duration, cx: &Context) -> Result<()> {
        if !Self::SEARCHED || cx.options.search.depth.is_some() {
            return Err(no_checkpoint());
        }
        self.checkpoint = Some((path.into(), every));
        Ok(())
    }

    fn tree(&self, Id(id): Id) -> Option<&Tree> {
        (self.tree)(&self.positions[id].state)
    }

    fn into_search(mut self: Box<Self>, Id(id): Id, cx: &Context) -> Result<Option<Search>> {
        if const { !HAS_CLUSTER || !Self::SEARCHED } {
            return Ok(None);
        }
        let window = if cx.options.search.weak { Window::WEAK } else { Window::ALL };
        self.configure(cx);
        let (solver, state) = (self.solver.expect(PUT_BACK), self.positions.swap_remove(id).state);
        Ok(Some(Search::scored(solver, state, window, cx.limits().memory_bytes())))
    }
}
