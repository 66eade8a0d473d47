use rustc_hash::FxHashMap;
use sg_core::RuleError;

use super::stalks::Colour;
use crate::Side;
use crate::dyadic::Dyadic;
use crate::game::{Game, Options};
use crate::value::Value;

const GROUND: usize = usize::MAX;
/// Each option of a branch is a list of nearly all its edges.
const MAX_SEARCHED: usize = 2000;

/// Hackenbush in three colours, on any graph. A cut drops all that no longer hangs together with
/// the ground.
///
/// Trees of any size have a formula if they are all green or have no green.
#[derive(Clone, Debug)]
pub struct Hackenbush {
    /// All the vertices on the ground are one.
    edges: Vec<([usize; 2], Colour)>,
}

/// Some edges of a [`Hackenbush`] picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edges(Vec<u32>);

impl Edges {
    /// Their places in the picture's list, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&edge| edge as usize)
    }
}

/// An edge in a walk from the ground, and the place in that walk of the edge that carries it.
struct Link {
    edge: u32,
    below: Option<usize>,
    closes_cycle: bool,
}

impl Hackenbush {
    /// The picture with these edges, each given by its two ends and its colour.
    pub fn new(edges: impl IntoIterator<Item = (u32, u32, Colour)>, ground: &[u32]) -> Self {
        let mut ground = ground.to_vec();
        ground.sort_unstable();
        let end = |vertex: u32| {
            if ground.binary_search(&vertex).is_ok() { GROUND } else { vertex as usize }
        };
        Self { edges: edges.into_iter().map(|(a, b, colour)| ([end(a), end(b)], colour)).collect() }
    }

    /// The edges that still stand once those at these places are cut.
    pub fn standing(&self, cut: &[usize]) -> Edges {
        let mut is_cut = vec![false; self.edges.len()];
        cut.iter().filter(|&&edge| edge < self.edges.len()).for_each(|&edge| is_cut[edge] = true);
        let uncut = (0..self.edges.len()).filter(|&edge| !is_cut[edge]);
        let walks = self.branches(&Edges(uncut.map(|edge| edge as u32).collect()));
        edges_of(walks.iter().flatten())
    }

    fn colour(&self, edge: u32) -> Colour {
        self.edges[edge as usize].1
    }

    /// A walk through each set of edges that hangs together above the ground.
    fn branches(&self, edges: &Edges) -> Vec<Vec<Link>> {
        let mut touching = FxHashMap::<usize, Vec<usize>>::default();
        for (place, edge) in edges.iter().enumerate() {
            self.edges[edge].0.iter().for_each(|&end| touching.entry(end).or_default().push(place));
        }
        let (mut branches, mut is_walked) = (Vec::new(), vec![false; edges.0.len()]);
        for first in touching.remove(&GROUND).unwrap_or_default() {
            let (mut walk, mut pending) = (Vec::new(), vec![(first, None)]);
            while let Some((place, below)) = pending.pop() {
                if std::mem::replace(&mut is_walked[place], true) {
                    continue;
                }
                let (edge, [a, b]) = (edges.0[place], self.edges[edges.0[place] as usize].0);
                let onward = touching.remove(&a).or_else(|| touching.remove(&b));
                pending.extend(onward.iter().flatten().map(|&next| (next, Some(walk.len()))));
                walk.push(Link { edge, below, closes_cycle: onward.is_none() && a != b });
            }
            branches.extend((!walk.is_empty()).then_some(walk));
        }
        branches
    }

    /// The colon principle: a branch depends only on the value of what its lowest edge carries.
    fn fold<T: Default + Clone>(walk: &[Link], mut add_branch: impl FnMut(T, &Link, T) -> T) -> T {
        let (mut carried, mut total) = (vec![T::default(); walk.len()], T::default());
        for link in walk.iter().rev() {
            let above = carried.pop().unwrap_or_default();
            let sum = link.below.map_or(&mut total, |below| &mut carried[below]);
            *sum = add_branch(std::mem::take(sum), link, above);
        }
        total
    }
}

fn edges_of<'a>(links: impl Iterator<Item = &'a Link>) -> Edges {
    let mut edges: Vec<_> = links.map(|link| link.edge).collect();
    edges.sort_unstable();
    Edges(edges)
}

/// The number that a blue edge makes when it carries `x`: (x + n) / 2^(n - 1), for the least
/// n from 1 up with x + n > 1.
fn on_blue(x: &Dyadic) -> Dyadic {
    let halvings = (Dyadic::from(1) + (-x).floor()).to_i64().map_or(0, |count| count.max(0));
    (x + &Dyadic::from(halvings + 1)).halved(halvings as usize)
}

impl Game for Hackenbush {
    type Position = Edges;

    fn options(
        &self,
        edges: &Edges,
        side: Side,
        options: &mut Options<Edges>,
    ) -> Result<(), RuleError> {
        if edges.0.len() > MAX_SEARCHED {
            return Err(format!(
                "a branch with a cycle, or with green beside another colour, has at most {MAX_SEARCHED} edges"
            )
            .into());
        }
        let mut cuts = edges.0.iter().filter(|&&edge| self.colour(edge).is_cut_by(side));
        cuts.try_for_each(|cut| {
            options.push(Edges(edges.0.iter().copied().filter(|edge| edge != cut).collect()))
        })
    }

    fn split(&self, edges: &Edges, part: &mut impl FnMut(Edges)) {
        self.branches(edges).iter().for_each(|walk| part(edges_of(walk.iter())));
    }

    fn known_value(&self, edges: &Edges) -> Option<Value> {
        let [walk] = &self.branches(edges)[..] else { return None };
        let greens = walk.iter().filter(|link| self.colour(link.edge) == Colour::Green).count();
        if walk.iter().any(|link| link.closes_cycle) {
            return None;
        } else if greens > 0 {
            return (greens == walk.len())
                .then(|| Value::nimber(Self::fold(walk, |sum: u64, _, above| sum ^ (above + 1))));
        }
        let add_branch = |sum: Dyadic, link: &Link, above: Dyadic| match self.colour(link.edge) {
            Colour::Blue => sum + on_blue(&above),
            _ => sum - on_blue(&-above),
        };
        Some(Self::fold(walk, add_branch).into())
    }

    fn is_all_small(&self, edges: &Edges) -> bool {
        edges
            .iter()
            .map(|edge| self.edges[edge])
            .all(|(ends, colour)| colour == Colour::Green || !ends.contains(&GROUND))
    }

    fn size(&self, edges: &Edges) -> u32 {
        edges.0.len() as u32
    }

    fn owned_bytes(&self, edges: &Edges) -> usize {
        edges.0.capacity() * size_of::<u32>()
    }
}
