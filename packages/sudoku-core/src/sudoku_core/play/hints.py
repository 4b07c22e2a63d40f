"""Hints from the player's own position, in three stages: where, why, and the move."""

from __future__ import annotations

import attrs

from sudoku_core import logic
from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import House
from sudoku_core.errors import MoveError
from sudoku_core.play.board_state import BoardState, noted_candidates
from sudoku_core.play.moves import WRONG_ENTRY, WRONG_NOTES, Hinted
from sudoku_core.puzzle import Puzzle

NOT_UNDERSTOOD = "some of this puzzle's rules are not understood, so it has no hints"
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


Stages = tuple[tuple[Hint, Hinted], ...]
"""The stages of a hint, each with the move that logs it."""
# A result comes with the board that it is for, since the player may move during a search.
Advice = tuple[BoardState, Stages]
Outlook = tuple[BoardState, tuple[logic.Step, ...]]


def advise(puzzle: Puzzle, board: BoardState) -> Advice:
    """Point out a mistake if there is one, or else the way to the next digit."""
    if not puzzle.is_proven:
        raise MoveError(NOT_UNDERSTOOD + "; you can check or reveal a cell" * puzzle.has_solution)
    grid, cells = board.grid, puzzle.shape.cells
    if wrong := board.mistakes(puzzle):
        cell = wrong[0]
        return _pointing(
            board,
            Hinted(3, WRONG_ENTRY, [cell], digits=[(cell, 0)]),
            "One of your entries in {house} is wrong.",
            f"The {grid[cell]} in {cell} is wrong: the puzzle cannot be finished with it.",
            f"The {grid[cell]} in {cell} is erased.",
        )
    for index, digits in noted_candidates(board.cells).items():
        if puzzle.solution[cell := cells[index]] not in digits:
            left = grid.candidates(*cell) - board.cells[index].ruled_out
            return _pointing(
                board,
                Hinted(3, WRONG_NOTES, [cell], notes=[(cell, digit) for digit in sorted(left)]),
                "Check your notes in {house}.",
                f"Your notes in {cell} leave out its answer.",
                f"{cell} now notes every digit that could still go there.",
            )
    if step := first_step(puzzle, board):
        return _taking(board, step)
    # The cell that is told with no proof is chosen by what is in sight, so it tells no more.
    empty = (cell for cell in cells if not grid[cell])
    cell = min(empty, key=lambda cell: (cell in board.fog, len(grid.candidates(*cell))))
    return _pointing(
        board,
        Hinted(3, "told", [cell], digits=[(cell, puzzle.solution[cell])]),
        _NOTHING_IN_FOG + ". Try {house}, or ask again to be told a digit there.",
        f"In the solution, {cell} is {puzzle.solution[cell]}.",
        "It is entered.",
    )


def look_ahead(puzzle: Puzzle, board: BoardState, whole: bool) -> Outlook:
    """Find the `whole` path to the end, or else the open steps, from what the player has right."""
    position = _sound_position(puzzle, board)
    if whole:
        return board, logic.explain(position, friendly=True)
    return board, logic.open_steps(position, unique=True, solution=puzzle.solution)


def first_step(puzzle: Puzzle, board: BoardState) -> logic.Step | None:
    """Return the step to take from what the player has right, or None if fog hides every one."""
    position = _sound_position(puzzle, board)
    if board.fog:  # only the rules in sight count, and they leave many solutions
        from sudoku_core.logic.explaining import provable_step

        return provable_step(position)
    return logic.next_step(position, unique=True, solution=puzzle.solution)


def _sound_position(puzzle: Puzzle, board: BoardState) -> logic.Board:
    """Return what the player has right: the digits, and the candidates that are left."""
    shape, noted, right, gone = puzzle.shape, noted_candidates(board.cells), [], []
    for index, (own, answer) in enumerate(zip(board.cells, puzzle.solution.cells, strict=True)):
        right.append(answer if own.digit == answer else 0)
        unnoted = set(shape.digits) - noted[index] if answer in noted.get(index, ()) else set()
        gone += [logic.Candidate(*shape.cells[index], digit) for digit in own.ruled_out | unnoted]
    return logic.Board.from_grid(board.givens.with_cells(right)).without(gone)


def _pointing(board: BoardState, mend: Hinted, where: str, why: str, done: str) -> Advice:
    """Point at a cell's box, region or column, then at the cell, and then `mend` it."""
    house = board.givens.shape.houses_of(*mend.cells[0])[-1]
    return board, (
        (Hint(1, where.format(house=house), (house,)), Hinted(1, mend.technique)),
        (Hint(2, why, cells=mend.cells), Hinted(2, mend.technique, mend.cells)),
        (Hint(3, f"{why} {done}", cells=mend.cells), mend),
    )


def _taking(board: BoardState, step: logic.Step) -> Advice:
    # The board remembers the eliminations apart from the notes. The next hint starts from them,
    # so a player who keeps few notes or none is never shown the same step twice.
    placed = [(placement.cell, placement.digit) for placement in step.placements]
    gone = [(candidate.cell, candidate.digit) for candidate in step.eliminations]
    told = Hinted(2, step.technique, [cell for cell, _ in placed])
    move = Hinted(3, step.technique, digits=placed, eliminations=gone)
    return board, (
        (Hint(1, step.where, step.houses), Hinted(1, step.technique)),
        (Hint(2, step.reason, step.houses, step.cells, step), told),
        (Hint(3, step.text, step.houses, step.cells, step), move),
    )
