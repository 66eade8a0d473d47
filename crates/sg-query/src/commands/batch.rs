//! One open game that answers position after position.

use sg_core::{Natural, Stop};

use super::guess::beyond::Formulas;
use super::open_games::{OpenGames, note_unused};
use super::solver::Solver;
use super::value::appraise;
use crate::answer::{Answer, Context, Options, Valuation};
use crate::game::{Id, OpenGame, Verdict};
use crate::sum::{self, Sum, Term};
use crate::text::Result;

/// The bytes of a line that a formula may answer untimed.
const SHORT_LINE: usize = 1 << 10;
const LINES_BETWEEN_CHECKS: u64 = 256;

/// One open game that answers position after position.
pub struct Batch<'a> {
    lines_are: Lines<'a>,
    options: &'a Options,
    notes: Vec<String>,
    formulas: Formulas,
    lines: u64,
    stopped: Option<Stop>,
}

/// What the lines of a batch are.
enum Lines<'a> {
    Positions(&'a mut dyn OpenGame),
    /// Each names its own games.
    Requests(&'a mut OpenGames),
}

impl Solver {
    /// Opens a game, to solve many of its positions. With no game, each line is a whole request.
    ///
    /// ```
    /// let mut solver = sg_query::Solver::new(sg_query::Options::new())?;
    /// let mut nim = solver.batch("nim")?;
    /// assert_eq!(nim.solve("3 5 6")?.outcome, Some(sg_core::Outcome::P));
    /// # Ok::<(), sg_query::Error>(())
    /// ```
    pub fn batch(&mut self, game: &str) -> Result<Batch<'_>> {
        self.open_batch(game, false)
    }

    /// The same for [`Batch::value`].
    pub fn batch_of_values(&mut self, game: &str) -> Result<Batch<'_>> {
        self.open_batch(game, true)
    }

    fn open_batch(&mut self, game: &str, wants_values: bool) -> Result<Batch<'_>> {
        let mut cx = Context::new(&self.options);
        cx.wants_values = wants_values;
        let lines_are = if game.trim().is_empty() {
            Lines::Requests(&mut self.open)
        } else {
            let game = self.open.game(game, &cx)?;
            if wants_values {
                sum::check_term(game)?;
            }
            note_unused(game, false, &cx);
            Lines::Positions(game)
        };
        let (options, notes) = (&self.options, cx.take_notes());
        Ok(Batch {
            lines_are,
            options,
            notes,
            formulas: Formulas::default(),
            lines: 0,
            stopped: None,
        })
    }
}

impl Batch<'_> {
    /// Whether a line that starts with `#` is a comment, and not a board whose first cell is
    /// filled, a vertex of that name or a spreadsheet's `#N/A`. To skip one of those would move
    /// every later answer to another line.
    #[doc(hidden)]
    pub fn is_comment(&mut self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
        let Lines::Positions(game) = &mut self.lines_are else {
            return !sg_text::is_failed_cell(line.trim_start());
        };
        let mut cx = Context::new(self.options);
        cx.in_batch = true;
        if sg_text::is_failed_cell(line.trim_start()) || read(*game, line, &cx).is_ok() {
            return false;
        }
        // A board with a fault gets its error, unless it is a good one that was commented out.
        let rest = rest.trim_start_matches('#');
        let has_rows = rest.contains('.') && rest.contains(['/', '|']);
        !(has_rows && is_board(rest)) || read(*game, rest, &cx).is_ok()
    }

    /// Solves a position, written without the game's name. A remark may follow it, after a blank
    /// and `#` or `//`.
    pub fn solve(&mut self, position: &str) -> Result<Answer> {
        // A formula never looks at the limits, so the batch does.
        self.lines += 1;
        if self.lines.is_multiple_of(LINES_BETWEEN_CHECKS) {
            self.check_limits();
        }
        let Options { moves, misere, explain, guess, .. } = *self.options;
        if moves == 0
            && !(misere || explain || guess)
            && position.len() <= SHORT_LINE
            && let Lines::Positions(game) = &self.lines_are
            && let Some(Verdict { outcome, grundy, method }) = game.at_once(position)
        {
            return Ok(Answer {
                grundy: grundy.map(Natural::from),
                ..Answer::proved(outcome, method)
            });
        }
        let mut cx = Context::new(self.options);
        cx.in_batch = true;
        let answer = match &mut self.lines_are {
            Lines::Positions(game) => {
                let answer = answer(*game, &mut self.formulas, position, &cx);
                cx.finish(answer.map_err(|error| error.within(position, 0..position.len())))
            }
            Lines::Requests(open) => {
                let request = request(open, position, &mut cx);
                open.solve(request, cx)
            }
        };
        let is_slow = |answer: &Answer| answer.stopped.is_some() || answer.stats.seconds > 1e-5;
        if answer.as_ref().is_ok_and(is_slow) {
            self.check_limits();
        }
        answer
    }

    /// The value of a position that is written in the same way.
    pub fn value(&mut self, position: &str) -> Result<Valuation> {
        let mut cx = Context::for_values(self.options);
        cx.in_batch = true;
        let valuation = match &mut self.lines_are {
            Lines::Positions(game) => read(*game, position, &cx)
                .and_then(|position| Sum::new(vec![*game], vec![Term { game: 0, position }], &cx))
                .and_then(|mut sum| appraise(&mut sum, &cx)),
            Lines::Requests(open) => {
                let request = request(open, position, &mut cx);
                open.sum(request, &mut cx).and_then(|(mut sum, _)| appraise(&mut sum, &cx))
            }
        };
        self.check_limits();
        valuation.map_err(|error| error.within(position, 0..position.len()))
    }

    fn check_limits(&mut self) {
        self.stopped = self.options.limits.start().spend(0).err();
    }

    /// Whether the deadline has passed or the work was cancelled, so that the batch should end.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// Remarks from opening the game, such as how its file was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Reads a position, which a remark may follow.
fn read(game: &mut dyn OpenGame, line: &str, cx: &Context) -> Result<Id> {
    game.forget_positions();
    game.read(line, cx).or_else(|error| game.read(before_remark(line).ok_or(error)?, cx))
}

/// A whole request, less its remark. What reads as part of the request is no remark.
fn request<'a>(open: &mut OpenGames, line: &'a str, cx: &mut Context) -> &'a str {
    let wants_values = cx.wants_values;
    let before = before_remark(line).filter(|_| open.sum(line, cx).is_err());
    cx.wants_values = wants_values;
    before.unwrap_or(line)
}

fn answer(
    game: &mut dyn OpenGame,
    formulas: &mut Formulas,
    text: &str,
    cx: &Context,
) -> Result<Answer> {
    let position = read(game, text, cx)?;
    if cx.options.guess
        && let Some(guessed) = formulas.solve(&mut Sum::alone(game, position), &[text], cx)?
    {
        return Ok(guessed);
    }
    sum::solve_alone(game, position, cx)
}

fn is_board(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || "#.xXoO/|".contains(c))
}

/// The text before a blank and `#` or `//`. More cells of a board are no remark, nor is a name
/// such as `#2`.
fn before_remark(line: &str) -> Option<&str> {
    let is_sign = |at: usize| {
        let (before, rest) = line.split_at(at);
        let is_apart = before.ends_with(char::is_whitespace) && !before.trim_end().is_empty();
        is_apart && (rest.starts_with('#') || rest.starts_with("//"))
    };
    let mut signs =
        line.match_indices(['#', '/']).map(|(at, _)| at).filter(|&at| is_sign(at)).peekable();
    while let Some(at) = signs.next() {
        let remark = &line[at..signs.peek().copied().unwrap_or(line.len())];
        let starts_row = remark.starts_with('#')
            && remark.trim_start_matches(['#', 'x', 'X', 'o', 'O']).starts_with(['.', '/', '|']);
        if !(is_board(remark)
            || starts_row
            || remark[1..].starts_with(char::is_numeric)
            || sg_text::is_failed_cell(remark))
        {
            return Some(line[..at].trim_end());
        }
    }
    None
}
