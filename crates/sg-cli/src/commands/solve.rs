use std::path::PathBuf;

use clap::Args;
use sg_query::Solver;

use super::guess::GuessArgs;
use super::period::CheckpointArgs;
use crate::args::{self, GameArgs, SearchArgs};
use crate::batch::BatchArgs;
use crate::console::Console;
use crate::failure::{Result, Status};
use crate::{output, report};

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5
  grundy solve wythoff 1e18 1618033988749894848
  grundy solve nim 3 4 + kayles 12 + wythoff 3 4 --moves all
  grundy solve clobber xxo + domineering:2x2 + nim 1 --turn right
  grundy solve tictactoe x.o/.x./...
  grundy solve connect4 --batch positions.txt
  grundy solve nim --batch - --layout tests,heaps --words first,second";

/// Say who wins a position or a sum, with which move, and why
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "grundy solve GAME [POSITION] [+ GAME POSITION]... [OPTIONS]")]
pub(crate) struct Solve {
    /// Winning moves to list [default: 1, and 0 in a batch]
    #[arg(long, value_name = "N|all", value_parser = most_moves)]
    moves: Option<usize>,

    /// Write the graph of a small game, with its values and winning moves, for Graphviz
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    dot: Option<PathBuf>,

    /// Print the time and the engine's counters on standard error
    #[arg(long, conflicts_with = "batch")]
    stats: bool,

    /// Count the columns of Connect Four from 0
    #[arg(long)]
    zero_based: bool,

    #[command(flatten)]
    guess: GuessArgs,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

impl Solve {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        let request = self.game.request();
        let options = self.guess.apply(
            self.game.options(console).zero_based(self.zero_based).search(self.search.options()),
        );
        if let Some(path) = &self.batch.batch {
            let mut solver = Solver::new(options.moves(self.moves.unwrap_or(0)))?;
            self.checkpoint.attach(&mut solver, &request)?;
            return self.batch.run(path, solver.batch(&request)?, console);
        }
        let options = options.moves(self.moves.unwrap_or(1)).explain(!console.json);
        let mut solver = Solver::new(options)?;
        self.checkpoint.attach(&mut solver, &request)?;
        if let Some(path) = &self.dot {
            output::check_picture(path, &request, self.checkpoint.path())?;
            solver.position(&request)?.notes.iter().for_each(|note| console.remark(note));
            output::save(path, &solver.dot(&request)?)?;
        }
        let answer = solver.solve(&request)?;
        if console.json {
            console.write_json(&answer)?;
        } else {
            report::write(console, &answer)?;
        }
        if self.stats {
            console.remark(report::stats(&answer));
        }
        // The process is about to end, which frees large tables faster than dropping them.
        std::mem::forget(solver);
        Ok(Status::after(answer.stopped))
    }
}

fn most_moves(text: &str) -> std::result::Result<usize, String> {
    if text.eq_ignore_ascii_case("all") { Ok(usize::MAX) } else { args::number(text) }
}
