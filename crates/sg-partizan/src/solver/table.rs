//! A game's canonical parts, numbered.

use std::hash::BuildHasher;
use std::hint::black_box;

use rustc_hash::FxBuildHasher;
use sg_core::{RuleError, Stop, block_bytes};

use super::index::Index;
use super::part::{Done, Fault, Hints, Known, Part, Rules};
use crate::Side;
use crate::error::{Error, SolveError};
use crate::forms::Form;
use crate::game::{Game, Options, Sign};
use crate::memory::list_bytes;

/// So many pieces are looked up together.
const BATCH: usize = 64;
/// The parts of a smaller table are in the processor's cache.
const CACHED_PARTS: usize = 1 << 14;

/// A canonical part that waits for its number.
struct Piece<P> {
    position: P,
    hash: u64,
    sign: Sign,
    is_last: bool,
}

pub(super) struct Table<G: Game> {
    pub(super) game: G,
    /// The part with the number 1 comes first.
    positions: Vec<G::Position>,
    numbers: Index,
    owned_bytes: usize,
    options: Options<G::Position>,
    pieces: Vec<Piece<G::Position>>,
    error: Option<RuleError>,
}

impl<G: Game> Table<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            game,
            positions: Vec::new(),
            numbers: Index::new(),
            owned_bytes: 0,
            options: Options::new(),
            pieces: Vec::new(),
            error: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn clear(&mut self) {
        (self.positions, self.numbers, self.owned_bytes) = (Vec::new(), Index::new(), 0);
    }

    /// Adds the canonical parts of a position to `parts`.
    pub(super) fn split(
        &mut self,
        position: &G::Position,
        known: &mut Known,
        parts: &mut Vec<Part>,
    ) -> Done<()> {
        self.pieces.clear();
        self.push_pieces(position);
        self.number_pieces(known, parts)
    }

    #[inline(always)]
    fn push_pieces(&mut self, position: &G::Position) {
        self.game.split(position, &mut |piece| {
            let (position, sign) = self.game.canonical(piece);
            let hash = FxBuildHasher.hash_one(&position);
            self.pieces.push(Piece { position, hash, sign, is_last: false });
        });
    }

    /// Turns the waiting pieces into parts.
    fn number_pieces(&mut self, known: &mut Known, parts: &mut Vec<Part>) -> Done<()> {
        let mut pieces = std::mem::take(&mut self.pieces);
        if self.len() > CACHED_PARTS {
            // These reads do not wait for each other, and bring what follows into the cache.
            let likely = |piece: &Piece<_>| self.numbers.peek(piece.hash) as usize;
            black_box(pieces.iter().map(likely).max());
            for number in pieces.iter().map(likely) {
                black_box(known.values[number].0);
                black_box(FxBuildHasher.hash_one(&self.positions[number.saturating_sub(1)]));
            }
        }
        for Piece { position, hash, sign, is_last } in pieces.drain(..) {
            let is_sought = |number| self.positions[number as usize - 1] == position;
            let number = match self.numbers.find(hash, is_sought) {
                Some(number) => number,
                None => self.insert(position, hash, known)?,
            };
            parts.push(Part::new(number, sign, is_last));
        }
        self.pieces = pieces;
        Ok(())
    }

    #[inline(never)]
    fn insert(&mut self, part: G::Position, hash: u64, known: &mut Known) -> Result<u32, Error> {
        if known.values.len() == Part::MAX_COUNT {
            return Err(Stop::Memory.into());
        }
        let bytes = block_bytes(self.game.owned_bytes(&part));
        known.forms.work.other_bytes += bytes;
        known.forms.tick(bytes / 256)?;
        let value = self.game.known_value(&part).map(|value| known.forms.import(&value));
        known.values.push(value.transpose()?.unwrap_or(Form::NONE));
        self.owned_bytes += bytes;
        self.numbers.push(hash, self.positions.iter().map(|part| FxBuildHasher.hash_one(part)));
        self.positions.push(part);
        Ok(self.len() as u32)
    }

    pub(super) fn error(&mut self, fault: Fault) -> SolveError<G::Position> {
        match fault {
            Fault::Value(error) => error.into(),
            Fault::Cycle(part) => SolveError::Cycle(self.positions[part - 1].clone()),
            Fault::Rule(part) => SolveError::Rule(
                self.positions[part - 1].clone(),
                self.error.take().expect("kept with its fault"),
            ),
        }
    }
}

impl<G: Game> Rules for Table<G> {
    fn expand(
        &mut self,
        part: usize,
        side: Side,
        known: &mut Known,
        parts: &mut Vec<Part>,
    ) -> Done<()> {
        let mut options = std::mem::take(&mut self.options);
        options.clear();
        if let Err(error) = self.game.options(&self.positions[part - 1], side, &mut options) {
            self.error = Some(error);
            return Err(Fault::Rule(part));
        }
        self.pieces.clear();
        for option in options.iter() {
            known.forms.tick(2)?;
            let start = self.pieces.len();
            option.iter().for_each(|position| self.push_pieces(position));
            match self.pieces[start..].last_mut() {
                Some(piece) => piece.is_last = true,
                // The pieces that wait are whole options, so this one may come before them.
                None => parts.push(Part::NOTHING),
            }
            if self.pieces.len() >= BATCH {
                self.number_pieces(known, parts)?;
            }
        }
        self.number_pieces(known, parts)?;
        self.options = options;
        Ok(())
    }

    fn hints(&self, part: usize) -> Hints {
        let (game, part) = (&self.game, &self.positions[part - 1]);
        Hints {
            size: game.size(part),
            estimate: game.estimate(part),
            is_all_small: game.is_all_small(part),
        }
    }

    fn bytes(&self) -> usize {
        let values = self.positions.len() * size_of::<Form>();
        list_bytes(&self.positions) + self.numbers.bytes(self.len()) + self.owned_bytes + values
    }
}
