//! Work that is too deep, too wide, too long or endless.

use sg_partizan::games::{Board, Clobber, Domineering, OnBoard, Subtraction};
use sg_partizan::sg_core::{Limits, Stop};
use sg_partizan::{Calculator, Error, Side, SolveError, Solver, Term, Value, from_fn};

use crate::value;

fn cause(text: &str) -> Option<Error> {
    text.parse::<Value>().unwrap_err().calculation()
}

/// A form with so many braces inside one another.
fn ladder(depth: usize) -> String {
    let rungs: String = (1..=depth).rev().map(|rung| format!("{{{}|", 2 * rung)).collect();
    rungs + "0" + &"}".repeat(depth)
}

#[test]
fn deep_and_wide_values_are_refused() {
    assert_eq!(cause(&"{".repeat(1_000_000)), Some(Error::TooDeep));
    assert_eq!(cause(&"Tiny(".repeat(1_000_000)), Some(Error::TooDeep));
    assert_eq!(cause(&format!("{} + +-2000", ladder(500))), Some(Error::TooDeep));
    assert_eq!(cause("+-1 + *1e18"), Some(Error::TooWide));
    assert_eq!(cause("^9e18 + ^9e18"), Some(Error::TooManyUps));
}

#[test]
fn the_deepest_value_fits_the_stack_of_a_thread() {
    let deepest = value(&ladder(500));
    assert_eq!(value(&deepest.to_string()), deepest);
    assert!(&deepest + value("^") > deepest);
    assert!(Calculator::new().thermograph(&deepest).is_ok());
}

#[test]
fn a_long_game_needs_no_stack() {
    let mut solver = Solver::new(Subtraction::new(&[1], &[]));
    assert_eq!(solver.value(&50_000).unwrap(), 50_000.into());
}

#[test]
fn a_cycle_is_named() {
    let mut solver = Solver::new(from_fn(|&n: &u32| [(n + 1) % 99], |&n: &u32| [(n + 1) % 99]));
    assert!(matches!(solver.value(&0), Err(SolveError::Cycle(_))));
    assert!(matches!(solver.wins(&[Term::Position(0)], Side::Left), Err(SolveError::Cycle(_))));
}

#[test]
fn a_limit_stops_the_work_and_spoils_no_later_answer() {
    let square = |side| Domineering.parts(&Board::empty(side, side).unwrap()).unwrap()[0];
    for (limits, stop) in
        [(Limits::new().nodes(5000), Stop::Nodes), (Limits::new().memory(1 << 18), Stop::Memory)]
    {
        let is_stop =
            |error| matches!(error, SolveError::Value(Error::Stopped(found)) if found == stop);
        let mut solver = Solver::new(Domineering).limits(limits);
        assert!(solver.value(&square(8)).is_err_and(is_stop));
        assert!(solver.wins(&[Term::Position(square(8))], Side::Left).is_err_and(is_stop));
        solver.set_limits(Limits::new());
        assert_eq!(solver.value(&square(3)).unwrap(), value("+-1"));
    }
}

#[test]
fn a_search_reaches_a_row_whose_value_is_out_of_reach() {
    let row = Clobber.parts(&"xo".repeat(16).parse().unwrap()).unwrap()[0];
    let mut solver = Solver::new(Clobber).limits(Limits::new().nodes(10_000_000));
    assert!(solver.wins(&[Term::Position(row)], Side::Left).unwrap());
}

#[test]
fn a_thermograph_refuses_a_denominator_past_its_limit() {
    let number = Value::from(sg_partizan::Dyadic::new(1, 501));
    assert_eq!(sg_partizan::Calculator::new().thermograph(&number), Err(Error::TooFine));
}
