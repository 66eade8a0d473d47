//! From a game's name to its rules.

use super::info::GameInfo;
use crate::answer::site::{FOR_SITE, HEAPS_ONLY};
use crate::answer::{Context, no_files};
use crate::game::Opened;
use crate::text::numbers::ascii;
use crate::text::terms::{self, Spans};
use crate::text::{Error, Result, quoted};

/// In the order of `grundy games`. As a constant, each crate that listed it would compile games again.
static GAMES: &[GameInfo] = &[
    super::nim::GAME,
    super::take::GAME,
    super::staircase::GAME,
    super::wythoff::GAME,
    heavy(super::fraenkel::GAME),
    heavy(super::moore::GAME),
    heavy(super::lasker::GAME),
    heavy(super::fibonacci::GAME),
    heavy(super::coins::GAME),
    heavy(super::ends::GAME),
    super::heap::SUBTRACT,
    super::heap::OCTAL,
    super::heap::HEX,
    super::heap::KAYLES,
    super::heap::DAWSONS_KAYLES,
    super::heap::GRUNDYS_GAME,
    heavy(super::mnk::TIC_TAC_TOE),
    heavy(super::mnk::GAME),
    heavy(super::connect4::GAME),
    heavy(super::tree::GAME),
    heavy(super::cram::GAME),
    heavy(super::chomp::GAME),
    heavy(super::domineering::GAME),
    heavy(super::othello::GAME),
    heavy(super::kalah::GAME),
    heavy(super::dots::GAME),
    heavy(super::hexboard::GAME),
    heavy(super::breakthrough::GAME),
    heavy(super::partizan::CLOBBER),
    heavy(super::partizan::NOGO),
    heavy(super::partizan::AMAZONS),
    heavy(super::partizan::TOADS),
    heavy(super::partizan::COL),
    heavy(super::partizan::SNORT),
    heavy(super::partizan::STALKS),
    heavy(super::partizan::FORM),
    on_file(super::graph::GAME),
    on_file(super::graph::HACKENBUSH),
    #[cfg(feature = "rules")]
    heavy(super::rule::GAME),
];

/// A game that the site's small build lacks keeps its name, so that a request is split alike.
const fn heavy(game: GameInfo) -> GameInfo {
    if !HEAPS_ONLY {
        return game;
    }
    GameInfo { open: |_, _| Err(Error::new("this build has only heaps").coded("left-out")), ..game }
}

/// A game that is read from a file, which the site never opens.
const fn on_file(game: GameInfo) -> GameInfo {
    if !FOR_SITE {
        return game;
    }
    GameInfo { open: |_, _| Err(no_files()), ..game }
}

/// Every game that requests can name.
pub fn games() -> impl Iterator<Item = &'static GameInfo> {
    GAMES.iter()
}

/// Opens the game that `word` names, such as `take:3` or `rule.py`.
pub(crate) fn open(word: &str, cx: &Context) -> Result<Opened> {
    let (game, argument) = find(word).ok_or_else(|| unknown(word))?;
    let argument = if game.syntax.contains("FILE") { argument } else { argument.trim_start() };
    let start = word.len() - argument.len();
    let form = || format!("write {}, as in `{}`", game.syntax, game.example);
    if argument.is_empty() && game.syntax.contains(':') && !game.syntax.contains("[:") {
        let message = format!("{} needs an argument after a colon", game.name);
        return Err(Error::new(message)
            .coded("argument-missing")
            .about(game.name)
            .about(game.example)
            .with_hint(form()));
    }
    if !argument.is_empty() && start > 0 && !game.syntax.contains(':') {
        let message = format!("{} takes no argument after a colon", game.name);
        return Err(Error::new(message)
            .coded("no-argument")
            .about(game.name)
            .at(start..word.len())
            .with_hint(form()));
    }
    (game.open)(argument, cx).map_err(|error| error.shifted(start))
}

/// The game that `word` names, and its argument. A rule file's argument is the whole word.
pub(crate) fn find(word: &str) -> Option<(&'static GameInfo, &str)> {
    let (name, argument) = split(word);
    let name = folded(name);
    let named = games().find(|game| folded(game.name) == name).map(|game| (game, argument));
    let is_python = word.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("py"));
    named.or_else(|| {
        games().find(|game| is_python && game.syntax.ends_with(".py")).map(|game| (game, word))
    })
}

fn split(word: &str) -> (&str, &str) {
    word.split_once(|c| ascii(c) == ':').unwrap_or((word, ""))
}

/// A name without its case and punctuation, so that `Tic-Tac-Toe` is `tictactoe`.
fn folded(name: &str) -> String {
    let letters = name.chars().take(64).map(ascii).filter(|c| !matches!(c, '-' | '_' | '\'' | '’'));
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

fn unknown(word: &str) -> Error {
    let name = split(word).0;
    let typed = folded(name);
    let likeness =
        |game: &'static GameInfo| (strsim::jaro_winkler(&typed, &folded(game.name)), game);
    let nearest = games().map(likeness).max_by(|a, b| a.0.total_cmp(&b.0));
    let error = Error::new(format!("there is no game {}", quoted(name))).at(0..name.len());
    let error = error.coded("no-such-game").about(quoted(name));
    match nearest {
        Some((likeness, game)) if likeness > 0.8 => {
            error.with_hint(format!("did you mean `{}`?", game.syntax)).about(game.syntax)
        }
        _ if name.trim_start_matches('-').starts_with(char::is_numeric) => {
            let [heap, number] = ["nim", "form"].map(|game| quoted(&format!("{game} {name}")));
            error.with_hint(format!(
                "a position follows its game, as in {heap}; the value itself is {number}"
            ))
        }
        _ => error.with_hint("`grundy games` lists the games"),
    }
}

/// Where each game and its position lie in a request.
pub(crate) fn terms(request: &str, for_values: bool) -> Result<Vec<Spans>> {
    terms::split(request, for_values, |word| Some(find(word)?.0.syntax))
}

/// Joins a command line's words into a request, and quotes a file name that has spaces.
///
/// ```
/// assert_eq!(sg_query::join_request(&["nim", "3 4", "5"]), "nim 3 4 5");
/// ```
#[doc(hidden)]
pub fn join_request(words: &[impl AsRef<str>]) -> String {
    let word = |word: &str| match find(word) {
        Some((game, path)) if game.syntax.contains("FILE") && is_one_path(word, path) => {
            terms::spelled(word)
        }
        _ => word.to_owned(),
    };
    words.iter().map(|each| word(each.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Whether `word` is a game's file, and not a whole request in one word.
fn is_one_path(word: &str, path: &str) -> bool {
    let first = word.split_whitespace().next().unwrap_or_default();
    std::path::Path::new(path).exists() || find(first).is_none()
}
