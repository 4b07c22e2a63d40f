"""What teaches the game in any frontend: the first lessons, and practice in one technique."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.desk.forms import Paragraph
from sudoku_core.desk.selection import Selection, Walk
from sudoku_core.desk.showing import highlighted
from sudoku_core.drawing import Scene
from sudoku_core.generating import generate
from sudoku_core.logic import TECHNIQUES, Board, Candidate, find_steps
from sudoku_core.play import Exercise, Judgement, Square
from sudoku_core.storage import Settings

_LESSON_SEED = 1
_RULES = (
    "Fill every empty cell with a digit from 1 to 9, so that no digit repeats in a row, a column "
    "or a box. A box is a block of nine cells inside thick lines. One of each is marked here.",
    "The bold digits are given, and cannot change. There is exactly one solution, and you never "
    "need to guess or to add anything up.",
    "To enter a digit, click an empty cell, then type the digit or click it on the pad.",
)
_FIRST_MOVE = (
    "Pick a digit, and a box that lacks it. Each copy of that digit rules out its whole row and "
    "column. If just one cell of the box is left, the digit goes there."
)
_HINTS = "When you are stuck, ask for a hint. It says where to look, then why, then the move."
_NOTES = (
    "A note is a small digit that reminds you what a cell might hold. Such a digit is called a "
    "candidate. In the marked box, every candidate is noted.",
    "Press N or the Notes button, and type a digit; type it again to take it away. Note as much "
    "or as little as you like.",
    "When you enter a digit, it leaves the notes of its row, column and box by itself.",
)
_NAMES = (
    "Hints and messages name a cell by its row and its column. The marked cell is r4c7: row 4 "
    "from the top, and column 7 from the left. The edges are numbered while cells are named.",
    "Boxes are numbered as you read, from box 1 at the top left to box 9 at the bottom right.",
)
_TERMS = (
    "A cell's candidates are the digits that could still go there. "
    "A line is a row or a column, and a house is a line or a box."
)


class Lesson(NamedTuple):
    """One of the first things to learn: a title, some paragraphs, and a board that shows it."""

    title: str
    paragraphs: tuple[str, ...]
    scene: Scene


def lessons() -> tuple[Lesson, ...]:
    """Return the lessons for a newcomer, in order."""
    grid = generate(_LESSON_SEED, style="newspaper", difficulty="easy").givens
    plain, board = Scene.of_grid(grid), Board.from_grid(grid)
    single = max(find_steps(board, "hidden-single-box"), key=lambda step: len(step.sightlines))
    digit = single.placements[0].digit
    example = (
        f"Here the lines from the yellow {digit}s cross out every empty cell of the marked box "
        f"but one. So the {digit} goes in the green cell."
    )
    found = attrs.evolve(plain.with_step(single), placed=frozenset(single.placements))
    cell = Cell(3, 6)
    row, column, box = grid.shape.houses_of(*cell)
    noted = tuple(
        Square(s.cell, notes=board.candidates(*s.cell))
        if s.cell in box.cells and not s.digit
        else s
        for s in plain.squares
    )
    chosen = attrs.evolve(plain, selected=frozenset([cell]), cursor=cell)
    return (
        Lesson("The rules", _RULES, attrs.evolve(plain, houses=(row, column, box))),
        Lesson("A first move", (_FIRST_MOVE, example, _HINTS), found),
        Lesson("Notes", _NOTES, attrs.evolve(plain, squares=noted, houses=(box,))),
        Lesson("Naming cells", _NAMES, attrs.evolve(chosen, houses=(row, column), cells=(cell,))),
    )


class Drill:
    """An exercise being worked. `walk` is its proof, once that is found or shown.

    Judging can be slow, so the caller runs `exercise.judge(answer)` and passes on the result.
    """

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.selection = Selection(exercise.puzzle.shape)
        self.digit = 0
        self.answer: frozenset[Candidate] = frozenset()
        self.judgement: Judgement | None = None
        self.walk: Walk | None = None

    def press(self, digit: int) -> None:
        """Mark a candidate of the selected cell, or highlight a digit that the cell lacks."""
        if not self.mark(self.selection.cursor, digit):
            self.choose_digit(digit)

    def choose_digit(self, digit: int) -> None:
        """Highlight a digit, or stop highlighting it."""
        self.digit = 0 if digit == self.digit else digit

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
        return highlighted(scene, self.selection, self.digit, settings)

    def words(self) -> list[Paragraph]:
        """Return what stands beside the board."""
        step, walk = self.exercise.step, self.walk
        idea = TECHNIQUES[step.technique].summary
        if walk is None:
            verdict = [Paragraph(self.judgement.text, "bad")] if self.judgement else []
            return [*verdict, Paragraph(self.exercise.task, "bold"), Paragraph(idea)]
        proof = [*walk.reason(), Paragraph(walk.step.move)]
        if self.judgement:
            return [Paragraph("Right.", "triumph"), *proof]
        cell = (step.placements or step.eliminations)[0].cell
        names = f"The name {cell} means row {cell.row + 1}, column {cell.col + 1}. {_TERMS}"
        opening = map(Paragraph, (f"The idea: {idea}", names, step.where))
        return [Paragraph("A worked example", "bold"), *opening, *proof]
