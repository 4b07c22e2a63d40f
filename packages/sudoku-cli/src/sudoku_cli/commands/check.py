"""`sudoku check`: a verdict for each puzzle, and for a bad one the likely slip."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import click

import sudoku_core
from sudoku_cli.answers import Answer, Method, answers, method_option
from sudoku_cli.inputs import PuzzleCommand, complaint, files_argument
from sudoku_cli.jobs import jobs_option
from sudoku_cli.output import warn
from sudoku_cli.verdicts import block_json, block_text, record_json, record_text
from sudoku_core import Record
from sudoku_core.formats import Block

_FEW = 10
_SECONDS_TO_DIAGNOSE = 5


@click.command("check", cls=PuzzleCommand)
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@click.option(
    "--diagnose/--no-diagnose",
    default=None,
    help=f"Say what is wrong with each bad puzzle. The default is to, for up to {_FEW} puzzles "
    "and without --json.",
)
@jobs_option
@method_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    as_json: bool,
    diagnose: bool | None,
    jobs: int,
    method: Method,
) -> None:
    """Say whether each puzzle has exactly one solution.

    FILE is a file in any known format, - or nothing for standard input, or the puzzle itself. The
    exit status is 1 if a puzzle has no solution or several, and 2 if one cannot be read.

    \b
    Examples:
      sudoku check puzzle.txt
      sudoku check big-list.txt --json --jobs 2
      sudoku check .4.....1....42..
    """
    found = answers(files, method, jobs)
    if diagnose is None and not as_json:
        plan = _diagnosed_if_few(found)
    else:
        plan = ((answer, bool(diagnose)) for answer in found)
    tally: Counter[int | None] = Counter()
    for answer, is_diagnosed in plan:
        if isinstance(answer.item, Record):
            tally[answer.counts[0] if answer.counts else None] += 1
        else:
            tally.update({count: answer.counts.count(count) for count in range(3)})
        _report(answer, as_json, is_diagnosed)
    if tally.total() > _FEW and not as_json:
        warn(_summary(tally, is_diagnosed=bool(diagnose)))
    ctx.exit(2 if tally[None] else 1 if tally[0] or tally[2] else 0)


def _diagnosed_if_few(found: Iterator[Answer]) -> Iterator[tuple[Answer, bool]]:
    """Pair each answer with whether the input is short. Only a bad puzzle need wait for that."""
    waiting: list[Answer] = []
    seen = 0
    for answer in found:
        seen += len(answer.counts) or 1
        if seen > _FEW:
            yield from ((later, False) for later in chain(waiting, [answer], found))
            return
        if waiting or _has_failure(answer):
            waiting.append(answer)
        else:
            yield answer, False
    yield from ((answer, True) for answer in waiting)


def _has_failure(answer: Answer) -> bool:
    return 0 in answer.counts or 2 in answer.counts


def _report(answer: Answer, as_json: bool, is_diagnosed: bool) -> None:
    item, counts, _ = answer
    if not counts and isinstance(item, Record):
        warn(complaint(item))
    elif isinstance(item, Block) and not (is_diagnosed and _has_failure(answer)):
        sys.stdout.write((block_json if as_json else block_text)(item, counts))
        sys.stdout.flush()
    else:
        records = item.records() if isinstance(item, Block) else [item]
        for record, count in zip(records, counts, strict=True):
            diagnosis = None
            if is_diagnosed and count != 1 and record.grid:
                diagnosis = sudoku_core.diagnose(record.grid, seconds=_SECONDS_TO_DIAGNOSE)
            sys.stdout.write((record_json if as_json else record_text)(record, count, diagnosis))


def _summary(tally: Counter[int | None], *, is_diagnosed: bool) -> str:
    names = {1: "with one solution", 0: "with none", 2: "with several", None: "unreadable"}
    parts = ", ".join(f"{tally[key]:,} {name}" for key, name in names.items() if tally[key])
    advice = "; --diagnose says why" if (tally[0] or tally[2]) and not is_diagnosed else ""
    return f"{tally.total():,} puzzles: {parts}{advice}"
