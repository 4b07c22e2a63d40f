"""The general engine in C, with the same face as its twin. It may be missing."""

from __future__ import annotations

from functools import partial
from itertools import chain

import sudoku_core.solving._general as extension
from sudoku_core.solving.general.model import Advance, CageSets, Equation, Machine, Model, Style


class NativeEngine:
    """A model, loaded into C."""

    def __init__(self, model: Model) -> None:
        peers = b"".join([own.to_bytes(32, "little") for own in model.peers])
        arcs = tuple((*cells, supports) for cells, supports in sorted(model.arcs.items()))
        filters = tuple(map(_numbered, model.filters()))
        houses = tuple(model.houses.values())
        self._model = extension.load(model.size, peers, houses, arcs, filters)

    def start(self, masks: list[int], style: Style) -> Advance:
        """Start a search from each cell's candidates."""
        return partial(extension.advance, extension.start(self._model, masks, style))


def _numbered(own: CageSets | Equation | Machine) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
    """Return a filter's kind, cells and numbers, as native/general/reading.c takes them."""
    if isinstance(own, CageSets):
        return 0, own.cells, own.sets
    if isinstance(own, Equation):
        return 1, own.cells, (own.total, *own.weights, *own.sizes)
    accepts = [state in own.accepting for state in range(len(own.transitions))]
    return 2, own.cells, (own.remembers, *chain.from_iterable(own.transitions), *accepts)
