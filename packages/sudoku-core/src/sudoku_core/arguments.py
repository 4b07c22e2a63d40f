"""One kind of argument: whatever stands for a grid is turned into one here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeVar

from sudoku_core.board.shape import SMALLEST, Shape
from sudoku_core.errors import GridError, OptionError
from sudoku_core.grid import SYMBOLS, Grid
from sudoku_core.text import counted

Item = TypeVar("Item")

_DIGIT_BY_TEXT = {
    text: digit for digit, symbol in enumerate(SYMBOLS) for text in (symbol, str(digit))
} | {"": 0}


class _HasGivens(Protocol):
    @property
    def givens(self) -> Grid: ...


GridLike = Grid | _HasGivens | str | Iterable[int] | Iterable[Iterable[int]]
"""A grid, a puzzle, text in any readable format, or digits: flat, in rows or in a NumPy array."""


def as_grid(value: GridLike) -> Grid:
    """Return the grid that a value stands for, or raise `GridError` or `FormatError`."""
    if isinstance(value, Grid):
        return value
    if isinstance(value, str):
        return Grid.parse(value)
    if isinstance(givens := getattr(value, "givens", None), Grid):
        return givens
    digits: Any = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(digits, Iterable) or isinstance(digits, bytes | Mapping):
        raise GridError(
            f"expected a Grid, a Puzzle, text or rows of digits, not {type(value).__name__}"
        )
    items = list(digits)
    if items and all(isinstance(item, str) and len(item) >= SMALLEST for item in items):
        return Grid.parse("\n".join(items))
    if not any(map(_is_row, items)):
        return Grid(map(_whole, items))
    shape = Shape.of_size(len(items))
    rows = [list(row) if _is_row(row) else [row] for row in items]
    for number, row in enumerate(rows, 1):
        if len(row) != shape.size:
            raise GridError(f"row {number} has {counted(len(row), 'cell')}, expected {shape.size}")
    return Grid((_whole(digit) for row in rows for digit in row), shape)


def several(grids: Iterable[Item]) -> Iterable[Item]:
    """Return an argument that stands for many grids, or raise `OptionError` if it is only one."""
    if isinstance(grids, str | Grid) or not isinstance(grids, Iterable):
        raise OptionError("expected several grids; put a single one in a list")
    return grids


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str)


def _whole(digit: Any) -> Any:
    """Take "5" and NumPy's 5.0 for 5, and None, "" and "." for a blank. `Grid` refuses the rest."""
    if digit is None:
        return 0
    if isinstance(digit, str):
        return _DIGIT_BY_TEXT.get(digit.strip(), digit)
    return int(digit) if isinstance(digit, float) and digit.is_integer() else digit
