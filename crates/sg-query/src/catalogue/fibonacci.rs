//! Fibonacci Nim: outcomes by Zeckendorf's representation, and Grundy values from a table.

use sg_core::{Natural, Nimber, Outcome, Stop};
use sg_nim::{FibonacciTable, zeckendorf};

use super::heaps;
use super::info::GameInfo;
use crate::answer::{Answer, Context, MoveList, Table};
use crate::game::{At, Notation, Step, Theorem, deferred, table_by_cell, with_theorem};
use crate::text::columns::short;
use crate::text::{Error, Result, numbers};

pub(super) const GAME: GameInfo = GameInfo {
    name: "fibonacci",
    syntax: "fibonacci",
    rule: "Take from the one heap at most twice what the last move took.",
    position: "A heap of any size, then the most that may be taken: by default all but one.",
    example: "fibonacci 100",
    open: |_, _| Ok(with_theorem(GAME.name, Fibonacci::new(), Zeckendorf { table: None })),
};

/// Up to this heap, an answer has its Grundy value without being asked.
const CHEAP_HEAP: u64 = 1024;
const MAX_TERMS_SHOWN: usize = 8;

type Fibonacci = sg_nim::Fibonacci<Natural>;

/// The heap, and the most that may be taken.
type State = [Natural; 2];

struct Zeckendorf {
    table: Option<FibonacciTable>,
}

impl Zeckendorf {
    /// A table that holds the position, and the position in its terms.
    fn table_with(
        &mut self,
        [heap, most]: &State,
        cx: &Context,
    ) -> Result<(&FibonacciTable, [u64; 2])> {
        let [heap, most] = [heap, most].map(|number| number.to_u64().unwrap_or(u64::MAX));
        let table = match self.table.take().filter(|table| heap <= table.largest()) {
            Some(table) => table,
            None => FibonacciTable::new(heap.max(CHEAP_HEAP), &cx.limits()).map_err(refusal)?,
        };
        Ok((self.table.insert(table), [heap, most]))
    }
}

fn refusal(stop: Stop) -> Error {
    if stop != Stop::Memory {
        return stop.into();
    }
    Error::new(
        "Fibonacci Nim's Grundy values have no formula, and their table is past the memory limit",
    )
    .with_hint("alone, the game is solved for heaps of any size")
}

fn step([heap, _]: &State, take: Natural) -> Step<Fibonacci> {
    let to = [heap - &take, &take * 2];
    (take, to)
}

fn explain(heap: &Natural, most: &Natural) -> String {
    let mut terms: Vec<_> = zeckendorf(heap).take(MAX_TERMS_SHOWN + 1).collect();
    let Some(least) = terms.first().cloned() else {
        return "There is nothing to take.".to_owned();
    };
    let more = if terms.len() > MAX_TERMS_SHOWN { "... + " } else { "" };
    terms.truncate(MAX_TERMS_SHOWN);
    let sum = terms.iter().rev().map(short).collect::<Vec<_>>().join(" + ");
    let verdict = if least <= *most { "within" } else { "past" };
    format!(
        "Write the heap as a sum of Fibonacci numbers, no two of them neighbours. The player\n\
         to move wins exactly when the least of them may be taken.\n\n  \
         {} = {more}{sum}, and {} is {verdict} the limit of {}",
        short(heap),
        short(least),
        short(most)
    )
}

impl Notation<State, Natural> for Fibonacci {
    fn read(&self, text: &str, _: &Context) -> Result<State> {
        match &numbers::words(text)?[..] {
            [] => Ok([Natural::ZERO; 2]),
            [heap] => {
                let heap = heap.natural()?;
                Ok([heap.clone(), heap.checked_sub(&Natural::ONE).unwrap_or_default()])
            }
            [heap, most] => Ok([heap.natural()?, most.natural()?]),
            [_, _, third, ..] => Err(third
                .error("a position is one heap, and the most that may be taken")
                .with_hint("for several heaps write a sum: fibonacci 10 + fibonacci 12")),
        }
    }

    fn write(&self, state: &State) -> String {
        numbers::join(state)
    }

    fn label(&self, _: &State, take: &Natural, _: &State) -> String {
        format!("take {take}")
    }

    fn picture(&self, [heap, most]: &State) -> String {
        heaps::named_picture([
            ("heap".to_owned(), heap),
            ("take at most".to_owned(), most.min(heap)),
        ])
    }

    fn typed(&self, state: &State, typed: &str) -> Result<Option<Step<Fibonacci>>> {
        let (_, take) = heaps::typed_take(&state[..1], typed)?;
        if take > state[1] {
            return Err(Error::new(format!("this move takes at most {}", state[1])));
        }
        Ok(Some(step(state, take)))
    }
}

impl Theorem<Fibonacci> for Zeckendorf {
    fn method(&self) -> &'static str {
        "Zeckendorf's representation"
    }

    fn value(&mut self, at: At<Fibonacci>) -> Result<Natural> {
        if at.game.outcome(at.position) == Outcome::P {
            return Ok(Natural::ZERO);
        }
        let (table, state) = self.table_with(at.position, at.cx)?;
        Ok(table.value(state).unwrap_or_default().0.into())
    }

    fn moves_to(&mut self, at: At<Fibonacci>, target: &Natural, list: &mut MoveList) -> Result<()> {
        let At { game, position: state, cx } = at;
        if target.is_zero() {
            return at.list(game.winning_moves(state).map(|take| step(state, take)), list);
        }
        let (table, from) = self.table_with(state, cx).map_err(|error| at.out_of_reach(error))?;
        let takes = target.to_u64().and_then(|target| table.moves_to(from, Nimber(target)));
        at.list(takes.into_iter().flatten().map(|take| step(state, take.into())), list)
    }

    fn solve(&mut self, at: At<Fibonacci>, list: &mut MoveList) -> Result<Answer> {
        let At { game, position: state, .. } = at;
        let moves = deferred(|| game.winning_moves(state)).map(|take| step(state, take));
        let verdict = (self.method(), game.outcome(state));
        let mut answer = at.by_theorem(verdict, moves, list, || explain(&state[0], &state[1]))?;
        if state[0] <= CHEAP_HEAP.into() {
            answer.grundy = self.value(at).ok();
        }
        Ok(answer)
    }

    fn solve_misere(
        &mut self,
        terms: &[At<Fibonacci>],
        list: &mut MoveList,
    ) -> Result<Option<Answer>> {
        let &[at @ At { game, position: state, .. }] = terms else { return Ok(None) };
        let moves = deferred(|| game.misere_winning_moves(state)).map(|take| step(state, take));
        let explain = || {
            if state.contains(&Natural::ZERO) {
                return "There is no move, which wins in misère play.".to_owned();
            }
            let rest = explain(&(&state[0] - 1), &state[1]);
            format!("Set the last stone aside, and play the others as in normal play.\n{rest}")
        };
        at.by_theorem((self.method(), game.misere_outcome(state)), moves, list, explain).map(Some)
    }

    fn table(&mut self, game: &Fibonacci, table: &mut Table, cx: &Context) -> Result<()> {
        if table.extent().axes().len() > 2 {
            return table_by_cell(self, game, table, cx);
        }
        let largest = Natural::from(*table.extent().axes()[0].end());
        let (values, _) = self.table_with(&[largest, Natural::ZERO], cx)?;
        table.fill(cx, |cell| {
            let most = cell.get(1).copied().unwrap_or(cell[0].saturating_sub(1));
            Ok(values.value([cell[0], most]).map(|value| value.0))
        })
    }
}
