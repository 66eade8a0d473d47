use crate::Side;
use crate::dyadic::Dyadic;

/// A corner of a wall: a temperature, and the wall's place there.
type Corner = (Dyadic, Dyadic);

/// A function of the temperature whose slopes are 0 and 1, by its corners. After the last it is
/// constant. Right's wall is one as it stands, and Left's once it is negated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Wall(Vec<Corner>);

impl Wall {
    fn at(&self, t: &Dyadic) -> Dyadic {
        let next = self.0.partition_point(|corner| corner.0 <= *t).max(1);
        let (from, x) = &self.0[next - 1];
        if self.0.get(next).is_some_and(|next| next.1 != *x) { x + &(t - from) } else { x.clone() }
    }

    /// Adds a corner, and drops the one before it if the wall goes straight on there.
    fn push(&mut self, corner: Corner) {
        if let [.., a, b] = &self.0[..]
            && (a.1 == b.1) == (b.1 == corner.1)
        {
            self.0.pop();
        }
        self.0.push(corner);
    }

    fn finish(mut self) -> Self {
        if matches!(&self.0[..], [.., a, b] if a.1 == b.1) {
            self.0.pop();
        }
        self
    }

    /// The temperatures at which either wall has a corner.
    fn temperatures<'a>(&'a self, other: &'a Self) -> Vec<&'a Dyadic> {
        let mut all: Vec<_> = self.0.iter().chain(&other.0).map(|corner| &corner.0).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    fn max(&self, other: &Self) -> Self {
        let mut wall = Self(Vec::new());
        let mut before: Option<(&Dyadic, Dyadic, Dyadic)> = None;
        for t in self.temperatures(other) {
            let (a, b) = (self.at(t), other.at(t));
            if let Some((from, old_a, old_b)) = before
                && (old_a < old_b && a > b || old_a > old_b && a < b)
            {
                // The lower one rose through the other, which stood still.
                let (low, high) = if old_a < old_b { (old_a, old_b) } else { (old_b, old_a) };
                wall.push((from + &(&high - &low), high));
            }
            wall.push((t.clone(), (&a).max(&b).clone()));
            before = Some((t, a, b));
        }
        wall.finish()
    }

    /// `t - self(t)` up to `top`: the wall that the opponent's best answers make, with the tax.
    fn taxed(&self, top: &Dyadic) -> Self {
        let mut wall = Self(Vec::new());
        for (t, x) in self.0.iter().take_while(|corner| corner.0 < *top) {
            wall.push((t.clone(), t - x));
        }
        wall.push((top.clone(), top - &self.at(top)));
        wall.finish()
    }
}

/// The stops of a game when each move is taxed, for every tax from -1 up.
///
/// The two walls meet at the game's temperature, and go on as a mast over its mean.
///
/// ```
/// use sg_partizan::{Calculator, Side};
///
/// let graph = Calculator::new().thermograph(&"{3|1}".parse()?)?;
/// assert_eq!((graph.mean(), graph.temperature()), (&2.into(), &1.into()));
/// assert_eq!(graph.wall(Side::Left), [(4.into(), (-1).into()), (2.into(), 1.into())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    walls: [Wall; 2],
    temperature: Dyadic,
}

impl Thermograph {
    /// A bare mast over `number`, from the temperature `floor` up.
    pub(crate) fn mast(number: &Dyadic, floor: &Dyadic) -> Self {
        let walls = [-number, number.clone()].map(|x| Wall(vec![(floor.clone(), x)]));
        Self { walls, temperature: floor.clone() }
    }

    /// The thermograph of a canonical form that is no integer, from those of its options.
    pub(crate) fn from_options(options: [Vec<&Self>; 2]) -> Self {
        let [left, right] = Side::BOTH.map(|side| {
            let mut walls =
                options[side as usize].iter().map(|graph| &graph.walls[side.other() as usize]);
            let first = walls.next().expect("only integers lack an option").clone();
            walls.fold(first, |best, wall| best.max(wall))
        });
        // How far the walls are apart. This falls at the rate of 0, 1 or 2, and at last of 2.
        let gap = |t: &Dyadic| &(left.at(t) + right.at(t)) - &(t + t);
        let corners = left.temperatures(&right);
        let closed = corners.partition_point(|t| gap(t) > Dyadic::ZERO);
        let temperature = match closed.checked_sub(1).map(|open| corners[open]) {
            None => corners[0].clone(),
            Some(from) => {
                let is_slow =
                    corners.get(closed).is_some_and(|&to| gap(from) - gap(to) == to - from);
                from + &gap(from).halved(usize::from(!is_slow))
            }
        };
        Self { walls: [left.taxed(&temperature), right.taxed(&temperature)], temperature }
    }

    pub(crate) fn bytes(&self) -> usize {
        let corners = self.walls.iter().flat_map(|wall| &wall.0);
        corners.map(|(t, x)| 2 * size_of::<Corner>() + t.bytes() + x.bytes()).sum()
    }

    /// Where the mast stands.
    pub fn mean(&self) -> &Dyadic {
        let Wall(corners) = &self.walls[Side::Right as usize];
        &corners[corners.len() - 1].1
    }

    /// Where the mast starts.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// The corners of the wall that shows the stop when `side` starts, each as a value and a
    /// temperature. They go from -1 up, and after the last the wall is upright.
    pub fn wall(&self, side: Side) -> Vec<(Dyadic, Dyadic)> {
        let corners = self.walls[side as usize].0.iter();
        corners.map(|(t, x)| (side.pick(-x, x.clone()), t.clone())).collect()
    }
}
