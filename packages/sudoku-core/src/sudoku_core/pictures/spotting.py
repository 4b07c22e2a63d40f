"""Finds printed digits wherever they stand, with a network that looks at every place.

The script `packages/sudoku-core/training/train_spotting.py` makes the network.
"""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np

from sudoku_core.pictures.mesh import Floats
from sudoku_core.pictures.network import run, softmax

STRIDE = 4  # the pixels between two places
HEIGHT = 13  # pixels; the network knows digits from two thirds of this to one and a half times
NOTHING = 10  # the class after the ten digits
SPOT = np.dtype([("at", "f4", 2), ("height", "f4"), ("sure", "f4"), ("chances", "f4", NOTHING)])
"""A digit's middle and height in the picture, the chance that it is one, and that of each."""

_LEAST_SURE = 0.15
_MOST_SPOTS = 3000


def spots_in(grey: Any, scale: float) -> Any:
    """Return the digits that are about `HEIGHT` pixels tall once a picture is scaled."""
    size = np.maximum(np.array(grey.shape[::-1]) * scale, 16).round().astype(int)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    scores = run("spotting", contrasts(cv2.resize(grey, size.tolist(), interpolation=how))[None])[0]
    rows, cols = np.nonzero(scores[:NOTHING].max(axis=0) > scores[NOTHING] - 4)
    scores, ways, heights = np.split(scores[:, rows, cols].T, [NOTHING + 1, -1], axis=1)
    spots = np.empty(len(rows), SPOT)
    spots["at"] = ((np.c_[cols, rows] + ways) * STRIDE + 0.5) * grey.shape[::-1] / size - 0.5
    spots["height"] = HEIGHT * 2 ** heights[:, 0] / scale
    spots["chances"] = softmax(scores)[:, :NOTHING]
    spots["sure"] = spots["chances"].sum(axis=1)
    return distinct(spots[(spots["sure"] > _LEAST_SURE) & (abs(ways).max(axis=1) < 0.65)])


def distinct(spots: Any) -> Any:
    """Return the clearest of the spots that show each digit."""
    spots = spots[np.argsort(-spots["chances"].max(axis=1))[:_MOST_SPOTS]]
    across, down = (abs(along - along[:, None]) for along in spots["at"].T)
    reach = np.maximum.outer(spots["height"], spots["height"])
    return spots[~np.tril((across < 0.35 * reach) & (down < 0.5 * reach), -1).any(axis=1)]


def contrasts(grey: Any) -> Floats:
    """Return ink as the network sees it, about as strong when it is faint as when it is black."""
    ink = grey.astype(np.float32)
    ink -= cv2.blur(ink, (15, 15))
    even: Floats = ink / (np.sqrt(cv2.blur(ink**2, (11, 11)).clip(0)) + 3)
    return even
