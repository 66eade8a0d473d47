//! `guess` and `solve --guess`, on the contest rules of the manual.

use std::path::{Path, PathBuf};

use serde_json::Value;
use sg_core::{Cancel, Limits, Outcome, Stop};
use sg_query::{Extent, GuessOptions, Options, Solver};

use crate::{Run, command, fed, finish, grundy};

/// A rule, the table that its guess sees, the one that tests it, and whether it explains values.
const CONTESTS: &[(&str, &str, &str, bool)] = &[
    ("counter", "500", "100000", true),
    ("deleting_divisors", "1000", "35000", false),
    ("doubling", "300", "1200", true),
    ("first_heap_first", "12,12,12", "30,30,30", false),
    ("flip_a_square", "16,16", "33,33", true),
    ("knight", "40,40", "200,200", true),
    ("lower_the_largest", "14,14,14", "36,36,36", false),
    ("no_amount_twice", "40", "56", true),
    ("odd_divisor", "1000", "20000", false),
    ("palindromes", "100", "1500", true),
    ("share_the_take", "40,40", "100,100", false),
    ("split_in_three", "60", "250", true),
    ("take_a_share", "200", "5000", true),
    ("take_between", "40,12,12", "150,30,30", true),
    ("take_powers", "60,20", "1000,50", true),
];

/// A rule on arrays, the table that its guess sees, and a length that it has not seen.
const ARRAYS: &[(&str, &str, usize)] = &[
    ("add_a_difference", "--length 1..3 --from 1 --to 9 --sorted", 4),
    ("avoid_threes", "--length 1..6 --from 1 --to 5 --sorted", 8),
    ("bubble", "--length 1..4 --to 3", 6),
    ("cancel_neighbours", "--length 1..5 --to 2", 12),
    ("divide_one", "--length 1..2 --from 1 --to 12", 4),
    ("from_every_heap", "--length 1..4 --from 1 --to 6 --sorted", 7),
    ("keep_them_in_order", "--length 1..4 --to 6 --sorted", 5),
    ("lower_and_swap", "--length 2..4 --from 1 --to 4", 5),
    ("lower_to_a_gap", "--length 2..4 --to 8 --sorted", 5),
    ("not_the_same_heap", "--length 1..4 --from 1 --to 5", 5),
    ("only_the_largest", "--length 1..4 --to 4", 6),
    ("rising_ends", "--length 1..4 --to 4", 9),
    ("round_the_table", "--length 1..4 --from 1 --to 4", 6),
    ("short_steps", "--length 1..4 --to 4", 5),
    ("tokens_to_the_left", "--length 1..5 --to 2", 6),
];

fn rules() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/guess.in")
}

fn beside_the_rules(arguments: &str) -> Run {
    finish(command(arguments).current_dir(rules()).spawn().unwrap())
}

fn record(run: &Run) -> Value {
    run.records().remove(0)
}

#[test]
fn each_contest_rule_gets_a_formula_that_holds_on_a_much_larger_table() {
    assert_eq!(CONTESTS.len(), rules().read_dir().unwrap().count());
    for &(name, small, large, has_values) in CONTESTS {
        let game = sg_query::join_request(&[rules().join(format!("{name}.py")).to_str().unwrap()]);
        let mut solver = Solver::new(Options::new()).unwrap();
        let report = solver.guess(&game, Some(&Extent::parse(None, small).unwrap())).unwrap();
        let guess = report.guess.unwrap_or_else(|| panic!("{name} has no formula"));
        assert_eq!(guess.explains_values(), has_values, "{name}: {guess}");
        let table = solver.table(&game, &Extent::parse(None, large).unwrap()).unwrap();
        let refuted = table.try_for_each(|state, value| {
            let is_right = value.is_none_or(|value| {
                guess.losing(state) == Ok(value == 0)
                    && (!has_values || guess.grundy(state) == Ok(value.into()))
            });
            if is_right { Ok(()) } else { Err(state.to_vec()) }
        });
        assert_eq!(refuted, Ok(()), "{name}: {guess}");
    }
}

#[test]
fn each_contest_rule_on_arrays_gets_a_law_that_holds_for_longer_ones() {
    let folder = rules().with_file_name("arrays.in");
    assert_eq!(ARRAYS.len(), folder.read_dir().unwrap().count());
    for &(name, table, length) in ARRAYS {
        let game = sg_query::join_request(&[folder.join(format!("{name}.py")).to_str().unwrap()]);
        let after = |flag| table.split(' ').skip_while(|&word| word != flag).nth(1);
        let options = GuessOptions::parse(after("--from"), after("--to"), after("--length"));
        let options = options.unwrap().sorted(table.contains("--sorted"));
        let mut solver = Solver::new(Options::new().moves(0)).unwrap();
        let report = solver.guess_with(&game, &options).unwrap();
        let guess = report.guess.as_ref().unwrap_or_else(|| panic!("{name}: {report}"));
        let least: u64 = after("--from").map_or(0, |from| from.parse().unwrap());
        let width = report.checked_to[0] + 2 - least;
        let mut outcomes = Vec::new();
        for seed in 1..=200_u64 {
            let entry = |place| least + (seed.pow(3) * 7919 + 104_729) / 11_u64.pow(place) % width;
            let mut array: Vec<u64> = (0..length as u32).map(entry).collect();
            if table.contains("--sorted") {
                array.sort_unstable();
            }
            let words: String = array.iter().map(|entry| format!(" {entry}")).collect();
            // Some arrays are not valid.
            let Ok(answer) = solver.solve(&format!("{game}{words}")) else { continue };
            let loses = answer.outcome == Some(Outcome::P);
            assert_eq!(guess.losing(&array), Ok(loses), "{name} at {array:?}: {guess}");
            outcomes.push(loses);
        }
        assert!(outcomes.contains(&true) && outcomes.contains(&false), "{name}");
    }
}

#[test]
fn the_json_tells_the_evidence_and_what_the_rule_refuted() {
    let found = record(&grundy("guess take:2 --to 29 --json"));
    assert_eq!(
        (&found["held_out"]["states"], &found["held_out"]["rarer"]),
        (&"10".into(), &"3".into())
    );
    assert!(found["far_test"]["reach"].as_str().unwrap().parse::<u64>().unwrap() > 29);
    assert_eq!(record(&grundy("guess 0 1 0 1 0 1 0 1 0 1 0 1 --json"))["far_test"], Value::Null);
    let refuted = record(&grundy("guess subtract:1,2,999 --to 200 --json"));
    assert_eq!((&refuted["found"], &refuted["refuted"][0]["at"]), (&false.into(), &"999".into()));
}

#[test]
fn a_table_may_start_below_zero_and_a_sweep_may_be_code() {
    let rule = "[n-k*(n>0)+k*(n<0)for(k)in(1,2)if(k<=abs(n))]";
    let signed = record(&grundy(&format!("guess --rule {rule} --from -30 --to 30 --json")));
    assert_eq!(signed["formula"], "g(n) = |n| mod 3");
    let code = grundy("guess take:K --to 50 --sweep K=1..2 --emit python").out;
    assert!(code.contains("def grundy(k, n):") && code.contains("return n % 3"), "{code}");
}

#[test]
fn the_losing_states_of_a_table_are_listed() {
    assert_eq!(grundy("table wythoff --to 4,5 --losing").out, "0 0\n1 2\n2 1\n3 5\n");
    let listed = record(&grundy("table take:3 --from 1 --to 9 --losing --json"));
    assert_eq!(listed["losing"].to_string(), r#"[["4"],["8"]]"#);
}

#[test]
fn values_are_the_same_typed_piped_or_tabulated() {
    let values = "0 1 2 0 1 2 0 1 2 0 1 2";
    let csv = grundy("table take:2 --to 11 --csv").out;
    let runs = [
        grundy("guess take:2 --to 11 --json"),
        grundy(&format!("guess {values} --json")),
        fed("guess --json", values),
        fed("guess - --json", csv),
    ];
    for run in runs {
        let answer = record(&run);
        assert_eq!((run.status, &answer["formula"]), (0, &"g(n) = n mod 3".into()));
        assert_eq!((&answer["checked_to"], &answer["proved"]), (&"11".into(), &false.into()));
        assert!(answer["python"].as_str().unwrap().contains("def losing(n):"));
    }
    let later = record(&fed("guess --from 1 --json", values));
    assert_eq!(later["formula"], "g(n) = (n + 2) mod 3");
}

#[test]
fn every_form_of_a_table_is_read_back_and_the_reading_is_told() {
    for (table, formula) in [
        ("take:2 --from 1 --to 45", "g(n) = n mod 3"),
        ("nim --from 1,2 --to 17,15", "g(x, y) = x XOR y"),
    ] {
        for form in ["", " --csv", " --json"] {
            let text = grundy(&format!("table {table}{form}")).out;
            let answer = record(&fed("guess --json", &text));
            assert_eq!(answer["formula"], formula, "{text}");
            assert!(answer["notes"][0].as_str().unwrap().starts_with("The input was read as"));
            assert!(fed("guess", &text).err.contains("The input was read as"));
        }
    }
    assert!(grundy("guess 0 1 2 --misere").err.contains("--misere has no effect"));
    assert_eq!(record(&grundy(&format!("guess --json{}", " False True".repeat(9))))["found"], true);
}

#[test]
fn values_beyond_the_memory_are_refused_as_such() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("values.txt");
    for repeats in [5_000, 20_000, 100_000] {
        std::fs::write(&path, "0 1 2\n".repeat(repeats)).unwrap();
        let run = finish(command("guess --memory 1MiB").arg(&path).spawn().unwrap());
        assert!(run.status == 3 && run.err.contains("--memory"), "{}", run.err);
    }
}

#[test]
fn the_time_limit_ends_a_wait_for_values() {
    let mut child = command("guess --time-limit 10ms").spawn().unwrap();
    let _silent = child.stdin.take();
    let run = finish(child);
    assert!(run.status == 3 && run.err.contains("time limit"), "{}", run.err);
}

#[test]
fn little_memory_makes_the_table_smaller() {
    let grown = grundy("guess kayles --memory 2MiB --json");
    assert_eq!((grown.status, &record(&grown)["found"]), (0, &true.into()));
    let cut = grundy("guess take:3 --to 1e5 --memory 2MiB --json");
    let answer = record(&cut);
    assert_eq!((cut.status, &answer["stopped"]), (3, &"memory".into()));
    assert_eq!(answer["formula"], "g(n) = n mod 4");
}

#[test]
fn a_stopped_guess_answers_from_the_part_that_is_done_and_names_its_limit() {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let interrupted = Limits::new().cancel(cancel).progress(move |_| switch.cancel());
    let extent = Extent::parse(None, "1e7").unwrap();
    for (limits, stop) in
        [(interrupted, Stop::Cancelled), (Limits::new().nodes(1 << 20), Stop::Nodes)]
    {
        let mut solver = Solver::new(Options::new().limits(limits)).unwrap();
        let report = solver.guess("octal:0.6", Some(&extent)).unwrap();
        assert_eq!((report.stopped, report.clues.is_some()), (Some(stop), true));
    }
}

#[test]
fn lines_may_be_rows() {
    let row = |x: u32| (0..12).map(|y| format!("{} ", x ^ y)).collect::<String>() + "\n";
    let run = fed("guess --rows --json", (0..12).map(row).collect::<String>());
    assert_eq!(record(&run)["formula"], "g(x, y) = x XOR y");
}

#[test]
fn no_formula_is_an_answer_with_clues_and_the_table_as_code() {
    let run = grundy("guess grundys-game --to 500 --json");
    let answer = record(&run);
    assert_eq!((run.status, &answer["found"], &answer["python"]), (0, &false.into(), &Value::Null));
    assert_eq!(answer["clues"]["losing"][3][0], 4);
    let run = grundy("guess grundys-game --to 500 --emit cpp");
    assert!(run.out.starts_with("// The table itself, which is exact from n = 0 to 500,"));
    assert!(run.err.starts_with("No formula fits"), "{}", run.err);
}

#[test]
fn a_bad_request_for_a_guess_names_its_cause() {
    let cases = [
        ("guess 0 1 x", "\"x\" is not a value"),
        ("guess 0 1 2 --to 5", "--to needs a game"),
        ("guess nim --to 1e8", "at most 16777216 states"),
        ("guess nim --to 2,2,2,2", "one to three coordinates"),
        ("guess nim --length 1..9 --to 9", "limit of 4194304 arrays"),
        ("guess nim --length 0..3", "the length of an array"),
        ("guess nim --length 2 --to 3,3", "one range"),
        ("guess nim --from -5", "no valid state with a negative number"),
        ("guess tictactoe --to 5", "not an impartial game"),
        ("guess kayles --to 50 --sweep K=1..3", "has no constant"),
        ("guess take:K --to 50 --sweep K=1..1e18", "at most 1000 values"),
        ("guess take:K --to 50 --sweep K=5..1", "no values"),
        ("guess take:K --to 50 --sweep 1..3", "a name and its values"),
    ];
    for (arguments, cause) in cases {
        let run = grundy(arguments);
        assert!(run.status == 2 && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn one_bad_value_does_not_end_a_sweep() {
    let run = beside_the_rules("guess take_a_share.py --to 200 --sweep K=0..2 --json");
    let guesses = &record(&run)["guesses"];
    assert_eq!(run.status, 2);
    assert!(guesses[0]["error"].as_str().unwrap().contains("zero"));
    assert_eq!((&guesses[1]["value"], &guesses[1]["formula"]), (&"1".into(), &"g(n) = n".into()));
    assert_eq!(guesses[2]["found"], true);
}

#[test]
fn only_a_position_beyond_reach_is_answered_by_a_guess() {
    let near = record(&beside_the_rules("solve take_a_share.py 30 --guess --json"));
    assert_eq!((&near["grundy"], &near["proved"]), (&"10".into(), &true.into()));

    let request = "solve take_a_share.py 3e17 30 + nim 4e17 --guess --json";
    let far = record(&beside_the_rules(request));
    let heaps: u64 = 100_000_000_000_000_000 ^ 10;
    assert_eq!(far["grundy"], (heaps ^ 400_000_000_000_000_000).to_string());
    assert_eq!(far["proved"], false);
    assert!(far["moves"][0]["to"].as_str().unwrap().ends_with(&format!("+ nim {heaps}")));
}

#[test]
fn a_batch_guesses_once_and_finds_winning_moves() {
    let arguments = "solve --rule range(max(0,n-3),n) --guess --batch - --moves 1 --json";
    let answers = fed(arguments, "1e18\n1e18+2\nx\n5\n").records();
    assert_eq!((&answers[0]["outcome"], &answers[0]["proved"]), (&"P".into(), &false.into()));
    assert_eq!(answers[1]["moves"][0]["to"], "rule 1000000000000000000");
    assert_eq!(answers[2]["line"], 3);
    assert_eq!((&answers[3]["grundy"], &answers[3]["proved"]), (&"1".into(), &true.into()));
}

#[test]
fn a_lookup_that_is_too_long_for_code_is_refused() {
    let run = grundy("guess nim --to 2^20 --emit cpp --lookup --json");
    assert_eq!(run.status, 2);
    assert!(run.out.contains("at most 1048576 states"), "{}", run.out);
}
