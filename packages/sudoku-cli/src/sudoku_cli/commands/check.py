"""`sudoku check`: a verdict for each puzzle, and for a bad one the likely slip."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import attrs
import click

import sudoku_core
from sudoku_cli.batch import FEW, Batch, Failure, Job, Report, batch_command, failing
from sudoku_cli.options import ENGINE, JSON, option
from sudoku_cli.output import VERDICTS, block_json, block_text, json_line, say, warn
from sudoku_core import Grid, Record, SudokuError, printable, solving
from sudoku_core.formats import Block
from sudoku_core.grid import rule_words
from sudoku_core.text import listed, sentence

Facts = dict[str, Any]  # what is known of a puzzle, under its keys in JSON; cells count from 1
Result = tuple[Record, Grid, Facts] | str  # of one puzzle, or the finished text of a block

_MINIMAL = {True: "minimal", False: "not minimal", None: "not known to be minimal"}
_FAILURES = {None: Failure.UNKNOWN, 0: Failure.NONE, 1: None}  # by the number of solutions
_SECONDS_TO_DIAGNOSE = 5
_MOST_FOR_BLOCKS = 255  # their counts are bytes
_DIAGNOSE = f"Say what is wrong with bad puzzles. It is on for up to {FEW}, unless with --json."


@batch_command(
    JSON,
    option("--diagnose/--no-diagnose", _DIAGNOSE, default=None),
    option("--minimal", "Also require that no given or rule can go."),
    "More options",
    option("--limit N", "Count up to N solutions.", click.IntRange(2, 10**18), default=2),
    ENGINE,
)
def check_command(batch: Batch, as_json: bool, diagnose: bool | None, **choices: Any) -> None:
    """Say whether each puzzle has exactly one solution.

    The exit status is 1 if a puzzle has no solution or several, or fails --minimal. It is 2 if one
    cannot be read, or its verdict is not known.

    \b
    Examples:
      sudoku check puzzle.txt
      sudoku check big-list.csv --json --jobs 2
      sudoku check diagonal.txt --variant x
      sudoku check ................ --limit 1000
    """
    diagnose = False if diagnose is None and as_json else diagnose
    job = _Check(as_json, diagnose, **choices)
    for result in batch.run(job):
        say(result if isinstance(result, str) else job.told(*result, batch))
    if batch.count > FEW and not as_json:
        counts = {"with one solution": batch.count - batch.failures.total()}
        counts |= {failure.value: batch.failures[failure] for failure in Failure}
        parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        is_bad = batch.failures[Failure.NONE] or batch.failures[Failure.SEVERAL]
        advice = "; --diagnose says why" if is_bad and not diagnose else ""
        warn(f"{batch.count:,} puzzles: {parts}{advice}")


@attrs.define(slots=False)
class _Check(Job[Result]):
    as_json: bool
    diagnose: bool | None
    limit: int
    minimal: bool
    method: Literal["auto", "stack"]
    is_native, tells_notices = True, False  # a notice stands under its verdict

    def __attrs_post_init__(self) -> None:
        is_quick = self.method == "auto" and self.limit <= _MOST_FOR_BLOCKS and not self.minimal
        self.block_size = 4096 if is_quick else 1

    def answer(self, record: Record, grid: Grid) -> Iterator[Result | Report]:
        verdict = solving.judge(grid, self.limit, method=self.method)
        facts: Facts = {"solutions": verdict.solutions}
        failure = _FAILURES.get(verdict.solutions, Failure.SEVERAL)
        if verdict.solutions is None:
            facts |= {"solutions_as_read": verdict.solutions_as_read, "unread": verdict.unread}
        elif self.minimal and verdict.solution and not failure:
            facts |= _about_spare_clues(verdict.solution.with_cells(grid.cells))
            failure = {False: Failure.NOT_MINIMAL, None: Failure.UNKNOWN}.get(facts["minimal"])
        if verdict.solution and grid.shape.unread and verdict.solution.shape != grid.shape:
            facts["variant"] = verdict.solution.shape.variant  # by the rules that were guessed
        if verdict.notice:
            notice = verdict.notice[0].lower() + verdict.notice[1:].rstrip(".")
            record = attrs.evolve(record, notice="; ".join(filter(None, (record.notice, notice))))
        yield record, grid, facts
        yield Report(failure=failure)

    def answer_block(self, block: Block) -> Iterator[Result | Report]:
        counts, solutions = solving.solve_block(block.data, self.limit)
        may_be_diagnosed = len(block) <= FEW if self.diagnose is None else self.diagnose
        odd = set(failing(counts) if may_be_diagnosed else ())
        if block.solutions and block.solutions != solutions:  # the file's own may break the rules
            pairs = zip(block.solutions.split(), solutions.split(), strict=True)
            odd.update(at for at, (theirs, ours) in enumerate(pairs) if theirs != ours)
        return self.apart(block, sorted(odd), lambda run, span: self._of_run(run, counts[span]))

    def _of_run(self, run: Block, counts: bytes) -> Iterator[str | Report]:
        if self.as_json:
            yield block_json(run, counts, lambda count: {"solutions": count})
        else:
            yield block_text(run, counts, self._words, title_after=True)
        yield from self.failures_in(counts)

    def failed(self, record: Record, error: SudokuError) -> Iterable[Result | Report]:
        if (grid := record.position) is None or not isinstance(error, TimeoutError):
            return super().failed(record, error)
        return [(record, grid, {"solutions": None}), Report(failure=Failure.OUT_OF_TIME)]

    def told(self, record: Record, grid: Grid, facts: Facts, batch: Batch) -> str:
        """Return the lines about one puzzle, with a diagnosis if that is due."""
        is_bad = facts["solutions"] not in (1, None)
        if is_bad and (batch.has_few() if self.diagnose is None else self.diagnose):
            seconds = min(self.seconds or _SECONDS_TO_DIAGNOSE, _SECONDS_TO_DIAGNOSE)
            facts["diagnosis"] = _diagnosis(grid, seconds)
        if self.as_json:
            return json_line(record, grid, facts)
        verdict, *details = self._sentences(record, grid, facts)
        variant = facts.get("variant", grid.shape.variant)
        kind = (record.title, str(grid.shape) * (grid.shape.size != 9), variant)
        about = ", ".join(filter(None, kind))
        first = f"{record.place}: {verdict}{about and f' ({about})'}"
        return "\n  ".join(map(printable, [first, *details])) + "\n"

    def _words(self, count: int) -> str:
        if count < 2 or self.limit == 2:
            return VERDICTS[count]
        return f"{'at least ' * (count == self.limit)}{count:,} solutions"

    def _sentences(self, record: Record, grid: Grid, facts: Facts) -> Iterator[str]:
        """Yield the verdict, and then what stands under it."""
        if "unread" in facts:
            rest = self._words(facts["solutions_as_read"])
            if facts["solutions_as_read"] == 1 and grid.shape.solution:
                rest += ", which is not the setter's"
            yield "not known"
            yield f"Not read: {listed(facts['unread'])}."
            yield f"The other rules give {rest}; --as-read judges by those alone."
        elif facts["solutions"] is None:
            yield f"no verdict within {self.seconds:g} s"
        elif "minimal" in facts:
            yield f"one solution, {_MINIMAL[facts['minimal']]}"
        else:
            yield self._words(facts["solutions"])
        if record.notice:
            yield f"Note: {record.notice}."
        if givens := [f"r{row}c{col}" for row, col in facts.get("spare", ())]:
            yield f"Any one of these givens can go: {', '.join(givens)}."
        if rules := facts.get("spare_rules"):
            yield from ["Any one of these rules can go:", *(f"  {rule}" for rule in rules)]
        yield from facts.get("diagnosis", {}).get("details", ())


def _about_spare_clues(grid: Grid) -> Facts:
    givens = [[row + 1, col + 1] for row, col in solving.spare_givens(grid)]
    rules = [sentence(rule_words(rule, grid.shape)) for rule in solving.spare_rules(grid)]
    is_minimal = False if givens or rules else None if grid.shape.unread else True
    return {"minimal": is_minimal, "spare": givens, "spare_rules": rules}


def _diagnosis(grid: Grid, seconds: float) -> Facts:
    # The notice has told of a fault in the setter's solution already.
    bare = Grid(grid.cells, grid.shape.credited(solution=()))
    found = sudoku_core.diagnose(bare, seconds=seconds)
    return {
        "details": found.details,
        "cells": [[row + 1, col + 1] for row, col in found.cells],
        "repairs": [[row + 1, col + 1, digit] for (row, col), digit in found.repairs],
    }
