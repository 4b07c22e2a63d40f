"""The plugins of the first release's manual and example, which must work as they are."""

from sudoku_core.plugins import Feedback, Position, Score, Sheet, hookimpl


class RowsOnly:
    name = "rows-only"
    description = "Marks repeats in rows, and no others."
    reveals = "conflicts"

    def assess(self, position):
        repeats = [c for c in position.grid.conflicts() if c.house.kind == "row"]
        marks = {cell: "conflict" for repeat in repeats for cell in repeat.cells}
        return Feedback(marks, f"{repeats[0]}." if repeats else "")


class Sprint:
    name = "sprint"
    description = "A point for each right entry in the first minute."

    def score(self, sheet):
        early = sum(entry.seconds <= 60 for entry in sheet.right)
        return Score({"First minute": early, "Mistakes": -len(sheet.wrong)})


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
def sudoku_feedback_strategies():
    return [RowsOnly(), CountMistakes()]


@hookimpl
def sudoku_scoring_policies():
    return [Sprint(), Flawless()]
