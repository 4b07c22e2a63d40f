"""The menus and the keys of the desk's commands."""

from __future__ import annotations

import sys
import tkinter as tk
from collections.abc import Iterable, Sequence
from functools import partial
from pkgutil import resolve_name
from tkinter import ttk
from typing import Any

from sudoku_core import printable
from sudoku_core.desk import COMMANDS, MENUS, THEMES, Action, Form, actions
from sudoku_gui.keys import Key
from sudoku_gui.shell import Page, Shell
from sudoku_gui.widgets import Label

# The commands that the desk leaves to its frontend, each with its page or its function of a shell.
# That is imported only then, which keeps the launch short.
_OWN = {
    "daily": "opening:choose_day",
    "type-in": "pages.editor:type_in",
    "set": "pages.editor:set_puzzle",
    "edit": "pages.editor:edit_game",
    "open": "opening:choose_file",
    "paste": "opening:paste",
    "export": "sharing:export",
    "print": "sharing:Sheets",
    "back-up": "sharing:back_up",
    "restore": "sharing:restore",
    "copy": "sharing:copy_game",
    "copy-digits": "sharing:copy_digits",
    "copy-link": "sharing:copy_link",
    "help": "pages.learning:HelpPage",
    "practice": "pages.learning:choose_technique",
    "review": "pages.learning:open_review",
    "history": "pages.learning:HistoryPage",
}
_NUMBER_LETTERS = tuple("ABCDEFG")  # a large board writes them, so their commands take Alt too
_KEY_COLUMNS = (("On the board", "Edit", "Settings"), ("Play", "Tools"), ("Game", "Learn"))
_BOARD_KEYS = (
    ("Arrows, click", "Select a cell"),
    ("Shift+arrows", "Select several; or drag"),
    ("1 to 9", "Write with the pen"),
    ("Shift+digit", "Note"),
    ("Ctrl+digit", "Centre mark"),
    ("Ctrl+Shift+digit", "Corner mark"),
    ("Alt+digit", "Colour"),
    ("Right-click", "Note; on the pad, highlight"),
    ("Double-click\n", "Enter a lone note\nor select matching digits"),
    ("PgUp, PgDn", "Scroll a long hint"),
    ("Escape", "Close, or go back"),
    ("F10", "Open the menus"),
)


class Menus:
    """The menu bar. A menu is filled as it opens, so it is never out of date."""

    def __init__(self, shell: Shell, quit: Action) -> None:
        self._shell, self._desk = shell, shell.desk
        own = {name: partial(self._run, function) for name, function in _OWN.items()}
        shell.actions = actions(shell.desk, {**own, "keys": self._list_keys, "quit": quit})
        shell.drop_menu = self._drop
        bar = self._menu(shell.root, is_bar=True)
        gap = " " if shell.theme.system == "x11" else ""  # X11 crowds the names
        self.menus = {name: self._menu(bar) for name in MENUS}
        for name, menu in self.menus.items():
            menu.configure(postcommand=partial(self._fill, menu, MENUS[name]))
            bar.add_cascade(label=f"{gap}{name}{gap}", menu=menu, underline=len(gap))
        self._dropped = self._menu(shell.root)
        self._recent = self._menu(self.menus["Game"])
        self._themes = self._menu(self.menus["Settings"])
        for name, label in THEMES.items():
            choose = partial(self._desk.remember, theme=name)
            tick: dict[str, Any] = {"variable": "theme", "value": name}
            self._themes.add_radiobutton(label=label, command=choose, **tick)
        shell.root.configure(menu=bar)

    def on_key(self, key: Key) -> bool:
        """Run the command of a key, and say whether it has one."""
        chord = key.chord
        if key.name in _NUMBER_LETTERS:
            chord = chord.removeprefix("Alt+")
        elif len(key.name) == 1 and not key.name.isalpha():  # a sign may need Shift to be typed
            chord = chord.removeprefix("Shift+")
        names = [name for name, command in COMMANDS.items() if chord in command.keys.split()]
        if name := next(filter(self._is_open, names), None):
            self._do(name)
        return bool(names)

    def _run(self, function: str, *arguments: object) -> None:
        found = resolve_name(f"sudoku_gui.{function}")
        if isinstance(found, type) and issubclass(found, Page):
            self._shell.show(found)
        else:
            found(self._shell, *arguments)

    def _do(self, name: str) -> None:
        if own := self._shell.page.commands.get(name):
            own()
            self._shell.refresh()
        else:
            self._shell.actions[name]()

    def _is_open(self, name: str) -> bool:
        command, page = COMMANDS[name], self._shell.page
        is_for_here = command.switch or not command.run or type(page) is self._shell.home
        return name in page.commands or bool(is_for_here and command.possible(self._desk))

    def _key(self, name: str) -> str:
        """Return a command's first chord as it must be pressed now, on this system."""
        chord, *others = COMMANDS[name].keys.split() or [""]
        if sys.platform == "darwin" and chord == "Ctrl+H":  # Command+H is the system's Hide
            chord = others[0]
        letter = chord.removeprefix("Shift+")
        return _shown("Alt+" * (letter in _NUMBER_LETTERS and self._desk.writes(letter)) + chord)

    def _fill(self, menu: tk.Menu, sections: Iterable[Iterable[str]]) -> None:
        menu.delete(0, "end")
        for number, names in enumerate(sections):
            if number:
                menu.add_separator()
            for name in names:
                self._add(menu, name)

    def _add(self, menu: tk.Menu, name: str) -> None:
        command, settings = COMMANDS[name], self._desk.settings
        entry: dict[str, Any] = {"label": command.label, "accelerator": self._key(name)}
        entry["state"] = "normal" if self._is_open(name) else "disabled"
        if name == "recent":
            menu.add_cascade(label=command.label.rstrip("…"), menu=self._recent)
            self._recent.delete(0, "end")
            for path in settings.recent_files:
                open_it = partial(self._run, "opening:open_file", path)
                self._recent.add_command(label=printable(path), command=open_it)
            if not settings.recent_files:
                self._recent.add_command(label="No recent files", state="disabled")
        elif name == "theme":
            menu.setvar(name, settings.theme)  # the Tcl variable that ticks an entry
            menu.add_cascade(label=command.label.rstrip("…"), menu=self._themes)
        elif command.switch:
            menu.setvar(name, str(int(getattr(settings, command.switch))))
            entry["variable"] = name
            menu.add_checkbutton(command=partial(self._do, name), **entry)
        else:
            menu.add_command(command=partial(self._do, name), **entry)

    def _drop(self, button: tk.Widget, sections: Sequence[Sequence[str]]) -> None:
        self._fill(menu := self._dropped, sections)
        menu.update_idletasks()
        x = button.winfo_rootx() + button.winfo_width() - menu.winfo_reqwidth()
        menu.tk_popup(x, max(0, button.winfo_rooty() - menu.winfo_reqheight()))

    def _menu(self, parent: tk.Misc, is_bar: bool = False) -> tk.Menu:
        menu = tk.Menu(parent, tearoff=False, borderwidth=int(not is_bar))
        menu.configure(relief="solid", activeborderwidth=0, font="TkMenuFont")
        colours = dict.fromkeys(("foreground", "activeforeground", "selectcolor"), "ink")
        colours |= {"activebackground": "selected", "disabledforeground": "disabled"}
        colours["background"] = "window" if is_bar else "card"
        theme = self._shell.theme
        theme.follow(menu, lambda: menu.configure({o: theme.colour(colours[o]) for o in colours}))
        return menu

    def _list_keys(self) -> None:
        """List the board's keys, and then those of each menu."""
        groups = {"On the board": [(_shown(chord), label) for chord, label in _BOARD_KEYS]}
        for title, sections in MENUS.items():
            names = (name for section in sections for name in section if COMMANDS[name].keys)
            groups[title] = [(self._key(name), COMMANDS[name].label.rstrip("…")) for name in names]
        dialog, theme = self._shell.dialog(Form("Keys and mouse")), self._shell.theme
        dialog.heading.pack_forget()  # a low screen has no room for it
        for titles in _KEY_COLUMNS:
            column = ttk.Frame(dialog.body)
            column.pack(side="left", anchor="n", padx=theme.px(6))
            for row, title in enumerate(titles):
                chords, labels = map("\n".join, zip(*groups[title], strict=True))
                Label(column, "Bold", title).grid(columnspan=2, sticky="w", pady=theme.px(4))
                Label(column, "Name", chords).grid(sticky="w")
                meanings = Label(column, text=labels, font=theme.font(0.9))
                meanings.grid(row=2 * row + 1, column=1, sticky="w", padx=theme.px(8))
        dialog.open()


def _shown(chord: str) -> str:
    """Return a chord in this system's words."""
    if sys.platform == "darwin":
        return chord.replace("Ctrl", "Command").replace("Alt", "Option")
    return chord
