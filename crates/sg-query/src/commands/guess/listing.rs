//! A table itself as source code.

use std::time::Duration;

use sg_pattern::Language;

use super::options::GuessOptions;
use super::tables;
use crate::answer::{Context, Extent, PeriodOptions};
use crate::game::{OpenGame, Subject};
use crate::sum::tabulate;
use crate::text::{Error, Result};

/// No compiler or judge would take a longer table.
const MAX_VALUES: u64 = 1 << 20;

/// The time for a proof of a period.
const PROVING: Duration = Duration::from_secs(1);

/// Refuses to list too many states, before a formula is fitted to them in vain.
pub(super) fn check(options: &GuessOptions, states: u64) -> Result<()> {
    if options.lookup && states > MAX_VALUES {
        return Err(Error::new(format!("a table written as code has at most {MAX_VALUES} states")));
    }
    Ok(())
}

/// Code that holds as far as the table goes.
pub(super) fn of_table(
    table: &sg_pattern::Table,
    language: Language,
    cx: &Context,
) -> Option<String> {
    if table.states() as u64 > MAX_VALUES {
        cx.note(format!(
            "The table is not written as code, since it has more than {MAX_VALUES} states."
        ));
        return None;
    }
    Some(table.code(language))
}

/// Code that holds for every heap, if the game's values are soon proved to repeat.
pub(super) fn of_period(
    game: &mut dyn OpenGame,
    language: Language,
    cx: &Context,
) -> Option<String> {
    let options = PeriodOptions::default().to(4 * MAX_VALUES);
    let found = (!cx.options.misere).then(|| game.period(&options, &cx.trial(PROVING)).ok())??;
    let (preperiod, period) = (found.preperiod?.to_u64()?, found.period?.to_u64()?);
    let repeats = found.proved && found.saltus?.is_zero();
    let values = preperiod.checked_add(period).filter(|&values| repeats && values <= MAX_VALUES)?;
    let table = tabulate(game, &Extent::new([0..=values - 1]).ok()?, &cx.trial(PROVING)).ok()?;
    let table = tables::for_fitting(&table, usize::MAX, Subject::Values, cx).ok()??;
    table.periodic_code(preperiod as usize, period as usize, language)
}
