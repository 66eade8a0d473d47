//! Sorting with one copy of the code. The searches are compiled once for each game, and the
//! standard sort, compiled for each of their lists, would be a tenth of that work.

/// Up to this many items are sorted by insertion.
const FEW: usize = 8;

/// Puts the highest rank first. Equal ranks keep their order.
pub(crate) fn sort_by_rank<T>(items: &mut [T], rank: impl Fn(&T) -> i64) {
    if items.len() <= FEW {
        for mut place in 1..items.len() {
            while place > 0 && rank(&items[place - 1]) < rank(&items[place]) {
                items.swap(place - 1, place);
                place -= 1;
            }
        }
        return;
    }
    // The complement of a rank above its place: such keys compare without a branch.
    let mut order = Vec::with_capacity(items.len());
    for item in items.iter() {
        order.push(i128::from(!rank(item)) << 64 | order.len() as i128);
    }
    swaps(&mut order);
    for (place, &other) in order.iter().enumerate() {
        items.swap(place, other as usize);
    }
}

/// Sorts the keys, and leaves in the low half of each the place to swap it with.
#[inline(never)]
fn swaps(order: &mut [i128]) {
    order.sort_unstable();
    for place in 0..order.len() {
        // An item from an earlier place has been swapped away from there.
        while (order[place] as usize) < place {
            order[place] = order[order[place] as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        for length in 0..200 {
            let rank = |&item: &u64| (crate::store::hash_of(&(item, length)) % 7) as i64 - 3;
            let mut ours: Vec<u64> = (0..length).collect();
            let mut standard = ours.clone();
            sort_by_rank(&mut ours, rank);
            standard.sort_by_key(|item| Reverse(rank(item)));
            assert_eq!(ours, standard);
        }
    }
}
