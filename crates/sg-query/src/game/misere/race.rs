//! A search and a quotient, which take turns until one has the answer.

use sg_core::{Budget, Error, Game, MisereSolver, Outcome, Stop};
use sg_misere::{Element, Quotient, Turns};

use super::numbered::{Failure, Numbered};

/// The search counts a node for each option.
const NODES_IN_A_POSITION: u64 = 8;

pub(super) struct Race<'a, G: Game> {
    search: MisereSolver<&'a G>,
    pub(super) numbered: Numbered<'a, G>,
    turns: Turns,
}

type Found<T, G> = Result<T, Error<<G as Game>::Position>>;
type Search<'a, G> = fn(&mut MisereSolver<&'a G>, &[<G as Game>::Position]) -> Found<u64, G>;

impl<'a, G: Game> Race<'a, G> {
    pub(super) fn new(game: &'a G, has_values: bool) -> Self {
        let (search, numbered) = (MisereSolver::new(game), Numbered::new(game, has_values));
        Self { search, numbered, turns: Turns::new(NODES_IN_A_POSITION) }
    }

    pub(super) fn outcome(&mut self, sum: &[G::Position], budget: &Budget) -> Found<Outcome, G> {
        let read = |quotient: &Quotient, sum| Some(u64::from(!quotient.is_losing(sum)));
        let search: Search<'a, G> = |search, sum| Ok(u64::from(search.outcome(sum)? == Outcome::N));
        Ok(Outcome::from_win(self.run(sum, budget, read, search)? == 1))
    }

    /// The race must have values.
    pub(super) fn value(&mut self, sum: &[G::Position], budget: &Budget) -> Found<u64, G> {
        self.run(sum, budget, Quotient::value, MisereSolver::value)
    }

    /// A value, or 1 for a win and 0 for a loss: with one type, this is compiled once a game.
    fn run(
        &mut self,
        sum: &[G::Position],
        budget: &Budget,
        read: fn(&Quotient, Element) -> Option<u64>,
        search: Search<'a, G>,
    ) -> Found<u64, G> {
        let mut is_searchable = true;
        loop {
            let element = self.numbered.element(sum);
            if let Some(found) = element.and_then(|sum| read(self.numbered.quotient(), sum)) {
                return Ok(found);
            }
            let attempt = |turn: &Budget| {
                self.search.set_limits(turn.remaining());
                match search(&mut self.search, sum) {
                    Err(Error::Stopped(stop)) => Err(stop),
                    found => Ok(found),
                }
            };
            if is_searchable {
                match self.turns.search(sum.len(), self.numbered.bytes(), budget, attempt) {
                    Ok(Some(found)) => return found,
                    Ok(None) => {}
                    Err(Stop::Memory) if !self.turns.is_given_up() => is_searchable = false,
                    Err(stop) => return Err(stop.into()),
                }
            }
            let is_in_the_way = !is_searchable && self.turns.are_spent();
            self.turns.analyse(budget, |turn| {
                if is_in_the_way {
                    return Err(Stop::Memory.into());
                }
                self.numbered.cover(sum, turn).map_err(|failure| match failure {
                    Failure::Quotient(error) => error,
                    Failure::Game(Error::Stopped(stop)) => stop.into(),
                    // The search may never go where the rules fail, and says so if it does.
                    Failure::Game(_) => sg_misere::Error::TooLarge,
                })
            })?;
            if self.turns.is_given_up() {
                // The search can use the memory.
                self.numbered = Numbered::new(self.search.game(), false);
                is_searchable = true;
            }
        }
    }
}
