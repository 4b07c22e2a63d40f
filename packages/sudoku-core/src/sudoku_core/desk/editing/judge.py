"""What the solver says of a draft. Workers answer one question after another, as it changes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule
from sudoku_core.desk.editing.draft import Draft
from sudoku_core.diagnosis import diagnose
from sudoku_core.errors import GridError, TimeLimitError
from sudoku_core.grid import Grid
from sudoku_core.logic import rate
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.rules import Cage
from sudoku_core.session import Workers
from sudoku_core.solving.clues import conflicting_clues, spare_givens, spare_rules, true_candidates
from sudoku_core.solving.verdict import Verdict as Verdict
from sudoku_core.solving.verdict import as_read, count_solutions
from sudoku_core.solving.verdict import judge as verdict_on
from sudoku_core.watching import watching

MOST_COUNTED = 1000
PATIENCE = 0.25
"""The seconds for which a question about an earlier draft may run on, and its candidates show."""

_PURPOSE = "analyse a draft"


def _spare_clues(grid: Grid) -> tuple[tuple[Cell, ...], tuple[Rule, ...]]:
    return spare_givens(grid), spare_rules(grid)


# Each question has its function of a grid, and the seconds that it may take.
_QUESTIONS: dict[str, tuple[Callable[[Grid], Any], float]] = {
    "verdict": (verdict_on, 10),
    "candidates": (true_candidates, 30),
    "count": (partial(count_solutions, limit=MOST_COUNTED + 1), 2),
    "conflict": (conflicting_clues, 20),
    "diagnosis": (diagnose, 10),
    "rating": (rate, 30),
    "spare": (_spare_clues, 60),
}


def _answer(question: str, grid: Grid) -> Any:
    call, seconds = _QUESTIONS[question]
    try:
        with watching(seconds):
            return call(grid)
    except TimeLimitError:
        return None


class Judge:
    """Has the `answers` about the latest draft's `givens`, which are None while it makes no grid.

    An answer is None if its time ran out, and `changed` is called after each. Only a `full`
    judgement has the true candidates and the clues that could go, which tell a solver too much.
    """

    def __init__(self, workers: Workers, changed: Callable[[], object]) -> None:
        self._workers, self._changed = workers, changed
        self._draft = Draft()
        self._asked_at = self._changed_at = 0.0
        self._asked_about: Grid | None = None
        self._old_candidates: tuple[frozenset[int], ...] = ()
        self.full = False
        self.givens: Grid | None = None
        self.answers: dict[str, Any] = {}

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the givens, once there is one."""
        return self.answers.get("verdict")

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle, unless it is known to be none. With unread rules it may be unproven."""
        givens, verdict = self.givens, self.verdict
        if givens and verdict and verdict.solutions == 1 and verdict.solution:
            shape = verdict.solution.shape.credited(givens.shape.author)
            return proven(Grid(givens.cells, shape), Grid(verdict.solution.cells, shape))
        is_unknown = verdict and verdict.solutions is None
        return Puzzle.unproven(givens) if givens and is_unknown else None

    @property
    def candidates(self) -> tuple[frozenset[int], ...]:
        """The true candidates. The last ones stay a moment, so that the board does not flicker."""
        if not self.full or self._draft.fog:
            return ()
        is_next = self._next() in ("verdict", "candidates")
        is_due = is_next and monotonic() - self._changed_at < PATIENCE
        return self.answers.get("candidates") or (self._old_candidates if is_due else ())

    def follow(self, draft: Draft) -> bool:
        """Turn to a draft, and say if its grid is new. If so, call again after `PATIENCE`."""
        before, shown = self.givens, self.candidates if draft.key == self._draft.key else ()
        if draft is not self._draft:
            self._draft = draft
            try:
                self.givens = None if draft.is_blank else draft.givens()
            except GridError:
                self.givens = None
        if is_new := self.givens != before:
            self._old_candidates, self._changed_at, self.answers = shown, monotonic(), {}
        # To stop a worker costs more than to wait for a quick answer that is no longer wanted.
        if self._asked_about != self.givens and monotonic() - self._asked_at >= PATIENCE:
            self.rest()
        self._ask()
        return is_new

    def rest(self) -> None:
        """Stop all work, until the next `follow`."""
        self._workers.cancel(_PURPOSE)
        self._asked_about = None

    def take(self, grid: Grid, question: str, answer: Any) -> None:
        """Take in an answer, unless the draft has changed since it was asked for."""
        if grid == self.givens and self.answers.get(question) is None:
            self.answers[question] = answer
        self._asked_about = None
        self._ask()
        self._changed()

    def _ask(self) -> None:
        if not self.givens or _PURPOSE in self._workers.busy or not (question := self._next()):
            return
        if self._asked_about == self.givens:  # its worker failed, and would again
            self.answers[question], self._asked_about = None, None
            return
        grid = givens = self.givens
        if self.verdict:  # the rest is about the rules that were read, or guessed on the way
            grid = as_read((self.verdict.solution or givens).with_cells(givens.cells))
        self._asked_about, self._asked_at = givens, monotonic()
        then = partial(self.take, givens, question)
        self._workers.start(_PURPOSE, partial(_answer, question, grid), then)

    def _next(self) -> str:
        """Return the first open question. Under fog, none is asked that would name a clue."""
        wanted, verdict, full = ["verdict"], self.verdict, self.full
        if verdict and verdict.solutions == 1:
            wanted += ["candidates", "rating", "spare"] if full else ["rating"]
        elif verdict and not verdict.solutions_as_read:
            wanted += ["conflict"] if full or verdict.unread else ["conflict", "diagnosis"]
        elif verdict and full:
            wanted += ["candidates", "count"]
        # Half a puzzle always has many solutions, and where they differ would only distract.
        elif verdict and verdict.solutions and self._seems_whole():
            wanted += ["diagnosis"]
        if self._draft.fog:
            wanted = [own for own in wanted if own in ("verdict", "count", "rating")]
        return next((own for own in wanted if own not in self.answers), "")

    def _seems_whole(self) -> bool:
        """Say whether the typing has reached the last row, or caged every cell."""
        draft = self._draft
        return any(cell.row == draft.board.size - 1 for cell in draft.digits) or not uncaged(draft)


def uncaged(draft: Draft) -> int:
    """Count the cells that are in no cage."""
    caged = {cell for rule in draft.rules if isinstance(rule, Cage) for cell in rule.cells}
    return draft.board.size**2 - len(caged)
