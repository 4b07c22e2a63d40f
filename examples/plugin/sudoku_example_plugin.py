"""An example plugin: one feedback strategy and one scoring policy."""

from sudoku_core.plugins import Feedback, Position, Score, Sheet, hookimpl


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


@hookimpl
def sudoku_feedback_strategies() -> list[CountMistakes]:
    return [CountMistakes()]


@hookimpl
def sudoku_scoring_policies() -> list[Flawless]:
    return [Flawless()]
