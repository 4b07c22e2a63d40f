"""The small convolutional network that reads one cell, run in NumPy.

`packages/sudoku-core/training/train.py` makes its weights from drawn cells.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudoku_core.pictures.patches import Floats

CONVOLUTIONS = ((16, 5, 2), (32, 3, 1), (48, 3, 2), (64, 3, 1), (80, 3, 2))
"""Each layer's channels, kernel side and stride. Two dense layers follow."""
HIDDEN = 128

UNREADABLE = 10
"""The class after the blank and the nine digits: a letter, a scribble or a digit on its side."""
CLASSES = 11
FLAGS = 2


class Sight(NamedTuple):
    """What the network makes of some cells, as probabilities."""

    classes: Floats  # by cell: of a blank, of each digit, and of UNREADABLE
    handwritten: Floats
    decorated: Floats  # a cage, a line or a dot of some variant runs through the cell


def look(patches: Floats) -> Sight:
    """Read cells that `patches.scaled` has prepared."""
    *convolutions, hidden, last = _layers()
    values = patches[..., None]
    for (weights, bias), (_, side, stride) in zip(convolutions, CONVOLUTIONS, strict=True):
        margin = (side // 2, side // 2)
        padded = np.pad(values, ((0, 0), margin, margin, (0, 0)))
        windows = sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride]
        rows = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(weights))
        values = np.maximum(rows @ weights + bias, 0).reshape(*windows.shape[:3], -1)
    values = np.maximum(values.reshape(len(patches), -1) @ hidden[0] + hidden[1], 0)
    scores = values @ last[0] + last[1]
    odds = np.exp(scores[:, :CLASSES] - scores[:, :CLASSES].max(axis=1, keepdims=True))
    flags = (1 + np.tanh(scores[:, CLASSES:] / 2)) / 2
    return Sight(odds / odds.sum(axis=1, keepdims=True), flags[:, 0], flags[:, 1])


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with files(__package__).joinpath("digits.npz").open("rb") as file:
        stored = np.load(file, allow_pickle=False)
        return [
            (stored[f"weights{n}"].astype(np.float32), stored[f"bias{n}"].astype(np.float32))
            for n in range(len(CONVOLUTIONS) + 2)
        ]
