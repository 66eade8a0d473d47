//! Arithmetic on values without a calculator.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use sg_core::Limits;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::error::{ParseError, Result};
use crate::value::Value;
use crate::{Class, Side};

#[track_caller]
fn calculate<T>(work: impl FnOnce(&mut Calculator) -> Result<T>) -> T {
    let mut calculator = Calculator::new().limits(Limits::new().memory(usize::MAX));
    work(&mut calculator).unwrap_or_else(|error| panic!("{error}"))
}

impl Value {
    /// The game in which Left may move to any of `left`, and Right to any of `right`.
    pub fn with_options(left: &[Self], right: &[Self]) -> Self {
        calculate(|calculator| calculator.with_options(left, right))
    }

    /// The options of the canonical form.
    pub fn options(&self, side: Side) -> Vec<Self> {
        calculate(|calculator| calculator.options(self, side))
    }

    /// Who wins.
    pub fn class(&self) -> Class {
        calculate(|calculator| calculator.compare(self, &Self::default()))
    }

    /// See [`Calculator::stop`].
    pub fn stop(&self, starter: Side) -> Dyadic {
        calculate(|calculator| calculator.stop(self, starter))
    }

    /// See [`Calculator::mean`].
    pub fn mean(&self) -> Dyadic {
        calculate(|calculator| calculator.mean(self))
    }

    /// See [`Calculator::temperature`].
    pub fn temperature(&self) -> Dyadic {
        calculate(|calculator| calculator.temperature(self))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match calculate(|calculator| calculator.compare(self, other)) {
            Class::Left => Some(Ordering::Greater),
            Class::Right => Some(Ordering::Less),
            Class::Previous => Some(Ordering::Equal),
            Class::Next => None,
        }
    }
}

impl FromStr for Value {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Calculator::new().parse(text)
    }
}

impl FromStr for Dyadic {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = text.parse::<Value>()?.as_number().cloned();
        number.ok_or_else(|| ParseError::new(0..text.len(), "this is a game, but not a number"))
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        self * -1
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Mul<i64> for &Value {
    type Output = Value;

    fn mul(self, times: i64) -> Value {
        calculate(|calculator| calculator.multiple(self, times))
    }
}

impl Mul<i64> for Value {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        &self * times
    }
}

macro_rules! add_and_subtract {
    ($($left:ty, $right:ty;)*) => {$(
        impl Add<$right> for $left {
            type Output = Value;

            fn add(self, other: $right) -> Value {
                calculate(|calculator| calculator.sum([&self as &Value, &other]))
            }
        }

        impl Sub<$right> for $left {
            type Output = Value;

            fn sub(self, other: $right) -> Value {
                self + -other
            }
        }
    )*};
}

add_and_subtract! {
    Value, Value;
    Value, &Value;
    &Value, Value;
    &Value, &Value;
}

impl<T: Borrow<Self>> AddAssign<T> for Value {
    fn add_assign(&mut self, other: T) {
        *self = &*self + other.borrow();
    }
}

impl<T: Borrow<Self>> SubAssign<T> for Value {
    fn sub_assign(&mut self, other: T) {
        *self = &*self - other.borrow();
    }
}

impl<T: Borrow<Self>> Sum<T> for Value {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        let terms: Vec<T> = terms.collect();
        calculate(|calculator| calculator.sum(terms.iter().map(T::borrow)))
    }
}
