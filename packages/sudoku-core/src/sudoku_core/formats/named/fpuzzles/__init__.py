"""The JSON object of f-puzzles, and the links to f-puzzles and SudokuPad that hold one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from sudoku_core.errors import FormatError
from sudoku_core.formats.found import Found
from sudoku_core.formats.named.fpuzzles.lzstring import compress, decompress
from sudoku_core.formats.named.fpuzzles.mapping import DRAWINGS, document_of, grid_of
from sudoku_core.grid import Grid

_LINK = "https://f-puzzles.com/?load="
_USUAL_RULES = re.compile(
    r"(?i)(apply )?(normal|standard|classic|regular) (\d+x\d+ )?(sudoku )?rules( apply)?"
)
# SudokuPad keeps a puzzle's title, solution and fog in cages that it does not draw.
_METADATA = re.compile(r"\w+: ?\S|FOW$|FOGLIGHT$")


def read_object(document: Mapping[str, Any]) -> Iterator[Found]:
    """Yield the puzzle of an f-puzzles object."""
    grid, title = grid_of(document), document.get("title")
    yield Found(grid, title=str(title or "").strip(), notice=_hidden_rules(document, grid))


def read_link(link: re.Match[str]) -> Iterator[Found]:
    """Yield the puzzle of a link. Mail and forums turn a `+` in it into a space."""
    text = decompress(unquote(link["data"]).replace(" ", "+"))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise FormatError("the link is damaged: it does not hold f-puzzles' JSON")
    yield from read_object(document)


def to_json(grid: Grid, title: str) -> str:
    """Return the object on one line, with the rules in words for whoever plays it there."""
    prose = {"title": title, "ruleset": "\n".join(grid.shape.sentences) * bool(grid.shape.variant)}
    document = {key: text for key, text in prose.items() if text} | document_of(grid)
    return json.dumps(document, separators=(",", ":"))


def to_link(grid: Grid, title: str) -> str:
    """Return the link that opens the puzzle in f-puzzles."""
    return _LINK + compress(to_json(grid, title))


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
        f"more rules may hide in the puzzle's {places}, which cannot be read; "
        "any verdict holds for its machine-readable rules alone"
    )


def _may_be_a_rule(drawing: object) -> bool:
    if not isinstance(drawing, dict) or drawing.get("fromConstraint"):
        return False
    return not _METADATA.match(str(drawing.get("value", "")))
