"""Draws the board. Whatever a colour says, a sign or the weight of the type says too."""

from __future__ import annotations

from collections.abc import Iterable

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.canvas import Line
from sudoku_cli.game.fullscreen.layout import Layout
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import Cell
from sudoku_core.drawing import Scene
from sudoku_core.logic import Candidate
from sudoku_core.play import COLOURS, Mark, Square

HINT_SIGN = "▼"
_NOTES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_CENTRE_NOTES = "₀₁₂₃₄₅₆₇₈₉"
# Each is a rule's left end, its stroke, its crossings with a thin and a thick line, its right end.
_TOP, _THIN, _THICK, _BOTTOM = "┏━━┳┓", "┃─┼┃┃", "┣━━╋┫", "┗━━┻┛"
_BLANK = Segment(" ")


class BoardPicture:
    """A scene in characters. With `mono` there are no colours to lean on."""

    def __init__(self, scene: Scene, layout: Layout, palette: Palette, mono: bool) -> None:
        self._scene, self._layout, self._palette, self._mono = scene, layout, palette, mono
        self._thin = Style(color=palette.thin_line, dim=mono)
        self._thick = Style(color=palette.thick_line)
        self._tints, self._emphases = scene.tints(), scene.emphases()
        self._pointed_at = {*scene.cells, *(candidate.cell for candidate in self._emphases)}

    def lines(self) -> list[Line]:
        shape, lines = self._scene.shape, []
        if self._scene.cover:
            return self._curtain()
        for row in range(shape.size):
            lines.append(
                self._rule(_THIN if row % shape.box_rows else _THICK if row else _TOP, row)
            )
            cells = [self._cell(self._scene[row, col]) for col in range(shape.size)]
            for y in range(self._layout.cell_height):
                line = []
                for col, cell in enumerate(cells):
                    thin = col % shape.box_cols
                    line += [Segment("│", self._thin) if thin else Segment("┃", self._thick)]
                    line += cell[y]
                lines.append([*line, Segment("┃", self._thick)])
        return [*lines, self._rule(_BOTTOM, None)]

    def _curtain(self) -> list[Line]:
        width, height = self._layout.board_width - 2, self._layout.board_height - 2
        texts = {height // 2 - 1: "Paused", height // 2 + 1: "Press p to go on"}
        side = Segment("┃", self._thick)
        return [
            [Segment(f"┏{'━' * width}┓", self._thick)],
            *([side, Segment(texts.get(y, "").center(width)), side] for y in range(height)),
            [Segment(f"┗{'━' * width}┛", self._thick)],
        ]

    def _rule(self, glyphs: str, row: int | None) -> Line:
        """Draw the line above a row. It carries each cell's colour letter and hint sign."""
        left, stroke, thin_cross, thick_cross, right = tuple(glyphs)
        shape, width = self._scene.shape, self._layout.cell_width
        style = self._thin if glyphs == _THIN else self._thick
        line = []
        for col in range(shape.size):
            if col % shape.box_cols:
                line.append(Segment(thin_cross, style))
            else:
                line.append(Segment(thick_cross if col else left, self._thick))
            strokes = [Segment(stroke, style)] * width
            if row is not None and (colour := self._scene[row, col].colour):
                strokes[0] = Segment(COLOURS[colour - 1], Style(color=self._palette.muted))
            if (row, col) in self._pointed_at:
                strokes[width // 2] = Segment(HINT_SIGN, Style(color=self._palette.hint))
            line += Segment.simplify(strokes)
        return [*line, Segment(right, self._thick)]

    def _cell(self, square: Square) -> list[Line]:
        width, height = self._layout.cell_width, self._layout.cell_height
        rows = [self._digit_of(square)] if square.digit else self._notes_of(square)
        above = (height - len(rows)) // 2
        rows = [*[[]] * above, *rows, *[[]] * (height - above - len(rows))]
        ground, over = self._ground(square)
        lines = []
        for row in rows:
            before = (width - len(row)) // 2
            padded = [*[_BLANK] * before, *row, *[_BLANK] * (width - before - len(row))]
            lines.append(list(Segment.simplify(Segment.apply_style(padded, ground, over))))
        return lines

    def _ground(self, square: Square) -> tuple[Style, Style | None]:
        """Return the style under a cell's writing, and one that overrides it."""
        palette, cell = self._palette, square.cell
        if cell == self._scene.cursor or (self._mono and cell in self._scene.selected):
            ink = palette.bad if square.mark in (Mark.CONFLICT, Mark.WRONG) else palette.accent
            return Style(), Style(color=ink, bgcolor=palette.paper, reverse=True)
        return Style(bgcolor=palette.ground(self._tints.get(cell, ""))), None

    def _digit_of(self, square: Square) -> Line:
        palette = self._palette
        ink = palette.text if square.given else palette.accent
        if square.mark:
            ink = palette.good if square.mark == Mark.RIGHT else palette.bad
        # Not every terminal has a bold that can be told from its plain type.
        style = Style(color=ink, bold=square.given, underline=self._mono and not square.given)
        sign = Segment(square.mark.sign, Style(color=ink)) if square.mark else _BLANK
        return [_BLANK, Segment(str(square.digit), style), sign]

    def _notes_of(self, square: Square) -> list[Line]:
        """Lay notes out at fixed places if there is room, and else one after another."""
        width, height = self._layout.cell_width, self._layout.cell_height
        notes = self._small(square.cell, square.notes, _NOTES)
        if height > 1 and not square.centre:
            return self._placed(notes)
        corner = list(notes.values())
        centre = list(self._small(square.cell, square.centre, _CENTRE_NOTES).values())
        rows = [*_chunks(corner, width), *_chunks(centre, width)]
        if len(rows) <= height:
            return rows
        packed = corner + centre
        if len(packed) > width * height:
            packed[width * height - 1 :] = [Segment("…", Style(color=self._palette.muted))]
        return _chunks(packed, width)

    def _placed(self, notes: dict[int, Segment]) -> list[Line]:
        shape, height = self._scene.shape, self._layout.cell_height
        places = [notes.get(digit, _BLANK) for digit in shape.digits]
        if shape.box_rows > height:
            across = self._layout.cell_width
            return _chunks([*places, *[_BLANK] * (across * height - len(places))], across)
        rows = [
            [part for note in row for part in (_BLANK, note)][1:]
            for row in _chunks(places, shape.box_cols)
        ]
        return [rows[0], [], rows[1]] if len(rows) < height else rows

    def _small(self, cell: Cell, digits: Iterable[int], glyphs: str) -> dict[int, Segment]:
        return {d: Segment(glyphs[d], self._note_style(cell, d)) for d in sorted(digits)}

    def _note_style(self, cell: Cell, digit: int) -> Style:
        if emphasis := self._emphases.get(Candidate(*cell, digit)):
            if emphasis.kind == "struck":
                return Style(color=self._palette.bad, strike=True)
            return Style(color=self._palette.text, bold=True, underline=True)
        if digit == self._scene.digit:
            return Style(color=self._palette.accent, bold=True)
        tinted = self._tints.get(cell, "peer") != "peer"
        return Style(color=self._palette.text if tinted else self._palette.muted)


def _chunks(segments: Line, width: int) -> list[Line]:
    return [segments[start : start + width] for start in range(0, len(segments), width)]
