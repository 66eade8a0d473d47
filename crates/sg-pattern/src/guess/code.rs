//! A guess as source code.

use super::Guess;
use super::text::NO_SUMS;
use crate::emit::{Language, Listing, parameters};
use crate::formula::{EvalError, Expr, Int, Machine};
use crate::law::Subject;
use crate::probe::probes;

const LARGEST: Int = 1_000_000_000_000_000_000;

/// How far 128 bits go.
struct Reach {
    largest: Int,
    is_slow: bool,
    outgrows_64_bits: bool,
}

impl Guess {
    /// Self-contained source that defines `losing`, and `grundy` if the values are explained.
    /// For a scored game it defines `score`.
    ///
    /// Each takes one integer for each coordinate, or an array. A comment says up to what size
    /// the arithmetic is exact, which is 10^18 for all but the fastest-growing formulas.
    #[must_use]
    pub fn code(&self, language: Language) -> String {
        let table = format!("{}{}", self.corner(&self.checked_to), self.entries());
        let comment = vec![
            self.summary.clone(),
            format!("A guess, not a proof: it matches the table up to {table}."),
            self.far_remark(),
        ];
        let (body, domain) = (&self.law.body, self.law.domain.as_ref());
        print(&[self], body, domain, None, comment, language)
    }

    /// One source for several values of a constant, which its functions take first.
    ///
    /// If any of the formulas gives only outcomes, so does the code. It is `None` for no guess,
    /// or for guesses about different kinds of state.
    #[must_use]
    pub fn code_for_each(
        constant: &str,
        guesses: &[(i64, &Self)],
        language: Language,
    ) -> Option<String> {
        let kind = |guess: &Self| (guess.law.space.coordinates(), guess.explains_scores());
        let (coordinates, is_score) = kind(guesses.first()?.1);
        if guesses.iter().any(|(_, guess)| kind(guess) != (coordinates, is_score)) {
            return None;
        }
        let only_outcomes = guesses.iter().any(|(_, guess)| guess.law.subject == Subject::Outcomes);
        let (selector, state) = (Expr::Var(coordinates), (0..coordinates).map(Expr::Var));
        let state: Vec<Expr> = state.collect();
        let mut cases: Vec<(Int, Expr)> = Vec::new();
        let (mut domain, mut comment) = (Expr::Bool(false), Vec::new());
        // A capital would make Rust warn, and the code has uses of its own for some names.
        let name = constant.to_ascii_lowercase();
        let is_free =
            matches!(name.as_bytes(), [b'b'..=b'z']) && !parameters(coordinates).contains(&&*name);
        let name = if is_free { &name } else { "constant" };
        for &(value, guess) in guesses {
            let is_value = selector.clone().equals(Int::from(value));
            domain = domain.or(is_value.and(guess.law.domain.clone().unwrap_or(Expr::Bool(true))));
            let body = &guess.law.body;
            let body = if only_outcomes && !body.is_bool() { body.zeros() } else { body.clone() };
            cases.push((value.into(), body.at(&state)));
            comment.push(format!("For {name} = {value}: {}", guess.summary));
            comment.push(format!("  {}", guess.far_remark()));
        }
        comment.push("Guesses, not proofs: each matches its table.".to_owned());
        let (_, last) = cases.pop()?;
        let body = cases.into_iter().rev().fold(last, |rest, (value, body)| {
            Expr::If(selector.clone().equals(value).into(), body.into(), rest.into())
        });
        let guesses: Vec<&Self> = guesses.iter().map(|&(_, guess)| guess).collect();
        Some(print(&guesses, &body, Some(&domain), Some(name), comment, language))
    }

    /// Tries ever larger arguments.
    fn reach(&self) -> Reach {
        let coordinates = self.law.space.coordinates();
        let mut machine = Machine::new(&self.law.body).steps(200_000);
        let mut reach = Reach { largest: 0, is_slow: false, outgrows_64_bits: false };
        let is_large = |value: Int| value.abs() > Int::from(i64::MAX / 2);
        for bound in (1..=20).map(|tens| 10 * tens).chain((3..=18).map(|power| Int::pow(10, power)))
        {
            let mut states = probes(coordinates, reach.largest, bound);
            states.drain(..states.len().saturating_sub(6));
            // Every corner, since a difference is largest where the coordinates are far apart.
            states.extend((1..1 << coordinates).flat_map(|mask: usize| {
                (0..4).map(move |less| {
                    [0, 1, 2].map(|i| if mask >> i & 1 == 1 { bound - less } else { 2 })
                })
            }));
            for (place, state) in states.into_iter().enumerate() {
                let array =
                    || (0..24 + place as Int).map(|i| (bound - i % 3) as i64).collect::<Vec<_>>();
                match if coordinates == 0 { machine.on_array(&array()) } else { machine.run(state) }
                {
                    Err(EvalError::Overflow) => return reach,
                    Err(EvalError::TooSlow) => reach.is_slow = true,
                    Ok(value) => reach.outgrows_64_bits |= is_large(value),
                    Err(_) => {}
                }
            }
            reach.largest = bound;
        }
        reach
    }
}

fn print(
    guesses: &[&Guess],
    body: &Expr,
    domain: Option<&Expr>,
    constant: Option<&str>,
    mut comment: Vec<String>,
    language: Language,
) -> String {
    let reaches: Vec<Reach> = guesses.iter().map(|guess| guess.reach()).collect();
    let largest = reaches.iter().map(|reach| reach.largest).min().unwrap_or(LARGEST);
    if body.is_bool() {
        comment.push(NO_SUMS.to_owned());
    }
    if language != Language::Python {
        let largest = match largest {
            ..=1000 => largest.to_string(),
            _ => format!("10^{}", largest.ilog10()),
        };
        comment.push(format!("The arithmetic is exact for arguments up to {largest}."));
    }
    if reaches.iter().any(|reach| reach.is_slow) {
        comment.push("It is slow for some large arguments.".to_owned());
    }
    let coordinates = guesses[0].law.space.coordinates();
    language.print(&Listing {
        body,
        domain,
        is_score: guesses[0].explains_scores(),
        coordinates,
        constant,
        wide: coordinates == 0 || body.needs_128_bits(),
        wide_result: reaches.iter().any(|reach| reach.outgrows_64_bits),
        comment,
    })
}
