"""The kinds of dialog: a list to choose from, a text to read, and a line to type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.lines import (
    BOLD,
    Line,
    beside,
    button,
    fitted,
    length,
    piece,
    styled,
    wrapped,
)
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import OptionError, sentence

Action = Callable[[], object]
"""Does something. If it returns a dialog, that is shown."""

Picture = Callable[[int, int, Palette], list[Line]]
"""Draws something within a width and a height."""

_PAGE = 10
_LEAPS = {"pageup": -_PAGE, "pagedown": _PAGE, "home": -(10**9), "end": 10**9}
_SCROLLS = {"up": -1, "k": -1, "down": 1, "j": 1, **_LEAPS}
_NARROWEST_LIST = 32  # beside a picture
_LONGEST_ANSWER = 200


class Choice(NamedTuple):
    """A line of a list, what choosing it does, and a key that chooses it at once.

    A `heading` stands above it, and its `picture` beside the list while the cursor is on it.
    """

    label: str
    do: Action
    detail: str = ""
    key: str = ""
    heading: str = ""
    picture: Picture | None = None


class Dialog:
    """A frame with a title, and at its foot some keys. Esc does what `back` says, or closes it."""

    width = 70
    takes_text = False

    def __init__(self, title: str, foot: Sequence[Choice] = (), back: Action | None = None) -> None:
        self.title = title
        self.foot = [*foot, Choice("back" if back else "close", back or _close, key="escape")]
        self._top = 0

    def press(self, key: str) -> object:
        """Take a key. Return this dialog to stay, another to go on to it, or None to close."""
        for choice in self.foot:
            if choice.key == key:
                return choice.do()
        self._top += _SCROLLS.get(key, _PAGE if key == "space" else 0)
        return self

    def body(self, width: int, height: int, palette: Palette) -> list[Line]:
        """Return what is inside the frame. If it is higher than `height`, it scrolls."""
        raise NotImplementedError

    def lines(self, columns: int, lines: int, palette: Palette) -> list[Line]:
        width, height = max(min(self.width, columns) - 4, 1), max(lines - 2, 1)
        body, edge = self.body(width, height, palette), Style(color=palette.accent)
        self._top = max(0, min(self._top, len(body) - height))
        shown = body[self._top : self._top + height]
        if len(body) + 2 <= height:
            shown = [[], *shown, []]
        keys: Line = []
        for choice in self.foot:
            keys += key_button(choice.key, choice.label, palette)
        more = "↑" * (self._top > 0) + "↓" * (self._top + height < len(body))
        title = [piece(f" {self.title} ", BOLD)]
        return [
            _edge("╭╮", title, width, edge),
            *([Segment("│ ", edge), *fitted(line, width), Segment(" │", edge)] for line in shown),
            _edge("╰╯", [Segment(f" {more} more ", edge), *keys] if more else keys, width, edge),
        ]


class Chooser(Dialog):
    """A list of choices, with the cursor on the `current` one."""

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        current: int = 0,
        foot: Sequence[Choice] = (),
        back: Action | None = None,
    ) -> None:
        chosen = Choice("choose", lambda: self.choices[self.current].do(), key="enter")
        super().__init__(title, [chosen, *foot], back)
        self.choices, self.current = choices, max(0, min(current, len(choices) - 1))
        self._first = 0
        if any(choice.picture for choice in choices):
            self.width = 80

    def press(self, key: str) -> object:
        for number, choice in enumerate(self.choices):
            if key in (choice.key, f"#{number}"):
                return choice.do()
        if key in _SCROLLS:
            self.current = max(0, min(self.current + _SCROLLS[key], len(self.choices) - 1))
            return self
        return super().press("enter" if key == "space" else key)

    def body(self, width: int, height: int, palette: Palette) -> list[Line]:
        draw = self.choices[self.current].picture
        picture = draw(width - _NARROWEST_LIST - 2, height, palette) if draw else []
        if picture:
            width -= max(map(length, picture)) + 2
        lines: list[Line] = []
        for number, choice in enumerate(self.choices):
            start = len(lines)
            if choice.heading:
                lines += [*[[]] * bool(lines), [piece(choice.heading, Style(color=palette.muted))]]
            lines += self._entry(number, width, palette)
            if number == self.current:
                self._first = min(max(self._first, len(lines) - height), start)
            if len(lines) > self._first + height and number >= self.current:
                break  # the rest is out of sight
        self._top = self._first
        return beside(lines, width + 2, [*[[]] * self._first, *picture]) if picture else lines

    def _entry(self, number: int, width: int, palette: Palette) -> list[Line]:
        choice, current = self.choices[number], number == self.current
        keyed = any(choice.key for choice in self.choices)
        key = [
            Segment(f"{key_name(choice.key):<3}", Style(color=palette.accent, bold=True))
        ] * keyed
        label = [Segment("› " if current else "  "), *key, piece(choice.label)]  # noqa: RUF001
        cursor = Style(color=palette.accent, bold=True, reverse=True) if current else None
        muted = Style(color=palette.muted)
        details = wrapped([piece(choice.detail, muted)], width - 4) if choice.detail else []
        lines = [styled(fitted(label, width), over=cursor), *beside([], 4, details)]
        return [styled(line, button(f"#{number}")) for line in lines]


class Report(Dialog):
    """Paragraphs to read."""

    def __init__(self, title: str, prose: Picture, foot: Sequence[Choice] = ()) -> None:
        super().__init__(title, foot)
        self._prose = prose

    def press(self, key: str) -> object:
        return None if key == "enter" else super().press(key)

    def body(self, width: int, height: int, palette: Palette) -> list[Line]:
        return self._prose(width, height, palette)


class Prompt(Dialog):
    """A question, and a line for its answer. If `take` raises `OptionError`, it says why."""

    takes_text = True

    def __init__(self, title: str, ask: str, take: Callable[[str], object], back: Action) -> None:
        super().__init__(title, [Choice("set", self._answer, key="enter")], back)
        self._ask, self._take = ask, take
        self._typed = self._refusal = ""

    def press(self, key: str) -> object:
        key = " " if key == "space" else key
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif len(key) == 1:
            self._typed = (self._typed + key)[:_LONGEST_ANSWER]
        return super().press(key)

    def body(self, width: int, height: int, palette: Palette) -> list[Line]:
        answer = [piece(f"> {self._typed}", BOLD), Segment("_", Style(color=palette.accent))]
        refusal = [piece(self._refusal, Style(color=palette.bad))]
        texts: list[Line] = [[piece(self._ask)], [], answer, refusal]
        return [line for text in texts for line in wrapped(text, width)]

    def _answer(self) -> object:
        try:
            return self._take(self._typed)
        except OptionError as error:
            self._typed, self._refusal = "", sentence(error)
            return self


def key_name(key: str) -> str:
    arrows = {"left": "←", "right": "→", "down": "↓"}
    names = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", **arrows}
    return names.get(key, key.title() if len(key) > 1 else key)


def key_button(key: str, label: str, palette: Palette) -> Line:
    """Name a key and what it does. A click on either does it."""
    return [
        Segment(f" {key_name(key)}", Style(color=palette.accent, bold=True) + button(key)),
        Segment(f" {label} ", Style(color=palette.muted) + button(key)),
    ]


def _close() -> None:
    """Do nothing, and so leave no dialog."""


def _edge(corners: str, text: Line, width: int, style: Style) -> Line:
    text = fitted(text, min(length(text), width))
    rest = "─" * (width + 1 - length(text))
    return [Segment(f"{corners[0]}─", style), *text, Segment(f"{rest}{corners[1]}", style)]
