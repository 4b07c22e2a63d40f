"""Hints from the player's own position, in three stages: where, why, and the move."""

from __future__ import annotations

import attrs

from sudoku_core.logic import Board, Candidate, Step, next_step
from sudoku_core.play.moves import WRONG_ENTRY, WRONG_NOTES, Hinted
from sudoku_core.play.work import Work
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Cell, House


@attrs.frozen
class Hint:
    """One stage of a hint, with only what that stage shows.

    Stage 1 says where to look. Stage 2 says why, and has the `step` to draw, unless it points
    at a mistake. Stage 3 has made the move.
    """

    stage: int
    text: str
    houses: tuple[House, ...] = ()
    cells: tuple[Cell, ...] = ()
    step: Step | None = None


@attrs.frozen
class Advice:
    """The three stages of the hint for one board, each with the move that logs it."""

    work: Work
    stages: tuple[tuple[Hint, Hinted], ...]


def advise(puzzle: Puzzle, work: Work) -> Advice:
    """Point out a mistake if there is one, or else the simplest step that is open."""
    if wrong := work.mistakes(puzzle.solution):
        return _wrong_entry(work, wrong[0])
    for cell, writing in zip(puzzle.shape.cells, work.cells, strict=True):
        noted = writing.notes | writing.centre
        if noted and not writing.digit and puzzle.solution[cell] not in noted:
            return _wrong_notes(work, cell)
    return _next_step(work)


def board_of(work: Work) -> Board:
    """Return the candidates that the player has left: a cell's notes, or all if it has none."""
    grid = work.grid
    return Board.from_grid(grid).without(
        Candidate(*cell, digit)
        for cell, writing in zip(grid.shape.cells, work.cells, strict=True)
        if not writing.digit and (noted := writing.notes | writing.centre)
        for digit in grid.shape.digits
        if digit not in noted
    )


def _wrong_entry(work: Work, cell: Cell) -> Advice:
    box = work.givens.shape.houses_of(*cell)[2]
    digit = work.grid[cell]
    texts = (
        f"One of your entries in {box} is wrong.",
        f"The {digit} in {cell} is wrong: the puzzle cannot be finished with it.",
        f"The {digit} in {cell} is erased.",
    )
    return _mistake(work, box, texts, Hinted(3, WRONG_ENTRY, [cell], digits=[(cell, 0)]))


def _wrong_notes(work: Work, cell: Cell) -> Advice:
    box = work.givens.shape.houses_of(*cell)[2]
    texts = (
        f"Check your notes in {box}.",
        f"Your notes in {cell} leave out its answer.",
        f"{cell} now notes every digit that its row, column and box allow.",
    )
    notes = [(cell, digit) for digit in sorted(work.grid.candidates(*cell))]
    return _mistake(work, box, texts, Hinted(3, WRONG_NOTES, [cell], notes=notes))


def _mistake(work: Work, box: House, texts: tuple[str, str, str], mend: Hinted) -> Advice:
    stages = (
        (Hint(1, texts[0], (box,)), Hinted(1, mend.technique)),
        (Hint(2, texts[1], cells=mend.cells), Hinted(2, mend.technique, mend.cells)),
        (Hint(3, texts[2], cells=mend.cells), mend),
    )
    return Advice(work, stages)


def _next_step(work: Work) -> Advice:
    step = next_step(board_of(work), unique=True)
    digits = [(Cell(row, col), digit) for row, col, digit in step.placements]
    # Eliminations are written down as notes. The next hint starts from them, so a player who
    # keeps no notes is never shown the same step twice.
    after = step.board.after(step)
    thinned = sorted({Cell(row, col) for row, col, _ in step.eliminations})
    notes = [(cell, digit) for cell in thinned for digit in sorted(after.candidates(*cell))]
    stages = (
        (Hint(1, step.where, step.houses), Hinted(1, step.technique)),
        (Hint(2, step.reason, step.houses, step.cells, step), Hinted(2, step.technique)),
        (
            Hint(3, step.move, step.houses, step.cells, step),
            Hinted(3, step.technique, digits=digits, notes=notes),
        ),
    )
    return Advice(work, stages)
