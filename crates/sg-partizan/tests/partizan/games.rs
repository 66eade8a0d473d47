//! Each game's packed rules and formulas against its plain rules, and searches against values.

use std::fmt::Debug;

use proptest::prelude::*;
use sg_partizan::games::{
    Amazons, Board, Cell, Clobber, Colour, Colouring, ColouringGraph, Domineering, Hackenbush,
    NoGo, OnBoard, Stalks, Subtraction, Toads,
};
use sg_partizan::sg_core::Limits;
use sg_partizan::{Class, Game, Side, Solver, Term, Value};

use crate::plain::trees;
use crate::{seeded, value};

/// Boards with up to `most` of these cells.
fn boards(cells: &'static str, most: usize) -> impl Strategy<Value = Board> {
    let cells = prop::collection::vec(prop::sample::select(cells.as_bytes()), most);
    (cells, prop_oneof![Just(1), 1..=most], any::<bool>()).prop_map(
        move |(cells, rows, is_turned)| {
            let (rows, columns) = if is_turned { (most / rows, rows) } else { (rows, most / rows) };
            let rows: Vec<_> =
                cells.chunks(columns).take(rows).map(String::from_utf8_lossy).collect();
            rows.join("/").parse().unwrap()
        },
    )
}

fn sum<G: OnBoard>(game: &G, board: &Board) -> Vec<Term<G::Position>> {
    game.terms(board).unwrap()
}

fn check_value<G: OnBoard<Position: Debug> + Copy>(game: G, board: &Board) {
    if game.parts(board).is_ok() {
        let options = |side| {
            move |board: &Board| {
                Vec::from_iter(game.moves(board, side).iter().map(|step| board.after(step)))
            }
        };
        let plain =
            sg_partizan::value(board.clone(), options(Side::Left), options(Side::Right)).unwrap();
        assert_eq!(Solver::new(game).sum_value(&sum(&game, board)).unwrap(), plain, "{board}");
    }
}

/// A fresh search must find the class of the sum, and must find that it equals its value.
fn check_search<G: Game<Position: Debug> + Clone>(
    game: G,
    sum: &[Term<G::Position>],
    other: &Value,
) {
    let total = Solver::new(game.clone()).sum_value(sum).unwrap();
    for added in [other.clone(), -&total, value("*") - &total] {
        let (mut solver, sum) =
            (Solver::new(game.clone()), [sum, &[Term::Value(added.clone())]].concat());
        assert_eq!(solver.class(&sum).unwrap(), (&total + added).class(), "{sum:?}");
    }
}

fn colours(most: usize) -> impl Strategy<Value = Vec<Colour>> {
    let palettes = [Colour::Green, Colour::Blue, Colour::Red];
    prop::sample::select(vec![0..1usize, 1..3, 0..3]).prop_flat_map(move |used| {
        prop::collection::vec(used.prop_map(move |place| palettes[place]), 0..=most)
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn packed_rules_give_the_values_of_plain_ones(
        floor in boards("....#", 15),
        stones in boards("xoxoxo.", 10),
        sparse in boards(".....xo#", 8),
        room in boards("...xo#", 6),
        track in boards("xo.xo.#", 12),
    ) {
        check_value(Domineering, &floor);
        check_value(Clobber, &stones);
        check_value(NoGo, &sparse);
        check_value(Colouring::Col, &sparse);
        check_value(Colouring::Snort, &sparse);
        check_value(Amazons, &room);
        check_value(Toads, &track);
    }

    #[test]
    fn rows_of_nogo_and_of_toads_split_soundly(row in "[.xo]{0,2}(\\.[xo]{0,2}){1,5}") {
        check_value(NoGo, &row.parse().unwrap());
        check_value(Toads, &row.parse().unwrap());
    }

    #[test]
    fn a_search_agrees_with_the_value(
        floor in boards(".......#", 18),
        stones in boards("xo", 10),
        sparse in boards("..........xo", 9),
        other in trees(),
    ) {
        let other = other.value();
        check_search(Domineering, &sum(&Domineering, &floor), &other);
        check_search(Clobber, &sum(&Clobber, &stones), &other);
        check_search(Colouring::Snort, &sum(&Colouring::Snort, &sparse), &other);
        if NoGo.parts(&sparse).is_ok() {
            check_search(NoGo, &sum(&NoGo, &sparse), &other);
        }
    }

    #[test]
    fn a_grid_is_a_graph(board in boards("....xo", 9), is_col: bool) {
        let (rules, cells, columns) = (if is_col { Colouring::Col } else { Colouring::Snort }, board.cells(), board.columns());
        let across = (1..cells.len()).filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell));
        let edges: Vec<_> = across.chain((columns..cells.len()).map(|cell| (cell - columns, cell))).collect();
        let graph = ColouringGraph::new(rules, cells.len(), &edges).unwrap();
        let piece = |(place, cell): (usize, &Cell)| if let Cell::Piece(side) = *cell { Some((place, side)) } else { None };
        let position = graph.position(cells.iter().enumerate().filter_map(piece));
        prop_assert_eq!(Solver::new(graph).value(&position).unwrap(), Solver::new(rules).sum_value(&sum(&rules, &board)).unwrap());
    }

    #[test]
    fn a_stalk_has_the_value_of_its_cuts(stalk in colours(12)) {
        let cuts = |side| { let stalk = &stalk; move |&height: &usize| (0..height).filter(move |&edge| stalk[edge].is_cut_by(side)) };
        let plain = sg_partizan::value(stalk.len(), cuts(Side::Left), cuts(Side::Right)).unwrap();
        prop_assert_eq!(Solver::new(Stalks).value(&stalk).unwrap(), plain);
    }

    #[test]
    fn a_picture_has_the_value_of_its_cuts(colours in colours(8), ends in prop::array::uniform8((0..9u32, 0..40u32)), other in trees()) {
        // Most edges lead to a new vertex, so that many pictures are trees.
        let edge = |(n, (colour, (a, b))): (u32, (&Colour, (u32, u32)))| (a % n, if b <= n { b } else { n }, *colour);
        let edges: Vec<_> = (1..).zip(colours.iter().zip(ends)).map(edge).collect();
        let standing = |uncut: u32| {
            let has = |set: u32, &(a, b, _): &(u32, u32, Colour)| (set >> a | set >> b) & 1 == 1;
            let kept = || edges.iter().enumerate().filter(move |(place, _)| uncut >> place & 1 == 1);
            let grow = |set, _| kept().filter(|(_, edge)| has(set, edge)).fold(set, |set, (_, edge)| set | 1 << edge.0 | 1 << edge.1);
            let reached = (0..edges.len()).fold(1, grow);
            kept().filter(|(_, edge)| has(reached, edge)).map(|(place, _)| 1 << place).sum::<u32>()
        };
        let cuts = |set: u32, side| {
            let own = (0..edges.len()).filter(|&place| set >> place & 1 == 1 && edges[place].2.is_cut_by(side));
            own.map(|place| standing(set ^ 1 << place)).collect::<Vec<_>>()
        };
        let plain = sg_partizan::value(standing(!0), |&set| cuts(set, Side::Left), |&set| cuts(set, Side::Right));
        let picture = Hackenbush::new(edges.iter().copied(), &[0]);
        let whole = picture.standing(&[]);
        prop_assert_eq!(Solver::new(picture.clone()).value(&whole).unwrap(), plain.unwrap());
        check_search(picture, &[Term::Position(whole)], &other.value());
    }

    #[test]
    fn the_class_of_a_heap_follows_its_period(
        left in prop::collection::vec(1..9u64, 0..4),
        right in prop::collection::vec(1..9u64, 0..4),
        heap in 0..3000usize,
    ) {
        let mut wins: Vec<[bool; 2]> = Vec::new();
        for n in 0..=heap {
            let can_win = |amounts: &[u64], other: usize| amounts.iter().any(|&k| k as usize <= n && !wins[n - k as usize][other]);
            wins.push([can_win(&left, 1), can_win(&right, 0)]);
        }
        let game = Subtraction::new(&left, &right);
        prop_assert_eq!(game.class(heap as u64, &Limits::new()), Ok(Class::from_wins(wins[heap][0], wins[heap][1])));
        prop_assert!(game.class(u64::MAX, &Limits::new().nodes(1_000_000)).is_ok());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// A board is packed with its bounding box, so a thin path tries every layout cheaply.
    #[test]
    fn a_path_across_a_large_board_has_the_value_of_its_plain_rules(
        turns in prop::collection::vec(any::<bool>(), 14..=18),
        is_mirrored: bool,
        stones in "[xo]{19}",
    ) {
        let drawn = |symbols: &str| {
            let rows = 1 + turns.iter().filter(|&&is_down| is_down).count();
            let (mut grid, mut at) = (vec![vec!['#'; turns.len() + 2 - rows]; rows], [0, 0]);
            for (symbol, &is_down) in symbols.chars().zip(turns.iter().chain(&[true])) {
                grid[if is_mirrored { rows - 1 - at[0] } else { at[0] }][at[1]] = symbol;
                at[usize::from(!is_down)] += 1;
            }
            grid.iter().map(String::from_iter).collect::<Vec<_>>().join("/").parse::<Board>().unwrap()
        };
        check_value(Domineering, &drawn(&".".repeat(19)));
        // Clobber sees only which stones touch, and along the path those are as in a row.
        let row = stones[..=turns.len()].parse().unwrap();
        let [bent, straight] = [drawn(&stones), row].map(|board| Solver::new(Clobber).sum_value(&sum(&Clobber, &board)).unwrap());
        prop_assert_eq!(bent, straight);
    }
}

/// CGSuite and the crate `cgt` agree on these.
#[test]
fn published_values_are_found() {
    let domineering = |rows, columns| {
        Solver::new(Domineering)
            .sum_value(&sum(&Domineering, &Board::empty(rows, columns).unwrap()))
            .unwrap()
    };
    assert_eq!(domineering(3, 4), value("-3/2"));
    assert_eq!(domineering(2, 11), value("{{{7/2|3/2}|{1|-1/2}}|-1}"));
    assert_eq!(domineering(5, 5), value("0"));
    let toads = Solver::new(Toads).sum_value(&sum(&Toads, &"T.TTF.FF".parse().unwrap()));
    assert_eq!(toads.unwrap(), value("{1/2|1/8||0}"));
}
