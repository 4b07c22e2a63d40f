"""Arguments as people give them: whatever stands for a grid, and first guesses at keywords."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, ParamSpec, Protocol, TypeVar, cast

from sudoku_core.board.shape import SMALLEST, Shape
from sudoku_core.errors import FormatError, GridError, OptionError
from sudoku_core.grid import SYMBOLS, Grid, about_path, is_path
from sudoku_core.text import counted

Item = TypeVar("Item")
Arguments = ParamSpec("Arguments")

_DIGIT_BY_TEXT = {
    text: digit for digit, symbol in enumerate(SYMBOLS) for text in (symbol, str(digit))
} | {"": 0}


class _HasGivens(Protocol):
    @property
    def givens(self) -> Grid: ...


class _Record(Protocol):
    @property
    def grid(self) -> Grid | None: ...

    @property
    def error(self) -> FormatError | None: ...


GridLike = Grid | _HasGivens | _Record | str | Iterable[int] | Iterable[Iterable[int]]
"""A grid, a puzzle, a record, text in any format, or digits: flat, in rows or in an array."""


def as_grid(value: GridLike) -> Grid:
    """Return the grid that a value stands for, or raise `GridError` or `FormatError`."""
    if isinstance(value, Grid):
        return value
    if isinstance(value, os.PathLike):
        raise GridError(about_path(str(value)))
    if isinstance(value, str):
        return Grid(value)
    if isinstance(givens := getattr(value, "givens", None), Grid):
        return givens
    if hasattr(value, "grid") and hasattr(value, "error"):
        record = cast(_Record, value)
        if record.grid is None:
            raise record.error or FormatError("no puzzle found")
        return record.grid
    return _of_digits(value)


def _of_digits(value: Any) -> Grid:
    digits = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(digits, Iterable) or isinstance(digits, bytes | Mapping):
        raise GridError(
            f"expected a Grid, a Puzzle, a Record, text or digits, not {type(value).__name__}"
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
    if isinstance(grids, os.PathLike) or (isinstance(grids, str) and is_path(grids)):
        raise OptionError(about_path(str(grids)))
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


def respelling(
    **right: str,
) -> Callable[[Callable[Arguments, Item]], Callable[Arguments, Item]]:
    """Make a function answer a likely but wrong keyword with the `right` one."""

    def decorate(function: Callable[Arguments, Item]) -> Callable[Arguments, Item]:
        @wraps(function)
        def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Item:
            for guess in kwargs:
                if guess in right:
                    name = function.__name__
                    raise TypeError(f"{name}() has no argument {guess}=; write {right[guess]}=")
            return function(*args, **kwargs)

        return checked

    return decorate
