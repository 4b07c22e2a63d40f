"""What every dialog has: a heading, a body, buttons, Enter and Escape."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from tkinter import ttk

from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action


class Dialog(tk.Toplevel):
    """Fill `body`, then call `open`. One shows at a time; a new one covers the one before."""

    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell.root, class_="Sudoku")
        self.withdraw()
        self.shell, self.px = shell, shell.theme.px
        self.title(title)
        self.transient(shell.root)
        shell.theme.follow(self, lambda palette: self.configure(background=palette.window))
        self.footer = ttk.Frame(self, padding=(self.px(16), 0, self.px(16), self.px(14)))
        self.footer.pack(side="bottom", fill="x")
        self.body = ttk.Frame(self, padding=(self.px(18), self.px(14)))
        self.body.pack(fill="both", expand=True)
        self.buttons: dict[str, ttk.Button] = {}

    def say(self, text: str, style: str = "TLabel", width: int = 420) -> ttk.Label:
        label = ttk.Label(self.body, text=text, style=style, wraplength=self.px(width))
        label.pack(anchor="w", pady=self.px(4))
        return label

    def open(self, actions: Mapping[str, Action | None], focus: tk.Misc | None = None) -> None:
        """Show the buttons: Escape presses the first, and Enter the last or the focused one."""
        for label, action in reversed(list(actions.items())):
            style = "Accent.TButton" if not self.buttons and len(actions) > 1 else "TButton"
            press = partial(self._press, action)
            self.buttons[label] = ttk.Button(self.footer, text=label, style=style, command=press)
            self.buttons[label].pack(side="right", padx=self.px(3))
            self.buttons[label].lower()  # Tab follows the stacking order
        self.footer.lift()
        default, *_ = self.buttons.values()
        cancel = self.buttons[next(iter(actions))].invoke
        self.protocol("WM_DELETE_WINDOW", cancel)
        self.bind("<Escape>", lambda _: cancel())
        for key in ("<Return>", "<KP_Enter>"):
            self.bind(
                key, lambda e: (e.widget if e.widget in self.buttons.values() else default).invoke()
            )
        self.shell.dialogs.append(self)
        self._place()
        self._focus = focus or default
        self.bind("<Map>", lambda event: self._take_input() if event.widget is self else None)
        self.bind("<<Uncovered>>", lambda _: self._take_input())
        self.deiconify()

    def close(self) -> None:
        if not self.winfo_exists():
            return
        self.destroy()
        self.shell.dialogs.remove(self)
        if self.shell.dialogs:
            self.shell.dialogs[-1].event_generate("<<Uncovered>>")
        else:
            self.shell.page.focus_force()

    def _press(self, action: Action | None) -> None:
        self.close()
        if action:
            action()

    def _take_input(self) -> None:
        with suppress(tk.TclError):  # a window that is not viewable yet cannot grab
            self.grab_set()
        self._focus.focus_force()

    def _place(self) -> None:
        self.update_idletasks()
        root, screen = self.shell.root, (self.winfo_screenwidth(), self.winfo_screenheight())
        width, height = self.winfo_reqwidth(), self.winfo_reqheight()
        if root.winfo_viewable():
            x = root.winfo_rootx() + (root.winfo_width() - width) // 2
            y = root.winfo_rooty() + (root.winfo_height() - height) // 3
        else:
            x, y = (screen[0] - width) // 2, (screen[1] - height) // 3
        if root.winfo_rootx() >= 0:  # else it is on a screen to the left of the main one
            x = max(0, x)
        self.geometry(f"+{x}+{max(0, min(y, screen[1] - height - self.px(40)))}")


def tell(shell: Shell, title: str, *texts: str) -> None:
    ask(shell, title, texts, {"OK": None})


def ask(
    shell: Shell, title: str, texts: tuple[str, ...], actions: Mapping[str, Action | None]
) -> None:
    dialog = Dialog(shell, title)
    dialog.say(title, "Heading.TLabel")
    for text in texts:
        dialog.say(text)
    dialog.open(actions)
