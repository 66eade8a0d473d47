//! Fit on the first part of a table, confirm on the rest, test against the rule, and keep the
//! simplest formula that survives.

mod arrays;
mod split;
mod table;
mod trial;

use std::fmt;

use sg_core::{Limits, Stop};

pub use self::table::fitting_bytes;
pub use self::trial::Refutation;
use self::trial::Trial;
use crate::{Arrays, Guess, Rules, Table};

/// The simplest formula that explains the values or, failing that, the losing positions.
///
/// `None` is the usual answer for a table with no pattern, or one too short to show it.
///
/// ```
/// let table = sg_pattern::Table::from_values((0..100).map(|n| n % 4))?;
/// assert_eq!(sg_pattern::guess(&table).unwrap().formula(), "g(n) = n mod 4");
/// # Ok::<(), sg_pattern::TableError>(())
/// ```
///
/// Takes time about linear in the size of the table.
#[must_use]
pub fn guess(table: &Table) -> Option<Guess> {
    guess_within(table, &Limits::new()).unwrap_or(None)
}

/// As [`guess`], but gives up at a time limit or when cancelled.
///
/// # Errors
///
/// The limit that was reached.
pub fn guess_within(table: &Table, limits: &Limits) -> Result<Option<Guess>, Stop> {
    Ok(Guesser::new().limits(limits.clone()).table(table)?.guess)
}

/// Guesses with limits, for arrays, or with the game's [`Rules`] at hand.
///
/// With the rules, each formula is tested far outside the table, and dropped if it fails. That
/// takes under a second, and lets a formula pass on less evidence from the table itself.
#[derive(Default)]
#[must_use]
pub struct Guesser<'a> {
    limits: Limits,
    rules: Option<&'a mut dyn Rules>,
}

impl fmt::Debug for Guesser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guesser").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// What a search found, and what it dropped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The simplest formula that passed every test.
    pub guess: Option<Guess>,
    /// The formulas that match the whole table, but fail against the rule beyond it.
    pub refuted: Vec<Refutation>,
}

impl<'a> Guesser<'a> {
    /// A guesser with the default limits and no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits of the search.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Tests formulas against these rules.
    pub fn rules(self, rules: &'a mut dyn Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Looks for a formula of one to three coordinates.
    ///
    /// # Errors
    ///
    /// The limit that was reached.
    pub fn table(self, table: &Table) -> Result<Findings, Stop> {
        let mut trial = Trial::new(self.limits.start(), self.rules);
        let guess = table::search(table, &mut trial)?;
        Ok(Findings { guess, refuted: trial.refuted })
    }

    /// Looks for a law in the features of arrays, which holds for any length.
    ///
    /// # Errors
    ///
    /// The limit that was reached.
    pub fn arrays(self, arrays: &Arrays) -> Result<Findings, Stop> {
        let mut trial = Trial::new(self.limits.start(), self.rules);
        let guess = arrays::search(arrays, &mut trial)?;
        Ok(Findings { guess, refuted: trial.refuted })
    }
}
