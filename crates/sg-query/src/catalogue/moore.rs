//! Moore's Nim.

use sg_core::{Natural, Solver};

use super::heaps;
use super::info::GameInfo;
use crate::answer::{Answer, Context, MoveList};
use crate::game::{At, Notation, Opened, Step, Theorem, deferred, moves_by_value, with_theorem};
use crate::text::columns::{self, short};
use crate::text::{Error, Result, numbers};

pub(super) const GAME: GameInfo = GameInfo {
    name: "moore",
    syntax: "moore:K",
    rule: "Take any number of stones from each of at most K heaps.",
    position: "Heaps, of any size.",
    example: "moore:2 1 2 3",
    open,
};

/// The most [work](BinaryPlaces::work) that a search for a Grundy value may take.
const MAX_WORK: u64 = 1_000_000_000;
/// With no more work than this, an answer has its Grundy value without being asked.
const CHEAP_WORK: u64 = 100_000;
const MAX_HEAPS_SHOWN: usize = 24;
const MAX_PLACES_SHOWN: usize = 32;

type Moore = sg_nim::Moore<Natural>;
type Heaps = Vec<Natural>;

/// Outcomes by Moore's theorem, and the Grundy values that have no formula by a search.
struct BinaryPlaces(Solver<Moore>);

fn open(argument: &str, _: &Context) -> Result<Opened> {
    let word = numbers::one(argument)?;
    let most = word.between(0, u32::MAX.into(), "the number of heaps to take from")?;
    let game = Moore::up_to(most as usize);
    let game =
        game.ok_or_else(|| word.error("a move takes from at least 1 heap").coded("argument"))?;
    Ok(with_theorem(format!("moore:{most}"), game.clone(), BinaryPlaces(Solver::new(game))))
}

impl Notation<Heaps, ()> for Moore {
    fn read(&self, text: &str, _: &Context) -> Result<Heaps> {
        numbers::naturals(text)
    }

    fn write(&self, heaps: &Heaps) -> String {
        numbers::join(heaps)
    }

    fn label(&self, heaps: &Heaps, (): &(), to: &Heaps) -> String {
        let changed = (0..heaps.len()).filter(|&heap| heaps[heap] != to[heap]);
        let takes =
            changed.map(|heap| format!("{} from heap {}", &heaps[heap] - &to[heap], heap + 1));
        format!("take {}", takes.collect::<Vec<_>>().join(" and "))
    }

    fn picture(&self, heaps: &Heaps) -> String {
        heaps::picture(heaps)
    }

    fn typed(&self, heaps: &Heaps, typed: &str) -> Result<Option<Step<Self>>> {
        let words = heaps::typed_numbers(typed)?;
        if words.is_empty() || words.len().div_ceil(2) > self.most() {
            let most = self.most();
            return Err(Error::new(format!("a move takes from 1 to {most} heaps"))
                .with_hint("write `take 2 from heap 1 and 1 from heap 3`, or `2 1 1 3`"));
        }
        let mut to = heaps.clone();
        for take in words.chunks(2) {
            let (heap, amount) =
                heaps::typed_take(&to, &numbers::join(take.iter().map(|word| word.text)))?;
            to[heap] -= &amount;
        }
        Ok(Some(((), to)))
    }
}

impl BinaryPlaces {
    /// A bound on the sorted positions below this one, times the moves of this one.
    fn work(&self, heaps: &[Natural]) -> u64 {
        let sizes = heaps.iter().filter(|size| !size.is_zero());
        let mut sizes: Vec<_> = sizes.map(|size| size.to_u64().unwrap_or(u64::MAX)).collect();
        sizes.sort_unstable();
        // Equal heaps fall in any order, which makes a multiset of their sizes.
        let multisets = |equal: &[u64]| {
            (1..=equal.len() as u64).try_fold(1u64, |count, heaps| {
                Some(count.checked_mul(equal[0].checked_add(heaps)?)? / heaps)
            })
        };
        let positions = sizes.chunk_by(u64::eq).map(|equal| multisets(equal).unwrap_or(u64::MAX));
        // The moves by how many heaps they touch. With 64 heaps touched there are too many.
        let mut moves = vec![0u64; self.0.game().most().min(64) + 1];
        moves[0] = 1;
        for &size in &sizes {
            for touched in (1..moves.len()).rev() {
                moves[touched] =
                    moves[touched].saturating_add(moves[touched - 1].saturating_mul(size));
            }
        }
        positions.fold(moves.into_iter().fold(0, u64::saturating_add), u64::saturating_mul)
    }

    fn explain_places(&self, heaps: &[Natural]) -> String {
        let modulus = self.0.game().most() as u64 + 1;
        let theorem = format!(
            "The player to move loses exactly when, in every binary place, the number of heaps\n\
             with a 1 is a multiple of {modulus}."
        );
        let places = heaps.iter().map(Natural::bit_len).max().unwrap_or(0).max(1);
        let ones = |place| heaps.iter().filter(|size| size.bit(place)).count() as u64;
        if heaps.len() > MAX_HEAPS_SHOWN || places > MAX_PLACES_SHOWN {
            return match (0..places).rev().find(|&place| ones(place) % modulus != 0) {
                Some(place) => {
                    format!("{theorem} In the place of 2^{place} it is {}.", ones(place))
                }
                None => format!("{theorem} Here it is."),
            };
        }
        let width = heaps.len().to_string().len();
        let digits = |digit: &dyn Fn(usize) -> u64| {
            numbers::join((0..places).rev().map(|place| format!("{:width$}", digit(place))))
        };
        let row = |(name, size): (String, Natural)| {
            vec![name, short(&size), digits(&|place| size.bit(place).into())]
        };
        let mut rows: Vec<_> = heaps::named(heaps.iter().cloned()).map(row).collect();
        rows.push(vec!["ones".to_owned(), String::new(), digits(&ones)]);
        rows.push(vec![
            format!("mod {modulus}"),
            String::new(),
            digits(&|place| ones(place) % modulus),
        ]);
        format!("{theorem}\n\n{}", columns::align(&rows))
    }
}

impl Theorem<Moore> for BinaryPlaces {
    fn method(&self) -> &'static str {
        "Moore's theorem"
    }

    fn value(&mut self, at @ At { game, position: heaps, cx }: At<Moore>) -> Result<Natural> {
        if let Some(value) = game.value(heaps) {
            return Ok(value);
        }
        if self.work(heaps) > MAX_WORK {
            let most = game.most();
            return Err(Error::new(format!(
                "the Grundy values of moore:{most} have no formula for more than {} heaps, and these heaps are too large to search",
                most + 1
            ))
            .with_hint("alone, the game is solved for heaps of any size"));
        }
        self.0.set_limits(cx.limits());
        Ok(self.0.value(heaps).map_err(|error| at.error(error))?.0.into())
    }

    fn moves_to(&mut self, at: At<Moore>, target: &Natural, list: &mut MoveList) -> Result<()> {
        match at.game.moves_to(at.position, target.clone()) {
            Some(moves) => at.list(moves.map(|to| ((), to)), list),
            None => moves_by_value(self, at, target, list),
        }
    }

    fn solve(&mut self, at: At<Moore>, list: &mut MoveList) -> Result<Answer> {
        let At { game, position: heaps, .. } = at;
        let moves = deferred(|| game.winning_moves(heaps)).map(|to| ((), to));
        let verdict = (self.method(), game.outcome(heaps));
        let mut answer = at.by_theorem(verdict, moves, list, || self.explain_places(heaps))?;
        answer.grundy = game.value(heaps);
        if answer.grundy.is_none() && self.work(heaps) <= CHEAP_WORK {
            answer.grundy = self.value(at).ok();
        }
        Ok(answer)
    }

    fn solve_misere(&mut self, terms: &[At<Moore>], list: &mut MoveList) -> Result<Option<Answer>> {
        let &[at @ At { game, position: heaps, .. }] = terms else { return Ok(None) };
        let moves = deferred(|| game.misere_winning_moves(heaps)).map(|to| ((), to));
        let explain = || {
            let rule = format!(
                "In misère play, heaps that are all 0 or 1 lose when their sum mod {} is 1.",
                game.most() + 1
            );
            if heaps.iter().all(|size| *size <= Natural::ONE) {
                return rule;
            }
            format!(
                "{rule}\nOther positions go as in normal play.\n\n{}",
                self.explain_places(heaps)
            )
        };
        at.by_theorem((self.method(), game.misere_outcome(heaps)), moves, list, explain).map(Some)
    }
}
