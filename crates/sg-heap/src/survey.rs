use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use sg_core::{Limits, Stop};
use sg_misere::Quotient;

use crate::notation::parse_digits;
use crate::{Conjecture, Error, ParseRulesError, Period, Record, Rules, Sequence};

const MOST_GAMES: u64 = 1 << 24;
const MOST_THREADS: usize = 256;

/// The codes that match a pattern, in which `?` or `x` stands for any digit.
///
/// ```
/// let games: Vec<_> = sg_heap::Family::octal("0.7?")?.map(|rules| rules.to_string()).collect();
/// assert_eq!((games.len(), games[7].as_str()), (8, "octal:0.77"));
/// # Ok::<(), sg_heap::ParseRulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    /// The choices for each digit.
    digits: Vec<Vec<u8>>,
    /// How many of them repeat.
    cycle: usize,
    games: std::ops::Range<usize>,
}

impl Family {
    /// The octal codes that match `pattern`, such as `0.???` or `?.1?`, in rising order.
    pub fn octal(pattern: &str) -> Result<Self, ParseRulesError> {
        Self::parse(pattern, 8)
    }

    /// The hexadecimal codes that match `pattern`, in rising order.
    pub fn hex(pattern: &str) -> Result<Self, ParseRulesError> {
        Self::parse(pattern, 16)
    }

    fn parse(pattern: &str, radix: u8) -> Result<Self, ParseRulesError> {
        let (_, cycle) = parse_digits(&pattern.replace(['?', 'x', 'X'], "0"), radix.into())?;
        let leading_zero = pattern.starts_with('.').then_some('0');
        let symbols = leading_zero
            .into_iter()
            .chain(pattern.chars().filter(|&symbol| !".[]".contains(symbol)));
        let choices = |(place, symbol): (usize, char)| match symbol.to_digit(radix.into()) {
            Some(digit) => vec![digit as u8],
            None => (0..radix).step_by(if place == 0 { 4 } else { 1 }).collect(),
        };
        let digits: Vec<Vec<u8>> = symbols.enumerate().map(choices).collect();
        let games =
            digits.iter().fold(1u64, |games, choices| games.saturating_mul(choices.len() as u64));
        if games > MOST_GAMES {
            let reason = format!("a family has at most {MOST_GAMES} games");
            return Err(ParseRulesError::new(reason, 0..pattern.len()));
        }
        Ok(Self { digits, cycle, games: 0..games as usize })
    }
}

impl Iterator for Family {
    type Item = Rules;

    fn next(&mut self) -> Option<Rules> {
        let mut number = self.games.next()?;
        let mut digits = vec![0; self.digits.len()];
        for (digit, choices) in digits.iter_mut().zip(&self.digits).rev() {
            *digit = choices[number % choices.len()];
            number /= choices.len();
        }
        Some(Rules::from_digits(digits, self.cycle))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.games.size_hint()
    }
}

impl ExactSizeIterator for Family {}

/// What a survey found out about one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The game.
    pub rules: Rules,
    /// Its period, if one without a saltus is proved.
    pub period: Option<Period>,
    /// Its period, if one with a saltus is proved.
    pub arithmetic_period: Option<Period>,
    /// If there is no `period`, the pattern that its values seem to follow, if any.
    pub conjecture: Option<Conjecture>,
    /// The figures of the heaps computed. They end before the survey's bound if a period was
    /// proved, or if the game's share of memory ran out.
    pub record: Record,
}

/// Looks for the period of each game among the heaps up to `last`, a game to a thread.
///
/// `report` gets the findings in the order of `games`, and can end the survey. A node is a
/// game, and the threads share the memory equally.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut proved = 0;
/// sg_heap::survey(sg_heap::Family::octal("0.?").unwrap(), 1000, 2, &Default::default(), |finding| {
///     proved += usize::from(finding.period.is_some());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(proved, 7); // all but 0.6
/// # Ok::<(), sg_core::Stop>(())
/// ```
pub fn survey(
    games: impl IntoIterator<Item = Rules, IntoIter: Send>,
    last: u64,
    threads: usize,
    limits: &Limits,
    report: impl FnMut(Finding) -> ControlFlow<()>,
) -> Result<(), Stop> {
    run(games, threads, limits, |rules, limits| examine(rules, last, limits), report)
}

/// What a survey of misère play found out about one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MisereFinding {
    /// The game.
    pub rules: Rules,
    /// Its quotient: of all heaps if that has a period, and otherwise of those that it covers.
    pub quotient: Quotient,
}

/// As [`survey`], but finds each game's misère quotient. Many are infinite, so a game is left
/// after the time `each`.
pub fn survey_misere(
    games: impl IntoIterator<Item = Rules, IntoIter: Send>,
    last: u64,
    each: Duration,
    threads: usize,
    limits: &Limits,
    report: impl FnMut(MisereFinding) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let examine = |rules: Rules, limits: &Limits| {
        let mut analysis = rules.misere_analysis();
        if analysis.extend(last, &limits.clone().time(each).start()).is_err() {
            // Only the survey's own limits end it.
            limits.start().spend(0)?;
        }
        Ok(MisereFinding { rules, quotient: analysis.into_quotient() })
    };
    run(games, threads, limits, examine, report)
}

fn run<F: Send>(
    games: impl IntoIterator<Item = Rules, IntoIter: Send>,
    threads: usize,
    limits: &Limits,
    examine: impl Fn(Rules, &Limits) -> Result<F, Stop> + Sync,
    mut report: impl FnMut(F) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let games = games.into_iter();
    let count = games.size_hint().1;
    let threads =
        crate::threads::count(threads).min(count.unwrap_or(usize::MAX)).clamp(1, MOST_THREADS);
    let budget = limits.start();
    budget.set_total(count.unwrap_or(0) as u64);
    let each =
        budget.remaining().nodes(u64::MAX).memory(limits.memory_bytes() / threads).progress(|_| ());
    // An error without a stop is the caller's own break.
    let mut deliver = |finding: Result<F, Stop>| match report(finding.map_err(Some)?) {
        ControlFlow::Continue(()) => budget.spend(1).map_err(Some),
        ControlFlow::Break(()) => Err(None),
    };
    let examine = |rules| examine(rules, &each);
    let outcome = match threads {
        1 => games.map(examine).try_for_each(&mut deliver),
        _ => map_in_order(games, threads, examine, deliver),
    };
    outcome.or_else(|stop| stop.map_or(Ok(()), Err))
}

/// Does `work` on several threads, and hands the results to `deliver` in order, until it fails.
fn map_in_order<T, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (items, ended) = (Mutex::new(items.enumerate()), AtomicBool::new(false));
    let next = || items.lock().ok()?.next().filter(|_| !ended.load(Relaxed));
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, work, next) = (sender.clone(), &work, &next);
            scope.spawn(move || {
                while let Some((place, item)) = next() {
                    if sender.send((place, work(item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        let outcome = results.into_iter().try_for_each(|(place, result)| {
            waiting.insert(place, result);
            while let Some(result) = waiting.remove(&due) {
                due += 1;
                deliver(result)?;
            }
            Ok(())
        });
        ended.store(true, Relaxed);
        outcome
    })
}

fn examine(rules: Rules, last: u64, limits: &Limits) -> Result<Finding, Stop> {
    let mut sequence = Sequence::new(rules.clone()).with_saltus().limits(limits.clone());
    let proved = match sequence.find_period_within(last) {
        Err(Error::Stopped(stop)) if stop != Stop::Memory => return Err(stop),
        found => found.ok().flatten(),
    };
    let period = proved.filter(|found| found.saltus == 0);
    let arithmetic_period = proved.filter(|found| found.saltus > 0);
    let conjecture = if period.is_none() { sequence.conjecture() } else { None };
    Ok(Finding { rules, period, arithmetic_period, conjecture, record: sequence.record() })
}
