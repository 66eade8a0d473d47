//! The functions of a file that we call, and the kind of game that they make.

use crate::kind::Role;
use crate::runtime::{Closure, Fault, Machine, Res, Shared, Value, Wrapper};
use crate::syntax::{FunctionId, Span};
use crate::width::widest_option;
use crate::{Annotation, ErrorKind, Kind, Side};

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) global: usize,
    pub(crate) function: usize,
    /// The parameters that have no default.
    pub(crate) required: usize,
    /// Those, and the ones with a default that a state or a user gives too.
    pub(crate) width: usize,
    pub(crate) positional: usize,
    pub(crate) has_rest: bool,
    /// Of the first `width` parameters, and then of `*rest`.
    pub(crate) annotations: Vec<Annotation>,
    pub(crate) span: Span,
}

/// The function under any caches.
pub(crate) fn uncached(function: &Value) -> Option<Shared<Closure>> {
    match function {
        Value::Function(closure) => Some(closure.clone()),
        Value::Wrapper(wrapper) => match &*wrapper.get() {
            Wrapper::Cached { function: Value::Function(closure), .. } => Some(closure.clone()),
            _ => None,
        },
        _ => None,
    }
}

fn function_in(machine: &Machine, global: usize) -> Option<FunctionId> {
    uncached(&machine.global(global)).map(|closure| closure.get().function)
}

impl Entry {
    /// A name that holds no function, as in `start = 5`, is the file's own business.
    fn find(machine: &Machine, source: &str, name: &'static str) -> Option<Self> {
        let module = &machine.program.module;
        let global = module.global(name)?;
        let id = function_in(machine, global)?;
        let function = &module.functions[id];
        let positional = &function.parameters[..function.positional];
        let required = positional.iter().filter(|parameter| parameter.default.is_none()).count();
        let (has_rest, span) = (function.has_rest, function.span);
        let rest = function.parameters.get(function.positional).filter(|_| has_rest);
        let annotations = positional.iter().chain(rest).map(|parameter| {
            let text = parameter.annotation.and_then(|span| source.get(span.start..span.end));
            text.map(Annotation::read).unwrap_or_default()
        });
        let annotations = annotations.collect();
        let (width, positional) = (required, positional.len());
        Some(Self {
            name,
            global,
            function: id,
            required,
            width,
            positional,
            has_rest,
            annotations,
            span,
        })
    }

    /// Takes parameters with a default into what it is given, until that has `width` values.
    fn widen(&mut self, width: usize) {
        if !self.has_rest {
            self.width = width.clamp(self.required, self.positional);
            self.annotations.truncate(self.width);
        }
    }

    /// The values of the parameters from place `given` up to its width.
    pub(crate) fn defaults(&self, machine: &Machine, given: usize) -> Vec<Value> {
        let Some(closure) = uncached(&machine.global(self.global)) else { return Vec::new() };
        let parameters = &machine.program.module.functions[self.function].parameters;
        let places = parameters.iter().take(self.width).skip(given).filter_map(|it| it.default);
        places.map(|place| closure.get().defaults[place].clone()).collect()
    }

    pub(crate) fn arity(&self) -> Option<usize> {
        (!self.has_rest).then_some(self.width)
    }

    /// The annotation of its one parameter.
    pub(crate) fn lone(&self) -> Option<&Annotation> {
        self.annotations.first().filter(|_| self.arity() == Some(1))
    }

    /// The globals that it names, itself or through the functions in them.
    fn reach(&self, machine: &Machine) -> Vec<usize> {
        let module = &machine.program.module;
        let (mut reached, mut is_reached) = (Vec::new(), vec![false; module.globals.len()]);
        let mut waiting = module.functions[self.function].reads.clone();
        while let Some(global) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[global], true) {
                reached.push(global);
                let inner = function_in(machine, global).map(|id| &module.functions[id].reads);
                waiting.extend(inner.into_iter().flatten());
            }
        }
        reached
    }

    /// Whether a call may change a list, a set or a dict.
    pub(crate) fn may_edit(&self, machine: &Machine) -> bool {
        let module = &machine.program.module;
        let edits = |global| match uncached(&machine.global(global)) {
            // What it captured may be any function.
            Some(closure) if !closure.get().captures.is_empty() => true,
            Some(closure) => module.functions[closure.get().function].edits,
            None => matches!(machine.global(global), Value::Wrapper(_) | Value::Dict(_)),
        };
        module.functions_edit && self.reach(machine).into_iter().chain([self.global]).any(edits)
    }
}

pub(crate) struct Entries {
    pub(crate) kind: Kind,
    /// Left's and Right's, which are the same unless the rule is sided.
    moves: [Entry; 2],
    pub(crate) ending: Option<Entry>,
    pub(crate) start: Option<Entry>,
    pub(crate) valid: Option<Entry>,
}

fn refuse(message: impl Into<String>, hint: &str) -> Fault {
    Fault::new(ErrorKind::Syntax, message).hint(hint)
}

impl Entries {
    pub(crate) fn find(machine: &Machine, source: &str) -> Res<Self> {
        let find = |name| Entry::find(machine, source, name);
        let (kind, mut moves) =
            choose(["moves", "left_moves", "right_moves", "scored_moves"].map(find), machine)?;
        let (mut start, mut valid) = (find("start"), find("valid"));
        let is_helper = |ending: &Entry| {
            let mut callers = moves.iter().chain(&start).chain(&valid);
            callers.any(|caller| caller.reach(machine).contains(&ending.global))
        };
        let mut ending = find("ending").filter(|ending| !is_helper(ending));
        let width = width_of_state(machine, &moves, kind);
        moves.iter_mut().chain(&mut valid).chain(&mut ending).for_each(|entry| entry.widen(width));
        if let Some(start) = &mut start {
            // Beside a parameter without one, a default is a constant: more numbers are a sum.
            start.widen(if start.required == 0 { start.positional } else { 0 });
        }
        let first = &moves[0];
        if first.arity() == Some(0) {
            let hint =
                format!("give it a parameter for each part of the state: `{}(n)`", first.name);
            return Err(refuse(format!("`{}` takes no state", first.name), &hint).at(first.span));
        }
        let differs = |other: &&Entry| match (first.arity(), other.arity()) {
            (Some(own), Some(other)) => own != other,
            (own, theirs) => other.name == "right_moves" && own != theirs,
        };
        if let Some(other) = moves.iter().chain(&valid).chain(&ending).find(differs) {
            let message = format!("`{}` must have the parameters of `{}`", other.name, first.name);
            return Err(refuse(message, "it is given a whole state").at(other.span));
        }
        Ok(Self { kind, moves, ending, start, valid })
    }

    /// The function whose parameters are a state.
    pub(crate) fn first(&self) -> &Entry {
        &self.moves[0]
    }

    /// The function whose parameters are what a user types.
    pub(crate) fn input(&self) -> &Entry {
        self.start.as_ref().unwrap_or(self.first())
    }

    #[inline]
    pub(crate) fn get(&self, role: Role) -> Option<&Entry> {
        match role {
            Role::Moves(side) => Some(&self.moves[side as usize]),
            Role::Ending => self.ending.as_ref(),
            Role::Valid => self.valid.as_ref(),
        }
    }

    /// The role of a side's moves, which is one for both unless the rule is sided.
    #[inline]
    pub(crate) fn moves_of(&self, side: Side) -> Role {
        Role::Moves(if self.kind == Kind::Partizan { side } else { Side::Left })
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = (Role, &Entry)> {
        let right = (self.kind == Kind::Partizan).then_some(Role::Moves(Side::Right));
        let roles = [Role::Moves(Side::Left), Role::Ending, Role::Valid].into_iter().chain(right);
        roles.filter_map(|role| Some((role, self.get(role)?)))
    }
}

/// The number of values in a state, unless the moves take `*heaps`.
fn width_of_state(machine: &Machine, moves: &[Entry; 2], kind: Kind) -> usize {
    let module = &machine.program.module;
    let width = |entry: &Entry| {
        let function = &module.functions[entry.function];
        let written = if entry.positional == entry.required {
            0
        } else {
            widest_option(module, function, kind == Kind::Scored)
        };
        written.max(entry.required).max(1)
    };
    width(&moves[0]).max(width(&moves[1]))
}

/// The functions that give the moves. One that a function of another kind calls is its helper.
fn choose(found: [Option<Entry>; 4], machine: &Machine) -> Res<(Kind, [Entry; 2])> {
    const KINDS: [Kind; 4] = [Kind::Impartial, Kind::Partizan, Kind::Partizan, Kind::Scored];
    let reach = found.each_ref().map(|entry| entry.as_ref().map(|entry| entry.reach(machine)));
    let own = |place: usize| {
        let is_called = |entry: &Entry, by: usize| {
            let calls = reach[by].as_ref().is_some_and(|reach| reach.contains(&entry.global));
            KINDS[by] != KINDS[place] && calls
        };
        found[place].clone().filter(|entry| !(0..found.len()).any(|by| is_called(entry, by)))
    };
    match [0, 1, 2, 3].map(own) {
        [Some(moves), None, None, None] => Ok((Kind::Impartial, [moves.clone(), moves])),
        [None, Some(left), Some(right), None] => Ok((Kind::Partizan, [left, right])),
        [None, None, None, Some(moves)] => Ok((Kind::Scored, [moves.clone(), moves])),
        [None, Some(one), None, None] | [None, None, Some(one), None] => {
            let other = if one.name == "left_moves" { "right_moves" } else { "left_moves" };
            let message = format!("the rule has `{}`, but no function `{other}`", one.name);
            Err(refuse(message, "each side needs one; it may return []").at(one.span))
        }
        [None, None, None, None] => {
            let hint = "write `def moves(n):`, and return the states one move away; or \
                        `left_moves` and `right_moves`; or `scored_moves`";
            Err(refuse("the rule has no function `moves`", hint))
        }
        mixed => {
            let mixed: Vec<Entry> = mixed.into_iter().flatten().collect();
            let (first, last) = (&mixed[0], &mixed[mixed.len() - 1]);
            let message =
                format!("`{}` and `{}` describe different kinds of game", first.name, last.name);
            let hint = "define `moves`, or `left_moves` and `right_moves`, or `scored_moves`";
            let later = if first.span.start > last.span.start { first } else { last };
            Err(refuse(message, hint).at(later.span))
        }
    }
}
