"""How a terminal shows a `Form`, and the dialogs that only it has. No text is read as markup."""

from __future__ import annotations

import calendar
import datetime
from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar

from rich.console import Group
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static, option_list

from sudoku_cli.game import readout
from sudoku_cli.game.fullscreen import board
from sudoku_cli.game.fullscreen.board import Palette
from sudoku_cli.game.fullscreen.panel import Key, Label, bound, does, key_line, prose, shown_key
from sudoku_core import SudokuError, printable, sentence
from sudoku_core.desk import COMMANDS, DAY_LEGEND, MENUS, Calendar, Desk, Paragraph, day_sign
from sudoku_core.desk.forms import Action, Field, Form, Option, asking
from sudoku_core.desk.learning import lessons
from sudoku_core.drawing import Scene

_DAYS_BY_KEY = {"Left": -1, "Right": 1, "Up": -7, "Down": 7}
_LETTERS = {"Delete…": "x", "Combine": "+"}  # the buttons that do not go by their initials
_WIDEST, _FRAME_LINES = 90, 3
_BESIDE_PICTURE = 38  # the frame, and the least room for words


class Dialog(ModalScreen[None]):
    """A form in a frame, whose buttons are the keys on its last line.

    One field shows as the list of its options, or as a line to type in. Several show as a list
    too, where each opens a dialog of its own.
    """

    DEFAULT_CSS = f"""
    Dialog {{ background: $background 80%; align: center middle; }}
    Dialog #frame {{
        width: {_WIDEST}; max-width: 100%; padding: 0 1; background: $background;
        border: round $primary; border-title-color: $foreground; border-title-style: bold;
    }}
    Dialog Vertical, Dialog Horizontal {{ height: auto; }}
    Dialog OptionList, Dialog VerticalScroll {{ height: auto; scrollbar-size-vertical: 1; }}
    Dialog OptionList, Dialog OptionList:focus {{ border: none; padding: 0; background-tint: 0%; }}
    Dialog #picture {{ width: auto; margin-left: 2; }}
    """

    MORE_KEYS: ClassVar[list[Key]] = []

    def __init__(self, desk: Desk, form: Form, refusal: str = "") -> None:
        super().__init__()
        self.desk, self._form, self.palette = desk, form, Palette.named(desk.settings.theme)
        self._words = [*form.words, Paragraph(refusal, "bad")]
        self.text, self._picture, fields = Label(), Label("picture"), list(form.fields())
        self._field = fields[0] if len(fields) == 1 else None
        self._rows = [*self._rows_for(fields)] if len(fields) > 1 else []
        self._rows += self._field.options if self._field else ()
        self._list, self._input = OptionList(*map(self._line, self._rows)), Input(max_length=1000)
        value = form.values[self._field.name] if self._field else form.buttons[form.default]
        self._list.highlighted = [*(row.value for row in self._rows), value].index(value)
        self._input.value = "" if self._rows else str(value)

        offered = [*self.MORE_KEYS, *self._keys_for(fields)]
        for own in offered:  # the calendar's keys come first, or its words would scroll
            self._bindings.bind(bound(own[0]), own[2], priority=own in self.MORE_KEYS)
        self._keys = Static(key_line((own for own in offered if own[1]), _WIDEST, self.palette))

    def _keys_for(self, fields: list[Field]) -> Iterator[Key]:
        """Yield the keys of the rows and the buttons. Of two that are alike, the first counts."""
        for at, row in enumerate(self._rows):
            if len(row.key) == 1:
                yield row.key, "", f"choose({at})"
        form, labels = self._form, list(self._form.buttons)
        is_question = len(labels) == 2 and form.words and not fields
        letters = "ny" if is_question else ["q", *_initials(labels[1:])]
        for at, (label, key) in enumerate(zip(labels, letters, strict=True)):
            if key and not (fields and label == form.default):  # it might be taken for a row's
                yield key, "" if label in (labels[0], form.default) else label, f"press({at})"
        if form.default != labels[0]:
            yield "Enter", "Choose" if len(fields) > 1 else form.default, "choose"
        yield "Escape", labels[0], "press(0)"
        yield "Enter", "", "choose"
        yield "Space", "", "press(0)" if is_question else "choose"

    def _rows_for(self, fields: list[Field]) -> Iterator[Option]:
        """Yield a row for each field, and then one for the last button."""
        form, width = self._form, max(len(field.label) for field in fields)
        # The buttons between the first and the last have the first pick of the letters.
        middle = [*form.buttons][1:-1]
        initials = _initials([*middle, *(field.label for field in fields)])[len(middle) :]
        for field, key in zip(fields, initials, strict=True):
            value = form.values[field.name]
            values = (value or ("",)) if field.several else (value,)
            chosen = [option for option in field.options if option.value in values]
            shown = " + ".join(option.label for option in chosen) or str(value)
            about = chosen[0].about if len(chosen) == 1 else ""
            ask = partial(_one_field, form, field, values[0])
            yield Option(ask, f"{field.label:<{width}}  {shown}", about, key=key)
        yield Option(form.buttons[form.default], form.default)

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Text(printable(self._form.title))
            with Horizontal():
                with Vertical():
                    yield VerticalScroll(self.text, can_focus=not (self._rows or self._field))
                    if self._rows or self._field:
                        yield self._list if self._rows else self._input
                yield self._picture
            yield self._keys

    def on_mount(self) -> None:
        self.text.show(prose((words for words in self._words if words.text), self.palette))

    def on_resize(self) -> None:
        above = 2 * bool(self._rows and self.text.text)  # the words over a list
        for part in self.query("OptionList, VerticalScroll"):
            part.styles.max_height = max(self.size.height - _FRAME_LINES - above, 1)
        if not self._rows:
            self._draw(self._form.scene)

    def _line(self, row: Option) -> option_list.Option:
        palette, margin = self.palette, max(len(own.key) for own in self._rows)
        key = f"{row.key:<{margin + 2}}" * bool(margin and not row.closed)
        text = Text.assemble((key, palette("accent")), printable(row.label))
        about = Padding(Text(printable(row.about), palette("faint", bold=False)), (0, len(key) + 2))
        return option_list.Option(Group(text, about) if row.about else text, disabled=row.closed)

    def _draw(self, scene: Scene | None) -> None:
        width, height = self.app.size
        room = min(width, _WIDEST) - _BESIDE_PICTURE, height - _FRAME_LINES
        self._picture.show(board.picture(scene, *room, self.palette) if scene else Text())

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._draw(self._rows[event.option_index].scene())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_click(self, event: Click) -> None:
        if event.widget is self:  # beside the frame
            self.action_press(0)

    def action_choose(self, at: int | None = None) -> None:
        """Take a row, by default the cursor's."""
        self._list.highlighted = self._list.highlighted if at is None else at
        if self._rows and not self._field:
            self._close(self._rows[self._list.highlighted or 0].value)
        else:
            self.action_press(list(self._form.buttons).index(self._form.default))

    def action_press(self, at: int) -> None:
        if self._field:
            chosen = self._rows[self._list.highlighted or 0] if self._rows else self._input
            self._form.values[self._field.name] = chosen.value
        self._close([*self._form.buttons.values()][at])

    def _close(self, action: Action | None) -> None:
        if not self.is_current:
            return
        self.app.pop_screen()
        try:
            if action and isinstance(following := action(), Form):
                self.app.push_screen(Dialog(self.desk, following))
        except SudokuError as error:
            self.app.push_screen(Dialog(self.desk, self._form, sentence(error)))


def _initials(labels: Iterable[str]) -> list[str]:
    """Return for each label the first of its letters that no earlier one has, or else ""."""
    used: list[str] = []
    for label in labels:
        free = (letter for letter in label.lower() if letter.isalpha() and letter not in used)
        used.append(_LETTERS.get(label) or next(free, ""))
    return used


def _one_field(form: Form, field: Field, first: object) -> Form:
    """Return the dialog for one of a form's fields, which leads back to that form.

    Where it takes several options, one that is not ticked is taken alone, unless it is combined.
    """
    name, old, values = field.name, form.values[field.name], {field.name: first}

    def choose() -> Form:
        if not field.several:
            form.values.update(values)
        elif values[name] not in old:
            form.values[name] = (values[name],) if values[name] else ()
        return form

    def combine() -> Form:
        new = values[name]
        form.values[name] = tuple(n for n in (*old, new) if new and (n in old) != (n == new))
        list(form.fields())  # which drops what cannot be combined
        return _one_field(form, field, new)

    rows = [own for own in field.options if not own.closed]
    if field.several:
        rows = [own._replace(label=_ticked(own.label, own.value in (old or [""]))) for own in rows]
    elif len(rows) < 10:
        rows = [own._replace(key=str(number)) for number, own in enumerate(rows, 1)]
    buttons = {
        "Back": lambda: form,
        **({"Combine": combine} if field.several else {}),
        "OK": choose,
    }
    asked = field._replace(options=rows)
    return Form(field.label, [Paragraph(field.about)], buttons, lambda: [asked], values)


def _ticked(label: str, is_on: bool) -> str:
    return f"[{'x' if is_on else ' '}] {label}"


def back_up(desk: Desk, then: Action = lambda: None) -> Form:
    def save(path: str) -> None:
        desk.back_up(path)
        if desk.error:
            raise desk.error
        then()

    words = Paragraph("Name a file for a copy of your games. `sudoku restore` brings them back.")
    return asking("Back up your games", Field("path", "File"), "", "Save", save, words)


def menu(desk: Desk, commands: dict[str, Action], first: str = "new-game") -> Form:
    """List those of the `commands` that can be given now, by menu and with their keys."""
    values, options = {"name": first}, []
    for title, sections in MENUS.items():
        options.append(Option(None, title, closed=True))
        for name, own in (pair for section in sections for pair in section.items()):
            if name in commands and name != "keys" and own.possible(desk):
                is_on = getattr(desk.settings, own.switch, False)
                label = _ticked(own.label, is_on) if own.switch else own.label
                options.append(Option(name, label, key=shown_key(name)))

    def run() -> Form | None:
        commands[name := values["name"]]()
        return menu(desk, commands, name) if COMMANDS[name].switch else None

    field = Field("name", "Command", options)
    return Form("Keys and commands", (), {"Close": None, "Do it": run}, lambda: [field], values)


_KEYS = {
    "Arrows, HJKL": "Move; or click a cell",
    "Shift+arrows": "Select several cells; or drag",
    "1 to 9": "Write with the pen; Space changes the pen",
    "Shift+digit": "Make a note; or right-click the pad",
    "Shift+A to G": "Short for 10 to 16, on a large board",
    "Enter": "Enter a lone note, or select a digit's cells; or double-click",
    "PgDn, PgUp": "Read on in a long message",
    "Esc": "Back to one cell; stop waiting",
    "Ctrl+Z": "Pause, and go to the shell",
    "k": "Every other command, with its key",
}
_SIGNS = {
    "Bold digit": "A given",
    "¹²³  ₁₂₃  …": "Notes, centre marks, and more of them in the side panel",
    "ᵃᵇᶜ  abc": "The same for 10, 11, 12",
    **{f"5{mark.sign}": word.capitalize() for mark, word in readout.MARKS.items()},
    **board.SIGNS,
    "In a chain": "A true note is in reverse, and a false one is underlined",
    "Struck note": "The hint removes it, or the feedback marks it",
    "5 (3)": "On the pad: three more 5s to place",
    "Open cells": "A cage, with its sum on the line above it",
    "(5) ═ →": "A bulb or a ring, and the way that its line or arrow goes",
}


def help_page(number: int = 0) -> Form:
    """Return a page of the help: the lessons for a newcomer, then the keys and the signs."""
    pages: list[tuple[str, Iterable[str], Scene | None]] = [*lessons()]
    for title, rows in {"Keys": _KEYS, "Signs": _SIGNS}.items():
        pages.append((title, [f"{key:<12}\t{meaning}" for key, meaning in rows.items()], None))
    title, texts, scene = pages[number % len(pages)]
    turns = {"Keys": -2, "Signs": -1, "Previous": number - 1, "Next": number + 1}
    buttons = {"Close": None, **{label: partial(help_page, to) for label, to in turns.items()}}
    return Form(f"How to play: {title}", [*map(Paragraph, texts)], buttons, scene=scene)


class Dailies(Dialog):
    """A calendar of each level's days. Arrows choose a day, and a second click on one plays it."""

    MORE_KEYS: ClassVar[list[Key]] = [
        ("Tab", "Level", "move('shift', 1)"),
        ("Shift+Tab", "", "move('shift', -1)"),
        ("PageUp", "Earlier", "move('turn', -1)"),
        ("PageDown", "Later", "move('turn', 1)"),
        *((key, "", f"move('step', {days})") for key, days in _DAYS_BY_KEY.items()),
    ]

    def __init__(self, desk: Desk) -> None:
        days = self._days = Calendar(desk.lobby)
        buttons = {"Cancel": None, "Play": lambda: desk.daily(days.kind, days.day)}
        super().__init__(desk, Form("Daily puzzles", (), buttons))
        self.call_after_refresh(self.action_move, "step", 0)

    def action_move(self, how: str, way: int) -> None:
        """Shift to another level, `turn` some months or `step` some days, and draw the month."""
        days, palette, kinds = self._days, self.palette, Text()
        if how == "shift":
            days.choose(days.kinds[(days.kinds.index(days.kind) + way) % len(days.kinds)])
        else:
            getattr(days, how)(way)
        for away, kind in enumerate(days.kinds, -days.kinds.index(days.kind)):
            ink = palette("faint") if away else palette("accent", reverse=True)
            kinds.append(f" {kind.capitalize()} ", ink + does(f"move('shift', {away})"))
        lines = [
            kinds,
            Text(f"{days.streak}\n"),
            Text(f"{days.day:%B %Y}".center(35), "bold"),
            Text("".join(f" {name[:3]:<4}" for name in calendar.day_abbr), palette("faint")),
            *(Text().join(map(self._day, week)) for week in days.weeks()),
            Text(days.about(days.day), "bold"),
            Text(DAY_LEGEND, palette("faint")),
        ]
        self.text.show(Text("\n").join(lines))

    def _day(self, day: datetime.date | None) -> Text:
        days = self._days
        game = days.games.get(day) if day else None
        text = f"{day.day:>3}{day_sign(game):<2}" if day else " " * 5
        if not day or day > days.today:
            return Text(text, self.palette("thick", dim=True))
        way = (day - days.day).days
        ink = self.palette("text" if not game else "good" if game.won else "hint", reverse=not way)
        return Text(text, ink + does(f"move('step', {way})" if way else "press(-1)"))
