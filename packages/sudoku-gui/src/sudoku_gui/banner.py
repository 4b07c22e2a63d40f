"""A strip above the page for warnings and offers. It never takes the keyboard."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Mapping
from tkinter import ttk

from sudoku_core import sentence
from sudoku_gui.look.theme import Theme
from sudoku_gui.widgets import Action


class Banner(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, above: tk.Widget) -> None:
        super().__init__(parent, padding=(theme.px(18), theme.px(8), theme.px(16), 0))
        self._theme, self._above = theme, above
        self._warnings: list[str] = []
        self._offer = ""
        self._actions: Mapping[str, Action] = {}
        self._buttons = ttk.Frame(self)
        self._buttons.pack(side="right", anchor="n")
        self._label = ttk.Label(self, wraplength=theme.px(400))
        self._label.pack(side="left", fill="x", expand=True)
        self._label.bind("<Configure>", lambda event: self._label.configure(wraplength=event.width))

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [*self._warnings, self._offer]))

    def warn(self, text: str) -> None:
        """Add a warning, which stays until the player closes it."""
        self._warnings.append(sentence(text))
        self._draw()

    def offer(self, text: str = "", actions: Mapping[str, Action] | None = None) -> None:
        """Replace the offer; with no arguments, withdraw it."""
        self._offer, self._actions = text, actions or {}
        self._draw()

    def dismiss(self) -> None:
        self._warnings.clear()
        self.offer()

    def _draw(self) -> None:
        for button in self._buttons.winfo_children():
            button.destroy()
        if not self.text:
            self.pack_forget()
            return
        px = self._theme.px
        self._label.configure(text=self.text)
        for label, action in {**self._actions, "Close": self.dismiss}.items():
            button = ttk.Button(self._buttons, text=label, command=action, takefocus=False)
            button.configure(padding=(px(10), px(4)))
            button.pack(side="left", padx=px(2))
        self.pack(before=self._above, fill="x")
