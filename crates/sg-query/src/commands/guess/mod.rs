//! Formulas guessed from tables.

mod arrays;
pub(super) mod beyond;
mod far;
mod listing;
mod options;
mod pasted;
mod report;
mod scored;
mod sweep;
mod tables;
mod values;

use std::time::Duration;

use sg_core::{Limits, Stop};
use sg_pattern::Guesser;

use self::far::{Beyond, Region};
pub use self::options::GuessOptions;
pub use self::report::GuessReport;
pub use self::sweep::Sweep;
use super::solver::Solver;
use crate::answer::{Context, Extent, Table};
use crate::game::{OpenGame, Subject};
use crate::text::{Error, Result};

/// Once the time is up, a formula is fitted to this many cells at most, and gets this long. If
/// that is too short, the next pair is tried, whose few cells take milliseconds.
const GRACE: [(usize, Duration); 2] =
    [(1 << 15, Duration::from_millis(400)), (1 << 10, Duration::MAX)];

/// The values of each table that a sweep shows.
const FIRST_VALUES: usize = 30;

impl Solver {
    /// The simplest formula that fits a game's values, or the clues to one.
    ///
    /// The extent has one to three coordinates. With `None`, the table is as large as about two
    /// seconds allow. In misère play only the outcomes are explained.
    ///
    /// ```
    /// use sg_query::{Extent, Options, Solver};
    ///
    /// let extent = Extent::new([0..=100])?;
    /// let report = Solver::new(Options::new())?.guess("subtract:1-3", Some(&extent))?;
    /// assert_eq!(report.guess.unwrap().formula(), "g(n) = n mod 4");
    /// # Ok::<(), sg_query::Error>(())
    /// ```
    ///
    /// If a limit cuts the table short, the guess is made from the part that is there, and
    /// [`GuessReport::stopped`] says so.
    pub fn guess(&mut self, game: &str, extent: Option<&Extent>) -> Result<GuessReport> {
        self.guess_with(game, &GuessOptions::of(extent))
    }

    /// The same for arrays, for negative coordinates, or with source code.
    ///
    /// ```
    /// use sg_query::{GuessOptions, Options, Solver};
    ///
    /// let arrays = GuessOptions::new().lengths(1..=4).last([3]);
    /// let report = Solver::new(Options::new())?.guess_with("nim", &arrays)?;
    /// assert_eq!(report.guess.unwrap().grundy(&[1, 2, 4, 8, 16, 32]), Ok(63));
    /// # Ok::<(), sg_query::Error>(())
    /// ```
    pub fn guess_with(&mut self, game: &str, options: &GuessOptions) -> Result<GuessReport> {
        options.check()?;
        if options.rows {
            return Err(Error::new("rows are for values, not for a game"));
        }
        listing::check(options, options.states())?;
        let cx = Context::new(&self.options);
        let game = self.open.game(game, &cx)?;
        let mut report = if options.lengths.is_empty() {
            on_grid(game, options, &cx)?
        } else {
            on_arrays(game, options, &cx)?
        };
        report.notes.extend(cx.take_notes());
        Ok(report)
    }
}

fn on_grid(game: &mut dyn OpenGame, options: &GuessOptions, cx: &Context) -> Result<GuessReport> {
    let (mut report, fitted) = if options.first.iter().any(|&first| first < 0) {
        let (table, axes) = tables::signed(game, options, cx)?;
        let mut rules = Beyond::new(game, Region::Grid(axes), cx);
        (GuessReport::of(&table, Guesser::new().rules(&mut rules), &cx.limits())?, table)
    } else {
        let table = tables::asked(game, options, cx)?;
        let (mut report, fitted) = fit(game, &table, cx)?;
        if table.extent.axes().len() == 1 {
            let text =
                |value: Option<i128>| value.map_or(".".to_owned(), |value| value.to_string());
            report.first_values = table.numbers().take(FIRST_VALUES).map(text).collect();
        }
        if values::subject(game) != Subject::Winners {
            report.notes = table.notes;
        }
        (report, fitted)
    };
    report.code = report.source(options, |language| {
        let periodic =
            (report.checked_to.len() == 1).then(|| listing::of_period(game, language, cx));
        periodic.flatten().or_else(|| listing::of_table(&fitted, language, cx))
    });
    Ok(report)
}

fn on_arrays(game: &mut dyn OpenGame, options: &GuessOptions, cx: &Context) -> Result<GuessReport> {
    let (table, mut stopped) = arrays::tabulate(game, options, cx)?;
    cx.held.set(0);
    let mut found = Err(Stop::Time);
    if matches!(stopped, None | Some(Stop::Memory)) {
        let lengths =
            options.lengths.iter().copied().filter(|&length| length <= table.last_state().len());
        let region = Region::Arrays {
            lengths: lengths.collect(),
            entries: arrays::entries(options),
            sorted: options.sorted,
        };
        let mut rules = Beyond::new(game, region, cx);
        found = Guesser::new().limits(cx.limits()).rules(&mut rules).arrays(&table);
        stopped = stopped.or(found.as_ref().err().copied());
    }
    let grace = Limits::new().memory(cx.limits().memory_bytes()).time(GRACE[0].1);
    let found = found.or_else(|_| Guesser::new().limits(grace).arrays(&table)).unwrap_or_default();
    let report = GuessReport::of_arrays(&table, found);
    Ok(GuessReport { code: report.source(options, |_| None), stopped, ..report })
}

/// The report on as much of a table as the limits leave room and time for, and that part.
fn fit(
    game: &mut dyn OpenGame,
    table: &Table,
    cx: &Context,
) -> Result<(GuessReport, sg_pattern::Table)> {
    let memory = cx.limits().memory_bytes().saturating_sub(table.values().len() * size_of::<u64>());
    let mut cells = tables::most_cells(memory);
    // A table is fitted from the origin, wherever its values start.
    let whole: usize = table.extent.axes().iter().map(|axis| *axis.end() as usize + 1).product();
    let before = whole - table.extent.cells();
    let mut stopped = table.stopped.or((cells < whole).then_some(Stop::Memory));
    let subject = values::subject(game);
    let (mut grace, mut rules) =
        (GRACE.into_iter(), Beyond::new(game, Region::of(&table.extent), cx));
    loop {
        let (mut limits, mut guesser) = (cx.limits(), Guesser::new());
        if let Some(stop @ (Stop::Time | Stop::Nodes | Stop::Cancelled)) = stopped {
            let (most, time) = grace.next().ok_or(stop)?;
            (cells, limits) = (cells.min(most.saturating_add(before)), Limits::new().time(time));
        } else {
            guesser = guesser.rules(&mut rules);
        }
        let part = tables::for_fitting(table, cells, subject, cx)?
            .ok_or(stopped.unwrap_or(Stop::Memory))?;
        match GuessReport::of(&part, guesser, &limits.memory(memory)) {
            Ok(report) => return Ok((GuessReport { stopped, ..report }, part)),
            Err(Stop::Memory) => {
                cells = cells.min(whole) / 2;
                stopped = stopped.or(Some(Stop::Memory));
            }
            Err(stop) => stopped = stopped.filter(|&first| first != Stop::Memory).or(Some(stop)),
        }
    }
}
