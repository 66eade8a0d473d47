//! Formulas for values as people paste them.

use sg_pattern::{Guesser, TableReader};

use super::options::GuessOptions;
use super::report::GuessReport;
use super::tables::refusal;
use crate::answer::Context;
use crate::commands::solver::Solver;
use crate::text::{Error, Result};

impl Solver {
    /// [Guesses](Self::guess) from values as people paste them, whose coordinates count from `first`.
    ///
    /// The forms are those of [`sg_pattern::TableReader`], and [`GuessReport::notes`] says which
    /// was read.
    pub fn guess_values(&self, text: &str, first: u64) -> Result<GuessReport> {
        self.guess_text(text, &GuessOptions::new().first([first.try_into().unwrap_or(i64::MAX)]))
    }

    /// The same with any of the options that given values have a use for.
    pub fn guess_text(&self, text: &str, options: &GuessOptions) -> Result<GuessReport> {
        if options.first.len() > 1 {
            return Err(Error::new(
                "given values count from one number, which serves every coordinate",
            ));
        } else if !options.last.is_empty() || !options.lengths.is_empty() || options.sorted {
            return Err(Error::new(
                "an end, or the lengths of arrays, need a game: given values are all used",
            ));
        }
        options.check()?;
        let (cx, first) = (Context::new(&self.options), options.start(0));
        // The reader's lists leave holes in the heap as they grow.
        let memory = cx.limits().memory_bytes();
        let read = |first: i64| {
            let reader =
                TableReader::new().rows(options.rows).first(first.try_into().unwrap_or(usize::MAX));
            reader.limits(cx.limits().memory(memory / 4 * 3)).read(text).map_err(refusal)
        };
        let reading = read(first.max(0))?;
        let (mut table, mut notes) = (reading.table, reading.notes);
        if first < 0 {
            // Text that names its states reads the same from any start.
            if read(1)?.table == table {
                return Err(Error::new(
                    "the values name their states, so they cannot start below zero",
                ));
            }
            let corner = vec![first; table.last_state().len()];
            table = table.starting_at(&corner).map_err(|_| super::tables::ends_below_zero())?;
            notes.push(format!("Those states were then shifted to start at {first}."));
        }
        super::listing::check(options, table.states() as u64)?;
        cx.note_unused(|_| true);
        if self.options.misere {
            cx.note("--misere has no effect on values that are given.");
        }
        let limits = cx.limits().memory(memory.saturating_sub(text.len()));
        let report = GuessReport::of(&table, Guesser::new(), &limits)
            .map_err(|stop| refusal(stop.into()))?;
        let code =
            report.source(options, |language| super::listing::of_table(&table, language, &cx));
        Ok(GuessReport { code, notes: [notes, cx.take_notes()].concat(), ..report })
    }
}
