"""Many puzzles at once, and every kind of argument."""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice, repeat

import pytest

from sudoku_core import (
    Grid,
    GridError,
    MultipleSolutionsError,
    NoSolutionError,
    OptionError,
    generate,
)
from sudoku_core.logic import (
    Board,
    explain,
    explain_many,
    find_steps,
    next_step,
    open_steps,
    rate,
    rate_many,
)

PUZZLES = [generate(seed) for seed in range(5)]


def test_an_executor_gives_the_same_results_in_order():
    inputs, done = [*PUZZLES, Grid.empty(), PUZZLES[0].givens.to_line()], []
    with ProcessPoolExecutor(2) as executor:
        ratings = list(rate_many(inputs, executor=executor, progress=done.append))
        steps = list(explain_many(PUZZLES, executor=executor, friendly=True))
    assert ratings == [*map(rate, PUZZLES), None, rate(PUZZLES[0])]
    assert done == list(range(1, len(inputs) + 1))
    assert steps == [explain(puzzle, friendly=True) for puzzle in PUZZLES]


def test_an_endless_stream_is_taken_lazily():
    assert list(islice(rate_many(repeat(PUZZLES[0])), 2)) == [rate(PUZZLES[0])] * 2


@pytest.mark.parametrize(
    "function",
    [rate, explain, next_step, open_steps, lambda grid: list(find_steps(grid, "pointing"))],
)
def test_a_grid_may_come_in_any_form(function):
    puzzle = PUZZLES[1]
    rows = [list(puzzle.givens.cells[at : at + 9]) for at in range(0, 81, 9)]
    forms = [puzzle, puzzle.givens.to_line(), rows, Board.from_grid(rows)]
    assert [function(form) for form in forms] == [function(puzzle.givens)] * len(forms)


def test_a_solve_goes_on_from_a_position():
    steps = explain(generate(1, technique="x-wing"))
    for at in range(1, len(steps), 7):
        assert explain(steps[at].board) == steps[at:]


def test_a_position_must_have_one_solution():
    puzzle = PUZZLES[0]
    cell = next(cell for cell in puzzle.shape.cells if not puzzle.givens[cell])
    with pytest.raises(NoSolutionError, match="candidates"):
        explain(Board.from_grid(puzzle).without([(*cell, puzzle.solution[cell])]))
    with pytest.raises(MultipleSolutionsError):
        rate(Board.from_grid(Grid.empty()))


def test_a_bad_limit_or_solution_is_refused():
    with pytest.raises(OptionError, match="limit"):
        open_steps(PUZZLES[0], limit=-1)
    for solution in (PUZZLES[0].givens, generate(1, shape=4).solution):
        with pytest.raises(GridError, match="full 9x9"):
            next_step(PUZZLES[0], solution=solution)
