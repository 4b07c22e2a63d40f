"""Tables with a puzzle a record, as CSV or JSON lines. Their other columns are kept.

A record is read as an object, whose keys `nested` knows. Records that hold a classic 9x9 and state
no rule go through a column at a time, as a run.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from sudoku_core.notation import names, pattern
from sudoku_core.notation.cursor import MAX_LINE, Cursor
from sudoku_core.notation.found import CLASSIC, Found, Item, Run, Tie, run_of
from sudoku_core.notation.grids import CELL_SYMBOLS, SHEET_ERROR, from_cells, in_ascii
from sudoku_core.notation.lines import COMMENT_STARTS
from sudoku_core.notation.lists import ROUNDED, read_field
from sudoku_core.notation.names import PUZZLE_NAMES, TITLE_NAMES, Holds, holds_of

Columns = Mapping[str, Sequence[Any]]

_MOST_WORDS = 4  # in a column's name; more are a sentence with a comma in it
_MOST_LINES = 200  # in a record whose quoted fields have line ends
_NO_PUZZLE = {*TITLE_NAMES, "solution", "solutions", "solved", "rating", "count", "type", "url"}
_TOTALS = pattern(r"(?i)(grand |sub)?(totals?|sum|average|mean|count):?")
_MAY_BE_A_PUZZLE = pattern(r"[\d.]{16}|\dE\+\d|\d(?:\D{1,4}[\d.]){15}|://")
_MAY_BE_A_GRID = pattern(r"[\w.*-]{81}|(?:[\d.][^\n\d.]{0,4}){81}|N4[IS]")
_ALL_DIGITS_ALIKE = bytes.maketrans(b"023456789", b"1" * 9)
# A spreadsheet runs a field that starts so, unless it is a number or an apostrophe comes first.
# One that splits on semicolons starts a field after each, even inside quotes.
FORMULA = r"""(?=[\s"]*[-=+@'])(?![-+][\d.]+$)"""
_GUARDED = pattern(rf"(^|;)'{FORMULA}")


class _Header(NamedTuple):
    """The names of a table's columns, with those of the puzzle's and the title's."""

    delimiter: str
    names: list[str]
    key: str
    title: str | None
    is_spread: bool = False  # whether an id is followed by a column for each of 81 cells


def read_csv(cursor: Cursor) -> Iterator[Item]:
    """Yield the records below a header, up to a line that is none."""
    header, below = _header(cursor.text), filter(_may_be_data, cursor.lines(_MOST_LINES, 1))
    if header is None:
        yield from _read_cell_table(cursor)
    if header is None or not any(map(_MAY_BE_A_PUZZLE.search, islice(below, 3))):
        return
    may_be_run = cursor.size in (None, 9) and not header.is_spread
    while cursor.wait():
        if may_be_run and (run := cursor.read_run(partial(_csv_run, header))):
            yield run
            continue
        text = _record_text(cursor)
        if found := _record(header, text, cursor):
            yield found._replace(line=cursor.line, span=range(cursor.line, cursor.line + 1))
        elif _may_be_data(text) and (_MAY_BE_A_PUZZLE.search(text) or ":" in text or _header(text)):
            return
        cursor.skip(len(text) + 1)


def _read_cell_table(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of a table with a row for each cell, which has its place and more."""
    from sudoku_core.notation.nested import find, meaning_of

    delimiter = max(",;\t|", key=cursor.text.count)
    keys = [*map(meaning_of, _split(cursor.text, delimiter))]
    is_header = sum(map(bool, keys)) > 3 and {"row", "col"} <= {*keys}
    below = cursor.lines(999, 1) if is_header and re.search(r"\w\w", cursor.text) else ()
    if lines := [*takewhile(lambda own: own.count(delimiter) > 1, below)]:
        cursor.skip_lines(len(lines))
        keys = ["value" if key == "given" and "value" not in keys else key for key in keys]
        cells = (dict(zip(keys, _split(line, delimiter), strict=False)) for line in lines)
        founds = [*find([{"value": "", **cell} for cell in cells], cursor)]
        for found in founds or [Found(cause="expected a row and a column for each cell")]:
            yield found._replace(tie=Tie.CAGES) if "killer" in found.shape.variant else found


def _may_be_data(line: str) -> bool:
    return bool(line.strip(" \t,;|")) and not line.startswith(("# ", "//", "%"))


def _header(text: str) -> _Header | None:
    """Return the columns that a line names, if it names a puzzle's."""
    delimiter = max(",;\t|", key=text.count)
    fields = _split(text[:MAX_LINE].rstrip(delimiter), delimiter) or [""]
    words = [names.words_of(own).split() for own in fields]
    title = _column(words, TITLE_NAMES) if fields[0] else 0  # pandas gives its index no name
    if len(fields) - 81 in (1, 2) and title == 0:  # an id, the cells, and perhaps a rating
        return _Header(delimiter, [fields[0], "puzzle", *fields[82:]], "puzzle", fields[0], True)
    # Alone, a word is a title, perhaps in a spreadsheet's cell.
    is_named = text == "puzzle" or (delimiter in text and "".join(fields).lower() in PUZZLE_NAMES)
    if re.search(r"[\d.]{6}|: ", text) or not (is_named or sum(map(bool, words)) > 1):
        return None
    fit = [own * (_NO_PUZZLE.isdisjoint(own) and len(own) <= _MOST_WORDS) for own in words]
    if (puzzle := _column(fit, PUZZLE_NAMES)) is None:
        return None
    fields = [f"{own}_{at + 1}" if own in fields[:at] else own for at, own in enumerate(fields)]
    return _Header(delimiter, fields, fields[puzzle], None if title is None else fields[title])


def _column(words: list[list[str]], wanted: tuple[str, ...]) -> int | None:
    """Return the column that the earliest word names, in the fewest words."""
    places = sorted(range(len(words)), key=lambda at: len(words[at]))
    return next((at for word in wanted for at in places if word in words[at]), None)


def _split(text: str, delimiter: str) -> list[str]:
    return [field.strip() for row in _rows([text], delimiter) for field in row]


def _rows(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _record_text(cursor: Cursor) -> str:
    """Return the next line, with those that an open quotation mark joins to it."""
    lines, quotes = [], 0
    for line in islice(cursor.ahead(), _MOST_LINES):
        lines.append(line)
        if (quotes := quotes + line.count('"')) % 2 == 0 or not re.search(r'(^|\W)"', lines[0]):
            return "\n".join(lines)
    return lines[0]


def _record(header: _Header, text: str, cursor: Cursor) -> Found | None:
    """Return the record in a text, or None if it does not have the header's columns."""
    from sudoku_core.notation.nested import find, in_object  # a table of plain 9x9s needs neither

    fields, width, cells = _split(text, header.delimiter), len(header.names), []
    if header.is_spread:
        cells = [in_ascii(own) or "." for own in fields[1:82]]
        fields[1:82] = ["".join(cells)]
    if not any(fields) or any(fields[width:]) or header.names.index(header.key) >= len(fields):
        return None
    may_be_title = len(fields) >= width and header.key != header.names[0]
    if text.startswith(COMMENT_STARTS) and not (may_be_title or re.match(SHEET_ERROR, text)):
        return None
    row = dict(zip(header.names, map(_unguarded, chain(fields, [""] * width)), strict=False))
    field = in_ascii(row[header.key]).removeprefix("'").removeprefix('="').removesuffix('"')
    is_written_out = len(field.strip(CELL_SYMBOLS)) > 1 and re.search(r"[\s\[|/,:]", field)
    founds = [*find(field, cursor)] if is_written_out and not ROUNDED.fullmatch(field) else []
    puzzle = founds[0] if len(founds) == 1 else read_field(field, cursor.size)
    if len(cells) == 81:
        puzzle = from_cells(cells)
    elif re.fullmatch(SHEET_ERROR, field):
        puzzle = Found(cause=f"the puzzle's column holds {field!r}")
    has_data = re.search(r"[\d#]" if len(fields) > 1 else r"^[\d.]+$", text)
    if puzzle.cause and (not has_data or _TOTALS.fullmatch(fields[0])):
        return None  # a note, or a new header
    others = {name: own for name, own in row.items() if name not in (header.key, header.title)}
    found, *more = in_object({**others, "puzzle": puzzle}, cursor)
    title = found.title if header.title is None else row[header.title]
    found = found._replace(title=title, tie=Tie.APART, columns=row, puzzle_column=header.key)
    return None if more else found


def _unguarded(field: str) -> str:
    return _GUARDED.sub(r"\1", field) if "'" in field else field


def _csv_run(header: _Header, text: str, line: int) -> tuple[Run, int]:
    width, delimiter, first = len(header.names), header.delimiter, text[: text.index("\n")]
    if any(own in text for own in "\"'#") or f"{delimiter} " in first or first[-1:] == delimiter:
        lines = text.split("\n")[:-1]
        whole = takewhile(lambda own: own.count('"') % 2 == 0 and _may_be_data(own), lines)
        rows = takewhile(lambda row: len(row) >= width, _rows(whole, delimiter))
        fields = zip(*takewhile(lambda row: not any(row[width:]), rows), strict=False)
        values, count = [[*map(_unguarded, own)] for own in fields], len(lines)
    else:
        # One split does for all the lines. Each end is a field, which shows whether they are even.
        ended = text.replace("\n", f"{delimiter}\n{delimiter}")
        flat, count = ended.split(delimiter), (len(ended) - len(text)) // 2
        if flat[width :: width + 1] != ["\n"] * count:
            even = takewhile(lambda own: own.count(delimiter) == width - 1, text.split("\n")[:-1])
            flat = [*flat[: len([*even]) * (width + 1)], ""]
        values = [flat[at : -1 : width + 1] for at in range(width)]
    columns = dict(zip(header.names, values, strict=False))
    return _run(columns, header.key, header.title, line), count


def json_run(last: Found, text: str, line: int) -> tuple[Run, int]:
    """Cut off the lines of JSON that have the same keys as the `last`, a classic 9x9."""
    import json

    lines, keys = text.split("\n")[:-1], [*last.columns]
    try:
        rows = json.loads(f"[{','.join(lines)}]")
    except (ValueError, RecursionError):
        rows = []
    alike = takewhile(lambda row: isinstance(row, dict) and [*row] == keys, rows)
    values = zip(*map(dict.values, alike), strict=True) if len(rows) == len(lines) else ()
    title = next((key for word in TITLE_NAMES for key in keys if key.lower() == word), None)
    return _run(dict(zip(keys, values, strict=False)), last.puzzle_column, title, line), len(lines)


def _run(columns: Columns, key: str, title: str | None, line: int) -> Run:
    """Return the first records, as far as they are classic 9x9s whose other columns say no more."""
    if not columns.get(key) or len(str(columns[key][0])) != 81:
        return Run(b"")
    solved = (name for name in columns if holds_of(name) is Holds.SOLUTION)
    solution = next((name for name in solved if len(str(columns[name][0])) == 81), None)
    answers = as_texts(columns[solution]) if solution else ()
    data, solutions = run_of(as_texts(columns[key]), answers)
    titles = () if title is None else as_texts(columns[title])
    setter = next((name for name in columns if holds_of(name) is Holds.AUTHOR), "")
    run = Run(data, "", line, titles, solutions, columns, key, setter)
    count = len(run)
    for name, values in columns.items():
        if name not in (key, title, solution) and not _is_silent(name, values):
            count = len([*takewhile(partial(_is_silent, name), ([own] for own in values[:count]))])
    return run if count == len(columns[key]) else run.part(0, count)


def _is_silent(name: str, values: Sequence[Any]) -> bool:
    """Say whether a column surely holds no rule and no grid."""
    if (holds := holds_of(name)) in (Holds.TITLE, Holds.LABEL, Holds.AUTHOR):
        return True
    if holds in (Holds.RULE, Holds.RULES, Holds.KIND, Holds.NOTES):
        shapes = (names.with_statement(CLASSIC, name, own) for own in {*as_texts(values)})
        return all(shape.is_classic for shape in shapes)
    alike = "\n".join(as_texts(values)).encode("ascii", "replace").translate(_ALL_DIGITS_ALIKE)
    text = b"\n".join({*alike.split(b"\n")}).decode()
    is_said = holds is not Holds.LINK and (names.names_a_rule(text) or names.lists_cells(text))
    return not (is_said or _MAY_BE_A_GRID.search(text))


def as_texts(values: Sequence[Any]) -> Sequence[str]:
    """Return a column's values as CSV has them."""
    try:
        "".join(values)  # the quickest test that all are text
    except TypeError:
        import json

        nested = (json.dumps(v, default=str) if isinstance(v, list | dict) else v for v in values)
        return ["" if value is None else str(value) for value in nested]
    return values
