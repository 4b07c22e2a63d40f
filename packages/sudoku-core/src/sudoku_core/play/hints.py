"""Hints from the player's own position, in three stages: where, why, and the move."""

from __future__ import annotations

import attrs

from sudoku_core import logic
from sudoku_core.board.cell import Cell
from sudoku_core.board.houses import House
from sudoku_core.errors import MoveError
from sudoku_core.play.board_state import BoardState, noted_candidates
from sudoku_core.play.moves import WRONG_ENTRY, WRONG_NOTES, Hinted, Shown
from sudoku_core.puzzle import Puzzle

_NOT_UNDERSTOOD = "some of this puzzle's rules are not understood, so it has no hints"
_NOTHING_IN_FOG = "No step was found among the clues that are wholly clear of the fog"


@attrs.frozen
class Hint:
    """One stage of a hint, with only what that stage shows.

    Stage 1 says where to look. Stage 2 says why, and has the `step` to draw, unless it points
    at a mistake or fog hides the proof. Stage 3 has made the move, and still says why.
    """

    stage: int
    text: str
    houses: tuple[House, ...] = ()
    cells: tuple[Cell, ...] = ()
    step: logic.Step | None = None


@attrs.frozen
class Advice:
    """The three stages of the hint for one board, each with the move that logs it."""

    board: BoardState
    stages: tuple[tuple[Hint, Hinted], ...]


@attrs.frozen
class Outlook:
    """The solving path or the open steps for one board, with the move that logs them."""

    board: BoardState
    steps: tuple[logic.Step, ...]
    move: Shown


def check_can_look_ahead(puzzle: Puzzle, board: BoardState) -> None:
    """Raise `MoveError` unless the steps from here are known, and give nothing hidden away."""
    if not puzzle.is_proven:
        raise MoveError(_NOT_UNDERSTOOD)
    if board.fog:
        raise MoveError("the steps would tell what is under the fog; ask for a hint instead")


def advise(puzzle: Puzzle, board: BoardState) -> Advice:
    """Point out a mistake if there is one, or else the way to the next digit."""
    if not puzzle.is_proven:
        raise MoveError(_NOT_UNDERSTOOD + "; you can check or reveal a cell" * puzzle.has_solution)
    if wrong := board.mistakes(puzzle):
        return _wrong_entry(board, wrong[0])
    for index, digits in noted_candidates(board.cells).items():
        if puzzle.solution.cells[index] not in digits:
            return _wrong_notes(board, puzzle.shape.cells[index])
    if (step := first_step(puzzle, board)) is None:
        return _giving(puzzle, board)
    return _taking(board, step)


def look_ahead(puzzle: Puzzle, board: BoardState, whole: bool) -> Outlook:
    """Find the `whole` path to the end, or else the open steps, from what the player has right."""
    position = _sound_position(puzzle, board)
    if whole:
        steps = logic.explain(position, friendly=True)
    else:
        steps = logic.open_steps(position, unique=True, solution=puzzle.solution)
    cells = [placement.cell for step in steps for placement in step.placements]
    return Outlook(board, steps, Shown(whole, cells))


def first_step(puzzle: Puzzle, board: BoardState) -> logic.Step | None:
    """Return the step to take from what the player has right, or None if fog hides every one."""
    position = _sound_position(puzzle, board)
    if board.fog:  # only the rules in sight count, and they leave many solutions
        from sudoku_core.logic.explaining import provable_step

        return provable_step(position)
    return logic.next_step(position, unique=True, solution=puzzle.solution)


def _sound_position(puzzle: Puzzle, board: BoardState) -> logic.Board:
    """Return what the player has right: the digits, and the candidates that are left."""
    solution, noted = puzzle.solution.cells, noted_candidates(board.cells)
    right = (
        own.digit if own.digit == answer else 0
        for own, answer in zip(board.cells, solution, strict=True)
    )
    gone = [set(own.ruled_out) for own in board.cells]
    for index, digits in noted.items():
        if solution[index] in digits:
            gone[index].update(set(puzzle.shape.digits) - digits)
    return logic.Board.from_grid(board.givens.with_cells(right)).without(
        logic.Candidate(*cell, digit)
        for cell, digits in zip(puzzle.shape.cells, gone, strict=True)
        for digit in digits
    )


def _house_around(board: BoardState, cell: Cell) -> House:
    """Return a cell's box or region, or its column on a board that has neither."""
    return board.givens.shape.houses_of(*cell)[-1]


def _wrong_entry(board: BoardState, cell: Cell) -> Advice:
    house, digit = _house_around(board, cell), board.grid[cell]
    texts = (
        f"One of your entries in {house} is wrong.",
        f"The {digit} in {cell} is wrong: the puzzle cannot be finished with it.",
        f"The {digit} in {cell} is erased.",
    )
    return _pointing(board, house, texts, Hinted(3, WRONG_ENTRY, [cell], digits=[(cell, 0)]))


def _wrong_notes(board: BoardState, cell: Cell) -> Advice:
    house, grid = _house_around(board, cell), board.grid
    texts = (
        f"Check your notes in {house}.",
        f"Your notes in {cell} leave out its answer.",
        f"{cell} now notes every digit that could still go there.",
    )
    left = grid.candidates(*cell) - board.cells[grid.shape.index(*cell)].ruled_out
    notes = [(cell, digit) for digit in sorted(left)]
    return _pointing(board, house, texts, Hinted(3, WRONG_NOTES, [cell], notes=notes))


def _pointing(board: BoardState, house: House, texts: tuple[str, ...], mend: Hinted) -> Advice:
    where, why, done = texts
    stages = (
        (Hint(1, where, (house,)), Hinted(1, mend.technique)),
        (Hint(2, why, cells=mend.cells), Hinted(2, mend.technique, mend.cells)),
        (Hint(3, f"{why} {done}", cells=mend.cells), mend),
    )
    return Advice(board, stages)


def _giving(puzzle: Puzzle, board: BoardState) -> Advice:
    """Offer a digit with no proof. The cell is chosen by what is in sight, so it tells no more."""
    grid = board.grid
    empty = (cell for cell in grid.shape.cells if not grid[cell])
    cell = min(empty, key=lambda cell: (cell in board.fog, len(grid.candidates(*cell))))
    house, digit = _house_around(board, cell), puzzle.solution[cell]
    where = f"{_NOTHING_IN_FOG}. Try {house}, or ask again to be told a digit there."
    texts = where, f"In the solution, {cell} is {digit}.", "It is entered."
    return _pointing(board, house, texts, Hinted(3, "told", [cell], digits=[(cell, digit)]))


def _taking(board: BoardState, step: logic.Step) -> Advice:
    # The board remembers the eliminations apart from the notes. The next hint starts from them,
    # so a player who keeps few notes or none is never shown the same step twice.
    move = Hinted(
        3,
        step.technique,
        digits=[(placement.cell, placement.digit) for placement in step.placements],
        eliminations=[(gone.cell, gone.digit) for gone in step.eliminations],
    )
    told = Hinted(2, step.technique, [placement.cell for placement in step.placements])
    stages = (
        (Hint(1, step.where, step.houses), Hinted(1, step.technique)),
        (Hint(2, step.reason, step.houses, step.cells, step), told),
        (Hint(3, step.text, step.houses, step.cells, step), move),
    )
    return Advice(board, stages)
