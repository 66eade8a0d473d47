//! Python.

use super::source::{Dialect, Function, Step, Templates, bracketed, indent};
use super::syntax::{Level, Notation, Text, c_operator, call, list};
use crate::formula::{Builtin, Expr, Int, Op};

pub(super) struct Python;

impl Notation for Python {
    fn choice(&self, test: &Text, yes: &Text, no: &Text) -> String {
        format!("{} if {} else {}", yes.within(Level::Or), test.within(Level::Or), no.0)
    }

    fn among(&self, item: &Text, set: &[Int]) -> Text {
        Text(format!("{} in ({})", item.within(Level::Sum), list(set, ", ")), Level::Compare)
    }

    fn distance(&self, a: Text, b: Text) -> Text {
        if b.0 == "0" {
            return call("abs", &[a]);
        }
        Text::atom(format!("abs({} - {})", a.within(Level::Sum), b.within(Level::Product)))
    }

    fn builtin(&self, builtin: Builtin, args: &[Text]) -> Text {
        match builtin {
            Builtin::Isqrt => call("math.isqrt", args),
            Builtin::Gcd => call("math.gcd", args),
            other => call(other.name_and_meaning().0, args),
        }
    }

    fn operator(&self, op: Op) -> &'static str {
        match op {
            Op::Div => "//",
            Op::And => "and",
            Op::Or => "or",
            other => c_operator(other),
        }
    }

    fn truth(&self, truth: bool) -> String {
        if truth { "True" } else { "False" }.to_owned()
    }

    fn not(&self, _inner: &Expr, text: &Text) -> Text {
        Text(format!("not {}", text.within(Level::Atom)), Level::Compare)
    }
}

const TEMPLATES: Templates = Templates {
    comment: "#",
    separator: "\n\n\n",
    runtime: crate::runtime::PYTHON,
    recurrence_term: "\
def $NAME(i):
    a = [$HEAD]
    while len(a) <= i:
        a.append($STEP)
    return a[i]",
    recurrence_count: "\
def $NAME(n, a=[$HEAD]):  # the list of terms lasts from call to call
    while a[-1] <= n:
        a.append($STEP)
    return bisect.bisect_right(a, n)",
    polynomial_count: "\
def $NAME(n):
    low, high = 0, 1
    while $TERM(high - 1) <= n:
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if $TERM(middle - 1) <= n else (low, middle)
    return low",
    contains: "def $NAME(n):\n    return $COUNT(n) > $COUNT(n - 1)",
    array: "*a",
    borrow: "",
};

impl Dialect for Python {
    fn templates(&self) -> &'static Templates {
        &TEMPLATES
    }

    fn integer(&self) -> &'static str {
        "int"
    }

    fn imports(&self, code: &str) -> Option<String> {
        let used = ["bisect", "collections", "functools", "itertools", "math", "operator"]
            .into_iter()
            .filter(|m| code.contains(&format!("{m}.")));
        let lines = list(used.map(|module| format!("import {module}")), "\n");
        (!lines.is_empty()).then_some(lines)
    }

    fn table(&self, name: &str, values: &[Int]) -> String {
        format!("{name} = {}", bracketed('[', values, ']'))
    }

    fn function(&self, function: &Function<'_>) -> String {
        let argument = function.parameters.first().map_or("", |&(name, _)| name);
        let statement = |step: &Step| match step {
            Step::Return(value) => format!("return {value}"),
            Step::Repeat(next) => format!("{argument} = {next}"),
        };
        let mut lines = Vec::new();
        for (test, step) in &function.branches {
            lines.extend([format!("if {test}:"), format!("    {}", statement(step))]);
            lines.extend(matches!(step, Step::Repeat(_)).then(|| "    continue".to_owned()));
        }
        lines.push(statement(&function.otherwise));
        if function.loops {
            lines = [vec!["while True:".to_owned()], indent(lines)].concat();
        }
        lines.splice(..0, function.prelude.iter().cloned());
        let names = function.parameters.iter().map(|&(name, _)| name);
        let declared = list(names.chain(function.array.map(|_| TEMPLATES.array)), ", ");
        format!("def {}({declared}):\n{}", function.name, indent(lines).join("\n"))
    }

    fn binding(&self, name: &str, value: &str) -> String {
        format!("{name} = {value}")
    }

    fn assertion(&self, test: &str) -> String {
        format!("assert {test}")
    }

    fn earlier_term(&self, lag: usize) -> String {
        format!("a[-{lag}]")
    }
}
