"""Share links, decoded with no network."""

from __future__ import annotations

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from sudoku_core.formats.cells import SYMBOLS, miscounted
from sudoku_core.formats.finding import Finding, from_cells

_LINK = re.compile(r"(?<![^\s\"'<>(\[,;])[^\s\"'<>(\[,;]*?[?&;](s|bd)=([^\s&#\"'<>)\],;]*)")
# sudokuexchange: a symbol's place here is a digit, plus ten for each blank after it.
_SHORT_FORM = digits + ascii_uppercase + ascii_lowercase[:24]


def read_links(number: int, text: str) -> list[Finding]:
    """Return the puzzle of each sudokuexchange or sudokuwiki link in a line."""
    findings = []
    for link in _LINK.finditer(text):
        key, value = link[1], unquote(link[2]).rstrip("!")
        try:
            cells = _exchange(value) if key == "s" else _wiki(value)
            if len(cells) != 81:
                raise ValueError(miscounted(len(cells)))
        except ValueError as error:
            if "sudoku" in link[0].lower():  # any site may have a parameter of that name
                findings.append(Finding(number, cause=f"in the link, {error}"))
        else:
            findings.append(from_cells(cells, [number]))
    return findings


def _exchange(value: str) -> str:
    if len(value) == 81 and not value.strip(".0123456789"):
        return value
    if odd := [symbol for symbol in value if symbol not in _SHORT_FORM]:
        raise ValueError(f"{odd[0]!r} is not part of sudokuexchange's code")
    places = map(_SHORT_FORM.index, value)
    return "".join(str(place % 10) + "0" * (place // 10) for place in places)


def _wiki(value: str) -> str:
    if not value.startswith("S9B"):
        if len(value) == 162 and value.strip(SYMBOLS):
            raise ValueError("sudokuwiki's old packed form is not supported; share it anew")
        return value
    code = value.removeprefix("S9B")
    if not re.fullmatch("[0-9a-zA-Z]{162}", code):
        raise ValueError(f"S9B is followed by {len(code)} characters, not 162 letters and digits")
    # Past 9 come the player's digits and candidates.
    numbers = (int(code[at : at + 2], 36) for at in range(0, 162, 2))
    return "".join(str(number) if number <= 9 else "0" for number in numbers)
