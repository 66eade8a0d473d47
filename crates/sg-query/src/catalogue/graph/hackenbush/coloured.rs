//! A picture with blue or red edges, which has a partizan value.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use sg_graph::{GraphFile, Vertex};
use sg_partizan::games::{Colour, Hackenbush};
use sg_partizan::{Side, Term};

use super::bush::{Bush, Position, TINTS, ends};
use crate::answer::{Context, Setting};
use crate::game::{Notation, Opened, Parts, Piece, Pieces, Sides, with_values};
use crate::text::{Error, Result, quoted, values};

const NAMES: [(Colour, &str); 2] =
    [(Colour::Blue, "blue b left l x black 1"), (Colour::Red, "red r right o white w 2 -1")];

pub(super) fn open(name: String, path: &str, file: GraphFile, cx: &Context) -> Result<Opened> {
    let players = file.players().unwrap_or_default();
    let named = players.map(|player| {
        NAMES
            .iter()
            .find(|(_, names)| names.split(' ').any(|name| name.eq_ignore_ascii_case(player)))
    });
    let colour = |edge| {
        let Some(owner) = file.owner(edge) else { return Ok(Colour::Green) };
        named[owner as usize].map(|named| named.0).ok_or_else(|| {
            let owner = quoted(players[owner as usize]);
            Error::new(format!("{path} gives edges to {owner}, which is not blue, red or green"))
                .with_hint("--third-column ignore makes every edge green")
        })
    };
    let colours = (0..file.edges().len()).map(colour).collect::<Result<Vec<_>>>()?;
    if ["left", "right"].into_iter().any(|word| file.vertex(word).is_some()) {
        cx.note(
            "A last word `left` or `right` names the player to move; put such a vertex in quotes.",
        );
    }
    // Of each pair of ends, the colours between them as bits.
    let mut seen = FxHashMap::<_, u8>::default();
    let edges = || {
        file.edges()
            .iter()
            .map(|&edge| ends(edge))
            .zip(colours.iter().map(|&colour| colour as usize))
    };
    edges().for_each(|(ends, colour)| *seen.entry(ends).or_default() |= 1 << colour);
    let mixed = edges().enumerate().filter(|(_, (ends, _))| !seen[ends].is_power_of_two());
    let tints = mixed.map(|(edge, (_, colour))| (edge, TINTS[colour])).collect();
    let mut bush = Bush::new(file);
    bush.tints = tints;
    Ok(with_values(name, Coloured { bush, colours, rules: RefCell::default() }))
}

struct Coloured {
    bush: Bush,
    colours: Vec<Colour>,
    /// The ground that was last asked about, and the rules on it.
    rules: RefCell<Option<(Vec<Vertex>, Rc<Hackenbush>)>>,
}

impl Sides for Coloured {
    type Rules = Pieces;
    type Whole = Position;
    type Move = usize;

    fn rules(&self) -> Pieces {
        Pieces
    }

    fn parts(&self, position: &Position) -> Result<Parts<Self>> {
        let mut rules = self.rules.borrow_mut();
        rules.take_if(|(ground, _)| *ground != position.ground);
        let (_, rules) = rules.get_or_insert_with(|| {
            let edges = self
                .bush
                .file
                .edges()
                .iter()
                .zip(&self.colours)
                .map(|(&(a, b), &colour)| (a, b, colour));
            (position.ground.clone(), Rc::new(Hackenbush::new(edges, &position.ground)))
        });
        Ok(vec![Term::Position(Piece::new(rules, rules.standing(&position.cut)))])
    }

    /// The last in the file first, since those are mostly the highest, which cost the least.
    fn moves(&self, position: &Position, side: Side, _: &Context) -> Result<Vec<usize>> {
        let analysis = self.bush.analysed(position);
        let cuts = self.bush.different(&analysis, analysis.picture.standing());
        let mut cuts: Vec<_> = cuts.filter(|&edge| self.colours[edge].is_cut_by(side)).collect();
        cuts.sort_unstable();
        cuts.reverse();
        Ok(cuts)
    }

    fn play(&self, position: &Position, &edge: &usize) -> Position {
        position.after(edge)
    }

    fn describe(&self, _: &Piece) -> String {
        "a branch of the picture".to_owned()
    }

    fn heeds(&self, setting: Setting) -> bool {
        setting == Setting::GraphFile
    }
}

impl Notation<Position, usize> for Coloured {
    fn read(&self, text: &str, cx: &Context) -> Result<Position> {
        self.bush.read(text, cx)
    }

    fn write(&self, position: &Position) -> String {
        let text = self.bush.write(position);
        match values::without_mover(&text, Self::MOVERS) {
            (before, Some(_)) => {
                format!("{before} \"{}\"", text[before.len()..].trim()).trim_start().to_owned()
            }
            (_, None) => text,
        }
    }

    fn label(&self, from: &Position, edge: &usize, to: &Position) -> String {
        self.bush.label(from, edge, to)
    }

    fn picture(&self, position: &Position) -> String {
        const MAX_DRAWN: usize = 60;
        let analysis = self.bush.analysed(position);
        let standing: Vec<_> =
            analysis.picture.standing().map(|edge| analysis.uncut[edge] as usize).collect();
        let line = |(colour, tint): (Colour, &str)| {
            let own = standing.iter().filter(|&&edge| self.colours[edge] == colour);
            let names: Vec<_> = own.map(|&edge| self.bush.edge_name(edge)).collect();
            names
                .chunks(10)
                .map(|names| format!("{}: {}\n", &tint[1..], names.join(" ")))
                .collect::<String>()
        };
        let colours = [Colour::Blue, Colour::Red, Colour::Green].into_iter().zip(TINTS);
        colours.filter(|_| standing.len() <= MAX_DRAWN).map(line).collect()
    }

    fn typed(&self, position: &Position, typed: &str) -> Result<Option<(usize, Position)>> {
        self.bush.typed(position, typed)
    }
}
