//! What the games here need of a user's functions, whoever runs them.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use sg_core::Meter;
use sg_rules::{Annotation, AnyState, Rule, Ruleset, Side};

use crate::answer::{Context, Move, Setting};
use crate::text::{Error, Result, quoted, values};

/// A game's functions, and how its states are written.
pub(crate) trait Script: Send + Sync {
    /// The game as requests name it.
    fn name(&self) -> &str;

    fn rules(&self) -> Arc<dyn Ruleset>;

    /// Reads a sum of valid states.
    fn read(&self, text: &str) -> Result<Vec<AnyState>>;

    fn write(&self, sum: &[AnyState]) -> String;

    /// A state in a sentence.
    fn show(&self, state: &AnyState) -> String;

    /// The states of a table's cell, if they are valid.
    fn cell(&self, cell: &[u64]) -> Result<Option<Vec<AnyState>>>;

    /// The integers of a state, among which its coordinates may be.
    fn numbers(&self, state: &AnyState) -> Vec<i64>;

    /// See [`Notation::forgive`](crate::game::Notation::forgive).
    fn forgive(&self, _forgives: bool) {}

    fn error(&self, error: &sg_rules::Error) -> Error;

    /// Whether these options mattered as it was opened.
    fn heeds(&self, _setting: Setting) -> bool {
        false
    }

    /// Adds what its calls have shown to the request's notes and statistics.
    fn report(&self, _cx: &Context) {}
}

/// A move in the state at one `place` of a sum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) place: usize,
    pub(super) leaves: Vec<AnyState>,
    pub(super) points: i64,
    pub(super) again: bool,
}

impl Step {
    /// The whole sum that it leaves.
    pub(super) fn after(&self, sum: &[AnyState]) -> Vec<AnyState> {
        [&sum[..self.place], &self.leaves, &sum[self.place + 1..]].concat()
    }
}

pub(super) fn part_name(place: usize, state: &AnyState) -> String {
    let noun = if let Some([_]) = state.integers() { "heap" } else { "state" };
    format!("{noun} {}", place + 1)
}

impl dyn Script + '_ {
    /// Reads a sum, for which no words stand only if the rule has a start.
    pub(super) fn position(&self, text: &str) -> Result<Vec<AnyState>> {
        let sum = self.read(text)?;
        if sum.is_empty() && text.trim().is_empty() { Err(no_position()) } else { Ok(sum) }
    }

    /// The same with the side to move: the one that the last word names, or else `usual`.
    pub(super) fn read_turn(&self, text: &str, usual: Side) -> Result<(Vec<AnyState>, Side)> {
        match values::without_mover(text, Side::BOTH.map(Side::as_str)) {
            (states, Some(named)) if self.rules().has_sides() => {
                Ok((self.position(states)?, named))
            }
            _ => Ok((self.position(text)?, usual)),
        }
    }

    /// The side is a word of the position, so that it reads back whatever `--turn` says.
    pub(super) fn write_turn(&self, sum: &[AnyState], side: Side) -> String {
        let states = self.write(sum);
        if self.rules().has_sides() { values::with_mover(&states, side) } else { states }
    }

    /// What the player to move gets, if the rule's `ending` says that the game is over.
    pub(super) fn last_score(&self, sum: &[AnyState], side: Side) -> Result<Option<i64>> {
        let [state] = sum else { return Ok(None) };
        let ending = self.rules().ending(state).map_err(|error| self.error(&error))?;
        Ok(ending.map(|ending| ending.score(side)))
    }

    /// A string is an array of digits.
    pub(super) fn takes_entries(&self, array: &[i64]) -> bool {
        let is_text = |rule: &Rule| rule.input_annotations() == [Annotation::Text];
        array.iter().all(|entry| (0..10).contains(entry))
            || !self.rules().rule().is_some_and(is_text)
    }

    /// The first `most` different moves of a sum, whatever its ending, in the rule's order.
    pub(super) fn steps(
        &self,
        sum: &[AnyState],
        side: Side,
        most: usize,
        cx: &Context,
    ) -> Result<Vec<Step>> {
        let (rules, mut meter) = (self.rules(), Meter::new(&cx.budget));
        let (mut steps, mut seen, mut bytes, mut in_limits) =
            (Vec::new(), FxHashSet::default(), 0, Ok(()));
        for (place, state) in sum.iter().enumerate() {
            let listed = rules.options(state, side, true, &mut |option| {
                let (points, again) = (option.points, option.again);
                let step = Step { place, leaves: option.parts.to_vec(), points, again };
                if steps.len() < most && seen.insert(step.clone()) {
                    let owned =
                        step.leaves.iter().map(|part| size_of_val(part) + part.owned_bytes());
                    bytes += 4 * size_of::<Step>() + 2 * owned.sum::<usize>();
                    steps.push(step);
                }
                in_limits = meter.tick_holding(1, || bytes);
                if in_limits.is_ok() && steps.len() < most { Continue(()) } else { Break(()) }
            });
            listed.map_err(|error| self.error(&error))?;
            in_limits?;
        }
        Ok(steps)
    }

    /// What a move leaves in the place of a state.
    fn target(&self, leaves: &[AnyState]) -> String {
        match leaves {
            [] => "the empty game".to_owned(),
            _ => leaves.iter().map(|part| self.show(part)).collect::<Vec<_>>().join(" + "),
        }
    }

    /// The name of the move that puts `leaves` at one `place` of a sum.
    pub(super) fn label(&self, sum: &[AnyState], place: usize, leaves: &[AnyState]) -> String {
        match sum {
            [_] => format!("move to {}", self.target(leaves)),
            _ => format!("move {} to {}", part_name(place, &sum[place]), self.target(leaves)),
        }
    }

    /// The one state of a game that has no sums.
    pub(super) fn only(&self, sum: Vec<AnyState>, why: &str) -> Result<AnyState> {
        let [state] = sum.try_into().map_err(|sum: Vec<_>| match sum.len() {
            0 => no_position(),
            count => Error::new(format!("these are {count} states, and {why} has no sums"))
                .coded("one-state")
                .with_hint(
                    "for one tuple of numbers, annotate the parameter: `row: tuple[int, ...]`",
                ),
        })?;
        Ok(state)
    }
}

fn no_position() -> Error {
    Error::new("the position is missing")
        .coded("position-missing")
        .with_hint("give a value for each parameter, or define `start()`")
}

/// The place of the move that a player typed: its label, or the values that it leaves, with or
/// without their quotes and brackets.
///
/// The general search among labels would drop the `+` and `-` that a string may be made of.
pub(super) fn find_typed(moves: &[Move], typed: &str) -> Result<usize> {
    fn words(text: &str) -> Vec<&str> {
        let is_gap = |c: char| c.is_whitespace() || ",()[]{}\"'".contains(c);
        let is_filler = |word: &&str| matches!(*word, "" | "+" | "move" | "to" | "heap" | "state");
        text.split(is_gap).filter(|word| !is_filler(word)).collect()
    }
    let target = |label: &str| label.split(SCORING).next().unwrap_or_default().to_owned();
    let with = |test: &dyn Fn(&Move) -> bool| {
        Vec::from_iter((0..moves.len()).filter(|&at| test(&moves[at])))
    };
    let mut found = with(&|step| {
        step.label == typed || target(&step.label).strip_prefix("move to ") == Some(typed)
    });
    if found.is_empty() {
        found = with(&|step| words(&target(&step.label)) == words(typed));
    }
    let examples = |places: &mut dyn Iterator<Item = usize>| {
        places.take(3).map(|at| quoted(&moves[at].label)).collect::<Vec<_>>().join(", ")
    };
    match found[..] {
        [only] => Ok(only),
        [] if moves.is_empty() => Err(Error::new("the game is over").coded("no-move-left")),
        [] => Err(Error::new(format!("{} is not a legal move", quoted(typed)))
            .coded("illegal-move")
            .with_hint(format!("legal moves include {}", examples(&mut (0..moves.len()))))),
        _ => Err(Error::new(format!("{} could be more than one move", quoted(typed)))
            .coded("ambiguous-move")
            .with_hint(format!("it fits {}", examples(&mut found.into_iter())))),
    }
}

/// Stands in a label between the state and the points.
pub(super) const SCORING: &str = ", scoring ";
