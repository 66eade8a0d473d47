//! The text or the lines of a file or of standard input, however they were saved.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use sg_core::{Limits, Stop};

use crate::console::Console;
use crate::failure::{Failure, Result};

const MAX_LINE_BYTES: usize = 128 << 20;
const CHUNK_BYTES: usize = 1 << 16;
/// Room for the largest table of values, with a label on each line.
const MAX_TEXT_BYTES: usize = 256 << 20;
/// How long a wait for input goes without a look at the limits.
const WAIT: Duration = Duration::from_millis(50);

/// `-` is standard input.
fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Failure::file("read", path, &error))?))
}

/// All the text of a file, or for `-` of standard input, within the limits.
pub(crate) fn text(path: &Path, limits: &Limits, console: &Console) -> Result<String> {
    // Decoding may take four times the bytes.
    let (budget, most) = (limits.start(), MAX_TEXT_BYTES.min(limits.memory_bytes() / 5));
    let (mut reader, (sender, receiver)) = (open(path)?.take(most as u64 + 1), mpsc::channel());
    // A read cannot be interrupted, and a pipe may stay silent for ever.
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(reader.read_to_end(&mut bytes).map(|_| bytes)).is_ok()
    });
    let bytes = loop {
        match receiver.recv_timeout(WAIT) {
            Ok(read) => break read.map_err(|error| Failure::file("read", path, &error))?,
            Err(_) => budget.spend(0).map_err(sg_query::Error::from)?,
        }
    };
    if bytes.len() > MAX_TEXT_BYTES {
        let most = MAX_TEXT_BYTES >> 20;
        return Err(Failure::Input(format!("the input exceeds the limit of {most} MiB")));
    }
    if bytes.len() > most {
        console.remark("The input may take a fifth of --memory: raise that, or give less.");
        return Err(sg_query::Error::from(Stop::Memory).into());
    }
    let text = sg_text::decode(&bytes).map_err(|error| Failure::Input(error.to_string()))?;
    Ok(str::to_owned(&text))
}

/// The bytes of a file or of standard input, as they arrive.
struct Source {
    path: PathBuf,
    reader: Box<dyn Read + Send>,
    chunk: Vec<u8>,
}

impl Source {
    /// The next bytes, which are none at the end. The output is flushed before any wait, so that
    /// a program which feeds us line by line gets each answer.
    fn read(&mut self, console: &mut Console) -> Result<&[u8]> {
        loop {
            console.flush()?;
            match console.watch.wait(|| self.reader.read(&mut self.chunk)) {
                Ok(length) => return Ok(&self.chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Failure::file("read", &self.path, &error)),
            }
        }
    }
}

/// The lines of a file or of standard input, in small memory.
pub(crate) struct Lines {
    /// None at the end.
    source: Option<Source>,
    lines: sg_text::Lines,
    number: u64,
}

impl Lines {
    /// `-` is standard input.
    pub(crate) fn open(path: &Path, console: &mut Console) -> Result<Self> {
        let source = Some(Source {
            path: path.to_owned(),
            reader: open(path)?,
            chunk: vec![0; CHUNK_BYTES],
        });
        let mut lines = Self { source, lines: sg_text::Lines::new(), number: 0 };
        lines.refill(console)?;
        Ok(lines)
    }

    /// Reads the next line into `line`, and gives its number, from 1.
    pub(crate) fn read(&mut self, line: &mut String, console: &mut Console) -> Result<Option<u64>> {
        loop {
            if let Some(next) = self.lines.next_line() {
                next.clone_into(line);
                self.number += 1;
                return Ok(Some(self.number));
            }
            if self.lines.pending() > MAX_LINE_BYTES {
                let (line, most) = (self.number + 1, MAX_LINE_BYTES >> 20);
                return Err(Failure::Input(format!(
                    "line {line} is longer than the limit of {most} MiB"
                )));
            }
            if !self.refill(console)? {
                return Ok(None);
            }
        }
    }

    /// Whether there was anything left to do.
    fn refill(&mut self, console: &mut Console) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        match source.read(console)? {
            [] => {
                self.lines.finish();
                self.source = None;
            }
            bytes => self.lines.feed(bytes),
        }
        Ok(true)
    }
}
