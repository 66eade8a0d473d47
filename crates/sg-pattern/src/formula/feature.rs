//! A number that describes an array: some views of it, one after another, and then a fold.
//!
//! `runtime` holds the code of each view and fold.

use std::borrow::Cow;

use super::{EvalError, Expr, Int, Machine};
use crate::runtime::arrays as run;

/// The difference of two such entries still fits a word.
pub(crate) const LARGEST_ENTRY: u64 = 1 << 61;

/// Makes one list of another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum View {
    Ascending,
    Backwards,
    /// The first entry less `start`, then each difference less `less`.
    Gaps {
        start: i64,
        less: i64,
    },
    Every {
        first: usize,
        step: usize,
    },
    AboveLeast,
    LessPlaces,
    RunLengths,
    MirrorGaps,
    /// The places of the odd entries, from 0.
    OddPlaces,
    /// What is left when equal neighbours cancel, again and again.
    Cancelled,
    /// For each j from 1 to the length of an ascending list, how many entries are at least j.
    Columns,
    /// For each entry, the greatest up to it.
    Peaks,
    /// For each entry, the XOR of the others.
    OthersXor,
    /// A function of each entry.
    Each(Expr),
    /// The entries that pass a test.
    Those(Expr),
    /// The entries before the first that fails a test.
    Leading(Expr),
    /// The entries whose places, from 0, pass a test.
    AtPlaces(Expr),
    /// The lengths of the runs of entries that pass a test.
    Blocks(Expr),
}

/// Makes a number of a list. Each gives 0 for the empty list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fold {
    Length,
    Sum,
    AlternatingSum,
    WeightedSum,
    Xor,
    Or,
    Least,
    Greatest,
    Divisor,
    First,
    /// The earlier of two.
    Middle,
    Mex,
    /// The Grundy value in Welter's game.
    Welter,
    Inversions,
    UnevenBits(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Feature {
    pub(crate) views: Vec<View>,
    pub(crate) fold: Fold,
    /// A name and a meaning that are plainer than those which the steps spell out.
    pub(crate) title: Option<(&'static str, &'static str)>,
}

impl View {
    /// Its function in every language, and the arguments after the list.
    pub(crate) fn call(&self) -> (&'static str, Vec<i64>) {
        match *self {
            Self::Ascending => ("ascending", vec![]),
            Self::Backwards => ("backwards", vec![]),
            Self::Gaps { start, less } => ("gaps", vec![start, less]),
            Self::Every { first, step } => ("every", vec![first as i64, step as i64]),
            Self::AboveLeast => ("above_least", vec![]),
            Self::LessPlaces => ("less_places", vec![]),
            Self::RunLengths => ("run_lengths", vec![]),
            Self::MirrorGaps => ("mirror_gaps", vec![]),
            Self::OddPlaces => ("odd_places", vec![]),
            Self::Cancelled => ("cancelled", vec![]),
            Self::Columns => ("columns", vec![]),
            Self::Peaks => ("peaks", vec![]),
            Self::OthersXor => ("xor_of_others", vec![]),
            Self::AtPlaces(_) => ("at_places", vec![]),
            Self::Blocks(_) => ("blocks", vec![]),
            Self::Each(_) => ("each", vec![]),
            Self::Those(_) => ("those", vec![]),
            Self::Leading(_) => ("leading", vec![]),
        }
    }

    /// The function of one entry that it takes, if any.
    pub(crate) fn function(&self) -> Option<&Expr> {
        match self {
            Self::Each(function)
            | Self::Those(function)
            | Self::Leading(function)
            | Self::AtPlaces(function)
            | Self::Blocks(function) => Some(function),
            _ => None,
        }
    }

    pub(crate) fn of(&self, a: &[i64]) -> Result<Vec<i64>, EvalError> {
        let (mut machine, mut fault) = (self.function().map(Machine::new), None);
        let mut at = |k: Int| {
            let value = machine.as_mut().map_or(Ok(k), |machine| machine.at(k)).and_then(|value| {
                let fits = value.unsigned_abs() <= LARGEST_ENTRY.into();
                fits.then_some(value).ok_or(EvalError::Overflow)
            });
            value.unwrap_or_else(|error| {
                fault = Some(error);
                0
            })
        };
        let list = match *self {
            Self::Ascending => run::ascending(a),
            Self::Backwards => run::backwards(a),
            Self::Gaps { start, less } => run::gaps(a, start, less),
            Self::Every { first, step } => run::every(a, first, step),
            Self::AboveLeast => run::above_least(a),
            Self::LessPlaces => run::less_places(a),
            Self::RunLengths => run::run_lengths(a),
            Self::MirrorGaps => run::mirror_gaps(a),
            Self::OddPlaces => run::odd_places(a),
            Self::Cancelled => run::cancelled(a),
            Self::Columns => run::columns(a),
            Self::Peaks => run::peaks(a),
            Self::OthersXor => run::xor_of_others(a),
            Self::AtPlaces(_) => run::at_places(a, |k| at(k) != 0),
            Self::Blocks(_) => run::blocks(a, |k| at(k) != 0),
            Self::Each(_) => run::each(a, at),
            Self::Those(_) => run::those(a, |k| at(k) != 0),
            Self::Leading(_) => run::leading(a, |k| at(k) != 0),
        };
        fault.map_or(Ok(list), Err)
    }
}

impl Fold {
    /// Its function in every language, the name of its result, and what that is of a list.
    pub(crate) fn names(self) -> [&'static str; 3] {
        match self {
            Self::Length => ["length_of", "count", "the number"],
            Self::Sum => ["sum_of", "total", "the sum"],
            Self::AlternatingSum => ["alternating_sum_of", "balance", "the alternating sum"],
            Self::WeightedSum => {
                ["weighted_sum_of", "moment", "the sum of place (from 0) times size"]
            }
            Self::Xor => ["xor_of", "nim_sum", "the XOR"],
            Self::Or => ["or_of", "bits", "the bitwise OR"],
            Self::Least => ["least_of", "least", "the least"],
            Self::Greatest => ["greatest_of", "greatest", "the greatest"],
            Self::Divisor => ["divisor_of", "divisor", "the greatest common divisor"],
            Self::First => ["first_of", "first", "the first"],
            Self::Middle => ["middle_of", "middle", "the middle one (the earlier of two)"],
            Self::Welter => ["welter_of", "welter", "Welter's function"],
            Self::Mex => ["mex_of", "missing", "the mex"],
            Self::Inversions => ["inversions_of", "inversions", "the number of inversions"],
            Self::UnevenBits(_) => ["uneven_bits_of", "uneven_bits", "the number of bits"],
        }
    }

    pub(crate) fn of(self, a: &[i64]) -> Int {
        match self {
            Self::Length => run::length_of(a),
            Self::Sum => run::sum_of(a),
            Self::AlternatingSum => run::alternating_sum_of(a),
            Self::WeightedSum => run::weighted_sum_of(a),
            Self::Xor => run::xor_of(a),
            Self::Or => run::or_of(a),
            Self::Least => run::least_of(a),
            Self::Greatest => run::greatest_of(a),
            Self::Divisor => run::divisor_of(a),
            Self::First => run::first_of(a),
            Self::Middle => run::middle_of(a),
            Self::Welter => run::welter_of(a),
            Self::Mex => run::mex_of(a),
            Self::Inversions => run::inversions_of(a),
            Self::UnevenBits(modulus) => run::uneven_bits_of(a, modulus),
        }
    }
}

impl From<Feature> for Expr {
    fn from(feature: Feature) -> Self {
        Self::Feature(feature.into())
    }
}

impl Feature {
    pub(crate) fn new(views: impl Into<Vec<View>>, fold: Fold) -> Self {
        Self { views: views.into(), fold, title: None }
    }

    pub(crate) fn length() -> Self {
        Self::new([], Fold::Length).called("length", "the number of entries")
    }

    pub(crate) fn called(self, name: &'static str, meaning: &'static str) -> Self {
        Self { title: Some((name, meaning)), ..self }
    }

    pub(crate) fn is_xor_of_values(&self) -> bool {
        self.fold == Fold::Xor && matches!(self.views[..], [] | [View::Each(_)])
    }

    /// Whether the order of the entries can change it.
    pub(crate) fn minds_order(&self) -> bool {
        let is_blind = |view: &&View| {
            matches!(view, View::AboveLeast | View::OthersXor | View::Each(_) | View::Those(_))
        };
        match self.views.iter().find(|view| !is_blind(view)) {
            Some(view) => *view != View::Ascending,
            None => matches!(
                self.fold,
                Fold::AlternatingSum
                    | Fold::WeightedSum
                    | Fold::First
                    | Fold::Middle
                    | Fold::Inversions
            ),
        }
    }

    pub(crate) fn of(&self, array: &[i64]) -> Result<Int, EvalError> {
        Ok(self.fold.of(&self.list(array)?))
    }

    /// What the views make of an array.
    pub(crate) fn list<'a>(&self, array: &'a [i64]) -> Result<Cow<'a, [i64]>, EvalError> {
        if array.iter().any(|entry| entry.unsigned_abs() > LARGEST_ENTRY) {
            return Err(EvalError::Overflow);
        }
        self.views
            .iter()
            .try_fold(array.into(), |list: Cow<'_, _>, view| Ok(view.of(&list)?.into()))
    }

    /// A feature with a title is one that people think of whole.
    pub(super) fn cost(&self) -> f64 {
        let view = |view: &View| match view {
            View::Every { step, .. } => 1.0 + *step as f64,
            View::Gaps { start, less } => 3.0 + (start + less) as f64 / 2.0,
            _ => 2.0 + view.function().map_or(0.0, |function| function.cost() * 0.7),
        };
        let fold = match self.fold {
            Fold::Length => 2.0,
            Fold::Sum | Fold::Xor | Fold::Least | Fold::Greatest => 3.0,
            Fold::UnevenBits(modulus) => 4.0 + modulus as f64,
            _ => 5.0,
        };
        let steps: f64 = self.views.iter().map(view).sum();
        fold + if self.title.is_some() { steps.min(1.0 + steps / 5.0) } else { 1.25 * steps }
    }
}
