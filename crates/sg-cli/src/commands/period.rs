use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use sg_query::{PeriodOptions, Record, Solver};

use crate::args::{RequestArgs, duration, number};
use crate::console::Console;
use crate::failure::{Result, Status};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  grundy period kayles
  grundy period subtract:2,4,7
  grundy period octal:0.16 --certificate 016.proof
  grundy period octal:0.6 --time-limit 1h --checkpoint 06.run";

/// Find and prove the period of a heap game's values
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "grundy period GAME [OPTIONS]")]
pub(crate) struct Period {
    /// Give up after this heap [default: go on to a proof or a limit]
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_negative_numbers = true)]
    to: Option<u64>,

    /// Write the proof, for `grundy verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// The last move loses
    #[arg(long)]
    misere: bool,

    #[command(flatten)]
    game: RequestArgs,

    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

/// Saving and resuming the values of a heap game, or a search.
#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub(super) struct CheckpointArgs {
    /// Resume a heap game's values or a board's search from FILE, and save there on a timer and at the end
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// The time between saves
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "60s", requires = "checkpoint")]
    checkpoint_every: Duration,
}

impl CheckpointArgs {
    pub(super) fn path(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    /// Gives the checkpoint, if one is asked for, to the game of `request`.
    pub(super) fn attach(&self, solver: &mut Solver, request: &str) -> Result<()> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        Ok(solver.checkpoint(request, path, self.checkpoint_every)?)
    }
}

impl Period {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        let options = self.to.into_iter().fold(PeriodOptions::default(), PeriodOptions::to);
        let options = self.certificate.iter().fold(options, PeriodOptions::certificate);
        let mut solver = Solver::new(self.game.options(console).misere(self.misere))?;
        let game = self.game.request();
        self.checkpoint.attach(&mut solver, &game)?;
        if let Some(path) = &self.certificate {
            // The checkpoint exists by now, so it is known under any other name too.
            output::check(path, &game, self.checkpoint.path())?;
        }
        let period = solver.period(&game, &options)?;
        if console.json {
            console.write_json(&period)?;
        } else {
            write_period(&period, console)?;
        }
        console.flush()?;
        period.notes.iter().for_each(|note| console.remark(note));
        console.stopped(period.stopped);
        Ok(if period.proved { Status::Answered } else { Status::Stopped })
    }
}

pub(super) fn write_period(found: &sg_query::Period, out: &mut Console) -> io::Result<()> {
    if !found.proved {
        writeln!(out, "No period is proved.")?;
    }
    if let (Some(preperiod), Some(period)) = (&found.preperiod, &found.period) {
        let saltus = found.saltus.as_ref().filter(|saltus| !saltus.is_zero());
        let gain = saltus.map_or(String::new(), |saltus| format!(" + {saltus}"));
        let law = format!("g(n + {period}) = g(n){gain}");
        let saltus = saltus.map_or(String::new(), |saltus| format!(", saltus {saltus}"));
        if found.proved {
            writeln!(
                out,
                "Period {period}, preperiod {preperiod}{saltus}: {law} for all n ≥ {preperiod}."
            )?;
            let heaps = found.proof_heaps.map(|heaps| format!(", from heaps 0 to {}", heaps - 1));
            writeln!(out, "Proved by {}{}.", found.method, heaps.unwrap_or_default())?;
        } else {
            writeln!(
                out,
                "A guess is period {period}, preperiod {preperiod}{saltus}: {law} so far."
            )?;
        }
    }
    let Some(record) = found.record.as_ref().filter(|record| record.heaps > 0) else {
        return Ok(());
    };
    writeln!(out)?;
    if !found.cycle.is_empty() {
        let values: Vec<_> = found.cycle.iter().map(u64::to_string).collect();
        let is_whole = found.period == Some(values.len().into());
        let lines: Vec<_> = values.chunks(20).map(|line| line.join(" ")).collect();
        let (lines, more) =
            (lines.join(&format!("\n{:18}", "")), if is_whole { "" } else { " ..." });
        writeln!(out, "  repeats         {lines}{more}")?;
    }
    if found.proved && found.saltus.as_ref().is_some_and(|saltus| !saltus.is_zero()) {
        // There is no largest value.
        return Ok(());
    }
    write_record(record, found.proved, out)
}

fn write_record(record: &Record, is_proved: bool, out: &mut Console) -> io::Result<()> {
    writeln!(out, "  largest value   {}, first at heap {}", record.largest, record.largest_at)?;
    if is_proved {
        return Ok(());
    }
    writeln!(out, "  heaps done      0 to {}", record.heaps - 1)?;
    writeln!(out, "  last zero       heap {}", record.last_zero)?;
    if let (Some(mask), Some(count), Some(last)) =
        (record.mask, record.rare_heaps, record.last_rare)
    {
        let parity =
            if record.mask_uses_parity == Some(true) { " and the heap's parity" } else { "" };
        writeln!(
            out,
            "  last rare       heap {last}, of {count} that are rare under mask {mask:#b}{parity}"
        )?;
    }
    Ok(())
}
