//! Misère play, where the last move loses.

use sg_core::{Budget, Limits, Natural, Nimber, Outcome, Stop};
use sg_misere::{Analysis, Element, FormSolver, Quotient, Turns};

use crate::moves::Alike;
use crate::{Error, Move, Rules, Sequence};

/// Solves sums of heaps in misère play, where the last move loses.
///
/// A heap of a subtraction game equals the Nim heap of its Grundy value in misère play too
/// (by Ferguson's pairing), so those are answered at any size. In other games a search takes
/// turns with the computation of the misère quotient, which answers any number of the heaps that
/// it covers, and with a period, heaps of any size. What is found is kept for later calls.
///
/// ```
/// use sg_core::{Natural, Outcome};
/// use sg_heap::{Misere, Rules};
///
/// let mut kayles = Misere::new(Rules::kayles());
/// assert_eq!(kayles.outcome(&[3u64, 4, 9].map(Natural::from))?, Outcome::N);
/// assert_eq!(kayles.outcome(&vec![Natural::from(10u64).pow(18) + 1; 2])?, Outcome::P);
/// # Ok::<(), sg_heap::Error>(())
/// ```
pub struct Misere {
    sequence: Sequence,
    limits: Limits,
    search: FormSolver<Rules>,
    /// The quotients for outcomes and for values, by [`Goal`].
    quotients: [(Analysis<Rules>, Turns); 2],
}

#[derive(Clone, Copy)]
enum Goal {
    Outcome,
    Value,
}

impl Rules {
    /// An analysis that computes the game's misère quotient, and knows how to prove its period.
    ///
    /// ```
    /// let mut analysis = sg_heap::Rules::kayles().misere_analysis();
    /// analysis.extend(u64::MAX, &sg_core::Limits::new().start())?;
    /// assert_eq!(analysis.quotient().order(), 40);
    /// # Ok::<(), sg_misere::Error>(())
    /// ```
    pub fn misere_analysis(&self) -> Analysis<Self> {
        let (analysis, parts) = (Analysis::new(self.clone()), self.most_parts() as u64);
        match self.code() {
            Some(code) if code.unequal => analysis,
            Some(code) => analysis
                .take_and_break(code.digits.len() as u64 - 1, parts)
                .takes_repeat(code.cycle as u32),
            None => analysis.take_and_break(self.largest_take(), parts),
        }
    }
}

/// The misère value of a sum of Nim heaps: their XOR, but for the last bit when none is above 1.
fn nim_value(heaps: impl Iterator<Item = u64>) -> u64 {
    let (xor, union) = heaps.fold((0, 0), |(xor, union), heap| (xor ^ heap, union | heap));
    if union < 2 { xor ^ 1 } else { xor }
}

impl Misere {
    /// A solver with the default limits.
    pub fn new(rules: Rules) -> Self {
        let analyses = [rules.misere_analysis(), rules.misere_analysis().with_values()];
        Self {
            quotients: analyses.map(|analysis| (analysis, Turns::new(1))),
            search: FormSolver::new(rules.clone()),
            sequence: Sequence::new(rules).with_saltus(),
            limits: Limits::new(),
        }
    }

    /// Sets the limits of each call. A node is a position.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Changes the limits of later calls, and keeps what is known.
    pub fn set_limits(&mut self, limits: Limits) {
        self.sequence.set_limits(limits.clone());
        self.limits = limits;
    }

    /// The game.
    pub fn rules(&self) -> &Rules {
        self.sequence.rules()
    }

    /// The quotient that gives the outcome of these heaps, if one has been found.
    pub fn quotient(&self, heaps: &[Natural]) -> Option<&Quotient> {
        self.element(Goal::Outcome, heaps).map(|(quotient, _)| quotient)
    }

    /// Who wins the sum of `heaps`. A player who cannot move has won.
    pub fn outcome(&mut self, heaps: &[Natural]) -> Result<Outcome, Error> {
        if self.rules().is_subtraction() {
            return Ok(Outcome::from_win(self.value(heaps)? != 0));
        }
        let read =
            |quotient: &Quotient, sum, _: &Budget| Ok(Outcome::from_win(!quotient.is_losing(sum)));
        self.answer(Goal::Outcome, heaps, read, FormSolver::outcome)
    }

    /// The misère Grundy value of the sum of `heaps`: the size of the one Nim heap that makes
    /// it a loss. It is 1 without moves, zero exactly for P-positions, and does not add.
    pub fn value(&mut self, heaps: &[Natural]) -> Result<u64, Error> {
        if self.rules().is_subtraction() {
            return Ok(nim_value(self.nim_heaps(heaps)?.into_iter()));
        }
        let read = |quotient: &Quotient, sum, _: &Budget| {
            Ok(quotient.value(sum).expect("an analysis with values gives each element one"))
        };
        self.answer(Goal::Value, heaps, read, FormSolver::value)
    }

    /// The exponents of Conway's genus: the [`value`](Self::value) of the sum alone, beside one
    /// Nim heap of two, beside two such heaps, and so on. The last two alternate for ever.
    pub fn genus(&mut self, heaps: &[Natural]) -> Result<Vec<u64>, Error> {
        if self.rules().is_subtraction() {
            let sizes = self.nim_heaps(heaps)?;
            let beside =
                |twos| nim_value(sizes.iter().copied().chain(std::iter::repeat_n(2, twos)));
            return Ok((0..if beside(0) == beside(2) { 2 } else { 3 }).map(beside).collect());
        }
        let read = |quotient: &Quotient, sum, _: &Budget| {
            Ok(quotient.genus(sum).expect("an analysis with values gives each element a genus"))
        };
        self.answer(Goal::Value, heaps, read, FormSolver::genus)
    }

    /// Up to `most` winning moves, each with the place of its heap, in heap order.
    pub fn winning_moves(
        &mut self,
        heaps: &[Natural],
        most: usize,
    ) -> Result<Vec<(usize, Move)>, Error> {
        if self.rules().is_subtraction() {
            return self.winning_subtractions(heaps, most);
        }
        let rules = &self.rules().clone();
        self.answer(
            Goal::Outcome,
            heaps,
            |quotient, sum, budget| match quotient.is_losing(sum) {
                true => Ok(Vec::new()),
                false => winning_by_quotient(rules, quotient, heaps, most, budget),
            },
            |search, heaps, budget| winning_by_search(search, heaps, most, budget),
        )
    }

    fn element(&self, goal: Goal, heaps: &[Natural]) -> Option<(&Quotient, Element)> {
        let quotient = self.quotients[goal as usize].0.quotient();
        let sum = quotient.sum(heaps)?;
        // Before its first turn, an analysis has no Nim heaps to give values.
        (matches!(goal, Goal::Outcome) || quotient.value(sum).is_some()).then_some((quotient, sum))
    }

    /// Answers by the quotient or by the search, whichever gets there first.
    fn answer<T>(
        &mut self,
        goal: Goal,
        heaps: &[Natural],
        read: impl Fn(&Quotient, Element, &Budget) -> Result<T, Stop>,
        search: impl Fn(&mut FormSolver<Rules>, &[u64], &Budget) -> Searched<T>,
    ) -> Result<T, Error> {
        let (budget, mut searched) = (self.limits.start(), None);
        self.take_turns(goal, heaps, &budget, &mut |solver, sizes, turn| {
            search(solver, sizes, turn).map(|found| searched = Some(found))
        })?;
        if let Some(found) = searched {
            return Ok(found);
        }
        let (quotient, sum) = self.element(goal, heaps).expect("the search did not end the turns");
        Ok(read(quotient, sum, &budget)?)
    }

    /// Lets the search and the quotient take turns, until the search ends or the quotient covers
    /// the heaps.
    fn take_turns(
        &mut self,
        goal: Goal,
        heaps: &[Natural],
        budget: &Budget,
        search: &mut Search,
    ) -> Result<(), Error> {
        heaps.iter().try_for_each(|heap| self.rules().check_heap(heap))?;
        let most = self.largest_searched();
        let sizes: Vec<_> = heaps.iter().map(|heap| heap.to_u64().unwrap_or(u64::MAX)).collect();
        let last = sizes.iter().copied().max().unwrap_or(0);
        let mut is_searchable = last <= most;
        while self.element(goal, heaps).is_none() {
            let (analysis, turns) = &mut self.quotients[goal as usize];
            if is_searchable {
                let attempt = |budget: &Budget| match search(&mut self.search, &sizes, budget) {
                    Err(sg_core::Error::Stopped(stop)) => Err(stop),
                    ended => {
                        ended.expect("the rules cannot fail, and heaps only shrink");
                        Ok(())
                    }
                };
                match turns.search(heaps.len(), analysis.bytes(), budget, attempt) {
                    Ok(Some(())) => break,
                    Ok(None) => {}
                    Err(Stop::Memory) => is_searchable = false,
                    Err(stop) => return Err(stop.into()),
                }
            } else if turns.are_spent() && last <= most {
                return Err(Stop::Memory.into());
            } else if turns.are_spent() {
                let (covered, rules) = (analysis.quotient().last_heap(), self.sequence.rules());
                let quotient = match goal {
                    Goal::Outcome => "the misère quotient",
                    Goal::Value => "the quotient that gives the misère values",
                };
                return Err(Error::TooLarge(format!(
                    "{quotient} of {rules} was found only up to heap {covered}, \
                     and a search takes heaps up to {most}"
                )));
            }
            turns.analyse(budget, |budget| analysis.extend(last, budget))?;
        }
        Ok(())
    }

    /// No search could finish with a heap beyond this.
    fn largest_searched(&self) -> u64 {
        let rules = self.rules();
        [1_000_000, 2000, 300, 100][rules.most_parts() - 1 + usize::from(rules.repeats())]
    }

    fn nim_heaps(&mut self, heaps: &[Natural]) -> Result<Vec<u64>, Error> {
        heaps.iter().map(|heap| Ok(self.sequence.value(heap)?.0)).collect()
    }

    fn winning_subtractions(
        &mut self,
        heaps: &[Natural],
        most: usize,
    ) -> Result<Vec<(usize, Move)>, Error> {
        let sizes = self.nim_heaps(heaps)?;
        let xor = sizes.iter().fold(0, |xor, size| xor ^ size);
        let large = sizes.iter().filter(|&&size| size > 1).count();
        let (budget, mut winning) = (self.limits.start(), Vec::new());
        for (place, (heap, &size)) in heaps.iter().zip(&sizes).enumerate() {
            let others_are_small = large == usize::from(size > 1);
            let target = Nimber(xor ^ size ^ u64::from(others_are_small));
            for found in self.sequence.moves_to(heap, target)?.take(most - winning.len()) {
                winning.push((place, found));
                budget.fit(size_of_val(&winning[..]))?;
            }
        }
        Ok(winning)
    }
}

type Searched<T> = Result<T, sg_core::Error<u64>>;
type Search<'a> = dyn FnMut(&mut FormSolver<Rules>, &[u64], &Budget) -> Searched<()> + 'a;

fn winning_by_search(
    search: &mut FormSolver<Rules>,
    heaps: &[u64],
    most: usize,
    budget: &Budget,
) -> Searched<Vec<(usize, Move)>> {
    let (rules, mut winning) = (search.game().clone(), Vec::new());
    if search.outcome(heaps, budget)? == Outcome::P {
        return Ok(winning);
    }
    for (place, &heap) in heaps.iter().enumerate() {
        for found in rules.moves_where(heap, None, |_| true) {
            if winning.len() == most {
                return Ok(winning);
            }
            let others = heaps[..place].iter().chain(&heaps[place + 1..]).copied();
            let after: Vec<_> = others.chain(found.parts(heap)).collect();
            if search.outcome(&after, budget)? == Outcome::P {
                winning.push((place, found));
            }
        }
    }
    Ok(winning)
}

/// The quotient covers the heaps.
fn winning_by_quotient(
    rules: &Rules,
    quotient: &Quotient,
    heaps: &[Natural],
    most: usize,
    budget: &Budget,
) -> Result<Vec<(usize, Move)>, Stop> {
    let alike =
        quotient.period().map(|found| Alike { start: found.preperiod, period: found.period });
    let period = alike.map_or(1, |alike| alike.period);
    let heaps: Vec<_> = heaps.iter().map(|heap| Rules::like(heap, period)).collect();
    let element = |heap| quotient.heap(heap).expect("a move leaves smaller heaps");
    let elements: Vec<_> = heaps.iter().copied().map(element).collect();
    let mut winning = Vec::new();
    for (place, (&heap, others)) in heaps.iter().zip(complements(quotient, &elements)).enumerate() {
        let wins = |found: Move| {
            let parts = found.parts(heap).map(element);
            quotient.is_losing(parts.fold(others, |sum, part| quotient.product(sum, part)))
        };
        for found in rules.moves_where(heap, alike, wins).take(most - winning.len()) {
            winning.push((place, found));
            budget.fit(size_of_val(&winning[..]))?;
        }
        if winning.len() == most {
            break;
        }
        budget.spend(0)?;
    }
    Ok(winning)
}

/// For each term of a sum, the product of all the others. A monoid has no division, so these come
/// from the products before and after.
fn complements(quotient: &Quotient, terms: &[Element]) -> Vec<Element> {
    let mut others = vec![Element::IDENTITY; terms.len()];
    let (mut before, mut after) = (Element::IDENTITY, Element::IDENTITY);
    for (first, last) in (0..terms.len()).zip((0..terms.len()).rev()) {
        others[first] = quotient.product(others[first], before);
        others[last] = quotient.product(others[last], after);
        before = quotient.product(before, terms[first]);
        after = quotient.product(after, terms[last]);
    }
    others
}

impl std::fmt::Debug for Misere {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Misere").field("rules", self.rules()).finish_non_exhaustive()
    }
}
