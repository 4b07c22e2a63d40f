"""The two kinds of dialog: a list to choose from, and a text to read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from sudoku_core import printable

# Every text is wrapped in `Content`, since Textual reads a bare string as markup.


class Choice(NamedTuple):
    """A line of a list, what choosing it does, and a key that chooses it at once."""

    label: str
    do: Callable[[], object]
    detail: str = ""
    key: str = ""


class Dialog(ModalScreen[Callable[[], object] | None]):
    """Ends with what to do next, or with None on Esc or a click outside."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;

        & > OptionList, & > VerticalScroll {
            width: 66;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 1 2;
            background: $background;
            border: round $primary;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
            scrollbar-size-vertical: 1;
            &:focus { background-tint: transparent; border: round $primary; }
        }
        & > OptionList > .option-list--option { padding: 0 1; }
        & > OptionList > .option-list--option-highlighted { text-style: none; }
    }
    Dialog > OptionList:nocolor > .option-list--option-highlighted {
        text-style: bold underline !important;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave")]

    def __init__(self, title: str, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._heading = Content(printable(title))
        self._choices = choices

    def action_leave(self) -> None:
        self.finish(None)

    def finish(self, choice: Choice | None) -> None:
        if self.is_active:  # a second key may be on its way already
            self.dismiss(choice.do if choice else None)

    def on_key(self, event: events.Key) -> None:
        for choice in self._choices:
            if choice.key and choice.key == event.character:
                event.stop()
                self.finish(choice)

    def on_click(self, event: events.Click) -> None:
        if not self.children[0].region.contains_point(event.screen_offset):
            self.finish(None)


class _List(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]


class Chooser(Dialog):
    """A list of choices, with the cursor on the `current` one."""

    def __init__(self, title: str, choices: Sequence[Choice], current: int = 0) -> None:
        super().__init__(title, choices)
        self._current = current

    def compose(self) -> ComposeResult:
        prompts: list[Content | None] = []
        for choice in self._choices:
            prompts += [None, _prompt(choice)] if prompts and choice.detail else [_prompt(choice)]
        options = _List(*prompts)  # None draws a line
        options.border_title = self._heading
        options.border_subtitle = "Enter chooses · Esc closes"
        yield options

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._current

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._choices[event.option_index])


class _Page(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down"),
        Binding("k", "scroll_up"),
        Binding("space", "page_down"),
        Binding("enter", "screen.leave"),
    ]


class Report(Dialog):
    """Lines to read. The keys of its choices are named at its foot."""

    def __init__(self, title: str, lines: Sequence[str], choices: Sequence[Choice] = ()) -> None:
        super().__init__(title, choices)
        self._lines = lines

    def compose(self) -> ComposeResult:
        page = _Page(Static(Content("\n".join(map(printable, self._lines)))))
        page.border_title = self._heading
        keys = (f"{choice.key} {choice.label}" for choice in self._choices)
        page.border_subtitle = " · ".join([*keys, "Esc closes"])
        yield page


def _prompt(choice: Choice) -> Content:
    label = printable(choice.label)
    if choice.detail:
        return Content.assemble((label, "bold"), f"\n{printable(choice.detail)}")
    return Content.assemble((f"{choice.key:<3}", "bold"), label) if choice.key else Content(label)
