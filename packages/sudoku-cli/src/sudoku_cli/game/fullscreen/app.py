"""Takes over the terminal, and gives it back however the game ends."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import click
import lazy_loader
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor

from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_cli.game.fullscreen.screen import GameScreen
from sudoku_cli.game.readout import farewell
from sudoku_cli.output import warn
from sudoku_core.desk import Desk, Form, actions
from sudoku_core.desk.dialogs import new_game, unsaved
from sudoku_core.desk.forms import Action

if TYPE_CHECKING:
    from sudoku_cli.game.fullscreen import dialogs
else:  # loaded at its first use, which keeps the start short
    dialogs = lazy_loader.load(f"{__package__}.dialogs", suppress_warning=True)

_INTERRUPTED = 128 + signal.SIGINT
_GRACE_SECONDS = 3.0
_STDOUT, _STDERR = 1, 2  # while Textual runs, `sys` holds stand-ins for these
_HAS_JOB_CONTROL = hasattr(signal, "SIGTSTP")


class SudokuApp(App[None]):
    """The full-screen game."""

    TITLE = "Sudoku"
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
            "new-game": lambda: self._show(new_game(desk, self._show_dailies)),
            "daily": self._show_dailies,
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

    def _show_dailies(self) -> None:
        self.push_screen(dialogs.Dailies(self._desk))

    def leave(self, status: int = 0) -> None:
        """End the game, unless there are unsaved moves and the player would rather not."""
        end = partial(self.exit, return_code=status)
        if cause := self._desk.unsaved():
            self._show(unsaved(cause, end, lambda: dialogs.back_up(self._desk, end)))
        else:
            end()

    async def action_quit(self) -> None:
        self.leave()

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
        self._desk.set_paused(True)
        if _HAS_JOB_CONTROL and not self.is_headless:
            with self.suspend():
                self._suspended = True
                _wait_in_background()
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


def _wait_in_background() -> None:
    """Stop the whole job, as Ctrl-Z does, until the shell brings it to the foreground again."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(0, signal.SIGTSTP)
    with suppress(OSError):  # there is no controlling terminal
        while os.tcgetpgrp(_STDERR) != os.getpgrp():
            os.killpg(0, signal.SIGSTOP)
    signal.signal(signal.SIGTSTP, handler)
