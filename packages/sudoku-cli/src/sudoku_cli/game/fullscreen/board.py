"""Draws a scene in characters. Whatever a colour says, a sign or the type says too."""

from __future__ import annotations

from collections.abc import Iterator

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sudoku_cli.game.fullscreen.lattice import lattice_of
from sudoku_cli.game.fullscreen.layout import Measure
from sudoku_cli.game.fullscreen.palette import Palette, branch
from sudoku_core.drawing import Scene
from sudoku_core.logic import Candidate
from sudoku_core.play import COLOURS, Mark, Square

Line = list[Segment]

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


def draw(scene: Scene, measure: Measure, palette: Palette) -> list[Line]:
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
        self._lattice, self._tints = lattice_of(measure, palette), scene.tints()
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
                yield candidate.cell, Segment(_START, palette(branch(emphasis.branch)))
        for number, inference in scene.followed()[-1:] if scene.inferences else ():
            for candidate in inference.candidates:
                yield candidate.cell, Segment(_LINK, palette(branch(number)))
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
        if cell in self._scene.glow:
            ground = palette.glow(self._scene.glow[cell])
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

    def _sign(self, square: Square, line: Line, x: int) -> None:
        """Put a cell's sign and its colours' letters on the line above, clear of a rule's marks."""
        width, colours = self._measure.cell_width, square.colours
        places = (x + width // 2, *range(x + width - 1, x - 1, -1))
        free = [at for at in dict.fromkeys(places) if line[at].text in " ─━╍"]
        if square.cell in self._signs and free:
            line[free.pop(0)] = self._signs[square.cell]
        if self._scene.colour_help or self._palette.mono or len(colours) > 1:
            for at, colour in zip(sorted(free), colours, strict=False):
                line[at] = Segment(COLOURS[colour - 1], self._palette("faint"))

    def _digit(self, square: Square) -> Line:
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

    def _notes(self, square: Square, ink: str) -> list[Line]:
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
                "true": palette(branch(emphasis.branch), bold=True, reverse=True),
                "false": palette(branch(emphasis.branch), bold=True, underline=True),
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


def _chunks(segments: Line, width: int) -> list[Line]:
    return [segments[start : start + width] for start in range(0, len(segments), width)]
