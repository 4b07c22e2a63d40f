"""Many grids, or other items, worked through lazily, in order, and on any executor.

If the input or the work raises, the results for all that came before are still given first.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypedDict, TypeVar, Unpack

from sudoku_core import errors
from sudoku_core.engines import classic
from sudoku_core.grid import Grid, GridLike, several
from sudoku_core.solving.verdict import (
    Packed,
    checked_limit,
    count_and_solve,
    count_solutions,
    packed,
    unpacked,
)
from sudoku_core.watching import check_in

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


T = TypeVar("T")
R = TypeVar("R")
_Work = Callable[[T], Iterable[R]]  # what gives the results of a chunk
_Done = tuple[list[R], Exception | None]  # the results of a chunk, and what cut it short

_CHUNK = 1024
_VARIANT_WEIGHT = 64  # a variant takes about as long as so many classic grids, or far longer
_LARGEST_BYTE = 255
_PATIENCE = 0.05  # seconds of waiting for a worker, between two looks at the time limit


class Sharing(TypedDict, total=False):
    """The keywords that share out many grids among workers. See `count_many`."""

    executor: Executor | None
    ahead: int | None


def count_many(
    grids: Iterable[GridLike], limit: int = 2, **sharing: Unpack[Sharing]
) -> Iterator[int]:
    """Yield each grid's number of solutions, up to `limit`.

    Grids go to the `executor`, if there is one, in chunks of up to 1,024. It holds at most `ahead`
    chunks at a time: by default 8, or two for each of this machine's processors.
    """
    work = partial(_count_chunk, limit=checked_limit(limit))
    return _spread(work, _chunks(map(packed, several(grids)), _CHUNK, _weight), **sharing)


def solve_many(grids: Iterable[GridLike], **sharing: Unpack[Sharing]) -> Iterator[Grid | None]:
    """Yield a solution for each grid, or None where it has none. See `count_many`."""
    chunks = _chunks(map(packed, several(grids)), _CHUNK, _weight)
    solved = _spread(_solve_chunk, chunks, **sharing)
    return (None if own is None else unpacked(own) for own in solved)


def solve_block(block: bytes, limit: int = 2) -> tuple[bytes, bytes]:
    """Solve 9x9 grids with no object for each: the fastest way.

    The block is lines of 81 digits or dots, each with its newline. The result is a count byte for
    each line, and a block with a solution for each, or the line itself where there is none.
    """
    solve, limit = classic.current().solve_block, _byte_limit(limit)
    # The engine checks the lines far faster, but cannot say which is bad.
    result = solve(block, limit) if isinstance(block, bytes) else None
    return result or solve_block(classic.checked_block(block), limit)


def solve_blocks(
    blocks: Iterable[bytes], limit: int = 2, **sharing: Unpack[Sharing]
) -> Iterator[tuple[bytes, bytes]]:
    """Yield `solve_block` of each block. The `executor` holds at most `ahead` blocks at a time."""
    return map_in_order(partial(solve_block, limit=_byte_limit(limit)), blocks, chunk=1, **sharing)


def map_in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    executor: Executor | None = None,
    ahead: int | None = None,
    *,
    chunk: int = 16,
) -> Iterator[R]:
    """Yield `work(item)` for each item. The executor gets them in chunks of up to `chunk`."""
    chunks = _chunks(items, 1 if executor is None else chunk, lambda item: 1)
    return _spread(partial(map, work), chunks, executor, ahead)


def _byte_limit(limit: int) -> int:
    if checked_limit(limit) > _LARGEST_BYTE:
        raise errors.OptionError(f"a block's limit is at most 255, which fits a byte, not {limit}")
    return int(limit)


def _weight(item: Packed) -> int:
    return 1 if isinstance(item, bytes) else _VARIANT_WEIGHT


def _count_chunk(items: list[Packed], limit: int) -> Iterable[int]:
    if solved := _as_block(items, limit):
        return solved[0]
    return (count_solutions(unpacked(item), limit) for item in items)


def _solve_chunk(items: list[Packed]) -> Iterable[Packed | None]:
    if solved := _as_block(items, 1):
        lines = zip(solved[0], solved[1].splitlines(), strict=True)
        return (line.translate(classic.TO_DIGITS) if count else None for count, line in lines)
    return (count_and_solve(unpacked(item), 1)[1] for item in items)


def _as_block(items: list[Packed], limit: int) -> tuple[bytes, bytes] | None:
    """Solve the grids as one block, if all are classic 9x9 and their counts fit a byte."""
    lines = [item for item in items if isinstance(item, bytes) and len(item) == 81]
    if limit > _LARGEST_BYTE or len(lines) < len(items):
        return None
    return solve_block(b"\n".join(lines).translate(classic.TO_LINES) + b"\n", limit)


def _chunks(items: Iterable[T], largest: int, weight: Callable[[T], int]) -> Iterator[list[T]]:
    """Yield lists that weigh 1, 2, 4... up to `largest`, so that the first result comes at once."""
    chunk: list[T] = []
    size = room = 1
    try:
        for item in items:
            if not chunk:
                check_in()
            chunk.append(item)
            room -= weight(item)
            if room <= 0:
                yield chunk
                chunk = []
                size = room = min(2 * size, largest)
    except Exception:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk


def _spread(
    work: _Work[T, R],
    chunks: Iterable[T],
    executor: Executor | None = None,
    ahead: int | None = None,
) -> Iterator[R]:
    """Yield the results of each chunk, with at most `ahead` of them handed to the executor."""
    ahead = max(8, 2 * (os.cpu_count() or 1)) if ahead is None else checked_limit(ahead, "ahead")
    if executor is None:
        return (result for chunk in chunks for result in work(chunk))
    return _in_order((executor.submit(_collected, work, chunk) for chunk in chunks), ahead)


def _collected(work: _Work[T, R], chunk: T) -> _Done[R]:
    results: list[R] = []
    try:
        results.extend(work(chunk))
    except Exception as error:
        return results, error
    return results, None


def _in_order(futures: Iterator[Future[_Done[R]]], ahead: int) -> Iterator[R]:
    # Executor.map would do, but it takes the whole input before it gives anything.
    pending: deque[Future[_Done[R]]] = deque()
    failure = None
    try:
        while True:
            try:
                pending.extend(islice(futures, ahead - len(pending)))
            except Exception as error:
                failure = error
            if not pending:
                break
            check_in()
            with suppress(TimeoutError):  # the caller's time limit holds while it waits
                pending[0].exception(_PATIENCE)
            if pending[0].done():
                results, cause = pending.popleft().result()
                yield from results
                if cause:
                    raise cause
    finally:
        for future in pending:
            future.cancel()
    if failure:
        raise failure
