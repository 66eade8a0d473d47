use proptest::prelude::*;
use sg_core::{Natural, Nimber};
use sg_heap::{Move, Rules, Sequence};

use crate::{any_rules, config, sequence};

fn value_after(sequence: &mut Sequence, heap: &Natural, found: Move) -> Nimber {
    found.leaves(heap).iter().map(|part| sequence.value(part).unwrap()).sum()
}

#[test]
fn each_bit_of_a_digit_allows_its_own_moves() {
    let leaves = |rules: Rules, heap: u64| -> Vec<String> {
        let heap = Natural::from(heap);
        rules.legal_moves(&heap).map(|found| format!("{:?}", found.leaves(&heap))).collect()
    };
    assert_eq!(leaves(Rules::octal("0.1021").unwrap(), 4), ["[1]", "[]"]);
    assert_eq!(
        leaves(Rules::hex("0.C").unwrap(), 6),
        ["[1, 4]", "[2, 3]", "[1, 1, 3]", "[1, 2, 2]"]
    );
    assert_eq!(leaves(Rules::grundys_game(), 6), ["[1, 5]", "[2, 4]"]);
}

#[test]
fn a_wide_range_is_not_walked() {
    let heap = Natural::from(10u64).pow(30) + 7;
    let mut game = sequence("subtract:1-999999999999999999");
    let takes: Vec<_> =
        game.moves_to(&heap, Nimber(8)).unwrap().map(|found| found.take()).collect();
    assert_eq!(takes, [999_999_999_999_999_999]);
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn moves_to_a_value_are_the_legal_moves_that_reach_it(rules in any_rules(), heap in 0..150u64, target in 0..9u64) {
        let (heap, target) = (Natural::from(heap), Nimber(target));
        let mut sequence = Sequence::new(rules.clone()).with_saltus();
        sequence.find_period_within(150).unwrap();
        let found: Vec<_> = sequence.moves_to(&heap, target).unwrap().collect();
        let reaches = |&found: &Move| value_after(&mut sequence, &heap, found) == target;
        prop_assert_eq!(found, rules.legal_moves(&heap).filter(reaches).collect::<Vec<_>>());
    }

    #[test]
    fn parts_name_a_move_exactly_when_it_is_legal(rules in any_rules(), parts in [0..5u64, 0..5, 0..3], take in 0..6u64) {
        let heap = Natural::from(parts.iter().sum::<u64>() + take);
        let parts = parts.map(Natural::from);
        let mut left: Vec<_> = parts.iter().filter(|part| !part.is_zero()).cloned().collect();
        left.sort();
        let legal = rules.legal_moves(&heap).find(|found| found.leaves(&heap) == left);
        prop_assert_eq!(rules.move_leaving(&heap, &parts), legal);
    }

    #[test]
    fn a_vast_heap_has_a_move_to_each_smaller_value(rules in any_rules(), digits in 17..30usize, more in 0..999u64) {
        let mut sequence = Sequence::new(rules);
        if sequence.find_period_within(400).unwrap().is_some() {
            let heap = Natural::from(10u64).pow(digits) + more;
            let value = sequence.value(&heap).unwrap();
            for target in (0..value.0 + 3).map(Nimber) {
                let moves: Vec<_> = sequence.moves_to(&heap, target).unwrap().take(20).collect();
                prop_assert!(target >= value || !moves.is_empty());
                for found in moves {
                    prop_assert_eq!(value_after(&mut sequence, &heap, found), target);
                }
            }
        }
    }
}
