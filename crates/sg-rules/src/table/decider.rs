use std::fmt;
use std::sync::Arc;

use sg_core::{Limits, Meter, Outcome};

use super::memo::Memo;
use super::minimax::{INVALID, Job, Line};
use super::outcomes::{Outcomes, WON};
use super::{WORK_BETWEEN_CHECKS, retrograde};
use crate::runtime::meter::Watch;
use crate::{AnyState, Error, ErrorKind, Kind, Rule, Ruleset, Side};

/// Finds who wins a [`Rule`] that has no scores: one with sides, with an `ending`, or with neither.
///
/// It searches depth first, and leaves a state at its first winning move. Once play is seen to
/// repeat it turns to retrograde analysis, in which endless play is a draw. It remembers every
/// outcome, so later questions reuse earlier work.
///
/// ```
/// use sg_core::Outcome;
/// use sg_rules::{Decider, Rule, Side};
///
/// let rule = Rule::from_source(
///     "def left_moves(n): return [n - 1] if n else []\n\
///      def right_moves(n): return [n - 2] if n > 1 else []",
/// )?;
/// assert_eq!(Decider::new(&rule).decide(&[[4].into()], Side::Right)?.outcome, Outcome::P);
/// # Ok::<(), sg_rules::Error>(())
/// ```
///
/// A sum is searched as one position, at the cost of the product of its parts' sizes. A node of
/// its [`Limits`] is an option.
pub struct Decider {
    rules: Arc<dyn Ruleset>,
    limits: Limits,
    is_misere: bool,
    takes_sums: bool,
    can_repeat: bool,
    memo: Memo<i64>,
}

/// Who wins, and how soon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// As the player to move sees it.
    pub outcome: Outcome,
    /// The winner can end the game within this many moves, of both players. Where play
    /// [can repeat](Decider::can_repeat), no sooner. A draw has none.
    pub distance: Option<u64>,
}

impl Verdict {
    fn of(score: i64) -> Self {
        let outcome = if score == 0 { Outcome::Draw } else { Outcome::from_win(score > 0) };
        Self { outcome, distance: (score != 0).then(|| WON.abs_diff(score.abs())) }
    }
}

impl Decider {
    /// A decider for normal play, with the default limits.
    pub fn new(rule: &Rule) -> Self {
        Self::of(Arc::new(rule.clone()))
    }

    #[doc(hidden)]
    pub fn of(rules: Arc<dyn Ruleset>) -> Self {
        let (limits, memo) = Default::default();
        Self { rules, limits, is_misere: false, takes_sums: true, can_repeat: false, memo }
    }

    /// Whether a player who cannot move wins. It forgets what it knew.
    #[must_use]
    pub fn misere(self, is_misere: bool) -> Self {
        Self { is_misere, memo: Memo::default(), ..self }
    }

    /// Makes a move to a sum an error, for a caller who has a better method then.
    #[doc(hidden)]
    #[must_use]
    pub fn without_sums(self) -> Self {
        Self { takes_sums: false, ..self }
    }

    /// Changes the limits of later calls.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The number of positions whose outcome is known.
    pub fn states(&self) -> usize {
        self.memo.states()
    }

    /// Whether it has seen play repeat.
    pub fn can_repeat(&self) -> bool {
        self.can_repeat
    }

    /// Who wins a sum of valid states when `mover` is to move. A rule with an `ending` has no sums.
    pub fn decide(&mut self, sum: &[AnyState], mover: Side) -> Result<Verdict, Error> {
        if let Some(verdict) = self.known(sum, mover)? {
            return Ok(verdict);
        }
        let budget = Arc::new(self.limits.start());
        let (_watch, most_bytes) = (Watch::new(&budget), self.limits.memory_bytes());
        let meter = || Meter::new(Arc::clone(&budget)).every(WORK_BETWEEN_CHECKS);
        let rules = Arc::clone(&self.rules);
        let tree = self.tree(&*rules);
        let root = tree.node(sum, mover);
        if !self.can_repeat {
            let (memo, line, longest_line) = (&mut self.memo, Line::default(), &mut 0);
            match (Job { tree, memo, meter: meter(), most_bytes, longest_line, line }).score(&root)
            {
                // Only exact distances make sure that a winner does not go round in circles.
                Err(error) if error.kind() == ErrorKind::Cycle => {
                    (self.can_repeat, self.memo) = (true, Memo::default());
                }
                score => return score.map(Verdict::of),
            }
        }
        retrograde::solve(tree, &root, &mut self.memo, &mut meter(), most_bytes)?;
        Ok(Verdict::of(self.memo.get(&root)))
    }

    /// As [`decide`](Self::decide), but `None` if that would take a search. Once a win is
    /// decided, the verdict after some winning move is known too.
    pub fn known(&self, sum: &[AnyState], mover: Side) -> Result<Option<Verdict>, Error> {
        let refuse = |message: &str, hint| Error::new(ErrorKind::Position, message.into(), hint);
        if self.rules.kind() == Kind::Scored {
            return Err(refuse("the rule has scores", "a `Scorer` finds them"));
        }
        if sum.len() > 1 && self.rules.has_ending() {
            return Err(refuse("a game with an `ending` has no sums", "give one state"));
        }
        let tree = self.tree(&*self.rules);
        Ok(match self.memo.get(&tree.node(sum, mover)) {
            ..=INVALID => tree.ended(sum, mover)?.map(Verdict::of),
            score => Some(Verdict::of(score)),
        })
    }

    fn tree<'a>(&self, rules: &'a dyn Ruleset) -> Outcomes<'a> {
        Outcomes { rules, is_misere: self.is_misere, takes_sums: self.takes_sums }
    }
}

impl fmt::Debug for Decider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decider").field("states", &self.states()).finish_non_exhaustive()
    }
}
