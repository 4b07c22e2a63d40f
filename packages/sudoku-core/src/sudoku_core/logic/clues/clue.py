"""What every clue does: narrow the digits of its cells, and remember the answer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sudoku_core.logic.bits import each, mask_of
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.text import printable

_MOST_REMEMBERED = 4096


class Clue:
    """A demand on some cells, such as a cage or a whole thermometer.

    Its methods take a *state*: the candidates that are open, and the digits that are placed.
    """

    houses: Sequence[int] = ()  # those that it is derived from

    def __init__(self, geo: Geometry, cells: Iterable[int], words: str = "") -> None:
        self.geo, self.cells, self._words = geo, tuple(cells), words
        self.mask = mask_of(self.cells)
        self.span = self.mask * geo.every_digit
        self.cost = len(
            self.cells
        )  # of one narrowing, roughly, by which a search counts its effort
        self._ruled_out: dict[int, int] = {}
        self._required: dict[int, int] = {}

    @property
    def words(self) -> str:
        """What it demands, as a clause."""
        return printable(self._words)

    @property
    def gist(self) -> str:
        """The same in short, for the middle of a chain."""
        return self.words

    def narrowed(self, options: list[int]) -> Sequence[int]:
        """Return those of each cell's digits that can keep the demand; none if it is broken.

        It may keep too many, but never too few.
        """
        raise NotImplementedError

    def working(self, state: int, empty: int) -> str:
        """Return any sentences that show how `narrowed` comes about, each after a space."""
        return ""

    def options(self, state: int) -> list[int]:
        """Return the digits of each cell."""
        geo = self.geo
        return [_digits(geo.area, (state >> cell) & geo.every_digit) for cell in self.cells]

    def ruled_out(self, state: int) -> int:
        """Return the candidates that cannot stand. If it is broken, that is its whole `span`."""
        state &= self.span
        gone = self._ruled_out.get(state)
        if gone is None:
            if len(self._ruled_out) > _MOST_REMEMBERED:
                self._ruled_out.clear()
                self._required.clear()
            options, gone = self.options(state), 0
            for cell, before, after in zip(
                self.cells, options, self.narrowed(options), strict=True
            ):
                if not after:
                    gone = self.span
                elif before != after:
                    gone |= _column(self.geo.area, before & ~after) << cell
            self._ruled_out[state] = gone
        return gone

    def is_broken(self, state: int) -> bool:
        """Say whether there is no way left to keep it."""
        return self.ruled_out(state) == self.span

    def required(self, state: int) -> int:
        """Return the digits that it cannot do without."""
        state &= self.span
        if state not in self._required:
            self._required[state] = 0 if self.is_broken(state) else self._find_required(state)
        return self._required[state]

    def _find_required(self, state: int) -> int:
        geo = self.geo
        return mask_of(d for d in geo.digits if self.is_broken(state & ~geo.at(d, self.mask)))


def are_peers(geo: Geometry, cells: int) -> bool:
    """Say whether each of these cells sees all the others."""
    return all((cells & ~geo.peers[cell]) == (1 << cell) for cell in each(cells))


@lru_cache(maxsize=4096)
def _digits(area: int, column: int) -> int:
    return mask_of(bit // area + 1 for bit in each(column))


@lru_cache(maxsize=4096)
def _column(area: int, digits: int) -> int:
    return mask_of((digit - 1) * area for digit in each(digits))
