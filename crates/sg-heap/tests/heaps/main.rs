//! The crate through its public interface, against definitions and published values.

mod arithmetic;
mod files;
mod misere;
mod moves;
mod notation;
mod periods;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sg_heap::{Rules, Sequence};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases,
        failure_persistence: None,
        ..Default::default()
    }
}

fn sequence(game: &str) -> Sequence {
    Sequence::new(game.parse().unwrap()).with_saltus()
}

fn values(sequence: &mut Sequence, last: u64) -> Vec<u64> {
    sequence.values(0..=last).unwrap().map(|value| value.0).collect()
}

fn code(radix: u8) -> impl Strategy<Value = Rules> {
    (0..radix / 4, vec(0..radix, 1..5)).prop_map(|(first, digits)| {
        let digits: String = digits.iter().map(|digit| format!("{digit:X}")).collect();
        Rules::hex(&format!("{:X}.{digits}", 4 * first)).unwrap()
    })
}

fn repeating(radix: u8) -> impl Strategy<Value = Rules> {
    (0..2u8, vec(0..radix, 0..3), vec(0..radix, 1..4)).prop_map(|(first, once, cycle)| {
        let spelled =
            |digits: Vec<u8>| digits.iter().map(|digit| format!("{digit:X}")).collect::<String>();
        Rules::hex(&format!("{}.{}[{}]", 4 * first, spelled(once), spelled(cycle))).unwrap()
    })
}

fn subtraction() -> impl Strategy<Value = Rules> {
    let range =
        (1..20u64, prop_oneof![Just(0), 0..6u64]).prop_map(|(least, more)| least..=least + more);
    vec(range, 1..5).prop_map(|ranges| Rules::subtraction_ranges(ranges).unwrap())
}

fn any_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![6 => code(8), 3 => code(16), 4 => subtraction(), 1 => Just(Rules::grundys_game())]
}
