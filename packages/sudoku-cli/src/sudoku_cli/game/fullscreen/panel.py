"""What stands round the board, and the room for it: the side panel, the words, and the keys.

No text is read as markup. A part that can be clicked names an action of the game's screen.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from string import ascii_uppercase

import attrs
from rich.style import Style
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from sudoku_cli.game import readout
from sudoku_cli.game.fullscreen.board import Measure, Palette, measures
from sudoku_core import Shape, format_time, printable, sentence
from sudoku_core.desk import COMMANDS, Desk, Paragraph, Walk, caption_of, showing
from sudoku_core.drawing.marks import branch_role
from sudoku_core.play import COLOURS, Pen

Key = tuple[str, str, str]  # a chord, its label if it is to be shown, and its action

_NARROWEST_PANEL, _WIDEST_PANEL = 22, 46
_PROSE_PANEL = 34, 22  # a panel this wide and high has room for the words under its pad
_PANEL_HEIGHT, _TALL_PANEL = 15, 32
_MOST_LINES_BELOW = 8
_PROSE_WIDTH = 79
_BREAK = Text("\n")
_BOLD, _STRESS = Style(bold=True), Style(bold=True, underline=True)
_SHORT_LABELS = {"keys": "menu", "help": "help", "rules": "rules", "notes-pen": "notes"}

# A terminal keeps these for itself, or cannot tell them from other keys.
_TAKEN = ("Ctrl+C", "Ctrl+Z", "Ctrl+H", "Shift+Space")
_ADDED = {"quit": ["Q"], "theme": ["Shift+T"]}

_FRENCH = "&é\"'(-è_çà"  # the top row of an AZERTY keyboard, without Shift
_SHIFTED = "!@#$%^&*("

# Cyrillic is read by its usual layout.
_LATIN = "qwertyuiop[]asdfghjklzxcvbnm,.s]QWERTYUIOPASDFGHJKLZXCVBNM"
_CYRILLIC = "йцукенгшщзхъфывапролдячсмитьбюіїЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ"


@attrs.frozen
class Layout:
    """The sizes of the parts, in characters.

    The words have some lines `below` the board. With none, they stand in the panel.
    """

    board: Measure
    gap: int
    panel_width: int
    panel_height: int
    below: int

    @property
    def width(self) -> int:
        return self.board.width + self.gap + self.panel_width

    @property
    def height(self) -> int:
        return self.panel_height + self.below + 1  # the last line names the keys


@lru_cache(maxsize=8)
def fit(shape: Shape, columns: int, lines: int) -> Layout | None:
    """Return the layout with the best board that fits a terminal, or None if it is too small."""
    for board in measures(shape):
        least = least_for(board)
        gap = 1 + (columns > least.width)
        width = min(columns - board.width - gap, _WIDEST_PANEL)
        if width >= _PROSE_PANEL[0] and lines > max(least.panel_height, _PROSE_PANEL[1]):
            return Layout(board, gap, width, max(board.height, min(lines - 1, _TALL_PANEL)), 0)
        if least.width <= columns and least.height <= lines:
            width = min(width, max(_NARROWEST_PANEL + 4, _PROSE_WIDTH - board.width - gap))
            below = min(lines - least.panel_height - 1, _MOST_LINES_BELOW)
            return Layout(board, gap, width, least.panel_height, below)
    return None


def least_for(board: Measure) -> Layout:
    """Return the layout that needs the least room for a board."""
    height = max(board.height, _PANEL_HEIGHT + 4 * (board.shape.size > 9))  # for a larger pad
    return Layout(board, 1, _NARROWEST_PANEL, height, 2 if board.ruled else 1)


class Label(Static):
    """Text that is laid out again only when its height may have changed."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links, self.text = False, Text()

    def show(self, text: Text) -> bool:
        """Show a text, or hide for an empty one. Say whether that is a change."""
        self.display = bool(text)
        if (text, text.style) == (self.text, self.text.style):
            return False
        old, self.text = self.text, text
        fits = all(line.cell_len <= self.size.width for one in (old, text) for line in one.split())
        self.update(text, layout=not fits or old.plain.count("\n") != text.plain.count("\n"))
        return True


class Words(VerticalScroll, can_focus=False):
    """Paragraphs that scroll, by themselves to a sentence that is stressed."""

    def __init__(self, id: str) -> None:
        self.label = Label()
        super().__init__(self.label, id=id)

    def show(self, text: Text, width: int) -> None:
        if self.label.show(text):
            start = next((span.start for span in text.spans if span.style == _STRESS), 0)
            line = len(text[: start + 1].wrap(self.app.console, width)) - 1
            self.call_after_refresh(self.scroll_to, y=line, animate=False)


@cache
def does(action: str) -> Style:
    """Return a style that makes a click on its text run an action of the screen."""
    return Style.from_meta({"@click": f"screen.{action}"})


def heading(desk: Desk, palette: Palette) -> Text:
    """Name the game, and show its clock, its score and the feedback's status."""
    if desk.empty:
        return Text("Sudoku", _BOLD)
    view, settings = desk.view, desk.settings
    name, about = showing.heading_of(view)
    clock = Text(f"{format_time(view.seconds)}  " * (settings.show_clock or view.solved), _BOLD)
    if view.score_text and settings.show_score:
        clock.append(f"Score {view.score_text}", Style(bold=False) + does("command('score')"))
    lines = [
        Text(desk.study.title if desk.study else name, _BOLD + does("command('rules')")),
        Text(about, palette("faint")),
        clock,
        Text(printable(view.status or "Lost" * view.lost), palette("hint")),
    ]
    return _BREAK.join(line for line in lines if line)


def tools(desk: Desk, palette: Palette, spaced: bool) -> Text:
    """Draw the pad, any pen but the usual one, and what the cursor's cell holds."""
    view = desk.view
    if desk.pen in (Pen.COLOUR, Pen.LINE):
        buttons = [_colour(desk, at, palette) for at in range(1, len(COLOURS) + 1)]
    else:
        buttons = [_digit(desk, digit, left, palette) for digit, left in view.remaining.items()]
    across = 2 if len(buttons) == 4 else 3
    rows = [Text(" ").join(buttons[at : at + across]) for at in range(0, len(buttons), across)]
    lines = [Text("\n\n" if spaced else "\n").join(rows), Text()]
    if desk.pen is not Pen.DIGIT or desk.all_tools:
        chosen = palette("accent", reverse=True) + does("command('next-pen')")
        pen = f" {showing.PENS[desk.pen]} "
        lines.append(Text.assemble((pen, chosen), (" Space changes", palette("faint"))))
    cursor, others = desk.selection.cursor, len(desk.selection.cells) - 1
    # Its notes may not all fit on the board.
    about = f"and {others} more" if others else ", ".join(readout.contents(view[cursor]))
    return _BREAK.join([*lines, Text.assemble((f"{cursor} ", _BOLD), about)])


def steps(study: Walk, width: int, count: int, palette: Palette) -> Text:
    """List so many steps round the one that is being read."""
    first = max(0, min(study.index - count // 2, len(study.steps) - count))
    lines = []
    for number, title, result in study.contents()[first : first + count]:
        is_read, room = number == study.index + 1, min(width, 50) - len(result) - 2
        style = palette("accent" if is_read else "faint", reverse=is_read)
        line = Text(f"{number:>3} {title}", style + does(f"step({number - 1 - study.index}, 0)"))
        line.truncate(room, overflow="ellipsis", pad=True)
        lines.append(line.append(f" {result}"))
    return _BREAK.join(lines)


def _digit(desk: Desk, digit: int, left: int, palette: Palette) -> Text:
    ground = palette("", "peer" if left else "", reverse=digit == desk.digit)
    ink = palette("accent" if left else "faint", bold=bool(left))
    name, count = str(digit), f"({left})"
    if desk.pen is Pen.LETTER:
        name, count = ascii_uppercase[digit - 1], ""
    parts = ((f"{name:>2}", ink), (f"{count:>4}", palette("faint")))
    return Text.assemble(*parts, style=ground + does(f"press({digit})"))


def _colour(desk: Desk, number: int, palette: Palette) -> Text:
    chosen = number == desk.colour and (desk.pen is Pen.LINE or desk.settings.digit_first)
    style = palette("", f"colour-{number}", underline=chosen) + does(f"press({number})")
    return Text.assemble((f" {number}", _BOLD), f"  {COLOURS[number - 1]} ", style=style)


# The words


def news(desk: Desk) -> list[Paragraph]:
    """Return all that there is to say. The cursor's rules come before the standing advice."""
    said = [Paragraph(f"Warning: {sentence(warning)}", "bad") for warning in desk.warnings]
    if desk.waiting:
        game = " · ".join(caption_of(desk.waiting[0]))
        said.append(Paragraph(f"Enter continues your game: {game}", "good"))
    said += showing.words_of(desk)
    if desk.writable and not desk.view.hint:
        advice = len(list(takewhile(lambda own: own.style in ("faint", "rule"), said[::-1])))
        at = len(said) if desk.busy else len(said) - advice
        if rules := showing.rules_at(desk.view, desk.selection.cursor):
            said.insert(at, Paragraph(" ".join(rules)))
    return said


def prose(paragraphs: Iterable[Paragraph], palette: Palette, between: str = "\n\n") -> Text:
    """Set paragraphs one after another. The sentence that is stressed is underlined."""
    inks = {"faint": "faint", "bad": "bad", "good": "good", "triumph": "good"}
    whole, was_row = Text(), False
    for own, kind, number, stress in paragraphs:
        ink, is_row = inks.get(kind, "") if number is None else branch_role(number), "\t" in own
        text = Text(printable(own.replace("\t", "  ")))
        text.stylize(palette(ink, bold=kind in ("bold", "triumph")))
        if stress:
            text.stylize(_STRESS, *stress)
        whole.append((between[-1] if is_row and was_row else between) if whole else "")
        whole.append(text)
        was_row = is_row
    return whole


# The keys. A terminal tells characters, and not keys.


def chords(name: str) -> list[str]:
    """Return those chords of a command that reach a program in a terminal."""
    usual = [*_ADDED.get(name, ()), *COMMANDS[name].keys.split()]
    return [chord for chord in usual if chord not in _TAKEN and not chord.startswith("Ctrl+Shift")]


def shown_key(name: str) -> str:
    """Return the key to name for a command, or "" if it has none."""
    chord = "".join(chords(name)[:1])
    return chord.lower() if len(chord) == 1 else chord


def bound(*wanted: str) -> str:
    """Return Textual's names for some chords, on a Latin keyboard and on a Cyrillic one."""
    names = []
    for chord in wanted:
        held, plus, key = ("plus" if chord == "+" else chord.lower()).rpartition("+")
        if held == "shift" and len(key) == 1:
            held, plus, key = "", "", key.upper()
        places = (other for latin, other in zip(_LATIN, _CYRILLIC, strict=True) if latin == key)
        names += [f"{held}{plus}{own}".replace(",", "comma") for own in (key, *places)]
    return ",".join(names)


def digit_keys() -> dict[str, tuple[int, bool]]:
    """Return, by character, the digit on the key that gives it and whether Shift is held."""
    plain = {str(digit): (digit, False) for digit in range(10)}
    french = {sign: (at % 10, False) for at, sign in enumerate(_FRENCH, 1)}
    shifted = {sign: (at, True) for at, sign in enumerate(_SHIFTED, 1)}
    # Two signs are on both rows, and the locale tells which keyboard is the likelier.
    is_french = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("fr")
    return plain | (shifted | french if is_french else french | shifted)


def key_line(keys: Iterable[Key], width: int, palette: Palette) -> Text:
    """Draw keys with their labels, as many as fit. A click on one runs its action."""
    line = Text(no_wrap=True)
    for key, label, action in keys:
        parts = (
            (f" {key}", palette("accent", bold=True)),
            (f" {label.rstrip('…')} ", palette("faint")),
        )
        entry = Text.assemble(*parts, style=does(action))
        if line.cell_len + entry.cell_len <= width:
            line.append(entry)
    return line


def offered(desk: Desk) -> Iterable[Key]:
    """Yield the keys that matter now with their labels and actions, the most useful first."""
    names: Sequence[str] = ("new-game", "unfinished")
    if desk.study and desk.visible:
        yield "↓", "next step", "step(1, 0)"
        yield "Esc", "back to the game", "escape"
    if not desk.empty:
        names = ("continue", "next-game", "resume", *showing.suggestions(desk), "hint")
        names += ("rules",) * (not desk.view.shape.is_classic) + ("notes-pen", "undo")
    for name in dict.fromkeys((*names[:-2], "keys", "help", "quit", *names[-2:], "new-game")):
        if COMMANDS[name].possible(desk):
            label = showing.hint_label(desk.view) if name == "hint" else COMMANDS[name].label
            label = _SHORT_LABELS.get(name, label.lower())
            yield shown_key(name), label, f"command({name!r})"
