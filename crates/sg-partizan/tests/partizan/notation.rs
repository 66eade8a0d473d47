//! Reading and printing.

use proptest::prelude::*;
use sg_partizan::Value;
use sg_partizan::games::Board;

use crate::plain::{all_small_trees, trees};
use crate::{seeded, value};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_printed_reads_back(a in trees(), b in prop_oneof![trees(), all_small_trees()]) {
        let (a, b) = (a.value(), b.value());
        for game in [&a + &b, value(&format!("+-({a},{b})")), value(&format!("Miny({a})")), -b] {
            prop_assert_eq!(&value(&format!("{game}")), &game);
            prop_assert_eq!(&value(&format!("{game:#}")), &game);
        }
    }

    #[test]
    fn any_text_gets_a_value_or_a_place(text in r"[{}|,*^v0-3/ ()±×+-]{0,14}") {
        match text.parse::<Value>() {
            Ok(game) => prop_assert_eq!(value(&game.to_string()), game),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}

#[test]
fn the_notations_of_print_and_of_cgsuite_are_read() {
    for (text, full) in [
        ("{3||2*|1*}", "{3|{2*|1*}}"),
        ("±1", "{1|-1}"),
        ("2+-1", "{3|1}"),
        ("⇓*", "v2*"),
        ("↑ + ↑ − ½", "-1/2^2"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("Miny(2)", "{{2|0}|0}"),
        ("3×^", "^3"),
        ("2.↑", "^2"),
        ("^[2]", "{^|*}"),
        ("^<2>", "{0|v*}"),
        ("1v[2]* + ^<2>", "1v*"),
        ("0.75", "3/4"),
        ("2|0", "{2|0}"),
        ("{·|·}", "0"),
    ] {
        assert_eq!(format!("{:#}", value(text)), full);
    }
}

#[test]
fn a_width_pads_and_a_precision_cuts_no_number() {
    let (game, number) = (value("+-1"), sg_partizan::Dyadic::new(-1, 1));
    assert_eq!(format!("{game:>5} {game:#7}|{number:5} {number:.2}"), "  +-1 {1|-1} | -1/2 -1/2");
}

#[test]
fn bad_text_is_refused_at_its_fault() {
    for (text, fault, cause) in [
        ("{1|{2|0}", "{", "closes"),
        ("{1|0}}", "}", "closes nothing"),
        ("{3|2|1}", "|", "ambiguous"),
        ("{1/3|0}", "1/3", "not dyadic"),
        ("0.1", "0.1", "not dyadic"),
        ("1/0", "1/0", "cannot be 0"),
        ("{1,2}", "{1,2}", "a bar"),
        ("^[0]", "^[0", "from 1 up"),
        ("on", "on", "no value"),
    ] {
        let error = text.parse::<Value>().unwrap_err();
        assert_eq!(&text[error.span()], fault);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn boards_are_read_as_people_bring_them() {
    let lists = [r#"["xo.", ".#x"]"#, "[['x','o','.'], ['.','#','x']]"];
    let drawn = ["XO.|.#X", "x o .\n. # x\n", "|x|o|.|\n|.|#|x|", "|x|o| |\n| |#|x|", "BW./.#B"];
    for text in lists.into_iter().chain(drawn) {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "xo./.#x", "{text}");
    }
    assert_eq!("xo x/ oxo".parse::<Board>().unwrap().to_string(), "xo.x/.oxo");
    for text in ["", "xo/x", "xo xxo", "xq"] {
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
}
