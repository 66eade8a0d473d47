use sg_core::Stop;
use sg_graph::{GraphFile, ReadError, Reader, Setting};

use crate::answer::Context;
use crate::text::{Error, Result};

/// The most remarks on one file that become notes.
const MAX_NOTES: usize = 16;

/// Reads a graph, and notes each choice that the reader made. The game keeps the file, and needs
/// `game_bytes` besides for its numbers of vertices and edges.
pub(super) fn load(
    path: &str,
    reader: Reader,
    game_bytes: fn(usize, usize) -> usize,
    cx: &Context,
) -> Result<GraphFile> {
    let (options, limits) = (&cx.options.graph, cx.limits());
    let bytes = cx.read_file(path, limits.memory_bytes() as u64)?;
    let reader = reader.first_line(options.first_line).third_column(options.third_column);
    let file = reader.limits(limits.clone()).read(&bytes).and_then(|file| {
        let game = game_bytes(file.vertex_count(), file.edges().len());
        limits.start().fit(file.bytes().saturating_add(game))?;
        Ok(file)
    });
    let file = file.map_err(|error| match error {
        ReadError::Stopped(Stop::Memory) => {
            Error::from(Stop::Memory).with_hint(format!("the graph of {path} needs more --memory"))
        }
        ReadError::Stopped(stop) => stop.into(),
        ReadError::Line(remark) => {
            let error = Error::new(format!("{path}, {remark}"));
            if let Some(flag) = flag(remark.setting) { error.with_hint(flag) } else { error }
        }
        error => Error::new(format!("{path}: {error}")),
    })?;
    for remark in file.remarks().iter().take(MAX_NOTES) {
        let flag = flag(remark.setting).map_or(String::new(), |flag| format!(" ({flag})"));
        cx.note(format!("In {path}, {remark}{flag}."));
    }
    if let Some(more @ 1..) = file.remarks().len().checked_sub(MAX_NOTES) {
        cx.note(format!("There are {more} more remarks of this kind on {path}."));
    }
    Ok(file)
}

fn flag(setting: Option<Setting>) -> Option<&'static str> {
    match setting? {
        Setting::FirstLine => Some("choose with --first-line edge, header or counts"),
        Setting::ThirdColumn => Some("choose with --third-column player or ignore"),
        _ => None,
    }
}
