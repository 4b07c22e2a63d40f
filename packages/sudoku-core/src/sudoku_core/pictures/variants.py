"""What a picture shows of its puzzle's rules: how its boxes lie, and any sign of a variant."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np

from sudoku_core.board.shape import Shape
from sudoku_core.pictures.digits import Cells
from sudoku_core.pictures.mesh import SIDE, Floats, Mesh, straightened
from sudoku_core.rules import Unread

_HEAVIER = 1.8  # a heavy line has at least this many times the ink of a light one
_SHADE = 5  # grey levels between a shaded cell and the next


def shape_seen(picture: Any, mesh: Mesh, cells: Cells) -> Shape:
    """Return the grid's shape. What shows of other rules is in it as unread."""
    flat = cv2.cvtColor(straightened(picture, mesh.nodes, SIDE), cv2.COLOR_RGB2GRAY)
    shape = _boxes(flat.astype(np.float32), mesh.size, 3 if mesh.fit else 6)
    signs = {
        "irregular regions": shape is None,
        "cages, lines or dots": is_decorated(cells),
        "shaded diagonals or windows": _is_shaded(flat, mesh.size),
    }
    unread = [Unread(f"the picture's {sign}") for sign, shows in signs.items() if shows]
    return (shape or Shape.of_size(mesh.size)).with_rules(*unread)


def is_decorated(cells: Cells) -> bool:
    """Say whether a variant's marks plainly show in a few cells, or less plainly in many."""
    many = 0.7 * len(cells.decorated) ** 0.5
    return bool(np.sum(cells.decorated > 0.8) >= many or np.sum(cells.decorated > 0.99) >= 3)


def _is_shaded(flat: Any, size: int) -> bool:
    """Say whether a diagonal, or a windoku's windows, stand out from the cells beside them."""
    paper = np.median(flat.reshape(size, SIDE, size, SIDE)[:, 4:-4, :, 4:-4], axis=(1, 3))
    diagonal, in_window = np.eye(size, dtype=bool), np.isin(range(size), (1, 2, 3, 5, 6, 7))
    areas = [diagonal, diagonal[::-1], *([np.outer(in_window, in_window)] if size == 9 else [])]
    for area in areas:
        inward = [np.diff(area.astype(int), axis=axis) for axis in (0, 1)]
        steps = np.concatenate([(np.diff(paper, axis=n) * d)[d != 0] for n, d in enumerate(inward)])
        if max(np.mean(steps > _SHADE), np.mean(steps < -_SHADE)) > (0.8 if size == 9 else 0.95):
            return bool(np.mean(abs(np.diff(paper)) > _SHADE) < 0.9)  # or it is a chequerboard
    return False


def _boxes(flat: Floats, size: int, fewest: int) -> Shape | None:
    """Return the shape whose boxes the heavy lines show, or None for so many other regions."""
    usual = Shape.of_size(size)
    weights = np.array([_weights(flat, size), _weights(flat.T, size)])
    light, heavy = np.quantile(weights, (0.3, 0.87))
    if heavy < _HEAVIER * light + 1:
        return usual
    is_heavy = weights > (light + heavy) / 2
    regions = _walled_in(is_heavy)
    tall = Shape(usual.box_cols, usual.box_rows)
    for shape in (usual, tall):
        # Shadows and highlights hide walls and make others, but seldom round just enough cells.
        if len(regions - {frozenset(house.cells) for house in shape.houses}) < fewest:
            return shape
    return None


def _walled_in(is_heavy: Any) -> set[frozenset[tuple[int, int]]]:
    """Return the areas between heavy lines that have as many cells as a region does."""
    upright, level = is_heavy
    size = len(upright)
    # A plan of the grid: the cells at even places, and a door between two unless there is a wall.
    plan = np.zeros((2 * size - 1,) * 2, np.uint8)
    plan[::2, ::2], plan[::2, 1::2], plan[1::2, ::2] = 1, ~upright, ~level.T
    count, labels = cv2.connectedComponents(plan, connectivity=4)
    areas = (np.argwhere(labels[::2, ::2] == label).tolist() for label in range(1, count))
    return {frozenset((row, col) for row, col in area) for area in areas if len(area) == size}


def _weights(flat: Floats, size: int) -> Floats:
    """Return the ink in each inner upright side of a cell, by row and line."""
    rows = np.median(flat.reshape(size, SIDE, -1)[:, 5:-5], axis=1)
    across = rows[:, SIDE * np.arange(1, size)[:, None] + np.arange(-6, 7)]
    # Measured from the nearer of its two sides, the edge of a highlight weighs nothing.
    sides = np.sort(across[..., [0, -1]], axis=-1)
    darker, lighter = sides[..., :1] - across, across - sides[..., 1:]
    weights: Floats = np.maximum(darker.clip(0).sum(axis=-1), lighter.clip(0).sum(axis=-1))
    return weights
