use std::collections::BTreeSet;
use std::convert::Infallible;
use std::marker::PhantomData;

use sg_core::{Flow, Game, Limits, Natural, Outcome, Sink, Stop};

use crate::Size;
use crate::game::{after, owned_bytes, push_line};

/// Fraenkel's generalisation: take any stones from one heap, or take from both amounts that
/// differ by less than a number a. Wythoff's game has a = 1.
///
/// Losing pair number k is (⌊kα⌋, ⌊kα⌋ + ak), where α = (2 − a + √(a² + 4)) / 2 (Fraenkel, 1982).
///
/// ```
/// let game = sg_wythoff::Fraenkel::new(2).unwrap();
/// assert_eq!(game.pair(3), Some([4, 10]));
/// assert!(game.winning_moves(&[6, 11]).eq([[2, 6], [4, 10], [6, 2]]));
/// ```
///
/// Each answer takes a few integer square roots. The Grundy values have no known formula, but
/// this is a [`Game`], whose labels are the amounts taken, so the solvers can search for them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraenkel<H = u64> {
    a: Natural,
    size: PhantomData<H>,
}

impl<H: Size> Fraenkel<H> {
    /// The game in which the two amounts differ by less than `a`, unless that is zero.
    pub fn new(a: H) -> Option<Self> {
        Some(a.natural()).filter(|a| !a.is_zero()).map(|a| Self { a, size: PhantomData })
    }

    /// Losing pair number `k`, counting (0, 0) as number 0; `None` only if it overflows a `u64`.
    pub fn pair(&self, k: H) -> Option<[H; 2]> {
        narrowed(self.losing_pair(&k.natural(), false))
    }

    /// Who wins in normal play.
    pub fn outcome(&self, heaps: &[H; 2]) -> Outcome {
        self.judge(heaps, false)
    }

    /// The positions after each winning move, in rising order. There are at most four.
    pub fn winning_moves(&self, heaps: &[H; 2]) -> impl Iterator<Item = [H; 2]> + use<H> {
        let Ok(moves) = self.moves(heaps, false, || Ok::<_, Infallible>(()));
        moves.into_iter()
    }

    /// As [`winning_moves`](Self::winning_moves), within limits of time: at a million digits the
    /// moves take seconds. The limits are checked before each square root.
    pub fn winning_moves_within(
        &self,
        heaps: &[H; 2],
        limits: &Limits,
    ) -> Result<Vec<[H; 2]>, Stop> {
        let budget = limits.start();
        self.moves(heaps, false, || budget.spend(1))
    }

    /// Who wins when the last move loses.
    ///
    /// For a > 1 the losing pairs are ⌊kα + 1 / α⌋ and that plus ak + 1.
    pub fn misere_outcome(&self, heaps: &[H; 2]) -> Outcome {
        if self.a == Natural::ONE { crate::misere_outcome(heaps) } else { self.judge(heaps, true) }
    }

    /// The positions after each move that wins when the last move loses, in rising order.
    pub fn misere_winning_moves(&self, heaps: &[H; 2]) -> impl Iterator<Item = [H; 2]> + use<H> {
        let Ok(moves) = self.moves(heaps, true, || Ok::<_, Infallible>(()));
        moves.into_iter()
    }

    /// As [`winning_moves_within`](Self::winning_moves_within), when the last move loses.
    pub fn misere_winning_moves_within(
        &self,
        heaps: &[H; 2],
        limits: &Limits,
    ) -> Result<Vec<[H; 2]>, Stop> {
        let budget = limits.start();
        self.moves(heaps, true, || budget.spend(1))
    }

    /// ⌊n √(a² + 4)⌋.
    fn times_root(&self, n: &Natural) -> Natural {
        (n * n * (&self.a * &self.a + 4)).isqrt()
    }

    /// The smaller heap is k + ⌊d (√(a² + 4) − a) / 2a⌋ for the difference d = ak, and in
    /// misère play, where d = ak + 1, the numerator gains 2a − 2.
    fn losing_pair(&self, k: &Natural, misere: bool) -> [Natural; 2] {
        let difference = &self.a * k + u64::from(misere);
        let shift = (&self.a - 1) * (2 * u64::from(misere));
        let small =
            (self.times_root(&difference) + shift - &difference * &self.a) / (&self.a * 2) + k;
        [small.clone(), small + difference]
    }

    fn judge(&self, [x, y]: &[H; 2], misere: bool) -> Outcome {
        let heaps = [x.min(y).natural(), x.max(y).natural()];
        Outcome::from_win(self.losing_pair(&((&heaps[1] - &heaps[0]) / &self.a), misere) != heaps)
    }

    /// The winning moves. `check` is called before each square root, and may end the work.
    fn moves<E>(
        &self,
        heaps: &[H; 2],
        misere: bool,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<Vec<[H; 2]>, E> {
        let mut moves = Vec::new();
        if misere && self.a == Natural::ONE {
            check()?;
            moves.extend(crate::misere_winning_moves(heaps));
        } else {
            let heaps = heaps.each_ref().map(H::natural);
            for k in self.candidates(&heaps, &check)? {
                check()?;
                let [a, b] = self.losing_pair(&k, misere);
                let is_move = |to: &_| after(&heaps, to).is_some_and(|take| self.allows(&take));
                let both = [[b.clone(), a.clone()], [a, b]];
                moves.extend(both.into_iter().filter(is_move).filter_map(narrowed));
            }
        }
        moves.sort_unstable();
        moves.dedup();
        Ok(moves)
    }

    /// The numbers of the losing pairs that a move may reach. It keeps one heap, or nearly keeps
    /// the difference; each pins the number to within one.
    fn candidates<E>(
        &self,
        [x, y]: &[Natural; 2],
        check: impl Fn() -> Result<(), E>,
    ) -> Result<BTreeSet<Natural>, E> {
        let mut estimates = vec![(x.max(y) - x.min(y)) / &self.a];
        for heap in [x, y] {
            check()?;
            // It is the larger of a pair near heap / (α + a), or the smaller of one near the rest.
            let as_larger = (heap * (&self.a + 2) - self.times_root(heap)) / (&self.a * 2);
            estimates.extend([heap - &as_larger, as_larger]);
        }
        // The larger heap of pair k is at least (a + 1) k.
        let last = x.max(y) / (&self.a + 1);
        let around = |k: Natural| [k.checked_sub(&Natural::ONE), Some(&k + 1), Some(k)];
        Ok(estimates.into_iter().flat_map(around).flatten().filter(|k| *k <= last).collect())
    }

    fn allows(&self, [x, y]: &[Natural; 2]) -> bool {
        let (least, most) = (x.min(y), x.max(y));
        !most.is_zero() && (least.is_zero() || most - least < self.a)
    }
}

fn narrowed<H: Size>([x, y]: [Natural; 2]) -> Option<[H; 2]> {
    Some([H::from_natural(x)?, H::from_natural(y)?])
}

impl<H: Size> Game for Fraenkel<H> {
    type Position = [H; 2];
    type Move = [H; 2];

    fn moves(&self, heaps: &[H; 2], sink: &mut impl Sink<[H; 2], [H; 2]>) -> Flow {
        for step in [[1, 0], [0, 1], [1, 1]] {
            push_line(heaps, step, step, sink)?;
        }
        if heaps.contains(&H::from(0)) {
            return Ok(());
        }
        let longest = (&heaps[0]).max(&heaps[1]).natural().min(self.a.clone());
        for more in 2..=longest.to_u64().unwrap_or(u64::MAX) {
            push_line(heaps, [more, 1], [1, 1], sink)?;
            push_line(heaps, [1, more], [1, 1], sink)?;
        }
        Ok(())
    }

    fn canonical(&self, [x, y]: [H; 2]) -> [H; 2] {
        if x <= y { [x, y] } else { [y, x] }
    }

    fn known_outcome(&self, heaps: &[H; 2]) -> Option<Outcome> {
        Some(self.outcome(heaps))
    }

    fn owned_bytes(&self, heaps: &[H; 2]) -> usize {
        owned_bytes(heaps)
    }
}
