//! Rust.

use super::names::numbered;
use super::source::{Dialect, Function, Returns, Step, Templates, bracketed, indent};
use super::syntax::{Level, Notation, Text, call, list};
use crate::formula::{Builtin, Int};

pub(super) struct Rust {
    pub(super) wide: bool,
}

fn cast(text: &Text, to: &str) -> Text {
    Text(format!("{} as {to}", text.within(Level::Atom)), Level::Choice)
}

impl Notation for Rust {
    fn choice(&self, test: &Text, yes: &Text, no: &Text) -> String {
        format!("if {} {{ {} }} else {{ {} }}", test.0, yes.0, no.0)
    }

    fn among(&self, item: &Text, set: &[Int]) -> Text {
        Text::atom(format!("matches!({}, {})", item.0, list(set, " | ")))
    }

    fn distance(&self, a: Text, b: Text) -> Text {
        let (a, b) = (a.within(Level::Sum), b.within(Level::Product));
        Text::atom(format!("{}::abs({a} - {b})", self.integer()))
    }

    /// The square root works in 128 bits, and every other function in 64.
    fn builtin(&self, builtin: Builtin, args: &[Text]) -> Text {
        let name = builtin.name_and_meaning().0;
        let converted = |to| args.iter().map(|arg| cast(arg, to)).collect::<Vec<_>>();
        match (builtin, self.wide) {
            (Builtin::Isqrt, _) => call(&format!("{}::isqrt", self.integer()), args),
            (_, true) => call("i128::from", &[call(name, &converted("i64"))]),
            (_, false) => call(name, args),
        }
    }

    fn extreme(&self, name: &str, args: &[Text]) -> Text {
        call(&format!("{}::{name}", self.integer()), args)
    }

    fn lookup(&self, table: usize, index: &Text) -> String {
        format!("{}[{}]", numbered("TABLE", table), cast(index, "usize").0)
    }
}

const TEMPLATES: Templates = Templates {
    comment: "//",
    separator: "\n\n",
    runtime: crate::runtime::RUST,
    recurrence_term: "\
fn $NAME(i: $INT) -> $INT {
    let mut a: Vec<i128> = vec![$HEAD];
    while a.len() <= i as usize {
        a.push($STEP);
    }
    a[i as usize] as $INT
}",
    recurrence_count: "\
fn $NAME(n: $INT) -> $INT {
    let mut a: Vec<i128> = vec![$HEAD];
    while a[a.len() - 1] <= i128::from(n) {
        a.push($STEP);
    }
    a.partition_point(|&term| term <= i128::from(n)) as $INT
}",
    polynomial_count: "\
fn $NAME(n: $INT) -> $INT {
    let (mut low, mut high) = (0, 1);
    while $TERM(high - 1) <= n {
        (low, high) = (high, 2 * high);
    }
    while high - low > 1 {
        let middle = (low + high) / 2;
        if $TERM(middle - 1) <= n { low = middle } else { high = middle }
    }
    low
}",
    contains: "fn $NAME(n: $INT) -> bool {\n    $COUNT(n) > $COUNT(n - 1)\n}",
    array: "a",
    borrow: "&",
};

impl Dialect for Rust {
    fn templates(&self) -> &'static Templates {
        &TEMPLATES
    }

    fn integer(&self) -> &'static str {
        if self.wide { "i128" } else { "i64" }
    }

    fn imports(&self, _code: &str) -> Option<String> {
        None
    }

    fn table(&self, name: &str, values: &[Int]) -> String {
        let (integer, length) = (self.integer(), values.len());
        format!("static {name}: [{integer}; {length}] = {};", bracketed('[', values, ']'))
    }

    fn function(&self, function: &Function<'_>) -> String {
        let argument = function.parameters.first().map_or("", |&(name, _)| name);
        let statement = |step: &Step| match step {
            Step::Return(value) => format!("return {value};"),
            Step::Repeat(next) => format!("{argument} = {next};"),
        };
        let mut lines = Vec::new();
        for (test, step) in &function.branches {
            lines.extend([format!("if {test} {{"), format!("    {}", statement(step))]);
            lines.extend(matches!(step, Step::Repeat(_)).then(|| "    continue;".to_owned()));
            lines.push("}".to_owned());
        }
        lines.push(match &function.otherwise {
            Step::Return(value) if !function.loops => value.clone(),
            step => statement(step),
        });
        if function.loops {
            lines = [vec!["loop {".to_owned()], indent(lines), vec!["}".to_owned()]].concat();
        }
        let integer = self.integer();
        let returns = if matches!(function.returns, Returns::Truth) { "bool" } else { integer };
        let declared = function.parameters.iter().map(|&(name, used)| {
            let prefix = match (function.loops && name == argument, used) {
                (true, _) => "mut ",
                (false, true) => "",
                (false, false) => "_",
            };
            format!("{prefix}{name}: {integer}")
        });
        let array = function.array.map(|used| format!("{}a: &[i64]", if used { "" } else { "_" }));
        let declared = declared.chain(array);
        lines.splice(..0, function.prelude.iter().cloned());
        let (name, body) = (function.name, indent(lines).join("\n"));
        format!("fn {name}({}) -> {returns} {{\n{body}\n}}", list(declared, ", "))
    }

    fn binding(&self, name: &str, value: &str) -> String {
        format!("let {name} = {value};")
    }

    fn assertion(&self, test: &str) -> String {
        format!("assert!({test});")
    }

    fn earlier_term(&self, lag: usize) -> String {
        format!("a[a.len() - {lag}]")
    }
}
