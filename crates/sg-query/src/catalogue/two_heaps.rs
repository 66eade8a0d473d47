//! What Wythoff's and Fraenkel's games share.

use sg_core::{Flow, Game, Natural, Sink};

use super::heaps;
use crate::answer::Context;
use crate::game::Notation;
use crate::text::columns::{self, short};
use crate::text::{Error, Result, numbers};

pub(super) type Pair = [Natural; 2];

/// Reads two heaps, or none for the end of the game.
#[inline]
fn read(text: &str) -> Result<Pair> {
    if let Some(heaps) = plain(text) {
        return Ok(heaps.map(Natural::from));
    }
    match &numbers::words(text)?[..] {
        [] => Ok([Natural::ZERO; 2]),
        [x, y] => Ok([x.natural()?, y.natural()?]),
        [only] => {
            Err(only.error("this game has two heaps, and the second is missing").coded("two-heaps"))
        }
        [_, _, third, ..] => Err(third.error("this game has only two heaps").coded("two-heaps")),
    }
}

#[inline]
pub(super) fn plain(text: &str) -> Option<[u64; 2]> {
    let mut heaps = [0; 2];
    (numbers::plain(text, |heap| heaps = [heaps[1], heap])? == 2).then_some(heaps)
}

pub(super) fn words([x, y]: &Pair) -> Option<[u64; 2]> {
    Some([x.to_u64()?, y.to_u64()?])
}

/// Wythoff's or Fraenkel's game, in which amounts from both heaps differ by less than `gap`.
pub(super) struct TwoHeaps<G> {
    pub(super) game: G,
    pub(super) gap: Natural,
}

impl<G: Game<Position = Pair, Move = Pair>> Game for TwoHeaps<G> {
    type Position = Pair;
    type Move = Pair;

    fn moves(&self, heaps: &Pair, sink: &mut impl Sink<Pair, Pair>) -> Flow {
        self.game.moves(heaps, sink)
    }

    fn owned_bytes(&self, heaps: &Pair) -> usize {
        self.game.owned_bytes(heaps)
    }
}

impl<G: 'static> Notation<Pair, Pair> for TwoHeaps<G> {
    fn read(&self, text: &str, _: &Context) -> Result<Pair> {
        read(text)
    }

    fn write(&self, heaps: &Pair) -> String {
        numbers::join(heaps)
    }

    fn label(&self, _: &Pair, take: &Pair, _: &Pair) -> String {
        label(take)
    }

    fn picture(&self, heaps: &Pair) -> String {
        heaps::picture(heaps)
    }

    fn typed(&self, heaps: &Pair, text: &str) -> Result<Option<(Pair, Pair)>> {
        typed(heaps, text, &self.gap).map(Some)
    }
}

/// A move is what it takes from each heap.
pub(super) fn step(heaps: &Pair, to: Pair) -> (Pair, Pair) {
    ([&heaps[0] - &to[0], &heaps[1] - &to[1]], to)
}

fn label(take: &Pair) -> String {
    match take {
        [x, y] if y.is_zero() => format!("take {x} from heap 1"),
        [x, y] if x.is_zero() => format!("take {y} from heap 2"),
        [x, y] if x == y => format!("take {x} from both"),
        [x, y] => format!("take {x} from heap 1 and {y} from heap 2"),
    }
}

/// Reads a move whose two amounts, if it has two, differ by less than `gap`.
fn typed(heaps: &Pair, typed: &str, gap: &Natural) -> Result<(Pair, Pair)> {
    let words: Vec<_> = heaps::typed_numbers(typed)?.iter().map(|word| word.text).collect();
    let takes = match words[..] {
        [amount] if typed.to_lowercase().contains("both") => vec![[amount, "1"], [amount, "2"]],
        [amount, heap] => vec![[amount, heap]],
        [amount, heap, more, other] => vec![[amount, heap], [more, other]],
        _ => {
            return Err(Error::new("a move names an amount, and a heap or both")
                .with_hint("write `take 2 from heap 1`, `2 1` or `2 both`"));
        }
    };
    let mut to = heaps.clone();
    for take in takes {
        let (heap, amount) = heaps::typed_take(&to, &take.join(" "))?;
        to[heap] -= &amount;
    }
    let (take, to) = step(heaps, to);
    if !take.contains(&Natural::ZERO) && difference(&take) >= *gap {
        return Err(Error::new(format!("amounts from both heaps differ by at most {}", gap - 1)));
    }
    Ok((take, to))
}

/// Sets the position beside the one losing pair that its difference allows.
pub(super) fn compare(heaps: &Pair, k: &Natural, pair: &Pair) -> String {
    let [small, large] = [heaps.iter().min(), heaps.iter().max()].map(|heap| heap.unwrap_or(k));
    let verdict = if [small, large] == pair.each_ref() { "the same" } else { "not the same" };
    columns::align(&[
        vec![format!("pair k = {}", short(k)), short(&pair[0]), short(&pair[1])],
        vec!["the heaps".to_owned(), short(small), short(large), verdict.to_owned()],
    ])
}

pub(super) fn difference([x, y]: &Pair) -> Natural {
    x.max(y) - x.min(y)
}
