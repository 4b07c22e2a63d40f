"""The main window: it puts the parts together, and handles keys, time and errors."""

from __future__ import annotations

import tkinter as tk
import traceback

from sudoku_core import Session, SudokuError, printable
from sudoku_core.desk import Task
from sudoku_core.session import Lobby
from sudoku_gui.commands.menus import Commands
from sudoku_gui.dialogs.base import tell
from sudoku_gui.dialogs.waiting import show_if_slow
from sudoku_gui.keys import Key
from sudoku_gui.look.desktop import DesktopTheme
from sudoku_gui.look.pictures import icon
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.shell import Shell
from sudoku_gui.sizing import Sizing

_TICK_MS = 250


class App(Shell):
    def __init__(self, root: tk.Tk, lobby: Lobby, desktop: DesktopTheme) -> None:
        root.withdraw()
        root.report_callback_exception = self._on_error
        desktop.wait(0.1)
        super().__init__(root, lobby, desktop)
        self._sizing = Sizing(root, self.theme, self.settings)
        self._session: Session | None = None
        self._making = False
        self._took_key = False
        self.play = self.show(PlayPage)
        self.commands = Commands(self, self.play, self.quit)
        self.desk.changed = self._on_change

        root.title("Sudoku")
        self._icons = [icon(root, side) for side in (128, 48, 16)]
        root.iconphoto(True, *self._icons)
        root.protocol("WM_DELETE_WINDOW", self.quit)
        if root.tk.call("tk", "windowingsystem") == "aqua":
            root.createcommand("::tk::mac::Quit", self.quit)  # the Dock's Quit, and Command+Q
        root.bind("<Key>", self._on_key)
        # After one of our keys, Windows would take Alt's release for a tap that opens the menus.
        root.bind("<KeyRelease>", lambda _: "break" if self._took_key else None)
        root.bind("<Unmap>", lambda event: self.play.on_hide() if event.widget is root else None)
        root.bind("<Map>", lambda event: self._come_back() if event.widget is root else None)
        # The desktop's theme may have changed while another program had the keyboard.
        root.after(_TICK_MS, root.bind, "<FocusIn>", lambda _: desktop.ask())
        root.deiconify()
        self._sizing.follow()
        root.after(_TICK_MS, self._tick)

    def quit(self) -> None:
        if self.closed:
            return
        self.closed = True
        self.desk.close()
        self.lobby.remember(**self._sizing.settings())
        self.lobby.store.close()
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)
        self.root.destroy()

    def _on_change(self) -> None:
        desk = self.desk
        while desk.warnings:
            self.banner.warn(desk.warnings.pop(0))
        if not desk.empty and desk.session is not self._session:
            self._session = desk.session
            self.banner.offer()
            self.show(PlayPage)
        was_making, self._making = self._making, Task.PUZZLE in desk.busy
        if self._making and not was_making:
            show_if_slow(self, Task.PUZZLE, Task.PUZZLE, cancel=desk.escape)
        self.follow_theme()
        self.page.refresh()

    def _come_back(self) -> None:
        if self.page is self.play:
            self.play.on_show()

    def _tick(self) -> None:
        self.root.after(_TICK_MS, self._tick)
        self.follow_theme()
        self.desk.tick()
        self.play.controls.show_clock()

    def _on_key(self, event: tk.Event[tk.Misc]) -> str | None:
        key = Key.of(event)
        self._took_key = self.page.on_key(key) or self.commands.on_key(key)
        return "break" if self._took_key else None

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
            if isinstance(error, SudokuError):
                self._on_change()  # a job that failed is no longer awaited
