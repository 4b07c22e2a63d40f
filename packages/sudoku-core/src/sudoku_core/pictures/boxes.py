"""What a grid's heavy lines say: how its boxes lie, or that it has irregular regions."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np

from sudoku_core.board.shape import Shape
from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.patches import SIDE, Floats

_HEAVIER = 1.8  # a heavy line has at least this many times the ink of a light one


def shape_seen(grey: Any, mesh: Mesh) -> Shape | None:
    """Return the shape whose boxes the heavy lines show, or None if they show other regions."""
    usual = Shape.of_size(mesh.size)
    flat = straightened(grey, mesh.nodes, SIDE).astype(np.float32)
    weights = np.array([_weights(flat, mesh.size), _weights(flat.T, mesh.size)])
    light, heavy = np.quantile(weights, (0.3, 0.87))
    if heavy < _HEAVIER * light + 1:
        return usual
    is_heavy = weights > (light + heavy) / 2
    regions = _walled_in(is_heavy)
    tall = Shape(usual.box_cols, usual.box_rows)
    for shape in (usual, tall):
        boxes = {frozenset(house.cells) for house in shape.houses if house.kind == "box"}
        # Shadows and highlights hide walls and make others, but seldom round just enough cells.
        if len(regions - boxes) < 3:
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
