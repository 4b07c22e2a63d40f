"""Hints from the player's own position, in three stages: where, why, and the move."""

from __future__ import annotations

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.houses import House
from sudoku_core.logic import Board, Candidate, Step, next_step, open_steps
from sudoku_core.play.moves import WRONG_ENTRY, WRONG_NOTES, Hinted, Shown
from sudoku_core.play.work import Work, noted_candidates
from sudoku_core.puzzle import Puzzle


@attrs.frozen
class Hint:
    """One stage of a hint, with only what that stage shows.

    Stage 1 says where to look. Stage 2 says why, and has the `step` to draw, unless it points
    at a mistake. Stage 3 has made the move, and still says why.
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


@attrs.frozen
class Outlook:
    """The solving path or the open steps for one board, with the move that logs them."""

    work: Work
    steps: tuple[Step, ...]
    move: Shown


def advise(puzzle: Puzzle, work: Work) -> Advice:
    """Point out a mistake if there is one, or else the simplest step that is open."""
    if wrong := work.mistakes(puzzle.solution):
        return _wrong_entry(work, wrong[0])
    for index, digits in noted_candidates(work.cells).items():
        if puzzle.solution.cells[index] not in digits:
            return _wrong_notes(work, puzzle.shape.cells[index])
    return _taking(work, simplest_step(puzzle, sound_board(puzzle, work)))


def look_ahead(puzzle: Puzzle, work: Work, whole: bool) -> Outlook:
    """Find the `whole` path to the end, or else the open steps, from what the player has right."""
    board = sound_board(puzzle, work)
    steps = [] if whole else list(open_steps(board, unique=True, solution=puzzle.solution))
    while whole and not board.grid.is_full():
        steps.append(simplest_step(puzzle, board))
        board = board.after(steps[-1])
    cells = [placement.cell for step in steps for placement in step.placements]
    return Outlook(work, tuple(steps), Shown(whole, cells))


def simplest_step(puzzle: Puzzle, board: Board) -> Step:
    return next_step(board, unique=True, solution=puzzle.solution)


def sound_board(puzzle: Puzzle, work: Work) -> Board:
    """Return what the player has right: the digits, and the candidates that are left."""
    solution, noted = puzzle.solution.cells, noted_candidates(work.cells)
    right = (
        w.digit if w.digit == answer else 0 for w, answer in zip(work.cells, solution, strict=True)
    )
    gone = [set(writing.ruled_out) for writing in work.cells]
    for index, digits in noted.items():
        if solution[index] in digits:
            gone[index].update(set(puzzle.shape.digits) - digits)
    return Board.from_grid(puzzle.givens.with_cells(right)).without(
        Candidate(*cell, digit)
        for cell, digits in zip(puzzle.shape.cells, gone, strict=True)
        for digit in digits
    )


def _house_around(work: Work, cell: Cell) -> House:
    """Return a cell's box or region, or its column on a board that has neither."""
    return work.givens.shape.houses_of(*cell)[-1]


def _wrong_entry(work: Work, cell: Cell) -> Advice:
    house, digit = _house_around(work, cell), work.grid[cell]
    texts = (
        f"One of your entries in {house} is wrong.",
        f"The {digit} in {cell} is wrong: the puzzle cannot be finished with it.",
        f"The {digit} in {cell} is erased.",
    )
    return _mistake(work, house, texts, Hinted(3, WRONG_ENTRY, [cell], digits=[(cell, 0)]))


def _wrong_notes(work: Work, cell: Cell) -> Advice:
    house, grid = _house_around(work, cell), work.grid
    texts = (
        f"Check your notes in {house}.",
        f"Your notes in {cell} leave out its answer.",
        f"{cell} now notes every digit that could still go there.",
    )
    left = grid.candidates(*cell) - work.cells[grid.shape.index(*cell)].ruled_out
    notes = [(cell, digit) for digit in sorted(left)]
    return _mistake(work, house, texts, Hinted(3, WRONG_NOTES, [cell], notes=notes))


def _mistake(work: Work, house: House, texts: tuple[str, str, str], mend: Hinted) -> Advice:
    where, why, done = texts
    stages = (
        (Hint(1, where, (house,)), Hinted(1, mend.technique)),
        (Hint(2, why, cells=mend.cells), Hinted(2, mend.technique, mend.cells)),
        (Hint(3, f"{why} {done}", cells=mend.cells), mend),
    )
    return Advice(work, stages)


def _taking(work: Work, step: Step) -> Advice:
    # The board remembers the eliminations apart from the notes. The next hint starts from them,
    # so a player who keeps few notes or none is never shown the same step twice.
    move = Hinted(
        3,
        step.technique,
        digits=[(placement.cell, placement.digit) for placement in step.placements],
        eliminations=[(gone.cell, gone.digit) for gone in step.eliminations],
    )
    stages = (
        (Hint(1, step.where, step.houses), Hinted(1, step.technique)),
        (Hint(2, step.reason, step.houses, step.cells, step), Hinted(2, step.technique)),
        (Hint(3, step.text, step.houses, step.cells, step), move),
    )
    return Advice(work, stages)
