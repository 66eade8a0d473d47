use proptest::collection::vec;
use proptest::prelude::*;
use sg_boards::hex::{Cell, Hex};
use sg_search::{Game, RulesOnly, Solver};

use crate::scored::{assert_refused, check_knowledge, play_out, seeded, whole_game};

/// Whether a path of `stones` leads from 0 to `last` in the coordinate `along`.
fn has_path(stones: &[Cell], along: fn(&Cell) -> u8, last: u32) -> bool {
    let (mut reached, mut rest): (Vec<Cell>, Vec<_>) = stones.iter().partition(|it| along(it) == 0);
    while let Some(cell) = reached.pop() {
        if u32::from(along(&cell)) == last {
            return true;
        }
        reached.extend(rest.extract_if(.., |other| {
            let down = i32::from(other.row) - i32::from(cell.row);
            let across = i32::from(other.column) - i32::from(cell.column);
            [down, across, down + across].iter().all(|step| step.abs() <= 1)
        }));
    }
    false
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_game_ends_with_the_first_path(rows in 1..=26u32, columns in 1..=26u32, choices in vec(0..720usize, 64)) {
        let columns = columns.min(64 / rows);
        let (game, mut stones, mut text) = (Hex::new(rows, columns).unwrap(), [vec![], vec![]], String::new());
        for (turn, (position, cell)) in whole_game(&game, game.start(), &choices).into_iter().enumerate() {
            stones[turn % 2].push(cell);
            let is_won = has_path(&stones[0], |it| it.row, rows - 1) || has_path(&stones[1], |it| it.column, columns - 1);
            let next = game.play(&position, &cell);
            prop_assert_eq!(game.terminal(&next), is_won.then_some(-1));
            text += &cell.to_string();
            prop_assert_eq!(game.parse(&text), Ok(next));
            prop_assert_eq!(game.parse(&game.format(&next)), Ok(next));
        }
    }

    #[test]
    fn knowledge_is_true_in_endgames(rows in 3..=8u32, columns in 3..=8u32, choices in vec(0..720usize, 64).no_shrink()) {
        let game = Hex::new(rows, columns).unwrap();
        let root = play_out(&game, game.start(), &choices[..(rows * columns - 7) as usize]);
        if game.moves(&root).count() == 7 {
            check_knowledge(&game, &root);
        }
    }

    #[test]
    fn bridges_change_no_score(rows in 3..=6u32, columns in 4..=6u32, choices in vec(0..720usize, 36).no_shrink()) {
        let game = Hex::new(rows, columns).unwrap();
        let root = play_out(&game, game.start(), &choices[..(rows * columns - 11) as usize]);
        let plain = Solver::new(RulesOnly(&game)).threads(1).analyze(&root);
        prop_assert_eq!(Solver::new(&game).threads(1).analyze(&root).moves, plain.moves);
    }
}

#[test]
fn knowledge_is_true_in_every_position_of_small_boards() {
    for (rows, columns) in [(1, 1), (1, 4), (4, 1), (3, 3), (2, 4), (4, 2)] {
        let game = Hex::new(rows, columns).unwrap();
        check_knowledge(&game, &game.start());
    }
}

#[test]
fn four_by_four_is_won_only_on_the_short_diagonal() {
    let game = Hex::new(4, 4).unwrap();
    let mut winning = Solver::new(&game).analyze(&game.start()).best_moves;
    winning.sort();
    assert_eq!(Ok(winning), game.parse_moves("d1 c2 b3 a4"));
}

#[test]
fn bad_moves_and_sizes_are_refused() {
    let game = Hex::new(2, 3).unwrap();
    assert_refused(game.parse("a3"), "from a1 to c2");
    assert_refused(game.parse("a1 a1"), "move 2 cannot be a1");
    assert_refused(game.parse("b1 a1 a2 c1"), "over after move 3");
    assert_refused(game.parse("oo./x.."), "x starts");
    assert_refused(game.parse("xoo/x.."), "gone on");
    for (rows, columns) in [(0, 3), (8, 9), (1, 27), (u32::MAX, u32::MAX)] {
        assert!(Hex::new(rows, columns).is_err());
    }
}
