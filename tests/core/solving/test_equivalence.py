"""The canonical form and the shuffle."""

import random
from itertools import permutations, product

import pytest

from sudoku_core import FormatError, Grid, GridError, OptionError, Shape, count_solutions, solve
from sudoku_core.engines import classic
from sudoku_core.engines.general import Solver
from sudoku_core.rules import AntiKnight
from sudoku_core.solving import all_solutions, canonical, canonical_block, shuffle
from tests.core.solving.grids import UNIQUE


def assorted(size, shares):
    """Parts of a random full grid and of a very regular one, and digits that break the rules."""
    shape, chance = Shape.of_size(size), random.Random(size)
    rows, cols = shape.box_rows, shape.box_cols
    regular = [(row % rows * cols + row // rows + col) % size + 1 for row, col in shape.cells]
    broken = [chance.randint(1, size) for _ in shape.cells]
    for digits, share in product([Solver(shape).fill(1).solution, regular, broken], shares):
        yield Grid([digit if chance.random() < share else 0 for digit in digits], shape)


def every_form(grid):
    """The whole class of a 4x4 grid, but for the names of the digits."""
    orders = [order for order in permutations(range(4)) if order[0] // 2 == order[1] // 2]
    for rows, cols, turns in product(orders, orders, [False, True]):
        names = {0: 0}
        digits = (grid[(col, row) if turns else (row, col)] for row in rows for col in cols)
        yield tuple(names.setdefault(digit, len(names)) for digit in digits)


def test_the_form_is_in_the_class_and_the_same_for_all_of_it(engine):
    for grid in assorted(4, [0, 0.1, 0.3, 0.6, 1]):
        forms = set(every_form(grid))
        assert canonical(grid).cells in forms
        assert {canonical(form) for form in sorted(forms)[::5]} == {canonical(grid)}


def test_there_are_two_different_full_4x4_grids():
    assert len({canonical(grid) for grid in all_solutions(Grid.empty(Shape.of_size(4)))}) == 2


@pytest.mark.parametrize("size", [6, 8, 9, 12, 16])
def test_a_shuffle_keeps_the_form(size):
    for grid in assorted(size, [0, 0.02, 0.1, 0.3, 0.98, 1] if size < 12 else [0, 0.02, 0.4]):
        assert {canonical(shuffle(grid, seed)) for seed in range(3)} == {canonical(grid)}


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_the_twins_give_the_same_form(size):
    native = pytest.importorskip("sudoku_core.engines._native")
    for grid in assorted(size, [0.03, 0.1, 0.3, 0.9, 1] if size < 9 else [0.1, 0.3]):
        task = grid.shape.box_rows, grid.shape.box_cols, bytes(grid.cells)
        assert native.canonical(*task) == classic.canonical(*task)


def test_forms_and_seeds_never_change(engine):
    """People keep them in data sets."""
    assert (
        canonical(UNIQUE).to_line()
        == "..123..4..3...5.6..6..1.2...1.35.72...8............1..8..52.......9...5.9.6....1."
    )
    assert (
        shuffle(UNIQUE, 1).to_line()
        == "8....954..5...1..6.1..4.8..1.3..8.....7...46......6.3.7............8.....8..2465."
    )


def test_a_block_gives_the_form_of_each_line(engine):
    lines = [UNIQUE, shuffle(UNIQUE, "a").to_line().replace(".", "0"), UNIQUE, "1" + "." * 80]
    forms = canonical_block("".join(f"{line}\n" for line in lines).encode()).decode().split()
    assert forms == [canonical(line).to_line() for line in lines]
    with pytest.raises(FormatError, match="line 2"):
        canonical_block(f"{UNIQUE}\nx\n".encode())


def test_a_puzzle_and_its_solution_stay_a_pair():
    assert count_solutions(shuffled := shuffle(UNIQUE, 5)) == 1
    assert solve(shuffled) == shuffle(solve(UNIQUE), "5")
    assert len({shuffle(UNIQUE, seed) for seed in range(20)}) == 20


def test_a_variant_and_a_bad_seed_are_refused():
    for call in (canonical, shuffle):
        with pytest.raises(GridError, match="anti-knight"):
            call(Grid.empty(Shape(rules=[AntiKnight()])))
    with pytest.raises(OptionError, match="seed"):
        shuffle(UNIQUE, 1.5)


def test_an_equivalent_has_no_stale_solution_from_the_setter():
    grid = Grid(UNIQUE, Shape(author="Ann", solution=solve(UNIQUE).cells))
    other = shuffle(grid, 1)
    assert (other.shape.author, other.shape.solution) == ("Ann", solve(other).cells)
    assert canonical(grid).shape.solution == ()
