#![doc = include_str!("../README.md")]

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tempfile::NamedTempFile;

const DRAFT: &str = ".draft";
const MOST_LINKS: usize = 40;

/// Writes a draft beside `path`, and renames it to `path` once it is safely on disk.
///
/// `write` gets a buffered writer.
///
/// # Errors
///
/// Those of `write` and of the file system, after which `path` is as it was. A folder or a device
/// at `path` is refused as [`ErrorKind::InvalidInput`].
pub fn replace(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace_with(path.as_ref(), Box::new(write))
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Not generic, so that it is compiled once for all callers.
fn replace_with(path: &Path, write: Writer<'_>) -> io::Result<()> {
    let target = target(path)?;
    remove_abandoned_drafts(&target);
    let draft = draft(&target)?;
    // The lock tells others that the draft is in use. Where locks fail, none is removed.
    let _ = draft.as_file().lock();
    if let Ok(old) = fs::metadata(&target) {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    let mut writer = BufWriter::with_capacity(1 << 16, draft.as_file());
    write(&mut writer)?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    draft.persist(&target)?;
    // This makes the rename outlast a power cut, on systems that can sync a folder.
    let _ = File::open(folder(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Says whether [`replace`] may write to `path`, and changes nothing. A file that is protected
/// against writing is refused, although a rename could replace it.
pub fn check(path: impl AsRef<Path>) -> io::Result<()> {
    let target = target(path.as_ref())?;
    if target.exists() {
        File::options().write(true).open(&target)?;
    }
    draft(&target).map(drop)
}

/// Where the links at `path` lead. A rename would put a file in the place of a link or a device.
fn target(path: &Path) -> io::Result<PathBuf> {
    let is_file = match fs::metadata(path) {
        Ok(found) => found.is_file(),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            !path.to_string_lossy().ends_with(std::path::is_separator)
        }
        Err(error) => return Err(error),
    };
    if !is_file {
        return Err(io::Error::new(ErrorKind::InvalidInput, "this is not a regular file"));
    }
    let mut target = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&target) else { break };
        target = folder(&target).join(link);
    }
    Ok(target)
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// A new file `TARGET.<process>-<count>.draft`, which is removed unless it is persisted.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    // Unlike tempfile's own files, this one has the permissions that any new file gets.
    let create = |path: &Path| File::create_new(path);
    loop {
        let mut name = target.file_name().unwrap_or_default().to_owned();
        name.push(format!(".{}-{}{DRAFT}", std::process::id(), DRAFTS.fetch_add(1, Relaxed)));
        match tempfile::Builder::new().prefix(&name).rand_bytes(0).make_in(folder(target), create) {
            // Processes in two containers may have one number and share a folder.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            draft => return draft,
        }
    }
}

/// A process that is killed while it saves leaves its draft, which may be as large as the file.
fn remove_abandoned_drafts(target: &Path) -> Option<()> {
    let start = format!("{}.", target.file_name()?.to_str()?);
    let is_draft = |name: &str| {
        let (process, count) = name.strip_prefix(&start)?.strip_suffix(DRAFT)?.split_once('-')?;
        process.parse::<u32>().ok().and(count.parse::<u64>().ok())
    };
    for entry in fs::read_dir(folder(target)).ok()?.flatten() {
        // An empty draft may be one that its writer is about to lock.
        let is_abandoned = entry.file_name().to_str().and_then(is_draft).is_some()
            && entry.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok());
        if is_abandoned {
            let _ = fs::remove_file(entry.path());
        }
    }
    Some(())
}
