use std::ops::ControlFlow;

use proptest::prelude::*;
use sg_core::{Limits, Natural, Nimber, Solver, Stop};
use sg_heap::{Error, Family, Rules, Sequence, survey};

use crate::{any_rules, config, sequence, values};

/// Values by the generic solver, which knows no theorem.
fn by_definition(rules: &Rules, last: u64) -> Vec<u64> {
    let mut solver = Solver::new(rules);
    (0..=last).map(|heap| solver.value(&heap).unwrap().0).collect()
}

#[test]
fn published_periods_are_proved() {
    // From Winning Ways, and the tables of Achim Flammenkamp and Tomek Czajka.
    for (game, preperiod, period) in [
        ("kayles", 71, 12),
        ("dawsons-kayles", 53, 34),
        ("octal:0.4", 54, 34),
        ("octal:4.0", 1, 2),
        ("octal:0.0330003", 0, 5),
        ("octal:0.156", 3479, 349),
        ("octal:0.165", 5181, 1550),
        ("octal:0.356", 7315, 142),
        ("octal:0.644", 3256, 442),
        ("octal:0.127", 46_578, 4),
        ("octal:0.16", 105_351, 149_459),
        ("octal:0.56", 326_640, 144),
    ] {
        let found = sequence(game).find_period().unwrap();
        assert_eq!((found.preperiod, found.period), (preperiod, period), "{game}");
    }
}

#[test]
#[ignore = "computes and checks 25 million values"]
fn the_longest_published_preperiods_are_proved_and_verified() {
    // From the table of Tomek Czajka.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    for (game, preperiod, period) in
        [("octal:0.376", 2_268_248, 4), ("octal:0.354", 10_061_916, 1180)]
    {
        let found = sequence(game).threads(2).write_certificate(&path).unwrap();
        assert_eq!((found.preperiod, found.period), (preperiod, period), "{game}");
        assert_eq!(sg_heap::verify(&path, 2, &Limits::new()).unwrap().period, found);
    }
}

#[test]
fn threads_change_no_value() {
    for game in ["octal:0.6", "octal:0.005", "grundys-game"] {
        let alone = values(&mut sequence(game), 20_000);
        assert!(values(&mut sequence(game).threads(3), 20_000) == alone, "{game}");
    }
}

#[test]
fn an_empty_heap_does_not_start_a_proof() {
    assert_eq!(sequence("octal:0.4").find_period_within(2).unwrap(), None);
}

#[test]
fn grundys_game_does_not_take_the_octal_bound() {
    for last in 0..60 {
        assert_eq!(sequence("grundys-game").find_period_within(last).unwrap(), None);
    }
}

#[test]
fn a_proof_comes_with_the_last_value_that_it_needs() {
    let mut kayles = sequence("kayles");
    assert_eq!(kayles.find_period_within(166).unwrap(), None);
    assert_eq!(kayles.find_period_within(167).unwrap().unwrap().proof_heaps, 168);
}

#[test]
fn a_question_computes_no_further_than_its_heap() {
    let mut officers = sequence("octal:0.6");
    officers.value(&Natural::from(1500u64)).unwrap();
    assert_eq!(officers.record().heaps, 1501);
}

#[test]
fn one_range_has_a_formula_at_any_width() {
    let mut wide = sequence("subtract:3-999999999999999997");
    assert_eq!(
        wide.value(&(Natural::from(10u64).pow(50) + 3_000_000_001)).unwrap(),
        Nimber(1_000_000_000)
    );
}

#[test]
fn a_vast_amount_is_refused_at_once_but_only_for_vast_heaps() {
    let mut game = sequence("subtract:1,1000000000000000");
    assert!(matches!(game.find_period(), Err(Error::Stopped(Stop::Memory))));
    assert_eq!(game.record().heaps, 0);
    assert_eq!(game.value(&Natural::from(101u64)).unwrap(), Nimber(1));
}

#[test]
fn a_limit_keeps_what_was_computed() {
    for (limits, stop) in
        [(Limits::new().nodes(2000), Stop::Nodes), (Limits::new().memory(5000), Stop::Memory)]
    {
        let mut officers = sequence("octal:0.6").limits(limits);
        assert!(matches!(officers.find_period(), Err(Error::Stopped(why)) if why == stop));
        assert!(officers.record().heaps > 100);
        officers.set_limits(Limits::new());
        assert_eq!(values(&mut officers, 6000), values(&mut sequence("octal:0.6"), 6000));
    }
}

#[test]
fn the_record_of_officers_is_the_published_one() {
    // Flammenkamp counts 1584 rare heaps with heap 0, the last of them 20627.
    let mut officers = sequence("octal:0.6");
    let values = values(&mut officers, 25_000);
    let record = officers.record();
    let space = record.sparse_space.unwrap();
    assert_eq!((space.rare_heaps, space.last_rare), (1583, Some(20_627)));
    assert_eq!(values.iter().rposition(|&value| value == 0), Some(record.last_zero as usize));
    assert_eq!(values.iter().max(), Some(&record.largest.0));
    assert_eq!(
        values.iter().position(|&value| value == record.largest.0),
        Some(record.largest_at as usize)
    );
}

#[test]
fn an_arithmetic_period_is_never_given_where_a_plain_one_is_expected() {
    let mut game = Sequence::new("hex:0.3F".parse().unwrap());
    assert!(matches!(game.find_period(), Err(sg_heap::Error::Unproved)));
    assert_eq!((game.period(), game.conjecture().unwrap().saltus), (None, 3));
    assert_eq!(game.with_saltus().find_period().unwrap().saltus, 3);

    let mut saltuses = Vec::new();
    let keep = |found: sg_heap::Finding| {
        saltuses.push([found.period, found.arithmetic_period].map(|it| Some(it?.saltus)));
        ControlFlow::Continue(())
    };
    survey(Family::hex("0.3F").unwrap(), 600, 1, &Limits::new(), keep).unwrap();
    assert_eq!(saltuses, [[None, Some(3)]]);
}

#[test]
fn a_survey_reports_each_game_in_order() {
    let mut findings = Vec::new();
    let keep = |finding| {
        findings.push(finding);
        ControlFlow::Continue(())
    };
    survey(Family::octal("0.??").unwrap(), 600, 3, &Limits::new(), keep).unwrap();
    assert_eq!(findings.len(), 64);
    for (finding, rules) in findings.into_iter().zip(Family::octal("0.??").unwrap()) {
        assert_eq!(finding.rules, rules);
        assert_eq!(finding.period, Sequence::new(rules).find_period_within(600).unwrap());
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_period_proved_early_holds_late_and_is_the_least(rules in any_rules(), last in 0..45u64) {
        let truth = by_definition(&rules, if rules.most_parts() == 3 { 100 } else { 300 });
        let mut sequence = Sequence::new(rules).with_saltus();
        if let Some(found) = sequence.find_period_within(last).unwrap() {
            let (start, period) = (found.preperiod as usize, found.period as usize);
            let repeats = |start, period| truth[start..].iter().zip(&truth[start + period..]).all(|(a, b)| a + found.saltus * period as u64 / found.period == *b);
            prop_assert!(repeats(start, period));
            prop_assert!(start == 0 || !repeats(start - 1, period));
            prop_assert!((1..period).all(|shorter| !repeats(start, shorter)));
        }
        prop_assert_eq!(values(&mut sequence, truth.len() as u64 - 1), truth);
    }
}
