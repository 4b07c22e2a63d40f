"""The small convolutional network that says what a cell holds.

It sees ink as positive and paper as 0, whatever their colours were. The script
`packages/sudoku-core/training/train_cells.py` makes it, from cells that it prepares as here.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import cv2
import numpy as np

from sudoku_core.pictures.mesh import SIDE, Floats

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
    scores = run("cells", patches)
    flags = (1 + np.tanh(scores[:, CLASSES:] / 2)) / 2
    return softmax(scores[:, :CLASSES]), flags[:, 0], flags[:, 1]


def softmax(scores: Floats) -> Floats:
    """Return each row of a network's scores as chances."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def run(name: str, pictures: Floats) -> Any:
    """Return a network's scores for grey pictures. It is loaded anew: threads cannot share it."""
    network = cv2.dnn.readNetFromONNX(
        np.fromfile(Path(__file__).with_name(f"{name}.onnx"), np.uint8)
    )
    network.setInput(pictures[:, None])
    return network.forward()
