//! The one form that every formula takes: a pure expression in exact integers.
//!
//! Families build it, the evaluator runs it, and the printers turn it into words and code.

mod algebra;
mod builtin;
mod cost;
mod feature;
mod machine;
mod sequence;
mod width;
mod zero;

use std::sync::Arc;

pub(crate) use builtin::Builtin;
pub(crate) use cost::integer_bits;
pub(crate) use feature::{Feature, Fold, LARGEST_ENTRY, View};
pub use machine::EvalError;
pub(crate) use machine::Machine;
pub(crate) use sequence::{Query, Sequence};

/// Wide enough for the product of two arguments.
pub(crate) type Int = i128;

/// The most coordinates that a state may have.
pub(crate) const MAX_COORDINATES: usize = 3;

/// A state, padded with zeros.
pub(crate) type State = [Int; MAX_COORDINATES];

/// The only argument of a function of one coordinate.
pub(crate) const N: Expr = Expr::Var(0);

/// An integer or a truth value; the two never mix.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Int(Int),
    Bool(bool),
    /// An argument of the enclosing function.
    Var(usize),
    Binary(Op, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Lookup(Arc<[Int]>, Box<Expr>),
    Among(Box<Expr>, Vec<Int>),
    Builtin(Builtin, Vec<Expr>),
    /// The body of another function, and its arguments.
    Call(Arc<Expr>, Vec<Expr>),
    /// The enclosing function at a smaller first argument. Only a last call may keep others.
    Recur(Box<Expr>),
    /// The enclosing function at other arguments, of which the first is smaller.
    Again(Vec<Expr>),
    Terms(Query, Arc<Sequence>, Box<Expr>),
    /// A number that describes the array which is the state. No inner function has one.
    Feature(Arc<Feature>),
}

/// `Div` and `Mod` never see a negative number, on which the three languages disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Xor,
    BitOr,
    BitAnd,
    Min,
    Max,
    Distance,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

impl Expr {
    /// The operands, which share this expression's variables.
    pub(crate) fn children(&self) -> Vec<&Self> {
        match self {
            Self::Int(_) | Self::Bool(_) | Self::Var(_) | Self::Feature(_) => Vec::new(),
            Self::Binary(_, a, b) => vec![a, b],
            Self::If(test, yes, no) => vec![test, yes, no],
            Self::Not(a) | Self::Lookup(_, a) | Self::Among(a, _) => vec![a],
            Self::Recur(a) | Self::Terms(_, _, a) => vec![a],
            Self::Builtin(_, args) | Self::Call(_, args) | Self::Again(args) => {
                args.iter().collect()
            }
        }
    }

    /// How many nodes pass `test`, outside the bodies of other functions.
    pub(crate) fn count(&self, test: &impl Fn(&Self) -> bool) -> usize {
        usize::from(test(self)) + self.children().iter().map(|e| e.count(test)).sum::<usize>()
    }

    pub(crate) fn uses(&self, variable: usize) -> usize {
        self.count(&|e| *e == Self::Var(variable))
    }

    pub(crate) fn recurs(&self) -> bool {
        self.count(&|e| matches!(e, Self::Recur(_) | Self::Again(_))) > 0
    }

    /// Whether every recursive call is the last thing done, so that a loop can replace it.
    pub(crate) fn recurs_only_last(&self) -> bool {
        match self {
            Self::If(test, yes, no) => {
                !test.recurs() && yes.recurs_only_last() && no.recurs_only_last()
            }
            Self::Recur(argument) => !argument.recurs(),
            other => !other.recurs(),
        }
    }

    pub(crate) fn is_bool(&self) -> bool {
        use Op::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
        match self {
            Self::Bool(_) | Self::Not(_) | Self::Among(..) => true,
            Self::Binary(op, ..) => matches!(op, Eq | Ne | Lt | Le | Gt | Ge | And | Or),
            Self::If(_, yes, no) => yes.is_bool() || no.is_bool(),
            Self::Call(body, _) => body.is_bool(),
            Self::Terms(query, ..) => *query == Query::Contains,
            _ => false,
        }
    }

    /// A chain of conditions as its (test, result) pairs and the result when none holds.
    pub(crate) fn branches(&self) -> (Vec<(&Self, &Self)>, &Self) {
        let (mut branches, mut rest) = (Vec::new(), self);
        while let Self::If(test, yes, no) = rest {
            branches.push((&**test, &**yes));
            rest = no;
        }
        (branches, rest)
    }
}
