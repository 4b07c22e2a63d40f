"""Count and solve all that was read: in order, on several cores if asked, and in flat memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

import click

from sudoku_cli.batch.searches import Watch, watched_pool
from sudoku_cli.inputs import blocks, expanded
from sudoku_core import Cell, Grid, Record, engine_name
from sudoku_core.formats import Block
from sudoku_core.solving import (
    TimeLimitError,
    count_and_solve,
    map_in_order,
    solve_block,
    spare_givens,
)

Method = Literal["auto", "stack"]

_MOST_FOR_BLOCKS = 255

method_option = click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    default="auto",
    help="auto is the fastest engine; stack is the textbook search, which is slow and on one core, "
    "and tells its pushes and pops.",
)
time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Give up on a puzzle after this long, and go on to the next.",
)


class Question(NamedTuple):
    """What is asked about each puzzle, and how."""

    limit: int = 2
    method: Method = "auto"
    seconds: float | None = None
    minimal: bool = False


class Answer(NamedTuple):
    """The count of each puzzle of a record or block, or None where time ran out.

    A record with an error has no count. A block's `lines` solve its puzzles, and a record has a
    `solution`, where there are any. `spare` has the givens that can go, if that was asked.
    """

    item: Record | Block
    counts: Sequence[int | None] = b""
    lines: bytes = b""
    solution: Grid | None = None
    spare: tuple[Cell, ...] | None = None


def answers(
    files: Sequence[str], question: Question, jobs: int, *, to_stdout: bool = True
) -> Iterator[Answer]:
    """Yield the answers for the puzzles in `files`."""
    # Enough to hide the cost of a call, but few enough for Ctrl-C and the progress bar.
    most = 16 if engine_name() == "python" else 4096 if jobs == 1 else 512
    if question.method == "stack" or question.limit > _MOST_FOR_BLOCKS or question.minimal:
        items: Iterator[Record | Block] = expanded(blocks(files, 1, to_stdout=to_stdout))
    else:
        items = blocks(files, most, to_stdout=to_stdout)
    with watched_pool(1 if question.method == "stack" else jobs) as (executor, watch):
        work = partial(_answer, question, watch)
        yield from map_in_order(work, items, executor, 4 * jobs, chunk=1)


def _answer(question: Question, watch: Watch, item: Record | Block) -> Answer:
    if isinstance(item, Block):
        return Answer(item, *solve_block(item.data, question.limit))
    if (grid := item.position) is None:
        return Answer(item)
    limit, method, seconds, minimal = question
    try:
        with watch.search(item, is_told=method == "stack") as show:
            count, solution = count_and_solve(
                grid, limit, method=method, seconds=seconds, progress=show
            )
            is_asked = minimal and count == 1
            spare = spare_givens(grid, seconds=seconds, progress=show) if is_asked else None
    except TimeLimitError:
        return Answer(item, [None])
    return Answer(item, [count], solution=solution, spare=spare)
