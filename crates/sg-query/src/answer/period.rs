use std::path::PathBuf;

use serde::Serialize;
use sg_core::{Natural, Stop};
use sg_heap::{Conjecture, Finding, Rules, Sequence};

use crate::text::json;

/// How far a search for a period goes, and where its proof is written.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PeriodOptions {
    pub(crate) to: Option<u64>,
    pub(crate) certificate: Option<PathBuf>,
}

impl PeriodOptions {
    /// Stops after this heap. By default the search goes on to a proof or a limit.
    pub fn to(mut self, last: u64) -> Self {
        self.to = Some(last);
        self
    }

    /// Writes the proof, if there is one, for [`Solver::verify`](crate::Solver::verify).
    pub fn certificate(mut self, path: impl Into<PathBuf>) -> Self {
        self.certificate = Some(path.into());
        self
    }
}

/// What is known of a heap game's period: g(n + `period`) = g(n) + `saltus` for n ≥ `preperiod`.
///
/// It serialises to the JSON of `grundy period`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The game, as requests name it.
    pub game: String,
    /// The first heap of the part that repeats. `None` where no pattern shows.
    #[serde(serialize_with = "json::optional_text")]
    pub preperiod: Option<Natural>,
    /// The length of the part that repeats. `None` where no pattern shows.
    #[serde(serialize_with = "json::optional_text")]
    pub period: Option<Natural>,
    /// What the values gain in a period.
    #[serde(serialize_with = "json::optional_text")]
    pub saltus: Option<Natural>,
    /// Whether the period is proved. Otherwise it is only a pattern in the heaps computed.
    pub proved: bool,
    /// The theorem behind a proof.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub method: &'static str,
    /// How many heaps, from heap 0, the theorem was applied to. A formula needs none.
    #[serde(serialize_with = "json::optional_text", skip_serializing_if = "Option::is_none")]
    pub proof_heaps: Option<u64>,
    /// The first values of the part that is proved to repeat, up to 60 of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cycle: Vec<u64>,
    /// The figures of the heaps computed.
    #[serde(flatten)]
    pub record: Option<Record>,
    /// The limit that ended the search.
    #[serde(serialize_with = "json::stop", skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// Remarks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The time taken; zero in a survey.
    pub seconds: f64,
}

const CYCLE_SHOWN: u64 = 60;

/// The figures by which runs are compared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// How many heaps are done, from heap 0.
    #[serde(serialize_with = "json::text")]
    pub heaps: u64,
    /// The largest value.
    #[serde(serialize_with = "json::text")]
    pub largest: u64,
    /// The first heap with the largest value.
    #[serde(serialize_with = "json::text")]
    pub largest_at: u64,
    /// The last heap of value zero.
    #[serde(serialize_with = "json::text")]
    pub last_zero: u64,
    /// The mask of the best sparse space, in a game whose moves leave up to two heaps.
    #[serde(serialize_with = "json::optional_text", skip_serializing_if = "Option::is_none")]
    pub mask: Option<u64>,
    /// Whether a heap's parity counts as one more bit of the mask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask_uses_parity: Option<bool>,
    /// How many heaps, from heap 1, are rare under the mask.
    #[serde(serialize_with = "json::optional_text", skip_serializing_if = "Option::is_none")]
    pub rare_heaps: Option<u64>,
    /// The last rare heap.
    #[serde(serialize_with = "json::optional_text", skip_serializing_if = "Option::is_none")]
    pub last_rare: Option<u64>,
}

impl Period {
    /// A period that `method` proves.
    pub(crate) fn proved(
        game: &str,
        preperiod: Natural,
        period: Natural,
        method: &'static str,
    ) -> Self {
        let (preperiod, period, saltus) = (Some(preperiod), Some(period), Some(Natural::ZERO));
        Self {
            game: game.into(),
            preperiod,
            period,
            saltus,
            proved: true,
            method,
            ..Self::default()
        }
    }

    /// All that a sequence has shown.
    pub(crate) fn of(game: &str, sequence: &Sequence, stopped: Option<Stop>) -> Self {
        let known = match sequence.period() {
            Some(found) => {
                let heaps = found.preperiod..found.preperiod + found.period.min(CYCLE_SHOWN);
                let cycle = heaps.filter_map(|heap| Some(sequence.known_value(heap)?.0)).collect();
                Self { cycle, ..Self::by_theorem(game, sequence.rules(), found) }
            }
            None => Self::open(game, sequence.conjecture()),
        };
        Self { record: Some(sequence.record().into()), stopped, ..known }
    }

    pub(crate) fn by_theorem(game: &str, rules: &Rules, found: sg_heap::Period) -> Self {
        let method = match rules.most_parts() {
            _ if found.proof_heaps == 0 => "the formula for one range of amounts",
            _ if found.saltus > 0 || rules.largest_take() == u64::MAX => "the automaton of carries",
            1 => "a repeated window",
            2 => "Guy and Smith's theorem",
            _ => "Guy and Smith's argument, for three heaps",
        };
        let proof_heaps = Some(found.proof_heaps).filter(|&heaps| heaps > 0);
        Self {
            proof_heaps,
            saltus: Some(found.saltus.into()),
            ..Self::proved(game, found.preperiod.into(), found.period.into(), method)
        }
    }

    fn open(game: &str, conjecture: Option<Conjecture>) -> Self {
        Self {
            game: game.into(),
            preperiod: conjecture.map(|guess| guess.preperiod.into()),
            period: conjecture.map(|guess| guess.period.into()),
            saltus: conjecture.map(|guess| guess.saltus.into()),
            ..Self::default()
        }
    }

    pub(crate) fn from_finding(finding: Finding) -> Self {
        let game = finding.rules.to_string();
        let known = match finding.period.or(finding.arithmetic_period) {
            Some(found) => Self::by_theorem(&game, &finding.rules, found),
            None => Self::open(&game, finding.conjecture),
        };
        Self { record: Some(finding.record.into()), ..known }
    }
}

impl From<sg_heap::Record> for Record {
    fn from(record: sg_heap::Record) -> Self {
        let space = record.sparse_space.as_ref();
        Self {
            heaps: record.heaps,
            largest: record.largest.0,
            largest_at: record.largest_at,
            last_zero: record.last_zero,
            mask: space.map(|space| space.mask),
            mask_uses_parity: space.map(|space| space.uses_parity),
            rare_heaps: space.map(|space| space.rare_heaps),
            last_rare: space.and_then(|space| space.last_rare),
        }
    }
}
