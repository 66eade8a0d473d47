use sg_core::Limits;

use crate::dyadic::Dyadic;
use crate::error::{Error, ParseError, Result};
use crate::forms::{Form, Forms};
use crate::text;
use crate::thermograph::Thermograph;
use crate::value::Value;
use crate::{Class, Side};

/// Arithmetic on values within [`Limits`], which remembers its sums and comparisons.
///
/// ```
/// use sg_partizan::Calculator;
///
/// let mut calculator = Calculator::new();
/// let game = calculator.parse("{3||2|-1} + ^")?;
/// assert_eq!(calculator.reduced(&game)?.to_string(), "{3||2|-1}");
/// assert!(calculator.parse("+-1 + *1e18").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Calculator {
    forms: Forms,
    limits: Limits,
}

impl Default for Calculator {
    fn default() -> Self {
        let limits = Limits::new();
        Self { forms: Forms::new(&limits), limits }
    }
}

impl Calculator {
    /// A calculator with the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits of each call. A node is one sum or comparison of subpositions.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the limits of later calls.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Starts a call, with at least half of the memory free.
    fn start(&mut self) -> &mut Forms {
        if self.forms.bytes() > self.limits.memory_bytes() / 2 {
            self.forms = Forms::new(&self.limits);
        }
        self.forms.restart(&self.limits);
        &mut self.forms
    }

    fn on<T>(
        &mut self,
        value: &Value,
        work: impl FnOnce(&mut Forms, Form) -> Result<T>,
    ) -> Result<T> {
        let forms = self.start();
        let form = forms.import(value)?;
        work(forms, form)
    }

    fn map(
        &mut self,
        value: &Value,
        work: impl FnOnce(&mut Forms, Form) -> Result<Form>,
    ) -> Result<Value> {
        self.on(value, work).map(|form| self.forms.export(form))
    }

    /// Reads an expression, as [`Value`] describes them.
    pub fn parse(&mut self, text: &str) -> Result<Value, ParseError> {
        text::parse(self.start(), text).map(|form| self.forms.export(form))
    }

    /// The game in which Left may move to any of `left`, and Right to any of `right`.
    pub fn with_options(&mut self, left: &[Value], right: &[Value]) -> Result<Value, Error> {
        let forms = self.start();
        let [left, right] = [left, right]
            .map(|side| side.iter().map(|value| forms.import(value)).collect::<Result<Vec<_>>>());
        forms.with_options(&left?, &right?).map(|form| forms.export(form))
    }

    /// The options of the canonical form.
    pub fn options(&mut self, value: &Value, side: Side) -> Result<Vec<Value>, Error> {
        // Ups have few options, however many they are.
        if let Some(atom) = value.atom().filter(|atom| atom.ups != 0) {
            return Ok(atom.options(side).into_iter().map(Value::from).collect());
        }
        let options = self.on(value, |forms, form| forms.options_of(form, side))?;
        let mut options: Vec<_> = options.into_iter().map(|form| self.forms.export(form)).collect();
        options.sort_unstable_by(|a, b| (a.nodes.len(), &a.nodes).cmp(&(b.nodes.len(), &b.nodes)));
        Ok(options)
    }

    /// The sum of any number of values.
    pub fn sum<'a>(&mut self, terms: impl IntoIterator<Item = &'a Value>) -> Result<Value, Error> {
        let forms = self.start();
        let terms = terms.into_iter().map(|value| forms.import(value)).collect::<Result<_>>()?;
        forms.sum(terms).map(|form| forms.export(form))
    }

    /// The sum of so many copies, or of its negative.
    pub fn multiple(&mut self, value: &Value, times: i64) -> Result<Value, Error> {
        self.map(value, |forms, form| forms.multiple(form, times))
    }

    /// The class of `a - b`: [`Class::Left`] if `a` is greater, and [`Class::Next`] if they are
    /// confused.
    pub fn compare(&mut self, a: &Value, b: &Value) -> Result<Class, Error> {
        self.on(a, |forms, a| forms.import(b).and_then(|b| forms.compare(a, b)))
    }

    /// The number that play comes to when `starter` starts, if both stop at the first number.
    pub fn stop(&mut self, value: &Value, starter: Side) -> Result<Dyadic, Error> {
        self.on(value, |forms, form| Ok(forms.stop(form, starter).clone()))
    }

    /// What each copy is worth in a sum of many.
    pub fn mean(&mut self, value: &Value) -> Result<Dyadic, Error> {
        Ok(self.on(value, Forms::mast)?.0)
    }

    /// What the first move is worth. An integer has -1, and m/2^k has -1/2^k.
    pub fn temperature(&mut self, value: &Value) -> Result<Dyadic, Error> {
        Ok(self.on(value, Forms::mast)?.1)
    }

    /// The stops under every tax. No denominator in the value may be past 2^500.
    pub fn thermograph(&mut self, value: &Value) -> Result<Thermograph, Error> {
        self.on(value, Forms::thermograph)
    }

    /// The game in which each move costs `tax`. Past its temperature, that is its mean.
    pub fn cool(&mut self, value: &Value, tax: &Dyadic) -> Result<Value, Error> {
        self.map(value, |forms, form| forms.cool(form, tax))
    }

    /// The game in which each move earns `bonus`, until a number is reached.
    pub fn heat(&mut self, value: &Value, bonus: &Value) -> Result<Value, Error> {
        self.map(value, |forms, form| forms.import(bonus).and_then(|bonus| forms.heat(form, bonus)))
    }

    /// The reduced canonical form: the simplest value that differs by an infinitesimal.
    pub fn reduced(&mut self, value: &Value) -> Result<Value, Error> {
        self.map(value, Forms::reduced)
    }

    /// How many ups the value is worth, if it [is all-small](Value::is_all_small).
    pub fn atomic_weight(&mut self, value: &Value) -> Result<Option<Value>, Error> {
        value.is_all_small().then(|| self.map(value, Forms::weight)).transpose()
    }
}

impl std::fmt::Debug for Calculator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Calculator").finish_non_exhaustive()
    }
}
