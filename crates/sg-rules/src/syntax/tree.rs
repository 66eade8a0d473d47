use dashu_int::IBig;

use crate::runtime::{Builtin, Method};
pub(crate) use crate::span::Span;

/// A place in [`Module::functions`]. The top level is function 0.
pub(crate) type FunctionId = usize;
/// A place in [`Module::variables`]. No two functions or comprehensions share one.
pub(crate) type VariableId = usize;

/// The name of the variable of the loop that `yield from` becomes.
pub(crate) const YIELDED: &str = "<item>";

#[derive(Default)]
pub(crate) struct Module {
    pub(crate) functions: Vec<Function>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) globals: Vec<Global>,
    /// Whether any function may change a list, a set or a dict.
    pub(crate) functions_edit: bool,
    /// Whether it can tell `True` from 1, with `is` or `isinstance`.
    pub(crate) tells_bools: bool,
    /// Whether it has the string `"left"` or `"right"`.
    pub(crate) names_side: bool,
}

impl Module {
    pub(crate) fn global(&self, name: &str) -> Option<usize> {
        self.globals.iter().position(|global| global.name == name)
    }
}

pub(crate) struct Global {
    pub(crate) name: String,
    /// Whether a function declares it `global`, and so may assign it.
    pub(crate) is_volatile: bool,
}

pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) owner: FunctionId,
    /// Whether `:=` can assign it in the middle of an expression.
    pub(crate) has_walrus: bool,
}

#[derive(Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) doc: Option<String>,
    /// The positional ones, then `*rest`, then those that need a keyword.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) positional: usize,
    pub(crate) has_rest: bool,
    /// All its own, the parameters first.
    pub(crate) variables: Vec<VariableId>,
    /// Those of outer functions that it, or a function inside it, uses.
    pub(crate) captures: Vec<VariableId>,
    pub(crate) body: Vec<Stmt>,
    /// Whether it is a generator expression that a built-in uses up at once, and so needs no frame.
    pub(crate) is_used_up: bool,
    pub(crate) is_generator: bool,
    /// The globals that it, or a function inside it, names.
    pub(crate) reads: Vec<usize>,
    /// Whether it, or a function inside it, may change a list, a set or a dict.
    pub(crate) edits: bool,
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    /// Whether a keyword can give it.
    pub(crate) is_named: bool,
    /// Its place among the function's defaults.
    pub(crate) default: Option<usize>,
    pub(crate) annotation: Option<Span>,
}

pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) span: Span,
}

pub(crate) enum StmtKind {
    Evaluate(Expr),
    /// A target is a name, a subscript, a slice or a tuple of targets.
    Assign(Vec<Expr>, Expr),
    Update(Expr, BinaryOp, Expr),
    Delete(Expr),
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    While {
        test: Expr,
        body: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    For {
        target: Expr,
        iterable: Expr,
        body: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Break,
    Continue,
    Return(Expr),
    /// Hands an item to the comprehension around it, or else to the generator's caller.
    Yield(Expr),
    Raise(String, Expr),
}

pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

pub(crate) enum ExprKind {
    Literal(Literal),
    Local(VariableId),
    Global(usize),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `or` stops at a true operand, and `and` at a false one.
    Logic {
        stop_at: bool,
        operands: Vec<Expr>,
    },
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    If(Box<[Expr; 3]>),
    Walrus(Box<Expr>, Box<Expr>),
    /// A dict's items are pairs.
    Display(Collection, Vec<Expr>),
    /// `*items`, or `**items` in a dict.
    Star(Box<Expr>),
    /// The loops and tests of a comprehension, around one `Yield`.
    Comprehension(Collection, Vec<VariableId>, Box<Stmt>),
    /// A generator expression: a function, and its one argument, the outermost iterable.
    Generator(FunctionId, Box<Expr>),
    /// A function with its defaults.
    Function(FunctionId, Vec<Expr>),
    Call(Box<Expr>, Arguments),
    Attribute(Box<Expr>, Box<Method>),
    Index(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Box<[Expr; 3]>),
}

#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) values: Vec<Expr>,
    /// The keywords of the last values.
    pub(crate) names: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Literal {
    /// Resets a variable.
    Unbound,
    None,
    Bool(bool),
    Int(i64),
    Big(IBig),
    Float(f64),
    Text(String),
    Tuple(Vec<Literal>),
    Builtin(&'static Builtin),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Collection {
    Tuple,
    List,
    Set,
    Dict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum UnaryOp {
    Plus,
    Minus,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub(crate) fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Is,
    IsNot,
    In,
    NotIn,
}

impl ExprKind {
    pub(crate) fn at(self, span: Span) -> Expr {
        Expr { kind: self, span }
    }
}

impl StmtKind {
    pub(crate) fn at(self, span: Span) -> Stmt {
        Stmt { kind: self, span }
    }
}

impl Literal {
    pub(crate) fn at(self, span: Span) -> Expr {
        ExprKind::Literal(self).at(span)
    }
}

impl Arguments {
    /// The values, if none has a star or a keyword.
    pub(crate) fn as_plain(&self) -> Option<&[Expr]> {
        (self.names.is_empty() && !self.values.iter().any(Expr::is_star)).then_some(&self.values)
    }
}

impl Expr {
    /// A call with positional arguments.
    pub(crate) fn call(self, values: Vec<Expr>) -> Self {
        let span = self.span;
        ExprKind::Call(Box::new(self), Arguments { values, names: Vec::new() }).at(span)
    }

    /// The name of the built-in that this surely is.
    pub(crate) fn as_builtin(&self) -> Option<&'static str> {
        if let ExprKind::Literal(Literal::Builtin(it)) = self.kind { Some(it.name) } else { None }
    }

    /// The built-in that this calls, and its plain arguments.
    pub(crate) fn as_builtin_call(&self) -> Option<(&'static str, &[Self])> {
        let ExprKind::Call(callee, arguments) = &self.kind else { return None };
        callee.as_builtin().zip(arguments.as_plain())
    }

    pub(crate) fn is_star(&self) -> bool {
        matches!(self.kind, ExprKind::Star(_))
    }
}
