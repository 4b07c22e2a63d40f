"""What a PDF holds: numbered puzzles, with what is drawn and said of each, and their sections."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.board.squares import Square
from sudoku_core.drawing import Scene, rules_line, shown_figures
from sudoku_core.formats import Record
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing.language import Language
from sudoku_core.puzzle import Puzzle
from sudoku_core.rules import PencilMarks, variant_words


@attrs.frozen
class Numbered:
    """A puzzle with what its caption says. Its `record` may have a position to print.

    Its `level` is "" if it cannot be rated, since some of its rules were not read.
    """

    number: int
    puzzle: Puzzle
    level: str
    title: str
    record: Record | None

    @property
    def setter(self) -> str:
        return self.puzzle.shape.author

    @cached_property
    def shape(self) -> Shape:
        """The puzzle's shape, less the rules that the candidates in print stand for."""
        shape = self.puzzle.shape
        if not (self.record and self.record.candidates):
            return shape
        return attrs.evolve(shape, rules=[r for r in shape.rules if not isinstance(r, PencilMarks)])

    @property
    def kind(self) -> tuple[str, int]:
        """The variant and the size. All puzzles with a setter's own rules are of one kind."""
        shape = self.shape
        return ("custom", 9) if shape.prose else (shape.variant, shape.size)

    def rules(self, language: Language, *, always: bool = False) -> list[str]:
        """Return the paragraphs of its rules. A classic puzzle has none, unless `always`."""
        shape = self.shape
        if shape.prose:
            return [line for line in shape.prose.splitlines() if line.strip()]
        is_said = always or rules_line(shape)
        return [" ".join(map(language.rule, shape.sentences))] if is_said else []

    def question(self) -> Scene:
        shape, givens, record = self.shape, self.puzzle.givens.cells, self.record
        digits = record.entries.cells if record and record.entries else givens
        notes = record.candidates if record and record.candidates else [frozenset()] * len(givens)
        cells = zip(shape.cells, digits, map(bool, givens), notes, strict=True)
        squares = tuple(Square(*cell) for cell in cells)
        return Scene(shape=shape, squares=squares, fog=shape.fogged())

    def answer(self, *, bare: bool = False) -> Scene:
        """Show the solution, with its rules unless it is to be `bare` or fog hides them."""
        shape, givens = self.shape, self.puzzle.givens.cells
        if bare or shape.has_fog:
            shape = attrs.evolve(shape, rules=())
        cells = zip(shape.cells, self.puzzle.solution.cells, map(bool, givens), strict=True)
        squares = tuple(Square(*cell) for cell in cells)
        # Givens are shaded for a photocopier, unless a rule may shade cells.
        shaded = {} if shape.rules else {square.cell: 1.0 for square in squares if square.given}
        return Scene(shape=shape, squares=squares, heat=shaded)


class Section(NamedTuple):
    """Puzzles that start on a new page, under a name."""

    name: str
    puzzles: Sequence[Numbered]


def words_in(shape: Shape) -> str:
    """Return all that a shape's rules and drawings say."""
    figures = shown_figures(shape) if shape.rules else []
    drawn = (getattr(figure, "text", "") + getattr(figure, "label", "") for figure in figures)
    return " ".join([shape.prose, shape.variant, *shape.sentences, *drawn])


def sections_of(puzzles: Sequence[Numbered], language: Language) -> list[Section]:
    """Sort puzzles by kind, in the order first met, and by rising level. Number them again."""
    kinds = {kind: rank for rank, kind in enumerate(dict.fromkeys(own.kind for own in puzzles))}
    levels = (*DIFFICULTIES, "")

    def place(puzzle: Numbered) -> tuple[int, int]:
        return kinds[puzzle.kind], levels.index(puzzle.level)

    def section(run: list[Numbered]) -> Section:
        kind, level = run[0].kind, run[0].level
        named = kind_name(kind, language) if list(kinds) != [("", 9)] else ""
        return Section(" · ".join(filter(None, (named, level_name(level, language)))), run)

    ordered = (attrs.evolve(own, number=n) for n, own in enumerate(sorted(puzzles, key=place), 1))
    return [section(list(run)) for _, run in groupby(ordered, place)]


def kind_name(kind: tuple[str, int], language: Language) -> str:
    """Return a name such as `Classic` or `Killer + Diagonal 6x6`."""
    variant, size = kind
    names = (language.rule(variant_words(name)) for name in variant.split() or [""])
    return " + ".join(names) + (f" {size}x{size}" if size != 9 else "")


def level_name(level: str, language: Language) -> str:
    return level and language(level.capitalize())
