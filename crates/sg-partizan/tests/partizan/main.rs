//! Values, theorems and searches against plain play.

mod games;
mod laws;
mod limits;
mod notation;
mod plain;
mod thermal;
mod threads;

use proptest::test_runner::{Config, RngSeed};
use sg_partizan::Value;

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), cases, failure_persistence: None, ..Config::default() }
}
