"""A grid that is proven to have exactly one solution, or is played on its setter's word."""

from __future__ import annotations

from contextlib import suppress
from os import PathLike
from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import PuzzleError, UnknownVerdictError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.solving.verdict import only_solution
from sudoku_core.text import listed
from sudoku_core.watching import for_at_most

if TYPE_CHECKING:
    from sudoku_core.formats import Record

_SECONDS_TO_UNDERSTAND = 3


@attrs.frozen(init=False, repr=False)
class Puzzle:
    """Givens and their only solution.

    Making one is the proof: it raises a `PuzzleError` otherwise. Only `as_published` and `unproven`
    give one whose `is_proven` is false.
    """

    givens: Grid
    _solution: Grid | None = attrs.field(eq=False)
    is_proven: bool = attrs.field(eq=False)

    def __init__(self, givens: GridLike) -> None:
        grid = as_grid(givens)
        solution = only_solution(grid)
        # The solution's shape also has any rules that were guessed from drawings and prose.
        shaped = grid if solution.shape is grid.shape else solution.with_cells(grid.cells)
        self.__attrs_init__(shaped, solution, is_proven=True)

    @classmethod
    def as_published(cls, givens: GridLike) -> Puzzle:
        """Return a puzzle to play or print, even if some of its rules could not be read.

        It is proven where its verdict is known, and else `unproven`.
        """
        if isinstance(givens, Puzzle):
            return givens
        grid = as_grid(givens)
        if not grid.shape.unread:
            return cls(grid)
        with for_at_most(_SECONDS_TO_UNDERSTAND), suppress(UnknownVerdictError):
            return cls(grid)
        return cls.unproven(grid)

    @classmethod
    def unproven(cls, givens: Grid) -> Puzzle:
        """Return a puzzle with no search. Its solution is the setter's, if that fits the givens."""
        own = givens.shape.solution
        solution = givens.with_cells(own) if own and _completes(own, givens) else None
        return trusted(givens, solution, is_proven=False)

    @classmethod
    def from_file(cls, path: str | PathLike[str]) -> Puzzle:
        """Read and prove the first puzzle of a file; `read` gives all of them."""
        from sudoku_core.formats import read_records  # a game starts sooner without the readers

        return cls.from_record(next(read_records(path)))

    @classmethod
    def from_record(cls, record: Record) -> Puzzle:
        """Prove a record's grid, or raise an error that says where the record is."""
        try:
            return cls(record)
        except PuzzleError as error:
            if record.source:
                error.args = (f"{record.place}: {error}",)
            raise

    @property
    def has_solution(self) -> bool:
        """Whether its solution is known, as that of a proven puzzle always is."""
        return self._solution is not None

    @property
    def solution(self) -> Grid:
        """The full grid. If it is not known, this raises `UnknownVerdictError`."""
        if self._solution is None:
            unread = self.shape.unread
            doubt = f"the solution is not known: {listed(unread)} could not be read"
            raise UnknownVerdictError(doubt, unread)
        return self._solution

    @property
    def shape(self) -> Shape:
        """The puzzle's size and houses."""
        return self.givens.shape

    def __repr__(self) -> str:
        is_plain = self.shape.is_classic and self.shape.size in SIZES
        return f"Puzzle({self.givens.to_line() if is_plain else self.givens!r})"

    def __str__(self) -> str:
        return str(self.givens)

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        return self.givens.__array__(dtype)

    def _repr_svg_(self) -> str:
        return self.givens._repr_svg_()


def proven(givens: Grid, solution: Grid) -> Puzzle:
    """Return a puzzle that was proven before, with no search. Only the solution is checked."""
    if solution.shape != givens.shape or not _completes(solution.cells, givens):
        raise PuzzleError("the solution is not that of these givens")
    if not solution.is_solved():
        raise PuzzleError("the solution does not keep the rules")
    return trusted(givens, solution)


def trusted(givens: Grid, solution: Grid | None, *, is_proven: bool = True) -> Puzzle:
    """Return a puzzle with no check at all, as when the caller has just proven it."""
    puzzle = object.__new__(Puzzle)
    puzzle.__attrs_init__(givens, solution, is_proven)
    return puzzle


def _completes(digits: tuple[int, ...], givens: Grid) -> bool:
    return all(given in (0, own) for given, own in zip(givens.cells, digits, strict=True))
