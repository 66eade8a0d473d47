//! One position of an impartial game, and its moves in a list.

use std::ops::ControlFlow::{self, Break, Continue};

use sg_core::{Budget, Game, Meter, Natural, Outcome, Stop, for_each_option};

use super::notation::Notation;
use crate::answer::{Answer, Context, Move, MoveList};
use crate::text::{Error, Result};

/// The most moves that are tried one by one for a Grundy value.
const MAX_TRIED: u64 = 10_000_000;

const LARGE_BYTES: usize = 16 << 10;

/// A move, and the whole position that it leaves.
pub(crate) type Step<G> = (<G as Game>::Move, <G as Game>::Position);

type Visit<'a, G> =
    dyn FnMut(<G as Game>::Move, &<G as Game>::Position) -> Result<ControlFlow<()>> + 'a;

/// A game at a position, during a request.
pub(crate) struct At<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) position: &'a G::Position,
    pub(crate) cx: &'a Context<'a>,
}

impl<G: Game> Clone for At<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for At<'_, G> {}

impl<'a, G: Game + Notation<G::Position, G::Move>> At<'a, G> {
    /// The same game at another position.
    pub(crate) fn with(self, position: &'a G::Position) -> Self {
        Self { position, ..self }
    }

    pub(crate) fn written(self, mv: &G::Move, to: &G::Position) -> Move {
        Move::new(self.game.label(self.position, mv, to), self.game.write(to))
    }

    pub(crate) fn error(self, error: sg_core::Error<G::Position>) -> Error {
        Error::from_core(error, |position| self.game.write(position))
    }

    /// Looks at the clock if the position is so large that writing it takes a while.
    pub(crate) fn check_time(self) -> Result<()> {
        if self.game.owned_bytes(self.position) > LARGE_BYTES {
            self.cx.budget.spend(0)?;
        }
        Ok(())
    }

    /// Calls `visit` with each legal move and what it leaves, until that breaks. All callers
    /// share one copy of the game's `moves`.
    pub(crate) fn for_each_move(self, visit: &mut Visit<G>) -> Result<()> {
        let end = for_each_option(self.game, self.position, |mv, parts| match parts {
            [to] => visit(mv, to).map_or_else(|error| Break(Err(error)), |on| on.map_break(Ok)),
            _ => Break(Err(not_whole())),
        });
        let end = end.map_err(|error| Error::from_rules(error, || self.game.write(self.position)));
        end?.break_value().unwrap_or(Ok(()))
    }

    /// The first `most` legal moves.
    pub(crate) fn first_moves(self, most: usize) -> Result<Vec<Step<G>>> {
        let (mut steps, mut bytes) = (Vec::new(), 0);
        self.for_each_move(&mut |mv, to| {
            bytes += self.game.owned_bytes(to);
            self.cx.budget.fit(bytes)?;
            steps.push((mv, to.clone()));
            Ok(if steps.len() < most { Continue(()) } else { Break(()) })
        })?;
        Ok(steps)
    }

    /// Lists these moves, as far as there is room.
    pub(crate) fn list(
        self,
        steps: impl IntoIterator<Item = Step<G>>,
        list: &mut MoveList,
    ) -> Result<()> {
        if list.is_full() {
            return Ok(());
        }
        let mut steps = steps.into_iter();
        self.list_from(&mut || steps.next(), list)
    }

    fn list_from(
        self,
        next: &mut dyn FnMut() -> Option<Step<G>>,
        list: &mut MoveList,
    ) -> Result<()> {
        self.check_time()?;
        list.extend(std::iter::from_fn(|| next().map(|(mv, to)| self.written(&mv, &to))))
    }

    /// Lists the legal moves that leave a position which passes `test`.
    pub(crate) fn list_where(
        self,
        list: &mut MoveList,
        test: &mut dyn FnMut(&G::Position) -> Result<bool>,
    ) -> Result<()> {
        let mut trials = Trials { cx: self.cx, meter: Meter::new(&self.cx.budget), tried: 0 };
        if list.is_full() {
            return Ok(());
        }
        self.for_each_move(&mut |mv, to| {
            trials.count(self.game.owned_bytes(to))?;
            if test(to)? {
                list.extend([self.written(&mv, to)])?;
            }
            Ok(if list.is_full() { Break(()) } else { Continue(()) })
        })
    }

    /// The answer from a theorem that gives the outcome and the winning moves, but no value.
    pub(crate) fn by_theorem(
        self,
        (method, outcome): (&'static str, Outcome),
        steps: impl Iterator<Item = Step<G>>,
        list: &mut MoveList,
        explain: impl FnOnce() -> String,
    ) -> Result<Answer> {
        let mut answer = Answer::proved(outcome, method);
        if outcome == Outcome::P && !self.cx.options.misere {
            answer.grundy = Some(Natural::ZERO);
        }
        if outcome == Outcome::N {
            answer.unless_stopped(self.list(steps, list))?;
        }
        if self.cx.options.explain {
            answer.explanation = answer.unless_stopped(self.check_time().map(|()| explain()))?;
        }
        Ok(answer)
    }

    /// Turns the refusal of a Grundy value into a stop, for when the winner is already proved
    /// and only more moves are wanted.
    pub(crate) fn out_of_reach(self, error: Error) -> Error {
        out_of_reach(error, self.cx)
    }
}

/// The moves that have been tried one by one.
struct Trials<'a> {
    cx: &'a Context<'a>,
    meter: Meter<&'a Budget>,
    tried: u64,
}

impl Trials<'_> {
    /// Counts a move to a position of this many bytes.
    fn count(&mut self, bytes: usize) -> Result<()> {
        self.tried += 1;
        if self.tried > MAX_TRIED {
            self.cx.note(format!("Only the first {MAX_TRIED} moves of one part were tried."));
            return Err(Stop::Nodes.into());
        }
        Ok(self.meter.tick(1 + bytes as u64 / 1024)?)
    }
}

fn not_whole() -> Error {
    Error::new("a move must leave one whole position; see `game::row`")
}

fn out_of_reach(error: Error, cx: &Context) -> Error {
    if error.stop().is_some() {
        return error;
    }
    cx.note(format!("Winning moves may be missing: {}.", error.message()));
    Stop::Nodes.into()
}

/// The independent parts of a position.
pub(super) fn parts<G: Game>(game: &G, position: &G::Position) -> Vec<G::Position> {
    let mut parts = Vec::new();
    game.split(position, &mut |part| parts.push(part));
    parts
}

/// An iterator that is not made until its first item is wanted, which a batch seldom does.
pub(crate) fn deferred<I: Iterator>(make: impl FnOnce() -> I) -> impl Iterator<Item = I::Item> {
    std::iter::once_with(make).flatten()
}
