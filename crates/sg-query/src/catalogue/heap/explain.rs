//! The reasons that heap games give.

use sg_core::{Natural, Nimber};
use sg_heap::Sequence;
use sg_misere::Quotient;

use crate::answer::Record;
use crate::game::misere;
use crate::text::columns::{self, short};

/// The most heaps that an explanation traces back through the period.
const MAX_FOLDED: usize = 8;

/// How the period gives the values of the heaps that lie beyond its first turn.
pub(super) fn folded(sequence: &Sequence, heaps: &[Natural]) -> Option<String> {
    let sg_heap::Period { preperiod, period, saltus, .. } = sequence.period()?;
    let line = |heap: &Natural| {
        let like = ((heap - preperiod) % period).to_u64()? + preperiod;
        let (value, turns) = (sequence.known_value(like)?, (heap - like) / period);
        let gain = if saltus == 0 { String::new() } else { format!(" + {saltus} × {turns}") };
        Some(format!("  g({}) = g({like}){gain} = {}", short(heap), turns * saltus + value.0))
    };
    let beyond = heaps.iter().filter(|&heap| *heap >= Natural::from(preperiod + period));
    let lines: Vec<_> = beyond.filter_map(line).take(MAX_FOLDED).collect();
    (!lines.is_empty()).then(|| {
        let gain = if saltus == 0 { String::new() } else { format!(" and saltus {saltus}") };
        format!(
            "The values are proved to repeat with period {period}{gain} from heap {preperiod} on.\n\n{}",
            lines.join("\n")
        )
    })
}

fn named<'a>(
    heaps: &'a [Natural],
    values: &'a [Nimber],
) -> impl Iterator<Item = (String, Natural)> + 'a {
    let row = |(place, (heap, value)): (usize, (_, &Nimber))| {
        (format!("heap {}: g({})", place + 1, short(heap)), value.0.into())
    };
    heaps.iter().zip(values).enumerate().map(row)
}

pub(super) fn sum(heaps: &[Natural], values: &[Nimber]) -> String {
    columns::xor(named(heaps, values))
}

/// The quotient covers the heaps.
pub(super) fn by_quotient(quotient: &Quotient, heaps: &[Natural]) -> String {
    let row = |(place, heap): (usize, &Natural)| {
        Some((format!("heap {}: {}", place + 1, short(heap)), quotient.sum([heap])?))
    };
    misere::explain(quotient, heaps.iter().enumerate().filter_map(row).collect())
}

/// `values` are given for a subtraction game, whose heaps act as Nim heaps.
pub(super) fn misere(heaps: &[Natural], values: Option<&[Nimber]>) -> String {
    let Some(values) = values else {
        return "Grundy values do not add in misère play. Each heap was reduced to a simpler game\n\
                that acts the same in every sum, and the sum of those was searched."
            .into();
    };
    let verdict = if values.iter().all(|value| value.0 < 2) {
        "no value is above 1, so the player to move wins exactly when this is zero"
    } else {
        "a value is above 1, so the player to move wins exactly when this is not zero"
    };
    format!(
        "In a subtraction game a heap acts as the Nim heap of its Grundy value, in misère play too.\n\n{}",
        columns::xor_with(named(heaps, values), |_| verdict)
    )
}

/// How far the values had come when a limit stopped them.
pub(super) fn unfinished(sequence: &Sequence) -> String {
    match Record::from(sequence.record()) {
        Record { heaps: 0, .. } if sequence.rules().largest_take() == u64::MAX => {
            "No heap was computed.".to_owned()
        }
        Record { heaps: 0, .. } => format!(
            "No heap was computed. A proof of the period needs over {} values.",
            sequence.rules().largest_take()
        ),
        Record { heaps, largest, largest_at, .. } => format!(
            "No period is proved by heaps 0 to {}. Their largest value is {largest}, at heap {largest_at}.",
            heaps - 1
        ),
    }
}
