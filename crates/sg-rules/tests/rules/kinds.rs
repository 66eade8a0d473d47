//! Rules with sides, endings and scores agree with plain minimax, in both tiers.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sg_core::{Limits, Outcome, Stop};
use sg_rules::{Decider, Ending, ErrorKind, Rule, Scorer, Side, Tabulator};

const SIZE: usize = 7;
const SIDES: [Side; 2] = [Side::Left, Side::Right];
const WORDS: [&str; 5] = ["win", "loss", "draw", "left", "right"];
/// A line that changes nothing, and one that keeps a function out of the kernel.
const TIERS: [(&str, &str); 2] = [("pass", "kernel"), ("str(n)", "interpreter")];

static CONFIG: LazyLock<ProptestConfig> = LazyLock::new(|| ProptestConfig {
    cases: 100,
    rng_seed: RngSeed::Fixed(15),
    failure_persistence: None,
    ..ProptestConfig::default()
});

fn rule(source: &str) -> Rule {
    Rule::from_source(source).unwrap()
}

/// For each vertex and side, the winner's distance with the mover's sign, by looking ever deeper.
fn deepening(
    edges: &[(usize, usize, usize)],
    ends: &[usize],
    is_misere: bool,
) -> [[Option<(bool, u64)>; 2]; SIZE] {
    let mut known = [[None; 2]; SIZE];
    for depth in 0..=2 * SIZE as u64 {
        let before = known;
        for (vertex, side) in (0..SIZE).flat_map(|vertex| [(vertex, 0), (vertex, 1)]) {
            let own = edges.iter().filter(|edge| edge.0 == vertex && edge.2 == side);
            let after: Vec<_> =
                own.map(|edge| before[edge.1][1 - side].map(|it: (bool, u64)| it.0)).collect();
            let wins = match WORDS.get(ends[vertex]).and_then(|word| Ending::from_word(word)) {
                Some(Ending::Draw) => None,
                Some(ending) => Some(ending.score(SIDES[side]) > 0),
                None if after.is_empty() => Some(is_misere),
                None if after.contains(&Some(false)) => Some(true),
                None => (!after.contains(&None)).then_some(false),
            };
            known[vertex][side] = before[vertex][side].or(wins.map(|wins| (wins, depth)));
        }
    }
    known
}

proptest! {
    #![proptest_config(CONFIG.clone())]

    #[test]
    fn outcomes_with_sides_and_endings_match_deepening(
        mut edges in vec((0..SIZE, 0..SIZE, 0..2usize), 1..30),
        ends in vec(0..20usize, SIZE),
        (must_end, is_misere, tier) in (any::<bool>(), any::<bool>(), 0..2usize),
    ) {
        edges.retain(|edge| !must_end || edge.1 < edge.0);
        let mut source = String::new();
        for (side, name) in SIDES.map(Side::as_str).iter().enumerate() {
            source += &format!("def {name}_moves(n):\n {}\n", TIERS[tier].0);
            for (from, to, _) in edges.iter().filter(|edge| edge.2 == side) {
                source += &format!(" if n == {from}: yield {to}\n");
            }
            source += " if n < 0: yield n\n";
        }
        source += &format!("def ending(n):\n {}\n", TIERS[tier].0);
        for (vertex, word) in (0..SIZE).filter_map(|at| Some((at, WORDS.get(ends[at])?))) {
            source += &format!(" if n == {vertex}: return {word:?}\n");
        }
        let (rule, expected) = (rule(&source), deepening(&edges, &ends, is_misere));
        let mut decider = Decider::new(&rule).misere(is_misere);
        for (vertex, side) in (0..SIZE).rev().flat_map(|vertex| [(vertex, 0), (vertex, 1)]) {
            let verdict = decider.decide(&[[vertex as i64].into()], SIDES[side]).unwrap();
            let (wins, distance) = expected[vertex][side].unzip();
            prop_assert_eq!(verdict.outcome, wins.map_or(Outcome::Draw, Outcome::from_win));
            prop_assert!(verdict.distance >= distance);
            prop_assert!(!decider.can_repeat() || verdict.distance == distance);
        }
        prop_assert!(rule.tier().unwrap().starts_with(TIERS[tier].1), "{:?}", rule.tier());
    }

    #[test]
    fn scores_match_minimax(
        moves in vec((1..5i64, -9..10i64, any::<bool>()), 1..5),
        (floor, last, tier) in (0..3i64, -5..6i64, 0..2usize),
    ) {
        let mut source = format!("def scored_moves(n):\n {}\n", TIERS[tier].0);
        for (take, points, again) in &moves {
            let again = if *again { ", 'again'" } else { "" };
            source += &format!(" if n >= {take}: yield n - {take}, {points} * n{again}\n");
        }
        source += &format!("def ending(n): return {last} if n < {floor} else None");
        let mut expected: Vec<i64> = Vec::new();
        for n in 0..30 {
            let worth = |&(take, points, again): &(i64, i64, bool)| {
                let rest = expected.get(usize::try_from(n - take).ok()?)?;
                Some(points * n + if again { *rest } else { -rest })
            };
            let best = moves.iter().filter_map(worth).max().unwrap_or(0);
            expected.push(if n < floor { last } else { best });
        }
        let (rule, mut table) = (rule(&source), Vec::new());
        prop_assert_eq!(Scorer::new(&rule).score(&[29].into()).unwrap(), expected[29]);
        Scorer::new(&rule).table(&[0..=29], |score| table.extend(score)).unwrap();
        prop_assert_eq!(table, expected);
        prop_assert!(rule.tier().unwrap().contains(TIERS[tier].1), "{:?}", rule.tier());
    }
}

#[test]
fn a_long_loop_of_scored_moves_gives_the_same_in_both_tiers() {
    let scores = TIERS.map(|(line, _)| {
        let moves = "return [(k, (n * k) % 17 - 8) for k in range(n)]";
        Scorer::new(&rule(&format!("def scored_moves(n):\n {line}\n {moves}")))
            .score(&[300].into())
            .unwrap()
    });
    let mut plain = vec![0];
    for n in 1..=300i64 {
        plain.push((0..n).map(|k| n * k % 17 - 8 - plain[k as usize]).max().unwrap());
    }
    assert_eq!(scores, [plain[300]; 2]);
}

#[test]
fn the_first_winning_move_ends_the_search() {
    let rule =
        rule("lambda free: [free ^ 1 << i for i in range(40) if free >> i & 1] + [0] * (free > 0)");
    let mut decider = Decider::new(&rule);
    assert_eq!(decider.decide(&[[(1 << 40) - 1].into()], Side::Left).unwrap().outcome, Outcome::N);
    assert!(decider.states() < 1000);
}

#[test]
fn a_search_of_sums_agrees_with_grundy_values() {
    let kayles = rule("[[a, n - k - a] for k in (1, 2) for a in range(n - k + 1)]");
    let (mut decider, mut values) = (Decider::new(&kayles), Tabulator::new(&kayles));
    for (a, b) in (0..7).flat_map(|a| (0..7).map(move |b| (a, b))) {
        let wins = values.value(&[a]).unwrap() != values.value(&[b]).unwrap();
        let verdict = decider.decide(&[[a].into(), [b].into()], Side::Left).unwrap();
        assert_eq!(verdict.outcome, Outcome::from_win(wins), "{a} + {b}");
    }
}

#[test]
fn a_long_game_on_one_number_is_filled_from_below() {
    let source = "def left_moves(n): return [n - 1] if n else []\nright_moves = left_moves";
    let mut decider = Decider::new(&rule(source));
    decider.set_limits(Limits::new().memory(4 << 20));
    assert_eq!(decider.decide(&[[50_001].into()], Side::Right).unwrap().outcome, Outcome::N);
}

#[test]
fn limits_stop_a_game_that_repeats_and_grows() {
    let mut decider = Decider::new(&rule("[n, n + 1]"));
    decider.set_limits(Limits::new().memory(1 << 20));
    let error = decider.decide(&[[0].into()], Side::Left).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped(Stop::Memory));
}

#[test]
fn play_that_falls_for_ever_is_told_so() {
    let error = Tabulator::new(&rule("[n - 1, n - 3]")).value(&[9]).unwrap_err();
    assert!(error.message().starts_with("play runs below zero for ever: 9 -> 8"), "{error}");
    let scored = rule("def scored_moves(n): return [(n - 1, 1)]");
    let error = Scorer::new(&scored).score(&[9].into()).unwrap_err();
    assert!(error.message().starts_with("play runs below zero for ever"), "{error}");
}

#[test]
fn a_fault_names_its_line_its_state_and_the_form() {
    const MOVES: &str = "def moves(n): return range(n)\n";
    for (source, expected) in [
        (
            "def scored_moves(n):\n yield n - 1",
            "line 2, in scored_moves(3): 2 is not a scored move",
        ),
        ("def scored_moves(n):\n yield 0, 1, 'more'", "(state, points, \"again\")"),
        ("def scored_moves(n):\n yield 0, 0.5", "its points are no integer"),
        ("def scored_moves(n): yield 3 - n, 1", "play can repeat"),
        ("def scored_moves(n): yield from [(0, 2 ** 62)] * n", "2^62"),
        ("def moves(n):\n yield (n, [1])", "line 2, in moves(3): [1] cannot be in a state"),
        ("def moves(n):\n yield {n}", "frozenset(...)"),
        (&format!("{MOVES}def ending(n): return 'won'"), "in ending(3): 'won' is not an ending"),
        (&format!("{MOVES}def ending(n): return n > 0"), "True is not an ending"),
        ("def moves(n): yield [0, 0]\ndef ending(n): pass", "an `ending` has no sums"),
        (&format!("{MOVES}def scored_moves(n): return []"), "line 2: `moves` and `scored_moves`"),
        ("def left_moves(n): return []", "no function `right_moves`"),
        ("def moves(s): return [s[1:]]", "`s: str`"),
    ] {
        let error = Rule::from_source(source).and_then(|rule| match rule.kind() {
            sg_rules::Kind::Scored => Scorer::new(&rule).score(&[3].into()).map(drop),
            _ => Decider::new(&rule).decide(&[[3].into()], Side::Left).map(drop),
        });
        let said = error.expect_err(source).to_string();
        assert!(said.contains(expected), "{source}\n{said}");
    }
}

#[test]
fn an_ending_that_the_rule_calls_is_a_helper() {
    let rule = rule("def ending(n): return n % 10\ndef moves(n): return range(ending(n))");
    assert!(!rule.has_ending());
    assert_eq!(Tabulator::new(&rule).value(&[17]).unwrap().0, 7);
}
