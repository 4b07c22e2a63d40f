"""Rules under which a digit says where another stands."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import attrs

from sudoku_core.board.constraints import Constraint, Pairs
from sudoku_core.board.figures import Figure, Tint
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.fields import OnGroup
from sudoku_core.rules.marks import initial


@attrs.frozen
class _Indexer(OnGroup):
    """A digit V at position P of its house puts P at position V."""

    variant = "indexer"
    name: ClassVar[str]
    within: ClassVar[tuple[str, ...]]

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        for cell in self.cells:
            house = next((h for h in shape.houses_of(*cell) if h.kind in self.within), None)
            if house is None:
                raise GridError(f"{cell} is in no box")
            own = house.cells.index(cell) + 1
            words = f"{cell} must give the position of the {own} in {house}"
            for position, other in enumerate(house.cells, 1):
                if other != cell:
                    test = partial(_both_or_neither, position, own)
                    yield from Pairs.each([(cell, other)], shape.size, test, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Tint(self.cells, self.name)
        yield from (initial(cell, self.name[0].upper()) for cell in self.cells)


def _both_or_neither(position: int, own: int, pointer: int, target: int) -> bool:
    # The converse holds too, as a digit stands once in a house.
    return (pointer == position) == (target == own)


@attrs.frozen
class ColumnIndexer(_Indexer):
    """Each cell says in which column of its row its own column's number stands."""

    name = "column-indexer"
    description = "A cell marked C, in column X, says in which column of its row the X stands."
    within = ("row",)


@attrs.frozen
class RowIndexer(_Indexer):
    """Each cell says in which row of its column its own row's number stands."""

    name = "row-indexer"
    description = "A cell marked R, in row X, says in which row of its column the X stands."
    within = ("column",)


@attrs.frozen
class BoxIndexer(_Indexer):
    """Each cell says at which position of its box its own position's number stands."""

    name = "box-indexer"
    description = "A cell marked B, at position X of its box, says at which one the X stands."
    within = ("box", "region")
