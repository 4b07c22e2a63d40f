"""The application, which takes over the terminal and gives it back, and the game's screen."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from string import ascii_letters
from typing import TYPE_CHECKING, ClassVar

import click
import lazy_loader
from rich.segment import Segment
from rich.text import Text
from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.filter import LineFilter, NoColor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from sudoku_cli.game.fullscreen import board, panel
from sudoku_cli.game.fullscreen.board import Palette
from sudoku_cli.game.fullscreen.panel import Label, Words
from sudoku_cli.game.readout import farewell
from sudoku_cli.output import warn
from sudoku_core import Shape
from sudoku_core.desk import COMMANDS, Desk, Form, Paragraph, actions, scene_of
from sudoku_core.desk.dialogs import leave
from sudoku_core.desk.forms import Action
from sudoku_core.play import Pen

if TYPE_CHECKING:
    from sudoku_cli.game.fullscreen import dialogs
else:  # loaded at its first use, which keeps the start short
    dialogs = lazy_loader.load(f"{__package__}.dialogs", suppress_warning=True)

_INTERRUPTED = 128 + signal.SIGINT
_GRACE_SECONDS = 3.0
_STDOUT, _STDERR = 1, 2  # while Textual runs, `sys` holds stand-ins for these
_HAS_JOB_CONTROL = hasattr(signal, "SIGTSTP")
_STEPS = {"left,H": (0, -1), "down,J": (1, 0), "up,K": (-1, 0), "right,L": (0, 1)}
_TICK_SECONDS, _FRAME_SECONDS = 0.5, 0.04
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
_STEPS_LISTED = 5
_ROOMY = 19, 30  # with so many lines the pad is spaced: without the words, and with them
_NOT_DRAWN = Paragraph("A larger terminal would show this puzzle's rules on the board.", "faint")


class SudokuApp(App[None], inherit_bindings=False):
    """The full-screen game."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+\N{CYRILLIC SMALL LETTER ES}", "interrupt", show=False, priority=True),
        Binding("ctrl+z,ctrl+\N{CYRILLIC SMALL LETTER YA}", "stop", show=False, priority=True),
    ]

    def __init__(self, desk: Desk) -> None:
        if os.environ.get("NO_COLOR") == "":  # which means unset, though not to Textual
            del os.environ["NO_COLOR"]
        super().__init__()
        self._desk, self._suspended, self.animation_level = desk, False, "none"
        desk.show = self._show
        own: dict[str, Action] = {
            "daily": lambda: self.push_screen(dialogs.Dailies(desk)),
            "back-up": lambda: self._show(dialogs.back_up(desk)),
            "help": lambda: self._show(dialogs.help_page()),
            "keys": lambda: self._show(dialogs.menu(desk, commands)),
            "quit": self.leave,
        }
        commands: dict[str, Action] = actions(desk, own)
        self.game = GameScreen(desk, commands)
        for dark in (True, False):
            self.register_theme(Palette(dark).theme)
        self.theme = self.game.palette.theme.name

    def play(self) -> int:
        """Play until the player leaves, and return the exit status."""
        try:
            self.run()
        finally:
            self._desk.changed = lambda: None
            for warning in self.game.warned:  # again, where they can be copied
                warn(warning)
        if not (self.return_code or self._desk.unsaved()) and farewell(self._desk):
            click.echo(farewell(self._desk))
        return self.return_code or 0

    def get_default_screen(self) -> GameScreen:
        return self.game

    def _show(self, form: Form) -> None:
        self.push_screen(dialogs.Dialog(self._desk, form))

    def leave(self, status: int = 0) -> None:
        """End the game, unless there are unsaved moves and the player would rather not."""
        end = partial(self.exit, return_code=status)
        leave(self._desk, end, lambda: dialogs.back_up(self._desk, end))

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual would paint in greys. NO_COLOR asks for the terminal's own two colours.
        return [NoColor()] if self.no_color else super().get_line_filters()

    def action_interrupt(self) -> None:
        if self.screen is self.game:
            self.leave(_INTERRUPTED)
        else:  # so a second Ctrl+C always ends the program
            self.exit(return_code=_INTERRUPTED)

    def on_mount(self) -> None:
        if _HAS_JOB_CONTROL and not self.is_headless:
            # Textual's own handlers neither pause nor repaint, and take any SIGCONT for theirs.
            loop = asyncio.get_running_loop()
            signal.signal(signal.SIGCONT, signal.SIG_DFL)
            signal.signal(signal.SIGTSTP, lambda *_: loop.call_soon_threadsafe(self.action_stop))

    def action_stop(self) -> None:
        """Stop the whole job, as Ctrl-Z does, until the shell brings it to the foreground again."""
        self._desk.set_paused(True)
        if _HAS_JOB_CONTROL and not self.is_headless:
            with self.suspend():
                self._suspended, handler = True, signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.killpg(0, signal.SIGTSTP)
                with suppress(OSError):  # there is no controlling terminal
                    while os.tcgetpgrp(_STDERR) != os.getpgrp():
                        os.killpg(0, signal.SIGSTOP)
                signal.signal(signal.SIGTSTP, handler)
                self._suspended = False
            self.screen.refresh(layout=True)

    def end(self, status: int) -> None:
        """Ask the game to end. A signal can come in the middle of a move, which is finished."""
        if self._suspended:  # the game is saved, and the terminal is the shell's to keep
            os._exit(status)
        if not os.isatty(_STDERR):  # the terminal has hung up
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, _STDOUT)
            os.dup2(nowhere, _STDERR)
        # Textual waits for ever if its last write has failed. Moves and clock are saved already.
        backstop = threading.Timer(_GRACE_SECONDS, os._exit, [status])
        backstop.daemon = True
        backstop.start()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # the terminal is not ours yet, or no longer
            sys.exit(status)
        loop.call_soon_threadsafe(lambda: self.exit(return_code=status))


class BoardView(Widget):
    """The board. It repaints only the lines that change."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.measure = board.Measure(Shape(), 3, 1)
        self._lines: list[board.Row] = []
        self._shown: object = None
        self._dragging = False

    def show(self, palette: Palette) -> None:
        scene = scene_of(self._desk)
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
    """Hands keys and clicks to the desk, and paints its scene and words.

    Long words, such as a chain's, take the pad's place until another cell is selected.
    """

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
        *(Binding(key, f"digit{number}") for key, number in panel.digit_keys().items()),
        *(
            Binding(panel.bound(*panel.chords(name)), f"command({name!r})")
            for name in COMMANDS
            if panel.chords(name)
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
        self._fit: panel.Layout | None = None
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
        if (fit := panel.fit(shape, columns, lines)) != self._fit or not fit:
            self._lay_out(fit, panel.least_for(board.measures(shape)[-1]))
        if not fit:
            return
        self.board.show(palette)
        self._draw_words(fit, palette)
        if desk.games_taken != self._games_seen:
            self._games_seen = desk.games_taken
            if desk.writable and desk.view.shape.prose and not desk.view.moved and fit.below:
                self._commands["rules"]()  # a setter's rules come first, and have no room here

    def _lay_out(self, fit: panel.Layout | None, least: panel.Layout) -> None:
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

    def _draw_words(self, fit: panel.Layout, palette: Palette) -> None:
        desk, words = self.desk, panel.news(self.desk)
        if desk.writable and board.figures_of(fit.board.shape) and not fit.board.ruled:
            words.append(_NOT_DRAWN)
        wide, narrow = fit.width - 2, fit.panel_width - 1
        text = panel.prose(words, palette, "\n")
        if is_long := len(text.wrap(self.app.console, wide)) > fit.below:
            text = panel.prose(words, palette, "  ")
            is_long = len(text.wrap(self.app.console, wide)) > fit.below
        is_long = is_long if fit.below else desk.walk is not None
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
        is_cut = self.words.scroll_y < self.words.max_scroll_y
        more = [("PgDn", "more", "read_on(1)")] if is_cut else []
        offered, width = [*more, *panel.offered(self.desk)], self._fit.width if self._fit else 0
        self._keys.show(panel.key_line(offered, width, self.palette))

    def _tick(self) -> None:
        self.desk.tick()
        self._heading.show(panel.heading(self.desk, self.palette))
        self._draw_keys()

    def _collect(self) -> None:
        was, self._was_celebrating = self._was_celebrating, self.desk.celebration is not None
        if not self.desk.collect() and (was or self._was_celebrating):
            self.draw()
