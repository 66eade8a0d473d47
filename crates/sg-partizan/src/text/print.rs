//! Printing values, in short or in full braces.

use std::fmt::{self, Formatter, Write};

use rustc_hash::FxHashMap;

use crate::Side;
use crate::atom::Atom;
use crate::dyadic::Dyadic;
use crate::value::{Node, Value};

/// Longer runs of bars are harder to read than braces.
const MAX_BARS: usize = 3;

/// How a node in braces is written.
#[derive(Clone, Copy)]
enum Style {
    /// With a run of so many bars. Of each side, whether its only option goes without braces.
    Bars(usize, [bool; 2]),
    /// Right's options are the negatives of Left's.
    Switch,
    /// `Tiny(x)` for Left and `Miny(x)` for Right. The node's threat is `-x` or `x`.
    Tiny(Side, u32),
}

const FULL: Style = Style::Bars(1, [false; 2]);

struct Printer<'a> {
    nodes: &'a [Node],
    /// Empty for full braces.
    styles: Vec<Style>,
}

impl<'a> Printer<'a> {
    fn short(nodes: &'a [Node]) -> Self {
        let places: FxHashMap<_, _> = nodes.iter().zip(0u32..).collect();
        let (mut printer, mut negatives) = (Self { nodes, styles: Vec::new() }, Vec::new());
        for (node, place) in nodes.iter().zip(0..) {
            let negative = match node {
                Node::Atom(atom) => Some(Node::Atom(atom.negative())),
                Node::Braces([left, right]) => {
                    let negated = |side: &[u32]| {
                        let side = side.iter().map(|&option| negatives[option as usize]);
                        let mut side = side.collect::<Option<Vec<u32>>>()?;
                        side.sort_unstable();
                        Some(side)
                    };
                    negated(right).zip(negated(left)).map(|sides| Node::Braces(sides.into()))
                }
            };
            let negative = negative.and_then(|node| places.get(&node).copied());
            negatives.push(negative);
            let style = if negative == Some(place) { Style::Switch } else { printer.style(place) };
            printer.styles.push(style);
        }
        printer
    }

    /// The only option of a node in braces.
    fn only(&self, place: u32, side: Side) -> Option<u32> {
        match &self.nodes[place as usize] {
            Node::Braces(sides) if sides[side as usize].len() == 1 => Some(sides[side as usize][0]),
            _ => None,
        }
    }

    fn atom(&self, place: u32) -> Option<&Atom> {
        match &self.nodes[place as usize] {
            Node::Atom(atom) => Some(atom),
            Node::Braces(_) => None,
        }
    }

    /// The threat of a tiny or a miny, if that is an atom beyond zero.
    fn threat(&self, place: u32, side: Side) -> Option<u32> {
        let inner = self.only(place, side.other())?;
        let threat = self.only(inner, side.other())?;
        let is_zero = |place| Some(self.atom(self.only(place, side)?)? == &Atom::default());
        let number = &self.atom(threat)?.number;
        let is_beyond = side.pick(*number < Dyadic::ZERO, *number > Dyadic::ZERO);
        (is_zero(place)? && is_zero(inner)? && is_beyond).then_some(threat)
    }

    fn style(&self, place: u32) -> Style {
        let tiny = |side| self.threat(place, side).map(|threat| Style::Tiny(side, threat));
        Side::BOTH.into_iter().find_map(tiny).unwrap_or_else(|| {
            let inner = Side::BOTH.map(|side| {
                let option = self.only(place, side).filter(|&option| self.atom(option).is_none());
                match option.map(|option| self.styles[option as usize]) {
                    Some(Style::Bars(bars @ ..MAX_BARS, _)) => bars,
                    _ => 0,
                }
            });
            Style::Bars(1 + inner[0].max(inner[1]), inner.map(|bars| bars > 0))
        })
    }

    fn write_atom(&self, atom: &Atom, f: &mut Formatter) -> fmt::Result {
        if atom.number != Dyadic::ZERO || atom.is_number() {
            write!(f, "{}", atom.number)?;
        }
        let arrow = if atom.ups > 0 { '^' } else { 'v' };
        match atom.ups.unsigned_abs() {
            0 => {}
            1 => f.write_char(arrow)?,
            2 if !self.styles.is_empty() => write!(f, "{arrow}{arrow}")?,
            count => write!(f, "{arrow}{count}")?,
        }
        match atom.small_star() {
            0 => Ok(()),
            1 => f.write_char('*'),
            _ => write!(f, "*{}", atom.star),
        }
    }

    fn write_list(&self, options: &[u32], is_bare: bool, f: &mut Formatter) -> fmt::Result {
        for (count, &option) in options.iter().enumerate() {
            f.write_str(if count > 0 { "," } else { "" })?;
            self.write(option, is_bare, f)?;
        }
        Ok(())
    }

    fn write(&self, place: u32, is_bare: bool, f: &mut Formatter) -> fmt::Result {
        let [left, right] = match &self.nodes[place as usize] {
            Node::Atom(atom) => return self.write_atom(atom, f),
            Node::Braces(sides) => sides,
        };
        match self.styles.get(place as usize).copied().unwrap_or(FULL) {
            Style::Bars(bars, bare) => {
                f.write_str(if is_bare { "" } else { "{" })?;
                self.write_list(left, bare[0], f)?;
                f.write_str(&"|||"[..bars])?;
                self.write_list(right, bare[1], f)?;
                f.write_str(if is_bare { "" } else { "}" })
            }
            Style::Switch => {
                let is_plain =
                    self.only(place, Side::Left).is_some_and(|option| match self.atom(option) {
                        Some(atom) => atom.is_number(),
                        None => matches!(self.styles[option as usize], Style::Bars(..)),
                    });
                f.write_str(if is_plain { "+-" } else { "+-(" })?;
                self.write_list(left, false, f)?;
                f.write_str(if is_plain { "" } else { ")" })
            }
            Style::Tiny(side, threat) => self.write_tiny(side, threat, f),
        }
    }

    #[inline(never)]
    fn write_tiny(&self, side: Side, threat: u32, f: &mut Formatter) -> fmt::Result {
        let threat = self.atom(threat).ok_or(fmt::Error)?;
        f.write_str(side.pick("Tiny(", "Miny("))?;
        self.write_atom(&side.pick(threat.negative(), threat.clone()), f)?;
        f.write_char(')')
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let nodes = &self.nodes;
        let printer = if f.alternate() {
            Printer { nodes, styles: Vec::new() }
        } else {
            Printer::short(nodes)
        };
        let text = fmt::from_fn(|f| printer.write(nodes.len() as u32 - 1, false, f));
        // Only padding needs the whole text at once, which may be vast.
        if f.width().is_some() { f.pad(&text.to_string()) } else { write!(f, "{text}") }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
