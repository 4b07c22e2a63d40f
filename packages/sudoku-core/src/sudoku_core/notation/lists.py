"""Puzzles written one a line, with ids, ratings, solutions or comments beside them.

Under a header, a line is read as an object whose keys `nested` knows, and its other columns are
kept. Lines that hold a classic 9x9 and state no rule go through a column at a time, as a run.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, takewhile
from math import isqrt
from typing import Any, NamedTuple

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import SYMBOLS, from_json, grids, names, pattern, places
from sudoku_core.notation.companions import join_neighbours, solves
from sudoku_core.notation.found import BARE, CLASSIC, LINE_BYTES, Found, Item, Run, Tie
from sudoku_core.notation.lines import LINE_TOO_LONG, MAX_LINE, REPORT, Cursor, Kind, Line, classify
from sudoku_core.notation.names import PUZZLE_NAMES, TITLE_NAMES, Holds, holds_of, said_beside

ROUNDED = pattern(r"\b\d[.,]\d{1,20}[Ee]\+[6-8]\d\b")  # 81 digits, after a spreadsheet

_SEPARATORS = " \t,;:|\"'`#=&/()[]<>"
_FIELD = pattern(rf"[^\s{re.escape(_SEPARATORS)}]+")
# A 9x9 with blanks and perhaps its solution, among words that are only an id, a name or a rating.
_GAP = r"[ \t,;|]++"
_ID = rf"(?!(?i:puzzle|sudoku)\b)([\w-]{{1,40}}+){_GAP}"
_AFTER = rf"(?:{_GAP}[\w./=()-]{{0,15}}+)*+(?:#.*+)?"
_ENTRY = pattern(rf"(?:{_ID})?(?=\d*[.0])[.0-9]{{81}}({_GAP}[1-9]{{81}})?({_AFTER})\n")
_ODD_TITLE = pattern(r"\n(?:[^A-Za-z]|(?<=[^A-Za-z0-9.]\n))")  # a comment that must be trimmed
_NUMBER = pattern(r"[-+]?\d{1,12}\.\d{1,18}(e-?\d+)?", r"\d+([-.])\d\d?\2\d+")  # or a date
_CELL_OR_END = bytes(own if own in b".0123456789" else 10 for own in range(256)).replace(b"0", b".")
_STRAYS = 0.1  # the share of a field's symbols that may be slips
_LONGEST_ID = 20  # digits, as in a 64-bit number
_BY_CHANCE = 6  # so many digits of an id may agree with a solution
_LONGEST_ROW = grids.WIDEST + 2  # a line with no more cells may be a table's row, with two labels
_CELL_WORDS = 0.7  # the share of a line's words that are cells, beside an id, a name and a rating
_MOST_COLUMNS = 12  # in a list; with more delimiters, each cell has a field
_MAY_BE_STUMP = pattern(r"(\.\.\d*|00\d+|\d{5}|\.\d\.)\.*$")
_LETTER = pattern(r"[^\W\d_]")
_NEAR = 1000  # characters below a line that show what it is part of; they hold a 16x16

Columns = Mapping[str, Sequence[Any]]

_MOST_WORDS = 4  # in a column's name; more are a sentence with a comma in it
_MOST_LINES = 200  # in a record whose quoted fields have line ends
_NO_PUZZLE = {*TITLE_NAMES, "solution", "solutions", "solved", "rating", "count", "type", "url"}
_DATA = pattern(r"(?!# |//|%)[ \t,;|]*[^ \t,;|]")  # neither a comment nor an empty row
_TOTALS = pattern(r"(?i)(grand |sub)?(totals?|sum|average|mean|count):?")
_MAY_BE_A_PUZZLE = pattern(r"[\d.]{16}|\dE\+\d|\d(?:\D{1,4}[\d.]){15}|://")
_MAY_BE_A_GRID = pattern(r"[\w.*-]{81}|(?:[\d.][^\n\d.]{0,4}){81}|N4[IS]")
_ALL_DIGITS_ALIKE = bytes.maketrans(b"023456789", b"1" * 9)
# A spreadsheet runs a field that starts so, unless it is a number or an apostrophe comes first.
# One that splits on semicolons starts a field after each, even inside quotes.
FORMULA = r"""(?=[\s"]*[-=+@'])(?![-+][\d.]+$)"""
_GUARDED = pattern(rf"(^|;)'{FORMULA}")


class Above(NamedTuple):
    """What the lines above say about the next one."""

    listed: str = ""  # the last line of the list that is going on, if one is
    side: int = 0  # of that list's last puzzle
    width: int = 0  # of the table that is going on


def _packed(text: str, count: int) -> bytes:
    """Return a run's data for `count` lines, as far as they are bare."""
    data = text.encode("ascii", "replace").translate(_CELL_OR_END)
    is_even = len(data) == count * LINE_BYTES and text[81::LINE_BYTES] == "\n" * count
    if is_even and data.count(b"\n") == count:
        return data
    bare = [*takewhile(BARE.fullmatch, text.split("\n", count)[:count])]
    return _packed("\n".join([*bare, ""]), len(bare))


def _run_of(puzzles: Sequence[str], solutions: Sequence[str]) -> tuple[bytes, bytes]:
    """Return a run's data and solutions, as far as the puzzles are bare and the solutions full."""
    data, text = _packed("\n".join([*puzzles, ""]), len(puzzles)), "\n".join([*solutions, ""])
    is_even = text[81::LINE_BYTES] == "\n" * len(solutions)
    if "." in text or "0" in text or not text.isascii() or not is_even:
        text = _packed(text, len(solutions)).decode().partition(".")[0]
    size = min(len(data), len(text) // LINE_BYTES * LINE_BYTES) if solutions else len(data)
    return data[:size], text[:size].encode()


def read_bare_lines(cursor: Cursor) -> Run | None:
    """Move past the lines at hand that each hold 81 cells and no more."""

    def cut(text: str, line: int) -> tuple[Run, int]:
        return Run(_packed(text, len(text) // LINE_BYTES), "", line), -(-len(text) // LINE_BYTES)

    line = cursor.at_hand(LINE_BYTES)
    is_list = line[-1] == "\n" and BARE.fullmatch(line[:-1]) and cursor.size in (None, 9)
    return cursor.read_run(cut) if is_list else None


def without_report(run: Run, above: str, cursor: Cursor) -> list[Item]:
    """In a bare list every line is a record, but qqwing's report shows that this is none."""
    last = run.found(len(run) - 1)
    before = run.found(len(run) - 2) if len(run) > 1 else grids.from_line(above, 9)
    if solves(last, before) and REPORT.match(next(cursor.ahead(), "")):
        return [*filter(None, [run.part(0, len(run) - 1)]), last._replace(tie=Tie.COMPANION)]
    return [run]


def entries_run(text: str, line: int) -> tuple[Run, int]:
    """Cut off the lines that are laid out as the first is, if that is a usual entry of a list."""
    if not (entry := _ENTRY.match(text)):
        return Run(b""), -1
    before, solved, after = entry.groups()
    is_comment = not before and after.lstrip()[:1] == "#"
    # Any 81 characters match several times faster than cells do, and are checked in bulk.
    layout = _ID * bool(before) + "(.{81})" + f"{_GAP}(.{{81}})" * bool(solved)
    layout += r"[ \t]*+# *+(.*)" if is_comment else f"({_AFTER})"
    fields, step = re.split(rf"{layout}\n|.*\n", text), 3 + bool(before) + bool(solved)
    end = [*fields[1::step], None].index(None) * step  # the first line that is laid out otherwise
    *own, afters = (fields[at:end:step] for at in range(1, step))
    data, solved = _run_of(own[bool(before)], own[-1] if solved else ())
    if is_comment:
        is_odd = _ODD_TITLE.search("\n".join(["", *afters, "a"]))
        titles = [_name_in(f"#{after}") for after in afters] if is_odd else afters
    elif before:
        titles = [*map(_title, own[0], afters)] if any(map(_name_in, {*afters})) else own[0]
    else:
        titles = [*map(_name_in, afters)]
    run, labels = Run(data, "", line, titles, solved), own[0] if before else [""] * len(afters)
    count, mark = len(run), "#" * is_comment
    # A line that states a rule ends the run. Ids and ratings differ only in their digits, or in
    # hex, so few need be tried.
    words = " ".join(_kinds(afters if is_comment else labels))
    is_named = "x" in words.lower().split() or names.names_a_rule(words)
    if is_named or (not is_comment and any(said_beside("", own) for own in _kinds(afters))):
        said = (at for at in range(count) if said_beside(labels[at], mark + afters[at]))
        count = next(said, count)
    return run.part(0, count), len(fields) // step


def _kinds(texts: Sequence[str]) -> Iterable[str]:
    """Return one of each set of texts that differ only in their digits, or in those of hex."""
    rests = "\n".join([*texts, ""]).encode(errors="replace").translate(None, b"0123456789abcdef")
    if rests == rests[: rests.find(b"\n") + 1] * len(texts):  # as in most lists
        return texts[:1]
    return dict(zip(rests.split(b"\n"), texts, strict=False)).values()


def read_entry(cursor: Cursor, above: Above) -> list[Found]:
    """Return a line's puzzles, unless what passes for an empty one or a 4x4 is a rule or a row."""
    text, below = cursor.text, cursor.at_hand(_NEAR).rpartition("\n")[0]
    if len(text) > MAX_LINE:
        return [Found(cause=LINE_TOO_LONG)]
    founds = _read_line(text, cursor.size, above.side or 9)
    count = len(founds[0].cells) if founds else 0
    if not text.strip(". ") and not above.listed:  # dots are a puzzle only in a list, or alone
        other = next((own for own in below.splitlines() if own.strip(". ")), None)
        return founds if count and (_read_line(other, None) if other else cursor.start == 1) else []
    if count == SMALLEST**2 != above.side**2:  # 16 cells may be a row of a 16x16
        lines = (classify(0, own) for own in below.split("\n")[:16])
        rows = [own.cells for own in lines if 16 in (len(own.cells), own.body.count(",") + 1)]
        cells = [cell for row in rows for cell in row]
        if above.width == 16 or grids.size_for(cells) > SMALLEST or any(map(grids.is_large, cells)):
            return []
    if 0 < count < min(above.side, 9) ** 2:  # a 9x9 that is cut short may look like a smaller one
        if cursor.is_cut_off and not cursor.has_more():
            return [founds[0].spoilt(grids.miscounted(count, above.side))]
        doubt = f"read as {founds[0].shape}, though a larger puzzle comes before; is it cut short?"
        return [found.noting(doubt) for found in founds]
    return founds


def _read_line(text: str, size: int | None, expected: int = 9) -> list[Found]:
    """Return the puzzles that a line holds whole, and the faults in those that are clearly meant.

    `expected` is the side of the puzzle on the line before.
    """
    if len(text) < SMALLEST**2:
        return []
    if grids.PLAIN.fullmatch(text):
        return [grids.from_line(text, size, expected)]
    if "# size" in text and (sized := re.fullmatch(rf"(\S+) {grids.SIZE_COMMENT}", text)):
        return [grids.from_line(sized[1], int(sized[2]))]
    if sorted(text) == sorted(SYMBOLS[1 : (side := isqrt(len(text))) + 1] * side):
        return [grids.from_line(text, side)]  # a solution shows its size
    text = grids.without_decimals(text.replace("…", "..."))
    body = grids.in_ascii(text)  # each character keeps its place
    # A comment may repeat the puzzle, but in `Puzzle #3: ...` no row of cells comes before it.
    before = body.partition("#")[0]
    if len(before) - len(before.translate(grids.NOT_SYMBOLS)) >= 9:
        body = before
    fields = list(_FIELD.finditer(body))
    long = (field for field in fields if len(field[0]) >= SMALLEST**2 and _is_cells(field[0]))
    runs = {field: read_field(field[0], size, expected) for field in long}
    whole = max((len(field[0]) for field, found in runs.items() if found.cells), default=0)
    longest = max((len(field[0]) for field in runs), default=0)
    if not whole:
        if rounded := ROUNDED.search(body):
            return [read_field(rounded[0], size)]
        if (separated := _read_separated(body, size, expected)) or longest <= _LONGEST_ROW:
            return separated
    if whole < 81 and longest > whole + SMALLEST:  # an id of 16 digits beside a damaged 9x9
        whole = 0
    meant = [field for field in runs if len(field[0]) == whole or _is_meant(field[0], whole)]
    meant = meant or [field for field in runs if len(field[0]) == longest][:1]
    first = runs[meant[0]]
    if first.is_full and (lost := _lost_puzzle(meant[0], text, first.shape.size)):
        return [lost]
    founds, end = [runs[field] for field in meant], meant[-1].end()
    for field in fields:
        if len(field[0]) == whole and field not in runs and places.is_map(field[0]):  # in letters
            founds.append(Found(cause=places.MAP_ALONE, rows=[field[0]]))
            end = max(end, field.end())
    before, after = text[: meant[0].start()], text[end:] if whole else ""
    return [_with_words(found, before, after) for found in join_neighbours(founds)]


def _with_words(found: Found, before: str, after: str = "") -> Found:
    """Return a puzzle or a fault with the title and the rules in the words round it."""
    return names.stated(found._replace(title=_title(before, after)), said_beside(before, after))


def read_field(field: str, size: int | None, expected: int = 9) -> Found:
    """Return the puzzle in a field that must hold one."""
    side = size or round(len(field) ** (1 / 3))
    if len(field) == side**3 and SMALLEST <= side <= LARGEST:  # each digit has its place in a cell
        pairs = zip(field, SYMBOLS[1 : side + 1] * side**2, strict=True)
        if all(own in (digit, ".", "0") for own, digit in pairs) and field.strip(".0"):
            cells = (field[at : at + side] for at in range(0, side**3, side))
            marks = [frozenset(SYMBOLS.index(d) for d in own if d not in ".0") for own in cells]
            return grids.from_marks(marks) if all(marks) else grids.from_line(field, size)
    if ROUNDED.fullmatch(field):
        return Found(cause=f"a spreadsheet has rounded the puzzle to {field}; keep it as text")
    return grids.from_line(field, size, expected)


def _is_cells(field: str) -> bool:
    """Say whether a field is a run of cells, allowing for slips, and no number, date or rule."""
    strays = field.translate(grids.NOT_SYMBOLS)
    if len(field) >= 10**2 and sum(map(grids.is_large, strays)) >= (1 - _STRAYS) * len(strays) > 0:
        return True
    if _NUMBER.fullmatch(field) and field.strip(".-1234"):  # with small digits, it may be a 4x4
        return False
    if len(strays) > _STRAYS * len(field):
        return bool(re.search(r"[\d.]{60}", field))  # it lost the separator before its name
    return not field.strip(".0") or any(digit in field for digit in grids.DIGITS)


def _is_meant(field: str, whole: int) -> bool:
    """Say whether a field of the wrong length is a damaged puzzle, not an id or a solution."""
    has_blanks = any(blank in field for blank in grids.BLANKS) and bool(field.strip("."))
    is_hash = whole and field.isalnum() and not field.isdigit() and len(field) <= 64  # as SHA-256
    return has_blanks and len(field) > _LONGEST_ROW and not is_hash


def _lost_puzzle(solution: re.Match[str], text: str, side: int) -> Found | None:
    """Return the fault if what stands before a complete grid is its puzzle, cut short or gone."""
    if text[: solution.start()].strip(' "') in (",", ";"):
        return _cut_short("", side)
    for field in _FIELD.finditer(solution.string, 0, solution.start()):
        word = field[0]
        agrees = all(a == b for a, b in zip(word, solution[0], strict=False) if grids.value_of(a))
        has_dots = word.count(".") > 1 or word.startswith(".")
        if _is_cells(word) and (has_dots or len(word) > (_BY_CHANCE if agrees else _LONGEST_ID)):
            return _cut_short(word, side, text[: field.start()])
    return None


def _cut_short(cells: str, side: int, before: str = "") -> Found:
    return _with_words(Found(cause=grids.miscounted(len(cells), side)), before)


def _title(before: str, after: str = "") -> str:
    """Return the id before a puzzle and the name after it; a bare rating is no name."""
    label = "" if "://" in before else before.strip(_SEPARATORS + ".")
    label = "" if label.lower() in ("puzzle", "sudoku") else label
    return " ".join(filter(None, (label, _name_in(after))))


@lru_cache(maxsize=256)
def _name_in(after: str) -> str:
    name = after.strip(" \t,;:|\"'`#=]>")
    delimiter = after.lstrip("\"'")[:1]
    if delimiter in (",", ";", "\t") and "#" not in after:
        name = next(filter(_LETTER.search, name.split(delimiter)), "").strip(' "')
    if name.endswith(")") and name.rfind("(") <= 0:
        name = name[:-1].removeprefix("(")
    return name.strip() if _LETTER.search(name) else ""


def _read_separated(body: str, size: int | None, expected: int) -> list[Found]:
    """Return the puzzle in a line, or its fault; nothing if the line is something else."""
    words = _words(body)
    # Spaces are the blanks of 81 characters, unless they part 41 cells.
    if len(body) == 81 and not body.strip(f" {grids.DIGITS}") and len(words) != 41:
        is_marks = len(words) == 9 and _is_row(words)
        return [] if is_marks else [grids.from_cells(body.replace(" ", "."))]
    if _is_row(words):
        return []
    singles = [grids.is_cell(own) or (len(words) >= 10**2 and grids.is_large(own)) for own in words]
    if len(words) == 81 and not all(singles) and all(map(grids.MARKS.fullmatch, words)):
        return [grids.from_cells(words)]
    lengths = (1 if single else len(word) for word, single in zip(words, singles, strict=True))
    [(width, _)] = Counter(lengths).most_common(1)
    # A box or a row may have gained or lost a few cells. Other words are an id or a rating.
    lengths_near = range(width - max(width // 3, 1), width + max(width // 3, 1) + 1)
    groups = [len(own) in lengths_near and not own.strip(grids.CELL_SYMBOLS) for own in words]
    fits = singles if width == 1 else groups
    if sum(fits) < max(SMALLEST - 1, _CELL_WORDS * len(words)):
        return []
    first, last = fits.index(True), len(words) - fits[::-1].index(True)
    parts = words[first:last]
    cells = parts if width == 1 else list("".join(parts))
    if grids.BLANK_CELLS.issuperset(cells) and {*cells} - {".", "0"}:
        return []  # a rule
    halves = [cells[:81], cells[81:]] if len(cells) == 2 * 81 else [cells]  # with its solution
    founds = join_neighbours([grids.from_line(half, size, expected) for half in halves])
    if width > 1 and {*map(len, parts)} != {width} and founds[0].cells:
        founds = [Found(cause="the cells come in uneven groups")]
    # Empty fields at the ends may be a spreadsheet's margins.
    is_long = ",".join(cells).strip(",").count(",") >= _LONGEST_ROW
    before, after = " ".join(words[:first]), " ".join(["", *words[last:]])
    return [_with_words(own, before, after) for own in founds if own.cells or is_long]


def _is_row(words: list[str]) -> bool:
    """Say whether words are too few for a puzzle, as numbers or as groups of candidates."""
    widths = {*map(len, words)}
    if max(widths, default=0) <= 2 and len(words) <= _LONGEST_ROW:
        return len(words) != SMALLEST**2
    is_4x4 = widths == {len(words)} == {SMALLEST}
    is_marks = all(grids.is_rising(word) and "." not in word for word in words[1:-1])
    return len(words) <= grids.LABELLED_ROW and is_marks and not is_4x4


def _words(body: str) -> list[str]:
    """Return a line's fields if each cell has one, since some may be empty; or else its words."""
    delimiter = max(",;\t", key=body.count)
    if body.count(delimiter) < _MOST_COLUMNS:
        return _FIELD.findall(body)
    # Dots may stand between the rows, unless they are blanks or decimal points.
    rows = body.strip().removesuffix(".").split(".")
    has_dotted_cells = re.search(rf"{delimiter} ?\.|\. ?{delimiter}|\d\.0{delimiter}.\.0", body)
    if not has_dotted_cells and all(row.count(delimiter) >= SMALLEST - 1 for row in rows[1:-1]):
        body = delimiter.join(rows)
    fields = body.split(delimiter)
    words = [own.rpartition("(")[2].partition(")")[0].strip(" \"'") for own in fields]
    if words[-1] == "" and (isqrt(len(words) - 1) ** 2 == len(words) - 1 or words.count("") == 1):
        words.pop()  # a final comma
    return words


def read_remains(line: Line, above: Above, cursor: Cursor) -> list[Found]:
    """Return the fault in a line, if it is what is left of a listed puzzle."""
    text, is_prose, stump = grids.in_ascii(line.text), line.kind is Kind.PROSE, []
    if above.listed and (stump := _stump(text, above.listed, above.side)):
        # With a row below it, it starts a table.
        below = classify(0, next(cursor.ahead(), "")[:MAX_LINE]).cells if line.cells else ()
        return [] if len(line.cells) in SIZES and SMALLEST <= len(below) <= LARGEST else stump
    if is_prose and not above.listed and _MAY_BE_STUMP.search(text[-81:]):
        # Only a list's second line shows that its first was a puzzle cut short, and no title.
        second = next(cursor.ahead(), "")[:MAX_LINE]
        stump = _stump(text, second, 9) if re.search(r"[\s,;][\d.]{81}", second) else []
    for field in _FIELD.finditer(text.partition("#")[0]) if is_prose and not stump else ():
        # Outside a list, an id may have 16 digits, and a version may be 1.2.3.4.
        word, (zeros, dots) = field[0], (9, 5) if above.listed else (17, 8)
        is_zeros = word.isdigit() and len(word) >= zeros and "0" in word
        is_dots = dots <= len(word) <= 3 * word.count(".")  # over a third of a puzzle is blank
        if (is_zeros or is_dots) and _is_cells(word) and word.strip("."):
            return [_with_words(grids.from_line(word, cursor.size or 9), text[: field.start()])]
    return stump


def _stump(text: str, neighbour: str, side: int) -> list[Found]:
    """Return the fault in a line that stops soon after where its neighbour's puzzle starts."""
    start = next((own.start() for own in _FIELD.finditer(neighbour) if len(own[0]) == side**2), 0)
    stump = text[start:].rstrip()
    if neighbour.count(",") >= side**2 - 1:  # a cell a field
        stump = re.sub("[, ]", "", stump)
    if not stump or stump.strip(".0123456789") or text[:start][-1:] != neighbour[:start][-1:]:
        return []
    # A number may count the puzzles, and a 0 may end them.
    is_count = not start and re.fullmatch(r"0|[1-9][\d.]{0,3}", text.strip())
    return [] if is_count else [_cut_short(stump, side, text[:start])]


class _Header(NamedTuple):
    """The names of a table's columns, with those of the puzzle's and the title's."""

    delimiter: str
    names: list[str]
    key: str
    title: str | None
    is_spread: bool = False  # whether an id is followed by a column for each of 81 cells


def read_csv(cursor: Cursor) -> Iterator[Item]:
    """Yield the records below a header, up to a line that is none."""
    header, below = header_of(cursor.text), filter(_DATA.match, cursor.lines(_MOST_LINES, 1))
    if header is None:
        yield from _read_cell_table(cursor)
    if header is None or not any(map(_MAY_BE_A_PUZZLE.search, islice(below, 3))):
        return
    is_classic = may_be_run = cursor.size in (None, 9) and not header.is_spread
    while cursor.wait():
        if may_be_run and is_classic and (run := cursor.read_run(partial(_csv_run, header))):
            yield run
            continue
        text = _record_text(cursor)
        if found := _record(header, text, cursor):
            is_classic = found.shape.is_classic  # one record of a variant foretells another
            yield found._replace(line=cursor.line, span=range(cursor.line, cursor.line + 1))
        elif _DATA.match(text) and _ends_table(text):
            return
        cursor.skip(len(text) + 1)


def _ends_table(text: str) -> bool:
    """Say whether a line that is no record is more than a note: a puzzle, a rule or a header."""
    is_statement = ":" in text or names.is_a_sentence(text)
    return bool(_MAY_BE_A_PUZZLE.search(text) or is_statement or header_of(text))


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


def header_of(text: str) -> _Header | None:
    """Return the columns that a line names, if it names a puzzle's."""
    delimiter = max(",;\t|", key=text.count)
    fields = _split(text[:MAX_LINE].rstrip(delimiter), delimiter) or [""]
    words = [names.words_of(own).split() for own in fields]
    title = _column(words, TITLE_NAMES) if fields[0] else 0  # pandas gives its index no name
    if len(fields) - 81 in (1, 2) and title == 0:  # an id, the cells, and perhaps a rating
        return _Header(delimiter, [fields[0], "puzzle", *fields[82:]], "puzzle", fields[0], True)
    # Alone, a word is a title, perhaps in a spreadsheet's cell.
    is_named = "".join(fields).lower() in PUZZLE_NAMES and (text == "puzzle" or delimiter in text)
    if re.search(r"[\d.]{6}|: ", text) or not (is_named or sum(map(bool, words)) > 1):
        return None
    fit = [own * (_NO_PUZZLE.isdisjoint(own) and len(own) <= _MOST_WORDS) for own in words]
    if (puzzle := _column(fit, PUZZLE_NAMES)) is None:
        return None
    fields = [f"{own}_{at + 1}" if own in fields[:at] else own for at, own in enumerate(fields)]
    return _Header(delimiter, fields, fields[puzzle], None if title is None else fields[title])


def _column(words: list[list[str]], wanted: tuple[str, ...]) -> int | None:
    """Return the column that the earliest word names, in the fewest words."""
    order = sorted(range(len(words)), key=lambda at: len(words[at]))
    return next((at for word in wanted for at in order if word in words[at]), None)


def _split(text: str, delimiter: str) -> list[str]:
    return [field.strip() for row in _rows([text], delimiter) for field in row]


def _rows(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    import csv  # a plain list is read sooner without it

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
        cells = [grids.in_ascii(own) or "." for own in fields[1:82]]
        fields[1:82] = ["".join(cells)]
    if not any(fields) or any(fields[width:]) or header.names.index(header.key) >= len(fields):
        return None
    may_be_title = len(fields) >= width and header.key != header.names[0]
    is_comment = text.startswith(grids.COMMENT_STARTS) and not re.match(grids.SHEET_ERROR, text)
    if is_comment and not may_be_title:
        return None
    row = dict(zip(header.names, chain(_unguarded(fields), [""] * width), strict=False))
    field = grids.in_ascii(row[header.key]).removeprefix("'").removeprefix('="').removesuffix('"')
    is_written_out = len(field.strip(grids.CELL_SYMBOLS)) > 1 and re.search(r"[\s\[|/,:]", field)
    founds = [*find(field, cursor)] if is_written_out and not ROUNDED.fullmatch(field) else []
    puzzle = founds[0] if len(founds) == 1 else read_field(field, cursor.size)
    if len(cells) == 81:
        puzzle = grids.from_cells(cells)
    elif re.fullmatch(grids.SHEET_ERROR, field):
        puzzle = Found(cause=f"the puzzle's column holds {field!r}")
    has_data = re.search(r"[\d#]" if len(fields) > 1 else r"^[\d.]+$", text)
    if puzzle.cause and (not has_data or _TOTALS.fullmatch(fields[0])):
        return None  # a note, or a new header
    others = {k: own for k, own in row.items() if k not in (header.key, header.title)}
    others |= {k: from_json(own, own) for k, own in others.items() if own.startswith(("[", "{"))}
    found, *more = in_object({**others, "puzzle": puzzle}, cursor)
    title = found.title if header.title is None else row[header.title]
    found = found._replace(title=title, tie=Tie.APART, columns=row, puzzle_column=header.key)
    return None if more else found


def _unguarded(fields: Sequence[str]) -> list[str]:
    return [_GUARDED.sub(r"\1", own) if "'" in own else own for own in fields]


def _csv_run(header: _Header, text: str, line: int) -> tuple[Run, int]:
    width, delimiter, first = len(header.names), header.delimiter, text[: text.index("\n")]
    if any(own in text for own in "\"'#") or f"{delimiter} " in first or first[-1:] == delimiter:
        lines = text.split("\n")[:-1]
        whole = takewhile(lambda own: own.count('"') % 2 == 0 and _DATA.match(own), lines)
        rows = takewhile(lambda row: len(row) >= width, _rows(whole, delimiter))
        fields = zip(*takewhile(lambda row: not any(row[width:]), rows), strict=False)
        values, count = [*map(_unguarded, fields)], len(lines)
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
    lines, keys = text.split("\n")[:-1], [*last.columns]
    rows = from_json(f"[{','.join(lines)}]", [])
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
    data, solutions = _run_of(as_texts(columns[key]), answers)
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
    may_be_rule = names.MAY_BE_A_RULE.fullmatch(names.words_of(name))
    if may_be_rule or holds in (Holds.RULE, Holds.RULES, Holds.KIND, Holds.NOTES):
        shapes = (names.with_statement(CLASSIC, name, own) for own in {*as_texts(values)})
        return all(shape.is_classic for shape in shapes)
    alike = "\n".join(as_texts(values)).encode("ascii", "replace").translate(_ALL_DIGITS_ALIKE)
    text = b"\n".join({*alike.split(b"\n")}).decode()
    is_said = holds is not Holds.LINK and (names.names_a_rule(text) or names.lists_cells(text))
    is_data = holds is Holds.OTHER and any(map(names.NUMBERS_LISTED.match, text.split("\n")))
    return not (is_said or is_data or "[[" in text or _MAY_BE_A_GRID.search(text))


def as_texts(values: Sequence[Any]) -> Sequence[str]:
    """Return a column's values as CSV has them."""
    try:
        "".join(values)  # the quickest test that all are text
    except TypeError:
        import json

        nested = (json.dumps(v, default=str) if isinstance(v, list | dict) else v for v in values)
        return ["" if value is None else str(value) for value in nested]
    return values
