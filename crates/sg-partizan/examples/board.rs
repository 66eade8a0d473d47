//! Prints the value of a board, or whether Left wins it by starting.
//!
//! `cargo run --release -p sg-partizan --example board -- wins clobber xoxoxoxoxoxoxoxo`

use std::error::Error;
use std::fmt::Debug;
use std::io::{BufWriter, Write};

use sg_partizan::games::{Amazons, Board, Clobber, Colouring, Domineering, NoGo, OnBoard, Toads};
use sg_partizan::sg_core::Limits;
use sg_partizan::{Side, Solver};

const USAGE: &str = "usage: board value|wins domineering|clobber|nogo|amazons|toads|col|snort ROWS";

fn main() -> Result<(), Box<dyn Error>> {
    let [question, game, board] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err(USAGE.into());
    };
    let board = board.parse()?;
    match game.as_str() {
        "domineering" => answer(question, Domineering, &board),
        "clobber" => answer(question, Clobber, &board),
        "nogo" => answer(question, NoGo, &board),
        "amazons" => answer(question, Amazons, &board),
        "toads" => answer(question, Toads, &board),
        "col" => answer(question, Colouring::Col, &board),
        "snort" => answer(question, Colouring::Snort, &board),
        _ => Err(USAGE.into()),
    }
}

fn answer<G: OnBoard<Position: Debug + 'static>>(
    question: &str,
    game: G,
    board: &Board,
) -> Result<(), Box<dyn Error>> {
    let sum = game.terms(board)?;
    let mut solver = Solver::new(game).limits(Limits::new().memory(usize::MAX));
    let mut out = BufWriter::new(std::io::stdout());
    match question {
        "value" => writeln!(out, "{}", solver.sum_value(&sum)?)?,
        "wins" => writeln!(out, "{}", solver.wins(&sum, Side::Left)?)?,
        _ => return Err(USAGE.into()),
    }
    out.flush()?;
    eprintln!("{} positions, {} nodes", solver.positions(), solver.nodes());
    Ok(())
}
