"""Turns the desk's table of commands into the menu bar and the shortcuts."""

from __future__ import annotations

import sys
import tkinter as tk
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from sudoku_core import printable
from sudoku_core.desk import COMMANDS, MENUS, THEMES, actions
from sudoku_gui.keys import Key, shown
from sudoku_gui.look.palette import Palette
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action

# The commands that the desk leaves to its frontend, and the function that carries each out.
_OWN = {
    "new-game": "dialogs.games:new_game",
    "daily": "dialogs.games:Dailies",
    "unfinished": "dialogs.games:unfinished",
    "type-in": "pages.editor:type_in",
    "set": "pages.editor:set_puzzle",
    "edit": "pages.editor:edit_game",
    "open": "opening:choose_file",
    "paste": "opening:paste",
    "export": "dialogs.export:show",
    "print": "dialogs.export:Sheets",
    "back-up": "dialogs.export:back_up",
    "restore": "dialogs.export:restore",
    "copy": "dialogs.export:copy",
    "copy-digits": "dialogs.export:copy_digits",
    "copy-link": "dialogs.export:copy_link",
    "rules": "dialogs.options:rules",
    "score": "dialogs.options:score",
    "modes": "dialogs.options:modes",
    "help": "pages.learning:teach",
    "practice": "pages.learning:choose_technique",
    "review": "pages.history:open_review",
    "history": "pages.history:show",
}
_NUMBER_LETTERS = tuple("ABCDEFG")  # a large board writes them, so their commands take Alt too


class Menus:
    """The menu bar. A menu is filled as it opens, so it is never out of date."""

    def __init__(self, shell: Shell, quit: Action) -> None:
        self._shell, self._desk = shell, shell.desk
        own = {name: shell.later(function) for name, function in _OWN.items()}
        shell.actions = actions(shell.desk, {**own, "keys": self._list_keys, "quit": quit})
        shell.drop_menu = self._drop
        self._ticks: dict[str, tk.Variable] = {}
        bar = self._menu(shell.root, is_bar=True)
        gap = " " * (bar.tk.call("tk", "windowingsystem") == "x11")  # X11 crowds the names
        self.menus = {name: self._menu(bar) for name in MENUS}
        for name, menu in self.menus.items():
            menu.configure(postcommand=partial(self._fill, menu, MENUS[name]))
            bar.add_cascade(label=f"{gap}{name}{gap}", menu=menu, underline=len(gap))
        self._dropped = self._menu(shell.root)
        self._inner = {
            "recent": self._menu(self.menus["Game"]),
            "theme": self._menu(self.menus["Settings"]),
        }
        self._inner["recent"].configure(postcommand=self._list_recent)
        self._inner["theme"].configure(postcommand=self._list_themes)
        shell.root.configure(menu=bar)

    def on_key(self, key: Key) -> bool:
        """Run the command of a key, and say whether it has one."""
        chord = key.chord.replace("Return", "Enter").replace("BackSpace", "Backspace")
        if key.name in _NUMBER_LETTERS:
            chord = chord.removeprefix("Alt+")
        elif len(key.name) == 1 and not key.name.isalpha():  # a sign may need Shift to be typed
            chord = chord.removeprefix("Shift+")
        names = [name for name, command in COMMANDS.items() if chord in command.keys.split()]
        if name := next(filter(self._is_open, names), None):
            self._action(name)()
        return bool(names)

    def _action(self, name: str) -> Action:
        return self._shell.page.commands.get(name) or self._shell.actions[name]

    def _is_open(self, name: str) -> bool:
        if name in self._shell.page.commands:
            return True
        command = COMMANDS[name]
        is_for_any_page = command.switch or not command.run
        return bool(is_for_any_page or self._shell.is_home) and command.possible(self._desk)

    def _key(self, name: str) -> str:
        """Return a command's first chord as it must be pressed now, on this system."""
        keys = COMMANDS[name].keys.split()
        if sys.platform == "darwin" and "Ctrl+H" in keys:  # Command+H is the system's Hide
            keys.remove("Ctrl+H")
        if not keys:
            return ""
        letter = keys[0].removeprefix("Shift+")
        return shown("Alt+" * (letter in _NUMBER_LETTERS and self._desk.writes(letter)) + keys[0])

    def _fill(self, menu: tk.Menu, sections: Iterable[Iterable[str]]) -> None:
        menu.delete(0, "end")
        for number, names in enumerate(sections):
            if number:
                menu.add_separator()
            for name in names:
                self._add(menu, name)

    def _add(self, menu: tk.Menu, name: str) -> None:
        command = COMMANDS[name]
        if name in self._inner:
            menu.add_cascade(label=command.label.rstrip("…"), menu=self._inner[name])
            return
        entry: dict[str, Any] = {
            "label": command.label,
            "accelerator": self._key(name),
            "command": self._action(name),
            "state": "normal" if self._is_open(name) else "disabled",
        }
        if command.switch:
            menu.add_checkbutton(variable=self._tick(command.switch, tk.BooleanVar), **entry)
        else:
            menu.add_command(**entry)

    def _tick(self, setting: str, kind: type[tk.Variable]) -> tk.Variable:
        """Return the variable that ticks a setting's entry, which Tk needs to be kept."""
        if setting not in self._ticks:
            self._ticks[setting] = kind(self._shell.root)
        self._ticks[setting].set(getattr(self._shell.settings, setting))
        return self._ticks[setting]

    def _list_recent(self) -> None:
        menu, paths = self._inner["recent"], self._shell.settings.recent_files
        menu.delete(0, "end")
        for path in paths:
            open_it = self._shell.later("opening:open_file", path)
            menu.add_command(label=printable(path), command=open_it)
        if not paths:
            menu.add_command(label="No recent files", state="disabled")

    def _list_themes(self) -> None:
        menu, chosen = self._inner["theme"], self._tick("theme", tk.StringVar)
        menu.delete(0, "end")
        for name, label in THEMES.items():
            choose = partial(self._desk.remember, theme=name)
            menu.add_radiobutton(label=label, value=name, variable=chosen, command=choose)

    def _list_keys(self) -> None:
        self._shell.later("dialogs.options:keys", {name: self._key(name) for name in COMMANDS})()

    def _drop(self, button: tk.Widget, sections: Sequence[Sequence[str]]) -> None:
        self._fill(self._dropped, sections)
        menu = self._dropped
        menu.update_idletasks()
        x = button.winfo_rootx() + button.winfo_width() - menu.winfo_reqwidth()
        menu.tk_popup(x, max(0, button.winfo_rooty() - menu.winfo_reqheight()))

    def _menu(self, parent: tk.Misc, is_bar: bool = False) -> tk.Menu:
        menu = tk.Menu(parent, tearoff=False, borderwidth=int(not is_bar))
        menu.configure(relief="solid", activeborderwidth=0, font="TkMenuFont")

        def paint(p: Palette) -> None:
            menu.configure(
                background=p.window if is_bar else p.card,
                foreground=p.ink,
                activebackground=p.selected,
                activeforeground=p.ink,
                disabledforeground=p.disabled,
                selectcolor=p.ink,
            )

        self._shell.theme.follow(menu, paint)
        return menu
