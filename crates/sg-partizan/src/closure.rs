use std::hash::Hash;
use std::marker::PhantomData;

use sg_core::RuleError;

use crate::Side;
use crate::error::SolveError;
use crate::game::{Game, Options};
use crate::solver::Solver;
use crate::value::Value;

/// The value of `position` in the game where `left` and `right` list each player's options.
///
/// Visits every position below this one, within the default [`Limits`](sg_core::Limits).
pub fn value<P, L, R>(
    position: P,
    left: impl Fn(&P) -> L,
    right: impl Fn(&P) -> R,
) -> Result<Value, SolveError<P>>
where
    P: Clone + Eq + Hash,
    L: IntoIterator<Item = P>,
    R: IntoIterator<Item = P>,
{
    Solver::new(from_fn(left, right)).value(&position)
}

/// The game where `left` and `right` list each player's options.
pub fn from_fn<P, L, R>(left: impl Fn(&P) -> L, right: impl Fn(&P) -> R) -> impl Game<Position = P>
where
    P: Clone + Eq + Hash,
    L: IntoIterator<Item = P>,
    R: IntoIterator<Item = P>,
{
    Closures(left, right, PhantomData)
}

struct Closures<F, G, P>(F, G, PhantomData<fn(&P)>);

impl<F, G, P, L, R> Game for Closures<F, G, P>
where
    F: Fn(&P) -> L,
    G: Fn(&P) -> R,
    P: Clone + Eq + Hash,
    L: IntoIterator<Item = P>,
    R: IntoIterator<Item = P>,
{
    type Position = P;

    fn options(&self, position: &P, side: Side, options: &mut Options<P>) -> Result<(), RuleError> {
        match side {
            Side::Left => self.0(position).into_iter().try_for_each(|to| options.push(to)),
            Side::Right => self.1(position).into_iter().try_for_each(|to| options.push(to)),
        }
    }
}
