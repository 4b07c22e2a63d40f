"""Widgets that several pages and dialogs use."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Generic, TypeVar

from sudoku_core.play import COLOURS
from sudoku_gui.look.theme import Theme

T = TypeVar("T")
Action = Callable[[], object]
Actions = Mapping[str, Action]  # by label


def button_row(
    parent: tk.Misc, theme: Theme, actions: Actions, accent: str = ""
) -> tuple[ttk.Frame, dict[str, ttk.Button]]:
    """Return a row of equal buttons that leave the keyboard with the board."""
    row, buttons = ttk.Frame(parent), {}
    for column, (label, action) in enumerate(actions.items()):
        style = "Accent.TButton" if label == accent else "TButton"
        button = buttons[label] = ttk.Button(row, text=label, command=action, style=style)
        button.configure(takefocus=False, padding=(0, theme.px(7)))
        button.grid(row=0, column=column, sticky="ew", padx=theme.px(2), pady=theme.px(2))
        row.columnconfigure(column, weight=1, uniform="button")
    return row, buttons


def enable(widget: ttk.Widget, enabled: bool) -> None:
    if widget.instate(["disabled"]) == enabled:
        widget.state(["!disabled" if enabled else "disabled"])


def set_text(widget: ttk.Label | ttk.Button, text: str) -> None:
    """Change a text only if it differs, since any change lays the whole panel out again."""
    if str(widget.cget("text")) != text:
        widget.configure(text=text)


class Choice(ttk.Frame, Generic[T]):
    """A row of buttons of which one is chosen. Tab reaches it, and the arrow keys choose."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        labels: Mapping[T, str],
        value: T,
        changed: Action = lambda: None,
        *,
        flat: bool = False,
        vertical: bool = False,
    ) -> None:
        super().__init__(parent)
        self._values, self._changed, self._flat = list(labels), changed, flat
        self._index = tk.IntVar(self)
        self.buttons: dict[T, ttk.Radiobutton] = {}
        for index, (option, label) in enumerate(labels.items()):
            button = self.buttons[option] = ttk.Radiobutton(
                self,
                text=label,
                value=index,
                variable=self._index,
                command=partial(self.choose, option),
                style="Flat.Toolbutton" if flat else "Toolbutton",
            )
            row, column = (index, 0) if vertical else (0, index)
            button.grid(row=row, column=column, sticky="ew", padx=theme.px(2), pady=theme.px(2))
            self.columnconfigure(column, weight=1, uniform="choice" if flat else "")
            for key, step in (("Left", -1), ("Up", -1), ("Right", 1), ("Down", 1)):
                button.bind(f"<{key}>", partial(self._on_arrow, step))
        self.set(value)

    @property
    def value(self) -> T:
        return self._values[self._index.get()]

    def set(self, value: T) -> None:
        self._index.set(self._values.index(value))
        for option, button in self.buttons.items():
            button.configure(takefocus=option == value and not self._flat)

    def choose(self, value: T) -> None:
        self.set(value)
        self._changed()

    def step(self, step: int = 1) -> None:
        """Choose the next option that is enabled, round the ends."""
        open_ = [value for value, button in self.buttons.items() if button.instate(["!disabled"])]
        self.choose(open_[(open_.index(self.value) + step) % len(open_)])

    def _on_arrow(self, step: int, _: object) -> str:
        self.step(step)
        self.buttons[self.value].focus_set()
        return "break"


class DigitPad(ttk.Frame):
    """A button a digit, each with how many remain."""

    def __init__(self, parent: tk.Misc, theme: Theme, press: Callable[[int], object]) -> None:
        super().__init__(parent)
        self.buttons: dict[int, ttk.Button] = {}
        self.counts: dict[int, ttk.Label] = {}
        self._shown: dict[int, tuple[str, str, str] | None] = {}
        for digit in range(1, 10):
            button = ttk.Button(self, takefocus=False, command=partial(press, digit))
            row, column = divmod(digit - 1, 3)
            button.grid(row=row, column=column, sticky="nsew", padx=theme.px(2), pady=theme.px(2))
            self.columnconfigure(column, weight=1, uniform="digit")
            count = ttk.Label(button, style="Count.TLabel", padding=0)
            count.bind("<Button-1>", partial(self._on_count, button))
            for event, state in (("<Enter>", "active"), ("<Leave>", "!active")):
                button.bind(event, partial(self._on_hover, count, state))
            self.buttons[digit], self.counts[digit] = button, count

    def show_digits(self, digits: range, remaining: Mapping[int, int] | None = None) -> None:
        for digit in self.buttons:
            left = remaining.get(digit) if remaining else None
            style = "Spent.Pad.TButton" if left == 0 else "Pad.TButton"
            face = (str(digit), style, "" if left is None else str(left))
            self._show(digit, face if digit in digits else None)

    def show_colours(self) -> None:
        faces = {n + 1: (letter, f"Colour{n}.Pad.TButton", "") for n, letter in enumerate(COLOURS)}
        for digit in self.buttons:
            self._show(digit, faces.get(digit))

    def _show(self, digit: int, face: tuple[str, str, str] | None) -> None:
        if self._shown.get(digit, ()) == face:
            return
        self._shown[digit] = face
        text, style, left = face or (" ", "Unused.Pad.TButton", "")
        self.buttons[digit].configure(text=text, style=style)
        enable(self.buttons[digit], face is not None)
        self.counts[digit].configure(text=left)
        if left:
            self.counts[digit].place(relx=0.93, rely=0.1, anchor="ne")
        else:
            self.counts[digit].place_forget()

    def _on_count(self, button: ttk.Button, _: object) -> None:
        button.invoke()

    def _on_hover(self, count: ttk.Label, state: str, _: object) -> None:
        count.state([state])


class Prose(ttk.Frame):
    """Paragraphs on a card, which scrolls when they do not fit. A tab aligns to the right."""

    def __init__(self, parent: tk.Misc, theme: Theme, lines: int = 3, width: int = 10) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        text = self.text = tk.Text(self, width=width, height=lines, wrap="word", font=theme.text)
        text.configure(borderwidth=0, highlightthickness=0, cursor="arrow", state="disabled")
        text.configure(padx=theme.px(5), pady=theme.px(2), spacing3=theme.px(5), takefocus=False)
        text.tag_configure("bold", font=theme.bold)
        text.tag_configure("triumph", font=theme.large, spacing1=theme.px(6), spacing3=theme.px(10))
        self._bar = ttk.Scrollbar(self, command=text.yview, takefocus=False)
        text.configure(yscrollcommand=self._on_scroll)
        text.pack(side="left", fill="both", expand=True)
        text.bind("<Configure>", lambda e: text.configure(tabs=(e.width - theme.px(12), "right")))
        self._shown: tuple[tuple[str, str], ...] = ()

        theme.follow(self, lambda p: text.configure(background=p.card, foreground=p.ink))
        theme.follow(self, lambda p: text.tag_configure("faint", foreground=p.faint))
        theme.follow(self, lambda p: text.tag_configure("triumph", foreground=p.good))

    def show(self, *paragraphs: str | tuple[str, str]) -> None:
        """Show the paragraphs that are not empty, each plain or styled: bold, faint or triumph."""
        styled = (part if isinstance(part, tuple) else (part, "") for part in paragraphs)
        shown = tuple(part for part in styled if part[0])
        if shown == self._shown:
            return
        self._shown = shown
        self.text.configure(state="normal")
        self.text.delete("1.0", "end")
        for number, (words, style) in enumerate(shown):
            self.text.insert("end", "\n" * bool(number) + words, style)
        self.text.configure(state="disabled")

    def scroll(self, pages: int) -> None:
        self.text.yview_scroll(pages, "pages")

    def _on_scroll(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        if float(first) > 0 or float(last) < 1:
            self._bar.place(relx=1, x=4, rely=0, relheight=1, anchor="ne")
        else:
            self._bar.place_forget()


class Table(ttk.Frame):
    """Rows of text under headings, of which one may be chosen."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, columns: Sequence[tuple[str, int]], lines: int
    ) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        names = [str(number) for number in range(len(columns))]
        self.tree = ttk.Treeview(self, columns=names, height=lines, selectmode="browse")
        self.tree.configure(show="headings")
        for name, (heading, width) in zip(names, columns, strict=True):
            self.tree.heading(name, text=heading, anchor="w")
            self.tree.column(name, width=theme.px(width), minwidth=theme.px(20))
        bar = ttk.Scrollbar(self, command=self.tree.yview, takefocus=False)
        self.tree.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        self.tree.pack(fill="both", expand=True)

    def fill(self, rows: Iterable[Sequence[object]]) -> None:
        self.tree.delete(*self.tree.get_children())
        for number, row in enumerate(rows):
            self.tree.insert("", "end", f"row{number}", values=[str(value) for value in row])

    @property
    def chosen(self) -> int | None:
        selection = self.tree.selection()
        return self.tree.index(selection[0]) if selection else None

    def choose(self, number: int) -> None:
        self.tree.selection_set(f"row{number}")
        self.tree.focus(f"row{number}")
        self.tree.see(f"row{number}")
