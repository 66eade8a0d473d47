//! The adapter for `sg_partizan::Game`.

use std::rc::Rc;

use sg_core::Limits;
use sg_partizan::{Game, Side, SolveError, Solver, Term, Value};

use super::sides::{Parts, Sides};
use crate::answer::{Answer, Context, Move, MoveList, Setting};
use crate::game::notation::Notation;
use crate::game::open::{Id, OpenGame, Opened, Partizan, Spot};
use crate::game::piece::{Piece, Pieces};
use crate::text::{Error, Result, values};

/// Opens a partizan game. `name` is the game as requests name it, such as `col:3x3`.
pub(crate) fn with_values<S: Sides + Notation<S::Whole, S::Move>>(
    name: impl Into<String>,
    game: S,
) -> Opened {
    let (solver, shared) = (Solver::new(game.rules()), Rc::new(game.rules()));
    Box::new(Valued { name: name.into(), game, solver, shared, positions: Vec::new() })
}

struct Valued<S: Sides> {
    name: String,
    game: S,
    solver: Solver<S::Rules>,
    /// The rules that its pieces carry.
    shared: Rc<S::Rules>,
    positions: Vec<Held<S>>,
}

struct Held<S: Sides> {
    whole: S::Whole,
    /// Set by the text, and later by the sum.
    mover: Option<Side>,
    /// The mover's moves, once they are counted.
    moves: Vec<S::Move>,
}

impl<S: Sides + Notation<S::Whole, S::Move>> Valued<S> {
    fn at<T>(
        &self,
        Spot { position: Id(id), after }: Spot,
        look: impl FnOnce(&S::Whole) -> T,
    ) -> T {
        let Held { whole, moves, .. } = &self.positions[id];
        match after {
            Some(number) => look(&self.game.play(whole, &moves[number])),
            None => look(whole),
        }
    }

    fn parts(&self, spot: Spot) -> Result<Parts<S>> {
        self.at(spot, |whole| self.game.parts(whole))
    }

    fn written(&self, whole: &S::Whole, mv: &S::Move) -> Move {
        let to = self.game.play(whole, mv);
        Move::new(self.game.label(whole, mv, &to), self.game.write(&to))
    }
}

impl<S: Sides + Notation<S::Whole, S::Move>> OpenGame for Valued<S> {
    fn name(&self) -> &str {
        &self.name
    }

    fn heeds(&self, setting: Setting) -> bool {
        setting == Setting::Turn || self.game.heeds(setting)
    }

    fn forget_positions(&mut self) {
        self.positions.clear();
    }

    fn read(&mut self, text: &str, cx: &Context) -> Result<Id> {
        if cx.options.misere {
            return Err(no_misere(&self.name));
        }
        let (position, mover) = values::without_mover(text, S::MOVERS);
        let whole = self.game.read(position, cx)?;
        self.positions.push(Held { whole, mover, moves: Vec::new() });
        Ok(Id(self.positions.len() - 1))
    }

    fn write(&self, Id(id): Id) -> String {
        self.game.write(&self.positions[id].whole)
    }

    fn picture(&self, Id(id): Id) -> String {
        self.game.picture(&self.positions[id].whole)
    }

    fn player(&self, Id(id): Id) -> Option<&str> {
        Some(self.positions[id].mover?.pick("Left", "Right"))
    }

    fn moves(&self, Id(id): Id, list: &mut MoveList, cx: &Context) -> Result<()> {
        let Held { whole, mover, .. } = &self.positions[id];
        let moves = self.game.moves(whole, mover.unwrap_or_default(), cx)?;
        list.extend(moves.iter().map(|mv| self.written(whole, mv)))
    }

    fn typed(&self, Id(id): Id, typed: &str, cx: &Context) -> Result<Option<Move>> {
        let Held { whole, mover, .. } = &self.positions[id];
        let Some((_, to)) = self.game.typed(whole, typed)? else { return Ok(None) };
        // The notation does not know whose turn it is.
        let (wanted, moves) =
            (self.game.write(&to), self.game.moves(whole, mover.unwrap_or_default(), cx)?);
        Ok(leading_to(&wanted, moves.len(), &|number| self.written(whole, &moves[number])))
    }

    fn solve(&mut self, _: &[Id], _: &mut MoveList, _: &Context) -> Result<Option<Answer>> {
        Ok(None)
    }

    fn partizan(&mut self) -> Option<&mut dyn Partizan> {
        Some(self)
    }
}

impl<S: Sides + Notation<S::Whole, S::Move>> Partizan for Valued<S> {
    fn mover(&mut self, Id(id): Id) -> &mut Option<Side> {
        &mut self.positions[id].mover
    }

    fn count_moves(&mut self, Id(id): Id, cx: &Context) -> Result<usize> {
        let held = &mut self.positions[id];
        held.moves = self.game.moves(&held.whole, held.mover.unwrap_or_default(), cx)?;
        Ok(held.moves.len())
    }

    fn step(&self, Id(id): Id, number: usize) -> Move {
        self.written(&self.positions[id].whole, &self.positions[id].moves[number])
    }

    fn value(&mut self, spot: Spot, limits: Limits, cx: &Context) -> Result<Value> {
        let parts = self.parts(spot)?;
        self.solver.set_limits(limits);
        self.solver.set_threads(cx.threads());
        let value = self.solver.sum_value(&parts);
        charge(self.solver.nodes(), cx);
        value.map_err(|error| in_words(error, &|part| self.game.describe(part)))
    }

    fn winning_option(
        &mut self,
        sums: &[Vec<Term<Spot>>],
        mover: Side,
        cx: &Context,
    ) -> Result<Option<usize>> {
        let mut classes = Vec::new();
        for sum in sums {
            let [Term::Position(spot)] = sum[..] else { break };
            let Some(class) = self.at(spot, |whole| self.game.class(whole, cx))? else { break };
            classes.push(class);
        }
        if classes.len() == sums.len() {
            return Ok(classes.iter().position(|class| !class.is_won_by(mover.other())));
        }
        let sums = expanded(sums, &*self.shared, &mut |spot| self.parts(spot), cx)?;
        let found = search(&mut self.solver, &sums, mover, cx);
        found.map_err(|error| in_words(error, &|part| self.game.describe(part)))
    }

    fn pieces(&self, spot: Spot) -> Result<Vec<Term<Piece>>> {
        let erased = |term| match term {
            Term::Position(part) => Term::Position(Piece::new(&self.shared, part)),
            Term::Value(value) => Term::Value(value),
        };
        Ok(self.parts(spot)?.into_iter().map(erased).collect())
    }
}

/// As [`Partizan::winning_option`], for sums whose positions are of several games.
pub(crate) fn find_winner<T: Copy>(
    solver: &mut Solver<Pieces>,
    sums: &[Vec<Term<T>>],
    mut pieces: impl FnMut(T) -> Result<Vec<Term<Piece>>>,
    mover: Side,
    cx: &Context,
) -> Result<Option<usize>> {
    let sums = expanded(sums, &Pieces, &mut pieces, cx)?;
    search(solver, &sums, mover, cx).map_err(|error| in_words(error, &|_| "a position".to_owned()))
}

type PartsOf<'a, T, P> = dyn FnMut(T) -> Result<Vec<Term<P>>> + 'a;

/// The sums with each whole position replaced by its parts.
fn expanded<T: Copy, G: Game>(
    sums: &[Vec<Term<T>>],
    rules: &G,
    parts: &mut PartsOf<T, G::Position>,
    cx: &Context,
) -> Result<Vec<Vec<Term<G::Position>>>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for sum in sums {
        let mut terms = Vec::new();
        for term in sum {
            match term {
                Term::Position(whole) => terms.extend(parts(*whole)?),
                Term::Value(value) => terms.push(Term::Value(value.clone())),
            }
        }
        let owned =
            |term: &_| if let Term::Position(part) = term { rules.owned_bytes(part) } else { 0 };
        bytes += size_of_val(&terms[..]) + terms.iter().map(owned).sum::<usize>();
        // The search that follows has tables of its own.
        cx.budget.fit(4 * bytes).and_then(|()| cx.budget.spend(1))?;
        all.push(terms);
    }
    Ok(all)
}

fn search<G: Game>(
    solver: &mut Solver<G>,
    sums: &[Vec<Term<G::Position>>],
    mover: Side,
    cx: &Context,
) -> std::result::Result<Option<usize>, SolveError<G::Position>> {
    solver.set_limits(cx.limits());
    let found = solver.winning_option(sums, mover);
    charge(solver.nodes(), cx);
    found
}

/// Takes a call's nodes from those of the request. If that was the last, the next call stops.
fn charge(nodes: u64, cx: &Context) {
    cx.count("nodes", nodes);
    let _ = cx.budget.spend(nodes);
}

fn in_words<P>(error: SolveError<P>, describe: &dyn Fn(&P) -> String) -> Error {
    match error {
        SolveError::Value(error) => error.into(),
        SolveError::Rule(part, error) => Error::from_rules(error, || describe(&part)),
        SolveError::Cycle(part) => endless(&describe(&part)),
        _ => Error::new("the solver failed"),
    }
}

fn endless(part: &str) -> Error {
    Error::new(format!("play can repeat: {part} can come back"))
        .with_hint("only a game that must end, whoever makes the moves, has a value")
}

fn no_misere(game: &str) -> Error {
    Error::new(format!("the values of {game} hold only in normal play"))
        .with_hint("--misere is for impartial games")
}

/// The first of `count` moves that leaves the position `wanted`.
fn leading_to(wanted: &str, count: usize, step: &dyn Fn(usize) -> Move) -> Option<Move> {
    (0..count).map(step).find(|step| step.to == wanted)
}
