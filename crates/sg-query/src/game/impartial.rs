//! The adapter for `sg_core::Game`.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use sg_core::{Game, Meter, Natural, Outcome};
use sg_nim::Tally;
use sg_search::cluster::Search;

use super::at::{self, At};
use super::cells::{self, Cells, Exits, Shape, Site};
use super::held::{Held, is_part};
use super::notation::Notation;
use super::open::{Id, OpenGame, Opened, Summand, Verdict, no_checkpoint, not_impartial};
use super::picker::Picker;
use super::theorem::Theorem;
use super::value::Value;
use crate::answer::site::{FOR_SITE, HAS_CLUSTER};
use crate::answer::{Answer, Context, Move, MoveList, Period, PeriodOptions, Setting, Table};
use crate::text::Result;

/// Opens a game that `theorem` solves. `name` is the game as requests name it, such as `take:3`.
pub(crate) fn with_theorem<G: Game + Notation<G::Position, G::Move>>(
    name: impl Into<String>,
    game: G,
    theorem: impl Theorem<G>,
) -> Opened {
    Box::new(Impartial { name: name.into(), game, theorem, positions: Held::new() })
}

struct Impartial<G: Game, T> {
    name: String,
    game: G,
    theorem: T,
    positions: Held<G>,
}

impl<G: Game, T> Impartial<G, T> {
    fn at<'a>(&'a self, id: Id, cx: &'a Context) -> At<'a, G> {
        At { game: &self.game, position: &self.positions[id], cx }
    }

    /// The theorem, and the position to ask it about.
    fn ask<'a>(&'a mut self, id: Id, cx: &'a Context) -> (&'a mut T, At<'a, G>) {
        (&mut self.theorem, At { game: &self.game, position: &self.positions[id], cx })
    }
}

/// The engines report a cycle as an error. From here on it is an answer that is still to find.
fn unless_cycle<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_cycle() => Ok(None),
        result => result.map(Some),
    }
}

impl<G: Game + Notation<G::Position, G::Move>, T: Theorem<G>> OpenGame for Impartial<G, T> {
    fn name(&self) -> &str {
        &self.name
    }

    fn heeds(&self, setting: Setting) -> bool {
        setting == Setting::Guess && T::IS_IMPARTIAL || self.theorem.heeds(&self.game, setting)
    }

    fn forget_positions(&mut self) {
        self.positions.clear();
    }

    fn read(&mut self, text: &str, cx: &Context) -> Result<Id> {
        Ok(self.positions.whole(self.game.read(text, cx)?))
    }

    fn write(&self, id: Id) -> String {
        self.game.write(&self.positions[id])
    }

    fn picture(&self, id: Id) -> String {
        self.game.picture(&self.positions[id])
    }

    fn player(&self, id: Id) -> Option<&str> {
        self.game.player(&self.positions[id])
    }

    fn moves(&self, position: Id, list: &mut MoveList, cx: &Context) -> Result<()> {
        self.at(position, cx).list_where(list, &mut |_| Ok(true))
    }

    fn typed(&self, position: Id, typed: &str, cx: &Context) -> Result<Option<Move>> {
        let at = self.at(position, cx);
        Ok(self.game.typed(at.position, typed)?.map(|(mv, to)| at.written(&mv, &to)))
    }

    fn solve(&mut self, terms: &[Id], list: &mut MoveList, cx: &Context) -> Result<Option<Answer>> {
        let at = |&id: &Id| At { game: &self.game, position: &self.positions[id], cx };
        match terms {
            [only] if !(cx.options.misere && T::IS_IMPARTIAL) => {
                unless_cycle(self.theorem.solve(at(only), list))
            }
            _ if cx.options.misere => {
                let terms: Vec<_> = terms.iter().map(at).collect();
                Ok(unless_cycle(self.theorem.solve_misere(&terms, list))?.flatten())
            }
            _ => Ok(None),
        }
    }

    fn at_once(&self, text: &str) -> Option<Verdict> {
        self.theorem.at_once(text)
    }

    fn summand(&mut self) -> Option<&mut dyn Summand> {
        T::IS_IMPARTIAL.then_some(self)
    }

    fn cells(&mut self) -> Option<&mut dyn Cells> {
        if T::IS_IMPARTIAL && !FOR_SITE { Some(self) } else { None }
    }

    fn period(&mut self, options: &PeriodOptions, cx: &Context) -> Result<Period> {
        if !T::IS_IMPARTIAL {
            return Err(not_impartial(&self.name));
        }
        self.theorem.period(&self.name, options, cx)
    }

    fn checkpoint(&mut self, path: &Path, every: Duration, cx: &Context) -> Result<()> {
        if FOR_SITE || cx.options.misere {
            Err(no_checkpoint())
        } else {
            self.theorem.checkpoint(path, every, cx)
        }
    }

    fn into_search(self: Box<Self>, id: Id, cx: &Context) -> Result<Option<Search>> {
        if !HAS_CLUSTER {
            return Ok(None);
        }
        self.theorem.into_search(At { game: &self.game, position: &self.positions[id], cx })
    }
}

impl<G: Game + Notation<G::Position, G::Move>, T> Cells for Impartial<G, T> {
    fn locate(&mut self, cell: &[i64], shape: Shape, cx: &Context) -> Result<Option<Id>> {
        Ok(cells::position(&self.game, cell, shape, cx)?.map(|at| self.positions.whole(at)))
    }

    fn exits(&self, from: &Site, shape: Shape, most: usize, cx: &Context) -> Result<Exits> {
        cells::exits(&self.game, from, shape, most, cx)
    }

    fn forgive(&mut self, forgives: bool) {
        self.game.forgive(forgives);
    }
}

impl<G: Game + Notation<G::Position, G::Move>, T: Theorem<G>> Summand for Impartial<G, T> {
    fn value(&mut self, position: Id, cx: &Context) -> Result<Option<Value>> {
        let (theorem, at) = self.ask(position, cx);
        match theorem.loopy_value(at)? {
            Some(smith) => Ok(Some(Value::loopy(smith))),
            None => unless_cycle(theorem.value(at).map(Value::Nimber)),
        }
    }

    fn moves_to(
        &mut self,
        position: Id,
        target: &Natural,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<()> {
        let (theorem, at) = self.ask(position, cx);
        theorem.moves_to(at, target, list)
    }

    fn loopy_moves(
        &mut self,
        position: Id,
        rest: &sg_graph::Value,
        outcome: Outcome,
        list: &mut MoveList,
        cx: &Context,
    ) -> Result<()> {
        let (theorem, at) = self.ask(position, cx);
        theorem.loopy_moves(at, rest, outcome, list)
    }

    fn can_repeat(&mut self, position: Id, cx: &Context) -> Result<bool> {
        let (theorem, at) = self.ask(position, cx);
        Ok(unless_cycle(theorem.can_repeat(at))?.unwrap_or(true))
    }

    fn parts(&mut self, id: Id) -> Vec<Id> {
        let mut ids = Vec::new();
        for part in at::parts(&self.game, &self.positions[id]) {
            ids.push(self.positions.whole(part));
        }
        ids
    }

    fn canonical_parts(&mut self, id: Id) -> Vec<Id> {
        let position = self.positions[id].clone();
        self.positions.parts(&self.game, &position, &mut 0)
    }

    fn cell_parts(&mut self, cell: &[u64], cx: &Context) -> Result<Option<Vec<Id>>> {
        Ok(self.game.cell(cell, cx)?.map(|at| self.positions.parts(&self.game, &at, &mut 0)))
    }

    fn options(&mut self, id: Id, most: usize, cx: &Context) -> Result<Vec<Vec<Id>>> {
        let (game, positions) = (&self.game, &mut self.positions);
        let (mut options, mut bytes, mut meter) = (Vec::new(), 0, Meter::new(&cx.budget).every(4));
        let at = At { game, position: &positions[id].clone(), cx };
        let mut visit = |to: &G::Position| {
            options.push(positions.parts(game, to, &mut bytes));
            // The search that asks may fill the memory, and this list comes on top.
            meter.tick_holding(1, || 10 * bytes)?;
            Ok(if options.len() < most { Continue(()) } else { Break(()) })
        };
        // Only the moves of a whole position are picked by their places.
        if is_part(id) {
            self.theorem.for_each_option(at, &mut visit)?;
        } else {
            at.for_each_move(&mut |_, to| visit(to))?;
        }
        Ok(options)
    }

    fn pick(
        &self,
        position: Id,
        places: &[usize],
        cx: &Context,
    ) -> Result<Box<dyn Iterator<Item = Move> + '_>> {
        let (mut picker, mut steps) = (Picker::new(places), Vec::new());
        self.at(position, cx).for_each_move(&mut |mv, to| {
            if picker.takes_next() {
                steps.push((mv, to.clone()));
            }
            Ok(if picker.is_done() { Break(()) } else { Continue(()) })
        })?;
        let (game, from) = (&self.game, &self.positions[position]);
        Ok(picker.in_order(Box::new(move |taken| {
            let (mv, to) = &steps[taken];
            Move::new(game.label(from, mv, to), game.write(to))
        })))
    }

    fn bytes(&self, id: Id) -> usize {
        self.positions.bytes(&self.game, id)
    }

    fn cell(&mut self, cell: &[u64], cx: &Context) -> Result<Option<Id>> {
        Ok(self.game.cell(cell, cx)?.map(|position| self.positions.whole(position)))
    }

    fn table(&mut self, table: &mut Table, cx: &Context) -> Result<bool> {
        if cx.options.misere {
            return self.theorem.misere_table(&self.game, table, cx);
        }
        Ok(unless_cycle(self.theorem.table(&self.game, table, cx))?.is_some())
    }

    fn is_tame(&self) -> bool {
        self.theorem.is_tame()
    }

    fn heap_rules(&self) -> Option<&sg_heap::Rules> {
        self.theorem.heap_rules()
    }

    fn tally(
        &mut self,
        sizes: &RangeInclusive<Natural>,
        cx: &Context,
    ) -> Result<Option<(Tally, String)>> {
        self.theorem.tally(sizes, cx)
    }
}
