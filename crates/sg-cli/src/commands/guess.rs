use std::io::{IsTerminal, Write};
use std::path::Path;

use clap::Args;
use sg_core::Limits;
use sg_query::{GuessOptions, GuessReport, Language, Solver};

use crate::args::GameArgs;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::input;

const EXAMPLES: &str = "\
Examples:
  grundy guess rule.py --to 2000
  grundy guess rule.py --to 60,60 --emit cpp
  grundy guess rule.py --length 1..5 --to 5
  grundy guess rule.py --to 1000 --sweep K=1..8
  grundy guess 0 1 2 0 1 2 0 1 2 0 1 2
  ./brute-force | grundy guess --from 1";

const USAGE: &str = "\
grundy guess GAME [--to N] [OPTIONS]
       grundy guess [VALUE... | FILE | -] [OPTIONS]";

/// Guess a formula that fits a game's values, or values that you paste or pipe in
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub(crate) struct Guess {
    /// The last position: N, A,B or A,B,C; or the greatest entry of an array [default: as far as two seconds allow]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<String>,

    /// The first position, of the game or of the given values; or the least entry [default: 0]
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    from: Option<String>,

    /// Find a law for arrays of any length, from those of these lengths: 1..6 or 2,4,6
    #[arg(long, value_name = "LENGTHS")]
    length: Option<String>,

    /// Tabulate only ascending arrays, because the order of the entries does not matter
    #[arg(long, requires = "length")]
    sorted: bool,

    /// Print the formula as self-contained source code or, if none fits, the table itself
    #[arg(long, value_name = "cpp|python|rust")]
    emit: Option<Language>,

    /// Emit the table itself, with its proved period if it has one, even where a formula fits
    #[arg(long, requires = "emit", conflicts_with_all = ["sweep", "length"])]
    lookup: bool,

    /// Guess for each value of a constant, as in K=1..8 or K=2,3,5
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<String>,

    /// Read each line of the given values as a row of a table of two coordinates
    #[arg(long, conflicts_with = "to")]
    rows: bool,

    #[command(flatten)]
    game: GameArgs,
}

impl Guess {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        if let Some(values) = &self.sweep {
            return self.sweep(values, console);
        }
        let (limits, options) = (self.game.limits(console), self.options()?);
        let report = match self.values(&limits, console)? {
            Some(text) => Solver::new(self.game.options(console).limits(limits))?
                .guess_text(&text, &options)?,
            None => self.solver(console)?.guess_with(&self.game.request(), &options)?,
        };
        self.write(&report, console)?;
        console.flush()?;
        report.notes.iter().for_each(|note| console.remark(note));
        Ok(console.stopped(report.stopped))
    }

    fn sweep(&self, values: &str, console: &mut Console) -> Result {
        let sweep =
            self.solver(console)?.sweep_with(&self.game.request(), &self.options()?, values)?;
        if console.json {
            console.write_json(&sweep)?;
        } else if self.emit.is_none() {
            writeln!(console, "{sweep}")?;
        } else {
            write!(console, "{}", sweep.code.as_deref().unwrap_or_default())?;
            console.flush()?;
            for (value, report) in &sweep.guesses {
                let reason = match report {
                    Ok(GuessReport { guess: Some(_), .. }) => continue,
                    Ok(_) => "no formula fits".to_owned(),
                    Err(error) => error.to_string(),
                };
                console
                    .remark(format!("The code leaves out {} = {value}: {reason}.", sweep.constant));
            }
        }
        console.flush()?;
        let has_error = sweep.guesses.iter().any(|(_, report)| report.is_err());
        Ok(if has_error && sweep.stopped.is_none() {
            Status::BadInput
        } else {
            console.stopped(sweep.stopped)
        })
    }

    fn options(&self) -> Result<GuessOptions> {
        let options =
            GuessOptions::parse(self.from.as_deref(), self.to.as_deref(), self.length.as_deref())?;
        let options = options.sorted(self.sorted).rows(self.rows).lookup(self.lookup);
        Ok(if let Some(language) = self.emit { options.emit(language) } else { options })
    }

    fn solver(&self, console: &Console) -> Result<Solver> {
        if self.rows {
            return Err(Failure::Input("--rows is for values, not for a game".into()));
        }
        Ok(Solver::new(self.game.options(console))?)
    }

    /// The values in the arguments, in a file or on standard input; `None` if a game is named.
    fn values(&self, limits: &Limits, console: &Console) -> Result<Option<String>> {
        let request = self.game.request();
        let (is_input, path) = (matches!(&*request, "" | "-"), Path::new(&request));
        let is_file = path.is_file() && !names_a_game(&request);
        if !(is_input || is_file || looks_like_values(&request)) {
            return Ok(None);
        }
        if self.to.is_some() || self.length.is_some() {
            let option = if self.length.is_some() { "--length" } else { "--to" };
            return Err(Failure::Input(format!(
                "{option} needs a game: given values are all used"
            )));
        }
        if is_input && std::io::stdin().is_terminal() {
            console
                .remark("Paste the values and end them with Ctrl-D, or name a game: see --help.");
        }
        Ok(Some(match (is_input, is_file) {
            (true, _) => input::text(Path::new("-"), limits, console)?,
            (_, true) => input::text(path, limits, console)?,
            _ => request,
        }))
    }

    fn write(&self, report: &GuessReport, console: &mut Console) -> std::io::Result<()> {
        if console.json {
            return console.write_json(report);
        } else if self.emit.is_none() {
            return writeln!(console, "{report}");
        }
        // Standard output is on its way into a source file.
        write!(console, "{}", report.code.as_deref().unwrap_or_default())?;
        console.flush()?;
        if report.guess.is_none() && !self.lookup {
            console.remark(report);
            report
                .code
                .iter()
                .for_each(|_| console.remark("\nSo the code holds the table itself."));
        }
        Ok(())
    }
}

fn names_a_game(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.ends_with(".py") || sg_query::games().any(|game| game.name == word)
}

fn looks_like_values(request: &str) -> bool {
    let first = request.split([' ', ',']).next().unwrap_or_default();
    let is_number = first.starts_with(|c: char| c.is_numeric() || "[({-?".contains(c));
    let is_letters = first.chars().all(|c| "PNLW".contains(c));
    let words = ["null", "none", "true", "false", "first", "second"];
    let is_word = words.iter().any(|word| word.eq_ignore_ascii_case(first));
    (is_number || is_letters || is_word) && !names_a_game(first)
}

/// The part of `solve` that answers from a guessed formula.
#[derive(Args)]
pub(crate) struct GuessArgs {
    /// Answer a position that is beyond reach from a guessed formula, marked as unproved
    #[arg(long)]
    guess: bool,
}

impl GuessArgs {
    pub(crate) fn apply(&self, options: sg_query::Options) -> sg_query::Options {
        options.guess(self.guess)
    }
}
