use sg_core::{Limits, thread_count};

use super::part::{Done, Known, Part, Rules};
use super::pipeline::MIN_MEMORY;
use super::search::{Root, Search};
use super::table::Table;
use crate::error::SolveError;
use crate::forms::{Form, Forms};
use crate::game::Game;
use crate::value::Value;
use crate::{Class, Side};

/// A value gets a second thread once it has taken this many steps.
const SOLO_STEPS: u64 = 1 << 15;

/// A term of a sum.
#[derive(Clone, Debug)]
pub enum Term<P> {
    /// A position of the solver's game.
    Position(P),
    /// Any other game, by its value.
    Value(Value),
}

/// Finds the values of a game's positions, and the winners of their sums. It keeps what it has
/// found for later calls, as long as half of the memory is free.
///
/// ```
/// use sg_partizan::games::{Clobber, OnBoard};
/// use sg_partizan::{Side, Solver, Term};
///
/// let mut solver = Solver::new(Clobber);
/// let mut sum = Clobber.terms(&"xo".repeat(12).parse()?)?;
/// sum.push(Term::Value("^^".parse()?));
/// assert!(solver.wins(&sum, Side::Left)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<G: Game> {
    table: Table<G>,
    known: Known,
    search: Search,
    limits: Limits,
    threads: usize,
    /// Still set at the next call if the game has panicked, and left the tables out of step.
    is_in_call: bool,
}

type Solved<T, G> = Result<T, SolveError<<G as Game>::Position>>;

fn nothing_known(limits: &Limits) -> (Known, Search) {
    let mut known = Known { forms: Forms::new(limits), values: vec![Form::ZERO] };
    let search = Search::new(&mut known);
    (known, search)
}

impl<G: Game> Solver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        let limits = Limits::new();
        let (known, search) = nothing_known(&limits);
        Self { table: Table::new(game), known, search, limits, threads: 0, is_in_call: false }
    }

    /// Sets the limits of each call. A node is one option, sum or comparison.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the limits of later calls.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Sets the most threads for a value. Zero, the default, means one for each core. A large
    /// value uses two, and a search for the winner one. The game stays on the caller's.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// Sets the most threads of later calls.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.table.game
    }

    /// How many canonical parts the solver holds.
    pub fn positions(&self) -> usize {
        self.table.len()
    }

    /// The nodes of the last call.
    pub fn nodes(&self) -> u64 {
        self.known.forms.work.steps
    }

    /// The value of a position. This visits every part below it.
    pub fn value(&mut self, position: &G::Position) -> Solved<Value, G> {
        self.sum_value(&[Term::Position(position.clone())])
    }

    /// The value of a sum.
    pub fn sum_value(&mut self, sum: &[Term<G::Position>]) -> Solved<Value, G> {
        self.call(|solver| {
            let Root { parts, mut forms } = solver.root(sum)?;
            for part in parts {
                forms.push(solver.evaluate(part)?);
            }
            let total = solver.known.forms.sum(forms)?;
            Ok(solver.known.forms.export(total))
        })
    }

    /// Whether `starter` wins a sum. This reaches far larger positions than values do.
    pub fn wins(&mut self, sum: &[Term<G::Position>], starter: Side) -> Solved<bool, G> {
        Ok(self.winning_option(&[sum], starter.other())?.is_none())
    }

    /// Who wins a sum, for each choice of who starts.
    pub fn class(&mut self, sum: &[Term<G::Position>]) -> Solved<Class, G> {
        // One call, so that both searches share its limits.
        self.call(|solver| {
            let (roots, Self { search, known, table, .. }) = ([solver.root(sum)?], solver);
            let mut wins = |starter| {
                search.find_lost(&roots, starter, known, table).map(|lost| lost.is_none())
            };
            Ok(Class::from_wins(wins(Side::Left)?, wins(Side::Right)?))
        })
    }

    /// The place of a sum that `mover` wins by moving to it, if there is one. The most promising
    /// are searched first, so this is quicker than asking about each.
    pub fn winning_option(
        &mut self,
        options: &[impl AsRef<[Term<G::Position>]>],
        mover: Side,
    ) -> Solved<Option<usize>, G> {
        self.call(|solver| {
            let roots =
                options.iter().map(|sum| solver.root(sum.as_ref())).collect::<Done<Vec<_>>>()?;
            solver.search.find_lost(&roots, mover.other(), &mut solver.known, &mut solver.table)
        })
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut Self) -> Done<T>) -> Solved<T, G> {
        let bytes = self.known.forms.bytes() + self.table.bytes() + self.search.bytes();
        if std::mem::replace(&mut self.is_in_call, true) || bytes > self.limits.memory_bytes() / 2 {
            self.table.clear();
            (self.known, self.search) = nothing_known(&self.limits);
        }
        self.known.forms.restart(&self.limits);
        let done = work(self);
        self.is_in_call = false;
        done.map_err(|fault| self.table.error(fault))
    }

    fn evaluate(&mut self, part: Part) -> Done<Form> {
        let Self { table, known, search, limits, threads, .. } = self;
        if *threads != 1 && limits.memory_bytes() >= MIN_MEMORY {
            // Starting the second thread copies a word for each part.
            let steps = SOLO_STEPS + table.len() as u64 / 16;
            if let Some(form) = known.trial(steps, |it| it.evaluate(part, table, search.bytes()))? {
                return Ok(form);
            }
            if thread_count(*threads) > 1 {
                known.evaluate_in_two(part, table, search.bytes())?;
            }
        }
        known.evaluate(part, table, search.bytes())
    }

    fn root(&mut self, sum: &[Term<G::Position>]) -> Done<Root> {
        let mut root = Root::default();
        for term in sum {
            self.known.forms.tick(1)?;
            match term {
                Term::Position(position) => {
                    self.table.split(position, &mut self.known, &mut root.parts)?
                }
                Term::Value(value) => root.forms.push(self.known.forms.import(value)?),
            }
        }
        Ok(root)
    }
}

impl<G: Game> std::fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("positions", &self.positions()).finish_non_exhaustive()
    }
}
