//! The commands that the page may ask for, and the resources that they get.

use std::io::{self, Write};

use serde::Serialize;
use sg_core::{Cancel, Limits};
use sg_query::{Options, Request, Solver};

use crate::refusal::{NOT_FOUND, Refusal, Result, TOO_LARGE, UNPROCESSABLE};

const METHODS: [&str; 11] = [
    "solve", "value", "position", "play", "follow", "choose", "moves", "table", "period", "trace",
    "unfold",
];

const MEMORY_BYTES: usize = 128 << 20;
pub(crate) const MAX_BODY_BYTES: usize = 64 << 10;
const MAX_REPLY_BYTES: usize = 16 << 20;

/// The status and the JSON with which the server answers `body` at `/api/METHOD`.
pub fn respond(method: &str, body: &[u8]) -> (u16, Vec<u8>) {
    let request = check(method).and_then(|()| read(body));
    match request.and_then(|request| answer(method, request, Cancel::new())) {
        Ok(json) => (200, json),
        Err(refusal) => (refusal.status, refusal.to_json()),
    }
}

pub(crate) fn check(method: &str) -> Result<()> {
    if !METHODS.contains(&method) {
        return Err(Refusal::new(NOT_FOUND, "there is no such method"));
    }
    Ok(())
}

pub(crate) fn read(body: &[u8]) -> Result<Request> {
    if body.len() > MAX_BODY_BYTES {
        return Err(too_long());
    }
    serde_json::from_slice(body)
        .map_err(|error| Refusal::bad_input(format!("the query is not understood: {error}")))
}

pub(crate) fn too_long() -> Refusal {
    let message = format!("a request holds at most {} KiB", MAX_BODY_BYTES >> 10);
    Refusal::new(TOO_LARGE, message).coded("too-long")
}

/// Answers a request in JSON.
pub(crate) fn answer(method: &str, request: Request, cancel: Cancel) -> Result<Vec<u8>> {
    let limits = Limits::new().memory(MEMORY_BYTES.min(sg_query::default_memory())).cancel(cancel);
    let request = request.confined();
    let mut solver = Solver::new(request.options(Options::new().threads(1).limits(limits)))?;
    json(&request.answer(method, &mut solver)?)
}

fn json(reply: &impl Serialize) -> Result<Vec<u8>> {
    let mut buffer = Bounded(Vec::new());
    serde_json::to_writer(&mut buffer, reply).map_err(|_| {
        let message = format!("the answer is longer than {} MiB", MAX_REPLY_BYTES >> 20);
        Refusal::new(UNPROCESSABLE, message).coded("too-large")
    })?;
    Ok(buffer.0)
}

/// A buffer that will not grow past the limit of a reply.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_REPLY_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
