"""The share links of sudokuexchange and SudokuWiki, decoded with no network."""

from __future__ import annotations

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.cells import SYMBOLS, from_line, is_bare
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.table import Spot
from sudoku_core.grid import Grid

# sudokuexchange: a symbol's place here is a digit, plus ten for each blank after it.
_SHORT_FORM = digits + ascii_uppercase + ascii_lowercase[:24]
# SudokuWiki's pages for variants take the same parameter as its classic one.
_VARIANT_PAGE = re.compile(
    r"(?i)[^/]*(sudoku_?x|x_?sudoku|jig|killer|windoku|colou?r|str8|ken[kd]|kakuro|futoshiki)[^/]*$"
)


def read(spot: Spot) -> Iterator[Found]:
    """Yield the puzzle of a sudokuexchange or SudokuWiki link."""
    key, value = spot.match[1], unquote(spot.match[2]).rstrip("!")
    before = spot.text[max(spot.match.start() - 500, 0) : spot.match.start()]
    address = re.split(r"""[\s"'<>(\[]""", before)[-1]
    if page := _VARIANT_PAGE.search(address.partition("?")[0].rpartition("/")[2]):
        raise FormatError(
            f"the link is to the page {page[0][:40]!r}, whose variant cannot be read from it"
        )
    try:
        found = _exchange(value) if key == "s" else _wiki(value)
    except FormatError as error:
        found = Found(cause=error.cause)
    if found.grid:
        yield found._replace(tie=Tie.APART)
    elif "sudoku" in address.lower():  # any site may have a parameter of that name
        yield Found(cause=f"in the link, {found.cause}")


def _exchange(value: str) -> Found:
    if is_bare(value):
        return from_line(value, 9)
    if odd := [symbol for symbol in value if symbol not in _SHORT_FORM]:
        raise FormatError(f"{odd[0]!r} is not part of sudokuexchange's code")
    places = map(_SHORT_FORM.index, value)
    return from_line("".join(str(place % 10) + "0" * (place // 10) for place in places), 9)


def _wiki(value: str) -> Found:
    if re.fullmatch("[XJKWC]9B[0-9a-z]+", value[:100]):
        raise FormatError(f"{value[:3]} starts one of SudokuWiki's variants, which cannot be read")
    if not value.startswith("S9B"):
        if len(value) == 162 and value.strip(SYMBOLS):
            raise FormatError("sudokuwiki's old packed form is not supported; share it anew")
        return from_line(value, 9)
    code = value.removeprefix("S9B")
    if not re.fullmatch("[0-9a-zA-Z]{162}", code):
        raise FormatError(f"S9B is followed by {len(code)} characters, not 162 letters and digits")
    # 1 to 9 is a given, 10 to 18 an entry, and a higher number 18 plus a bit for each candidate.
    numbers = [int(code[at : at + 2], 36) for at in range(0, 162, 2)]
    marks = [frozenset(d for d in range(1, 10) if (max(n - 18, 0) >> (d - 1)) & 1) for n in numbers]
    return Found(
        Grid(number * (number <= 9) for number in numbers),
        placed=Grid((number - 9 * (number > 9)) * (number <= 18) for number in numbers),
        candidates=tuple(marks) * any(marks),
    )
