//! A stable sort with one copy of the code. The standard sort is compiled anew for each closure
//! and each game, which would be a tenth of the engines' build.

/// Up to this many items are sorted without an allocation.
const FEW: usize = 16;
/// An item's place goes below its key, so that the pairs compare without a branch.
const PLACE_BITS: u32 = 32;

/// Sorts by a key that is computed once for each item. Equal keys keep their order.
///
/// # Panics
///
/// If a key needs more than 96 bits, or there are 2^32 items.
pub fn sort_by_key<T>(items: &mut [T], key: impl Fn(&T) -> i128) {
    let (mut few, mut many) = ([0; FEW], Vec::new());
    let order = room(items.len(), &mut few, &mut many);
    for place in 0..items.len() {
        order[place] = key(&items[place]);
    }
    swaps(order);
    for (place, &other) in order.iter().enumerate() {
        items.swap(place, other as usize);
    }
}

#[inline(never)]
fn room<'a>(length: usize, few: &'a mut [i128], many: &'a mut Vec<i128>) -> &'a mut [i128] {
    few.get_mut(..length).unwrap_or_else(|| {
        many.resize(length, 0);
        many
    })
}

/// Replaces each key by the place to swap its item with.
#[inline(never)]
fn swaps(order: &mut [i128]) {
    assert!(u32::try_from(order.len()).is_ok(), "too many items to sort");
    for (place, key) in (0..).zip(&mut *order) {
        assert!(*key << PLACE_BITS >> PLACE_BITS == *key, "a key is too large to sort by");
        *key = *key << PLACE_BITS | place;
    }
    order.sort_unstable();
    for place in 0..order.len() {
        let mut source = order[place] as u32 as usize;
        // An item from an earlier place has been swapped away from there.
        while source < place {
            source = order[source] as usize;
        }
        order[place] = source as i128;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_agrees_with_the_standard_sort(keys in prop::collection::vec(-4..4i128, 0..200)) {
            for shift in [0, 93] {
                let mut ours: Vec<_> = keys.iter().map(|key| key << shift).enumerate().collect();
                let mut standard = ours.clone();
                sort_by_key(&mut ours, |item| item.1);
                standard.sort_by_key(|item| item.1);
                prop_assert_eq!(ours, standard);
            }
        }
    }
}
