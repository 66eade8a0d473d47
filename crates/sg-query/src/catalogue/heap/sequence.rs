//! Heap games by their Grundy sequence, and its period once that is proved.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use sg_core::{Natural, Nimber};
use sg_heap::{Misere, Rules, Sequence};
use sg_nim::Tally;

use super::explain;
use super::rules::TakeAndBreak;
use crate::answer::{Answer, Context, MoveList, Period, PeriodOptions, Table};
use crate::catalogue::heaps::{self, Heaps};
use crate::game::row::{self, InPart};
use crate::game::{At, Opened, Theorem, explain_options, misere, with_theorem};
use crate::text::{Error, Result};

/// Up to this heap, listing the values for a count costs no more than looking for a period.
const SMALL_HEAP: u64 = 1 << 16;
/// The last heap in which a count looks for a period.
const MAX_COUNTED: u64 = 100_000_000;

const CELLS_BETWEEN_CHECKS: usize = 1 << 16;

type HeapGame = Heaps<TakeAndBreak>;

/// The values, and the misère outcomes, that are known so far.
struct Values {
    sequence: Sequence,
    misere: Option<Misere>,
}

pub(super) fn open(name: impl Into<String>, rules: Rules) -> Opened {
    let name = name.into();
    let values = Values { sequence: Sequence::new(rules.clone()).with_saltus(), misere: None };
    with_theorem(
        name.clone(),
        Heaps { game: TakeAndBreak { name, rules }, typed: TakeAndBreak::typed },
        values,
    )
}

impl Values {
    /// The sequence, under this request's limits.
    fn sequence(&mut self, cx: &Context) -> &mut Sequence {
        if self.sequence.period().is_none() {
            self.sequence.set_limits(cx.limits());
            self.sequence.set_threads(cx.threads());
        }
        &mut self.sequence
    }

    fn misere(&mut self, cx: &Context) -> &mut Misere {
        let misere = self.misere.get_or_insert_with(|| Misere::new(self.sequence.rules().clone()));
        misere.set_limits(cx.limits());
        misere
    }

    fn heap_value(&mut self, heap: &Natural, cx: &Context) -> Result<Nimber> {
        let word = heap.to_u64().filter(|&heap| heap <= Rules::MAX_HEAP);
        if let Some(value) = word.and_then(|heap| self.sequence.known_value(heap)) {
            return Ok(value);
        }
        self.sequence(cx).value(heap).map_err(|error| {
            if !cx.in_batch && self.sequence.period().is_none() {
                cx.note(explain::unfinished(&self.sequence));
            }
            error.into()
        })
    }

    fn values(&mut self, heaps: &[Natural], cx: &Context) -> Result<Vec<Nimber>> {
        heaps.iter().map(|heap| self.heap_value(heap, cx)).collect()
    }
}

impl Drop for Values {
    /// A batch saves its checkpoint on the timer and here, not after every line. A failure
    /// leaves the last good file.
    fn drop(&mut self) {
        let _ = self.sequence.save();
    }
}

impl Theorem<HeapGame> for Values {
    fn method(&self) -> &'static str {
        if self.sequence.period().is_some() { "a proved period" } else { "the Grundy sequence" }
    }

    fn value(&mut self, At { position: heaps, cx, .. }: At<HeapGame>) -> Result<Natural> {
        let sum: Result<Nimber> = heaps.iter().map(|heap| self.heap_value(heap, cx)).sum();
        if !cx.in_batch {
            self.sequence.save()?;
        }
        Ok(sum?.0.into())
    }

    fn moves_to(&mut self, at: At<HeapGame>, target: &Natural, list: &mut MoveList) -> Result<()> {
        let (Some(target), heaps) = (target.to_u64().map(Nimber), at.position) else {
            return Ok(());
        };
        let values = self.values(heaps, at.cx)?;
        let change = values.iter().copied().sum::<Nimber>() ^ target;
        // A heap surely has a move to each smaller value, so those heaps are asked first.
        let rises = |place: &usize| values[*place] ^ change > values[*place];
        let falling = (0..heaps.len()).filter(|place| !rises(place));
        let (mut moves, most) = (Vec::new(), list.room());
        for place in falling.chain((0..heaps.len()).filter(rises)) {
            if moves.len() == most {
                break;
            }
            let found = self.sequence.moves_to(&heaps[place], values[place] ^ change)?;
            moves.extend(found.take(most - moves.len()).map(|found| (place, found)));
            at.cx.budget.spend(0)?;
        }
        sg_core::sort_by_key(&mut moves, |&(place, _)| place as i128);
        let step =
            |(place, found)| row::step(heaps, place, at.game.game.leaves(&heaps[place], found));
        at.list(moves.into_iter().map(step), list)
    }

    fn explain(&mut self, at: At<HeapGame>) -> Result<String> {
        let (heaps, values) = (at.position, self.values(at.position, at.cx)?);
        let folded = explain::folded(&self.sequence, heaps);
        let reason = match (&heaps[..], &folded) {
            ([_], Some(_)) => None,
            ([] | [_], _) => Some(explain_options(self, at)?),
            _ => Some(explain::sum(heaps, &values)),
        };
        Ok(folded.into_iter().chain(reason).collect::<Vec<_>>().join("\n\n"))
    }

    fn solve_misere(
        &mut self,
        terms: &[At<HeapGame>],
        list: &mut MoveList,
    ) -> Result<Option<Answer>> {
        let (heaps, At { game, cx, .. }) = (heaps::merged(terms), terms[0]);
        let outcome = self.misere(cx).outcome(&heaps)?;
        let method = match self.misere(cx).quotient(&heaps) {
            _ if game.game.rules.is_subtraction() => "Ferguson's pairing",
            Some(_) => misere::BY_QUOTIENT,
            None => "misère search with simplification",
        };
        let mut answer = Answer::proved(outcome, method);
        let moves = self.misere(cx).winning_moves(&heaps, list.room()).map_err(Error::from);
        let moves = answer.unless_stopped(moves)?.into_iter();
        let moves = moves
            .map(|(place, found)| InPart { place, leaves: game.game.leaves(&heaps[place], found) });
        answer.unless_stopped(heaps::list_merged(terms, moves, list))?;
        if cx.options.explain && answer.stopped.is_none() {
            let values = self.is_tame().then(|| self.values(&heaps, cx)).transpose();
            let values = answer.unless_stopped(values)?;
            answer.explanation = match self.misere(cx).quotient(&heaps) {
                Some(found) if method == misere::BY_QUOTIENT => explain::by_quotient(found, &heaps),
                _ => explain::misere(&heaps, values.as_deref()),
            };
        }
        Ok(Some(answer))
    }

    /// Ferguson's theorem (1974) covers the misère play of a subtraction game.
    fn is_tame(&self) -> bool {
        self.sequence.rules().is_subtraction()
    }

    fn heap_rules(&self) -> Option<&Rules> {
        Some(self.sequence.rules())
    }

    fn misere_table(&mut self, _: &HeapGame, table: &mut Table, cx: &Context) -> Result<bool> {
        table.fill(cx, |cell| {
            let heaps: Vec<_> = cell.iter().map(|&heap| heap.into()).collect();
            Ok(Some(self.misere(cx).value(&heaps)?))
        })?;
        Ok(true)
    }

    fn table(&mut self, _: &HeapGame, table: &mut Table, cx: &Context) -> Result<()> {
        let last = table.extent().axes().iter().map(|axis| *axis.end()).max().unwrap_or(0);
        let computed = self.heap_value(&last.into(), cx);
        self.sequence.save()?;
        let known = |heap| self.sequence.known_value(heap);
        if let [heaps] = table.extent().axes() {
            let mut values = heaps.clone().map_while(known).map(|value| Some(value.0)).peekable();
            // After a stop, the values that are known are still worth their copying.
            while values.peek().is_some() {
                table.extend(values.by_ref().take(CELLS_BETWEEN_CHECKS));
                if values.peek().is_some() && computed.is_ok() {
                    cx.budget.spend(0)?;
                }
            }
            return computed.map(drop);
        }
        computed?;
        table.fill(cx, |cell| {
            Ok(cell.iter().map(|&heap| known(heap)).sum::<Option<Nimber>>().map(|sum| sum.0))
        })
    }

    fn tally(
        &mut self,
        sizes: &RangeInclusive<Natural>,
        cx: &Context,
    ) -> Result<Option<(Tally, String)>> {
        let last = sizes.end().to_u64().unwrap_or(u64::MAX).min(MAX_COUNTED);
        if let Some((least, most)) =
            self.sequence.rules().single_range().filter(|_| last > SMALL_HEAP)
            && least + most > SMALL_HEAP
        {
            let source = format!("from the formula (n mod {}) / {least}", least + most);
            return Ok(Some((Tally::take_between(least, most, sizes.clone()), source)));
        }
        if last <= SMALL_HEAP {
            return Ok(None);
        }
        let found = match self.sequence(cx).find_period_within(last) {
            Ok(_) | Err(sg_heap::Error::Unproved) => self.sequence.period(),
            Err(error) => return Err(error.into()),
        };
        if let Some(growing) = found.filter(|found| found.saltus > 0) {
            return growing_tally(&self.sequence, growing, sizes);
        }
        let Some(sg_heap::Period { preperiod, period, .. }) =
            found.filter(|found| found.preperiod + found.period <= last)
        else {
            return Ok(None);
        };
        let value =
            |heap| self.sequence.known_value(heap).expect("a proved period gives every value");
        let tally = Tally::periodic(sizes.clone(), preperiod, period, value);
        Ok(Some((tally, format!("from the proved period {period}, which starts at {preperiod}"))))
    }

    fn checkpoint(&mut self, path: &Path, every: Duration, cx: &Context) -> Result<()> {
        let sequence =
            Sequence::new(self.sequence.rules().clone()).with_saltus().limits(cx.limits());
        self.sequence = sequence.checkpoint(path, every)?;
        Ok(())
    }

    fn period(&mut self, name: &str, options: &PeriodOptions, cx: &Context) -> Result<Period> {
        if cx.options.misere {
            return Err(Error::new("periods are proved for normal play only")
                .with_hint("`quotient` proves the period of misère play"));
        }
        let stopped = match self.sequence(cx).find_period_within(options.to.unwrap_or(u64::MAX)) {
            Ok(_) | Err(sg_heap::Error::Unproved) => None,
            Err(sg_heap::Error::Stopped(stop)) => Some(stop),
            Err(error) => return Err(error.into()),
        };
        self.sequence.save()?;
        let mut period = Period::of(name, &self.sequence, stopped);
        period.seconds = cx.budget.elapsed().as_secs_f64();
        match &options.certificate {
            Some(path) if period.proved => drop(self.sequence.write_certificate(path)?),
            Some(_) => period.notes.push("Without a proof, no certificate was written.".into()),
            None => {}
        }
        Ok(period)
    }
}

/// Under a saltus no value comes round, so only those of Nim can be counted without a list.
fn growing_tally(
    sequence: &Sequence,
    found: sg_heap::Period,
    sizes: &RangeInclusive<Natural>,
) -> Result<Option<(Tally, String)>> {
    if (found.preperiod, found.period, found.saltus) == (0, 1, 1) {
        return Ok(Some((Tally::nim(sizes.clone()), "which are those of Nim".to_owned())));
    } else if *sizes.end() <= MAX_COUNTED.into() {
        return Ok(None);
    }
    let rules = sequence.rules();
    Err(Error::new(format!(
        "the values of {rules} grow with the heap, so a count lists them, which it does up to {MAX_COUNTED}"
    )))
}
