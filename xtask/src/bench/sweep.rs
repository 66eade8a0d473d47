//! Every choice of the search on several games.

use std::fs;
use std::num::NonZero;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::chart::{self, Curve};
use super::race::{Finish, Track, geometric_mean};

/// Positions that take the default search a few seconds on one thread.
const GAMES: [&str; 5] =
    ["connect4 43", "kalah:5,4", "dots:2x5", "hexboard:5x6 d3 c3", "breakthrough:5x5"];
const ALGORITHMS: [&str; 5] = ["minimax", "alphabeta", "pvs", "mtdf", "dfpn"];
const STRATEGIES: [&str; 4] = ["root", "ybw", "lazy", "abdada"];
const TABLES: [&str; 2] = ["none", "dashmap"];
const TIME_LIMIT: &str = "10s";
const COUNTERS: [&str; 5] =
    ["nodes", "table_hits", "table_replacements", "cutoffs", "first_move_cutoffs"];

/// One solve, unless it ran out of time.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    nodes: f64,
}

struct Sweep<'a> {
    track: &'a Track,
    csv: String,
}

/// Varies one choice at a time from the default, and the strategy with the number of threads.
pub(super) fn run(track: &Track) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get).max(2);
    let mut threads: Vec<_> =
        (1..).map(|power| 1 << power).take_while(|&count| count < cores).collect();
    threads.push(cores);

    let csv = format!(
        "game,choice,value,threads,finished,seconds,{},speed_up,overhead\n",
        COUNTERS.join(",")
    );
    let mut sweep = Sweep { track, csv };
    for game in GAMES {
        sweep.solve(game, None, 1)?;
    }
    println!("\nEach choice's speed-up over the default on one thread, within {TIME_LIMIT}\n");
    let games = GAMES.map(|game| format!(" `{game}` |")).concat();
    println!("| Choice | Threads |{games} Mean | Nodes |");
    println!("|---|--:|{}--:|--:|", "--:|".repeat(GAMES.len()));
    let alone = ALGORITHMS
        .map(|name| ("algorithm", name))
        .into_iter()
        .chain(TABLES.map(|name| ("table", name)));
    for choice in alone {
        sweep.compare(choice, 1)?;
    }
    let mut curves = Vec::new();
    for name in STRATEGIES {
        let mut curve = Curve { name, points: vec![(1, [1.0, 1.0])] };
        for &count in &threads {
            curve
                .points
                .extend(sweep.compare(("parallel", name), count)?.map(|means| (count, means)));
        }
        curves.push(curve);
    }
    let (table, picture) = (track.folder.join("sweep.csv"), track.folder.join("sweep.svg"));
    fs::write(&table, sweep.csv)?;
    chart::draw(&curves, &picture)?;
    println!("\nWrote {} and {}", table.display(), picture.display());
    Ok(())
}

impl Sweep<'_> {
    /// The mean speed-up and the mean ratio of nodes, over the games that finished.
    fn compare(&mut self, choice: (&str, &str), threads: usize) -> Result<Option<[f64; 2]>> {
        let (mut ratios, mut each) = (Vec::new(), String::new());
        for game in GAMES {
            let pair = self.solve(game, Some(choice), threads)?;
            each += &pair.map_or(" |".to_owned(), |[speed, _]| format!(" {speed:.2} |"));
            ratios.extend(pair);
        }
        let mean = |which: usize| {
            geometric_mean(&ratios.iter().map(|pair| pair[which]).collect::<Vec<_>>())
        };
        let means = mean(0).zip(mean(1)).map(<[f64; 2]>::from);
        let cells =
            means.map_or(" |".to_owned(), |[speed, nodes]| format!("{speed:.2} | {nodes:.2}"));
        println!("| `--{} {}` | {threads} |{each} {cells} |", choice.0, choice.1);
        Ok(means)
    }

    /// Races a choice against the default on one thread. Gives the speed-up, and the search
    /// overhead as a ratio of nodes, if both finished.
    fn solve(
        &mut self,
        game: &str,
        choice: Option<(&str, &str)>,
        threads: usize,
    ) -> Result<Option<[f64; 2]>> {
        let runner = |flags: &str| {
            let limits = format!("--moves 0 --time-limit {TIME_LIMIT} --json");
            self.track.grundy(&format!("solve {game} {flags} {limits}"))
        };
        let flag = choice.map(|(flag, value)| format!("--{flag} {value}")).unwrap_or_default();
        let ours = runner(&format!("{flag} --threads {threads}"));
        let race = self.track.race(ours, [choice.map(|_| runner("--threads 1"))])?;
        let (cost, stats) = read(&race.ours)?;
        let [default] = &race.peers;
        let default = default.as_ref().map(read).transpose()?.and_then(|(cost, _)| cost);
        let ratios = cost
            .zip(default)
            .map(|(cost, default)| [default.seconds / cost.seconds, cost.nodes / default.nodes]);

        let (flag, value) = choice.unwrap_or(("default", ""));
        let counters = COUNTERS.map(|name| stats[name].to_string()).join(",");
        let cells =
            ratios.map_or(",".to_owned(), |[speed, nodes]| format!("{speed:.3},{nodes:.3}"));
        let (finished, seconds) = (cost.is_some(), race.ours.seconds);
        self.csv += &format!(
            "\"{game}\",{flag},{value},{threads},{finished},{seconds:.4},{counters},{cells}\n"
        );
        Ok(ratios)
    }
}

/// The cost of a solve, and its counters.
fn read(finish: &Finish) -> Result<(Option<Cost>, Value)> {
    let mut answer: Value = serde_json::from_str(&finish.output)?;
    let stats = answer["stats"].take();
    ensure!(COUNTERS.iter().all(|name| stats[name].is_u64()), "a counter is missing: {stats}");
    let nodes = stats["nodes"].as_f64().context("no nodes")?;
    Ok((answer["stopped"].is_null().then_some(Cost { seconds: finish.seconds, nodes }), stats))
}
