"""The built-in scoring policies."""

from __future__ import annotations

from sudoku_core.hooks import hookimpl
from sudoku_core.play.protocols import DEFAULT_SCORING, Score, ScoringPolicy, Sheet
from sudoku_core.text import counted

RIGHT = 100
# An even guess risks half of this. That must outweigh what the seconds saved add to the cell and
# to every later one.
WRONG = 300
HINT_STAGE = 15
CHECK = 15
REWIND = 50


class CorrectAndQuick:
    name = DEFAULT_SCORING
    title = "Right and quick"
    description = "Up to 100 points a right entry, more the sooner. Mistakes and hints cost."

    def score(self, sheet: Sheet) -> Score:
        return Score({**_by_speed(sheet), **_costs(sheet)})


class Accuracy:
    name = "accuracy"
    description = "100 points a right entry, however long it takes. Mistakes and hints cost."

    def score(self, sheet: Sheet) -> Score:
        return Score({_earning(sheet): RIGHT * len(sheet.right), **_costs(sheet)})


class NoScore:
    name = "none"
    title = "No score"
    description = "No score."

    def score(self, sheet: Sheet) -> Score:
        return Score()


class Streak:
    name = "streak"
    title = "Streaks"
    description = "Up to 100 points a right entry, and up to 50 more in a run with no mistake."

    def score(self, sheet: Sheet) -> Score:
        right = set(sheet.right)
        run, bonus, tried = 0, 0, set()
        for entry in sheet.entries:
            if entry.correct is False or entry.cell in tried:
                run = 0  # a second digit in a cell shows that one of the two is wrong
            if entry in right:
                bonus += 5 * min(run, 10)
                run += 1
            tried.add(entry.cell)
        return Score({**_by_speed(sheet), "streaks": bonus, **_costs(sheet)})


def _by_speed(sheet: Sheet) -> dict[str, float]:
    # Time counts from the start of the game: timing the gaps would reward thinking first and typing
    # everything last. One curve serves all cells, since a steeper one for the first few would make
    # a guess there pay.
    par = sheet.par * sheet.blanks
    points = sum(RIGHT * par / (par + entry.seconds) for entry in sheet.right)
    return {f"{_earning(sheet)}, by speed": points}


def _earning(sheet: Sheet) -> str:
    kind = "" if sheet.provisional else "right "
    return counted(len(sheet.right), f"{kind}entry", f"{kind}entries")


def _costs(sheet: Sheet) -> dict[str, int]:
    wrong = len(sheet.wrong)
    costs = {
        counted(wrong, "changed digit" if sheet.provisional else "wrong digit"): WRONG * wrong,
        counted(sheet.hints, "hint stage"): HINT_STAGE * sheet.hints,
        counted(sheet.checks, "check"): CHECK * sheet.checks,
        f"{counted(sheet.rewinds, 'trip')} back to the first mistake": REWIND * sheet.rewinds,
    }
    return {name: -points for name, points in costs.items() if points}


@hookimpl
def sudoku_scoring_policies() -> list[ScoringPolicy]:
    return [CorrectAndQuick(), Accuracy(), NoScore(), Streak()]
