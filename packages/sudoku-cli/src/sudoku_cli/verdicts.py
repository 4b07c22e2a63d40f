"""The lines that `sudoku check` prints, for a record and, to the same letter, for a block."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from sudoku_cli.answers import VERDICTS
from sudoku_cli.inputs import place
from sudoku_core import Record, printable
from sudoku_core.formats import Block

if TYPE_CHECKING:
    from sudoku_core import Diagnosis


def record_text(record: Record, count: int, diagnosis: Diagnosis | None) -> str:
    """Return a verdict, with the notice and the diagnosis under it."""
    size = record.grid.shape if record.grid and len(record.grid.cells) != 81 else ""
    about = ", ".join(str(part) for part in (record.title, size) if part)
    lines = [f"{place(record)}: {VERDICTS[count]}{f' ({about})' if about else ''}"]
    lines += [f"  Note: {record.notice}."] if record.notice else []
    lines += [f"  {detail}" for detail in diagnosis.details] if diagnosis else []
    return "".join(f"{printable(line)}\n" for line in lines)


def record_json(record: Record, count: int, diagnosis: Diagnosis | None) -> str:
    """Return a verdict as a line of JSON. Rows and columns count from 1."""
    import json

    fields: dict[str, object] = {
        "puzzle": record.grid and record.grid.to_line(),
        "solutions": count,
        "source": record.source,
        "line": record.line,
    }
    extras = {"title": record.title, "notice": record.notice}
    fields |= {name: text for name, text in extras.items() if text}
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
        tables = [_endings(bool(thousands), f": {verdict}\n") for verdict in VERDICTS]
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
