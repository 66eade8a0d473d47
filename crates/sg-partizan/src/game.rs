use std::hash::Hash;

use sg_core::RuleError;

use crate::Side;
use crate::value::Value;

/// The most positions in the options of one side.
const MAX_OPTIONS: usize = 1 << 20;

/// The rules of a game in which each player has moves of their own, and whoever cannot move loses.
/// Play must end, even if one player makes all the moves.
///
/// Only [`options`](Self::options) is required. The other methods add knowledge that saves work.
///
/// ```
/// use sg_partizan::sg_core::RuleError;
/// use sg_partizan::{Game, Options, Side, Sign, Solver};
///
/// /// Left cuts a cake between two columns, and Right between two rows.
/// struct Cutcake;
///
/// impl Game for Cutcake {
///     type Position = (u32, u32);
///
///     fn options(&self, &(r, c): &(u32, u32), side: Side, to: &mut Options<(u32, u32)>) -> Result<(), RuleError> {
///         match side {
///             Side::Left => (1..c).try_for_each(|cut| to.push_sum([(r, cut), (r, c - cut)])),
///             Side::Right => (1..r).try_for_each(|cut| to.push_sum([(cut, c), (r - cut, c)])),
///         }
///     }
///
///     fn canonical(&self, (r, c): (u32, u32)) -> ((u32, u32), Sign) {
///         if r <= c { ((r, c), Sign::Plus) } else { ((c, r), Sign::Minus) }
///     }
/// }
///
/// assert_eq!(Solver::new(Cutcake).value(&(8, 2))?, (-3).into());
/// # Ok::<(), sg_partizan::SolveError<(u32, u32)>>(())
/// ```
pub trait Game {
    /// A position, or one independent part of a position.
    type Position: Clone + Eq + Hash;

    /// Pushes the positions to which `side` can move. An error reaches the solver's caller.
    fn options(
        &self,
        position: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<(), RuleError>;

    /// Hands over independent parts whose sum equals `position`. Parts of value 0 may be left out.
    ///
    /// The solver applies this to every position that it meets, and does not split the parts again.
    fn split(&self, position: &Self::Position, part: &mut impl FnMut(Self::Position)) {
        part(position.clone());
    }

    /// The one part that stands for this one and its mirror images, and how their values relate.
    fn canonical(&self, part: Self::Position) -> (Self::Position, Sign) {
        (part, Sign::Plus)
    }

    /// The value of a part, where a formula gives it.
    fn known_value(&self, _part: &Self::Position) -> Option<Value> {
        None
    }

    /// Whether in this part, and wherever play leads, both players have a move or neither has.
    fn is_all_small(&self, _part: &Self::Position) -> bool {
        false
    }

    /// How large a part is, such as its count of cells, so that each step makes its value about
    /// twice as costly. A search finds the values of the parts up to some size. The default
    /// counts the options. No answer depends on this.
    fn size(&self, part: &Self::Position) -> u32 {
        let mut options = Options::new();
        let listed =
            Side::BOTH.into_iter().try_for_each(|side| self.options(part, side, &mut options));
        listed.map_or(0, |()| options.ends.len() as u32)
    }

    /// A guess at how many moves Left is ahead in a part, in sixteenths. A search tries the
    /// promising options first. No answer depends on this.
    fn estimate(&self, _part: &Self::Position) -> i32 {
        0
    }

    /// The bytes that a position owns outside itself, as a `Vec` does.
    /// The solver counts them against the memory limit.
    fn owned_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

/// How the value of a part follows from that of its [canonical](Game::canonical) image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    /// They are equal.
    Plus,
    /// They are each other's negatives: the image has the players swapped.
    Minus,
    /// Both hold, so two copies cancel.
    Both,
}

impl Sign {
    /// The lesser of a part's least image and the least image of its negative, with its sign.
    #[inline]
    pub fn least<P: Ord>(same: P, negative: P) -> (P, Self) {
        match same.cmp(&negative) {
            std::cmp::Ordering::Less => (same, Self::Plus),
            std::cmp::Ordering::Equal => (same, Self::Both),
            std::cmp::Ordering::Greater => (negative, Self::Minus),
        }
    }
}

/// Receives the options of a position, and refuses more than 2^20 of them.
#[derive(Clone, Debug)]
pub struct Options<P> {
    parts: Vec<P>,
    /// Where the parts of each option end.
    ends: Vec<usize>,
}

impl<P> Default for Options<P> {
    fn default() -> Self {
        Self { parts: Vec::new(), ends: Vec::new() }
    }
}

impl<P> Options<P> {
    /// An empty list, for those who read a game's options themselves.
    pub fn new() -> Self {
        Self::default()
    }

    /// A move to one position.
    #[inline]
    pub fn push(&mut self, option: P) -> Result<(), RuleError> {
        self.parts.push(option);
        self.end_option()
    }

    /// A move to a sum of positions. No parts at all is the game without moves.
    #[inline]
    pub fn push_sum(&mut self, parts: impl IntoIterator<Item = P>) -> Result<(), RuleError> {
        self.parts.extend(parts.into_iter().take(MAX_OPTIONS + 1));
        self.end_option()
    }

    #[inline]
    fn end_option(&mut self) -> Result<(), RuleError> {
        self.ends.push(self.parts.len());
        if self.ends.len().max(self.parts.len()) > MAX_OPTIONS { Err(too_many()) } else { Ok(()) }
    }

    /// The parts of each option.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[P]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.parts[std::mem::replace(start, end)..end]))
    }

    pub(crate) fn clear(&mut self) {
        self.parts.clear();
        self.ends.clear();
    }
}

#[cold]
fn too_many() -> RuleError {
    format!("the moves of one player lead to more than {MAX_OPTIONS} positions").into()
}
