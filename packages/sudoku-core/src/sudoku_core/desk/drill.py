"""Practice at the board: one exercise, the player's answer, and its judgement."""

from __future__ import annotations

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.desk.hand import Hand
from sudoku_core.desk.scenes import highlighted
from sudoku_core.desk.walk import Paragraph, Walk
from sudoku_core.drawing import Scene
from sudoku_core.logic import TECHNIQUES, Candidate
from sudoku_core.play import Exercise, Judgement
from sudoku_core.storage import Settings


class Drill:
    """An exercise being worked. `walk` is its proof, once that is found or shown.

    Judging can be slow, so the caller runs `exercise.judge(answer)` and passes on the result.
    """

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.hand = Hand(exercise.puzzle.shape)
        self.answer: frozenset[Candidate] = frozenset()
        self.judgement: Judgement | None = None
        self.walk: Walk | None = None

    def press(self, digit: int) -> None:
        """Mark a candidate of the selected cell, or highlight a digit that the cell lacks."""
        if not self.mark(self.hand.selection.cursor, digit):
            self.choose_digit(digit)

    def choose_digit(self, digit: int) -> None:
        """Highlight a digit, or stop highlighting it."""
        self.hand.digit = 0 if digit == self.hand.digit else digit

    def mark(self, cell: Cell, digit: int) -> bool:
        """Add a candidate to the answer or take it out, and say whether there is such a one."""
        if self.walk or digit not in self.exercise.step.board.candidates(*cell):
            return False
        self.answer ^= {Candidate(*cell, digit)}
        self.judgement = None
        return True

    def judged(self, judgement: Judgement) -> None:
        """Take the judgement of the answer."""
        self.judgement = judgement
        self.walk = Walk([judgement.step]) if judgement.right else None

    def reveal(self) -> None:
        """Show the exercise as a worked example."""
        self.judgement, self.walk = None, Walk([self.exercise.step])

    def scene(self, settings: Settings) -> Scene:
        """Return the board to paint."""
        step = self.exercise.step
        scene = Scene.of_grid(step.board.grid).with_candidates(step.board)
        if self.walk:
            placed = frozenset(self.walk.step.placements)
            scene = attrs.evolve(self.walk.drawn_on(scene), placed=placed)
        elif step.placements:
            scene = attrs.evolve(scene, placed=self.answer)
        else:
            scene = attrs.evolve(scene, struck=self.answer)
        settings = attrs.evolve(settings, digit_first=False)
        if self.walk:
            settings = attrs.evolve(settings, highlight_houses=False, highlight_digit=False)
        return highlighted(scene, self.hand, settings)

    def words(self) -> list[Paragraph]:
        """Return what stands beside the board."""
        exercise, walk = self.exercise, self.walk
        if walk is None:
            summary = TECHNIQUES[exercise.step.technique].summary
            verdict = [Paragraph(self.judgement.text, "bad")] if self.judgement else []
            return [*verdict, Paragraph(exercise.task, "bold"), Paragraph(summary)]
        if self.judgement:
            return [Paragraph("Right.", "triumph"), *walk.reason(), Paragraph(walk.step.move)]
        # The example's paragraphs for a chain's branches take their colours, and can be followed.
        branches = {paragraph.text: paragraph for paragraph in walk.reason()}
        worked = (branches.get(text, Paragraph(text)) for text in exercise.worked)
        return [Paragraph("A worked example", "bold"), *worked]
