"""Every command in one table, which gives the menus, the shortcuts and the key list."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sudoku_core import printable
from sudoku_core.play import FillNotes, Redo, Rewind, TidyNotes, Undo
from sudoku_gui.dialogs import export, key_list, sheets
from sudoku_gui.games import Games
from sudoku_gui.keys import Key, shown
from sudoku_gui.look.palette import Palette
from sudoku_gui.pages import practice
from sudoku_gui.pages.history import HistoryPage
from sudoku_gui.pages.play import NEW_GAME, PlayPage
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action


class Command(NamedTuple):
    label: str
    keys: str  # chords, split by spaces; a menu shows the first
    run: Action
    enabled: Callable[[], bool] = lambda: True


_SWITCHES = {
    "show_clock": "Show the clock",
    "show_score": "Show the score",
    "highlight_digit": "Highlight the selected digit",
    "highlight_houses": "Highlight its row, column and box",
    "tidy_notes": "Tidy notes as I play",
}
_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


def _table(
    shell: Shell, play: PlayPage, games: Games, quit: Action
) -> dict[str, list[Command | None]]:
    def playing() -> bool:
        return shell.page is play and play.view is not None and not play.view.solved

    def visible() -> bool:
        return shell.page is play and play.view is not None and not play.view.paused

    def movable() -> bool:
        return playing() and visible()

    def won() -> bool:
        return play.view is not None and play.view.solved

    return {
        "Game": [
            Command("New game…", "Ctrl+N", games.ask_new),
            Command("Daily puzzle", "Ctrl+D", games.daily),
            Command("Unfinished games…", "Ctrl+U", games.choose_unfinished),
            Command("Restart", "Ctrl+R", play.ask_restart, visible),
            None,
            Command("Type in a puzzle", "Ctrl+E", games.type_in),
            Command("Open…", "Ctrl+O", games.choose_file),
            None,
            Command("Export the puzzle…", "Ctrl+S", lambda: export.show(shell, play.view), visible),
            Command("Print sheets…", "Ctrl+P", lambda: sheets.Sheets(shell, play.view)),
            None,
            Command("Quit", "Ctrl+Q", quit),
        ],
        "Edit": [
            Command("Undo", "Ctrl+Z U", partial(play.move, Undo()), movable),
            Command("Redo", "Ctrl+Y Ctrl+Shift+Z R", partial(play.move, Redo()), movable),
            Command("Erase", "Delete BackSpace", play.erase, movable),
            None,
            Command("Fill in all notes", "F", partial(play.move, FillNotes()), movable),
            Command("Tidy notes", "T", partial(play.move, TidyNotes()), movable),
            None,
            Command("Copy the puzzle", "Ctrl+C", partial(play.copy, entries=False), visible),
            Command("Copy with my digits", "Ctrl+Shift+C", partial(play.copy, True), visible),
            Command("Paste a puzzle", "Ctrl+V", games.paste),
        ],
        "Play": [
            Command("Hint", "H ? Shift+?", play.hint, movable),
            Command("Back to the first mistake", "B", partial(play.move, Rewind()), movable),
            Command("Pause", "P", play.toggle_pause, playing),
            None,
            Command("Feedback and scoring…", "M", play.ask_modes),
        ],
        "Learn": [
            Command("Review this game", "Ctrl+G", play.open_review, won),
            Command("Practise a technique", "Ctrl+T", partial(practice.show, shell)),
            Command("History", "Ctrl+H", partial(shell.show, HistoryPage)),
        ],
        "View": [],
    }


class Commands:
    def __init__(self, shell: Shell, play: PlayPage, games: Games, quit: Action) -> None:
        self._shell, self._games = shell, games
        self._table = _table(shell, play, games, quit)
        self._table["Help"] = [Command("Keys", "F1", self._list_keys)]
        play.bind(NEW_GAME, lambda _: games.ask_new())
        bar = self._menu(shell.root)
        gap = " " * (bar.tk.call("tk", "windowingsystem") == "x11")  # X11 crowds the names
        self.menus = {name: self._menu(bar) for name in self._table}
        self.recent = self._menu(self.menus["Game"])
        self.recent.configure(postcommand=self._list_recent)
        for name, menu in self.menus.items():
            bar.add_cascade(label=f"{gap}{name}{gap}", menu=menu, underline=len(gap))
            menu.configure(postcommand=partial(self._enable, name))
            for command in self._table[name]:
                if command is None:
                    menu.add_separator()
                    continue
                keys = shown(command.keys.split()[0])
                menu.add_command(label=command.label, accelerator=keys, command=command.run)
                if command.run == games.choose_file:
                    menu.add_cascade(label="Open recent", menu=self.recent)
        self._add_settings(self.menus["View"])
        shell.root.configure(menu=bar)

    def __iter__(self) -> Iterator[Command]:
        return (command for menu in self._table.values() for command in menu if command)

    def on_key(self, key: Key) -> bool:
        for command in self:
            if key.chord in command.keys.split():
                if command.enabled():
                    command.run()
                return True
        return False

    def _list_keys(self) -> None:
        key_list.show(self._shell, [(c.keys.split()[0], c.label.rstrip("…")) for c in self])

    def _menu(self, parent: tk.Misc) -> tk.Menu:
        theme = self._shell.theme
        menu = tk.Menu(parent, tearoff=False, borderwidth=int(isinstance(parent, tk.Menu)))
        menu.configure(relief="solid", activeborderwidth=0, font=theme.text)

        def paint(p: Palette) -> None:
            menu.configure(
                background=p.card if isinstance(parent, tk.Menu) else p.window,
                foreground=p.ink,
                activebackground=p.selected,
                activeforeground=p.ink,
                disabledforeground=p.disabled,
                selectcolor=p.ink,
            )

        theme.follow(menu, paint)
        return menu

    def _enable(self, name: str) -> None:
        for command in filter(None, self._table[name]):
            state = "normal" if command.enabled() else "disabled"
            self.menus[name].entryconfigure(command.label, state=state)

    def _list_recent(self) -> None:
        self.recent.delete(0, "end")
        for path in self._shell.settings.recent_files:
            self.recent.add_command(label=printable(path), command=partial(self._games.open, path))
        if not self._shell.settings.recent_files:
            self.recent.add_command(label="No recent files", state="disabled")

    def _add_settings(self, menu: tk.Menu) -> None:
        shell = self._shell

        def variable(kind: type[tk.BooleanVar | tk.StringVar], name: str) -> tk.Variable:
            value = kind(menu, getattr(shell.settings, name))
            value.trace_add("write", lambda *_: shell.remember(**{name: value.get()}))
            return value

        for name, label in _SWITCHES.items():
            menu.add_checkbutton(label=label, variable=variable(tk.BooleanVar, name))
        menu.add_separator()
        theme = variable(tk.StringVar, "theme")
        for name, label in _THEMES.items():
            menu.add_radiobutton(label=label, value=name, variable=theme)
