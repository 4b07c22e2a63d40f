"""Textual's side of the game: hands events to the table, paints its lines, and keeps time."""

from __future__ import annotations

from itertools import zip_longest

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sudoku_cli.game.fullscreen.lines import Line
from sudoku_cli.game.fullscreen.table import Table

_TICK_SECONDS = 0.5
_FRAME_SECONDS = 0.04
_DOUBLE_CLICK_SECONDS = 0.4
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3


class GameScreen(Widget, can_focus=True):
    """Fills the terminal, and repaints only the lines that change."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "GameScreen { width: 100%; height: 100%; }"

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._lines: list[Line] = []
        self._last_click: events.MouseDown | None = None
        self.auto_links = False

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)
        self.set_interval(_FRAME_SECONDS, self._collect)
        self.focus()
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def on_key(self, event: events.Key) -> None:
        named = event.key == "space" or not event.is_printable
        event.stop()
        self._table.press(event.key if named else event.character or event.key)
        self.draw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        last, self._last_click = self._last_click, event
        if event.button == _RIGHT_BUTTON:
            self._table.right_click(event.x, event.y)
        elif event.button == _LEFT_BUTTON:
            same = last is not None and (last.offset, last.button) == (event.offset, event.button)
            double = bool(last and same and event.time - last.time < _DOUBLE_CLICK_SECONDS)
            self._last_click = None if double else event
            self._table.click(event.x, event.y, extend=event.shift or event.ctrl, double=double)
        self.draw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == _LEFT_BUTTON:
            self._table.drag(event.x, event.y)
            self.draw()

    def on_mouse_scroll_down(self) -> None:
        self._table.scroll(1)
        self.draw()

    def on_mouse_scroll_up(self) -> None:
        self._table.scroll(-1)
        self.draw()

    def draw(self) -> None:
        columns, height = self.app.size
        self.app.theme = self._table.palette.theme.name
        old, self._lines = self._lines, self._table.lines(columns, height)
        changed = [y for y, pair in enumerate(zip_longest(old, self._lines)) if pair[0] != pair[1]]
        if changed:
            self.refresh(*(Region(0, y, columns, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _tick(self) -> None:
        self._table.desk.tick()
        self.draw()

    def _collect(self) -> None:
        if self._table.desk.collect() or self._table.celebrating:
            self.draw()
