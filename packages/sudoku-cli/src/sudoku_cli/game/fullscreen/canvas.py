"""A widget that shows ready-made lines. Text reaches it as segments, so none is read as markup."""

from __future__ import annotations

from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

Line = list[Segment]


def button(key: str) -> Style:
    """Return a style that makes a click on its text do what a key does."""
    return Style.from_meta({"key": key})


class Canvas(Widget):
    """Takes the size of its lines, and repaints only those that change."""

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
        changed = [y for y, (old, new) in enumerate(zip_longest(self._lines, lines)) if old != new]
        self._lines = lines
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.post_message(self.Pressed(key))
