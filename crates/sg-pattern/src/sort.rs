//! The orders of lists, for [`sort_by_key`]. Printed formulas depend on the order of equal items,
//! which it keeps.

pub(crate) use sg_core::sort_by_key;

use crate::formula::{Int, State};

/// Sorts in the order of [`f64::total_cmp`], the cheapest first.
pub(crate) fn sort_by_cost<T>(items: &mut [T], cost: impl Fn(&T) -> f64) {
    sort_by_key(items, |item| {
        let bits = cost(item).to_bits().cast_signed();
        // The bits of a negative float rise as it falls.
        Int::from(if bits < 0 { bits ^ i64::MAX } else { bits })
    });
}

/// A key in the order of the states of a table, whose coordinates are far below 2^31 in size.
pub(crate) fn state_key(state: State) -> Int {
    state.iter().fold(0, |key, coordinate| (key << 32) + coordinate)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::probe::Random;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        const COSTS: [f64; 7] = [f64::NEG_INFINITY, -2.5, -1.0, -0.0, 0.0, 1.0, 2.5];
        let mut random = Random::default();
        for length in 0..80 {
            let mut item = |place| {
                let state = [(); 3].map(|()| (random.below(3) - 1) << (24 * random.below(2)));
                (COSTS[random.below(7) as usize], state, place)
            };
            let mut ours: Vec<(f64, State, usize)> = (0..length).map(&mut item).collect();
            let mut standard = ours.clone();
            sort_by_cost(&mut ours, |item| item.0);
            standard.sort_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(ours, standard);
            sort_by_key(&mut ours, |item| state_key(item.1));
            standard.sort_by_key(|item| item.1);
            assert_eq!(ours, standard);
        }
    }
}
