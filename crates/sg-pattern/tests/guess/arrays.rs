//! Each kind of feature, found from a few short arrays and held against its plain definition.

use std::cmp::Reverse;
use std::sync::LazyLock;

use sg_pattern::{Arrays, Clues, Guess, Guesser};

use crate::tables::Noise;

type Definition = fn(&[i64]) -> i64;

fn xor(numbers: impl IntoIterator<Item = i64>) -> i64 {
    numbers.into_iter().fold(0, |all, number| all ^ number)
}

fn count(a: &[i64], test: impl Fn(i64) -> bool) -> i64 {
    a.iter().filter(|&&k| test(k)).count() as i64
}

fn falling(a: &[i64]) -> Vec<i64> {
    let mut sorted = a.to_vec();
    sorted.sort_by_key(|&k| Reverse(k));
    sorted
}

fn pairs(a: &[i64]) -> impl Iterator<Item = (i64, i64)> {
    (0..a.len()).flat_map(move |j| (0..j).map(move |i| (a[i], a[j])))
}

fn square(a: &[i64]) -> i64 {
    (0..=a.len() as i64).rfind(|&d| count(a, |k| k >= d) >= d).unwrap()
}

fn cancellations(a: &[i64]) -> i64 {
    let place = a.windows(2).position(|pair| pair[0] == pair[1]);
    place.map_or(0, |i| 1 + cancellations(&[&a[..i], &a[i + 2..]].concat()))
}

fn welter(a: &[i64]) -> i64 {
    let mut coins = falling(a);
    coins.dedup();
    xor(a.iter().copied().chain(pairs(&coins).map(|(p, q)| (p - q) ^ (p - q - 1))))
}

/// Between them they call every function on arrays that emitted code may have.
const DEFINITIONS: &[(&str, Definition)] = &[
    ("sum", |a| a.iter().sum()),
    ("span", |a| a.iter().max().unwrap() - a.iter().min().unwrap()),
    ("excess", |a| a.iter().map(|k| k - a.iter().min().unwrap()).sum()),
    ("OR", |a| a.iter().fold(0, |all, k| all | k)),
    ("divisor", |a| (1..=falling(a)[0]).rfind(|d| a.iter().all(|k| k % d == 0)).unwrap_or(0)),
    ("mex", |a| (0..).find(|k| !a.contains(k)).unwrap()),
    ("median", |a| falling(a)[a.len() / 2]),
    ("odd entries", |a| count(a, |k| k % 2 == 1)),
    ("least entries", |a| count(a, |k| Some(&k) == a.iter().min())),
    ("ones at the end", |a| a.iter().rev().take_while(|&&k| k == 1).count() as i64),
    ("cancellations", cancellations),
    ("mismatches", |a| (0..a.len() / 2).filter(|&i| a[i] != a[a.len() - 1 - i]).count() as i64),
    ("inversions", |a| pairs(a).filter(|(p, q)| p > q).count() as i64),
    ("records", |a| (0..a.len()).filter(|&i| a[..i].iter().all(|&k| k < a[i])).count() as i64),
    ("greedy score", |a| falling(a).iter().zip([1, -1].iter().cycle()).map(|(k, s)| k * s).sum()),
    ("moment", |a| a.iter().zip(0..).map(|(k, place)| k * place).sum()),
    ("odd places", |a| xor((0..).zip(a).map(|(place, k)| place * (k % 2)))),
    ("gaps", |a| xor(falling(a).chunks(2).map(|pair| pair[0] - pair.get(1).unwrap_or(&0)))),
    ("residues", |a| xor(a.iter().map(|k| k % 5))),
    ("columns of bits", |a| {
        (0..62).filter(|b| count(a, |k| k >> b & 1 == 1) % 3 > 0).count() as i64
    }),
    ("all but one", |a| a.iter().map(|k| xor(a.iter().copied()) ^ k).min().unwrap()),
    ("Welter", welter),
    ("leg", |a| if square(a) == 0 { 0 } else { count(a, |k| k >= square(a)) - square(a) + 1 }),
    ("blocks", |a| xor(a.split(|&k| k != 1).map(|run| run.len() as i64))),
];

/// Its entries often agree, and often share a divisor.
pub(crate) fn random_array(noise: &mut Noise, longest: u64, largest: u64) -> Vec<i64> {
    let (bound, factor) = (2 + noise.below(largest).min(noise.below(largest)), noise.below(6));
    let factor = factor.saturating_sub(2).max(1);
    (0..=noise.below(longest)).map(|_| (factor * noise.below(bound)) as i64).collect()
}

fn table(definition: Definition) -> Arrays {
    let (mut arrays, mut noise) = (Arrays::new(), Noise(9));
    for _ in 0..256 {
        let array = random_array(&mut noise, 9, 12);
        arrays.push(&array, definition(&array)).unwrap();
    }
    arrays
}

fn guess(arrays: &Arrays) -> Option<Guess> {
    Guesser::new().arrays(arrays).unwrap().guess
}

pub(crate) static GUESSES: LazyLock<Vec<Guess>> = LazyLock::new(|| {
    let each = DEFINITIONS.iter().map(|&(name, definition)| {
        guess(&table(definition).into_scores()).unwrap_or_else(|| panic!("{name} has no formula"))
    });
    each.collect()
});

#[test]
fn each_feature_is_found_and_agrees_with_its_definition_on_longer_arrays() {
    let mut noise = Noise(10);
    for ((name, definition), guess) in DEFINITIONS.iter().zip(&*GUESSES) {
        for largest in [3, 30, 300].repeat(20) {
            let array = random_array(&mut noise, 40, largest);
            assert_eq!(guess.at(&array), Ok(definition(&array).into()), "{name}: {guess}");
        }
    }
}

#[test]
fn a_law_is_confirmed_on_a_length_that_was_not_fitted() {
    let found = guess(&table(|a| a.iter().sum())).unwrap();
    assert_eq!((found.fitted_to().len(), found.checked_to().len()), (8, 9));
    assert!(found.held_out().states > 0 && found.far_test().is_none());
    let changing = table(|a| a.iter().sum::<i64>() + i64::from(a.len() == 9));
    assert!(guess(&changing).is_none());
}

#[test]
fn random_outcomes_get_no_law_but_are_listed_by_length() {
    let (mut arrays, mut noise) = (Arrays::new(), Noise(11));
    for state in (1..=4).flat_map(|length| crate::tables::states(&vec![4; length])) {
        let array: Vec<i64> = state.into_iter().map(|entry| entry as i64).collect();
        arrays.push(&array, noise.below(3).min(1) as i64).unwrap();
    }
    assert!(guess(&arrays.clone().into_outcomes()).is_none());
    let losing = arrays.iter().filter(|&(array, value)| array.len() == 2 && value == 0).count();
    let text = Clues::of_arrays(&arrays).to_string();
    assert!(text.contains(&format!("Losing arrays of length 2 ({losing} of 16)")), "{text}");
}

#[test]
fn a_sum_of_entries_with_no_formula_is_a_clue() {
    let wild = table(|a| xor(a.iter().map(|k| (k * k * k * 7919 + k * 31) % 1009 % 8)));
    assert!(guess(&wild).is_none());
    let text = Clues::of_arrays(&wild).to_string();
    assert!(text.contains("the XOR of T[k] over the entries k"), "{text}");
}

#[test]
fn entries_at_the_ends_of_a_word_get_no_formula() {
    let mut arrays = Arrays::new();
    for length in 1..=20 {
        arrays.push(&vec![[i64::MIN, i64::MAX][length % 2]; length], 0).unwrap();
    }
    assert!(Guesser::new().arrays(&arrays).unwrap().guess.is_none());
}

#[test]
fn one_array_too_many_is_refused_with_the_limit() {
    let mut arrays = Arrays::new();
    (0..Arrays::MAX_ARRAYS).for_each(|_| arrays.push(&[], 0).unwrap());
    let message = arrays.push(&[], 0).unwrap_err().to_string();
    assert!(message.ends_with("at most 4194304 arrays"), "{message}");
}
