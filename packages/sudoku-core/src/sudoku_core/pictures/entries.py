"""Guesses which digits a player entered, from their ink."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np

from sudoku_core.grid import Grid
from sudoku_core.pictures.digits import Cells
from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.patches import SIDE, Floats
from sudoku_core.solving import count_solutions

_SAME_INK = 8.0  # a distance in Lab, with lightness at half weight
_SAME_PAPER = 1.5


def entries_seen(picture: Any, mesh: Mesh, grid: Grid, cells: Cells) -> list[int]:
    """Return the cells that are probably entries. The other digits have one solution.

    The digits fall into groups of one look. Groups count as givens, the most like print first,
    until they make a puzzle.
    """
    ink, paper = _colours(picture, mesh)
    filled = np.flatnonzero(grid.cells)
    is_written = cells.handwritten[filled] > 0.9
    is_dark = ink[filled, 0] < paper[filled, 0]
    is_inverted = is_dark != (is_dark.sum() > len(filled) / 2)  # a highlight hides its own ink
    groups = _alike(filled[~is_written & ~is_inverted], ink)
    groups.sort(key=lambda group: _unlike_print(ink[group], paper[group]))
    if len(groups) == 1:  # some apps shade the givens, and use one ink for all
        blank = paper[np.array(grid.cells) == 0]
        gaps = np.linalg.norm(paper[groups[0], None] - blank, axis=-1).min(axis=1, initial=np.inf)
        groups = [groups[0][gaps > _SAME_PAPER], groups[0][gaps <= _SAME_PAPER]]
    givens: set[int] = set(filled[is_inverted].tolist())
    for group in groups:
        givens.update(group.tolist())
        alone = grid.with_cells(own * (cell in givens) for cell, own in enumerate(grid.cells))
        if count_solutions(alone) == 1:
            return [cell for cell in filled.tolist() if cell not in givens]
    return []


def _colours(picture: Any, mesh: Mesh) -> tuple[Floats, Floats]:
    """Return the colour of each cell's ink, and of its paper."""
    side, size = 2 * SIDE, mesh.size
    flat = straightened(picture, mesh.nodes, side).astype(np.float32) / 255
    lab = cv2.cvtColor(flat, cv2.COLOR_RGB2Lab) * np.array([0.5, 1, 1], np.float32)
    inside = lab.reshape(size, side, size, side, 3)[:, 10:-10, :, 10:-10]
    pixels = inside.transpose(0, 2, 1, 3, 4).reshape(size**2, -1, 3)
    paper = np.median(pixels[:, ::5], axis=1)
    darkest = np.argpartition(-abs(pixels[..., 0] - paper[:, :1]), 30, axis=1)[:, :30]
    return np.take_along_axis(pixels, darkest[..., None], axis=1).mean(axis=1), paper


def _alike(cells: Any, ink: Floats) -> list[Any]:
    """Group cells whose inks are joined by small steps, as light changes across a photo."""
    near = np.linalg.norm(ink[cells, None] - ink[cells], axis=-1) < _SAME_INK
    group = np.arange(len(cells))
    for own in range(len(cells)):
        group[np.isin(group, group[near[own]])] = group[own]
    return [cells[group == number] for number in np.unique(group)]


def _unlike_print(ink: Floats, paper: Floats) -> float:
    """Givens are usually in the ink with the least colour and the most contrast."""
    return float(np.mean(np.hypot(ink[:, 1], ink[:, 2]) - abs(ink[:, 0] - paper[:, 0])))
