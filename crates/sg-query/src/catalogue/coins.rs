//! Coin-turning games, in a row or on a grid.

use sg_core::{Flow, Game, Natural, Nimber, Sink};
use sg_nim::{Coins, Tartan, Turn};

use super::info::GameInfo;
use crate::answer::{Context, MoveList, Table};
use crate::game::{At, Notation, Opened, Step, Theorem, row, with_theorem};
use crate::text::numbers::ascii;
use crate::text::{Error, Result, columns, quoted};

pub(super) const GAME: GameInfo = GameInfo {
    name: "coins",
    syntax: "coins:RULE",
    rule: "Turn coins, the rightmost from heads to tails. RULE is turtles (one or two coins), \
           twins (two), mock-turtles (up to three) or ruler (any run). Two rules, as in \
           ruler,turtles, pick the rows and the columns of a grid; corners is twins,twins \
           and rugs is ruler,ruler.",
    position: "Coins from the left, such as TTHHTH. The rows of a grid are joined by /.",
    example: "coins:ruler TTHHTH",
    open,
};

/// The first name of a rule is its standard one.
const RULES: [(&str, Coins); 5] = [
    ("turtles", Coins::Turtles),
    ("turning-turtles", Coins::Turtles),
    ("twins", Coins::Twins),
    ("mock-turtles", Coins::MockTurtles),
    ("ruler", Coins::Ruler),
];
const MAX_COINS: usize = 10_000_000;

struct CoinGame {
    name: String,
    shape: Shape,
}

#[derive(Clone, Copy)]
enum Shape {
    Row(Coins),
    Grid(Tartan),
}

/// A row is a grid of height 1.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Board {
    size: [u32; 2],
    heads: Vec<[u32; 2]>,
}

/// The coins that a move turns in a row; in a grid, the rows too.
type Turns = (Option<Turn>, Turn);

fn open(argument: &str, _: &Context) -> Result<Opened> {
    let folded = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let names = match &*folded(argument) {
        "corners" | "turningcorners" => "twins,twins",
        "rugs" => "ruler,ruler",
        _ => argument,
    };
    let rule = |name: &str| {
        let (_, rule) = RULES.iter().find(|(known, _)| folded(known) == folded(name))?;
        RULES.iter().find(|(_, known)| known == rule).copied()
    };
    let rules: Option<Vec<_>> =
        names.split(|c| matches!(ascii(c), ',' | '*' | 'x')).map(rule).collect();
    let (name, shape) = match rules.as_deref() {
        Some(&[(name, rule)]) => (format!("coins:{name}"), Shape::Row(rule)),
        Some(&[(first, rows), (second, columns)]) => {
            (format!("coins:{first},{second}"), Shape::Grid(Tartan::new(rows, columns)))
        }
        _ => {
            return Err(Error::new(format!("there is no coin game {}", quoted(argument)))
                .coded("argument")
                .at(0..argument.len())
                .with_hint("write turtles, twins, mock-turtles or ruler, or two with a comma"));
        }
    };
    Ok(with_theorem(name.clone(), CoinGame { name, shape }, shape))
}

impl Board {
    fn places(&self) -> Vec<u32> {
        self.heads.iter().map(|&[_, place]| place).collect()
    }

    fn row_step(&self, turn: Turn, places: &[u32]) -> Step<CoinGame> {
        (
            (None, turn),
            Self { size: self.size, heads: places.iter().map(|&place| [0, place]).collect() },
        )
    }

    fn grid_step(&self, [rows, columns]: [Turn; 2], heads: Vec<[u32; 2]>) -> Step<CoinGame> {
        ((Some(rows), columns), Self { size: self.size, heads })
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = vec![vec!['T'; self.size[1] as usize]; self.size[0] as usize];
        self.heads.iter().for_each(|&[row, column]| rows[row as usize][column as usize] = 'H');
        rows.into_iter().map(String::from_iter).collect()
    }
}

/// `coin 3`, `coins 1, 2 and 5` or `coins 2 to 9`, counting from 1.
fn listed(noun: &str, turn: &Turn) -> String {
    let last = turn.head() + 1;
    match turn.coins().take(4).map(|coin| coin + 1).collect::<Vec<_>>()[..] {
        [first, _] => format!("{noun}s {first} and {last}"),
        [first, second, _] => format!("{noun}s {first}, {second} and {last}"),
        [first, _, ..] => format!("{noun}s {first} to {last}"),
        _ => format!("{noun} {last}"),
    }
}

impl Shape {
    fn head_value(self, head: [u32; 2]) -> Nimber {
        match self {
            Self::Row(game) => game.head_value(head[1]),
            Self::Grid(game) => game.head_value(head),
        }
    }

    fn theorem(self) -> &'static str {
        match self {
            Self::Row(Coins::Turtles) => "Coin n is worth n.",
            Self::Row(Coins::Twins) => "Coin n is worth n - 1.",
            Self::Row(Coins::MockTurtles) => {
                "Coin n is worth 2n - 2 or 2n - 1,\nwhichever has an odd number of binary ones."
            }
            Self::Row(_) => "Coin n is worth the largest\npower of 2 that divides n.",
            Self::Grid(_) => {
                "A coin is worth the nim product\nof what its row and its column are worth."
            }
        }
    }
}

impl Game for CoinGame {
    type Position = Board;
    type Move = Turns;

    fn moves(&self, board: &Board, sink: &mut impl Sink<Board, Turns>) -> Flow {
        match self.shape {
            Shape::Row(game) => {
                row::forward(&game, &board.places(), sink, |turn, to| board.row_step(turn, &to[0]))
            }
            Shape::Grid(game) => row::forward(&game, &board.heads, sink, |turns, to| {
                board.grid_step(turns, to[0].clone())
            }),
        }
    }

    fn owned_bytes(&self, board: &Board) -> usize {
        size_of_val(&board.heads[..])
    }
}

impl Notation<Board, Turns> for CoinGame {
    fn read(&self, text: &str, _: &Context) -> Result<Board> {
        let mut board = Board { size: [0, 0], heads: Vec::new() };
        let (mut start, mut coins) = (0, 0);
        for row in text.split_inclusive(|c| ascii(c) == '/') {
            let mut width = 0;
            for (offset, letter) in row.char_indices() {
                let fault = |message: String| {
                    Error::new(message).at(start + offset..start + offset + letter.len_utf8())
                };
                match ascii(letter).to_ascii_uppercase() {
                    'H' | '1' => board.heads.push([board.size[0], width]),
                    'T' | '0' => {}
                    '/' if matches!(self.shape, Shape::Row(_)) => {
                        return Err(fault(format!("{} has one row", self.name))
                            .with_hint("a grid takes two rules, as in coins:ruler,ruler"));
                    }
                    gap if gap.is_whitespace() || matches!(gap, '/' | ',' | '[' | ']') => continue,
                    _ => {
                        return Err(fault(format!(
                            "a coin is H or T, not {}",
                            quoted(&letter.to_string())
                        )));
                    }
                }
                (width, coins) = (width + 1, coins + 1);
                if coins > MAX_COINS {
                    return Err(fault(format!("a position has at most {MAX_COINS} coins")));
                }
            }
            let [rows, columns] = board.size;
            if rows > 0 && (width != columns || width == 0) {
                let message =
                    format!("row {} has {width} coins, and row 1 has {columns}", rows + 1);
                return Err(Error::new(message).at(start..start + row.len()));
            }
            (board.size, start) = ([rows + 1, width], start + row.len());
        }
        Ok(board)
    }

    fn write(&self, board: &Board) -> String {
        board.rows().join("/")
    }

    fn label(&self, _: &Board, (rows, coins): &Turns, _: &Board) -> String {
        match rows {
            None => format!("turn {}", listed("coin", coins)),
            Some(rows) => format!("turn {} of {}", listed("column", coins), listed("row", rows)),
        }
    }

    fn picture(&self, board: &Board) -> String {
        columns::indented(&board.rows().join("\n"))
    }
}

impl Theorem<CoinGame> for Shape {
    fn method(&self) -> &'static str {
        match self {
            Self::Row(_) => "the sum of the heads",
            Self::Grid(_) => "the Tartan theorem",
        }
    }

    fn value(&mut self, at: At<CoinGame>) -> Result<Natural> {
        Ok(at.position.heads.iter().map(|&head| self.head_value(head)).sum::<Nimber>().0.into())
    }

    fn moves_to(&mut self, at: At<CoinGame>, target: &Natural, list: &mut MoveList) -> Result<()> {
        let (Some(target), board) = (target.to_u64().map(Nimber), at.position) else {
            return Ok(());
        };
        match self {
            Self::Row(game) => {
                let places = board.places();
                let turns = game.moves_to(&places, target);
                at.list(turns.map(|turn| board.row_step(turn.clone(), &turn.apply(&places))), list)
            }
            Self::Grid(game) => {
                let step = |turns: [Turn; 2]| {
                    board.grid_step(turns.clone(), Tartan::apply(&turns, &board.heads))
                };
                at.list(game.moves_to(&board.heads, target).map(step), list)
            }
        }
    }

    fn explain(&mut self, at: At<CoinGame>) -> Result<String> {
        let values = at.position.heads.iter().map(|&head| {
            let name = match self {
                Self::Row(_) => format!("coin {}", head[1] + 1),
                Self::Grid(_) => format!("row {}, column {}", head[0] + 1, head[1] + 1),
            };
            (name, self.head_value(head).0.into())
        });
        let (theorem, columns) = (self.theorem(), columns::xor(values));
        Ok(format!("Each coin that shows heads counts as a Nim heap. {theorem}\n\n{columns}"))
    }

    /// A cell holds the value of a lone head, at coordinates that count from 1.
    fn table(&mut self, game: &CoinGame, table: &mut Table, cx: &Context) -> Result<()> {
        let (axes, example) = match self {
            Self::Row(_) => (1, "write --from 1 --to 16"),
            Self::Grid(_) => (2, "write --from 1 --to 8,8"),
        };
        let fits = |axis: &std::ops::RangeInclusive<u64>| *axis.end() <= u32::MAX.into();
        let extent = table.extent().axes();
        if extent.len() != axes || !extent.iter().all(fits) {
            let message =
                format!("a table of {} runs over the places of one head, below 2^32", game.name);
            return Err(Error::new(message).with_hint(example));
        }
        table.fill(cx, |cell| {
            let place = |axis: usize| (cell[axis] as u32).checked_sub(1);
            Ok(place(0).zip(place(axes - 1)).map(|head| self.head_value(head.into()).0))
        })
    }

    fn misere_table(&mut self, _: &CoinGame, _: &mut Table, _: &Context) -> Result<bool> {
        Err(Error::new("in misère play the heads do not add, so they have no table"))
    }
}
