from collections import Counter
from random import Random

import pytest

from sudoku_core import OptionError, Shape, count_solutions
from sudoku_core.generating.basic import METHODS, SYMMETRIES, random_puzzle, random_solution
from sudoku_core.solving.engines import classic

IMAGES = {
    "none": lambda rows: rows,
    "rotate180": lambda rows: [row[::-1] for row in rows[::-1]],
    "rotate90": lambda rows: [list(col) for col in zip(*rows[::-1], strict=True)],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "flip": lambda rows: rows[::-1],
    "diagonal": lambda rows: [list(col) for col in zip(*rows, strict=True)],
}


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [4, 6, 9])
def test_puzzles_have_the_size_and_the_symmetry_asked_for(size, method, symmetry):
    rng = Random(size)
    for _ in range(4):
        puzzle = random_puzzle(rng, Shape.of_size(size), method, symmetry)
        pattern = [[bool(digit) for digit in row] for row in puzzle.givens.rows]
        assert len(pattern) == size
        assert IMAGES[symmetry](pattern) == pattern
        assert not puzzle.givens.is_full()


@pytest.mark.parametrize("size", [4, 6, 9])
def test_removing_leaves_no_given_to_spare(size):
    rng, shape = Random(size), Shape.of_size(size)
    for _ in range(5):
        givens = random_puzzle(rng, shape, "remove", "none").givens
        assert all(count_solutions(givens.place(*at, 0)) == 2 for at in shape.cells if givens[at])


@pytest.mark.parametrize("name", classic.available())
@pytest.mark.parametrize(
    ("size", "method", "symmetry", "line"),
    [
        (4, "remove", "none", ".4.....1....42.."),
        (6, "add", "rotate90", "1...645.4.......4..1.......1.223...6"),
        (
            9,
            "remove",
            "none",
            "28..5...11...2.7.5..5.............79.62.8....8..9...6...........1..48...3.6.1.58.",
        ),
        (
            9,
            "remove",
            "rotate90",
            ".8..54........67.5.357..2..45....8..9.......3..1....62..8..391.7.95........21..8.",
        ),
        (
            9,
            "add",
            "none",
            "653489.1..827.6.45974215..6..1....7.42.157369.6....281..589.623..657419.81..62..7",
        ),
    ],
)
def test_a_seed_means_one_puzzle_for_ever(monkeypatch, name, size, method, symmetry, line):
    monkeypatch.setattr(classic, "current", lambda: classic.available()[name])
    assert random_puzzle(Random(1), Shape.of_size(size), method, symmetry).givens.to_line() == line


def test_every_4x4_grid_can_come_and_none_much_too_often():
    rng = Random(1)
    seen = Counter(random_solution(rng, Shape.of_size(4)) for _ in range(288 * 20))
    assert len(seen) == 288
    assert max(seen.values()) < 3 * 20


def test_unknown_choices_list_the_known_ones():
    with pytest.raises(OptionError, match="remove or add"):
        random_puzzle(Random(1), Shape(), "dig", "none")
    with pytest.raises(OptionError, match="rotate180"):
        random_puzzle(Random(1), Shape(), "add", "spiral")
