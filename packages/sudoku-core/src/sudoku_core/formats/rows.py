"""The rows of a table: which lines are rows, and what their cells are.

A line often cannot say by itself. `---------` is a rule or nine blanks, `1 2 3 4 5 6 7 8 9` a row
or the column numbers, and a leading `3` a cell or a label. Its neighbours decide.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from sudoku_core.formats.cells import BLANKS, DIGITS, is_cell, size_for, value_of
from sudoku_core.formats.lines import LABEL, Kind, Line, bordered, split_cells, unlabelled
from sudoku_core.shape import SIZES

TRIMMED_NOTICE = "some rows are short; they were read as ending in blanks"
_DIGIT = re.compile("[1-9]")
_COLUMN_NUMBERS = {text[:size] for size in SIZES for text in (DIGITS, f"0{DIGITS}")} | {
    f"0{DIGITS}"
}


class Row(NamedTuple):
    """A line that may be a row. `doubt` names what else it may be."""

    line: Line
    cells: tuple[str, ...]
    doubt: str = ""
    notice: str = ""
    # Where spaces are the blanks, this holds the text, since only whole grids show their columns.
    spaced: str | None = None


def usual(values: Iterable[int]) -> int:
    """Return the commonest value; of several, a supported size, and then the largest."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value in SIZES, value), default=0)


def find_rows(lines: Sequence[Line]) -> list[Row]:
    """Return the lines that may be rows, with their cells."""
    lines = _without_odd_borders(_without_labels(lines))
    if _has_spaces_for_blanks(lines):
        return _spaced_rows(lines)
    rows = _without_spare_fields([Row(line, line.cells) for line in _maybe_rows(lines)])
    filled = [row for row in rows if _has_digit(row.line) and row.line.kind is Kind.ROW]
    blanks = {cell for row in filled for cell in row.cells if not value_of(cell)}
    widths = {len(row.cells) for row in filled}
    width = usual(len(row.cells) for row in filled or rows)
    has_bars = sum("|" in bordered(row.line.body) for row in filled) > len(filled) / 2
    found = []
    for row in rows:
        doubt = ""
        if row.line.kind is Kind.SPARSE:
            doubt = "title"
        elif not _has_digit(row.line):
            blank = row.cells[0] if row.cells else ""
            if blank in ("0", "."):
                doubt = "" if len(row.cells) in SIZES else "rule"
            elif len(row.cells) in (widths or SIZES) and (blank in blanks or not filled):
                is_inside = (
                    bool(filled)
                    and filled[0].line.number < row.line.number < filled[-1].line.number
                )
                doubt = "rule" if is_inside or not filled else "margin"
            else:
                continue
        elif _is_column_numbers(row.line):
            if has_bars and "|" not in bordered(row.line.body):
                continue
            doubt = "column numbers"
        elif abs(len(row.cells) - width) >= 2 and _is_word(row.line):
            doubt = "title"
        is_last_title = doubt == "title" and row is rows[-1]  # with nothing to name, it is none
        found.append(row._replace(doubt=doubt) if doubt and not is_last_title else row)
    return found


def _maybe_rows(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the rows, and the short lines among them that may be what is left of one."""
    is_among_rows = False
    for line, following in zip_longest(lines, lines[1:]):
        is_among_rows |= line.kind is Kind.ROW
        if line.kind is Kind.SPARSE and is_among_rows:
            is_number = line.body.strip().replace(" ", "").isdigit()
            if not is_number or (following and following.kind is Kind.ROW):
                yield line
        elif line.kind is Kind.ROW:
            yield line


def _is_word(line: Line) -> bool:
    return line.body.strip().replace(".", "", 1).isalnum()


def _has_digit(line: Line) -> bool:
    return bool(_DIGIT.search(line.body))


def _is_column_numbers(line: Line) -> bool:
    cells = line.cells
    if "1" not in line.body:
        return False
    if cells and len(cells[0]) > 1 and not is_cell(cells[0]):  # a word in the corner
        cells = cells[1:]
    if len(cells) == 5 and cells[0] and "" in cells:  # row 1 of a 4x4, with 2, 3, 4 and a blank
        return False
    return "".join(cell.removesuffix(".0") for cell in cells) in _COLUMN_NUMBERS


def _rewritten(line: Line, body: str) -> Line:
    return line._replace(kind=Kind.ROW, body=body, cells=split_cells(body))


def _without_labels(lines: Sequence[Line]) -> Sequence[Line]:
    """Take off the letters or numbers that count the rows, and the column numbers with them."""
    rows = [line for line in lines if line.kind in (Kind.ROW, Kind.SPARSE)]
    rows = [line for line in rows if line.body.strip("- ") and not _is_column_numbers(line)]
    marks = {line.number: label for line in rows if (label := LABEL.match(line.body))}
    column = usual(label.start(1) for label in marks.values())
    labels = {number: label[1] for number, label in marks.items() if label.start(1) == column}
    steps = sum(ord(after) - ord(before) == 1 for before, after in pairwise(labels.values()))
    if steps < max(3, 0.65 * len(rows)):
        return lines
    has_final_commas = all(line.cells.count("") == 1 and not line.cells[-1] for line in rows)
    widths = [len(line.cells) - has_final_commas for line in rows]
    is_whole = usual(widths) in SIZES and widths.count(usual(widths)) > len(widths) * 0.7
    if is_whole and all(is_cell(line.cells[0]) for line in rows if line.number in labels):
        return lines  # the first column happens to count up
    lines = [line._replace(kind=Kind.RULE) if _is_column_numbers(line) else line for line in lines]
    return [
        _rewritten(line, unlabelled(line.body)) if line.number in labels else line for line in lines
    ]


def _without_odd_borders(lines: Sequence[Line]) -> Sequence[Line]:
    """Take `*` or `+` for a border where it stands equally often in every row, beside blanks."""
    rows = [line for line in lines if line.kind is Kind.ROW and _has_digit(line)]
    for border in "*+":
        counts = [line.body.count(border) for line in rows]
        if not any(counts):
            continue
        is_regular = usual(counts) > 0 and counts.count(usual(counts)) > 0.8 * len(rows)
        has_blanks = any("." in line.body or "0" in line.body for line in rows)
        is_spare = usual(len(line.cells) for line in rows) != size_for(
            "".join(r.body for r in rows)
        )
        if len(rows) > 1 and is_regular and (has_blanks or is_spare):
            lines = [
                _rewritten(line, line.body.replace(border, "|"))
                if line.kind in (Kind.ROW, Kind.RULE) and line.body.strip(f" {border}-=|")
                else line
                for line in lines
            ]
    return lines


def _is_bare(body: str) -> bool:
    return not bordered(body).strip(f" |{DIGITS}")


def _has_spaces_for_blanks(lines: Sequence[Line]) -> bool:
    rows = [line for line in lines if line.kind in (Kind.ROW, Kind.SPARSE) and _has_digit(line)]
    bare = [row for row in rows if "" not in row.cells and _is_bare(row.body)]
    has_blanks = any(line.kind is Kind.ROW and "." in line.cells for line in lines)
    if has_blanks or len(bare) < max(2, 0.8 * len(rows)):
        return False
    rows = bare
    size = size_for("".join(row.body for row in rows))
    wide = [row for row in rows if len(row.body) >= size]
    short = [row for row in wide if len(row.cells) != size and " " in row.body]
    short = [row for row in short if "  " in row.body or len(row.cells) not in SIZES]
    is_aligned = len({len(row.body) for row in wide}) == 1
    is_even = len({len(row.cells) for row in wide}) == 1 and "  " not in "".join(
        r.body for r in wide
    )
    return bool(short) and not is_even and (is_aligned or len(short) > len(rows) / 3)


def _spaced_rows(lines: Sequence[Line]) -> list[Row]:
    bodies = [bordered(line.body) for line in lines if line.kind in (Kind.ROW, Kind.SPARSE)]
    width = usual(len(body) for body in bodies)
    has_bars = sum("|" in body for body in bodies) > len(bodies) / 2
    rows = []
    for line in lines:
        body = bordered(line.body)
        if line.kind in (Kind.COMMENT, Kind.TEXT) or not (_has_digit(line) or _is_bare(body)):
            continue
        if has_bars != ("|" in body):
            continue
        if _has_digit(line):
            doubt = "title" if len(body) <= 2 else "column numbers" * _is_column_numbers(line)
        elif has_bars or len(body) == width:
            doubt = "rule"
        else:
            continue
        rows.append(Row(line, tuple(body.replace("|", "").replace(" ", "")), doubt, spaced=body))
    return rows


def _without_spare_fields(rows: list[Row]) -> list[Row]:
    """Tell empty fields that are blanks from those left by frames, margins and final commas."""
    filled = [row for row in rows if row.line.kind is Kind.ROW and _has_digit(row.line)]
    filled = [row for row in filled if not _is_column_numbers(row.line)]
    if not any("" in row.cells for row in filled or rows):
        return rows
    counts = [len(row.cells) - row.cells.count("") for row in filled]
    size = size_for(cell for row in filled for cell in row.cells)
    written_blanks = sum(not set(BLANKS).isdisjoint(row.cells) for row in filled)
    is_full = min(counts, default=0) >= size and len(set(counts)) == 1
    if is_full or (written_blanks > len(filled) / 3 and usual(counts) >= size - 1):
        return [row._replace(cells=tuple(filter(None, row.cells))) for row in rows]

    width = usual(len(row.cells) for row in filled or rows)
    short = [row for row in filled if len(row.cells) < size]
    if len(short) > 1 and all(row.cells[-1] for row in filled):
        return [
            Row(row.line, row.cells + ("",) * (size - len(row.cells)), notice=TRIMMED_NOTICE)
            for row in rows
        ]
    if width in SIZES:
        return rows
    whole = [row.cells for row in filled if len(row.cells) == width]
    spare = [col for col in range(width) if not any(cells[col] for cells in whole)]
    extra = width - max((side for side in SIZES if side < width), default=width)
    if len(spare) > extra:  # some of them are empty columns of the puzzle
        frame, margin = [0, width - 1], list(range(width - extra, width))
        choices = (frame, margin, list(range(extra)))
        spare = next((cols for cols in choices if len(cols) == extra and {*cols} <= {*spare}), [])
    return [row._replace(cells=_without_columns(row.cells, spare, width)) for row in rows]


def _without_columns(cells: tuple[str, ...], columns: list[int], width: int) -> tuple[str, ...]:
    # Counting the right half from the end keeps the count true in a row that lost a cell.
    spare = {col if col < width / 2 else col + len(cells) - width for col in columns}
    return tuple(cell for col, cell in enumerate(cells) if cell or col not in spare)
