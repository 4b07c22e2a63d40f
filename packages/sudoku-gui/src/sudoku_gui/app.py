"""The main window: it puts the parts together, and handles its size, keys, time and errors."""

from __future__ import annotations

import sys
import tkinter as tk
import traceback
from typing import Any

from sudoku_core import SudokuError, printable, sentence
from sudoku_core.desk import Form, Task
from sudoku_core.session import Lobby
from sudoku_core.storage import Settings
from sudoku_gui.dialogs.base import ask, show_if_slow, tell
from sudoku_gui.keys import Key
from sudoku_gui.look.desktop import DesktopTheme
from sudoku_gui.look.pictures import icon
from sudoku_gui.look.theme import Theme
from sudoku_gui.menus import Menus
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.shell import Shell

_TICK_MS = 250


class App(Shell):
    def __init__(self, root: tk.Tk, lobby: Lobby, desktop: DesktopTheme) -> None:
        root.withdraw()
        root.report_callback_exception = self._on_error
        desktop.wait(0.1)
        super().__init__(root, lobby, desktop)
        self._sizing = Sizing(root, self.theme, self.settings)
        self._games_seen = 0
        self._making = False
        self._took_key = False
        self.status = 0
        self.menus = Menus(self, self.quit)
        self.play = self.show(PlayPage)
        self.desk.show = self._ask
        self.desk.changed = self._on_change
        # The canvas draws when Tk is idle, and the timer lets that reach the screen.
        self.desk.after_painting = lambda call: root.after_idle(root.after, 0, call)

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
        """Close the window, unless there are unsaved moves and the player would rather not."""
        if not (unsaved := self.desk.unsaved()):
            self.close()
            return

        def save_elsewhere() -> None:
            self.later("dialogs.export:back_up")()
            self.quit()

        texts = (
            sentence(unsaved),
            "Stay, and they are saved as soon as that is possible. Or save them in a file on "
            "another disk, which Game > Restore from a backup brings back.",
        )
        choices = {
            "Stay": None,
            "Quit and lose them": self.close,
            "Save elsewhere…": save_elsewhere,
        }
        ask(self, "Your moves are not saved", texts, choices)

    def close(self) -> None:
        """Close the window without a question. If moves are lost, the `status` is 1."""
        if self.closed:
            return
        self.closed = True
        self.desk.close()
        if unsaved := self.desk.unsaved():
            self.status = 1
            print(f"sudoku-gui: {printable(unsaved)}", file=sys.stderr)
        self.lobby.remember(**self._sizing.settings())
        self.store.close()
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)
        self.root.destroy()

    def _on_change(self) -> None:
        desk = self.desk
        while desk.warnings:
            self.banner.warn(desk.warnings.pop(0))
        if desk.games_taken != self._games_seen:
            self._games_seen, self.files_in_play = desk.games_taken, []
            self.banner.offer()
            self.show(PlayPage)
        was_making, self._making = self._making, Task.PUZZLE in desk.busy
        if self._making and not was_making:
            show_if_slow(self, Task.PUZZLE, Task.PUZZLE, cancel=desk.escape)
        self.follow_theme()
        self.page.refresh()

    def _ask(self, form: Form) -> None:
        ask(self, form.title, tuple(words.text for words in form.words), form.buttons)

    def _come_back(self) -> None:
        if self.page is self.play:
            self.play.on_show()

    def _tick(self) -> None:
        self.root.after(_TICK_MS, self._tick)
        self.follow_theme()
        self.desk.tick()
        self.play.head.show_clock()

    def _on_key(self, event: tk.Event[tk.Misc]) -> str | None:
        key = Key.of(event)
        self._took_key = self.page.on_key(key) or self.menus.on_key(key)
        return "break" if self._took_key else None

    def _on_error(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        if isinstance(error, OSError):
            text = ": ".join(
                str(part) for part in (error.filename, error.strerror or error) if part
            )
        elif isinstance(error, SudokuError):
            text = sentence(error)
        else:  # a fault of ours, not of the input
            traceback.print_exception(error)
            text = f"{kind.__name__}: {error}"
        if not self.closed:
            tell(self, "That did not work", printable(text))
            if isinstance(error, SudokuError):
                self._on_change()  # a job that failed is no longer awaited


# In pixels at 96 DPI.
_USUAL = (960, 660)
_SMALLEST = (640, 490)
_DESKTOP_EDGES = 90  # a title bar, the menus and a panel
_CRAMPED = 0.8  # of the usual size; below it the text is a step smaller


class Sizing:
    def __init__(self, root: tk.Tk, theme: Theme, settings: Settings) -> None:
        self._root, self._theme, self._maximise = root, theme, settings.window_maximised
        self._on_x11 = root.tk.call("tk", "windowingsystem") == "x11"
        self._usual = (theme.px(_USUAL[0]), theme.px(_USUAL[1]))
        room = (root.winfo_screenwidth(), root.winfo_screenheight() - theme.px(_DESKTOP_EDGES))
        least = [min(theme.px(side), most) for side, most in zip(_SMALLEST, room, strict=True)]
        wanted = zip(settings.window_size or self._usual, least, room, strict=True)
        width, height = (max(low, min(side, high)) for side, low, high in wanted)
        self._size = (width, height)  # the last that was not maximised
        root.minsize(*least)
        root.geometry(f"{width}x{height}")
        self._zoom(width, height)

    def follow(self) -> None:
        """Begin to follow the size of the window, once it shows."""
        if self._maximise and self._on_x11:
            self._root.attributes("-zoomed", True)
        elif self._maximise:
            self._root.state("zoomed")
        self._root.bind("<Configure>", self._on_resize)

    def settings(self) -> dict[str, Any]:
        """Return what to remember for the next launch."""
        return {"window_size": self._size, "window_maximised": self._is_maximised()}

    def _is_maximised(self) -> bool:
        if self._on_x11:
            return bool(self._root.attributes("-zoomed"))
        return self._root.state() == "zoomed"

    def _on_resize(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget is self._root and min(event.width, event.height) > 1:
            self._zoom(event.width, event.height)
            # The window manager may say that the window is maximised only after resizing it.
            self._root.after(200, self._note_size)

    def _note_size(self) -> None:
        if not self._is_maximised():
            self._size = (self._root.winfo_width(), self._root.winfo_height())

    def _zoom(self, width: int, height: int) -> None:
        ratio = min(width / self._usual[0], height / self._usual[1])
        self._theme.zoom(0.9 if ratio < _CRAMPED else max(1, int(ratio * 10) / 10))
