//! One guess for each value of a constant.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use sg_core::Stop;
use sg_pattern::Guess;

use super::options::GuessOptions;
use super::report::{GuessReport, corner};
use crate::answer::{Context, Extent, Setting};
use crate::catalogue;
use crate::commands::solver::Solver;
use crate::text::{Error, Result, json, numbers, quoted};

const MAX_VALUES: usize = 1000;

/// The guesses for several values of a constant.
///
/// It displays them side by side, and serialises to the JSON of `grundy guess --sweep`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The constant's name.
    pub constant: String,
    /// Each value with its guess, or with the reason why it makes no game.
    pub guesses: Vec<(i64, std::result::Result<GuessReport, Error>)>,
    /// What [`GuessOptions::emit`] asks for: one source for all the values that have a formula,
    /// whose functions take the constant first.
    pub code: Option<String>,
    /// The limit that ended the sweep early.
    pub stopped: Option<Stop>,
}

impl Solver {
    /// [Guesses](Self::guess) for each value in `K=1..8`, both ends included, or in `K=2,3,5`.
    ///
    /// The name is a top-level constant of a rule, or stands in another game's argument, as
    /// in `subtract:1,K`. It is an error if no value makes a game.
    pub fn sweep(&mut self, game: &str, extent: Option<&Extent>, values: &str) -> Result<Sweep> {
        self.sweep_with(game, &GuessOptions::of(extent), values)
    }

    /// The same with the options of [`guess_with`](Self::guess_with).
    pub fn sweep_with(&mut self, game: &str, asked: &GuessOptions, values: &str) -> Result<Sweep> {
        if asked.lookup {
            return Err(Error::new("the code of a sweep holds formulas, and no tables"));
        }
        let each = GuessOptions { language: None, ..asked.clone() };
        let (constant, values) =
            read(values).map_err(|error| error.within(values, 0..values.len()))?;
        let mut sweep =
            Sweep { constant: constant.to_owned(), guesses: Vec::new(), code: None, stopped: None };
        let (name, argument) = game.split_once(':').unwrap_or((game, ""));
        let has_argument =
            catalogue::find(game.trim()).is_some_and(|(info, _)| info.syntax.contains(':'));
        let is_rule = !(has_argument && argument.contains(constant));
        // A rule may fail to load until its constant is set.
        if is_rule
            && let Ok(opened) = self.open.game(game, &Context::new(&self.options))
            && !opened.heeds(Setting::Constants)
        {
            let message = format!("{} has no constant {}", quoted(game), quoted(constant));
            return Err(Error::new(message).with_hint("write it into the game, as in `take:K`"));
        }
        for value in values {
            let (text, mut options) = (value.to_string(), self.options.clone());
            let report = if is_rule {
                options.rule = options.rule.set(constant, &text);
                Self::new(options)?.guess_with(game, &each)
            } else {
                self.guess_with(&format!("{name}:{}", argument.replace(constant, &text)), &each)
            };
            sweep.stopped = report.as_ref().map_or_else(Error::stop, |report| report.stopped);
            sweep.guesses.push((value, report));
            if sweep.stopped.is_some() {
                break;
            }
        }
        let found = sweep.guesses.iter();
        let found: Vec<_> = found
            .filter_map(|(value, report)| Some((*value, report.as_ref().ok()?.guess.as_ref()?)))
            .collect();
        sweep.code =
            asked.language.and_then(|language| Guess::code_for_each(constant, &found, language));
        match &sweep.guesses[..] {
            all @ [(_, Err(first)), ..] if all.iter().all(|row| row.1.is_err()) => {
                Err(first.clone())
            }
            _ => Ok(sweep),
        }
    }
}

fn read(text: &str) -> Result<(&str, Vec<i64>)> {
    let form =
        || Error::new("a sweep is a name and its values").with_hint("write `K=1..8` or `K=2,3,5`");
    let too_many = || Error::new(format!("a sweep has at most {MAX_VALUES} values"));
    let (name, list) = text.split_once('=').ok_or_else(form)?;
    let number = |text: &str| numbers::one(text)?.integer();
    let values: Vec<i64> = match list.split_once("..") {
        Some((first, last)) => {
            let last = number(last.trim_start_matches('=')).map_err(Error::without_place)?;
            (number(first).map_err(Error::without_place)?..=last).take(MAX_VALUES + 1).collect()
        }
        None => numbers::words(list)
            .and_then(|words| words.iter().map(numbers::Word::integer).collect())
            .map_err(|error| error.shifted(name.len() + 1))?,
    };
    let name = name.trim();
    match values.len() {
        _ if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') => Err(form()),
        0 => Err(Error::new("the sweep has no values").with_hint("write the smaller end first")),
        1..=MAX_VALUES => Ok((name, values)),
        _ => Err(too_many()),
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.guesses.iter().map(|(value, _)| format!("{} = {value}", self.constant));
        let labels: Vec<String> = labels.collect();
        let margin = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let rows = || labels.iter().zip(self.guesses.iter().map(|(_, report)| report));
        for (label, report) in rows() {
            let text = match report {
                Ok(GuessReport { guess: Some(guess), .. }) => {
                    match (guess.doubt(), guess.far_test()) {
                        (Some(state), _) => {
                            format!("{} (in doubt at {})", guess.formula(), corner(state))
                        }
                        (_, None) => format!("{} (with no far test)", guess.formula()),
                        _ => guess.formula(),
                    }
                }
                Ok(_) => "no formula fits".to_owned(),
                Err(error) => format!("error: {error}"),
            };
            writeln!(f, "{label:margin$}   {text}")?;
        }
        let reports = || rows().filter_map(|(label, report)| Some((label, report.as_ref().ok()?)));
        let width = reports().flat_map(|(_, report)| &report.first_values).map(String::len).max();
        if let Some(width) = width {
            writeln!(f, "\nThe first values:")?;
            for (label, report) in reports() {
                write!(f, "{label:margin$}  ")?;
                let mut values = report.first_values.iter().take(72 / (width + 1));
                values.try_for_each(|value| write!(f, " {value:>width$}"))?;
                writeln!(f)?;
            }
        }
        let least = reports().map(|(_, report)| report).min_by_key(|report| &report.checked_to);
        let end = least.map(GuessReport::end).unwrap_or_default();
        write!(f, "\nThese are guesses, not proofs: each was confirmed up to at least {end}.")
    }
}

impl Serialize for Sweep {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Row<'a> {
            value: String,
            #[serde(flatten)]
            report: Option<&'a GuessReport>,
            #[serde(flatten)]
            error: Option<&'a Error>,
        }
        let rows = self.guesses.iter().map(|(value, report)| Row {
            value: value.to_string(),
            report: report.as_ref().ok(),
            error: report.as_ref().err(),
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("constant", &self.constant)?;
        map.serialize_entry("guesses", &rows.collect::<Vec<_>>())?;
        if let Some(code) = &self.code {
            map.serialize_entry("code", code)?;
        }
        if let Some(stop) = self.stopped {
            map.serialize_entry("stopped", json::stop_name(stop))?;
        }
        map.end()
    }
}
