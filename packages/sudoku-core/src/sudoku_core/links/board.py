"""What the three formats share: finding the grid on a canvas, its solution, fog and colours."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product, starmap
from operator import index
from typing import Any, NamedTuple

from sudoku_core.board import figures
from sudoku_core.board.cell import LARGEST, Cell, CellsLike, as_cells
from sudoku_core.board.figures import Border, Figure, Patch, Path, Point, SetterFigure, Text, middle
from sudoku_core.board.shape import SMALLEST, Rule, Shape, unsupported
from sudoku_core.errors import FormatError
from sudoku_core.rules.remarks import Fog, around

MISSHAPEN = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError)
"""What Python raises when data has another form than its reader takes for granted."""

_NOTE = re.compile(r"([a-z]{4,}):\s*(\S.*)", re.DOTALL)
_WIDEST_RING = 8  # cells, on both sides together
_FURTHEST = 200  # cells


class Published(NamedTuple):
    """A puzzle: its givens in reading order, 0 for a blank, on a shape that holds all the rest."""

    shape: Shape
    cells: tuple[int, ...]
    title: str = ""


class Canvas:
    """The cells that a setter draws on. The grid is all of them, or stands inside a ring of clues.

    `regions` are lists of the canvas's cells, and `solution` has a value for each, if there is one.
    `borders` draw the cells of the ring, and the regions that are no houses.
    A canvas with no grid that a `Shape` can hold raises `FormatError`.
    """

    def __init__(
        self, height: int, width: int, regions: Iterable[Iterable[Any]], solution: Sequence[Any]
    ) -> None:
        self.height, self.width = height, width
        groups = list(filter(None, dict.fromkeys(frozenset(as_cells(own)) for own in regions)))
        values = list(map(number, solution)) if len(solution) == height * width else []
        self.size, self.top, self.left = self._find_grid(groups, values)
        self.bare = Shape.of_size(self.size)
        self.holds = self.bare.holds
        whole = list(starmap(self.cell, product(range(height), range(width))))
        digits = [own for cell, own in zip(whole, values, strict=False) if self.holds(cell)]
        if not {None, *self.bare.digits}.issuperset(digits):
            raise other_digits(self.size)
        self.solution = () if None in digits else tuple(filter(None, digits))  # None is unchecked
        if any(self.repeats(house.cells) for house in self.bare.houses[: 2 * self.size]):
            raise FormatError("a puzzle whose digits repeat in a row or column is not supported")
        self.ring = [cell for cell in whole if not self.holds(cell)]
        self.borders: list[SetterFigure] = [
            Patch(middle(cell), 1, 1, role="#c8c8c8", border=0.01) for cell in self.ring
        ]
        self.regions: dict[Cell, int] = {}
        for at, group in enumerate(groups):
            cells = self.cells(group)
            is_whole = len(cells) == self.size and self.holds(*cells)
            if is_whole and self.regions.keys().isdisjoint(cells) and not self.repeats(cells):
                self.regions |= dict.fromkeys(cells, at)
            elif any(map(self.holds, cells)):
                self.borders.append(Border(cells, width=0.045, inset=0, dashed=False, layer="over"))

    def _find_grid(
        self, groups: list[frozenset[Cell]], solution: list[int | None]
    ) -> tuple[int, int, int]:
        """Return the side of the grid, and the row and column of its first cell."""
        height, width = self.height, self.width
        may_fit = SMALLEST <= min(height, width) <= max(height, width) <= 4 * LARGEST
        tiled = list(_tiled_squares(groups, height, width)) if may_fit else []
        if len(tiled) > 1:
            raise FormatError("boards of several grids, such as a Samurai, are not supported")
        if tiled and max(height, width) - tiled[0][0] <= _WIDEST_RING:
            return tiled[0]
        if height != width or not may_fit:
            raise FormatError(f"a board of {height} rows and {width} columns is not supported")
        if height > LARGEST:
            raise FormatError(unsupported(height))
        if any(height < len(group) <= LARGEST for group in groups):
            raise other_digits(height)
        if height > 9 and not (solution and all(solution)):
            raise FormatError("a board whose regions do not fill a square grid is not supported")
        return height, 0, 0

    def repeats(self, cells: Sequence[Cell]) -> bool:
        """Say whether there is a solution, and it has a digit twice in these cells."""
        digits = {self.solution[row * self.size + col] for row, col in cells if self.solution}
        return 0 < len(digits) < len(cells)

    def cell(self, row: int, col: int) -> Cell:
        """Return a cell of the canvas as the grid counts it."""
        if max(abs(index(row)), abs(index(col))) > _FURTHEST:
            raise ValueError(f"{row}, {col} is no cell")
        return Cell(row - self.top, col - self.left)

    def cells(self, cells: CellsLike) -> list[Cell]:
        """Return some cells of the canvas as the grid counts them."""
        return list(starmap(self.cell, as_cells(cells)))

    def point(self, x: float, y: float) -> Point:
        """Return a point of the canvas as the grid counts it."""
        return float(x) - self.left, float(y) - self.top

    def givens(self, values: Sequence[Any]) -> tuple[tuple[int, ...], list[SetterFigure]]:
        """Return the grid's givens, and as figures the other values that are printed in cells."""
        digits, printed = [0] * self.size**2, list[SetterFigure]()
        for place, value in enumerate(values):
            cell, digit = self.cell(*divmod(place, self.width)), number(value)
            is_digit = digit is not None and (digit <= self.size or str(value).isdecimal())
            if is_digit and self.holds(cell):
                if digit not in self.bare.digits:
                    raise other_digits(self.size)
                digits[self.bare.index(*cell)] = digit or 0
            elif words(value):
                printed.append(Text(middle(cell), words(value), size=0.7))
        return tuple(digits), printed

    def fog(self, lit: Sequence[Cell], triggers: Iterable[Sequence[Iterable[Cell]]] = ()) -> Fog:
        """Return fog over the grid. The cells are counted as the grid's, and may lie outside it."""
        if not set(self.ring) <= set(lit):  # to clear it, a player would write in the ring
            raise FormatError("fog over a ring of cells round the grid is not supported")
        inside = [[list(filter(self.holds, cells)) for cells in pair] for pair in triggers]
        return Fog(set(lit) & set(self.bare.cells), [(cause, effect) for cause, effect in inside])

    def shape(self, rules: Iterable[Rule], author: str = "") -> Shape:
        """Return the grid's shape."""
        regions = map(self.regions.get, self.bare.cells)
        shape = Shape.of_size(self.size, regions=regions, rules=rules)
        return shape.credited(author, self.solution)


def _tiled_squares(
    groups: list[frozenset[Cell]], height: int, width: int
) -> Iterator[tuple[int, int, int]]:
    """Yield the side, top and left of each square that regions as large as its side fill.

    One of them may be missing, since the rows and the others imply it.
    """
    for size in {len(group) for group in groups} & set(range(SMALLEST, LARGEST + 1)):
        alike = [group for group in groups if len(group) == size][: 4 * LARGEST]
        for top, left in product(range(height - size + 1), range(width - size + 1)):
            square = set(product(range(top, top + size), range(left, left + size)))
            if len(set().union(*filter(square.issuperset, alike))) >= size * (size - 1):
                yield size, top, left


def other_digits(size: int) -> FormatError:
    """Return the error for a puzzle that is not filled with its grid's own digits."""
    return FormatError(f"{size}x{size} grids with other digits than 1 to {size} are not supported")


def number(value: object) -> int | None:
    """Return the whole number that a value is or spells, with letters from 10 up, or else None."""
    if value is None or (type(value) is int and 0 <= value < 10**9):  # as most are
        return value
    text = words(value).removesuffix(".0")
    if text.isascii() and text.isdecimal() and len(text) < 10:
        return int(text)
    return int(text, 36) if re.fullmatch("[a-zA-Z]", text) else None


def words(value: object) -> str:
    """Return a title, a label or a setter's rules as text. A list is its lines."""
    if isinstance(value, list):
        return "\n".join(words(line) for line in value if not isinstance(line, list)).strip()
    is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
    return str(value).encode("utf-8", "replace").decode().strip() if is_text else ""


def notes_in(cages: Iterable[Any]) -> dict[str, Any]:
    """Return the title, rules and so on that are kept in cages, as in `rules: No repeats`."""
    about: dict[str, Any] = {}
    for cage in cages:
        if match := _NOTE.match(words(cage.get("value"))):
            name, text = match[1], match[2].replace("\\n", "\n")
            adds = name in ("rules", "foglight") and name in about
            about[name] = f"{about[name]}\n{text}" if adds else text
    return about


def is_undrawn(label: str) -> bool:
    """Say whether a cage with this label is only a place for a note, or for a light in the fog."""
    return label.upper() in ("FOW", "FOGLIGHT") or bool(_NOTE.match(label))


def fog_in(canvas: Canvas, data: Mapping[str, Any], cages: list[Any]) -> Iterator[Rule]:
    """Yield any fog. SudokuPad and f-puzzles spell it alike, in keys or in labelled cages."""

    def under(key: str, label: str) -> list[Cell]:
        own = (cage.get("cells") for cage in cages if words(cage.get("value")).upper() == label)
        return [cell for cells in (data.get(key), *own) for cell in canvas.cells(cells or ())]

    def spelt(text: object) -> list[Cell]:
        return canvas.cells(re.findall(r"(?i)r\d\d?c\d\d?", words(text)))

    note = notes_in(cages).get("foglight")
    lit = [*around(under("fogofwar", "FOW")), *under("foglight", "FOGLIGHT"), *spelt(note)]
    triggers = [
        (spelt(own["trigger"]["cell"]), spelt(own["effect"]["cells"]))
        for own in data.get("triggereffect") or ()
        if (own["trigger"]["type"], own["effect"]["type"]) == ("cellvalue", "foglight")
    ]
    if lit or triggers or note or "foglight" in data:
        yield canvas.fog(lit, triggers)


def drawn(draw: Callable[[Any], Iterable[SetterFigure]], parts: object) -> Iterator[SetterFigure]:
    """Yield the figures of a list's parts. As in a browser, a malformed part shows nothing."""
    for part in parts if isinstance(parts, list) else ():
        with suppress(*MISSHAPEN):
            yield from list(draw(part))


def as_setters(shown: Iterable[Figure]) -> Iterator[SetterFigure]:
    """Yield a rule's figures as a setter would draw them, in the colours of a light window."""
    from sudoku_core.drawing import INKS  # few puzzles need the drawing to be read

    for figure in shown:
        name = figure.role.partition(":")[0]
        role = INKS["light"][name]
        match figure:
            case figures.Line() | figures.Arrow():
                head = 0.2 * isinstance(figure, figures.Arrow)
                yield Path(figure.points, role, figure.width, head=head)
            case figures.Dot(at=at, radius=radius, hollow=hollow, inside=inside):
                fill = role if not hollow else INKS["light"][inside] if inside else ""
                # SudokuPad makes a ring a hairline, which needs the darker of the two shades.
                edge = min(role, INKS["dark"][name]) if hollow else role
                yield Patch(at, 2 * radius, 2 * radius, fill, edge, rounding=radius, layer="over")
            case figures.Label(at=at, text=text, size=size):
                yield Text(at, text, role, size)
            case figures.Tint(cells=cells, inset=inset):
                yield from (Patch(middle(own), 1 - 2 * inset, 1 - 2 * inset, role) for own in cells)
            case figures.Outline(cells=cells):
                yield Border(cells, role=role)
            case _:
                yield figure
