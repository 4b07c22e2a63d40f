"""The spellings of a table: the ways in which a run of lines may be split into cells.

A line often cannot say by itself. A leading `3` is a cell or a label, a `*` a blank or a border,
and an empty field a blank or a margin. So each spelling that may apply is offered, and `tables`
takes the one in which the rows make whole grids.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sudoku_core.board.shape import SMALLEST
from sudoku_core.formats.grids.cells import BLANKS, Cells, usual
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.text.blanks import Spelling, by_fields, by_position
from sudoku_core.formats.text.lines import LineKind, TextLine, split_cells

_LABEL = pattern(
    r'[\s,;]*(?:\| *)?"?(?i:row ?|r)?'  # a margin, a frame, a quote or the word
    r'([A-Za-z]|\d\d?)(?:\.0(?=[,;]))?"?'  # the label, which a spreadsheet may write as 1.0
    r"(?:[:)]|\.(?= )|(?=[\s|,;]))[,;\t]?"  # what parts it from the cells
)
_BORDERS = (r"\*", r"\+", r"^\s*- ")  # these are blanks too; the last starts an item of YAML
_SIDE_BY_SIDE = (2 * 9, 3 * 9)  # the widths of the 9x9 grids that fit across a page


def spellings(lines: Sequence[TextLine], size: int | None) -> Iterator[Spelling]:
    """Yield the spellings that may apply, the likelier first."""
    if bodies := _without_labels(lines):
        yield from _splittings(lines, bodies, [split_cells(body) for body in bodies], size)
    bodies = [line.body for line in lines]
    yield from _splittings(lines, bodies, [line.cells for line in lines], size)
    rows = [line.body for line in lines if line.kind is LineKind.ROW]
    for border in _BORDERS:
        if sum(bool(re.search(border, row)) for row in rows) > len(rows) / 2:
            yield Spelling([[split_cells(re.sub(border, "|", body)) for body in bodies]])


def is_column_numbers(cells: Cells) -> bool:
    """Say whether cells count up from 0 or 1, perhaps after a word in the corner."""
    if "3" not in cells and "3.0" not in cells:  # most rows are told at once
        return False
    numbers = [cell.removesuffix(".0") for cell in cells if cell]
    numbers = numbers if numbers[0].isdigit() else numbers[1:]
    counted = map(str, range(numbers[0] == "1", len(numbers) + 1))
    return len(numbers) >= SMALLEST and all(map(str.__eq__, numbers, counted))


def _without_labels(lines: Sequence[TextLine]) -> list[str]:
    """Return the lines without the letters or numbers that count the rows, if most have one."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    labels = [(line.number, label) for line in rows if (label := _LABEL.match(line.body))]
    steps = [pair for pair in pairwise(labels) if _count(pair[1][1]) - _count(pair[0][1]) == 1]
    counted = dict(label for pair in steps for label in pair)
    # Two thirds are left of a 4x4's rows when its columns are numbered above and below.
    if len(steps) < SMALLEST - 1 or 3 * len(counted) < 2 * len(rows):
        return []
    return [_without_label(line, counted.get(line.number)) for line in lines]


def _count(label: re.Match[str]) -> int:
    return int(label[1]) if label[1].isdigit() else ord(label[1])


def _without_label(line: TextLine, label: re.Match[str] | None) -> str:
    if label is None:
        return "" if is_column_numbers(line.cells) else line.body
    body = line.body[label.end() :]
    # It may stand on the right too, where only a frame tells a number from the last cell.
    if label[1].isalpha():
        return re.sub(rf"\s{label[1]}\s*$", "", body)
    return re.sub(rf"^(\s*\|.*\|)\s*{label[1]}\s*$", r"\1", body)


def _splittings(
    lines: Sequence[TextLine], bodies: list[str], written: list[Cells], size: int | None
) -> Iterator[Spelling]:
    """Yield the cells as they are written, and then with empty fields or spaces for blanks."""
    yield Spelling([written])
    rows = [at for at, line in enumerate(lines) if line.kind is LineKind.ROW and bodies[at]]
    rows = [at for at in rows if not is_column_numbers(written[at])]
    if not rows:
        return
    if (width := usual(len(written[at]) for at in rows)) in _SIDE_BY_SIDE:
        yield Spelling([[own[at : at + 9] for own in written] for at in range(0, width, 9)])
    # A few rows may have a dot or a dash in their margin.
    has_blanks = sum(not set(BLANKS).isdisjoint(written[at]) for at in rows) > len(rows) / 3
    yield from by_fields(bodies, rows, size, has_blanks=has_blanks)
    if not has_blanks:
        yield from by_position(bodies, rows, size)
