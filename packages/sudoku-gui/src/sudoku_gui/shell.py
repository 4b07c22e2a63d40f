"""Pages, and the shell that they stand on: the window, the desk, the dialogs and the workers."""

from __future__ import annotations

import tkinter as tk
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from tkinter import ttk
from typing import Any, TypeVar

from sudoku_core import sentence
from sudoku_core.desk import Action, Desk, Form, Paragraph
from sudoku_core.session import Lobby, Workers
from sudoku_gui.board import BoardCanvas
from sudoku_gui.dialogs import Dialog
from sudoku_gui.keys import Key
from sudoku_gui.theme import Theme
from sudoku_gui.widgets import Button, Buttons, Label, Prose, on

P = TypeVar("P", bound="Page")
T = TypeVar("T")
Part = tk.Widget | list[Button] | None  # of a panel

_PATIENCE_MS, _FRAME_MS = 500, 30
_PANEL_WIDTHS = (300, 390)  # the least and the most


class Shell:
    """Shows one page at a time. The first that it shows is home, where Escape leads."""

    page: Page
    drop_menu: Callable[[tk.Widget, Sequence[Sequence[str]]], None]
    """Opens a menu above a button, with sections of commands by name."""

    def __init__(self, theme: Theme, lobby: Lobby) -> None:
        root = self.root = theme.root
        self.theme, self.lobby, self.store = theme, lobby, lobby.store
        self.jobs = Workers(lambda seconds, call: root.after(round(1000 * seconds), call))
        self.desk = Desk(lobby, runner=self.jobs)
        self.actions: dict[str, Action] = {}  # what each command does, by name
        self.files_in_play: list[Path] = []  # which nothing that is saved may replace
        self.closed = False
        self.body = ttk.Frame(root)
        self.body.pack(fill="both", expand=True)
        self.banner = Banner(theme, above=self.body)
        self.pages: dict[type[Page], Any] = {}

    @property
    def home(self) -> type[Page]:
        return next(iter(self.pages))

    def made(self, kind: type[P]) -> P:
        """Return a page, which is made at its first use."""
        if kind not in self.pages:
            self.pages[kind] = kind(self)
        page: P = self.pages[kind]
        return page

    def show(self, kind: type[P]) -> P:
        """Turn to a page."""
        before = self.page if self.pages else None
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
        self.refresh()
        return page

    def refresh(self) -> None:
        if not self.closed:
            self.page.refresh()

    def dialog(self, form: Form) -> Dialog:
        """Return a form's dialog, which is yet to be opened."""
        return Dialog(self.theme, form, self.refresh)

    def ask(self, form: Form) -> Dialog:
        return self.dialog(form).open()

    def tell(self, title: str, *texts: str) -> None:
        self.ask(Form(title, [*map(Paragraph, texts)], {"OK": None}))

    def wait_for(
        self, words: str, call: Callable[..., T], then: Callable[[T], object], **how: bool
    ) -> None:
        """Run what the player is waiting for in a worker. `how` is for `Workers.start`."""
        self.jobs.start("wait", call, then, **how)
        self.show_if_slow("wait", words, partial(self.jobs.cancel, "wait"))

    def show_if_slow(self, purpose: str, words: str, cancel: Action) -> None:
        """Show a dialog for as long as a job runs, unless that is only a moment."""
        job = self.jobs.job(purpose)

        def show() -> None:
            if not job.done and purpose in self.jobs.busy:
                dialog = self.dialog(Form(words, (), {"Cancel": cancel}))
                bar = ttk.Progressbar(dialog.body, length=self.theme.px(280), maximum=1)
                bar.pack(pady=self.theme.px(6))
                advance(dialog.open(), bar)

        def advance(dialog: Dialog, bar: ttk.Progressbar) -> None:
            if job.done or not dialog.winfo_exists():
                dialog.close()
                return
            mode: Any = "determinate" if job.progress else "indeterminate"
            bar.configure(mode=mode, value=job.progress or float(bar["value"]) + 0.03)
            self.root.after(_FRAME_MS, advance, dialog, bar)

        self.root.after(_PATIENCE_MS, show)

    def ask_open(self, title: str = "Open a puzzle file", *kinds: tuple[str, str]) -> str:
        recent = self.desk.settings.recent_files
        start = {"initialdir": Path(recent[0]).parent} if recent else {}
        return self._ask_file("Open", title=title, filetypes=(*kinds, ("All files", "*")), **start)

    def ask_save(self, title: str, name: str, kind: str) -> str:
        suffix = Path(name).suffix
        kinds = {"filetypes": ((kind, f"*{suffix}"),), "defaultextension": suffix}
        return self._ask_file("Save", title=title, initialfile=name, **kinds)

    def _ask_file(self, verb: str, **options: object) -> str:
        root, card = self.root, self.theme.colour("card")
        # Tk's own dialog, which Linux gets, lists dot files, and does so on white in any theme.
        with suppress(tk.TclError):
            root.tk.call("destroy", ".__tk_filedialog")  # it would keep an earlier theme's ink
            paint = f"catch {{%W.contents.icons.cHull.canvas configure -background {card}}}"
            root.tk.call("bind", "TkFDialog", "<Map>", paint)
            root.tk.call("auto_load", "::tk::dialog::file::")
            root.setvar("::tk::dialog::file::showHiddenBtn", "1")
            root.setvar("::tk::dialog::file::showHiddenVar", "0")
        from tkinter import filedialog

        ask: Any = filedialog.askopenfilename if verb == "Open" else filedialog.asksaveasfilename
        return ask(parent=root, **options) or ""


class Page(ttk.Frame):
    """It paints how things stand at each `refresh`, which follows every key, click and dialog."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.body)
        self.shell, self.theme, self.px = shell, shell.theme, shell.theme.px
        self.commands: dict[str, Action] = {}  # those that act on this page, and not on the game
        self.panel = ttk.Frame(self)
        self.panel.grid_propagate(False)
        self.panel.columnconfigure(0, weight=1)
        self.panel.pack(side="right", fill="both", expand=True)
        self.heading = Label(self.panel, "Heading", wraps=True)
        self._rows = defaultdict[int, Buttons](self.buttons)
        self._stacked: list[tk.Widget] = []

    def on_show(self) -> None:
        """The page has come into view."""

    def on_hide(self) -> None:
        """The page is going out of sight."""

    def refresh(self) -> None:
        raise NotImplementedError

    def shortcuts(self) -> Mapping[str, Action]:
        """Return what keys do here, by their chords."""
        return {}

    def on_key(self, key: Key) -> bool:
        """Handle a key, and say whether it meant anything here."""
        if action := {"Escape": self.back, **self.shortcuts()}.get(key.chord):
            action()
            self.shell.refresh()
        return bool(action)

    def back(self) -> None:
        self.shell.show(self.shell.home)

    def buttons(self, even: bool = True) -> Buttons:
        return Buttons(self.panel, self.theme, self.shell.refresh, even)

    def stack(self, *parts: Part, grows: tk.Widget) -> None:
        """Fill the panel from the top with widgets and rows of buttons. One takes what is left."""
        rows = (self._rows[number] for number in count())
        widgets = [next(rows).show(own) if isinstance(own, list) else own for own in parts if own]
        if [*widgets, grows] == self._stacked:
            return
        self._stacked = [*widgets, grows]
        for other in set(self.panel.grid_slaves()).difference(widgets):
            other.grid_remove()
        for row, widget in enumerate(widgets):
            gap = 0 if isinstance(widget, Buttons) else self.px(2)
            widget.grid(row=row, sticky="nsew", padx=gap, pady=gap)
        for row in range(self.panel.grid_size()[1]):
            self.panel.rowconfigure(row, weight=int(row == widgets.index(grows)))


class BoardPage(Page):
    """A `board` that follows the mouse, and beside it a panel for `prose`."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._squares, self._is_wide = 1, False
        self.panel.pack_configure(fill="y", expand=False)
        self.board = BoardCanvas(self, self.theme)
        self.board.pack(side="left", fill="both", expand=True)
        self.prose = Prose(self.panel, self.theme)
        self.follow_pointer(self.board)
        on(self, "<Configure>", self._share_width)
        self.theme.follow(self, self._share_width)

    def on_pointer(self, gesture: str, x: float, y: float) -> None:
        """Follow the mouse at a place, which is in cells from the board's top left corner.

        The gesture is `press`, `extend` (with Shift), `double`, `drag`, `release` or `right`.
        """

    def on_key(self, key: Key) -> bool:
        if pages := {"Prior": -1, "Next": 1}.get(key.name):
            self.prose.scroll(pages)
        return bool(pages) or super().on_key(key)

    def follow_pointer(self, canvas: tk.Canvas) -> None:
        """Bind the mouse on the board, or on a canvas whose cells lie as the board's do."""

        def report(gesture: str, event: tk.Event[tk.Canvas]) -> None:
            self.focus_set()
            self.on_pointer(gesture, *self.board.at.place(event.x, event.y))

        gestures = {"Button-1": "press", "Double-Button-1": "double", "<ContextMenu>": "right"}
        gestures |= {"B1-Motion": "drag", "ButtonRelease-1": "release"}
        for held in ("Shift", "Command" if self.theme.system == "aqua" else "Control"):
            gestures |= {f"{held}-Button-1": "extend", f"{held}-Double-Button-1": "extend"}
        for event, gesture in gestures.items():
            canvas.bind(f"<{event}>", partial(report, gesture))

    def make_room(self, squares: int = 1, is_wide: bool = False) -> None:
        """Leave room for so many boards. A panel that `is_wide` may grow at their cost."""
        if (squares, is_wide) != (self._squares, self._is_wide):
            self._squares, self._is_wide = squares, is_wide
            self._share_width()

    def _share_width(self) -> None:
        """Give the panel what the square board leaves, and keep the two together in the middle."""
        px, body = self.px, self.shell.body
        spare = body.winfo_width() - self._squares * body.winfo_height()
        wanted = max(spare, body.winfo_width() * 2 // 5) if self._is_wide else spare
        width = max(px(_PANEL_WIDTHS[0]), min(wanted, px(_PANEL_WIDTHS[1])))
        self.panel.configure(width=width, padding=(px(8), px(12), px(14), px(10)))
        self.board.pack_configure(padx=(px(4), 0), pady=(px(2), px(8)))
        self.configure(padding=(max(0, spare - width) // 2, 0))


class Banner(ttk.Frame):
    """News above the page: warnings, which stay until they are closed, and one passing notice."""

    def __init__(self, theme: Theme, above: tk.Widget) -> None:
        px = theme.px
        super().__init__(theme.root, padding=(px(18), px(8), px(16), 0))
        self._above, self._warnings, self._notice = above, list[str](), ""
        close = ttk.Button(self, text="Close", command=self.dismiss, takefocus=False)
        close.configure(padding=(px(10), px(4)))
        close.pack(side="right", anchor="n")
        self._label = Label(self, wraps=True, wraplength=px(400))
        self._label.pack(side="left", fill="x", expand=True)

    def warn(self, text: str) -> None:
        self._warnings.append(sentence(text))
        self.offer(self._notice)

    def dismiss(self) -> None:
        self._warnings.clear()
        self.offer()

    def offer(self, notice: str = "") -> None:
        """Replace the notice; with no argument, withdraw it."""
        self._notice = notice
        if self._label.show("\n".join(filter(None, [*self._warnings, notice]))):
            self.pack(before=self._above, fill="x")
        else:
            self.pack_forget()
