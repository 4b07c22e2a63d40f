"""Puzzles written one a line, with ids, ratings, solutions or comments beside them."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from math import isqrt

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import SYMBOLS, grids, pattern
from sudoku_core.notation.companions import MAP_ALONE, is_map, join_neighbours, solves, stated
from sudoku_core.notation.cursor import MAX_LINE, Cursor
from sudoku_core.notation.found import LINE_BYTES, Found, Item, Run, Tie, packed, run_of
from sudoku_core.notation.lines import REPORT, LineKind, TextLine, classify
from sudoku_core.notation.names import said_beside

ROUNDED = pattern(r"\b\d[.,]\d{1,20}[Ee]\+[6-8]\d\b")  # 81 digits, after a spreadsheet

_SEPARATORS = " \t,;:|\"'`#=&/()[]<>"
_FIELD = pattern(rf"[^\s{re.escape(_SEPARATORS)}]+")
_FEWEST_CELLS = SMALLEST**2
# A 9x9 with blanks and perhaps its solution, among words that are only an id, a name or a rating.
_GAP = r"[ \t,;|]++"
_ID = rf"(?!(?i:puzzle|sudoku)\b)([\w-]{{1,40}}+){_GAP}"
_AFTER = rf"(?:{_GAP}[\w./=()-]{{0,15}}+)*+(?:#.*+)?"
_ENTRY = pattern(rf"(?:{_ID})?(?=\d*[.0])[.0-9]{{81}}({_GAP}[1-9]{{81}})?({_AFTER})\n")
_ODD_TITLE = pattern(r"\n(?:[^A-Za-z]|(?<=[^A-Za-z0-9.]\n))")  # a comment that must be trimmed
_DIGITS_ALIKE = str.maketrans("023456789", "1" * 9)
_WITH_SIZE = pattern(rf"(\S+) {grids.SIZE_COMMENT}")
_NUMBER = pattern(r"[-+]?\d{1,12}\.\d{1,18}(e-?\d+)?", r"\d+([-.])\d\d?\2\d+")  # or a date
_GLUED = pattern(r"[\d.]{60}")  # most of a puzzle, which lost the separator before its name
_HASH = pattern(r"(?!\d+$)[^\W_]{1,64}")  # SHA-256 is the longest in use
_STRAYS = 0.1  # the share of a field's symbols that may be slips
_LONGEST_ID = 20  # digits, as in a 64-bit number
_BY_CHANCE = 6  # so many digits of an id may agree with a solution
_LONGEST_ROW = grids.WIDEST + 2  # a line with no more cells may be a table's row, with two labels
_CELL_WORDS = 0.7  # the share of a line's words that are cells, beside an id, a name and a rating
_MOST_COLUMNS = 12  # in a list; with more delimiters, each cell has a field
_MAY_BE_STUMP = pattern(r"(\.\.\d*|00\d+|\d{5}|\.\d\.)\.*$")
_AFTER_AN_ID = pattern(r"[\s,;][\d.]{81}")
# The shortest words that are taken for what is left of a puzzle, outside a list and in one.
_SHORTEST_ZEROS = (SMALLEST**2 + 1, 9)  # an id may have 16 digits
_SHORTEST_DOTS = (8, 5)  # a version or a section may be 1.2.3.4
_LONGEST_COUNT = 4  # digits in a line that gives the number of puzzles


def read_bare_lines(cursor: Cursor) -> Run | None:
    """Move past the lines at hand that each hold 81 cells and no more."""

    def cut(text: str, line: int) -> tuple[Run, int]:
        return Run(packed(text, len(text) // LINE_BYTES), "", line), -(-len(text) // LINE_BYTES)

    return cursor.read_run(cut) if re.match(r"[.0-9]{81}\n", cursor.head(LINE_BYTES)) else None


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
    fields[-1] = None
    end = fields.index(None) // step * step  # the first line that is laid out otherwise
    *own, afters = (fields[at:end:step] for at in range(1, step))
    data, solved = run_of(own[bool(before)], own[-1] if solved else ())
    if is_comment:
        is_odd = _ODD_TITLE.search("\n".join(["", *afters, "a"]))
        titles = [_name_in(f"#{after}") for after in afters] if is_odd else afters
    elif before:
        titles = [*map(title_beside, own[0], afters)] if any(map(_name_in, {*afters})) else own[0]
    else:
        titles = [*map(_name_in, afters)]
    run = Run(data, "", line, titles, solved)
    count = len(run)
    # A line that states a rule ends the run. Ratings differ only in their digits, so few are tried.
    kinds = "\n".join({*afters}).translate(_DIGITS_ALIKE) * (not is_comment or "ariant" in text)
    if any(map(said_beside, {*kinds.split("\n")})):
        count = next((at for at in range(count) if said_beside(afters[at])), count)
    return run.part(0, count), len(fields) // step


def read_line(text: str, size: int | None, expected: int = 9) -> list[Found]:
    """Return the puzzles that a line holds whole, and the faults in those that are clearly meant.

    `expected` is the side of the puzzle on the line before.
    """
    if len(text) < _FEWEST_CELLS:
        return []
    if sized := _WITH_SIZE.fullmatch(text):
        return [grids.from_line(sized[1], int(sized[2]))]
    if sorted(text) == sorted(SYMBOLS[1 : (side := isqrt(len(text))) + 1] * side):
        return [grids.from_line(text, side)]  # a solution shows its size
    text = grids.without_decimals(text.replace("…", "..."))
    body = grids.plain(text)  # each character keeps its place
    # A comment may repeat the puzzle, but in `Puzzle #3: ...` no row of cells comes before it.
    before = body.partition("#")[0]
    if len(before) - len(before.translate(grids.NOT_SYMBOLS)) >= 9:
        body = before
    fields = list(_FIELD.finditer(body))
    long = (field for field in fields if len(field[0]) >= _FEWEST_CELLS and _is_cells(field[0]))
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
    if first.is_full and (lost := _lost_puzzle(text, fields, meant[0], first.shape.size)):
        return [lost]
    founds, end = [runs[field] for field in meant], meant[-1].end()
    for field in fields:
        if len(field[0]) == whole and field not in runs and is_map(field[0]):  # regions, in letters
            founds.append(Found(cause=MAP_ALONE, rows=[field[0]]))
            end = max(end, field.end())
    title = title_beside(text[: meant[0].start()], text[end:] if whole else "")
    said = said_beside(text[end:])
    return [stated(found._replace(title=title), said) for found in join_neighbours(founds)]


def read_field(field: str, size: int | None, expected: int = 9) -> Found:
    """Return the puzzle in a field that must hold one."""
    side = size or round(len(field) ** (1 / 3))
    if len(field) == side**3 and SMALLEST <= side <= LARGEST:  # each digit has its place in a cell
        places = zip(field, SYMBOLS[1 : side + 1] * side**2, strict=True)
        if all(own in (digit, ".", "0") for own, digit in places) and field.strip(".0"):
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
        return bool(_GLUED.search(field))
    return not field.strip(".0") or any(digit in field for digit in grids.DIGITS)


def _is_meant(field: str, whole: int) -> bool:
    """Say whether a field of the wrong length is a damaged puzzle, not an id or a solution."""
    has_blanks = any(blank in field for blank in grids.BLANKS) and bool(field.strip("."))
    return has_blanks and len(field) > _LONGEST_ROW and not (whole and _HASH.fullmatch(field))


def _lost_puzzle(
    text: str, fields: list[re.Match[str]], solution: re.Match[str], side: int
) -> Found | None:
    """Return the fault if what stands before a complete grid is its puzzle, cut short or gone."""
    if text[: solution.start()].strip(' "') in (",", ";"):
        return _cut_short("", side, "")
    for field in fields[: fields.index(solution)]:
        word = field[0]
        agrees = all(a == b for a, b in zip(word, solution[0], strict=False) if grids.value_of(a))
        has_dots = word.count(".") > 1 or word.startswith(".")
        if _is_cells(word) and (has_dots or len(word) > (_BY_CHANCE if agrees else _LONGEST_ID)):
            return _cut_short(word, side, text[: field.start()])
    return None


def _cut_short(cells: str, side: int, before: str) -> Found:
    """Return the fault for too few cells, with the title that stands before them."""
    return Found(cause=grids.miscounted(len(cells), side), title=title_beside(before))


def title_beside(before: str, after: str = "") -> str:
    """Return the id before a puzzle and the name after it; a bare rating is no name."""
    label = "" if "://" in before else before.strip(_SEPARATORS + ".")
    if not label or label.lower() in ("puzzle", "sudoku"):
        return _name_in(after)
    return f"{label} {name}" if (name := _name_in(after)) else label


@lru_cache(maxsize=256)
def _name_in(after: str) -> str:
    name = after.strip(" \t,;:|\"'`#=]>")
    delimiter = after.lstrip("\"'")[:1]
    if delimiter in (",", ";", "\t") and "#" not in after:
        name = next(filter(has_letter, name.split(delimiter)), "").strip(' "')
    if name.endswith(")") and name.rfind("(") <= 0:
        name = name[:-1].removeprefix("(")
    return name.strip() if has_letter(name) else ""


def has_letter(text: str) -> bool:
    """Say whether a text has a letter of any script."""
    return any(map(str.isalpha, text))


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
    if all(map(grids.is_blank, cells)) and {*cells} - {".", "0"}:
        return []  # a rule
    halves = [cells[:81], cells[81:]] if len(cells) == 2 * 81 else [cells]  # with its solution
    founds = join_neighbours([grids.from_line(half, size, expected) for half in halves])
    if width > 1 and {*map(len, parts)} != {width} and founds[0].cells:
        founds = [Found(cause="the cells come in uneven groups")]
    # Empty fields at the ends may be a spreadsheet's margins.
    is_long = ",".join(cells).strip(",").count(",") >= _LONGEST_ROW
    title = title_beside(" ".join(words[:first]), " ".join(["", *words[last:]]))
    said = said_beside(" ".join(words[last:]))
    return [stated(own._replace(title=title), said) for own in founds if own.cells or is_long]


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


def read_remains(line: TextLine, listed: str, side: int, cursor: Cursor) -> Found | None:
    """Return the fault in a line, if it has one. `listed` is the last line of a list above it."""
    stump = None
    if listed:
        stump = _stump(line.text, listed, side)
        if stump and len(line.cells) in SIZES:  # with a row below it, it starts a table
            width = len(classify(0, _below(cursor)).cells)
            stump = None if SMALLEST <= width <= LARGEST else stump
    elif line.kind is LineKind.PROSE and _MAY_BE_STUMP.search(line.text[-81:]):
        # Only a list's second line shows that its first was a puzzle cut short, and no title.
        below = _below(cursor)
        stump = _stump(line.text, below, 9) if _AFTER_AN_ID.search(below) else None
    if stump or line.kind is not LineKind.PROSE:
        return stump
    return _in_prose(line.text, cursor.size, bool(listed))


def _below(cursor: Cursor) -> str:
    return next(cursor.ahead(), "")[:MAX_LINE]


def _in_prose(text: str, size: int | None, in_list: bool) -> Found | None:
    """Return the fault in a line of prose that holds the remains of a puzzle, if it does."""
    for field in _FIELD.finditer(grids.plain(text).partition("#")[0]):
        word = field[0]
        if word.isdigit():
            is_puzzle = len(word) >= _SHORTEST_ZEROS[in_list] and "0" in word
        else:  # over a third of a puzzle's cells are blank
            is_puzzle = _SHORTEST_DOTS[in_list] <= len(word) <= 3 * word.count(".")
        if is_puzzle and _is_cells(word) and word.strip("."):
            title = title_beside(text[: field.start()])
            return grids.from_line(word, size or 9)._replace(title=title)
    return None


def _stump(text: str, neighbour: str, side: int) -> Found | None:
    """Return the fault in a line that stops soon after where its neighbour's puzzle starts."""
    start = next((own.start() for own in _FIELD.finditer(neighbour) if len(own[0]) == side**2), 0)
    stump = grids.plain(text)[start:].rstrip()
    if neighbour.count(",") >= side**2 - 1:  # a cell a field
        stump = re.sub("[, ]", "", stump)
    if not stump or stump.strip(".0123456789"):
        return None
    if start:
        is_puzzle = text[start - 1] == neighbour[start - 1]
    else:  # a number may count the puzzles, and a 0 may end them
        is_puzzle = len(stump) > _LONGEST_COUNT or not re.fullmatch(r"0|[1-9][\d.]*", text.strip())
    return _cut_short(stump, side, text[:start]) if is_puzzle else None
