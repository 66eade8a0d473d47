//! The terms of a sum, and their moves as moves of the whole.

use sg_partizan::Side;

use crate::answer::{Context, Move, MoveList};
use crate::game::{Id, OpenGame, Partizan, Summand, not_impartial};
use crate::text::terms::named;
use crate::text::values::with_mover;
use crate::text::{Error, Result};

/// A position of a game, which is known by its place among the games of the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term {
    pub(crate) game: usize,
    pub(crate) position: Id,
}

/// The games of one request, and its terms. With several terms, every game has values.
pub(crate) struct Sum<'a> {
    pub(crate) games: Vec<&'a mut dyn OpenGame>,
    pub(crate) terms: Vec<Term>,
    /// Each of several terms in the words that `solve` takes.
    pub(crate) texts: Vec<String>,
    /// The player to move, and the place of the last partizan term, after which that is written.
    turn: Option<(Side, usize)>,
}

impl<'a> Sum<'a> {
    pub(crate) fn new(
        games: Vec<&'a mut dyn OpenGame>,
        terms: Vec<Term>,
        cx: &Context,
    ) -> Result<Self> {
        let (mut sum, mut bytes) = (Self { games, terms, texts: Vec::new(), turn: None }, 0);
        if sum.terms.len() > 1 {
            for place in 0..sum.terms.len() {
                // `1e999999` is short to type, and slow to write.
                cx.budget.fit(bytes).and_then(|()| cx.budget.spend(0))?;
                sum.texts.push(sum.write_term(place));
                bytes += 3 * sum.texts[place].len();
            }
        }
        sum.agree_on_mover(cx)?;
        Ok(sum)
    }

    /// Gives all partizan terms one player to move: the one that any names, or the request's.
    fn agree_on_mover(&mut self, cx: &Context) -> Result<()> {
        let places: Vec<_> = (0..self.terms.len())
            .filter(|&place| self.term(place).0.partizan().is_some())
            .collect();
        let mut named = places.iter().filter_map(|&place| {
            let (game, position) = self.partizan(place);
            *game.mover(position)
        });
        let asked = cx.options.turn.unwrap_or_default();
        let mover = named.next().unwrap_or(asked);
        if named.any(|other| other != mover) {
            return Err(Error::new("the parts of the sum name different players to move")
                .coded("two-movers"));
        }
        for place in places {
            let (game, position) = self.partizan(place);
            *game.mover(position) = Some(mover);
            self.turn = Some((mover, place));
        }
        Ok(())
    }

    /// The player to move, if a term is partizan.
    pub(crate) fn mover(&self) -> Option<Side> {
        self.turn.map(|(mover, _)| mover)
    }

    /// For a game that is not partizan.
    pub(crate) fn alone(game: &'a mut dyn OpenGame, position: Id) -> Self {
        Self {
            games: vec![game],
            terms: vec![Term { game: 0, position }],
            texts: Vec::new(),
            turn: None,
        }
    }

    /// The game and the position of the term at `place`.
    pub(crate) fn term(&mut self, place: usize) -> (&mut (dyn OpenGame + 'a), Id) {
        (&mut *self.games[self.terms[place].game], self.terms[place].position)
    }

    pub(crate) fn summand(&mut self, place: usize) -> Result<(&mut dyn Summand, Id)> {
        let (game, position) = self.term(place);
        Ok((summand(game)?, position))
    }

    /// The term at `place`, which is known to be partizan.
    pub(super) fn partizan(&mut self, place: usize) -> (&mut dyn Partizan, Id) {
        let (game, position) = self.term(place);
        (game.partizan().expect("a partizan term"), position)
    }

    pub(super) fn write_term(&self, place: usize) -> String {
        let Term { game, position } = self.terms[place];
        named(self.games[game].name(), &self.games[game].write(position))
    }

    /// The whole sum in the words that `solve` takes.
    pub(crate) fn write(&self) -> String {
        self.with_term(0, self.texts.first().cloned().unwrap_or_else(|| self.write_term(0)), false)
    }

    /// The same with another `text` at one place, which a move may have left.
    fn with_term(&self, place: usize, text: String, has_moved: bool) -> String {
        let mut terms =
            if self.texts.is_empty() { vec![String::new()] } else { self.texts.clone() };
        terms[place] = text;
        if let Some((mover, last)) = self.turn {
            terms[last] = with_mover(&terms[last], if has_moved { mover.other() } else { mover });
        }
        if terms.len() == 1 { terms.swap_remove(0) } else { terms.join(" + ") }
    }

    /// An empty list for at most `most` moves in this sum.
    pub(crate) fn list<'c>(&self, most: usize, cx: &'c Context) -> MoveList<'c> {
        let others: usize = self.texts.iter().map(|text| text.len() + " + ".len()).sum();
        MoveList::new(most, others + self.games[0].name().len(), cx)
    }

    /// The first `most` legal moves.
    pub(crate) fn moves(&mut self, most: usize, cx: &Context) -> Result<Vec<Move>> {
        let mut list = self.list(most, cx);
        for place in 0..self.terms.len() {
            let (game, position) = self.term(place);
            list.term = place;
            game.moves(position, &mut list, cx)?;
        }
        Ok(list.finish(|place, step| self.whole(place, step)))
    }

    /// Turns a move in one term into a move in the whole sum.
    pub(crate) fn whole(&self, place: usize, step: Move) -> Move {
        let to = named(self.games[self.terms[place].game].name(), &step.to);
        let to = self.with_term(place, to, true);
        if self.texts.is_empty() {
            return Move { to, ..step };
        }
        Move { label: format!("in part {}, {}", place + 1, step.label), to, ..step }
    }
}

/// Refuses a game whose positions have no values to add.
pub(crate) fn check_term(game: &mut dyn OpenGame) -> Result<()> {
    if game.partizan().is_some() || game.summand().is_some() {
        return Ok(());
    }
    Err(Error::new(format!("{} has no values, and so joins no sum", game.name()))
        .coded("no-values")
        .about(game.name())
        .with_hint("values are for games that end, and are won by whoever moves last"))
}

pub(crate) fn summand<'a>(game: &'a mut (dyn OpenGame + '_)) -> Result<&'a mut dyn Summand> {
    let name = if game.summand().is_none() { game.name().to_owned() } else { String::new() };
    game.summand()
        .ok_or_else(|| not_impartial(&name).with_hint("only impartial games can be added"))
}
