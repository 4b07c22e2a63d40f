"""Sudoku Maker's data, which names each rule by a number. A rule in JavaScript is never run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby, product
from math import cos, isqrt, radians, sin
from typing import Any

from sudoku_core import rules
from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Border, Layer, Patch, Path, Point, SetterFigure, Text, middle
from sudoku_core.board.shape import Rule
from sudoku_core.errors import FormatError
from sudoku_core.links import board
from sudoku_core.links.board import MISSHAPEN, Canvas, Published, words
from sudoku_core.rules.base import Groups, as_groups, by_remainder, thirds
from sudoku_core.rules.remarks import as_drawn

KEYS = {"puzzle"}

Part = Mapping[str, Any]

_GIVENS, _REGIONS, _RISING, _WHITE_DOTS, _BLACK_DOTS = 0, 1, 11, 200, 201
_SCRIPT, _LINES, _CAGES, _SYMBOLS, _ROWS, _FOG, _TRIGGERS = 1000, 2000, 2001, 2002, 2003, 4000, 4001
_RUNS: dict[int, tuple[Any, ...]] = {  # the rules that have consecutive numbers, by the first
    10: (rules.Diagonal, rules.Diagonal, rules.AntiKing, rules.AntiKnight, rules.DisjointGroups),
    15: (rules.NonConsecutive, rules.GlobalEntropy),
    100: (rules.Even, rules.Odd, rules.Maximum, rules.Minimum),
    200: (rules.Difference, rules.Ratio, rules.XV),
    300: (rules.Thermometer, rules.Cage, rules.Clone, rules.Quadruple, rules.LookAndSay),
    305: (rules.ExtraRegion,),
    400: (rules.Renban, rules.Whispers, rules.Palindrome, rules.Between, rules.RegionSum),
    405: (rules.SequenceLine, rules.GroupLine, rules.Lockout, rules.Arrow, rules.DoubleArrow),
    500: (rules.LittleKiller, rules.Sandwich, rules.XSum, rules.Skyscraper, rules.NumberedRoom),
    600: (rules.RowIndexer, rules.ColumnIndexer),
}
_KINDS = {number: kind for first in _RUNS for number, kind in enumerate(_RUNS[first], first)}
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
    shape = canvas.shape(dict.fromkeys(found), words(puzzle.get("author")))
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
        raise board.other_digits(canvas.size)
    if is_custom and not (canvas.solution or canvas.ring or any(p["type"] == _ROWS for p in parts)):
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
        number, name = part["type"], words(part.get("name"))
        if number == _SCRIPT:
            name = name or words(part.get("definition", {}).get("name"))
            self.rules.append(rules.Unread(f"the JavaScript rule {name[:60]!r}"))
        elif number in (_LINES, _CAGES, _SYMBOLS):
            entries = part.get("lines") or part.get("cages") or part.get("symbols")
            self.figures += as_drawn(board.drawn(partial(self._cosmetic, part), entries))
        elif number not in (_GIVENS, _REGIONS, _ROWS, _FOG, _TRIGGERS):
            try:
                for rule in self._rules_in(part, _KINDS[number]):
                    self._add_rule(rule, part)
            except MISSHAPEN:
                self.rules.append(rules.Unread(f"Sudoku Maker's rule {name or number!r:.60}"))

    def _add_rule(self, rule: Any, part: Part) -> None:
        """Add a rule, or only its figures if it binds nothing or reaches out of the grid."""
        styled = list(_in_style(rule, part.get("style") or {}))
        cells = (cell for own in ("cells", "twins", "bulb") for cell in getattr(rule, own, ()))
        fits = not self.canvas.ring if rule.gesture == "outside" else self.canvas.holds(*cells)
        if part.get("solverIgnored") or not fits:
            self.figures += styled or list(board.as_setters(rule.figures(self.bare)))
        else:
            self.rules.append(rule)
            self.styled += styled
            self.replaced.update([rule.name] if styled else [])

    def _rules_in(self, part: Part, kind: Any) -> Iterator[Rule]:
        """Yield a part's rules. It raises, after those that we have, if the part demands more."""
        cells, width = self._cells, self.canvas.width
        if kind is rules.GlobalEntropy:
            yield kind(() if _groups(part) == thirds(self.bare.size) else _groups(part))
        elif kind.gesture == "switch":
            yield kind(rising=True) if part["type"] == _RISING else kind()
            if kind is rules.NonConsecutive and self._clues(_WHITE_DOTS, _BLACK_DOTS):
                raise LookupError("ours does not hold at a dot")
        elif kind.gesture == "cell":
            yield from map(kind, cells(part["cells"]))
        elif kind.gesture == "edge":
            for clue in part["clues"]:
                row, col = divmod(clue["edge"], 2 * width)  # the left sides, then the bottoms
                sides = [(row, col), (row, col - 1)]
                bottoms = [(row, col - width), (row + 1, col - width)]
                yield kind(self.canvas.cells(sides if col < width else bottoms), clue["value"])
            yield from self._negatives(kind, set(part.get("negative") or ()))
        elif kind.gesture == "corner":
            for clue in part["clues"]:
                row, col = divmod(clue["corner"], width + 1)
                square = product((row - 1, row), (col - 1, col))
                yield kind(self.canvas.cells(square), clue["digits"])
        elif kind.gesture == "outside":
            yield from (self._outside(kind, c) for c in part["clues"] if c.get("value") is not None)
        elif kind is rules.Arrow:
            for own in part["bulbsWithArrows"]:
                yield from (kind(cells(line), cells(own["bulbCells"])) for line in own["arrows"])
        elif kind.gesture == "path":
            yield from self._lines(part, kind)
        elif kind is rules.Clone:
            yield from _clones(list(map(cells, part["groups"])))
        elif kind is rules.Cage:
            yield from (kind(cells(own["cells"]), own["value"] or None) for own in part["cages"])
        elif kind is rules.LookAndSay:
            yield from (kind(cells(own["cells"]), own["value"]) for own in part["cages"])
        elif part["cells"]:
            yield kind(cells(part["cells"]))

    def _lines(self, part: Part, kind: Any) -> Iterator[Rule]:
        size = self.bare.size
        if kind is rules.Thermometer and part.get("slow"):
            kind = rules.SlowThermometer
        elif kind is rules.Whispers and part["minDifference"] != (size + 1) // 2:
            kind = partial(kind, gap=part["minDifference"])
        elif kind is rules.GroupLine:
            usual = {thirds(size): rules.Entropic, by_remainder(size, 3): rules.Modular}
            usual[by_remainder(size, 2)] = rules.ParityLine
            kind = usual.get(_groups(part), partial(kind, groups=_groups(part)))
        for cells in map(self._cells, part.get("lines") or part.get("thermometers") or ()):
            if part.get("singleRegionTotals") and self._comes_back(cells):
                self.figures += _in_style(kind(cells), part["style"])
            elif len(cells) > 1:
                yield kind(cells)

    def _comes_back(self, line: list[Cell]) -> bool:
        visits = [box for box, _ in groupby(self.bare.houses_of(*cell)[2:] for cell in line)]
        return len(set(visits)) < len(visits)

    def _negatives(self, kind: Any, barred: set[int]) -> Iterator[Rule]:
        if kind is rules.XV:
            yield from [rules.AllXV()] if barred == {5, 10} else map(rules.AllSums, sorted(barred))
        elif barred:
            is_white = kind is rules.Difference
            ratios = {clue["value"] for clue in self._clues(_BLACK_DOTS)} or {2}
            if barred != ({1} if is_white else ratios):
                raise LookupError("we have no such negative rule")
            yield rules.NonConsecutive() if is_white else rules.AllRatios()
            lifts = "overrideNegativeDifferences" if is_white else "overrideNegativeRatios"
            if any(own.get(lifts) is False and own["clues"] for own in self.parts):
                raise LookupError("ours does not hold at a dot of the other colour")

    def _outside(self, kind: Any, clue: Part) -> Any:
        row, col = divmod(clue["outerCell"], self.canvas.width + 2)
        cell = self.canvas.cell(row - 1, col - 1)
        if kind is not rules.LittleKiller:
            return kind(cell, clue["value"])
        is_rising = clue["diagonal"] == 1
        goes_right = cell.col < 0 or (cell.col < self.bare.size and (cell.row < 0) != is_rising)
        way = ("U" if goes_right == is_rising else "D") + ("R" if goes_right else "L")
        return kind(cell, clue["value"], way)

    def fog(self) -> Iterator[Rule]:
        cages = (cage for part in self.parts if part["type"] == _CAGES for cage in part["cages"])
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
        if part["type"] == _LINES:
            points = [self.canvas.point(point["x"], point["y"]) for point in entry]
            is_on_edges = all(x.is_integer() and y.is_integer() for x, y in points)
            layer = _LAYERS.get(style.get("layer", "grid" if is_on_edges else ""), "middle")
            yield Path(points, style["color"], style["thickness"], layer=layer)
        elif part["type"] == _CAGES:
            role, ink = (style[own]["color"] for own in ("cage", "text"))
            if not board.is_undrawn(label := words(entry.get("value"))):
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


def _groups(part: Part) -> Groups:
    return as_groups([d for d in range(1, 17) if mask >> d & 1] for mask in part["groups"])


def _clones(groups: list[list[Cell]]) -> Iterator[Rule]:
    """Yield clones. A group holds one digit, unless some of it is in line: then it is an area."""
    if any(len(set(side)) < len(group) for group in groups for side in zip(*group, strict=True)):
        return (rules.Clone(sorted(groups[0]), sorted(area)) for area in groups[1:])
    return (rules.Clone(group[:1], [twin]) for group in groups for twin in group[1:])


def _in_style(rule: Any, style: Part) -> Iterator[SetterFigure]:
    """Yield a line or some cells in the setter's colour. Other rules look the same everywhere."""
    role = style.get("color")
    if role and rule.gesture == "path":
        yield Path(map(middle, rule.cells), role, style.get("thickness", 0.15))
        if radius := style.get("bulbRadius"):
            yield Patch(middle(rule.cells[0]), 2 * radius, 2 * radius, role, rounding=radius)
    elif role and rule.gesture == "cells" and rule.name != "clone":
        yield Border(rule.cells, role="", fill=role, inset=style.get("offset", 0.1), layer="under")


def _symbol(at: Point, symbol: Part, place: Any) -> SetterFigure:
    fill, role, border = symbol["fill"], symbol["stroke"], symbol["strokeWidth"]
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
