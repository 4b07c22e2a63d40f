"""What a setter's drawing looks like to a player: lines, arrows, cages, dots and clues on cells.

Nothing here knows what a mark means. Marks that look alike are gathered, since they share a rule.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from math import cos, dist, floor, radians, sin
from typing import Any, NamedTuple

from sudoku_core.board.cell import LARGEST, Cell, as_group, webs
from sudoku_core.board.figures import (
    Border,
    Figure,
    Patch,
    Path,
    Point,
    Text,
    cell_at,
    is_blank,
    middle,
)
from sudoku_core.rules.dots import LETTERS

Cells = tuple[Cell, ...]
Courses = dict[Path, Cells]
"""Lines, each with the cells that it runs through."""

_NEAR = 0.2  # cells
_LOOSELY = "with a bulb of any colour"
_POINTING = {
    ">": 0,
    "<": 180,
    **dict.fromkeys("vV\N{LOGICAL OR}\N{DOWN ARROWHEAD}", 90),
    **dict.fromkeys("^\N{LOGICAL AND}\N{UP ARROWHEAD}\N{GREEK CAPITAL LETTER LAMDA}", 270),
}


class Mark(NamedTuple):
    """One thing on the board: its cells, what draws it, and `values` such as its number."""

    cells: Cells
    figures: Sequence[Figure]
    values: tuple[Any, ...] = ()


class Family(NamedTuple):
    """Marks of one `kind` and `colour`, and all the figures that draw them."""

    kind: str
    colour: str
    marks: list[Mark]
    figures: set[Figure]


def families(figures: Sequence[Figure], size: int) -> list[Family]:
    """Return each way to see some figures. Of two with the same figures, the likelier is first."""
    sight = _Sight(figures, size)
    sight.see_cages()
    sight.see_outside()
    sight.see_corners()
    sight.see_edges()
    sight.see_lines()
    sight.see_cells()
    return [*sight.families.values(), Family("board", "", [], set())]


class _Sight:
    def __init__(self, figures: Sequence[Figure], size: int) -> None:
        self.size = size
        self.families: dict[tuple[object, ...], Family] = {}
        self.taken: set[Figure] = set()
        self.texts = [own for own in figures if isinstance(own, Text)]
        shown = [own for own in dict.fromkeys(figures) if not is_blank(own)]
        self.borders = [own for own in shown if isinstance(own, Border)]
        self.paths = [own for own in shown if isinstance(own, Path) and len(own.points) > 1]
        self.patches = [own for own in shown if isinstance(own, Patch)]

    def add(self, kind: str, colour: str, mark: Mark, look: object = "") -> None:
        """Add a mark to its family. `look` parts those of one colour that differ otherwise."""
        key = (kind, colour[:7], look)
        family = self.families.setdefault(key, Family(kind, colour[:7], [], set()))
        family.marks.append(mark)
        family.figures.update(mark.figures)
        if kind not in ("link", "any circle") and look != _LOOSELY:  # these are too common to tell
            self.taken.update(mark.figures)

    def holds(self, *cells: Cell) -> bool:
        return bool(cells) and all(min(cell) >= 0 and max(cell) < self.size for cell in cells)

    def texts_at(self, point: Point, reach: float) -> list[Text]:
        return [text for text in self.texts if dist(text.at, point) <= reach]

    def see_cages(self) -> None:
        for border in self.borders:
            cells, label = as_group(border.cells), border.label
            kind = "sum" if label.isdecimal() else "labelled cage" if label else "cage"
            if self.holds(*cells):
                kind = "area" if border.fill and not border.role else kind
                self.add(kind, border.role or border.fill, Mark(cells, [border], _number(label)))

    def see_outside(self) -> None:
        """See the numbers round the grid, each with the nearest small diagonal arrow, if any."""
        numbers = [t for t in self.texts if t.text.isdecimal() and not self.holds(cell_at(t.at))]
        for path in self.paths:
            (x0, y0), (x1, y1) = path.points[0], path.points[-1]
            is_diagonal = abs(abs(x1 - x0) - abs(y1 - y0)) < abs(x1 - x0) / 2 < 0.6
            text = min(numbers, key=lambda own: dist(own.at, (x0, y0)), default=None)
            if path.head and is_diagonal and text and dist(text.at, (x0, y0)) < 0.9:
                down, right = (1 if y1 > y0 else -1), (1 if x1 > x0 else -1)
                # The arrow runs through corners of cells, which tell its diagonal.
                way = round((y0 + y1) / 2 - down * right * (x0 + x1) / 2)
                for row in range(-1, self.size + 1):
                    cell = Cell(row, row - way if down == right else way - 1 - row)
                    if not self.holds(cell) and self.holds(Cell(row + down, cell.col + right)):
                        values = (int(text.text), "UD"[down > 0] + "LR"[right > 0])
                        self.add("pointer", "", Mark((cell,), [path, text], values))
        for text in (own for own in numbers if own not in self.taken):
            self.add("outside", text.role, Mark((cell_at(text.at),), [text], _number(text.text)))

    def see_corners(self) -> None:
        for patch in self.patches:
            cells = _cells_round(patch.at)
            if len(cells) == 4 and self.holds(*cells) and patch.rounding and patch.width < 1:
                texts = self.texts_at(patch.at, 0.42)
                digits = " ".join(text.text for text in texts)
                if self.size <= 9:
                    digits = " ".join(re.sub(r"[\s,]", "", digits))
                if digits:
                    values = [int(own) if own.isdecimal() else 0 for own in digits.split()]
                    self.add("corner", "", Mark(cells, [patch, *texts], (values,)))

    def see_edges(self) -> None:
        for patch in self.patches:
            cells = _cells_round(patch.at)
            if len(cells) == 2 and self.holds(*cells) and max(patch.width, patch.height) < 0.6:
                texts = self.texts_at(patch.at, _NEAR)
                label = "".join(text.text for text in texts)
                if not label or label.isdecimal():
                    mark = Mark(cells, [patch, *texts], _number(label))
                    self.add("dot", patch.fill or "#ffffff", mark, look=bool(patch.rounding))
        for text in self.texts:
            cells = _cells_round(text.at)
            if len(cells) == 2 and self.holds(*cells):
                if total := LETTERS.get(text.text.upper()):
                    self.add("letter", "", Mark(cells, [text], (total,)))
                if text.text in _POINTING:
                    angle = radians(_POINTING[text.text] + text.angle)
                    self._add_sign(text, cells, cos(angle), sin(angle))
        for path in self.paths:
            xs, ys = zip(*path.points, strict=True)
            cells = _cells_round(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
            is_small = max(max(xs) - min(xs), max(ys) - min(ys)) < 0.6
            if is_small and len(cells) == 2 and self.holds(*cells) and (path.head or len(xs) == 3):
                way = (v[-1] - v[-2] if path.head else 2 * v[1] - v[0] - v[2] for v in (xs, ys))
                self._add_sign(path, cells, *way)

    def _add_sign(self, figure: Path | Text, cells: Cells, right: float, down: float) -> None:
        along, across = (right, down) if cells[0].row == cells[1].row else (down, right)
        if abs(along) > abs(across):
            look = isinstance(figure, Text) and figure.text == "V"
            self.add("sign", "", Mark(cells, [figure], (">" if along > 0 else "<",)), look)

    def see_lines(self) -> None:
        looks: dict[tuple[str, float], Courses] = {}
        for path in self.paths:
            cells = course(path.points)
            if slope := self._diagonal(path):
                self.add("diagonal", path.role, Mark((), [path], (slope == "rising",)))
            elif path not in self.taken and len(cells) > 1 and self.holds(*cells):
                looks.setdefault((path.role, path.width), {})[path] = cells
        rounds = {patch: _covered(patch) for patch in self.patches if patch.width > 0.45}
        rounds = {patch: cells for patch, cells in rounds.items() if self.holds(*cells)}
        circles = {patch: cells for patch, cells in rounds.items() if patch.rounding}
        discs = {p: cells for p, cells in circles.items() if len(cells) == 1}
        for (colour, width), lines in looks.items():
            if any(path.head for path in lines):
                self._add_grown("arrow", colour, "", lines, circles)
            else:
                bulbs = {p: discs[p] for p in discs if colour[:7] in (p.fill[:7], p.role[:7])}
                self._add_grown("thermometer", colour, width, lines, bulbs)
                if not bulbs and width > 0.2:
                    self._add_grown("thermometer", colour, _LOOSELY, lines, discs)
                self._link(colour, lines, rounds)
            self._add_plain(colour, width, {p: own for p, own in lines.items() if not p.head})

    def _diagonal(self, path: Path) -> str:
        left, right = sorted((path.points[0][0], path.points[-1][0]))
        if left < 0.4 and right > self.size - 0.4:
            if all(abs(x - y) < 0.1 for x, y in path.points):
                return "falling"
            if all(abs(x + y - self.size) < 0.1 for x, y in path.points):
                return "rising"
        return ""

    def _add_grown(
        self, kind: str, colour: str, look: object, lines: Courses, bulbs: Mapping[Patch, Cells]
    ) -> None:
        """Follow lines from bulbs. A branch that starts on another line shares its stem."""
        grown: list[tuple[Cells, Patch, list[Path]]] = []
        waiting = dict(lines)
        for path, cells in lines.items():
            ends = [cells[0]] if path.head else [cells[0], cells[-1], *cells]
            starts = ((end, p) for end in ends for p, own in bulbs.items() if end in own)
            if start := next(starts, None):
                at = cells.index(start[0])
                parts = (part for part in (cells[at:], cells[at::-1]) if len(part) > 1)
                grown += [(part, start[1], [path]) for part in parts]
                del waiting[path]
        for stem, bulb, paths in grown:  # it grows as branches are found
            for path, cells in list(waiting.items()):
                ways = [cells] if path.head else [cells, cells[::-1]]
                if way := next((way for way in ways if way[0] in stem), None):
                    grown.append((stem[: stem.index(way[0])] + way, bulb, [*paths, path]))
                    del waiting[path]
        for cells, bulb, paths in grown:
            if kind != "arrow" or paths[-1].head:
                first = max(at for at, cell in enumerate(cells[:-1]) if cell in bulbs[bulb])
                values = (bulbs[bulb],) if kind == "arrow" else ()
                self.add(kind, colour, Mark(cells[first:], [bulb, *paths], values), look)

    def _link(self, colour: str, lines: Courses, ends: dict[Patch, Cells]) -> None:
        """See the stretches of lines that run from one circle or diamond to the next."""
        stops = {cells[0]: patch for patch, cells in ends.items() if len(cells) == 1}
        for cells, paths in _joined(lines, stops):
            places = [at for at, cell in enumerate(cells) if cell in stops]
            for start, end in pairwise(places if {cells[0], cells[-1]} <= stops.keys() else ()):
                figures: list[Figure] = [*paths, stops[cells[start]], stops[cells[end]]]
                self.add("link", colour, Mark(cells[start : end + 1], figures), paths[0].width)

    def _add_plain(self, colour: str, width: float, lines: Courses) -> None:
        free = {path: cells for path, cells in lines.items() if path not in self.taken}
        for look, chosen in enumerate((free, lines) if free else [lines]):
            for cells, paths in _joined(chosen):
                self.add("line", colour, Mark(cells, paths), (width, look))
            for cells in webs(chosen.values()):
                paths = [path for path, own in chosen.items() if own[0] in cells]
                self.add("web", colour, Mark(cells, paths), (width, look))
            for kind, (path, cells) in product(("line", "web"), chosen.items()):
                self.add(kind, colour, Mark(cells, [path]), (width, look, "as drawn"))

    def see_cells(self) -> None:
        shades: dict[str, dict[Cell, Patch]] = {}
        for patch in self.patches:
            cells = _covered(patch)
            if not self.holds(*cells) or patch.width < 0.3:
                continue
            if patch.fill and not patch.rounding and patch.width > 0.95:
                shades.setdefault(patch.fill, {}).update(dict.fromkeys(cells, patch))
            elif len(cells) == 1:
                if patch not in self.taken:
                    kind = "circle" if patch.rounding else "square"
                    self.add(kind, patch.fill or patch.role, Mark(cells, [patch]))
                if patch.rounding:
                    self.add("any circle", "", Mark(cells, [patch]))
        for colour, cells_of in shades.items():
            whole = Mark(tuple(sorted(cells_of)), list(cells_of.values()))
            self.add("shade", colour, whole)
            self.add("area", colour, whole, "whole")
            beside = ((a, b) for a, b in product(cells_of, repeat=2) if a <= b and dist(a, b) <= 1)
            for area in map(as_group, webs(beside)):
                self.add("area", colour, Mark(area, [cells_of[cell] for cell in area]), "apart")


def _number(label: str) -> tuple[int, ...]:
    return (int(label),) if label.isdecimal() else ()


def _cells_round(point: Point) -> Cells:
    """Return the cell that a point is in, or the two at an edge, or the four at a corner."""
    x, y = point
    near = product((x - _NEAR, x + _NEAR), (y - _NEAR, y + _NEAR))
    cells = tuple(sorted(set(map(cell_at, near))))
    return cells if dist(middle(*cells), point) <= _NEAR else ()


def _covered(patch: Patch) -> Cells:
    """Return the cells in whose middles a patch lies."""
    (x, y), is_turned = patch.at, round(patch.angle) % 180 == 90
    wide, high = (patch.height, patch.width) if is_turned else (patch.width, patch.height)
    if max(wide, high) > 20:
        return ()
    rows = range(floor(y - high / 2 + 0.5), floor(y + high / 2 + 0.5))
    cols = range(floor(x - wide / 2 + 0.5), floor(x + wide / 2 + 0.5))
    cells = tuple(Cell(row, col) for row in rows for col in cols)
    return cells if cells and dist(middle(*cells), patch.at) < _NEAR else ()


def course(points: Sequence[Point]) -> Cells:
    """Return the cells that a line runs through, or none if it keeps to the grid's own lines."""
    if any(x % 1 == 0 and y % 1 == 0 for x, y in (points[0], points[-1])):
        return ()
    cells = [cell_at(points[0])]
    for row, col in (cell_at(point) for point in points[1:] if point[0] % 1 or point[1] % 1):
        start = cells[-1]
        down, right = row - start.row, col - start.col
        steps = max(abs(down), abs(right))
        if steps > LARGEST or (down and right and abs(down) != abs(right)):
            steps = 1
        cells += [
            Cell(start.row + down * step // steps, start.col + right * step // steps)
            for step in range(1, steps + 1)
        ]
    return tuple(cells)


def _joined(lines: Courses, stops: Iterable[Cell] = ()) -> list[tuple[Cells, list[Path]]]:
    """Join the lines of which just two end in one cell, unless it is one of the `stops`."""
    pieces = [(cells, [path]) for path, cells in lines.items()]
    for end in sorted({cells[at] for cells in lines.values() for at in (0, -1)}.difference(stops)):
        meeting = [piece for piece in pieces if end in piece[0]]
        if len(meeting) == 2 and all(end in (cells[0], cells[-1]) for cells, _ in meeting):
            first, second = (cells if cells[0] == end else cells[::-1] for cells, _ in meeting)
            pieces = [piece for piece in pieces if piece not in meeting]
            pieces.append((first[::-1] + second[1:], meeting[0][1] + meeting[1][1]))
    return pieces
