//! Values, and sums of partizan and impartial games.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use sg_core::Outcome;
use sg_query::{Options, Request, Side, Solver};
use tempfile::TempDir;

use crate::{fault, refusal, seeded, solve, solver};

fn value(request: &str) -> String {
    solver(Options::new()).value(request).unwrap().short()
}

fn reply(command: &str, request: Json) -> Json {
    let request: Request = serde_json::from_value(request).unwrap();
    let request = request.confined();
    serde_json::to_value(
        request.answer(command, &mut solver(request.options(Options::new()))).unwrap(),
    )
    .unwrap()
}

/// Plays a request out by its legal moves alone.
fn wins(
    request: &str,
    rules: &mut Solver,
    seen: &mut std::collections::HashMap<String, bool>,
) -> bool {
    if !seen.contains_key(request) {
        let found = rules
            .moves(request, usize::MAX)
            .unwrap()
            .iter()
            .any(|step| !wins(&step.to, rules, seen));
        seen.insert(request.to_owned(), found);
    }
    seen[request]
}

const TERMS: [&str; 12] = [
    "domineering:2x2",
    "domineering:2x3 x../...",
    "clobber xxo",
    "nogo x..",
    "toads T.F.",
    "snort:1x2",
    "stalks xo g",
    "amazons x.o",
    "subtract:1,3/2 3",
    "form {1|v}",
    "nim 2",
    "kayles 3",
];

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn the_winning_moves_of_a_sum_are_those_of_plain_play(
        first in prop::sample::select(&TERMS[..10]),
        second in prop::sample::select(&TERMS[..]),
        turn in prop::sample::select(&[Side::Left, Side::Right][..]),
    ) {
        let (request, mut seen) = (format!("{first} + {second}"), Default::default());
        let mut rules = solver(Options::new().turn(turn).moves(usize::MAX));
        let legal = rules.moves(&request, usize::MAX).unwrap().into_iter().map(|step| step.to);
        let winning: BTreeSet<_> = legal.filter(|to| !wins(to, &mut rules, &mut seen)).collect();
        let answer = rules.solve(&request).unwrap();
        prop_assert_eq!(answer.outcome, Some(Outcome::from_win(!winning.is_empty())));
        prop_assert_eq!(answer.moves.into_iter().map(|step| step.to).collect::<BTreeSet<_>>(), winning);
    }
}

#[test]
fn values_add_across_games_and_expressions() {
    assert_eq!(value("domineering:2x2 + nim 3 + stalks xo"), "{3/2*3|-1/2*3}");
    assert_eq!(value("{2|0} + ^ + v + nim 1 + form -1 + *"), "+-1");
    assert_eq!(value("-1/2"), "-1/2");
    assert_eq!(value("clobber:2x2 + nogo:1x7"), value("clobber xo/ox + nogo ......."));
    assert_eq!(value("nim 1e18"), "*1000000000000000000");
}

#[test]
fn a_search_takes_over_where_values_are_too_large_and_its_moves_win() {
    let (row, other) = ("xo".repeat(15), "ox".repeat(15));
    // The parts cancel, in one game and across two.
    for large in [
        format!("clobber {row} + clobber {other}"),
        format!("clobber {row}.{other} + domineering:7x7 + domineering:7x7"),
    ] {
        assert_eq!(solve(&large).outcome, Some(Outcome::P));
    }
    let answer = solve(&format!("clobber {row} + nim 1"));
    assert!(answer.value.is_none() && answer.parts[1].value.as_deref() == Some("*"));
    assert_eq!(answer.moves.is_empty(), answer.outcome == Some(Outcome::P));
    assert!(answer.moves.iter().all(|step| solve(&step.to).outcome == Some(Outcome::P)));
}

#[test]
fn huge_heaps_join_a_sum_and_have_a_winner() {
    let answer = solve("form ^* right + nim 1e18 1e18+1");
    assert_eq!(answer.outcome, Some(Outcome::P));
    let answer = solve("domineering:2x2 + nim 1e18");
    assert_eq!(solve(&answer.moves[0].to).outcome, Some(Outcome::P));
    assert_eq!(
        solve("form *1e18 + nim 2e18").moves[0].to,
        "form *1e18 right + nim 1000000000000000000"
    );
    let alone = solve("*1e18");
    assert_eq!((alone.outcome, alone.notes.len()), (Some(Outcome::N), 1));
    assert_eq!(solve("^1e18").moves[0].to, "form 0 right");
    assert_eq!(solve("subtract:1,3/2,3 1e18").outcome, solve("subtract:1,3/2,3 30").outcome);
}

#[test]
fn a_position_may_name_the_player_to_move() {
    let as_right =
        |request| solver(Options::new().turn(Side::Right)).solve(request).unwrap().outcome;
    assert_eq!(
        [as_right("stalks x"), as_right("stalks x left")],
        [Some(Outcome::P), Some(Outcome::N)]
    );
    assert_eq!(
        [as_right("domineering:2x1"), as_right("domineering:2x1 v")],
        [Some(Outcome::P), Some(Outcome::N)]
    );
    assert_eq!(solve("domineering:2x1 h + nim 0").outcome, Some(Outcome::P));
    assert!(refusal("stalks x left + stalks o right").message().contains("different players"));
}

#[test]
fn files_give_pictures_and_maps() {
    let folder = TempDir::new().unwrap();
    let on = |game: &str, text: &str, position: &str| {
        let path = folder.path().join("edges.txt");
        std::fs::write(&path, text).unwrap();
        format!("'{game}:{}' {position}", path.display())
    };
    assert_eq!(value(&on("hackenbush", "0 1 x\n1 2 o\n2 3 g\n3 4 x", "0")), value("stalks xogx"));
    assert_eq!(value(&on("hackenbush", "from,to,colour\n0,1,Red\n1,2,blue", "0")), "-1/2");
    let twins = on("hackenbush", "0 1 blue\n0 1 red\n1 2 blue", "0");
    assert_eq!(value(&format!("{twins} 0-1:blue")), "-1/2");
    assert_eq!(value(&format!("{twins} 0-1:red")), "2");
    assert!(
        refusal(&on("hackenbush", "0 1 pink", "0")).message().contains("not blue, red or green")
    );
    assert_eq!(value(&on("snort", "a b\nb c\nc d", "a=o")), value("snort o..."));
    assert_eq!(fault(&on("col", "a b", "a=x b=x")), "b=x");
    assert!(refusal(&on("graph", "a b\nb a", "a + stalks x")).message().contains("can repeat"));
}

#[test]
fn a_rule_with_two_sides_has_values_unless_play_repeats() {
    let take = "def left_moves(n): return [n - k for k in (1, 2) if k <= n]\n\
                def right_moves(n): return [n - k for k in (1, 3) if k <= n]";
    assert_eq!(reply("value", json!({"request": "rule 8", "rule": take}))["value"], "^3");
    let answer =
        reply("solve", json!({"request": "rule 8 + form vv", "rule": take, "turn": "right"}));
    assert_eq!((&answer["outcome"], &answer["value"]), (&json!("P"), &json!("^")));
    let rule = sg_query::RuleOptions::new()
        .text("def left_moves(n): return [1 - n]\ndef right_moves(n): return []");
    assert!(
        solver(Options::new().rule(rule))
            .value("rule 0")
            .unwrap_err()
            .message()
            .contains("can repeat")
    );
}

#[test]
fn bad_values_and_boards_are_refused_at_their_fault() {
    for (request, place) in [
        ("nim 1 + form {1|2|3}", "|"),
        ("{1/3|0}", "1/3"),
        ("{1|0} + nimm 3", "nimm"),
        ("clobber xo/xq", "q"),
        ("stalks xoz", "z"),
        ("col:2x2 ...", "..."),
        ("nogo xo", "xo"),
        ("subtract:1/0 5", "0"),
        ("stalks x + tictactoe", "tictactoe"),
    ] {
        assert_eq!(fault(request), place, "{request}");
    }
}

#[test]
fn a_long_value_is_cut_with_a_word_that_says_so() {
    let found = reply("value", json!({"request": "subtract:1,3/2,3 100"}));
    assert_eq!(found["cut"], true);
    assert!(
        ["value", "short"].iter().all(|field| found[field].as_str().unwrap().ends_with("(cut)"))
    );
}

#[test]
fn a_thermograph_comes_with_its_corners_and_its_picture() {
    let found = reply("thermograph", json!({"request": "{3|1}"}));
    assert_eq!(found[0]["left_wall"], json!([["4", "-1"], ["2", "1"]]));
    assert!(found[1].as_str().unwrap().contains("Thermograph of {3|1}"));
}
