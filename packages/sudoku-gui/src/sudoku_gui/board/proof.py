"""Draws a hint over the board: its houses, cells, candidates and the links of a chain."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Iterable
from itertools import pairwise, product

from sudoku_core.logic import Candidate, Link
from sudoku_gui.board.cells import NOTE_HEIGHT
from sudoku_gui.board.geometry import Geometry
from sudoku_gui.board.scene import Scene
from sudoku_gui.look.theme import Theme

TAG = "proof"


class Proof:
    """Points are complex numbers here, which keeps the arrows' geometry short."""

    def __init__(self, canvas: tk.Canvas, theme: Theme, at: Geometry) -> None:
        self._canvas, self._theme, self._at = canvas, theme, at
        self._radius = at.cell * 0.14
        self._pen = theme.px(1.6)

    def draw(self, scene: Scene) -> None:
        canvas, at, palette = self._canvas, self._at, self._theme.palette
        for house in scene.houses:
            box = at.box(house.cells[0], house.cells[-1])
            canvas.create_rectangle(box, outline=palette.hint_line, width=self._pen, tags=TAG)
        for cell in scene.cells:
            box = at.box(cell, inset=self._pen)
            canvas.create_rectangle(box, outline=palette.hint_line, dash=(3, 2), tags=TAG)

        def noted(candidates: Iterable[Candidate]) -> list[Candidate]:
            return [
                c for c in candidates if c.digit in scene.squares[at.shape.index(*c.cell)].notes
            ]

        links = scene.step.links if scene.step else ()
        pattern = {c for link in links for c in (*link.start, *link.end)}
        pattern.update(scene.step.candidates if scene.step else ())
        for link in links:
            self._arrow(link)
        for candidate in noted(pattern - scene.struck):
            self._badge(candidate, palette.card, palette.accent, palette.accent)
        for candidate in noted(scene.placed):
            self._badge(candidate, palette.good, palette.good, palette.card)
        for candidate in noted(scene.struck):
            self._badge(candidate, palette.bad_cell, palette.bad_cell, palette.bad)
            spot, reach = self._spot(candidate), self._radius * (0.85 - 0.85j)
            canvas.create_line(_xy(spot - reach, spot + reach), fill=palette.bad, tags=TAG)

    def _spot(self, candidate: Candidate) -> complex:
        return complex(*self._at.note(candidate.cell, candidate.digit))

    def _badge(self, candidate: Candidate, fill: str, edge: str, ink: str) -> None:
        spot, reach = self._spot(candidate), round(self._radius) * (1 + 1j)
        font = self._theme.fitted(self._at.cell * NOTE_HEIGHT * 0.92, bold=True)
        self._canvas.create_rectangle(
            _xy(spot - reach, spot + reach), fill=fill, outline=edge, tags=TAG
        )
        self._canvas.create_text(
            _xy(spot), text=str(candidate.digit), font=font, fill=ink, tags=TAG
        )

    def _arrow(self, link: Link) -> None:
        ink = self._theme.palette.link
        starts, ends = (list(map(self._spot, sorted(end))) for end in (link.start, link.end))
        for one, other in (*pairwise(starts), *pairwise(ends)):
            self._canvas.create_line(_xy(one, other), fill=ink, width=2 * self._pen, tags=TAG)
        pairs = [(start, end) for start, end in product(starts, ends) if start != end]
        if not pairs:
            return
        start, end = min(pairs, key=lambda pair: abs(pair[0] - pair[1]))
        # It bows, to miss the candidates in line with its ends, and to show between neighbours.
        near = abs(end - start) < 0.6 * self._at.cell
        bow = _towards(start, end) * -1j * self._at.cell * (0.5 if near else 0.33)
        control = (start + end) / 2 + bow
        tail, tip = (spot + _towards(spot, control) * self._radius * 1.15 for spot in (start, end))
        head = self._at.cell * 0.13
        self._canvas.create_line(
            _xy(tail, control, tip),
            smooth=True,
            arrow="last",
            arrowshape=(head, head * 1.15, head * 0.4),
            width=self._pen,
            dash=() if link.strong else (2 * self._pen, 2 * self._pen),
            fill=ink,
            tags=(TAG, "link"),
        )


def _towards(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start)


def _xy(*points: complex) -> list[float]:
    return [number for point in points for number in (point.real, point.imag)]
