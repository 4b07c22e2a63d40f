"""Count and solve many grids: lazily, in order, and on any executor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from sudoku_core.arguments import GridLike, several
from sudoku_core.errors import OptionError
from sudoku_core.grid import Grid
from sudoku_core.solving.classic import engines
from sudoku_core.solving.classic.lines import TO_DIGITS, TO_LINES, checked_block
from sudoku_core.solving.single import Packed, checked_limit, packed, search_packed, unpacked
from sudoku_core.solving.spreading import chunks, spread

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CHUNK = 1024
_VARIANT_WEIGHT = 64  # a variant takes about as long as so many classic grids, or far longer
_LARGEST_BYTE = 255


def count_many(
    grids: Iterable[GridLike],
    limit: int = 2,
    *,
    executor: Executor | None = None,
    ahead: int | None = None,
) -> Iterator[int]:
    """Yield each grid's number of solutions, up to `limit`.

    Grids go to the `executor`, if there is one, in chunks of up to 1,024. It holds at most `ahead`
    chunks at a time: by default 8, or two for each of this machine's processors.
    """
    work = partial(_count_chunk, limit=checked_limit(limit))
    return chain.from_iterable(spread(work, _packed_chunks(grids), executor, ahead))


def solve_many(
    grids: Iterable[GridLike], *, executor: Executor | None = None, ahead: int | None = None
) -> Iterator[Grid | None]:
    """Yield a solution for each grid, or None where it has none. See `count_many`."""
    solved = spread(_solve_chunk, _packed_chunks(grids), executor, ahead)
    return (None if item is None else unpacked(item) for chunk in solved for item in chunk)


def solve_block(block: bytes, limit: int = 2) -> tuple[bytes, bytes]:
    """Solve 9x9 grids with no object for each: the fastest way.

    The block is lines of 81 digits or dots, each with its newline. The result is a count byte for
    each line, and a block with a solution for each, or the line itself where there is none.
    """
    solve, limit = engines.current().solve_block, _byte_limit(limit)
    # The engine checks the lines far faster, but cannot say which is bad.
    result = solve(block, limit) if isinstance(block, bytes) else None
    return result or solve_block(checked_block(block), limit)


def solve_blocks(
    blocks: Iterable[bytes],
    limit: int = 2,
    *,
    executor: Executor | None = None,
    ahead: int | None = None,
) -> Iterator[tuple[bytes, bytes]]:
    """Yield `solve_block` of each block. The `executor` holds at most `ahead` blocks at a time."""
    return spread(partial(solve_block, limit=_byte_limit(limit)), blocks, executor, ahead)


def _byte_limit(limit: int) -> int:
    if checked_limit(limit) > _LARGEST_BYTE:
        raise OptionError(f"a block's counts are bytes, so its limit is at most 255, not {limit}")
    return int(limit)


def _packed_chunks(grids: Iterable[GridLike]) -> Iterator[list[Packed]]:
    return chunks(map(packed, several(grids)), _CHUNK, _weight)


def _weight(item: Packed) -> int:
    return 1 if isinstance(item, bytes) else _VARIANT_WEIGHT


def _count_chunk(items: list[Packed], limit: int) -> Sequence[int]:
    if solved := _as_block(items, limit):
        return solved[0]
    return [search_packed(item, limit)[0] for item in items]


def _solve_chunk(items: list[Packed]) -> list[Packed | None]:
    if solved := _as_block(items, 1):
        return [
            line.translate(TO_DIGITS) if count else None
            for count, line in zip(solved[0], solved[1].splitlines(), strict=True)
        ]
    return [_solved(item) for item in items]


def _solved(item: Packed) -> Packed | None:
    solution = search_packed(item, 1)[1]
    return item.with_cells(solution) if solution and isinstance(item, Grid) else solution


def _as_block(items: list[Packed], limit: int) -> tuple[bytes, bytes] | None:
    """Solve the grids as one block, if all are classic 9x9 and their counts fit a byte."""
    lines = [item for item in items if isinstance(item, bytes) and len(item) == 81]
    if limit > _LARGEST_BYTE or len(lines) < len(items):
        return None
    return engines.current().solve_block(b"\n".join(lines).translate(TO_LINES) + b"\n", limit)
