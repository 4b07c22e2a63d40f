"""Draws the board. Whatever a colour says, a sign or the weight of the type says too."""

from __future__ import annotations

from collections.abc import Iterable

import attrs
from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.canvas import Line
from sudoku_cli.game.fullscreen.desk import Desk
from sudoku_cli.game.fullscreen.layout import Layout
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import Cell
from sudoku_core.play import COLOURS, Mark, Square

HINT_SIGN = "▼"
_NOTES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_CENTRE_NOTES = "₀₁₂₃₄₅₆₇₈₉"
# Each is a rule's left end, its stroke, its crossings with a thin and a thick line, its right end.
_TOP, _THIN, _THICK, _BOTTOM = "┏━━┳┓", "┃─┼┃┃", "┣━━╋┫", "┗━━┻┛"
_BLANK = Segment(" ")


class BoardPicture:
    """The board of a desk at one moment. With `mono` there are no colours to lean on."""

    def __init__(self, desk: Desk, layout: Layout, palette: Palette, mono: bool) -> None:
        view, choices = desk.view, desk.lobby.choices
        self._view, self._layout, self._palette, self._mono = view, layout, palette, mono
        self._thin = Style(color=palette.thin_line, dim=mono)
        self._thick = Style(color=palette.thick_line)

        playing, hint = not (view.paused or view.solved), view.hint
        self._cursor = desk.cursor if playing else None
        self._selected = desk.selected if playing else frozenset()
        lone = len(self._selected) == 1 and not hint
        self._digit = view[desk.cursor].digit if lone and choices.highlight_digit else 0
        self._peers = view.shape.peers(*desk.cursor) if lone and choices.highlight_houses else ()

        self._hint_houses = {cell for house in hint.houses for cell in house.cells} if hint else ()
        self._hint_cells = set(hint.cells if hint else ())
        # A step that places a digit is told in words, since its notes would give the digit away.
        step = hint.step if hint and hint.step and not hint.step.placements else None
        self._step = step
        self._pattern = set(step.candidates if step else ())
        self._struck = set(step.eliminations if step and hint and hint.stage == 3 else ())
        self._hint_cells |= {Cell(row, col) for row, col, _ in self._pattern}
        self._pointed_at = self._hint_cells | {Cell(row, col) for row, col, _ in self._struck}

    def lines(self) -> list[Line]:
        shape, lines = self._view.shape, []
        if self._view.paused:
            return self._curtain()
        for row in range(shape.size):
            lines.append(
                self._rule(_THIN if row % shape.box_rows else _THICK if row else _TOP, row)
            )
            cells = [self._cell(self._view[row, col]) for col in range(shape.size)]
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
        shape, width = self._view.shape, self._layout.cell_width
        style = self._thin if glyphs == _THIN else self._thick
        line = []
        for col in range(shape.size):
            if col % shape.box_cols:
                line.append(Segment(thin_cross, style))
            else:
                line.append(Segment(thick_cross if col else left, self._thick))
            strokes = [Segment(stroke, style)] * width
            if row is not None and (colour := self._view[row, col].colour):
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
        if cell == self._cursor or (self._mono and cell in self._selected):
            ink = palette.bad if square.mark in (Mark.CONFLICT, Mark.WRONG) else palette.accent
            return Style(), Style(color=ink, bgcolor=palette.paper, reverse=True)
        ground = None
        if cell in self._selected:
            ground = palette.selected
        elif cell in self._hint_cells:
            ground = palette.hint_cell
        elif square.colour:
            ground = palette.colours[square.colour - 1]
        elif cell in self._hint_houses:
            ground = palette.hint_house
        elif self._digit and square.digit == self._digit:
            ground = palette.same_digit
        elif cell in self._peers:
            ground = palette.raised
        return Style(bgcolor=ground), None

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
        if self._step and square.cell in self._pointed_at:
            candidates = self._step.board.candidates(*square.cell)
            square = attrs.evolve(square, notes=candidates, centre=frozenset())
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
        shape, height = self._view.shape, self._layout.cell_height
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
        if (*cell, digit) in self._struck:
            return Style(color=self._palette.bad, strike=True)
        if (*cell, digit) in self._pattern:
            return Style(color=self._palette.text, bold=True, underline=True)
        if digit == self._digit:
            return Style(color=self._palette.accent, bold=True)
        tinted = self._view[cell].colour or cell in self._selected or cell in self._hint_cells
        return Style(color=self._palette.text if tinted else self._palette.muted)


def _chunks(segments: Line, width: int) -> list[Line]:
    return [segments[start : start + width] for start in range(0, len(segments), width)]
