//! Who wins, by a search that leaves each position at its first winning move.

use std::sync::Arc;

use sg_core::Outcome;
use sg_rules::{AnyState, Decider, ErrorKind, Kind, Side, Verdict};

use super::script::{Script, Step};
use crate::answer::{Answer, Context, Move, MoveList};
use crate::game::cycles;
use crate::text::Result;
use crate::text::columns::{self, counted, short};

const SEARCH: &str = "search to the first winning move";

/// A sum of states, and the side to move.
pub(super) type Turn = (Vec<AnyState>, Side);

pub(crate) struct Decisions {
    script: Arc<dyn Script>,
    takes_sums: bool,
    /// Whether a move to a sum was met, which it does not take.
    has_split: bool,
    /// With whether it is for misère play.
    decider: Option<(bool, Decider)>,
}

impl Decisions {
    pub(super) fn new(script: Arc<dyn Script>) -> Self {
        Self { script, takes_sums: true, has_split: false, decider: None }
    }

    /// For a game whose values serve sums far better.
    pub(crate) fn without_sums(script: Arc<dyn Script>) -> Self {
        Self { takes_sums: false, ..Self::new(script) }
    }

    /// The answer for one state of an impartial game. With `None` its play splits into a sum.
    pub(crate) fn attempt(
        &mut self,
        state: &AnyState,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<Option<Answer>> {
        let turn = (vec![state.clone()], Side::Left);
        self.unless_split(&turn.0, |own| own.solve(&turn, list, cx))
    }

    /// Does `work` on a position, unless that is a sum or play is seen to split into one.
    pub(super) fn unless_split<T>(
        &mut self,
        sum: &[AnyState],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if sum.len() > 1 || self.has_split {
            return Ok(None);
        }
        match work(self) {
            Err(_) if self.has_split => {
                self.decider = None;
                Ok(None)
            }
            done => done.map(Some),
        }
    }

    fn decider(&mut self, cx: &Context) -> &mut Decider {
        let misere = cx.options.misere;
        self.decider.take_if(|known| known.0 != misere);
        let new = || {
            let decider = Decider::of(self.script.rules()).misere(misere);
            (misere, if self.takes_sums { decider } else { decider.without_sums() })
        };
        &mut self.decider.get_or_insert_with(new).1
    }

    pub(super) fn decide(&mut self, sum: &[AnyState], side: Side, cx: &Context) -> Result<Verdict> {
        let decider = self.decider(cx);
        decider.set_limits(cx.limits());
        let (before, verdict) = (decider.states(), decider.decide(sum, side));
        cx.count("states", decider.states().saturating_sub(before) as u64);
        self.has_split |= verdict.as_ref().is_err_and(|error| error.kind() == ErrorKind::Position);
        verdict.map_err(|error| self.script.error(&error))
    }

    pub(super) fn solve(
        &mut self,
        turn: &Turn,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<Answer> {
        let answer = self.answer(turn, list, cx);
        self.script.report(cx);
        answer
    }

    fn answer(&mut self, turn: &Turn, list: &mut MoveList, cx: &Context) -> Result<Answer> {
        let (sum, side) = (&turn.0[..], turn.1);
        let mut verdict = self.decide(sum, side, cx)?;
        let (mut answer, is_over) =
            (Answer::proved(verdict.outcome, SEARCH), self.script.last_score(sum, side)?.is_some());
        let wanted = match verdict.outcome {
            Outcome::N => Some(Outcome::P),
            Outcome::Draw => Some(Outcome::Draw),
            Outcome::P => None,
        };
        let mut options = Vec::new();
        if !is_over && (cx.options.explain || wanted.is_some() && !list.is_full()) {
            let steps = answer.unless_stopped(self.script.steps(sum, side, usize::MAX, cx))?;
            answer.unless_stopped(self.seek(turn, &steps, wanted, list.room(), cx))?;
            // Seeking may have shown that play repeats, and then every distance is found anew.
            verdict =
                answer.unless_stopped(self.decide(sum, side, cx).map(Some))?.unwrap_or(verdict);
            for step in steps {
                options.push((self.known(turn, &step, cx)?, step));
            }
        }
        let can_repeat = self.decider(cx).can_repeat();
        if can_repeat && answer.stopped.is_none() {
            (answer.method, answer.distance) = (cycles::RETROGRADE, verdict.distance);
        }
        let is_wanted = |(known, _): &&(Option<Verdict>, Step)| {
            known.is_some_and(|it| Some(it.outcome) == wanted)
        };
        let mut best: Vec<_> = options.iter().filter(is_wanted).collect();
        // Where play might repeat, only the quickest move is sure to bring the end nearer.
        if !self.must_end(cx) {
            sg_core::sort_by_key(&mut best, |(known, _)| {
                known.map_or(-2, |known| known.distance.map_or(-1, i128::from))
            });
        }
        answer
            .unless_stopped(list.extend(best.iter().map(|(_, step)| self.written(turn, step))))?;
        if cx.options.explain && answer.stopped.is_none() {
            answer.explanation =
                self.explain(sum, is_over, &options, can_repeat, verdict.outcome, cx);
        }
        Ok(answer)
    }

    /// Whether play is known to end, so that the first winning move in the rule's order will do.
    /// Without `--weak`, an impartial game comes here only once that is proved.
    fn must_end(&self, cx: &Context) -> bool {
        let rules = self.script.rules();
        rules.kind() == Kind::Impartial && !rules.has_ending() && !cx.options.search.weak
    }

    fn known(&mut self, (sum, side): &Turn, step: &Step, cx: &Context) -> Result<Option<Verdict>> {
        let known = self.decider(cx).known(&step.after(sum), side.other());
        known.map_err(|error| self.script.error(&error))
    }

    /// Decides more moves, until `most` are known to leave the `wanted` outcome.
    fn seek(
        &mut self,
        turn: &Turn,
        steps: &[Step],
        wanted: Option<Outcome>,
        most: usize,
        cx: &Context,
    ) -> Result<()> {
        let (mut found, mut unknown) = (0, Vec::new());
        for step in steps.iter().filter(|_| wanted.is_some()) {
            match self.known(turn, step, cx)?.filter(|_| !self.must_end(cx)) {
                Some(known) => found += usize::from(Some(known.outcome) == wanted),
                None => unknown.push(step),
            }
        }
        for step in unknown {
            if found >= most || self.decider(cx).can_repeat() {
                break;
            }
            let verdict = self.decide(&step.after(&turn.0), turn.1.other(), cx)?;
            found += usize::from(Some(verdict.outcome) == wanted);
        }
        Ok(())
    }

    pub(super) fn written(&self, (sum, side): &Turn, step: &Step) -> Move {
        let label = self.script.label(sum, step.place, &step.leaves);
        Move::new(label, self.script.write_turn(&step.after(sum), side.other()))
    }

    fn explain(
        &self,
        sum: &[AnyState],
        is_over: bool,
        options: &[(Option<Verdict>, Step)],
        can_repeat: bool,
        outcome: Outcome,
        cx: &Context,
    ) -> String {
        let row = |(known, step): &(Option<Verdict>, Step)| {
            let distance = known.and_then(|known| known.distance).filter(|_| can_repeat);
            let when = distance.map(|moves| format!(" in {}", counted(moves + 1, "move")));
            let result = match known.map(|known| known.outcome) {
                Some(Outcome::P) => "wins",
                Some(Outcome::N) => "loses",
                Some(Outcome::Draw) => "draws",
                None => "not searched",
            };
            let label = self.script.label(sum, step.place, &step.leaves);
            vec![short(label), format!("{result}{}", when.unwrap_or_default())]
        };
        let reason = match outcome {
            _ if is_over => "The game is over, by the rule's `ending`.",
            _ if options.is_empty() && cx.options.misere => {
                "There is no move, and in misère play that wins."
            }
            _ if options.is_empty() => "There is no move.",
            Outcome::N => "Some move leaves the opponent a loss.",
            Outcome::P => "Every move leaves the opponent a win.",
            Outcome::Draw => "No move wins, but not every move loses.",
        };
        let rows = (!options.is_empty()).then(|| columns::first_rows(options.iter().map(row)));
        rows.into_iter().chain([reason.to_owned()]).collect::<Vec<_>>().join("\n\n")
    }
}

/// The outcome that a score means.
pub(super) fn by_sign(score: i64) -> Outcome {
    if score == 0 { Outcome::Draw } else { Outcome::from_win(score > 0) }
}
