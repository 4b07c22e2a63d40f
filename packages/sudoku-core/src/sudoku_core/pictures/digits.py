"""Reads the cells under a mesh: which way is up, and what each cell may hold."""

from __future__ import annotations

from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.network import (
    CLASSES,
    SIDE,
    UNREADABLE,
    Floats,
    contrast_of,
    ink_of,
    look,
    scaled,
)

# Each cell is also read a little smaller and a little larger. A reading that is sure only by luck
# does not survive that.
_ZOOMS = (1, 1.16, 0.875)
_PLAINLY_BLANK = 0.999  # such a cell is read only once
_CELLS_FOR_TURN = 12
_VIVID = 70  # of 255, in one of red, green and blue
_WIDE = 2 * SIDE  # pixels to a cell, before it is cut out
_SMALL_DIGIT = 0.42  # a share of the cell's height; a smaller digit is looked at from nearer
_TINY_DIGIT = 0.3
_USUAL_DIGIT = 0.52
_SMALL_TILE = 0.8  # a share of the cell's width
_TINY_NOTE, _NOTE, _PALE_NOTE = 0.45, 0.76, 0.88  # shares of a digit's height


class Cells(NamedTuple):
    """What each cell of an upright grid may hold, in reading order."""

    chances: Floats  # of a blank, of each digit, and of something unreadable
    confidence: Floats  # of the likeliest of those, in the view that was least sure of it
    handwritten: Floats
    decorated: Floats


def read_cells(picture: Any, mesh: Mesh) -> Cells:
    """Read every cell of a picture in colour, under an upright mesh."""
    flat = _greyed(straightened(picture, mesh.nodes, _WIDE))
    middles, side, is_note = _views(flat, mesh.size)
    first, *others = (_patches(flat, middles, side * zoom) for zoom in _ZOOMS)
    sight = look(first)
    classes = np.array([sight.classes] * len(_ZOOMS))
    if (marked := sight.classes[:, 0] < _PLAINLY_BLANK).any():
        classes[1:, marked] = [look(patches[marked]).classes for patches in others]
    classes[:, is_note] = np.eye(CLASSES)[0]
    chances = classes.mean(axis=0)
    confidence = classes[:, np.arange(len(chances)), chances.argmax(axis=1)].min(axis=0)
    # A variant's marks lie anywhere in a cell, but the edge of a small tile would pass for a cage.
    tile = _WIDE * (mesh.width + 0.06 if mesh.width < _SMALL_TILE else 1)
    whole = sight if side == tile else look(_patches(flat, _middles(mesh.size), tile))
    return Cells(chances, confidence, sight.handwritten, whole.decorated)


def upright(grey: Any, mesh: Mesh) -> tuple[Mesh, int]:
    """Return the mesh turned so that its digits stand up, and the number of quarter turns."""
    flat = straightened(grey, mesh.nodes, _WIDE)
    middles, side, is_note = _views(flat, mesh.size)
    ink = ink_of(_cut(flat, middles, side))
    strength = contrast_of(ink) * ~is_note
    inked = _evened(ink)[np.argsort(-strength)[:_CELLS_FOR_TURN]]
    turned = np.concatenate([np.rot90(inked, turns, axes=(1, 2)) for turns in range(4)])
    digits = look(turned).classes[:, 1:UNREADABLE].sum(axis=1).reshape(4, -1).sum(axis=1)
    digits[0] += 0.5  # 1, 6, 8 and 9 look right upside down, so a tie leaves it as it is
    turns = int(digits.argmax())
    return mesh._replace(nodes=np.ascontiguousarray(np.rot90(mesh.nodes, turns))), turns


def _greyed(flat: Any) -> Any:
    """Return a grid in grey. A digit as bright as its ground is taken from the best colour."""
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    middle = slice(_WIDE // 4, -_WIDE // 4)
    for top, left in product(range(0, len(flat), _WIDE), repeat=2):
        cell = np.s_[top : top + _WIDE, left : left + _WIDE]
        colours = np.ptp(flat[cell][middle, middle], axis=(0, 1))
        if colours.max() > max(_VIVID, 2 * int(np.ptp(grey[cell][middle, middle]))):
            grey[cell] = flat[cell][..., colours.argmax()]
    return grey


def _views(flat: Any, size: int) -> tuple[Floats, float, Any]:
    """Return the middle and the side of each cell's view, and which cells hold only notes.

    Some apps' digits are no larger than the notes of others, so the grid's own set the scale.
    """
    middles = _middles(size)
    cells = _cut(flat, middles, _WIDE, _WIDE)
    inner = cells[:, 12:-12, 12:-12]
    grain = np.median(abs(inner - np.median(inner, axis=(1, 2), keepdims=True)))
    glyphs = np.array([_glyph(cell) for cell in cells])
    offsets, (heights, strengths, others) = glyphs[:, :2], glyphs[:, 2:].T
    strengths = strengths / max(1, np.quantile(strengths, 0.88))
    usual = np.sort(heights * (strengths > 0.25))[-size]  # no puzzle has fewer digits
    is_clean = grain < 1  # a photo's blur may break a digit into pieces that look like notes
    if not 0.1 < usual / _WIDE < (_SMALL_DIGIT if is_clean else _TINY_DIGIT):
        is_tiny = (heights > 0) & (heights < _TINY_NOTE * usual)
        return middles, _WIDE, is_tiny & (others == 0) & is_clean
    # A note is much smaller than a digit, or a little smaller and pale, or one of several.
    is_small = heights < usual * np.where(strengths < 0.6, _PALE_NOTE, _NOTE)
    is_note = (heights > 0) & (is_small | (others > 0))
    return middles + offsets, usual / _USUAL_DIGIT, is_note


def _glyph(cell: Floats) -> tuple[float, ...]:
    """Return the offset, size and contrast of the mark in a cell's middle, and count its like."""
    half, quarter = _WIDE / 2, _WIDE // 4
    ink = abs(cell - np.median(cell[8:-8, 8:-8]))
    strength = float(ink[quarter:-quarter, quarter:-quarter].max())
    inked = (ink > 0.4 * strength).astype(np.uint8)
    mended = cv2.morphologyEx(inked, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))  # lost hairlines
    marks = cv2.connectedComponentsWithStats(mended)[2][1:]
    corners, sides = marks[:, :2], marks[:, 2:4]
    offsets, sizes = corners + sides / 2 - half, sides.max(axis=1, initial=0)
    is_frame = (sizes >= 0.9 * _WIDE) | (sides.min(axis=1, initial=_WIDE) > 0.65 * _WIDE)
    is_central = (abs(offsets) < 0.16 * _WIDE).all(axis=1) & ~is_frame
    if not is_central.any():
        return 0, 0, 0, 0, 0
    own = np.argmax(sizes * is_central)
    is_inside = ((corners > 0) & (corners + sides < _WIDE)).all(axis=1)
    is_like = is_inside & (abs(sizes / sizes[own] - 1) < 0.2) & (sides.min(axis=1) > sizes / 3)
    is_like[own] = False
    return *offsets[own], sizes[own], strength, is_like.sum()


def _middles(size: int) -> Floats:
    places: Floats = (np.indices((size, size), np.float32)[::-1].reshape(2, -1).T + 0.5) * _WIDE
    return places


def _cut(flat: Any, middles: Floats, side: float, pixels: int = SIDE) -> Floats:
    """Return squares of a straightened grid, each scaled to so many pixels."""
    pad, wide = _WIDE // 2, round(side)
    padded = np.pad(flat, pad, "symmetric").astype(np.float32)
    corners = (middles + pad - wide / 2).round().astype(int)
    how = cv2.INTER_AREA if wide >= pixels else cv2.INTER_CUBIC
    parts = (padded[y : y + wide, x : x + wide] for x, y in corners)
    return np.array([cv2.resize(part, (pixels, pixels), interpolation=how) for part in parts])


def _patches(flat: Any, middles: Floats, side: float) -> Floats:
    return _evened(ink_of(_cut(flat, middles, side)))


def _evened(ink: Floats) -> Floats:
    # A puzzle has digits in at least a fifth of its cells, so this is the contrast of a digit.
    return scaled(ink, float(np.quantile(contrast_of(ink), 0.88)))
