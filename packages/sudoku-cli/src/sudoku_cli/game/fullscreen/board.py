"""Draws a scene in characters. Whatever a colour says, a sign or the type says too."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sudoku_cli.game.fullscreen.lattice import lattice_of
from sudoku_cli.game.fullscreen.layout import Measure
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import Cell
from sudoku_core.drawing import Scene
from sudoku_core.logic import Candidate
from sudoku_core.play import COLOURS, Mark, Square

Line = list[Segment]

_TARGET, _REASON, _START, _LINK = "▼▽◆►"
SIGNS = {
    _TARGET: "The hint fills the cell below",
    _REASON: "The hint or the message speaks of the cell below",
    _START: "A chain starts in the cell below",
    _LINK: "The link that you are reading ends there",
}
# A note takes one character, so those past 9 are the letters of their keys.
_NOTES = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍ"
_CENTRE_NOTES = "₀₁₂₃₄₅₆₇₈₉abcdefg"
_BLANK = Segment(" ")
_style = lru_cache(Style)  # making a style costs more than drawing a cell


def draw(scene: Scene, measure: Measure, palette: Palette, mono: bool = False) -> list[Line]:
    """Return a scene's lines. With `mono` there are no colours to lean on."""
    if scene.cover:
        return _curtain(scene.cover, measure, palette)
    lattice, tints = lattice_of(measure, palette, mono), scene.tints()
    writer = _Writer(scene, measure, palette, mono, lattice.blank)
    signs = dict(_signs(scene, palette))
    page = [[_BLANK] * measure.width for _ in range(measure.height)]
    for (y, x), glyph in lattice.glyphs.items():
        page[y][x] = glyph
    for square in scene.squares:
        cell = square.cell
        y, x = measure.tops[cell.row], measure.lefts[cell.col]
        tint = tints.get(cell, "")
        if tint == "peer" and lattice.shades:  # it would be taken for a rule
            tint = ""
        if square.colour and tint not in ("hint-cell", "target"):
            tint = f"colour-{square.colour}"
        ground = palette.ground(tint) or lattice.shades.get(cell)
        if cell in scene.glow:
            ground = palette.glow(scene.glow[cell])
        under = _style(bgcolor=ground, underline=(cell in signs and not measure.ruled) or None)
        over = _cursor(scene, square, palette, mono)
        rows = writer.rows(square, lattice.brackets.get(cell, ""), tint not in ("", "peer"))
        for down, row in enumerate(rows):
            page[y + down][x : x + len(row)] = Segment.apply_style(row, under, over)
        if measure.ruled:
            lettered = scene.colour_help or mono or len(square.colours) > 1
            above = [COLOURS[colour - 1] for colour in square.colours if lettered]
            _sign(page[y - 1], x, measure.cell_width, signs.get(cell), above, palette)
    if measure.ruled:
        _strokes(page, scene, measure, palette)
    if measure.numbered and scene.coordinates:
        _number(page, measure, scene.cursor, palette)
    return page


def picture(scene: Scene, measure: Measure, palette: Palette) -> Text:
    """Return a board that does not change, as text."""
    rows = (
        [(part.text, part.style or "") for part in row] for row in draw(scene, measure, palette)
    )
    return Text("\n", no_wrap=True).join(Text.assemble(*row) for row in rows)


def miniature(scene: Scene, width: int, height: int, palette: Palette) -> Text:
    """Return a small picture of a scene, or nothing if it has fog or there is no room."""
    shape = scene.shape
    cells = [(3, True)] * (not shape.is_classic) + [(2 if shape.size < 10 else 3, False)]
    for across, ruled in cells:
        measure = Measure(shape, across, 1, ruled, numbered=False)
        if measure.width <= width and measure.height <= height and not scene.fog:
            return picture(scene, measure, palette)
    return Text()


def _cursor(scene: Scene, square: Square, palette: Palette, mono: bool) -> Style | None:
    """Return the style that overrides a cell's own, if it has the cursor."""
    if mono and square.cell in scene.selected:
        return _style(reverse=True)
    if square.cell != scene.cursor:
        return None
    if square.note_marks or square.note_colours or (scene.step and square.noted):
        return None if square.note_colours else _style(bgcolor=palette.selected)  # inks must show
    ink = palette.bad if square.mark in (Mark.CONFLICT, Mark.WRONG) else palette.accent
    return _style(color=ink, bgcolor=palette.paper, reverse=True)


def _signs(scene: Scene, palette: Palette) -> Iterator[tuple[Cell, Segment]]:
    """Yield the signs over cells. A later one replaces an earlier."""
    emphases, sightlines = scene.emphases(), scene.step.sightlines if scene.step else ()
    sources = (line.source.cell for line in sightlines)
    for cell in (*scene.named, *scene.cells, *sources, *(c.cell for c in emphases)):
        yield cell, Segment(_REASON, _style(color=palette.hint))
    for candidate, emphasis in emphases.items():
        if emphasis.start:
            yield candidate.cell, Segment(_START, _style(color=palette.branch(emphasis.branch)))
    for branch, inference in scene.followed()[-1:] if scene.inferences else ():
        for candidate in inference.candidates:
            yield candidate.cell, Segment(_LINK, _style(color=palette.branch(branch)))
    for cell in scene.targets():
        yield cell, Segment(_TARGET, _style(color=palette.good))


def _sign(
    line: Line, x: int, width: int, sign: Segment | None, letters: list[str], palette: Palette
) -> None:
    """Put a cell's sign and its colours' letters on the line above it, clear of a rule's marks."""
    places = (x + width // 2, *range(x + width - 1, x - 1, -1))
    free = [at for at in dict.fromkeys(places) if line[at].text in " ─━╍"]
    if sign and free:
        line[free.pop(0)] = sign
    for at, letter in zip(sorted(free), letters, strict=False):
        line[at] = Segment(letter, _style(color=palette.muted))


def _strokes(page: list[Line], scene: Scene, measure: Measure, palette: Palette) -> None:
    """Mark the middle of each stroke of the pen, and each cross that hides nothing."""
    marks = [(*point, "×", colour) for point, colour in scene.crosses]  # noqa: RUF001
    for (row, col), (to_row, to_col), colour in scene.lines:
        slant = "╱╲"[(row < to_row) == (col < to_col)]  # noqa: RUF001
        glyph = "─" if row == to_row else "│" if col == to_col else slant
        marks.append(((row + to_row) // 2, (col + to_col) // 2, glyph, colour))
    for row, col, glyph, colour in marks:
        y = measure.tops[row // 2] + ((measure.cell_height - 1) // 2 if row % 2 else -1)
        x = measure.lefts[col // 2] + (measure.cell_width // 2 if col % 2 else -1)
        if not (row % 2 and col % 2) or page[y][x].text in " ·":
            ground = palette.colour(colour)
            page[y][x] = Segment(glyph, _style(color=palette.text, bgcolor=ground, bold=True))


def _number(page: list[Line], measure: Measure, cursor: Cell | None, palette: Palette) -> None:
    """Number the rows and the columns. Those of the cursor stand out."""
    for at in range(measure.shape.size):
        text = str(at + 1)
        margin = len(str(measure.shape.size)) - len(text)
        places = (
            (measure.tops[at] + (measure.cell_height - 1) // 2, margin),
            (0, measure.lefts[at] + (measure.cell_width - len(text)) // 2),
        )
        for axis, (y, x) in enumerate(places):
            own = cursor is not None and cursor[axis] == at
            style = _style(color=palette.accent if own else palette.muted, bold=own)
            page[y][x : x + len(text)] = [Segment(glyph, style) for glyph in text]


def _curtain(text: str, measure: Measure, palette: Palette) -> list[Line]:
    margin, ink = " " * (measure.lefts[0] - 1), _style(color=palette.thick_line)
    width, height = measure.lefts[-1] - len(margin) - 2, measure.tops[-1] - measure.tops[0] - 1
    inside = (text[:width] if y == height // 2 else "" for y in range(height))
    return [
        *[[]] * (measure.tops[0] - 1),
        [Segment(f"{margin}┏{'━' * width}┓", ink)],
        *(
            [Segment(f"{margin}┃", ink), Segment(t.center(width)), Segment("┃", ink)]
            for t in inside
        ),
        [Segment(f"{margin}┗{'━' * width}┛", ink)],
    ]


class _Writer:
    """Writes the cells of one scene, with `blank` in the empty ones. `mono` has no colours."""

    def __init__(
        self, scene: Scene, measure: Measure, palette: Palette, mono: bool, blank: str
    ) -> None:
        self._scene, self._palette, self._mono = scene, palette, mono
        self._width, self._height = measure.cell_width, measure.cell_height
        self._places, self._emphases = measure.note_places(), scene.emphases()
        sightlines = scene.step.sightlines if scene.step else ()
        self._crossed = {cell for line in sightlines for cell in line.cells} - scene.targets()
        self._blank = blank

    def rows(self, square: Square, brackets: str, tinted: bool) -> list[Line]:
        """Return a cell's characters, a segment each, and as many as the cell has room for."""
        if (square.noted or square.corner or square.letters) and not square.digit:
            rows = self._notes(square, tinted)
        else:
            rows = [self._digit(square, brackets)]
        above = (self._height - len(rows)) // 2
        rows = [*[[]] * above, *rows, *[[]] * (self._height - above - len(rows))]
        return [self._centred(row) for row in rows]

    def _centred(self, row: Line) -> Line:
        before = max(0, self._width - len(row)) // 2
        return [*[_BLANK] * before, *row, *[_BLANK] * self._width][: self._width]

    def _digit(self, square: Square, brackets: str) -> Line:
        palette = self._palette
        ink = palette.text if square.given else palette.accent
        if square.mark:
            ink = palette.good if square.mark == Mark.RIGHT else palette.bad
        placed = [c.digit for c in self._scene.placed if c.cell == square.cell]
        if square.digit:
            # Not every terminal has a bold that can be told from its plain type.
            entered = self._mono and not square.given
            text, style = str(square.digit), _style(color=ink, bold=square.given, underline=entered)
        elif placed:
            text, style = str(placed[0]), _style(color=palette.good, bold=True)
        elif square.cell in self._crossed:
            text, style = "×", _style(color=palette.hint)  # noqa: RUF001
        else:
            text, style = self._blank, _style(color=palette.thick_line)
        left, right = (Segment(glyph, _style(color=palette.muted)) for glyph in brackets or "  ")
        if square.mark:
            right = Segment(square.mark.sign, _style(color=ink))
        row = [left, *(Segment(glyph, style) for glyph in text), right]
        return row[1:] if len(row) > self._width else row

    def _notes(self, square: Square, tinted: bool) -> list[Line]:
        """Lay notes out at fixed places if there is room, and else one after another."""
        width, height = self._width, self._height
        upper, lower = (
            [(d, Segment(glyphs[d], self._note_style(square, d, tinted))) for d in sorted(digits)]
            for digits, glyphs in ((square.notes, _NOTES), (square.centre, _CENTRE_NOTES))
        )
        if self._places and not (lower or square.corner or square.letters):
            digits = [[self._places.get((y, x), 0) for x in range(width)] for y in range(height)]
            return [[dict(upper).get(digit, _BLANK) for digit in row] for row in digits]
        own = _style(color=self._palette.accent, italic=True)
        upper[:0] = [(0, Segment(_NOTES[digit], own)) for digit in sorted(square.corner)]
        lower += [(0, Segment(letter, own)) for letter in square.letters]
        rows = [row for part in (upper, lower) for row in _chunks([s for _, s in part], width)]
        if len(rows) <= height:
            return rows
        notes = [*upper, *lower]
        if len(notes) > width * height:  # those that stand out are the last to go
            keen = sorted(notes, key=lambda note: not self._stands_out(square, note[0]))
            notes = [note for note in notes if note in keen[: width * height - 1]]
            notes.append((0, Segment("…", _style(color=self._palette.muted))))
        return _chunks([segment for _, segment in notes], width)

    def _stands_out(self, square: Square, digit: int) -> bool:
        marked = dict(square.note_marks) | dict(square.note_colours)
        in_proof = Candidate(*square.cell, digit) in self._emphases
        return in_proof or digit in marked or digit == self._scene.digit

    def _note_style(self, square: Square, digit: int, tinted: bool) -> Style:
        palette = self._palette
        if emphasis := self._emphases.get(Candidate(*square.cell, digit)):
            branch = palette.branch(emphasis.branch)
            return {
                "struck": _style(color=palette.bad, strike=True),
                "placed": _style(color=palette.good, bold=True, reverse=True),
                "true": _style(color=branch, bold=True, reverse=True),
                "false": _style(color=branch, bold=True, underline=True),
            }.get(emphasis.kind, _style(color=palette.text, bold=True, underline=True))
        if mark := dict(square.note_marks).get(digit):
            right = mark == Mark.RIGHT
            return _style(color=palette.good if right else palette.bad, bold=True, strike=not right)
        if colour := dict(square.note_colours).get(digit):
            return _style(color=palette.text, bgcolor=palette.colour(colour), underline=True)
        if digit == self._scene.digit:
            return _style(color=palette.accent, bold=True)
        return _style(color=palette.text if tinted else palette.muted)


def _chunks(segments: Line, width: int) -> list[Line]:
    return [segments[start : start + width] for start in range(0, len(segments), width)]
