"""An example plugin: a feedback strategy, a scoring policy and a rule."""

from dataclasses import dataclass
from itertools import pairwise

from sudoku_core import Cell, Shape
from sudoku_core.plugins import Feedback, Position, Score, Sheet, hookimpl
from sudoku_core.rules import Constraint, Line, Pairs, middle


class CountMistakes:
    name = "count-mistakes"
    description = "Says how many entries are wrong, but not which."
    reveals = "correctness"

    def assess(self, position: Position) -> Feedback:
        grid, solution = position.grid, position.solution
        assert solution  # given to every strategy that reveals correctness
        wrong = sum(grid[cell] != solution[cell] for cell in position.entries)
        return Feedback(message=f"Wrong entries: {wrong}.")


class Flawless:
    name = "flawless"
    description = "Ten points a right entry, and double for a win with no mistake."

    def score(self, sheet: Sheet) -> Score:
        points = 10 * len(sheet.right)
        bonus = points if sheet.solved and not sheet.wrong else 0
        return Score({"Entries": points, "Flawless bonus": bonus})


@dataclass(frozen=True)
class Alternating:
    name = "alternating"
    description = "Odd and even digits take turns along a dashed line."
    cells: tuple[Cell, ...]

    def constraints(self, shape: Shape) -> list[Constraint]:
        words = "odd and even must take turns along the line"
        return [*Pairs.each(pairwise(self.cells), shape.size, lambda a, b: a % 2 != b % 2, words)]

    def figures(self, shape: Shape) -> list[Line]:
        return [Line(map(middle, self.cells), width=0.1, dashed=True)]


@hookimpl
def sudoku_feedback_strategies() -> list[CountMistakes]:
    return [CountMistakes()]


@hookimpl
def sudoku_scoring_policies() -> list[Flawless]:
    return [Flawless()]


@hookimpl
def sudoku_rules() -> list[type[Alternating]]:
    return [Alternating]
