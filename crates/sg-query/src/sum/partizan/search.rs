//! The winner of a sum whose value is out of reach.

use sg_core::Outcome;
use sg_partizan::{Side, Solver, Term, Value};

use super::terms::{self, Choice, TermValue};
use crate::answer::{Answer, Context, MoveList};
use crate::game::{Pieces, Spot, find_winner};
use crate::sum::terms::Sum;
use crate::text::Result;

/// A sum whose positions are given with the places of their terms.
type Root = Vec<Term<(usize, Spot)>>;

pub(super) fn solve(
    sum: &mut Sum,
    terms: &[TermValue],
    mover: Side,
    list: &mut MoveList,
    cx: &Context,
) -> Result<Answer> {
    let unknown =
        terms.iter().zip(&sum.terms).filter(|(term, _)| matches!(term, TermValue::Unknown));
    let mut games = unknown.map(|(_, term)| term.game);
    let game = games.next().filter(|&first| games.all(|game| game == first));
    let mut search = Search { sum, terms, game, mixed: Solver::new(Pieces), cx };
    let whole = search.root(None)?;
    let wins = search.winning_option(&[whole], mover.other())?.is_none();
    let mut answer =
        Answer::proved(Outcome::from_win(wins), "search with the values of small parts");
    if wins && !list.is_full() {
        answer.unless_stopped(search.list_winning(mover, list))?;
    }
    Ok(answer)
}

struct Search<'a, 's> {
    sum: &'a mut Sum<'s>,
    terms: &'a [TermValue],
    /// The game of all the terms without a value, if that is one game. It searches at full speed.
    game: Option<usize>,
    mixed: Solver<Pieces>,
    cx: &'a Context<'a>,
}

impl Search<'_, '_> {
    /// The sum as it is, or after a move.
    fn root(&mut self, choice: Option<&Choice>) -> Result<Root> {
        let (mut root, mut heap) = (Root::new(), terms::nim_sum(self.terms));
        for (place, term) in self.terms.iter().enumerate() {
            let after = match choice {
                Some(&Choice::Step(moved, number)) if moved == place => Some(number),
                _ => None,
            };
            let spot = Spot { position: self.sum.terms[place].position, after };
            match (term, choice) {
                (TermValue::Heap(size), Some(Choice::Heap(moved, target))) if *moved == place => {
                    heap ^= &(size ^ target)
                }
                (TermValue::Heap(_), _) => {}
                (TermValue::Unknown, _) => root.push(Term::Position((place, spot))),
                (TermValue::Value(value), _) if after.is_none() => {
                    root.push(Term::Value(value.clone()))
                }
                (TermValue::Value(_), _) => {
                    root.push(Term::Value(self.sum.partizan(place).0.value(
                        spot,
                        self.cx.limits(),
                        self.cx,
                    )?));
                }
            }
        }
        root.extend((!heap.is_zero()).then(|| Term::Value(Value::nimber(heap))));
        Ok(root)
    }

    fn winning_option(&mut self, roots: &[Root], mover: Side) -> Result<Option<usize>> {
        let Some(game) = self.game.and_then(|game| self.sum.games[game].partizan()) else {
            let pieces = |(place, spot)| self.sum.partizan(place).0.pieces(spot);
            return find_winner(&mut self.mixed, roots, pieces, mover, self.cx);
        };
        let own = |term: &Term<(usize, Spot)>| match term {
            Term::Position((_, spot)) => Term::Position(*spot),
            Term::Value(value) => Term::Value(value.clone()),
        };
        let roots: Vec<_> = roots.iter().map(|root| root.iter().map(own).collect()).collect();
        game.winning_option(&roots, mover, self.cx)
    }

    fn list_winning(&mut self, mover: Side, list: &mut MoveList) -> Result<()> {
        let (mut choices, mut roots, mut bytes) = (Vec::new(), Vec::new(), 0);
        for place in 0..self.terms.len() {
            choices.extend(terms::choices(self.sum, self.terms, place, None, self.cx)?);
        }
        for choice in &choices {
            roots.push(self.root(Some(choice))?);
            bytes += 4 * size_of_val(&roots[roots.len() - 1][..]);
            self.cx.budget.fit(bytes).and_then(|()| self.cx.budget.spend(1))?;
        }
        while !list.is_full()
            && let Some(found) = self.winning_option(&roots, mover)?
        {
            roots.remove(found);
            terms::list(self.sum, &choices.remove(found), list, self.cx)?;
        }
        Ok(())
    }
}
