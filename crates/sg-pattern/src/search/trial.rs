//! The tests that a proposed formula must pass.

use std::sync::Arc;

use sg_core::{Budget, Stop};

use crate::far::{Far, FarTest, Rules, Witness, disagreements, largest};
use crate::fit::{Fit, simplest_first};
use crate::guess::{Guess, HeldOut};
use crate::law::{Law, Space, Subject};
use crate::sort::sort_by_key;

/// A formula within this many bits of the simplest is about as likely.
const RIVAL_BITS: f64 = 4.0;
const MOST_RIVALS: usize = 4;

/// After so many formulas have failed against the rule, the table is too small to guess from.
const MOST_REFUTED: usize = 40;

/// A formula that matches a whole table, and is false all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// The formula on one line.
    pub formula: String,
    /// It is wrong at this state, or at one of its options.
    pub state: Vec<i64>,
}

/// One set of formulas, all fitted to the same part of a table.
pub(super) struct Round<'a> {
    pub(super) space: &'a Arc<Space>,
    pub(super) subject: Subject,
    pub(super) fitted_to: Vec<u64>,
    pub(super) checked_to: Vec<u64>,
    pub(super) held_out: HeldOut,
    /// The states of the table, and the bits of evidence that they are.
    pub(super) states: usize,
    pub(super) evidence: f64,
    /// Whether the table alone is too weak a test, so that only a far test can vouch.
    pub(super) needs_far_test: bool,
    /// Whether a law matches the whole table.
    pub(super) confirms: &'a dyn Fn(&Law, &Budget) -> Result<bool, Stop>,
}

pub(super) struct Trial<'a> {
    pub(super) budget: Budget,
    pub(super) far: Option<Far<'a>>,
    pub(super) refuted: Vec<Refutation>,
    most_refuted: usize,
}

impl<'a> Trial<'a> {
    pub(super) fn new(budget: Budget, rules: Option<&'a mut dyn Rules>) -> Self {
        Self { budget, far: rules.map(Far::new), refuted: Vec::new(), most_refuted: MOST_REFUTED }
    }

    /// Lets more formulas fail, since the next come from other examples.
    pub(super) fn renew(&mut self) {
        self.most_refuted = self.refuted.len() + MOST_REFUTED / 2;
    }

    /// The simplest of `fits` that passes.
    pub(super) fn best(
        &mut self,
        mut fits: Vec<Fit>,
        round: &Round,
    ) -> Result<Option<Guess>, Stop> {
        if round.subject == Subject::Outcomes {
            fits.iter_mut().for_each(|fit| fit.body = fit.body.zeros());
        }
        simplest_first(&mut fits);
        fits.dedup_by(|a, b| a.body == b.body && a.domain == b.domain);
        let law_of = |fit: &Fit| Law {
            body: fit.body.clone(),
            domain: fit.domain.clone(),
            subject: round.subject,
            space: round.space.clone(),
        };
        for (place, fit) in fits.iter().enumerate() {
            self.budget.spend(0)?;
            if fit.cost() > round.evidence || self.refuted.len() >= self.most_refuted {
                break;
            }
            let law = law_of(fit);
            if !(round.confirms)(&law, &self.budget)? {
                continue;
            }
            let mut guess = Guess::new(law.clone(), &fit.summary, round.held_out.clone());
            (guess.fitted_to, guess.checked_to) =
                (round.fitted_to.clone(), round.checked_to.clone());
            guess.had_rules = self.far.is_some();
            let formula = guess.formula();
            if self.refuted.iter().any(|earlier| earlier.formula == formula) {
                continue;
            }
            let near = fits[place + 1..].iter().take_while(|r| r.cost() <= fit.cost() + RIVAL_BITS);
            let mut rivals = Vec::new();
            for rival in near.take(MOST_RIVALS).map(law_of) {
                let states = disagreements(&law, &rival);
                if !states.is_empty() && (round.confirms)(&rival, &self.budget)? {
                    rivals.push((rival, states));
                }
            }
            let mut aims: Vec<Vec<i64>> = rivals.iter().flat_map(|rival| rival.1.clone()).collect();
            sort_by_key(&mut aims, |state| largest(state).into());
            match self.far_test(&law, &aims)? {
                Ok(far) => guess.far_test = far,
                Err(Witness(state)) => {
                    self.refuted.push(Refutation { formula, state });
                    continue;
                }
            }
            if round.needs_far_test
                && !guess.far_test.as_ref().is_some_and(|far| far.is_thorough(round.states))
            {
                // The rule is no cheaper for the next formula.
                break;
            }
            // A rival that the rule refutes leaves no doubt. One that survives is reported.
            for (rival, states) in rivals {
                if self.far_test(&rival, &states)?.is_ok() {
                    let reach = guess.far_test.as_ref().map_or(0, |far| far.reach);
                    let mut plain = states.iter().filter(|state| {
                        let far = self.far.as_mut();
                        state.iter().all(|&c| c >= 0)
                            && far.is_none_or(|far| far.may_be_valid(state, reach))
                    });
                    guess.doubt =
                        plain.next().map(|state| state.iter().map(|&c| c as u64).collect());
                    break;
                }
            }
            return Ok(Some(guess));
        }
        Ok(None)
    }

    /// `None` if no state outside the table could be tried.
    fn far_test(
        &mut self,
        law: &Law,
        aims: &[Vec<i64>],
    ) -> Result<Result<Option<FarTest>, Witness>, Stop> {
        let Some(far) = &mut self.far else { return Ok(Ok(None)) };
        let tried = |far: FarTest| (far.solved + far.states > 0).then_some(far);
        Ok(far.test(law, aims, &self.budget)?.map(tried))
    }
}
