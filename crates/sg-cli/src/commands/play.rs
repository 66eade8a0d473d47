use std::io::Write;
use std::path::Path;
use std::time::Duration;

use clap::{Args, ValueEnum};
use sg_core::{Outcome, Stop};
use sg_query::{Move, Position, Solver};

use crate::args::{self, GameArgs};
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::input::Lines;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  grundy play nim 3 4 5
  grundy play connect4 --engine first
  grundy play kayles 7 + wythoff 3 4 --engine none";

const HELP: &str = "\
Type a move as `moves` lists it, or only its numbers, or `=` and the position that it leaves.
In a sum, the part goes first, as in `2: MOVE`. The other commands are hint, undo and quit.";

const LISTED_MOVES: usize = 40;

/// Play a game or a sum in the terminal, with hints and undo
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "grundy play GAME [POSITION] [OPTIONS]")]
pub(crate) struct Play {
    /// The side that the engine plays
    #[arg(long, value_name = "SIDE", default_value = "second")]
    engine: Engine,

    /// How long the engine tries for an exact answer before it settles for an estimate
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = args::duration)]
    think: Duration,

    /// Count the columns of Connect Four from 0
    #[arg(long)]
    zero_based: bool,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    /// It makes the first move
    First,
    /// You make the first move
    Second,
    /// You play against a friend
    None,
    /// You watch
    Both,
}

/// A position, and whether the side that moved first is to move in it.
struct Turn {
    position: Position,
    is_first: bool,
    /// The points of that side and of the other, where the position does not hold them.
    points: [i128; 2],
}

impl Turn {
    /// The points once the side to move has gained these.
    fn points_after(&self, gain: i64) -> [i128; 2] {
        let mut points = self.points;
        points[usize::from(!self.is_first)] += i128::from(gain);
        points
    }
}

struct Match<'a> {
    play: &'a Play,
    solver: Solver,
    now: Turn,
    /// The earlier turns of people, for `undo`.
    past: Vec<Turn>,
    /// Opened at the first prompt, since that waits for input.
    input: Option<Lines>,
}

/// What a person's turn ends in.
enum Action {
    Move(Move),
    Undo,
    Quit,
}

impl Play {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        if console.json {
            let message = "`play` is for people and has no JSON; `solve --json` gives moves";
            return Err(Failure::Input(message.into()));
        }
        let mut solver = Solver::new(self.game.options(console).zero_based(self.zero_based))?;
        let position = solver.position(&self.game.request())?;
        position.notes.iter().for_each(|note| console.remark(note));
        if self.engine != Engine::Both {
            writeln!(console, "Type a move, or one of: moves, hint, undo, help, quit.")?;
        }
        let now = Turn { position, is_first: true, points: [0; 2] };
        Match { play: self, solver, now, past: Vec::new(), input: None }.run(console)
    }
}

impl Match<'_> {
    fn run(&mut self, console: &mut Console) -> Result {
        loop {
            let position = &self.now.position;
            write!(console, "\n{}\n{}", position.text, position.picture)?;
            let mut result = position.result;
            if let Some(last) = position.last_points {
                let [first, second] = self.now.points_after(last);
                writeln!(
                    console,
                    "Points: {} {first}, {} {second}.",
                    self.name(true),
                    self.name(false)
                )?;
                let is_ahead = (first > second) == self.now.is_first;
                result = result.map(|_| {
                    if first == second { Outcome::Draw } else { Outcome::from_win(is_ahead) }
                });
            }
            if let Some(result) = result {
                writeln!(console, "{}", self.ending(result))?;
                return Ok(Status::Answered);
            }
            console.flush()?;
            if self.is_engine(self.now.is_first) {
                let (Some(step), answer) = self.solver.choose(&position.text, self.play.think)?
                else {
                    return Ok(Status::Answered);
                };
                if console.watch.is_interrupted() {
                    return Ok(console.stopped(Some(Stop::Cancelled)));
                }
                let caveat = if answer.stopped.is_some() { " (not proved best)" } else { "" };
                writeln!(
                    console,
                    "{} plays: {}{caveat}",
                    self.name(self.now.is_first),
                    step.label
                )?;
                self.advance(&step)?;
                continue;
            }
            match self.ask(console)? {
                Action::Move(step) => {
                    let before = self.advance(&step)?;
                    self.past.push(before);
                }
                Action::Undo => self.past.pop().into_iter().for_each(|turn| self.now = turn),
                Action::Quit => return Ok(Status::Answered),
            }
        }
    }

    /// Makes a move, and gives back the turn before it.
    fn advance(&mut self, step: &Move) -> Result<Turn> {
        let position = self.solver.position(&step.to)?;
        let is_first = self.now.is_first == step.again;
        let points = self.now.points_after(step.points);
        Ok(std::mem::replace(&mut self.now, Turn { position, is_first, points }))
    }

    /// Prompts until the reply ends the turn.
    fn ask(&mut self, console: &mut Console) -> Result<Action> {
        let (text, mut line) = (self.now.position.text.clone(), String::new());
        loop {
            let side = self.now.position.player.as_ref().map(|side| format!(" ({side})"));
            write!(console, "{}{}> ", self.name(self.now.is_first), side.unwrap_or_default())?;
            let input = match &mut self.input {
                Some(input) => input,
                none => none.insert(Lines::open(Path::new("-"), console)?),
            };
            if input.read(&mut line, console)?.is_none() {
                writeln!(console)?;
                return Ok(Action::Quit);
            }
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" => return Ok(Action::Quit),
                "help" | "?" => writeln!(console, "{HELP}")?,
                "undo" if self.past.is_empty() => writeln!(console, "There is nothing to undo.")?,
                "undo" => return Ok(Action::Undo),
                "hint" => {
                    let (_, answer) = self.solver.choose(&text, self.play.think)?;
                    report::write(console, &answer)?;
                }
                "moves" => {
                    let moves = self.solver.moves(&text, LISTED_MOVES + 1)?;
                    for step in moves.iter().take(LISTED_MOVES) {
                        writeln!(console, "  {}", step.label)?;
                    }
                    if moves.len() > LISTED_MOVES {
                        writeln!(console, "  and more")?;
                    }
                }
                _ => match self.solver.play(&text, line.trim()) {
                    Ok(step) => return Ok(Action::Move(step)),
                    Err(error) => writeln!(console, "Not played: {error}.")?,
                },
            }
        }
    }

    fn is_engine(&self, is_first: bool) -> bool {
        [Engine::Both, if is_first { Engine::First } else { Engine::Second }]
            .contains(&self.play.engine)
    }

    fn name(&self, is_first: bool) -> &'static str {
        match (self.play.engine, is_first) {
            (Engine::None | Engine::Both, true) => "Player 1",
            (Engine::None | Engine::Both, false) => "Player 2",
            _ if self.is_engine(is_first) => "The engine",
            _ => "You",
        }
    }

    fn ending(&self, result: Outcome) -> String {
        match (result, self.name(self.now.is_first == (result == Outcome::N))) {
            (Outcome::Draw, _) => "The game is a draw.".to_owned(),
            (_, "You") => "You win.".to_owned(),
            (_, winner) => format!("{winner} wins."),
        }
    }
}
