"""The board in characters: its colours, its sizes, and a scene drawn with them.

Whatever a colour says, a sign or the type says too.
"""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import accumulate, pairwise, product
from math import dist, floor
from typing import Any, NamedTuple

import attrs
from rich.color import Color, blend_rgb
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from sudoku_core import Cell, Shape, printable
from sudoku_core.desk.selection import way
from sudoku_core.drawing import INKS, Arrow, Dot, Figure, Label, Line, Outline, Scene, Tint
from sudoku_core.drawing.marks import branch_role
from sudoku_core.logic import Candidate
from sudoku_core.play import COLOURS, Mark, Square

Row = list[Segment]

_CLUE_WIDTH = 4
# The columns and lines inside a cell. Of those that hold all of its notes, the first is best.
_CELLS = ((7, 3), (5, 2), (7, 2), (9, 2), (5, 1), (7, 1), (9, 1), (3, 1))

_TARGET, _REASON, _START, _LINK, _CROSS = "▼▽◆►×"  # noqa: RUF001
SIGNS = {
    _TARGET: "The hint fills the cell below",
    _REASON: "The hint or the message speaks of the cell below",
    _START: "A chain starts in the cell below",
    _LINK: "The link that you are reading ends there",
    _CROSS: "The hint's digit cannot go here",
}
# A note takes one character, so those past 9 are the letters of their keys.
_NOTES = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍ"
_CENTRE_NOTES = "₀₁₂₃₄₅₆₇₈₉abcdefg"
_BLANK = Segment(" ")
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

# The colours are picked to stay apart on a terminal that has only 256.
# By role, in the dark theme and in the light: the inks, and then the grounds of a scene's tints.
_ROLES = {
    "text": ("#e4e4e4", "#1c1c1c"),
    "faint": ("#a8a8a8", "#626262"),
    "thin": ("#444444", "#c6c6c6"),
    "thick": ("#8a8a8a", "#626262"),
    "accent": ("#87c3ff", "#1a5fb4"),
    "bad": ("#ff8787", "#c01c28"),
    "good": ("#87d787", "#1c7028"),
    "hint": ("#ffd787", "#875f00"),
    "paper": ("#1c1c1c", "#fafafa"),
    "rule": ("#444444", "#dadada"),
    "peer": ("#2e2e2e", "#eaeaea"),
    "selected": ("#2e5f87", "#afd7ff"),
    "hint-house": ("#3d3824", "#fff6d7"),
    "hint-cell": ("#75581c", "#ffdc87"),
    "target": ("#1f6a2e", "#afeeb4"),
    "same-digit": ("#264066", "#d4e4ff"),
    "spot": ("#1c5054", "#d0f6f6"),
    "pair": ("#4a2e64", "#f2d7ff"),
    "colour-1": ("#28522c", "#d0f2c8"),
    "colour-2": ("#7a4a1e", "#ffdcb4"),
    "colour-3": ("#462a78", "#d7c8ff"),
    "colour-4": ("#245458", "#b4ecf0"),
    "colour-5": ("#6e2a46", "#ffd0e4"),
    "colour-6": ("#585858", "#c6c6c6"),
}


class Palette(NamedTuple):
    """A theme. If it is `mono`, the terminal shows none of its colours."""

    dark: bool
    mono: bool = False

    @classmethod
    def named(cls, theme: str) -> Palette:
        """Return a theme's palette. `system` is dark, unless the terminal says that it is light."""
        says_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        is_dark = theme == "dark" or (theme == "system" and not says_light)
        return cls(is_dark, bool(os.environ.get("NO_COLOR")))

    def colour(self, role: str) -> str:
        """Return the colour of one of our roles or the drawing's. `#rrggbb` stands for itself."""
        if role in _ROLES:
            return _ROLES[role][not self.dark]
        return INKS["dark" if self.dark else "light"][role] if role[:1].isalpha() else role

    @cache  # noqa: B019 - there are four palettes, and a style costs more than drawing a cell
    def __call__(self, ink: str = "", ground: str = "", **type: Any) -> Style:
        """Return the style for an ink on a ground, each by its role, and a type such as `bold`."""
        return Style(color=self.colour(ink) or None, bgcolor=self.colour(ground) or None, **type)

    @property
    def theme(self) -> Theme:
        """The colours of Textual's own widgets."""
        roles = {"primary": "accent", "foreground": "text", "accent": "hint", "error": "bad"}
        roles |= {"background": "paper", "surface": "paper", "panel": "peer"}
        details = {"scrollbar": "thick", "scrollbar-background": "paper"}
        details |= {"block-cursor-background": "selected", "block-cursor-foreground": "text"}
        colours: dict[str, Any] = {name: self.colour(role) for name, role in roles.items()}
        variables = {name: self.colour(role) for name, role in details.items()}
        return Theme(f"sudoku-{self.dark}", dark=self.dark, variables=variables, **colours)


@lru_cache(maxsize=8)
def figures_of(shape: Shape) -> list[Figure]:
    """Return the figures of the rules that were read. A setter's own drawings are left out."""
    figures: list[Figure] = []
    for rule in shape.as_read.rules:
        with suppress(Exception):  # a plugin's rule can raise anything; it is still told in words
            figures += list(rule.figures(shape))
    return figures


@attrs.frozen(slots=False)
class Measure:
    """A board with cells of some size. Unless it is `ruled`, only its boxes have lines.

    Each side that has clues outside the grid has a margin for them.
    """

    shape: Shape
    cell_width: int
    cell_height: int
    ruled: bool = True
    numbered: bool = True

    @cached_property
    def _margins(self) -> tuple[int, int, int, int]:
        """The room for outside clues: to the left, above, to the right and below."""
        size, labels = self.shape.size, (f for f in figures_of(self.shape) if isinstance(f, Label))
        xs, ys = zip((0.0, 0.0), *(label.at for label in labels), strict=True)
        left, right = _CLUE_WIDTH * (min(xs) < 0), _CLUE_WIDTH * (max(xs) > size)
        return left, min(ys) < 0, right, max(ys) > size

    @cached_property
    def lefts(self) -> tuple[int, ...]:
        """Where each column starts, and where one more would."""
        margin = len(str(self.shape.size)) + 1 if self.numbered else 0
        return self._starts(margin + self._margins[0], self.cell_width, self.shape.box_cols)

    @cached_property
    def tops(self) -> tuple[int, ...]:
        """Where each row starts, and where one more would."""
        return self._starts(self.numbered + self._margins[1], self.cell_height, self.shape.box_rows)

    @property
    def width(self) -> int:
        return self.lefts[-1] + self._margins[2]

    @property
    def height(self) -> int:
        return self.tops[-1] + self._margins[3]

    def middle(self, row: int) -> int:
        """Return the line that a row's digits stand on."""
        return self.tops[row] + (self.cell_height - 1) // 2

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a place on the board. A line belongs to the cell before it."""
        if not (self.lefts[0] - 1 <= x < self.lefts[-1] and self.tops[0] - 1 <= y < self.tops[-1]):
            return None
        return Cell(max(bisect_right(self.tops, y), 1) - 1, max(bisect_right(self.lefts, x), 1) - 1)

    def note_places(self) -> dict[tuple[int, int], int]:
        """Return the digit noted at each line and column of a cell, if notes have fixed places."""
        shape, width, height = self.shape, self.cell_width, self.cell_height
        if height == 1 or shape.size > width * height:
            return {}
        if shape.box_rows > height or 2 * shape.box_cols - 1 > width:
            return {divmod(digit - 1, width): digit for digit in shape.digits}
        left, down = (width + 1) // 2 - shape.box_cols, 2 if shape.box_rows == 2 < height else 1
        places = {digit: divmod(digit - 1, shape.box_cols) for digit in shape.digits}
        return {(down * row, left + 2 * col): digit for digit, (row, col) in places.items()}

    def note_at(self, x: int, y: int) -> int:
        """Return the digit whose note's place is nearest, or 0 if notes have no fixed places."""
        cell, places = self.cell_at(x, y), self.note_places()
        if not (cell and places):
            return 0
        place = (y - self.tops[cell.row], x - self.lefts[cell.col])
        return places[min(places, key=lambda other: dist(place, other))]

    def has_line(self, before: int, box: int) -> bool:
        """Say whether a line stands `before` a row or a column, where boxes span so many."""
        boxed = not self.shape.regions and self.shape.box_rows > 1
        return self.ruled or before % (box if boxed else self.shape.size) == 0

    def _starts(self, margin: int, cell: int, box: int) -> tuple[int, ...]:
        ruled = accumulate(int(self.has_line(at, box)) for at in range(self.shape.size + 1))
        return tuple(margin + at * cell + lines for at, lines in enumerate(ruled))


@lru_cache(maxsize=8)
def measures(shape: Shape) -> list[Measure]:
    """Return the ways to draw a board for play, the best first. A jigsaw needs all its lines."""
    cells = sorted(_CELLS, key=lambda cell: -min(cell[0] * cell[1], shape.size))
    ruled = [Measure(shape, *cell) for cell in cells]
    ruled += [Measure(shape, width, 1, numbered=False) for width in (5, 3) if shape.rules]
    return ruled if shape.regions else [*ruled, *(Measure(shape, w, 1, False) for w in (5, 3))]


def draw(scene: Scene, measure: Measure, palette: Palette) -> list[Row]:
    """Return a scene's lines."""
    if scene.cover:
        texts = (scene.cover * (y == measure.height // 2) for y in range(measure.height))
        return [[Segment(text.center(measure.width), palette("text", "peer"))] for text in texts]
    return _Page(scene, measure, palette).lines


def picture(scene: Scene, width: int, height: int, palette: Palette) -> Text:
    """Return a scene as small as some room needs it, or nothing if it has fog or cannot fit."""
    shape = scene.shape
    ruled = [Measure(shape, 3, 1, numbered=numbered) for numbered in (True, False)]
    least = Measure(shape, 2 if shape.size < 10 else 3, 1, ruled=False, numbered=False)
    for measure in (*ruled, Measure(shape, 3, 1, ruled=False), least):
        if measure.width <= width and measure.height <= height and not scene.fog:
            lines = draw(scene, measure, palette)
            rows = (Text.assemble(*((own.text, own.style or "") for own in row)) for row in lines)
            return Text("\n", no_wrap=True).join(rows)
    return Text()


class _Page:
    """The `lines` of one scene, with a segment for each character."""

    def __init__(self, scene: Scene, measure: Measure, palette: Palette) -> None:
        self._scene, self._measure, self._palette = scene, measure, palette
        self._lattice, self._tints = _Lattice(measure, palette), scene.tints()
        self._places, self._emphases = measure.note_places(), scene.emphases()
        self._sightlines = scene.step.sightlines if scene.step else ()
        self._crossed = {cell for line in self._sightlines for cell in line.cells} - scene.targets()
        self._signs = dict(self._signs_over_cells())
        self.lines = [[_BLANK] * measure.width for _ in range(measure.height)]
        for (y, x), glyph in self._lattice.glyphs.items():
            self.lines[y][x] = glyph
        for square in scene.squares:
            self._fill(square)
        if measure.ruled:
            self._draw_strokes()
        if measure.numbered and scene.coordinates:
            self._number()

    def _signs_over_cells(self) -> Iterator[tuple[tuple[int, int], Segment]]:
        """Yield each with its cell. A later one replaces an earlier."""
        scene, palette = self._scene, self._palette
        sources = (line.source.cell for line in self._sightlines)
        for cell in (*scene.named, *scene.cells, *sources, *(c.cell for c in self._emphases)):
            yield cell, Segment(_REASON, palette("hint"))
        for candidate, emphasis in self._emphases.items():
            if emphasis.start:
                yield candidate.cell, Segment(_START, palette(branch_role(emphasis.branch)))
        for number, inference in scene.followed()[-1:] if scene.inferences else ():
            for candidate in inference.candidates:
                yield candidate.cell, Segment(_LINK, palette(branch_role(number)))
        for cell in scene.targets():
            yield cell, Segment(_TARGET, palette("good"))

    def _fill(self, square: Square) -> None:
        measure, palette, cell = self._measure, self._palette, square.cell
        tint, shades = self._tints.get(cell, ""), self._lattice.shades
        if square.colour and tint not in ("hint-cell", "target"):
            tint = f"colour-{square.colour}"
        # A peer's tint would be taken for a rule's shade, and a bad cell has its ink and its sign.
        is_tinted = tint not in ("", "bad-cell") and not (tint == "peer" and shades)
        ground = tint if is_tinted else shades.get(cell, "")
        if cell in self._scene.glow:  # in the wave of a win
            dim, lit = (Color.parse(palette.colour(at)).get_truecolor() for at in ("paper", "glow"))
            ground = blend_rgb(dim, lit, round(self._scene.glow[cell], 1)).hex
        under = palette("", ground, underline=(cell in self._signs and not measure.ruled) or None)
        if (square.noted or square.corner or square.letters) and not square.digit:
            rows = self._notes(square, "faint" if tint in ("", "peer") else "text")
        else:
            rows = [self._digit(square)]
        y, x, width = measure.tops[cell.row], measure.lefts[cell.col], measure.cell_width
        rows = [*[[]] * ((measure.cell_height - len(rows)) // 2), *rows, [], []]
        for at, row in enumerate(rows[: measure.cell_height], y):
            row = [*[_BLANK] * ((width - len(row)) // 2), *row, *[_BLANK] * width][:width]
            self.lines[at][x : x + width] = Segment.apply_style(row, under, self._cursor(square))
        if measure.ruled and (square.colours or cell in self._signs):
            self._sign(square, self.lines[y - 1], x)

    def _cursor(self, square: Square) -> Style | None:
        """Return the style that overrides a cell's own, if it has the cursor."""
        scene, palette = self._scene, self._palette
        if palette.mono and square.cell in scene.selected:
            return palette(reverse=True)
        if square.cell != scene.cursor or square.note_colours:
            return None
        if square.note_marks or (scene.step and square.noted):
            return palette("", "selected")  # the notes' inks must show
        ink = "bad" if square.mark in (Mark.CONFLICT, Mark.WRONG) else "accent"
        return palette(ink, "paper", reverse=True)

    def _sign(self, square: Square, line: Row, x: int) -> None:
        """Put a cell's sign and its colours' letters on the line above, clear of a rule's marks."""
        width, colours = self._measure.cell_width, square.colours
        places = (x + width // 2, *range(x + width - 1, x - 1, -1))
        free = [at for at in dict.fromkeys(places) if line[at].text in " ─━╍"]
        if square.cell in self._signs and free:
            line[free.pop(0)] = self._signs[square.cell]
        if self._scene.colour_help or self._palette.mono or len(colours) > 1:
            for at, colour in zip(sorted(free), colours, strict=False):
                line[at] = Segment(COLOURS[colour - 1], self._palette("faint"))

    def _digit(self, square: Square) -> Row:
        palette, ink = self._palette, "text" if square.given else "accent"
        if square.mark:
            ink = "good" if square.mark == Mark.RIGHT else "bad"
        if square.digit:
            # Not every terminal has a bold that can be told from its plain type.
            entered = palette.mono and not square.given
            text, style = str(square.digit), palette(ink, bold=square.given, underline=entered)
        elif placed := [c.digit for c in self._scene.placed if c.cell == square.cell]:
            text, style = str(placed[0]), palette("good", bold=True)
        elif square.cell in self._crossed:
            text, style = _CROSS, palette("hint")
        else:
            text, style = self._lattice.blank, palette("thick")
        brackets = self._lattice.brackets.get(square.cell, "  ")
        left, right = (Segment(glyph, palette("faint")) for glyph in brackets)
        right = Segment(square.mark.sign, palette(ink)) if square.mark else right
        row = [left, *(Segment(glyph, style) for glyph in text), right]
        return row[1:] if len(row) > self._measure.cell_width else row

    def _notes(self, square: Square, ink: str) -> list[Row]:
        """Lay notes out at fixed places if there is room, and else one after another."""
        width, height = self._measure.cell_width, self._measure.cell_height
        special = {digit: self._note_style(square, digit) for digit in square.noted}
        upper, lower = (
            [(d, Segment(glyphs[d], special[d] or self._palette(ink))) for d in sorted(digits)]
            for digits, glyphs in ((square.notes, _NOTES), (square.centre, _CENTRE_NOTES))
        )
        if self._places and not (lower or square.corner or square.letters):
            digits = [[self._places.get((y, x), 0) for x in range(width)] for y in range(height)]
            return [[dict(upper).get(digit, _BLANK) for digit in row] for row in digits]
        own = self._palette("accent", italic=True)
        upper[:0] = [(0, Segment(_NOTES[digit], own)) for digit in sorted(square.corner)]
        lower += [(0, Segment(letter, own)) for letter in square.letters]
        rows = [row for part in (upper, lower) for row in _chunks([s for _, s in part], width)]
        if len(rows) <= height:
            return rows
        notes = [*upper, *lower]
        if len(notes) > width * height:  # those that stand out are the last to go
            keen = sorted(notes, key=lambda note: special.get(note[0]) is None)
            notes = [note for note in notes if note in keen[: width * height - 1]]
            notes.append((0, Segment("…", self._palette("faint"))))
        return _chunks([segment for _, segment in notes], width)

    def _note_style(self, square: Square, digit: int) -> Style | None:
        """Return the style of a note that stands out."""
        palette = self._palette
        if emphasis := self._emphases.get(Candidate(*square.cell, digit)):
            return {
                "struck": palette("bad", strike=True),
                "placed": palette("good", bold=True, reverse=True),
                "true": palette(branch_role(emphasis.branch), bold=True, reverse=True),
                "false": palette(branch_role(emphasis.branch), bold=True, underline=True),
            }.get(emphasis.kind, palette("text", bold=True, underline=True))
        if mark := dict(square.note_marks).get(digit):
            is_bad = mark != Mark.RIGHT
            return palette("bad" if is_bad else "good", bold=True, strike=is_bad)
        if colour := dict(square.note_colours).get(digit):
            return palette("text", f"colour-{colour}", underline=True)
        return palette("accent", bold=True) if digit == self._scene.digit else None

    def _draw_strokes(self) -> None:
        """Mark the middle of each stroke of the pen, and each cross that hides nothing."""
        scene, measure = self._scene, self._measure
        marks = [(*point, _CROSS, colour) for point, colour in scene.crosses]
        for (row, col), (to_row, to_col), colour in scene.lines:
            slant = "╱╲"[(row < to_row) == (col < to_col)]  # noqa: RUF001
            glyph = "─" if row == to_row else "│" if col == to_col else slant
            marks.append(((row + to_row) // 2, (col + to_col) // 2, glyph, colour))
        for row, col, glyph, colour in marks:
            y = measure.middle(row // 2) if row % 2 else measure.tops[row // 2] - 1
            x = measure.lefts[col // 2] + (measure.cell_width // 2 if col % 2 else -1)
            if not (row % 2 and col % 2) or self.lines[y][x].text in " ·":
                style = self._palette("text", f"colour-{colour}", bold=True)
                self.lines[y][x] = Segment(glyph, style)

    def _number(self) -> None:
        """Number the rows and the columns. Those of the cursor stand out."""
        measure, cursor = self._measure, self._scene.cursor or (-1, -1)
        for at, text in enumerate(map(str, measure.shape.digits)):
            beside = measure.middle(at), len(str(measure.shape.size)) - len(text)
            above = 0, measure.lefts[at] + (measure.cell_width - len(text)) // 2
            for (y, x), own in zip((beside, above), cursor, strict=True):
                style = self._palette("accent" if own == at else "faint", bold=own == at)
                self.lines[y][x : x + len(text)] = [Segment(glyph, style) for glyph in text]


def _chunks(segments: Row, width: int) -> list[Row]:
    return [segments[start : start + width] for start in range(0, len(segments), width)]


@lru_cache(maxsize=8)
class _Lattice:
    """What a board's shape settles: the characters between its cells, by line and column.

    A cage is a group of cells with no lines between them. A line through cells tints them, and
    joins them across their borders. A dot or a label shows on a border, or outside the grid.

    `shades` are the roles of the cells' grounds, and `brackets` stand round the digits of bulbs and
    rings. `blank` marks an empty cell, where lines alone would not show it.
    """

    def __init__(self, measure: Measure, palette: Palette) -> None:
        self._measure, self._palette, self._holds = measure, palette, measure.shape.holds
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
                thick = sum(1 << at for at, arm in enumerate(arms) if arm in ("thick", "caged"))
                thin = sum(1 << at for at, arm in enumerate(arms) if arm)
                style = self._inks[next((kind for kind in self._inks if kind in arms), "thin")]
                self._write(y, x, _THICK[thick] if thick else _THIN[thin], style)
            for down in range(measure.cell_height if before and arms[1] else 0):
                self._write(y + 1 + down, x, _STROKES[arms[1]][0], self._inks[arms[1]])
            if above and arms[3]:
                stroke = _STROKES[arms[3]][1] * measure.cell_width
                self._write(y, x + 1, stroke, self._inks[arms[3]])

    def _border(self, one: Cell, other: Cell) -> str:
        """Say what parts two cells: `thin`, `cage`, `thick`, a thick line `caged`, or nothing."""
        inside = [self._holds(cell) for cell in (one, other)]
        if not all(inside):
            return "thick" if any(inside) else ""
        cages = [self._cages.get(cell) if self._measure.ruled else None for cell in (one, other)]
        together = cages[0] is not None and cages[0] is cages[1]
        if self._boxes.get(one) is not self._boxes.get(other):
            return "caged" if together else "thick"
        return "" if together else "cage" if any(cages) else "thin"

    def _add(self, figure: Figure) -> None:
        match figure:
            case Label(at=(x, y), text=text) if not self._holds(Cell(floor(y), floor(x))):
                self._clue(Cell(floor(y), floor(x)), printable(text))
            case Arrow(points=[(x, y), (to_x, to_y)]) if Cell(floor(y), floor(x)) in self._clues:
                heading = 3 * ((to_y > y) - (to_y < y)) + (to_x > x) - (to_x < x)
                self._clue(Cell(floor(y), floor(x)), _HEADS[heading + 4])
            case Tint(cells=cells, inset=inset):
                self.shades |= dict.fromkeys(cells, _ground(figure))
                self.brackets |= dict.fromkeys(cells if inset else (), "[]")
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
        text = self._clues[cell] = (self._clues.get(cell, "") + text)[:_CLUE_WIDTH]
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
        points = [Cell(floor(y), floor(x)) for x, y in line.points]
        entered = (cell for start, end in pairwise(points) for cell in way(start, end))
        cells = [cell for cell in (*points[:1], *entered) if self._holds(cell)]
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


def _ground(figure: Figure) -> str:
    """Return the role that shades a rule's cells. Lines that differ only in colour keep theirs."""
    return figure.role if figure.role in _BANDS or figure.role.endswith("indexer") else "rule"
