"""The lines that `sudoku check` prints, for a record and, to the same letter, for a block."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from sudoku_core import Record, printable
from sudoku_core.formats import Block, to_text

if TYPE_CHECKING:
    from sudoku_cli.batch.answers import Answer, Question
    from sudoku_core import Diagnosis

_VERDICTS = ("no solution", "one solution", "more than one solution")


def verdict(count: int | None, question: Question) -> str:
    """Return a count in words. None stands for a search that ran out of time."""
    if count is None:
        return f"no verdict within {question.seconds:g} s"
    if count < 2 or question.limit == 2:
        return _VERDICTS[count]
    return f"{'at least ' * (count == question.limit)}{count:,} solutions"


def record_text(
    record: Record, answer: Answer, question: Question, diagnosis: Diagnosis | None
) -> str:
    """Return a verdict, with the notice and the diagnosis under it."""
    shape = record.grid.shape if record.grid else None
    kind = [shape if shape.size != 9 else "", shape.variant] if shape else []
    about = ", ".join(str(part) for part in (record.title, *kind) if part)
    words = verdict(answer.counts[0], question)
    if answer.spare is not None:
        words += ", not minimal" if answer.spare else ", minimal"
    lines = [f"{record.place}: {words}{f' ({about})' if about else ''}"]
    lines += [f"  Note: {record.notice}."] if record.notice else []
    if answer.spare:
        lines += [f"  Any one of these givens can go: {', '.join(map(str, answer.spare))}."]
    lines += [f"  {detail}" for detail in diagnosis.details] if diagnosis else []
    return "".join(f"{printable(line)}\n" for line in lines)


def record_json(
    record: Record, answer: Answer, question: Question, diagnosis: Diagnosis | None
) -> str:
    """Return a verdict as a line of JSON. Rows and columns count from 1."""
    import json

    variant = record.grid and record.grid.shape.variant
    fields: dict[str, object] = {
        "puzzle": record.grid and record.grid.to_line(),
        "solutions": answer.counts[0],
        "source": record.source,
        "line": record.line,
    }
    link = variant and record.grid and to_text(record.grid, "link").strip()
    extras = {"title": record.title, "notice": record.notice, "variant": variant, "link": link}
    fields |= {name: text for name, text in extras.items() if text}
    if answer.spare is not None:
        fields["minimal"] = not answer.spare
        fields["spare"] = [[row + 1, col + 1] for row, col in answer.spare]
    if diagnosis:
        fields["diagnosis"] = {
            "details": diagnosis.details,
            "cells": [[row + 1, col + 1] for row, col in diagnosis.cells],
            "repairs": [[row + 1, col + 1, digit] for (row, col), digit in diagnosis.repairs],
        }
    return f"{json.dumps(fields)}\n"


# Even formatting each line's number would take a good part of the engine's time. So a block's
# text is joined from ready-made endings, a thousand line numbers at a time.


def block_text(block: Block, counts: bytes) -> str:
    """Return the verdicts for a block."""
    start = f"{printable(block.source)}, line "
    parts = []
    for thousands, low, high, at in _thousands(block):
        own = counts[at : at + high - low]
        tables = [_endings(bool(thousands), f": {words}\n") for words in _VERDICTS]
        if 0 in own or 2 in own:
            endings = [tables[count][number] for number, count in enumerate(own, low)]
        else:
            endings = tables[1][low:high]
        parts += [start + thousands, (start + thousands).join(endings)]
    return "".join(parts)


def block_json(block: Block, counts: bytes) -> str:
    """Return the verdicts for a block as lines of JSON."""
    import json

    source = json.dumps(block.source)
    parts = ['{"puzzle": "'] * (4 * len(block))
    parts[1::4] = block.data.decode().split("\n")[:-1]
    for thousands, low, high, at in _thousands(block):
        own = counts[at : at + high - low]
        middles = [
            f'", "solutions": {n}, "source": {source}, "line": {thousands}' for n in range(3)
        ]
        stop = 4 * (at + len(own))
        is_mixed = 0 in own or 2 in own
        parts[4 * at + 2 : stop : 4] = (
            [middles[n] for n in own] if is_mixed else middles[1:2] * len(own)
        )
        parts[4 * at + 3 : stop : 4] = _endings(bool(thousands), "}\n")[low:high]
    return "".join(parts)


def _thousands(block: Block) -> Iterator[tuple[str, int, int, int]]:
    """Yield the leading digits, the range of the last three, and the place in the block."""
    at = 0
    while at < len(block):
        thousands, low = divmod(block.line + at, 1000)
        high = min(1000, low + len(block) - at)
        yield str(thousands or ""), low, high, at
        at += high - low


@cache
def _endings(is_padded: bool, rest: str) -> list[str]:
    return [f"{number:0{3 if is_padded else 1}}{rest}" for number in range(1000)]
