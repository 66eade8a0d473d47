use std::collections::VecDeque;

use sg_core::{Limits, Meter, RuleError, Stop};

use crate::game::{Game, Options};
use crate::{Class, Side};

/// Each player takes from a heap one of their own amounts. A position is the size of a heap.
#[derive(Clone, Debug)]
pub struct Subtraction {
    amounts: [Vec<u64>; 2],
}

impl Subtraction {
    /// The game with Left's amounts and Right's. An amount of 0 is ignored.
    pub fn new(left: &[u64], right: &[u64]) -> Self {
        let amounts = [left, right].map(|amounts| {
            let mut amounts: Vec<_> =
                amounts.iter().copied().filter(|&amount| amount > 0).collect();
            amounts.sort_unstable();
            amounts.dedup();
            amounts
        });
        Self { amounts }
    }

    /// What `side` may take, in rising order.
    pub fn amounts(&self, side: Side) -> &[u64] {
        &self.amounts[side as usize]
    }

    /// Who wins one heap. The classes of all heaps end in a period (Fraenkel and Kotzig, 1987),
    /// which is found by Brent's method, so the heap may have any size.
    pub fn class(&self, heap: u64, limits: &Limits) -> Result<Class, Stop> {
        let budget = limits.start();
        let largest = self.amounts.iter().flatten().filter(|&&amount| amount <= heap).max();
        let span = usize::try_from(*largest.unwrap_or(&1)).map_err(|_| Stop::Memory)?;
        budget.fit(span.saturating_mul(2))?;
        // The last classes, newest first. Nobody wins by moving to a heap below zero.
        let mut last = VecDeque::from(vec![Class::Next; span]);
        let (mut meter, mut to_go, mut marked, mut since) =
            (Meter::new(&budget), heap, last.clone(), 0);
        let mut stride = 1u64;
        loop {
            let [left, right] = Side::BOTH.map(|side| {
                let options =
                    self.amounts(side).iter().take_while(|&&amount| amount <= span as u64);
                options
                    .map(|&amount| last[amount as usize - 1])
                    .any(|to| !to.is_won_by(side.other()))
            });
            if to_go == 0 {
                return Ok(Class::from_wins(left, right));
            }
            last.pop_back();
            last.push_front(Class::from_wins(left, right));
            (to_go, since) = (to_go - 1, since + 1);
            // Two spans are compared only once in a span's length, so a heap takes constant time.
            if since % span as u64 == 0 {
                if last == marked {
                    to_go %= since;
                } else if since >= stride {
                    (marked, stride, since) = (last.clone(), since.saturating_mul(2), 0);
                }
            }
            meter.tick(1 + (self.amounts[0].len() + self.amounts[1].len()) as u64 / 8)?;
        }
    }
}

impl Game for Subtraction {
    type Position = u64;

    fn options(&self, heap: &u64, side: Side, options: &mut Options<u64>) -> Result<(), RuleError> {
        self.amounts(side)
            .iter()
            .map_while(|&amount| heap.checked_sub(amount))
            .try_for_each(|to| options.push(to))
    }

    fn size(&self, &heap: &u64) -> u32 {
        heap.isqrt() as u32
    }
}
