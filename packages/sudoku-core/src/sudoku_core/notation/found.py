"""What every reader gives and every writer takes: a puzzle as plain cells and a shape."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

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
    key: str = "puzzle"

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


class Run(NamedTuple):
    """Consecutive lines with a classic 9x9 each, kept in bulk for speed.

    `data` has 81 characters and a newline for each puzzle, and so has `solutions` if the lines give
    those. `titles` and each of the `columns` have a value for each puzzle.
    """

    data: bytes
    line: int = 1
    titles: Sequence[str] = ()
    solutions: bytes = b""
    columns: Mapping[str, Sequence[Any]] = {}
    key: str = "puzzle"

    @property
    def length(self) -> int:
        """The number of puzzles."""
        return len(self.data) // LINE_BYTES

    def part(self, start: int, stop: int) -> Run:
        """Return the puzzles from `start` up to `stop`, counted from 0."""
        if start == 0 and stop >= max(self.length, len(self.columns.get(self.key, ()))):
            return self
        lines = slice(start * LINE_BYTES, stop * LINE_BYTES)
        titles = self.titles and Later(lambda: self.titles[start:stop])
        columns = {name: own[start:stop] for name, own in self.columns.items()}
        return Run(
            self.data[lines], self.line + start, titles, self.solutions[lines], columns, self.key
        )

    def found(self, at: int) -> Found:
        """Return one puzzle as the other readers give theirs."""
        cells, line, shape = slice(at * LINE_BYTES, at * LINE_BYTES + 81), self.line + at, CLASSIC
        columns = {name: own[at] for name, own in self.columns.items()}
        if self.solutions or columns:
            authors = (own for name, own in columns.items() if holds_of(name) is Holds.AUTHOR)
            author = next((own for own in authors if isinstance(own, str)), "")
            shape = shape.credited(author, self.solutions[cells].translate(_FROM_TEXT))
        return Found(
            self.data[cells].translate(_FROM_TEXT),
            shape,
            title=self.titles[at] if self.titles else "",
            line=line,
            span=range(line, line + 1),
            tie=Tie.APART if columns else Tie.LISTED,
            columns=columns,
            key=self.key,
        )


Item = Found | Run


def each_found(item: Item) -> Iterator[Found]:
    """Yield each puzzle of a run, or else the item itself."""
    return map(item.found, range(item.length)) if isinstance(item, Run) else iter([item])


def is_bare(text: str) -> bool:
    """Say whether `text` is a 9x9 in its commonest form: 81 digits and dots."""
    return len(text) == 81 and not text.strip(".0123456789")


def packed(text: str, count: int) -> bytes:
    """Return a run's data for `count` lines, as far as they are bare."""
    data = text.encode("ascii", "replace").translate(_CELL_OR_END)
    is_even = len(data) == count * LINE_BYTES and text[81::LINE_BYTES] == "\n" * count
    if is_even and data.count(b"\n") == count:
        return data
    bare = [*takewhile(is_bare, text.split("\n", count)[:count])]
    return packed("\n".join([*bare, ""]), len(bare))


def run_of(puzzles: Sequence[str], solutions: Sequence[str], line: int) -> Run:
    """Return the puzzles as far as they are bare, and as far as any solutions are full grids."""
    data, solved = (packed("\n".join([*own, ""]), len(own)) for own in (puzzles, solutions))
    size = min(len(data), len(solved)) if solutions else len(data)
    if (blank := solved.find(b".", 0, size)) >= 0:
        size = blank - blank % LINE_BYTES
    return Run(data[:size], line, solutions=solved[:size])


class Later(Sequence[str]):
    """A list of a run's titles that is made on first use, as many commands never ask."""

    def __init__(self, make: Callable[[], Sequence[str]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> Sequence[str]:
        return self._make()

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __getitem__(self, at: Any) -> Any:
        return self._items[at]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._items,)
