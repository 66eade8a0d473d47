//! The options of a heap, as the rules list them.

use std::ops::ControlFlow::{Break, Continue};

use sg_core::{Budget, Game, Meter, for_each_option};

use crate::Error;

/// Calls `visit` with the heaps that each move leaves, which are checked to be smaller.
#[inline]
pub(crate) fn for_each_smaller<G: Game<Position = u64>>(
    game: &G,
    heap: u64,
    meter: &mut Meter<&Budget>,
    mut visit: impl FnMut(&[u64]),
) -> Result<(), Error> {
    let end = for_each_option(game, &heap, |_, parts| {
        if let Some(&part) = parts.iter().find(|&&part| part >= heap) {
            return Break(Error::NotSmaller(heap, part));
        }
        visit(parts);
        meter.tick(1).map_or_else(|stop| Break(stop.into()), Continue)
    });
    end.map_err(|error| Error::Rule(heap, error))?.break_value().map_or(Ok(()), Err)
}
