use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use sg_core::{Limits, Stop};
use sg_pattern::{Arrays, Clues, Findings, Guess, Guesser, Language, Refutation};

use super::options::GuessOptions;
use crate::text::json;

/// The most that gathering clues takes for each state.
const CLUE_BYTES: usize = 160;

/// The refuted formulas that the text shows, and the length to which it cuts each.
const REFUTED_SHOWN: usize = 3;
const FORMULA_SHOWN: usize = 70;

/// The most items of each list of clues in JSON.
const MAX_CLUES: usize = 10_000;

/// A formula that fits a table or, if there is none, the clues to one.
///
/// It displays as the text of `grundy guess`, and serialises to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GuessReport {
    /// The simplest formula that fits. It is not proved.
    pub guess: Option<Guess>,
    /// The formulas that match the whole table, but fail against the rule beyond it.
    pub refuted: Vec<Refutation>,
    /// The source that [`GuessOptions::emit`] asks for, if there is any to write.
    pub code: Option<String>,
    /// What to stare at, when no formula fits.
    pub clues: Option<Clues>,
    /// The far corner of the table. For arrays it is the greatest entry, repeated to the greatest
    /// length.
    pub checked_to: Vec<u64>,
    /// The limit that cut the table short.
    pub stopped: Option<Stop>,
    /// Remarks on the table.
    pub notes: Vec<String>,
    pub(super) first_values: Vec<String>,
    pub(super) is_of_arrays: bool,
}

impl GuessReport {
    fn new(found: Findings, clues: Option<Clues>, checked_to: Vec<u64>) -> Self {
        let Findings { guess, refuted, .. } = found;
        let (notes, first_values) = (Vec::new(), Vec::new());
        Self {
            guess,
            refuted,
            clues,
            checked_to,
            code: None,
            stopped: None,
            notes,
            first_values,
            is_of_arrays: false,
        }
    }

    pub(super) fn of(
        table: &sg_pattern::Table,
        guesser: Guesser,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let found = guesser.limits(limits.clone()).table(table)?;
        if found.guess.is_none() {
            limits.start().fit(CLUE_BYTES.saturating_mul(table.states()))?;
        }
        let clues = found.guess.is_none().then(|| Clues::of(table));
        Ok(Self::new(found, clues, table.last_state()))
    }

    pub(super) fn of_arrays(arrays: &Arrays, found: Findings) -> Self {
        let clues = found.guess.is_none().then(|| Clues::of_arrays(arrays));
        Self { is_of_arrays: true, ..Self::new(found, clues, arrays.last_state()) }
    }

    /// The code that the options ask for. `table` writes the table itself.
    pub(super) fn source(
        &self,
        options: &GuessOptions,
        table: impl FnOnce(Language) -> Option<String>,
    ) -> Option<String> {
        match &self.guess {
            Some(guess) if !options.lookup => Some(guess.code(options.language?)),
            _ => table(options.language?),
        }
    }

    /// How far the table goes, to follow "up to".
    pub(super) fn end(&self) -> String {
        match (self.is_of_arrays, &self.checked_to[..]) {
            (true, [greatest, ..]) => {
                format!("length {} and entries of {greatest}", self.checked_to.len())
            }
            (_, state) => corner(state),
        }
    }
}

/// A state as `--to` takes it.
pub(super) fn corner<T: ToString>(state: &[T]) -> String {
    state.iter().map(T::to_string).collect::<Vec<_>>().join(",")
}

impl fmt::Display for GuessReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(guess) = &self.guess {
            return guess.fmt(f);
        }
        let end = self.end();
        write!(f, "No formula fits the table up to {end}. A larger one may show a pattern.")?;
        if !self.refuted.is_empty() {
            write!(f, "\n\nFormulas that match the table, but break the rule outside it:")?;
        }
        for Refutation { formula, state, .. } in self.refuted.iter().take(REFUTED_SHOWN) {
            let start = formula.split(", where ").next().unwrap_or_default();
            let start: String = start.chars().take(FORMULA_SHOWN).collect();
            let more = if start == *formula { "" } else { " ..." };
            write!(f, "\n  at {}: {start}{more}", corner(state))?;
        }
        self.clues.iter().try_for_each(|clues| write!(f, "\n\n{clues}"))
    }
}

impl Serialize for GuessReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let guess = self.guess.as_ref();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("found", &guess.is_some())?;
        map.serialize_entry("formula", &guess.map(Guess::formula))?;
        map.serialize_entry("checked_to", &corner(&self.checked_to))?;
        map.serialize_entry("proved", &false)?;
        map.serialize_entry("python", &guess.map(|guess| guess.code(Language::Python)))?;
        if let Some(guess) = guess {
            let explains = match (guess.explains_values(), guess.explains_scores()) {
                (true, _) => "values",
                (_, true) => "scores",
                _ => "outcomes",
            };
            map.serialize_entry("explains", explains)?;
            map.serialize_entry("summary", guess.summary())?;
            map.serialize_entry("fitted_to", &corner(guess.fitted_to()))?;
            let held_out = guess.held_out();
            let counts = [
                ("states", held_out.states),
                ("losing", held_out.losing),
                ("rarer", held_out.rarer()),
            ];
            map.serialize_entry("held_out", &Counts(&counts))?;
            let far = guess.far_test().map(|far| {
                let solved = [("solved", far.solved), ("solved_to", far.solved_to)];
                [
                    &[("states", far.states), ("reach", far.reach)][..],
                    &solved,
                    &[("length", far.length as u64)],
                ]
                .concat()
            });
            map.serialize_entry("far_test", &far.as_deref().map(Counts))?;
            if let Some(state) = guess.doubt() {
                map.serialize_entry("doubt", &corner(state))?;
            }
        }
        if !self.refuted.is_empty() {
            let refuted = self
                .refuted
                .iter()
                .map(|it| Refuted { formula: &it.formula, at: corner(&it.state) });
            map.serialize_entry("refuted", &refuted.collect::<Vec<_>>())?;
        }
        if let Some(code) = &self.code {
            map.serialize_entry("code", code)?;
        }
        if let Some(clues) = &self.clues {
            map.serialize_entry("clues", &CluesJson::of(clues))?;
        }
        if let Some(stop) = self.stopped {
            map.serialize_entry("stopped", json::stop_name(stop))?;
        }
        if !self.notes.is_empty() {
            map.serialize_entry("notes", &self.notes)?;
        }
        map.end()
    }
}

/// Named numbers, as decimal strings.
struct Counts<'a>(&'a [(&'a str, u64)]);

impl Serialize for Counts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, count)| (name, count.to_string())))
    }
}

#[derive(serde::Serialize)]
struct Refuted<'a> {
    formula: &'a str,
    at: String,
}

#[derive(serde::Serialize)]
struct CluesJson<'a> {
    losing_count: String,
    losing: &'a [Vec<u64>],
    differences: &'a [i64],
    records: Vec<Record<'a>>,
    plot: &'a str,
}

#[derive(serde::Serialize)]
struct Record<'a> {
    at: &'a [u64],
    grundy: String,
}

impl<'a> CluesJson<'a> {
    fn of(clues: &'a Clues) -> Self {
        fn start<T>(list: &[T]) -> &[T] {
            &list[..list.len().min(MAX_CLUES)]
        }
        let records = start(&clues.records).iter();
        Self {
            losing_count: clues.losing.len().to_string(),
            losing: start(&clues.losing),
            differences: start(&clues.differences),
            records: records.map(|(at, value)| Record { at, grundy: value.to_string() }).collect(),
            plot: &clues.plot,
        }
    }
}
