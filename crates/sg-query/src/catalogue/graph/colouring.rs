//! Col and Snort on a graph from a file.

use sg_graph::{GraphFile, Reader, Vertex};
use sg_partizan::games::{Colouring, ColouringGraph, Vertices};
use sg_partizan::{Side, Term};

use super::words;
use crate::answer::{Context, Setting};
use crate::catalogue::partizan::bad_board;
use crate::game::{Notation, Opened, Parts, Sides, with_values};
use crate::text::{Error, Result, numbers, quoted};

pub(crate) fn open(name: &str, rules: Colouring, path: &str, cx: &Context) -> Result<Opened> {
    let file = super::file::load(path, Reader::new(), |_, edges| 16 * edges, cx)?;
    if file.players().is_some() {
        let error = Error::new(format!(
            "{path} gives edges to players, but {name} is played on the vertices"
        ));
        return Err(error.with_hint("--third-column ignore reads only the ends"));
    }
    let edges: Vec<_> = file.edges().iter().map(|&(a, b)| (a as usize, b as usize)).collect();
    let rules = ColouringGraph::new(rules, file.vertex_count(), &edges).map_err(bad_board)?;
    Ok(with_values(format!("{name}:{path}"), Map { file, rules }))
}

struct Map {
    file: GraphFile,
    rules: ColouringGraph,
}

type Stone = (Vertex, Side);

impl Map {
    fn open_vertices(&self, stones: &[Stone]) -> Vertices {
        self.rules.position(stones.iter().map(|&(vertex, side)| (vertex as usize, side)))
    }

    /// Reads `a=x`.
    fn stone(&self, text: &str, span: std::ops::Range<usize>) -> Result<Stone> {
        let word = &text[span.clone()];
        let (name, side) = match word.rsplit_once('=') {
            Some((name, "x" | "X")) => (name, Side::Left),
            Some((name, "o" | "O")) => (name, Side::Right),
            _ => {
                let error = Error::new(format!("{} is not a vertex with its colour", quoted(word)));
                return Err(error
                    .at(span)
                    .with_hint("write a=x for Left's vertex a, and b=o for Right's"));
            }
        };
        let unknown = || words::unknown(&self.file, text, span.start..span.start + name.len());
        Ok((words::vertex(&self.file, name).ok_or_else(unknown)?, side))
    }
}

impl Sides for Map {
    type Rules = ColouringGraph;
    type Whole = Vec<Stone>;
    type Move = Stone;

    fn rules(&self) -> ColouringGraph {
        self.rules.clone()
    }

    fn parts(&self, stones: &Vec<Stone>) -> Result<Parts<Self>> {
        Ok(vec![Term::Position(self.open_vertices(stones))])
    }

    fn moves(&self, stones: &Vec<Stone>, side: Side, _: &Context) -> Result<Vec<Stone>> {
        let open = self.open_vertices(stones);
        let vertices = (0..self.file.vertex_count()).filter(|&vertex| open.is_open(vertex, side));
        Ok(vertices.map(|vertex| (vertex as Vertex, side)).collect())
    }

    fn play(&self, stones: &Vec<Stone>, &stone: &Stone) -> Vec<Stone> {
        [stones, &[stone][..]].concat()
    }

    fn heeds(&self, setting: Setting) -> bool {
        setting == Setting::GraphFile
    }
}

impl Notation<Vec<Stone>, Stone> for Map {
    fn read(&self, text: &str, _: &Context) -> Result<Vec<Stone>> {
        let mut stones = Vec::new();
        for span in words::split(text, 0..text.len(), char::is_whitespace) {
            let span = span.start..span.start + text[span].trim_end_matches(',').len();
            let (vertex, side) = self.stone(text, span.clone())?;
            if !self.open_vertices(&stones).is_open(vertex as usize, side) {
                return Err(Error::new("the vertices before this one bar it").at(span));
            }
            stones.push((vertex, side));
        }
        Ok(stones)
    }

    fn write(&self, stones: &Vec<Stone>) -> String {
        numbers::join(stones.iter().map(|&(vertex, side)| {
            format!(
                "{}={}",
                words::spelled(&self.file, vertex),
                if side == Side::Left { 'x' } else { 'o' }
            )
        }))
    }

    fn label(&self, _: &Vec<Stone>, &(vertex, _): &Stone, _: &Vec<Stone>) -> String {
        format!("colour {}", words::spelled(&self.file, vertex))
    }
}
