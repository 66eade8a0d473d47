//! The far test: a formula against the rule itself, outside the table that it was fitted to.

mod check;
mod rules;
mod states;

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use sg_core::{Budget, Stop};

use self::check::{Check, Checker};
pub use self::rules::{Choice, Moves, Part, Rules};
use self::states::{Ladder, States};
use crate::effort::Effort;
use crate::formula::{EvalError, Int};
use crate::law::{Law, Space};
use crate::probe::Random;
use crate::sort::sort_by_key;

/// The steps of one evaluation.
const STEPS: u64 = 50_000;

/// What the far states of one formula may take: visits to ladders, options listed, and time.
const MOST_VISITS: usize = 2400;
const MOST_WORK: usize = 400_000;
const TIME: Duration = Duration::from_millis(200);

/// So many far states stand in for evidence, and may take three times as long to reach.
const THOROUGH: u64 = 100;

/// The time to compare one formula with the solved states.
const SOLVED_TIME: Duration = Duration::from_millis(150);

/// A ladder ends where a visit takes more than this, twice on one rung.
const RUNG_WORK: usize = 15_000;
const RUNG_TIME: Duration = Duration::from_millis(6);

/// The visits to a rung before the next is tried.
const VISITS_A_RUNG: u32 = 4;

/// How far a formula was tested outside its table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FarTest {
    /// The states past the table that were solved exactly, all of which the formula matches.
    pub solved: u64,
    /// The largest coordinate or entry of those.
    pub solved_to: u64,
    /// The far states at which the formula agrees with its own claims about the options.
    pub states: u64,
    /// The largest coordinate or entry of those.
    pub reach: u64,
    /// The most coordinates or entries of a state of either kind.
    pub length: usize,
}

impl FarTest {
    /// Whether it can stand in for evidence that a table of this many states lacks.
    pub(crate) fn is_thorough(&self, table: usize) -> bool {
        self.states >= THOROUGH || self.solved >= 2 * table as u64
    }
}

/// A state at which a formula is wrong, or at one of whose options it is.
pub(crate) struct Witness(pub(crate) Vec<i64>);

pub(crate) struct Far<'a> {
    pub(crate) rules: &'a mut dyn Rules,
    /// What refuted earlier formulas is likely to refute the next.
    witnesses: Vec<Vec<i64>>,
}

/// How far a ladder has been climbed.
struct Climb {
    ladder: Ladder,
    rung: u32,
    /// Cheap visits to that rung, and costly ones.
    visits: u32,
    strikes: u32,
    has_ended: bool,
}

impl<'a> Far<'a> {
    pub(crate) fn new(rules: &'a mut dyn Rules) -> Self {
        Self { rules, witnesses: Vec::new() }
    }

    /// A third of the solved states outside a table, so that most are left to test what is fitted.
    pub(crate) fn some_solved(&mut self, space: &Space) -> Vec<(Vec<i64>, Int)> {
        const MOST: usize = 10_000;
        let (mut some, mut random) = (Vec::new(), Random::default());
        self.rules.solved(&mut |state, value| {
            if space.extends_to(state) && !space.contains(state) && random.below(3) == 0 {
                some.push((state.to_vec(), value.into()));
            }
            if some.len() < MOST { Continue(()) } else { Break(()) }
        });
        some
    }

    /// The rule is asked only about a state near the `reach` that it is known to bear.
    pub(crate) fn may_be_valid(&mut self, state: &[i64], reach: u64) -> bool {
        largest(state) / 2 > reach
            || !matches!(self.rules.moves(&Part::State(state.to_vec()), 0), Moves::Invalid)
    }

    /// The mex of what `value` says of a state's options, if it knows them all.
    pub(crate) fn mex(
        &mut self,
        state: &[i64],
        value: &dyn Fn(&[i64]) -> Option<Int>,
    ) -> Option<Int> {
        self.rules.forget_hidden();
        let Moves::Listed(choices) = self.rules.moves(&Part::State(state.to_vec()), RUNG_WORK)
        else {
            return None;
        };
        let after = |choice: &Choice| {
            choice.parts.iter().try_fold(0, |sum, part| match part {
                Part::State(state) => Some(sum ^ u64::try_from(value(state)?).ok()?),
                _ => None,
            })
        };
        Some(sg_core::mex(choices.iter().map(after).collect::<Option<Vec<u64>>>()?).into())
    }

    /// `aims` are states worth a look, such as those where rival formulas disagree.
    pub(crate) fn test(
        &mut self,
        law: &Law,
        aims: &[Vec<i64>],
        budget: &Budget,
    ) -> Result<Result<FarTest, Witness>, Stop> {
        let mut record = FarTest::default();
        let mut witness = self.against_solved(law, &mut record, budget)?;
        if witness.is_none() {
            witness = self.against_rule(law, aims, &mut record, budget)?;
        }
        self.witnesses.extend(witness.clone());
        Ok(witness.map_or(Ok(record), |state| Err(Witness(state))))
    }

    fn against_solved(
        &mut self,
        law: &Law,
        record: &mut FarTest,
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stop> {
        let (mut formula, mut witness) = (law.evaluator(STEPS), None);
        // The rules may solve their states on the first call, which is not this formula's time.
        let (mut effort, mut seen) = (None, 0_u32);
        self.rules.solved(&mut |state, value| {
            if law.space.contains(state) {
                return Continue(());
            }
            match formula.at(state) {
                Ok(claim) if claim == law.subject.of(value.into()) => {
                    record.solved += 1;
                    record.solved_to = record.solved_to.max(largest(state));
                    record.length = record.length.max(state.len());
                }
                Ok(_) | Err(EvalError::Undefined) => witness = Some(state.to_vec()),
                Err(_) => {}
            }
            seen += 1;
            let is_late = seen % 256 == 1
                && (budget.spend(0).is_err()
                    || effort.get_or_insert_with(Effort::start).spent() > SOLVED_TIME);
            if witness.is_some() || is_late { Break(()) } else { Continue(()) }
        });
        budget.spend(0).map(|()| witness)
    }

    fn against_rule(
        &mut self,
        law: &Law,
        aims: &[Vec<i64>],
        record: &mut FarTest,
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stop> {
        let (checker, states) = (Checker::new(law, self.rules), States::new(law));
        let foot = |&ladder| Climb { ladder, rung: 0, visits: 0, strikes: 0, has_ended: false };
        let mut climbs: Vec<Climb> = states.ladders().iter().map(foot).collect();
        let mut walk = Walk { law, checker, states, record, seen: HashSet::new(), work: 0 };
        let effort = Effort::start();
        for state in &self.witnesses {
            if let Err(Witness(state)) = walk.visit(state.clone()) {
                return Ok(Some(state));
            }
        }
        let mut aims: Vec<&Vec<i64>> = aims.iter().rev().collect();
        for visit in 0..MOST_VISITS {
            budget.spend(0)?;
            let slack = if walk.record.states < THOROUGH { 3 } else { 1 };
            if walk.work > MOST_WORK * slack as usize || effort.spent() > TIME * slack {
                break;
            }
            let count = climbs.len();
            let (climb, began) = (&mut climbs[visit % count], effort.spent());
            let rung = match (climb.has_ended, i64::from(climb.rung)) {
                // Lower rungs are cheaper, and get more visits.
                (true, top) => walk.states.between(0, top).min(walk.states.between(0, top)) as u32,
                (false, _) => climb.rung,
            };
            // An aim waits until the rule is known to bear its scale.
            let is_within = |aim: &mut &Vec<i64>| largest(aim) <= 2 * walk.record.reach;
            let (state, before) = (aims.pop_if(is_within).cloned(), walk.work);
            let visited = match state {
                Some(state) => walk.visit(state).map(|_| None),
                None => walk.on_rung(climb.ladder, rung).map(Some),
            };
            match visited {
                Err(Witness(state)) => return Ok(Some(state)),
                Ok(Some(is_costly)) if !climb.has_ended => {
                    let is_slow =
                        walk.work - before > RUNG_WORK || effort.spent() - began > RUNG_TIME;
                    climb.advance(is_costly || is_slow, &walk.states);
                }
                Ok(_) => {}
            }
        }
        Ok(None)
    }
}

impl Climb {
    fn advance(&mut self, was_costly: bool, states: &States<'_>) {
        if was_costly {
            (self.strikes, self.visits) = (self.strikes + 1, 0);
            if self.strikes == 2 {
                (self.has_ended, self.rung) = (true, self.rung.saturating_sub(1));
            }
        } else if self.visits + 1 < VISITS_A_RUNG {
            self.visits += 1;
        } else if states.goes_on(self.ladder, self.rung) {
            (self.rung, self.visits, self.strikes) = (self.rung + 1, 0, 0);
        } else {
            self.has_ended = true;
        }
    }
}

struct Walk<'a> {
    law: &'a Law,
    checker: Checker<'a>,
    states: States<'a>,
    record: &'a mut FarTest,
    seen: HashSet<Vec<i64>>,
    work: usize,
}

impl Walk<'_> {
    /// Tries a state of this rung, the option that the formula calls losing, and a neighbour of
    /// that. The result tells whether they cost too much.
    fn on_rung(&mut self, ladder: Ladder, rung: u32) -> Result<bool, Witness> {
        const ATTEMPTS: usize = 16;
        for _ in 0..ATTEMPTS {
            let mut state = self.states.pick(ladder, rung);
            if self.states.between(0, 3) == 0 {
                let other = self.states.pick(ladder, rung);
                state = self.boundary(state, other);
            }
            match self.visit(state.clone())? {
                Check::Void => continue,
                Check::Costly => return Ok(true),
                Check::Holds(Some(losing)) => {
                    self.visit(losing.clone())?;
                    state = losing;
                }
                _ => {}
            }
            let near = self.states.neighbour(&state);
            return Ok(matches!(self.visit(near)?, Check::Costly));
        }
        Ok(false)
    }

    /// A state between these two where the formula changes its claim: the end of a run, or the
    /// side of a cone. A formula that is nearly right is wrong there.
    fn boundary(&mut self, mut one: Vec<i64>, mut other: Vec<i64>) -> Vec<i64> {
        let claim = self.checker.claim(&one);
        if self.law.space.coordinates() == 0 || claim == self.checker.claim(&other) {
            return one;
        }
        while one.iter().zip(&other).any(|(a, b)| a.abs_diff(*b) > 1) {
            let middle: Vec<i64> = one.iter().zip(&other).map(|(a, b)| a + (b - a) / 2).collect();
            if self.checker.claim(&middle) == claim { one = middle } else { other = middle }
        }
        if self.states.between(0, 1) == 0 { one } else { other }
    }

    fn visit(&mut self, state: Vec<i64>) -> Result<Check, Witness> {
        if self.law.space.contains(&state) || !self.seen.insert(state.clone()) {
            return Ok(Check::Void);
        }
        let check = self.checker.check(&state);
        self.work += self.checker.work;
        match check {
            Check::Fails => return Err(Witness(state)),
            Check::Holds(_) => {
                self.record.states += 1;
                self.record.reach = self.record.reach.max(largest(&state));
                self.record.length = self.record.length.max(state.len());
            }
            _ => {}
        }
        Ok(check)
    }
}

/// States at which two laws disagree, from the nearest outwards.
pub(crate) fn disagreements(one: &Law, other: &Law) -> Vec<Vec<i64>> {
    const MOST: usize = 8;
    let (mut states, mut found) = (States::new(one), Vec::new());
    let (mut first, mut second) = (one.evaluator(2000), other.evaluator(2000));
    for rung in 0..60 {
        for &ladder in states.ladders().iter().cycle().take(if rung < 10 { 24 } else { 4 }) {
            let state = states.pick(ladder, rung);
            if matches!((first.at(&state), second.at(&state)), (Ok(a), Ok(b)) if a != b) {
                found.push(state);
            }
        }
        if found.len() >= MOST {
            break;
        }
    }
    sort_by_key(&mut found, |state| (Int::from(largest(state)) << 31) + state.len() as Int);
    found.truncate(MOST);
    found
}

/// The size of the largest coordinate or entry.
pub(crate) fn largest(state: &[i64]) -> u64 {
    state.iter().map(|number| number.unsigned_abs()).max().unwrap_or(0)
}
