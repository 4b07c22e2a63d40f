"""Every command in one table, which gives the menus, the shortcuts and the key list."""

from __future__ import annotations

import sys
import tkinter as tk
from collections.abc import Callable, Iterator
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from sudoku_core import printable
from sudoku_core.desk import COMMANDS, SWITCHES
from sudoku_gui.dialogs import key_list, modes, new_game, score, unfinished
from sudoku_gui.dialogs.daily import Calendar
from sudoku_gui.games import ask_restart
from sudoku_gui.keys import Key, shown
from sudoku_gui.look.palette import Palette
from sudoku_gui.pages.help import KEYS, HelpPage
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.pages.play_panel import TOOLS
from sudoku_gui.pages.review import open_review
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action


class Command(NamedTuple):
    label: str
    keys: str  # chords, split by spaces; a menu shows the first
    run: Action
    enabled: Callable[[], bool] = lambda: True

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]


_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_HISTORY_KEY = "Ctrl+Shift+H" if sys.platform == "darwin" else "Ctrl+H"  # Command+H is Hide
_OPEN = "Open…"
_NO_MENU = ""


def _later(name: str, *arguments: object) -> Action:
    """Return a call of `module:function` that imports it only then, to keep the launch short."""
    return lambda: resolve_name(f"sudoku_gui.{name}")(*arguments)


def _table(shell: Shell, play: PlayPage, quit: Action) -> dict[str, list[Command | None]]:
    desk = shell.desk

    def named(name: str, keys: str) -> Command:
        label, run, possible = COMMANDS[name]
        return Command(
            label, keys, partial(run, desk), lambda: shell.page is play and possible(desk)
        )

    def visible() -> bool:
        return shell.page is play and desk.visible

    def won() -> bool:
        return desk.visible and desk.view.solved

    return {
        "Game": [
            Command("New game…", "Ctrl+N", partial(new_game.show, shell)),
            Command("Daily puzzles…", "Ctrl+D", partial(Calendar, shell)),
            Command("Unfinished games…", "Ctrl+U", partial(unfinished.show, shell)),
            Command("Restart…", "Ctrl+R", partial(ask_restart, shell), visible),
            None,
            Command("Type in a puzzle", "Ctrl+E", _later("pages.editor:type_in", shell)),
            Command(
                "Edit this puzzle", "Ctrl+Shift+E", _later("pages.editor:edit_game", shell), visible
            ),
            Command(_OPEN, "Ctrl+O", _later("opening:choose_file", shell)),
            None,
            Command("Export the puzzle…", "Ctrl+S", _later("dialogs.export:show", shell), visible),
            Command("Print sheets…", "Ctrl+P", _later("dialogs.sheets:Sheets", shell)),
            None,
            Command("Back up my games…", "", _later("dialogs.backups:back_up", shell)),
            Command("Restore from a backup…", "", _later("dialogs.backups:restore", shell)),
            None,
            Command("Quit", "Ctrl+Q", quit),
        ],
        "Edit": [
            named("undo", "Ctrl+Z U"),
            named("redo", "Ctrl+Y Ctrl+Shift+Z R"),
            named("erase", "Delete BackSpace"),
            named("select-all", "Ctrl+A"),
            None,
            Command("Copy the puzzle", "Ctrl+C", _later("opening:copy", shell), visible),
            Command(
                "Copy with my digits", "Ctrl+Shift+C", _later("opening:copy", shell, True), visible
            ),
            Command("Copy as a link", "Ctrl+L", _later("opening:copy_link", shell), visible),
            Command("Paste a puzzle or a picture", "Ctrl+V", _later("opening:paste", shell)),
        ],
        "Play": [
            named("hint", "H ? Shift+?"),
            named("pause", "P"),
            None,
            Command("Feedback and scoring…", "M", partial(modes.show, shell)),
            Command("Explain the score", "I", partial(score.show, shell), visible),
        ],
        "Tools": [
            named("fill-notes", "F"),
            named("tidy-notes", "T"),
            named("fill-singles", "S"),
            None,
            named("checkpoint", "C"),
            named("back-to-checkpoint", "Shift+C"),
            named("rewind", "B"),
            None,
            named("next-digit", "]"),
            named("previous-digit", "["),
            named("pairs", "X")._replace(enabled=lambda: True),  # Practice has them too
            None,
            named("open-steps", "O"),
            named("path", "W"),
        ],
        "Learn": [
            Command("Review this game", "Ctrl+G", lambda: open_review(shell, desk.session), won),
            Command("Practise a technique…", "Ctrl+T", _later("pages.practice:show", shell)),
            Command("History", _HISTORY_KEY, _later("pages.history:show", shell)),
        ],
        "View": [],
        "Help": [
            Command("How to play", "F1", partial(shell.show, HelpPage)),
            Command("Keys and mouse", "K", partial(shell.root.event_generate, KEYS)),
        ],
        _NO_MENU: [
            named("next-pen", "Space"),
            named("previous-pen", "Shift+Space"),
            named("notes", "N"),
            named("digit-first", "D"),
            named("stamp", "Return"),
            named("link-on", "."),
            named("link-back", ","),
        ],
    }


class Commands:
    def __init__(self, shell: Shell, play: PlayPage, quit: Action) -> None:
        self._shell = shell
        self._table = _table(shell, play, quit)
        shell.root.bind(KEYS, lambda _: self._list_keys())
        play.bind(TOOLS, lambda _: self._drop_tools(play.controls.buttons["Tools ▾"]))
        bar = self._menu(shell.root)
        gap = " " * (bar.tk.call("tk", "windowingsystem") == "x11")  # X11 crowds the names
        self.menus = {name: self._menu(bar) for name in self._table if name != _NO_MENU}
        self.recent = self._menu(self.menus["Game"])
        self.recent.configure(postcommand=self._list_recent)
        for name, menu in self.menus.items():
            bar.add_cascade(label=f"{gap}{name}{gap}", menu=menu, underline=len(gap))
            menu.configure(postcommand=partial(self._enable, name))
            for command in self._table[name]:
                if command is None:
                    menu.add_separator()
                    continue
                keys = shown(command.key)
                menu.add_command(label=command.label, accelerator=keys, command=command.run)
                if command.label == _OPEN:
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
        key_list.show(self._shell, [(c.key, c.label.rstrip("…")) for c in self if c.key])

    def _drop_tools(self, button: tk.Widget) -> None:
        below = button.winfo_rooty() + button.winfo_height()
        self.menus["Tools"].tk_popup(button.winfo_rootx(), below)

    def _menu(self, parent: tk.Misc) -> tk.Menu:
        menu = tk.Menu(parent, tearoff=False, borderwidth=int(isinstance(parent, tk.Menu)))
        menu.configure(relief="solid", activeborderwidth=0, font="TkMenuFont")

        def paint(p: Palette) -> None:
            menu.configure(
                background=p.card if isinstance(parent, tk.Menu) else p.window,
                foreground=p.ink,
                activebackground=p.selected,
                activeforeground=p.ink,
                disabledforeground=p.disabled,
                selectcolor=p.ink,
            )

        self._shell.theme.follow(menu, paint)
        return menu

    def _enable(self, name: str) -> None:
        for command in filter(None, self._table[name]):
            state = "normal" if command.enabled() else "disabled"
            self.menus[name].entryconfigure(command.label, state=state)

    def _list_recent(self) -> None:
        self.recent.delete(0, "end")
        for path in self._shell.settings.recent_files:
            open_it = _later("opening:open_file", self._shell, path)
            self.recent.add_command(label=printable(path), command=open_it)
        if not self._shell.settings.recent_files:
            self.recent.add_command(label="No recent files", state="disabled")

    def _add_settings(self, menu: tk.Menu) -> None:
        shell = self._shell
        switches = {name: tk.BooleanVar(menu) for name in SWITCHES}
        theme = tk.StringVar(menu)

        def read() -> None:  # keys and buttons change some of them too
            theme.set(shell.settings.theme)
            for name, switch in switches.items():
                switch.set(getattr(shell.settings, name))

        def flip(name: str) -> None:
            shell.desk.remember(**{name: not getattr(shell.settings, name)})

        for name, label in SWITCHES.items():
            menu.add_checkbutton(label=label, variable=switches[name], command=partial(flip, name))
        menu.add_separator()
        for name, label in _THEMES.items():
            choose = partial(shell.desk.remember, theme=name)
            menu.add_radiobutton(label=label, value=name, variable=theme, command=choose)
        menu.configure(postcommand=read)
