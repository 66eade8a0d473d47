"""Functions with sides, an ending or scores."""

import functools
import random
from types import SimpleNamespace

import pytest

import grundy


def scored_moves(row):
    """Take an end and keep it. A zero earns another turn."""
    for taken, rest in ((row[0], row[1:]), (row[-1], row[:-1])) if row else ():
        yield (rest, taken) if taken else (rest, 0, "again")


@functools.cache
def minimax(row):
    worth = (it[1] + minimax(it[0]) * (1 if it[2:] else -1) for it in scored_moves(row))
    return max(worth, default=0)


@pytest.mark.parametrize("method", [{}, {"algorithm": "pvs"}, {"depth": 12}])
def test_scores_match_minimax(method):
    dice = random.Random(15)
    for _ in range(20):
        row = tuple(dice.choices(range(-3, 4), k=9))
        answer = grundy.solve(scored_moves, row, **method)
        assert answer.score == minimax(row)
        best = answer.moves[0]
        assert best.points + minimax(*best.states) * (1 if best.again else -1) == answer.score


def test_a_deep_search_can_call_the_function():
    game = grundy.rules(scored_moves=lambda n: [(n - 1, 1)] if n else [])
    assert grundy.solve(game, 5001, algorithm="pvs").score == 1


def test_a_table_of_scores_tells_minus_one_from_no_state():
    game = grundy.rules(scored_moves=lambda n: [(n - 1, -1)], valid=lambda n: 0 <= n < 3)
    assert list(grundy.table(game, to=3)) == [0, -1, 0, None]


def test_an_object_with_sides_and_an_ending_may_draw():
    class Chase:
        graph = ((2, 5), (3,), (0, 4, 5), (1, 4, 5), (2, 3), (0, 2, 3))

        def start(self):
            return 1, 2

        def ending(self, mouse, cat):
            return "right" if mouse == cat else "left" if mouse == 0 else None

        def left_moves(self, mouse, cat):
            return [(to, cat) for to in self.graph[mouse]]

        def right_moves(self, mouse, cat):
            return [(mouse, to) for to in self.graph[cat] if to]

    assert grundy.solve(Chase()).outcome == "draw"
    Chase.graph = ((1, 3), (0,), (3,), (0, 2))
    assert grundy.solve(Chase()).moves[0].states == ((0, 2),)
    assert grundy.solve(Chase(), turn="right").outcome == "P"


def test_functions_with_two_sides_have_values():
    game = grundy.rules(
        left_moves=lambda r, c: [[(r, k), (r, c - k)] for k in range(1, c)],
        right_moves=lambda r, c: [[(k, c), (r - k, c)] for k in range(1, r)],
    )
    assert grundy.value(game, 2, 8) == grundy.Value("3")
    assert grundy.solve(game, 8, 40, 20, 4).outcome == "P"
    assert grundy.solve(game, 8, 40).outcome == "N"


def test_a_formula_gives_the_scores_of_a_function():
    game = grundy.rules(scored_moves=lambda n: [(n - k, k) for k in (1, 4) if k <= n])
    assert grundy.guess(game, to=60).score(1003) == grundy.solve(game, 1003).score


def test_among_scores_the_negative_ones_lose():
    game = grundy.rules(scored_moves=lambda n: [(n - 1, -1)] if n else [], valid=lambda n: n != 4)
    table = grundy.table(game, to=4)
    assert (list(table), table.losing()) == ([0, -1, 0, -1, None], [1, 3])


def test_an_ending_that_the_moves_call_is_a_helper():
    class Digits:
        def ending(self, n):
            return n % 10

        def moves(self, n):
            return range(self.ending(n))

    assert grundy.solve(Digits(), 17).grundy == 7


def test_a_weak_solve_stops_at_the_first_winning_move():
    calls = []

    def moves(n):
        calls.append(n)
        return range(n)

    assert grundy.solve(moves, 200, weak=True).outcome == "N"
    assert set(calls) == {200, 0}


def test_a_default_is_part_of_the_state_if_the_options_hold_it():
    def moves(n, last=2):
        return [(n - k, k) for k in (1, 2) if last != k <= n]

    assert list(grundy.table(moves, to=4)) == [0, 1, 1, 0, 1]


def test_a_rule_file_takes_nested_values(tmp_path):
    path = tmp_path / "drop.py"
    path.write_text("def moves(rows): return [rows[1:]] if rows else []")
    assert grundy.solve(path, (("a", 1), frozenset({2}), None)).grundy == 1


@pytest.mark.parametrize(
    ("functions", "words"),
    [
        ({"scored_moves": lambda n: [n - 1]}, "at 3: 2 is not a scored move"),
        ({"scored_moves": lambda n: [(3 - n, 1)]}, "3 -> 0 -> 3"),
        ({"moves": range, "ending": lambda n: "won"}, "at 3: 'won' is not an ending"),
        ({"moves": lambda n: [[1, 2]], "ending": lambda n: None}, "has no sums"),
        ({"moves": range, "scored_moves": range}, "`moves` and `scored_moves`"),
        ({"left_moves": range}, "`right_moves`"),
    ],
)
def test_a_fault_names_the_state_and_the_form(functions, words):
    with pytest.raises(ValueError, match=words):
        grundy.solve(SimpleNamespace(**functions), 3)
