//! A rule's text, and errors that point into it.

use std::io::{Write, stderr};
use std::sync::{Arc, Mutex};

use sg_rules::{ErrorKind, Loader, Rule};

use crate::answer::Context;
use crate::answer::site::FOR_SITE;
use crate::text::columns::short;
use crate::text::{Error, Result, parse_number};

/// The game's name when the rule is given as text.
pub(super) const NAME: &str = "rule";
const MAX_BYTES: u64 = 1 << 20;
const PACKAGE: &str = "in the Python package (`import grundy`) any function is a game";

pub(super) struct Source {
    /// The file as the request wrote it, or `rule`.
    pub(super) name: String,
    text: String,
    /// What the rule has printed, where that does not go to standard error.
    printed: Arc<Mutex<String>>,
}

impl Source {
    /// With an empty path, the text of the options.
    pub(super) fn read(path: &str, cx: &Context) -> Result<Self> {
        let (name, bytes) = match (path, &cx.options.rule.text) {
            ("", Some(text)) => (NAME, text.clone().into_bytes()),
            ("", None) => {
                return Err(Error::new("no rule was given")
                    .with_hint("name a file such as `squares.py`, or add --rule 'range(n)'"));
            }
            _ => (path, cx.read_file(path, MAX_BYTES)?),
        };
        // Text from a page needs none of the tables of other encodings.
        let text = if FOR_SITE {
            String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
        } else {
            let text = sg_text::decode(&bytes);
            text.map_err(|error| Error::new(format!("{name}: {error}")))?.replace("\r\n", "\n")
        };
        Ok(Self { name: name.to_owned(), text, printed: Arc::default() })
    }

    pub(super) fn take_printed(&self) -> String {
        self.printed.lock().map(|mut all| std::mem::take(&mut *all)).unwrap_or_default()
    }

    pub(super) fn load(&self, cx: &Context) -> Result<Rule> {
        let mut loader = Loader::new();
        for (name, value) in &cx.options.rule.settings {
            // As everywhere in a request, `1e6` and `10^6` are the integer.
            let is_plain = !value.contains([',', '(', '[', '{']);
            let number = parse_number(value).ok().filter(|_| is_plain);
            loader = loader
                .set(name, &number.map_or_else(|| value.clone(), |number| number.to_string()));
        }
        if let Some(steps) = cx.options.rule.steps {
            loader = loader.steps(steps);
        }
        // A request that may open no file comes from a page, and has no terminal either.
        let printed = Arc::clone(&self.printed);
        let loader = match cx.options.files {
            true => loader.on_print(|text| _ = stderr().write_all(text.as_bytes())),
            false => loader.on_print(move |text| _ = printed.lock().map(|mut all| *all += text)),
        };
        loader.limits(cx.limits()).load(&self.text).map_err(|error| self.error(&error))
    }

    pub(super) fn error(&self, error: &sg_rules::Error) -> Error {
        let message = match error.arguments() {
            Some((function, given)) => {
                format!("in {function}({}): {}", short(given), error.message())
            }
            None => error.message().to_owned(),
        };
        let converted = with_code(Error::new(message), error);
        let converted = match (error.kind(), error.hint()) {
            (ErrorKind::Stopped(stop), _) => return stop.into(),
            (ErrorKind::Cycle, _) => converted.into_cycle(),
            (ErrorKind::Unsupported, Some(hint)) => {
                converted.with_hint(format!("{hint}; {PACKAGE}"))
            }
            (ErrorKind::EndlessPlay, Some(hint)) if !hint.ends_with('?') => converted
                .with_hint(format!("{hint} (--guess answers large positions from a formula)")),
            (_, Some(hint)) => converted.with_hint(hint),
            (_, None) => converted,
        };
        match error.span() {
            Some(span) => converted.at(span).in_file(&self.name, &self.text),
            None => converted,
        }
    }
}

/// The subjects are the call that failed, or nothing, and then the class of an exception.
fn with_code(converted: Error, error: &sg_rules::Error) -> Error {
    let call = error.arguments().map(|(function, given)| format!("{function}({})", short(given)));
    let converted = converted.about(call.unwrap_or_default());
    match error.kind() {
        ErrorKind::Syntax => converted.coded("rule-syntax"),
        ErrorKind::Unsupported => converted.coded("rule-unsupported"),
        ErrorKind::Budget => converted.coded("rule-endless"),
        ErrorKind::Position => converted.coded("invalid-state"),
        ErrorKind::EndlessPlay => converted.coded("cycle"),
        // As in Python, an exception's message starts with its class.
        _ => converted.coded("rule-failed").about(error.message().split(':').next().unwrap_or("")),
    }
}
