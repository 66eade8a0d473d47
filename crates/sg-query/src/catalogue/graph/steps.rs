//! A token's moves in words.

use sg_graph::{GraphFile, Vertex};

use super::words::{self, Word};

/// The most tokens, and the most options of each, that a picture shows.
pub(super) const MAX_DRAWN: usize = 16;

pub(super) fn label(file: &GraphFile, from: Vertex, to: Vertex) -> String {
    format!("move from {} to {}", words::spelled(file, from), words::spelled(file, to))
}

/// A line that shows where a token on `from` may go.
pub(super) fn fan(
    file: &GraphFile,
    from: Vertex,
    mut options: impl Iterator<Item = Vertex>,
) -> String {
    let shown: Vec<_> =
        options.by_ref().take(MAX_DRAWN).map(|to| words::spelled(file, to)).collect();
    let from = words::spelled(file, from);
    match options.count() {
        _ if shown.is_empty() => format!("{from} has no move\n"),
        0 => format!("{from} -> {}\n", shown.join(" ")),
        more => format!("{from} -> {} and {more} more\n", shown.join(" ")),
    }
}

/// The move that a player typed as its last vertex, or as both.
pub(super) fn typed_move(file: &GraphFile, typed: &str) -> Option<(Option<Vertex>, Vertex)> {
    let typed = typed.strip_prefix("move from ").unwrap_or(typed);
    match words::words(file, typed)[..] {
        [Word::Vertex(to, _)] => Some((None, to)),
        [Word::Vertex(from, _), Word::Vertex(to, _)]
        | [Word::Vertex(from, _), _, Word::Vertex(to, _)] => Some((Some(from), to)),
        _ => None,
    }
}
