use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use sg_core::{Limits, Stop, map_bytes};

use super::cut::{Cut, Cuts};
use super::work::Work;
use crate::Side;
use crate::atom::Atom;
use crate::dyadic::Dyadic;
use crate::error::{Error, MAX_DEPTH, Result};
use crate::memory::{GROWTH, list_bytes, table_bytes};
use crate::thermograph::Thermograph;

/// Forms and options are counted in 31 bits, with room for what is made between two checks.
const MAX_ENTRIES: usize = 1 << 30;
const FIRST_VERDICTS: usize = 1 << 10;
const NO_ATOM: u32 = u32::MAX;

/// A canonical form in [`Forms`]. Equal games have equal forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(pub(crate) u32);

impl Form {
    pub(crate) const ZERO: Self = Self(0);
    /// Stands for a form that is not yet known.
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What comparisons read of a form.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) cuts: Cuts,
    /// Where Left's options start, where Right's do, and where they end. Those of an atom are
    /// empty until they are needed, and those of a number for ever.
    pub(super) spans: [u32; 3],
    pub(super) atom: u32,
    /// How the form compares with the game that is being simplified, for each side.
    pub(super) marks: [u32; 2],
}

impl Node {
    #[inline(always)]
    pub(super) fn is_atom(&self) -> bool {
        self.atom != NO_ATOM
    }

    #[inline(always)]
    pub(super) fn span(&self, side: Side) -> Range<usize> {
        self.spans[side as usize] as usize..self.spans[side as usize + 1] as usize
    }
}

/// What else is known of a form.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// The left stop and the right stop.
    pub(crate) stops: [Form; 2],
    pub(super) negative: Form,
    /// The nodes of the form as a tree, up to the most that fit.
    pub(crate) size: u32,
    pub(super) depth: u16,
    /// No subposition has a larger nimber, up to the most that fit.
    pub(super) star: u16,
    pub(crate) is_all_small: bool,
}

/// Canonical forms, with the sums and comparisons that have been worked out.
pub(crate) struct Forms {
    pub(super) nodes: Vec<Node>,
    pub(super) facts: Vec<Facts>,
    /// The options of all forms. Each side of a form in braces is sorted.
    pub(super) options: Vec<Form>,
    pub(super) atoms: Vec<Atom>,
    by_atom: HashTable<Form>,
    by_options: HashTable<Form>,
    pub(super) sums: FxHashMap<[Form; 2], Form>,
    /// The simplest number between two others, each with whether it is included.
    pub(super) simplest: FxHashMap<[(Form, bool); 2], Form>,
    pub(super) weights: FxHashMap<Form, Form>,
    /// Thermographs from the temperature 0 up.
    pub(super) thermographs: FxHashMap<Form, Thermograph>,
    /// Recent comparisons. An entry holds both forms whole, so it is never another pair's.
    pub(super) verdicts: Vec<u64>,
    pub(super) new_verdicts: usize,
    /// Options on their way to [`simplify`](Self::simplify).
    pub(crate) stack: Vec<Form>,
    pub(super) scratch: [Vec<Form>; 4],
    /// Tells the marks of the game that is being simplified from older ones.
    pub(super) epoch: u32,
    /// What atoms and thermographs own.
    pub(super) owned_bytes: usize,
    pub(crate) work: Work,
}

impl Forms {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self::with_work(Work::new(limits))
    }

    pub(crate) fn with_work(work: Work) -> Self {
        let mut forms = Self {
            nodes: Vec::new(),
            facts: Vec::new(),
            options: Vec::new(),
            atoms: Vec::new(),
            by_atom: HashTable::new(),
            by_options: HashTable::new(),
            sums: FxHashMap::default(),
            simplest: FxHashMap::default(),
            weights: FxHashMap::default(),
            thermographs: FxHashMap::default(),
            verdicts: vec![0; FIRST_VERDICTS],
            new_verdicts: 0,
            stack: Vec::new(),
            scratch: Default::default(),
            epoch: 0,
            owned_bytes: 0,
            work,
        };
        forms.atom(Atom::default());
        forms
    }

    /// Starts the clock for a call, and drops what one that stopped has left behind.
    pub(crate) fn restart(&mut self, limits: &Limits) {
        self.work = Work::new(limits);
        self.stack.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        list_bytes(&self.nodes)
            + list_bytes(&self.facts)
            + list_bytes(&self.options)
            + list_bytes(&self.atoms)
            + list_bytes(&self.verdicts)
            + table_bytes(&self.by_atom)
            + table_bytes(&self.by_options)
            + map_bytes(&self.sums, GROWTH.min(self.sums.len()))
            + map_bytes(&self.simplest, 0)
            + map_bytes(&self.weights, 0)
            + map_bytes(&self.thermographs, 0)
            + self.owned_bytes
    }

    /// Counts work, and checks the limits if that is due.
    #[inline(always)]
    pub(crate) fn tick(&mut self, steps: usize) -> Result<()> {
        if self.work.add(steps as u64) { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        if self.nodes.len().max(self.options.len()) > MAX_ENTRIES {
            return Err(Stop::Memory.into());
        }
        Ok(self.work.check(self.bytes())?)
    }

    #[inline(always)]
    pub(super) fn node(&self, form: Form) -> &Node {
        &self.nodes[form.index()]
    }

    #[inline(always)]
    pub(crate) fn facts(&self, form: Form) -> &Facts {
        &self.facts[form.index()]
    }

    #[inline]
    pub(crate) fn as_atom(&self, form: Form) -> Option<&Atom> {
        self.atoms.get(self.node(form).atom as usize)
    }

    #[inline]
    pub(crate) fn is_number(&self, form: Form) -> bool {
        self.facts(form).stops[0] == form
    }

    /// The number that play comes to when `side` starts.
    pub(crate) fn stop(&self, form: Form, side: Side) -> &Dyadic {
        &self.atoms[self.node(self.facts(form).stops[side as usize]).atom as usize].number
    }

    pub(crate) fn number(&mut self, number: Dyadic) -> Form {
        self.atom(number.into())
    }

    pub(crate) fn atom(&mut self, atom: Atom) -> Form {
        let hash = FxBuildHasher.hash_one(&atom);
        if let Some(&form) = self.by_atom.find(hash, |&form| self.as_atom(form) == Some(&atom)) {
            return form;
        }
        let stop = (!atom.is_number()).then(|| self.number(atom.number.clone()));
        let (form, number) = (Form(self.nodes.len() as u32), Atom::from(atom.number.clone()));
        let cut = Cut::of(&atom.number);
        let cuts = Cuts {
            low: cut.beside(-i32::from(!number.at_most(&atom))),
            high: cut.beside(i32::from(!atom.at_most(&number))),
        };
        self.nodes.push(Node { cuts, spans: [0; 3], atom: self.atoms.len() as u32, marks: [0; 2] });
        let size = atom.small_star().saturating_add(atom.ups.unsigned_abs()).saturating_add(1);
        self.facts.push(Facts {
            stops: [stop.unwrap_or(form); 2],
            negative: Form::NONE,
            size: size.try_into().unwrap_or(u32::MAX),
            depth: 0,
            star: atom.small_star().try_into().unwrap_or(u16::MAX),
            is_all_small: atom.number == Dyadic::ZERO,
        });
        // A long number is much work.
        self.work.steps += atom.bytes() as u64 / 16;
        self.owned_bytes += atom.bytes();
        self.atoms.push(atom);
        let Self { nodes, atoms, by_atom, .. } = self;
        let rehash =
            |form: &Form| FxBuildHasher.hash_one(&atoms[nodes[form.index()].atom as usize]);
        by_atom.insert_unique(hash, form, rehash);
        form
    }

    /// Interns options that are canonical as they stand, and not those of a number.
    pub(super) fn braces(&mut self, left: &mut [Form], right: &mut [Form]) -> Result<Form> {
        left.sort_unstable();
        right.sort_unstable();
        let sides = [&*left, &*right];
        let Self { nodes, options, by_options, .. } = &*self;
        let hash = FxBuildHasher.hash_one(sides);
        if let Some(&form) = by_options.find(hash, |&form| sides_of(nodes, options, form) == sides)
        {
            return Ok(form);
        }
        if let Some(atom) = self.atom_with_options(sides) {
            return Ok(self.atom(atom));
        }
        let [(left_stop, high), (right_stop, low)] =
            Side::BOTH.map(|side| self.best_stop(sides[side as usize], side));
        let mut facts = Facts { stops: [left_stop, right_stop], ..self.facts[0] };
        facts.negative = Form::NONE;
        for &option in sides.into_iter().flatten() {
            let below = self.facts(option);
            facts.size = facts.size.saturating_add(below.size);
            facts.depth = facts.depth.max(below.depth + 1);
            facts.star = facts.star.max(below.star);
            facts.is_all_small &= below.is_all_small;
        }
        if usize::from(facts.depth) > MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        let cuts = self.cuts_between([(left_stop, high), (right_stop, low)]);
        let (form, spans) = (Form(self.nodes.len() as u32), self.push_options(sides));
        self.nodes.push(Node { cuts, spans, atom: NO_ATOM, marks: [0; 2] });
        self.facts.push(facts);
        let Self { nodes, options, by_options, .. } = self;
        by_options.insert_unique(hash, form, |&form| {
            FxBuildHasher.hash_one(sides_of(nodes, options, form))
        });
        Ok(form)
    }

    fn atom_with_options(&self, sides: [&[Form]; 2]) -> Option<Atom> {
        let stop = self.facts(sides[0][0]).stops[0];
        let is_alike =
            |&form: &Form| self.node(form).is_atom() && self.facts(form).stops[0] == stop;
        if !sides.into_iter().flatten().all(is_alike) {
            return None;
        }
        let [left, right]: [Vec<_>; 2] =
            sides.map(|side| side.iter().filter_map(|&form| self.as_atom(form)).collect());
        Atom::from_options(&left, &right)
    }

    /// The best stop that `side` can reach by moving to one of `options`, or [`Form::NONE`]. With
    /// it, whether the opponent wins that option less the stop, as far as exact cuts tell.
    pub(super) fn best_stop(&self, options: &[Form], side: Side) -> (Form, bool) {
        let cut = |form: Form| side.pick(self.node(form).cuts.low, self.node(form).cuts.high);
        let Some((&first, others)) = options.split_first() else { return (Form::NONE, false) };
        let mut best = first;
        for &option in others {
            let (a, b) = side.pick((best, option), (option, best));
            let is_tied = cut(a) == cut(b) && !cut(a).is_exact();
            if cut(a) < cut(b) || is_tied && self.stop(a, side.other()) < self.stop(b, side.other())
            {
                best = option;
            }
        }
        (self.facts(best).stops[side.other() as usize], !cut(best).is_number())
    }

    /// The cuts of a game that is no number, from its two [`best_stop`](Self::best_stop)s.
    pub(super) fn cuts_between(&self, [left, right]: [(Form, bool); 2]) -> Cuts {
        Cuts {
            high: self.node(left.0).cuts.high.beside(i32::from(!left.1)),
            low: self.node(right.0).cuts.low.beside(-i32::from(!right.1)),
        }
    }

    fn push_options(&mut self, sides: [&[Form]; 2]) -> [u32; 3] {
        let start = self.options.len();
        sides.into_iter().for_each(|side| self.options.extend_from_slice(side));
        [start, start + sides[0].len(), self.options.len()].map(|place| place as u32)
    }

    /// The node of a form with its options listed, unless it is a number: nobody need move in one.
    #[inline(always)]
    pub(super) fn listed(&mut self, form: Form) -> Node {
        if self.node(form).spans[2] == 0 && !self.is_number(form) {
            self.list_atom(form);
        }
        *self.node(form)
    }

    #[cold]
    fn list_atom(&mut self, form: Form) {
        let atom = self.atoms[self.node(form).atom as usize].clone();
        let [left, right]: [Vec<_>; 2] = Side::BOTH
            .map(|side| atom.options(side).into_iter().map(|option| self.atom(option)).collect());
        self.nodes[form.index()].spans = self.push_options([&left, &right]);
    }

    /// Refuses a form whose options, and theirs, are too many to go through.
    #[inline]
    pub(super) fn check_width(&self, form: Form) -> Result<()> {
        if self.as_atom(form).is_some_and(Atom::is_wide) { Err(Error::TooWide) } else { Ok(()) }
    }

    /// The options of the canonical form, also of a number.
    pub(crate) fn options_of(&mut self, form: Form, side: Side) -> Result<Vec<Form>> {
        if self.is_number(form) {
            let option = self.stop(form, side).option(side);
            return Ok(option.map(|number| self.number(number)).into_iter().collect());
        }
        self.check_width(form)?;
        let span = self.listed(form).span(side);
        Ok(self.options[span].to_vec())
    }
}

#[inline]
fn sides_of<'a>(nodes: &[Node], options: &'a [Form], form: Form) -> [&'a [Form]; 2] {
    Side::BOTH.map(|side| &options[nodes[form.index()].span(side)])
}
