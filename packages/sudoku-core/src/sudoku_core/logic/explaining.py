"""Steps for people to read: the next one, those of one technique, or a whole solve."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from sudoku_core.errors import MoveError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import Grid
from sudoku_core.logic.board import Board, marks_of
from sudoku_core.logic.climbing import Deduction, allowed_rungs, alternatives, climb, easiest
from sudoku_core.logic.ladder import RUNGS
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.step import Step
from sudoku_core.logic.telling import step_of
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving import count_solutions
from sudoku_core.text import unknown

__all__ = ["explain", "find_steps", "next_step", "open_steps", "proven", "step_of"]


def next_step(board: Board, *, unique: bool = False, friendly: bool = True) -> Step:
    """Return the simplest step that is open on a board.

    Pass `unique=True` only if the puzzle is proven to have one solution; it allows the techniques
    that rely on that. `friendly` allows the unrated techniques where they are simpler.

    Raises `MoveError` on a full board, and a `PuzzleError` if no step can be proven.
    """
    if board.grid.is_full():
        raise MoveError("the board is full, so there is no next step")
    deduction = easiest(marks_of(board), allowed_rungs(unique=unique, friendly=friendly))
    if deduction:
        return step_of(deduction)
    if count_solutions(board.grid) > 1:
        raise MultipleSolutionsError("no step can be proven: the board has several solutions")
    raise NoSolutionError("no step can be proven: the board's candidates allow no solution")


def find_steps(board: Board, technique: str, *, unique: bool = False) -> Iterator[Step]:
    """Return the steps of one technique that are open on a board, simplest first."""
    if technique not in RUNGS:
        raise unknown("technique", technique, RUNGS)
    rung, marks = RUNGS[technique], marks_of(board)
    findings = rung.find(marks) if unique or not rung.technique.needs_unique else ()
    return (step_of(Deduction(marks, rung.technique, finding)) for finding in findings)


def open_steps(
    board: Board, *, unique: bool = False, friendly: bool = True, limit: int = 20
) -> tuple[Step, ...]:
    """Return up to `limit` steps that are open on a board, simplest first.

    The first is `next_step`'s. Each of the others does something that none before it does. Steps of
    the two top bands are looked for only as far as the band of the simplest step.
    """
    rungs = allowed_rungs(unique=unique, friendly=friendly)
    return tuple(map(step_of, islice(alternatives(marks_of(board), rungs), limit)))


def explain(puzzle: Puzzle | Grid | str, *, friendly: bool = False) -> tuple[Step, ...]:
    """Return a whole solve that always takes the simplest step, or raise a `PuzzleError`.

    These are the steps that `rate` rates. `friendly` adds the unrated techniques, as hints do.
    """
    marks = Marks.of_grid(proven(puzzle).givens)
    return tuple(map(step_of, climb(marks, allowed_rungs(unique=True, friendly=friendly))))


def proven(puzzle: Puzzle | Grid | str) -> Puzzle:
    """Return the argument as a puzzle, proving it if it is not one yet."""
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
