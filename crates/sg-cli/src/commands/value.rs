use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use sg_query::Solver;

use crate::args::RequestArgs;
use crate::console::Console;
use crate::failure::{Result, Status};
use crate::{batch, output};

const EXAMPLES: &str = "\
Examples:
  grundy value stalks xxo og
  grundy value domineering:2x3 + clobber xxo + nim 2
  grundy value '{3||2|-1} + ^' --plot thermograph.svg
  grundy value toads --batch rows.txt";

/// Give Conway's value of a position, a sum or an expression, with its stops and temperature
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "grundy value GAME [POSITION] [+ GAME POSITION]... [OPTIONS]
       grundy value EXPRESSION [OPTIONS]")]
pub(crate) struct Value {
    /// List the corners of the thermograph
    #[arg(long, conflicts_with = "batch")]
    thermograph: bool,

    /// Draw the thermograph as SVG
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    plot: Option<PathBuf>,

    /// Take one position a line of FILE, or with no GAME one request; - is standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    #[command(flatten)]
    game: RequestArgs,
}

impl Value {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        let (request, mut solver) = (self.game.request(), Solver::new(self.game.options(console))?);
        if let Some(path) = &self.batch {
            return batch::values(path, solver.batch_of_values(&request)?, console);
        }
        if let Some(path) = &self.plot {
            output::check_picture(path, &request, None)?;
        }
        let mut valuation = solver.value(&request)?;
        if self.thermograph || self.plot.is_some() {
            solver.add_thermograph(&mut valuation)?;
        }
        if let Some(path) = &self.plot {
            output::save(path, &valuation.to_svg()?)?;
        }
        if console.json {
            console.write_json(&valuation)?;
        } else {
            writeln!(console, "{valuation}")?;
            console.remark_below(&valuation.notes)?;
        }
        // The process is about to end, which frees large tables faster than dropping them.
        std::mem::forget(solver);
        Ok(Status::Answered)
    }
}
