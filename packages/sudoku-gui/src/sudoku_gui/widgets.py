"""The widgets that several pages and dialogs use."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from string import ascii_uppercase
from tkinter import ttk
from tkinter.font import Font
from typing import Any, Generic, NamedTuple, TypeVar

from sudoku_core import Shape, format_time
from sudoku_core.desk import Paragraph
from sudoku_core.play import COLOURS
from sudoku_gui.look.palette import Palette
from sudoku_gui.look.theme import Theme

Action = Callable[[], object]
Actions = Mapping[str, Action]  # by label


class ButtonRow(ttk.Frame):
    """A row of equal buttons that leave the keyboard with the board."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, actions: Actions | None = None, accent: str = ""
    ) -> None:
        super().__init__(parent)
        self._gap = theme.px(2)
        self.buttons: dict[str, ttk.Button] = {}
        self._made: list[ttk.Button] = []  # never destroyed: a key on its way to one would be lost
        self.show(actions or {}, accent)

    def show(self, actions: Actions, accent: str = "") -> None:
        """Show these actions. Nothing is laid out again unless the labels differ."""
        self._actions = actions
        if list(actions) == list(self.buttons):
            return
        self._made += (
            ttk.Button(self, takefocus=False) for _ in range(len(self._made), len(actions))
        )
        for column, button in enumerate(self._made):
            button.grid_forget()
            self.columnconfigure(column, weight=0, uniform="")
        self.buttons = {}
        self.configure(height=1)  # an emptied frame would keep its height
        for column, label in enumerate(actions):
            style = "Row.Accent.TButton" if label == accent else "Row.TButton"
            button = self.buttons[label] = self._made[column]
            button.configure(text=label, style=style, command=partial(self._press, label))
            button.grid(row=0, column=column, sticky="ew", padx=self._gap, pady=self._gap)
            self.columnconfigure(column, weight=1, uniform="button")

    def _press(self, label: str) -> None:
        self._actions[label]()


def enable(widget: ttk.Widget, enabled: bool) -> None:
    if widget.instate(["disabled"]) == enabled:
        widget.state(["!disabled" if enabled else "disabled"])


def select(widget: ttk.Widget, selected: bool) -> None:
    if widget.instate(["selected"]) != selected:
        widget.state(["selected" if selected else "!selected"])


def show_packed(widget: tk.Widget, shown: bool, **options: Any) -> bool:
    """Pack a widget or hide it, and say whether that changed anything."""
    if bool(widget.winfo_manager()) == shown:
        return False
    if shown:
        widget.pack(**options)
    else:
        widget.pack_forget()
    return True


def set_text(widget: ttk.Label | ttk.Button | ttk.Radiobutton, text: str) -> None:
    """Change a text only if it differs, since any change lays the whole panel out again."""
    if str(widget.cget("text")) != text:
        widget.configure(text=text)


T = TypeVar("T")


class Choice(ttk.Frame, Generic[T]):
    """Buttons, so many `across`, of which one is chosen. Tab reaches it, and arrows choose."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        labels: Mapping[T, str],
        value: T,
        changed: Action = lambda: None,
        *,
        flat: bool = False,
        across: int | None = None,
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
                command=partial(self._on_click, option),
                style="Flat.Toolbutton" if flat else "Toolbutton",
            )
            row, column = divmod(index, across or len(labels))
            button.grid(row=row, column=column, sticky="ew", padx=theme.px(2), pady=theme.px(2))
            self.columnconfigure(column, weight=1, uniform="choice" if flat or across else "")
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

    def _on_click(self, value: T) -> None:
        self.choose(value)
        if not self._flat:
            self.buttons[value].focus_set()

    def _on_arrow(self, step: int, _: object) -> str:
        self.step(step)
        self.buttons[self.value].focus_set()
        return "break"


Press = Callable[[int], object]


class _Face(NamedTuple):
    text: str
    style: str
    caption: str = ""
    chosen: bool = False


class DigitPad(ttk.Frame):
    """A button a digit, laid out like the notes of a cell, each with how many are left.

    A right click calls `choose`. The pad keeps its height whatever it shows. While it
    `is_low`, it has as few rows as it can.
    """

    def __init__(
        self, parent: tk.Misc, theme: Theme, press: Press, choose: Press | None = None
    ) -> None:
        super().__init__(parent)
        self._theme, self._press, self._choose = theme, press, choose or press
        self.buttons: dict[int, ttk.Button] = {}
        self.counts: dict[int, ttk.Label] = {}
        self._faces: dict[int, _Face] = {}
        self._across = self._rows = 3
        self.is_low = False
        theme.follow(self, lambda _: self._fit())

    def show_digits(
        self, shape: Shape, remaining: Mapping[int, int] | None = None, chosen: int = 0
    ) -> None:
        faces = {}
        for digit in shape.digits:
            left = remaining[digit] if remaining else None
            caption = "" if left is None else f"{left} left" if left else "done"
            caption = caption.removesuffix(" left") if self.is_low else caption
            style = f"{'Spent.' * (left == 0)}{'Counted.' * bool(caption)}Pad.TButton"
            faces[digit] = _Face(str(digit), style, caption, digit == chosen)
        self._show_all(faces)

    def show_letters(self, shape: Shape) -> None:
        self._show_all({at: _Face(ascii_uppercase[at - 1], "Pad.TButton") for at in shape.digits})

    def show_colours(self, chosen: int = 0) -> None:
        faces = {
            number: _Face(letter, f"Colour{number - 1}.Pad.TButton", chosen=number == chosen)
            for number, letter in enumerate(COLOURS, 1)
        }
        self._show(faces, len(faces) if self.is_low else 3)

    def _show_all(self, faces: dict[int, _Face]) -> None:
        """Show a face for each digit of a board, and take the height that they need."""
        count = len(faces)
        across = math.ceil(count / math.ceil(count / 9) if self.is_low else math.sqrt(count))
        self._rows = math.ceil(count / across)
        self._show(faces, across)

    def _show(self, faces: dict[int, _Face], across: int) -> None:
        if (len(faces), across) != (len(self._faces), self._across):
            self._lay_out(len(faces), across)
        for number, face in faces.items():
            if self._faces.get(number) != face:
                button, count = self.buttons[number], self.counts[number]
                button.configure(text=face.text, style=face.style)
                count.configure(text=face.caption)
                for widget in (button, count):
                    widget.state(["selected" if face.chosen else "!selected"])
                if face.caption:
                    count.place(relx=0.5, rely=1, y=-self._theme.px(2), anchor="s")
                else:
                    count.place_forget()
        self._faces = faces

    def _lay_out(self, count: int, across: int) -> None:
        for button in self.buttons.values():
            button.place_forget()  # never destroyed: a key on its way to it would be lost
        self._faces, self._across = {}, across
        rows, gap = math.ceil(count / across), self._theme.px(2)
        for number in range(1, count + 1):
            button = self.buttons.get(number) or self._add(number)
            row, column = divmod(number - 1, across)
            button.place(relx=column / across, rely=row / rows, x=gap, y=gap)
            button.place(relwidth=1 / across, relheight=1 / rows, width=-2 * gap, height=-2 * gap)
        self._fit()

    def _add(self, number: int) -> ttk.Button:
        button = ttk.Button(self, takefocus=False, command=partial(self._press, number))
        label = ttk.Label(button, style="Count.TLabel", padding=0)
        label.bind("<Button-1>", partial(_call, self._press, number))
        for widget in (button, label):
            widget.bind("<<ContextMenu>>", partial(_call, self._choose, number))
        for event, state in (("<Enter>", "active"), ("<Leave>", "!active")):
            button.bind(event, partial(_set_state, label, state))
        self.buttons[number], self.counts[number] = button, label
        return button

    def _fit(self) -> None:
        pitch = 49 if self._theme.cramped else 54
        self.configure(height=self._theme.px(pitch) * self._rows)


def _call(press: Press, number: int, _: object) -> None:
    press(number)


def _set_state(label: ttk.Label, state: str, _: object) -> None:
    label.state([state])


_BRANCH_COLOURS = 6


class Prose(ttk.Frame):
    """Paragraphs on a card, which scrolls when they do not fit. A tab aligns to the right."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        lines: int = 3,
        width: int = 10,
        font: Font | None = None,
    ) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        self._theme = theme
        text = self.text = tk.Text(self, width=width, height=lines, wrap="word")
        text.configure(font=font or theme.reading)
        self.on_overflow: Callable[[bool], object] = lambda _: None
        text.configure(borderwidth=0, highlightthickness=0, cursor="arrow", state="disabled")
        text.configure(takefocus=False, yscrollcommand=self._on_scroll)
        self._bar = ttk.Scrollbar(self, command=text.yview, takefocus=False)
        text.pack(side="left", fill="both", expand=True)
        text.bind("<Configure>", self._on_resize)
        text.bind("<Button-1>", lambda _: "break")  # a text would take the arrow keys for itself
        self._shown: tuple[Paragraph, ...] = ()
        theme.follow(self, self._paint)

    def show(self, *paragraphs: str | Paragraph) -> None:
        """Show the paragraphs that are not empty, and scroll to a stressed sentence."""
        styled = (Paragraph(part) if isinstance(part, str) else part for part in paragraphs)
        shown = tuple(part for part in styled if part.text)
        if shown == self._shown:
            return
        self._shown, text = shown, self.text
        text.configure(state="normal")
        text.delete("1.0", "end")
        for number, (words, style, branch, stress) in enumerate(shown, 1):
            tag = style if branch is None else f"branch-{branch % _BRANCH_COLOURS + 1}"
            tags = (tag, "row") if "\t" in words else (tag,)
            text.insert("end", words + "\n" * (number < len(shown)), tags)
            if stress:
                text.tag_add("stress", *(f"{number}.{offset}" for offset in stress))
        text.configure(state="disabled")
        for index in reversed(text.tag_ranges("stress")):
            text.see(index)

    def set_lines(self, lines: int) -> None:
        if self.text.cget("height") != lines:
            self.text.configure(height=lines)

    def scroll(self, pages: int) -> None:
        self.text.yview_scroll(pages, "pages")

    def _paint(self, palette: Palette) -> None:
        text, theme, px = self.text, self._theme, self._theme.px
        text.configure(background=palette.card, foreground=palette.ink)
        text.configure(padx=px(7), pady=px(4), spacing2=px(1), spacing3=px(7))
        text.tag_configure("row", font=theme.text)  # smaller, so that a name and a figure fit
        text.tag_configure("bold", font=theme.reading_bold)
        text.tag_configure("faint", foreground=palette.faint)
        text.tag_configure("good", foreground=palette.good, font=theme.reading_bold)
        text.tag_configure("bad", foreground=palette.bad, font=theme.reading_bold)
        text.tag_configure("triumph", foreground=palette.good, font=theme.large, spacing1=px(4))
        for name in (f"branch-{number + 1}" for number in range(_BRANCH_COLOURS)):
            text.tag_configure(name, foreground=palette.board[name])
        text.tag_configure("stress", background=palette.board["hint-cell"], foreground=palette.ink)

    def _on_resize(self, event: tk.Event[tk.Text]) -> None:
        self.text.configure(tabs=(max(1, event.width - self._theme.px(18)), "right"))

    def _on_scroll(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        self.on_overflow(is_cut := float(first) > 0 or float(last) < 1)
        if is_cut:
            self._bar.place(relx=1, x=self._theme.px(4), rely=0, relheight=1, anchor="ne")
        else:
            self._bar.place_forget()


class Table(ttk.Frame):
    """Rows of text under headings, of which one may be chosen.

    The widths of the `columns` add up to the width that the table asks for.
    """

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
        self._theme = theme
        self._headings = self._longest = [heading for heading, _ in columns]
        self.tree.bind("<Configure>", lambda _: self._share_width())
        for key, end in (("<Home>", 0), ("<End>", -1)):
            self.tree.bind(key, partial(self._go_to_end, end))

    def fill(self, rows: Iterable[Sequence[object]]) -> None:
        texts = [[str(value) for value in row] for row in rows]
        self.tree.delete(*self.tree.get_children())
        for number, row in enumerate(texts):
            self.tree.insert("", "end", f"row{number}", values=row)
        columns = zip_longest(*texts, [""] * len(self._headings), fillvalue="")
        self._longest = [max(column, key=len) for column in columns]
        self._share_width()

    def _share_width(self) -> None:
        """Fit the columns to their texts. Tk would cut the last ones off in a narrow window."""
        theme, room = self._theme, self.tree.winfo_width()
        if room <= 1:
            return  # not laid out yet; <Configure> will come
        needs = [
            max(theme.small.measure(heading), theme.text.measure(text)) + theme.px(10)
            for heading, text in zip(self._headings, self._longest, strict=False)
        ]
        spare = max(0, room - sum(needs)) // len(needs)
        # Narrow columns are served first, so that only the widest are ever cut.
        for served, number in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            width = needs[number] + spare
            width = width if spare else min(width, room // (len(needs) - served))
            self.tree.column(number, width=max(1, width))
            room -= width

    def _go_to_end(self, end: int, _: object) -> None:
        if count := len(self.tree.get_children()):
            self.choose(end % count)

    def on_click(self, chosen: Callable[[int], object]) -> None:
        """Report clicks on rows, and leave the keyboard where it is."""

        def click(event: tk.Event[ttk.Treeview]) -> str:
            if row := self.tree.identify_row(event.y):
                chosen(self.tree.index(row))
            return "break"

        self.tree.configure(takefocus=False)
        self.tree.bind("<Button-1>", click)

    @property
    def chosen(self) -> int | None:
        selection = self.tree.selection()
        return self.tree.index(selection[0]) if selection else None

    def choose(self, number: int) -> None:
        self.tree.selection_set(f"row{number}")
        self.tree.focus(f"row{number}")
        self.tree.see(f"row{number}")


class TimeBars(tk.Canvas):
    """A headline over a bar for each named time. The first bar stands out."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0)
        self._theme = theme
        self._headline, self._times = "", dict[str, float]()
        self.bind("<Configure>", lambda _: self._draw())
        theme.follow(self, lambda _: self._draw())

    def show(self, headline: str, times: Mapping[str, float]) -> None:
        if (headline, times) != (self._headline, self._times):
            self._headline, self._times = headline, dict(times)
            self._draw()

    def _draw(self) -> None:
        theme, palette, px = self._theme, self._theme.palette, self._theme.px
        width, top, pitch = self.winfo_width(), px(70), px(24)
        self.configure(background=palette.window, height=top + pitch * len(self._times))
        self.delete("all")
        self.create_text(width / 2, px(30), text=self._headline, font=theme.huge, fill=palette.good)
        left, right = px(48), width - px(60)
        longest = max([1, *self._times.values()])
        for number, (name, seconds) in enumerate(self._times.items()):
            y = top + pitch * number + px(4)
            font, ink = (theme.text, palette.faint) if number else (theme.bold, palette.ink)
            end = left + max(px(3), (right - left) * seconds / longest)
            fill = palette.pressed if number else palette.good
            self.create_text(px(4), y, text=name, anchor="w", font=font, fill=ink)
            self.create_rectangle(left, y - px(6), end, y + px(6), fill=fill, width=0)
            time = format_time(seconds)
            self.create_text(width - px(4), y, text=time, anchor="e", font=font, fill=ink)
