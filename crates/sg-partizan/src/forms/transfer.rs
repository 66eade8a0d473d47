//! Between forms, which belong to one store, and values, which stand alone.

use rustc_hash::FxHashMap;

use super::store::{Form, Forms};
use crate::Side;
use crate::error::Result;
use crate::value::{Node, Value};

impl Forms {
    pub(crate) fn import(&mut self, value: &Value) -> Result<Form> {
        let mut forms: Vec<Form> = Vec::with_capacity(value.nodes.len());
        for node in value.nodes.iter() {
            self.tick(1)?;
            forms.push(match node {
                Node::Atom(atom) => self.atom(atom.clone()),
                Node::Braces(sides) => {
                    let [mut left, mut right]: [Vec<_>; 2] = sides
                        .each_ref()
                        .map(|side| side.iter().map(|&place| forms[place as usize]).collect());
                    self.braces(&mut left, &mut right)?
                }
            });
        }
        Ok(forms[forms.len() - 1])
    }

    pub(crate) fn export(&self, root: Form) -> Value {
        if let Some(atom) = self.as_atom(root) {
            return atom.clone().into();
        }
        let options = |form, side| &self.options[self.node(form).span(side)];
        let (mut forms, mut places, mut next) = (vec![root], FxHashMap::default(), 0);
        while let Some(&form) = forms.get(next) {
            next += 1;
            if !self.node(form).is_atom() {
                let both = options(form, Side::Left).iter().chain(options(form, Side::Right));
                forms.extend(both.filter(|&&option| places.insert(option, 0).is_none()));
            }
        }
        forms.sort_unstable_by_key(|&form| self.facts(form).depth);
        let mut nodes = Vec::with_capacity(forms.len());
        for level in forms.chunk_by(|&a, &b| self.facts(a).depth == self.facts(b).depth) {
            let node = |form| match self.as_atom(form) {
                Some(atom) => Node::Atom(atom.clone()),
                None => Node::Braces(Side::BOTH.map(|side| {
                    let mut side: Vec<_> =
                        options(form, side).iter().map(|option| places[option]).collect();
                    side.sort_unstable();
                    side
                })),
            };
            let mut level: Vec<_> = level.iter().map(|&form| (node(form), form)).collect();
            level.sort_unstable();
            for (node, form) in level {
                places.insert(form, nodes.len() as u32);
                nodes.push(node);
            }
        }
        Value { nodes: nodes.into() }
    }
}
