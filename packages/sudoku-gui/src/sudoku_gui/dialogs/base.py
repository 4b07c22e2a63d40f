"""The kinds of dialog: a message, a question, a form, a list, a wait and a choice of file."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import TypeVar

from sudoku_core import SudokuError, printable, sentence
from sudoku_core.drawing import Scene
from sudoku_core.generating import difficulties, sizes, variants
from sudoku_core.logic import DIFFICULTIES
from sudoku_gui.board import BoardCanvas
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action, Choice, Prose, Table, enable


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


T = TypeVar("T")

_USUAL_SIDE = 9


class Form(Dialog):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title)
        self.say(title, "Heading.TLabel")
        self.fields = ttk.Frame(self.body)
        self.fields.pack(fill="x")
        self._rows: dict[tk.Widget, ttk.Label] = {}
        self.variants: tuple[str, ...] = ()

    def choice(
        self,
        label: str,
        options: Mapping[T, str],
        value: T,
        changed: Action = lambda: None,
        across: int | None = None,
    ) -> Choice[T]:
        choice = Choice(self.fields, self.shell.theme, options, value, changed, across=across)
        self._add(label, choice, "w")
        return choice

    def entry(self, label: str, text: str) -> tuple[ttk.Entry, tk.StringVar]:
        variable = tk.StringVar(self.shell.root, text)
        entry = ttk.Entry(self.fields, textvariable=variable, font=self.shell.theme.text)
        self._add(label, entry, "ew")
        return entry, variable

    def kinds(self) -> Choice[str]:
        """Add a choice of one variant, or of none. It must be followed by `level`."""
        titles = {"": "Classic", **{name: printable(own.title) for name, own in variants().items()}}
        kind: Choice[str] = self.choice(
            "Kind", titles, "", lambda: self.limit((kind.value,) if kind.value else ()), across=5
        )
        return kind

    def level(self, across: int | None = None) -> tuple[Choice[str], Choice[int]]:
        """Add a difficulty and a size. Only those that the chosen variants can have are open."""
        settings, sides = self.shell.settings, sizes()
        names = {name: name.capitalize() for name in DIFFICULTIES}
        self._band = self.choice("Level", names, settings.difficulty, across=across)
        self._size = self.choice(
            "Size",
            {side: f"{side}x{side}" for side in sides},
            settings.size if settings.size in sides else _USUAL_SIDE,
            lambda: self.limit(self.variants),
            across=across and 5,
        )
        self.limit(self.variants)
        return self._band, self._size

    def limit(self, chosen: tuple[str, ...]) -> str:
        """Close what some variants cannot have. If that is everything, return the reason."""
        self.variants = chosen
        try:
            sides = [side for side in sizes(chosen) if side in self._size.buttons]
            if not sides:
                return "These kinds have no size in common."
            _open(self._size, sides, _USUAL_SIDE if _USUAL_SIDE in sides else sides[-1])
            bands = difficulties(self._size.value, chosen)
            _open(self._band, bands, bands[-1])
        except SudokuError as error:
            return sentence(error)
        return ""

    def begin_second_page(self) -> None:
        """Put the fields that follow, which few need, on a page of their own."""
        pages = {"More options": self.fields, "Main options": ttk.Frame(self.body)}
        self.fields = pages["Main options"]

        def turn() -> None:
            shown = str(button.cget("text"))
            (other,) = pages.keys() - {shown}
            self.minsize(self.winfo_width(), self.winfo_height())
            pages[other].pack(pages[shown].pack_info(), after=pages[shown])
            pages[shown].pack_forget()
            button.configure(text=other)

        button = ttk.Button(self.footer, text="More options", style="Flat.TButton", command=turn)
        button.pack(side="left")

    def reveal(self, field: tk.Widget, shown: bool) -> None:
        for widget in (field, self._rows[field]):
            if shown:
                widget.grid()
            else:
                widget.grid_remove()

    def _add(self, label: str, field: tk.Widget, sticky: str) -> None:
        row = len(self._rows)
        self._rows[field] = ttk.Label(field.master, text=label)
        self._rows[field].grid(
            row=row, column=0, sticky="nw", padx=(0, self.px(14)), pady=self.px(12)
        )
        field.grid(row=row, column=1, sticky=sticky, pady=self.px(3))


def _open(choice: Choice[T], values: Collection[T], fallback: T) -> None:
    for value, button in choice.buttons.items():
        enable(button, value in values)
    if choice.value not in values:
        choice.set(fallback)


_PURPOSE = "wait"
_PATIENCE_MS = 500
_FRAME_MS = 30


def wait_for(
    shell: Shell,
    words: str,
    call: Callable[..., T],
    then: Callable[[T], object],
    progress: bool = False,
) -> None:
    """Run what the player is waiting for in a worker.

    With `progress`, `call` reports the share that is done, from 0 to 1, to that argument.
    """
    dialogs: list[Dialog] = []

    def finish(result: T) -> None:
        for dialog in dialogs:
            dialog.close()
        then(result)

    shell.jobs.start(_PURPOSE, call, finish, progress=progress)
    dialogs = show_if_slow(shell, _PURPOSE, words, partial(shell.jobs.cancel, _PURPOSE), progress)


def show_if_slow(
    shell: Shell, purpose: str, words: str, cancel: Action, progress: bool = False
) -> list[Dialog]:
    """Show a dialog for as long as a job runs. The list that is returned will hold it."""
    job, dialogs = shell.jobs.job(purpose), list[Dialog]()

    def show() -> None:
        if not job.done and purpose in shell.jobs.busy:
            dialogs.append(dialog := Dialog(shell, "Working"))
            dialog.say(words)
            bar = ttk.Progressbar(dialog.body, length=dialog.px(280), maximum=1)
            bar.configure(mode="determinate" if progress else "indeterminate")
            bar.pack(pady=dialog.px(6))
            dialog.open({"Cancel": cancel})
            advance(dialog, bar)

    def advance(dialog: Dialog, bar: ttk.Progressbar) -> None:
        if job.done or not dialog.winfo_exists():
            dialog.close()
            return
        if progress:
            bar.configure(value=job.progress)
        else:
            bar.step(0.03)
        shell.root.after(_FRAME_MS, advance, dialog, bar)

    shell.root.after(_PATIENCE_MS, show)
    return dialogs


def ask_open(
    shell: Shell, title: str = "Open a puzzle file", kinds: Sequence[tuple[str, str]] = ()
) -> str:
    from tkinter import filedialog

    _prepare(shell)
    recent = shell.settings.recent_files
    folder = Path(recent[0]).parent if recent else None
    path = filedialog.askopenfilename(
        parent=shell.root,
        title=title,
        initialdir=folder,
        filetypes=[*kinds, ("All files", "*")],  # the content tells the format
    )
    return path or ""


def ask_save(shell: Shell, title: str, name: str, kinds: Sequence[tuple[str, str]]) -> str:
    from tkinter import filedialog

    _prepare(shell)
    path = filedialog.asksaveasfilename(
        parent=shell.root,
        title=title,
        initialfile=name,
        filetypes=kinds,
        defaultextension=Path(name).suffix,
    )
    return path or ""


def _prepare(shell: Shell) -> None:
    """Mend Tk's own dialog, which Linux gets: it lists dot files, on white in any theme."""
    root, card = shell.root, shell.theme.palette.card
    with suppress(tk.TclError):
        root.tk.call("destroy", ".__tk_filedialog")  # it would keep an earlier theme's ink
        paint = f"catch {{%W.contents.icons.cHull.canvas configure -background {card}}}"
        root.tk.call("bind", "TkFDialog", "<Map>", paint)
        root.tk.call("auto_load", "::tk::dialog::file::")
        root.setvar("::tk::dialog::file::showHiddenBtn", "1")
        root.setvar("::tk::dialog::file::showHiddenVar", "0")


class Picker(Dialog):
    """A list to choose from. Add what it needs beside the list, then call `offer`."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        columns: Sequence[tuple[str, int]],
        rows: Iterable[Sequence[object]],
    ) -> None:
        super().__init__(shell, title)
        self.say(title, "Heading.TLabel", width=640)
        self.table = Table(self.body, shell.theme, columns, lines=10)
        self.table.fill(rows)
        self.number = 0  # of the row under the cursor
        self._follow(lambda: setattr(self, "number", self.table.chosen or 0))

    def add_remark(self, text: Callable[[int], str], lines: int = 2) -> None:
        remark = Prose(self.body, self.shell.theme, lines=lines)
        remark.pack(side="bottom", fill="x", pady=(self.px(8), 0))
        self._follow(lambda: remark.show(text(self.number)))

    def add_picture(self, scene: Callable[[int], Scene], thumbnail: bool = False) -> None:
        self.board = BoardCanvas(self.body, self.shell.theme, side=290, thumbnail=thumbnail)
        self.board.pack(side="right", fill="y")
        self._follow(lambda: self.board.show(scene(self.number)))

    def add_delete(
        self, title: str, text: Callable[[int], str], delete: Callable[[int], object]
    ) -> None:
        """Let a row be deleted after a question. That closes the list."""

        def confirm(_: object = None) -> None:
            yes = partial(self._press, partial(delete, self.number))
            ask(self.shell, title, (text(self.number),), {"Keep it": None, "Delete": yes})

        ttk.Button(self.footer, text="Delete…", command=confirm).pack(side="left")
        self.bind("<Delete>", confirm)

    def offer(self, verb: str, chosen: Callable[[int], object], first: int = 0) -> None:
        """Open the list at a row, and pass the number of the one that is taken to `chosen`."""
        self.number = first
        self.table.pack(side="left", fill="both", expand=True)
        self.table.tree.bind("<Double-Button-1>", lambda _: self.buttons[verb].invoke())
        self.open({"Cancel": None, verb: lambda: chosen(self.number)}, focus=self.table.tree)
        self.table.choose(first)

    def _follow(self, show: Action) -> None:
        self.table.tree.bind("<<TreeviewSelect>>", lambda _: show(), add=True)
