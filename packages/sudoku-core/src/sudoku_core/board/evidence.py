"""The parts of a proof: candidates, the links and branches of a chain, and sightlines."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.houses import House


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
        return self._found(true=True)

    @property
    def false(self) -> tuple[Candidate, ...]:
        """The candidates that are false along the branch."""
        return self._found(true=False)

    @property
    def text(self) -> str:
        """The branch as a paragraph."""
        return " ".join(inference.text for inference in self.inferences)

    def _found(self, true: bool) -> tuple[Candidate, ...]:
        chosen = (inference for inference in self.inferences if inference.true == true)
        return tuple(dict.fromkeys(c for inference in chosen for c in inference.candidates))


@attrs.frozen
class Sightline:
    """A placed digit, `source`, that keeps the same digit out of some empty `cells`.

    `house` is the one that they share, or None where a variant's rule makes them differ.
    """

    source: Candidate
    cells: tuple[Cell, ...]
    house: House | None
