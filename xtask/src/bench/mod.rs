//! Benchmarks: criterion's, and whole processes beside the peers that are on PATH.

mod boards;
mod chart;
mod connect4;
mod formulas;
mod heaps;
mod partizan;
mod race;
mod rules;
mod scale;
mod sweep;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use self::race::Track;
use crate::shell::{self, cargo, run};

/// Run the criterion benches, and time `grundy` beside the peers on PATH
#[derive(Args)]
pub(crate) struct Bench {
    /// The suites to run [default: all]
    suites: Vec<Suite>,

    /// Connect Four positions, one a line, each with or without its score [default: from the seed]
    #[arg(long, value_name = "FILE")]
    positions: Vec<PathBuf>,

    /// Take only this many positions of each file
    #[arg(long, value_name = "N")]
    first: Option<usize>,

    /// The seed of generated input
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Runs of each command, of which the median counts. A command over 3 seconds runs once
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,

    /// Time this program, and build none
    #[arg(long, value_name = "PATH")]
    grundy: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// The library crates, in one process
    Criterion,
    /// Start-up, and a million Wythoff queries beside Python
    Formulas,
    /// Batches on one thread, beside c4solver and c4-steininger
    Connect4,
    /// Cram beside igsolve, and Domineering beside obsequi
    Boards,
    /// Octal games beside ogsolve
    Heaps,
    /// Misère quotients beside MisereSolver
    Misere,
    /// Canonical forms beside cgt-value, and outcomes beside MCGS
    Partizan,
    /// Tables of rule files beside Python
    Rules,
    /// Two threads against one
    Threads,
    /// Time and memory of each command at a usual size, and at ten times that
    Scale,
    /// Every algorithm, strategy, table and thread count, as CSV and a chart
    Sweep,
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        if self.grundy.is_none() {
            run(cargo("build --release --package sg-cli"))?;
        }
        let grundy = self.grundy.clone().unwrap_or_else(|| shell::grundy("release"));
        let track = Track::new(grundy, self.runs.into())?;
        let suites = if self.suites.is_empty() { Suite::value_variants() } else { &self.suites };
        let sets = || connect4::sets(&self.positions, self.first, self.seed);
        suites.iter().try_for_each(|suite| match suite {
            Suite::Criterion => run(cargo("bench --package sg-benches")),
            Suite::Formulas => formulas::run(&track, self.seed),
            Suite::Connect4 => connect4::run(&track, &sets()?),
            Suite::Boards => boards::run(&track),
            Suite::Heaps => heaps::run(&track),
            Suite::Misere => heaps::run_misere(&track),
            Suite::Partizan => partizan::run(&track),
            Suite::Rules => rules::run(&track),
            Suite::Threads => threads(&track, &sets()?),
            Suite::Scale => scale::run(&track, self.seed),
            Suite::Sweep => sweep::run(&track),
        })
    }
}

fn threads(track: &Track, sets: &[connect4::Set]) -> Result<()> {
    let mut table = race::Table::new("Two threads against one", &["one thread"]);
    let mut race = |work: &str, arguments: &str, input: &str| {
        let on = |threads| track.grundy(&format!("{arguments} --threads {threads}")).input(input);
        table.row(work, track.race(on(2), [Some(on(1))])?);
        anyhow::Ok(())
    };
    for set in sets {
        race(&set.name, "solve connect4 --batch -", &set.text())?;
    }
    for work in [
        "solve connect4 1 --moves 0",
        "solve connect4 2 --moves 0",
        "solve connect4 43 --moves 0",
        "solve connect4 44 --moves 0",
        "solve connect4 --moves 0",
        "solve cram:5x8 --moves 0",
        "solve octal:0.6 2^22 --moves 0",
        "solve octal:0.007 2^18 --moves 0",
        "value domineering:5x6",
        "value domineering:2x21",
        "value toads TTTTTT....FFFFFF",
        "value clobber:4x4",
    ] {
        race(work, &format!("{work} --json"), "")?;
    }
    table.finish();
    Ok(())
}
