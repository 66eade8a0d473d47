//! Thermographs, cooling, heating and the reduced canonical form.

use rustc_hash::FxHashMap;

use super::store::{Form, Forms};
use crate::Side;
use crate::atom::Atom;
use crate::dyadic::Dyadic;
use crate::error::{Error, MAX_DEPTH, Result};
use crate::thermograph::Thermograph;

type Graphs = FxHashMap<Form, Thermograph>;

/// Gives the image of a form at which a map does not go on to the options.
type Leaf<'a> = dyn FnMut(&mut Forms, Form) -> Result<Option<Form>> + 'a;

impl Forms {
    /// The mean and the temperature.
    pub(crate) fn mast(&mut self, form: Form) -> Result<(Dyadic, Dyadic)> {
        let stop = self.stop(form, Side::Left);
        if self.is_number(form) {
            return Ok((stop.clone(), Dyadic::from(-1).halved(stop.exponent())));
        }
        if self.is_tepid(form) {
            return Ok((stop.clone(), Dyadic::ZERO));
        }
        let mut graphs = std::mem::take(&mut self.thermographs);
        let drawn = self.draw(form, &Dyadic::ZERO, &mut graphs);
        self.thermographs = graphs;
        let graph = drawn.map(|()| &self.thermographs[&form])?;
        Ok((graph.mean().clone(), graph.temperature().clone()))
    }

    /// The thermograph from -1 up.
    pub(crate) fn thermograph(&mut self, form: Form) -> Result<Thermograph> {
        let (mut graphs, owned_bytes) = (Graphs::default(), self.owned_bytes);
        let drawn = self.draw(form, &Dyadic::from(-1), &mut graphs);
        self.owned_bytes = owned_bytes;
        drawn.map(|()| graphs.remove(&form).expect("just drawn"))
    }

    /// Whether the form is a number or infinitely close to one.
    fn is_tepid(&self, form: Form) -> bool {
        self.facts(form).stops[0] == self.facts(form).stops[1]
    }

    /// Adds the thermographs, from `floor` up, of a form and of the subpositions that it needs.
    fn draw(&mut self, root: Form, floor: &Dyadic, graphs: &mut Graphs) -> Result<()> {
        let mut pending = vec![root];
        while let Some(&form) = pending.last() {
            if graphs.contains_key(&form) {
                pending.pop();
                continue;
            }
            self.tick(4)?;
            let stop = self.stop(form, Side::Left);
            let is_integer = self.is_number(form) && stop.exponent() == 0;
            let graph = if is_integer || *floor == Dyadic::ZERO && self.is_tepid(form) {
                Thermograph::mast(stop, floor)
            } else {
                let sides = self.thermal_options(form)?;
                let before = pending.len();
                pending
                    .extend(sides.iter().flatten().filter(|option| !graphs.contains_key(option)));
                if pending.len() > before {
                    continue;
                }
                Thermograph::from_options(
                    sides.map(|side| side.iter().map(|option| &graphs[option]).collect()),
                )
            };
            self.owned_bytes += graph.bytes();
            graphs.insert(form, graph);
        }
        Ok(())
    }

    /// The options of a form that has the same thermograph.
    fn thermal_options(&mut self, form: Form) -> Result<[Vec<Form>; 2]> {
        let form = match self.as_atom(form) {
            // A number has a corner for each bit of its denominator.
            Some(atom) if atom.number.exponent() > MAX_DEPTH => return Err(Error::TooFine),
            Some(atom) => self.atom(atom.with(atom.ups.clamp(-2, 2), atom.small_star().min(2))),
            None => form,
        };
        Ok([self.options_of(form, Side::Left)?, self.options_of(form, Side::Right)?])
    }

    /// Each move costs `tax`, until the game freezes to its mean.
    pub(crate) fn cool(&mut self, form: Form, tax: &Dyadic) -> Result<Form> {
        if *tax <= Dyadic::ZERO {
            return if *tax == Dyadic::ZERO { Ok(form) } else { Err(Error::NegativeCooling) };
        }
        let bonus = self.number(-tax);
        self.rebuild(form, bonus, &mut |forms, form| {
            let (mean, temperature) = forms.mast(form)?;
            Ok((temperature < *tax).then(|| forms.number(mean)))
        })
    }

    /// Each move earns `bonus`, until the game is a number.
    pub(crate) fn heat(&mut self, form: Form, bonus: Form) -> Result<Form> {
        self.rebuild(form, bonus, &mut |forms, form| Ok(forms.is_number(form).then_some(form)))
    }

    /// The simplest game that is infinitely close: heat by `*`, then drop the stars that end
    /// play (Calistrate, 1996; Grossman and Siegel, 2009).
    pub(crate) fn reduced(&mut self, form: Form) -> Result<Form> {
        let mut without_infinitesimals =
            |forms: &mut Self, form| Ok(forms.is_tepid(form).then(|| forms.facts(form).stops[0]));
        let star = self.atom(Atom::default().with(0, 1u64));
        let form = self.rebuild(form, Form::ZERO, &mut without_infinitesimals)?;
        let heated = self.heat(form, star)?;
        self.rebuild(heated, Form::ZERO, &mut without_infinitesimals)
    }

    /// Maps the options in the same way, down to the leaves, and pays `bonus` for each move.
    fn rebuild(&mut self, root: Form, bonus: Form, leaf: &mut Leaf) -> Result<Form> {
        let bonuses = [bonus, self.negative(bonus)?];
        let (mut images, mut pending) = (FxHashMap::default(), vec![root]);
        while let Some(&form) = pending.last() {
            self.tick(1)?;
            if images.contains_key(&form) {
                pending.pop();
            } else if let Some(image) = leaf(self, form)? {
                images.insert(form, image);
            } else {
                let mut sides =
                    [self.options_of(form, Side::Left)?, self.options_of(form, Side::Right)?];
                let before = pending.len();
                pending
                    .extend(sides.iter().flatten().filter(|option| !images.contains_key(option)));
                if pending.len() == before {
                    for (options, bonus) in sides.iter_mut().zip(bonuses) {
                        for option in options {
                            *option = self.add(images[&*option], bonus)?;
                        }
                    }
                    images.insert(form, self.with_options(&sides[0], &sides[1])?);
                }
            }
        }
        Ok(images[&root])
    }
}
