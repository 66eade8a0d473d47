//! The text of a request: `GAME POSITION`, or several with `+` between them.

use std::ops::Range;

use super::argument;
use super::error::{Error, Result};
use super::numbers::ascii;

const MAX_TERMS: usize = 10_000;

/// The game whose positions are expressions, such as `{2|0} + ^`.
pub(crate) const FORM: &str = "form";

/// Where one game and its position lie in a request.
#[derive(Clone, Debug)]
pub(crate) struct Spans {
    pub(crate) game: Range<usize>,
    pub(crate) position: Range<usize>,
    /// The position with the blanks around it, which on a board may be empty cells.
    pub(crate) padded: Range<usize>,
    /// Whether the position is an expression, with no game's name before it.
    is_bare: bool,
}

impl Spans {
    /// The word that names the game.
    pub(crate) fn word<'a>(&self, request: &'a str) -> &'a str {
        if self.is_bare { FORM } else { &request[self.game.clone()] }
    }
}

/// How the game that a word names is written, such as `mnk:M,N,K`.
pub(crate) type Syntax = fn(&str) -> Option<&'static str>;

/// The terms of a request. With `for_values`, a number at its start is a value, and not a
/// position whose game was forgotten.
pub(crate) fn split(request: &str, for_values: bool, syntax: Syntax) -> Result<Vec<Spans>> {
    let locate = |error: Error| error.within(request, 0..request.len());
    let mut terms = Vec::new();
    let mut start = 0;
    loop {
        let is_bare = is_expression(&request[start..], for_values && start == 0, syntax);
        let (game, after) = if is_bare {
            (start..start, start)
        } else {
            game_word(request, start, syntax).map_err(locate)?
        };
        let form = syntax(&request[game.clone()]);
        let plus = if is_bare || form == Some(FORM) {
            next_game(request, after, syntax)
        } else {
            next_plus(request, after, form.is_some_and(|it| it.ends_with(".py")), syntax)
        };
        let end = plus.as_ref().map_or(request.len(), |plus| plus.start);
        // One blank parts the position from its game, and one from the plus sign.
        let padded =
            request[after..end].strip_prefix(char::is_whitespace).unwrap_or(&request[after..end]);
        let padded = end - padded.len()..end - usize::from(plus.is_some() && padded.ends_with(' '));
        terms.push(Spans { game, position: trimmed(request, after..end), padded, is_bare });
        let Some(plus) = plus else { return Ok(terms) };
        if terms.len() == MAX_TERMS {
            return Err(locate(
                Error::new(format!("a sum has at most {MAX_TERMS} terms")).at(plus),
            ));
        }
        start = plus.end;
    }
}

/// Whether `text` starts with a value, and not with a game's name.
fn is_expression(text: &str, may_be_heap: bool, syntax: Syntax) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let name = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let is_value = match word.chars().next().map(ascii) {
        None | Some('"' | '\'' | '[') => false,
        Some(_) if !name.is_empty() => {
            name.chars().all(|c| c == 'v')
                || ["tiny", "miny", "cool", "heat", "reduced"].contains(&&*name)
        }
        Some(first) if first.is_numeric() || "+-(.".contains(first) => {
            may_be_heap || word.contains(['{', '|', '/', '*', '±']) || word.starts_with("+-")
        }
        Some(_) => true,
    };
    is_value && syntax(word).is_none()
}

/// The next plus sign that a game follows. An expression has others of its own.
fn next_game(request: &str, start: usize, syntax: Syntax) -> Option<Range<usize>> {
    let signs = request[start..].match_indices(|c| ascii(c) == '+');
    signs.map(|(at, sign)| start + at..start + at + sign.len()).find(|plus| {
        let next = request[plus.end..]
            .trim_start()
            .split(|c: char| c.is_whitespace() || ascii(c) == '+')
            .next();
        // A misspelt game gets the error of a game.
        let is_name = |word: &str| {
            word.starts_with(char::is_alphabetic) && !is_expression(word, true, syntax)
        };
        next.is_some_and(|word| {
            word.starts_with(['"', '\'']) || syntax(word).is_some() || is_name(word)
        })
    })
}

/// The game's name that follows `start`, and where the text after it begins.
fn game_word(request: &str, start: usize, syntax: Syntax) -> Result<(Range<usize>, usize)> {
    let start = trimmed(request, start..request.len()).start;
    let rest = &request[start..];
    match rest.chars().next() {
        None => Err(Error::new("a game is missing")
            .coded("game-missing")
            .at(start..start)
            .with_hint("write a game and its position, as in `nim 3 4 5`")),
        Some(quote @ ('"' | '\'')) => match rest[1..].find(quote) {
            Some(length) => Ok((start + 1..start + 1 + length, start + length + 2)),
            None => {
                Err(Error::new("this quote is never closed").coded("unclosed").at(start..start + 1))
            }
        },
        Some(_) => {
            let word = rest.split(char::is_whitespace).next().unwrap_or_default();
            let end = start
                + syntax(word).map_or(word.len(), |syntax| argument::end(rest, word.len(), syntax));
            Ok((start..end, end))
        }
    }
}

/// The next plus sign that parts two terms: it stands alone, or a game follows it.
/// The one in `1e9+7` does not, nor one in quotes where the position `has_strings`.
fn next_plus(
    request: &str,
    start: usize,
    has_strings: bool,
    syntax: Syntax,
) -> Option<Range<usize>> {
    let (mut quote, mut is_escaped) = (None, false);
    let signs = request[start..].char_indices().filter(|&(_, c)| {
        match quote {
            _ if std::mem::take(&mut is_escaped) => {}
            Some(_) if c == '\\' => is_escaped = true,
            Some(open) if c == open => quote = None,
            None if has_strings && matches!(c, '"' | '\'') => quote = Some(c),
            _ => {}
        }
        quote.is_none() && ascii(c) == '+'
    });
    signs.map(|(at, sign)| start + at..start + at + sign.len_utf8()).find(|plus| {
        let (before, after) = (&request[..plus.start], &request[plus.end..]);
        let spaced = after.is_empty() || after.starts_with(char::is_whitespace);
        let next = after.trim_start().split(|c: char| c.is_whitespace() || ascii(c) == '+').next();
        (spaced && before.ends_with(char::is_whitespace)) || next.and_then(syntax).is_some()
    })
}

fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    let start = span.end - text[span.clone()].trim_start().len();
    start..start + text[span].trim().len()
}

/// A game's name as a shell and a request both read it: in quotes, if it needs them.
pub(crate) fn spelled(name: &str) -> String {
    match (name.contains('\''), name.contains(|c: char| c.is_whitespace() || c == '"')) {
        (true, _) => format!("\"{name}\""),
        (false, true) => format!("'{name}'"),
        (false, false) => name.to_owned(),
    }
}

/// A position with its game's name before it.
pub(crate) fn named(game: &str, position: &str) -> String {
    let game = spelled(game);
    if position.is_empty() { game } else { format!("{game} {position}") }
}
