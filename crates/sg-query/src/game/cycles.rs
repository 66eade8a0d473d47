//! Methods and explanations for games whose play can repeat.

use sg_core::Outcome;
use sg_graph::Play;

use crate::answer::{Answer, Context};
use crate::text::columns::{self, MAX_ROWS, counted, short};

pub(crate) const RETROGRADE: &str = "retrograde analysis";
pub(crate) const SMITH: &str = "Smith's generalised values";

const NOTATION: &str = "\
Play can repeat. A number is a Grundy value; a part marked ∞ equals no Nim heap,
and lists the Grundy values that one move can reach.";

pub(crate) fn play(cx: &Context) -> Play {
    if cx.options.misere { Play::Misere } else { Play::Normal }
}

/// Each move, given with the outcome and the distance that it leaves to the opponent.
pub(crate) fn explain_options(
    options: impl ExactSizeIterator<Item = (String, Outcome, Option<u32>)>,
) -> String {
    columns::first_rows(options.map(|(label, outcome, distance)| {
        let moves = counted(distance.map_or(0, u64::from) + 1, "move");
        let result = match outcome {
            Outcome::P => format!("wins in {moves}"),
            Outcome::N => format!("loses in {moves}"),
            Outcome::Draw => "draws".to_owned(),
        };
        vec![short(label), result]
    }))
}

/// Why a position that was solved as one game has its outcome, below the given `evidence`.
pub(crate) fn explain_alone(evidence: String, answer: &Answer, cx: &Context) -> String {
    let reason = match (answer.outcome, answer.distance) {
        (_, Some(0)) if cx.options.misere => "There is no move, and in misère play that wins.",
        (_, Some(0)) => "There is no move.",
        (Some(Outcome::N), _) => {
            "Some move leaves the opponent a loss, and the one listed first makes sure of the end."
        }
        (Some(Outcome::P), _) => "Every move leaves the opponent a win.",
        _ => "No move wins, but not every move loses: best play goes on for ever.",
    };
    let value = answer.exits.as_ref().map(|exits| {
        let reach = if exits.is_empty() { "no Grundy value" } else { "only these Grundy values" };
        format!(
            "\nThe position equals no Nim heap. Its value is {}: a move reaches {reach}.",
            infinite(exits)
        )
    });
    let gap = if evidence.is_empty() { "" } else { "\n\n" };
    format!("{evidence}{gap}{reason}{}", value.unwrap_or_default())
}

/// The named values of the parts of a sum, over the value in `answer`.
pub(crate) fn explain_sum(
    parts: impl ExactSizeIterator<Item = (String, String)>,
    answer: &Answer,
) -> String {
    let hidden = parts.len().saturating_sub(MAX_ROWS);
    let mut rows: Vec<_> =
        parts.take(MAX_ROWS).map(|(name, value)| vec![short(name), short(value)]).collect();
    rows.extend((hidden > 0).then(|| vec![format!("and {hidden} more")]));
    let (total, verdict) = match (&answer.exits, answer.outcome) {
        (Some(exits), Some(Outcome::N)) => (infinite(exits), "a move reaches zero, and wins"),
        (Some(exits), _) => (infinite(exits), "no move reaches zero, so play goes on for ever"),
        (None, Some(Outcome::P)) => {
            ("0".to_owned(), "zero, and the opponent can restore that until the end")
        }
        (None, _) => (
            answer.grundy.iter().map(short).collect(),
            "not zero, and a winning move makes it zero",
        ),
    };
    rows.push(vec!["sum".to_owned(), total, verdict.to_owned()]);
    format!("{NOTATION}\n\n{}", columns::align(&rows))
}

fn infinite(exits: &[String]) -> String {
    short(format!("∞{{{}}}", exits.join(",")))
}
