//! Values on two threads against the same on one.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use sg_partizan::games::{Board, Domineering, OnBoard};
use sg_partizan::sg_core::{Limits, RuleError, Stop};
use sg_partizan::{Error, Game, Options, Side, SolveError, Solver, Value, from_fn};

use crate::seeded;

/// Enough positions that the second thread starts.
const LONG: u32 = 30_000;

/// Each player takes 1 or 2, but every hundredth heap is a nimber, with no moves to
/// list. The count shows that a game need not be `Sync`.
#[derive(Default)]
struct Milestones(Cell<u32>);

impl Game for Milestones {
    type Position = u32;

    fn options(&self, &n: &u32, _: Side, to: &mut Options<u32>) -> Result<(), RuleError> {
        assert!(n % 100 != 0, "the formula of heap {n} was lost");
        self.0.set(self.0.get() + 1);
        [1, 2].into_iter().flat_map(|k| n.checked_sub(k)).try_for_each(|n| to.push(n))
    }

    fn known_value(&self, n: &u32) -> Option<Value> {
        n.is_multiple_of(100).then(|| Value::nimber(n / 100 % 3))
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn two_threads_find_the_value_that_one_does(hole in 0..24usize) {
        let cells: Vec<_> = (0..24).map(|place| if place == hole { "#" } else { "." }).collect();
        let board: Board = Vec::from_iter(cells.chunks(6).map(<[_]>::concat)).join("/").parse().unwrap();
        let value = |threads| {
            Solver::new(Domineering).threads(threads).sum_value(&Domineering.terms(&board).unwrap())
        };
        prop_assert_eq!(value(2).unwrap(), value(1).unwrap());
    }

    #[test]
    fn a_stop_on_either_thread_spoils_no_later_answer(nodes in 40_000..200_000u64) {
        let mut solver = Solver::new(Milestones::default()).threads(2);
        solver.set_limits(Limits::new().nodes(nodes));
        let stopped = solver.value(&(LONG + 1));
        prop_assert!(matches!(stopped, Err(SolveError::Value(Error::Stopped(Stop::Nodes)))));
        solver.set_limits(Limits::new());
        let alone = Solver::new(Milestones::default()).threads(1).value(&(LONG + 1));
        prop_assert_eq!(solver.value(&(LONG + 1)).unwrap(), alone.unwrap());
        prop_assert!(solver.game().0.get() >= LONG);
    }
}

#[test]
fn the_faults_of_both_threads_are_reported() {
    let around = |&n: &u32| [(n + 1) % LONG];
    let cycle = Solver::new(from_fn(around, around)).threads(2).value(&0);
    assert!(matches!(cycle, Err(SolveError::Cycle(_))));

    // Left moves to the integer `n`, which takes long to reach, and Right to the rung below.
    let left =
        |&(is_rung, n): &(bool, u32)| (n > 0).then(|| (false, if is_rung { 2 * n } else { n - 1 }));
    let right = |&(is_rung, n): &(bool, u32)| (is_rung && n > 0).then(|| (true, n - 1));
    let ladder = Solver::new(from_fn(left, right)).threads(2).value(&(true, LONG));
    assert!(matches!(ladder, Err(SolveError::Value(Error::TooDeep))));
}

#[test]
fn a_panic_in_the_game_reaches_the_caller_and_spoils_no_later_answer() {
    for threads in [1, 2] {
        let is_first = Cell::new(true);
        let take = |&n: &u32| {
            assert!(n != 5 || !is_first.replace(false), "the rules panic once");
            [1, 2].into_iter().flat_map(move |k| n.checked_sub(k))
        };
        let mut solver = Solver::new(from_fn(take, take)).threads(threads);
        assert!(catch_unwind(AssertUnwindSafe(|| solver.value(&LONG))).is_err());
        assert_eq!(solver.value(&(LONG + 2)).unwrap(), Value::nimber((LONG + 2) % 3));
    }
}
