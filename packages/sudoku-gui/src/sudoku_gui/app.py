"""The main window, with its size, keys, time and errors."""

from __future__ import annotations

import sys
import tkinter as tk
import traceback
from collections.abc import Callable

from sudoku_core import SudokuError, printable, sentence
from sudoku_core.desk import Task
from sudoku_core.desk.dialogs import leave
from sudoku_core.session import Lobby
from sudoku_gui.keys import Key
from sudoku_gui.menus import Menus
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.shell import Shell
from sudoku_gui.theme import Theme

_TICK_MS = 250
# In pixels at 96 DPI.
_USUAL = (960, 660)
_SMALLEST = (640, 490)
_DESKTOP_EDGES = 90  # a title bar, the menus and a panel
_CRAMPED = 0.8  # of the usual size; below it the text is a step smaller


class App(Shell):
    """If moves are lost as it closes, its `status` is 1. Its `size` is the last unmaximised one."""

    def __init__(self, root: tk.Tk, lobby: Lobby, desktop_is_dark: Callable[[], bool]) -> None:
        root.withdraw()
        root.report_callback_exception = self._on_error
        self.lobby, self._desktop_is_dark = lobby, desktop_is_dark
        super().__init__(Theme(root, self._is_dark()), lobby)
        self._games_seen = self.status = 0
        self._making = self._took_key = False
        self._take_size()
        self.menus = Menus(self, self.quit)
        self.play = self.show(PlayPage)
        self.desk.show, self.desk.changed = self.ask, self._on_change
        # The canvas draws when Tk is idle, and the timer lets that reach the screen.
        self.desk.after_painting = lambda call: root.after_idle(root.after, 0, call)

        root.title("Sudoku")
        self._icons = [self.theme.icon(side) for side in (128, 48, 16)]
        root.iconphoto(True, *self._icons)
        root.protocol("WM_DELETE_WINDOW", self.quit)
        if self.theme.system == "aqua":
            root.createcommand("::tk::mac::Quit", self.quit)  # the Dock's Quit, and Command+Q
        elif self.theme.system == "x11":  # where Tk's text fields have the keys of Emacs
            root.event_delete("<<LineStart>>", "<Control-a>")
            root.event_add("<<SelectAll>>", "<Control-a>")
        root.bind("<Key>", self._on_key)
        # After one of our keys, Windows would take Alt's release for a tap that opens the menus.
        root.bind("<KeyRelease>", lambda _: "break" if self._took_key else None)
        for event in ("<Map>", "<Unmap>"):
            root.bind(event, self._on_minimise)
        root.deiconify()
        if lobby.choices.window_maximised and self.theme.system == "x11":
            root.attributes("-zoomed", True)
        elif lobby.choices.window_maximised:
            root.state("zoomed")
        root.bind("<Configure>", self._on_resize)
        root.after(_TICK_MS, self._tick)

    def quit(self) -> None:
        """Close the window, unless there are unsaved moves and the player would rather not."""

        def save_elsewhere() -> None:
            self.actions["back-up"]()
            self.quit()

        leave(self.desk, self.close, save_elsewhere)

    def close(self) -> None:
        """Close the window without a question."""
        if self.closed:
            return
        self.closed = True
        self.desk.close()
        if cause := self.desk.unsaved():
            self.status = 1
            print(f"sudoku-gui: {printable(cause)}", file=sys.stderr)
        self.lobby.remember(window_size=self.size, window_maximised=self._is_maximised())
        self.store.close()
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)
        self.root.destroy()

    def _is_dark(self) -> bool:
        choice = self.lobby.choices.theme
        return choice == "dark" or (choice == "system" and self._desktop_is_dark())

    def _on_change(self) -> None:
        desk = self.desk
        while desk.warnings:
            self.banner.warn(desk.warnings.pop(0))
        was_making, self._making = self._making, Task.PUZZLE in desk.busy
        if self._making and not was_making:
            self.show_if_slow(Task.PUZZLE, Task.PUZZLE, cancel=desk.escape)
        self.theme.use(self._is_dark())
        if desk.games_taken != self._games_seen:
            self._games_seen, self.files_in_play = desk.games_taken, []
            self.banner.offer()
            self.show(PlayPage)
        else:
            self.refresh()

    def _on_minimise(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget is self.root and self.page is self.play and not self.closed:
            self.desk.set_away(event.type == tk.EventType.Unmap)

    def _tick(self) -> None:
        self.root.after(_TICK_MS, self._tick)
        self.theme.use(self._is_dark())
        self.desk.tick()
        self.play.show_clock()

    def _on_key(self, event: tk.Event[tk.Misc]) -> str | None:
        key = Key.of(event)
        self._took_key = self.page.on_key(key) or self.menus.on_key(key)
        return "break" if self._took_key else None

    def _on_error(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        if isinstance(error, OSError):
            text = ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))
        elif isinstance(error, SudokuError):
            text = sentence(error)
        else:  # a fault of ours, not of the input
            traceback.print_exception(error)
            text = f"{kind.__name__}: {error}"
        if not self.closed:
            self.tell("That did not work", printable(text))
            if isinstance(error, SudokuError):
                self._on_change()  # a job that failed is no longer awaited

    # The window's size

    def _take_size(self) -> None:
        root, px = self.root, self.theme.px
        self._usual = px(_USUAL[0]), px(_USUAL[1])
        room = root.winfo_screenwidth(), root.winfo_screenheight() - px(_DESKTOP_EDGES)
        least = [min(px(side), most) for side, most in zip(_SMALLEST, room, strict=True)]
        wanted = zip(self.lobby.choices.window_size or self._usual, least, room, strict=True)
        width, height = self.size = tuple(max(low, min(side, high)) for side, low, high in wanted)
        root.minsize(*least)
        root.geometry(f"{width}x{height}")
        self._zoom(width, height)

    def _is_maximised(self) -> bool:
        if self.theme.system == "x11":
            return bool(self.root.attributes("-zoomed"))
        return self.root.state() == "zoomed"

    def _on_resize(self, event: tk.Event[tk.Misc]) -> None:
        def note_size() -> None:
            if not self._is_maximised():
                self.size = self.root.winfo_width(), self.root.winfo_height()

        if event.widget is self.root and min(event.width, event.height) > 1:
            self._zoom(event.width, event.height)
            self.root.after(200, note_size)  # the window manager says late that it is maximised

    def _zoom(self, width: int, height: int) -> None:
        ratio = min(width / self._usual[0], height / self._usual[1])
        self.theme.set_zoom(0.9 if ratio < _CRAMPED else max(1, int(ratio * 10) / 10))
