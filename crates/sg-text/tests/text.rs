//! Text as editors and spreadsheets save it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sg_text::{Csv, CsvError, DecodeError, Lines, decode};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

/// The text in each encoding of Unicode.
fn saved(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    [text.into(), marked.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]
}

#[test]
fn unicode_is_read_without_a_guess() {
    for bytes in saved("é\t北京\r\n𝄞") {
        let text = decode(&bytes).unwrap();
        assert_eq!((&*text, text.legacy_encoding()), ("é\t北京\r\n𝄞", None));
    }
}

#[test]
fn a_few_western_names_are_read_as_windows_1252() {
    let names = "é à Ö ß ñ Zürich Málaga São Århus Tromsø Größe Besançon Île Ávila Þór naïve \
                 crème café ÉTÉ ÄÖÜ äöü 1° £5 ½ a\u{a0}b";
    for name in names.split(' ') {
        for line in [name.to_owned(), format!("{name},b\n"), format!("a {name}\n{name} c\n")] {
            let bytes: Vec<u8> = line.chars().map(|c| c as u8).collect();
            assert_eq!(&*decode(&bytes).unwrap(), line);
        }
    }
    assert_eq!(&*decode(b"\x93c\x9cur\x94 \x96 \x805").unwrap(), "“cœur” – €5");
}

#[test]
fn what_is_not_text_is_refused() {
    for bytes in [&b"PK\x03\x04"[..], b"\x1f\x8b\x08\0", b"a\0 \0b\0", b"\xff\xfe\0\0a\0\0\0"] {
        assert_eq!(decode(bytes), Err(DecodeError::Binary));
    }
    let mut cut = utf16("a\nb", u16::to_le_bytes);
    cut.pop();
    assert!(matches!(decode(&cut), Err(DecodeError::Damaged { line: 2, .. })));
}

#[test]
fn a_stream_gives_a_short_line_without_waiting_for_more() {
    let mut lines = Lines::new();
    lines.feed(b"1\r");
    assert_eq!((lines.next_line(), Lines::new().next_line()), (Some("1"), None));
    lines.feed(b"\n\xff\n2\n");
    assert_eq!(lines.next_line(), Some("\u{fffd}"));
    assert_eq!(lines.next_line(), Some("2"));
    assert_eq!(lines.pending(), 0);
}

#[test]
fn a_quotation_mark_that_swallows_lines_is_an_error_and_the_rows_go_on() {
    let long = format!("\"{}\nb,c\n", "é".repeat(1 << 17));
    for text in ["a,\"x\nb,c\n", "\"x\nb,\"c\"", &long] {
        let mut csv = Csv::new(text, b',');
        assert!(csv.read().is_err());
        csv.skip();
        assert!(csv.read().unwrap().map(|cell| cell.text).eq(["b", "c"]));
    }
}

#[test]
fn a_long_row_is_refused_as_such_with_its_line() {
    let cells = "a,".repeat(1 << 18);
    for text in [format!("x\n{cells}"), format!("x\n\"{cells}\"")] {
        let mut csv = Csv::new(&text, b',');
        csv.skip();
        let error = csv.read().err().unwrap();
        assert!(matches!(error, CsvError::TooLong { line: 2, .. }));
        assert_eq!(error.to_string(), "line 2 starts a row of more than 256 KiB");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_stream_has_the_lines_of_the_whole_file_wherever_it_is_cut(
        pieces in vec(select(&["a", "é", "北", "𝄞", " ", "\n", "\r\n", "\r."][..]), 0..12),
        size in 1..8usize,
    ) {
        for bytes in saved(&pieces.concat()) {
            let (mut stream, mut found) = (Lines::new(), Vec::new());
            for chunk in bytes.chunks(size).map(Some).chain([None]) {
                match chunk {
                    Some(chunk) => stream.feed(chunk),
                    None => stream.finish(),
                }
                while let Some(line) = stream.next_line() {
                    found.push(line.to_owned());
                }
            }
            let whole = decode(&bytes).unwrap();
            prop_assert_eq!(found, Vec::from_iter(whole.lines()));
        }
    }

    #[test]
    fn rows_come_back_with_their_lines_whichever_others_are_skipped(
        rows in vec((vec("[aé,\" \n]{0,3}", 2..4), select(&["", "\n", "# x\n", "# ,\"\r\n"][..])), 0..6),
        line_break in select(&["\n", "\r\n"][..]),
    ) {
        let needs_quotes = |cell: &str| cell.contains([',', '"', '\n']);
        let quoted = |cell: &String| match needs_quotes(cell) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let (mut text, mut lines) = (String::new(), Vec::new());
        for (cells, above) in &rows {
            text += above;
            lines.push(1 + text.matches('\n').count());
            text += &(Vec::from_iter(cells.iter().map(quoted)).join(",") + line_break);
        }
        let mut csv = Csv::new(&text, b',');
        for ((cells, above), line) in rows.iter().zip(lines) {
            if !above.is_empty() {
                csv.skip();
            }
            prop_assert_eq!(csv.peek().unwrap().0, line);
            let found = csv.read().unwrap().map(|cell| (cell.text, cell.is_quoted));
            prop_assert!(found.eq(cells.iter().map(|cell| (&**cell, needs_quotes(cell)))));
        }
        prop_assert_eq!(csv.peek(), None);
    }
}
