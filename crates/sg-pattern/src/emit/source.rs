//! The layout of a source file, which the three languages share.

use super::names::{Parts, inner_parameters, numbered, parameters, place};
use super::syntax::{Notation, Scope, list, query_name};
use crate::formula::{Expr, Feature, Fold, Int, Query, Sequence};
use crate::runtime;

/// A formula, and what a printer must know about it.
pub(crate) struct Listing<'a> {
    /// The Grundy value, the score, or the condition for losing.
    pub(crate) body: &'a Expr,
    /// What the code asserts of its arguments.
    pub(crate) domain: Option<&'a Expr>,
    pub(crate) is_score: bool,
    /// Zero for an array.
    pub(crate) coordinates: usize,
    /// The name of a first parameter, which is the variable after the coordinates.
    pub(crate) constant: Option<&'a str>,
    /// Whether to compute in 128 bits.
    pub(crate) wide: bool,
    /// Whether the value itself may need 128 bits.
    pub(crate) wide_result: bool,
    pub(crate) comment: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Returns {
    Truth,
    /// The type that the formula computes in.
    Number,
    /// A number that is known to fit 64 bits.
    Narrow,
}

pub(super) enum Step {
    Return(String),
    /// Start the function again with this argument.
    Repeat(String),
}

pub(super) struct Function<'a> {
    pub(super) name: &'a str,
    /// Each with whether the body uses it.
    pub(super) parameters: Vec<(&'a str, bool)>,
    /// If the array `a` comes after them, whether the body uses it.
    pub(super) array: Option<bool>,
    pub(super) returns: Returns,
    /// The statements that come first.
    pub(super) prelude: Vec<String>,
    pub(super) branches: Vec<(String, Step)>,
    pub(super) otherwise: Step,
    pub(super) loops: bool,
}

/// The fixed text of a language. In it `$NAME` is the function being defined,
/// `$TERM` and `$COUNT` its sequence's other functions, `$HEAD` and `$STEP` the recurrence,
/// and `$INT` the type that the formula computes in.
pub(super) struct Templates {
    pub(super) comment: &'static str,
    pub(super) separator: &'static str,
    pub(super) runtime: &'static str,
    pub(super) recurrence_term: &'static str,
    pub(super) recurrence_count: &'static str,
    pub(super) polynomial_count: &'static str,
    pub(super) contains: &'static str,
    /// The array as an argument of `grundy`.
    pub(super) array: &'static str,
    /// What stands before a list that a call has made, when it is passed on.
    pub(super) borrow: &'static str,
}

/// The statements of a language.
pub(super) trait Dialect: Notation {
    fn templates(&self) -> &'static Templates;
    fn integer(&self) -> &'static str;
    fn imports(&self, code: &str) -> Option<String>;
    fn table(&self, name: &str, values: &[Int]) -> String;
    fn function(&self, function: &Function<'_>) -> String;
    fn binding(&self, name: &str, value: &str) -> String;
    fn assertion(&self, test: &str) -> String;

    /// The term `lag` places before the end of the list `a`.
    fn earlier_term(&self, lag: usize) -> String;
}

impl Listing<'_> {
    pub(super) fn print(&self, dialect: &dyn Dialect) -> String {
        let parts = Parts::of(self.body, self.domain);
        let templates = dialect.templates();
        let printer = Printer { dialect, templates, parts: &parts };
        let tables = parts.tables.iter().enumerate();
        let mut items: Vec<String> =
            tables.map(|(i, values)| dialect.table(&numbered("TABLE", i), values)).collect();
        for (index, sequence) in parts.sequences.iter().enumerate() {
            items.extend(printer.sequence(index, sequence));
        }
        for (index, &(body, arity)) in parts.functions.iter().enumerate() {
            let returns = if body.is_bool() { Returns::Truth } else { Returns::Number };
            let name = dialect.function_name(index);
            items.push(printer.function(&name, inner_parameters(arity), returns, body));
        }
        for (index, body) in parts.entries.iter().enumerate() {
            let returns = if body.is_bool() { Returns::Truth } else { Returns::Number };
            items.push(printer.function(&numbered("entry", index), &["k"], returns, body));
        }
        items.extend(self.entry_points(&printer));

        let helpers = runtime::needed(templates.runtime, &items.concat());
        items.splice(..0, helpers.iter().map(|helper| helper.replace("pub(crate) ", "")));
        items.splice(..0, dialect.imports(&items.concat()));
        let comment =
            list(self.comment.iter().map(|line| format!("{} {line}", templates.comment)), "\n");
        format!("{comment}\n\n{}\n", items.join(templates.separator))
    }

    fn entry_points(&self, printer: &Printer<'_>) -> Vec<String> {
        let names: Vec<&str> =
            parameters(self.coordinates).iter().copied().chain(self.constant).collect();
        let (name, returns) = match (self.body.is_bool(), self.wide_result) {
            (true, _) => ("losing", Returns::Truth),
            (_, wide) => (
                if self.is_score { "score" } else { "grundy" },
                if wide { Returns::Number } else { Returns::Narrow },
            ),
        };
        let mut main = printer.outline(name, &names, returns, self.body, self.domain);
        main.parameters.rotate_right(usize::from(self.constant.is_some()));
        let features = &printer.parts.features;
        main.array = (self.coordinates == 0).then_some(!features.is_empty());
        main.prelude.splice(..0, features.iter().map(|feature| printer.feature(feature)));
        if name != "grundy" {
            return vec![printer.dialect.function(&main)];
        }
        let names = || main.parameters.iter().map(|&(name, _)| name);
        let arguments = list(names().chain(main.array.map(|_| printer.templates.array)), ", ");
        let losing = Function {
            name: "losing",
            parameters: names().map(|name| (name, true)).collect(),
            array: main.array.map(|_| true),
            returns: Returns::Truth,
            prelude: Vec::new(),
            branches: Vec::new(),
            otherwise: Step::Return(format!("grundy({arguments}) == 0")),
            loops: false,
        };
        vec![printer.dialect.function(&main), printer.dialect.function(&losing)]
    }
}

struct Printer<'a> {
    dialect: &'a dyn Dialect,
    templates: &'static Templates,
    parts: &'a Parts<'a>,
}

impl Printer<'_> {
    fn function(&self, name: &str, names: &[&str], returns: Returns, body: &Expr) -> String {
        self.dialect.function(&self.outline(name, names, returns, body, None))
    }

    /// The statement that computes a feature of the array `a`.
    fn feature(&self, feature: &Feature) -> String {
        let mut text = "a".to_owned();
        for view in &feature.views {
            let (name, numbers) = view.call();
            let entry = view.function().map(|f| numbered("entry", place(&self.parts.entries, &f)));
            let rest = numbers.iter().map(i64::to_string).chain(entry);
            text = format!(
                "{}{name}({})",
                self.templates.borrow,
                list([text].into_iter().chain(rest), ", ")
            );
        }
        if let Fold::UnevenBits(modulus) = feature.fold {
            text += &format!(", {modulus}");
        }
        let value = format!("{}({text})", feature.fold.names()[0]);
        self.dialect.binding(&self.parts.feature_name(feature), &value)
    }

    fn outline<'n>(
        &self,
        name: &'n str,
        names: &[&'n str],
        returns: Returns,
        body: &Expr,
        domain: Option<&Expr>,
    ) -> Function<'n> {
        let is_used = |index| [body].into_iter().chain(domain).any(|expr| expr.uses(index) > 0);
        let variable = |index: usize| names[index].to_owned();
        let scope = Scope {
            notation: self.dialect,
            parts: self.parts,
            name,
            arity: names.len(),
            variable: &variable,
        };
        let (branches, otherwise) = body.branches();
        let step = |result: &Expr| match result {
            Expr::Recur(argument) => Step::Repeat(scope.text(argument).0),
            value => Step::Return(scope.text(value).0),
        };
        let mut results = branches.iter().map(|branch| branch.1).chain([otherwise]);
        Function {
            name,
            parameters: names.iter().enumerate().map(|(i, &n)| (n, is_used(i))).collect(),
            array: None,
            returns,
            prelude: domain
                .iter()
                .map(|test| self.dialect.assertion(&scope.text(test).0))
                .collect(),
            loops: results.any(|result| matches!(result, Expr::Recur(_))),
            branches: branches.iter().map(|(test, yes)| (scope.text(test).0, step(yes))).collect(),
            otherwise: step(otherwise),
        }
    }

    fn sequence(&self, index: usize, sequence: &Sequence) -> Vec<String> {
        let name = |query| query_name(query, index);
        let fill = |template: &str, query| {
            template
                .replace("$NAME", &name(query))
                .replace("$TERM", &name(Query::Term))
                .replace("$COUNT", &name(Query::Count))
                .replace("$INT", self.dialect.integer())
        };
        let asks = |query| self.parts.asks(index, query);
        let counts = asks(Query::Count) || asks(Query::Contains);
        let mut items = Vec::new();
        match sequence {
            Sequence::Polynomial { term } => {
                items.push(self.function(&name(Query::Term), &["i"], Returns::Number, term));
                items.extend(counts.then(|| fill(self.templates.polynomial_count, Query::Count)));
            }
            Sequence::Recurrence { given, step, terms } => {
                let variable = |lag: usize| self.dialect.earlier_term(lag + 1);
                let scope = Scope {
                    notation: self.dialect,
                    parts: self.parts,
                    name: "",
                    arity: 1,
                    variable: &variable,
                };
                let fill = |template, query| {
                    fill(template, query)
                        .replace("$HEAD", &list(&terms[..*given], ", "))
                        .replace("$STEP", &scope.text(step).0)
                };
                items.extend(
                    asks(Query::Term).then(|| fill(self.templates.recurrence_term, Query::Term)),
                );
                items.extend(counts.then(|| fill(self.templates.recurrence_count, Query::Count)));
            }
        }
        items.extend(asks(Query::Contains).then(|| fill(self.templates.contains, Query::Contains)));
        items
    }
}

/// The values between two brackets, on lines of their own if they are many.
pub(super) fn bracketed(open: char, values: &[Int], close: char) -> String {
    let widest = values.iter().map(|value| value.to_string().len()).max().unwrap_or(1);
    let per_line = (90 / (widest + 2)).min(20);
    if values.len() <= per_line {
        return format!("{open}{}{close}", list(values, ", "));
    }
    let lines = values.chunks(per_line).map(|line| format!("    {},\n", list(line, ", ")));
    format!("{open}\n{}{close}", lines.collect::<String>())
}

/// Each line moved right by one level.
pub(super) fn indent(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("    {line}")).collect()
}
