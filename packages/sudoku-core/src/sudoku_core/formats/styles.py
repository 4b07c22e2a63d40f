"""The formats that can be written: how each spells a puzzle, and what stands around them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType

import attrs

from sudoku_core.formats.columns import FORMULA_STARTS
from sudoku_core.grid import Grid
from sudoku_core.shape import SIZES

# OpenSudoku needs a name for the folder that it imports into.
UNNAMED_COLLECTION = "Sudoku"


def _hash_comment(text: str) -> str:
    return f"# {text}\n"


@attrs.frozen
class Format:
    """A way to write puzzles. `sizes` are the sides it can hold; `titles` says if it keeps them."""

    name: str
    suffix: str
    description: str
    spell: Callable[[Grid, str], str] = attrs.field(repr=False)
    sizes: tuple[int, ...] = SIZES
    titles: bool = False
    comment: Callable[[str], str] = attrs.field(default=_hash_comment, repr=False)
    opening: str = attrs.field(default="", repr=False)
    between: str = attrs.field(default="", repr=False)
    closing: str = attrs.field(default="", repr=False)


def _packed_rows(grid: Grid) -> list[str]:
    line, size = grid.to_line(), grid.shape.size
    return [line[start : start + size] for start in range(0, len(line), size)]


def _line(grid: Grid, _: str) -> str:
    return f"{grid.to_line()}\n"


def _sdm(grid: Grid, _: str) -> str:
    return f"{grid.to_line().replace('.', '0')}\n"


def _grid(grid: Grid, _: str) -> str:
    return "".join(f"{' '.join(row)}\n" for row in _packed_rows(grid))


def _boxed(grid: Grid, title: str) -> str:
    lines = [f"+-{line}-+" if "-" in line else f"| {line} |" for line in str(grid).split("\n")]
    rule = lines[grid.shape.box_rows]
    return (_hash_comment(title) if title else "") + "\n".join([rule, *lines, rule, ""])


def _sdk(grid: Grid, title: str) -> str:
    return (f"#D {title}\n" if title else "") + "\n".join([*_packed_rows(grid), ""])


def _ss(grid: Grid, _: str) -> str:
    rows = [f"{row[:3]}|{row[3:6]}|{row[6:]}\n" for row in _packed_rows(grid)]
    return "-----------\n".join("".join(rows[band : band + 3]) for band in (0, 3, 6))


def _csv(grid: Grid, title: str) -> str:
    if title.startswith(FORMULA_STARTS):
        title = f"'{title}"
    if any(symbol in title for symbol in ',;"'):
        title = '"' + title.replace('"', '""') + '"'
    return f"{grid.to_line()},{title}\n"


def _json_object(**fields: str) -> str:
    import json

    return f"  {json.dumps({name: text for name, text in fields.items() if text})}"


def _xml_text(text: str) -> str:
    import html

    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _game(grid: Grid, title: str) -> str:
    note = f' note="{_xml_text(title)}"' if title else ""
    return f'  <game data="{grid.to_line().replace(".", "0")}"{note} />\n'


_ALL = (
    Format("line", ".txt", "one puzzle a line, with dots for blanks", _line),
    Format("grid", ".txt", "a row a line, with spaces between the cells", _grid, between="\n"),
    Format("boxed", ".txt", "a grid with borders", _boxed, titles=True, between="\n"),
    Format("sdk", ".sdk", "SadMan Sudoku and SudoCue", _sdk, (9,), titles=True, between="\n"),
    Format("ss", ".ss", "Simple Sudoku", _ss, (9,), between="\n"),
    Format("sdm", ".sdm", "one puzzle a line, with zeros for blanks", _sdm, (9,)),
    Format(
        "opensudoku",
        ".opensudoku",
        "OpenSudoku's XML",
        _game,
        (9,),
        titles=True,
        comment=lambda text: f"  <!-- {_xml_text(text).replace('--', '-&#45;')} -->\n",
        opening='<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n'
        f"  <name>{UNNAMED_COLLECTION}</name>\n",
        closing="</opensudoku>\n",
    ),
    Format(
        "csv",
        ".csv",
        "the columns puzzle and title",
        _csv,
        titles=True,
        # One field, so that no part of a message can become a formula.
        comment=lambda text: _hash_comment(text.replace(",", "").replace(";", ":")),
        opening="puzzle,title\n",
    ),
    Format(
        "json",
        ".json",
        "a list of objects with a puzzle and a title",
        lambda grid, title: _json_object(puzzle=grid.to_line(), title=title),
        titles=True,
        comment=lambda text: _json_object(error=text),
        opening="[\n",
        between=",\n",
        closing="\n]\n",
    ),
)
FORMATS: Mapping[str, Format] = MappingProxyType({style.name: style for style in _ALL})
"""The formats that `write` knows, by name. Each has `suffix`, `description`, `sizes`, `titles`."""
