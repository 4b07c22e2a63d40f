"""Steps for people to read: the next one, those of one technique, or a whole solve."""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_core.errors import MoveError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import Grid
from sudoku_core.logic.board import Board, board_of, marks_of, unpack
from sudoku_core.logic.climbing import Deduction, allowed_rungs, climb, easiest
from sudoku_core.logic.geometry import each
from sudoku_core.logic.ladder import RUNGS
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.step import Link, Step
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving import count_solutions
from sudoku_core.text import unknown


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


def explain(puzzle: Puzzle | Grid | str, *, friendly: bool = False) -> tuple[Step, ...]:
    """Return a whole solve that always takes the simplest step, or raise a `PuzzleError`.

    These are the steps that `rate` rates. `friendly` adds the unrated techniques, as hints do.
    """
    marks = Marks.of_grid(proven(puzzle).givens)
    return tuple(map(step_of, climb(marks, allowed_rungs(unique=True, friendly=friendly))))


def proven(puzzle: Puzzle | Grid | str) -> Puzzle:
    """Return the argument as a puzzle, proving it if it is not one yet."""
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)


def step_of(deduction: Deduction) -> Step:
    """Put a deduction into words and public values."""
    marks, technique, finding = deduction
    geo, proof = marks.geo, finding.prove()
    cells, houses = geo.shape.cells, geo.shape.houses
    return Step(
        technique=technique.name,
        title=technique.title,
        rating=deduction.rating,
        board=board_of(marks),
        placements=unpack(geo, finding.place),
        eliminations=unpack(geo, finding.remove),
        candidates=unpack(geo, proof.candidates & ~finding.remove),
        cells=tuple(cells[cell] for cell in each(proof.cells | geo.cells_of(proof.candidates))),
        houses=tuple(houses[house] for house in dict.fromkeys(proof.houses)),
        links=tuple(
            Link(unpack(geo, start), unpack(geo, end), strong)
            for start, end, strong in dict.fromkeys(proof.links)
        ),
        where=proof.where,
        reason=f"{technique.title}: {proof.reason}",
    )
