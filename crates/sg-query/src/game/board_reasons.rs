//! Why an impartial board has its value, from what the search has already proved.

use sg_core::{Game, Natural};

use super::at::{self, At};
use super::notation::Notation;
use super::theorem::Theorem;
use crate::answer::{Context, MoveList};
use crate::text::Result;
use crate::text::columns::{self, indented, short};

/// The most lower values for which a move is shown.
const MAX_WITNESSES: u64 = 8;

/// The board, and the reason for its value, or else for its outcome.
pub(super) fn normal<G: Game + Notation<G::Position, G::Move>>(
    search: &mut impl Theorem<G>,
    at: At<G>,
    value: Option<u64>,
) -> Result<String> {
    let At { game, position, cx } = at;
    let parts = at::parts(game, position);
    let argument = game.known_outcome(position).map(|outcome| game.argument(position, outcome));
    let mut evidence = |value| match parts.len() {
        1 => witnesses(value, &mut |lower, list| search.moves_to(at, lower, list), cx),
        count => {
            let keys: Vec<_> = parts.iter().map(|part| game.canonical(part.clone())).collect();
            let mut valued = |i| Ok((game.write(&parts[i]), search.value(at.with(&parts[i]))?));
            regions(count, &|i, j| keys[i] == keys[j], &mut valued)
        }
    };
    paragraphs(&game.picture(position), parts.len(), argument, value, &mut evidence, cx)
}

/// `argument` is the game's own for the outcome, and `evidence` shows why the value is as given.
fn paragraphs(
    picture: &str,
    parts: usize,
    argument: Option<&str>,
    value: Option<u64>,
    evidence: &mut dyn FnMut(u64) -> Result<String>,
    cx: &Context,
) -> Result<String> {
    let mut paragraphs = vec![indented(picture)];
    paragraphs.extend(argument.filter(|_| parts > 0).map(str::to_owned));
    let by_search = argument.is_none();
    match value {
        _ if parts == 0 => paragraphs.push("There is no move left.".to_owned()),
        Some(0) if !by_search => {}
        Some(0) if parts == 1 || cx.options.search.weak => {
            paragraphs.push("The search found a winning reply to every move.".to_owned());
        }
        Some(value) if !cx.options.search.weak => paragraphs.push(evidence(value)?),
        _ if by_search => {
            paragraphs.push("The search found a move after which every reply loses.".to_owned());
        }
        _ => {}
    }
    Ok(paragraphs.join("\n\n").trim_start_matches('\n').to_owned())
}

pub(super) fn misere(picture: &str) -> String {
    let reason = "In misère play the last move loses, and Grundy values do not add.\n\
                  The whole board was searched as one game.";
    format!("{}\n\n{reason}", indented(picture))
}

/// A move to each lower value.
fn witnesses(
    value: u64,
    moves_to: &mut dyn FnMut(&Natural, &mut MoveList) -> Result<()>,
    cx: &Context,
) -> Result<String> {
    let mut rows = Vec::new();
    for lower in 0..value.min(MAX_WITNESSES) {
        let mut list = MoveList::new(1, 0, cx);
        moves_to(&lower.into(), &mut list)?;
        for step in list.finish(|_, step| step) {
            rows.push(vec![step.label, short(step.to), format!("value {lower}")]);
        }
    }
    if value > MAX_WITNESSES {
        rows.push(vec![format!("and {} more", value - MAX_WITNESSES)]);
    }
    let mex = format!("A move reaches each value below {value}, and none reaches {value}.");
    Ok(format!("{mex}\n\n{}", columns::align(&rows)))
}

/// The values of `count` independent regions, and their XOR.
fn regions(
    count: usize,
    are_equal: &dyn Fn(usize, usize) -> bool,
    valued: &mut dyn FnMut(usize) -> Result<(String, Natural)>,
) -> Result<String> {
    let twins = |region| (0..count).filter(|&other| are_equal(region, other)).count();
    // The search never needed the values of equal regions, which may be far beyond reach.
    let single = (0..count).filter(|&region| twins(region) % 2 == 1);
    let values = single.map(valued).collect::<Result<Vec<_>>>()?;
    let mut text = "The regions are independent, and each equals a Nim heap.".to_owned();
    if let paired @ 1.. = count - values.len() {
        text += &format!("\n{paired} of them are equal in pairs, which cancel.");
    }
    Ok(if values.is_empty() { text } else { format!("{text}\n\n{}", columns::xor(values)) })
}
