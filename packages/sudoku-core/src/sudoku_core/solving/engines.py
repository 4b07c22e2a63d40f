"""Which engine serves a grid."""

from __future__ import annotations

from sudoku_core.solving import bitmask, filling


def engine_name() -> str:
    """Name the engine that solves 9x9 grids: `python`, or `c` and its vector instructions."""
    return "python"


def search(cells: bytes, limit: int) -> tuple[int, bytes | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    return bitmask.search(cells, limit)


thin = bitmask.thin
fill = filling.fill
