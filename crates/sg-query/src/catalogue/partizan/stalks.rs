//! Hackenbush stalks in three colours.

use sg_partizan::games::{Colour, Stalks};
use sg_partizan::{Side, Term};

use crate::answer::Context;
use crate::catalogue::info::GameInfo;
use crate::game::{Notation, Parts, Sides, with_values};
use crate::text::numbers::{self, ascii};
use crate::text::{Error, Result, quoted};

pub(crate) const GAME: GameInfo = GameInfo {
    name: "stalks",
    syntax: "stalks",
    rule: "Hackenbush on stalks: cut an edge of your colour or a green one, and all above it falls.",
    position: "Stalks from the ground up, of x (blue, Left's), o (red, Right's) and g (green).",
    example: "stalks xxog oox",
    open: |_, _| Ok(with_values("stalks", Garden)),
};

const MAX_EDGES: usize = 1_000_000;
/// Each colour's letters. The first is the one that is written.
const LETTERS: [(Colour, &str); 3] =
    [(Colour::Blue, "xbl"), (Colour::Red, "orw"), (Colour::Green, "ge")];

struct Garden;

type Row = Vec<Vec<Colour>>;

/// The place of a stalk, and the edges that stay below the cut.
type Cut = (usize, usize);

impl Sides for Garden {
    type Rules = Stalks;
    type Whole = Row;
    type Move = Cut;

    fn rules(&self) -> Stalks {
        Stalks
    }

    fn parts(&self, row: &Row) -> Result<Parts<Self>> {
        Ok(row.iter().cloned().map(Term::Position).collect())
    }

    /// The highest cuts first, since those cost the least.
    fn moves(&self, row: &Row, side: Side, _: &Context) -> Result<Vec<Cut>> {
        let edges = row
            .iter()
            .enumerate()
            .flat_map(|(place, stalk)| (0..stalk.len()).map(move |edge| (place, edge)));
        let mut cuts: Vec<_> =
            edges.filter(|&(place, edge)| row[place][edge].is_cut_by(side)).collect();
        sg_core::sort_by_key(&mut cuts, |&(_, edge)| -(edge as i128));
        Ok(cuts)
    }

    fn play(&self, row: &Row, &(place, edge): &Cut) -> Row {
        let mut row = row.clone();
        row[place].truncate(edge);
        row.retain(|stalk| !stalk.is_empty());
        row
    }

    fn describe(&self, _: &Vec<Colour>) -> String {
        "a stalk".to_owned()
    }
}

impl Notation<Row, Cut> for Garden {
    fn read(&self, text: &str, _: &Context) -> Result<Row> {
        let mut row = vec![Vec::new()];
        for (at, symbol) in text.char_indices() {
            let letter = ascii(symbol).to_ascii_lowercase();
            if letter.is_whitespace() || ",;/|[]\"'".contains(letter) {
                row.push(Vec::new());
                continue;
            }
            let Some(&(colour, _)) = LETTERS.iter().find(|(_, letters)| letters.contains(letter))
            else {
                return Err(Error::new(format!("{} is no colour", quoted(&symbol.to_string())))
                    .coded("no-colour")
                    .at(at..at + symbol.len_utf8())
                    .with_hint("write x for blue, o for red and g for green"));
            };
            row.last_mut().expect("a stalk is open").push(colour);
        }
        row.retain(|stalk| !stalk.is_empty());
        if row.iter().map(Vec::len).sum::<usize>() > MAX_EDGES {
            return Err(Error::new(format!("stalks have at most {MAX_EDGES} edges in all")));
        }
        Ok(row)
    }

    fn write(&self, row: &Row) -> String {
        let letter = |edge: &Colour| {
            LETTERS
                .iter()
                .find(|(colour, _)| colour == edge)
                .map_or("", |(_, letters)| &letters[..1])
        };
        numbers::join(row.iter().map(|stalk| stalk.iter().map(letter).collect::<String>()))
    }

    fn label(&self, _: &Row, (place, edge): &Cut, _: &Row) -> String {
        format!("cut edge {} of stalk {}", edge + 1, place + 1)
    }
}
