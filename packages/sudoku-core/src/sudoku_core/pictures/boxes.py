"""What a grid's heavy lines say: how its boxes lie, or that it has irregular regions."""

from __future__ import annotations

from typing import Any

import numpy as np

from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.patches import SIDE, Floats
from sudoku_core.shape import Shape

_HEAVIER = 1.8  # a heavy line has at least this many times the ink of a light one
_STRAY = 0.15  # the share of cell sides that shadows and highlights may put in the wrong class


def shape_seen(grey: Any, mesh: Mesh) -> Shape | None:
    """Return the shape whose boxes the heavy lines show, or None if they show other regions."""
    usual = Shape.of_size(mesh.size)
    flat = straightened(grey, mesh.nodes, SIDE).astype(np.float32)
    weights = np.array([_weights(flat, mesh.size), _weights(flat.T, mesh.size)])
    light, heavy = np.quantile(weights, (0.3, 0.87))
    if heavy < _HEAVIER * light + 1:
        return usual
    is_heavy = weights > (light + heavy) / 2
    lines = np.arange(1, mesh.size)
    for shape in (usual, Shape(usual.box_cols, usual.box_rows)):
        borders = np.array([lines % shape.box_cols == 0, lines % shape.box_rows == 0])
        expected = np.broadcast_to(borders[:, None, :], is_heavy.shape)
        # A jigsaw both lacks some borders of boxes and has others.
        if min((~is_heavy[expected]).mean(), is_heavy[~expected].mean()) < _STRAY:
            return shape
    return None


def _weights(flat: Floats, size: int) -> Floats:
    """Return the ink in each inner upright side of a cell, by row and line."""
    rows = np.median(flat.reshape(size, SIDE, -1)[:, 5:-5], axis=1)
    across = rows[:, SIDE * np.arange(1, size)[:, None] + np.arange(-6, 7)]
    # Measured from the nearer of its two sides, the edge of a highlight weighs nothing.
    sides = np.sort(across[..., [0, -1]], axis=-1)
    darker, lighter = sides[..., :1] - across, across - sides[..., 1:]
    weights: Floats = np.maximum(darker.clip(0).sum(axis=-1), lighter.clip(0).sum(axis=-1))
    return weights
