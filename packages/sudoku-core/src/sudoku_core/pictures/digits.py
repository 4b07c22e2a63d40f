"""Reads the cells under a mesh: the chance of each digit, and of a variant's marks.

Two networks are heard. One looks at each cell, and knows paper, handwriting and variants. The
other spots printed digits wherever they stand, and knows what else a screen shows.
"""

from __future__ import annotations

from math import isqrt
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.mesh import SIDE, Floats, Mesh, straightened
from sudoku_core.pictures.network import CLASSES, UNREADABLE, look, prepared
from sudoku_core.pictures.placing import Placed, greyed, placed

SURE, _SURE_IN_GRAIN = 0.9, 0.6  # the second is for a blank in a photo
# The network learnt from drawn handwriting, and real hands fool it more often than it expects.
_SURE_OF_HANDWRITING = 0.9995
_TALL = 2 * SIDE  # the pixels down a cell
# Each cell is also read a little smaller and a little larger. A reading that is sure only by luck
# does not survive that.
_ZOOMS = (_TALL, 74, 56)
_PLAINLY_BLANK = 0.999  # it needs no zoom
_SMALL_DIGIT, _LARGE_DIGIT = 0.36, 0.85  # shares of the cell; beyond them it is read from near
_SAME_SIGN = 0.25  # the spread of their ink, where a digit has strength 1
_EVERYWHERE = 0.9  # a share of the cells


class Cells(NamedTuple):
    """What each cell of an upright grid may hold, in reading order."""

    chances: Floats  # of a blank, of each digit, and of something unreadable
    confidence: Floats  # of the likeliest of those, at the zoom that was least sure of it
    handwritten: Floats
    decorated: Floats  # a cage, a line or a dot of some variant runs through the cell
    is_clean: bool = False  # as free of grain as a screen

    @property
    def size(self) -> int:
        return isqrt(len(self.chances))

    @property
    def kinds(self) -> Any:
        return self.chances.argmax(axis=1)

    @property
    def doubts(self) -> list[int]:
        """The cells whose reading is not to be trusted."""
        sure = np.where((self.handwritten > 0.5) & (not self.is_clean), _SURE_OF_HANDWRITING, SURE)
        sure[self.kinds == 0] = SURE if self.is_clean else _SURE_IN_GRAIN
        return np.flatnonzero((self.kinds > self.size) | (self.confidence < sure)).tolist()


def read_upright(picture: Any, mesh: Mesh) -> tuple[Mesh, int, Cells]:
    """Return the mesh turned so that its digits stand up, the quarter turns, and its cells."""
    tries = []
    for turns in range(4):
        turned = mesh._replace(nodes=np.ascontiguousarray(np.rot90(mesh.nodes, turns)))
        tries.append((turned, turns, read := read_cells(picture, turned)))
        is_varied = len(set(read.kinds) - {0, UNREADABLE}) > 0.7 * min(mesh.size, 9)
        if is_varied and np.count_nonzero(read.kinds) >= 10 * np.sum(read.kinds == UNREADABLE):
            break
    # A few digits may read as well upside down.
    return max(tries, key=lambda own: _clear_digits(own[2]) - bool(own[1]))


def _clear_digits(cells: Cells) -> float:
    return float(np.sum(cells.chances[:, 1:UNREADABLE])) - len(cells.doubts) / 2


def read_cells(picture: Any, mesh: Mesh) -> Cells:
    """Read the cells of an upright grid."""
    cells = np.array([greyed(cell) for cell in cells_under(picture, mesh)], np.float32)
    is_screen = bool(np.median(abs(_less_ground(cells))[:, 12:-12:3, 12:-12:3]) < 1)
    looks, handwritten, decorated = _read_whole(cells)
    decorated *= mesh.fit > 0  # without lines, a cell holds pieces of bars and brackets
    if is_screen and decorated.max() > 0.8:
        decorated = np.minimum(decorated, look(prepared(_unstyled(cells)))[2])
    found = placed(picture, mesh) if mesh.size <= 9 else None
    if found and not _are_sums(found, decorated):
        is_whole = found.is_centred and mesh.fit > 0 and _SMALL_DIGIT < found.height < _LARGE_DIGIT
        if not is_whole:
            near, handwritten = prepared(found.near), np.zeros_like(handwritten)
            looks = _meant(look(near)[0][None], near)
        looks = _joined(looks, found, is_paper=is_whole and not is_screen)
    chances = looks.mean(axis=0)
    confidence = looks[:, np.arange(len(chances)), chances.argmax(axis=1)].min(axis=0)
    return Cells(chances, confidence, handwritten, decorated, is_screen)


def cells_under(picture: Any, mesh: Mesh) -> Any:
    """Return each cell's picture, in reading order."""
    rows = np.split(straightened(picture, mesh.nodes, _TALL), mesh.size)
    return np.array([cell for row in rows for cell in np.hsplit(row, mesh.size)])


def _read_whole(cells: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the cells' chances at each zoom, and those of handwriting and of a variant's marks."""
    size = isqrt(len(cells))
    sheet = cells.reshape(size, size, _TALL, _TALL).swapaxes(1, 2).reshape(size * _TALL, -1)
    sheet = np.pad(sheet, SIDE, "symmetric")
    middles = (np.indices((size, size))[::-1].reshape(2, -1).T + 0.5) * _TALL + SIDE - 0.5
    first, *others = (
        prepared([cv2.getRectSubPix(sheet, (side, side), at) for at in middles.tolist()])
        for side in _ZOOMS
    )
    plain, handwritten, decorated = look(first)
    looks = np.array([plain] * len(_ZOOMS))
    if (marked := plain[:, 0] < _PLAINLY_BLANK).any():
        looks[1:, marked] = [look(patches[marked])[0] for patches in others]
    return _meant(looks, first), handwritten, decorated


def _are_sums(found: Placed, decorated: Floats) -> bool:
    """Say whether the spotted digits belong to a killer's cages."""
    return found.height < _SMALL_DIGIT and bool(np.mean(decorated > 0.99) > 0.3)


def _joined(looks: Floats, found: Placed, is_paper: bool) -> Floats:
    """Weigh the cells' reading against the spots. Where both are sure and differ, doubt is left."""
    spotted = np.pad(found.chances + found.chances.mean(axis=0), ((0, 0), (0, 0), (0, 1))) / 2
    noted, seen = spotted[..., 0].copy(), found.chances.sum(axis=2).max(axis=0)
    if is_paper:  # blur and handwriting hide many spots, so a missing one tells nothing
        spotted[..., 0] = 0
        odds: Floats = looks * (spotted + 0.1) + 0.02 * spotted
        odds[..., 0] *= 1 - 0.8 * seen  # a blurred 8 looks like a 0
    else:
        # A digit that is spotted nowhere may be of an odd type. Any other is seldom missed, and
        # what only looks like a 1 is a text cursor. What most blanks show is the app's style.
        is_odd = np.r_[False, spotted[..., 1:UNREADABLE].max(axis=(0, 1)) < SURE, False]
        is_styled = np.sum((seen < 0.5) & (looks[0, :, 0] < 0.5)) > isqrt(len(seen))
        missed = np.where(is_odd, 0.3, np.array([0, 0.004, *[0.04] * 9]) * (not is_styled))
        spotted[..., 0] = 1 - spotted.sum(axis=-1)
        odds = (looks + 0.08) * spotted + 0.003 * looks + missed * (1 - seen[:, None]) * looks**4
        odds[..., 0] += noted  # from near, a note looks like any digit
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def _meant(looks: Floats, patches: Floats) -> Floats:
    """Return the chances with a meaning for a sign that cannot be read, if that sign repeats."""
    kinds, meanings = looks[0].argmax(axis=1), np.eye(CLASSES, dtype=np.float32)
    size, signs = isqrt(len(kinds)), patches[kinds == UNREADABLE, 8:-8, 8:-8]
    unseen = set(range(1, min(size, 9) + 1)) - set(kinds)
    if len(signs) > 1 and signs.std(axis=0).mean() < _SAME_SIGN:
        if len(signs) > (size if unseen else 2):  # no digit, as an X in each empty cell
            meanings[UNREADABLE] = meanings[0]
        elif len(unseen) == 1:  # a digit in an odd type, which stays in doubt
            meanings[UNREADABLE, [unseen.pop(), UNREADABLE]] = 0.8, 0.2
    return looks @ meanings


def _less_ground(cells: Floats) -> Floats:
    ink: Floats = cells - np.median(cells[:, 8:-8:3, 8:-8:3], axis=(1, 2), keepdims=True)
    return ink


def _unstyled(cells: Floats) -> Floats:
    """Return cells' ink without what nearly all of them have. That is an app's style, no rule."""
    ink = _less_ground(cells)
    near = np.array([cv2.dilate(own, np.ones((3, 3))) for own in abs(ink)])
    style = (np.mean(near > 6, axis=0) > _EVERYWHERE).astype(np.uint8)
    # A frame inside the cell lies a little differently in each.
    style |= cv2.dilate(np.pad(style[4:-4, 4:-4], 4), np.ones((9, 9)))
    rest: Floats = ink * (1 - style)
    return rest
