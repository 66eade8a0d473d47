use std::io::Write;

use clap::Args;
use sg_core::Natural;
use sg_query::{CountOptions, Solver};

use crate::args::{self, GameArgs};
use crate::console::Console;
use crate::failure::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  grundy count nim --heaps 3 --from 1 --to 7
  grundy count kayles --heaps 1e12 --from 1 --to 1e18 --mod 1e9+7
  grundy count squares.py --heaps 3 --to 29 --sorted
  grundy count nim --to 1e18,1e9,1e9
  grundy count wythoff --heaps 2 --to 1000 --sorted --sum 'x + y'";

/// Count the losing and winning positions of K heaps
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "grundy count GAME [--heaps K] [--from A] --to B [OPTIONS]")]
pub(crate) struct Count {
    /// The number of heaps; not needed where --to has a size for each
    #[arg(long, value_name = "K", value_parser = args::number::<u64>, allow_negative_numbers = true)]
    heaps: Option<u64>,

    /// The least size of every heap, or of each, as in 1,0,0
    #[arg(long, value_name = "A", default_value = "0", allow_negative_numbers = true)]
    from: String,

    /// The greatest size of every heap, or of each, as in 10,20,30
    #[arg(long, value_name = "B", allow_negative_numbers = true)]
    to: String,

    /// Count positions that differ only in the order of their heaps once
    #[arg(long)]
    sorted: bool,

    /// Reduce the counts modulo M, which need not be prime
    #[arg(long = "mod", value_name = "M", value_parser = args::natural, allow_negative_numbers = true)]
    modulus: Option<Natural>,

    /// Add up a function of the state over the losing positions, as in 'x + y' or 'max(state)'
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    sum: Option<String>,

    #[command(flatten)]
    game: GameArgs,
}

impl Count {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        let mut positions =
            CountOptions::parse(self.heaps, &self.from, &self.to)?.sorted(self.sorted);
        if let Some(term) = &self.sum {
            positions = positions.sum(term);
        }
        if let Some(modulus) = &self.modulus {
            positions = positions.modulo(modulus.clone());
        }
        let mut solver = Solver::new(self.game.options(console).explain(!console.json))?;
        let count = solver.count(&self.game.request(), &positions)?;
        if console.json {
            console.write_json(&count)?;
            return Ok(Status::Answered);
        }
        let reduced = count.modulus.map(|modulus| format!(" (mod {modulus})")).unwrap_or_default();
        writeln!(console, "Losing positions: {}{reduced}", count.losing)?;
        writeln!(console, "Winning positions: {}{reduced}", count.winning)?;
        if !count.drawn.is_zero() {
            writeln!(console, "Drawn positions: {}{reduced}", count.drawn)?;
        }
        if let Some(sum) = &count.sum {
            writeln!(console, "Sum over the losing positions: {sum}{reduced}")?;
        }
        writeln!(console, "\n{}", count.explanation)?;
        console.remark_below(&count.notes)?;
        Ok(Status::Answered)
    }
}
