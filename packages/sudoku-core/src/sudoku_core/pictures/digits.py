"""Reads the cells under a mesh: the chance of each digit, and of a variant's marks."""

from __future__ import annotations

from math import isqrt
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.mesh import Floats, Mesh
from sudoku_core.pictures.network import CLASSES, UNREADABLE, look, prepared
from sudoku_core.pictures.views import View, cells_under, greyed, less_ground, views_of

SURE, _SURE_IN_GRAIN = 0.9, 0.6  # the second is for a blank in a photo
# The network learnt from drawn handwriting, and real hands fool it more often than it expects.
_SURE_OF_HANDWRITING = 0.9995
# Each cell is also read a little smaller and a little larger. A reading that is sure only by luck
# does not survive that.
_ZOOMS = (1, 1.16, 0.875)
_PLAIN, _PLAINLY_BLANK = 0.95, 0.999  # the first needs no second view, and the other no zoom
_SAME_SIGN = 0.15  # the spread of their ink, where a digit has strength 1
_EVERYWHERE = 0.9  # a share of the cells


class Cells(NamedTuple):
    """What each cell of an upright grid may hold, in reading order."""

    chances: Floats  # of a blank, of each digit, and of something unreadable
    confidence: Floats  # of the likeliest of those, in the view that was least sure of it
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
        sure = np.where(self.handwritten > 0.5, _SURE_OF_HANDWRITING, SURE)
        sure[self.kinds == 0] = SURE if self.is_clean else _SURE_IN_GRAIN
        return np.flatnonzero((self.kinds > self.size) | (self.confidence < sure)).tolist()


def read_cells(cells: Floats) -> Cells:
    """Read the grey cells of an upright grid."""
    is_screen = bool(np.median(abs(less_ground(cells))[:, 12:-12:3, 12:-12:3]) < 1)
    first, *others = views_of(cells, is_screen)
    read = _read(first, is_screen)
    # A variant's marks lie anywhere in a cell, and they differ from cell to cell.
    decorated = read.decorated if others else look(prepared(cells))[2]
    if is_screen and decorated.max() > 0.8:
        decorated = np.minimum(decorated, look(prepared(_unstyled(cells)))[2])
    is_unsure = (read.confidence < _PLAIN) | (read.kinds == UNREADABLE)
    if others and is_unsure.any():  # a second view is heard where it is sure; dissent leaves doubt
        second = _read(others[0], is_screen)
        at = is_unsure & (second.confidence > _PLAIN) & (others[0].blank < 0.5)
        at &= (second.kinds != UNREADABLE) & (decorated.max() < 0.99)  # near, a line is a 1
        read.confidence[at] = np.where(read.kinds == second.kinds, second.confidence, 0.5)[at]
        if not is_screen:  # a mark as large as a digit is no grain, and a blurred 8 looks like a 0
            read.confidence[is_unsure & (others[0].blank < 0.5) & (read.kinds == 0)] = 0.5
        read.chances[at] += 0.55 * (second.chances - read.chances)[at]
    return read._replace(decorated=decorated)


def _read(view: View, is_screen: bool) -> Cells:
    first, *others = map(view.ink, _ZOOMS)
    plain, handwritten, decorated = look(first)
    classes = np.array([plain] * len(_ZOOMS))
    if (marked := plain[:, 0] < _PLAINLY_BLANK).any():
        classes[1:, marked] = [look(patches[marked])[0] for patches in others]
    classes = classes @ np.vstack([np.eye(CLASSES)[:-1], _meaning(first, plain.argmax(axis=1))])
    classes += view.blank[:, None] * (np.eye(CLASSES)[0] - classes)
    chances = classes.mean(axis=0)
    confidence = classes[:, np.arange(len(chances)), chances.argmax(axis=1)].min(axis=0)
    return Cells(chances, confidence, handwritten, decorated, is_screen)


def read_upright(picture: Any, mesh: Mesh) -> tuple[Mesh, int, Cells]:
    """Return the mesh turned so that its digits stand up, the quarter turns, and its cells."""
    tries = []
    for turns in range(4):
        turned = mesh._replace(nodes=np.ascontiguousarray(np.rot90(mesh.nodes, turns)))
        tries.append((turned, turns, read := read_cells(greyed(cells_under(picture, turned)))))
        if np.count_nonzero(read.kinds) >= 10 * np.sum(read.kinds == UNREADABLE):
            break
    return max(tries, key=lambda own: np.sum(own[2].chances[:, 1:UNREADABLE]))


def _meaning(patches: Floats, kinds: Any) -> Any:
    """Return the chances of what an unreadable cell holds. A sign that repeats means something."""
    sure, signs = np.eye(CLASSES), patches[kinds == UNREADABLE, 8:-8, 8:-8]
    unseen = set(range(1, min(isqrt(len(kinds)), 9) + 1)) - set(kinds)
    if len(signs) > 1 and signs.std(axis=0).mean() < _SAME_SIGN:
        if len(signs) > isqrt(len(kinds)):  # too many for a digit, as an X in each empty cell
            return sure[0]
        if len(unseen) == 1:  # a digit in an odd type, which stays in doubt
            return 0.8 * sure[unseen.pop()] + 0.2 * sure[UNREADABLE]
    return sure[UNREADABLE]


def _unstyled(cells: Floats) -> Floats:
    """Return cells' ink without what nearly all of them have. That is an app's style, no rule."""
    ink = less_ground(cells)
    near = np.array([cv2.dilate(own, np.ones((3, 3))) for own in abs(ink)])
    style = (np.mean(near > 6, axis=0) > _EVERYWHERE).astype(np.uint8)
    # A frame inside the cell lies a little differently in each.
    style |= cv2.dilate(np.pad(style[4:-4, 4:-4], 4), np.ones((9, 9)))
    rest: Floats = ink * (1 - style)
    return rest
