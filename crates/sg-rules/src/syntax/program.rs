//! The top level of a file or a one-liner, and the constants that the caller overrides.

use std::collections::BinaryHeap;

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_parser::{Mode, ParseError, ParseOptions, parse_expression};

use super::function::docstring;
use super::scope::{Bindings, Lowering};
use super::script::{self, Setting, Verdict};
use super::{ExprKind, Module, Span, Stmt, StmtKind, imports, invalid, nesting, span, validity};
use crate::runtime::{Fault, Res};
use crate::{ErrorKind, library};

const MAX_SOURCE_BYTES: usize = 256 << 10;
/// The functions that we call.
const ENTRIES: [&str; 7] =
    ["moves", "left_moves", "right_moves", "scored_moves", "ending", "start", "valid"];

/// Reads a rule. `settings` are names of constants, each with the source of a new value.
pub(crate) fn parse(source: &str, settings: &[(String, String)]) -> Res<Module> {
    check_size(source)?;
    let parsed = parse_file(source)?;
    let values = settings.iter().map(|(name, value)| {
        // Parsed as if it came after the source, so that its spans point at no line of it.
        let value = format!("({}{value})", " ".repeat(source.len()));
        let parsed =
            nesting::check(&value).and_then(|()| parse_expression(&value).or_else(syntax_error));
        parsed.map_err(|fault| bad_setting(name, &fault))
    });
    let values = values.collect::<Res<Vec<_>>>()?;
    let settings: Vec<Setting> = settings
        .iter()
        .zip(&values)
        .map(|((name, _), value)| (name.as_str(), value.expr()))
        .collect();

    let has_records = source.contains("namedtuple") || source.contains("NamedTuple");
    let (mut lowering, body) = (Lowering { has_records, ..Lowering::default() }, &parsed.body[..]);
    lowering.new_function("<top level>", Span::default(), |this| match body {
        [ast::Stmt::Expr(line)] if docstring(body).is_none() => {
            this.one_liner(&line.value, &settings)
        }
        _ => this.file(body, &settings),
    })?;
    if lowering.has_editors {
        // Such a function can be passed on under any name.
        lowering.module.functions_edit = true;
        lowering.module.functions.iter_mut().for_each(|function| function.edits = true);
    }
    lowering.module.functions[0].doc = docstring(body);
    Ok(lowering.module)
}

fn parse_file(source: &str) -> Res<ast::ModModule> {
    let options = ParseOptions::from(Mode::Module).with_target_version(validity::VERSION);
    let parsed = ruff_python_parser::parse(source, options).or_else(syntax_error);
    let parsed = parsed.map_err(|fault| explain_character(fault, source))?;
    if let Some(newer) = parsed.unsupported_syntax_errors().first() {
        return invalid(span(&newer.range), &newer.to_string());
    }
    let module = parsed.into_syntax().expect_module();
    validity::check(source, &module.body).map(|()| module)
}

fn check_size(source: &str) -> Res<()> {
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("a rule may take {} KiB at most", MAX_SOURCE_BYTES >> 10);
        return Err(
            Fault::new(ErrorKind::Unsupported, message).hint("compute its tables in the rule")
        );
    }
    nesting::check(source)
}

fn syntax_error<T>(error: ParseError) -> Res<T> {
    invalid(span(&error.location), &error.error.to_string())
}

/// Code copied from a web page often has characters that only look like spaces or quotes.
fn explain_character(fault: Fault, source: &str) -> Fault {
    match fault.0.span.and_then(|span| source.get(span.start..)?.chars().next()) {
        Some(odd) if !odd.is_ascii() => fault.hint(format!(
            "the character here is U+{:04X}; type it again in ASCII",
            u32::from(odd)
        )),
        _ => fault,
    }
}

fn bad_setting(name: &str, fault: &Fault) -> Fault {
    Fault::new(ErrorKind::Setting, format!("cannot set {name}: {}", fault.0.message))
        .hint("the value is Python, such as 5, 10**6 or (1, 3, 4)")
}

impl<'a> Lowering<'a> {
    fn file(&mut self, body: &'a [ast::Stmt], settings: &[Setting<'a>]) -> Res<Vec<Stmt>> {
        let mut found = Bindings::default();
        found.visit_body(body);
        for name in found.assigned {
            self.declare_global(name);
        }
        let verdicts = script::slice(body, &ENTRIES, settings);
        for (stmt, _) in body.iter().zip(&verdicts).filter(|(_, it)| **it != Verdict::Unneeded) {
            self.note_import(stmt);
            let mut declared = GlobalStatements(Vec::new());
            declared.visit_stmt(stmt);
            for name in declared.0 {
                let global = self.declare_global(name);
                self.module.globals[global].is_volatile = true;
            }
        }
        let (mut out, mut constants) = (Vec::new(), Vec::new());
        for (stmt, verdict) in body.iter().zip(verdicts) {
            match verdict {
                Verdict::Needed => self.statement(stmt, &mut out)?,
                // A check that we cannot run is left alone too.
                Verdict::Check => _ = self.statement(stmt, &mut out),
                Verdict::Unneeded => {}
            }
            let mut found = Bindings::default();
            match stmt {
                ast::Stmt::Assign(assign) => {
                    assign.targets.iter().for_each(|t| found.visit_expr(t))
                }
                ast::Stmt::AnnAssign(assign) => found.visit_expr(&assign.target),
                _ => {}
            }
            for &setting in settings.iter().filter(|(name, _)| found.assigned.contains(name)) {
                out.push(self.setting(setting, span(stmt))?);
            }
            constants.extend(found.assigned);
        }
        check_settings(settings, constants)?;
        Ok(out)
    }

    /// An assignment of the new value, at the place of the old one.
    fn setting(&mut self, (name, value): Setting<'a>, at: Span) -> Res<Stmt> {
        let target = ExprKind::Global(self.declare_global(name)).at(at);
        let value = self.expression(value).map_err(|fault| bad_setting(name, &fault))?;
        Ok(StmtKind::Assign(vec![target], value).at(at))
    }

    /// A lambda, or an expression whose unknown names, in alphabetical order, are the state.
    fn one_liner(&mut self, line: &'a ast::Expr, settings: &[Setting<'a>]) -> Res<Vec<Stmt>> {
        self.is_one_liner = true;
        let at = span(line);
        let mut free = FreeNames::default();
        free.visit_expr(line);
        let is_known = |name: &str| library::lookup(name).is_some() || imports::is_reserved(name);
        let mut unknown = free.free;
        unknown.retain(|name| !is_known(name));
        let is_constant =
            |name: &&str| name.starts_with(char::is_uppercase) || line.is_lambda_expr();
        let (constants, state): (Vec<&str>, Vec<&str>) =
            alphabetical(unknown).into_iter().partition(is_constant);
        check_settings(settings, constants)?;

        let mut out = settings.iter().map(|&s| self.setting(s, at)).collect::<Res<Vec<_>>>()?;
        let moves = match line {
            ast::Expr::Lambda(_) => self.expression(line)?,
            _ => {
                let id = self.new_function("moves", at, |this| {
                    state.iter().try_for_each(|name| this.parameter(name, at).map(drop))?;
                    this.current().positional = state.len();
                    this.returning(line)
                })?;
                ExprKind::Function(id, Vec::new()).at(at)
            }
        };
        let target = ExprKind::Global(self.declare_global("moves")).at(at);
        out.push(StmtKind::Assign(vec![target], moves).at(at));
        Ok(out)
    }
}

/// Each name once. A heap's sort is far less code than a slice's.
fn alphabetical(names: Vec<&str>) -> Vec<&str> {
    let mut names = BinaryHeap::from(names).into_sorted_vec();
    names.dedup();
    names
}

fn check_settings(settings: &[Setting], constants: Vec<&str>) -> Res<()> {
    let Some((name, _)) = settings.iter().find(|(name, _)| !constants.contains(name)) else {
        return Ok(());
    };
    let constants = alphabetical(constants);
    let hint = match &constants[..] {
        [] => format!("add a line such as `{name} = 1` at the top level"),
        _ => format!("it has {}", constants.join(", ")),
    };
    Err(Fault::new(ErrorKind::Setting, format!("the rule has no constant {name} to set"))
        .hint(hint))
}

/// Collects the `global` statements at any depth.
struct GlobalStatements<'a>(Vec<&'a ast::Identifier>);

impl<'a> Visitor<'a> for GlobalStatements<'a> {
    fn visit_stmt(&mut self, stmt: &'a ast::Stmt) {
        match stmt {
            ast::Stmt::Global(global) => self.0.extend(&global.names),
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, _: &'a ast::Expr) {}
}

/// Collects the names that an expression reads where it has not bound them.
#[derive(Default)]
struct FreeNames<'a> {
    bound: Vec<&'a str>,
    free: Vec<&'a str>,
}

impl<'a> Visitor<'a> for FreeNames<'a> {
    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        use ast::Expr as E;
        let outer = self.bound.len();
        match expr {
            E::Name(name) if !name.ctx.is_load() => self.bound.push(&name.id),
            E::Name(name) if !self.bound.contains(&name.id.as_str()) => self.free.push(&name.id),
            // What is called is no number of the state.
            E::Call(call) if call.func.is_name_expr() => {
                return self.visit_arguments(&call.arguments);
            }
            E::Lambda(lambda) => {
                let parameters = lambda.parameters.iter().flat_map(|all| all.iter());
                self.bound.extend(parameters.map(|parameter| parameter.name().as_str()));
            }
            _ => {}
        }
        visitor::walk_expr(self, expr);
        if let E::Lambda(_) | E::ListComp(_) | E::SetComp(_) | E::DictComp(_) | E::Generator(_) =
            expr
        {
            self.bound.truncate(outer);
        }
    }
}
