"""The board widget. It shows a scene, and paints again only the figures that changed."""

from __future__ import annotations

import tkinter as tk

from sudoku_core import Grid
from sudoku_core.drawing import INKS, Scene, draw, sketch
from sudoku_core.drawing.painter import Drawn
from sudoku_gui.board.pen import CanvasPen, Part
from sudoku_gui.board.viewport import Viewport
from sudoku_gui.look.theme import Theme

_UNPAINTED: list[int] = []


class BoardCanvas(tk.Canvas):
    """A `thumbnail` is a picture for a list, with no digits or coordinates."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, side: int = 240, thumbnail: bool = False
    ) -> None:
        super().__init__(parent, width=theme.px(side), height=theme.px(side), highlightthickness=0)
        self._theme, self._is_thumbnail = theme, thumbnail
        self._items: dict[Part, list[int]] = {}  # from the bottom up
        self._pen: CanvasPen | None = None
        self.scene = Scene.of_grid(Grid.empty())
        self.at = Viewport(0, 0, 1, self.scene)
        theme.follow(self, lambda _: self._restyle())
        self.bind("<Configure>", lambda _: self.show(self.scene))

    @property
    def figures(self) -> list[Drawn]:
        """What shows, from the bottom up."""
        return list((sketch if self._is_thumbnail else draw)(self.scene).figures)

    def show(self, scene: Scene) -> None:
        picture = sketch(scene) if self._is_thumbnail else draw(scene, on_screen=True)
        self.scene, before = scene, self.at
        self.at = Viewport.fitting(scene, picture, self.winfo_width(), self.winfo_height())
        if self.winfo_width() <= 1:
            return  # not laid out yet; <Configure> will come
        inks = INKS["light"] if picture.needs_white else self._theme.palette.board
        if self._pen is None or self.at != before or self._pen.inks is not inks:
            self.delete("all")
            self._items, self._pen = {}, CanvasPen(self, self._theme, self.at, inks)
        self._paint(self._pen, self._pen.parts(picture, is_fogged=bool(scene.fog)))

    def _restyle(self) -> None:
        self.configure(background=self._theme.palette.window)
        self._pen = None
        self.show(self.scene)

    def _paint(self, pen: CanvasPen, parts: list[Part]) -> None:
        # Whole dicts and sets are compared, since they keep their hashes, and hashing is slow.
        old, wanted = self._items, dict.fromkeys(parts, _UNPAINTED)
        self.delete(*(item for part in set(old).difference(wanted) for item in old.pop(part)))
        self._items = wanted | old
        fresh: list[int] = []  # items that lie on top, and belong under the next one that stays
        for part, items in self._items.items():
            if items is _UNPAINTED:
                self._items[part] = pen.paint(part)
                fresh += self._items[part]
            elif items and fresh:
                for item in fresh:
                    self.tag_lower(item, items[0])
                fresh = []
