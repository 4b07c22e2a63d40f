"""The texts round the board: the side panel, the words, and the line of keys.

None of them is read as markup. A part that can be clicked names an action of the game's screen.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile
from string import ascii_uppercase

from rich.style import Style
from rich.text import Text

from sudoku_cli.game import readout
from sudoku_cli.game.fullscreen.keys import shown_key
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import format_time, printable, sentence
from sudoku_core.desk import (
    COMMANDS,
    PENS,
    Desk,
    Paragraph,
    Walk,
    caption_of,
    heading_of,
    hint_label,
    rules_at,
    suggestions,
    words_of,
)
from sudoku_core.play import COLOURS, Pen

_BREAK = Text("\n")
_BOLD = Style(bold=True)
_SHORT_LABELS = {"keys": "menu", "help": "help", "rules": "rules", "notes-pen": "notes"}


@cache
def does(action: str) -> Style:
    """Return a style that makes a click on its text run an action of the screen."""
    return Style.from_meta({"@click": f"screen.{action}"})


def heading(desk: Desk, palette: Palette) -> Text:
    """Name the game, and show its clock, its score and the feedback's status."""
    if desk.empty:
        return Text("Sudoku", _BOLD)
    view, settings, muted = desk.view, desk.settings, Style(color=palette.muted)
    name, about = heading_of(view)
    clock = Text(f"{format_time(view.seconds)}  " * (settings.show_clock or view.solved), _BOLD)
    if view.score_text and settings.show_score:
        clock.append(f"Score {view.score_text}", Style(bold=False) + does("command('score')"))
    lines = [
        Text(desk.study.title if desk.study else name, _BOLD + does("command('rules')")),
        Text(about, muted),
        clock,
        Text(printable(view.status or "Lost" * view.lost), Style(color=palette.hint)),
    ]
    return _BREAK.join(line for line in lines if line)


def tools(desk: Desk, palette: Palette, spaced: bool) -> Text:
    """Draw the pad, any pen but the usual one, and what the cursor's cell holds."""
    view, muted = desk.view, Style(color=palette.muted)
    if desk.pen in (Pen.COLOUR, Pen.LINE):
        buttons = [_colour(desk, at, palette) for at in range(1, len(COLOURS) + 1)]
    else:
        buttons = [_digit(desk, digit, left, palette) for digit, left in view.remaining.items()]
    across = 2 if len(buttons) == 4 else 3
    rows = [Text(" ").join(buttons[at : at + across]) for at in range(0, len(buttons), across)]
    lines = [Text("\n\n" if spaced else "\n").join(rows), Text()]
    if desk.pen is not Pen.DIGIT or desk.all_tools:
        chosen = Style(color=palette.accent, reverse=True) + does("command('next-pen')")
        lines.append(Text.assemble((f" {PENS[desk.pen]} ", chosen), (" Space changes", muted)))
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
        style = Style(color=palette.accent if is_read else palette.muted, reverse=is_read)
        line = Text(f"{number:>3} {title}", style + does(f"turn_to({number - 1})"))
        line.truncate(room, overflow="ellipsis", pad=True)
        lines.append(line.append(f" {result}"))
    return _BREAK.join(lines)


def _digit(desk: Desk, digit: int, left: int, palette: Palette) -> Text:
    ground = Style(bgcolor=palette.raised if left else None, reverse=digit == desk.digit)
    ink = Style(color=palette.accent if left else palette.muted, bold=bool(left))
    name, count = str(digit), f"({left})"
    if desk.pen is Pen.LETTER:
        name, count = ascii_uppercase[digit - 1], ""
    parts = ((f"{name:>2}", ink), (f"{count:>4}", Style(color=palette.muted)))
    return Text.assemble(*parts, style=ground + does(f"press({digit})"))


def _colour(desk: Desk, number: int, palette: Palette) -> Text:
    chosen = number == desk.colour and (desk.pen is Pen.LINE or desk.settings.digit_first)
    style = Style(bgcolor=palette.colour(number), underline=chosen) + does(f"press({number})")
    return Text.assemble((f" {number}", _BOLD), f"  {COLOURS[number - 1]} ", style=style)


# The words


def words(desk: Desk) -> list[Paragraph]:
    """Return all that there is to say. The cursor's rules come before the standing advice."""
    said = [Paragraph(f"Warning: {sentence(warning)}", "bad") for warning in desk.warnings]
    if desk.waiting:
        game = " · ".join(caption_of(desk.waiting[0]))
        said.append(Paragraph(f"Enter continues your game: {game}", "good"))
    said += words_of(desk)
    if desk.writable and not desk.view.hint:
        advice = len(list(takewhile(lambda words: words.style in ("faint", "rule"), said[::-1])))
        at = len(said) if desk.busy else len(said) - advice
        if rules := rules_at(desk.view, desk.selection.cursor):
            said.insert(at, Paragraph(" ".join(rules)))
    return said


def prose(paragraphs: Iterable[Paragraph], palette: Palette, between: str = "\n\n") -> Text:
    """Set paragraphs one after another. The sentence that is stressed is underlined."""
    inks = {"faint": palette.muted, "bad": palette.bad, "good": palette.good}
    inks["triumph"] = palette.good
    whole, was_row = Text(), False
    for words, kind, branch, stress in paragraphs:
        ink = inks.get(kind) if branch is None else palette.branch(branch)
        is_row = "\t" in words
        text = Text(printable(words.replace("\t", "  ")))
        text.stylize(Style(color=ink, bold=kind in ("bold", "triumph")))
        if stress:
            text.stylize(Style(bold=True, underline=True), *stress)
        whole.append((between[-1] if is_row and was_row else between) if whole else "")
        whole.append(text)
        was_row = is_row
    return whole


def stressed_at(text: Text) -> int | None:
    """Return where the stressed sentence of some `prose` starts."""
    spans = (span for span in text.spans if isinstance(span.style, Style) and span.style.underline)
    return next((span.start for span in spans), None)


# The keys


def keys(desk: Desk, width: int, palette: Palette, more: bool) -> Text:
    """Draw the keys that matter now, as many as fit. `more` says that the words run on."""
    line = Text(no_wrap=True)
    if more:
        line.append(" PgDn more ", Style(color=palette.hint, reverse=True) + does("read_on(1)"))
    for key, label, action in _offered(desk):
        name = (f" {key}", Style(color=palette.accent, bold=True))
        entry = Text.assemble(name, (f" {label} ", palette.muted), style=does(action))
        if line.cell_len + entry.cell_len <= width:
            line.append(entry)
    return line


def _offered(desk: Desk) -> Iterable[tuple[str, str, str]]:
    """Yield keys with their labels and actions, the most useful first."""
    names: Sequence[str] = ("new-game", "unfinished")
    if desk.study and desk.visible:
        yield "↓", "next step", "step(1, 0)"
        yield "Esc", "back to the game", "escape"
    if not desk.empty:
        names = ("continue", "next-game", "resume", *suggestions(desk), "hint")
        names += ("rules",) * (not desk.view.shape.is_classic) + ("notes-pen", "undo")
    for name in dict.fromkeys((*names[:-2], "keys", "help", "quit", *names[-2:], "new-game")):
        if COMMANDS[name].possible(desk):
            label = hint_label(desk.view) if name == "hint" else COMMANDS[name].label
            label = _SHORT_LABELS.get(name, label.rstrip("…").lower())
            yield shown_key(name), label, f"command({name!r})"
