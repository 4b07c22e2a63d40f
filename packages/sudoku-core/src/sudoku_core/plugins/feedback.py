"""The built-in feedback strategies."""

from __future__ import annotations

import math

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid
from sudoku_core.hooks import hookimpl
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, Feedback, Position, Reveals, Setting
from sudoku_core.play.view import NOT_SOLVED, SOLVED, Mark
from sudoku_core.text import counted, format_time, listed, sentence


def verdict(position: Position) -> Feedback:
    """Say nothing until the grid is full, and then only whether it is solved."""
    if not position.grid.is_full():
        return Feedback()
    return Feedback(message=SOLVED if position.grid.is_valid() else NOT_SOLVED)


class VerifyOnComplete:
    name = "verify-on-complete"
    title = "Check at the end"
    description = "Silent until the last cell is filled, then says whether the grid is solved."
    reveals = Reveals.NOTHING
    assess = staticmethod(verdict)


class PerMoveValidity:
    name = DEFAULT_FEEDBACK
    title = "Show clashes"
    description = "Names a clash in a row, column or box. A digit with no clash may still be wrong."
    reveals = Reveals.CONFLICTS

    def assess(self, position: Position) -> Feedback:
        broken, last = position.grid.violations(), position.last
        marks = {cell: Mark.CONFLICT for violation in broken for cell in violation.cells}
        if last and last in marks:
            rule = next(violation for violation in broken if last in violation.cells)
            return Feedback(marks, _clashes(position.grid, last) or sentence(rule))
        return Feedback(marks, verdict(position).message or (sentence(broken[0]) if broken else ""))


def _clashes(grid: Grid, cell: Cell) -> str:
    """Name the cells that repeat a cell's digit. One in its line and its box goes by the line."""
    clashes = {
        other: conflict.house
        for conflict in reversed(grid.conflicts())
        if cell in conflict.cells
        for other in conflict.cells
        if other != cell
    }
    places = listed(f"{other} in {house}" for other, house in sorted(clashes.items()))
    return places and f"The {grid[cell]} in {cell} clashes with {places}."


class PerMoveCorrectness:
    name = "per-move-correctness"
    title = "Show right and wrong"
    description = "Says whether each entry is right or wrong, against the solution."
    reveals = Reveals.CORRECTNESS

    def assess(self, position: Position) -> Feedback:
        grid, solution, last = position.grid, position.solution, position.last
        assert solution, "the core gives the solution to a strategy that reveals correctness"
        wrong = {cell for cell in position.entries if grid[cell] != solution[cell]}
        marks = {cell: Mark.WRONG if cell in wrong else Mark.RIGHT for cell in position.entries}
        message = f"The {grid[last]} in {last} is wrong." if last and last in wrong else ""
        if others := len(wrong - {last}):
            message += f" {counted(others, 'earlier entry is', 'earlier entries are')} wrong."
        return Feedback(marks, SOLVED if grid == solution else message.strip())


class CheckNotes:
    name = "check-notes"
    title = "Check notes too"
    description = "Marks clashes, and any note that a digit on the board rules out."
    reveals = Reveals.CONFLICTS

    def assess(self, position: Position) -> Feedback:
        grid, clashes = position.grid, PerMoveValidity().assess(position)
        stale = [
            (cell, digit)
            for cell, noted in position.notes.items()
            for digit in sorted(noted - grid.candidates(*cell))
        ]
        words = (f"The note {digit} in {cell} is ruled out." for cell, digit in stale)
        message = clashes.message or next(words, "")
        return Feedback(clashes.marks, message, notes=dict.fromkeys(stale, Mark.CONFLICT))


class ThreeMistakes:
    name = "three-mistakes"
    title = "Limited mistakes"
    description = "Marks each wrong entry, and ends the game at the third, or at a number you set."
    reveals = Reveals.CORRECTNESS
    settings = (Setting("mistakes", 3, "The wrong entries that end the game.", minimum=1),)

    def assess(self, position: Position) -> Feedback:
        grid, solution, last = position.grid, position.solution, position.last
        assert solution  # given to every strategy that reveals correctness
        marks = {cell: Mark.WRONG for cell in position.entries if grid[cell] != solution[cell]}
        message = f"The {grid[last]} in {last} is wrong." if last and last in marks else ""
        message = SOLVED if grid == solution else message
        made, limit = position.mistakes, int(position.settings["mistakes"])
        loss = f"Game lost: that was mistake {made} of {limit}." if made >= limit else ""
        return Feedback(marks, message, status=f"Mistakes {made}/{limit}", lost=loss)


class Countdown:
    name = "countdown"
    title = "Countdown"
    description = "Marks clashes, and ends the game when your time runs out."
    reveals = Reveals.CONFLICTS
    _about = "Your time, as a multiple of the time that the puzzle is expected to take."
    settings = (Setting("multiple", 2.0, _about, title="Times par", minimum=0.001, maximum=100),)

    def assess(self, position: Position) -> Feedback:
        clashes = PerMoveValidity().assess(position)
        left = float(position.settings["multiple"]) * position.par_seconds - position.seconds
        status = f"{format_time(max(0, math.ceil(left)))} left"
        loss = "Game lost: time ran out." if left <= 0 else ""
        return Feedback(clashes.marks, clashes.message, status=status, lost=loss)


_PLAIN = (VerifyOnComplete, PerMoveValidity, PerMoveCorrectness)
PLAIN = {strategy.reveals: strategy.name for strategy in _PLAIN}
"""For each amount that a strategy can reveal, the one that tells so much and sets no terms."""


@hookimpl
def sudoku_feedback_strategies() -> list[object]:
    return [strategy() for strategy in (*_PLAIN, CheckNotes, ThreeMistakes, Countdown)]
