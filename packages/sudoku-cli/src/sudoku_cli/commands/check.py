"""`sudoku check`: a verdict for each puzzle, and for a bad one the likely slip."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import sudoku_core
from sudoku_cli import block_lines
from sudoku_cli.batch import FEW, Batch, Bulk, Failure, Job, Report, failing, json_line
from sudoku_cli.options import BATCH_SECTIONS, Command, batch_options, json_option, method_option
from sudoku_cli.output import say, warn
from sudoku_core import Cell, Grid, Record, SudokuError, printable
from sudoku_core.formats import Block
from sudoku_core.solving import Verdict, judge, solve_block
from sudoku_core.text import listed

if TYPE_CHECKING:
    from sudoku_core import Diagnosis
    from sudoku_core.solving.searching import Method

VERDICTS = ("no solution", "one solution", "more than one solution")
_SECONDS_TO_DIAGNOSE = 5
_MOST_FOR_BLOCKS = 255  # their counts are bytes


@click.command(
    "check", cls=Command, sections={**BATCH_SECTIONS, "More options": "--limit --method"}
)
@json_option
@click.option(
    "--diagnose/--no-diagnose",
    default=None,
    help=f"Say what is wrong with each bad puzzle. The default is to, for up to {FEW} puzzles "
    "and without --json.",
)
@click.option("--minimal", is_flag=True, help="Also require that no given or rule can go.")
@click.option(
    "--limit",
    type=click.IntRange(2, 10**18),
    default=2,
    metavar="N",
    help="Count up to N solutions. The default is 2, which tells one from several.",
)
@method_option
@batch_options
def command(
    as_json: bool, diagnose: bool | None, limit: int, minimal: bool, method: Method, **shared: Any
) -> None:
    """Say whether each puzzle has exactly one solution.

    FILE is a file or folder in any known format, - or nothing for standard input, or the puzzle
    itself or its link. The exit status is 1 if a puzzle has no solution or several, or fails
    --minimal. It is 2 if one cannot be read, or its verdict is not known.

    \b
    Examples:
      sudoku check puzzle.txt
      sudoku check big-list.csv --json --jobs 2
      sudoku check diagonal.txt --variant x
      sudoku check ................ --limit 1000
    """
    diagnose = False if diagnose is None and as_json else diagnose
    seconds = shared["time_limit"]
    job = _Check(limit, minimal, method, as_json, diagnose, seconds)
    with Batch(**shared) as batch:
        for result in batch.run(job):
            if isinstance(result, str):
                say(result)
                continue
            is_bad = result.solutions not in (1, None)
            is_diagnosed = is_bad and (batch.has_few() if diagnose is None else diagnose)
            say(job.told(result.diagnosed(seconds) if is_diagnosed else result))
        if batch.count > FEW and not as_json:
            is_unexplained = batch.failures[Failure.NONE] or batch.failures[Failure.SEVERAL]
            warn(batch.summary() + "; --diagnose says why" * bool(is_unexplained and not diagnose))


class _Spare(NamedTuple):
    """The givens and the rules that could each go."""

    givens: tuple[Cell, ...]
    rules: list[str]
    is_minimal: bool | None  # not known if no more could go than rules that were not read


class _Finding(NamedTuple):
    """What is known of one puzzle. It has no verdict if time ran out."""

    record: Record
    grid: Grid
    verdict: Verdict | None = None
    spare: _Spare | None = None
    diagnosis: Diagnosis | None = None

    @property
    def solutions(self) -> int | None:
        return self.verdict.solutions if self.verdict else None

    @property
    def failure(self) -> Failure | None:
        if self.spare and not self.spare.is_minimal:
            return Failure.UNKNOWN if self.spare.is_minimal is None else Failure.NOT_MINIMAL
        if self.solutions is None:
            return Failure.UNKNOWN if self.verdict else Failure.OUT_OF_TIME
        return Failure.of_count(self.solutions)

    def diagnosed(self, seconds: float | None) -> _Finding:
        seconds = min(seconds or _SECONDS_TO_DIAGNOSE, _SECONDS_TO_DIAGNOSE)
        return self._replace(diagnosis=sudoku_core.diagnose(self.grid, seconds=seconds))


class _Check(Job[_Finding | str]):
    """Gives a finding for each puzzle, or the finished text for a block."""

    is_native = True

    def __init__(
        self,
        limit: int,
        minimal: bool,
        method: Method,
        as_json: bool,
        diagnose: bool | None,
        seconds: float | None,
    ) -> None:
        self.method = method
        self._limit, self._minimal, self._as_json = limit, minimal, as_json
        self._diagnose, self._seconds = diagnose, seconds
        self._takes_blocks = method == "auto" and limit <= _MOST_FOR_BLOCKS and not minimal
        self.block_size = 4096 if self._takes_blocks else 1

    def answer(self, record: Record, grid: Grid) -> Iterator[_Finding | Report]:
        verdict = judge(grid, self._limit, method=self.method)
        spare = None
        if self._minimal and verdict.solutions == 1 and verdict.solution:
            spare = _spare(verdict.solution.with_cells(grid.cells))  # with any guessed rules
        finding = _Finding(record, grid, verdict, spare)
        yield finding
        yield Report(failure=finding.failure)

    def answer_block(self, block: Block) -> Bulk[_Finding | str] | None:
        if not self._takes_blocks:
            return None
        counts, solutions = solve_block(block.data, self._limit)
        may_be_diagnosed = len(block) <= FEW if self._diagnose is None else self._diagnose
        odd = set(failing(counts) if may_be_diagnosed else ())
        if block.solutions and block.solutions != solutions:  # the file's own may break the rules
            pairs = zip(block.solutions.split(), solutions.split(), strict=True)
            odd.update(at for at, (theirs, ours) in enumerate(pairs) if theirs != ours)
        return Bulk(lambda run, span: self._of_run(run, counts[span]), sorted(odd))

    def _of_run(self, run: Block, counts: bytes) -> Iterator[str | Report]:
        if self._as_json:
            yield block_lines.as_json(run, counts, lambda count: {"solutions": count})
        else:
            yield block_lines.as_text(run, counts, self._words, title_after=True)
        none, one = counts.count(0), counts.count(1)
        yield Report(failure=Failure.NONE, times=none)
        yield Report(failure=Failure.SEVERAL, times=len(run) - none - one)

    def noticed(self, record: Record) -> Iterable[Report]:
        return ()  # it stands under the verdict

    def failed(self, record: Record, error: SudokuError) -> Iterable[_Finding | str | Report]:
        if (grid := record.position) is None or not isinstance(error, TimeoutError):
            return super().failed(record, error)
        return [_Finding(record, grid), Report(failure=Failure.OUT_OF_TIME)]

    def told(self, finding: _Finding) -> str:
        """Return the lines about one puzzle."""
        if self._as_json:
            return json_line(finding.record, finding.grid, _fields(finding))
        record, grid, verdict, spare, _ = finding
        words = self._words(finding.solutions)
        if verdict is None:
            words = f"no verdict within {self._seconds:g} s"
        if spare:
            words += {True: ", minimal", False: ", not minimal", None: ""}[spare.is_minimal]
        kind = (record.title, str(grid.shape) * (grid.shape.size != 9), grid.shape.variant)
        about = ", ".join(filter(None, kind))
        lines = [f"{record.place}: {words}{f' ({about})' if about else ''}"]
        lines += [f"  {detail}" for detail in dict.fromkeys(self._details(finding))]
        return "".join(f"{printable(line)}\n" for line in lines)

    def _words(self, count: int | None) -> str:
        if count is None:
            return "not known"
        if count < 2 or self._limit == 2:
            return VERDICTS[count]
        return f"{'at least ' * (count == self._limit)}{count:,} solutions"

    def _details(self, finding: _Finding) -> Iterator[str]:
        record, grid, verdict, spare, diagnosis = finding
        if record.notice:
            yield f"Note: {record.notice}."
        if verdict and verdict.solutions is None:
            rest = self._words(verdict.solutions_as_read)
            if verdict.solutions_as_read == 1 and grid.shape.solution:
                rest += ", which is not the setter's"
            yield f"Not read: {listed(verdict.unread)}."
            yield f"The other rules give {rest}; --as-read judges by those alone."
        if verdict and verdict.notice:
            yield verdict.notice
        if spare and spare.is_minimal is None:
            yield f"Whether it is minimal is not known. Not read: {listed(grid.shape.unread)}."
        if spare and spare.givens:
            yield f"Any one of these givens can go: {', '.join(map(str, spare.givens))}."
        if spare and spare.rules:
            yield "Any one of these rules can go:"
            yield from (f"  {rule}" for rule in spare.rules)
        if diagnosis:
            yield from diagnosis.details


def _spare(grid: Grid) -> _Spare:
    from sudoku_core.solving import rule_words, spare_givens, spare_rules
    from sudoku_core.text import sentence

    givens = spare_givens(grid)
    rules = [sentence(rule_words(rule, grid.shape)) for rule in spare_rules(grid)]
    return _Spare(givens, rules, False if givens or rules else None if grid.shape.unread else True)


def _fields(finding: _Finding) -> dict[str, object]:
    """Return a finding's keys in JSON. Rows and columns count from 1."""
    record, _, verdict, spare, diagnosis = finding
    fields: dict[str, object] = {"solutions": finding.solutions}
    if verdict and verdict.solutions is None:
        fields |= {"solutions_as_read": verdict.solutions_as_read, "unread": verdict.unread}
    if verdict and verdict.notice:
        fields["notice"] = "; ".join(filter(None, (record.notice, verdict.notice)))
    if spare:
        fields["minimal"] = spare.is_minimal
        fields["spare"] = [[row + 1, col + 1] for row, col in spare.givens]
        fields["spare_rules"] = spare.rules
    if diagnosis:
        fields["diagnosis"] = {
            "details": diagnosis.details,
            "cells": [[row + 1, col + 1] for row, col in diagnosis.cells],
            "repairs": [[row + 1, col + 1, digit] for (row, col), digit in diagnosis.repairs],
        }
    return fields
