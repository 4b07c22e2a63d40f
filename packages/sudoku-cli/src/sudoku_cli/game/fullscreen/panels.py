"""Draws the parts of the side panel, and the line of keys."""

from __future__ import annotations

import attrs
from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game import wording
from sudoku_cli.game.fullscreen.dialogs.base import key_button
from sudoku_cli.game.fullscreen.keys import DIGIT_KEYS, PEN_KEYS, offered
from sudoku_cli.game.fullscreen.lines import (
    BOLD,
    Line,
    button,
    length,
    padded,
    piece,
    spread,
    styled,
    wrapped,
)
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import format_time
from sudoku_core.desk import Desk, Walk
from sudoku_core.play import COLOURS, Pen


def heading(desk: Desk, width: int, palette: Palette) -> list[Line]:
    """Name the game, and show its clock with the feedback's status beside it."""
    if desk.empty:
        return [[Segment("Sudoku", BOLD)]]
    view, muted = desk.view, Style(color=palette.muted)
    kind = desk.study.title if desk.study else view.kind
    about = [view.title, *wording.heading(view)[1 + bool(view.title) :]]
    shown = desk.lobby.choices.show_clock or view.solved
    clock = [Segment(f"{format_time(view.seconds)}  ", BOLD)] if shown else []
    status = view.status or ("Lost" if view.lost else "")
    return [
        *wrapped([piece(kind, BOLD + button("V"))], width)[:2],
        *([piece(line, muted)] for line in about if line),
        *wrapped([*clock, piece(status, Style(color=palette.hint))], width)[:2],
    ]


def standing(desk: Desk, width: int, palette: Palette) -> list[Line]:
    """Show the score and the feedback's title. A click on either tells more."""
    view, muted = desk.view, Style(color=palette.muted)
    earned, _, costs = (view.score_text if desk.lobby.choices.show_score else "").partition(", ")
    score = [Segment("Score ", muted), Segment(earned)] if earned else []
    lines = [score, [Segment(f"      {costs}", muted)] if costs else []]
    mode = [piece(view.feedback_title, muted + button("M"))]
    if length(named := [Segment("Feedback: ", muted + button("M")), *mode]) <= width:
        mode = named
    return [*(styled(line, button("v")) for line in lines), mode]


def pad(desk: Desk, palette: Palette, spaced: bool) -> list[Line]:
    """Draw a button for each digit with how many are left, or one for each colour."""
    size = desk.view.shape.size
    digits = [_digit(desk, digit, left, palette) for digit, left in desk.view.remaining.items()]
    rows = [*_rows(digits[:9], 2 if size == 4 else 3), *_rows(digits[9:], 2)]
    height = max(len(rows), 2)
    if desk.hand.pen == Pen.COLOUR:
        rows = _rows([_colour(desk, at, palette) for at in range(1, len(COLOURS) + 1)], 3)
    rows = padded(rows, height)
    return [line for row in rows for line in (row, [])] if spaced else [*rows, []]


def pens(desk: Desk, palette: Palette) -> list[Line]:
    tabs = [
        Segment(
            f" {key} {pen.capitalize()}".ljust(10),
            Style(
                color=palette.accent if pen == desk.hand.pen else palette.muted,
                reverse=pen == desk.hand.pen,
            )
            + button(key),
        )
        for pen, key in PEN_KEYS.items()
    ]
    return [tabs[:2], tabs[2:]]


def selection(desk: Desk, width: int, palette: Palette) -> list[Line]:
    """Read out the cell under the cursor, whose notes may not all fit on the board."""
    square, muted = desk.view[desk.selection.cursor], Style(color=palette.muted)
    others = len(desk.selection.cells) - 1
    # The colour's letter is on the board, and would not fit here.
    about = f"and {others} more" if others else wording.content(attrs.evolve(square, colour=0))
    lines = [[Segment(f"{square.cell} ", BOLD), Segment(about)]]
    marks = dict(square.note_marks)
    for label, digits in (("Notes ", square.notes), ("Centre ", square.centre)):
        text = " ".join(f"{d}{marks[d].sign if d in marks else ''}" for d in sorted(digits))
        if len(label + text) > width and desk.view.shape.size <= 9:
            text = text.replace(" ", "")
        lines += wrapped([Segment(label, muted), Segment(text)], width) if digits else []
    return lines


def steps(study: Walk, width: int, height: int, palette: Palette) -> list[Line]:
    """List the steps round the one that is being read."""
    first = max(0, min(study.index - height // 2, len(study.steps) - height))
    return [
        styled(
            spread([Segment(f"{number:>3} {title}")], [Segment(f"{result} ")], min(width, 50)),
            Style(color=palette.accent, reverse=True)
            if number == study.index + 1
            else Style(color=palette.muted) + button(f"#{number - 1}"),
        )
        for number, title, result in study.contents()[first : first + height]
    ]


def keys(desk: Desk, width: int, palette: Palette, page: int, pages: int) -> Line:
    """Draw the keys that matter now as buttons, led by Space if the words have several pages."""
    line: Line = []
    if pages > 1:
        turn = f" Space: {'more' if page + 1 < pages else 'from the top'} ({page + 1}/{pages}) "
        line.append(Segment(turn, Style(color=palette.hint, reverse=True) + button("space")))
    for key, label in offered(desk):
        if length(line + (entry := key_button(key, label, palette))) <= width:
            line += entry
    return line


def _digit(desk: Desk, digit: int, left: int, palette: Palette) -> Line:
    key = DIGIT_KEYS[digit - 1]
    style = Style(bgcolor=palette.raised if left else None) + button(key)
    ink = Style(color=palette.accent if left else palette.muted, bold=bool(left))
    name, width = (key, 6) if digit < 10 else (f"{key}={digit}", 9)
    count = f"({left})".rjust(width - len(name) - 1)
    line = [Segment(f" {name}", style + ink), Segment(count, style + Style(color=palette.muted))]
    return styled(line, over=ink + Style(reverse=True)) if digit == desk.hand.digit else line


def _colour(desk: Desk, number: int, palette: Palette) -> Line:
    chosen = desk.lobby.choices.digit_first and number == desk.hand.colour
    style = Style(bgcolor=palette.colours[number - 1], underline=chosen) + button(str(number))
    return [Segment(f" {number}", style + BOLD), Segment(f"  {COLOURS[number - 1]} ", style)]


def _rows(buttons: list[Line], across: int) -> list[Line]:
    return [
        [part for each in buttons[start : start + across] for part in (*each, Segment(" "))]
        for start in range(0, len(buttons), across)
    ]
