//! What the crates for games with two sides share.

use std::fmt;

/// One of two players who have moves of their own. Values are positive where they favour Left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Also blue, black or vertical.
    #[default]
    Left,
    /// Also red, white or horizontal.
    Right,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        self.pick(Self::Right, Self::Left)
    }

    /// This player's of two things, of which Left's comes first.
    #[inline]
    pub fn pick<T>(self, left: T, right: T) -> T {
        if self == Self::Left { left } else { right }
    }

    /// `"left"` or `"right"`, as requests and JSON have it.
    pub fn as_str(self) -> &'static str {
        self.pick("left", "right")
    }
}

/// `Left` or `Right`, as a sentence has it.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("Left", "Right"))
    }
}
