"""OpenSudoku's XML: collections to import, and exports with games in progress."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sudoku_core.formats.grids.cells import from_line, plain
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.named.markup import each
from sudoku_core.formats.styles import UNNAMED_COLLECTION

_SAVED_GAME = re.compile(r"version: *\d+\s*(.*)", re.DOTALL)


def read(document: Mapping[str, Any]) -> Iterator[Found]:
    """Yield each game, with its note or else its collection's name for a title."""
    for root in each(document["opensudoku"]):
        for folder in (root, *each(root.get("folder"))):
            name = " ".join(str(folder.get("name") or "").split())[:200]
            for game in each(folder.get("game")):
                found = _read_game(plain(str(game.get("data") or game.get("cells_data") or "")))
                title = (
                    game.get("note") or game.get("user_note") or name * (name != UNNAMED_COLLECTION)
                )
                yield found._replace(line=game.line, title=str(title), tie=Tie.APART)


def _read_game(data: str) -> Found:
    if not (saved := _SAVED_GAME.fullmatch(data.strip())):
        return from_line(data.strip(), 9)
    # Each cell is value|notes|editable|, and later versions have a second kind of notes.
    fields = saved[1].removesuffix("|").split("|")
    step = 4 if len(fields) == 4 * 81 else 3
    values, flags = fields[::step], fields[step - 1 :: step]
    if len(fields) % step or not {*flags} <= {"0", "1"}:
        return Found(cause="the saved game is not in the form value|notes|editable|")
    givens = [value if flag == "0" else "0" for value, flag in zip(values, flags, strict=True)]
    return from_line(givens, 9)._replace(placed=from_line(values, 9).grid)
