"""An immutable grid of digits, the rules that it can keep or break, and what may stand for one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, Protocol, TypeVar

import attrs

from sudoku_core.board.cell import Cell, CellLike, as_cell
from sudoku_core.board.shape import SIZES, SMALLEST, House, Rule, Shape, is_distinct, layout
from sudoku_core.errors import FormatError, GridError, OptionError
from sudoku_core.notation import FROM_TEXT, TO_TEXT
from sudoku_core.notation import SYMBOLS as SYMBOLS
from sudoku_core.text import counted, listed, printable, sentence

Item = TypeVar("Item")

_DIGIT_BY_TEXT = {text: at for at, symbol in enumerate(SYMBOLS) for text in (symbol, str(at))}
_SHAPE_BY_CELL_COUNT = {size * size: Shape.of_size(size) for size in SIZES}


@attrs.frozen
class Conflict:
    """A digit that stands more than once in a house."""

    digit: int
    house: House
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.digit} is repeated in {self.house}, at {listed(self.cells)}"


@attrs.frozen
class Violation:
    """A broken rule: what is wrong, in words, and the cells whose digits break it."""

    text: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return self.text


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Grid:
    """Digits in reading order, 0 for a blank, on a `shape` that has the houses and the rules.

    With no shape, the number of cells tells a classic 4x4, 6x6 or 9x9. A grid is always
    well-formed, but its digits may break the rules. Text is read as `Grid.parse` reads it.
    `grid[row, col]` counts from 0, and `grid["r1c1"]` from 1.
    """

    cells: tuple[int, ...]
    shape: Shape

    def __init__(self, cells: Iterable[int] | str, shape: Shape | None = None) -> None:
        if isinstance(cells, str):
            cells, own = _parsed(cells, getattr(shape, "size", None))
            shape = shape or own
        try:
            digits = tuple(cells)
        except TypeError:  # a grid, a puzzle or a record
            grid = as_grid(cells)
            digits, shape = grid.cells, shape or grid.shape
        if shape is None:
            if not (shape := _SHAPE_BY_CELL_COUNT.get(len(digits))):
                counts = listed(_SHAPE_BY_CELL_COUNT, "or")
                raise GridError(f"a grid with no shape has {counts} cells, not {len(digits)}")
        elif not isinstance(shape, Shape):
            raise GridError(f"expected a Shape, such as Shape.of_size(16), not {shape!r:.40}")
        elif len(digits) != shape.size**2:
            raise GridError(f"a {shape} grid has {shape.size**2} cells, not {len(digits)}")
        try:
            packed = bytes(digits)
        except (TypeError, ValueError):
            packed = None
        if packed is None or max(packed) > shape.size:
            for cell, digit in zip(shape.cells, digits, strict=True):
                if not (hasattr(digit, "__index__") and 0 <= digit <= shape.size):
                    wanted = f"1 to {shape.size}, or 0 for a blank"
                    raise GridError(f"{cell} holds {digit!r}; expected {wanted}")
        object.__setattr__(self, "cells", tuple(packed or digits))
        object.__setattr__(self, "shape", shape)

    def __reduce__(self) -> tuple[type[Grid], tuple[object, ...]]:
        is_plain = self.shape.is_plain and self.shape.size in SIZES
        return Grid, (self.cells, None if is_plain else self.shape)

    @classmethod
    def parse(cls, text: str) -> Grid:
        """Read one grid from text in any readable format, or raise `FormatError`."""
        if not isinstance(text, str):
            raise TypeError(f"expected the text of a grid, not {type(text).__name__}")
        return cls(text)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> Grid:
        """Read the first grid of a file, whatever its solutions; `read` gives all of them."""
        from sudoku_core.notation.files import first_puzzle

        found = first_puzzle(os.fsdecode(path))
        return cls(found.cells, found.shape)

    @classmethod
    def empty(cls, shape: Shape | None = None) -> Grid:
        """Return a grid of blanks, 9x9 unless a shape is given."""
        return cls(bytes(getattr(shape, "size", 9) ** 2), shape)

    def with_cells(self, cells: Iterable[int]) -> Grid:
        """Return a grid of other digits on the same shape."""
        return Grid(cells, self.shape)

    def with_rules(self, *rules: Rule) -> Grid:
        """Return the same digits with some more rules."""
        return Grid(self.cells, self.shape.with_rules(*rules)) if rules else self

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The digits, row by row."""
        size = self.shape.size
        return tuple(self.cells[start : start + size] for start in range(0, size * size, size))

    @property
    def filled(self) -> int:
        """The number of cells that hold a digit."""
        return len(self.cells) - self.cells.count(0)

    def __getitem__(self, cell: CellLike) -> int:
        if isinstance(cell, str):
            cell = as_cell(cell)
        elif not isinstance(cell, tuple | list) or len(cell) != 2:
            raise GridError(
                'a cell is grid[row, col], counted from 0, or grid["r1c1"], '
                f"not grid[{cell!r:.40}]; grid.rows has the rows, and grid.cells all the digits"
            )
        return self.cells[self.shape.index(*cell)]

    # Without this, Python would iterate by calling __getitem__ with 0, 1, 2...
    __iter__ = None

    def place(self, row: int, col: int, digit: int) -> Grid:
        """Return a copy with `digit` in the cell; 0 blanks it. The rules are not checked."""
        index = self.shape.index(row, col)
        return self.with_cells((*self.cells[:index], digit, *self.cells[index + 1 :]))

    def fits_row(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's row holds `digit`."""
        return self._fits(row, col, digit, "row")

    def fits_column(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's column holds `digit`."""
        return self._fits(row, col, digit, "column")

    def fits_box(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's box or region holds `digit`."""
        return self._fits(row, col, digit, "box", "region")

    def _fits(self, row: int, col: int, digit: int, *kinds: str) -> bool:
        self._check(digit)
        houses = (house for house in self.shape.houses_of(row, col) if house.kind in kinds)
        others = (cell for house in houses for cell in house.cells if cell != (row, col))
        return all(self[cell] != digit for cell in others)

    def _check(self, digit: int) -> None:
        shape = self.shape
        if digit not in shape.digits:
            raise GridError(f"{digit!r} is not a digit of a {shape} grid; use 1 to {shape.size}")

    def is_valid_move(self, row: int, col: int, digit: int) -> bool:
        """Say whether `digit` would break no rule in this cell, ignoring the cell's own."""
        self._check(digit)
        return digit in self.candidates(row, col)

    def candidates(self, row: int, col: int) -> frozenset[int]:
        """Return the digits that no peer of the cell holds, and that each rule plainly allows."""
        shape = self.shape
        index = shape.index(row, col)
        if shape.rules:
            from sudoku_core.board.clues import plain_candidates

            return plain_candidates(shape, self.cells, index)
        seen = [self.cells[peer] for peer in layout(shape).peers[index]]
        return frozenset(shape.digits).difference(seen)

    def conflicts(self) -> tuple[Conflict, ...]:
        """Return every repeat: in rows, in columns, in boxes, then in cages and the like."""
        tables = layout(self.shape)
        found = []
        for house, members in tables.groups:
            digits = [self.cells[cell] for cell in members if self.cells[cell]]
            if len(set(digits)) == len(digits):
                continue
            for digit in sorted({digit for digit in digits if digits.count(digit) > 1}):
                cells = tuple(tables.cells[cell] for cell in members if self.cells[cell] == digit)
                found.append(Conflict(digit, house, cells))
        return tuple(found)

    def violations(self) -> tuple[Violation, ...]:
        """Return every broken rule: the repeats, then the others.

        A rule is broken as soon as no way to fill its own blanks would keep it.
        """
        repeats = (Violation(str(conflict), conflict.cells) for conflict in self.conflicts())
        broken: dict[str, set[Cell]] = {}
        size, indexes = self.shape.size, layout(self.shape).indexes
        for constraint in self.shape.constraints:
            if is_distinct(constraint) and len(constraint.cells) <= size:
                continue  # it is among the repeats
            if not constraint.allows([self.cells[at] for at in indexes(constraint.cells)], size):
                broken.setdefault(constraint.words, set()).update(constraint.cells)
        return (*repeats, *(self._violation(words, cells) for words, cells in broken.items()))

    def _violation(self, words: str, cells: set[Cell]) -> Violation:
        filled = tuple(sorted(cell for cell in cells if self[cell]))
        if not filled:
            return Violation(f"no digits can keep a rule: {printable(words)}", tuple(sorted(cells)))
        if len(filled) > 2:
            culprits = f"the digits in {listed(filled)}"
        else:
            culprits = listed(f"the {self[cell]} in {cell}" for cell in filled)
        breaks = "breaks" if len(filled) == 1 else "break"
        return Violation(f"{culprits} {breaks} a rule: {printable(words)}", filled)

    def is_valid(self) -> bool:
        """Say whether no rule is broken. A valid grid may still have no solution."""
        return not self.violations()

    def is_full(self) -> bool:
        """Say whether every cell holds a digit."""
        return 0 not in self.cells

    def is_solved(self) -> bool:
        """Say whether the grid is full and valid."""
        return self.is_full() and self.is_valid()

    def to_line(self) -> str:
        """Return the digits as one line, with `.` for a blank and `A` to `G` for 10 to 16.

        The line does not hold the rules.
        """
        return bytes(self.cells).translate(TO_TEXT).decode("ascii")

    def __repr__(self) -> str:
        if self.shape == _SHAPE_BY_CELL_COUNT.get(len(self.cells)):
            return f"Grid.parse({self.to_line()!r})"
        return f"Grid({list(self.cells)}, {self.shape!r})"

    def __str__(self) -> str:
        """Return the rows, and under them any regions and rules."""
        from sudoku_core.notation.grids import in_rows

        lines = in_rows(self.to_line(), self.shape)
        if self.shape.regions:
            labels = ("-" if own is None else chr(ord("a") + own) for own in self.shape.regions)
            lines += ["", "Regions:", *in_rows("".join(labels), self.shape)]
        if self.shape.rules:
            lines += ["", *_rule_lines(self.shape)]
        return "\n".join(lines).rstrip()

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        """Give NumPy the rows. Only NumPy calls this, so it is there to import."""
        return import_module("numpy").array(self.rows, dtype=dtype)

    def _repr_svg_(self) -> str:
        from sudoku_core.drawing.svg import whole_svg

        return whole_svg(self)


def rule_words(rule: Rule, shape: Shape) -> str:
    """Return what one of a shape's rules demands and where: `the cage at r1c1 must add up to 9`."""
    constraints = list(rule.constraints(shape))
    if constraints and hasattr(rule, "cells"):
        telling = [own for own in constraints if not is_distinct(own)] or constraints
        return printable(telling[-1].words)
    if len({constraint.words for constraint in constraints}) == 1:
        return printable(constraints[0].words)
    words = printable(rule.description or rule.name).rstrip(".")
    return words[:1].lower() + words[1:]


def _rule_lines(shape: Shape) -> list[str]:
    """Return a line for each rule with its cells, then the setter's words and what was not read."""
    lines = []
    for rule in shape.as_read.rules:
        words, cells = sentence(rule_words(rule, shape)), [*map(str, getattr(rule, "cells", ()))]
        names_all = all(cell in words for cell in cells)
        lines.append(words if names_all else f"{words} ({' '.join(cells)})")
    lines += [printable(line) for line in shape.prose.splitlines()]
    return lines + [f"Not read: {listed(shape.unread)}."] * bool(shape.unread)


class _Puzzle(Protocol):
    @property
    def givens(self) -> Grid: ...


class _Record(Protocol):
    @property
    def grid(self) -> Grid | None: ...


GridLike = Grid | _Puzzle | _Record | str | Iterable[int] | Iterable[Iterable[int]]
"""A grid, a puzzle, a record, text in any format, or digits: flat, in rows or in an array."""


def as_grid(value: GridLike) -> Grid:
    """Return the grid that a value stands for, or raise `GridError` or `FormatError`."""
    if isinstance(value, Grid):
        return value
    if isinstance(value, str):
        return Grid(value)
    if isinstance(grid := getattr(value, "givens", None) or getattr(value, "grid", None), Grid):
        return grid
    if hasattr(value, "grid") and hasattr(value, "error"):
        raise value.error or FormatError("no puzzle found")
    if isinstance(value, os.PathLike):
        raise GridError(_about_path(value))
    digits = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(digits, Iterable) or isinstance(digits, bytes | Mapping):
        kind = type(value).__name__
        raise GridError(f"expected a Grid, a Puzzle, a Record, text or digits, not {kind}")
    return _of_digits(list(digits))


def _of_digits(items: list[Any]) -> Grid:
    """Return the grid of some lines of text, of digits in reading order, or of rows."""
    if items and all(isinstance(item, str) and len(item) >= SMALLEST for item in items):
        return Grid("\n".join(items))
    if not any(map(_is_row, items)):
        return Grid(map(_digit, items))
    shape = Shape.of_size(len(items))
    rows = [list(row) if _is_row(row) else [row] for row in items]
    for number, row in enumerate(rows, 1):
        if len(row) != shape.size:
            raise GridError(f"row {number} has {counted(len(row), 'cell')}, expected {shape.size}")
    return Grid((_digit(digit) for row in rows for digit in row), shape)


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str)


def _digit(digit: Any) -> Any:
    """Take "5" and NumPy's 5.0 for 5, and None, "" and "." for a blank. `Grid` refuses the rest."""
    if isinstance(digit, str | None):
        return _DIGIT_BY_TEXT.get((digit or "").strip() or ".", digit)
    return int(digit) if isinstance(digit, float) and digit.is_integer() else digit


def several(grids: Iterable[Item]) -> Iterable[Item]:
    """Return an argument that stands for many grids, or raise `OptionError` if it is only one."""
    if isinstance(grids, os.PathLike) or (isinstance(grids, str) and _is_path(grids)):
        raise OptionError(_about_path(grids))
    if isinstance(grids, str | Grid) or not isinstance(grids, Iterable):
        raise OptionError("expected several grids; put a single one in a list")
    return grids


def _is_path(text: str) -> bool:
    """Say whether text that is no puzzle was meant as the name of a file."""
    return bool(re.fullmatch(r"[^\n?#=]{0,200}\w\.[A-Za-z]\w{1,9}", text)) or os.path.lexists(text)


def _about_path(path: object) -> str:
    return (
        f"{str(path)!r} is a path, not a puzzle; Grid.from_file(path) reads a file's first puzzle, "
        "and read(path) all of them"
    )


def _parsed(text: str, size: int | None) -> tuple[bytes, Shape]:
    shape = _SHAPE_BY_CELL_COUNT.get(len(text))
    if shape and not text.strip("0" + SYMBOLS[: shape.size + 1]):  # as most are
        return text.encode().translate(FROM_TEXT), shape
    from sudoku_core.notation.files import only_puzzle

    try:
        found = only_puzzle(text, size)
    except FormatError:
        if _is_path(text):
            raise FormatError(_about_path(text)) from None
        raise
    return found.cells, found.shape
