"""The built-in feedback strategies."""

from __future__ import annotations

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid
from sudoku_core.hooks import hookimpl
from sudoku_core.play.feedback import (
    DEFAULT_FEEDBACK,
    Feedback,
    FeedbackStrategy,
    Mark,
    Position,
    Reveals,
    verdict,
)
from sudoku_core.text import counted, listed, sentence


class VerifyOnComplete:
    name = "verify-on-complete"
    title = "Check at the end"
    description = "Silent until the last cell is filled, then says whether the grid is solved."
    reveals = Reveals.NOTHING

    def assess(self, position: Position) -> Feedback:
        return verdict(position)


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
        if position.grid.is_full():
            return Feedback(marks, verdict(position).message)
        sentences = [f"No clash at {last}."] if last else []
        sentences += map(sentence, broken[:1])
        return Feedback(marks, " ".join(sentences))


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
        marks = {
            cell: Mark.RIGHT if grid[cell] == solution[cell] else Mark.WRONG
            for cell in position.entries
        }
        if grid == solution:
            return Feedback(marks, verdict(position).message)
        sentences = [f"The {grid[last]} in {last} is {marks[last]}."] if last else []
        others = sum(mark == Mark.WRONG and cell != last for cell, mark in marks.items())
        if others:
            sentences.append(f"{counted(others, 'earlier entry is', 'earlier entries are')} wrong.")
        return Feedback(marks, " ".join(sentences))


@hookimpl
def sudoku_feedback_strategies() -> list[FeedbackStrategy]:
    return [VerifyOnComplete(), PerMoveValidity(), PerMoveCorrectness()]
