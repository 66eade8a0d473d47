use std::fs;
use std::path::Path;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sg_core::{Limits, Stop};
use sg_heap::{Error, Sequence, verify};
use tempfile::tempdir;

use crate::{any_rules, config, sequence, values};

const NEVER: Duration = Duration::MAX;
/// Heaps 0 to 99 of Kayles, in version 1 of the format.
const FIXTURE: &[u8] = include_bytes!("kayles-100.checkpoint");
/// Version 1 of the format.
const CERTIFICATE: &str = "grundy-certificate 1\ngame subtract:2,4,7\npreperiod 8\nperiod 3\n\
                           values\n0 0 1 1 2 2 0 3 1 0 2\n";

fn is_refused<T>(outcome: Result<T, Error>) -> bool {
    matches!(outcome, Err(Error::Refused { .. }))
}

fn saved_heaps(game: &str, path: &Path) -> u64 {
    sequence(game).checkpoint(path, NEVER).unwrap().record().heaps
}

#[test]
fn version_1_of_the_checkpoint_is_read_and_written() {
    let folder = tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    fs::write(&old, FIXTURE).unwrap();
    let mut resumed = sequence("kayles").checkpoint(&old, NEVER).unwrap();
    assert_eq!(resumed.record().heaps, 100);
    assert_eq!(resumed.find_period().unwrap().preperiod, 71);

    let mut fresh = sequence("kayles").checkpoint(&new, NEVER).unwrap();
    values(&mut fresh, 99);
    fresh.save().unwrap();
    assert_eq!(fs::read(&new).unwrap(), FIXTURE);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    let flipped = (0..FIXTURE.len())
        .map(|at| [&FIXTURE[..at], &[FIXTURE[at] ^ 0x81], &FIXTURE[at + 1..]].concat());
    let cut = (0..FIXTURE.len()).map(|len| FIXTURE[..len].to_vec());
    let damaged =
        flipped.chain(cut).chain([[FIXTURE, b"\n"].concat()]).map(|bytes| ("kayles", bytes));
    for (game, bytes) in damaged.chain([("octal:0.6", FIXTURE.to_vec())]) {
        fs::write(&path, &bytes).unwrap();
        assert!(is_refused(sequence(game).checkpoint(&path, NEVER)));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert!(is_refused(sequence("kayles").checkpoint(folder.path(), NEVER)));
}

#[test]
fn a_stopped_run_resumes_where_it_stopped() {
    for game in
        ["octal:0.6", "octal:0.007", "hex:0.E", "subtract:2,35,301,777,1500", "subtract:1-400,2000"]
    {
        let folder = tempdir().unwrap();
        let path = folder.path().join("run");
        let mut first =
            sequence(game).limits(Limits::new().nodes(1100)).checkpoint(&path, NEVER).unwrap();
        assert!(matches!(first.find_period(), Err(Error::Stopped(Stop::Nodes))), "{game}");
        let mut second = sequence(game).checkpoint(&path, NEVER).unwrap();
        assert_eq!(second.record(), first.record());
        assert_eq!(values(&mut second, 3000), values(&mut sequence(game), 3000), "{game}");
    }
}

#[test]
fn the_timer_saves_without_being_asked() {
    let folder = tempdir().unwrap();
    for (every, expected) in [(NEVER, 0), (Duration::ZERO, 501)] {
        let path = folder.path().join(expected.to_string());
        values(&mut sequence("octal:0.6").checkpoint(&path, every).unwrap(), 500);
        assert_eq!(saved_heaps("octal:0.6", &path), expected);
    }
}

#[test]
fn a_save_removes_the_drafts_of_killed_runs_and_nothing_else() {
    let folder = tempdir().unwrap();
    let names = ["run.1-0.draft", "run.2-0.draft", "run.my-own.draft", "other.1-0.draft"];
    let paths = names.map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, &FIXTURE[..50]).unwrap());
    let in_use = fs::File::open(&paths[1]).unwrap();
    in_use.lock().unwrap();
    saved_heaps("kayles", &folder.path().join("run"));
    assert_eq!(paths.map(|path| path.exists()), [false, true, true, true]);
}

#[test]
fn a_place_that_cannot_be_written_fails_before_the_work() {
    let folder = tempdir().unwrap();
    let opened = sequence("kayles").checkpoint(folder.path().join("missing/run"), NEVER);
    assert!(matches!(opened, Err(Error::Io { .. })));
}

#[test]
fn a_certificate_whose_lines_end_in_cr_is_told_so() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("proof");
    fs::write(&path, CERTIFICATE.replace('\n', "\r")).unwrap();
    let message = verify(&path, 1, &Limits::new()).unwrap_err().to_string();
    assert!(message.ends_with("line 1: the lines of a certificate end in LF or CRLF, not in CR"));
}

#[test]
fn version_1_of_the_certificate_is_read_and_written() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("proof");
    let found = sequence("subtract:2,4,7").write_certificate(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), CERTIFICATE);
    assert_eq!(verify(&path, 1, &Limits::new()).unwrap().period, found);
}

#[test]
fn a_certificate_with_any_number_changed_fails() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("proof");
    sequence("kayles").write_certificate(&path).unwrap();
    let honest = fs::read_to_string(&path).unwrap();
    for (at, digit) in honest.char_indices().filter(|(_, symbol)| symbol.is_ascii_digit()) {
        for change in [1, 2] {
            let other = char::from(digit as u8 ^ change);
            fs::write(&path, format!("{}{other}{}", &honest[..at], &honest[at + 1..])).unwrap();
            assert!(is_refused(verify(&path, 1, &Limits::new())), "{other} at byte {at}");
        }
    }
}

#[test]
fn a_certificate_of_a_passing_pattern_or_a_longer_period_fails() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("proof");
    for (game, preperiod, period, values) in [
        ("octal:0.4", 0, 1, "0"),
        ("grundys-game", 2, 3, "0 0 0 1 0"),
        ("grundys-game", 3, 3, "0 0 0 1 0 2"),
        ("subtract:1,9,10", 0, 2, "0 1"),
        ("subtract:1,3", 0, 4, "0 1 0 1"),
        ("subtract:1,3", 1, 2, "0 1 0"),
        ("subtract:1,3", 0, 0, ""),
        ("subtract:1,3", 0, 2, "0 4294967295"),
    ] {
        let text = format!(
            "grundy-certificate 1\ngame {game}\npreperiod {preperiod}\nperiod {period}\nvalues\n{values}\n"
        );
        fs::write(&path, &text).unwrap();
        assert!(is_refused(verify(&path, 1, &Limits::new())), "{text}");
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_mutated_file_is_read_or_refused(
        edits in vec((any::<Index>(), 0..4usize, vec(any::<u8>(), 0..3), "[0-9 \n-]{0,11}"), 1..4),
        is_checkpoint in any::<bool>(),
    ) {
        let mut bytes = if is_checkpoint { FIXTURE } else { CERTIFICATE.as_bytes() }.to_vec();
        for (at, cut, rubbish, digits) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + cut).min(bytes.len()), rubbish.into_iter().chain(digits.bytes()));
        }
        let folder = tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, &bytes).unwrap();
        if is_checkpoint {
            prop_assert_eq!(sequence("kayles").checkpoint(&path, NEVER).is_ok(), bytes == FIXTURE);
        } else if let Ok(verified) = verify(&path, 1, &Limits::new().memory(1 << 20)) {
            let found = Sequence::new(verified.rules).with_saltus().find_period().unwrap();
            prop_assert_eq!((found.preperiod, found.period), (verified.period.preperiod, verified.period.period));
        }
    }

    #[test]
    fn the_checker_accepts_every_period_that_is_proved(rules in any_rules()) {
        let mut sequence = Sequence::new(rules.clone()).with_saltus();
        if sequence.find_period_within(if rules.most_parts() == 3 { 200 } else { 1500 }).unwrap().is_some() {
            let folder = tempdir().unwrap();
            let path = folder.path().join("proof");
            let found = sequence.write_certificate(&path).unwrap();
            let verified = verify(&path, 2, &Limits::new()).unwrap();
            prop_assert_eq!(verified.rules, rules);
            prop_assert_eq!((verified.period.preperiod, verified.period.period), (found.preperiod, found.period));
        }
    }
}
