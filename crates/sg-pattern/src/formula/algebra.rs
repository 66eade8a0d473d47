//! Constructors that simplify as they build, so that formulas read as a person writes them.

use std::ops;
use std::sync::Arc;

use super::{Builtin, Expr, Int, Op};
use crate::sort::sort_by_key;

impl From<Int> for Expr {
    fn from(value: Int) -> Self {
        Self::Int(value)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident),*) => {$(
        impl<T: Into<Expr>> ops::$name<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.with(Op::$op, other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Sub, Mul mul Mul, Div div Div, Rem rem Mod, BitXor bitxor Xor);

impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        let (opposite, a, b) = match self {
            Self::Bool(truth) => return Self::Bool(!truth),
            Self::Not(inner) => return *inner,
            Self::Binary(Op::And, a, b) => return (!*a).or(!*b),
            Self::Binary(Op::Or, a, b) => return (!*a).and(!*b),
            Self::Binary(Op::Eq, a, b) => (Op::Ne, a, b),
            Self::Binary(Op::Ne, a, b) => (Op::Eq, a, b),
            Self::Binary(Op::Lt, a, b) => (Op::Ge, a, b),
            Self::Binary(Op::Le, a, b) => (Op::Gt, a, b),
            Self::Binary(Op::Gt, a, b) => (Op::Le, a, b),
            Self::Binary(Op::Ge, a, b) => (Op::Lt, a, b),
            other => return Self::Not(Box::new(other)),
        };
        Self::Binary(opposite, a, b)
    }
}

impl Expr {
    pub(crate) fn with(self, op: Op, other: impl Into<Self>) -> Self {
        use Expr::{Binary, Bool, Int};
        let other = other.into();
        if let (Int(a), Int(b)) = (&self, &other)
            && let Ok(value) = op.apply(*a, *b)
        {
            let is_bool = Binary(op, Box::new(self), Box::new(other)).is_bool();
            return if is_bool { Bool(value != 0) } else { Int(value) };
        }
        match (op, self, other) {
            (Op::Add | Op::Sub | Op::Xor, a, Int(0)) | (Op::Add | Op::Xor, Int(0), a) => a,
            (Op::Mul | Op::Div, a, Int(1)) | (Op::Mul, Int(1), a) => a,
            (Op::Mul, _, Int(0)) | (Op::Mul, Int(0), _) | (Op::Mod, _, Int(1)) => Int(0),
            (Op::Mul, a, Int(b)) => Binary(op, Box::new(Int(b)), Box::new(a)),
            (Op::Add, a, Int(b)) if b < 0 => a - -b,
            (Op::Sub, a, Int(b)) if b < 0 => a + -b,
            (Op::Add | Op::Sub, Binary(inner @ (Op::Add | Op::Sub), a, b), Int(c))
                if matches!(*b, Int(_)) =>
            {
                *a + Int(0).with(inner, *b).with(op, c)
            }
            (Op::Add, a, Binary(inner @ (Op::Add | Op::Sub), b, c)) => (a + *b).with(inner, *c),
            (Op::Add, Int(a), b) => b + a,
            (Op::Eq, a @ Int(_), b) => Binary(op, Box::new(b), Box::new(a)),
            (Op::Eq, Binary(Op::Sub | Op::Distance, a, b), Int(0)) => a.equals(*b),
            (Op::Eq, Self::Builtin(Builtin::LowestBit, mut of), Int(1)) => {
                (of.remove(0) % 2).equals(1)
            }
            (Op::Ge, Binary(Op::Sub, a, b), Int(0)) => a.with(op, *b),
            (Op::And, Bool(true), a) | (Op::And, a, Bool(true)) => a,
            (Op::Or, Bool(false), a) | (Op::Or, a, Bool(false)) => a,
            (Op::And, Bool(false), _) | (Op::And, _, Bool(false)) => Bool(false),
            (Op::Or, Bool(true), _) | (Op::Or, _, Bool(true)) => Bool(true),
            (Op::And | Op::Or, a, Binary(inner, b, c)) if inner == op => {
                a.with(op, *b).with(op, *c)
            }
            (op, a, b) => Binary(op, Box::new(a), Box::new(b)),
        }
    }

    pub(crate) fn equals(self, other: impl Into<Self>) -> Self {
        self.with(Op::Eq, other)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        self.with(Op::And, other)
    }

    pub(crate) fn or(self, other: Self) -> Self {
        self.with(Op::Or, other)
    }

    /// `self + factor * term`, written with a minus where the factor is negative.
    pub(crate) fn plus(self, factor: Int, term: Self) -> Self {
        if factor < 0 { self - term * -factor } else { self + term * factor }
    }

    /// `yes` where this condition holds, and `no` elsewhere.
    pub(crate) fn then(self, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        match (self, yes.into(), no.into()) {
            (Self::Bool(truth), yes, no) => {
                if truth {
                    yes
                } else {
                    no
                }
            }
            (_, yes, no) if yes == no => yes,
            (test, Self::Bool(true), no) if !no.recurs() => test.or(no),
            (test, Self::Bool(false), no) if !no.recurs() => (!test).and(no),
            (test, yes, Self::Bool(true)) if !yes.recurs() => (!test).or(yes),
            (test, yes, Self::Bool(false)) if !yes.recurs() => test.and(yes),
            (test, yes, no) => Self::If(Box::new(test), Box::new(yes), Box::new(no)),
        }
    }

    /// The outcome as a number: 0 where this condition holds, and 1 elsewhere.
    pub(crate) fn loses(self) -> Self {
        self.then(0, 1)
    }

    /// Whether this number, which is never negative, is in a sorted set.
    pub(crate) fn among(self, set: &[Int]) -> Self {
        match *set {
            [] => Self::Bool(false),
            [only] => self.equals(only),
            [0, .., last] if last + 1 == set.len() as Int => self.with(Op::Le, last),
            [first, _, _, .., last] if last - first + 1 == set.len() as Int => {
                self.clone().with(Op::Ge, first).and(self.with(Op::Le, last))
            }
            _ => Self::Among(Box::new(self), set.to_vec()),
        }
    }

    /// `results[selector]`, with equal results sharing a branch.
    pub(crate) fn select(selector: &Self, results: &[(Int, Self)]) -> Self {
        let mut groups: Vec<(Vec<Int>, &Self)> = Vec::new();
        for (key, result) in results {
            match groups.iter_mut().find(|(_, shared)| *shared == result) {
                Some((keys, _)) => keys.push(*key),
                None => groups.push((vec![*key], result)),
            }
        }
        sort_by_key(&mut groups, |(keys, _)| keys.len() as Int);
        let commonest = groups.pop().map_or(Self::Int(0), |(_, result)| result.clone());
        groups.into_iter().rev().fold(commonest, |rest, (keys, result)| {
            selector.clone().among(&keys).then(result.clone(), rest)
        })
    }

    /// This function at `args`: written out where that repeats little, and called otherwise.
    pub(crate) fn at(self, args: &[Self]) -> Self {
        let repeated = |(variable, arg): (usize, &Self)| {
            (arg.count(&|_| true) - 1) * self.uses(variable).saturating_sub(1)
        };
        if self.recurs() || args.iter().enumerate().map(repeated).sum::<usize>() > 2 {
            Self::Call(Arc::new(self), args.to_vec())
        } else {
            self.substitute(args)
        }
    }

    fn substitute(&self, args: &[Self]) -> Self {
        let boxed = |e: &Self| Box::new(e.substitute(args));
        let each = |list: &[Self]| list.iter().map(|e| e.substitute(args)).collect();
        match self {
            Self::Int(_) | Self::Bool(_) | Self::Feature(_) => self.clone(),
            Self::Var(variable) => args[*variable].clone(),
            Self::Binary(op, a, b) => a.substitute(args).with(*op, b.substitute(args)),
            Self::Not(a) => !a.substitute(args),
            Self::If(test, yes, no) => Self::If(boxed(test), boxed(yes), boxed(no)),
            Self::Lookup(table, index) => Self::Lookup(table.clone(), boxed(index)),
            Self::Among(a, set) => Self::Among(boxed(a), set.clone()),
            Self::Builtin(builtin, list) => Self::Builtin(*builtin, each(list)),
            Self::Call(body, list) => Self::Call(body.clone(), each(list)),
            Self::Recur(a) => Self::Recur(boxed(a)),
            Self::Again(list) => Self::Again(each(list)),
            Self::Terms(query, sequence, a) => Self::Terms(*query, sequence.clone(), boxed(a)),
        }
    }

    /// The enclosing function at this argument.
    pub(crate) fn recur(self) -> Self {
        Self::Recur(Box::new(self))
    }
}
