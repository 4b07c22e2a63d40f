"""What is still possible, which clues could go, and which conflict, against brute force."""

import attrs
import pytest

from sudoku_core import (
    Grid,
    MultipleSolutionsError,
    NoSolutionError,
    Puzzle,
    PuzzleError,
    Shape,
    count_solutions,
    rules,
    solve,
)
from sudoku_core.grid import rule_words
from sudoku_core.solving import (
    conflicting_clues,
    is_minimal,
    minimize,
    spare_givens,
    spare_rules,
    true_candidates,
)
from tests.core.solving.variants import MAKERS, brute_force, killer, random_grid


def with_rules(grid, kept):
    return Grid(grid.cells, attrs.evolve(grid.shape, rules=kept))


def without(grid, rule):
    return with_rules(grid, [own for own in grid.shape.rules if own != rule])


def test_true_candidates_are_the_digits_of_all_the_solutions():
    grids = [random_grid(name, 3, 4) for name in MAKERS if name != "Entropic"]
    solved = [(grid, brute_force(grid)) for grid in grids]
    assert 5 < sum(bool(solutions) for _, solutions in solved) < len(grids)
    for grid, solutions in solved:
        if solutions:
            assert true_candidates(grid) == tuple(map(frozenset, zip(*solutions, strict=True)))
        else:
            with pytest.raises(NoSolutionError):
                true_candidates(grid)


def all_dots_shown():
    full = solve(Grid.empty(Shape.of_size(4)))
    couples = [(a, b) for a in full.shape.cells for b in full.shape.cells if a < b]
    touching = [(a, b) for a, b in couples if abs(a.row - b.row) + abs(a.col - b.col) == 1]
    dots = [rules.XV((a, b), 5) for a, b in touching if full[a] + full[b] == 5]
    return with_rules(full, [*dots, rules.AllXV()])


@pytest.mark.parametrize(
    "full",
    [
        solve(Grid.empty(Shape.of_size(6))),
        solve(Grid.empty(Shape.of_size(4, rules=[rules.Diagonal(), rules.Diagonal(rising=True)]))),
        solve(killer(1, 6, 3)),
        all_dots_shown(),
    ],
)
def test_a_minimal_puzzle_needs_every_given_and_rule(full):
    least = minimize(full)
    assert Puzzle(least).solution.cells == full.cells
    assert (spare_givens(least), spare_rules(least), is_minimal(least)) == ((), (), True)
    givens = [cell for cell in least.shape.cells if least[cell]]
    assert all(count_solutions(least.place(*cell, 0)) > 1 for cell in givens)
    for poorer in (without(least, rule) for rule in least.shape.rules):
        assert count_solutions(poorer) != 1 or solve(poorer).cells != full.cells
    assert (spare_givens(full), is_minimal(full)) == (full.shape.cells, False)


def test_a_rule_that_says_nothing_new_could_go():
    cage = rules.Cage("r1c1 r1c2", 5)
    grid = with_rules(Grid.parse(".4.....1....42.."), [cage, rules.Fog("r1c1")])
    assert (spare_rules(grid), is_minimal(grid)) == ((cage,), False)
    assert rule_words(cage, grid.shape) == "the cage at r1c1 must add up to 5"


def test_only_a_puzzle_can_be_minimal():
    with pytest.raises(MultipleSolutionsError):
        is_minimal("." * 16)
    with pytest.raises(NoSolutionError):
        minimize("11" + "." * 14)


def test_the_clues_that_conflict_are_named_without_the_others():
    thermometer, cage = rules.Thermometer("r1c1 r1c2 r1c3 r1c4"), rules.Cage("r1c4 r2c4", 5)
    others = [rules.Cage("r9c1 r9c2", 9), rules.Diagonal()]
    grid = Grid.empty(Shape(rules=[thermometer, cage, *others])).place(7, 3, 4).place(5, 5, 5)
    clues = conflicting_clues(grid)
    assert (clues.givens, set(clues.rules)) == (((7, 3),), {thermometer, cage})
    assert set(clues.cells) == {(7, 3), *thermometer.cells, *cage.cells}
    assert str(clues).startswith("These clues conflict: the cage at r1c4 must add up to 5; ")
    assert str(clues).endswith("; r8c4 is 4.")
    with pytest.raises(PuzzleError, match="has a solution"):
        conflicting_clues(grid.place(7, 3, 0))


def test_no_clue_of_a_conflict_can_go():
    grids = [random_grid(name, seed, 4) for name in MAKERS if name != "Entropic" for seed in (1, 2)]
    negative = (rules.AllXV, rules.AllRatios, rules.NonConsecutive)  # they depend on the dots
    grids = [g for g in grids if not any(isinstance(rule, negative) for rule in g.shape.rules)]
    conflicts = [conflicting_clues(grid) for grid in grids if not count_solutions(grid)]
    assert len(conflicts) > 10
    for grid, givens, kept in conflicts:
        digits = [grid[cell] * (cell in givens) for cell in grid.shape.cells]
        core = with_rules(grid.with_cells(digits), kept)
        assert not count_solutions(core)
        assert all(count_solutions(core.place(*cell, 0)) for cell in givens)
        assert all(count_solutions(without(core, rule)) for rule in kept)
