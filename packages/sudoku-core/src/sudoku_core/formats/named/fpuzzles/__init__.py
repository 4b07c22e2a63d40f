"""The JSON object of f-puzzles, and the links to f-puzzles and SudokuPad that hold one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.limits import MAX_INFLATED
from sudoku_core.formats.named.fpuzzles.lzstring import compress, decompress
from sudoku_core.formats.named.fpuzzles.mapping import DRAWINGS, document_of, grid_of
from sudoku_core.formats.table import Spot
from sudoku_core.grid import Grid

_LINK = "https://f-puzzles.com/?load="
_CELL_KEYS = {
    "region",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "c",
    "highlight",
}
_USUAL_RULES = re.compile(
    r"(?i)(apply )?(normal|standard|classic|regular) (\d+x\d+ )?(sudoku )?rules( apply)?"
)
# SudokuPad keeps a puzzle's title, solution and fog in cages that it does not draw.
_METADATA = re.compile(r"\w+: ?\S|FOW$|FOGLIGHT$")


def read_object(document: Mapping[str, Any]) -> Iterator[Found]:
    """Yield the puzzle of an object with `size` and `grid`, if its cells are f-puzzles' objects."""
    rows = document["grid"] if isinstance(document["grid"], list) else []
    cells = [cell for row in rows[:16] if isinstance(row, list) for cell in row[:16]]
    keys = {key for cell in cells if isinstance(cell, dict) for key in cell}
    # Other programs' saves have the same two keys, but other flags, or none at all.
    is_foreign = "given" not in keys and not keys <= _CELL_KEYS and {} not in cells
    if any(isinstance(cell, dict) for cell in cells) and not is_foreign:
        yield _found(document)


def read_link(spot: Spot) -> Iterator[Found]:
    """Yield the puzzle of a link. Mail and forums turn a `+` in it into a space."""
    data = spot.text[spot.match.start() :][: 2 * MAX_INFLATED]
    text = decompress(unquote(data).replace(" ", "+"))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise FormatError("the link is damaged: it does not hold f-puzzles' JSON")
    yield _found(document)


def to_json(grid: Grid, title: str) -> str:
    """Return the object on one line, with the rules in words for whoever plays it there."""
    prose = {"title": title, "ruleset": "\n".join(grid.shape.sentences) * bool(grid.shape.variant)}
    document = {key: text for key, text in prose.items() if text} | document_of(grid)
    return json.dumps(document, separators=(",", ":"))


def to_link(grid: Grid, title: str) -> str:
    """Return the link that opens the puzzle in f-puzzles."""
    return _LINK + compress(to_json(grid, title))


def _found(document: Mapping[str, Any]) -> Found:
    grid, title = grid_of(document), str(document.get("title") or "").strip()
    return Found(grid, "", title, _hidden_rules(document, grid), tie=Tie.APART)


def _hidden_rules(document: Mapping[str, Any], grid: Grid) -> str:
    """Return the notice for prose and drawings, which may state rules that no key holds."""
    prose = str(document.get("ruleset") or "")
    if prose:
        for sentence in grid.shape.sentences:
            prose = prose.replace(sentence, "")
    has_prose = any(map(str.isalnum, _USUAL_RULES.sub("", prose)))
    lists = (document[key] for key in DRAWINGS if isinstance(document.get(key), list))
    has_drawings = any(_may_be_a_rule(drawing) for drawings in lists for drawing in drawings)
    places = " or ".join(["prose"] * has_prose + ["drawings"] * has_drawings)
    return places and (
        f"the rules in its data were read; any verdict ignores what its {places} may add"
    )


def _may_be_a_rule(drawing: object) -> bool:
    if not isinstance(drawing, dict) or drawing.get("fromConstraint"):
        return False
    return not _METADATA.match(str(drawing.get("value", "")))
