//! A checkpoint's file, and when it is written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::time::Duration;

use sg_core::{Limits, Stopwatch};

use super::tree::{self, ProofTree, RECORD_BYTES, Take};
use crate::store::cost_of;

const MAGIC: &[u8; 16] = b"grundy-tree-ckpt";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 40;

/// Only results of at least this part of all the nodes are saved, so a save takes about a second
/// however long the search is.
const SHARE: u64 = 1 << 17;
const MIN_NODES: u64 = 1 << 3;
const MIN_INTERVAL: Duration = Duration::from_millis(10);

/// Where a long search keeps its costly results, so that it can be killed and resumed.
///
/// Give it to [`Solver::answer_saving`](crate::Solver::answer_saving) or to
/// [`NimberSearch::saving`](crate::impartial::NimberSearch::saving). Any game will do: a result
/// is stored with the moves that lead to it.
///
/// ```
/// use sg_search::Checkpoint;
/// use sg_search::impartial::NimberSearch;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dawson.run");
/// let checkpoint = Checkpoint::new(path, "Dawson's Kayles");
/// let rules = sg_core::from_sums(|&n: &u32| (2..=n).map(move |end| [end - 2, n - end]));
/// let value = NimberSearch::new(&rules).saving(&[50], &checkpoint, |it| it.value(&50))?;
///
/// let mut resumed = NimberSearch::new(&rules);
/// resumed.load(&[50], &checkpoint)?;
/// assert_eq!(resumed.knowledge(&[50]).value(), value.ok());
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// A save leaves either the old file or the new one. A file that is damaged, or is of another
/// game or position, is refused as [`ErrorKind::InvalidData`] and left as it is. The checksum
/// guards against damage, not forgery: what is loaded counts as proved.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    path: PathBuf,
    game: String,
    every: Duration,
}

/// How one slice of a search ended.
pub(crate) struct Slice {
    pub(crate) nodes: u64,
    pub(crate) is_out_of_time: bool,
}

/// A search that can stop, save and go on.
pub(crate) trait Sliced {
    fn slice(&mut self, limits: Limits) -> Slice;

    /// Gives the checksum of what was saved.
    fn save(&self) -> io::Result<u32>;
}

/// An engine, with the functions that search and save it.
impl<E, A: FnMut(&mut E, Limits) -> Slice, B: Fn(&E) -> io::Result<u32>> Sliced for (&mut E, A, B) {
    fn slice(&mut self, limits: Limits) -> Slice {
        (self.1)(self.0, limits)
    }

    fn save(&self) -> io::Result<u32> {
        (self.2)(self.0)
    }
}

/// What a file's code needs of a [`ProofTree`]. That code is compiled once, and not for each game.
pub(crate) trait Question {
    /// The engine's kind, and the fingerprint of the roots.
    fn identity(&self) -> (u8, u32);
    fn write(&self, min_cost: u8, max_bytes: usize, out: &mut Vec<u8>);
    fn fits(&self, saved: &Saved) -> bool;
}

impl<T: ProofTree> Question for T {
    fn identity(&self) -> (u8, u32) {
        let mut hasher = crc32fast::Hasher::new();
        self.roots().iter().for_each(|root| hasher.update(&self.fingerprint(root).to_le_bytes()));
        (T::KIND, hasher.finalize())
    }

    fn write(&self, min_cost: u8, max_bytes: usize, out: &mut Vec<u8>) {
        tree::write(self, min_cost, max_bytes, out);
    }

    fn fits(&self, saved: &Saved) -> bool {
        saved.replay(self, &mut |_, _| {})
    }
}

/// The content of a file that fits its search.
pub(crate) struct Saved {
    /// All the nodes of the search so far.
    pub(crate) nodes: u64,
    records: Vec<u8>,
}

impl Saved {
    pub(crate) fn count(&self) -> u64 {
        (self.records.len() / RECORD_BYTES) as u64
    }

    pub(crate) fn replay<T: ProofTree>(&self, tree: &T, take: Take<'_, T>) -> bool {
        tree::read(tree, self.records.as_chunks().0, take).is_some()
    }
}

impl Checkpoint {
    /// A checkpoint in this file, which a search saves to every minute. `game` names the rules,
    /// and must change whenever they or their scoring do.
    pub fn new(path: impl Into<PathBuf>, game: impl Into<String>) -> Self {
        Self { path: path.into(), game: game.into(), every: Duration::from_secs(60) }
    }

    /// Sets the time between saves. It grows if the saves would take a fifth of the time, or if
    /// the search gets no further in it.
    #[must_use]
    pub fn every(mut self, time: Duration) -> Self {
        self.every = time;
        self
    }

    /// Runs a search in slices within `limits`. Each slice ends with a save.
    pub(crate) fn in_slices(&self, limits: &Limits, search: &mut dyn Sliced) -> io::Result<()> {
        sg_file::check(&self.path).map_err(|error| self.error(error.kind(), error))?;
        let (budget, mut every, mut last) = (limits.start(), self.every.max(MIN_INTERVAL), None);
        loop {
            let slice = search.slice(budget.remaining().time(every));
            // If the caller's own limit is near, the next slice runs into it and says so.
            let is_over = budget.spend(slice.nodes) == Err(sg_core::Stop::Time);
            let clock = Stopwatch::start();
            let checksum = search.save()?;
            if is_over || !slice.is_out_of_time {
                return Ok(());
            }
            let is_stuck = last.replace(checksum) == Some(checksum);
            every = every.saturating_mul(1 + u32::from(is_stuck)).max(4 * clock.elapsed());
        }
    }

    /// Saves the costly results of a search of this many nodes. Gives their checksum.
    pub(crate) fn save(&self, tree: &dyn Question, nodes: u64, memory: usize) -> io::Result<u32> {
        let (kind, roots) = tree.identity();
        let max_bytes = (memory / 16).max(1 << 18);
        let share = SHARE.min((max_bytes / RECORD_BYTES / 4) as u64);
        let mut bytes = [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &[kind, 0, 0, 0],
            &roots.to_le_bytes(),
            &(self.game.len() as u32).to_le_bytes(),
            &nodes.to_le_bytes(),
            self.game.as_bytes(),
        ]
        .concat();
        let start = bytes.len();
        tree.write(cost_of((nodes / share).max(MIN_NODES)), start + max_bytes, &mut bytes);
        let written = sg_file::replace(&self.path, |file| {
            file.write_all(&bytes)?;
            file.write_all(&crc32fast::hash(&bytes).to_le_bytes())
        });
        written.map_err(|error| self.error(error.kind(), error))?;
        Ok(crc32fast::hash(&bytes[start..]))
    }

    /// Reads the file, if there is one, and checks all of it against the tree.
    pub(crate) fn load(&self, tree: &dyn Question, memory: usize) -> io::Result<Option<Saved>> {
        let refuse = |why: &str| Err(self.error(ErrorKind::InvalidData, why));
        let size = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(self.error(error.kind(), error)),
            Ok(found) if !found.is_file() => return refuse("this is not a regular file"),
            Ok(found) => found.len(),
        };
        let (mut bytes, max_bytes) = (Vec::new(), memory.max(1 << 20) as u64);
        let read = File::open(&self.path).and_then(|it| it.take(max_bytes).read_to_end(&mut bytes));
        read.map_err(|error| self.error(error.kind(), error))?;
        if !bytes.starts_with(MAGIC) {
            return refuse("this is not a checkpoint of a search");
        }
        if size > max_bytes {
            return Err(
                self.error(ErrorKind::OutOfMemory, "the checkpoint is over the memory limit")
            );
        }
        let Some((body, checksum)) =
            bytes.split_last_chunk().filter(|it| it.0.len() >= HEADER_BYTES)
        else {
            return refuse("the checkpoint is damaged: it ends inside its header");
        };
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| body[at + byte]));
        if word(16) != VERSION {
            return refuse(&format!(
                "the checkpoint has version {}, and this program reads version {VERSION}",
                word(16)
            ));
        }
        let parts = body[HEADER_BYTES..].split_at_checked(word(28) as usize);
        let parts = parts.filter(|(_, records)| records.len().is_multiple_of(RECORD_BYTES));
        let Some((game, records)) =
            parts.filter(|_| crc32fast::hash(body) == u32::from_le_bytes(*checksum))
        else {
            return refuse("the checkpoint is damaged: its checksum does not match");
        };
        if game != self.game.as_bytes() {
            let game = String::from_utf8_lossy(game);
            return refuse(&format!(
                "the checkpoint is of {}, not of {}",
                game.escape_debug(),
                self.game
            ));
        }
        let (kind, roots) = tree.identity();
        if word(20) != u32::from(kind) || word(24) != roots {
            return refuse("the checkpoint is of another position");
        }
        let nodes = u64::from(word(36)) << 32 | u64::from(word(32));
        let saved = Saved { nodes, records: records.to_vec() };
        if !tree.fits(&saved) {
            return refuse("the game's moves or keys are not those of the checkpoint");
        }
        Ok(Some(saved))
    }

    fn error(&self, kind: ErrorKind, why: impl std::fmt::Display) -> io::Error {
        io::Error::new(kind, format!("{}: {why}", self.path.display()))
    }
}
