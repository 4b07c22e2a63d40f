"""Steps for people to read: the next one, those of one technique, or a whole solve."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from sudoku_core.arguments import GridLike
from sudoku_core.errors import MoveError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import Grid
from sudoku_core.logic.board import Board, as_board, marks_of
from sudoku_core.logic.climbing import Deduction, allowed_rungs, alternatives, climb, easiest
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.step import Step
from sudoku_core.logic.telling import step_of
from sudoku_core.puzzle import as_puzzle
from sudoku_core.solving import all_solutions, count_solutions
from sudoku_core.solving.searching import checked_limit
from sudoku_core.text import unknown

__all__ = ["explain", "find_steps", "next_step", "open_steps", "start_of", "step_of"]


def next_step(
    board: Board | GridLike,
    *,
    unique: bool = False,
    friendly: bool = True,
    solution: GridLike | None = None,
) -> Step:
    """Return the simplest step that is open on a board.

    Pass `unique=True` only if the puzzle is proven to have one solution; it allows the techniques
    that rely on that. `friendly` allows the unrated techniques where they are simpler. Where only
    trial and error is left, that one `solution` saves it a search.

    Raises `MoveError` on a full board, and a `PuzzleError` if no step can be proven.
    """
    board = as_board(board)
    if board.grid.is_full():
        raise MoveError("the board is full, so there is no next step")
    rungs = allowed_rungs(unique=unique, friendly=friendly, shape=board.grid.shape)
    if deduction := easiest(marks_of(board, solution), rungs):
        return step_of(deduction)
    if count_solutions(board.grid) > 1:
        raise MultipleSolutionsError("no step can be proven: the board has several solutions")
    raise NoSolutionError("no step can be proven: the board's candidates allow no solution")


def find_steps(board: Board | GridLike, technique: str, *, unique: bool = False) -> Iterator[Step]:
    """Return the steps of one technique that are open on a board, simplest first."""
    from sudoku_core.logic.variant_ladder import ALL_RUNGS

    if technique not in ALL_RUNGS:
        raise unknown("technique", technique, ALL_RUNGS)
    (named, find), marks = ALL_RUNGS[technique], marks_of(as_board(board))
    findings = find(marks) if unique or not named.needs_unique else ()
    return (step_of(Deduction(marks, named, finding)) for finding in findings)


def open_steps(
    board: Board | GridLike,
    *,
    unique: bool = False,
    friendly: bool = True,
    solution: GridLike | None = None,
    limit: int = 20,
) -> tuple[Step, ...]:
    """Return up to `limit` steps that are open on a board, simplest first.

    The first is `next_step`'s. Each of the others does something that none before it does. Steps of
    the two top bands are looked for only as far as the band of the simplest step.
    """
    marks = marks_of(as_board(board), solution)
    rungs = allowed_rungs(unique=unique, friendly=friendly, shape=marks.geo.shape)
    return tuple(map(step_of, islice(alternatives(marks, rungs), checked_limit(limit))))


def explain(puzzle: Board | GridLike, *, friendly: bool = False) -> tuple[Step, ...]:
    """Return a whole solve that always takes the simplest step, or raise a `PuzzleError`.

    These are the steps that `rate` rates. `friendly` adds the unrated techniques, as hints do.
    Given a `Board`, it goes on from that position, which must have one solution.
    """
    marks = start_of(puzzle)
    rungs = allowed_rungs(unique=True, friendly=friendly, shape=marks.geo.shape)
    return tuple(map(step_of, climb(marks, rungs)))


def start_of(puzzle: Board | GridLike) -> Marks:
    """Return the position that a solve starts from, proving it if it is not proven yet."""
    if isinstance(puzzle, Board):
        return marks_of(puzzle, _only_solution(puzzle))
    proven = as_puzzle(puzzle)
    return Marks.of_grid(proven.givens, proven.solution)


def _only_solution(board: Board) -> Grid:
    candidates = [board.candidates(*cell) for cell in board.grid.shape.cells]
    solutions = list(islice(all_solutions(board.grid, candidates=candidates), 2))
    if len(solutions) > 1:
        raise MultipleSolutionsError("the position has more than one solution")
    if not solutions:
        raise NoSolutionError("the position's digits and candidates allow no solution")
    return solutions[0]


def provable_step(board: Board | GridLike) -> Step | None:
    """Return the next step that needs no trial and no single solution, or None."""
    marks = marks_of(as_board(board))
    rungs = allowed_rungs(unique=False, friendly=True, shape=marks.geo.shape)[:-1]
    deduction = easiest(marks, rungs) if marks.open else None
    return deduction and step_of(deduction)
