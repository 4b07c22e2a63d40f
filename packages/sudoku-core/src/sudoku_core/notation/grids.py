"""The ways to write a cell, and a grid from the texts of its cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain
from math import isqrt

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST, Shape, layout, unsupported
from sudoku_core.notation import FROM_TEXT, pattern
from sudoku_core.notation.found import Found
from sudoku_core.notation.names import with_unread
from sudoku_core.text import counted

Cells = tuple[str, ...]

WIDEST = 25  # the largest side in use; such a grid is recognised, so as to be refused by name
LABELLED_ROW = 9 + 2  # cells in a 9x9's row with a label on either side
SLIPS = 2  # cells, labels or triples that may be wrong in what is still known for a grid
DIGITS = "123456789"
BLANKS = "0._-*xXeoO?+"
CELL_SYMBOLS = DIGITS + BLANKS
NOT_SYMBOLS = str.maketrans("", "", CELL_SYMBOLS)
COMMENT_STARTS = ("#", "//", "%")
SIZE_COMMENT = r"# size: ([4-9]|1[0-6])x\d+"
"""What is written with a grid whose cells do not show its side."""
EDGE_NOTICE = "the grid has an empty edge, and nothing marks where it starts; check its place"
SHEET_ERROR = r"#[A-Z][A-Z/\d]+[!?]?"  # #N/A or #DIV/0!
SAMURAI = "samurai grids, which are five 9x9s that overlap in a 21x21, are not supported"
PLAIN = pattern("[.0-4]{16}", "[.0-6]{36}", "[.0-9]{81}")  # a line in its commonest forms
# Candidates, perhaps tagged as forums tag the cells of a pattern. `u5` and `+5` are entries.
MARKS = pattern(r"[*#^@%$~+a-zA-Z-]{0,2}[1-9](?:-?[1-9]){0,8}[*#^@%$~a-z]{0,2}")

_SAMURAI_CELLS = (21**2, 5 * 81, 5 * 81 - 4 * 9)
_VALUES = {
    **dict.fromkeys((*BLANKS, "", "-1", "00", "0.0", "~", "--", "<>", "NaN", "nan", "NA"), 0),
    **dict.fromkeys(("null", "NULL", "None", "nil", "undefined", "false", "False", "FALSE"), 0),
    **dict.fromkeys(("true", "True", "TRUE"), 1),  # a mask
    # A table that went through floating point has 5.0 for 5.
    **{form: int(d) for d in DIGITS for form in (d, f"{d}.0", f"0{d}")},
}
BLANK_CELLS = frozenset(text for text, value in _VALUES.items() if not value)
_EXPONENT = pattern(r"(?<![\w.])(\d)(?:\.0+|,0+)?[eE]\+00(?![\w.])")
_DECIMALS = pattern(r"(?<![\w.])(\d+|[^\W\d_])\.00+(?![\w.])")
_LOOKALIKES: dict[int, int | str] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(range(0x2500, 0x2580), "="),  # box drawing
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|"),
    **dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000), " "),
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), "-"),
    **dict.fromkeys(map(ord, "·•∙⋅・。□"), "."),
    **dict.fromkeys((0x2018, 0x2019, 0x201C, 0x201D), '"'),
    ord("…"): "...",
}

usual_shape = cache(Shape.of_size)


def in_ascii(text: str) -> str:
    """Return `text` with look-alikes of digits, blanks and borders in ASCII."""
    return text if text.isascii() else text.translate(_LOOKALIKES)


def without_decimals(text: str) -> str:
    """Return a line with 5 for `5.000` or `5.0e+00`, as NumPy and spreadsheets write a digit."""
    if "e+00" in text or "E+00" in text:
        return _EXPONENT.sub(r"\1", text)
    if text.count(".00") < SMALLEST:
        return text
    shorter, count = _DECIMALS.subn(r"\1", text)
    return shorter if count == text.count(".") else text  # else dots may be blanks


def is_cell(text: str) -> bool:
    """Say whether `text` is a digit up to 9, or a blank."""
    return text in _VALUES


def is_large(cell: str) -> bool:
    """Say whether a cell holds a digit past 9, as a letter or a number, up to a 25x25's."""
    if len(cell) == 1:
        return "A" <= cell.upper() <= "P" and cell not in _VALUES
    return len(cell) == 2 and "10" <= cell <= str(WIDEST) and cell.isdigit()


def is_rising(word: str) -> bool:
    """Say whether a word has digits, and they rise as candidates do."""
    digits = [symbol for symbol in word if symbol.isdigit()]
    return bool(digits) and digits == sorted(set(digits) - {"0"})


def value_of(text: str) -> int:
    """Return a cell's digit, or 0 if it has none."""
    return _VALUES.get(text, 0)


def size_for(cells: Iterable[str]) -> int:
    """Return the smallest of `SIZES` that has room for the digits in `cells`."""
    highest = max(map(value_of, set(cells)), default=0)
    return next(size for size in SIZES if size >= highest)


def shows_side(cells: Sequence[str], side: int) -> bool:
    """Say whether cells are clearly those of a grid with this side, and no damaged 9x9."""
    if side > 9:  # a few such cells may be slips, and more in a larger grid
        return sum(map(is_large, cells)) > side // 4
    return side in SIZES or (side > SMALLEST and max(map(value_of, cells)) == side)


def shows_size(found: Found) -> bool:
    """Say whether a grid's cells alone, on one line, are read as a grid of its size."""
    side = found.shape.size
    return side in SIZES or (side > 9 and shows_side(found.text, side))


def usual(values: Iterable[int]) -> int:
    """Return the commonest value; of several, one of `SIZES`, and then the largest."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value in SIZES, value), default=0)


def repeats(cells: bytes, shape: Shape) -> int:
    """Count the digits that a row, a column or a box has had already."""
    houses = ([cells[at] for at in house if cells[at]] for house in layout(shape).members)
    return sum(len(digits) - len(set(digits)) for digits in houses)


def miscounted(count: int, side: int | None = None) -> str:
    """Return the cause for a puzzle with the wrong number of cells."""
    if count == (side or 9) ** 2:
        return f"the puzzle's {count} cells are grouped in a way that is not known"
    return f"puzzle has {counted(count, 'cell')}, expected {(side or 9) ** 2}"


def from_line(cells: Sequence[str], size: int | None, expected: int = 9) -> Found:
    """Return the grid for cells that come in one run, or the fault."""
    count, side = len(cells), isqrt(len(cells))
    if isinstance(cells, str) and PLAIN.fullmatch(cells) and size in (None, side):  # as most are
        return Found(cells.encode().translate(FROM_TEXT), usual_shape(side))
    is_wide = side > 9 and shows_side(cells, side)
    # A small square with a 9x9's digits is a 9x9 that was cut short.
    fits = side == size if size else is_wide or (side in SIZES and size_for(cells) <= side)
    if count == side**2 and fits:
        return from_cells(cells)
    meant = size or (round(count**0.5) if is_wide else max(expected, size_for(cells)))
    cause = miscounted(count, meant)
    if not is_wide and (stray := next((cell for cell in cells if not is_cell(cell)), "")):
        cause += f", and holds {stray[:20]!r}"
    elif count in _SAMURAI_CELLS:
        cause += f"; {SAMURAI}"
    elif not size and count == side**2 and size_for(cells) <= side:
        cause += _size_hint(side)
    return Found(cause=cause, rows=[cells])


def _size_hint(side: int) -> str:
    return f"; if it is {side}x{side}, say so with --size {side}" * (SMALLEST < side <= LARGEST)


def from_rows(rows: Sequence[Sequence[str]], lines: Sequence[int], size: int | None) -> Found:
    """Return the grid that rows of cells make, or the first fault in their number or length."""
    side = size or side_of(rows)
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        if len(row) != side:
            cause = f"row {number} has {counted(len(row), 'cell')}, expected {side}"
            if not size and {*map(len, rows)} == {len(rows)}:
                cause = SAMURAI if len(rows) == 21 else cause + _size_hint(len(rows))
            return Found(cause=cause, line=line, rows=rows)
    if len(rows) != side:
        expected = f"{side} or a multiple" if len(rows) > side * 1.5 else side
        cause = f"grid has {counted(len(rows), 'row')}, expected {expected}"
        return Found(cause=cause, line=lines[0], rows=rows)
    return from_cells([*chain.from_iterable(rows)], lines)._replace(rows=rows)


def side_of(rows: Sequence[Sequence[str]]) -> int:
    """Return the side that these rows are meant to have."""
    width = usual(map(len, rows))
    if width in SIZES:
        return width
    # A 9x9's rows may be wider by two labels, but no more.
    may_be_side = width == len(rows) or width > LABELLED_ROW
    if may_be_side and shows_side([*chain.from_iterable(rows)], width):
        return width
    return len(rows) if len(rows) in SIZES else 9


def from_cells(cells: Sequence[str], lines: Sequence[int] = (0,)) -> Found:
    """Return the grid for a square number of cells. `lines` has one number, or each row's."""
    side, kinds = isqrt(len(cells)), dict.fromkeys(cells)
    if side > LARGEST:
        return Found(cause=unsupported(side), line=lines[0])
    shape = usual_shape(side)

    def fault(text: str, cause: str) -> Found:
        cell = shape.cells[cells.index(text)]
        line = lines[min(cell.row, len(lines) - 1)]
        return Found(cause=f"{cell} holds {text[:40]!r}; {cause}", line=line, rows=[cells])

    values, notice = _alphabet(cells, side) if side > 9 else (_VALUES, "")
    blanks = [kind for kind in kinds if values.get(kind) == 0]
    # Beside blanks, or alone in a full grid, a number such as 12 is a slip and no pencil mark.
    is_marked = side <= 9 and not blanks and sum(cell not in values for cell in cells) > 1
    for kind in kinds:
        is_marks = is_marked and MARKS.fullmatch(kind)
        if (max(_listed_in(kind)) if is_marks else values.get(kind, side + 1)) > side:
            return fault(kind, f"expected 1 to {side} or a blank")
    if is_marked:
        entries = [at for at, cell in enumerate(cells) if cell[0] in "u+" and len(cell) == 2]
        found = from_marks([_listed_in(cell) for cell in cells], entries)
        return found._replace(line=lines[0], rows=[cells])
    common = max(blanks, key=cells.count, default="")
    for blank in blanks:  # one `x` among dots is more likely a slip of the finger than a blank
        if cells.count(blank) <= SLIPS and blank.lower() not in (common.lower(), "0", "."):
            return fault(blank, f"the other blanks are {common!r}")
    if {"e", "o"} <= {*blanks}:
        shape = with_unread(shape, "the cells marked e and o, which may be even and odd")
    found = Found(bytes(map(values.__getitem__, cells)), shape, notice=notice, line=lines[0])
    return found if side in SIZES else _with_boxes(found)


def _listed_in(cell: str) -> frozenset[int]:
    return frozenset(int(symbol) for symbol in cell if symbol in DIGITS)


def from_marks(marks: Sequence[frozenset[int]], entries: Collection[int] = ()) -> Found:
    """Return the puzzle whose cells list these candidates, which become its rules.

    A single digit is a given, but not one that a peer still lists: that is a lone candidate. Marks
    that tell a player's `entries` apart are a saved game, whose puzzle is its givens alone.
    """
    shape = usual_shape(isqrt(len(marks)))
    # A cell that lists every digit was never worked on, and says nothing about its peers.
    open_marks = [own if 1 < len(own) < shape.size else frozenset() for own in marks]
    placed, givens = bytearray(len(marks)), bytearray(len(marks))
    for at, (own, peers) in enumerate(zip(marks, layout(shape).peers, strict=True)):
        if at in entries:
            placed[at] = min(own)
        elif len(own) == 1 and not any(own & open_marks[peer] for peer in peers):
            placed[at] = givens[at] = min(own)
    left = tuple(frozenset() if digit else own for digit, own in zip(placed, marks, strict=True))
    shape = shape if entries else with_marks(shape, placed, left)
    return Found(bytes(givens), shape, placed=bytes(placed), candidates=left)


def with_marks(shape: Shape, cells: Sequence[int], marks: Sequence[frozenset[int]]) -> Shape:
    """Return a shape with a rule for each blank whose marks lack a digit that its peers allow."""
    from sudoku_core.rules import PencilMarks

    rules = []
    for cell, own, digit, peers in zip(shape.cells, marks, cells, layout(shape).peers, strict=True):
        if own and not digit and not own.union(cells[at] for at in peers) >= {*shape.digits}:
            rules.append(PencilMarks(cell, sorted(own)))
    return shape.with_rules(*(rule for rule in rules if rule not in shape.rules))


def in_rows(line: Sequence[str], shape: Shape) -> list[str]:
    """Return a grid's rows for people to read, with bars and rules between its boxes."""
    size, is_boxed = shape.size, not shape.regions and shape.box_rows > 1
    high, wide = (shape.box_rows, shape.box_cols) if is_boxed else (size, size)
    boxes = range(0, size, wide)
    lines: list[str] = []
    for number, start in enumerate(range(0, size**2, size)):
        if number and number % high == 0:
            lines.append("+".join("-" * len(box) for box in lines[0].split("|")))
        lines.append(" | ".join(" ".join(line[start + at : start + at + wide]) for at in boxes))
    return lines


def _alphabet(cells: Sequence[str], side: int) -> tuple[dict[str, int], str]:
    """Return the value of each kind of cell in a grid past 9x9, and a notice."""
    kinds = set(cells)
    has_digits = any(kind.isdigit() and kind.strip("0") for kind in kinds)
    letters = (DIGITS * has_digits + "ABCDEFGHIJKLMNOP")[:side]
    values = {kind: value_of(kind) for kind in kinds if is_cell(kind)}
    for value, letter in enumerate(letters, 1):
        values[letter] = values[str(value)] = value
        if cells.count(letter.lower()) <= side:  # or else it is the blank `e` or `o`
            values[letter.lower()] = value
    if cells.count("O") > side:
        values["O"] = 0
    # In hex, 0 is a digit: the blank is something else, or it stands once in every row.
    has_other_blank = any(values.get(kind) == 0 for kind in kinds - {"0"})
    has_top = any(values.get(kind) == side for kind in kinds)
    zeros = cells.count("0")
    if has_top or not has_digits or not (0 < zeros <= side if has_other_blank else zeros == side):
        return values, ""
    shifted = {kind: value + bool(value) for kind, value in values.items()} | {"0": 1}
    return shifted, f"the digits count from 0, so each was raised by one, to 1 to {side}"


def _with_boxes(found: Found) -> Found:
    """Turn the boxes upright if only then the digits fit them, and say so if there are none."""
    high, wide = found.shape.box_rows, found.shape.box_cols
    if high == 1:
        return found.noting("a grid of this size has no boxes, so only its rows and columns count")
    if repeats(found.cells, found.shape) and not repeats(found.cells, Shape(wide, high)):
        notice = f"read with boxes {wide} high and {high} wide, since the digits fit no others"
        return found._replace(shape=Shape(wide, high)).noting(notice)
    return found
