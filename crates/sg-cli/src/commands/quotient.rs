use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::Args;
use sg_core::Natural;
use sg_query::{Growth, QuotientOptions, Solver};

use crate::args::{RequestArgs, natural, number};
use crate::console::Console;
use crate::failure::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  grundy quotient kayles
  grundy quotient octal:0.123 --genus 8,1e18
  grundy quotient dawsons-kayles --time-limit 1m
  grundy quotient rule.py --to 40";

/// Quick work does not tell how the quotient grows.
const QUIET_START: Duration = Duration::from_secs(1);
const LINE_CHARS: usize = 80;
const HEAPS_IN_A_ROW: usize = 10;

/// Find a heap game's misère quotient, and prove its period
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "grundy quotient GAME [OPTIONS]")]
pub(crate) struct Quotient {
    /// Stop after this heap [default: go on to a proof or a limit; 100 for a rule file]
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_negative_numbers = true)]
    to: Option<u64>,

    /// Also give the genus of these heaps, such as 5 or 5,6,7
    #[arg(long, value_name = "HEAPS", value_parser = natural, value_delimiter = ',')]
    genus: Vec<Natural>,

    /// Run the second check of the quotient to its end, however long it takes
    #[arg(long)]
    verify: bool,

    #[command(flatten)]
    game: RequestArgs,
}

impl Quotient {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        let mut options = QuotientOptions::default().verify(self.verify);
        if let Some(last) = self.to {
            options = options.to(last);
        }
        let options = self.genus.iter().cloned().fold(options, QuotientOptions::genus);
        let (mut solver, started) = (Solver::new(self.game.options(console))?, Instant::now());
        let found = solver.quotient(&self.game.request(), &options, |stage| {
            if started.elapsed() > QUIET_START {
                let Growth { heap, order, losing, .. } = stage;
                console.remark(format_args!("heap {heap}: order {order}, {losing} losing"));
            }
        })?;
        if console.json {
            console.write_json(&found)?;
        } else {
            self.write(&found, console)?;
        }
        console.flush()?;
        found.notes.iter().for_each(|note| console.remark(note));
        console.stopped(found.stopped);
        Ok(if found.incomplete { Status::Stopped } else { Status::Answered })
    }

    fn write(&self, found: &sg_query::Quotient, out: &mut Console) -> io::Result<()> {
        let sg_query::Quotient { order, losing, heaps, .. } = found;
        let size = format!("has order {order}, and its P-portion has {losing}");
        if let (Some(preperiod), Some(period)) = (found.preperiod, found.period) {
            writeln!(out, "The misère quotient {size}.")?;
            writeln!(
                out,
                "Period {period}, preperiod {preperiod}, proved from heaps 0 to {heaps}."
            )?;
        } else {
            writeln!(out, "The misère quotient of heaps 0 to {heaps} {size}.")?;
            writeln!(
                out,
                "No period is proved. The quotient is exact for any sum of these heaps."
            )?;
        }
        if found.verified {
            writeln!(out, "A second check against the rules agrees.")?;
        }
        writeln!(out)?;
        let relation = |(left, right): &(String, String)| format!("{left}={right}");
        let growth = |stage: &Growth| format!("{}:{}", stage.heap, stage.order);
        let genus = |(heap, genus)| format!("{heap}:{genus}");
        write_list("generators", found.generators.iter().cloned(), out)?;
        write_list("relations", found.relations.iter().map(relation), out)?;
        write_list("P-portion", found.p_portion.iter().cloned(), out)?;
        write_list("heap:order", found.growth.iter().map(growth), out)?;
        write_list("heap:genus", self.genus.iter().zip(&found.genus).map(genus), out)?;
        if *order > 1 {
            writeln!(out)?;
        }

        let names: Vec<_> =
            found.pretending.iter().map(|name| name.as_deref().unwrap_or("-")).collect();
        let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
        let margin =
            (names.len().saturating_sub(1) / HEAPS_IN_A_ROW * HEAPS_IN_A_ROW).to_string().len();
        for (row, names) in names.chunks(HEAPS_IN_A_ROW).enumerate() {
            let cells: String = names.iter().map(|name| format!(" {name:width$}")).collect();
            writeln!(out, "{:margin$} |{}", row * HEAPS_IN_A_ROW, cells.trim_end())?;
        }
        Ok(())
    }
}

/// Writes words beside a title, on as many lines as they need.
fn write_list(
    mut title: &str,
    words: impl Iterator<Item = String>,
    out: &mut Console,
) -> io::Result<()> {
    let mut words = words.peekable();
    while let Some(mut line) = words.next() {
        while let Some(word) = words.next_if(|word| line.len() + word.len() < LINE_CHARS) {
            line = line + " " + &word;
        }
        writeln!(out, "  {:13}{line}", std::mem::take(&mut title))?;
    }
    Ok(())
}
