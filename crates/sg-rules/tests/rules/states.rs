//! States of any values, and parameters with defaults.

use std::ops::ControlFlow::Continue;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sg_rules::{Datum, ErrorKind, Rule, Side, Tabulator};

fn datum() -> impl Strategy<Value = Datum> {
    let plain = prop_oneof![
        Just(Datum::None),
        (-40..300i64).prop_map(Datum::Int),
        prop_oneof![any::<i64>(), Just(i64::MIN)].prop_map(Datum::Int),
        "-?[1-9][0-9]{20}".prop_map(Datum::Big),
        "[\\x00-\\x7f]{0,9}".prop_map(Datum::Text),
    ];
    plain.prop_recursive(3, 20, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Datum::Tuple),
            vec(inner, 0..4).prop_map(|mut members| {
                members.sort();
                members.dedup();
                Datum::Set(members)
            }),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_state_keeps_its_values_through_a_move(a in datum(), b in datum()) {
        let swap = Rule::from_source("lambda a, b: [(b, a)]").unwrap();
        let (state, mut after) = (swap.state(&[a.clone(), b.clone()]).unwrap(), Vec::new());
        swap.options(&state, Side::Left, |step| {
            after.extend_from_slice(step.parts);
            Continue(())
        })
        .unwrap();
        prop_assert_eq!(state.values(), [a.clone(), b.clone()]);
        prop_assert_eq!(after, [swap.state(&[b, a]).unwrap()]);
    }
}

#[test]
fn equal_sets_are_one_state() {
    let rule = Rule::from_source("lambda s: [s - {x} for x in s]").unwrap();
    let members = ["a", "b", "c", "d", "e"].map(|text| Datum::Text(text.into()));
    let mut values = Tabulator::new(&rule);
    assert_eq!(values.value_of(&rule.state(&[Datum::Set(members.into())]).unwrap()).unwrap().0, 1);
    assert_eq!(values.states(), 32);
}

#[test]
fn a_state_that_grows_without_end_meets_a_limit() {
    for (source, first) in
        [("lambda s: [s + s]", Datum::Text("x".into())), ("lambda s: [(s, 0)]", Datum::None)]
    {
        let rule = Rule::from_source(source).unwrap();
        let error = Tabulator::new(&rule).value_of(&rule.state(&[first]).unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Budget, "{error}");
    }
}

#[test]
fn a_default_is_part_of_the_state_if_the_options_hold_it() {
    for (source, arity) in [
        ("def moves(n, most=3): return [n - k for k in range(1, min(n, most) + 1)]", 1),
        ("def moves(n, last=0): return [(n - k, k) for k in (1, 2) if last != k <= n]", 2),
        ("def moves(n, last=0, most=3):\n out = []\n out.append((n, 1))\n return sorted(out)", 2),
        ("def moves(pair, most=3):\n a, b = pair\n yield a - most, b", 1),
        ("def scored_moves(n, most=3): yield n - 1, most", 1),
        ("def scored_moves(i=0, j=5):\n rest = (i + 1, j)\n yield rest, 1", 2),
        ("def moves(piles=(3, 4)): return []", 1),
    ] {
        assert_eq!(Rule::from_source(source).unwrap().arity(), Some(arity), "{source}");
    }
    let source = "def moves(n, last=2): return [(n - k, k) for k in (1, 2) if last != k <= n]";
    let rule = Rule::from_source(source).unwrap();
    assert_eq!(rule.start(&[7]).unwrap(), [7, 2].into());
    assert_eq!(crate::table(&rule, &[0..=4]).unwrap(), [0, 1, 1, 0, 1].map(Some));
}

#[test]
fn a_state_keeps_its_bools_only_if_the_code_can_tell_them_from_integers() {
    for (test, option) in [
        ("last  # last is True at first", "(0, 1)"),
        ("last is not None", "(0, 1)"),
        ("isinstance(last, int)", "(0, 1)"),
        ("last is True", "(0, True)"),
        ("True is last", "(0, True)"),
        ("isinstance(last,bool)", "(0, True)"),
        ("isinstance(last, (bool, str))", "(0, True)"),
    ] {
        let source = format!("def moves(n, last):\n unused = {test}\n return [(0, True)]");
        let (rule, mut options) = (Rule::from_source(&source).unwrap(), Vec::new());
        rule.options(&[1, 0].into(), Side::Left, |step| {
            options.push(step.parts[0].to_string());
            Continue(())
        })
        .unwrap();
        assert_eq!(options, [option], "{test}");
    }
}

#[test]
fn a_comment_gives_a_rule_no_sides() {
    for (result, has_sides) in [("'loss'  # not 'left'", false), ("'left'", true)] {
        let source = format!("def moves(n): return []\ndef ending(n): return {result}");
        assert_eq!(Rule::from_source(&source).unwrap().has_sides(), has_sides, "{result}");
    }
}

#[test]
fn a_sum_of_hundreds_of_numbers_keeps_all_its_parts() {
    let part = "(k, b, c, d, e, f, g, h)";
    let sum = [part; 32].join(", ");
    let source = format!("lambda a, b, c, d, e, f, g, h: [[{sum}] for k in range(a)]");
    let (rule, mut sizes) = (Rule::from_source(&source).unwrap(), Vec::new());
    rule.options(&[20; 8].into(), Side::Left, |step| {
        sizes.push(step.parts.len());
        Continue(())
    })
    .unwrap();
    assert_eq!(sizes, [32; 20]);
}
