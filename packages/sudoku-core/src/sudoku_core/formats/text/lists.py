"""Puzzles written one a line, with ids, ratings, solutions or comments beside them."""

from __future__ import annotations

import re
from collections import Counter
from math import isqrt

from sudoku_core.formats.cells import (
    BLANKS,
    DIGITS,
    MARKS,
    NOT_SYMBOLS,
    SYMBOLS,
    from_cells,
    from_line,
    is_cell,
    is_large,
    miscounted,
    plain,
    shows_side,
    value_of,
)
from sudoku_core.formats.companions import join_neighbours
from sudoku_core.formats.found import Found
from sudoku_core.formats.text.captions import SEPARATORS, title_beside

FIELD = re.compile(rf"[^\s{re.escape(SEPARATORS)}]+")
ROUNDED = re.compile(r"\b\d[.,]\d+[Ee]\+[6-8]\d\b")
# A line with no more cells than this may be a row of a table, even of a 25x25 one with labels.
_LONGEST_ROW = 27
_NUMBER = re.compile(r"[-+]?\d+\.\d+(e-?\d+)?|\d+([-.])\d\d?\2\d+")
_GLUED = re.compile(r"[\d.]{60}")


def read_line(text: str, size: int | None, expected: int) -> list[Found]:
    """Return the puzzles that a line holds whole, and the faults in those that are clearly meant.

    `expected` is the side of the puzzle on the line before.
    """
    text = text.replace("…", "...")  # so that places in `text` and `body` agree
    body = plain(text)
    if rounded := "+" in body and ROUNDED.search(body):
        return [read_field(rounded[0], size, expected)]
    # A comment may repeat the puzzle, but in `Puzzle #3: ...` the sign starts no comment.
    before = body.partition("#")[0]
    if len(before) - len(before.translate(NOT_SYMBOLS)) >= 9:
        body = before
    fields = list(FIELD.finditer(body))
    runs = {
        f: read_field(f[0], size, expected) for f in fields if len(f[0]) > 11 and _is_cells(f[0])
    }
    whole = max((len(field[0]) for field, found in runs.items() if found.grid), default=0)
    longest = max((len(field[0]) for field in runs), default=0)
    if not whole and (separated := _read_separated(body, size, expected)):
        return separated
    if not whole and longest <= _LONGEST_ROW:
        return []
    if whole < 81 and longest > whole + 4:  # an id of 16 digits beside a damaged 9x9
        whole = 0
    meant = [f for f in runs if len(f[0]) == whole or _is_meant(f[0], whole)] or [
        max(runs, key=lambda f: len(f[0]))
    ]
    first = runs[meant[0]].grid
    if (
        first
        and first.is_full()
        and (lost := _lost_puzzle(text, fields, meant[0], first.shape.size))
    ):
        return [lost]
    maps = [f for f in fields if len(f[0]) == whole and f not in runs and f[0].isalpha()]
    title = title_beside(text[: meant[0].start()], text[(maps or meant)[-1].end() :] * bool(whole))
    founds = [runs[f] for f in meant] + [Found(cause="no regions", rows=[f[0]]) for f in maps]
    joined = [own for own in join_neighbours(founds) if own.cause != "no regions"]
    return [own._replace(title=title) for own in joined] if title else joined


def read_field(field: str, size: int | None, expected: int = 9) -> Found:
    """Return the puzzle in a field that must hold one."""
    if len(field) == 9 * 81:  # each cell's nine candidates, present or not
        groups = [field[at : at + 9] for at in range(0, len(field), 9)]
        if all(
            own in (d, ".", "0") for group in groups for own, d in zip(group, DIGITS, strict=True)
        ):
            return from_cells([re.sub("[.0]", "", group) or "." for group in groups])
    if len(field) < 30 and ROUNDED.fullmatch(field):
        return Found(cause=f"a spreadsheet has rounded the puzzle to {field}; keep it as text")
    return from_line(field, size, expected)


def read_remains(text: str, size: int | None, in_list: bool) -> Found | None:
    """Return the fault in a line of prose that holds the remains of a puzzle, if it does."""
    for field in FIELD.finditer(plain(text).partition("#")[0]):
        word = field[0]
        # A list is reason to suspect shorter words, which elsewhere are ids and leader dots.
        if word.isdigit():
            is_puzzle = len(word) >= (9 if in_list else 17) and "0" in word
        else:
            is_puzzle = len(word) >= (5 if in_list else 8) and word.count(".") >= len(word) / 3
        if is_puzzle and _is_cells(word) and word.strip("."):
            title = title_beside(text[: field.start()], "")
            return from_line(word, size or 9)._replace(title=title)
    return None


def read_stump(text: str, neighbour: str, side: int) -> Found | None:
    """Return the fault in a line that stops soon after where its neighbour's puzzle starts."""
    fields = FIELD.finditer(neighbour)
    start = next((field.start() for field in fields if len(field[0]) == side**2), 0)
    stump = plain(text)[start:].rstrip()
    if neighbour.count(",") > 12:  # a cell a field
        stump = stump.replace(",", "").replace(" ", "")
    if not stump or stump.strip(".0123456789"):
        return None
    if start:
        is_puzzle = text[start - 1] == neighbour[start - 1]
    else:  # a number may count the puzzles, and a 0 may end them
        is_number = len(stump) < 5 and re.fullmatch(r"0|[1-9]\d*(\.\d+)?", text.strip())
        is_puzzle = not is_number
    title = title_beside(text[:start], "")
    return Found(cause=miscounted(len(stump), side), title=title) if is_puzzle else None


def _is_cells(field: str) -> bool:
    """Say whether a field is a run of cells, allowing for slips, and no number, date or rule."""
    strays = field.translate(NOT_SYMBOLS)
    if len(field) >= 100 and sum(map(is_large, strays)) >= 0.9 * len(strays) > 0:
        return True
    if len(field) < 30 and _NUMBER.fullmatch(field) and field.strip(".-1234"):
        return False
    if len(strays) > len(field) / 10:  # it may have lost the separator before its name
        return bool(_GLUED.search(field))
    return not field.strip(".0") or any(digit in field for digit in DIGITS)


def _is_meant(field: str, whole: int) -> bool:
    """Say whether a field of the wrong length is a damaged puzzle, not an id or a solution."""
    has_blanks = any(blank in field for blank in BLANKS) and bool(field.strip("."))
    is_hash = len(field) <= 64 and field.isalnum() and not field.isdigit()
    return has_blanks and len(field) > _LONGEST_ROW and not (whole and is_hash)


def _lost_puzzle(
    text: str, fields: list[re.Match[str]], solution: re.Match[str], side: int
) -> Found | None:
    """Return the fault if what stands before a complete grid is its puzzle, cut short or gone."""
    if text[: solution.start()].strip(' "') in (",", ";"):
        return Found(cause=miscounted(0, side))
    for field in fields[: fields.index(solution)]:
        word = field[0]
        agrees = all(a == b for a, b in zip(word, solution[0], strict=False) if value_of(a))
        has_dots = word.count(".") > 1 or word.startswith(".")
        if _is_cells(word) and (has_dots or len(word) > 20 or (len(word) > 6 and agrees)):
            title = title_beside(text[: field.start()], "")
            return Found(cause=miscounted(len(word), side), title=title)
    return None


def _read_separated(body: str, size: int | None, expected: int) -> list[Found]:
    """Return the puzzle whose cells are separated, one by one or by boxes or rows, or its fault."""
    words = _words(body)
    is_row = len(words) <= _LONGEST_ROW and len(words) != 16 and max(map(len, words), default=0) < 3
    if (is_row and len(body) != 81) or len(words) < 3:
        return []
    if len(body) == 81 and not body.strip(f" {DIGITS}") and len(words) not in (9, 41):
        return [from_cells(body.replace(" ", "."))]
    if len(words) == 81 and sum(len(w) > 1 and not is_cell(w) for w in words) > 1:
        return [from_cells(words)] if all(map(MARKS.fullmatch, words)) else []
    singles = [is_cell(word) or (len(words) >= 100 and is_large(word)) for word in words]
    widths = Counter(
        1 if single else len(word) for word, single in zip(words, singles, strict=True)
    )
    width = max(widths, key=widths.__getitem__, default=0)
    if width == 2 and len(words) <= _LONGEST_ROW:  # a row of numbers
        return []
    if width > 1:  # boxes or rows, one of which may have gained or lost a few cells
        singles = [
            abs(len(w) - width) <= max(width // 3, 1) and not w.strip(SYMBOLS) for w in words
        ]
    if sum(singles) < max(3, 0.7 * len(words)):
        return []
    first, last = singles.index(True), len(words) - singles[::-1].index(True)
    parts = words[first:last]
    cells = parts if width == 1 else list("".join(parts))
    is_marks = len(words) <= 11 and all(
        list(part) == sorted(set(part) - {*BLANKS}) for part in parts
    )
    if is_marks or not (
        any(map(value_of, cells)) or any(map(is_large, cells)) or {*cells} in ({"."}, {"0"})
    ):
        return []  # a row of candidates, or a rule
    title = title_beside(" ".join(words[:first]), " ".join(["", *words[last:]]))
    is_pair = len(cells) == 2 * 81 and not shows_side(cells, isqrt(len(cells)))
    halves = [cells[:81], cells[81:]] if is_pair else [cells]
    founds = join_neighbours([from_line(half, size, expected) for half in halves])
    if width > 1 and {*map(len, parts)} != {width} and founds[0].grid:
        founds = [Found(cause="the cells come in uneven groups")] * (len(cells) > _LONGEST_ROW)
    # Empty fields at the ends may be a spreadsheet's margins.
    is_long = len(",".join(cells).strip(",").split(",")) > _LONGEST_ROW
    return [own._replace(title=title) for own in founds if own.grid or is_long]


def _words(body: str) -> list[str]:
    delimiter = max(",;\t", key=body.count)
    if body.count(delimiter) < 12:
        return FIELD.findall(body)
    rows = body.strip().removesuffix(".").split(".")
    if len(rows) > 1 and all(row.count(delimiter) >= 3 for row in rows[1:-1]) and rows[0]:
        is_blank = re.search(rf"{delimiter} ?\.|\. ?{delimiter}|\d\.0{delimiter}.\.0", body)
        body = body if is_blank else delimiter.join(rows)  # dots between the rows
    words = [
        word.rpartition("(")[2].partition(")")[0].strip(" \"'") for word in body.split(delimiter)
    ]
    if words[-1] == "" and (isqrt(len(words) - 1) ** 2 == len(words) - 1 or words.count("") == 1):
        words.pop()  # a final comma
    return words
