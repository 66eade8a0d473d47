//! Tokens on a graph whose edges serve both players.

use sg_core::{Flow, Game, Sink};
use sg_graph::{Graph, GraphFile, Vertex};

use super::steps::{MAX_DRAWN, fan, label, typed_move};
use super::words::{self, Word};
use crate::answer::Context;
use crate::game::{Notation, Step, row};
use crate::text::{Error, Result, quoted};

pub(super) struct Tokens {
    pub(super) file: GraphFile,
    pub(super) graph: Graph,
}

type Vertices = Vec<Vertex>;

/// A move is the place of its token.
pub(super) fn step(tokens: &[Vertex], token: usize, to: Vertex) -> Step<Tokens> {
    (token, row::step(tokens, token, vec![to]).1)
}

impl Game for Tokens {
    type Position = Vertices;
    type Move = usize;

    /// Of the tokens on one vertex, only the first moves.
    fn moves(&self, tokens: &Vertices, sink: &mut impl Sink<Vertices, usize>) -> Flow {
        let mut seen = rustc_hash::FxHashSet::default();
        (0..tokens.len()).filter(|&token| seen.insert(tokens[token])).try_for_each(|token| {
            row::forward(&self.graph, &tokens[token], sink, |to, _| step(tokens, token, to))
        })
    }

    fn split(&self, tokens: &Vertices, part: &mut impl FnMut(Vertices)) {
        row::split(tokens, part);
    }

    fn owned_bytes(&self, tokens: &Vertices) -> usize {
        size_of_val(&tokens[..])
    }
}

impl Notation<Vertices, usize> for Tokens {
    fn read(&self, text: &str, _: &Context) -> Result<Vertices> {
        let token = |word| match word {
            Word::Vertex(vertex, _) => Ok(vertex),
            Word::Other(span) => Err(words::unknown(&self.file, text, span)),
        };
        words::words(&self.file, text).into_iter().map(token).collect()
    }

    fn write(&self, tokens: &Vertices) -> String {
        tokens.iter().map(|&token| words::spelled(&self.file, token)).collect::<Vec<_>>().join(" ")
    }

    fn label(&self, from: &Vertices, &token: &usize, to: &Vertices) -> String {
        label(&self.file, from[token], to[token])
    }

    fn picture(&self, tokens: &Vertices) -> String {
        let line = |&token| fan(&self.file, token, self.graph.options(token).iter().copied());
        tokens.iter().take(MAX_DRAWN).map(line).collect()
    }

    fn typed(&self, tokens: &Vertices, typed: &str) -> Result<Option<Step<Self>>> {
        let Some((from, to)) = typed_move(&self.file, typed) else { return Ok(None) };
        let can_go = |&token: &usize| {
            from.is_none_or(|from| from == tokens[token])
                && self.graph.options(tokens[token]).contains(&to)
        };
        let mut able = (0..tokens.len()).filter(can_go);
        let Some(token) = able.next() else { return Ok(None) };
        if able.any(|other| tokens[other] != tokens[token]) {
            let message = format!("more than one token can go to {}", quoted(self.file.name(to)));
            return Err(Error::new(message).with_hint("write both ends of the edge"));
        }
        Ok(Some(step(tokens, token, to)))
    }

    fn cell(&self, cell: &[u64], _: &Context) -> Result<Option<Vertices>> {
        Ok(cell.iter().map(|name| self.file.vertex(&name.to_string())).collect())
    }
}
