"""The puzzles of a book in sections, of which no two are the same in disguise."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from sudoku_core.generating import generate_many
from sudoku_core.puzzle import Puzzle


def generate_sections(
    count: int, difficulties: Iterable[str | None], seed: int | str | None = None, **kind: Any
) -> Iterator[Puzzle]:
    """Return `count` new puzzles of each level in turn, made lazily, with no repeat in disguise.

    No two 9x9 puzzles are equivalent or share a solution. `kind` is passed to `generate_many`.
    """
    return generate_many(count, seed=seed, difficulty=difficulties, distinct=True, **kind)
