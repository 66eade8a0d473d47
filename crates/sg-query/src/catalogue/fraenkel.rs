//! Fraenkel's generalisation of Wythoff's game.

use sg_core::{Natural, Outcome, Solver};

use super::info::GameInfo;
use super::two_heaps::{self, Pair, TwoHeaps, step, words};
use super::wythoff;
use crate::answer::{Answer, Context, MoveList};
use crate::game::{At, Opened, Theorem, moves_by_value, with_theorem};
use crate::text::columns::short;
use crate::text::{Error, Result, numbers};

pub(super) const GAME: GameInfo = GameInfo {
    name: "fraenkel",
    syntax: "fraenkel:A",
    rule: "Take any number of stones from one heap, or from both heaps amounts that differ by less than A.",
    position: "Two heaps, of any size.",
    example: "fraenkel:2 6 11",
    open,
};

/// The most [work](work) that a search for a Grundy value may take.
const MAX_WORK: u64 = 2_000_000_000;
/// With no more work than this, an answer has its Grundy value without being asked.
const CHEAP_WORK: u64 = 200_000;

type Fraenkel = TwoHeaps<sg_wythoff::Fraenkel<Natural>>;

/// Outcomes by the Beatty pairs, and Grundy values by a search of small heaps.
struct BeattyPairs(Solver<sg_wythoff::Fraenkel>);

fn open(argument: &str, _: &Context) -> Result<Opened> {
    let word = numbers::one(argument)?;
    let gap = word.natural()?;
    if gap == Natural::ONE {
        return Ok(wythoff::open());
    }
    // Heaps that can be searched are too small to tell a word's largest gap from a larger one.
    let games = sg_wythoff::Fraenkel::new(gap.clone())
        .zip(sg_wythoff::Fraenkel::new(gap.to_u64().unwrap_or(u64::MAX)));
    let (game, small) = games
        .ok_or_else(|| word.error("A is at least 1, which is Wythoff's game").coded("argument"))?;
    let name = format!("fraenkel:{gap}");
    Ok(with_theorem(name, TwoHeaps { game, gap }, BeattyPairs(Solver::new(small))))
}

/// A bound on the positions below this one, times the moves of this one.
fn work(at: At<Fraenkel>) -> u64 {
    let Some([x, y]) = words(at.position) else { return u64::MAX };
    let positions = x.saturating_add(1).saturating_mul(y.saturating_add(1));
    let band = at.game.gap.to_u64().unwrap_or(u64::MAX).saturating_mul(x.min(y)).saturating_mul(2);
    positions.saturating_mul(band.saturating_add(x).saturating_add(y).min(positions))
}

fn explain(TwoHeaps { game, gap }: &Fraenkel, heaps: &Pair) -> String {
    let (a, k) = (short(gap), two_heaps::difference(heaps) / gap);
    let columns = two_heaps::compare(heaps, &k, &game.pair(k.clone()).unwrap_or_default());
    format!(
        "For each k, one pair of heaps loses: floor(kα) and floor(kα) + kA, where A = {a}\n\
         and α = (2 - A + sqrt(A² + 4)) / 2.\n\n{columns}"
    )
}

/// At a million digits the moves take seconds, so they are found within the limits.
fn list_wins(at: At<Fraenkel>, misere: bool, list: &mut MoveList) -> Result<()> {
    let (game, heaps) = (&at.game.game, at.position);
    let moves = match misere {
        _ if list.is_full() => return Ok(()),
        false => game.winning_moves_within(heaps, &at.cx.limits())?,
        true => game.misere_winning_moves_within(heaps, &at.cx.limits())?,
    };
    at.list(moves.into_iter().map(|to| step(heaps, to)), list)
}

fn answer(
    at: At<Fraenkel>,
    verdict: (&'static str, Outcome),
    misere: bool,
    list: &mut MoveList,
    explain: impl FnOnce() -> String,
) -> Result<Answer> {
    let mut answer = at.by_theorem(verdict, std::iter::empty(), list, explain)?;
    if verdict.1 == Outcome::N {
        answer.unless_stopped(list_wins(at, misere, list))?;
    }
    Ok(answer)
}

impl Theorem<Fraenkel> for BeattyPairs {
    fn method(&self) -> &'static str {
        "Fraenkel's theorem"
    }

    fn value(&mut self, at: At<Fraenkel>) -> Result<Natural> {
        if let Some(heaps) = words(at.position).filter(|_| work(at) <= MAX_WORK) {
            self.0.set_limits(at.cx.limits());
            let value = self.0.value(&heaps);
            return Ok(value
                .map_err(|error| Error::from_core(error, |to| numbers::join(to)))?
                .0
                .into());
        }
        if at.game.game.outcome(at.position) == Outcome::P {
            return Ok(Natural::ZERO);
        }
        Err(Error::new(
            "Fraenkel's Grundy values have no formula, and these heaps are too large to search",
        )
        .with_hint("alone, the game is solved for heaps of any size"))
    }

    fn moves_to(&mut self, at: At<Fraenkel>, target: &Natural, list: &mut MoveList) -> Result<()> {
        if !target.is_zero() {
            return moves_by_value(self, at, target, list);
        }
        list_wins(at, false, list)
    }

    fn solve(&mut self, at: At<Fraenkel>, list: &mut MoveList) -> Result<Answer> {
        let (game, heaps) = (&at.game.game, at.position);
        let verdict = (self.method(), game.outcome(heaps));
        let mut answer = answer(at, verdict, false, list, || explain(at.game, heaps))?;
        if work(at) <= CHEAP_WORK {
            answer.grundy = self.value(at).ok().or(answer.grundy);
        }
        Ok(answer)
    }

    fn solve_misere(
        &mut self,
        terms: &[At<Fraenkel>],
        list: &mut MoveList,
    ) -> Result<Option<Answer>> {
        let &[at @ At { game: TwoHeaps { game, gap }, position: heaps, .. }] = terms else {
            return Ok(None);
        };
        let explain = || {
            format!(
                "In misère play the losing pairs are floor(kα + 1/α) and that plus kA + 1, where\n\
                 A = {} and α = (2 - A + sqrt(A² + 4)) / 2.",
                short(gap)
            )
        };
        answer(at, (self.method(), game.misere_outcome(heaps)), true, list, explain).map(Some)
    }
}
