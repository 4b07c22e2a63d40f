"""Pictures computed for the screen's own resolution, so that they are sharp at any."""

from __future__ import annotations

import math
import tkinter as tk
from functools import cache

from sudoku_gui.look.palette import LIGHT


def rounded(side: int, radius: int, fill: str, ground: str, edge: str = "", ring: int = 0) -> bytes:
    """Return a rounded square as PPM data, with smooth corners and an optional ring."""
    depths, shades = _depths(radius, ring), {}
    channels = list(
        zip(*(bytes.fromhex(own[1:]) for own in (ground, edge or fill, fill)), strict=True)
    )
    for depth in set().union(*depths):
        filled, covered = min(1, max(0, depth - ring + 0.5)), min(1, depth + 0.5)
        shades[depth] = bytes(
            [round(g + (e + (f - e) * filled - g) * covered) for g, e, f in channels]
        )

    def row(y: int) -> bytes:
        *corner, middle = (shades[depth] for depth in depths[y])
        return b"".join([*corner, middle * (side - 2 * radius), *reversed(corner)])

    top = [row(y) for y in range(radius)]
    rows = [*top, row(radius) * (side - 2 * radius), *reversed(top)]
    return b"P6 %d %d 255\n" % (side, side) + b"".join(rows)


@cache
def _depths(radius: int, ring: int) -> list[list[float]]:
    """Return how far inside a corner each of its pixels lies, as far as that changes its colour."""
    offsets = [max(0, radius - at - 0.5) for at in range(radius + 1)]
    return [
        [min(ring + 0.5, max(-0.5, radius - math.hypot(x, y))) for x in offsets] for y in offsets
    ]


def icon(root: tk.Misc, side: int) -> tk.PhotoImage:
    """Return the program's icon: one box of a grid, with three cells filled."""
    image = tk.PhotoImage(master=root, width=side, height=side)
    image.put(LIGHT.accent, to=(0, 0, side, side))
    gap = max(1, side // 16)
    pitch = (side - gap) // 3
    start = (side - 3 * pitch + gap) // 2
    filled = {(0, 1): "#ffc933", (1, 2): "#9cc2ff", (2, 0): "#9cc2ff"}
    for row in range(3):
        for col in range(3):
            x, y = start + col * pitch, start + row * pitch
            colour = filled.get((row, col), LIGHT.card)
            image.put(colour, to=(x, y, x + pitch - gap, y + pitch - gap))
    return image
