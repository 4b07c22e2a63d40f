"""Sudoku Maker's data, which names each rule by a number. A rule in JavaScript is never run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby
from math import cos, isqrt, radians, sin
from typing import Any

from sudoku_core import rules
from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Border, Layer, Patch, Path, Point, SetterFigure, Text, middle
from sudoku_core.board.shape import Rule
from sudoku_core.errors import FormatError
from sudoku_core.links.board import MISSHAPEN, Canvas, Published, colour, drawn, is_undrawn, words
from sudoku_core.links.cosmetics import as_setters
from sudoku_core.rules.base import Groups, as_groups, by_remainder, thirds

KEYS = {"puzzle"}

Part = Mapping[str, Any]

_GIVENS, _REGIONS, _NON_CONSECUTIVE, _WHITE_DOTS, _BLACK_DOTS = 0, 1, 15, 200, 201
_SCRIPT, _ROWS_AND_COLUMNS, _FOG, _TRIGGERS = 1000, 2003, 4000, 4001
_SWITCHES: dict[int, Rule] = {
    10: rules.Diagonal(),
    11: rules.Diagonal(rising=True),
    12: rules.AntiKing(),
    13: rules.AntiKnight(),
    14: rules.DisjointGroups(),
    _NON_CONSECUTIVE: rules.NonConsecutive(),
}
_Kinds = dict[int, Callable[..., Rule]]
_IN_CELLS: _Kinds = {100: rules.Even, 101: rules.Odd, 102: rules.Maximum, 103: rules.Minimum}
_ON_EDGES: _Kinds = {_WHITE_DOTS: rules.Difference, _BLACK_DOTS: rules.Ratio, 202: rules.XV}
_GROUPS: _Kinds = {305: rules.ExtraRegion, 600: rules.RowIndexer, 601: rules.ColumnIndexer}
_LINES: _Kinds = {
    400: rules.Renban,
    402: rules.Palindrome,
    403: rules.Between,
    404: rules.RegionSum,
    405: rules.SequenceLine,
    407: rules.Lockout,
    409: rules.DoubleArrow,
}
_OUTSIDE: _Kinds = {
    501: rules.Sandwich,
    502: rules.XSum,
    503: rules.Skyscraper,
    504: rules.NumberedRoom,
}
_LAYERS: dict[str, Layer] = {"background": "under", "foreground": "over", "grid": "over"}


def is_own(data: Part) -> bool:
    """Say whether an object with a `puzzle` is Sudoku Maker's."""
    puzzle = data["puzzle"]
    return "formatVersion" in data and isinstance(puzzle, dict) and "cells" in puzzle


def read(data: Part) -> Published:
    """Return the puzzle, with its rules and drawings."""
    puzzle = data["puzzle"]
    cells = [cell or {} for cell in puzzle["cells"]]
    parts = [part for part in puzzle.get("constraints", ()) if not part.get("disabled")]
    canvas = _canvas(puzzle, cells, parts)
    givens, printed = canvas.givens([c.get("value") if c.get("given") else None for c in cells])

    sheet = _Sheet(canvas, parts)
    for part in parts:
        sheet.add(part)
    found = [*sheet.rules, *sheet.fog()]
    if sheet.styled:
        found.append(rules.Drawing(sheet.styled, sheet.replaced, is_read=True))
    if figures := [*sheet.figures, *canvas.borders, *printed]:
        found.append(rules.Drawing(figures))
    shape = canvas.shape(dict.fromkeys(found), puzzle.get("author"))
    shape = rules.with_prose(shape, words(puzzle.get("comment")))
    return Published(shape, givens, words(puzzle.get("name")))


def _canvas(puzzle: Part, cells: list[Any], parts: list[Any]) -> Canvas:
    width = puzzle.get("width") or puzzle.get("size") or isqrt(len(cells))
    height = puzzle.get("height") or len(cells) // width
    if len(cells) != width * height:
        raise FormatError(f"the puzzle has {len(cells):,} cells, not {height} rows of {width}")
    regions: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for number, part in enumerate(parts):
        for place, region in enumerate(part["regions"] if part["type"] == _REGIONS else ()):
            if region >= 0:
                regions.setdefault((number, region), []).append(divmod(place, width))
    entries = [cell.get("value") for cell in cells]
    is_begun = any(cell.get("value") is not None and not cell.get("given") for cell in cells)
    is_custom = puzzle.get("type") == "custom"
    least, most = puzzle.get("minDigit", 1), puzzle.get("maxDigit", 9 if is_custom else width)
    canvas = Canvas(height, width, regions.values(), entries if is_begun else ())
    if (least, most) != (1, canvas.size):
        raise canvas.other_digits(canvas.size)
    has_lines = any(part["type"] == _ROWS_AND_COLUMNS for part in parts)
    if is_custom and not (has_lines or canvas.solution or canvas.ring):
        raise FormatError("a puzzle whose digits may repeat in a row or column is not supported")
    return canvas


class _Sheet:
    """Gathers the rules and the figures of a puzzle's parts."""

    def __init__(self, canvas: Canvas, parts: list[Any]) -> None:
        self.canvas, self.parts, self.bare = canvas, parts, canvas.shape(())
        self.rules: list[Rule] = []
        self.figures: list[SetterFigure] = []
        self.styled: list[SetterFigure] = []  # rules, in the colours that the setter calls them
        self.replaced: set[str] = set()

    def add(self, part: Part) -> None:
        """Take in one entry of `constraints`."""
        kind, name = part["type"], words(part.get("name"))
        if kind == _SCRIPT:
            name = name or words(part.get("definition", {}).get("name"))
            self.rules.append(rules.Unread(f"the JavaScript rule {name[:60]!r}"))
        elif kind in (2000, 2001, 2002):
            entries = part.get("lines") or part.get("cages") or part.get("symbols")
            self.figures += drawn(partial(self._cosmetic, part), entries)
        elif kind not in (_GIVENS, _REGIONS, _ROWS_AND_COLUMNS, _FOG, _TRIGGERS):
            try:
                for rule in self._rules_in(part):
                    self._add_rule(rule, part)
            except MISSHAPEN:
                self.rules.append(rules.Unread(f"Sudoku Maker's rule {name or kind!r:.60}"))

    def _add_rule(self, rule: Any, part: Part) -> None:
        """Add a rule, or only its figures if it binds nothing or reaches out of the grid."""
        styled = list(_in_style(rule, part.get("style") or {}))
        cells = (cell for own in ("cells", "twins", "bulb") for cell in getattr(rule, own, ()))
        fits = not self.canvas.ring if rule.gesture == "outside" else self.canvas.holds(*cells)
        if part.get("solverIgnored") or not fits:
            self.figures += styled or as_setters(rule.figures(self.bare))
        else:
            self.rules.append(rule)
            self.styled += styled
            self.replaced.update([rule.name] if styled else [])

    def _rules_in(self, part: Part) -> Iterator[Rule]:
        """Yield a part's rules. It raises, after those that we have, if the part demands more."""
        kind, cells = part["type"], self._cells
        if kind in _SWITCHES:
            yield _SWITCHES[kind]
            if kind == _NON_CONSECUTIVE and self._clues(_WHITE_DOTS, _BLACK_DOTS):
                raise LookupError("ours does not hold at a dot")
        elif kind == 16:
            groups = _groups(part)
            yield rules.GlobalEntropy(() if groups == thirds(self.bare.size) else groups)
        elif kind in _IN_CELLS:
            yield from map(_IN_CELLS[kind], cells(part["cells"]))
        elif kind in _GROUPS:
            yield from [_GROUPS[kind](cells(part["cells"]))] if part["cells"] else []
        elif kind in _ON_EDGES:
            yield from (_ON_EDGES[kind](self._edge(c["edge"]), c["value"]) for c in part["clues"])
            yield from self._negatives(part)
        elif kind == 500 or kind in _OUTSIDE:
            yield from self._outside(part)
        elif kind == 300 or (kind in range(400, 410) and kind != 408):
            yield from self._lines(part)
        elif kind == 301:
            yield from (rules.Cage(cells(c["cells"]), c["value"] or None) for c in part["cages"])
        elif kind == 304:
            yield from (rules.LookAndSay(cells(c["cells"]), c["value"]) for c in part["cages"])
        elif kind == 303:
            for clue in part["clues"]:
                yield rules.Quadruple(self._corner(clue["corner"]), clue["digits"])
        elif kind == 302:
            yield from _clones(list(map(cells, part["groups"])))
        elif kind == 408:
            for own in part["bulbsWithArrows"]:
                bulb = cells(own["bulbCells"])
                yield from (rules.Arrow(cells(line), bulb) for line in own["arrows"])
        else:
            raise LookupError(kind)

    def _lines(self, part: Part) -> Iterator[Rule]:
        size, kind = self.bare.size, part["type"]
        make: Callable[..., Rule]
        if kind == 300:
            make = rules.SlowThermometer if part.get("slow") else rules.Thermometer
        elif kind == 401:
            gap = part["minDifference"]
            make = partial(rules.Whispers, gap=None if gap == (size + 1) // 2 else gap)
        elif kind == 406:
            usual: dict[Groups, Callable[..., Rule]] = {
                thirds(size): rules.Entropic,
                by_remainder(size, 3): rules.Modular,
                by_remainder(size, 2): rules.ParityLine,
            }
            make = usual.get(_groups(part), partial(rules.GroupLine, groups=_groups(part)))
        else:
            make = _LINES[kind]
        for cells in map(self._cells, part.get("lines") or part.get("thermometers") or ()):
            if part.get("singleRegionTotals") and self._comes_back(cells):
                self.figures += _in_style(make(cells), part["style"])
            elif len(cells) > 1:
                yield make(cells)

    def _comes_back(self, line: list[Cell]) -> bool:
        visits = [box for box, _ in groupby(self.bare.houses_of(*cell)[2:] for cell in line)]
        return len(set(visits)) < len(visits)

    def _negatives(self, part: Part) -> Iterator[Rule]:
        kind, barred = part["type"], set(part.get("negative") or ())
        if not barred:
            return
        if kind not in (_WHITE_DOTS, _BLACK_DOTS):
            yield from [rules.AllXV()] if barred == {5, 10} else map(rules.AllSums, sorted(barred))
            return
        is_white = kind == _WHITE_DOTS
        ratios = {clue["value"] for clue in self._clues(_BLACK_DOTS)} or {2}
        if barred != ({1} if is_white else ratios):
            raise LookupError("we have no such negative rule")
        yield rules.NonConsecutive() if is_white else rules.AllRatios()
        lifts = "overrideNegativeDifferences" if is_white else "overrideNegativeRatios"
        if any(own.get(lifts) is False and own["clues"] for own in self.parts):
            raise LookupError("ours does not hold at a dot of the other colour")

    def _outside(self, part: Part) -> Iterator[Rule]:
        size = self.bare.size
        for clue in part["clues"]:
            row, col = divmod(clue["outerCell"], self.canvas.width + 2)
            cell, value = self.canvas.cell(row - 1, col - 1), clue.get("value")
            if value is None:
                continue
            if part["type"] in _OUTSIDE:
                yield _OUTSIDE[part["type"]](cell, value)
            else:
                is_rising = clue["diagonal"] == 1
                goes_right = cell.col < 0 or (cell.col < size and (cell.row < 0) != is_rising)
                way = ("U" if goes_right == is_rising else "D") + ("R" if goes_right else "L")
                yield rules.LittleKiller(cell, value, way)

    def fog(self) -> Iterator[Rule]:
        """Yield the fog, if there is any."""
        cages = (cage for part in self.parts if part["type"] == 2001 for cage in part["cages"])
        lamps = [cage for cage in cages if words(cage.get("value")).upper() == "FOGLIGHT"]
        if parts := [*lamps, *(part for part in self.parts if part["type"] in (_FOG, _TRIGGERS))]:
            effects: dict[str, set[Cell]] = {}
            for effect in (effect for part in parts for effect in part.get("effects", ())):
                effects.setdefault(effect["label"], set()).update(self._cells(effect["cells"]))
            causes = (cause for part in parts for cause in part.get("triggers", ()))
            triggers = [(self._cells(c["cells"]), effects.get(c["label"], ())) for c in causes]
            lit = [place for part in parts for place in part.get("cells") or ()]
            yield self.canvas.fog(self._cells(lit), triggers)

    def _cosmetic(self, part: Part, entry: Any) -> Iterator[SetterFigure]:
        style = part.get("style") or {}
        if part["type"] == 2000:
            points = [self.canvas.point(point["x"], point["y"]) for point in entry]
            is_on_edges = all(x.is_integer() and y.is_integer() for x, y in points)
            layer = _LAYERS.get(style.get("layer", "grid" if is_on_edges else ""), "middle")
            yield Path(points, colour(style["color"]), style["thickness"], layer=layer)
        elif part["type"] == 2001:
            role, ink = (colour(style[own]["color"]) for own in ("cage", "text"))
            if not is_undrawn(label := words(entry.get("value"))):
                yield Border(self._cells(entry["cells"]), label, role, ink)
        elif isinstance(entry, dict):
            at = self.canvas.point(entry["position"]["x"], entry["position"]["y"])
            yield _symbol(at, entry["params"], entry.get("layer"))
        else:
            which, place = [*entry[2:], 0, 0][:2]
            yield _symbol(self.canvas.point(*entry[:2]), part["params"][which or 0], place)

    def _clues(self, *kinds: int) -> list[Any]:
        return [clue for part in self.parts if part["type"] in kinds for clue in part["clues"]]

    def _cells(self, places: list[int]) -> list[Cell]:
        return [self.canvas.cell(*divmod(place, self.canvas.width)) for place in places]

    def _edge(self, edge: int) -> list[Cell]:
        half_row, col = divmod(edge, self.canvas.width)
        row, is_below = divmod(half_row, 2)
        other = (row + 1, col) if is_below else (row, col - 1)
        return [self.canvas.cell(row, col), self.canvas.cell(*other)]

    def _corner(self, corner: int) -> list[Cell]:
        row, col = divmod(corner, self.canvas.width + 1)
        return [self.canvas.cell(r, c) for r in (row - 1, row) for c in (col - 1, col)]


def _groups(part: Part) -> Groups:
    return as_groups([d for d in range(1, 17) if mask >> d & 1] for mask in part["groups"])


def _clones(groups: list[list[Cell]]) -> Iterator[Rule]:
    """Yield clones. A group holds one digit, unless some of it is in line: then it is an area."""
    if any(len(set(side)) < len(group) for group in groups for side in zip(*group, strict=True)):
        return (rules.Clone(sorted(groups[0]), sorted(area)) for area in groups[1:])
    return (rules.Clone(group[:1], [twin]) for group in groups for twin in group[1:])


def _in_style(rule: Any, style: Part) -> Iterator[SetterFigure]:
    """Yield a line or some cells in the setter's colour. Other rules look the same everywhere."""
    role = colour(style.get("color"))
    if role and rule.gesture == "path":
        yield Path(map(middle, rule.cells), role, style.get("thickness", 0.15))
        if radius := style.get("bulbRadius"):
            yield Patch(middle(rule.cells[0]), 2 * radius, 2 * radius, role, rounding=radius)
    elif role and rule.gesture == "cells" and rule.name != "clone":
        yield Border(rule.cells, role="", fill=role, inset=style.get("offset", 0.1), layer="under")


def _symbol(at: Point, symbol: Part, place: Any) -> SetterFigure:
    fill, role, border = colour(symbol["fill"]), colour(symbol["stroke"]), symbol["strokeWidth"]
    is_in_a_cell = all(side % 1 == 0.5 for side in at)
    layer = _LAYERS.get(place or "", "middle" if is_in_a_cell else "over")
    angle = symbol.get("angle", 0)
    if symbol["type"] == "text":
        return Text(at, words(symbol["text"]), fill, symbol["size"], angle, layer=layer)
    if symbol["type"] == "arrow":
        dx, dy = (symbol["length"] / 2 * wave(radians(angle)) for wave in (cos, sin))
        ends = [(at[0] - dx, at[1] - dy), (at[0] + dx, at[1] + dy)]
        return Path(ends, role, border, head=symbol["headSize"], layer=layer)
    is_round = symbol["type"] == "ellipse"
    keys, scale = (("rx", "ry"), 2) if is_round else (("width", "height"), 1)
    width, height = (scale * symbol[key] + border for key in keys)
    return Patch(at, width, height, fill, role, border, is_round * max(width, height), angle, layer)
