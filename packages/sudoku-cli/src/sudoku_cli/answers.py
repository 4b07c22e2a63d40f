"""Count and solve all that was read: in order, on several cores if asked, and in flat memory."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

import click

from sudoku_cli.inputs import blocks
from sudoku_cli.jobs import pool
from sudoku_core import Record, Shape, count_solutions, engine_name, solve
from sudoku_core.formats import Block
from sudoku_core.solving import solve_block, solve_blocks

if TYPE_CHECKING:
    from concurrent.futures import Executor

Method = Literal["auto", "stack"]

VERDICTS = ("no solution", "one solution", "more than one solution")

method_option = click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    default="auto",
    help="auto is the fastest engine; stack is the textbook search, which is slow and on one core.",
)


class Answer(NamedTuple):
    """For each puzzle of a record or block: its count, and a line that solves it if any does.

    A record with an error has neither.
    """

    item: Record | Block
    counts: bytes = b""
    solutions: bytes = b""


def answers(
    files: Sequence[str], method: Method, jobs: int, *, to_stdout: bool = True
) -> Iterator[Answer]:
    """Yield the answers for the puzzles in `files`."""
    # Enough to hide the cost of a call, but few enough for Ctrl-C and the progress bar.
    most = 16 if engine_name() == "python" else 4096 if jobs == 1 else 512
    most = 1 if method == "stack" else most
    items = blocks(files, most, to_stdout=to_stdout)
    if jobs == 1 or method == "stack":
        yield from (_answer(item, method) for item in items)
        return
    # The C engine releases the GIL, so threads do; the Python engine needs processes.
    with pool(jobs, threads=engine_name() != "python") as executor:
        yield from _spread(items, most, executor, jobs)


def _answer(item: Record | Block, method: Method) -> Answer:
    if method == "auto" and (lines := _lines(item)):
        return Answer(item, *solve_block(lines))
    grid = (next(item.records()) if isinstance(item, Block) else item).grid
    if grid is None:
        return Answer(item)
    count = count_solutions(grid, method=method)
    solution = solve(grid, method=method) if count == 1 else grid
    return Answer(item, bytes([count]), f"{solution.to_line()}\n".encode())


def _lines(item: Record | Block) -> bytes:
    """Return an item as `solve_block` takes it, or nothing if it is no 9x9 grid."""
    if isinstance(item, Block):
        return item.data
    return f"{item.grid.to_line()}\n".encode() if item.grid and item.grid.shape == Shape() else b""


def _spread(
    items: Iterable[Record | Block], most: int, executor: Executor | None, jobs: int
) -> Iterator[Answer]:
    sent: deque[list[tuple[Record | Block, int]]] = deque()

    def tasks() -> Iterator[bytes]:
        for batch in _batches(items, most):
            lines = [_lines(item) for item in batch]
            sent.append([(item, len(own)) for item, own in zip(batch, lines, strict=True)])
            yield b"".join(lines)

    for counts, solutions in solve_blocks(tasks(), executor=executor, ahead=4 * jobs):
        start = 0
        for item, size in sent.popleft():
            stop = start + size
            if size:
                yield Answer(item, counts[start // 82 : stop // 82], solutions[start:stop])
            else:
                yield _answer(item, "auto")
            start = stop


def _batches(items: Iterable[Record | Block], most: int) -> Iterator[list[Record | Block]]:
    """Gather records and short blocks, so that no task is much smaller than a full block."""
    for is_long, run in groupby(items, lambda item: isinstance(item, Block) and len(item) > 8):
        while batch := list(islice(run, 1 if is_long else max(most // 4, 16))):
            yield batch
