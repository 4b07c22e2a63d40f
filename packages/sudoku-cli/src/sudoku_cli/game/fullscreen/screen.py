"""The game's screen: lays out the parts, takes keys and clicks, and keeps time."""

from __future__ import annotations

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.screen import Screen
from textual.widgets import Static

from sudoku_cli.game.fullscreen import keys, layout, menus, panels
from sudoku_cli.game.fullscreen.board import BoardPicture
from sudoku_cli.game.fullscreen.canvas import Canvas, Line
from sudoku_cli.game.fullscreen.dialogs import Dialog
from sudoku_cli.game.fullscreen.palette import palette_for
from sudoku_core.desk import Desk, scene_of
from sudoku_core.play import Review

_TICK_SECONDS = 0.5
_COLLECT_SECONDS = 0.03


class GameScreen(Screen[None]):
    """Draws a desk."""

    ALLOW_SELECT = False
    DEFAULT_CSS = f"""
    GameScreen {{ align: center middle; overflow: hidden; }}
    #game, #body {{ width: auto; }}
    #side {{ margin-left: {layout.GAP}; }}
    #too-small {{ text-align: center; }}
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._actions = keys.actions(desk, self._leave) | {"space": self._turn_page}
        self._fit: layout.Layout | None = None
        self._said: list[Line] = []
        self._page = 0
        self._dragging = False
        self._review_shown: Review | None = None

    def compose(self) -> ComposeResult:
        body = HorizontalGroup(Canvas("board"), Canvas("side"), id="body")
        yield VerticalGroup(Canvas("heading"), body, Canvas("messages"), Canvas("keys"), id="game")
        yield Static(id="too-small", markup=False)

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, lambda: self.act(self._desk.tick))
        self.set_interval(_COLLECT_SECONDS, self._collect)
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_key(self, event: events.Key) -> None:
        named = event.key == "space" or not event.is_printable
        key = event.key if named else event.character
        if key in self._actions and self.is_active and (self._fit or key == "q"):
            event.stop()
            self.act(self._actions[key])

    def on_canvas_pressed(self, event: Canvas.Pressed) -> None:
        self.act(self._actions[event.key])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragging = self._point(event, extend=event.shift or event.ctrl)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging and event.button:
            self._point(event, extend=True)

    def on_mouse_up(self) -> None:
        self._dragging = False

    def act(self, action: keys.Action | None) -> None:
        """Do something, show the dialog that it gives, if any, and redraw."""
        if action and isinstance(dialog := action(), Dialog):
            self.app.push_screen(dialog, self.act)
        self._draw()

    def _point(self, event: events.MouseEvent, extend: bool) -> bool:
        """Select the cell under the mouse, and say whether there is one."""
        x, y = event.screen_offset - self.query_one("#board").region.offset
        if not (self._fit and (cell := self._fit.cell_at(x, y))):
            return False
        paused = self._desk.view.paused
        self.act(lambda: self._desk.click(cell, extend))
        return not paused

    def _leave(self) -> None:
        self.app.exit()

    def _turn_page(self) -> None:
        self._page += 1

    def _collect(self) -> None:
        if self._desk.collect():
            self._draw()
        if self._desk.review and self._desk.review is not self._review_shown and self.is_active:
            self._review_shown = self._desk.review
            self.act(lambda: menus.result(self._desk, self._leave))

    def _draw(self) -> None:
        if not self.query("#keys"):  # the app is closing
            return
        desk, (columns, lines) = self._desk, self.app.size
        palette = palette_for(desk.lobby.choices.theme)
        self.app.theme = palette.theme.name
        fit = self._make_room(columns, lines)
        if fit is None:
            return
        width = fit.text_width(columns)
        if (said := panels.messages(desk, width, palette)) != self._said:
            self._said, self._page = said, 0
        pages = panels.paged(said, fit.message_lines)
        page = self._page % len(pages)
        board = BoardPicture(scene_of(desk), fit, palette, self.app.no_color)
        parts = {
            "heading": ([panels.heading(desk, width, palette)], width),
            "board": (board.lines(), fit.board_width),
            "side": (panels.side(desk, palette), layout.PANEL_WIDTH),
            "messages": (pages[page], width),
            "keys": ([panels.keys(desk, width, palette, page, len(pages))], width),
        }
        for name, picture in parts.items():
            self.query_one(f"#{name}", Canvas).show(*picture)

    def _make_room(self, columns: int, lines: int) -> layout.Layout | None:
        """Fit the game to the terminal. While it cannot be seen, its clock stands still."""
        desk = self._desk
        fit = self._fit = layout.fit(desk.view.shape, columns, lines)
        notice = self.query_one("#too-small", Static)
        notice.display, self.query_one("#game").display = not fit, bool(fit)
        desk.set_away(not fit)
        if not fit:
            least = layout.smallest(desk.view.shape)
            notice.update(
                f"The terminal is too small: {columns}x{lines}.\n"
                f"This game needs {least.width}x{least.height}.\n"
                "Enlarge it, or press q and use --plain."
            )
        return fit
