//! Replacing files in a temporary folder.

use std::{fs, io};

use sg_file::{check, replace};
use tempfile::tempdir;

#[test]
fn a_failed_write_and_a_check_leave_only_the_old_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("plot");
    fs::write(&path, "old").unwrap();
    let failed = replace(&path, |file| {
        file.write_all(&[b'x'; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
    check(&path).and(check(folder.path().join("new"))).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_folder_and_a_file_in_a_missing_one_fail_the_check() {
    let folder = tempdir().unwrap();
    let kind = |name| check(folder.path().join(name)).unwrap_err().kind();
    assert_eq!([kind("."), kind("missing/")], [io::ErrorKind::InvalidInput; 2]);
    assert_eq!(kind("missing/plot"), io::ErrorKind::NotFound);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [file, link, plain] = ["file", "link", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("file", &link).and(fs::write(&plain, "")).unwrap();
    replace(&link, |file| file.write_all(b"first")).unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    replace(&link, |file| file.write_all(b"second")).unwrap();
    assert_eq!((mode(&file), fs::read(&file).unwrap()), (0o640, b"second".to_vec()));
    assert!(link.is_symlink());
}

#[test]
fn the_drafts_of_another_process_with_the_same_number_are_left_alone() {
    let folder = tempdir().unwrap();
    let draft = |count| folder.path().join(format!("plot.{}-{count}.draft", std::process::id()));
    (0..32).for_each(|count| fs::write(draft(count), "").unwrap());
    replace(folder.path().join("plot"), |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read(folder.path().join("plot")).unwrap(), b"new");
    assert!((0..32).all(|count| fs::read(draft(count)).is_ok_and(|bytes| bytes.is_empty())));
}
