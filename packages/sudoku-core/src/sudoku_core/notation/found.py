"""What every reader gives and every writer takes: a puzzle as plain cells and a shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import chain
from typing import Any, NamedTuple, Self

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.notation import FROM_TEXT, TO_TEXT, pattern

LINE_BYTES = 82
"""The length of a 9x9's line, with its end."""
CLASSIC = Shape()
BARE = pattern("[.0-9]{81}")  # a 9x9 in its commonest form

Said = Sequence[tuple[str, Any]]
"""What a source says about a puzzle, as names with values."""


class Tie(Enum):
    """How a grid stands to its neighbours."""

    TABLE = auto()  # it may be the solution, mask, regions or progress of the one before
    LISTED = auto()  # it has a line to itself, and in a list every line is a record
    APART = auto()  # its format, or a comment, says that it is a puzzle in its own right
    COMPANION = auto()  # it belongs to the one before, and is no record
    CAGES = auto()  # it is cages or a map, whose givens may stand before or after it
    STATEMENT = auto()  # it is no grid, but something that is `said` about one


class Found(NamedTuple):
    """A puzzle, or else the `cause` of a fault. `line` is where it starts, or the fault is."""

    cells: bytes = b""
    shape: Shape = CLASSIC
    cause: str = ""
    title: str = ""
    notice: str = ""
    line: int = 0
    span: range = range(0)  # every line that it was read from
    tie: Tie = Tie.TABLE
    placed: bytes = b""  # the givens with a player's entries
    candidates: tuple[frozenset[int], ...] = ()
    rows: Sequence[Sequence[str]] = ()  # as they were written, for they may be a map or damaged
    said: Said = ()  # it is read last, since `variant: killer` needs the cages
    columns: Mapping[str, Any] = {}  # its row of a table
    puzzle_column: str = "puzzle"

    @property
    def filled(self) -> int:
        """The number of cells that hold a digit."""
        return len(self.cells) - self.cells.count(0)

    @property
    def is_full(self) -> bool:
        """Whether it is a grid with no blank."""
        return bool(self.cells) and 0 not in self.cells

    @property
    def text(self) -> str:
        """The cells as one line."""
        return self.cells.translate(TO_TEXT).decode()

    @property
    def labels(self) -> Sequence[Any]:
        """The cells as they were written, which in a map are no digits."""
        return [*chain.from_iterable(self.rows)] or self.cells

    def noting(self, notice: str) -> Found:
        """Return it with a further notice, unless that is empty."""
        return self._replace(notice=f"{self.notice}; {notice}".lstrip("; ")) if notice else self

    def spoilt(self, cause: str) -> Found:
        """Return a fault in its place."""
        return self._replace(cells=b"", cause=cause)

    def solved_by(self, other: Found) -> Found:
        """Return it with its setter's solution, if the other is a full grid of its size."""
        fits = other.is_full and len(other.cells) == len(self.cells)
        return self._replace(shape=self.shape.credited(solution=other.cells)) if fits else self


@attrs.frozen
class Run:
    """Consecutive lines that each hold a classic 9x9, kept in bulk for speed.

    `data` has 81 characters from `.123456789` and a newline for each puzzle, as
    `sudoku_core.solving.solve_block` takes them, and `line` is the number of the first. If the
    lines give `solutions`, they are laid out likewise. `titles`, if there are any, and each of the
    `columns` have a value for each puzzle.
    """

    data: bytes
    source: str = ""
    line: int = 1
    titles: Sequence[str] = attrs.field(default=(), repr=False, eq=False)
    solutions: bytes = attrs.field(default=b"", repr=False)
    columns: Mapping[str, Sequence[Any]] = attrs.field(factory=dict, repr=False, eq=False)
    puzzle_column: str = attrs.field(default="puzzle", repr=False)
    setter_column: str = attrs.field(default="", repr=False)

    def __len__(self) -> int:
        return len(self.data) // LINE_BYTES

    def part(self, start: int, stop: int) -> Self:
        """Return the puzzles from `start` up to `stop`, counted from 0."""
        lines = slice(start * LINE_BYTES, stop * LINE_BYTES)
        return attrs.evolve(
            self,
            data=self.data[lines],
            line=self.line + start,
            titles=self.titles[start:stop],
            solutions=self.solutions[lines],
            columns={name: own[start:stop] for name, own in self.columns.items()},
        )

    def found(self, at: int) -> Found:
        """Return one puzzle as the other readers give theirs."""
        cells, line, shape = slice(at * LINE_BYTES, at * LINE_BYTES + 81), self.line + at, CLASSIC
        columns = {name: own[at] for name, own in self.columns.items()}
        if self.solutions or self.setter_column:
            setter = str(columns.get(self.setter_column) or "") if self.setter_column else ""
            solution = self.solutions[cells]
            shape = shape.credited(setter, solution.translate(FROM_TEXT) * solution.isdigit())
        return Found(
            self.data[cells].translate(FROM_TEXT),
            shape,
            title=self.titles[at] if self.titles else "",
            line=line,
            span=range(line, line + 1),
            tie=Tie.APART if columns else Tie.LISTED,
            columns=columns,
            puzzle_column=self.puzzle_column,
        )


Item = Found | Run


def each_found(items: Iterable[Item]) -> Iterator[Found]:
    """Yield each puzzle of a run, and any other item itself."""
    for item in items:
        yield from map(item.found, range(len(item))) if isinstance(item, Run) else [item]
