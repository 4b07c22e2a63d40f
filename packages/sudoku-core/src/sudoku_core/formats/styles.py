"""The formats that can be written: how each spells a puzzle, and what stands around them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType

import attrs

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.formats.grids.cells import shows_side
from sudoku_core.formats.grids.names import guarded
from sudoku_core.grid import Grid

# OpenSudoku needs a name for the folder that it imports into.
UNNAMED_COLLECTION = "Sudoku"

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'

Columns = Mapping[str, object]
NO_COLUMNS: Columns = MappingProxyType({})


def _hash_comment(text: str) -> str:
    return f"# {text}\n"


@attrs.frozen
class Format:
    """A way to write puzzles.

    `sizes` are those of `SIZES` that it can hold; one that holds them all holds every size.
    `titles` and `rules` say whether it keeps those.
    """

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
    rules: bool = attrs.field(default=False, repr=False)

    def holds(self, grid: Grid) -> bool:
        """Say whether a grid can be written. A solved one is its digits, whatever its rules."""
        size = grid.shape.size
        fits = size in self.sizes or self.sizes == SIZES
        return fits and (self.rules or not has_rules(grid) or grid.is_solved())


def has_rules(grid: Grid) -> bool:
    """Say whether a grid's digits alone would stand for another puzzle."""
    return not grid.shape.is_classic and grid.shape != Shape.of_size(grid.shape.size)


def line_or_link(grid: Grid, title: str = "") -> str:
    """Return a puzzle as one word that reads back the same: its cells, or else a link."""
    size, line = grid.shape.size, grid.to_line()
    is_plain = size in SIZES or (size > 9 and grid.shape.is_classic and shows_side(line, size))
    if (is_plain and not has_rules(grid)) or (grid.is_full() and grid.is_valid()):
        return line
    return _link(grid, title).rstrip()


def _link(grid: Grid, title: str) -> str:
    from sudoku_core.formats.named.fpuzzles import to_link

    return f"{to_link(grid, title)}\n"


def _fpuzzles(grid: Grid, title: str) -> str:
    from sudoku_core.formats.named.fpuzzles import to_json

    return f"{to_json(grid, title)}\n"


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
    rule = next((line for line in lines if "-" in line), f"+{'-' * (len(lines[0]) - 2)}+")
    return (_hash_comment(title) if title else "") + "\n".join([rule, *lines, rule, ""])


def _sdk(grid: Grid, title: str) -> str:
    return (f"#D {title}\n" if title else "") + "\n".join([*_packed_rows(grid), ""])


def _ss(grid: Grid, _: str) -> str:
    rows = [f"{row[:3]}|{row[3:6]}|{row[6:]}\n" for row in _packed_rows(grid)]
    return "-----------\n".join("".join(rows[band : band + 3]) for band in (0, 3, 6))


def csv_record(grid: Grid, title: str, columns: Columns = NO_COLUMNS) -> str:
    """Return a puzzle's line of CSV, with further columns before its title."""
    texts = [guarded("" if own is None else str(own)) for own in (*columns.values(), title)]
    quoted = ('"' + own.replace('"', '""') + '"' if {*own} & {*',;"'} else own for own in texts)
    return f"{line_or_link(grid, title)},{','.join(quoted)}\n"


def json_record(grid: Grid, title: str, columns: Columns = NO_COLUMNS) -> str:
    """Return a puzzle's object, with further keys before its title."""
    puzzle = line_or_link(grid, title)
    return _json_object({"puzzle": puzzle, **columns, **({"title": title} if title else {})})


def _json_object(fields: Columns) -> str:
    import json

    return f"  {json.dumps(dict(fields))}"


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
        opening=f"{_XML}<opensudoku>\n  <name>{UNNAMED_COLLECTION}</name>\n",
        closing="</opensudoku>\n",
    ),
    Format(
        "csv",
        ".csv",
        "the columns puzzle and title",
        csv_record,
        titles=True,
        # One field, so that no part of a message can become a formula.
        comment=lambda text: _hash_comment(text.replace(",", "").replace(";", ":")),
        opening="puzzle,title\n",
        rules=True,
    ),
    Format(
        "json",
        ".json",
        "a list of objects with a puzzle and a title",
        json_record,
        titles=True,
        comment=lambda text: _json_object({"error": text}),
        opening="[\n",
        between=",\n",
        closing="\n]\n",
        rules=True,
    ),
    Format(
        "fpuzzles",
        ".json",
        "f-puzzles' JSON, an object a line",
        _fpuzzles,
        titles=True,
        rules=True,
    ),
    Format("link", ".txt", "a link to f-puzzles on each line", _link, titles=True, rules=True),
)
ALL_FORMATS: Mapping[str, Format] = MappingProxyType({style.name: style for style in _ALL})
"""Every format that `write` knows, by name. `holds(grid)` says whether one can take a grid."""

FORMATS: Mapping[str, Format] = MappingProxyType({style.name: style for style in _ALL[:-2]})
"""The formats for classic grids, by name. Each has `suffix`, `description`, `sizes`, `titles`."""

LINE_OR_LINK = Format("line", ".txt", "", lambda *own: f"{line_or_link(*own)}\n", rules=True)
# OpenSudoku keeps a game's note only from a file in the form of its own exports.
TITLED_OPENSUDOKU = attrs.evolve(
    FORMATS["opensudoku"],
    opening=f'{_XML}<opensudoku version="2">\n<folder name="{UNNAMED_COLLECTION}" created="0">\n',
    closing="</folder>\n</opensudoku>\n",
)
