use ruff_python_ast as ast;

use super::scope::Lowering;
use super::{Arguments, BinaryOp, Collection, Comparison, Expr, ExprKind, Literal, Span, UnaryOp};
use super::{imports, invalid, literal, refuse, span};
use crate::library;
use crate::runtime::{Method, Res, integer};

/// The built-ins that are done with their argument when they return.
const CONSUMERS: [&str; 10] =
    ["all", "any", "frozenset", "list", "max", "min", "set", "sorted", "sum", "tuple"];

impl<'a> Lowering<'a> {
    pub(super) fn expression(&mut self, expr: &'a ast::Expr) -> Res<Expr> {
        self.nested(span(expr), |this| this.lower_expression(expr))
    }

    fn boxed(&mut self, expr: &'a ast::Expr) -> Res<Box<Expr>> {
        self.expression(expr).map(Box::new)
    }

    /// The items of a display or the arguments of a call, which may have stars.
    pub(super) fn expressions(&mut self, items: &'a [ast::Expr]) -> Res<Vec<Expr>> {
        let lower = |item: &'a ast::Expr| match item {
            ast::Expr::Starred(star) => Ok(ExprKind::Star(self.boxed(&star.value)?).at(span(item))),
            _ => self.expression(item),
        };
        items.iter().map(lower).collect()
    }

    pub(super) fn optional(&mut self, expr: Option<&'a ast::Expr>, at: Span) -> Res<Expr> {
        expr.map_or(Ok(Literal::None.at(at)), |expr| self.expression(expr))
    }

    fn lower_expression(&mut self, expr: &'a ast::Expr) -> Res<Expr> {
        use ast::Expr as E;
        let at = span(expr);
        let kind = match expr {
            E::Name(name) => self.resolve(&name.id, at)?,
            E::NumberLiteral(number) => ExprKind::Literal(literal::number(number)?),
            E::BooleanLiteral(truth) => ExprKind::Literal(Literal::Bool(truth.value)),
            E::NoneLiteral(_) => ExprKind::Literal(Literal::None),
            E::StringLiteral(string) => {
                let text = string.value.to_str();
                self.module.names_side |= matches!(text, "left" | "right");
                return literal::text(text, at);
            }
            E::FString(string) => return self.f_string(string, literal::text),
            E::UnaryOp(unary) => fold_unary(unary.op, self.expression(&unary.operand)?),
            E::BinOp(binary) => {
                let op = operator(binary.op, at)?;
                fold_binary(op, self.boxed(&binary.left)?, self.boxed(&binary.right)?)
            }
            E::BoolOp(logic) => ExprKind::Logic {
                stop_at: logic.op.is_or(),
                operands: self.expressions(&logic.values)?,
            },
            E::Compare(chain) => self.comparison(chain)?,
            E::If(choice) => {
                let test = self.expression(&choice.test)?;
                let parts =
                    [test, self.expression(&choice.body)?, self.expression(&choice.orelse)?];
                ExprKind::If(Box::new(parts))
            }
            E::Named(walrus) => {
                let target = self.boxed(&walrus.target)?;
                if let ExprKind::Local(id) = target.kind {
                    self.module.variables[id].has_walrus = true;
                }
                ExprKind::Walrus(target, self.boxed(&walrus.value)?)
            }
            E::Tuple(tuple) => return self.display(Collection::Tuple, &tuple.elts, at),
            E::List(list) => return self.display(Collection::List, &list.elts, at),
            E::Set(set) => return self.display(Collection::Set, &set.elts, at),
            E::Dict(dict) => {
                let items =
                    dict.items.iter().map(|item| self.entry(item.key.as_ref(), &item.value));
                ExprKind::Display(Collection::Dict, items.collect::<Res<_>>()?)
            }
            E::ListComp(c) => self.comprehension(Collection::List, &c.generators, None, &c.elt)?,
            E::SetComp(c) => self.comprehension(Collection::Set, &c.generators, None, &c.elt)?,
            E::DictComp(c) if c.key.is_some() => {
                self.comprehension(Collection::Dict, &c.generators, c.key.as_deref(), &c.value)?
            }
            E::Generator(generator) => self.generator(generator)?,
            E::Lambda(lambda) => self.lambda(lambda)?,
            E::Call(call) => self.call(call)?,
            E::Attribute(member) => match self.path(expr) {
                Some(path) => ExprKind::Literal(self.member(&path, at)?),
                None => self.attribute(member)?,
            },
            E::Subscript(subscript) => self.subscript(subscript)?,
            E::Yield(_) | E::YieldFrom(_) => {
                return refuse(at, "the value of a `yield`", "put it on a line of its own");
            }
            E::Starred(_) => return invalid(at, "can't use starred expression here"),
            E::Slice(_) => return refuse(at, "a slice inside a tuple", "write `a[i][j:k]`"),
            E::BytesLiteral(_) => return refuse(at, "bytes", "use a list of integers"),
            _ => return refuse(at, "this expression", "keep to numbers, strings and collections"),
        };
        Ok(kind.at(at))
    }

    fn display(&mut self, kind: Collection, items: &'a [ast::Expr], at: Span) -> Res<Expr> {
        Ok(literal::display(kind, self.expressions(items)?, at))
    }

    /// `key: value` as a pair, or `**value`.
    pub(super) fn entry(&mut self, key: Option<&'a ast::Expr>, value: &'a ast::Expr) -> Res<Expr> {
        let Some(key) = key else { return Ok(ExprKind::Star(self.boxed(value)?).at(span(value))) };
        let pair = vec![self.expression(key)?, self.expression(value)?];
        Ok(ExprKind::Display(Collection::Tuple, pair).at(span(key)))
    }

    fn comparison(&mut self, chain: &'a ast::ExprCompare) -> Res<ExprKind> {
        let is_identity =
            chain.ops.iter().any(|op| matches!(op, ast::CmpOp::Is | ast::CmpOp::IsNot));
        let is_with_none = chain.left.is_none_literal_expr()
            || chain.comparators.iter().any(ast::Expr::is_none_literal_expr);
        self.module.tells_bools |= is_identity && !is_with_none;
        let first = self.boxed(&chain.left)?;
        let links = chain.ops.iter().zip(&chain.comparators).map(|(op, operand)| {
            let op = match op {
                ast::CmpOp::Eq => Comparison::Equal,
                ast::CmpOp::NotEq => Comparison::NotEqual,
                ast::CmpOp::Lt => Comparison::Less,
                ast::CmpOp::LtE => Comparison::AtMost,
                ast::CmpOp::Gt => Comparison::Greater,
                ast::CmpOp::GtE => Comparison::AtLeast,
                ast::CmpOp::Is => Comparison::Is,
                ast::CmpOp::IsNot => Comparison::IsNot,
                ast::CmpOp::In => Comparison::In,
                ast::CmpOp::NotIn => Comparison::NotIn,
            };
            match (op, chain.ops.len()) {
                (Comparison::In | Comparison::NotIn, 1) => Ok((op, self.iterable(operand, false)?)),
                _ => Ok((op, self.expression(operand)?)),
            }
        });
        Ok(ExprKind::Compare(first, links.collect::<Res<_>>()?))
    }

    fn call(&mut self, call: &'a ast::ExprCall) -> Res<ExprKind> {
        let callee = self.boxed(&call.func)?;
        let arguments = self.arguments(&call.arguments, callee.as_builtin() == Some("print"))?;
        self.module.tells_bools |= callee.as_builtin() == Some("isinstance")
            && call.arguments.args.last().is_some_and(names_bool);
        let uses_up = match &callee.kind {
            ExprKind::Attribute(text, method) => {
                method.name == "join" && matches!(text.kind, ExprKind::Literal(Literal::Text(_)))
            }
            _ => callee.as_builtin().is_some_and(|name| CONSUMERS.contains(&name)),
        };
        if let (true, Some([Expr { kind: ExprKind::Generator(id, _), .. }])) =
            (uses_up, arguments.as_plain())
        {
            self.module.functions[*id].is_used_up = true;
        }
        Ok(ExprKind::Call(callee, arguments))
    }

    fn arguments(&mut self, given: &'a ast::Arguments, are_printed: bool) -> Res<Arguments> {
        let values = match are_printed && !given.args.iter().any(ast::Expr::is_starred_expr) {
            true => given.args.iter().map(|value| self.message(value)).collect(),
            false => self.expressions(&given.args),
        };
        let mut arguments = Arguments { values: values?, names: Vec::new() };
        for keyword in &given.keywords {
            let Some(name) = &keyword.arg else {
                return refuse(span(keyword), "`**` in a call", "name each argument");
            };
            let is_stream = |path: String| path == "sys.stderr" || path == "sys.stdout";
            if are_printed && name == "file" && self.path(&keyword.value).is_some_and(is_stream) {
                continue;
            }
            arguments.names.push(name.to_string());
            arguments.values.push(self.expression(&keyword.value)?);
        }
        Ok(arguments)
    }

    fn attribute(&mut self, member: &'a ast::ExprAttribute) -> Res<ExprKind> {
        let (receiver, name) = (self.boxed(&member.value)?, member.attr.as_str());
        if name == "from_iterable" {
            // `chain` is a variable once it is imported by name.
            return imports::member("itertools.chain.from_iterable", span(member))
                .map(ExprKind::Literal);
        }
        let method = Method::named(name);
        if !(method.is_known() || self.has_records && !name.starts_with('_')) {
            let hint = "the methods of numbers, strings and collections are there";
            return refuse(span(&member.attr), &format!("the attribute `{name}`"), hint);
        }
        self.note_edit(library::changes_first(name));
        Ok(ExprKind::Attribute(receiver, Box::new(method)))
    }

    pub(super) fn note_edit(&mut self, edits: bool) {
        self.module.functions_edit |= edits && self.function() != 0;
        self.current().edits |= edits;
    }

    fn subscript(&mut self, subscript: &'a ast::ExprSubscript) -> Res<ExprKind> {
        self.note_edit(!subscript.ctx.is_load());
        let collection = self.boxed(&subscript.value)?;
        let ast::Expr::Slice(slice) = &*subscript.slice else {
            return Ok(ExprKind::Index(collection, self.boxed(&subscript.slice)?));
        };
        let [lower, upper, step] = [&slice.lower, &slice.upper, &slice.step]
            .map(|bound| self.optional(bound.as_deref(), span(slice)));
        Ok(ExprKind::Slice(collection, Box::new([lower?, upper?, step?])))
    }

    /// What an assignment or a loop assigns.
    pub(super) fn target(&mut self, target: &'a ast::Expr) -> Res<Expr> {
        let at = span(target);
        let parts = match target {
            ast::Expr::Name(_) | ast::Expr::Subscript(_) => return self.expression(target),
            ast::Expr::Tuple(tuple) => &tuple.elts,
            ast::Expr::List(list) => &list.elts,
            ast::Expr::Attribute(_) => return refuse(at, "attributes", "keep the value in a dict"),
            _ => return invalid(at, "cannot assign to this"),
        };
        if parts.iter().filter(|part| part.is_starred_expr()).count() > 1 {
            return invalid(at, "multiple starred expressions in assignment");
        }
        let parts = parts.iter().map(|part| {
            self.nested(at, |this| match part {
                ast::Expr::Starred(star) => {
                    Ok(ExprKind::Star(Box::new(this.target(&star.value)?)).at(at))
                }
                _ => this.target(part),
            })
        });
        Ok(ExprKind::Display(Collection::Tuple, parts.collect::<Res<_>>()?).at(at))
    }
}

/// Whether `bool` is among the types that `isinstance` is given.
fn names_bool(types: &ast::Expr) -> bool {
    match types {
        ast::Expr::Name(name) => name.id == "bool",
        ast::Expr::Tuple(tuple) => tuple.elts.iter().any(names_bool),
        _ => false,
    }
}

pub(super) fn operator(op: ast::Operator, at: Span) -> Res<BinaryOp> {
    Ok(match op {
        ast::Operator::Add => BinaryOp::Add,
        ast::Operator::Sub => BinaryOp::Subtract,
        ast::Operator::Mult => BinaryOp::Multiply,
        ast::Operator::Div => BinaryOp::Divide,
        ast::Operator::FloorDiv => BinaryOp::FloorDivide,
        ast::Operator::Mod => BinaryOp::Modulo,
        ast::Operator::Pow => BinaryOp::Power,
        ast::Operator::LShift => BinaryOp::ShiftLeft,
        ast::Operator::RShift => BinaryOp::ShiftRight,
        ast::Operator::BitAnd => BinaryOp::And,
        ast::Operator::BitOr => BinaryOp::Or,
        ast::Operator::BitXor => BinaryOp::Xor,
        ast::Operator::MatMult => return refuse(at, "the operator `@`", "there are no matrices"),
    })
}

fn fold_unary(op: ast::UnaryOp, operand: Expr) -> ExprKind {
    let op = match (op, &operand.kind) {
        (ast::UnaryOp::USub, &ExprKind::Literal(Literal::Int(number))) if number > i64::MIN => {
            return ExprKind::Literal(Literal::Int(-number));
        }
        (ast::UnaryOp::USub, _) => UnaryOp::Minus,
        (ast::UnaryOp::UAdd, _) => UnaryOp::Plus,
        (ast::UnaryOp::Invert, _) => UnaryOp::Invert,
        (ast::UnaryOp::Not, _) => UnaryOp::Not,
    };
    ExprKind::Unary(op, Box::new(operand))
}

fn fold_binary(op: BinaryOp, a: Box<Expr>, b: Box<Expr>) -> ExprKind {
    if let (&ExprKind::Literal(Literal::Int(a)), &ExprKind::Literal(Literal::Int(b))) =
        (&a.kind, &b.kind)
        && let Some(result) = integer::small(op, a, b)
    {
        return ExprKind::Literal(Literal::Int(result));
    }
    ExprKind::Binary(op, a, b)
}
