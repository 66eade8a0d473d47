//! Any command as data.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};
use sg_core::Outcome;
use sg_core::partizan::Side;
use sg_search::{Algorithm, Bounds, Parallel, ParseOptionError, TableKind};

use super::count::{Count, CountOptions};
use super::guess::{GuessOptions, GuessReport};
use super::position::Position;
use super::solver::Solver;
use super::trace::Trace;
use crate::answer::site::FOR_SITE;
use crate::answer::{
    Answer, Extent, Move, Options, Period, PeriodOptions, Quotient, QuotientOptions, Table,
    Valuation,
};
use crate::catalogue::join_request;
use crate::text::{Error, Result, json, parse_number};

const THINKING_TIME: Duration = Duration::from_millis(700);
const USUAL_MOVES: usize = 100;
const MAX_STEPS: u64 = 100_000_000;

// What a request that is not trusted can ask for.
const USUAL_TIME: Duration = Duration::from_secs(5);
const MAX_TIME: Duration = Duration::from_secs(10);
const MAX_LEGAL_MOVES: usize = 1_000;
const MAX_WINNING_MOVES: usize = 16;
const MAX_LIST_BYTES: usize = 1 << 20;
const MAX_CELLS: usize = 100_000;

/// The arguments of a command, as the page and the Python package send them in JSON.
///
/// Each command reads the fields that it has a use for. Threads, memory and files are for the
/// program that answers to choose, so no field names them.
///
/// ```
/// use sg_query::{Options, Request, Solver};
///
/// let request: Request = serde_json::from_str(r#"{"request": "nim 1 1", "misere": true}"#)?;
/// let mut solver = Solver::new(request.options(Options::new()))?;
/// let reply = serde_json::to_value(request.answer("solve", &mut solver)?)?;
/// assert_eq!(reply["outcome"], "N");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(hidden)]
pub struct Request {
    /// A game, with its position where the command takes one.
    request: String,
    /// The same as the words of a command line.
    words: Vec<String>,
    /// The Python source of the game named `rule`.
    rule: Option<String>,
    constants: BTreeMap<String, String>,
    misere: bool,
    #[serde(deserialize_with = "json::read_side")]
    turn: Option<Side>,
    milliseconds: Option<u64>,
    /// The most moves to list.
    moves: Option<usize>,
    explain: bool,
    weak: bool,
    analyze: bool,
    depth: Option<u32>,
    #[serde(deserialize_with = "choice")]
    algorithm: Option<Algorithm>,
    #[serde(deserialize_with = "choice")]
    parallel: Option<Parallel>,
    #[serde(deserialize_with = "choice")]
    table: Option<TableKind>,
    no_knowledge: bool,
    guess: bool,
    zero_based: bool,
    /// Whether each legal move comes with the Grundy value that it leaves, and with `analyze`
    /// also with its outcome and its score.
    values: bool,
    /// A move as a player types it.
    #[serde(rename = "move")]
    typed: String,
    /// The first and the last cell of a table, or size of a heap.
    from: Option<String>,
    to: Option<String>,
    /// The lengths of the arrays that a formula is guessed for.
    length: Option<String>,
    /// The language of a guess's code, and whether that is the table itself.
    emit: Option<String>,
    lookup: bool,
    heaps: Option<u64>,
    /// A function of the state, to add up over the losing positions.
    sum: Option<String>,
    sorted: bool,
    modulus: Option<String>,
    /// The heaps whose genus comes with a quotient, and whether that is checked once more.
    genus: Vec<String>,
    verify: bool,
    /// Whether a trace is of alpha-beta, and not of minimax.
    prune: bool,
    /// Whether a value comes with the walls of its thermograph.
    walls: bool,
    /// The steps that one call of a rule may take, if fewer than usual.
    steps: Option<u32>,
    #[serde(skip)]
    is_confined: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Answer(Answer),
    Position(Position),
    /// `null` if the game is over.
    Move(Option<Move>),
    Moves {
        moves: Vec<ValuedMove>,
        /// Whether these are all the legal moves.
        complete: bool,
    },
    Value(Box<Valuation>),
    /// With its picture in SVG.
    Thermograph(Box<Valuation>, String),
    Table(Table),
    Period(Period),
    Quotient(Quotient),
    Trace(Trace),
    /// With its text for people.
    Guess(Box<GuessReport>, String),
    Count(Count),
    Names(Vec<String>),
}

#[derive(Serialize)]
struct ValuedMove {
    #[serde(flatten)]
    step: Move,
    /// The value of the position that the move leaves, where it was asked for and is known.
    #[serde(serialize_with = "json::optional_text", skip_serializing_if = "Option::is_none")]
    grundy: Option<sg_core::Natural>,
}

impl Request {
    /// Caps the time and the sizes of a request from a stranger, and lets it name no file.
    #[must_use]
    pub fn confined(self) -> Self {
        Self { is_confined: true, ..self }
    }

    /// `base` with what the request chooses. The time that it allows starts now.
    pub fn options(&self, base: Options) -> Options {
        let mut options = base
            .misere(self.misere)
            .explain(self.explain)
            .guess(self.guess)
            .zero_based(self.zero_based);
        options.moves = self.moves.unwrap_or(1).min(self.cap(MAX_WINNING_MOVES));
        options.turn = self.turn.or(options.turn);
        options.files &= !self.is_confined;
        options.search = options.search.weak(self.weak).analyze(self.analyze);
        let search = &mut options.search;
        (search.depth, search.no_knowledge) = (self.depth, self.no_knowledge);
        search.algorithm = self.algorithm.or(search.algorithm);
        search.parallel = self.parallel.unwrap_or(search.parallel);
        search.table = self.table.unwrap_or(search.table);
        options.rule.text.clone_from(&self.rule);
        options.rule.settings = self.constants.clone().into_iter().collect();
        options.rule.steps = self.steps.map(|steps| u64::from(steps).min(MAX_STEPS));
        if let Some(time) = self.time() {
            options.limits = options.limits.time(time).start().remaining();
        }
        options
    }

    fn time(&self) -> Option<Duration> {
        let asked = self.milliseconds.map(Duration::from_millis);
        if self.is_confined { Some(asked.unwrap_or(USUAL_TIME).min(MAX_TIME)) } else { asked }
    }

    fn cap(&self, most: usize) -> usize {
        if self.is_confined { most } else { usize::MAX }
    }

    /// Runs the method of `solver` that `command` names. The reply serialises to its JSON.
    pub fn answer(&self, command: &str, solver: &mut Solver) -> Result<impl Serialize + use<>> {
        let request =
            &if self.words.is_empty() { self.request.clone() } else { join_request(&self.words) };
        let (from, to) = (self.from.as_deref().unwrap_or("0"), self.to.as_deref());
        let with_text = |report: GuessReport| {
            let text = report.to_string();
            Reply::Guess(report.into(), text)
        };
        Ok(match command {
            "solve" => Reply::Answer(solver.solve(request)?),
            "value" => Reply::Value(self.value(request, solver)?),
            "thermograph" if !FOR_SITE => {
                let mut valuation = self.value(request, solver)?;
                solver.add_thermograph(&mut valuation)?;
                let picture = valuation.to_svg()?;
                Reply::Thermograph(valuation, picture)
            }
            "position" => Reply::Position(solver.position(request)?),
            "play" => Reply::Move(Some(solver.play(request, &self.typed)?)),
            "follow" => Reply::Move(Some(solver.follow(request, to.unwrap_or_default())?)),
            "choose" => Reply::Move(solver.choose(request, THINKING_TIME)?.0),
            "moves" => solver.without_moves(|solver| self.moves(request, solver))?,
            "table" => Reply::Table(solver.table(request, &self.extent(to.unwrap_or_default())?)?),
            "period" => {
                // The page sends `to` for its table, and wants a proof however far that takes.
                let to = to.filter(|_| !self.is_confined).map(word).transpose()?;
                Reply::Period(solver.period(request, &PeriodOptions { to, certificate: None })?)
            }
            "quotient" if !FOR_SITE => {
                let genus =
                    self.genus.iter().map(|heap| parse_number(heap)).collect::<Result<_>>()?;
                let options =
                    QuotientOptions { to: to.map(word).transpose()?, genus, verify: self.verify };
                Reply::Quotient(solver.quotient(request, &options, |_| ())?)
            }
            "trace" => Reply::Trace(solver.trace(request, self.prune)?),
            "unfold" => Reply::Trace(solver.unfold(request, self.prune)?),
            "guess" if !FOR_SITE => with_text(solver.guess_with(request, &self.guess_options()?)?),
            "guess_values" if !FOR_SITE => {
                with_text(solver.guess_text(request, &self.guess_options()?)?)
            }
            "count" if !FOR_SITE => {
                let positions = CountOptions::parse(self.heaps, from, to.unwrap_or_default())?;
                let mut positions = positions.sorted(self.sorted);
                if let Some(term) = &self.sum {
                    positions = positions.sum(term);
                }
                if let Some(modulus) = &self.modulus {
                    positions = positions.modulo(parse_number(modulus)?);
                }
                Reply::Count(solver.count(request, &positions)?)
            }
            // The names of the games in some families of codes.
            "members" if !FOR_SITE => {
                let mut names = Vec::new();
                let stopped = solver.survey(&self.words, 0, |found| {
                    names.push(found.game);
                    ControlFlow::Continue(())
                })?;
                Reply::Names(stopped.map_or(Ok(names), Err)?)
            }
            _ => return Err(Error::new("there is no such method")),
        })
    }

    fn value(&self, request: &str, solver: &mut Solver) -> Result<Box<Valuation>> {
        let mut valuation = solver.value(request)?;
        valuation.room = valuation.room.min(self.cap(MAX_LIST_BYTES));
        if self.walls {
            solver.add_thermograph(&mut valuation)?;
        }
        Ok(Box::new(valuation))
    }

    fn guess_options(&self) -> Result<GuessOptions> {
        let options =
            GuessOptions::parse(self.from.as_deref(), self.to.as_deref(), self.length.as_deref())?;
        let mut options = options.sorted(self.sorted).lookup(self.lookup);
        if let Some(name) = &self.emit {
            options = options
                .emit(name.parse().map_err(|error| Error::new(format!("{name:?}: {error}")))?);
        }
        if options.states() > self.cap(MAX_CELLS) as u64 {
            return Err(Error::new(format!("a table here has at most {MAX_CELLS} cells")));
        }
        Ok(options)
    }

    fn extent(&self, to: &str) -> Result<Extent> {
        let extent = Extent::parse(self.from.as_deref(), to)?;
        if extent.cells() > self.cap(MAX_CELLS) {
            return Err(Error::new(format!("a table here has at most {MAX_CELLS} cells")));
        }
        Ok(extent)
    }

    fn moves(&self, request: &str, solver: &mut Solver) -> Result<Reply> {
        // Each move repeats the position.
        let room = self.cap(MAX_LIST_BYTES) / solver.position(request)?.text.len().max(1);
        let most = self.moves.unwrap_or(USUAL_MOVES).min(self.cap(MAX_LEGAL_MOVES)).min(room);
        let legal = solver.moves(request, most.saturating_add(1))?;
        let (complete, budget) = (legal.len() <= most, solver.options.limits.start());
        let valued = |step: Move| {
            // A formula never looks at the limits, so this loop does.
            if !self.values || budget.spend(0).is_err() {
                return Ok(ValuedMove { step, grundy: None });
            }
            let answer = solver.solve(&step.to)?;
            let step = if self.analyze { judged(step, &answer) } else { step };
            Ok(ValuedMove { step, grundy: answer.grundy })
        };
        Ok(Reply::Moves {
            moves: legal.into_iter().take(most).map(valued).collect::<Result<_>>()?,
            complete,
        })
    }
}

/// A move with what it is worth to the player who makes it, from the answer for what it leaves.
fn judged(step: Move, after: &Answer) -> Move {
    let gained = |rest: i64| step.points.saturating_add(if step.again { rest } else { -rest });
    let score = after.score.map(gained);
    let outcome = match score {
        Some(score) => Bounds::exact(score).outcome(),
        None if step.again || step.points != 0 => None,
        None => after.outcome.map(|outcome| match outcome {
            Outcome::Draw => Outcome::Draw,
            _ => Outcome::from_win(outcome == Outcome::P),
        }),
    };
    Move { score, outcome, ..step }
}

/// One of the search's choices, by its name.
fn choice<'de, D: Deserializer<'de>, T: FromStr<Err = ParseOptionError>>(
    from: D,
) -> std::result::Result<Option<T>, D::Error> {
    let parse = |name: String| {
        name.parse().map_err(|choices| serde::de::Error::custom(format!("{name:?}: {choices}")))
    };
    Option::deserialize(from)?.map(parse).transpose()
}

fn word(text: &str) -> Result<u64> {
    Ok(parse_number(text)?.to_u64().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_request_cannot_raise_the_limits() {
        let greedy =
            Request { milliseconds: Some(u64::MAX), moves: Some(usize::MAX), ..Request::default() };
        let options = greedy.clone().confined().options(Options::new());
        assert_eq!((options.moves, options.files), (MAX_WINNING_MOVES, false));
        assert_eq!(greedy.confined().time(), Some(Duration::from_secs(10)));
    }
}
