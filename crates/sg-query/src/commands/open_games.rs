//! From the text of a request to its games and their positions.

use std::ops::Range;

use crate::answer::{Context, Options, Setting};
use crate::catalogue;
use crate::game::{OpenGame, Opened};
use crate::sum::{Sum, Term, check_term};
use crate::text::terms::Spans;
use crate::text::{Error, Result, argument};

/// The games of the last request, each under the word that named it.
#[derive(Default)]
pub(super) struct OpenGames {
    games: Vec<(String, Opened)>,
    /// Whether they were opened for their partizan values.
    for_values: bool,
    defined: Option<(&'static str, Opener)>,
}

/// Opens a game that the caller has defined under a name.
type Opener = Box<dyn Fn(&Context) -> Opened>;

impl OpenGames {
    pub(super) fn only(game: Opened) -> Self {
        Self { games: vec![(game.name().to_owned(), game)], ..Self::default() }
    }

    #[cfg(feature = "rules")]
    pub(super) fn defining(name: &'static str, open: Opener) -> Self {
        Self { defined: Some((name, open)), ..Self::default() }
    }

    /// Opens the game that a request without a position names.
    pub(super) fn game(&mut self, request: &str, cx: &Context) -> Result<&mut dyn OpenGame> {
        let terms = self.open(request, catalogue::terms(request, false)?, cx)?;
        let (after, end) = (terms[0].1.position.start, request.trim_end().len());
        if terms.len() > 1 || after < end {
            let error =
                Error::new("only one game goes here, without a position").coded("no-position-here");
            return Err(error.within(request, after..end));
        }
        Ok(&mut *self.games[0].1)
    }

    /// Opens the games of a request, and reads its positions, whose places in it come too.
    pub(super) fn sum(
        &mut self,
        request: &str,
        cx: &mut Context,
    ) -> Result<(Sum<'_>, Vec<Range<usize>>)> {
        let spans = catalogue::terms(request, cx.wants_values)?;
        cx.wants_values |= spans.len() > 1;
        let spans = self.open(request, spans, cx)?;
        cx.games = self.games.len();
        let mut games: Vec<_> =
            self.games.iter_mut().map(|(_, game)| &mut **game as &mut dyn OpenGame).collect();
        let (mut terms, mut bytes) = (Vec::new(), 0);
        for &(game, ref term) in &spans {
            if spans.len() > 1 {
                check_term(games[game])
                    .map_err(|error| error.within(request, term.game.clone()))?;
            }
            let word = term.word(request);
            if let Some((info, _)) = catalogue::find(word) {
                let checked = argument::check(word, info.syntax, !term.position.is_empty());
                checked.map_err(|error| error.within(request, term.game.clone()))?;
            }
            let position = games[game].read(&request[term.padded.clone()], cx);
            let position = position.map_err(|error| error.within(request, term.padded.clone()))?;
            if spans.len() > 1 {
                // Each term may be as large as one position.
                bytes += games[game].summand().map_or(0, |game| game.bytes(position));
                cx.budget.fit(bytes).and_then(|()| cx.budget.spend(0))?;
            }
            terms.push(Term { game, position });
        }
        Ok((
            Sum::new(games, terms, cx)?,
            spans.into_iter().map(|(_, term)| term.position).collect(),
        ))
    }

    /// The first game, for a command that uses it up.
    pub(super) fn into_first(mut self) -> Opened {
        self.games.swap_remove(0).1
    }

    /// Makes the request's games the open ones, and gives each term its game's place.
    fn open(
        &mut self,
        request: &str,
        terms: Vec<Spans>,
        cx: &Context,
    ) -> Result<Vec<(usize, Spans)>> {
        if std::mem::replace(&mut self.for_values, cx.wants_values) != cx.wants_values {
            // An impartial game is the same either way.
            self.games.retain_mut(|(_, game)| game.summand().is_some());
        }
        let words: Vec<_> = terms.iter().map(|term| term.word(request)).collect();
        self.games.retain(|(word, game)| words.contains(&&**word) || words.contains(&game.name()));
        self.games.iter_mut().for_each(|(_, game)| game.forget_positions());
        let kept = self.games.len();
        let place = |term: Spans| {
            let word = term.word(request);
            if let Some(place) = self.place_of(word) {
                return Ok((place, term));
            }
            let game = match &self.defined {
                Some((name, open)) if word == *name => open(cx),
                _ => catalogue::open(word, cx)
                    .map_err(|error| error.within(request, term.game.clone()))?,
            };
            // `NIM 1 + nim 2` has two terms of one game.
            let place = self.place_of(game.name()).unwrap_or(self.games.len());
            if place == self.games.len() {
                self.games.push((word.to_owned(), game));
            }
            Ok((place, term))
        };
        let terms = terms.into_iter().map(place).collect::<Result<_>>()?;
        if self.games.len() > kept {
            let is_heeded = |setting| self.games.iter().any(|(_, game)| game.heeds(setting));
            cx.note_unused(|setting| setting.is_for_opening() && !is_heeded(setting));
        }
        Ok(terms)
    }

    fn place_of(&self, word: &str) -> Option<usize> {
        self.games.iter().position(|(known, game)| known == word || game.name() == word)
    }
}

/// Notes the options for solving that mean nothing to `game`, alone or as a term of a sum.
pub(super) fn note_unused(game: &dyn OpenGame, is_sum: bool, cx: &Context) {
    let Options { misere, ref search, .. } = *cx.options;
    cx.note_unused(|setting| match setting {
        Setting::Weak | Setting::WeakMisere if is_sum => true,
        Setting::Weak if search.depth.is_some() && game.heeds(Setting::AlphaBeta) => true,
        Setting::Guess if is_sum && misere => true,
        _ => !setting.is_for_opening() && !game.heeds(setting),
    });
}
