//! Common expressions that run without the objects that they name: the generator of
//! `sum(x for ...)`, the list of `tuple(sorted(row))`, and the slices of `a[:i] + a[i + 1:]`.

use super::compiler::{Collector, Compiler};
use super::{Conversion, Op, Operand, Piece, Register};
use crate::syntax::{Arguments, BinaryOp, Collection, Comparison, Expr, ExprKind, Literal};
use crate::syntax::{FunctionId, Span, StmtKind};

impl Compiler<'_> {
    /// The last operation of a call of a built-in that has operations of its own.
    pub(super) fn fused_call(
        &mut self,
        callee: &Expr,
        arguments: &Arguments,
        to: Register,
        span: Span,
    ) -> Option<Op> {
        let (name, values) = callee.as_builtin().zip(arguments.as_plain())?;
        let extreme = if name == "min" { Comparison::Less } else { Comparison::Greater };
        let conversion = match name {
            "list" => Some(Conversion::List),
            "tuple" => Some(Conversion::Tuple),
            "sorted" => Some(Conversion::Sorted),
            _ => None,
        };
        Some(match (name, values) {
            (_, [items]) if let Some(kind) = conversion => {
                Op::Convert { kind, to, from: self.fresh(items) }
            }
            ("len", [a]) => Op::Len { to, a: self.operand(a) },
            ("min" | "max", [a, b]) => {
                Op::Extreme { op: extreme, to, a: self.operand(a), b: self.operand(b) }
            }
            (_, [Expr { kind: ExprKind::Generator(function, iterable), .. }])
                if self.module.functions[*function].is_used_up =>
            {
                let result = self.temporary();
                let (first, collector) = match name {
                    "sum" => (Some(Literal::Int(0)), Collector::Sum(result)),
                    "min" | "max" => (Some(Literal::Unbound), Collector::Extreme(extreme, result)),
                    "any" | "all" => {
                        let stop_at = name == "any";
                        (Some(Literal::Bool(stop_at)), Collector::Search(stop_at, Vec::new()))
                    }
                    _ => (None, Collector::Collection(result)),
                };
                match first {
                    Some(first) => self.evaluate(&first.at(span), result),
                    None => _ = self.emit(Op::Gather { kind: Collection::Set, to: result }, span),
                }
                if let Collector::Search(stop_at, found) =
                    self.inline(*function, iterable, collector)
                {
                    self.evaluate(&Literal::Bool(!stop_at).at(span), result);
                    self.land(found);
                }
                let kind = if name == "frozenset" { Conversion::Frozen } else { Conversion::Found };
                Op::Convert { kind, to, from: result }
            }
            _ => return None,
        })
    }

    /// Runs a generator expression in the current frame.
    pub(super) fn inline(
        &mut self,
        id: FunctionId,
        iterable: &Expr,
        collector: Collector,
    ) -> Collector {
        let function = &self.module.functions[id];
        let StmtKind::For { target, body, .. } = &function.body[0].kind else {
            unreachable!("a generator expression is one loop")
        };
        for &variable in &function.variables[1..] {
            let home = self.temporary();
            self.homes.insert(variable, home);
        }
        self.collecting(&function.variables[1..], collector, function.span, |this| {
            this.for_loop(iterable, Some(target), &|this, _| this.block(body));
        })
    }

    /// `a + b + ...` as one operation, if some term is a slice or a display.
    pub(super) fn join(&mut self, sum: &Expr, to: Register) -> Option<Op> {
        let (mut terms, mut first) = (Vec::new(), sum);
        // The terms are all read at the end, so none may change an earlier one.
        while let ExprKind::Binary(BinaryOp::Add, left, right) = &first.kind
            && is_pure(right)
        {
            terms.push(&**right);
            first = left;
        }
        terms.push(first);
        if terms.len() < 2 || !terms.iter().any(|term| cut(term).is_some() || items(term).is_some())
        {
            return None;
        }
        let mut pieces = Vec::new();
        for term in terms.into_iter().rev() {
            if let Some(parts) = cut(term) {
                let [whole, start, stop] = parts.map(|part| self.operand(part));
                pieces.push(Piece::Cut(whole, start, stop));
            } else if let Some((kind, items)) = items(term) {
                pieces.extend(items.iter().map(|item| Piece::Item(kind, self.operand(item))));
            } else {
                pieces.push(Piece::Whole(self.operand(term)));
            }
        }
        self.code.joins.push(pieces);
        Some(Op::Join { to, pieces: self.code.joins.len() as u32 - 1 })
    }

    /// The right side of a comparison. A set of constants that `in` searches is built once.
    pub(super) fn compared(&mut self, op: Comparison, expr: &Expr) -> Operand {
        let literal = |item: &Expr| match &item.kind {
            ExprKind::Literal(literal) => Some(literal.clone()),
            _ => None,
        };
        if let (Comparison::In | Comparison::NotIn, ExprKind::Display(Collection::Set, members)) =
            (op, &expr.kind)
            && let Some(members) = members.iter().map(literal).collect()
        {
            return self.constant_set(members);
        }
        self.operand(expr)
    }
}

/// The sequence, the start and the stop of a slice without a step.
pub(super) fn cut(expr: &Expr) -> Option<[&Expr; 3]> {
    let ExprKind::Slice(whole, bounds) = &expr.kind else { return None };
    let [start, stop, step] = &**bounds;
    matches!(step.kind, ExprKind::Literal(Literal::None)).then_some([whole, start, stop])
}

fn items(expr: &Expr) -> Option<(Collection, &[Expr])> {
    match &expr.kind {
        ExprKind::Display(kind @ (Collection::Tuple | Collection::List), items)
            if (1..=4).contains(&items.len()) && !items.iter().any(Expr::is_star) =>
        {
            Some((*kind, items))
        }
        _ => None,
    }
}

/// Whether evaluating this surely changes no sequence.
fn is_pure(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Local(_) | ExprKind::Global(_) => true,
        ExprKind::Unary(_, a) => is_pure(a),
        ExprKind::Binary(_, a, b) | ExprKind::Index(a, b) => is_pure(a) && is_pure(b),
        ExprKind::Slice(a, bounds) => is_pure(a) && bounds.iter().all(is_pure),
        ExprKind::If(parts) => parts.iter().all(is_pure),
        ExprKind::Display(_, items) => items.iter().all(is_pure),
        ExprKind::Call(callee, arguments) => {
            matches!(callee.as_builtin(), Some("abs" | "len" | "str" | "int"))
                && arguments.values.iter().all(is_pure)
        }
        _ => false,
    }
}
