"""The board widget. It draws a scene, and draws again only the cells that changed."""

from __future__ import annotations

import tkinter as tk

from sudoku_core import Cell, Grid
from sudoku_gui.board import proof
from sudoku_gui.board.cells import draw_cell
from sudoku_gui.board.geometry import Geometry
from sudoku_gui.board.scene import Look, Scene, looks
from sudoku_gui.look.theme import Theme


class BoardCanvas(tk.Canvas):
    def __init__(self, parent: tk.Misc, theme: Theme, side: int = 240) -> None:
        super().__init__(parent, width=theme.px(side), height=theme.px(side), highlightthickness=0)
        self._theme = theme
        self.scene = Scene.of_grid(Grid.empty())
        self._fills: list[int] = []
        self._drawn: dict[int, Look] = {}
        self.at = self._geometry()
        theme.follow(self, lambda _: self._rebuild())
        self.bind("<Configure>", self._on_resize)

    def show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        if (scene.shape, scene.cover) != (before.shape, before.cover):
            self._rebuild()
        else:
            self._paint()

    def _on_resize(self, _: object) -> None:
        if self._geometry() != self.at:
            self._rebuild()

    def _geometry(self) -> Geometry:
        width, height = self.winfo_width(), self.winfo_height()
        return Geometry.fitting(self.scene.shape, width, height, self._theme.px(18))

    def _rebuild(self) -> None:
        theme, palette, shape = self._theme, self._theme.palette, self.scene.shape
        at = self.at = self._geometry()
        self.configure(background=palette.window)
        self.delete("all")
        self._drawn.clear()
        if self.winfo_width() <= 1:
            return  # not laid out yet; <Configure> will come
        whole = at.box(shape.cells[0], shape.cells[-1])
        if self.scene.cover:
            self.create_rectangle(whole, fill=palette.card, outline=palette.thin_line)
            middle = ((whole[0] + whole[2]) // 2, (whole[1] + whole[3]) // 2)
            self.create_text(middle, text=self.scene.cover, font=theme.large, fill=palette.faint)
            return
        self._fills = [
            self.create_rectangle(at.box(cell), outline=palette.thin_line, width=theme.px(1))
            for cell in shape.cells
        ]
        for house in shape.houses:
            if house.kind == "box":
                box = at.box(house.cells[0], house.cells[-1])
                self.create_rectangle(box, outline=palette.thick_line, width=theme.px(2))
        # Messages name cells as r4c7, so the rows and columns are numbered.
        font, gap = theme.fitted(theme.px(13)), theme.px(10)
        for number in shape.digits:
            x, y = at.point(Cell(number - 1, number - 1))
            for place in ((x, at.top - gap), (at.left - gap, y)):
                self.create_text(place, text=str(number), font=font, fill=palette.disabled)
        self._paint()

    def _paint(self) -> None:
        if self.scene.cover or self.winfo_width() <= 1:
            return
        theme, at = self._theme, self.at
        for index, look in enumerate(looks(self.scene, theme.palette)):
            drawn, self._drawn[index] = self._drawn.get(index), look
            if drawn is None or drawn.fill != look.fill:
                self.itemconfigure(self._fills[index], fill=look.fill)
            if drawn is None or drawn[1:] != look[1:]:
                self.delete(str(look.square.cell))
                draw_cell(self, theme, at, look, str(look.square.cell))
        self.delete("selection", proof.TAG)
        for cell in self.scene.selected:
            self.create_rectangle(
                at.box(cell, inset=theme.px(1)),
                outline=theme.palette.accent,
                width=theme.px(2),
                tags="selection",
            )
        proof.Proof(self, theme, at).draw(self.scene)
