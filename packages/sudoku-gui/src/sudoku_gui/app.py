"""The main window: it holds the pages, and what they share."""

from __future__ import annotations

import tkinter as tk
import traceback
from collections.abc import Callable
from importlib import import_module
from tkinter import ttk
from typing import Any, TypeVar

from sudoku_core import SudokuError, printable
from sudoku_core.session import Lobby
from sudoku_core.storage import Settings
from sudoku_gui.banner import Banner
from sudoku_gui.commands import Commands
from sudoku_gui.dialogs.base import Dialog, tell
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.games import Games
from sudoku_gui.jobs import Jobs
from sudoku_gui.keys import Key
from sudoku_gui.look.desktop import DesktopTheme
from sudoku_gui.look.palette import DARK, LIGHT, Palette
from sudoku_gui.look.pictures import icon
from sudoku_gui.look.theme import Theme
from sudoku_gui.pages.base import Page
from sudoku_gui.pages.play import PlayPage

T = TypeVar("T")
P = TypeVar("P", bound=Page)

_TICK_MS = 250
_SIZE = (880, 610)
_SMALLEST = (640, 490)
_DESKTOP_EDGES = 90  # a title bar, the menus and a panel


class App:
    def __init__(self, root: tk.Tk, lobby: Lobby, desktop: DesktopTheme) -> None:
        self.root, self.lobby, self._desktop = root, lobby, desktop
        root.withdraw()
        root.report_callback_exception = self._on_error
        desktop.wait(0.1)
        self.theme = Theme(root, self._palette())
        self.jobs = Jobs(root)
        self.games = Games(self)
        self.dialog: Dialog | None = None
        self.closed = False

        self.body = ttk.Frame(root)
        self.body.pack(fill="both", expand=True)
        self.banner = Banner(root, self.theme, above=self.body)
        self.play = PlayPage(self)
        self.page: Page = self.play
        self._pages: dict[type[Page], Any] = {PlayPage: self.play}
        self.page.pack(fill="both", expand=True)
        self.commands = Commands(self)

        root.title("Sudoku")
        self._icons = [icon(root, side) for side in (128, 48, 16)]
        root.iconphoto(True, *self._icons)
        self._size_window()
        root.protocol("WM_DELETE_WINDOW", self.quit)
        root.bind("<Key>", self._on_key)
        root.bind("<Unmap>", lambda event: self.play.step_away() if event.widget is root else None)
        root.bind("<Map>", lambda event: self._come_back() if event.widget is root else None)
        root.bind("<FocusIn>", lambda _: desktop.ask())
        root.deiconify()
        self.pass_on_warnings()
        root.after(_TICK_MS, self._tick)

    @property
    def settings(self) -> Settings:
        return self.lobby.choices

    def pass_on_warnings(self) -> None:
        for warning in self.lobby.take_warnings(self.play.session):
            self.banner.warn(warning)

    def show(self, kind: type[P]) -> P:
        """Turn to a page. The game is paused while another page hides it."""
        if kind not in self._pages:
            self._pages[kind] = kind(self)
        page: P = self._pages[kind]
        if page is not self.page:
            self.page.on_hide()
            self.page.pack_forget()
            self.page = page
            page.pack(fill="both", expand=True)
            page.focus_set()
            page.on_show()
        return page

    def open(self, module: str) -> None:
        """Call a page's or a dialog's `show`. Loading them at first use keeps the launch quick."""
        import_module(f"sudoku_gui.{module}").show(self)

    def remember(self, **changes: Any) -> None:
        """Change some settings, now and for later runs."""
        self.lobby.remember(**changes)
        self._follow_theme()
        self.play.refresh()

    def wait(
        self,
        words: str,
        call: Callable[..., T],
        then: Callable[[T], object],
        progress: bool = False,
    ) -> None:
        """Run what the player is waiting for in a worker, with a way to cancel if it is slow."""
        wait_for(self, words, call, then, progress)

    def quit(self) -> None:
        if self.closed:
            return
        self.closed = True
        self.play.leave()
        self.jobs.close()
        self.lobby.store.close()
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)
        self.root.destroy()

    def _size_window(self) -> None:
        px, root = self.theme.px, self.root
        room = (root.winfo_screenwidth(), root.winfo_screenheight() - px(_DESKTOP_EDGES))
        width, height = (min(px(want), most) for want, most in zip(_SIZE, room, strict=True))
        root.minsize(min(px(_SMALLEST[0]), width), min(px(_SMALLEST[1]), height))
        root.geometry(f"{width}x{height}")

    def _palette(self) -> Palette:
        choice = self.settings.theme
        return DARK if choice == "dark" or (choice == "system" and self._desktop.dark) else LIGHT

    def _follow_theme(self) -> None:
        if self._palette() is not self.theme.palette:
            self.theme.use(self._palette())

    def _come_back(self) -> None:
        if self.page is self.play:
            self.play.on_show()

    def _tick(self) -> None:
        self.root.after(_TICK_MS, self._tick)
        self._follow_theme()
        self.play.tick()
        self.pass_on_warnings()

    def _on_key(self, event: tk.Event[tk.Misc]) -> str | None:
        key = Key.of(event)
        return "break" if self.page.on_key(key) or self.commands.on_key(key) else None

    def _on_error(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        if isinstance(error, OSError):
            text = ": ".join(
                str(part) for part in (error.filename, error.strerror or error) if part
            )
        elif isinstance(error, SudokuError):
            text = str(error)
        else:  # a fault of ours, not of the input
            traceback.print_exception(error)
            text = f"{kind.__name__}: {error}"
        if not self.closed:
            tell(self, "That did not work", printable(text))
