//! Expressions as text: the walk and the parentheses that all notations share.

use super::names::{Parts, numbered, place};
use crate::formula::{Builtin, Expr, Int, Op, Query};

/// How tightly a piece of text binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Choice,
    Or,
    And,
    /// Languages rank these against each other differently, so they never meet unbracketed.
    Compare,
    Bits,
    Sum,
    Product,
    Atom,
}

pub(super) struct Text(pub(super) String, pub(super) Level);

impl Text {
    pub(super) fn atom(text: String) -> Self {
        Self(text, Level::Atom)
    }

    /// The text, in parentheses unless it binds at least as tightly as `level`.
    pub(super) fn within(&self, level: Level) -> String {
        if self.1 >= level { self.0.clone() } else { format!("({})", self.0) }
    }
}

pub(super) fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub(super) fn call(name: &str, args: &[Text]) -> Text {
    Text::atom(format!("{name}({})", list(args.iter().map(|arg| &arg.0), ", ")))
}

/// The spelling that the C family shares.
pub(super) fn c_operator(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub | Op::Distance => "-",
        Op::Mul => "*",
        Op::Div => "/",
        Op::Mod => "%",
        Op::Xor => "^",
        Op::BitOr => "|",
        Op::BitAnd => "&",
        Op::Min => "min",
        Op::Max => "max",
        Op::Eq => "==",
        Op::Ne => "!=",
        Op::Lt => "<",
        Op::Le => "<=",
        Op::Gt => ">",
        Op::Ge => ">=",
        Op::And => "&&",
        Op::Or => "||",
    }
}

/// What differs between notations. The defaults are the C family's.
pub(super) trait Notation {
    fn choice(&self, test: &Text, yes: &Text, no: &Text) -> String;
    fn among(&self, item: &Text, set: &[Int]) -> Text;
    fn distance(&self, a: Text, b: Text) -> Text;
    fn builtin(&self, builtin: Builtin, args: &[Text]) -> Text;

    fn operator(&self, op: Op) -> &'static str {
        c_operator(op)
    }

    fn extreme(&self, name: &str, args: &[Text]) -> Text {
        call(name, args)
    }

    fn truth(&self, truth: bool) -> String {
        truth.to_string()
    }

    fn not(&self, _inner: &Expr, text: &Text) -> Text {
        Text::atom(format!("!{}", text.within(Level::Atom)))
    }

    /// A test that has a plainer form than its operator gives, as the number and what it is.
    fn plainly<'e>(&self, _test: &'e Expr) -> Option<(&'e Expr, &'static str)> {
        None
    }

    fn lookup(&self, table: usize, index: &Text) -> String {
        format!("{}[{}]", numbered("TABLE", table), index.0)
    }

    fn function_name(&self, index: usize) -> String {
        numbered("inner", index)
    }

    fn query(&self, query: Query, sequence: usize, argument: Text) -> Text {
        call(&query_name(query, sequence), &[argument])
    }
}

pub(super) fn query_name(query: Query, sequence: usize) -> String {
    let stem = match query {
        Query::Term => "term",
        Query::Count => "terms_up_to",
        Query::Contains => "is_term",
    };
    numbered(stem, sequence)
}

/// Prints the expressions of one function.
pub(super) struct Scope<'a> {
    pub(super) notation: &'a dyn Notation,
    pub(super) parts: &'a Parts<'a>,
    pub(super) name: &'a str,
    /// How many arguments the function takes.
    pub(super) arity: usize,
    pub(super) variable: &'a dyn Fn(usize) -> String,
}

impl Scope<'_> {
    pub(super) fn text(&self, expr: &Expr) -> Text {
        let (notation, parts) = (self.notation, self.parts);
        if let Some((number, property)) = notation.plainly(expr) {
            let number = self.text(number).within(Level::Sum);
            return Text(format!("{number} is {property}"), Level::Compare);
        }
        let mut args: Vec<Text> = expr.children().into_iter().map(|e| self.text(e)).collect();
        match expr {
            Expr::Int(value) => {
                Text(value.to_string(), if *value < 0 { Level::Sum } else { Level::Atom })
            }
            Expr::Bool(truth) => Text::atom(notation.truth(*truth)),
            Expr::Var(variable) => Text::atom((self.variable)(*variable)),
            Expr::Binary(op @ (Op::Min | Op::Max), ..) => notation.extreme(c_operator(*op), &args),
            Expr::Binary(Op::Distance, ..) => notation.distance(args.remove(0), args.remove(0)),
            Expr::Binary(op, left, _) => {
                let chained = matches!(**left, Expr::Binary(inner, ..) if inner == *op);
                self.infix(*op, chained, &args[0], &args[1])
            }
            Expr::Not(inner) => notation.not(inner, &args[0]),
            Expr::If(..) => Text(notation.choice(&args[0], &args[1], &args[2]), Level::Choice),
            Expr::Lookup(table, _) => {
                Text::atom(notation.lookup(place(&parts.tables, &&**table), &args[0]))
            }
            Expr::Among(_, set) => notation.among(&args[0], set),
            Expr::Builtin(builtin, _) => notation.builtin(*builtin, &args),
            Expr::Call(body, _) => {
                let index = place(&parts.functions, &(&**body, args.len()));
                call(&notation.function_name(index), &args)
            }
            Expr::Recur(_) => {
                args.extend((1..self.arity).map(|kept| Text::atom((self.variable)(kept))));
                call(self.name, &args)
            }
            Expr::Again(_) => call(self.name, &args),
            Expr::Feature(feature) => Text::atom(parts.feature_name(feature)),
            Expr::Terms(query, sequence, _) => {
                notation.query(*query, place(&parts.sequences, &&**sequence), args.remove(0))
            }
        }
    }

    fn infix(&self, op: Op, chained: bool, a: &Text, b: &Text) -> Text {
        let (level, left, right) = match op {
            Op::Or => (Level::Or, Level::Compare, Level::Compare),
            Op::And => (Level::And, Level::Compare, Level::Compare),
            Op::Xor | Op::BitOr | Op::BitAnd => (Level::Bits, Level::Atom, Level::Atom),
            Op::Add | Op::Sub => (Level::Sum, Level::Sum, Level::Product),
            Op::Mul | Op::Div | Op::Mod => (Level::Product, Level::Atom, Level::Atom),
            _ => (Level::Compare, Level::Sum, Level::Sum),
        };
        let left = if chained && !matches!(op, Op::Div | Op::Mod) { level } else { left };
        let operator = self.notation.operator(op);
        Text(format!("{} {operator} {}", a.within(left), b.within(right)), level)
    }
}
