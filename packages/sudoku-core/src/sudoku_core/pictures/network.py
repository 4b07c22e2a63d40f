"""A small convolutional network that runs in NumPy, and says what a cell holds.

It sees ink as positive and paper as 0, whatever their colours were. The script
`packages/sudoku-core/training/train.py` makes its weights, from cells that it prepares as here.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudoku_core.pictures.mesh import SIDE, Floats

CONVOLUTIONS = ((16, 5, 2), (32, 3, 1), (48, 3, 2), (64, 3, 1), (80, 3, 2))
"""Each layer's channels, kernel side and stride. Two dense layers follow."""
UNREADABLE = 10
"""The class after the blank and the nine digits: a letter, a scribble or a digit on its side."""
CLASSES = 11

_INSIDE = slice(4, SIDE - 4)  # clear of the grid's lines
_MIDDLE = slice(8, SIDE - 8)  # where a digit is sure to pass
# Fainter ink than this share of the grid's is left faint, so that print which shows through from
# the back of the page is not made as strong as a digit.
_FAINTEST_INK = 0.35
_LEAST_CONTRAST = 5.0  # of 255


def prepared(cells: Any) -> Floats:
    """Return a grid's grey cells, of any size, as the network sees them."""
    how = cv2.INTER_AREA if min(cells[0].shape) >= SIDE else cv2.INTER_CUBIC
    ink = ink_of(np.array([cv2.resize(own, (SIDE, SIDE), interpolation=how) for own in cells]))
    # A puzzle has digits in at least a fifth of its cells, so this is the contrast of a digit.
    return scaled(ink, float(np.quantile(contrast_of(ink), 0.88)))


def ink_of(cells: Floats) -> Floats:
    """Return grey cells less their background, with light ink on a dark ground turned over."""
    flat = cells[:, _INSIDE, _INSIDE].reshape(len(cells), -1)
    ink = cells - np.median(flat, axis=1)[:, None, None]
    # Ink covers little of a cell and lies far from its background, so it decides the skew.
    skew = (ink[:, _MIDDLE, _MIDDLE] ** 3).sum(axis=(1, 2))
    turned: Floats = ink * np.where(skew > 0, 1, -1).astype(np.float32)[:, None, None]
    return turned


def contrast_of(ink: Floats) -> Floats:
    """Return how strong each cell's ink is."""
    middles = ink[:, _MIDDLE, _MIDDLE].reshape(len(ink), -1)
    strongest: Floats = np.partition(middles, -6, axis=1)[:, -6]  # a speck of dust does not count
    return strongest


def scaled(ink: Floats, usual: float | Floats) -> Floats:
    """Return cells whose digits have strength 1. `usual` is the contrast of the grid's digits."""
    scale = np.maximum(contrast_of(ink), np.maximum(_FAINTEST_INK * usual, _LEAST_CONTRAST))
    patches: Floats = np.clip(ink / scale[:, None, None], -1.5, 1.5).astype(np.float32)
    return patches


def look(patches: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each cell's chances of each class, of handwriting, and of a variant's marks."""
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
    return odds / odds.sum(axis=1, keepdims=True), flags[:, 0], flags[:, 1]


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with np.load(Path(__file__).with_name("digits.npz"), allow_pickle=False) as stored:
        return [
            (stored[f"weights{n}"].astype(np.float32), stored[f"bias{n}"].astype(np.float32))
            for n in range(len(CONVOLUTIONS) + 2)
        ]
