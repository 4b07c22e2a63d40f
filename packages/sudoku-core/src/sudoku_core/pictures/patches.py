"""A cell as the network sees it: ink is positive and paper is 0, whatever their colours were.

The training script prepares its cells with these same functions.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SIDE = 32
"""The pixels along one side of a cell."""

_INSIDE = slice(4, SIDE - 4)  # clear of the grid's lines
_MIDDLE = slice(8, SIDE - 8)  # where a digit is sure to pass
# Fainter ink than this share of the grid's is left faint, so that print which shows through from
# the back of the page is not made as strong as a digit.
_FAINTEST_INK = 0.35
_LEAST_CONTRAST = 5.0  # of 255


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
