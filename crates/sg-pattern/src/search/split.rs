//! Which part of a table is fitted, and which is held out to confirm.

use crate::fit::{Point, span};
use crate::formula::{Int, State};
use crate::guess::HeldOut;
use crate::law::Subject;

/// The families see at most about this many values; the rest only confirm.
pub(super) const MOST_FITTED: usize = 300_000;

/// The corners of the part that the families see.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) low: State,
    pub(super) high: State,
}

impl Split {
    /// All of the points.
    pub(super) fn around(points: &[Point]) -> Self {
        let spans = [0, 1, 2].map(|axis| span(points, axis));
        Self { low: spans.map(|(low, _)| low), high: spans.map(|(_, high)| high) }
    }

    /// Two thirds of a line, or four fifths of each side of a grid.
    pub(super) fn usual(points: &[Point], coordinates: usize) -> Self {
        let whole = Self::around(points);
        if coordinates == 1 && whole.low[0] >= 0 {
            let high = points[(2 * points.len()).div_ceil(3).min(MOST_FITTED) - 1].at;
            return Self { high, ..whole };
        }
        let shrink = (MOST_FITTED as f64 / points.len() as f64).powf(1.0 / coordinates as f64);
        whole.shrunk(shrink.min(0.8))
    }

    /// Towards the first state, or towards zero on an axis that has both signs.
    fn shrunk(self, factor: f64) -> Self {
        let corner = |ends: State| {
            [0, 1, 2].map(|axis| {
                let origin = self.low[axis].max(0);
                origin + ((ends[axis] - origin) as f64 * factor).round() as Int
            })
        };
        Self { low: corner(self.low), high: corner(self.high) }
    }

    /// This split if it holds out the rarer outcome, or else a smaller one that does.
    pub(super) fn holding_out_the_rarer(
        self,
        points: &[Point],
        coordinates: usize,
    ) -> Option<Self> {
        let holds_out = |split: &Self| split.held_out(points, Subject::Outcomes).rarer() > 0;
        if holds_out(&self) {
            return Some(self);
        } else if coordinates > 1 || self.low[0] < 0 {
            return [0.85, 0.7, 0.55].map(|factor| self.shrunk(factor)).into_iter().find(holds_out);
        }
        let losing = points.iter().filter(|point| point.value == 0).count();
        let is_rare = |point: &Point| (point.value == 0) == (2 * losing <= points.len());
        let last = points.iter().rposition(is_rare).filter(|&last| 8 * last >= points.len())?;
        Some(Self { high: points[last - 1].at, ..self })
    }

    pub(super) fn is_fitted(&self, point: &Point) -> bool {
        (0..3).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point.at[axis]))
    }

    pub(super) fn held_out(&self, points: &[Point], subject: Subject) -> HeldOut {
        HeldOut::of(points.iter().map(|point| (!self.is_fitted(point), subject.loses(point.value))))
    }
}
