"""Draws what stands around the board: the heading, the side panel, the messages and the keys."""

from __future__ import annotations

import textwrap

import attrs
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game import wording
from sudoku_cli.game.fullscreen.canvas import Line, button
from sudoku_cli.game.fullscreen.layout import PANEL_HEIGHT, PANEL_WIDTH
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import format_time, printable, sentence
from sudoku_core.desk import Desk, words_of
from sudoku_core.play import COLOURS, Pen

_PENS = {
    Pen.DIGIT: ("d", "Digits"),
    Pen.NOTE: ("n", "Notes"),
    Pen.CENTRE: ("c", "Centre"),
    Pen.COLOUR: ("o", "Colour"),
}
# In the order in which they are dropped, from the end, as the terminal narrows.
_PLAYING_KEYS = (
    ("m", "menu"),
    ("q", "quit"),
    ("?", "hint"),
    ("n", "notes"),
    ("x", "erase"),
    ("u", "undo"),
    ("r", "redo"),
    ("p", "pause"),
)
_SOLVED_KEYS = (("m", "menu"), ("q", "quit"), ("N", "new game"), ("v", "review"))
_ONWARD = {1: "Press ? for why.", 2: "Press ? for the move."}
_PAD_COLUMNS = 3
_PAD_WIDTH = 20


def heading(desk: Desk, width: int, palette: Palette) -> Line:
    """Name the game. A long title gives way to the rest."""
    parts = wording.heading(desk.view)
    title = parts.pop(0) if desk.view.title else "Sudoku"
    rest = "".join(f" · {part}" for part in parts)
    return [
        Segment(f" {_cut(title, width - len(rest) - 1)}", Style(bold=True)),
        Segment(rest, Style(color=palette.muted)),
    ]


def side(desk: Desk, palette: Palette) -> list[Line]:
    """Draw the clock, the score, the mode, the digit pad, the pens and the selected cell."""
    lines = [*_standing(desk, palette), []]
    if not (desk.view.paused or desk.view.solved):
        lines += [*_pad(desk, palette), *_pens(desk, palette), [], *_selection(desk, palette)]
    return [*lines, *[[]] * (PANEL_HEIGHT - len(lines))]


def keys(desk: Desk, width: int, palette: Palette, page: int, pages: int) -> Line:
    """Draw the commonest keys as buttons, led by Space if the messages have several pages."""
    line: Line = []
    if pages > 1:
        turn = f" Space: {'more' if page + 1 < pages else 'from the top'} ({page + 1}/{pages}) "
        line.append(Segment(turn, Style(color=palette.hint, reverse=True) + button("space")))
    for key, label in _SOLVED_KEYS if desk.view.solved else _PLAYING_KEYS:
        entry = [
            Segment(f" {key}", Style(color=palette.accent, bold=True) + button(key)),
            Segment(f" {label} ", Style(color=palette.muted) + button(key)),
        ]
        if Segment.get_line_length(line + entry) <= width:
            line += entry
    return line


def messages(desk: Desk, width: int, palette: Palette) -> list[Line]:
    """Return all that there is to say, wrapped."""
    hint = desk.view.hint
    inks = {"faint": palette.muted, "bad": palette.bad, "good": palette.good}
    texts = [(f"Warning: {sentence(warning)}", palette.bad) for warning in desk.warnings]
    for text, style, *_ in words_of(desk):
        texts.append((text.replace("\t", " "), inks.get(style, palette.text)))
    if hint and hint.stage in _ONWARD:
        texts.append((_ONWARD[hint.stage], palette.hint))
    return [
        [Segment(f" {part}", Style(color=ink))]
        for text, ink in texts
        for line in textwrap.wrap(printable(text), width - 1, break_on_hyphens=False)
        for part in chop_cells(line, width - 1)
    ]


def paged(lines: list[Line], height: int) -> list[list[Line]]:
    """Cut lines into pages of one height. There is always a first page."""
    pages = [lines[start : start + height] for start in range(0, len(lines) or 1, height)]
    return [[*page, *[[]] * (height - len(page))] for page in pages]


def _standing(desk: Desk, palette: Palette) -> list[Line]:
    view, choices, muted = desk.view, desk.lobby.choices, Style(color=palette.muted)

    def figure(label: str, value: str) -> Line:
        value = value.rjust(_PAD_WIDTH - len(label))
        return [Segment(label, muted), Segment(value, Style(bold=True))]

    score = view.score if choices.show_score or view.solved else None
    return [
        figure("Time", format_time(view.seconds)) if choices.show_clock or view.solved else [],
        figure("Score", f"{score.total:,}") if score else [],
        [Segment("provisional".rjust(_PAD_WIDTH), muted)] if score and view.provisional else [],
        [Segment("Feedback", muted + button("F"))],
        [Segment(_cut(view.feedback, PANEL_WIDTH), button("F"))],
    ]


def _pad(desk: Desk, palette: Palette) -> list[Line]:
    """Draw a button for each digit with how many are left, or one for each colour."""
    buttons = []
    if desk.hand.pen == Pen.COLOUR:
        for number, (letter, ground) in enumerate(zip(COLOURS, palette.colours, strict=True), 1):
            style = Style(bgcolor=ground) + button(str(number))
            buttons.append(
                [Segment(f" {number}", style + Style(bold=True)), Segment(f"  {letter} ", style)]
            )
    else:
        for digit, left in desk.view.remaining.items():
            style = Style(bgcolor=palette.raised if left else None) + button(str(digit))
            ink = palette.accent if left else palette.muted
            buttons.append(
                [
                    Segment(f" {digit}", style + Style(color=ink, bold=bool(left))),
                    Segment(f" ({left})", style + Style(color=palette.muted)),
                ]
            )
    lines: list[Line] = []
    for start in range(0, _PAD_COLUMNS**2, _PAD_COLUMNS):
        row = buttons[start : start + _PAD_COLUMNS]
        lines += [[part for each in row for part in (*each, Segment(" "))], []]
    return lines


def _pens(desk: Desk, palette: Palette) -> list[Line]:
    tabs = [
        Segment(
            f" {key} {label}".ljust(10),
            Style(
                color=palette.accent if pen == desk.hand.pen else palette.muted,
                reverse=pen == desk.hand.pen,
            )
            + button(key),
        )
        for pen, (key, label) in _PENS.items()
    ]
    return [tabs[:2], tabs[2:]]


def _selection(desk: Desk, palette: Palette) -> list[Line]:
    """Read out the cell under the cursor, whose notes may not all fit on the board."""
    square, muted = desk.view[desk.selection.cursor], Style(color=palette.muted)
    others = len(desk.selection.cells) - 1
    # The colour's letter is on the board, and would not fit here.
    about = f"and {others} more" if others else wording.content(attrs.evolve(square, colour=0))
    lines = [[Segment(f"{square.cell} ", Style(bold=True)), Segment(about)]]
    for label, digits in (("Notes  ", square.notes), ("Centre ", square.centre)):
        if digits:
            text = wording.spaced(digits)
            fits = len(label + text) <= PANEL_WIDTH
            lines.append([Segment(label, muted), Segment(text if fits else text.replace(" ", ""))])
    return lines


def _cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else f"{set_cell_size(text, max(width - 1, 0))}…"
