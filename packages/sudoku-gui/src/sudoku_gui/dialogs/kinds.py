"""The kinds of puzzle as small pictures, to choose one or to combine several."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sudoku_core import SudokuError, printable
from sudoku_core.drawing import Scene
from sudoku_core.generating import sample, variants
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.look.theme import Theme

_CLASSIC = ""
_SIDE = 78
_ROWS = 3
_ABOUT_CLASSIC = "No digit repeats in a row, a column or a box."


class Kinds(ttk.Frame):
    """The arrow keys choose a kind. While combining they move among the kinds, and Space picks."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        chosen: tuple[str, ...],
        changed: Callable[[tuple[str, ...]], object],
    ) -> None:
        super().__init__(parent)
        px, self._changed, self._known = theme.px, changed, variants()
        self.chosen = tuple(name for name in chosen if name in self._known)
        self._at = self.chosen[0] if self.chosen else _CLASSIC
        titles = {_CLASSIC: "Classic", **{name: own.title for name, own in self._known.items()}}
        across = -(-len(titles) // _ROWS)
        self._sheet = sheet = ttk.Frame(self, takefocus=True)
        sheet.pack()
        self.tiles: dict[str, ttk.Frame] = {}
        for number, (name, title) in enumerate(titles.items()):
            tile = self.tiles[name] = ttk.Frame(sheet, style="Tile.TFrame", padding=px(5))
            tile.grid(row=number // across, column=number % across, sticky="ew")
            sheet.columnconfigure(number % across, uniform="tile")
            picture = BoardCanvas(tile, theme, side=_SIDE, thumbnail=True)
            picture.show(_picture(name, picture.scene))
            caption = ttk.Label(tile, text=printable(title), font=theme.small)
            picture.pack()
            caption.pack()
            for widget in (tile, picture, caption):
                widget.bind("<Button-1>", partial(self._pick, name))
        for key, step in {"Left": -1, "Right": 1, "Up": -across, "Down": across}.items():
            sheet.bind(f"<{key}>", partial(self._step, step))
        sheet.bind("<space>", lambda _: self._pick(self._at))
        for event in ("<FocusIn>", "<FocusOut>"):
            sheet.bind(event, lambda _: self._draw())

        self._combining = tk.BooleanVar(self, len(self.chosen) > 1)
        combine = ttk.Checkbutton(self, text="Combine several", variable=self._combining)
        combine.configure(style="Toolbutton", command=self._on_combine)
        combine.pack(fill="x", padx=px(2), pady=px(2))
        self._draw()

    @property
    def description(self) -> str:
        """The rules of the kind that was last pointed at."""
        return printable(self._known[self._at].description) if self._at else _ABOUT_CLASSIC

    def _pick(self, name: str, _: object = None) -> None:
        picked = {name} ^ set(self.chosen) if name and self._combining.get() else {name}
        self._at, self.chosen = name, tuple(known for known in self._known if known in picked)
        self._sheet.focus_set()
        self._announce()

    def _step(self, step: int, _: object) -> None:
        names = list(self.tiles)
        self._at = names[(names.index(self._at) + step) % len(names)]
        if self._combining.get():
            self._announce()
        else:
            self._pick(self._at)

    def _on_combine(self) -> None:
        if not self._combining.get():
            self._pick(self.chosen[-1] if self.chosen else _CLASSIC)

    def _announce(self) -> None:
        self._draw()
        self._changed(self.chosen)

    def _draw(self) -> None:
        has_keys = self._sheet.instate(["focus"])
        for name, tile in self.tiles.items():
            states = {
                "selected": name in (self.chosen or (_CLASSIC,)),
                "alternate": has_keys and name == self._at,
            }
            tile.state([state if on else f"!{state}" for state, on in states.items()])


def _picture(name: str, blank: Scene) -> Scene:
    try:
        return Scene.of_grid(sample((name,) if name else ()))
    except SudokuError:  # a plugin's rule; it says what is wrong if it is chosen
        return blank
