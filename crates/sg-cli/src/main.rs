//! The `grundy` command. It reads arguments and prints; the answers come from `sg-query`.

mod args;
mod batch;
mod commands;
mod console;
mod failure;
mod input;
mod output;
mod overtime;
mod report;
#[cfg(test)]
mod surface;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::Command;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5
  grundy solve kayles 12 + wythoff 3 4 --moves all
  grundy solve connect4 4453 --analyze
  grundy value domineering:2x3 + stalks xo
  grundy table wythoff --to 8,8
  grundy period subtract:2,4,7
  grundy games

Exit status: 0 answered, 2 bad input, 3 stopped at a limit.";

/// Says who wins a two-player game, with which move, and why.
#[derive(Parser)]
#[command(name = "grundy", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print JSON: one object, or one a line in a batch
    #[arg(long, global = true, display_order = 0)]
    json: bool,
}

fn main() -> ExitCode {
    let cli = Cli::try_parse_from(args::all(Cli::command)).unwrap_or_else(|error| refuse(&error));
    let mut console = Console::new(cli.json);
    let result = cli.command.run(&mut console);
    console.close(result)
}

/// Ends the process over bad arguments, or with the help that they ask for.
fn refuse(error: &clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        // A closed pipe has no use for the record, and the message below says the same.
        let _ = writeln!(std::io::stdout(), "{}", serde_json::json!({ "error": cause }));
    }
    error.exit()
}
