"""A game against the clock."""

import math

from sudoku_core import format_time, sentence
from sudoku_core.plugins import Feedback, Position, Setting, hookimpl


class Countdown:
    name = "countdown"
    title = "Countdown"
    description = "Marks clashes, and ends the game when your time runs out."
    reveals = "conflicts"
    settings = (
        Setting(
            "multiple",
            2.0,
            "Your time, as a multiple of the time that the puzzle is expected to take.",
            title="Times par",
            minimum=0.001,
            maximum=100,
        ),
    )

    def assess(self, position: Position) -> Feedback:
        broken = position.grid.violations()
        message = sentence(broken[0]) if broken else "Solved!" if position.grid.is_full() else ""
        left = float(position.settings["multiple"]) * position.par_seconds - position.seconds
        return Feedback(
            {cell: "conflict" for violation in broken for cell in violation.cells},
            message,
            status=f"{format_time(max(0, math.ceil(left)))} left",
            lost="Game lost: time ran out." if left <= 0 else "",
        )


@hookimpl
def sudoku_feedback_strategies() -> list[Countdown]:
    return [Countdown()]
