"""The game's screen. It hands keys and clicks to the desk, and paints its scene and words."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pkgutil import resolve_name
from string import ascii_letters
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from sudoku_cli.game.fullscreen import board, keys, layout, panel
from sudoku_cli.game.fullscreen.palette import Palette, palette_for
from sudoku_core import Shape
from sudoku_core.desk import COMMANDS, Desk, Paragraph, actions, scene_of
from sudoku_core.drawing import Scene
from sudoku_core.play import Pen
from sudoku_core.session import Lobby

# The commands that the desk leaves to its frontend, and the dialog for each.
_DIALOGS = {
    "new-game": "new_game",
    "daily": "Dailies",
    "unfinished": "unfinished",
    "back-up": "back_up",
    "rules": "rules",
    "score": "score",
    "modes": "modes",
    "theme": "themes",
    "help": "Help",
    "keys": "menu",
}
_STEPS = {
    ("left", "H"): (0, -1),
    ("down", "J"): (1, 0),
    ("up", "K"): (-1, 0),
    ("right", "L"): (0, 1),
}
_TICK_SECONDS, _FRAME_SECONDS, _DOUBLE_CLICK_SECONDS = 0.5, 0.04, 0.4
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
_STEPS_LISTED = 5
_ROOMY = 19, 30  # with so many lines the pad is spaced: without the words, and with them
_NOT_DRAWN = Paragraph("A larger terminal would show this puzzle's rules on the board.", "faint")


class BoardView(Widget):
    """The board. It repaints only the lines that change."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.measure = layout.Measure(Shape(), 3, 1)
        self._lines: list[board.Line] = []
        self._shown: object = None
        self._last_click: events.MouseDown | None = None
        self._dragging = False

    def show(self, scene: Scene, palette: Palette) -> None:
        if (scene, self.measure, palette) == self._shown:
            return
        self._shown = scene, self.measure, palette
        lines = board.draw(scene, self.measure, palette, self.app.no_color)
        old, self._lines = self._lines, lines
        changed = [y for y, (was, now) in enumerate(zip_longest(old, lines)) if was != now]
        if changed:
            self.refresh(*(Region(0, y, self.measure.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        line = Segment.simplify(self._lines[y] if y < len(self._lines) else [])
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        desk, cell = self._desk, self.measure.cell_at(event.x, event.y)
        last, self._last_click, self._dragging = self._last_click, event, False
        if not cell or desk.empty:
            return
        is_again = last is not None and (last.offset, last.button) == (event.offset, event.button)
        if event.button == _RIGHT_BUTTON:
            if (place := self.measure.note_at(event.x, event.y)) or desk.digit:
                desk.right_click(cell, place)
            else:
                desk.select(cell)
                desk.say("To note a digit here, right-click it on the pad.")
        elif last and is_again and event.time - last.time < _DOUBLE_CLICK_SECONDS:
            self._last_click = None
            desk.double_click(cell)
        elif event.button == _LEFT_BUTTON:
            self._dragging = desk.writable
            desk.click(cell, extend=event.shift or event.ctrl)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell, cursor = self.measure.cell_at(event.x, event.y), self._desk.selection.cursor
        if self._dragging and event.button == _LEFT_BUTTON and cell and cell != cursor:
            self._desk.step(cell.row - cursor.row, cell.col - cursor.col, extend=True)

    def on_mouse_scroll_down(self) -> None:
        self._turn(1)

    def on_mouse_scroll_up(self) -> None:
        self._turn(-1)

    def _turn(self, way: int) -> None:
        if self._desk.study:
            self._desk.step(way, 0)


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
        self._label = Label()
        super().__init__(self._label, id=id)

    @property
    def text(self) -> Text:
        return self._label.text

    def show(self, text: Text, width: int) -> None:
        if self._label.show(text):
            before = text[: (panel.stressed_at(text) or 0) + 1]
            line = len(before.wrap(self.app.console, width)) - 1
            self.call_after_refresh(self.scroll_to, y=line, animate=False)


class GameScreen(Screen[None], inherit_bindings=False):
    """Long words, such as a chain's, take the pad's place until another cell is selected."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    GameScreen { align: center middle; overflow: hidden; }
    GameScreen #panel > Label { margin-bottom: 1; }
    GameScreen Words { scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    GameScreen #below { padding-left: 1; }
    GameScreen #notice { max-width: 40; }
    """
    # Digits are bindings too, since a handler of keys would overtake the bindings of earlier ones.
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(letter, f"letter({letter!r})") for letter in ascii_letters),
        *(Binding(key, f"digit{number}") for key, number in keys.digits().items()),
        *(
            Binding(keys.bound(*keys.chords(name)), f"command({name!r})")
            for name in COMMANDS
            if keys.chords(name)
        ),
        *(Binding(",".join(names), f"step{way}") for names, way in _STEPS.items()),
        *(Binding(f"shift+{names[0]}", f"step{(*way, True)}") for names, way in _STEPS.items()),
        Binding("pagedown", "read_on(1)"),
        Binding("pageup", "read_on(-1)"),
        Binding("escape", "escape"),
    ]

    def __init__(self, desk: Desk, lobby: Lobby, leave: Callable[[], object]) -> None:
        super().__init__()
        self.desk, self.lobby = desk, lobby
        own = {name: partial(self.open, dialog) for name, dialog in _DIALOGS.items()}
        self.commands = actions(desk, {**own, "quit": leave})
        self.warned: list[str] = []
        self.board = BoardView(desk)
        self._heading, self._tools, self._keys = Label(), Label(), Label()
        self._notice, self._beside, self._below = Label("notice"), Words("beside"), Words("below")
        self._panel = Vertical(self._heading, self._tools, self._beside, id="panel")
        self._top = Horizontal(self.board, self._panel)
        self._game = Vertical(self._top, self._below, self._keys)
        self.words = self._below  # where they stand now
        self._fit: layout.Layout | None = None
        self._games_seen = 0
        self._button = _LEFT_BUTTON
        self._was_celebrating = False

    @property
    def palette(self) -> Palette:
        return palette_for(self.desk.settings.theme)

    def compose(self) -> ComposeResult:
        yield from (self._game, self._notice)

    def on_mount(self) -> None:
        self.desk.changed, self.desk.show = self.draw, partial(self.open, "question")
        self.desk.after_painting = self.call_after_refresh
        self.set_interval(_TICK_SECONDS, self._tick)
        self.set_interval(_FRAME_SECONDS, self._collect)
        self.draw()

    def open(self, dialog: str, *arguments: object) -> None:
        """Show one of `dialogs`, which is imported only now: that keeps the start short."""
        make = resolve_name(f"{__package__}.dialogs:{dialog}")
        self.app.push_screen(make(self, *arguments))

    # Keys and clicks

    def on_paste(self, event: events.Paste) -> None:
        from sudoku_core.desk.opening import paste

        paste(self.desk, event.text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._button = event.button

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "letter":  # on a large board only capitals write, so no command is lost
            letter = str(parameters[0])
            return self.desk.writes(letter.upper() if self.desk.pen is Pen.LETTER else letter)
        if action != "command":
            return self._fit is not None
        name = str(parameters[0])
        is_open = name in self.commands and COMMANDS[name].possible(self.desk)
        return is_open and (self._fit is not None or name == "quit")

    def action_command(self, name: str) -> None:
        self.commands[name]()

    def action_letter(self, letter: str) -> None:
        self.desk.type_letter(letter.upper())

    def action_digit(self, digit: int, is_shifted: bool) -> None:
        self.desk.type_digit(digit, Pen.NOTE if is_shifted else None)

    def action_step(self, down: int, right: int, extend: bool = False) -> None:
        if self.desk.visible:
            self.desk.step(down, right, extend)

    def action_press(self, number: int) -> None:
        self.desk.press(number, Pen.NOTE if self._button == _RIGHT_BUTTON else None)

    def action_turn_to(self, index: int) -> None:
        self.desk.turn_to(index)

    def action_read_on(self, pages: int) -> None:
        self.words.scroll_relative(y=pages * self.words.size.height, animate=False, immediate=True)
        self._draw_keys()

    def action_escape(self) -> None:
        self.desk.escape()

    # Painting

    def on_resize(self) -> None:
        self.draw()

    def draw(self) -> None:
        """Paint everything. While the game does not fit the terminal, its clock stands still."""
        desk, palette, (columns, lines) = self.desk, self.palette, self.app.size
        self.app.theme = palette.theme.name
        self.warned += [warning for warning in desk.warnings if warning not in self.warned]
        shape = Shape() if desk.empty else desk.view.shape
        if (fit := layout.fit(shape, columns, lines)) != self._fit or not fit:
            self._lay_out(fit, layout.smallest(shape))
        if not fit:
            return
        self.board.show(scene_of(desk), palette)
        self._draw_words(fit, palette)
        if desk.games_taken != self._games_seen:
            self._games_seen = desk.games_taken
            if desk.writable and desk.view.shape.prose and not desk.view.moved and fit.below:
                self.open("rules")  # a setter's rules come first, and have no room here

    def _lay_out(self, fit: layout.Layout | None, least: layout.Layout) -> None:
        was_hidden, self._fit = self._notice.text, fit
        self._game.display = fit is not None
        notice = (
            f"The terminal is too small: {self.app.size.width}x{self.app.size.height}. "
            f"This game needs {least.width}x{least.height}. Enlarge it, or press q and use --plain."
        )
        self._notice.show(Text("" if fit else notice))
        if fit:
            self.board.measure = fit.board
            for widget, width, height in (
                (self._game, fit.width, fit.height),
                (self._top, fit.width, fit.panel_height),
                (self.board, fit.board.width + fit.gap, fit.board.height),
                (self._below, fit.width, fit.below),
            ):
                widget.styles.width, widget.styles.height = width, height
        if bool(was_hidden) == bool(fit):
            self.desk.set_away(not fit)

    def _draw_words(self, fit: layout.Layout, palette: Palette) -> None:
        desk, words = self.desk, panel.words(self.desk)
        if desk.writable and layout.figures_of(fit.board.shape) and not fit.board.ruled:
            words.append(_NOT_DRAWN)
        wide, narrow = fit.width - 2, fit.panel_width - 1
        text = panel.prose(words, palette, "\n")
        if self._height(text, wide) > fit.below:
            text = panel.prose(words, palette, "  ")
        is_long = self._height(text, wide) > fit.below if fit.below else desk.walk is not None
        is_reading = not desk.writable or (desk.reading and is_long)

        self._heading.show(panel.heading(desk, palette))
        room = fit.panel_height - 6 * (fit.board.shape.size > 9)
        tools = Text() if is_reading else panel.tools(desk, palette, room >= _ROOMY[not fit.below])
        in_panel = not fit.below or (is_reading and is_long)
        if desk.study and desk.visible:  # its list stands wherever its words do not
            width, count = (wide, fit.below) if fit.below else (narrow, _STEPS_LISTED)
            text, in_panel = panel.steps(desk.study, width, count, palette), True
            tools = Text() if fit.below else text
        elif in_panel:
            text = Text()
        self.words = self._beside if in_panel else self._below
        self._tools.show(tools)
        self._below.show(text, wide)
        self._beside.show(panel.prose(words if in_panel else (), palette), narrow)
        self.call_after_refresh(self._draw_keys)

    def _draw_keys(self) -> None:
        more = self.words.scroll_y < self.words.max_scroll_y
        if self._fit:
            self._keys.show(panel.keys(self.desk, self._fit.width, self.palette, more))

    def _height(self, text: Text, width: int) -> int:
        return len(text.wrap(self.app.console, width))

    def _tick(self) -> None:
        self.desk.tick()
        self._heading.show(panel.heading(self.desk, self.palette))
        self._draw_keys()

    def _collect(self) -> None:
        was, self._was_celebrating = self._was_celebrating, self.desk.celebration is not None
        if not self.desk.collect() and (was or self._was_celebrating):
            self.draw()
