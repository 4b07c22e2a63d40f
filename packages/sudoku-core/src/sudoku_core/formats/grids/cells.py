"""The ways to write a cell, and a grid from the texts of its cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from math import isqrt

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST, Shape, unsupported
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.grids.marks import MARKS, from_marks, listed_in
from sudoku_core.formats.patterns import pattern
from sudoku_core.grid import Grid
from sudoku_core.text import counted

Cells = tuple[str, ...]

WIDEST = 25  # the largest side in use; such a grid is recognised, so as to be refused by name
LABELLED_ROW = 9 + 2  # cells in a 9x9's row with a label on either side
DIGITS = "123456789"
BLANKS = "0._-*xXeoO?+"
SYMBOLS = DIGITS + BLANKS
NOT_SYMBOLS = str.maketrans("", "", SYMBOLS)
SHEET_ERROR = r"#[A-Z][A-Z/\d]+[!?]?"  # #N/A or #DIV/0!

_FEW = 2  # so many cells of a kind may be slips

_VALUES = {
    **dict.fromkeys((*BLANKS, "", "-1", "00", "0.0", "~", "--", "<>", "NaN", "nan", "NA"), 0),
    **dict.fromkeys(("null", "NULL", "None", "nil", "undefined", "false", "False", "FALSE"), 0),
    **dict.fromkeys(("true", "True", "TRUE"), 1),  # a mask
    # A table that went through floating point has 5.0 for 5.
    **{form: int(d) for d in DIGITS for form in (d, f"{d}.0", f"0{d}")},
}
_TO_VALUES = bytes.maketrans(SYMBOLS.encode(), bytes(_VALUES[symbol] for symbol in SYMBOLS))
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


def plain(text: str) -> str:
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


def is_blank(text: str) -> bool:
    """Say whether `text` is a blank."""
    return _VALUES.get(text) == 0


def is_bare(text: str) -> bool:
    """Say whether `text` is a 9x9 in its commonest form: 81 digits and dots."""
    return len(text) == 81 and not text.strip(".0123456789")


def value_of(text: str) -> int:
    """Return a cell's digit, or 0 if it has none."""
    return _VALUES.get(text, 0)


def size_for(cells: Iterable[str]) -> int:
    """Return the smallest of `SIZES` that has room for the digits in `cells`."""
    highest = max(map(value_of, set(cells)), default=0)
    return next(size for size in SIZES if size >= highest)


def is_large(cell: str) -> bool:
    """Say whether a cell holds a digit past 9, as a letter or a number, up to a 25x25's."""
    if len(cell) == 1:
        return "A" <= cell.upper() <= "P" and cell not in _VALUES
    return len(cell) == 2 and "10" <= cell <= str(WIDEST) and cell.isdigit()


def shows_side(cells: Sequence[str], side: int) -> bool:
    """Say whether cells are clearly those of a grid with this side, and no damaged 9x9."""
    if side > 9:  # a few such cells may be slips, and more in a larger grid
        return sum(map(is_large, cells)) > side // 4
    return side in SIZES or (side > SMALLEST and max(map(value_of, cells)) == side)


def usual(values: Iterable[int]) -> int:
    """Return the commonest value; of several, one of `SIZES`, and then the largest."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value in SIZES, value), default=0)


def packed_grid(text: str) -> Grid:
    """Return the grid for a known number of known symbols."""
    return Grid(text.encode("ascii").translate(_TO_VALUES))


def miscounted(count: int, side: int | None = None) -> str:
    """Return the cause for a puzzle with the wrong number of cells."""
    return f"puzzle has {counted(count, 'cell')}, expected {(side or 9) ** 2}"


def from_line(cells: Sequence[str], size: int | None, expected: int = 9) -> Found:
    """Return the grid for cells that come in one run, or the fault."""
    if size in (None, 9) and isinstance(cells, str) and is_bare(cells):  # as most are
        return Found(packed_grid(cells))
    count, side = len(cells), isqrt(len(cells))
    is_wide = side > 9 and shows_side(cells, side)
    # A small square with a 9x9's digits is a 9x9 that was cut short.
    fits = side == size if size else is_wide or (side in SIZES and size_for(cells) <= side)
    if count == side**2 and fits:
        return from_cells(cells)
    meant = size or (round(count**0.5) if is_wide else max(expected, size_for(cells)))
    cause = miscounted(count, meant)
    if not is_wide and (stray := next((cell for cell in cells if not is_cell(cell)), "")):
        cause += f", and holds {stray[:20]!r}"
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
                cause += _size_hint(len(rows))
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
    if len(cells) == 81 and "" not in cells and is_bare(packed := "".join(cells)):
        return Found(packed_grid(packed), line=lines[0])
    side, kinds = isqrt(len(cells)), dict.fromkeys(cells)
    if side > LARGEST:
        return Found(cause=unsupported(side), line=lines[0])
    shape = Shape.of_size(side)

    def fault(text: str, cause: str) -> Found:
        cell = shape.cells[cells.index(text)]
        line = lines[min(cell.row, len(lines) - 1)]
        return Found(cause=f"{cell} holds {text[:20]!r}; {cause}", line=line, rows=[cells])

    values, notice = _VALUES, ""
    if side > 9:
        from sudoku_core.formats.grids.large import alphabet

        values, notice = alphabet(cells, side)
    blanks = [kind for kind in kinds if values.get(kind) == 0]
    # Beside blanks, or alone in a full grid, a number such as 12 is a slip and no pencil mark.
    is_marked = side <= 9 and not blanks and sum(cell not in values for cell in cells) > 1
    for kind in kinds:
        is_marks = is_marked and MARKS.fullmatch(kind)
        if (max(listed_in(kind)) if is_marks else values.get(kind, side + 1)) > side:
            return fault(kind, f"expected 1 to {side} or a blank")
    if is_marked:
        return from_marks(cells, shape)._replace(line=lines[0])
    for blank in blanks if len(blanks) > 1 else ():
        # One `x` among dots is more likely a slip of the finger than a blank.
        common = max(blanks, key=cells.count)
        if cells.count(blank) <= _FEW and blank.lower() not in (common.lower(), "0", "."):
            return fault(blank, f"the other blanks are {common!r}")
    found = Found(Grid([values[cell] for cell in cells], shape), notice=notice, line=lines[0])
    if side in SIZES:
        return found
    from sudoku_core.formats.grids.large import with_boxes

    return with_boxes(found)
