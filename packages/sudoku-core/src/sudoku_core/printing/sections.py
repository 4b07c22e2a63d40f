"""The puzzles of a book in sections, of which no two are the same in disguise."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any

from sudoku_core.errors import GenerationError
from sudoku_core.generating import generate_many
from sudoku_core.generating.order import checked_count
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving import canonical

_SPARES = 200  # puzzles to try beyond those wanted, in case some are repeats


class Repeats:
    """Remembers puzzles, to tell a 9x9 that has an earlier one's solution or is equivalent to it.

    A smaller board has too few solutions to ask that, so there only the same puzzle is a repeat.
    """

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()

    def is_new(self, puzzle: Puzzle) -> bool:
        """Say whether a puzzle repeats none so far, and if so remember it."""
        is_classic_9x9 = puzzle.shape.is_classic and puzzle.shape.size == 9
        marks: set[Hashable] = {canonical(puzzle.givens) if is_classic_9x9 else puzzle}
        if puzzle.shape.size >= 9:
            marks.add(puzzle.solution.cells)
        if not self._seen.isdisjoint(marks):
            return False
        self._seen |= marks
        return True


def generate_sections(
    count: int, difficulties: Iterable[str | None], seed: int | str | None = None, **kind: Any
) -> Iterator[Puzzle]:
    """Return `count` new puzzles of each level in turn, made lazily, with no repeat in disguise.

    No two 9x9 puzzles are equivalent or share a solution. `kind` is passed to `generate_many`.
    """
    count = checked_count(count)
    difficulties = [difficulties] if isinstance(difficulties, str) else difficulties
    # Made now, so that a level that cannot be had is refused before any work is done.
    streams = [
        generate_many(2 * count + _SPARES, seed, difficulty=level, distinct=True, **kind)
        for level in difficulties
    ]
    return _sections(count, streams)


def _sections(count: int, streams: list[Iterator[Puzzle]]) -> Iterator[Puzzle]:
    repeats = Repeats()
    for stream in streams:
        found = 0
        for puzzle in islice(filter(repeats.is_new, stream), count):
            found += 1
            yield puzzle
        if found < count:
            raise GenerationError(f"found only {found:,} different puzzles of that kind")
