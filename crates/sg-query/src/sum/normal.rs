//! Normal play: the value of a sum is the sum of its terms' values.

use sg_core::{Natural, Outcome};

use super::explored::Explored;
use super::terms::Sum;
use crate::answer::{Answer, Context, MoveList, Part};
use crate::game::{Value, cycles};
use crate::text::{Result, columns};

/// A term's value, and its graph if play can repeat and its game keeps none.
type Valued = (Value, Option<Explored>);

fn evaluate(sum: &mut Sum, place: usize, cx: &Context) -> Result<Valued> {
    let (game, position) = sum.summand(place)?;
    if let Some(value) = game.value(position, cx)? {
        return Ok((value, None));
    }
    let explored = Explored::new(sum, place, cx)?;
    Ok((Value::loopy(explored.value.clone()), Some(explored)))
}

/// The value of the term at `place`.
pub(crate) fn value(sum: &mut Sum, place: usize, cx: &Context) -> Result<Value> {
    Ok(evaluate(sum, place, cx)?.0)
}

pub(super) fn solve(sum: &mut Sum, list: &mut MoveList, cx: &Context) -> Result<Answer> {
    let terms = (0..sum.terms.len()).map(|place| evaluate(sum, place, cx));
    let terms = terms.collect::<Result<Vec<_>>>()?;
    let total: Value = terms.iter().map(|term| &term.0).sum();
    let must_end = matches!(total, Value::Nimber(_));
    let mut answer = total.answer(if must_end { "Sprague-Grundy theorem" } else { cycles::SMITH });

    let named = || sum.texts.iter().cloned().zip(terms.iter().map(|term| &term.0));
    answer.parts = named()
        .map(|(position, value)| Part { position, grundy: value.nimber(), value: None })
        .collect();
    if cx.options.explain && must_end {
        let rows =
            columns::xor(named().map(|(name, value)| (name, value.nimber().unwrap_or_default())));
        answer.explanation = format!("Each part equals a Nim heap of its value.\n\n{rows}");
    } else if cx.options.explain {
        let rows = named().map(|(name, value)| (name, value.to_string()));
        answer.explanation = cycles::explain_sum(rows, &answer);
    }

    let mut moves = Moves { sum, terms: &terms, total: &total, cx };
    let listed = match total.outcome() {
        _ if list.is_full() => Ok(()),
        Outcome::N => moves.winning(list),
        Outcome::Draw => moves.drawing(list),
        Outcome::P => Ok(()),
    };
    answer.unless_stopped(listed)?;
    Ok(answer)
}

/// The search for the best moves of a sum whose values are known.
struct Moves<'a, 's> {
    sum: &'a mut Sum<'s>,
    terms: &'a [Valued],
    total: &'a Value,
    cx: &'a Context<'a>,
}

impl<'a> Moves<'a, '_> {
    /// The places and the values of the terms whose play must end.
    fn ending(&self) -> impl Iterator<Item = (usize, &'a Natural)> + use<'a> {
        self.terms.iter().enumerate().filter_map(|(place, (value, _))| match value {
            Value::Nimber(value) => Some((place, value)),
            Value::Loopy { .. } => None,
        })
    }

    fn winning(&mut self, list: &mut MoveList) -> Result<()> {
        self.repeating(Outcome::P, list)?;
        let Some(total) = self.total.nimber().filter(|_| !list.is_full_of_quick_moves()) else {
            return Ok(());
        };
        // A term that must fall to a lower value always can, so those are asked first. One that
        // must rise may have to be searched in vain.
        let top = total.bit_len().saturating_sub(1);
        let (mut ending, rising): (Vec<_>, Vec<_>) =
            self.ending().partition(|(_, value)| value.bit(top));
        ending.extend(rising);
        list.merge_with(|list| {
            let listed = ending.into_iter().try_for_each(|(place, value)| {
                let (game, position) = self.sum.summand(place)?;
                list.term = place;
                if list.is_full() {
                    Ok(())
                } else {
                    game.moves_to(position, &(value ^ &total), list, self.cx)
                }
            });
            list.sort_by_term();
            listed
        })
    }

    fn drawing(&mut self, list: &mut MoveList) -> Result<()> {
        self.repeating(Outcome::Draw, list)?;
        let (total, cx) = (self.total, self.cx);
        let exits =
            if let sg_graph::Value::Infinite(exits) = total.as_smith() { exits.len() } else { 0 };
        for (place, value) in self.ending() {
            if list.is_full() {
                break;
            }
            let draws = |left: &Natural| {
                [total, &Value::Nimber(value ^ left)].into_iter().sum::<Value>().outcome()
                    == Outcome::Draw
            };
            let (game, position) = self.sum.summand(place)?;
            let mut drawing = Vec::new();
            for (number, parts) in
                game.options(position, list.room() + exits, cx)?.into_iter().enumerate()
            {
                let values = parts.into_iter().filter_map(|part| game.value(part, cx).transpose());
                let left: Value = values.collect::<Result<Vec<_>>>()?.iter().sum();
                drawing.extend(left.nimber().is_some_and(|left| draws(&left)).then_some(number));
            }
            list.term = place;
            list.extend(game.pick(position, &drawing, cx)?)?;
            // The options may have been cut short. But every lower value can be reached, and each
            // exit spoils only one of them.
            let mut lower = (0..=exits as u64).map(Natural::from).take_while(|lower| lower < value);
            if list.is_empty()
                && let Some(target) = lower.find(draws)
            {
                game.moves_to(position, &target, list, cx)?;
            }
        }
        Ok(())
    }

    /// Lists the moves that leave `outcome` in the terms whose play can repeat.
    fn repeating(&mut self, outcome: Outcome, list: &mut MoveList) -> Result<()> {
        let Value::Loopy { heap, .. } = self.total else { return Ok(()) };
        let terms = self.terms.iter().enumerate();
        let loopy: Vec<_> =
            terms.filter(|(_, term)| matches!(term.0, Value::Loopy { .. })).collect();
        // Infinite values do not cancel, so the rest of the sum is added up from both ends.
        let mut later = vec![Value::Nimber(heap.clone()).as_smith()];
        for (_, (value, _)) in loopy.iter().skip(1).rev() {
            later.push(&later[later.len() - 1] ^ &value.as_smith());
        }
        let mut earlier = sg_graph::Value::ZERO;
        for ((place, (value, explored)), later) in loopy.into_iter().zip(later.iter().rev()) {
            let ((game, position), rest) = (self.sum.summand(place)?, &earlier ^ later);
            list.term = place;
            match explored {
                Some(explored) => {
                    let (delays, numbers) =
                        explored.moves_leaving(&rest, outcome, self.cx.options.moves);
                    list.merge(delays.into_iter().zip(game.pick(position, &numbers, self.cx)?))?;
                }
                None => game.loopy_moves(position, &rest, outcome, list, self.cx)?,
            }
            earlier = &earlier ^ &value.as_smith();
        }
        Ok(())
    }
}
