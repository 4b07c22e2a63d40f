"""A grid that is proven to have exactly one solution."""

from __future__ import annotations

from os import PathLike

import attrs

from sudoku_core.errors import FormatError, MultipleSolutionsError, PuzzleError
from sudoku_core.formats import Record, read_records
from sudoku_core.grid import Grid
from sudoku_core.shape import Shape
from sudoku_core.solving.single import no_solution, search


@attrs.frozen(init=False, repr=False)
class Puzzle:
    """Givens and their only solution.

    Making one is the proof: it raises `NoSolutionError` or `MultipleSolutionsError` otherwise.
    """

    givens: Grid
    solution: Grid = attrs.field(init=False, eq=False)

    def __init__(self, givens: Grid | str) -> None:
        grid = Grid.parse(givens) if isinstance(givens, str) else givens
        count, solution = search(grid, limit=2)
        if solution is None:
            raise no_solution(grid)
        if count > 1:
            raise MultipleSolutionsError("the puzzle has more than one solution")
        object.__setattr__(self, "givens", grid)
        object.__setattr__(self, "solution", solution)

    @classmethod
    def from_file(cls, path: str | PathLike[str]) -> Puzzle:
        """Read and prove the first puzzle of a file; `read` gives all of them."""
        return cls.from_record(next(read_records(path)))

    @classmethod
    def from_record(cls, record: Record) -> Puzzle:
        """Prove a record's grid, or raise an error that says where the record is."""
        if record.grid is None:
            raise record.error or FormatError("no puzzle found", record.source, record.line)
        try:
            return cls(record.grid)
        except PuzzleError as error:
            place = f"{record.source}, line {record.line}: " if record.source else ""
            raise type(error)(f"{place}{error}") from None

    @property
    def shape(self) -> Shape:
        """The puzzle's size and houses."""
        return self.givens.shape

    def __repr__(self) -> str:
        return f"Puzzle({self.givens.to_line()!r})"

    def __str__(self) -> str:
        return str(self.givens)

    def _repr_svg_(self) -> str:
        return self.givens._repr_svg_()
