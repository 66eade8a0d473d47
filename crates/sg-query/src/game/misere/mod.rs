//! Misère play by search or by a quotient, for one game or for several side by side.

mod numbered;
mod race;

use std::ops::ControlFlow::{Break, Continue};

use sg_core::{Error, Game, Outcome, for_each_option};
use sg_misere::{Element, Quotient};

pub(crate) use self::numbered::{Failure, Numbered};
use self::race::Race;
use crate::answer::{Answer, Context, Table};
use crate::text::{self, Result, columns};

pub(crate) const METHOD: &str = "misère search";
pub(crate) const BY_QUOTIENT: &str = "the misère quotient";

/// The most losing elements that an explanation lists.
const MAX_LISTED: usize = 12;

/// A term of a sum, and the parts that the search knows it by.
pub(crate) type Term<P> = (P, Vec<P>);

/// Solves a sum. The first `most` winning moves come by term, each as its place among the legal
/// moves there.
pub(crate) fn search<G: Game>(
    game: &G,
    terms: &[Term<G::Position>],
    most: usize,
    cx: &Context,
    describe: impl Fn(Error<G::Position>) -> text::Error,
) -> Result<(Answer, Vec<Vec<usize>>)> {
    let mut race = Race::new(game, false);
    let whole: Vec<_> = terms.iter().flat_map(|term| &term.1).cloned().collect();
    let outcome = race.outcome(&whole, &cx.budget).map_err(&describe)?;
    let mut answer = Answer::proved(outcome, METHOD);
    if race.numbered.quotient().order() > 1 && race.numbered.element(&whole).is_some() {
        answer.method = BY_QUOTIENT;
        if cx.options.explain {
            let row =
                |(place, part)| Some((format!("part {}", place + 1), race.numbered.element(part)?));
            let rows = whole.chunks(1).enumerate().filter_map(row).collect();
            answer.explanation = explain(race.numbered.quotient(), rows);
        }
    }
    let mut outcome = |without: usize, with: &[G::Position]| {
        let others = terms.iter().enumerate().filter(|&(place, _)| place != without);
        let parts: Vec<_> = others.flat_map(|(_, term)| &term.1).chain(with).cloned().collect();
        let outcome = race.outcome(&parts, &cx.budget).map_err(&describe)?;
        // A solver that answers from its table never looks at the clock.
        Ok::<_, text::Error>((outcome, cx.budget.spend(1)))
    };
    let (mut winning, mut room) = (Vec::new(), most);
    for (place, (term, _)) in terms.iter().enumerate() {
        if answer.outcome == Some(Outcome::P) || room == 0 || answer.stopped.is_some() {
            break;
        }
        let (mut found, mut tried) = (Vec::new(), 0);
        let end = for_each_option(game, term, |_, to| {
            let in_time = outcome(place, to).and_then(|(outcome, in_time)| {
                found.extend((outcome == Outcome::P).then_some(tried));
                if found.len() == room { Ok(()) } else { Ok(in_time?) }
            });
            tried += 1;
            if in_time.is_err() || found.len() == room { Break(in_time) } else { Continue(()) }
        });
        let end = end.map_err(|error| describe(Error::Rule(term.clone(), error)));
        answer.unless_stopped(end.and_then(|end| end.break_value().unwrap_or(Ok(()))))?;
        room -= found.len();
        winning.push(found);
    }
    Ok((answer, winning))
}

/// Fills a table with misère Grundy values. `parts` gives those of a cell's position, if any.
pub(crate) fn table<G: Game>(
    game: &G,
    table: &mut Table,
    cx: &Context,
    mut parts: impl FnMut(&[u64]) -> Result<Option<Vec<G::Position>>>,
    describe: impl Fn(Error<G::Position>) -> text::Error,
) -> Result<()> {
    let (mut race, budget) = (Race::new(game, true), cx.limits().start());
    table.fill(cx, |cell| {
        parts(cell)?.map(|parts| race.value(&parts, &budget)).transpose().map_err(&describe)
    })
}

/// Named elements over their product, and what that means.
pub(crate) fn explain(quotient: &Quotient, parts: Vec<(String, Element)>) -> String {
    let product = parts.iter().fold(Element::IDENTITY, |all, part| quotient.product(all, part.1));
    let (count, most) = (parts.len(), columns::MAX_ROWS);
    let row = |(name, element)| vec![name, quotient.name(element)];
    let mut rows: Vec<_> = parts.into_iter().take(most).map(row).collect();
    rows.extend((count > most).then(|| vec![format!("and {} more", count - most)]));
    let verdict = match quotient.is_losing(product) {
        true => "in P, and every move leaves P",
        false => "not in P, and a winning move leads into P",
    };
    rows.push(vec!["product".to_owned(), quotient.name(product), verdict.to_owned()]);
    format!("{}\n\n{}", describe(quotient), columns::align(&rows))
}

/// How the quotient tells who wins.
pub(crate) fn describe(quotient: &Quotient) -> String {
    let mut losing = quotient.elements().filter(|&element| quotient.is_losing(element));
    let mut names: Vec<_> =
        losing.by_ref().take(MAX_LISTED).map(|lost| quotient.name(lost)).collect();
    names.extend(losing.next().map(|_| "…".to_owned()));
    let period = quotient.period().map_or(String::new(), |found| {
        let sg_misere::Period { preperiod, period, .. } = found;
        format!(
            "\nThe elements are proved to repeat with period {period} from heap {preperiod} on."
        )
    });
    format!(
        "In misère play a sum is the product of its parts in the misère quotient, of order {}.\n\
         It loses exactly when that lies in P = {{{}}}.{period}",
        quotient.order(),
        names.join(", ")
    )
}
