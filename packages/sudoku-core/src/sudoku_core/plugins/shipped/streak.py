"""A score that rewards a run of entries with no mistake."""

from sudoku_core.plugins import Score, Sheet, hookimpl


class Streak:
    name = "streak"
    title = "Streaks"
    description = "Up to 100 points a right entry, and up to 50 more in a run with no mistake."

    def score(self, sheet: Sheet) -> Score:
        par, right = sheet.par * sheet.blanks, set(sheet.right)
        run, bonus, tried = 0, 0, set()
        for entry in sheet.entries:
            if entry.correct is False or entry.cell in tried:
                run = 0  # a second digit in a cell shows that one of the two is wrong
            if entry in right:
                bonus += 5 * min(run, 10)
                run += 1
            tried.add(entry.cell)
        return Score(
            {
                "entries, by speed": sum(100 * par / (par + e.seconds) for e in sheet.right),
                "streaks": bonus,
                "mistakes": -300 * len(sheet.wrong),
                "help": -15 * sheet.hints - 50 * sheet.rewinds,
            }
        )


@hookimpl
def sudoku_scoring_policies() -> list[Streak]:
    return [Streak()]
