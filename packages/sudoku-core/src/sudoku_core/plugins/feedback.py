"""The built-in feedback strategies."""

from __future__ import annotations

from sudoku_core.play.feedback import (
    DEFAULT_FEEDBACK,
    Feedback,
    FeedbackStrategy,
    Mark,
    Position,
    Reveals,
    verdict,
)
from sudoku_core.plugins.hooks import hookimpl
from sudoku_core.text import counted, listed


class VerifyOnComplete:
    name = "verify-on-complete"
    description = "Silent until the last cell is filled, then says whether the grid is solved."
    reveals = Reveals.NOTHING

    def assess(self, position: Position) -> Feedback:
        return verdict(position)


class PerMoveValidity:
    name = DEFAULT_FEEDBACK
    description = "Names a clash in a row, column or box. A digit with no clash may still be wrong."
    reveals = Reveals.CONFLICTS

    def assess(self, position: Position) -> Feedback:
        conflicts = position.grid.conflicts()
        marks = {cell: Mark.CONFLICT for conflict in conflicts for cell in conflict.cells}
        last = position.last
        if last in marks:
            # A peer in the same line and box is named once, by its line.
            clashes = {
                other: conflict.house
                for conflict in reversed(conflicts)
                if last in conflict.cells
                for other in conflict.cells
                if other != last
            }
            places = listed(f"{other} in {house}" for other, house in sorted(clashes.items()))
            return Feedback(marks, f"The {position.grid[last]} in {last} clashes with {places}.")
        if position.grid.is_full():
            return Feedback(marks, verdict(position).message)
        sentences = [f"No clash at {last}."] if last else []
        sentences += [f"{conflict}." for conflict in conflicts[:1]]
        return Feedback(marks, " ".join(sentences))


class PerMoveCorrectness:
    name = "per-move-correctness"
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
