//! The logic of one node: which question to put to which option next.

use sg_core::{Game, mex};

use super::fact::{Fact, Goal, SMALL};
use super::options::{Lookup, Part, Reduced};
use crate::threads::Rivals;

/// The first options are the likeliest to end a search, so all threads help with them.
const NEVER_POSTPONED: usize = 3;
/// Sixteenths by which each nimber that an option cannot have raises its chance to have another.
const PER_EXCLUSION: u64 = 8;
/// Sixteenths by which each lower nimber that is still open raises the cost of a proof.
const PER_CANDIDATE: u64 = 3;

/// A part being searched. It looks through its options for one that has the nimber `wanted`.
///
/// To test for n, it first wants n: such an option rules n out. If there is none, the nimber
/// is at most n. Then, as when it is asked for the value, it wants the least nimber that is not
/// ruled out, until no option has that.
pub(super) struct Frame {
    /// The part's place among the worker's parts.
    pub(super) part: usize,
    pub(super) goal: Goal,
    /// Where this frame's options and their parts start in the worker's lists.
    pub(super) first_option: usize,
    pub(super) first_part: usize,
    /// The worker's count of nodes when the frame was opened.
    pub(super) nodes_before: u64,
    pub(super) fact: Fact,
    wanted: u64,
    /// A nimber that no option has.
    missing: Option<u64>,
    next: usize,
    first_ranked: usize,
    pass: Pass,
}

/// Whether options that other threads are in may still be postponed.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Unranked,
    First,
    FirstWithGaps,
    Last,
}

pub(super) enum Step {
    /// Search the part at this place.
    Ask(usize, Goal),
    /// The frame's fact meets its goal.
    Done,
}

impl Frame {
    pub(super) fn new(
        part: usize,
        goal: Goal,
        fact: Fact,
        starts: (usize, usize),
        nodes: u64,
    ) -> Self {
        let wanted = match goal {
            Goal::Is(nimber) => nimber.into(),
            Goal::Value => fact.least(),
            Goal::Mex => SMALL,
        };
        Self {
            part,
            goal,
            first_option: starts.0,
            first_part: starts.1,
            nodes_before: nodes,
            fact,
            wanted,
            missing: None,
            next: 0,
            first_ranked: 0,
            pass: Pass::Unranked,
        }
    }

    /// Whether the fact already settles what the options are being asked.
    pub(super) fn is_overtaken(&self) -> bool {
        self.fact.meets(self.goal) || self.fact.rules_out(self.wanted)
    }

    /// Goes on until a part must be searched. Its answer is expected in the part's fact.
    pub(super) fn advance<G: Game>(
        &mut self,
        options: &mut [Reduced],
        parts: &mut [Part<G::Position>],
        lookup: &mut Lookup<G>,
        rivals: Option<&Rivals>,
    ) -> Step {
        while !self.fact.meets(self.goal) {
            if self.fact.rules_out(self.wanted) {
                self.want_least();
            } else if self.pass == Pass::Unranked {
                self.rank(options, parts, lookup);
            } else if let Some(option) = options.get_mut(self.next) {
                let Some((place, goal)) = self.question(option, parts, lookup) else {
                    self.next += 1;
                    continue;
                };
                let may_postpone =
                    self.pass != Pass::Last && self.next - self.first_ranked >= NEVER_POSTPONED;
                let is_busy = |rivals: &Rivals| rivals.busy.contains(goal.mark(parts[place].hash));
                if !(may_postpone && rivals.is_some_and(is_busy)) {
                    return Step::Ask(place, goal);
                }
                self.pass = Pass::FirstWithGaps;
                self.next += 1;
            } else if self.pass == Pass::FirstWithGaps {
                (self.pass, self.next) = (Pass::Last, self.first_ranked);
            } else if self.wanted == SMALL {
                let small = (0..SMALL).filter(|&nimber| self.fact.rules_out(nimber));
                let nimber = mex(small.chain(options.iter().map(|option| option.known)));
                self.fact = Fact::exactly(nimber as u32);
            } else {
                self.missing = Some(self.wanted);
                self.want_least();
            }
        }
        Step::Done
    }

    /// Turns to the least nimber that is not ruled out.
    fn want_least(&mut self) {
        (self.wanted, self.next, self.pass) = (self.fact.least(), 0, Pass::Unranked);
        if self.missing == Some(self.wanted) {
            self.fact = Fact::exactly(self.wanted as u32);
        }
    }

    /// Skips the options that cannot have the wanted nimber, and sorts the others by their cost
    /// and by their chance to have it.
    fn rank<G: Game>(
        &mut self,
        options: &mut [Reduced],
        parts: &mut [Part<G::Position>],
        lookup: &Lookup<G>,
    ) {
        for place in 0..options.len() {
            let option = &mut options[place];
            let (mut chance, mut cost) = (16, 16);
            if self.wanted < SMALL
                && let Goal::Is(nimber) = option.goal(self.wanted)
            {
                let fact = parts[option.start].fact;
                if fact.value().is_none() && fact.rules_out(nimber.into()) {
                    options.swap(self.next, place);
                    self.next += 1;
                    continue;
                }
                chance += PER_EXCLUSION * u64::from(fact.exclusions());
                cost += PER_CANDIDATE * u64::from(fact.candidates_below(nimber));
            }
            // Many options are never ranked, so they are weighed only now.
            if option.difficulty == 0 {
                lookup.weigh(option, parts);
            }
            let rank = option.difficulty.saturating_mul(256).saturating_mul(cost) / chance;
            option.rank = if option.open_parts() == 0 { 0 } else { rank };
        }
        options[self.next..].sort_unstable_by_key(|option| option.rank);
        (self.first_ranked, self.pass) = (self.next, Pass::First);
    }

    /// The search that is needed to tell whether `option` has the wanted nimber, if any is.
    #[inline]
    fn question<G: Game>(
        &mut self,
        option: &mut Reduced,
        parts: &mut [Part<G::Position>],
        lookup: &mut Lookup<G>,
    ) -> Option<(usize, Goal)> {
        while option.open_parts() > 0 {
            let goal = if self.wanted == SMALL { Goal::Mex } else { option.goal(self.wanted) };
            let part = &mut parts[option.end - 1];
            if !part.fact.meets(goal) {
                lookup.refresh(part);
                if !part.fact.meets(goal) {
                    return Some((option.end - 1, goal));
                }
            }
            option.known ^= part.fact.value()?;
            option.end -= 1;
        }
        self.fact.rule_out(option.known);
        None
    }
}
