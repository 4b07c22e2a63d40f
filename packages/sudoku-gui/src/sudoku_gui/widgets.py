"""The widgets that pages and dialogs are made of.

Each is told to `show` how things stand, as often as one likes. It changes only what differs, since
any change lays the whole panel out again.
"""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Any, NamedTuple, Self, TypeVar

from sudoku_core.desk import Action, Paragraph
from sudoku_gui.keys import ARROWS
from sudoku_gui.theme import Theme

T = TypeVar("T")

_BRANCHES = [f"branch-{number}" for number in range(1, 7)]


def after(values: Iterable[T], value: T, step: int = 1) -> T:
    """Return the value so many places after another, round the ends."""
    listed = list(values)
    return listed[(listed.index(value) + step) % len(listed)]


def on(widget: tk.Misc, event: str, call: Callable[..., object], *arguments: object) -> None:
    """Bind an event to a call that has no use for its details."""
    widget.bind(event, lambda _: call(*arguments), add=True)


class Label(ttk.Label):
    """A text in a style of the theme. If it `wraps`, it does so at whatever width it is given."""

    def __init__(
        self, parent: tk.Misc, style: str = "", text: str = "", wraps: bool = False, **options: Any
    ) -> None:
        super().__init__(parent, text=text, style=f"{style}.TLabel".lstrip("."), **options)
        if wraps:
            self.bind("<Configure>", lambda event: self.configure(wraplength=event.width))

    def show(self, text: str) -> Self | None:
        """Return the label, unless it has nothing to say."""
        if str(self.cget("text")) != text:
            self.configure(text=text)
        return self if text else None


class Button(NamedTuple):
    """A button as it is now. With no `action` it is disabled. Only a pad shows a `caption`."""

    label: str
    action: Action | None = None
    style: str = "Row"
    chosen: bool = False
    caption: str = ""
    image: tk.PhotoImage | str = ""


class Buttons(ttk.Frame):
    """Rows of buttons that leave the keyboard where it is. After a press, `then` is called.

    Its columns are equally wide, if it is `even`.
    """

    def __init__(self, parent: tk.Misc, theme: Theme, then: Action, even: bool = True) -> None:
        super().__init__(parent)
        self._theme, self._then, self._group = theme, then, "even" if even else ""
        self.widgets: list[ttk.Button] = []  # never destroyed, or a key on its way there is lost
        self.shown: Sequence[Button] = ()
        self._faces: dict[int, Button] = {}
        self._across = 0

    def show(self, buttons: Sequence[Button], across: int = 0) -> Self:
        """Show some buttons, so many `across` or else in one row."""
        if (len(buttons), across or len(buttons)) != (len(self.shown), self._across):
            self._lay_out(len(buttons), across or len(buttons))
        self.shown = buttons
        for number, button in enumerate(buttons):
            face = button._replace(action=button.action and self._then)  # any action looks alike
            if self._faces.get(number) != face:
                self._faces[number] = face
                self._dress(number, button)
        return self

    def show_choice(
        self, labels: Mapping[T, str], chosen: T, choose: Callable[[T], object], across: int = 0
    ) -> Self:
        """Show a flat button for each of some values, of which one is chosen."""
        buttons = [
            Button(label, partial(choose, value), "Row.Flat", value == chosen)
            for value, label in labels.items()
        ]
        return self.show(buttons, across)

    def _lay_out(self, count: int, across: int) -> None:
        self._across, gap = across, self._theme.px(2)
        self.widgets += map(self._make, range(len(self.widgets), count))
        for number, widget in enumerate(self.widgets):
            widget.grid_forget()
            self.columnconfigure(number, weight=0, uniform="")
            self.rowconfigure(number, weight=0, uniform="")
        for number, widget in enumerate(self.widgets[:count]):
            row, column = divmod(number, across)
            widget.grid(row=row, column=column, sticky="nsew", padx=gap, pady=gap)
            self.columnconfigure(column, weight=1, uniform=self._group)
            self.rowconfigure(row, weight=1, uniform=self._group)

    def _make(self, number: int) -> ttk.Button:
        return ttk.Button(self, takefocus=False, command=partial(self._press, number))

    def _dress(self, number: int, button: Button) -> None:
        widget, style = self.widgets[number], f"{button.style}.TButton".lstrip(".")
        widget.configure(text=button.label, style=style, image=button.image)
        widget.state(["!disabled" if button.action else "disabled"])
        widget.state(["selected" if button.chosen else "!selected"])

    def _press(self, number: int) -> None:
        if action := self.shown[number].action:
            action()
            self._then()


class Choice(Buttons):
    """Buttons in a dialog. Tab reaches the chosen one, and an arrow chooses the next.

    While it is `combining`, an arrow only moves on, and Space chooses.
    """

    combining = False

    def _make(self, number: int) -> ttk.Button:
        widget = super()._make(number)
        for key, step in ARROWS.items():
            on(widget, f"<{key}>", self._step, number, *step)
        return widget

    def _dress(self, number: int, button: Button) -> None:
        super()._dress(number, button)
        self.widgets[number].configure(takefocus=button.chosen)

    def _press(self, number: int) -> None:
        self.widgets[number].focus_set()
        super()._press(number)

    def _step(self, start: int, down: int, right: int) -> str:
        open_ = [number for number, own in enumerate(self.shown) if own.action or number == start]
        step = right + down * (self._across % len(open_) or 1)
        widget = self.widgets[after(open_, start, step)]
        widget.focus_set()
        if not self.combining:
            widget.invoke()
        return "break"


class Pad(Buttons):
    """A button a digit, laid out like the notes of a cell, or in few rows while it `is_low`.

    A click passes a button's number to `press`, and a right click to `choose`.
    """

    press: Callable[[int], object]
    choose: Callable[[int], object]
    is_low = False

    def __init__(self, parent: tk.Misc, theme: Theme, then: Action) -> None:
        super().__init__(parent, theme, then)
        self._rows = 0
        self.captions: list[Label] = []
        self.grid_propagate(False)
        theme.follow(self, self._fit)

    def show_digits(self, size: int, chosen: int = 0, left: Mapping[int, int] = {}) -> Self:
        """Show a board's digits, each with how many of it are `left`."""
        buttons = [Button(str(digit), None, "Pad", digit == chosen) for digit in range(1, size + 1)]
        for digit, count in left.items():
            style = "Counted.Pad" if count else "Spent.Counted.Pad"
            caption = "done" if not count else str(count) if self.is_low else f"{count} left"
            buttons[digit - 1] = Button(str(digit), None, style, digit == chosen, caption)
        return self.show_instead(size, buttons)

    def show_instead(self, size: int, buttons: Sequence[Button]) -> Self:
        """Show some buttons in the room that a board's digits take."""

        def across(count: int) -> int:
            return math.ceil(count / math.ceil(count / 9) if self.is_low else math.sqrt(count))

        if (rows := math.ceil(size / across(size))) != self._rows:
            self._rows = rows
            self._fit()
        live = [own._replace(action=partial(self.press, n)) for n, own in enumerate(buttons, 1)]
        return self.show(live, across(len(buttons)))

    def _fit(self) -> None:
        self.configure(height=self._theme.px(49 if self._theme.zoom < 1 else 54) * self._rows)

    def _make(self, number: int) -> ttk.Button:
        def choose() -> None:
            self.choose(number + 1)
            self._then()

        widget = super()._make(number)
        self.captions.append(caption := Label(widget, "Count"))
        on(caption, "<Button-1>", widget.invoke)
        on(caption, "<<ContextMenu>>", choose)
        on(widget, "<<ContextMenu>>", choose)
        on(widget, "<Enter>", caption.state, ["active"])
        on(widget, "<Leave>", caption.state, ["!active"])
        return widget

    def _dress(self, number: int, button: Button) -> None:
        super()._dress(number, button)
        self.captions[number].state(["selected" if button.chosen else "!selected"])
        if self.captions[number].show(button.caption):
            self.captions[number].place(relx=0.5, rely=1, y=-self._theme.px(2), anchor="s")
        else:
            self.captions[number].place_forget()


class Prose(ttk.Frame):
    """Paragraphs on a card, which scrolls when they do not fit. A tab aligns to the right.

    Its type is `large` times the usual. A `link` stands under the text while some of that is cut.
    """

    link: Label | None = None

    def __init__(
        self, parent: tk.Misc, theme: Theme, lines: int = 1, width: int = 10, large: float = 1.1
    ) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        self._theme, self._large = theme, large
        self._shown: list[Paragraph] = []
        text = self.text = tk.Text(self, width=width, height=lines, wrap="word", takefocus=False)
        text.configure(borderwidth=0, highlightthickness=0, cursor="arrow", state="disabled")
        text.configure(yscrollcommand=self._on_scroll)
        self._bar = ttk.Scrollbar(self, command=text.yview, takefocus=False)
        text.pack(side="left", fill="both", expand=True)
        text.bind("<Configure>", self._on_resize)
        text.bind("<Button-1>", lambda _: "break")  # a text would take the arrow keys for itself
        theme.follow(self, self._paint)

    def show(self, *paragraphs: str | Paragraph, lines: int = 0) -> Self:
        """Show the paragraphs that are not empty, and scroll to a stressed sentence."""
        styled = (Paragraph(part) if isinstance(part, str) else part for part in paragraphs)
        shown, text = [part for part in styled if part.text], self.text
        if lines and lines != text.cget("height"):
            text.configure(height=lines)
        if shown == self._shown:
            return self
        self._shown = shown
        text.configure(state="normal")
        text.delete("1.0", "end")
        for number, (words, style, branch, stress) in enumerate(shown, 1):
            tag = style if branch is None else _BRANCHES[branch % len(_BRANCHES)]
            text.insert("end", words + "\n" * (number < len(shown)), (tag, "row" * ("\t" in words)))
            if stress:
                text.tag_add("stress", *(f"{number}.{offset}" for offset in stress))
        text.configure(state="disabled")
        for index in reversed(text.tag_ranges("stress")):
            text.see(index)
        return self

    def scroll(self, pages: int) -> None:
        self.text.yview_scroll(pages, "pages")

    def _paint(self) -> None:
        text, px, font, colour = self.text, self._theme.px, self._theme.font, self._theme.colour
        text.configure(background=colour("card"), foreground=colour("ink"), font=font(self._large))
        text.configure(padx=px(7), pady=px(4), spacing2=px(1), spacing3=px(7))
        text.tag_configure("row", font=font())  # smaller, so that a name and a figure fit
        for name in ("bold", "good", "bad"):
            text.tag_configure(name, font=font(self._large, "bold"))
        for name in ("faint", "good", "bad", *_BRANCHES):
            text.tag_configure(name, foreground=colour(name))
        text.tag_configure("triumph", foreground=colour("good"), font=font(1.7), spacing1=px(4))
        text.tag_configure("stress", background=colour("hint-cell"), foreground=colour("ink"))

    def _on_resize(self, event: tk.Event[tk.Text]) -> None:
        self.text.configure(tabs=(max(1, event.width - self._theme.px(18)), "right"))

    def _on_scroll(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        if float(first) > 0 or float(last) < 1:
            self._bar.place(relx=1, x=self._theme.px(4), rely=0, relheight=1, anchor="ne")
            if self.link:
                self.link.pack(side="bottom", anchor="e", before=self.text)
        else:
            self._bar.place_forget()
            if self.link:
                self.link.pack_forget()


class Table(ttk.Frame):
    """Rows of text under headings, of which one may be chosen. Its columns fit their texts."""

    def __init__(self, parent: tk.Misc, theme: Theme, headings: Sequence[str], lines: int) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        self._theme, self._headings = theme, headings
        self._rows: list[list[str]] = []
        tree = self.tree = ttk.Treeview(self, height=lines, selectmode="browse", show="headings")
        bar = ttk.Scrollbar(self, command=tree.yview, takefocus=False)
        tree.configure(columns=list(range(len(headings))), yscrollcommand=bar.set)
        for number, heading in enumerate(headings):
            tree.heading(number, text=heading, anchor="w")
        bar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        on(tree, "<Configure>", self._share_width)
        on(tree, "<Home>", self.choose, 0)
        on(tree, "<End>", self.choose, -1)

    def show(self, rows: Iterable[Iterable[object]]) -> Self:
        self._rows = [list(map(str, row)) for row in rows]
        self.tree.delete(*self.tree.get_children())
        for number, row in enumerate(self._rows):
            self.tree.insert("", "end", f"row{number}", values=row)
        self._share_width()
        return self

    @property
    def chosen(self) -> int:
        return next(map(self.tree.index, self.tree.selection()), 0)

    def choose(self, number: int) -> None:
        if self._rows:
            row = f"row{number % len(self._rows)}"
            self.tree.selection_set(row)
            self.tree.focus(row)
            self.tree.see(row)

    def _share_width(self) -> None:
        """Fit the columns to their texts. Tk would cut the last ones off in a narrow window."""
        px, font, measure = self._theme.px, self._theme.font, self._theme.measure
        needs = [
            max(measure(heading, font(0.9)), measure(max(texts, key=len, default=""), font()))
            + px(10)
            for heading, *texts in zip(self._headings, *self._rows, strict=False)
        ]
        if (room := self.tree.winfo_width()) <= 1:  # not laid out yet, so this is what it asks for
            room = max(px(400), min(sum(needs) + px(16) * len(needs), px(560)))
        spare = max(0, room - sum(needs)) // len(needs)
        # Narrow columns are served first, so that only the widest are ever cut.
        for served, number in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            fair = room // (len(needs) - served)
            width = max(1, needs[number] + spare if spare else min(needs[number], fair))
            self.tree.column(number, width=width, minwidth=1)
            room -= width


class Chart(tk.Canvas):
    """A canvas that a call fills afresh whenever it is shown, resized or restyled."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, draw: Callable[[Chart], object], ground: str = "window"
    ) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0)
        self._theme, self._draw, self._ground = theme, draw, ground
        on(self, "<Configure>", self.show)
        theme.follow(self, self.show)

    def show(self) -> Self:
        self.configure(background=self._theme.colour(self._ground))
        self.delete("all")
        if self.winfo_width() > 1:
            self._draw(self)
        return self

    def write(self, x: float, y: float, text: object, ink: str = "faint", **options: Any) -> None:
        options.setdefault("font", self._theme.font(0.9))
        self.create_text(x, y, text=str(text), fill=self._theme.colour(ink), **options)

    def bar(self, left: float, top: float, right: float, bottom: float, ink: str) -> None:
        self.create_rectangle(left, top, right, bottom, fill=self._theme.colour(ink), width=0)
