use sg_core::RuleError;

use crate::Side;
use crate::dyadic::Dyadic;
use crate::game::{Game, Options};
use crate::value::Value;

/// A stalk of all three colours has about as many braces inside one another as it has edges.
const MAX_MIXED: usize = 2000;

/// Who may cut an edge of Hackenbush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Left.
    Blue,
    /// Right.
    Red,
    /// Either.
    Green,
}

impl Colour {
    /// Whether `side` may cut an edge of this colour.
    pub fn is_cut_by(self, side: Side) -> bool {
        self != side.pick(Self::Red, Self::Blue)
    }
}

/// Hackenbush on one stalk, whose edges are listed from the ground up. A cut takes all above it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stalks;

impl Game for Stalks {
    type Position = Vec<Colour>;

    fn options(
        &self,
        stalk: &Vec<Colour>,
        side: Side,
        options: &mut Options<Vec<Colour>>,
    ) -> Result<(), RuleError> {
        if stalk.len() > MAX_MIXED {
            return Err(format!(
                "from its first green edge up, a mixed stalk has at most {MAX_MIXED} edges"
            )
            .into());
        }
        let mut cuts = (0..stalk.len()).filter(|&edge| stalk[edge].is_cut_by(side));
        cuts.try_for_each(|edge| options.push(stalk[..edge].to_vec()))
    }

    /// What stands on a green edge is all-small, so it only adds to the number below it.
    fn split(&self, stalk: &Vec<Colour>, part: &mut impl FnMut(Vec<Colour>)) {
        let green = stalk.iter().position(|&edge| edge == Colour::Green).unwrap_or(stalk.len());
        [&stalk[..green], &stalk[green..]]
            .into_iter()
            .filter(|piece| !piece.is_empty())
            .for_each(|piece| part(piece.to_vec()));
    }

    /// A green stalk is a Nim heap, and one without green is the sign expansion of its number.
    fn known_value(&self, stalk: &Vec<Colour>) -> Option<Value> {
        match stalk.iter().filter(|&&edge| edge == Colour::Green).count() {
            0 => Some(Dyadic::from_signs(stalk.iter().map(|&edge| edge == Colour::Blue)).into()),
            greens => (greens == stalk.len()).then(|| Value::nimber(greens)),
        }
    }

    fn is_all_small(&self, stalk: &Vec<Colour>) -> bool {
        stalk.first() == Some(&Colour::Green)
    }

    fn size(&self, stalk: &Vec<Colour>) -> u32 {
        stalk.len().isqrt() as u32
    }

    fn owned_bytes(&self, stalk: &Vec<Colour>) -> usize {
        stalk.capacity()
    }
}
