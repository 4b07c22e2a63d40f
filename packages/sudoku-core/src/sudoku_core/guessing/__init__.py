"""Guesses at the rules of a published puzzle, from its drawings and its words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sudoku_core.board.shape import Shape


def guesses(shape: Shape, cells: Sequence[int]) -> Iterator[Shape]:
    """Yield the shape with rules that its setter may have meant, the likeliest first."""
    yield from ()


__all__ = ["guesses"]
