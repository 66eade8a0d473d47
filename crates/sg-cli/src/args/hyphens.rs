//! Arguments that start with a hyphen, and are no options.

use std::ffi::OsString;

use clap::Command;

/// Stands before an argument that only looks like an option. No real argument can hold it.
pub(super) const NO_OPTION: char = '\0';

/// The program's arguments. A board whose empty cells are hyphens is marked as no option, and so
/// is a negative value, unless it belongs to the option before it, which `cli` tells.
pub(crate) fn all(cli: fn() -> Command) -> impl Iterator<Item = OsString> {
    let (mut reads_values, mut previous) = (false, String::new());
    std::env::args_os().map(move |argument| {
        let text = argument.to_str().unwrap_or_default();
        let is_marked =
            is_board(text) || reads_values && is_negative(text) && !takes_value(cli, &previous);
        reads_values |= ["value", "solve", "play"].contains(&text);
        text.clone_into(&mut previous);
        if is_marked { format!("{NO_OPTION}{text}").into() } else { argument }
    })
}

fn is_board(text: &str) -> bool {
    let cells = text.split([' ', ';']).next().unwrap_or_default();
    text.starts_with('-') && cells.len() > 2 && cells.chars().all(|c| "-xXoO*./|".contains(c))
}

/// Whether the text is a partizan expression with a minus sign, such as `-1/2` or `-v*`.
fn is_negative(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('-') else { return false };
    let functions = ["tiny(", "miny(", "cool(", "heat(", "reduced("];
    rest.starts_with(|c: char| c == 'v' || c != '-' && !c.is_ascii_alphabetic())
        || functions.iter().any(|name| rest.to_lowercase().starts_with(name))
}

/// Whether `word` is an option whose value follows it.
fn takes_value(cli: fn() -> Command, word: &str) -> bool {
    word.strip_prefix("--").is_some_and(|long| {
        cli()
            .get_subcommands()
            .flat_map(Command::get_arguments)
            .any(|arg| arg.get_long() == Some(long) && arg.get_action().takes_values())
    })
}
