//! Arguments that several commands share.

mod graph;
mod hyphens;
mod limits;
mod rule;
mod search;

pub(crate) use hyphens::all;
pub(crate) use limits::{LimitArgs, duration};
pub(crate) use search::SearchArgs;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sg_core::{Limits, Natural};
use sg_query::{Options, Side};

use self::hyphens::NO_OPTION;
use crate::console::Console;

/// The game, how its files are read, and the limits of the work.
#[derive(Args)]
pub(crate) struct RequestArgs {
    /// The game (see `grundy games`), and its position where the command takes one
    #[arg(value_name = "GAME", allow_negative_numbers = true)]
    words: Vec<String>,

    #[command(flatten)]
    rule: rule::RuleArgs,

    #[command(flatten)]
    graph: graph::GraphArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl RequestArgs {
    /// The words as one request.
    pub(crate) fn request(&self) -> String {
        let words: Vec<_> =
            self.words.iter().map(|word| word.trim_start_matches(NO_OPTION)).collect();
        self.rule.request(sg_query::join_request(&words))
    }

    pub(crate) fn options(&self, console: &Console) -> Options {
        self.limits.options(console).rule(self.rule.options()).graph(self.graph.options())
    }
}

/// The same with how the game is played.
#[derive(Args)]
pub(crate) struct GameArgs {
    /// The last move loses
    #[arg(long)]
    misere: bool,

    /// Who moves, where the sides have moves of their own [default: left]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = side())]
    turn: Option<Side>,

    #[command(flatten)]
    request: RequestArgs,
}

impl GameArgs {
    pub(crate) fn request(&self) -> String {
        self.request.request()
    }

    pub(crate) fn limits(&self, console: &Console) -> Limits {
        self.request.limits.limits(console)
    }

    pub(crate) fn options(&self, console: &Console) -> Options {
        let options = self.request.options(console).misere(self.misere);
        if let Some(side) = self.turn { options.turn(side) } else { options }
    }
}

fn side() -> impl TypedValueParser<Value = Side> {
    let named = |name: String| Side::BOTH[usize::from(name.eq_ignore_ascii_case("right"))];
    PossibleValuesParser::new(Side::BOTH.map(Side::as_str)).map(named)
}

/// Reads an option's value as a number in any form that a position allows.
pub(crate) fn natural(text: &str) -> Result<Natural, String> {
    sg_query::parse_number(text).map_err(|error| error.to_string())
}

/// The same for a number that must fit a machine word.
pub(crate) fn number<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let word = natural(text)?.to_u64();
    word.and_then(|word| T::try_from(word).ok()).ok_or("the number is too large".into())
}
