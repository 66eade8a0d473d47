//! Many positions of one game, answered as they are read.

mod layout;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use sg_core::{Outcome, Stop};
use sg_query::{Answer, Batch, Error, Valuation};

use self::layout::{Count, Positions};
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::input::Lines;

/// An answer that took this long is shown at once.
const SLOW_SECONDS: f64 = 0.02;
/// The bad lines that are also named on standard error.
const MAX_COMPLAINTS: u64 = 10;
/// The different remarks that standard error gets.
const MAX_REMARKS: usize = 10;

#[derive(Args)]
pub(crate) struct BatchArgs {
    /// Solve one position a line of FILE, or with no GAME one request; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Batches")]
    pub(crate) batch: Option<PathBuf>,

    /// The counts that a judge's input has, such as tests,heaps
    #[arg(
        long,
        value_name = "COUNTS",
        value_delimiter = ',',
        requires = "batch",
        help_heading = "Batches"
    )]
    layout: Vec<Count>,

    /// Print only these words for a win, a loss and a draw, such as first,second
    #[arg(long = "words", value_name = "WIN,LOSS[,DRAW]", value_parser = Verdicts::parse)]
    #[arg(requires = "batch", conflicts_with = "json", help_heading = "Batches")]
    verdicts: Option<Verdicts>,
}

#[derive(Clone)]
struct Verdicts([String; 3]);

impl Verdicts {
    fn parse(text: &str) -> std::result::Result<Self, &'static str> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [win, loss] => Ok(Self([win, loss, "draw"].map(String::from))),
            [win, loss, draw] => Ok(Self([win, loss, draw].map(String::from))),
            _ => Err("write two or three words with commas between them, such as first,second"),
        }
    }

    fn word(&self, outcome: Outcome) -> &str {
        let Self([win, loss, draw]) = self;
        match outcome {
            Outcome::N => win,
            Outcome::P => loss,
            Outcome::Draw => draw,
        }
    }
}

#[derive(Serialize)]
struct Record<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    line: u64,
}

/// Answers each line with `answer`, which writes what it finds and tells the limit that it met.
fn each_line(
    mut positions: Positions,
    mut game: Batch,
    console: &mut Console,
    mut answer: impl FnMut(
        &mut Batch,
        &str,
        u64,
        &mut Console,
    ) -> Result<std::result::Result<Option<Stop>, Error>>,
) -> Result {
    let (mut position, mut bad_lines, mut stop) = (String::new(), 0, None);
    while let Some(line) = positions.read(&mut position, &mut game, console)? {
        match answer(&mut game, &position, line, console)? {
            Ok(stopped) => stop = stopped.or(stop),
            Err(error) => {
                if console.json {
                    console.write_json(&Record { result: &error, line })?;
                } else {
                    writeln!(console, "error in line {line}: {error}")?;
                }
                stop = error.stop().or(stop);
                bad_lines += u64::from(error.stop().is_none());
                if error.stop().is_none() && bad_lines <= MAX_COMPLAINTS {
                    console.complain(&Failure::Input(format!("line {line}: {error}")));
                }
            }
        }
        if let Some(ended) = game.stopped() {
            if ended == Stop::Cancelled
                || positions.read(&mut position, &mut game, console)?.is_some()
            {
                console.remark(format_args!("the lines after line {line} are not answered"));
                stop = Some(ended);
            }
            break;
        }
    }
    if bad_lines > MAX_COMPLAINTS {
        console.complain(&Failure::Input(format!("{bad_lines} lines in all are bad")));
    }
    let status = console.stopped(stop);
    Ok(if bad_lines > 0 { Status::BadInput } else { status })
}

/// Writes a line for the value of each position: its class, and the value.
pub(crate) fn values(path: &Path, game: Batch, console: &mut Console) -> Result {
    game.notes().iter().for_each(|note| console.remark(note));
    let (positions, mut remarks) = (Positions::new(Lines::open(path, console)?, &[]), 0);
    let mut write = |valuation: Valuation, line, console: &mut Console| {
        if console.json {
            console.write_json(&Record { result: &valuation, line })?;
        } else {
            writeln!(console, "{} {}", valuation.class, valuation.short())?;
            for note in valuation.notes.iter().take(MAX_REMARKS - remarks) {
                console.remark(format_args!("line {line}: {note}"));
                remarks += 1;
            }
        }
        if valuation.stats.seconds > SLOW_SECONDS { console.flush() } else { Ok(()) }
    };
    each_line(positions, game, console, |game, position, line, console| {
        match game.value(position) {
            Ok(valuation) => Ok(write(valuation, line, console).map(|()| Ok(None))?),
            Err(error) => Ok(Err(error)),
        }
    })
}

impl BatchArgs {
    pub(crate) fn run(&self, path: &Path, game: Batch, console: &mut Console) -> Result {
        game.notes().iter().for_each(|note| console.remark(note));
        let (positions, mut remarks) =
            (Positions::new(Lines::open(path, console)?, &self.layout), Vec::new());
        each_line(positions, game, console, |game, position, line, console| {
            let answer = match game.solve(position) {
                Ok(answer) => answer,
                Err(error) => return Ok(Err(error)),
            };
            self.write(&answer, line, console)?;
            self.remark(&answer, line, &mut remarks, console);
            if answer.stats.seconds > SLOW_SECONDS {
                console.flush()?;
            }
            Ok(Ok(answer.stopped))
        })
    }

    /// Says once on standard error what a line of output has no room for. `said` is what it has.
    fn remark(&self, answer: &Answer, line: u64, said: &mut Vec<String>, console: &Console) {
        const UNPROVED: &str = "This answer is a guess, not a proof, and later ones may be too.";
        let is_guess = answer.outcome.is_some() && !answer.proved && answer.stopped.is_none();
        let mark = (is_guess && self.verdicts.is_some()).then_some(UNPROVED);
        for remark in mark.into_iter().chain(answer.notes.iter().map(String::as_str)) {
            let has_room = said.len() < MAX_REMARKS || remark == UNPROVED;
            if !console.json && has_room && !said.iter().any(|old| old == remark) {
                console.remark(format_args!("line {line}: {remark}"));
                said.push(remark.to_owned());
            }
        }
    }

    /// One line: the outcome, the value or score where known, and each move after a tab.
    fn write(&self, answer: &Answer, line: u64, console: &mut Console) -> std::io::Result<()> {
        if console.json {
            return console.write_json(&Record { result: answer, line });
        }
        if let (Some(verdicts), Some(outcome)) = (&self.verdicts, answer.outcome) {
            return writeln!(console, "{}", verdicts.word(outcome));
        }
        console.write_all(answer.outcome.map_or("unknown", Outcome::as_str).as_bytes())?;
        if let Some(value) = &answer.grundy {
            write!(console, " {value}")?;
        } else if let Some(score) = answer.score {
            write!(console, " {score}")?;
        } else if let Some(score) = answer.estimate {
            write!(console, " estimate {score:.2}")?;
        }
        if answer.outcome.is_some() && !answer.proved {
            console.write_all(b" unproved")?;
        }
        for step in &answer.moves {
            write!(console, "\t{}", step.label)?;
            if let Some(score) = step.score {
                write!(console, ": {score}")?;
            }
        }
        console.write_all(b"\n")
    }
}
