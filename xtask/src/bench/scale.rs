//! Each command at a usual size and at ten times that: how its time and memory grow.

use std::fs;

use anyhow::{Context, Result};
use fastrand::Rng;

use super::race::{Track, rounded};

/// A title, the usual size N, the arguments, and the text of FILE for a size.
type Job = (&'static str, u64, &'static str, fn(u64, &mut Rng) -> String);

const JOBS: &[Job] = &[
    ("Batch of N Wythoff queries", 1_000_000, "solve wythoff --batch FILE", pairs),
    ("Nim of N heaps", 500_000, "solve nim --batch FILE --moves 1", row),
    ("Wythoff at N digits", 50_000, "solve wythoff 7e{N} 9e{N}", none),
    ("`ends` of N numbers", 5000, "solve ends --batch FILE --moves 1", row),
    ("Acyclic graph of N edges", 1_000_000, "solve graph:FILE 0", acyclic),
    ("Graph of N edges with cycles", 1_000_000, "solve graph:FILE 0", cyclic),
    ("Path of N edges", 1_000_000, "solve graph:FILE 0", path),
    ("Hackenbush of N edges", 100_000, "solve hackenbush:FILE 0", cyclic),
    ("`table` of N values as CSV", 1_000_000, "table kayles --to {N} --csv", none),
    ("`table` of N values as a plot", 1_000_000, "table kayles --to {N} --plot FILE.svg", none),
    ("`period` of 0.6 to N heaps", 1_000_000, "period octal:0.6 --to {N}", none),
    ("`survey` of 0.xx to N heaps", 2000, "survey 0.xx --to {N}", none),
    (
        "`count` of N heaps, sorted",
        100_000,
        "count kayles --heaps {N} --to 1e18 --sorted --mod 1e9+7",
        none,
    ),
    ("`guess` of N values with a formula", 10_000, "guess FILE", halving),
    ("`guess` of N random values", 10_000, "guess FILE", noise),
    ("`count` with `--sum` to N", 100_000, "count nim --heaps 2 --to {N} --sum x*y", none),
    ("`value` of a batch of N sums", 10_000, "value --batch FILE", switches),
    ("`value` of a stalk of N edges", 100_000, "value stalks --batch FILE", stalk),
    ("Misère Kayles of N heaps", 100_000, "solve kayles --misere --batch FILE --moves 1", row),
    ("`quotient` to heap N", 10_000, "quotient subtract:1,1e6 --to {N}", none),
    ("A scored rule from N", 100_000, "solve docs/rules.in/keep.py {N}", none),
];

pub(super) fn run(track: &Track, seed: u64) -> Result<()> {
    println!("\nTen times the size, one thread\n");
    println!("| Work | N | s | MiB | s at 10 N | MiB at 10 N |\n|---|--:|--:|--:|--:|--:|");
    let file = track.folder.join("scale.txt");
    let name = file.to_str().context("the path of the output folder is not UTF-8")?;
    for &(title, usual, arguments, text) in JOBS {
        print!("| {title} | {usual} |");
        for size in [usual, 10 * usual] {
            fs::write(&file, text(size, &mut Rng::with_seed(seed)))?;
            let arguments = arguments.replace("{N}", &size.to_string()) + " --threads 1";
            let words = arguments.split(' ').map(|word| word.replace("FILE", name));
            let runner = || track.grundy("").arguments(words.clone());
            let seconds = track.race(runner(), [])?.ours.seconds;
            let peak = track.peak_bytes(runner()).map(|bytes| (bytes >> 20).to_string());
            print!(" {} | {} |", rounded(seconds), peak.unwrap_or_default());
        }
        println!();
    }
    Ok(())
}

fn none(_: u64, _: &mut Rng) -> String {
    String::new()
}

fn pairs(lines: u64, random: &mut Rng) -> String {
    edges(lines, |_| (random.u64(..1 << 60), random.u64(..1 << 60)))
}

fn row(numbers: u64, random: &mut Rng) -> String {
    (0..numbers).map(|_| format!("{} ", random.u64(1..=1_000_000_000))).collect()
}

fn halving(values: u64, _: &mut Rng) -> String {
    (0..values).map(|n| format!("{}\n", n >> (n.trailing_ones() + 1))).collect()
}

fn noise(values: u64, random: &mut Rng) -> String {
    (0..values).map(|_| format!("{}\n", random.u8(..8))).collect()
}

fn switches(lines: u64, random: &mut Rng) -> String {
    let mut switch = || format!("{{{}|{}}}", random.i8(0..20), random.i8(-20..0));
    (0..lines).map(|_| format!("{} + {} + {}\n", switch(), switch(), switch())).collect()
}

fn stalk(edges: u64, random: &mut Rng) -> String {
    (0..edges).map(|_| if random.bool() { 'B' } else { 'R' }).collect()
}

fn edges(count: u64, edge: impl FnMut(u64) -> (u64, u64)) -> String {
    (0..count).map(edge).map(|(from, to)| format!("{from} {to}\n")).collect()
}

fn path(count: u64, _: &mut Rng) -> String {
    edges(count, |from| (from, from + 1))
}

/// Random edges, three to a vertex, of which the first leaves vertex 0.
fn cyclic(count: u64, random: &mut Rng) -> String {
    edges(count, |edge| (random.u64(..count / 3) * edge.min(1), random.u64(..count / 3)))
}

fn acyclic(count: u64, random: &mut Rng) -> String {
    edges(count, |edge| {
        let (a, b) = (random.u64(..count / 3) * edge.min(1), random.u64(..count / 3));
        (a.min(b), a.max(b) + 1)
    })
}
