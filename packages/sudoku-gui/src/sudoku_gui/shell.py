"""What pages and dialogs stand on: the window, its look, the desk and the workers."""

from __future__ import annotations

import tkinter as tk
from pkgutil import resolve_name
from tkinter import ttk
from typing import Any, TypeVar

from sudoku_core.desk import Desk
from sudoku_core.session import Lobby
from sudoku_core.storage import Settings
from sudoku_gui.banner import Banner
from sudoku_gui.jobs import Jobs
from sudoku_gui.keys import Key
from sudoku_gui.look.desktop import DesktopTheme
from sudoku_gui.look.palette import DARK, LIGHT, Palette
from sudoku_gui.look.theme import Theme
from sudoku_gui.widgets import Action

P = TypeVar("P", bound="Page")


class Shell:
    """Shows one page at a time. The first that it shows is home, where Escape leads."""

    page: Page

    def __init__(self, root: tk.Tk, lobby: Lobby, desktop: DesktopTheme) -> None:
        self.root, self.lobby, self._desktop = root, lobby, desktop
        self.theme = Theme(root, self._palette())
        self.jobs = Jobs(root)
        self.desk = Desk(lobby, workers=self.jobs)
        self.dialogs: list[tk.Toplevel] = []  # the last one has the keyboard
        self.closed = False
        self.body = ttk.Frame(root)
        self.body.pack(fill="both", expand=True)
        self.banner = Banner(root, self.theme, above=self.body)
        self._pages: dict[type[Page], Any] = {}

    @property
    def settings(self) -> Settings:
        return self.lobby.choices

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
