"""Clashes, for notes as well as for digits."""

from sudoku_core import sentence
from sudoku_core.plugins import Feedback, Position, hookimpl


class CheckNotes:
    name = "check-notes"
    title = "Check notes too"
    description = "Marks clashes, and any note that a digit on the board rules out."
    reveals = "conflicts"

    def assess(self, position: Position) -> Feedback:
        grid, broken = position.grid, position.grid.violations()
        stale = [
            (cell, digit)
            for cell, noted in position.notes.items()
            for digit in sorted(noted - grid.candidates(*cell))
        ]
        messages = [sentence(violation) for violation in broken]
        messages += [f"The note {digit} in {cell} is ruled out." for cell, digit in stale]
        return Feedback(
            {cell: "conflict" for violation in broken for cell in violation.cells},
            messages[0] if messages else "Solved!" if grid.is_full() else "",
            notes=dict.fromkeys(stale, "conflict"),
        )


@hookimpl
def sudoku_feedback_strategies() -> list[CheckNotes]:
    return [CheckNotes()]
