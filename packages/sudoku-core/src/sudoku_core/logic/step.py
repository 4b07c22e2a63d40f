"""One deduction, as data: what it changes, what proves it, and how to say it."""

from __future__ import annotations

import attrs

from sudoku_core.logic.board import Board, Candidate
from sudoku_core.shape import Cell, House
from sudoku_core.text import listed


@attrs.frozen
class Link:
    """An arrow of a chain, between candidates or groups of them.

    Strong: if no candidate of `start` is true, one of `end` is. Weak: if one of `start` is true,
    none of `end` is.
    """

    start: tuple[Candidate, ...]
    end: tuple[Candidate, ...]
    strong: bool


@attrs.frozen(kw_only=True, repr=False)
class Step:
    """A deduction on `board`, with its proof.

    `candidates`, `cells`, `houses` and `links` are the pattern. The words come in the three stages
    of a hint: `where` to look, the `reason`, and the `move`.
    """

    technique: str
    title: str
    rating: float
    board: Board
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    cells: tuple[Cell, ...] = ()
    houses: tuple[House, ...] = ()
    links: tuple[Link, ...] = ()
    where: str
    reason: str

    @property
    def move(self) -> str:
        """What to do, as a sentence."""
        clauses = []
        if self.placements:
            clauses.append("put " + listed(f"{c.digit} in {c.cell}" for c in self.placements))
        if self.eliminations:
            clauses.append("remove " + _removals(self.eliminations))
        sentence = ", and ".join(clauses)
        return f"{sentence[:1].upper()}{sentence[1:]}."

    @property
    def text(self) -> str:
        """The whole explanation: the reason, then the move."""
        return f"{self.reason} {self.move}"

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.move}>"

    def _repr_svg_(self) -> str:
        from sudoku_core.printing import to_svg

        return to_svg(self)


def _removals(eliminations: tuple[Candidate, ...]) -> str:
    """Return `2 and 5 from r1c1; 7 from r1c2 and r1c3`, grouped whichever way is shorter."""
    pairs = [(candidate.digit, candidate.cell) for candidate in eliminations]
    cells_of = {d: tuple(c for digit, c in pairs if digit == d) for d, _ in sorted(pairs)}
    digits_of = {c: tuple(d for d, cell in pairs if cell == c) for _, c in pairs}
    by_digit = {
        (tuple(d for d in cells_of if cells_of[d] == cells), cells): None
        for cells in cells_of.values()
    }
    by_cell = {
        (digits, tuple(c for c in digits_of if digits_of[c] == digits)): None
        for digits in digits_of.values()
    }
    groups = min(by_digit, by_cell, key=len)
    return "; ".join(f"{listed(digits)} from {listed(cells)}" for digits, cells in groups)
