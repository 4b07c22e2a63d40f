"""The parts of a proof: candidates, the links and branches of a chain, and sightlines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import House, Shape


class Candidate(NamedTuple):
    """A digit in a cell. The row and column count from 0, and it prints from 1 as `r4c7=5`."""

    row: int
    col: int
    digit: int

    @property
    def cell(self) -> Cell:
        """The candidate's cell."""
        return Cell(self.row, self.col)

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"


@attrs.frozen
class Link:
    """An arrow of a chain, between candidates or groups of them.

    Strong: if no candidate of `start` is true, one of `end` is. Weak: if one of `start` is true,
    none of `end` is.
    """

    start: tuple[Candidate, ...]
    end: tuple[Candidate, ...]
    strong: bool


@attrs.frozen
class Inference:
    """One sentence of a branch, which finds some `candidates` to be `true` or false.

    Where several are true, it means that one of them is. `link` is the arrow that leads to them. A
    supposition has none, and nor has a clash or what follows from a variant's rule as a whole.
    """

    text: str
    candidates: tuple[Candidate, ...]
    true: bool
    link: Link | None = None


@attrs.frozen
class Branch:
    """One line of a chain's argument: a supposition, and then what follows, in order."""

    inferences: tuple[Inference, ...]

    @property
    def start(self) -> Inference:
        """The supposition."""
        return self.inferences[0]

    @property
    def true(self) -> tuple[Candidate, ...]:
        """The candidates that are true along the branch."""
        return tuple(dict.fromkeys(c for i in self.inferences if i.true for c in i.candidates))

    @property
    def false(self) -> tuple[Candidate, ...]:
        """The candidates that are false along the branch."""
        return tuple(dict.fromkeys(c for i in self.inferences if not i.true for c in i.candidates))

    @property
    def text(self) -> str:
        """The branch as a paragraph."""
        return " ".join(inference.text for inference in self.inferences)


@attrs.frozen
class Sightline:
    """A placed digit, `source`, that keeps the same digit out of some empty `cells`.

    `house` is the one that they share, or None where a variant's rule makes them differ.
    """

    source: Candidate
    cells: tuple[Cell, ...]
    house: House | None


class GridParts(Protocol):
    """What a picture reads of a `Grid`, which lies in a higher layer."""

    @property
    def shape(self) -> Shape: ...
    @property
    def cells(self) -> Sequence[int]: ...
    def violations(self) -> Iterable[Any]: ...
    def candidates(self, row: int, col: int) -> frozenset[int]: ...


class BoardParts(Protocol):
    @property
    def grid(self) -> GridParts: ...
    def candidates(self, row: int, col: int) -> frozenset[int]: ...


@attrs.frozen(kw_only=True, init=False, repr=False, eq=False)
class Evidence:
    """The base of `Step`: all of it that a picture shows."""

    board: BoardParts
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    cells: tuple[Cell, ...] = ()
    houses: tuple[House, ...] = ()
    links: tuple[Link, ...] = ()
    groups: tuple[tuple[Cell, ...], ...] = ()
    branches: tuple[Branch, ...] = ()
    sightlines: tuple[Sightline, ...] = ()
