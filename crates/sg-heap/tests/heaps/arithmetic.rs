//! Periods with a saltus, and codes that repeat.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use sg_core::{Limits, Natural, Nimber, Solver};
use sg_heap::{Error, Rules, Sequence, verify};
use tempfile::tempdir;

use crate::{code, config, repeating, sequence, values};

const CERTIFICATE: &str = include_str!("version-2.certificate");

fn check(certificate: &str) -> Result<sg_heap::Verified, Error> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("proof"), certificate).unwrap();
    verify(folder.path().join("proof"), 1, &Limits::new())
}

fn by_definition(rules: &Rules, last: u64) -> Vec<u64> {
    let mut solver = Solver::new(rules);
    (0..=last).map(|heap| solver.value(&heap).unwrap().0).collect()
}

#[test]
fn a_saltus_of_any_kind_is_proved() {
    // Nim, Lasker's Nim and Duplicate Nim come first. The last four are quoted from Austin, and
    // from Nowakowski's list of unsolved problems.
    for (game, expected) in [
        ("octal:0.[3]", (0, 1, 1)),
        ("octal:4.[3]", (1, 4, 4)),
        ("octal:0.03[3]", (0, 2, 1)),
        ("octal:4.[7]", (2, 1, 2)),
        ("octal:0.[70]", (0, 2, 0)),
        ("hex:0.3F", (0, 6, 3)),
        ("hex:0.338", (1, 17, 6)),
        ("hex:0.28", (1, 53, 16)),
        ("hex:0.9C", (28, 36, 16)),
        ("hex:0.B8", (9, 7, 4)),
        ("hex:0.F8", (7, 6, 4)),
    ] {
        let mut sequence = sequence(game);
        let found = sequence.find_period().unwrap();
        assert_eq!((found.preperiod, found.period, found.saltus), expected, "{game}");
        let last = if game.starts_with("hex") { 220 } else { 200 };
        assert_eq!(
            values(&mut sequence, last),
            by_definition(&game.parse().unwrap(), last),
            "{game}"
        );
    }
}

#[test]
fn a_pattern_that_fails_later_is_neither_proved_nor_guessed() {
    // The first values are those of Nim, and the move that takes 40 is missing.
    let mut game = sequence(&format!("octal:0.{}0[3]", "3".repeat(39)));
    assert_eq!((game.find_period_within(39).unwrap(), game.conjecture()), (None, None));
    assert_eq!(game.value(&40u64.into()).unwrap(), Nimber(0));
    assert_eq!(game.find_period().unwrap().period, 80);
}

#[test]
fn version_2_of_the_certificate_is_read_and_written() {
    assert_eq!(check(CERTIFICATE).unwrap().period.saltus, 3);
    let folder = tempdir().unwrap();
    sequence("hex:0.3F").write_certificate(folder.path().join("proof")).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("proof")).unwrap(), CERTIFICATE);
    for (true_part, false_part) in [
        ("saltus 3", "saltus 4"),
        ("saltus 3", "saltus 0"),
        ("saltus 3", "saltus 4294967295"),
        ("saltus 3\n", ""),
        ("hex:0.3F", "subtract:1,2"),
        ("hex:0.3F", "hex:0.37"),
        (
            "period 6\nsaltus 3\nvalues\n0 1 2 0 1 2",
            "period 12\nsaltus 6\nvalues\n0 1 2 0 1 2 3 4 5 3 4 5",
        ),
    ] {
        let outcome = check(&CERTIFICATE.replace(true_part, false_part));
        assert!(matches!(outcome, Err(Error::Refused { .. })), "{false_part}");
    }
}

#[test]
fn a_vast_heap_has_a_move_to_every_lower_value() {
    for game in
        ["hex:0.3F", "hex:0.28", "octal:4.[7]", "octal:0.5[3]", "octal:0.[1]", "octal:0.[71]"]
    {
        let (mut game, heap) = (sequence(game), Natural::from(Rules::MAX_HEAP));
        let value = game.value(&heap).unwrap().0;
        for target in [0, value / 3, value - 1].map(Nimber) {
            let found = game.moves_to(&heap, target).unwrap().next().unwrap();
            let parts = found.leaves(&heap);
            assert_eq!(game.rules().move_leaving(&heap, &parts), Some(found));
            assert_eq!(parts.iter().map(|part| game.value(part).unwrap()).sum::<Nimber>(), target);
        }
        assert!(matches!(game.value(&(heap + 1)), Err(Error::TooLarge(_))));
    }
}

#[test]
fn the_automaton_finds_each_move_once() {
    for game in ["hex:0.3F", "hex:0.9E", "hex:0.C8", "octal:4.[3]", "octal:0.1[06]"] {
        let (mut game, heap) = (sequence(game), Natural::from(1003u64));
        game.find_period().unwrap();
        let (rules, values) = (game.rules().clone(), values(&mut game, 1003));
        let mut listed = vec![BTreeSet::new(); 4096];
        for found in rules.legal_moves(&heap) {
            let parts = found.leaves(&heap);
            let value =
                parts.iter().fold(0, |all, part| all ^ values[part.to_u64().unwrap() as usize]);
            listed[value as usize].insert(found);
        }
        for target in [0, 1, 77, values[1003] - 1, values[1003] + 1, values[1003] + 2, 4000] {
            let mut found: Vec<_> = game.moves_to(&heap, Nimber(target)).unwrap().collect();
            found.sort();
            assert!(found.iter().eq(&listed[target as usize]), "{rules} to {target}");
        }
    }
}

proptest! {
    #![proptest_config(config(96))]

    /// Short runs make many patterns that are false.
    #[test]
    fn a_pattern_is_proved_only_if_it_holds(
        rules in prop_oneof![code(16), repeating(8), repeating(8)],
        last in 3..50u64,
    ) {
        let truth = by_definition(&rules, 130);
        let mut sequence = Sequence::new(rules).with_saltus();
        if sequence.find_period_within(last).unwrap().is_some() {
            let folder = tempdir().unwrap();
            let period = sequence.write_certificate(folder.path().join("proof")).unwrap();
            prop_assert_eq!(verify(folder.path().join("proof"), 1, &Limits::new()).unwrap().period, period);
        }
        prop_assert_eq!(values(&mut sequence, 130), truth);
    }

}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn the_checker_accepts_a_small_claim_exactly_if_it_holds(
        rules in prop_oneof![code(16), repeating(8)].prop_filter("", |rules| rules.most_parts() == 3 || rules.largest_take() > 9),
    ) {
        let truth = by_definition(&rules, 110);
        for (start, period) in (0..4).flat_map(|start| (1..5).map(move |period| (start, period))) {
            let Some(saltus) = truth[start + period].checked_sub(truth[start]) else { continue };
            let holds = (start..=110 - period).all(|n| truth[n + period] == truth[n] + saltus);
            let listed: Vec<_> = truth[..start + period].iter().map(u64::to_string).collect();
            let head = format!("game {rules}\npreperiod {start}\nperiod {period}\nsaltus {saltus}");
            match check(&format!("grundy-certificate 2\n{head}\nvalues\n{}", listed.join(" "))) {
                Ok(_) => prop_assert!(holds, "{}", head),
                Err(error) => {
                    let is_not_least = ["least", "shorter"].iter().any(|word| error.to_string().contains(word));
                    prop_assert!(!holds || is_not_least, "{}: {}", head, error);
                }
            }
        }
    }

    #[test]
    fn a_code_that_repeats_resumes_and_moves_as_its_long_form(rules in repeating(16)) {
        let text = rules.to_string();
        let (once, cycle) = text.trim_end_matches(']').split_once('[').unwrap_or((&text, ""));
        let long: Rules = format!("{once}{}", cycle.repeat(30)).parse().unwrap();
        prop_assert!(rules.legal_moves(&30u64.into()).eq(long.legal_moves(&30u64.into())));
        let folder = tempdir().unwrap();
        let open = || Sequence::new(rules.clone()).with_saltus().checkpoint(folder.path().join("run"), std::time::Duration::ZERO);
        values(&mut open().unwrap(), 11);
        prop_assert_eq!(values(&mut open().unwrap(), 30), by_definition(&long, 30));
    }
}
