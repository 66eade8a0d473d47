//! A picture of Hackenbush and its cuts, whatever the colours.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use sg_core::{Flow, Game, Sink};
use sg_graph::{GraphFile, Hackenbush, Vertex};

use crate::answer::Context;
use crate::catalogue::graph::words::{self, Word};
use crate::game::{Notation, Step};
use crate::text::{Error, Result, quoted};

pub(super) struct Bush {
    pub(super) file: GraphFile,
    /// What follows the name of an edge that has the ends of one of another colour: `:red`.
    pub(super) tints: FxHashMap<usize, &'static str>,
    last: RefCell<Option<Rc<Analysis>>>,
}

/// What tells an edge from those that are not the same move: its ends, and its tint.
type Key = ((Vertex, Vertex), &'static str);

pub(super) const TINTS: [&str; 3] = [":blue", ":red", ":green"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) ground: Vec<Vertex>,
    /// Places in the file's list of edges.
    pub(super) cut: Vec<usize>,
}

impl Position {
    pub(super) fn after(&self, edge: usize) -> Self {
        Self { ground: self.ground.clone(), cut: [&self.cut[..], &[edge]].concat() }
    }
}

pub(super) struct Analysis {
    position: Position,
    /// The place in the file of each edge of the picture.
    pub(super) uncut: Vec<u32>,
    pub(super) picture: Hackenbush,
}

/// The ends of an edge, in an order that does not depend on how it is written.
pub(super) fn ends((a, b): (Vertex, Vertex)) -> (Vertex, Vertex) {
    (a.min(b), a.max(b))
}

impl Bush {
    pub(super) fn new(file: GraphFile) -> Self {
        Self { file, tints: FxHashMap::default(), last: RefCell::default() }
    }

    fn key(&self, edge: usize) -> Key {
        (ends(self.file.edges()[edge]), self.tints.get(&edge).copied().unwrap_or_default())
    }

    fn analysis(&self, position: &Position) -> Analysis {
        let (edges, cut): (_, FxHashSet<_>) = (self.file.edges(), position.cut.iter().collect());
        let uncut: Vec<_> =
            (0..edges.len()).filter(|edge| !cut.contains(edge)).map(|edge| edge as u32).collect();
        let left: Vec<_> = uncut.iter().map(|&edge| edges[edge as usize]).collect();
        let picture = Hackenbush::new(self.file.vertex_count(), &left, &position.ground);
        Analysis {
            position: position.clone(),
            uncut,
            picture: picture.expect("the file's own vertices"),
        }
    }

    /// Analyses a position unless it was the last one.
    pub(super) fn analysed(&self, position: &Position) -> Rc<Analysis> {
        let mut last = self.last.borrow_mut();
        last.take_if(|last| last.position != *position);
        Rc::clone(last.get_or_insert_with(|| Rc::new(self.analysis(position))))
    }

    /// The cuts of these edges of a picture. Edges with the same ends make one move.
    pub(super) fn cuts(
        &self,
        analysis: &Analysis,
        edges: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Step<Self>> {
        self.different(analysis, edges).map(|edge| (edge, analysis.position.after(edge)))
    }

    /// The places in the file of the edges that those cuts take.
    pub(super) fn different(
        &self,
        analysis: &Analysis,
        edges: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = usize> {
        let mut seen = FxHashSet::default();
        edges
            .map(|edge| analysis.uncut[edge] as usize)
            .filter(move |&edge| seen.insert(self.key(edge)))
    }

    pub(super) fn edge_name(&self, edge: usize) -> String {
        let (a, b) = self.file.edges()[edge];
        let spelled = |vertex| match self.file.name(vertex) {
            name if name.contains(['-', ',', ';', '[', ']']) => words::in_quotes(name),
            _ => words::spelled(&self.file, vertex).into(),
        };
        let name = format!("{}-{}", spelled(a), spelled(b));
        let name = match self.file.vertex(&name) {
            None => name,
            Some(_) => format!("{}-{}", words::in_quotes(self.file.name(a)), spelled(b)),
        };
        name + self.key(edge).1
    }

    /// The edge that `word` names, as `2-3`.
    fn read_edge(&self, word: &str) -> Option<Key> {
        let tinted = TINTS.into_iter().find_map(|tint| Some((word.strip_suffix(tint)?, tint)));
        let (word, tint) = tinted.filter(|_| !self.tints.is_empty()).unwrap_or((word, ""));
        let vertex = |name| words::vertex(&self.file, name);
        word.match_indices(['-', '–']).find_map(|(at, hyphen)| {
            let (a, b) = (&word[..at], &word[at + hyphen.len()..]);
            Some((
                ends((vertex(a)?, vertex(b).or_else(|| vertex(b.strip_prefix(['-', '>'])?))?)),
                tint,
            ))
        })
    }

    /// Finds an edge of the file for each mention of a pair of ends.
    fn find_edges(&self, text: &str, mentions: Vec<(Key, Range<usize>)>) -> Result<Vec<usize>> {
        let mut copies: FxHashMap<_, Vec<_>> =
            mentions.iter().map(|mention| (mention.0, Vec::new())).collect();
        if !copies.is_empty() {
            for place in (0..self.file.edges().len()).rev() {
                copies.get_mut(&self.key(place)).into_iter().for_each(|copies| copies.push(place));
            }
        }
        let find = |(edge, span): (_, Range<usize>)| {
            copies.get_mut(&edge).and_then(Vec::pop).ok_or_else(|| {
                Error::new(format!(
                    "the graph has no edge {} left to cut",
                    quoted(&text[span.clone()])
                ))
                .at(span)
            })
        };
        mentions.into_iter().map(find).collect()
    }
}

impl Game for Bush {
    type Position = Position;
    type Move = usize;

    fn moves(&self, position: &Position, sink: &mut impl Sink<Position, usize>) -> Flow {
        let analysis = self.analysed(position);
        self.cuts(&analysis, analysis.picture.standing())
            .try_for_each(|(edge, to)| sink.push(edge, to))
    }

    /// The position with every fallen edge counted as cut, so that it has one spelling.
    fn split(&self, position: &Position, part: &mut impl FnMut(Position)) {
        let Analysis { uncut, picture, .. } = self.analysis(position);
        let standing: FxHashSet<_> = picture.standing().map(|edge| uncut[edge] as usize).collect();
        let cut = (0..self.file.edges().len()).filter(|edge| !standing.contains(edge)).collect();
        part(Position { ground: position.ground.clone(), cut });
    }

    fn owned_bytes(&self, position: &Position) -> usize {
        size_of_val(&position.ground[..]) + position.cut.capacity() * size_of::<usize>()
    }
}

impl Notation<Position, usize> for Bush {
    fn read(&self, text: &str, _: &Context) -> Result<Position> {
        let (mut ground, mut mentions) = (Vec::new(), Vec::new());
        for word in words::words(&self.file, text) {
            match word {
                Word::Vertex(vertex, _) => ground.push(vertex),
                Word::Other(span) => match self.read_edge(&text[span.clone()]) {
                    Some(edge) => mentions.push((edge, span)),
                    None if text[span.clone()].trim_start_matches('-').contains('-') => {
                        let message = format!(
                            "{} is no vertex or edge of the graph",
                            quoted(&text[span.clone()])
                        );
                        return Err(Error::new(message).at(span));
                    }
                    None => return Err(words::unknown(&self.file, text, span)),
                },
            }
        }
        if ground.is_empty() {
            let likely = ["ground", "0", "1"].into_iter().find_map(|name| self.file.vertex(name));
            let hint = format!(
                "name them after the file, as in {}",
                quoted(&words::spelled(&self.file, likely.unwrap_or(0)))
            );
            return Err(Error::new("the vertices on the ground are missing").with_hint(hint));
        }
        Ok(Position { ground, cut: self.find_edges(text, mentions)? })
    }

    fn write(&self, position: &Position) -> String {
        let ground =
            position.ground.iter().map(|&vertex| words::spelled(&self.file, vertex).into_owned());
        ground
            .chain(position.cut.iter().map(|&edge| self.edge_name(edge)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn label(&self, _: &Position, &edge: &usize, _: &Position) -> String {
        format!("cut {}", self.edge_name(edge))
    }

    fn picture(&self, position: &Position) -> String {
        const MAX_DRAWN: usize = 60;
        if self.file.edges().len() > position.cut.len() + MAX_DRAWN {
            return String::new();
        }
        let Analysis { uncut, picture, .. } = self.analysis(position);
        let names: Vec<_> =
            picture.standing().map(|edge| self.edge_name(uncut[edge] as usize)).collect();
        names.chunks(10).map(|names| format!("standing: {}\n", names.join(" "))).collect()
    }

    fn typed(&self, position: &Position, typed: &str) -> Result<Option<Step<Self>>> {
        let typed = typed.strip_prefix("cut ").unwrap_or(typed);
        let edge = match words::words(&self.file, typed)[..] {
            [Word::Vertex(a, _), Word::Vertex(b, _)] => Some((ends((a, b)), "")),
            _ => self.read_edge(typed),
        };
        let analysis = self.analysed(position);
        let is_named = |&place: &usize| Some(self.key(analysis.uncut[place] as usize)) == edge;
        Ok(self.cuts(&analysis, analysis.picture.standing().filter(is_named)).next())
    }
}
