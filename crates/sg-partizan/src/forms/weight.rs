//! Atomic weights (Berlekamp, Conway and Guy, *Winning Ways*, chapter 8).

use super::store::{Form, Forms};
use crate::atom::Atom;
use crate::dyadic::Dyadic;
use crate::error::Result;
use crate::{Class, Side};

impl Forms {
    /// How many ups an all-small form is worth. The weights of a sum add up.
    pub(crate) fn weight(&mut self, form: Form) -> Result<Form> {
        if let Some(atom) = self.as_atom(form) {
            return Ok(self.number(atom.ups.into()));
        }
        if let Some(&weight) = self.weights.get(&form) {
            return Ok(weight);
        }
        let mut sides = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            let tax = self.number(side.pick(-2, 2).into());
            for place in self.node(form).span(side) {
                let weight = self.weight(self.options[place])?;
                sides[side as usize].push(self.add(weight, tax)?);
            }
        }
        let weight = self.weight_from(form, &sides)?;
        self.weights.insert(form, weight);
        Ok(weight)
    }

    /// The game of the options' taxed weights, unless that is an integer. Then the player who is
    /// ahead of a remote star gets the best integer that fits.
    #[inline(never)]
    fn weight_from(&mut self, form: Form, sides: &[Vec<Form>; 2]) -> Result<Form> {
        let plain = self.with_options(&sides[0], &sides[1])?;
        if !self.is_number(plain) || self.stop(plain, Side::Left).exponent() > 0 {
            return Ok(plain);
        }
        let remote = self.atom(Atom::default().with(0, self.remote_star(form)));
        let behind = match self.compare(form, remote)? {
            Class::Left => Side::Right,
            Class::Right => Side::Left,
            Class::Next | Class::Previous => return Ok(Form::ZERO),
        };
        let options = &sides[behind as usize];
        let (stop, _) = self.best_stop(options, behind);
        let (stop, step) = (self.stop(stop, behind), Dyadic::from(behind.pick(1, -1)));
        let rounded = behind.pick(-(-stop).floor(), stop.floor());
        let weight = self.number(rounded.clone());
        for &option in options {
            if self.no_better(behind, weight, option)? {
                return Ok(self.number(rounded + step));
            }
        }
        Ok(weight)
    }
}
