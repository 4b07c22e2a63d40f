"""Practice: a position where one technique is the next step, and a judge for the answer."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.generating import practice_step
from sudoku_core.logic import TECHNIQUES, Candidate, Step, find_steps
from sudoku_core.puzzle import Puzzle

_WORDS = (
    "A cell's candidates are the digits that could still go there. "
    "A line is a row or a column, and a house is a line or a box."
)


@attrs.frozen
class Judgement:
    """Whether an answer is `right`, why, and the step that it matches or should have found."""

    right: bool
    text: str
    step: Step


@attrs.frozen
class Exercise:
    """A position, `step.board`, in which `step` is the simplest way on."""

    puzzle: Puzzle = attrs.field(repr=False)
    step: Step

    @classmethod
    def of(cls, technique: str, seed: int | None = None) -> Exercise:
        """Make an exercise for one of `sudoku_core.generating.techniques()`."""
        return cls(*practice_step(technique, seed))

    @property
    def task(self) -> str:
        """What the player is to do."""
        title = self.step.title
        if self.step.placements:
            return f"{title}: find the digit that it places."
        return f"{title}: find a candidate that it removes."

    @property
    def worked(self) -> tuple[str, ...]:
        """This position as a worked example: the idea, where to look, why, and what to do."""
        step = self.step
        idea = TECHNIQUES[step.technique].summary
        cell = (step.placements or step.eliminations)[0].cell
        words = f"The name {cell} means row {cell.row + 1}, column {cell.col + 1}. {_WORDS}"
        return (f"The idea: {idea}", words, step.where, *step.paragraphs, step.move)

    def judge(self, answer: Iterable[tuple[int, int, int]]) -> Judgement:
        """Judge `(row, col, digit)` candidates: ones to place if the step places, else to remove.

        Any use of the technique that is open counts, and so does a part of its conclusion.
        """
        unproven = {Candidate(*candidate) for candidate in answer}
        places = bool(self.step.placements)
        if not unproven:
            text = f"Choose a candidate to {'place' if places else 'remove'} first."
            return Judgement(False, text, self.step)
        for row, col, digit in sorted(unproven):
            if (self.puzzle.solution[row, col] == digit) != places:
                cell = Cell(row, col)
                text = f"{cell} is not {digit}." if places else f"The {digit} in {cell} must stay."
                return Judgement(False, text, self.step)

        for step in self._steps():
            proven = unproven.intersection(step.placements if places else step.eliminations)
            unproven -= proven
            if not unproven:
                return Judgement(True, f"Right. {step.text}", step)
        row, col, digit = min(unproven)
        claim = f"{Cell(row, col)} is {'' if places else 'not '}{digit}"
        return Judgement(False, f"It is true that {claim}, but not by this technique.", self.step)

    def _steps(self) -> Iterable[Step]:
        yield self.step
        yield from find_steps(self.step.board, self.step.technique, unique=True)
