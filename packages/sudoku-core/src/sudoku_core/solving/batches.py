"""Count and solve many grids: lazily, in order, and on any executor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from sudoku_core.errors import FormatError, OptionError
from sudoku_core.grid import TO_TEXT, Grid
from sudoku_core.solving import engines
from sudoku_core.solving.lines import TO_DIGITS, count_good_lines
from sudoku_core.solving.single import cells_of, checked_limit
from sudoku_core.solving.spreading import chunks, spread

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CHUNK = 1024
_LARGEST_BYTE = 255


def count_many(
    grids: Iterable[Grid | str],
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
    return chain.from_iterable(spread(work, _chunks_of_cells(grids), executor, ahead))


def solve_many(
    grids: Iterable[Grid | str], *, executor: Executor | None = None, ahead: int | None = None
) -> Iterator[Grid | None]:
    """Yield a solution for each grid, or None where it has none. See `count_many`."""
    solved = spread(_solve_chunk, _chunks_of_cells(grids), executor, ahead)
    return (None if cells is None else Grid(cells) for chunk in solved for cells in chunk)


def solve_block(block: bytes, limit: int = 2) -> tuple[bytes, bytes]:
    """Solve 9x9 grids with no object for each: the fastest way.

    The block is lines of 81 digits or dots, each with its newline. The result is a count byte for
    each line, and a block with a solution for each, or the line itself where there is none.
    """
    if not isinstance(block, bytes | bytearray | memoryview):
        raise FormatError(f"a block is bytes, not {type(block).__name__}")
    block = bytes(block)
    result = engines.current().solve_block(block, _byte_limit(limit))
    if result is None:
        line = count_good_lines(block) + 1
        raise FormatError("expected 81 digits or dots and then a newline", "block", line)
    return result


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
    return limit


def _chunks_of_cells(grids: Iterable[Grid | str]) -> Iterator[list[bytes]]:
    if isinstance(grids, str | Grid):
        raise OptionError("expected several grids; put a single one in a list")
    return chunks(map(cells_of, grids), _CHUNK)


def _count_chunk(grids: list[bytes], limit: int) -> Sequence[int]:
    if solved := _as_block(grids, limit):
        return solved[0]
    return [engines.search(cells, limit)[0] for cells in grids]


def _solve_chunk(grids: list[bytes]) -> list[bytes | None]:
    if solved := _as_block(grids, 1):
        return [
            line.translate(TO_DIGITS) if count else None
            for count, line in zip(solved[0], solved[1].splitlines(), strict=True)
        ]
    return [engines.search(cells, 1)[1] for cells in grids]


def _as_block(grids: list[bytes], limit: int) -> tuple[bytes, bytes] | None:
    """Solve the grids as one block, if all are 9x9 and their counts fit a byte."""
    if limit > _LARGEST_BYTE:
        return None
    return engines.current().solve_block(b"\n".join(grids).translate(TO_TEXT) + b"\n", limit)
