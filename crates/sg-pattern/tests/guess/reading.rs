//! Files of values as people and programs write them.

use sg_core::{Cancel, Limits, Stop};
use sg_pattern::{Table, TableError, TableReader};

const LAST: u64 = 40;

/// g(n) = n mod 3, from 1 on.
fn thirds() -> Table {
    Table::from_values((1..=LAST).map(|n| n % 3)).unwrap().shifted(&[1]).unwrap()
}

/// A `form` for each n, joined by `between`. In it, `@` is n, `%` is n mod 3 and `^` is n - 1.
fn each(form: &str, between: &str) -> String {
    entries(1..=LAST, form, between)
}

fn entries(states: impl Iterator<Item = u64>, form: &str, between: &str) -> String {
    let entry = |n: u64| {
        let numbers = [('@', n), ('%', n % 3), ('^', n - 1)];
        numbers
            .iter()
            .fold(form.to_owned(), |text, (sign, number)| text.replace(*sign, &number.to_string()))
    };
    states.map(entry).collect::<Vec<_>>().join(between)
}

#[track_caller]
fn check(text: &str, expected: &Table, note: &str) {
    let reading = TableReader::new().read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert!(reading.table == *expected, "{text}\n{:?}", reading.notes);
    assert!(reading.notes.join(" ").contains(note), "{text}\n{:?}", reading.notes);
}

#[track_caller]
fn check_refused(text: &str, line: usize, cause: &str) {
    let message = match TableReader::new().read(text) {
        Ok(reading) => panic!("{text}\n{:?}", reading.notes),
        Err(error) => error.to_string(),
    };
    assert!(
        message.starts_with(&format!("line {line}: ")) && message.contains(cause),
        "{text}\n{message}"
    );
}

#[test]
fn pairs_are_never_flattened_into_one_sequence() {
    let shuffled = || (1..=LAST).map(|n| n * 7 % 41);
    for text in [
        entries((1..=LAST).rev(), "@ %", "\n"),
        entries(shuffled(), "@,%", "\r\n"),
        entries((1..=LAST).chain([7, LAST]), "@\t%", "\n"),
        format!("{{{}}}", each("@: %", ", ")),
        format!("{{\n{}\n}}", each("  \"@\": %", ",\n")),
        format!("[{}]", each("(@, %)", ", ")),
        format!("[{}]", each("[@,%]", ",")),
        format!("{{{}}}", entries(shuffled(), "{@, %}", ",\n")),
        format!("[{}]", each("{\"n\": @, \"g\": %}", ", ")),
        each("(@, %)", "\n"),
        each("@,%", " "),
        each("@ %", "; "),
        each("@ -> %", "\n"),
        each("@ => %", "; "),
        each("n=@ sg=%", "\n"),
        each("n = @: %", "\n"),
        each("The value of @ = %", "\n"),
        each("| @ | % |", "\n"),
        each("@.0 %E+00", "\n"),
    ] {
        check(&text, &thirds(), "read as states with their values: 40 values, from 1 to 40.");
    }
    let even = Table::new(&[7], [None, None, Some(2), None, Some(1), None, Some(0)]).unwrap();
    check("2 2\n4 1\n6 0", &even, "3 values, from 2 to 6");
}

#[test]
fn lines_of_two_coordinates_come_in_any_order() {
    let table = Table::new(&[5, 5], (0..25).map(|i| Some((i / 5) ^ (i % 5)))).unwrap();
    let line = |i: u64| format!("{} {} {}\n", i / 5, i % 5, (i / 5) ^ (i % 5));
    check(&(0..25).rev().map(line).collect::<String>(), &table, "from (0, 0) to (4, 4)");
    check(&(0..25).map(|i| line(i % 5 * 5 + i / 5)).collect::<String>(), &table, "25 values");
    let sparse: String = (0..25).map(|i| format!("{} {} 1\n", i % 5 * 9, i / 5 * 9)).collect();
    assert_eq!(sparse.parse::<Table>().unwrap().last_state(), [36, 36]);
    let entry = |i: u64| format!("({}, {}): {}, ", i / 5, i % 5, (i / 5) ^ (i % 5));
    check(&format!("{{{}}}", (0..25).map(entry).collect::<String>()), &table, "25 values");
    check(
        &(0..25).map(|i| entry(i).replace(':', "") + "\n").collect::<String>(),
        &table,
        "25 values",
    );
    check_refused(&((0..25).map(line).collect::<String>() + "5 0"), 26, "entries is 2 here");
}

#[test]
fn values_that_are_merely_wrapped_stay_one_sequence() {
    for (period, width) in [(3, 10), (9, 10), (11, 10), (7, 3), (5, 4)] {
        let values: Vec<u64> = (0..64).map(|n| n % period).collect();
        let line = |values: &[u64]| format!("{values:?}\n").replace(['[', ']'], "");
        let text: String = values.chunks(width).map(line).collect();
        let expected = Table::from_values(values).unwrap();
        check(&text, &expected, "one sequence");
        check(&format!("sg = {text}"), &expected, "one sequence");
    }
    check_refused(&"0 1\n2 0\n1 2\n".repeat(9), 14, "to give one sequence, write it on one line");
}

#[test]
fn what_would_shift_the_values_is_refused_with_its_line() {
    check_refused(&(each("@ %", "\n") + "\n41"), 41, "entries is 1 here");
    check_refused(&(each("@ %", "\n") + "\n40 2"), 41, "the state 40 comes again");
    check_refused(&(each("@: %", "\n") + "\n41:"), 41, "0 values");
    check_refused("0\n1\n#NULL!\n0", 3, "\"#NULL!\" is not a value");
    check_refused("#SPILL!\n1\n2\n0", 1, "is not a value");
    check_refused("0\n1\n####\n0", 3, "values are missing");
    check_refused("[0 1 2 ... 1 2 0]", 1, "values are missing");
    check_refused("0,1,,0", 1, "the empty cell after `1`");
    check_refused("N\n0\n1\n2", 2, "numbers and outcomes are mixed");
    check_refused("0\n375\n1 029\n7", 3, "entries is 2 here");
    check_refused("sg=1 n=3\nsg=0 n=4", 1, "must come last");
}

#[test]
fn text_with_two_readings_has_both_named() {
    for text in ["648\n1,536\n2,187", "648 1,536", "648, 1,536", "1,000,2,5", "7 1,536\n8 2,187"] {
        check_refused(text, 1 + usize::from(text.starts_with("648\n")), "one number or two");
    }
    check_refused(&format!("40\n{}", each("%", " ")), 1, "a value, or the count");
    check_refused(&each("^ @ %", "\n"), 1, "states, rows of a grid or one sequence");
    check_refused(&each("@ 1 %", "\n"), 1, "states, rows of a grid or one sequence");
    check_refused(&each("@ % 1", "\n"), 1, "states, rows of a grid or one sequence");
    check_refused(&format!("{}\n{}", each("@", " "), each("%", " ")), 1, "or name the states");
    check_refused(&format!("[{}]", each("[^, %]", ", ")), 1, "pairs of a state and its value, or");
    check_refused("moves = 1 3 4\n0 1 0 1 2 3 2", 1, "a title, or start the values");
    for number in ["1.000", "1.23457E+11"] {
        check_refused(&format!("0 1 {number}"), 1, "with all their digits and no separators");
    }
    check("1,100\n2,200", &Table::new(&[3], [None, Some(100), Some(200)]).unwrap(), "states");
    let halves = [0, 0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1, 6, 3, 7, 0];
    check(&format!("{halves:?}"), &Table::from_values(halves).unwrap(), "sequence, not as pairs");
}

#[test]
fn a_heading_finds_the_columns_among_titles_indices_and_remarks() {
    for (top, form, note) in [
        ("N,GRUNDY", "@,%", "the column `GRUNDY` by `N`"),
        (
            "My game,\nDraft 2, unchecked\n,\nn,g(n)",
            "@,%",
            "Line 2, `Draft 2, unchecked`, was read as a title",
        ),
        (",n,grundy", "^,@,%", "by `n`:"),
        ("Index;Heap;Value", "^;@;%,0", "left out: `Index`"),
        ("i,heap,grundy", "^,@,%", "left out: `i`"),
        ("grundy n", "% @", "by `n`"),
        (",grundy", "@,%", "40 values"),
        ("n,grundy,remarks", "@,%,\"seen,\n# twice\"", "left out: `remarks`"),
        ("why,heap,answer,notes", "see #@,@,%,", "left out: `why`, `notes`"),
        ("heap,grundy,winner,moves", "@,%,1,%", "left out: `winner`, `moves`"),
        ("n\tmoves\tsg[n]", "@\t7\t%E+00", "left out: `moves`"),
        ("| n | Grundy value |\n|---|---|", "| @ | % |", "by `n`"),
        ("K = 3\nn value", "@ %", "Line 1, `K = 3`, was read as a title"),
    ] {
        check(&format!("{top}\n{}\n", each(form, "\n")), &thirds(), note);
    }
    let grid = Table::new(&[2, 8], (0..16).map(Some)).unwrap();
    let rows: String = (0..16).map(|i| format!("{},{i},{}\n", i / 8, i % 8)).collect();
    check(&format!("left,grundy,right\n{rows}"), &grid, "by `left` and `right`");
    check(&format!("row,grundy,col\n{rows}"), &grid, "by `row` and `col`");
    check(&format!("g,grundy,h\n{rows}"), &grid, "by `g` and `h`");
    check("n,g\n0,\"1,029\"\nn,g\n1,5", &Table::from_values([1029, 5]).unwrap(), "2 values");
    check(
        "grundy,note\n4,x\n5,y",
        &Table::from_values([4, 5]).unwrap(),
        "in the order of the rows",
    );
}

#[test]
fn an_error_under_a_heading_names_the_cell() {
    check_refused("n,Grundy\n0,4\n1,#NULL!", 3, "\"#NULL!\" in the column \"Grundy\" is not");
    check_refused(
        "n,grundy\n0,4\n1,5\nTotal,9",
        4,
        "`Total` in the column `n` is not a coordinate",
    );
    check_refused("x,y,who\n0,0,Bob\n0,1,Ann", 2, "in the column \"who\"");
    check_refused("n;grundy\n0;1,000", 2, "\"1,000\" in the column");
}

#[test]
fn outcomes_may_be_words() {
    let expected: Table = "PNN".parse().unwrap();
    for text in [
        "[False, True, True]",
        "0 Second\n1 First\n2 first",
        "n,winner\n0,SECOND\n1,FIRST\n2,FIRST",
        "n,losing\n0,TRUE\n1,FALSE\n2,FALSE",
        "{0: 'Lose', 1: 'Win', 2: 'Win'}",
    ] {
        check(text, &expected, "3 outcomes");
    }
}

#[test]
fn what_the_command_table_prints_is_read_back() {
    let line = Table::new(&[6], [None, Some(1), Some(2), None, Some(1), Some(2)]).unwrap();
    check("1 | 1 2 .\n4 | 1 2\n", &line, "from 1 to 5");
    check(
        r#"{"from":["1"],"to":["5"],"values":[1,2,null,1,2],"notes":["a [b"]}"#,
        &line,
        "from 1 to 5",
    );
    let grid = Table::new(&[2, 2], (0..4).map(Some)).unwrap().shifted(&[1, 2]).unwrap();
    for text in [
        "  | 2 3\n--+----\n1 | 0 1\n2 | 2 3\n",
        ",2,3\n1,0,1\n2,2,3",
        "{\n \"from\": [\"1\", \"2\"],\n \"values\": [\n  [0, 1],\n  [2, 3]\n ]\n}",
    ] {
        check(text, &grid, "from (1, 2) to (2, 3)");
    }
    let cube = Table::new(&[2, 1, 2], (0..4).map(Some)).unwrap();
    check("    | 0 1\n----+----\n0 0 | 0 1\n1 0 | 2 3", &cube, "4 values");
}

#[test]
fn the_caller_may_say_that_lines_are_rows_and_where_they_start() {
    let reader = TableReader::new().rows(true).first(1);
    let grid = Table::new(&[4, 2], (0..8).map(Some)).unwrap().shifted(&[1, 1]).unwrap();
    assert_eq!(reader.read("My grid\n0 1\n2 3\n4 5 # x\n6 7").unwrap().table, grid);
    assert!(reader.read("0 1\n2").unwrap_err().to_string().starts_with("line 2: "));
    let notes = reader.rows(false).read("0 5\n1 6").unwrap().notes;
    assert!(notes[0].contains("do not count from 1"), "{notes:?}");
}

#[test]
fn limits_stop_the_reading() {
    let cancel = Cancel::new();
    cancel.cancel();
    let rows = entries(1..=30_000, "@,%", "\n");
    for text in ["0 ".repeat(100_000), "P".repeat(100_000), format!("n,g\n{rows}"), rows] {
        for (limits, stop) in [
            (Limits::new().memory(1 << 20), Stop::Memory),
            (Limits::new().cancel(cancel.clone()), Stop::Cancelled),
        ] {
            assert_eq!(
                TableReader::new().limits(limits).read(&text).err(),
                Some(TableError::Stopped(stop))
            );
        }
    }
    let far = TableReader::new().limits(Limits::new().memory(1 << 20)).read("16000000: 1");
    assert_eq!(far.err(), Some(TableError::Stopped(Stop::Memory)));
}

#[test]
fn a_heading_after_a_lone_carriage_return_is_refused() {
    check_refused("\rn,grundy\n1,2\n2,3", 1, "carriage return");
}
