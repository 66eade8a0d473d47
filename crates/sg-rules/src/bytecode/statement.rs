use super::compiler::{Collector, Compiler, can_stream};
use super::expression::arithmetic;
use super::{Op, Operand, Register, Registers};
use crate::syntax::{BinaryOp, Collection, Expr, ExprKind, Literal, Span, Stmt, StmtKind};

impl Compiler<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) {
        body.iter().for_each(|stmt| self.statement(stmt));
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        self.scoped(|this| this.compile_statement(stmt));
    }

    fn compile_statement(&mut self, stmt: &Stmt) {
        let span = stmt.span;
        let op = match &stmt.kind {
            StmtKind::Evaluate(Expr { kind: ExprKind::Call(callee, arguments), .. })
                if let ExprKind::Attribute(list, method) = &callee.kind
                    && let ("append", Some([item])) = (&*method.name, arguments.as_plain()) =>
            {
                Op::Push {
                    method: self.method(method),
                    a: self.operand(list),
                    from: self.operand(item),
                }
            }
            StmtKind::Evaluate(expr) => {
                self.fresh(expr);
                return;
            }
            StmtKind::Assign(targets, value) => return self.assignment(targets, value),
            StmtKind::Update(target, op, value) => return self.update(target, *op, value, span),
            StmtKind::Delete(target) => match &target.kind {
                ExprKind::Slice(a, bounds) => {
                    Op::DeleteSlice { a: self.operand(a), bounds: self.row(&**bounds) }
                }
                ExprKind::Index(a, index) => {
                    Op::DeleteIndex { a: self.operand(a), index: self.operand(index) }
                }
                _ => unreachable!("only subscripts are deleted"),
            },
            StmtKind::If(branches, otherwise) => return self.choice(branches, otherwise, span),
            StmtKind::While { test, body, otherwise } => {
                return self.while_loop(test, body, otherwise);
            }
            StmtKind::For { target, iterable, body, otherwise } => {
                let breaks = self.for_loop(iterable, Some(target), &|this, _| this.block(body));
                self.perhaps(|this| this.block(otherwise));
                return self.land(breaks);
            }
            StmtKind::Break | StmtKind::Continue => {
                let jump = self.jump(span);
                let (breaks, continues) = self.loops.last_mut().expect("a loop is open");
                return if let StmtKind::Break = stmt.kind { breaks } else { continues }.push(jump);
            }
            StmtKind::Return(result) if self.streams => {
                match &result.kind {
                    ExprKind::Comprehension(_, variables, body) if can_stream(stmt) => {
                        self.comprehension(variables, body, Collector::Caller);
                    }
                    _ => drop(self.for_loop(result, None, &|this, from| {
                        this.emit(Op::Yield { from }, result.span);
                    })),
                }
                Op::Return { from: self.constant(Literal::Unbound) }
            }
            StmtKind::Return(result) if self.code.is_generator => {
                self.operand(result);
                Op::Return { from: self.constant(Literal::Unbound) }
            }
            StmtKind::Return(result) => Op::Return { from: self.operand(result) },
            StmtKind::Yield(item) => match self.collector {
                Collector::Caller => Op::Yield { from: self.operand(item) },
                Collector::Collection(collection) => {
                    Op::Append { collection, from: self.operand(item) }
                }
                Collector::Sum(to) => Op::Add {
                    in_place: false,
                    to,
                    a: Operand::of_register(to),
                    b: self.operand(item),
                },
                Collector::Extreme(op, to) => {
                    Op::Extreme { op, to, a: Operand::of_register(to), b: self.operand(item) }
                }
                Collector::Search(stop_at, _) => {
                    let jumps = self.branch(item, stop_at);
                    if let Collector::Search(_, found) = &mut self.collector {
                        found.extend(jumps);
                    }
                    return;
                }
            },
            StmtKind::Raise(name, message) => {
                let exception = self.constant(Literal::Text(name.clone()));
                Op::Raise { exception, message: self.operand(message) }
            }
        };
        self.emit(op, span);
    }

    fn choice(&mut self, branches: &[(Expr, Vec<Stmt>)], otherwise: &[Stmt], span: Span) {
        let mut done = Vec::new();
        self.perhaps(|this| {
            for (place, (test, body)) in branches.iter().enumerate() {
                let skip = this.branch(test, false);
                this.perhaps(|this| this.block(body));
                if place + 1 < branches.len() || !otherwise.is_empty() {
                    done.push(this.jump(span));
                }
                this.land(skip);
            }
            this.block(otherwise);
        });
        self.land(done);
    }

    pub(super) fn plain_variable(&self, target: &Expr) -> Option<Register> {
        match target.kind {
            ExprKind::Local(id) if !self.is_cell(id) => Some(self.home(id)),
            _ => None,
        }
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) {
        use ExprKind::{Binary, Call, Display, Index, Literal, Local, Slice, Unary};
        let from = match (targets, &value.kind) {
            // These write their result only at the end, so they may read the variable before.
            (
                [target],
                Binary(..) | Call(..) | Index(..) | Literal(_) | Local(_) | Unary(..) | Slice(..)
                | Display(..),
            ) if let Some(to) = self.plain_variable(target) => {
                self.evaluate(value, to);
                Operand::of_register(to)
            }
            ([Expr { kind: Display(_, parts), .. }], Display(Collection::Tuple, items))
                if parts.len() == items.len() && !parts.iter().chain(items).any(Expr::is_star) =>
            {
                let first = self.row(items).first;
                return self.store_all(parts, first);
            }
            ([_], _) => self.operand(value),
            _ => Operand::of_register(self.fresh(value)),
        };
        targets.iter().for_each(|target| self.store(target, from));
    }

    fn store_all(&mut self, targets: &[Expr], first: Register) {
        for (target, register) in targets.iter().zip(first..) {
            self.store(target, Operand::of_register(register));
        }
    }

    pub(super) fn store(&mut self, target: &Expr, from: Operand) {
        let top = self.top;
        let op = match &target.kind {
            &ExprKind::Local(id) if self.is_cell(id) => Op::StoreCell { cell: self.home(id), from },
            &ExprKind::Local(id) => {
                self.note_bound(id);
                if from == Operand::of_register(self.home(id)) {
                    return;
                }
                Op::Move { to: self.home(id), from }
            }
            &ExprKind::Global(global) => Op::StoreGlobal { global: global as u32, from },
            ExprKind::Index(a, index) => {
                Op::StoreIndex { a: self.operand(a), index: self.operand(index), from }
            }
            ExprKind::Slice(a, bounds) => {
                Op::StoreSlice { a: self.operand(a), bounds: self.row(&**bounds), from }
            }
            ExprKind::Star(inner) => return self.store(inner, from),
            ExprKind::Display(_, parts) => {
                let star = parts.iter().position(Expr::is_star).map(|star| star as u32);
                let homes: Option<Vec<_>> =
                    parts.iter().map(|part| self.plain_variable(part)).collect();
                let targets = match homes.as_deref() {
                    Some(all @ &[first, ..]) if all.iter().zip(first..).all(|(&a, b)| a == b) => {
                        Registers { first, count: all.len() as u32 }
                    }
                    _ => self.temporaries(parts.len()),
                };
                self.emit(Op::Unpack { from, targets, star }, target.span);
                self.store_all(parts, targets.first);
                self.top = top;
                return;
            }
            _ => unreachable!("nothing else is a target"),
        };
        self.emit(op, target.span);
        self.top = top;
    }

    /// `target op= value`, which evaluates the parts of the target once.
    fn update(&mut self, target: &Expr, op: BinaryOp, value: &Expr, span: Span) {
        let to = self.plain_variable(target).unwrap_or_else(|| self.temporary());
        let from = Operand::of_register(to);
        let (a, store) = match &target.kind {
            ExprKind::Index(a, index) => {
                let (a, index) = (self.operand(a), self.operand(index));
                self.emit(Op::Index { to, a, index }, target.span);
                (from, Some(Op::StoreIndex { a, index, from }))
            }
            ExprKind::Slice(a, bounds) => {
                let (a, bounds) = (self.operand(a), self.row(&**bounds));
                self.emit(Op::Slice { to, a, bounds }, target.span);
                (from, Some(Op::StoreSlice { a, bounds, from }))
            }
            _ => (self.operand(target), None),
        };
        let b = self.operand(value);
        self.emit(arithmetic(op, true, to, a, b), span);
        match store {
            Some(store) => _ = self.emit(store, target.span),
            None => self.store(target, from),
        }
    }
}
