"""`sudoku check`: a verdict for each puzzle, and for a bad one the likely slip."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import click

import sudoku_core
from sudoku_cli.batch.answers import (
    Answer,
    Method,
    Question,
    answers,
    method_option,
    time_limit_option,
)
from sudoku_cli.batch.jobs import jobs_option
from sudoku_cli.batch.verdicts import block_json, block_text, record_json, record_text
from sudoku_cli.inputs import PuzzleCommand, complaint, expanded, files_argument, reading_options
from sudoku_cli.output import warn
from sudoku_core import Record
from sudoku_core.formats import Block

_FEW = 10
_SECONDS_TO_DIAGNOSE = 5
_STATUSES = {
    "with one solution": 0,
    "not minimal": 1,
    "with none": 1,
    "with several": 1,
    "out of time": 2,
    "unreadable": 2,
}


@click.command(
    "check",
    cls=PuzzleCommand,
    sections={"More options": "--limit --minimal --time-limit --size --keep-marks --method"},
)
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@click.option(
    "--diagnose/--no-diagnose",
    default=None,
    help=f"Say what is wrong with each bad puzzle. The default is to, for up to {_FEW} puzzles "
    "and without --json.",
)
@click.option(
    "--limit",
    type=click.IntRange(2, 10**18),
    default=2,
    metavar="N",
    help="Count up to N solutions. The default is 2, which tells one from several.",
)
@click.option("--minimal", is_flag=True, help="Also require that no given can be taken away.")
@time_limit_option
@reading_options
@jobs_option
@method_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    as_json: bool,
    diagnose: bool | None,
    limit: int,
    minimal: bool,
    time_limit: float | None,
    jobs: int,
    method: Method,
) -> None:
    """Say whether each puzzle has exactly one solution.

    FILE is a file in any known format, - or nothing for standard input, or the puzzle itself. The
    exit status is 1 if a puzzle has no solution or several, or fails --minimal, and 2 if one cannot
    be read or runs out of time.

    \b
    Examples:
      sudoku check puzzle.txt
      sudoku check big-list.txt --json --jobs 2
      sudoku check .4.....1....42..
      sudoku check ................ --limit 1000
    """
    question = Question(limit, method, time_limit, minimal)
    found = answers(files, question, jobs)
    if diagnose is None and not as_json:
        plan = _diagnosed_if_few(found)
    else:
        plan = ((answer, bool(diagnose)) for answer in found)
    tally: Counter[str] = Counter()
    for answer, is_diagnosed in plan:
        tally.update(_kinds(answer))
        _report(answer, question, as_json, is_diagnosed)
    if tally.total() > _FEW and not as_json:
        warn(_summary(tally, is_diagnosed=bool(diagnose)))
    ctx.exit(max((_STATUSES[kind] for kind in +tally), default=0))


def _kinds(answer: Answer) -> dict[str, int]:
    """Count an answer's puzzles by the words that the summary has for them."""
    counts = answer.counts
    if not counts or counts[0] is None:
        return {"out of time" if counts else "unreadable": 1}
    if answer.spare:
        return {"not minimal": 1}
    none, one = counts.count(0), counts.count(1)
    return {"with one solution": one, "with none": none, "with several": len(counts) - none - one}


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
    return answer.counts.count(1) < len(answer.counts)


def _report(answer: Answer, question: Question, as_json: bool, is_diagnosed: bool) -> None:
    item, counts = answer.item, answer.counts
    needs_records = _has_failure(answer) and (is_diagnosed or question.limit > 2)
    if not counts and isinstance(item, Record):
        warn(complaint(item))
    elif isinstance(item, Block) and isinstance(counts, bytes) and not needs_records:
        sys.stdout.write((block_json if as_json else block_text)(item, counts))
    else:
        seconds = min(question.seconds or _SECONDS_TO_DIAGNOSE, _SECONDS_TO_DIAGNOSE)
        for record, count in zip(expanded([item]), counts, strict=True):
            diagnosis = None
            if is_diagnosed and count not in (1, None) and (grid := record.position):
                diagnosis = sudoku_core.diagnose(grid, seconds=seconds)
            own, spell = answer._replace(counts=[count]), record_json if as_json else record_text
            sys.stdout.write(spell(record, own, question, diagnosis))
    sys.stdout.flush()


def _summary(tally: Counter[str], *, is_diagnosed: bool) -> str:
    parts = ", ".join(f"{tally[kind]:,} {kind}" for kind in _STATUSES if tally[kind])
    is_unexplained = (tally["with none"] or tally["with several"]) and not is_diagnosed
    return f"{tally.total():,} puzzles: {parts}{'; --diagnose says why' if is_unexplained else ''}"
