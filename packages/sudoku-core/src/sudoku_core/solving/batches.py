"""Count and solve many grids: lazily, in order, and on any executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from sudoku_core.grid import Grid
from sudoku_core.solving import engines
from sudoku_core.solving.single import as_grid, checked_limit

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")
_TO_DIGITS = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")


def count_many(
    grids: Iterable[Grid | str], limit: int = 2, *, executor: Executor | None = None
) -> Iterator[int]:
    """Yield each grid's number of solutions, up to `limit`."""
    return (count for count, _ in _search_many(grids, checked_limit(limit), executor))


def solve_many(
    grids: Iterable[Grid | str], *, executor: Executor | None = None
) -> Iterator[Grid | None]:
    """Yield a solution for each grid, or None where it has none."""
    return (Grid(cells) if cells else None for _, cells in _search_many(grids, 1, executor))


def solve_block(block: bytes, limit: int = 2) -> tuple[bytes, bytes]:
    """Solve lines of 81 characters; return a count byte and a line for each."""
    counts, lines = bytearray(), []
    for line in block.splitlines():
        count, solution = engines.search(line.translate(_TO_DIGITS), limit)
        counts.append(count)
        lines.append((solution.translate(_TO_TEXT) if solution else line) + b"\n")
    return bytes(counts), b"".join(lines)


def solve_blocks(
    blocks: Iterable[bytes], limit: int = 2, *, executor: Executor | None = None
) -> Iterator[tuple[bytes, bytes]]:
    """Yield `solve_block` of each block."""
    return _map(partial(solve_block, limit=limit), blocks, executor)


def _search_many(
    grids: Iterable[Grid | str], limit: int, executor: Executor | None
) -> Iterator[tuple[int, bytes | None]]:
    cells = (bytes(as_grid(grid).cells) for grid in grids)
    chunks = iter(lambda: list(islice(cells, 256 if executor else 1)), [])
    for results in _map(partial(_search_chunk, limit=limit), chunks, executor):
        yield from results


def _search_chunk(chunk: list[bytes], limit: int) -> list[tuple[int, bytes | None]]:
    return [engines.search(cells, limit) for cells in chunk]


def _map(work: Callable[[T], R], tasks: Iterable[T], executor: Executor | None) -> Iterator[R]:
    if executor is None:
        yield from map(work, tasks)
        return
    pending: deque[Future[R]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            if len(pending) > 4 * (os.cpu_count() or 1):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
