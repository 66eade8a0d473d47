use sg_core::{Limits, Stop};
use sg_misere::{Error, FormSolver, Quotient};

use crate::{Octal, unlimited};

fn growth(quotient: &Quotient) -> String {
    let stages = quotient.stages().iter();
    let stages = stages.map(|stage| format!("{}:{}/{}", stage.heap, stage.order, stage.losing));
    stages.collect::<Vec<_>>().join(" ")
}

#[test]
fn quotients_grow_and_repeat_as_miseresolver_finds() {
    for row in include_str!("quotients.txt").lines().filter(|row| !row.starts_with('#')) {
        let [code, period, heap, stages] = row.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (game, period, heap) = (Octal::new(code), period.parse().ok(), heap.parse().unwrap());
        let quotient = game.quotient(if period.is_some() { u64::MAX } else { heap });
        assert_eq!(growth(&quotient), stages, "{code}");
        let found = quotient.period().map(|found| (found.period, found.preperiod));
        assert_eq!(found, period.map(|period| (period, heap)), "{code}");
        assert!(
            quotient.last_heap() > 1000 || quotient.verify(&game, &unlimited()).unwrap(),
            "{code}"
        );
    }
}

#[test]
fn the_presentation_of_0_123_is_plambecks() {
    let quotient = Octal::new("0.123").quotient(u64::MAX);
    let relations: Vec<_> = quotient.relations().iter().map(|(a, b)| format!("{a}={b}")).collect();
    assert_eq!(relations.join(","), "a2=1,b4=b2,b2c=b3,c2=1,b2d=d,cd=bd,d3=ad2");
    let names: Vec<_> = (0..10).map(|heap| quotient.name(quotient.heap(heap).unwrap())).collect();
    assert_eq!(names.join(" "), "1 a 1 b b a d2 1 c d");
}

#[test]
fn the_genera_of_kayles_are_those_of_winning_ways() {
    // As in CGSuite's tests.
    let mut search = FormSolver::new(Octal::new("0.77"));
    assert_eq!(search.genus(&[0], &unlimited()).unwrap(), [1, 2, 0]);
    for (heap, genus) in [(5, [1, 4, 6].as_slice()), (11, &[4, 6]), (15, &[5, 7]), (20, &[0, 3, 1])]
    {
        assert_eq!(search.genus(&[heap], &unlimited()).unwrap(), genus, "{heap}");
    }
}

#[test]
fn verification_refuses_the_quotient_of_another_game() {
    let kayles = Octal::new("0.77").quotient(12);
    for other in ["0.07", "0.75", "0.773"] {
        assert!(!kayles.verify(&Octal::new(other), &unlimited()).unwrap(), "{other}");
    }
}

#[test]
fn an_analysis_that_is_stopped_again_and_again_ends_with_the_same_quotient() {
    let game = Octal::new("0.07");
    let (mut analysis, mut stops) = (game.analysis(), 0);
    while let Err(error) = analysis.extend(30, &Limits::new().nodes(20_000 * (stops + 1)).start()) {
        assert!(matches!(error, Error::Stopped(Stop::Nodes)));
        stops += 1;
    }
    assert!(stops > 3);
    assert_eq!(analysis.quotient().relations(), game.quotient(30).relations());
}

#[test]
fn a_move_to_a_heap_that_is_not_smaller_is_refused() {
    let mut analysis = sg_misere::Analysis::new(sg_core::from_fn(|&n: &u64| (n == 3).then_some(4)));
    assert!(matches!(analysis.extend(9, &unlimited()), Err(Error::NotSmaller(3, 4))));
    assert_eq!(analysis.quotient().last_heap(), 2);
}

#[test]
fn a_promise_that_the_moves_break_proves_no_period() {
    for (largest_take, most_parts) in [(2, 1), (1, 2), (0, 2)] {
        let mut kayles =
            sg_misere::Analysis::new(Octal::new("0.77")).take_and_break(largest_take, most_parts);
        assert!(matches!(kayles.extend(200, &unlimited()), Err(Error::BrokenPromise(_))));
        assert_eq!(kayles.quotient().period(), None);
    }
}

#[test]
fn the_two_promises_may_come_in_either_order() {
    // Any odd amount may be taken.
    let odd = || sg_misere::Analysis::new(sg_core::from_fn(|&n: &u64| (0..n).rev().step_by(2)));
    let periods =
        [odd().take_and_break(2, 1).takes_repeat(2), odd().takes_repeat(2).take_and_break(2, 1)]
            .map(|mut analysis| {
                analysis.extend(50, &unlimited()).unwrap();
                analysis.quotient().period().unwrap()
            });
    assert_eq!((periods[0], periods[0].period), (periods[1], 2));
}
