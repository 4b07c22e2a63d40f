"""Reads the words of a command. Each function raises an error that says what it expected."""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence
from itertools import takewhile
from string import ascii_uppercase
from typing import Any

from sudoku_core import Cell, OptionError, Shape
from sudoku_core.desk import LEVELS
from sudoku_core.generating import STYLES, variants
from sudoku_core.play import COLOURS

_CELL = re.compile(r"r\d+c\d+", re.IGNORECASE)
_ALIASES = {
    "?": "help",
    "back": "rewind",
    "center": "centre",
    "clear": "erase",
    "col": "column",
    "color": "colour",
    "continue": "resume",
    "exit": "quit",
    "q": "quit",
    "region": "box",
    "settings": "set",
    "show": "board",
}


def split(line: str) -> tuple[str, list[str]]:
    """Return a line's command and its words. A blank line or a comment has no command."""
    line = line.lstrip("\ufeff").strip()
    if not line or line.startswith("#"):
        return "", []
    first, *rest = line.split()
    if _CELL.match(first):
        words = line.replace("=", " ").split()
        return "enter" if "=" in line or not _CELL.fullmatch(words[-1]) else "cell", words
    return _ALIASES.get(first.lower(), first.lower()), rest


def cells(words: Sequence[str], shape: Shape) -> list[Cell]:
    if not words:
        raise OptionError("name a cell, such as r4c7 for row 4, column 7")
    found = [Cell.parse(word) for word in words]
    for cell in found:
        shape.index(*cell)
    return found


def cells_then(words: Sequence[str], shape: Shape) -> tuple[list[Cell], list[str]]:
    """Return the leading cells, and the words that follow them. A comma counts as a space."""
    count = len(list(takewhile(_CELL.fullmatch, words)))
    return cells(words[: count or 1], shape), " ".join(words[count:]).replace(",", " ").split()


def digit(word: str, shape: Shape) -> int:
    """Read a digit. On a large board, A to G are 10 to 16."""
    letters = list("ABCDEFG"[: max(shape.size - 9, 0)])
    if word.upper() in letters:
        return 10 + letters.index(word.upper())
    return number(word, "digit", shape.size)


def digits(words: Sequence[str], shape: Shape) -> list[int]:
    """Read some digits. They may run together, unless they make a digit of a large board."""
    whole = [str(large) for large in shape.digits]
    apart = [each for word in words for each in ([word] if word in whole else word)]
    return sorted({digit(word, shape) for word in apart or [""]})


def number(word: str, kind: str, highest: int) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= int(word) <= highest):
        found = f"{word!r} is not a {kind} here" if word else f"name a {kind}"
        raise OptionError(f"{found}; use 1 to {highest}")
    return int(word)


def colour(word: str) -> int:
    if word.upper() not in list(COLOURS):
        found = f"{word!r} is not a colour" if word else "name a colour"
        raise OptionError(f"{found}; use {COLOURS[0]} to {COLOURS[-1]}")
    return COLOURS.index(word.upper()) + 1


def letters(words: Sequence[str]) -> list[int]:
    """Read some letters as their numbers, from 1 for A."""
    typed = "".join(words).upper()
    if not (typed.isascii() and typed.isalpha()):
        raise OptionError("name some letters, from A to Z")
    return sorted({ascii_uppercase.index(letter) + 1 for letter in typed})


def recipe(words: Sequence[str]) -> dict[str, Any]:
    """Read a new puzzle's level, size, style and variants, in any order."""
    found: dict[str, Any] = {}
    for word in map(str.lower, words):
        side, _, again = word.partition("x")
        if side.isascii() and side.isdigit() and again in ("", side):
            found["size"] = number(side, "size", 16)
        elif word in STYLES:
            found["style"] = word
        elif word in LEVELS:
            found["difficulty"] = word
        elif word == "classic" or word in variants():
            found["variants"] = found.get("variants", []) + [word] * (word != "classic")
        else:
            known = ", ".join([*LEVELS, *variants(), *STYLES])
            raise OptionError(f"{word[:40]!r} is no kind of puzzle; use a size, or {known}")
    return found


def kind_and_date(words: Sequence[str]) -> tuple[str | None, datetime.date | None]:
    """Read which daily puzzle is meant."""
    kind = date = None
    for word in words:
        if not word[0].isdigit():
            kind = word.lower()
            continue
        try:
            date = datetime.date.fromisoformat(word)
        except ValueError:
            raise OptionError(f"{word[:40]!r} is not a date; write one as 2026-01-31") from None
    return kind, date
