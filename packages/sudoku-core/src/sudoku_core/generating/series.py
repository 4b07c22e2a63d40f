"""Many puzzles from one seed, the same whether one process makes them or several.

Most requests give each puzzle a stream of random numbers of its own, so workers need not wait for
each other. A seed of the first release has one stream for all its puzzles, and each starts where
the last one stopped. Workers can share that only if every puzzle takes as many numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from functools import partial
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from sudoku_core.errors import GenerationError
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.batches import map_in_order

if TYPE_CHECKING:
    from concurrent.futures import Executor

Maker = Callable[[Random], Puzzle]

_MOST_REPEATS = 200  # in a row; after that, no more puzzles of the kind are likely to exist


def separately(
    make: Maker, rng: Random, numbers: Iterable[int], executor: Executor | None, chunk: int
) -> Iterator[Puzzle]:
    """Make the first puzzle from `rng`, and each later one from a stream that follows from it."""
    key = copy(rng).random()
    streams = (f"{key!r} {number}" if number else rng for number in numbers)
    return map_in_order(partial(_from_stream, make), streams, executor, chunk=chunk)


def _from_stream(make: Maker, stream: Random | str) -> Puzzle:
    return make(Random(stream) if isinstance(stream, str) else stream)


def in_strides(
    make: Maker, rng: Random, numbers: Iterable[int], executor: Executor, chunk: int, stride: int
) -> Iterator[Puzzle]:
    """Make puzzles that each take `stride` numbers of the one stream."""
    draw = rng.random
    shares = ([draw() for _ in range(stride)] for _ in numbers)
    return map_in_order(partial(_from_draws, make), shares, executor, chunk=chunk)


def _from_draws(make: Maker, draws: list[float]) -> Puzzle:
    rng = Random(0)
    rng.random = iter(draws).__next__  # type: ignore[method-assign]
    return make(rng)


def unrepeated(puzzles: Iterator[Puzzle], count: int, even_disguised: bool) -> Iterator[Puzzle]:
    """Yield `count` of an endless series, no two the same. Only a classic grid has disguises."""
    from sudoku_core.solving import canonical

    def key(grid: Grid) -> Hashable:
        if not grid.shape.is_classic:
            return grid
        return bytes((canonical(grid) if even_disguised else grid).cells)

    seen: set[Hashable] = set()
    while len(seen) < count:
        for puzzle in islice(puzzles, _MOST_REPEATS):
            if (own := key(puzzle.givens)) not in seen:
                seen.add(own)
                yield puzzle
                break
        else:
            raise GenerationError(f"found only {len(seen):,} different puzzles of that kind")
