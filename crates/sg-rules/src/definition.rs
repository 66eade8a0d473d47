//! What all the threads that run a rule share.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use crate::bytecode::Program;
use crate::entry::{Entries, Entry};
use crate::error::is_misuse;
use crate::runtime::meter::Allowance;
use crate::runtime::{Fault, Machine, Res};
use crate::state::shown;
use crate::syntax::Span;
use crate::warning::Sightings;
use crate::{Annotation, AnyState, Datum, Error, ErrorKind, Kind};

/// The most of a line of source that a remark repeats.
const QUOTED_CHARS: usize = 40;

pub(crate) struct Definition {
    pub(crate) source: String,
    pub(crate) program: Arc<Program>,
    pub(crate) allowance: Allowance,
    pub(crate) entries: Entries,
    /// Whether the rule can tell `True` from 1, so that its states must.
    pub(crate) keeps_bools: bool,
    /// Whether it matters who is to move.
    pub(crate) has_sides: bool,
    pub(crate) lists: Sightings,
    pub(crate) has_kernel: AtomicBool,
    /// Why the interpreter first had to stand in for a kernel.
    pub(crate) refusal: OnceLock<String>,
}

impl Definition {
    pub(crate) fn new(source: &str, machine: &Machine, allowance: Allowance) -> Res<Self> {
        let (entries, module) = (Entries::find(machine, source)?, &machine.program.module);
        Ok(Self {
            has_sides: match entries.kind {
                Kind::Impartial => entries.ending.is_some() && module.names_side,
                kind => kind == Kind::Partizan,
            },
            entries,
            keeps_bools: module.tells_bools,
            source: source.to_owned(),
            program: Arc::clone(&machine.program),
            allowance,
            lists: Sightings::default(),
            has_kernel: AtomicBool::new(false),
            refusal: OnceLock::new(),
        })
    }

    pub(crate) fn names(&self, entry: &Entry) -> impl Iterator<Item = &str> {
        let parameters = &self.program.module.functions[entry.function].parameters;
        parameters[..entry.width].iter().map(|parameter| parameter.name.as_str())
    }

    /// The line of a piece of the source, and how that starts.
    pub(crate) fn quote(&self, span: Span) -> (usize, String) {
        let text = self.source.get(span.start..span.end).unwrap_or_default();
        let start: String = text.chars().take_while(|&c| c != '\n').take(QUOTED_CHARS).collect();
        let more = if start.len() < text.len() { "..." } else { "" };
        (span.line(&self.source), format!("{start}{more}"))
    }

    pub(crate) fn check_count(&self, entry: &Entry, given: usize) -> Result<(), Error> {
        self.check_between(entry, entry.required, given)
    }

    /// The same where no default may stand in.
    pub(crate) fn check_whole(&self, entry: &Entry, given: usize) -> Result<(), Error> {
        self.check_between(entry, entry.width, given)
    }

    fn check_between(&self, entry: &Entry, least: usize, given: usize) -> Result<(), Error> {
        let (name, wanted) = (entry.name, entry.width);
        if given >= least && (given <= wanted || entry.has_rest) {
            return Ok(());
        }
        let plural = if wanted == 1 { "" } else { "s" };
        let least = if entry.has_rest { "at least " } else { "" };
        let message = format!("`{name}` takes {least}{wanted} value{plural}, not {given}");
        Err(Error::new(ErrorKind::Position, message, "give one for each of its parameters"))
    }

    /// A fault in a call with the state that `words` hold.
    #[cold]
    pub(crate) fn error_at(&self, fault: Fault, entry: &Entry, words: &[i64]) -> Error {
        self.error_with(fault, entry, &shown(words).values())
    }

    /// A fault in a call with these arguments.
    #[cold]
    pub(crate) fn error_with(&self, mut fault: Fault, entry: &Entry, arguments: &[Datum]) -> Error {
        if fault.0.hint.is_none()
            && let (Some(Annotation::Any), [only]) = (entry.lone(), arguments)
            && let Some(hint) = self.hint_on_type(&fault.0.message, entry, only)
        {
            fault = fault.hint(hint);
        }
        Error::in_source(fault.at(entry.span), &self.source).during(entry.name, arguments)
    }

    /// A lone parameter takes any value, so a wrong one shows only once it is used.
    fn hint_on_type(&self, message: &str, entry: &Entry, given: &Datum) -> Option<String> {
        let name = self.names(entry).next()?;
        let is_misuse = is_misuse(message);
        match given {
            Datum::Int(_) | Datum::Big(_) if is_misuse && message.contains("int") => Some(format!(
                "`{name}` is an integer here; to have what you type read as a string or a tuple, \
                 annotate it: `{name}: str`, or `{name}: tuple[int, ...]`; and an option that is a \
                 list is a sum of its items"
            )),
            Datum::Tuple(_) if is_misuse && message.contains("tuple") && entry.positional > 1 => {
                Some(format!(
                    "`{name}` is a tuple here; if the next parameter is part of the state, write \
                     it without a default"
                ))
            }
            Datum::Tuple(_) if is_misuse && message.contains("tuple") => {
                Some(format!("`{name}` is a tuple here; a sum of states is a list, such as [a, b]"))
            }
            _ => None,
        }
    }
}

pub(crate) fn not_valid(state: &AnyState) -> Error {
    let message = format!("{state} is not a valid state");
    Error::new(ErrorKind::Position, message, "the rule's `valid` refuses it")
}
