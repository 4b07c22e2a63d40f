"""The window's size: as it was left, with text that grows and shrinks with it."""

from __future__ import annotations

import tkinter as tk
from typing import Any

from sudoku_core.storage import Settings
from sudoku_gui.look.theme import Theme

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
