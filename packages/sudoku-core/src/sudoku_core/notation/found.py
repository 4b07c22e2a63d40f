"""What every reader gives and every writer takes: a puzzle as plain cells and a shape."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import Any, NamedTuple, Self

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.notation import SYMBOLS, TO_TEXT
from sudoku_core.notation.names import Holds, holds_of

LINE_BYTES = 82
"""The length of a 9x9's line, with its end."""
CLASSIC = Shape()

_FROM_TEXT = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))
_CELL_OR_END = bytes(
    byte if byte in b".123456789" else ord("." if byte == ord("0") else "\n") for byte in range(256)
)


class Tie(Enum):
    """How a grid stands to its neighbours."""

    TABLE = auto()  # it may be the solution, mask, regions or progress of the one before
    LISTED = auto()  # it has a line to itself, and in a list every line is a record
    APART = auto()  # its format, or a comment, says that it is a puzzle in its own right
    COMPANION = auto()  # it belongs to the one before, and is no record
    CAGES = auto()  # it has a killer's cages, whose givens may stand before or after it
    STATEMENT = auto()  # it is no grid, but its `columns` say more about one


class Found(NamedTuple):
    """A puzzle, or else the `cause` of a fault. `line` is where it starts, or the fault is."""

    cells: bytes = b""
    shape: Shape = CLASSIC
    cause: str = ""
    title: str = ""
    notice: str = ""
    line: int = 0
    # Every line that it was read from.
    span: range = range(0)
    tie: Tie = Tie.TABLE
    # The givens with a player's entries, and the digits that each cell lists, if any.
    placed: bytes = b""
    candidates: tuple[frozenset[int], ...] = ()
    # The cells as they were written. They may be a map of regions, or what is left of a puzzle.
    rows: Sequence[Sequence[str]] = ()
    # Its row of a table, and the name of the column that holds the puzzle.
    columns: Mapping[str, Any] = {}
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

    def noting(self, notice: str) -> Found:
        """Return it with a further notice, unless that is empty."""
        if not notice:
            return self
        return self._replace(notice=f"{self.notice}; {notice}" if self.notice else notice)

    def spoilt(self, cause: str) -> Found:
        """Return a fault in its place."""
        return self._replace(cells=b"", cause=cause)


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
        if self.solutions or columns:
            authors = (own for name, own in columns.items() if holds_of(name) is Holds.AUTHOR)
            solution = self.solutions[cells]
            solution = solution.translate(_FROM_TEXT) if solution.isdigit() else b""
            shape = shape.credited(str(next(authors, None) or ""), solution)
        return Found(
            *(self.data[cells].translate(_FROM_TEXT), shape),
            title=self.titles[at] if self.titles else "",
            line=line,
            span=range(line, line + 1),
            tie=Tie.APART if columns else Tie.LISTED,
            columns=columns,
            puzzle_column=self.puzzle_column,
        )


Item = Found | Run


def each_found(item: Item) -> Iterator[Found]:
    """Yield each puzzle of a run, or else the item itself."""
    return map(item.found, range(len(item))) if isinstance(item, Run) else iter([item])


def is_bare(text: str) -> bool:
    """Say whether `text` is a 9x9 in its commonest form: 81 digits and dots."""
    return len(text) == 81 and not text.strip(".0123456789")


def packed(text: str, count: int) -> bytes:
    """Return a run's data for `count` lines, as far as they are bare."""
    data = text.encode("ascii", "replace").translate(_CELL_OR_END)
    if text[81::LINE_BYTES] == "\n" * count and (len(data), data.count(b"\n")) == (
        count * LINE_BYTES,
        count,
    ):
        return data
    bare = [*takewhile(is_bare, text.split("\n", count)[:count])]
    return packed("\n".join([*bare, ""]), len(bare))


def run_of(puzzles: Sequence[str], solutions: Sequence[str]) -> tuple[bytes, bytes]:
    """Return a run's data and solutions, as far as the puzzles are bare and the solutions full."""
    data, text = packed("\n".join([*puzzles, ""]), len(puzzles)), "\n".join([*solutions, ""])
    if "." in text or "0" in text or text[81::LINE_BYTES] != "\n" * len(solutions):
        full = takewhile(lambda own: len(own) == 81 and not own.strip(SYMBOLS[1:10]), solutions)
        text = "\n".join([*full, ""])
    size = min(len(data), len(text)) if solutions else len(data)
    return data[:size], text[:size].encode("ascii", "replace")
