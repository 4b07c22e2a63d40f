"""What is written in a cell: its digit or its notes."""

from __future__ import annotations

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.board.measure import Measure
from sudoku_cli.game.fullscreen.lines import Line
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core.drawing import Scene
from sudoku_core.logic import Candidate
from sudoku_core.play import Mark, Square

# A note takes one character, so those past 9 are the letters of their keys.
_NOTES = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍ"
_CENTRE_NOTES = "₀₁₂₃₄₅₆₇₈₉abcdefg"
_BLANK = Segment(" ")


class Writer:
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
        if square.noted and not square.digit:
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
            text, style = str(square.digit), Style(color=ink, bold=square.given, underline=entered)
        elif placed:
            text, style = str(placed[0]), Style(color=palette.good, bold=True)
        elif square.cell in self._crossed:
            text, style = "×", Style(color=palette.hint)  # noqa: RUF001
        else:
            text, style = self._blank, Style(color=palette.thick_line)
        left, right = (Segment(glyph, Style(color=palette.muted)) for glyph in brackets or "  ")
        if square.mark:
            right = Segment(square.mark.sign, Style(color=ink))
        row = [left, *(Segment(glyph, style) for glyph in text), right]
        return row[1:] if len(row) > self._width else row

    def _notes(self, square: Square, tinted: bool) -> list[Line]:
        """Lay notes out at fixed places if there is room, and else one after another."""
        width, height = self._width, self._height
        corner, centre = (
            {d: Segment(glyphs[d], self._note_style(square, d, tinted)) for d in sorted(digits)}
            for digits, glyphs in ((square.notes, _NOTES), (square.centre, _CENTRE_NOTES))
        )
        if self._places and not centre:
            digits = [[self._places.get((y, x), 0) for x in range(width)] for y in range(height)]
            return [[corner.get(digit, _BLANK) for digit in row] for row in digits]
        rows = [*_chunks(list(corner.values()), width), *_chunks(list(centre.values()), width)]
        if len(rows) <= height:
            return rows
        notes = [*corner.items(), *centre.items()]
        if len(notes) > width * height:  # those that stand out are the last to go
            keen = sorted(notes, key=lambda note: not self._stands_out(square, note[0]))
            notes = [note for note in notes if note in keen[: width * height - 1]]
            notes.append((0, Segment("…", Style(color=self._palette.muted))))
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
                "struck": Style(color=palette.bad, strike=True),
                "placed": Style(color=palette.good, bold=True, reverse=True),
                "true": Style(color=branch, bold=True, reverse=True),
                "false": Style(color=branch, bold=True, underline=True),
            }.get(emphasis.kind, Style(color=palette.text, bold=True, underline=True))
        if mark := dict(square.note_marks).get(digit):
            right = mark == Mark.RIGHT
            return Style(color=palette.good if right else palette.bad, bold=True, strike=not right)
        if colour := dict(square.note_colours).get(digit):
            return Style(color=palette.text, bgcolor=palette.colours[colour - 1], underline=True)
        if digit == self._scene.digit:
            return Style(color=palette.accent, bold=True)
        return Style(color=palette.text if tinted else palette.muted)


def _chunks(segments: Line, width: int) -> list[Line]:
    return [segments[start : start + width] for start in range(0, len(segments), width)]
