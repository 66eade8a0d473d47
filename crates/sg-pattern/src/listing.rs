//! A table itself as source code, for when no formula fits.

use crate::Table;
use crate::emit::{Language, Listing, parameters};
use crate::fit::span;
use crate::formula::{Expr, Int, N, Op};
use crate::law::Subject;
use crate::table::state_text;

impl Table {
    /// Source that looks a state up in this table, and asserts that the table has it. It defines
    /// the functions that [a formula's code](crate::Guess::code) would.
    #[must_use]
    pub fn code(&self, language: Language) -> String {
        let (points, coordinates) = (self.points(), self.coordinates());
        let (low, high): (Vec<Int>, Vec<Int>) =
            (0..coordinates).map(|axis| span(&points, axis)).unzip();
        let (mut index, mut domain) = (Expr::Int(0), Expr::Bool(true));
        for (axis, (&low, &high)) in low.iter().zip(&high).enumerate() {
            let variable = || Expr::Var(axis);
            index = index * (high - low + 1) + (variable() - low);
            domain = domain.and(variable().with(Op::Ge, low)).and(variable().with(Op::Le, high));
        }
        let place = |at: &[Int]| {
            (0..coordinates).fold(0, |place, i| place * (high[i] - low[i] + 1) + at[i] - low[i])
        };
        let mut values = vec![-1; place(&high) as usize + 1];
        points.iter().for_each(|point| values[place(&point.at) as usize] = point.value);
        let names = state_text(parameters(coordinates));
        let mut comment = vec![format!(
            "The table itself, which is exact from {names} = {} to {}, and holds no further.",
            state_text(&low),
            state_text(&high)
        )];
        if points.len() < values.len() {
            comment.push("A state that is not valid has -1.".to_owned());
        }
        self.listing(Expr::Lookup(values.into(), index.into()), &domain, comment, language)
    }

    /// Source for every n, if g(n + `period`) = g(n) is proved from n = `preperiod` on.
    ///
    /// It is `None` unless the table has one coordinate, and a value for each n from 0 to the end
    /// of the first period.
    #[must_use]
    pub fn periodic_code(
        &self,
        preperiod: usize,
        period: usize,
        language: Language,
    ) -> Option<String> {
        let points = self.points();
        let needed = points.get(..preperiod.checked_add(period)?)?;
        if self.coordinates() > 1
            || period == 0
            || !needed.iter().zip(0..).all(|(p, n)| p.at[0] == n)
        {
            return None;
        }
        let comment = vec![format!(
            "The values are proved to repeat with period {period} from n = {preperiod}, so this is exact for every n."
        )];
        let (preperiod, period) = (preperiod as Int, period as Int);
        let table: std::sync::Arc<[Int]> = needed.iter().map(|point| point.value).collect();
        let at = |index: Expr| Expr::Lookup(table.clone(), index.into());
        let is_early = if preperiod == 0 { Expr::Bool(false) } else { N.with(Op::Lt, preperiod) };
        let body = is_early.then(at(N), at((N - preperiod) % period + preperiod));
        Some(self.listing(body, &N.with(Op::Ge, 0), comment, language))
    }

    fn listing(
        &self,
        body: Expr,
        domain: &Expr,
        comment: Vec<String>,
        language: Language,
    ) -> String {
        let is_score = self.subject() == Subject::Scores;
        let wide =
            !is_score && self.cells().iter().flatten().any(|&value| i64::try_from(value).is_err());
        language.print(&Listing {
            body: &if self.subject() == Subject::Outcomes { body.equals(0) } else { body },
            domain: Some(domain),
            is_score,
            coordinates: self.coordinates(),
            constant: None,
            wide,
            wide_result: wide,
            comment,
        })
    }
}
