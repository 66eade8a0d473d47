//! `grundy value`, and partizan sums in batches and in play.

use crate::{fed, grundy};

#[test]
fn a_negative_value_is_no_option() {
    for (typed, value) in [("-1/2", "-1/2"), ("-^", "v"), ("-v*", "^*"), ("-{2|0}", "{0|-2}")] {
        assert_eq!(grundy(&format!("value --json {typed}")).records()[0]["value"], value);
    }
    assert_eq!(grundy("solve form --weak -1/2 --json").records()[0]["outcome"], "P");
}

#[test]
fn a_batch_with_no_game_takes_a_request_a_line() {
    let lines = "stalks x + nim 1\n# a comment\n{1|2|3}\ndomineering:1x2\n";
    let run = fed("value --batch -", lines);
    assert_eq!((run.status, run.out.lines().count()), (2, 3));
    assert!(run.out.starts_with("L 1*\nerror in line 3") && run.out.ends_with("R -1\n"));
    assert!(fed("solve --batch - --turn right", lines).out.starts_with("P\n"));
}

#[test]
fn a_blocked_first_cell_starts_no_remark() {
    let lines = "domineering:2x2 #./.. h # a corner\ntoads #T.F left\ndomineering:2x2 #./.q\n";
    let run = fed("value --batch -", lines);
    assert!(run.out.starts_with("N *\nN *\nerror in line 3"), "{}", run.out);
}

#[test]
fn the_sides_take_turns_in_a_sum() {
    let run = fed("play stalks xo + domineering:2x2 --turn right", "2: a1 b1\n2: a2-b2\n");
    assert!(run.out.contains("You (Right)> ") && run.out.ends_with("You win.\n"), "{}", run.out);
}

#[test]
fn a_limit_stops_a_value() {
    let run = grundy("value domineering:9x9 --time-limit 50ms --json");
    assert_eq!((run.status, &run.records()[0]["stopped"]), (3, &"time".into()));
}
