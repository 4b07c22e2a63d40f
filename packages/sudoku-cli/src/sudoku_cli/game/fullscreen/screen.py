"""The game's screen. It hands keys and clicks to the desk, and paints its scene and words."""

from __future__ import annotations

from itertools import zip_longest
from string import ascii_letters
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from sudoku_cli.game.fullscreen import board, keys, layout, panel
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_cli.game.fullscreen.panel import Label, Words
from sudoku_core import Shape
from sudoku_core.desk import COMMANDS, Desk, Paragraph, scene_of
from sudoku_core.desk.forms import Action
from sudoku_core.drawing import Scene
from sudoku_core.play import Pen

_STEPS = {"left,H": (0, -1), "down,J": (1, 0), "up,K": (-1, 0), "right,L": (0, 1)}
_TICK_SECONDS, _FRAME_SECONDS = 0.5, 0.04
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
        self._lines: list[board.Row] = []
        self._shown: object = None
        self._dragging = False

    def show(self, scene: Scene, palette: Palette) -> None:
        if (scene, self.measure, palette) == self._shown:
            return
        self._shown = scene, self.measure, palette
        lines = board.draw(scene, self.measure, palette)
        old, self._lines = self._lines, lines
        changed = [y for y, (was, now) in enumerate(zip_longest(old, lines)) if was != now]
        if changed:
            self.refresh(*(Region(0, y, self.measure.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        line = Segment.simplify(self._lines[y] if y < len(self._lines) else [])
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        desk, cell = self._desk, self.measure.cell_at(event.x, event.y)
        self._dragging = desk.writable and event.button == _LEFT_BUTTON
        if not cell or desk.empty:
            return
        if event.button == _LEFT_BUTTON:
            desk.click(cell, extend=event.shift or event.ctrl)
        elif (place := self.measure.note_at(event.x, event.y)) or desk.digit:
            desk.right_click(cell, place)
        else:
            desk.select(cell)
            desk.say("To note a digit here, right-click it on the pad.")

    def on_click(self, event: events.Click) -> None:
        desk, cell = self._desk, self.measure.cell_at(event.x, event.y)
        has_written = event.button != _LEFT_BUTTON or (desk.settings.digit_first and desk.digit)
        if cell and event.chain == 2 and not has_written:
            desk.double_click(cell)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell, cursor = self.measure.cell_at(event.x, event.y), self._desk.selection.cursor
        if self._dragging and event.button == _LEFT_BUTTON and cell and cell != cursor:
            self._desk.step(cell.row - cursor.row, cell.col - cursor.col, extend=True)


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
        *(Binding(names, f"step{way}") for names, way in _STEPS.items()),
        *(Binding(f"shift+{names[:-2]}", f"step{(*way, True)}") for names, way in _STEPS.items()),
        Binding("pagedown", "read_on(1)"),
        Binding("pageup", "read_on(-1)"),
        Binding("escape", "escape"),
    ]

    def __init__(self, desk: Desk, commands: dict[str, Action]) -> None:
        super().__init__()
        self.desk, self._commands = desk, commands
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
        return Palette.named(self.desk.settings.theme)

    def compose(self) -> ComposeResult:
        yield from (self._game, self._notice)

    def on_mount(self) -> None:
        self.desk.changed, self.desk.after_painting = self.draw, self.call_after_refresh
        self.set_interval(_TICK_SECONDS, self._tick)
        self.set_interval(_FRAME_SECONDS, self._collect)
        self.draw()

    # Keys and clicks

    def on_paste(self, event: events.Paste) -> None:
        from sudoku_core.desk.opening import paste

        paste(self.desk, event.text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._button = event.button

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _turn_the_wheel(self, event: events.MouseEvent) -> None:
        if self.desk.study:
            self.action_step(1 if isinstance(event, events.MouseScrollDown) else -1, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "letter":  # on a large board only capitals write, so no command is lost
            letter = str(parameters[0])
            return self.desk.writes(letter.upper() if self.desk.pen is Pen.LETTER else letter)
        if action != "command":
            return self._fit is not None
        name = str(parameters[0])
        is_open = name in self._commands and COMMANDS[name].possible(self.desk)
        return is_open and (self._fit is not None or name == "quit")

    def action_command(self, name: str) -> None:
        self._commands[name]()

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
                self._commands["rules"]()  # a setter's rules come first, and have no room here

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
        desk, words = self.desk, panel.news(self.desk)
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
        more = [("PgDn", "more", "read_on(1)")] * (self.words.scroll_y < self.words.max_scroll_y)
        offered, width = [*more, *panel.offered(self.desk)], self._fit.width if self._fit else 0
        self._keys.show(panel.key_line(offered, width, self.palette))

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
