//! Plambeck and Siegel's verification of a quotient. It uses only the products, the P-portion and
//! the pretending function, and nothing of the diagram that found them.

use std::collections::VecDeque;

use sg_core::{Budget, Game, Meter};

use crate::bits::Bits;
use crate::options::for_each_smaller;
use crate::{Element, Error, Quotient};

/// A position that has a move: its element, and the elements beside which it either loses or
/// has a winning move of its own.
type Transition = (Element, Bits);

/// For each element, the least such sets among its positions.
struct Least(Vec<Vec<Bits>>);

impl Least {
    /// Tells whether the transition is new: none that is known has as few winning moves.
    fn admit(&mut self, (element, settled): &Transition) -> bool {
        let known = &mut self.0[element.index()];
        let is_new = !known.iter().any(|least| least.is_within(settled));
        if is_new {
            known.retain(|least| !settled.is_within(least));
            known.push(settled.clone());
        }
        is_new
    }

    fn holds(&self, (element, settled): &Transition) -> bool {
        self.0[element.index()].iter().any(|least| settled.is_within(least))
    }
}

impl Quotient {
    /// Whether the quotient gives the right outcome for every sum of the heaps that were computed.
    ///
    /// It does if no move leads from a losing element to another, and every other position that
    /// has a move has one to a losing element. Only the positions with the fewest winning moves
    /// need a look, and there are finitely many kinds of those. For a large quotient this takes
    /// much longer than the analysis did.
    pub fn verify(&self, game: &impl Game<Position = u64>, budget: &Budget) -> Result<bool, Error> {
        let meter = &mut Meter::new(budget).every(1 << 14);
        let mut heaps = Vec::new();
        let mut least = Least(vec![Vec::new(); self.order()]);
        for (heap, &element) in self.pretended.iter().enumerate() {
            let mut options = Bits::default();
            for_each_smaller(game, heap as u64, meter, |parts| {
                let parts = parts.iter().map(|&part| self.pretended[part as usize]);
                options.insert(parts.fold(Element::IDENTITY, |a, b| self.product(a, b)).index());
            })?;
            let (mut settled, losing) =
                (self.monoid.won_beside(&options), self.monoid.losing_beside(element));
            let has_move = options.iter().next().is_some();
            if settled.meets(losing) || (!has_move && element != Element::IDENTITY) {
                return Ok(false);
            }
            settled.add_all(losing);
            let transition = (element, settled);
            if has_move && least.admit(&transition) {
                heaps.push(transition);
            }
        }
        heaps.retain(|transition| least.holds(transition));
        Ok(!self.is_losing(Element::IDENTITY) && self.all_sums_are_settled(&heaps, least, meter)?)
    }

    fn all_sums_are_settled(
        &self,
        heaps: &[Transition],
        mut least: Least,
        meter: &mut Meter<&Budget>,
    ) -> Result<bool, Error> {
        let (mut queue, mut admitted) = (heaps.iter().cloned().collect::<VecDeque<_>>(), 0);
        while let Some(sum) = queue.pop_front() {
            if !sum.1.contains(Element::IDENTITY.index()) {
                return Ok(false);
            }
            for heap in heaps.iter().filter(|_| least.holds(&sum)).collect::<Vec<_>>() {
                let is_settled = |&rest: &Element| {
                    sum.1.contains(self.product(heap.0, rest).index())
                        || heap.1.contains(self.product(sum.0, rest).index())
                };
                let settled = self.elements().filter(is_settled).map(Element::index).collect();
                let larger = (self.product(sum.0, heap.0), settled);
                if least.admit(&larger) {
                    queue.push_back(larger);
                    admitted += 1;
                }
                meter.tick_holding(self.order() as u64, || admitted * (128 + self.order() / 2))?;
            }
        }
        Ok(true)
    }
}
