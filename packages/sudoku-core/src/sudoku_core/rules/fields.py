"""The old name of `base`."""

from sudoku_core.rules.base import OnLine, neighbours, of_kind

__all__ = ["OnLine", "neighbours", "of_kind"]
