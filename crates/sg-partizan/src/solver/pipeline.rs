//! A large value on two threads.
//!
//! The caller's thread walks the game and numbers its parts, which needs no values. It sends the
//! options of each part, after those of all the parts below it, to a thread that simplifies them.
//! So the game need not be `Send`, and neither table needs a lock. The two halves take about the
//! same time. A third thread would have to share one of the tables.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use sg_core::Stop;

use super::evaluate::{Closer, TOO_DEEP};
use super::part::{Done, Fault, Known, Part, Rules};
use crate::error::{Error, Result};
use crate::forms::{Form, Forms};
use crate::memory::list_bytes;
use crate::value::Value;

/// With less memory than this, the queue would take too much of it.
pub(super) const MIN_MEMORY: usize = 1 << 26;
const CHUNK_PARTS: usize = 1 << 15;
const QUEUED_CHUNKS: usize = 8;
/// Forms are compared by recursion, as deep as their braces.
const STACK_BYTES: usize = 8 << 20;
/// What the walker has in the place of a value that the other thread has, or will find.
const SENT: Form = Form(TOO_DEEP.0 - 1);

#[derive(Default)]
struct Chunk {
    /// How many parts have numbers, and those among the new ones whose value the game knows.
    numbered: usize,
    formulas: Vec<(usize, Value)>,
    /// Each finished part, with the lengths that Left's options and Right's have in `options`.
    finished: Vec<[u32; 3]>,
    options: Vec<Part>,
    /// The memory that the walker takes.
    bytes: usize,
}

struct Walker<'a> {
    queue: SyncSender<Chunk>,
    chunk: Chunk,
    /// The parts that earlier chunks have told of.
    numbered: usize,
    /// What the other thread's tables take, and what the queue and the caller's may.
    theirs: &'a AtomicUsize,
    held: usize,
    largest_chunk: usize,
}

impl Walker<'_> {
    fn send(&mut self, walked: &Known) -> Result<()> {
        let mut chunk = std::mem::take(&mut self.chunk);
        chunk.formulas = walked.formulas(self.numbered).collect();
        (chunk.numbered, self.numbered) = (walked.values.len(), walked.values.len());
        chunk.bytes = (walked.forms.bytes() + walked.forms.work.other_bytes)
            .saturating_sub(self.theirs.load(Relaxed));
        let bytes = list_bytes(&chunk.options) + list_bytes(&chunk.finished);
        self.largest_chunk = self.largest_chunk.max(bytes);
        // The other thread has failed, and its error is the one that counts.
        self.queue.send(chunk).map_err(|_| Stop::Cancelled.into())
    }
}

impl Closer for Walker<'_> {
    fn held(&self) -> usize {
        self.held + (QUEUED_CHUNKS + 2) * self.largest_chunk + self.theirs.load(Relaxed)
    }

    fn close(&mut self, walked: &mut Known, part: usize, sides: [&[Part]; 2]) -> Result<Form> {
        self.chunk.finished.push([part, sides[0].len(), sides[1].len()].map(|n| n as u32));
        sides.into_iter().for_each(|side| self.chunk.options.extend_from_slice(side));
        if self.chunk.options.len() + self.chunk.finished.len() >= CHUNK_PARTS {
            self.send(walked)?;
        }
        Ok(SENT)
    }
}

impl Known {
    /// Finds the value of a part, unless no thread can be had.
    pub(super) fn evaluate_in_two(
        &mut self,
        part: Part,
        rules: &mut dyn Rules,
        held: usize,
    ) -> Done<()> {
        let values = self.values.iter().map(|&form| if form < SENT { SENT } else { form });
        let forms = Forms::with_work(self.forms.work.beside());
        let mut walked = Self { forms, values: values.collect() };
        let (theirs, numbered) = (&AtomicUsize::new(self.bytes()), self.values.len());
        let (queue, chunks) = sync_channel(QUEUED_CHUNKS);
        let result = thread::scope(|scope| {
            let builder = thread::Builder::new().name("forms".into()).stack_size(STACK_BYTES);
            let Ok(other) = builder.spawn_scoped(scope, || self.receive(chunks, theirs)) else {
                return Ok(());
            };
            let chunk = Chunk::default();
            let mut walker = Walker { queue, chunk, numbered, theirs, held, largest_chunk: 0 };
            let walk = walked.walk(part, rules, &mut walker);
            let _ = walker.send(&walked);
            drop(walker);
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            walk
        });
        self.forms.work.join(&walked.forms.work);
        if matches!(result, Err(Fault::Value(Error::TooDeep))) {
            self.values[part.number()] = TOO_DEEP;
        }
        if result.is_err() {
            // Whatever has stopped the work, each part that has a number must keep its formula.
            self.forms.work.end_checks();
            self.values.resize(walked.values.len(), Form::NONE);
            for (part, value) in walked.formulas(numbered) {
                self.values[part] = self.forms.import(&value)?;
            }
        }
        result
    }

    fn bytes(&self) -> usize {
        self.forms.bytes() + list_bytes(&self.values)
    }

    /// The values that the game has given to the walker, from this part on.
    fn formulas(&self, first: usize) -> impl Iterator<Item = (usize, Value)> {
        let known = (first..self.values.len()).filter(|&part| self.values[part] < SENT);
        known.map(|part| (part, self.forms.export(self.values[part])))
    }

    fn receive(&mut self, chunks: Receiver<Chunk>, bytes: &AtomicUsize) -> Result<()> {
        for chunk in chunks {
            self.values.resize(chunk.numbered, Form::NONE);
            self.forms.work.other_bytes = chunk.bytes + list_bytes(&self.values);
            for (part, value) in &chunk.formulas {
                self.values[*part] = self.forms.import(value)?;
            }
            // These reads do not wait for each other, and bring what follows into the cache.
            black_box(chunk.options.iter().map(|part| self.values[part.number()]).max());
            let mut options = &chunk.options[..];
            for &[part, left, right] in &chunk.finished {
                let mut take = |count| options.split_off(..count as usize).unwrap_or_default();
                self.values[part as usize] = self.with_options([take(left), take(right)])?;
            }
            bytes.store(self.bytes(), Relaxed);
        }
        Ok(())
    }
}
