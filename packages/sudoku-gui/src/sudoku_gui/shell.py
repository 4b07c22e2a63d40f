"""What pages and dialogs stand on: the window, its look, the desk and the workers."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from tkinter import ttk
from typing import Any, TypeVar

from sudoku_core import sentence
from sudoku_core.desk import Desk
from sudoku_core.session import Lobby, Workers
from sudoku_core.storage import Settings
from sudoku_gui.keys import Key
from sudoku_gui.look.desktop import DesktopTheme
from sudoku_gui.look.palette import DARK, LIGHT, Palette
from sudoku_gui.look.theme import Theme
from sudoku_gui.widgets import Action

P = TypeVar("P", bound="Page")


class Shell:
    """Shows one page at a time. The first that it shows is home, where Escape leads."""

    page: Page
    drop_menu: Callable[[tk.Widget, Sequence[Sequence[str]]], None]
    """Opens a menu above a button, with sections of commands by name."""

    def __init__(self, root: tk.Tk, lobby: Lobby, desktop: DesktopTheme) -> None:
        self.root, self.lobby, self._desktop = root, lobby, desktop
        self.theme = Theme(root, self._palette())
        self.store, self.plugins = lobby.store, lobby.plugins
        self.jobs = Workers(lambda seconds, call: root.after(round(1000 * seconds), call))
        self.desk = Desk(lobby, runner=self.jobs)
        self.actions: dict[str, Action] = {}  # what each command does, by name
        self.files_in_play: list[Path] = []  # which nothing that is saved may replace
        self.dialogs: list[tk.Toplevel] = []  # the last one has the keyboard
        self.closed = False
        self.body = ttk.Frame(root)
        self.body.pack(fill="both", expand=True)
        self.banner = Banner(root, self.theme, above=self.body)
        self._pages: dict[type[Page], Any] = {}

    @property
    def settings(self) -> Settings:
        return self.lobby.choices

    @property
    def is_home(self) -> bool:
        return self.page is next(iter(self._pages.values()))

    def follow_theme(self) -> None:
        if self._palette() is not self.theme.palette:
            self.theme.use(self._palette())

    def made(self, kind: type[P]) -> P:
        """Return a page, which is made at its first use."""
        if kind not in self._pages:
            self._pages[kind] = kind(self)
        page: P = self._pages[kind]
        return page

    def show(self, kind: type[P]) -> P:
        """Turn to a page."""
        before = self.page if self._pages else None
        page = self.made(kind)
        if page is not before:
            if before:
                self.banner.offer()
                before.on_hide()
                before.pack_forget()
            self.page = page
            page.pack(fill="both", expand=True)
            page.focus_set()
            page.on_show()
        return page

    def later(self, name: str, *arguments: object) -> Action:
        """Return a call of `module:function` with the shell, which is imported only then.

        That keeps the launch short.
        """
        return lambda: resolve_name(f"sudoku_gui.{name}")(self, *arguments)

    def go_home(self) -> None:
        self.show(next(iter(self._pages)))

    def _palette(self) -> Palette:
        choice = self.settings.theme
        return DARK if choice == "dark" or (choice == "system" and self._desktop.dark) else LIGHT


class Page(ttk.Frame):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.body)
        self.shell, self.px = shell, shell.theme.px
        self.commands: dict[str, Action] = {}  # those that act on this page, and not on the game

    def on_show(self) -> None:
        """The page has come into view."""

    def on_hide(self) -> None:
        """The page is going out of sight."""

    def refresh(self) -> None:
        """The desk or the settings have changed."""

    def on_key(self, key: Key) -> bool:
        """Handle a key, and say whether it meant anything here."""
        if key.name == "Escape":
            self.back()
        return key.name == "Escape"

    def back(self) -> None:
        self.shell.go_home()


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
