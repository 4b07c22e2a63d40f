"""The words that teach the game, for any frontend."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.drawing import Scene
from sudoku_core.generating import generate
from sudoku_core.logic import Board, find_steps
from sudoku_core.play import Square

LEVELS: Mapping[str, str] = {
    "beginner": "A good first puzzle. Every step is easy to spot.",
    "easy": "Like a newspaper's easy one. No notes needed.",
    "medium": "Needs a closer look, and a few notes help.",
    "hard": "Needs notes, and patterns among them.",
    "expert": "Needs chains of reasoning across the grid.",
    "extreme": "Needs long, branching chains. Bring time.",
}
"""What each difficulty is like to play."""

STYLE_TITLES: Mapping[str, str] = {
    "newspaper": "Like a newspaper's",
    "minimal": "As few as possible",
}
"""The styles of puzzle, by how many givens they have."""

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
    "Choose Note above the pad and type a digit; type it again to take it away. Note as much or "
    "as little as you like.",
    "When you enter a digit, it leaves the notes of its row, column and box by itself.",
)
_NAMES = (
    "Hints and messages name a cell by its row and its column. The marked cell is r4c7: row 4 "
    "from the top, and column 7 from the left. The numbers stand along the board's edges.",
    "Boxes are numbered as you read, from box 1 at the top left to box 9 at the bottom right.",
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
