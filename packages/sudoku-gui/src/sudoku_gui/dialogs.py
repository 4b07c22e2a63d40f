"""A `Form` as a small window. It never blocks the event loop, and a new one covers the last."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from tkinter import ttk
from typing import Any, Self

import attrs

from sudoku_core import SudokuError, printable, sentence
from sudoku_core.desk import Action, Field, Form, Option
from sudoku_core.desk.showing import covered
from sudoku_core.drawing import Arrow, Line, Outline, sketch
from sudoku_gui.board import BoardCanvas
from sudoku_gui.theme import Theme
from sudoku_gui.widgets import Button, Choice, Label, Prose, Table, on

# In letters: the width of a card, of a row of options, and of the words beside an option.
_CARD, _ROW, _BESIDE = 66, 70, 55
_MOST_LINES = 22
_TILE, _TILE_ROWS = 78, 3


def open_dialogs(root: tk.Misc) -> list[Dialog]:
    """Return the dialogs that are open. The last one has the keyboard."""
    children: Iterable[object] = root.children.values()
    return [child for child in children if isinstance(child, Dialog)]


class Dialog(tk.Toplevel):
    """Add to its `body` whatever a form cannot say, then `open` it. `then` follows each button."""

    def __init__(self, theme: Theme, form: Form, then: Action) -> None:
        super().__init__(theme.root, class_="Sudoku")
        self.withdraw()
        self.theme, self.form, self._then, px = theme, form, then, theme.px
        self.title(form.title.rstrip("."))
        self.transient(theme.root)
        theme.follow(self, lambda: self.configure(background=theme.colour("window")))
        self.body = ttk.Frame(self, padding=(px(18), px(12)))
        self.footer = ttk.Frame(self, padding=(px(16), 0, px(16), px(14)))
        self.footer.pack(side="bottom", fill="x")
        self.body.pack(fill="both", expand=True)
        if form.scene:
            BoardCanvas(self.body, theme, 330).show(form.scene).pack(side="left", padx=(0, px(10)))
        self.heading = self.say(form.title, "Heading", 640)
        if len(form.words) > 1 and list(form.buttons) == ["Close"]:
            self._add_card()
        else:
            for words in filter(lambda own: own.text, form.words):
                self.say(words.text, "Faint" if words.style == "faint" else "")
        self.fields = Fields(self)
        self.buttons: dict[str, ttk.Button] = {}
        for label, action in reversed(list(form.buttons.items())):
            is_main = label == form.default and len(form.buttons) > 1
            style = "Accent.TButton" if is_main else "TButton"
            press = partial(self.press, action)
            self.buttons[label] = ttk.Button(self.footer, text=label, style=style, command=press)
            self.buttons[label].pack(side="left" if label == "Delete…" else "right", padx=px(3))
            self.buttons[label].lower()  # Tab follows the stacking order
        self.default = self.buttons[form.default]
        self._refusal = Label(self.footer, "Bad", wraplength=px(380))
        self._refusal.pack(side="left", padx=px(4))

    def say(self, text: str, style: str = "", width: int = 420) -> Label:
        width = min(width, 340) if self.form.scene else width
        label = Label(self.body, style, text, wraplength=self.theme.px(width))
        label.pack(anchor="w", pady=self.theme.px(4))
        return label

    def open(self, focus: tk.Misc | None = None) -> Self:
        """Show it, with the keyboard in a widget or else in the first that can take it."""
        *_, cancel = self.buttons.values()
        self.protocol("WM_DELETE_WINDOW", cancel.invoke)
        on(self, "<Escape>", cancel.invoke)
        self.bind("<Return>", self._on_enter)
        self.bind("<KP_Enter>", self._on_enter)
        if "Delete…" in self.buttons:
            on(self, "<Delete>", self.buttons["Delete…"].invoke)
        self._place()
        self._focus = focus or self.fields.first or self.default
        self.bind("<Map>", lambda event: self._take_input() if event.widget is self else None)
        self.deiconify()
        return self

    def press(self, action: Action | None) -> None:
        """Do a button's action, and close unless that is refused or returns this very form."""
        self._refusal.show("")
        self.fields.follow()  # a quick Enter comes before Tk's news of the row that is chosen
        try:
            following = action and action()
        except SudokuError as error:
            self._refusal.show(printable(sentence(error)))
            return
        with suppress(tk.TclError):  # the action may have closed the whole window
            if following is not self.form:
                self.close()
                if isinstance(following, Form):
                    Dialog(self.theme, following, self._then).open()
        self._then()

    def close(self) -> None:
        self.destroy()
        if others := open_dialogs(self.theme.root):
            others[-1]._take_input()
        else:
            self.theme.root.focus_force()

    def _add_card(self) -> None:
        """Show the words on a card that is as high as they need, if the screen allows."""
        lines = round(sum(len(own.text) // (1.15 * _CARD) + 1.4 for own in self.form.words))
        card = Prose(self.body, self.theme, min(lines, _MOST_LINES), _CARD).show(*self.form.words)
        card.pack(fill="both", expand=True, pady=self.theme.px(4))
        for key, pages in {"Prior": -1, "Up": -1, "Next": 1, "Down": 1}.items():
            on(self, f"<{key}>", card.scroll, pages)

    def _on_enter(self, event: tk.Event[Any]) -> None:
        (event.widget if event.widget in self.buttons.values() else self.default).invoke()

    def _take_input(self) -> None:
        with suppress(tk.TclError):  # a window that is not viewable yet cannot grab
            self.grab_set()
        self._focus.focus_force()

    def _place(self) -> None:
        self.update_idletasks()
        root, screen = self.theme.root, (self.winfo_screenwidth(), self.winfo_screenheight())
        width, height = self.winfo_reqwidth(), self.winfo_reqheight()
        if root.winfo_viewable():
            x = root.winfo_rootx() + (root.winfo_width() - width) // 2
            y = root.winfo_rooty() + (root.winfo_height() - height) // 3
        else:
            x, y = (screen[0] - width) // 2, (screen[1] - height) // 3
        if root.winfo_rootx() >= 0:  # else it is on a screen to the left of the main one
            x = max(0, x)
        self.geometry(f"+{x}+{max(0, min(y, screen[1] - height - self.theme.px(40)))}")


class Fields:
    """A dialog's fields. Rare ones have a page apart, and the keyboard begins in the `first`."""

    def __init__(self, dialog: Dialog) -> None:
        self._dialog, self._theme, self._values = dialog, dialog.theme, dialog.form.values
        self._frame, self._shows_rare = ttk.Frame(dialog.body), False
        self._frame.columnconfigure(1, weight=1)
        self._pictures: dict[str, Any] = {}
        self.rows: dict[str, tuple[Label, Any, Label]] = {}  # a field's label, widget and words
        self.first: tk.Misc | None = None
        self.follow: Action = lambda: None
        fields = list(dialog.form.fields())
        if fields and fields[0].is_list:
            self._add_list(fields[0])
        elif fields:
            self._draw()
            self._frame.pack(fill="both", expand=True)
        if any(field.rare for field in fields):
            self._turner = ttk.Button(dialog.footer, text="More options", command=self._turn)
            self._turner.configure(style="Faint.Flat.TButton")
            self._turner.pack(side="left")

    def _turn(self) -> None:
        self._shows_rare = not self._shows_rare
        self._turner.configure(text="Main options" if self._shows_rare else "More options")
        self._draw()

    def _draw(self) -> None:
        dialog, px, shown = self._dialog, self._theme.px, set[tk.Misc]()
        dialog.minsize(dialog.winfo_width(), dialog.winfo_height())  # so the buttons stay put
        for row, field in enumerate(dialog.form.fields()):
            if field.rare != self._shows_rare and not field.several:
                continue
            kind = Choice if field.options else ttk.Entry  # plugins share names, and not kinds
            if field.name not in self.rows or not isinstance(self.rows[field.name][1], kind):
                self._add(field)
            label, widget, about = self.rows[field.name]
            chosen = self._show_options(field, widget) if field.options else ""
            about.show("\n".join(filter(None, map(printable, (chosen, field.about)))))
            if not field.several:
                label.grid(row=2 * row, sticky="nw", padx=(0, px(14)), pady=(px(11), 0))
                sticky = "w" if field.options else "ew"
                widget.grid(row=2 * row, column=1, sticky=sticky, pady=px(3))
                widget.lift()  # Tab follows the stacking order
                shown |= {label, widget}
            if about.cget("text") and not field.several:
                about.grid(row=2 * row + 1, column=1, sticky="w", padx=px(3), pady=(0, px(6)))
                shown.add(about)
        for other in set(self._frame.grid_slaves()) - shown:
            other.grid_forget()

    def _add(self, field: Field) -> None:
        frame, theme, body = self._frame, self._theme, self._dialog.body
        about = Label(body if field.several else frame, wraplength=theme.px(480))
        widget: tk.Widget
        if field.several:  # pictures, which stand to the left of the other fields
            about.configure(wraplength=theme.px(760))
            about.pack(side="bottom", anchor="w", pady=(theme.px(6), 0))
            (side := ttk.Frame(body)).pack(side="left", anchor="n", padx=(0, theme.px(18)))
            widget = tiles = Choice(side, theme, self._draw)
            tiles.combining = len(self._values[field.name]) > 1
            tiles.pack()
            self._combiner = ttk.Button(side, text="Combine several")
            self._combiner.configure(command=partial(self._combine, field.name, tiles))
            self._combiner.pack(fill="x", padx=theme.px(2), pady=theme.px(2))
        elif field.options:
            widget = Choice(frame, theme, self._draw, even=False)
        else:
            text = tk.StringVar(frame, str(self._values[field.name]))
            text.trace_add("write", lambda *_: self._values.update({field.name: text.get()}))
            widget = ttk.Entry(frame, textvariable=text, font=theme.font())
            self.first = self.first or widget
        self.rows[field.name] = Label(frame, text=printable(field.label)), widget, about

    def _show_options(self, field: Field, choice: Choice) -> str:
        """Show a field's options, and return what is yet to be said about the chosen one."""
        options, value = field.options, self._values[field.name]
        chosen = (value or ("",)) if field.several else (value,)
        buttons = []
        for option in options:
            action = None if option.closed else partial(self._choose, field, choice, option.value)
            button = Button(option.label, action, "", option.value in chosen)
            buttons.append(self._as_tile(button, option) if field.several else button)
        rows = math.ceil(sum(len(option.label) + 4 for option in options) / _ROW)
        is_told_beside = all(0 < len(option.about) <= _BESIDE for option in options)
        if field.several:
            rows = _TILE_ROWS
            self._combiner.state(["selected" if choice.combining else "!selected"])
        elif is_told_beside:
            rows = len(options)
        is_new = not choice.widgets
        choice.show(buttons, math.ceil(len(options) / rows))
        for row, (option, widget) in enumerate(zip(options, choice.widgets, strict=False)):
            if is_new and is_told_beside:
                beside = Label(choice, text=option.about, padding=(self._theme.px(10), 0))
                beside.grid(row=row, column=1, sticky="w")
                on(beside, "<Button-1>", widget.invoke)
                on(widget, "<Double-Button-1>", lambda: self._dialog.default.invoke())
            self.first = self.first or (widget if option.value in chosen else None)
        told = (option.about for option in options if option.value == chosen[-1])
        return "" if is_told_beside else next(told, "")

    def _as_tile(self, button: Button, option: Option) -> Button:
        from sudoku_core.drawing.svg import rasterised, svg_of  # which the launch does not need

        if option.label not in self._pictures:
            picture = sketch(option.scene() or covered(" "))
            cell = self._theme.px(_TILE) / picture.bounds.width
            figures = (_at_least(1 / cell, own) for own in picture.figures)
            png = rasterised(svg_of(figures, picture.bounds, self._theme.inks, cell))
            self._pictures[option.label] = tk.PhotoImage(master=self._dialog, data=png)
        return button._replace(style="Tile.Flat", image=self._pictures[option.label])

    def _choose(self, field: Field, choice: Choice, value: Any) -> None:
        if field.several:
            before = self._values[field.name] if value and choice.combining else ()
            others = tuple(own for own in before if own != value)
            value = others if value in before or not value else (*others, value)
        self._values[field.name] = value

    def _combine(self, name: str, tiles: Choice) -> None:
        tiles.combining = not tiles.combining
        self._values[name] = self._values[name][-1:]
        self._draw()

    def _add_list(self, field: Field) -> None:
        """Add a table, with the chosen row's picture beside it.

        The words about a row stand under a table of several columns, and else in its second.
        """
        dialog, theme, options = self._dialog, self._theme, field.options
        has_columns = "\t" in field.label
        rows = (f"{own.label}\t{own.about * (not has_columns)}".split("\t") for own in options)
        headings = field.label.split("\t") if has_columns else (field.label, "")
        table = Table(dialog.body, theme, headings, lines=10).show(rows)
        self.board = BoardCanvas(dialog.body, theme, 290, is_sketch=not has_columns)
        self.prose = Prose(dialog.body, theme, lines=3)
        if any(option.scene() for option in options[:2]):
            self.board.pack(side="right", fill="y")
        if has_columns and any(option.about for option in options):
            self.prose.pack(side="bottom", fill="x", pady=(theme.px(8), 0))
        table.pack(fill="both", expand=True)

        def follow() -> None:
            option = options[table.chosen]
            self._values[field.name] = option.value
            self.prose.show(option.about)
            self.board.show(option.scene() or covered(" "))

        on(table.tree, "<<TreeviewSelect>>", follow)
        on(table.tree, "<Double-Button-1>", lambda: dialog.default.invoke())
        table.choose([option.value for option in options].index(self._values[field.name]))
        self.first, self.follow = table.tree, follow


def _at_least(width: float, figure: Any) -> Any:
    """Widen a line that is too thin to show."""
    is_thin = isinstance(figure, Arrow | Line | Outline) and figure.width < width
    return attrs.evolve(figure, width=width) if is_thin else figure
