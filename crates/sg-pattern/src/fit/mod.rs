//! What the families share: the data that they see, and the pieces that they fit to it.

mod branches;
mod cases;
mod evidence;
mod lookup;
mod numbers;
mod polynomial;
mod sample;
mod series;
mod sets;
mod terms;

pub(crate) use branches::{Examples, branches};
pub(crate) use cases::cases;
pub(crate) use evidence::{evidence, plain_bits};
pub(crate) use lookup::{affine, lookup, with_head};
pub(crate) use numbers::Number;
pub(crate) use polynomial::QuasiPolynomial;
pub(crate) use sample::{Point, Sample, span};
pub(crate) use series::{Role, Series};
pub(crate) use terms::{count_up_to, sequences, sequences_on_trust};

use crate::formula::Expr;
use crate::sort::sort_by_cost;

/// A family's proposal. Nothing is believed until it has been run against the table.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub(crate) body: Expr,
    /// Ends the sentence "The values ...".
    pub(crate) summary: String,
    /// It makes no claim where this fails.
    pub(crate) domain: Option<Expr>,
    /// What it costs, where the body spells out what a few constants settle.
    pub(crate) bits: Option<f64>,
}

impl Fit {
    pub(crate) fn new(body: Expr, summary: impl Into<String>) -> Self {
        Self { body, summary: summary.into(), domain: None, bits: None }
    }

    pub(crate) fn cost(&self) -> f64 {
        self.bits.unwrap_or_else(|| self.body.cost())
    }

    /// The same law with another body, which gives some states laws of their own if it differs.
    pub(crate) fn patched(self, body: Expr, place: &str) -> Self {
        let summary = match (body == self.body, self.summary.contains(", except ")) {
            (true, _) => self.summary,
            (false, true) => format!("{} and {place}", self.summary),
            (false, false) => format!("{}, except {place}", self.summary),
        };
        Self { body, summary, ..self }
    }
}

pub(crate) fn cheapest(options: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    let priced = options.into_iter().map(|expr| (expr.cost(), expr));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, expr)| expr)
}

pub(crate) fn simplest_first(fits: &mut [Fit]) {
    sort_by_cost(fits, Fit::cost);
}
