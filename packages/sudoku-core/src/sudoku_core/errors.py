"""Every error that the library raises on purpose. Each one reads as a sentence for a user."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class SudokuError(Exception):
    """The base of all this library's errors."""


class GridError(SudokuError, ValueError):
    """A shape, cell, digit or grid that cannot exist."""


class FormatError(SudokuError, ValueError):
    """Input that cannot be read as a puzzle, or a grid that a format cannot hold.

    `cause` says why, and `source` and `line` (from 1) say where, when that is known.
    """

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = [self.source, None if self.line is None else f"line {self.line}"]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause


class PuzzleError(SudokuError, ValueError):
    """A grid that is not known to have exactly one solution."""


class NoSolutionError(PuzzleError):
    """A grid that cannot be completed."""


class MultipleSolutionsError(PuzzleError):
    """A grid that can be completed in more than one way."""


class UnknownVerdictError(PuzzleError):
    """A puzzle with rules that were not understood, so that its solutions cannot be counted.

    `unread` names those parts in words, and `solutions_as_read` is what the other rules give.
    """

    def __init__(
        self, message: str, unread: tuple[str, ...] = (), solutions_as_read: int | None = None
    ) -> None:
        super().__init__(message)
        self.unread = unread
        self.solutions_as_read = solutions_as_read


class TimeLimitError(SudokuError, TimeoutError):
    """Work that ran out of its `seconds`, and so has no answer."""


class OptionError(SudokuError, ValueError):
    """An argument that is none of the known choices, or is out of range."""


class GenerationError(SudokuError):
    """A request for a puzzle that cannot be met, such as an expert 4x4."""


class MoveError(SudokuError, ValueError):
    """A move that the game does not allow, such as changing a given."""


class StorageError(SudokuError):
    """Saved games that cannot be read or written."""


class PrintError(SudokuError):
    """Sheets that cannot be made as asked."""


def respelling(
    **right: str,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Make a function answer a likely but wrong keyword with the `right` one."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            for guess in kwargs:
                if guess in right:
                    raise TypeError(f"there is no argument {guess}=; write {right[guess]}=")
            return function(*args, **kwargs)

        return checked

    return decorate
