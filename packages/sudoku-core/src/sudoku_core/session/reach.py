"""Bends the player's usual choices to what can be generated, so that no old choice stops a game."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.generating import difficulties, sizes
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.storage.settings import Settings, changed


def kind_within_reach(
    usual: Settings, size: int | None, variants: Iterable[str] | None
) -> tuple[int, tuple[str, ...]]:
    """Return a size and variants: those that are given, and the usual ones where they fit."""
    names = usual.variants if variants is None else changed(usual, {"variants": variants}).variants
    if not names or (size or usual.size) in sizes(names):
        return size or usual.size, names
    if size is None:
        return Settings().size, names
    return size, () if variants is None else names


def band_within_reach(difficulty: str, size: int, variants: tuple[str, ...]) -> str:
    """Return the hardest band, up to `difficulty`, that a kind of puzzle has."""
    bands, limit = difficulties(size, variants), DIFFICULTIES.index(difficulty)
    return next((band for band in reversed(bands) if DIFFICULTIES.index(band) <= limit), bands[0])
