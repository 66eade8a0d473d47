use std::fmt;

use sg_core::partizan::Side;

/// The outcome class: who wins with best play, for each choice of who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Left wins whoever starts. The value is positive.
    Left,
    /// Right wins whoever starts. The value is negative.
    Right,
    /// Whoever starts wins. The value is confused with zero.
    Next,
    /// Whoever starts loses. The value is zero.
    Previous,
}

impl Class {
    /// The class of a game, from whether each player wins it when starting.
    pub const fn from_wins(left: bool, right: bool) -> Self {
        match (left, right) {
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (true, true) => Self::Next,
            (false, false) => Self::Previous,
        }
    }

    /// Whether `starter` wins.
    pub fn is_won_by(self, starter: Side) -> bool {
        self == Self::Next || self == starter.pick(Self::Left, Self::Right)
    }

    /// `"L"`, `"R"`, `"N"` or `"P"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Left => "L",
            Self::Right => "R",
            Self::Next => "N",
            Self::Previous => "P",
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
