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
from typing import ClassVar

import click
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor

from sudoku_cli.game.fullscreen.palette import DARK, LIGHT, palette_for
from sudoku_cli.game.fullscreen.screen import GameScreen
from sudoku_cli.game.leaving import close, ending_with, farewell, status_after
from sudoku_cli.output import warn
from sudoku_core.desk import Desk
from sudoku_core.session import Lobby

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

    def __init__(self, desk: Desk, lobby: Lobby) -> None:
        if os.environ.get("NO_COLOR") == "":  # which means unset, though not to Textual
            del os.environ["NO_COLOR"]
        super().__init__()
        self._desk = desk
        self.game = GameScreen(desk, lobby, self.leave)
        self.animation_level = "none"
        self._suspended = False
        for palette in (DARK, LIGHT):
            self.register_theme(palette.theme)
        self.theme = palette_for(desk.settings.theme).theme.name

    def get_default_screen(self) -> GameScreen:
        return self.game

    def leave(self, status: int = 0) -> None:
        """End the game, unless there are unsaved moves and the player would rather not."""
        end = partial(self.exit, return_code=status)
        if unsaved := self._desk.unsaved():
            self.game.open("unsaved", unsaved, end)
        else:
            end()

    async def action_quit(self) -> None:
        self.leave()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual would paint in greys. NO_COLOR asks for the terminal's own two colours.
        return [NoColor()] if self.no_color else super().get_line_filters()

    def action_interrupt(self) -> None:
        if self.screen is self.game:
            self.leave(status_after(signal.SIGINT))
        else:  # so a second Ctrl+C always ends the program
            self.exit(return_code=status_after(signal.SIGINT))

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

    def end_soon(self, status: int) -> None:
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


def play(desk: Desk, lobby: Lobby) -> int:
    """Play until the player leaves, and return the exit status."""
    app = SudokuApp(desk, lobby)
    try:
        with ending_with(app.end_soon):
            app.run()
    finally:
        desk.changed = lambda: None
        for warning in app.game.warned:  # again, where they can be copied
            warn(warning)
        status = close(desk)
    if not (app.return_code or status) and farewell(desk):
        click.echo(farewell(desk))
    return app.return_code or status
