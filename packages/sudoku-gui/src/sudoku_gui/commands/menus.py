"""Turns the table of commands into the menu bar, the shortcuts and the key list."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Iterator
from functools import partial

from sudoku_core import printable
from sudoku_core.desk import SWITCHES
from sudoku_gui.commands.table import BAR, RECENT, SWITCH_KEYS, TOOLS, VIEW, Command, table_of
from sudoku_gui.keys import Key, shown
from sudoku_gui.look.palette import Palette
from sudoku_gui.pages.help import KEYS
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.pages.play_panel import TOOLS_WANTED
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action

_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class Commands:
    def __init__(self, shell: Shell, play: PlayPage, quit: Action) -> None:
        self._shell = shell
        self._table = table_of(shell, play, quit)
        self.menus: dict[str, tk.Menu] = {}
        shell.root.bind(KEYS, lambda _: self._list_keys())
        play.bind(TOOLS_WANTED, lambda _: self._drop_tools(play.controls.buttons["Tools ▾"]))
        bar = self._menu(shell.root)
        gap = " " * (bar.tk.call("tk", "windowingsystem") == "x11")  # X11 crowds the names
        for name in BAR:
            menu = self._build(name, bar)
            bar.add_cascade(label=f"{gap}{name}{gap}", menu=menu, underline=len(gap))
        self.menus[RECENT].configure(postcommand=self._list_recent)
        self._add_settings(self.menus[VIEW])
        shell.root.configure(menu=bar)

    def __iter__(self) -> Iterator[Command]:
        return (item for menu in self._table.values() for item in menu if isinstance(item, Command))

    def on_key(self, key: Key) -> bool:
        for command in self:
            if key.chord in command.keys.split():
                if command.enabled():
                    command.run()
                return True
        return False

    def _build(self, name: str, parent: tk.Menu) -> tk.Menu:
        menu = self.menus[name] = self._menu(parent)
        menu.configure(postcommand=partial(self._update, name))
        for item in self._table[name]:
            if item is None:
                menu.add_separator()
            elif isinstance(item, str):
                menu.add_cascade(label=item, menu=self._build(item, menu))
            else:
                menu.add_command(label=item.label, accelerator=shown(item.key), command=item.run)
        return menu

    def _update(self, name: str) -> None:
        for item in self._table[name]:
            if isinstance(item, Command):
                state = "normal" if item.enabled() else "disabled"
                key = shown(self._key(item.keys))
                self.menus[name].entryconfigure(item.label, state=state, accelerator=key)

    def _key(self, keys: str) -> str:
        """Return the first chord that works. On a large board, some letters write numbers."""
        desk = self._shell.desk
        size = 0 if desk.empty else desk.view.shape.size
        free = (key for key in keys.split() if not Key(key.removeprefix("Shift+")).number(size))
        return next(free, "")

    def _list_keys(self) -> None:
        keys = [(self._key(c.keys), c.label.rstrip("…")) for c in self if c.key]
        self._shell.later("dialogs.key_list:show", keys)()

    def _drop_tools(self, button: tk.Widget) -> None:
        below = button.winfo_rooty() + button.winfo_height()
        self.menus[TOOLS].tk_popup(button.winfo_rootx(), below)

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

    def _list_recent(self) -> None:
        menu, paths = self.menus[RECENT], self._shell.settings.recent_files
        menu.delete(0, "end")
        for path in paths:
            open_it = self._shell.later("opening:open_file", path)
            menu.add_command(label=printable(path), command=open_it)
        if not paths:
            menu.add_command(label="No recent files", state="disabled")

    def _add_settings(self, menu: tk.Menu) -> None:
        shell = self._shell
        switches = {name: tk.BooleanVar(menu) for name in SWITCHES}
        theme = tk.StringVar(menu)

        def read() -> None:  # keys and buttons change some of them too
            theme.set(shell.settings.theme)
            for name, switch in switches.items():
                switch.set(getattr(shell.settings, name))
            for name, keys in SWITCH_KEYS.items():
                menu.entryconfigure(SWITCHES[name], accelerator=shown(self._key(keys)))

        def flip(name: str) -> None:
            shell.desk.remember(**{name: not getattr(shell.settings, name)})

        for name, label in SWITCHES.items():
            menu.add_checkbutton(label=label, variable=switches[name], command=partial(flip, name))
        menu.add_separator()
        for name, label in _THEMES.items():
            choose = partial(shell.desk.remember, theme=name)
            menu.add_radiobutton(label=label, value=name, variable=theme, command=choose)
        menu.configure(postcommand=read)
