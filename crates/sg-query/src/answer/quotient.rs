use serde::Serialize;
use sg_core::{Natural, Stop};
use sg_misere::{Element, Stage};

use crate::text::json;

/// The most heaps whose elements are listed.
const MAX_LISTED: u64 = 100_000;

/// How far a misère quotient is computed, and what comes with it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct QuotientOptions {
    pub(crate) to: Option<u64>,
    pub(crate) genus: Vec<Natural>,
    pub(crate) verify: bool,
}

impl QuotientOptions {
    /// Stops after this heap. By default the work goes on to a proof or a limit, or to heap 100
    /// in a game that is not a subtraction or take-and-break game.
    pub fn to(mut self, last: u64) -> Self {
        self.to = Some(last);
        self
    }

    /// Also finds the genus of this heap.
    pub fn genus(mut self, heap: Natural) -> Self {
        self.genus.push(heap);
        self
    }

    /// Whether the second check of the quotient, by other code, runs to its end. By default it is
    /// left after about a tenth of a second.
    pub fn verify(mut self, verify: bool) -> Self {
        self.verify = verify;
        self
    }
}

/// A game's misère quotient: a commutative monoid, its P-portion, and each heap's element. A sum
/// loses exactly when the product of its heaps is in the P-portion.
///
/// It serialises to the JSON of `grundy quotient`. Elements are words such as `1` and `ab2`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Quotient {
    /// The game, as requests name it.
    pub game: String,
    /// The number of elements.
    #[serde(serialize_with = "json::text")]
    pub order: u64,
    /// The number of elements in the P-portion.
    #[serde(serialize_with = "json::text")]
    pub losing: u64,
    /// The first heap from which the elements repeat.
    #[serde(serialize_with = "json::optional_text")]
    pub preperiod: Option<u64>,
    /// The length of the part that repeats.
    #[serde(serialize_with = "json::optional_text")]
    pub period: Option<u64>,
    /// Whether a period is proved, so that this is the quotient of all heaps.
    pub proved: bool,
    /// The last heap computed. Without a proof, this is the quotient of the heaps up to it.
    #[serde(serialize_with = "json::text")]
    pub heaps: u64,
    /// The generators.
    pub generators: Vec<String>,
    /// The relations of a presentation, each a pair of equal words.
    pub relations: Vec<(String, String)>,
    /// The elements that lose.
    pub p_portion: Vec<String>,
    /// The elements of the heaps from 0, to the end of the first period, and of 100,000 heaps at
    /// most. `None` is a size that is no valid state.
    pub pretending: Vec<Option<String>>,
    /// The heaps at which the quotient grew.
    pub growth: Vec<Growth>,
    /// The genus of each heap that was asked for, in Conway's notation, such as `4^146`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub genus: Vec<String>,
    /// Whether a second check against the rules has ended. One that fails is an error.
    pub verified: bool,
    /// Whether less was done than asked. Then `stopped` or `notes` has the cause.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
    /// The limit that ended the work.
    #[serde(serialize_with = "json::stop", skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// Remarks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The time taken; zero in a survey.
    pub seconds: f64,
}

/// A heap at which a misère quotient grew, and its size from there on.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The heap.
    #[serde(serialize_with = "json::text")]
    pub heap: u64,
    /// The number of elements.
    #[serde(serialize_with = "json::text")]
    pub order: u64,
    /// The number of them that lose.
    #[serde(serialize_with = "json::text")]
    pub losing: u64,
}

impl Growth {
    pub(crate) fn of(stage: Stage) -> Self {
        Self { heap: stage.heap, order: stage.order as u64, losing: stage.losing as u64 }
    }
}

impl Quotient {
    /// `listed` has the elements of the game's heaps, unless they are the quotient's own.
    pub(crate) fn of(
        game: &str,
        found: &sg_misere::Quotient,
        listed: Option<&[Option<Element>]>,
    ) -> Self {
        let names: Vec<_> = found.elements().map(|element| found.name(element)).collect();
        let name = |element: Element| names[element.index()].clone();
        let p_portion: Vec<_> =
            found.elements().filter(|&it| found.is_losing(it)).map(name).collect();
        let heaps =
            listed.map_or(found.last_heap(), |listed| listed.len().saturating_sub(1) as u64);
        let distinct = found.period().map_or(heaps + 1, |found| found.preperiod + found.period);
        let element = |heap: u64| match listed {
            Some(listed) => *listed.get(heap as usize)?,
            None => found.heap(heap),
        };
        let cut = format!("The elements of the first {MAX_LISTED} heaps are listed.");
        Self {
            game: game.into(),
            order: found.order() as u64,
            losing: p_portion.len() as u64,
            preperiod: found.period().map(|found| found.preperiod),
            period: found.period().map(|found| found.period),
            proved: found.period().is_some(),
            heaps,
            generators: found.generators().iter().copied().map(name).collect(),
            relations: found.relations(),
            p_portion,
            pretending: (0..distinct.min(MAX_LISTED)).map(|heap| element(heap).map(name)).collect(),
            growth: found.stages().iter().map(|&stage| Growth::of(stage)).collect(),
            notes: (distinct > MAX_LISTED).then_some(cut).into_iter().collect(),
            ..Self::default()
        }
    }
}
