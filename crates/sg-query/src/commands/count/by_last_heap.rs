//! Visiting only the losing positions of independent heaps: the others settle the last one's value.

use rustc_hash::FxHashMap;
use sg_core::{Meter, Natural};

use super::CountOptions;
use super::term::Total;
use crate::answer::{Context, Extent};
use crate::game::OpenGame;
use crate::sum;
use crate::text::{Error, Result};

/// The most positions of all the heaps but the last, and the most sizes.
const MAX_STARTS: u64 = 100_000_000;

/// What a size takes in the table, and in the two lists.
const SIZE_BYTES: usize = 64;

pub(super) const EXPLANATION: &str = "A position loses when the XOR of its heaps' Grundy values is zero.\n\
    So for each choice of the other heaps, the sizes of the last were looked up by their value.";

/// The losing and the winning positions, of at least one heap, in normal play.
pub(super) fn count(
    game: &mut dyn OpenGame,
    positions: &CountOptions,
    mut total: Option<&mut Total>,
    cx: &Context,
) -> Result<[Natural; 3]> {
    let too_many = || {
        Error::new(format!(
            "each losing position must be visited, and the limit is {MAX_STARTS} sizes, and as many choices of all the heaps but the last"
        ))
    };
    let (others, hull) = (positions.heaps - 1, positions.hull());
    cx.budget.set_total(positions.positions(others, MAX_STARTS).ok_or_else(too_many)?);
    let (least, greatest) = hull.start().to_u64().zip(hull.end().to_u64()).ok_or_else(too_many)?;
    if greatest - least >= MAX_STARTS {
        return Err(too_many());
    }
    cx.budget.fit((greatest - least) as usize * SIZE_BYTES)?;
    let table = sum::tabulate(game, &Extent::new([least..=greatest])?, cx)?;
    table.stopped.map_or(Ok(()), Err)?;
    table.notes.iter().for_each(|note| cx.note(note));
    let values: Vec<Option<u64>> = table.values().collect();
    let (mut valid, mut by_value) = (Vec::new(), FxHashMap::<u64, Vec<u64>>::default());
    for (size, value) in (least..).zip(&values) {
        if let Some(value) =
            value.filter(|_| positions.range(others as usize).contains(&size.into()))
        {
            valid.push(size);
            by_value.entry(value).or_default().push(size);
        }
    }
    let word = |size: &Natural| size.to_u64().unwrap_or(least);
    let (mut heaps, mut meter) = (positions.first(others), Meter::new(&cx.budget));
    let (mut losing, mut all) = (0u64, 0u64);
    loop {
        meter.tick(1)?;
        let value = heaps
            .iter()
            .try_fold(0, |sum, size| Some(sum ^ values[(word(size) - least) as usize]?));
        if let Some(value) = value {
            let floor = heaps.last().filter(|_| positions.sorted).map_or(0, word);
            let sizes = by_value.get(&value).map_or(&[][..], Vec::as_slice);
            let sizes = &sizes[sizes.partition_point(|&size| size < floor)..];
            all += (valid.len() - valid.partition_point(|&size| size < floor)) as u64;
            losing += sizes.len() as u64;
            if let Some(total) = &mut total {
                for &size in sizes {
                    meter.tick(1)?;
                    total.add(&[&heaps[..], &[size.into()]].concat())?;
                }
            }
        }
        if !positions.advance(&mut heaps) {
            return Ok([losing, all - losing, 0].map(|count| positions.reduced(count.into())));
        }
    }
}
