"""Tables with a puzzle a record, as CSV, JSON or JSON lines. Their other columns are kept.

A record is read as an object, whose keys `nested` knows. Records that hold a classic 9x9 and state
no rule go through a column at a time, as a run.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from sudoku_core.notation import TO_TEXT, pattern
from sudoku_core.notation.cells import CELL_SYMBOLS, SHEET_ERROR, from_cells, plain
from sudoku_core.notation.cursor import MAX_LINE, Cursor, Passage
from sudoku_core.notation.found import CLASSIC, Found, Item, Later, Run, Tie, run_of
from sudoku_core.notation.lines import COMMENT_STARTS
from sudoku_core.notation.lists import ROUNDED, read_field
from sudoku_core.notation.names import (
    PUZZLE_NAMES,
    TITLE_NAMES,
    Holds,
    holds_of,
    lists_cells,
    names_a_rule,
    with_statement,
    words_of,
)
from sudoku_core.notation.nested import Search
from sudoku_core.notation.words import MAY_BE_PUBLISHED, to_word

Columns = Mapping[str, Sequence[Any]]

_MOST_WORDS = 4  # in a column's name; more are a sentence with a comma in it
_MOST_LINES = 200  # in a record whose quoted fields have line ends
_LOOKAHEAD = 1000  # records that show which columns a table needs
_NO_PUZZLE = {*TITLE_NAMES, "solution", "solutions", "solved", "rating", "count", "type", "url"}
_MAY_BE_A_PUZZLE = pattern(r"[\d.]{16}|\dE\+\d|\d(?:\D{1,4}[\d.]){15}|://")
_AS_LONG_AS_A_GRID = 81
# A spreadsheet runs a field that starts so, unless it is a number or an apostrophe comes first.
# One that splits on semicolons starts a field after each, even inside quotes.
_FORMULA = r"""(?=[\s"]*[-=+@'])(?![-+][\d.]+$)"""
_GUARDED, _UNGUARDED = pattern(rf"(^|;)'{_FORMULA}"), pattern(rf"(^|;){_FORMULA}")
_NEEDS_CARE = pattern(r"""[^\w\n./:()#?&%*<>|~ -]|(?:^|\n) *-""")
_CONTROLS = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160), 0x2028, 0x2029), " ")


class _Header(NamedTuple):
    """The names of a table's columns, with those of the puzzle's and the title's."""

    delimiter: str
    names: list[str]
    key: str
    title: str | None
    is_spread: bool = False  # whether the puzzle's 81 cells have a column each

    def split(self, text: str) -> list[str]:
        fields = _split(text, self.delimiter)
        if self.is_spread:
            cells = [plain(own) or "." for own in fields[1:82]]
            fields[1:82] = [" ".join(cells)]
        return fields


def read_csv(start: Passage, search: Search) -> Iterator[Item]:
    """Yield the records below a header, up to a line that is none."""
    cursor, header = start.cursor, _header(start.text)
    below = (line for line in start.below(0, _MOST_LINES) if _may_be_data(line))
    if header is None or not any(map(_MAY_BE_A_PUZZLE.search, islice(below, 3))):
        return
    is_plain = search.size in (None, 9)
    while cursor.wait():
        if is_plain and (run := cursor.read_run(partial(_csv_run, header))):
            yield run
            continue
        lines = _record_lines(cursor)
        text = "\n".join(lines)
        if found := _record(header, text, search):
            yield found._replace(line=cursor.line, span=range(cursor.line, cursor.line + 1))
            is_plain = found.shape is CLASSIC or (found.shape.is_classic and len(found.cells) == 81)
        elif _may_be_data(text) and (_MAY_BE_A_PUZZLE.search(text) or _header(text) or ":" in text):
            return
        cursor.skip_lines(len(lines))


def _may_be_data(line: str) -> bool:
    return bool(line.strip(" \t,;|")) and not line.startswith(("# ", "//", "%"))


def _header(text: str) -> _Header | None:
    """Return the columns that a line names, if it names a puzzle's."""
    delimiter = max(",;\t|", key=text.count)
    names = _split(text[:MAX_LINE], delimiter)
    while len(names) > 1 and not names[-1]:
        names.pop()
    words = [words_of(name).split() for name in names]
    title = _column(words, TITLE_NAMES)
    if len(names) - 81 in (1, 2) and (title == 0 or not names[0]):  # an id, and perhaps a rating
        return _Header(delimiter, [names[0], "puzzle", *names[82:]], "puzzle", names[0], True)
    if (
        not names
        or re.search(r"[\d.]{6}|: ", text)
        or sum(map(len, words)) > _MOST_WORDS * len(names)
    ):
        return None
    is_named = text == "puzzle" or (
        delimiter in text and text.strip(f'{delimiter}"').lower() in PUZZLE_NAMES
    )
    if sum(map(bool, words)) < 2 and not is_named:  # a title, perhaps in a spreadsheet's cell
        return None
    fit = [own * (_NO_PUZZLE.isdisjoint(own) and len(own) <= _MOST_WORDS) for own in words]
    if (puzzle := _column(fit, PUZZLE_NAMES)) is None:
        return None
    if title is None and puzzle > 0 and not names[0] and len(names) > 1:
        title = 0  # the index that pandas writes
    names = [f"{own}_{at + 1}" if own in names[:at] else own for at, own in enumerate(names)]
    return _Header(delimiter, names, names[puzzle], None if title is None else names[title])


def _column(names: list[list[str]], wanted: tuple[str, ...]) -> int | None:
    """Return the column that the earliest word names, alone if it can."""
    places = (at for word in wanted for at, words in enumerate(names) if word in words)
    first = next(places, None)
    alone = (at for at, words in enumerate(names) if len(words) == 1 and words[0] in wanted[:1])
    return next(alone, first)


def _split(text: str, delimiter: str) -> list[str]:
    if '"' not in text:
        return [field.strip() for field in text.split(delimiter)]
    return [field.strip() for field in next(iter(_csv_rows([text], delimiter)), [])]


def _csv_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    import csv

    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _record_lines(cursor: Cursor) -> list[str]:
    """Return the next line, with those that an open quotation mark joins to it."""
    lines = []
    for line in islice(cursor.ahead(), _MOST_LINES):
        lines.append(line)
        if (
            not re.search(r'(^|[,;\t|]) *"', lines[0])
            or sum(own.count('"') for own in lines) % 2 == 0
        ):
            return lines
    return lines[:1]


def _record(header: _Header, text: str, search: Search) -> Found | None:
    """Return the record in a text, or None if it does not have the header's columns."""
    fields, width = header.split(text), len(header.names)
    row = dict(zip(header.names, map(_unguarded, chain(fields, [""] * width)), strict=False))
    if not any(fields) or any(fields[width:]) or header.names.index(header.key) >= len(fields):
        return None
    may_be_title = len(fields) >= width > 1 and header.key != header.names[0]
    if text.startswith(COMMENT_STARTS) and not (may_be_title or re.match(SHEET_ERROR, text)):
        return None
    puzzle = _puzzle_in(row[header.key], header, search)
    has_data = len(fields) > 1 and (any(map(str.isdigit, text)) or "#" in text)
    if puzzle.cause and not (has_data or re.fullmatch(r"[\d.]+", text)):
        return None  # a note, or a new header
    named = {own: value for own, value in row.items() if own not in (header.key, header.title)}
    found, *others = search.in_object({**named, "puzzle": puzzle}, 0)
    if others:
        return None
    title = row[header.title] if header.title is not None else found.title
    return found._replace(title=title, tie=Tie.APART, columns=row, key=header.key)


def _puzzle_in(field: str, header: _Header, search: Search) -> Found:
    if header.is_spread:
        cells = field.split(" ")
        return from_cells(cells) if len(cells) == 81 else read_field("".join(cells), 9)
    field = plain(field).removeprefix("'").removeprefix('="').removesuffix('"')
    if re.fullmatch(SHEET_ERROR, field):
        return Found(cause=f"the puzzle's column holds {field!r}")
    is_written_out = len(field.strip(CELL_SYMBOLS)) > 1 and re.search(r"[\s\[|/,:]", field)
    founds = [*search.find(field, 0)] if is_written_out and not ROUNDED.fullmatch(field) else []
    return founds[0] if len(founds) == 1 else read_field(field, search.size)


def _unguarded(field: str) -> str:
    return _GUARDED.sub(r"\1", field) if "'" in field else field


def _csv_run(header: _Header, text: str, line: int) -> Run:
    if "#" in text:  # a line may be commented out
        text = re.split("(?m)^# ", text, maxsplit=1)[0]
    values = _csv_columns(header, text) if text else []
    if "'" in text:
        values = [[*map(_unguarded, own)] for own in values]
    columns = dict(zip(header.names, values, strict=False))
    return _run(columns, header.key, header.title, line) if columns else Run(b"")


def _csv_columns(header: _Header, text: str) -> list[list[str]]:
    """Return the columns of some lines, as far as those have the header's width."""
    width, delimiter = len(header.names), header.delimiter
    if '"' in text or f"{delimiter} " in text or header.is_spread:
        lines = [*takewhile(lambda own: own.count('"') % 2 == 0, text.split("\n")[:-1])]
        rows = _csv_rows(lines, delimiter)
        if header.is_spread:
            rows = [[*row[:1], "".join(own or "." for own in row[1:82]), *row[82:]] for row in rows]
        even = takewhile(lambda row: len(row) == width, rows)
        return [*map(list, zip(*even, strict=True))]
    if text.count(delimiter, 0, text.index("\n")) == width:  # each line ends in one
        text = text.replace(f"{delimiter}\n", "\n")
    # One split does for all the lines. Each end is a field, which shows whether they are even.
    fields = text.replace("\n", f"{delimiter}\n{delimiter}").split(delimiter)
    ends = fields[width :: width + 1]
    if not len(ends) == ends.count("\n") == text.count("\n"):
        ends = [*takewhile(lambda own: own.count(delimiter) == width - 1, text.split("\n")[:-1])]
    return [fields[at : len(ends) * (width + 1) : width + 1] for at in range(width)]


def read_json_lines(cursor: Cursor, last: Found) -> Run | None:
    """Move past the objects at hand that have the same keys as the `last`, a classic 9x9."""

    def cut(text: str, line: int) -> Run:
        import json

        lines = text.split("\n")[:-1]
        try:
            rows = json.loads(f"[{','.join(lines)}]")
        except (ValueError, RecursionError):
            return Run(b"")
        names = [*last.columns]
        alike = takewhile(lambda row: isinstance(row, dict) and [*row] == names, rows)
        values = zip(*map(dict.values, alike), strict=True) if len(rows) == len(lines) else ()
        if not (columns := dict(zip(names, values, strict=False))):
            return Run(b"")
        titles = (name for word in TITLE_NAMES for name in names if name.lower() == word)
        return _run(columns, last.key, next(titles, None), line)

    return cursor.read_run(cut)


def _run(columns: Columns, key: str, title: str | None, line: int) -> Run:
    """Return the first records, as far as they are classic 9x9s whose other columns say no more."""
    solved = (name for name, own in columns.items() if own and _is_solution(name, own[0]))
    solution = next(solved, None)
    try:
        run = run_of(columns[key], () if solution is None else columns[solution], line)
    except TypeError:  # a value of JSON is no text
        return Run(b"")
    count = run.length
    for name, values in columns.items():
        if name not in (key, title, solution) and not _is_silent(name, values):
            count = next(
                (at for at in range(count) if not _is_silent(name, values[at : at + 1])), count
            )
    titles = () if title is None else Later(lambda: [*map(_text, columns[title])])
    return run._replace(titles=titles, columns=columns, key=key).part(0, count)


def _is_solution(name: str, value: object) -> bool:
    return holds_of(name) is Holds.SOLUTION and isinstance(value, str) and len(value) == 81


def _is_silent(name: str, values: Sequence[Any]) -> bool:
    """Say whether a column surely holds no rule and no grid."""
    holds = holds_of(name)
    if holds in (Holds.TITLE, Holds.LABEL, Holds.NOTES, Holds.AUTHOR):
        return True
    try:
        text = "\n".join(values)
    except TypeError:
        text = "\n".join(map(_text, values))
    if holds in (Holds.RULE, Holds.RULES, Holds.KIND):
        return all(with_statement(CLASSIC, name, own).is_classic for own in {*text.split("\n")})
    if holds is Holds.LINK:
        return not MAY_BE_PUBLISHED.search(text)
    is_short = (
        len(text) < _AS_LONG_AS_A_GRID or max(map(len, text.split("\n"))) < _AS_LONG_AS_A_GRID
    )
    if is_short and not text.encode().translate(None, b"0123456789.-\n"):
        return True
    text = "\n\0\0\0\0\0\0\0\n".join({*text.split("\n")})
    is_said = any(
        own(text[at : at + MAX_LINE + 200])
        for at in range(0, len(text), MAX_LINE)
        for own in (names_a_rule, lists_cells)
    )
    return not is_said and (is_short or not _MAY_BE_A_PUZZLE.search(text))


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        import json

        return json.dumps(value, default=str)
    return "" if value is None else str(value)


def _table_of(item: Item, search: Search) -> tuple[str, Columns]:
    """Return the name of the puzzle's column, and every column, for a puzzle or a run."""
    columns: dict[str, Sequence[Any]]
    if isinstance(item, Run):
        columns = (
            {item.key: [], **item.columns} if item.key not in item.columns else {**item.columns}
        )
        columns[item.key] = item.data.decode().split()
        extras = {"solution": item.solutions.decode().split(), "title": item.titles}
    else:
        row = {item.key: "", **item.columns} if item.key not in item.columns else {**item.columns}
        if item.cells:
            row[item.key] = item.text if _says_all(row, item, search) else to_word(item)
        columns = {name: [value] for name, value in row.items()}
        solution = bytes(item.shape.solution).translate(TO_TEXT).decode()
        is_line = row[item.key] == item.text  # a link holds these itself
        extras = {"solution": [solution * is_line], "author": [item.shape.author * is_line]}
        extras["title"] = [item.title]
    kinds = {*map(holds_of, columns)}
    for name, values in extras.items():
        if name == "title":
            is_there = any(
                _text(own[0]).split() == values[0].split()
                for own in columns.values()
                if values and values[0]
            )
            is_there = is_there or (isinstance(item, Run) and item.key in item.columns)
        else:
            is_there = holds_of(name) in kinds
        if not is_there and any(values):
            columns[name] = values
    return item.key, columns


def _says_all(row: Mapping[str, Any], found: Found, search: Search) -> bool:
    """Say whether a record's own columns state its rules, so that it needs no link."""
    if found.shape.is_classic or found.key not in found.columns:
        return False
    others = {name: value for name, value in row.items() if name != found.key}
    again = search.in_object({**others, "puzzle": found.text}, 0)
    return [(own.cells, own.shape) for own in again] == [(found.cells, found.shape)]


def write_csv(items: Iterator[Item], search: Search) -> Iterator[str]:
    """Yield a table. A record with a column that the first ones lack gets a new header above it."""
    tables: Iterator[Any] = (item if _is_fault(item) else _table_of(item, search) for item in items)
    first: list[Any] = []
    for table in islice(tables, _LOOKAHEAD):
        first.append(table)
        if not isinstance(table, Found) and len(table[1][table[0]]) > 1:
            break
    known = [own for own in first if not isinstance(own, Found)]
    key = known[0][0] if known else "puzzle"
    names = list(
        dict.fromkeys(key if name == own else name for own, columns in known for name in columns)
    ) or [key]
    yield _csv_lines([[name] for name in names])
    for table in chain(first, tables):
        if isinstance(table, Found):  # one field, so that no part of a message can be a formula
            yield f"# {table.cause.replace(',', '').replace(';', ':')}\n"
            continue
        columns = {key if name == table[0] else name: own for name, own in table[1].items()}
        if not columns.keys() <= {*names}:
            names = list(dict.fromkeys([*names, *columns]))
            yield _csv_lines([[name] for name in names])
        blanks = [""] * len(columns[key])
        yield _csv_lines([columns.get(name, blanks) for name in names])


def _is_fault(item: Item) -> bool:
    return isinstance(item, Found) and bool(item.cause) and item.key not in item.columns


def _csv_lines(columns: list[Sequence[Any]]) -> str:
    texts, needs_care = [], False
    for values in columns:
        try:
            text = "\n".join(values)
        except TypeError:
            text = "\n".join(values := [*map(_text, values)])
        is_numbers = not text.encode("ascii", "replace").translate(None, b"0123456789.\n")
        if text.count("\n") >= len(values) or not (is_numbers or not _NEEDS_CARE.search(text)):
            values = [_UNGUARDED.sub(r"\1'", own.translate(_CONTROLS)) for own in values]
            needs_care = True
        texts.append(values)
    if not needs_care:
        return "\n".join([*map(",".join, zip(*texts, strict=True)), ""])
    import csv
    import io

    csv.writer(stream := io.StringIO(), lineterminator="\n").writerows(zip(*texts, strict=True))
    return stream.getvalue()


def _objects(items: Iterable[Item], search: Search) -> Iterator[Iterable[str]]:
    """Yield the JSON objects of each item."""
    import json

    dump: Callable[[object], str] = partial(json.dumps, default=str)
    for item in items:
        if isinstance(item, Found) and item.cause:
            yield [dump({**item.columns, "error": item.cause})]
            continue
        _, columns = _table_of(item, search)
        form = ", ".join(f"{dump(name).replace('%', '%%')}: %s" for name in columns)
        texts = []
        for values in columns.values():
            texts.append(
                json.dumps([*values], separators=("\n", ""), default=str)[1:-1].split("\n")
            )
            if any(own[:1] in "[{" for own in texts[-1][:1]) or len(texts[-1]) != len(values):
                texts[-1] = [*map(dump, values)]
        yield map(f"{{{form}}}".__mod__, zip(*texts, strict=True))


def write_json_lines(items: Iterator[Item], search: Search) -> Iterator[str]:
    """Yield an object a line."""
    return ("\n".join([*objects, ""]) for objects in _objects(items, search))


def write_json(items: Iterator[Item], search: Search) -> Iterator[str]:
    """Yield a list of objects."""
    before = "[\n  "
    for objects in _objects(items, search):
        yield before + ",\n  ".join(objects)
        before = ",\n  "
    yield "\n]\n" if before[0] == "," else "[\n]\n"
