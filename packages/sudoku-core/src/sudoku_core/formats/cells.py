"""The ways to write a cell, and a grid from the texts of its cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isqrt

from sudoku_core.grid import Grid
from sudoku_core.shape import SIZES, Shape, layout, unsupported
from sudoku_core.text import counted

DIGITS = "123456789"
BLANKS = "0._-*xXe?+"
SYMBOLS = DIGITS + BLANKS
CELL_COUNTS = tuple(size * size for size in SIZES)
LARGE_SIZES = (12, 16, 25)
PENCIL_NOTICE = "read from pencil marks: the original givens are unknown, so placed digits stand in"

_BLANK_WORDS = ("", "-1", "0.0", "null", "NULL", "None", "nil", "NaN", "nan", "NA", "undefined")
_VALUES = {
    **dict.fromkeys((*BLANKS, *_BLANK_WORDS), 0),
    # A table that went through floating point has 5.0 for 5.
    **{form: int(digit) for digit in DIGITS for form in (digit, f"{digit}.0", f"0{digit}")},
}
_TO_VALUES = bytes.maketrans(SYMBOLS.encode(), bytes(_VALUES[symbol] for symbol in SYMBOLS))
_MARKS = re.compile(r"u[1-9]|[1-9]{2,9}")
_EXPONENT = re.compile(r"(?<![\w.])(\d)(?:\.0+|,0+)?[eE]\+00(?![\w.])")
_DECIMALS = re.compile(r"(?<![\w.])(\d)\.00+(?![\w.])")
_LOOKALIKES: dict[int, int | str] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(range(0x2500, 0x2580), "="),  # box drawing
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|"),
    **dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000), " "),
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), "-"),
    **dict.fromkeys(map(ord, "·•∙⋅・。□"), "."),
    **dict.fromkeys((0x2018, 0x2019, 0x201C, 0x201D), '"'),
}


class CellError(ValueError):
    """A cell that cannot be read, in `row` (from 0)."""

    def __init__(self, cause: str, row: int) -> None:
        super().__init__(cause)
        self.row = row


def plain(text: str) -> str:
    """Return `text` with look-alikes of digits, blanks and borders in ASCII, one for one."""
    return text if text.isascii() else text.translate(_LOOKALIKES)


def without_decimals(text: str) -> str:
    """Return a line with 5 for `5.000` or `5.0e+00`, as NumPy and spreadsheets write a digit."""
    if "e+00" in text or "E+00" in text:
        return _EXPONENT.sub(r"\1", text)
    if text.count(".00") < 4:
        return text
    shorter, count = _DECIMALS.subn(r"\1", text)
    return shorter if count == text.count(".") else text  # else dots may be blanks


def is_cell(text: str) -> bool:
    """Say whether `text` is a digit or a blank."""
    return text in _VALUES


def is_marks(text: str) -> bool:
    """Say whether `text` is several candidates, or a player's entry such as `u5`."""
    return bool(_MARKS.fullmatch(text)) and len(set(text)) == len(text)


def value_of(text: str) -> int:
    """Return a cell's digit, or 0 if it has none."""
    return _VALUES.get(text, 0)


def size_for(cells: Iterable[str]) -> int:
    """Return the smallest side that has room for the digits in `cells`."""
    highest = max(map(value_of, cells), default=0)
    return next(size for size in SIZES if size >= highest)


def packed_grid(text: str) -> Grid:
    """Return the grid for a known number of known symbols."""
    return Grid(text.encode("ascii").translate(_TO_VALUES))


def miscounted(count: int, expected: int = 81) -> str:
    """Return the cause for a puzzle with the wrong number of cells."""
    if isqrt(count) in LARGE_SIZES and isqrt(count) ** 2 == count:
        return unsupported(isqrt(count))
    return f"puzzle has {counted(count, 'cell')}, expected {expected}"


def read_cells(cells: Sequence[str]) -> tuple[Grid, str]:
    """Return the grid for 16, 36 or 81 cells and a notice, or raise `CellError`."""
    if isinstance(cells, str) and len(cells) == 81 and not cells.strip(".0123456789"):
        return packed_grid(cells), ""
    shape = Shape.of_size(isqrt(len(cells)))
    kinds = set(cells)
    blanks = {kind for kind in kinds if _VALUES.get(kind) == 0}
    # Beside blanks, or alone in a full grid, a number such as 12 is a slip and no pencil mark.
    marked = not blanks and sum(cell not in _VALUES for cell in cells) > 1
    for kind in sorted(kinds, key=cells.index):
        digits = kind.lstrip("u") if marked and is_marks(kind) else str(_VALUES.get(kind, "?"))
        if not digits.isdigit() or int(max(digits)) > shape.size:
            raise _fault(cells, kind, shape, f"expected 1 to {shape.size} or a blank")
    if marked:
        return _placed_digits(cells, shape), PENCIL_NOTICE
    if len(blanks - {"0", "."}) > 0 and len(blanks) > 1:
        _refuse_stray_blank(cells, blanks, shape)
    return Grid([_VALUES[cell] for cell in cells]), ""


def _refuse_stray_blank(cells: Sequence[str], blanks: set[str], shape: Shape) -> None:
    """One `x` among dots is more likely a slip of the finger than a blank."""
    (usual, _), *others = Counter(cell for cell in cells if cell in blanks).most_common()
    for blank, count in others:
        if count <= 2 and blank.lower() != usual.lower() and blank not in ("0", "."):
            raise _fault(cells, blank, shape, f"the other blanks are {usual!r}")


def _fault(cells: Sequence[str], text: str, shape: Shape, expected: str) -> CellError:
    cell = shape.cells[cells.index(text)]
    return CellError(f"{cell} holds {text[:20]!r}; {expected}", cell.row)


def _placed_digits(cells: Sequence[str], shape: Shape) -> Grid:
    """Keep the single digits, but not one that a peer lists: that is a lone candidate."""
    # A cell that lists every digit was never worked on, and says nothing about its peers.
    listing = [cell if cell.isdigit() and 1 < len(cell) < shape.size else "" for cell in cells]
    return Grid(
        0 if any(cell in listing[peer] for peer in peers) else value_of(cell)
        for cell, peers in zip(cells, layout(shape).peers, strict=True)
    )
