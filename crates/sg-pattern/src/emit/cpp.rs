//! C++.

use super::source::{Dialect, Function, Returns, Step, Templates, bracketed, indent};
use super::syntax::{Level, Notation, Text, call, list};
use crate::formula::{Builtin, Int};

pub(super) struct Cpp {
    pub(super) wide: bool,
}

impl Notation for Cpp {
    fn choice(&self, test: &Text, yes: &Text, no: &Text) -> String {
        format!("{} ? {} : {}", test.within(Level::Or), yes.within(Level::Or), no.0)
    }

    fn among(&self, item: &Text, set: &[Int]) -> Text {
        if set.len() <= 3 && item.0.len() <= 8 {
            let item = item.within(Level::Sum);
            return Text(list(set.iter().map(|n| format!("{item} == {n}")), " || "), Level::Or);
        }
        Text::atom(format!("is_among({}, {{{}}})", item.0, list(set, ", ")))
    }

    fn distance(&self, a: Text, b: Text) -> Text {
        call(&format!("distance_between<{}>", self.integer()), &[a, b])
    }

    fn builtin(&self, builtin: Builtin, args: &[Text]) -> Text {
        let text = call(builtin.name_and_meaning().0, args);
        if self.wide && builtin != Builtin::Isqrt { call("__int128", &[text]) } else { text }
    }

    fn extreme(&self, name: &str, args: &[Text]) -> Text {
        call(&format!("std::{name}<{}>", self.integer()), args)
    }
}

const TEMPLATES: Templates = Templates {
    comment: "//",
    separator: "\n\n",
    runtime: crate::runtime::CPP,
    recurrence_term: "\
$INT $NAME($INT i) {
    std::vector<__int128> a = {$HEAD};
    while (($INT)a.size() <= i) a.push_back($STEP);
    return a[i];
}",
    recurrence_count: "\
$INT $NAME($INT n) {
    static std::vector<__int128> a = {$HEAD};
    while (a.back() <= n) a.push_back($STEP);
    return std::upper_bound(a.begin(), a.end(), n) - a.begin();
}",
    polynomial_count: "\
$INT $NAME($INT n) {
    $INT low = 0, high = 1;
    while ($TERM(high - 1) <= n) low = high, high *= 2;
    while (high - low > 1) {
        $INT middle = (low + high) / 2;
        ($TERM(middle - 1) <= n ? low : high) = middle;
    }
    return low;
}",
    contains: "bool $NAME($INT n) { return $COUNT(n) > $COUNT(n - 1); }",
    array: "a",
    borrow: "",
};

impl Dialect for Cpp {
    fn templates(&self) -> &'static Templates {
        &TEMPLATES
    }

    fn integer(&self) -> &'static str {
        if self.wide { "__int128" } else { "long long" }
    }

    fn imports(&self, code: &str) -> Option<String> {
        let headers = [("std::", "algorithm"), ("assert(", "cassert"), ("std::vector", "vector")];
        let used = headers.iter().filter(|(sign, _)| code.contains(sign));
        let lines = list(used.map(|(_, header)| format!("#include <{header}>")), "\n");
        (!lines.is_empty()).then_some(lines)
    }

    fn table(&self, name: &str, values: &[Int]) -> String {
        format!("const {} {name}[] = {};", self.integer(), bracketed('{', values, '}'))
    }

    fn function(&self, function: &Function<'_>) -> String {
        let argument = function.parameters.first().map_or("", |&(name, _)| name);
        let branch = |(test, step): &(String, Step)| match step {
            Step::Return(value) => format!("if ({test}) return {value};"),
            Step::Repeat(next) => format!("if ({test}) {{ {argument} = {next}; continue; }}"),
        };
        let mut lines: Vec<String> = function.branches.iter().map(branch).collect();
        lines.push(match &function.otherwise {
            Step::Return(value) => format!("return {value};"),
            Step::Repeat(next) => format!("{argument} = {next};"),
        });
        if function.loops {
            lines =
                [vec!["while (true) {".to_owned()], indent(lines), vec!["}".to_owned()]].concat();
        }
        let returns = match function.returns {
            Returns::Truth => "bool",
            Returns::Number => self.integer(),
            Returns::Narrow => "long long",
        };
        let declared = function.parameters.iter().map(|&(name, used)| {
            if used { format!("{} {name}", self.integer()) } else { self.integer().to_owned() }
        });
        let array = function
            .array
            .map(|used| format!("const std::vector<long long> &{}", if used { "a" } else { "" }));
        let declared = declared.chain(array);
        lines.splice(..0, function.prelude.iter().cloned());
        let (name, body) = (function.name, indent(lines).join("\n"));
        format!("{returns} {name}({}) {{\n{body}\n}}", list(declared, ", "))
    }

    fn binding(&self, name: &str, value: &str) -> String {
        format!("{} {name} = {value};", self.integer())
    }

    fn assertion(&self, test: &str) -> String {
        format!("assert({test});")
    }

    fn earlier_term(&self, lag: usize) -> String {
        format!("a[a.size() - {lag}]")
    }
}
