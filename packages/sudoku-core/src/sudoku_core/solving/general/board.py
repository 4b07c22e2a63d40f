"""The twin's candidates, and the one way to strike them, which notes what to look at again."""

from __future__ import annotations

from sudoku_core.solving.general.masks import digits_in, members


class DeadEnd(Exception):
    """The candidates leave no solution."""


class TwinBoard:
    """The candidates twice over: `masks` by cell, and `places` by digit, which counts from 0.

    `changed` has the cells whose loss their peers and constraints have not yet heard of, and
    `stale` the digits that have lost a place since the houses were looked at.
    """

    def __init__(self, masks: list[int], size: int, peers: list[int]) -> None:
        self.masks, self.peers = masks.copy(), peers
        self.places = [0] * size
        for cell, mask in enumerate(masks):
            for digit in digits_in(mask):
                self.places[digit] |= 1 << cell
        self.changed, self.stale = (1 << len(masks)) - 1, (1 << size) - 1

    def candidates(self) -> int:
        """Count the candidates of all the cells."""
        return sum(map(int.bit_count, self.places))

    def keep(self, cell: int, digits: int) -> None:
        """Strike all other digits from a cell."""
        if lost := self.masks[cell] & ~digits:
            if lost == self.masks[cell]:
                raise DeadEnd
            self.masks[cell] ^= lost
            self.changed |= 1 << cell
            self.stale |= lost
            for digit in digits_in(lost):
                self.places[digit] ^= 1 << cell

    def strike(self, cells: int, digit: int) -> None:
        """Strike a digit from some cells."""
        for cell in members(cells & self.places[digit]):
            self.keep(cell, ~(1 << digit))

    def need(self, group: int, digit: int) -> None:
        """A group must hold a digit: place it if one cell can, or strike what they all see."""
        spots = self.places[digit] & group
        if not spots:
            raise DeadEnd
        if not spots & spots - 1:
            self.keep(spots.bit_length() - 1, 1 << digit)
            return
        seen = self.places[digit] ^ spots
        while spots and seen:
            last = spots.bit_length() - 1
            seen &= self.peers[last]
            spots ^= 1 << last
        if seen:
            self.strike(seen, digit)
