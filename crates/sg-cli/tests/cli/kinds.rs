//! Rules with any state, with sides, with an ending or with scores.

use std::io::Write;

use serde_json::{Value, json};

use crate::{Run, command, finish};

const FLIP: &str =
    "def moves(s): return [s[:i] + '--' + s[i+2:] for i in range(len(s)) if s[i:i+2] == '++']";
const SIDED: &str = "def left_moves(n): return [n - k for k in (1, 3) if k <= n]
def right_moves(n): return [n - k for k in (2, 3) if k <= n]";
const KEEP: &str = "def scored_moves(n): return [(n - k, k) for k in (1, 4) if k <= n]";
const BOXES: &str = "def start(): return frozenset()
def scored_moves(drawn):
    for line in set(range(7)) - drawn:
        after = drawn | {line}
        closed = sum(line in box and box <= after for box in ({0, 1, 2, 3}, {3, 4, 5, 6}))
        yield (after, closed, 'again') if closed else (after, 0)";

fn run(arguments: &str, rule: &str, position: &str, input: &str) -> Run {
    let mut command = command(arguments);
    let mut child = command.args(["--rule", rule, "--", position]).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child)
}

fn record(arguments: &str, rule: &str, position: &str) -> Value {
    run(&format!("{arguments} --json"), rule, position, "").records().remove(0)
}

fn targets(answer: &Value) -> Vec<&str> {
    let moves = answer["moves"].as_array().unwrap_or_else(|| panic!("{answer}"));
    moves.iter().map(|step| step["to"].as_str().unwrap()).collect()
}

#[test]
fn a_position_is_read_as_the_rule_needs_it() {
    for (parameters, check, typed, state) in [
        ("s: str", "s", "rule 0101", "'0101'"),
        ("s: str", "s", "rule (()())", "'(()())'"),
        ("s", "s + ''", r#"rule "a + b\n""#, r"'a + b\n'"),
        ("s", "s + ''", "rule ++-", "'++-'"),
        ("s", "s + ''", "rule '007'", "'007'"),
        ("s: tuple[int, ...]", "s", "3 4 -6", "(3, 4, -6)"),
        ("s: tuple[str, ...]", "s", "rule xo. .x.", "('xo.', '.x.')"),
        ("s: frozenset[int]", "s", "[2, 1]", "frozenset({1, 2})"),
        ("s", "s[:]", "(3, 4)", "(3, 4)"),
        ("s", "s[0][0]", "[[1, 2], [0, 0]]", "((1, 2), (0, 0))"),
        ("s", "s", "((1,2),(None,10^20))", "((1, 2), (None, 100000000000000000000))"),
        ("s, k", "(s, k)", "(1,2) 3", "((1, 2), 3)"),
        ("s: str, k", "(s, k)", "rule ab 3", "('ab', 3)"),
        ("s=(5, 6)", "s", "rule", "(5, 6)"),
    ] {
        let whole = if parameters.ends_with(", k") { "(s, k)" } else { "s" };
        let rule = format!(
            "def moves({parameters}):\n {check}\n return [[]] if {whole} == {state} else []"
        );
        let answer = record("solve", &rule, typed);
        assert_eq!(answer["outcome"], "N", "{typed} for {parameters}: {answer}");
    }
}

#[test]
fn each_winning_move_reads_back_and_loses() {
    for (rule, position) in [
        (FLIP, r#"rule "++++-+++ + \\""#),
        ("lambda s: [s[1:], [s[:1], s[2:]]] if s[1:] else []", "(1,2,3)"),
        ("lambda s: [s - {x} for x in s]", "{(1,2),'a',None}"),
        ("lambda s: [(1, 2), 0] if s == 5 else []", "5"),
        ("lambda *s: [s[1:]] if s else []", "((1,2),'x',3)"),
        ("lambda n: [n >> 1] if n % 2 == 0 else []", "2^101"),
        ("def start(): return 'ab'\ndef moves(s): return [[], s[2:]] if s else []", "rule"),
        ("def moves(n, last=0): return [(n - k, k) for k in (1, 2, 3) if last != k <= n]", "10"),
        (SIDED, "7"),
        (SIDED, "7 1"),
    ] {
        let answer = record("solve --moves all", rule, position);
        assert!(!targets(&answer).is_empty(), "{rule}: {answer}");
        for to in targets(&answer) {
            let after = record("solve", rule, to);
            assert_eq!(after["outcome"], "P", "{rule}: {to}: {after}");
        }
    }
}

#[test]
fn the_turn_comes_from_the_position_or_else_from_the_option() {
    for (turn, position, outcome) in [
        ("", "1", "N"),
        ("--turn right", "1", "P"),
        ("--turn right", "1 left", "N"),
        ("--misere", "1", "P"),
    ] {
        assert_eq!(record(&format!("solve {turn}"), SIDED, position)["outcome"], outcome);
    }
    assert_eq!(record("table --to 3 --turn right", SIDED, "rule")["values"], json!([-1, -1, 1, 1]));
    let losing = record("table --to 3 --turn right --losing", SIDED, "rule");
    assert_eq!(losing["losing"], json!([["0"], ["1"]]));
}

const CUTCAKE: &str = "def left_moves(r, c): return [[(r, k), (r, c - k)] for k in range(1, c)]
def right_moves(r, c): return [[(k, c), (r - k, c)] for k in range(1, r)]";

#[test]
fn a_rule_with_two_sides_has_the_values_of_the_same_game_by_name() {
    for heaps in ["0", "4", "7", "5 6 2"] {
        let [own, named] = ["rule", "subtract:1,3/2,3"].map(|game| format!("{game} {heaps}"));
        let value = |request: &str| record("value", SIDED, request)["value"].take();
        assert!(value(&own).is_string() && value(&own) == value(&named), "{heaps}");
        for turn in ["left", "right"] {
            let outcome = |request: String| record("solve", SIDED, &request)["outcome"].take();
            for rest in [turn.to_owned(), format!("{turn} + nim 1")] {
                assert_eq!(outcome(format!("{own} {rest}")), outcome(format!("{named} {rest}")));
            }
        }
    }
}

#[test]
fn play_that_splits_is_solved_by_values() {
    let answer = record("solve", CUTCAKE, "20 70");
    assert_eq!((&answer["value"], &answer["outcome"]), (&json!("3"), &json!("N")));
    assert_eq!(record("solve", CUTCAKE, targets(&answer)[0])["outcome"], "P");
    let table = record("table --from 1 --to 2,4", CUTCAKE, "rule");
    assert_eq!(table["values"], json!([[-1, 1, 1, 1], [-1, -1, -1, 1]]));
}

#[test]
fn a_sum_without_values_is_searched_whole() {
    let rule = "def left_moves(n): return [n] if n else []\ndef right_moves(n): return range(n)";
    assert_eq!(record("solve", rule, "1 2")["outcome"], "P");
    assert!(record("value", rule, "2")["error"].to_string().contains("play can repeat"));
    let falling = "def left_moves(n): return [n - 1]\ndef right_moves(n): return [n - 2]";
    assert!(record("value", falling, "2")["error"].to_string().contains("below zero"));
}

#[test]
fn formulas_are_guessed_for_scores_winners_and_draws() {
    let erase = "def ending(*a): return None if sum(a) % 2 else 'win'
def moves(*a): return [a[:i] + a[i + 1:] for i in range(len(a))]";
    let pass = "def moves(n): return [n - 1, n] if n % 3 == 2 else [n - 1]
def ending(n): return 'loss' if n % 3 == 0 else None";
    let stuck = "def moves(n): return [n]\ndef ending(n): return 'win' if n % 2 else None";
    let digits = "def moves(s: str):
    return [s[:i] + str(d) + s[i + 1:] for i in range(len(s)) for d in range(int(s[i]))]";
    for (table, rule, explains) in [
        ("--to 60", KEEP, "scores"),
        ("--to 60", SIDED, "outcomes"),
        ("--to 60 --turn right --misere", SIDED, "outcomes"),
        ("--to 60", pass, "scores"),
        ("--to 60", stuck, "scores"),
        ("--length 1..4 --to 3", erase, "outcomes"),
        ("--length 1..4 --to 3", digits, "values"),
    ] {
        let report = record(&format!("guess {table}"), rule, "rule");
        assert_eq!(report["explains"], explains, "{rule}: {report}");
        assert!(report["far_test"].is_object() && report["doubt"].is_null(), "{rule}: {report}");
    }
    let late = "def scored_moves(n): return [(n - k, k) for k in (1, 4, 500) if k <= n]";
    assert_eq!(record("guess --to 60", late, "rule")["found"], false);
}

#[test]
fn a_formula_answers_a_position_beyond_reach() {
    let answer = record("solve --guess", KEEP, "1e15+4");
    assert_eq!((&answer["score"], &answer["proved"]), (&json!(4), &json!(false)));
    assert_eq!(targets(&answer), ["rule 1000000000000000"]);
}

#[test]
fn a_rule_prints_to_standard_error() {
    let run = run("solve --json", "def moves(n):\n print('at', n)\n return []", "7", "");
    assert!(run.err.starts_with("at 7\n") && run.records()[0]["outcome"] == "P", "{}", run.err);
}

#[test]
fn a_winner_takes_the_quickest_way_where_play_repeats() {
    let rule = "def moves(n): return [n, n + 1 if n < 9 else 0]
def ending(n): return 'left' if n == 4 else 'draw' if n == 8 else None";
    let answer = record("solve", rule, "0");
    assert_eq!((&answer["outcome"], &answer["distance"]), (&json!("N"), &json!(7)));
    assert_eq!(targets(&answer), ["rule 1 right"]);
    assert_eq!(record("solve", rule, "5")["outcome"], "draw");
}

#[test]
fn a_weak_solve_agrees_and_visits_few_states() {
    let rule = "lambda free, need: [(free ^ 1 << i, need - i - 1) for i in range(12) if free >> i & 1 and need > 0]";
    for play in ["", "--misere"] {
        for position in ["4095 40", "4095 77"] {
            let [full, weak] =
                ["", "--weak"].map(|weak| record(&format!("solve {play} {weak}"), rule, position));
            assert_eq!(full["outcome"], weak["outcome"]);
            assert!(
                weak["stats"]["states"].as_u64().unwrap() < 3000 && weak["notes"].is_null(),
                "{weak}"
            );
        }
    }
    let kayles = "[[a, n - k - a] for k in (1, 2) for a in range(n - k + 1)]";
    assert_eq!(record("solve --weak", kayles, "200")["outcome"], "N");
}

#[test]
fn the_table_and_the_search_give_the_same_scores() {
    let scores = |answer: &Value| {
        let moves = answer["moves"].as_array().unwrap().iter();
        let mut all: Vec<_> = moves
            .map(|it| json!([it["to"], it["score"], it["points"], it["again"]]).to_string())
            .collect();
        all.sort();
        (answer["score"].as_i64().unwrap(), all)
    };
    for (rule, position) in [(KEEP, "13"), (BOXES, "rule"), (BOXES, "({0,1,2,4,5})")] {
        let tabled = record("solve --analyze", rule, position);
        assert_eq!(tabled["method"], "dynamic programming");
        for search in ["--algorithm pvs", "--algorithm mtdf --threads 2", "--depth 20"] {
            let searched = record(&format!("solve --analyze {search}"), rule, position);
            assert_eq!(scores(&searched), scores(&tabled), "{search} at {position}");
        }
    }
}

#[test]
fn a_game_with_too_many_states_for_a_table_is_searched() {
    let rule =
        "def scored_moves(free): return [(free ^ 1 << i, i) for i in range(14) if free >> i & 1]";
    let answer = record("solve --memory 100KiB --threads 1", rule, "16383");
    assert_eq!(answer["score"], 7, "{answer}");
    assert_ne!(answer["method"], "dynamic programming");
}

#[test]
fn a_fault_in_the_search_is_the_answer() {
    let rule = "def scored_moves(n): return [(n - 1, 6 // (n - 2))]";
    let error = record("solve --algorithm pvs", rule, "9")["error"].to_string();
    assert!(error.contains("line 1: in scored_moves(2): ZeroDivisionError"), "{error}");
}

#[test]
fn scores_below_zero_are_in_every_form_of_a_table() {
    let rule =
        "def scored_moves(n): return [(n - 1, -n)] if n else []\ndef valid(n): return n != 3";
    assert_eq!(record("table --to 3", rule, "rule")["values"], json!([0, -1, -1, null]));
    assert_eq!(run("table --to 1 --csv", rule, "rule", "").out, "n,score\n0,0\n1,-1\n");
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("scores.svg");
    run(&format!("table --to 2 --plot {}", plot.display()), rule, "rule", "");
    let svg = std::fs::read_to_string(plot).unwrap();
    assert!(svg.contains("Scores of rule") && svg.lines().any(|line| line == "-1"), "{svg}");
}

#[test]
fn a_match_is_won_on_all_its_points() {
    let played = run("play --engine none", KEEP, "5", "1\n0\n").out;
    assert!(played.ends_with("Points: Player 1 4, Player 2 1.\nPlayer 1 wins.\n"), "{played}");
    let played = run("play --engine none", FLIP, "rule +++", "-+-\n+--\n").out;
    assert!(
        played.contains("not a legal move") && played.ends_with("Player 1 wins.\n"),
        "{played}"
    );
}

#[test]
fn the_statistics_name_the_line_that_keeps_a_rule_out_of_the_kernel() {
    assert_eq!(record("solve --misere", "range(n)", "5")["stats"]["tier"], "kernel");
    let tier =
        record("solve", "def moves(n):\n str(n)\n return range(n)", "5")["stats"]["tier"].take();
    assert_eq!(tier, "interpreter; line 2 keeps `moves` out of the kernel: `str(n)`");
}

#[test]
fn a_position_that_does_not_suit_is_explained() {
    for (rule, position, words) in [
        (FLIP, "101", "`s: str`"),
        (FLIP, "rule \"++", "never closed"),
        (FLIP, &format!("rule {}'a'", "(".repeat(100_000)), "200 levels"),
        (KEEP, "3 4", "has no sums"),
        (KEEP, "rule", "position is missing"),
        (KEEP, "rule 3 + nim 1", "joins no sum"),
        (SIDED, "rule + nim 1", "position is missing"),
    ] {
        let error = record("solve", rule, position)["error"].to_string();
        assert!(error.contains(words), "{error}");
    }
}
