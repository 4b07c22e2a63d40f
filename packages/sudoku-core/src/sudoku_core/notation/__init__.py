"""The ways in which puzzles are written down, and how each is read into plain cells and a shape.

`files` opens paths, archives and workbooks, and `table` chooses the reader of each text or line in
them by its signs. Puzzles are found in `lists` (one a line), in `rows` (a row a line), in `nested`
data, in the links and saves of other `programs`, and by their cells' `places`.

`sudoku_core.formats` makes grids and records of the results, and writes them.
"""

from __future__ import annotations

import re
from typing import Any, cast

SYMBOLS = ".123456789ABCDEFG"
"""A character for a blank and for each digit, so that a grid of any size fits on a line."""
TO_TEXT = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())
FROM_TEXT = bytes.maketrans(f"{SYMBOLS}0".encode(), bytes([*range(len(SYMBOLS)), 0]))


class _LazyPattern:
    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        # Once it is set, Python finds the attribute without this method.
        setattr(self, name, value := getattr(re.compile(self._source), name))
        return value


def pattern(*alternatives: str) -> re.Pattern[str]:
    """Return a pattern for any one of the alternatives. A short run compiles only those it uses."""
    return cast("re.Pattern[str]", _LazyPattern("|".join(alternatives)))


def from_json(text: str, otherwise: object = None, **options: Any) -> Any:
    """Return the value that a text holds as JSON, or `otherwise` if it is no JSON."""
    import json  # a plain list and XML are read sooner without it

    try:
        return json.loads(text, **options)
    except (ValueError, RecursionError):
        return otherwise
