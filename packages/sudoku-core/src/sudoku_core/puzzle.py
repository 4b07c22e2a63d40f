"""A grid that is proven to have exactly one solution."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core.arguments import GridLike, as_grid
from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError, PuzzleError
from sudoku_core.grid import Grid
from sudoku_core.solving.single import only_solution

if TYPE_CHECKING:
    from sudoku_core.formats import Record


@attrs.frozen(init=False, repr=False)
class Puzzle:
    """Givens and their only solution.

    Making one is the proof: it raises `NoSolutionError` or `MultipleSolutionsError` otherwise.
    """

    givens: Grid
    solution: Grid = attrs.field(init=False, eq=False)

    def __init__(self, givens: GridLike) -> None:
        grid = as_grid(givens)
        object.__setattr__(self, "givens", grid)
        object.__setattr__(self, "solution", only_solution(grid))

    @classmethod
    def from_file(cls, path: str | PathLike[str]) -> Puzzle:
        """Read and prove the first puzzle of a file; `read` gives all of them."""
        from sudoku_core.formats import read_records  # a game starts sooner without the readers

        return cls.from_record(next(read_records(path)))

    @classmethod
    def from_record(cls, record: Record) -> Puzzle:
        """Prove a record's grid, or raise an error that says where the record is."""
        if record.grid is None:
            raise record.error or FormatError("no puzzle found", record.source, record.line)
        try:
            return cls(record.grid)
        except PuzzleError as error:
            place = f"{record.place}: " if record.source else ""
            raise type(error)(f"{place}{error}") from None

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
    digits = zip(givens.cells, solution.cells, strict=False)
    if solution.shape != givens.shape or any(given not in (0, own) for given, own in digits):
        raise PuzzleError("the solution is not that of these givens")
    if not solution.is_solved():
        raise PuzzleError("the solution does not keep the rules")
    puzzle = object.__new__(Puzzle)
    object.__setattr__(puzzle, "givens", givens)
    object.__setattr__(puzzle, "solution", solution)
    return puzzle


def as_puzzle(puzzle: Puzzle | GridLike) -> Puzzle:
    """Return a puzzle as it is, or prove that a grid in any form is one."""
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
