"""A widget that shows ready-made lines. Text reaches it as segments, so none is read as markup."""

from __future__ import annotations

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

Line = list[Segment]


def button(key: str) -> Style:
    """Return a style that makes a click on its text do what a key does."""
    return Style.from_meta({"key": key})


class Canvas(Widget):
    """Takes the size of its lines, and repaints only when they change."""

    ALLOW_SELECT = False

    class Pressed(Message):
        """A `button` was clicked."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self._lines: list[Line] = []

    def show(self, lines: list[Line], width: int) -> None:
        self.styles.width, self.styles.height = width, len(lines)
        if lines != self._lines:
            self._lines = lines
            self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.post_message(self.Pressed(key))
