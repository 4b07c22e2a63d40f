"""What a board's shape settles: its lines, and those figures of its rules that characters can show.

A cage is a group of cells with no lines between them. A line through cells tints them, and joins
them across their borders. A dot or a label shows if it stands on a border, or outside the grid.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise, product
from math import dist, floor

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.layout import CLUE_WIDTH, Measure, figures_of
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import Cell, printable
from sudoku_core.drawing import Arrow, Dot, Figure, Label, Line, Outline, Tint

# By the arms that meet: 1 up, 2 down, 4 left, 8 right.
_THIN, _THICK = " ╵╷│╴┘┐┤╶└┌├─┴┬┼", " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
_STROKES = {"thick": "┃━", "cage": "│─", "caged": "╏╍", "thin": "│─"}
# By the rows and columns from one cell to the next, each from -1 to 1.
_JOINS, _HEADS = "╲║╱═ ═╱║╲", "↖↑↗← →↙↓↘"  # noqa: RUF001
_ROUND_A_DIGIT = 0.3  # a dot of this radius is a bulb or a ring, and a smaller one is a mark
_CHEVRON = 0.3  # a bent line whose ends are this near is a sign such as <
_ON_A_BORDER = 0.1  # how near to it a mark must stand, in cells
_CORNER = 0.25  # a label this near to a cell's top is written on the line above it
_BANDS = ("renban", "nabner", "whispers", "entropic", "modular", "zipper", "region-sum")
_DOT = Style(color="#000000", bgcolor="#dadada")  # so that black is black in a dark theme too


class Lattice:
    """The characters between the cells, by line and column, and what the rules do to cells.

    `shades` are the roles of the cells' grounds, and `brackets` stand round the digits of bulbs and
    rings. `blank` marks an empty cell, where lines alone would not show it.
    """

    def __init__(self, measure: Measure, palette: Palette) -> None:
        self._measure, self._palette = measure, palette
        faint, strong = palette("thin", dim=palette.mono), palette("thick")
        thick = palette("text", bold=True) if measure.shape.regions else strong
        self._inks = {"thick": thick, "cage": strong, "caged": faint, "thin": faint}
        self.glyphs: dict[tuple[int, int], Segment] = {}
        self.shades: dict[Cell, str] = {}
        self.brackets: dict[Cell, str] = {}
        self._clue_style = palette("hint", bold=True)
        self._clues: dict[Cell, str] = {}
        shape = measure.shape
        figures = figures_of(shape)
        boxes = shape.houses[2 * shape.size :]
        self._boxes = {cell: house for house in boxes for cell in house.cells}
        cages = [f for f in figures if isinstance(f, Outline) and f.dashed]
        self._cages = {cell: cage for cage in cages for cell in cage.cells}
        self.blank = "·" if cages or not measure.ruled else " "
        if shape.size > 9 and not measure.ruled:  # wide digits and notes would run together
            self.shades = {cell: "peer" for cell in shape.cells if sum(cell) % 2}
        self._rule()
        for figure in figures:
            self._add(figure)

    def _rule(self) -> None:
        measure, corners = self._measure, range(self._measure.shape.size + 1)
        box_rows, box_cols = measure.shape.box_rows, measure.shape.box_cols
        for row, col in product(corners, corners):
            y, x = measure.tops[row] - 1, measure.lefts[col] - 1
            around = [Cell(row + down, col + right) for down in (-1, 0) for right in (-1, 0)]
            arms = [self._border(around[a], around[b]) for a, b in ((0, 1), (2, 3), (0, 2), (1, 3))]
            above, before = measure.has_line(row, box_rows), measure.has_line(col, box_cols)
            if above and before:
                self.glyphs[y, x] = self._corner(arms)
            for down in range(measure.cell_height if before and arms[1] else 0):
                self._write(y + 1 + down, x, _STROKES[arms[1]][0], self._inks[arms[1]])
            if above and arms[3]:
                stroke = _STROKES[arms[3]][1] * measure.cell_width
                self._write(y, x + 1, stroke, self._inks[arms[3]])

    def _border(self, one: Cell, other: Cell) -> str:
        """Say what parts two cells: `thin`, `cage`, `thick`, a thick line `caged`, or nothing."""
        inside = [self._is_on_board(cell) for cell in (one, other)]
        if not all(inside):
            return "thick" if any(inside) else ""
        cages = [self._cages.get(cell) if self._measure.ruled else None for cell in (one, other)]
        together = cages[0] is not None and cages[0] is cages[1]
        if self._boxes.get(one) is not self._boxes.get(other):
            return "caged" if together else "thick"
        return "" if together else "cage" if any(cages) else "thin"

    def _corner(self, arms: list[str]) -> Segment:
        thick = sum(1 << at for at, arm in enumerate(arms) if arm in ("thick", "caged"))
        thin = sum(1 << at for at, arm in enumerate(arms) if arm)
        style = self._inks[next((kind for kind in self._inks if kind in arms), "thin")]
        return Segment(_THICK[thick] if thick else _THIN[thin], style)

    def _add(self, figure: Figure) -> None:
        match figure:
            case Label(at=(x, y), text=text) if not self._is_on_board(Cell(floor(y), floor(x))):
                self._clue(Cell(floor(y), floor(x)), printable(text))
            case Arrow(points=[(x, y), (to_x, to_y)]) if Cell(floor(y), floor(x)) in self._clues:
                way = 3 * ((to_y > y) - (to_y < y)) + (to_x > x) - (to_x < x)
                self._clue(Cell(floor(y), floor(x)), _HEADS[way + 4])
            case Tint(cells=cells, inset=inset):
                self.shades |= dict.fromkeys(map(Cell._make, cells), _ground(figure))
                self.brackets |= dict.fromkeys(map(Cell._make, cells if inset else ()), "[]")
            case Line(points=[wing, (x, y), other]) if dist(wing, other) < _CHEVRON:
                across, down = 2 * x - wing[0] - other[0], 2 * y - wing[1] - other[1]
                glyph = "<>"[across > 0] if abs(across) > abs(down) else "^v"[down > 0]
                self._mark((round(2 * x) / 2, round(2 * y) / 2), glyph, self._clue_style)
            case Line() | Arrow() if figure.role != "paper":
                self._join(figure)
            case Dot(at=(x, y)) if figure.radius >= _ROUND_A_DIGIT:
                self.brackets[Cell(floor(y), floor(x))] = "()"
                self.shades[Cell(floor(y), floor(x))] = _ground(figure)
            case Dot(at=at, inside=inside):
                self._mark(at, "●" if inside == "black-dot" or not figure.hollow else "○", _DOT)
            case Label(at=at, text=text):
                self._mark(at, printable(text), self._clue_style)

    def _clue(self, cell: Cell, text: str) -> None:
        """Add to the clue that stands at a place outside the grid."""
        measure, size = self._measure, self._measure.shape.size
        text = self._clues[cell] = (self._clues.get(cell, "") + text)[:CLUE_WIDTH]
        if 0 <= cell.row < size:
            y = measure.middle(cell.row)
        else:
            y = measure.tops[0] - 2 if cell.row < 0 else measure.tops[size]
        if 0 <= cell.col < size:
            x = measure.lefts[cell.col] + (measure.cell_width - len(text)) // 2
        else:
            x = measure.lefts[0] - 1 - len(text) if cell.col < 0 else measure.lefts[size]
        self._write(y, x, text, self._clue_style)

    def _join(self, line: Line | Arrow) -> None:
        cells = [cell for cell in _cells_along(line) if self._is_on_board(cell)]
        if len(cells) < 2:
            return
        self.shades |= dict.fromkeys(cells, _ground(line))
        style = self._palette("text", _ground(line))
        for one, other in pairwise(cells):
            down, right = other.row - one.row, other.col - one.col
            glyphs = _HEADS if isinstance(line, Arrow) else _JOINS
            between = ((one.col + other.col + 1) / 2, (one.row + other.row + 1) / 2)
            if max(abs(down), abs(right)) == 1:
                self._mark(between, glyphs[3 * down + right + 4], style)

    def _mark(self, at: tuple[float, float], text: str, style: Style) -> None:
        """Write on the border that a point lies on, if the text fits there."""
        measure, size, (x, y) = self._measure, self._measure.shape.size, at
        if not (measure.ruled and 0 < x < size and 0 < y < size):
            return
        on_side, on_top = (abs(value - round(value)) < _ON_A_BORDER for value in at)
        if on_side and len(text) == 1:
            column = measure.lefts[round(x)] - 1
        elif on_top and not on_side:
            column = measure.lefts[floor(x)] + (measure.cell_width - len(text)) // 2
        elif y % 1 < _CORNER and not on_side:
            on_top, column = True, measure.lefts[floor(x)] + floor((x % 1) * measure.cell_width) - 1
            column = max(measure.lefts[floor(x)], column)
        else:
            return
        line = measure.tops[round(y)] - 1 if on_top else measure.middle(floor(y))
        if len(text) <= measure.cell_width and column + len(text) < measure.width:
            self._write(line, column, text, style)

    def _write(self, y: int, x: int, text: str, style: Style) -> None:
        if Segment(text).cell_length == len(text):  # a wide character would shift its line
            self.glyphs |= {(y, at): Segment(glyph, style) for at, glyph in enumerate(text, x)}

    def _is_on_board(self, cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < self._measure.shape.size


lattice_of = lru_cache(maxsize=8)(Lattice)


def _ground(figure: Figure) -> str:
    """Return the role that shades a rule's cells. Lines that differ only in colour keep theirs."""
    return figure.role if figure.role in _BANDS or figure.role.endswith("indexer") else "rule"


def _cells_along(line: Line | Arrow) -> list[Cell]:
    cells: list[Cell] = []
    for start, end in pairwise(line.points):
        (x, y), (last_x, last_y) = ((floor(x), floor(y)) for x, y in (start, end))
        steps = min(max(abs(last_x - x), abs(last_y - y), 1), 32)
        for step in range(steps + 1):
            share = step / steps
            cell = Cell(round(y + (last_y - y) * share), round(x + (last_x - x) * share))
            if cell not in cells[-1:]:
                cells.append(cell)
    return cells
