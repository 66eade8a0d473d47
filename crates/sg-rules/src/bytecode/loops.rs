//! `for` and `while`, and the steps that their turns count for.

use super::compiler::{Compiler, Jumps};
use super::{Loop, Op, Operand, Register, Registers};
use crate::syntax::{Expr, ExprKind, Literal, Span, Stmt};

/// The work of one step, in operations on integers. The budget of steps is then a second or two.
const STEP: usize = 5;

/// Roughly how long an operation takes, beyond the steps that it counts itself.
fn work(op: &Op) -> usize {
    match op {
        Op::Build { .. } | Op::Gather { .. } | Op::Convert { .. } | Op::Closure { .. } => 10,
        Op::Cut { .. } | Op::Slice { .. } | Op::Join { .. } => 12,
        Op::Call { .. } | Op::CallMethod { .. } | Op::CallSpread { .. } => 12,
        Op::Binary { .. } | Op::Index { .. } | Op::StoreIndex { .. } | Op::Unpack { .. } => 3,
        _ => 1,
    }
}

impl Compiler<'_> {
    pub(super) fn while_loop(&mut self, test: &Expr, body: &[Stmt], otherwise: &[Stmt]) {
        let mut breaks = Vec::new();
        self.unbounded(test.span, |this| {
            let head = this.here();
            let finished = this.branch(test, false);
            let continues;
            (breaks, continues) = this.loop_body(|this| this.block(body));
            this.land(continues);
            this.emit(Op::Repeat { steps: this.steps_since(head), target: head }, test.span);
            this.land(finished);
        });
        self.perhaps(|this| this.block(otherwise));
        self.land(breaks);
    }

    /// Compiles a loop that may never end, so that it can be blamed for that.
    fn unbounded(&mut self, span: Span, compile: impl FnOnce(&mut Self)) {
        let began = self.temporary();
        let first = self.emit(Op::Begin { began }, span);
        let outer = std::mem::replace(&mut self.may_be_endless, true);
        compile(self);
        self.may_be_endless = outer;
        self.code.loops.push(Loop { ops: first..self.code.ops.len(), began, span });
    }

    /// What a turn counts for. Only a loop that may never end pays for the length of its body.
    fn steps_since(&self, head: u32) -> u16 {
        let body = &self.code.ops[head as usize..];
        let work = if self.may_be_endless { body.iter().map(work).sum() } else { 0 };
        // A long body is mostly branches, of which a turn takes few.
        (work / STEP).clamp(1, 40) as u16
    }

    /// Returns the body's `break`s and `continue`s.
    fn loop_body(&mut self, body: impl FnOnce(&mut Self)) -> (Jumps, Jumps) {
        self.loops.push(Default::default());
        self.perhaps(body);
        self.loops.pop().unwrap_or_default()
    }

    /// A loop with its test at the bottom. Without a target, `body` is told where the item is.
    /// Returns its `break`s.
    pub(super) fn for_loop(
        &mut self,
        iterable: &Expr,
        target: Option<&Expr>,
        body: &dyn Fn(&mut Self, Operand),
    ) -> Jumps {
        if !self.counts_for_ever(iterable) {
            return self.bounded_loop(iterable, target, body);
        }
        let mut breaks = Vec::new();
        self.unbounded(iterable.span, |this| breaks = this.bounded_loop(iterable, target, body));
        breaks
    }

    fn counts_for_ever(&self, iterable: &Expr) -> bool {
        let ExprKind::Call(callee, _) = &iterable.kind else { return false };
        match callee.kind {
            ExprKind::Global(id) => matches!(&*self.module.globals[id].name, "count" | "cycle"),
            _ => matches!(callee.as_builtin(), Some("itertools.count" | "itertools.cycle")),
        }
    }

    fn bounded_loop(
        &mut self,
        iterable: &Expr,
        target: Option<&Expr>,
        body: &dyn Fn(&mut Self, Operand),
    ) -> Jumps {
        let span = iterable.span;
        let parts = match target.map(|target| &target.kind) {
            Some(ExprKind::Display(_, parts)) if !parts.iter().any(Expr::is_star) => &parts[..],
            _ => &[],
        };
        // Each source has a cursor and a target, so `enumerate` and `zip` build no tuples.
        let sources: Vec<(Registers, Option<&Expr>)> = match (iterable.as_builtin_call(), parts) {
            (Some(("enumerate", [items])), [place, item]) => {
                let places = self.temporaries(3);
                for (register, bound) in (places.first..).zip([0, i64::MAX, 1]) {
                    self.evaluate(&Literal::Int(bound).at(span), register);
                }
                vec![(places, Some(place)), (self.open(items), Some(item))]
            }
            (Some(("zip", all)), [_, ..]) if all.len() == parts.len() => {
                let cursors: Vec<_> = all.iter().map(|items| self.open(items)).collect();
                cursors.into_iter().zip(parts.iter().map(Some)).collect()
            }
            _ => vec![(self.open(iterable), target)],
        };
        // A variable is assigned only once every source has had an item.
        let items: Vec<Register> = match sources[..] {
            [(_, Some(only))] if let Some(home) = self.plain_variable(only) => vec![home],
            _ => sources.iter().map(|_| self.temporary()).collect(),
        };
        let (entry, head) = (self.jump(span), self.here());
        let (breaks, continues) = self.loop_body(|this| {
            for (&(_, target), &item) in sources.iter().zip(&items) {
                if let Some(target) = target {
                    this.store(target, Operand::of_register(item));
                }
            }
            body(this, Operand::of_register(items[0]));
        });
        self.land(continues.into_iter().chain([entry]));
        let mut finished = Vec::new();
        for (place, (&(cursor, _), &to)) in sources.iter().zip(&items).enumerate() {
            if place + 1 == sources.len() {
                self.emit(
                    Op::Next { steps: self.steps_since(head), cursor, to, target: head },
                    span,
                );
            } else {
                self.emit(Op::Next { steps: 0, cursor, to, target: self.here() + 2 }, span);
                finished.push(self.jump(span));
            }
        }
        self.land(finished);
        breaks
    }

    /// Evaluates an iterable into a new cursor.
    fn open(&mut self, iterable: &Expr) -> Registers {
        let (cursor, span) = (self.temporaries(3), iterable.span);
        let [zero, one] = [0, 1].map(|number| Literal::Int(number).at(span));
        let bounds = match iterable.as_builtin_call() {
            Some(("range", [stop])) => [&zero, stop, &one],
            Some(("range", [start, stop])) => [start, stop, &one],
            Some(("range", [start, stop, step])) => [start, stop, step],
            _ => {
                let from = self.scoped(|this| this.operand(iterable));
                self.emit(Op::Open { cursor, from }, span);
                return cursor;
            }
        };
        bounds.into_iter().zip(cursor.first..).for_each(|(bound, to)| self.evaluate(bound, to));
        self.emit(Op::OpenRange { cursor }, span);
        cursor
    }
}
