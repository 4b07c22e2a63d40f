"""What a PDF holds: its numbered puzzles, and which of them go on which page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.drawing import Scene
from sudoku_core.formats import Record
from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES, band_of
from sudoku_core.logic.rating import rating_up_to
from sudoku_core.play import Square
from sudoku_core.printing.sheets.layout import PER_PAGE, Page
from sudoku_core.puzzle import Puzzle
from sudoku_core.rules import PencilMarks

ANSWERS = "Answers"

# The least side of a cell, in points. Large print has digits of 20 points, and of 18 in answers.
_CELL_TO_WRITE_IN, _LARGE_CELL_TO_WRITE_IN = 22, 33.4
_CELL_TO_READ, _LARGE_CELL_TO_READ = 14, 30


@attrs.frozen
class Numbered:
    """A puzzle with what its caption says. Its `record` may have a position to print."""

    number: int
    puzzle: Puzzle
    difficulty: str
    title: str
    record: Record | None

    @property
    def shape(self) -> Shape:
        """The puzzle's shape, less the rules that the candidates in print stand for."""
        shape = self.puzzle.shape
        if not (self.record and self.record.candidates):
            return shape
        return attrs.evolve(shape, rules=[r for r in shape.rules if not isinstance(r, PencilMarks)])

    def question(self) -> Scene:
        shape, givens, record = self.shape, self.puzzle.givens.cells, self.record
        digits = record.entries.cells if record and record.entries else givens
        notes = record.candidates if record and record.candidates else [frozenset()] * len(givens)
        cells = zip(shape.cells, digits, map(bool, givens), notes, strict=True)
        return Scene(shape=shape, squares=tuple(Square(*cell) for cell in cells))

    def answer(self) -> Scene:
        """Show the solution. Givens are shaded for a photocopier, unless a rule may shade cells."""
        shape, givens = self.shape, self.puzzle.givens.cells
        cells = zip(shape.cells, self.puzzle.solution.cells, map(bool, givens), strict=True)
        squares = tuple(Square(*cell) for cell in cells)
        shaded = {} if shape.rules else {square.cell: 1.0 for square in squares if square.given}
        return Scene(shape=shape, squares=squares, heat=shaded)


@attrs.frozen
class Leaf:
    """A page of a `section`, with `places` for grids. One with no puzzles is left blank."""

    section: str = ""
    puzzles: Sequence[Numbered] = ()
    places: int = 1


def difficulty_of(puzzle: Puzzle) -> str:
    """Return the band that `rate` gives, without the slow search for steps of the top band."""
    *_, last_but_one, top = DIFFICULTIES
    hardest, end = rating_up_to(puzzle.givens, CEILINGS[last_but_one])
    return band_of(hardest) if end.solved else top


def by_level(puzzles: Sequence[Numbered]) -> list[Numbered]:
    """Return puzzles from the easiest level up, numbered again."""
    rising = sorted(puzzles, key=lambda puzzle: DIFFICULTIES.index(puzzle.difficulty))
    return [attrs.evolve(puzzle, number=number) for number, puzzle in enumerate(rising, 1)]


def leaves(
    puzzles: Sequence[Numbered], page: Page, per_page: int | None, sections: bool, solutions: bool
) -> Iterator[Leaf]:
    """Yield the pages in order. In a book, every section fills whole sheets, front and back."""
    parts = [("", puzzles)]
    if sections:
        levels = groupby(puzzles, lambda puzzle: puzzle.difficulty)
        parts = [(level.capitalize(), list(own)) for level, own in levels]
    for section, own in [*parts, (ANSWERS, puzzles)] if solutions else parts:
        size = max(puzzle.shape.size for puzzle in own)
        if section == ANSWERS:
            least = _LARGE_CELL_TO_READ if page.large_print else _CELL_TO_READ
            places = _most(page, 6 if len(own) <= 6 else 12, size * least)
        elif page.large_print:
            places = _most(page, per_page or 1, size * _LARGE_CELL_TO_WRITE_IN)
        else:
            places = per_page or _most(page, 4, size * _CELL_TO_WRITE_IN)
        starts = range(0, len(own), places)
        yield from (Leaf(section, own[start : start + places], places) for start in starts)
        if page.gutter and len(starts) % 2:
            yield Leaf()


def _most(page: Page, most: int, side: float) -> int:
    """Return how many grids fit on a page, up to `most`, if none is to be smaller than `side`."""
    counts = (count for count in (*PER_PAGE, 12) if count <= most)
    return max((count for count in counts if page.slots(count)[0].side >= side), default=1)
