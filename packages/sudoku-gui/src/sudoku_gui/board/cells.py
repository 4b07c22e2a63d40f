"""Draws what is written in one cell."""

from __future__ import annotations

import tkinter as tk

from sudoku_core.play import COLOURS, Mark
from sudoku_gui.board.geometry import Geometry
from sudoku_gui.board.scene import Look
from sudoku_gui.look.theme import Theme

NOTE_HEIGHT = 0.31  # of a cell, as are the other lengths here
_DIGIT_HEIGHT = 0.62


def draw_cell(canvas: tk.Canvas, theme: Theme, at: Geometry, look: Look, tag: str) -> None:
    square, palette = look.square, theme.palette
    cell = square.cell

    def write(place: tuple[int, int], text: object, height: float, ink: str, bold: bool) -> None:
        font = theme.fitted(at.cell * height, bold)
        canvas.create_text(place, text=str(text), font=font, fill=ink, tags=tag, justify="center")

    if square.digit:
        bad = square.mark in (Mark.CONFLICT, Mark.WRONG)
        ink = palette.bad if bad else palette.ink if square.given else palette.accent
        if look.caption:
            write(at.point(cell, down=0.4), square.digit, _DIGIT_HEIGHT * 0.85, ink, square.given)
            write(at.point(cell, down=0.82), look.caption, 0.24, palette.faint, False)
        else:
            write(at.point(cell, down=0.51), square.digit, _DIGIT_HEIGHT, ink, square.given)
    if square.mark:
        ink = palette.good if square.mark == Mark.RIGHT else palette.bad
        write(at.point(cell, 0.84, 0.19), square.mark.sign, 0.27, ink, True)
    if square.colour:
        write(at.point(cell, 0.1, 0.12), COLOURS[square.colour - 1], 0.18, palette.ink, True)

    for digit in square.notes:
        if square.centre:
            # Both kinds at once: the fixed notes make way, into a top and a bottom row.
            per_row = (at.shape.size + 1) // 2
            down, across = divmod(digit - 1, per_row)
            place = at.point(cell, 0.1 + 0.8 * (across + 0.5) / per_row, 0.2 + 0.62 * down)
        else:
            place = at.note(cell, digit)
        bright = digit == look.bright_note
        height = NOTE_HEIGHT * (0.8 if square.centre else 1)
        write(place, digit, height, palette.accent if bright else palette.faint, bright)

    if square.centre:
        digits = "".join(map(str, sorted(square.centre)))
        split = (len(digits) + 1) // 2 if len(digits) > 5 and not square.notes else len(digits)
        bright = look.bright_note in square.centre
        height = 0.36
        while height > 0.05 and (
            theme.fitted(at.cell * height, bright).measure(digits[:split]) > 0.88 * at.cell
        ):
            height -= 0.02
        text = f"{digits[:split]}\n{digits[split:]}".strip()
        write(at.point(cell), text, height, palette.accent, bright)
