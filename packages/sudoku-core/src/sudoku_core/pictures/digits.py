"""Reads the cells under a mesh: which way is up, and what each cell may hold."""

from __future__ import annotations

from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.network import UNREADABLE, look
from sudoku_core.pictures.patches import SIDE, Floats, contrast_of, ink_of, scaled

# Each cell is also read a little smaller and a little larger. A reading that is sure only by luck
# does not survive that.
_MARGINS = (0, 5, -4)  # pixels of a cell that is twice SIDE wide
_PLAINLY_BLANK = 0.999  # such a cell is read only once
_CELLS_FOR_TURN = 12


class Cells(NamedTuple):
    """What each cell of an upright grid may hold, in reading order."""

    chances: Floats  # of a blank, of each digit, and of something unreadable
    confidence: Floats  # of the likeliest of those, in the view that was least sure of it
    handwritten: Floats
    decorated: Floats


def upright(grey: Any, mesh: Mesh) -> tuple[Mesh, int]:
    """Return the mesh turned so that its digits stand up, and the number of quarter turns."""
    cells = _cut(straightened(grey, mesh.nodes, 2 * SIDE), mesh.size, 0)
    ink = ink_of(cells)
    inked = _patches(cells)[np.argsort(-contrast_of(ink))[:_CELLS_FOR_TURN]]
    turned = np.concatenate([np.rot90(inked, turns, axes=(1, 2)) for turns in range(4)])
    digits = look(turned).classes[:, 1:UNREADABLE].sum(axis=1).reshape(4, -1).sum(axis=1)
    digits[0] += 0.5  # 1, 6, 8 and 9 look right upside down, so a tie leaves it as it is
    turns = int(digits.argmax())
    return Mesh(np.ascontiguousarray(np.rot90(mesh.nodes, turns)), mesh.fit), turns


def read_cells(grey: Any, mesh: Mesh) -> Cells:
    """Read every cell under an upright mesh."""
    flat = straightened(grey, mesh.nodes, 2 * SIDE)
    first, *others = (_patches(_cut(flat, mesh.size, margin)) for margin in _MARGINS)
    sight = look(first)
    classes = np.array([sight.classes] * len(_MARGINS))
    if (marked := sight.classes[:, 0] < _PLAINLY_BLANK).any():
        classes[1:, marked] = [look(patches[marked]).classes for patches in others]
    chances = classes.mean(axis=0)
    confidence = classes[:, np.arange(len(chances)), chances.argmax(axis=1)].min(axis=0)
    return Cells(chances, confidence, sight.handwritten, sight.decorated)


def _cut(flat: Any, size: int, margin: int) -> Floats:
    """Return the cells of a straightened grid, each with a margin that may be negative."""
    side, pad = 2 * SIDE, max(_MARGINS)
    padded = np.pad(flat, pad, "symmetric").astype(np.float32)
    starts = [pad + at * side - margin for at in range(size)]
    wide = side + 2 * margin
    parts = (padded[y : y + wide, x : x + wide] for y in starts for x in starts)
    return np.array([cv2.resize(p, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for p in parts])


def _patches(cells: Floats) -> Floats:
    ink = ink_of(cells)
    # A puzzle has digits in at least a fifth of its cells, so this is the contrast of a digit.
    return scaled(ink, float(np.quantile(contrast_of(ink), 0.88)))
