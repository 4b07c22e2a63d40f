"""Two ways to look at the cells of a grid: each one whole, or only its digit, from near.

Apps draw digits at any size, anywhere in a cell, and beside much else. The marks of the whole grid
tell how large its digits are and where they stand, and so which mark of a cell is its digit.
"""

from __future__ import annotations

from math import isqrt
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.mesh import SIDE, Floats, Mesh, straightened
from sudoku_core.pictures.network import prepared

TALL = 2 * SIDE  # the pixels down a cell, before it is cut out

_VIVID = 70  # of 255, in one of red, green and blue
_SMALL_DIGIT = 0.42  # a share of the cell's height; a smaller digit is looked at only from near
_USUAL_DIGIT = 0.54
_USUAL_WIDTH = 0.68  # a share of a digit's height, as are the next two
_TINY_NOTE, _NOTE = 0.45, 0.72
_NEAR = 0.21  # how far a digit may lie from its place, as a share of the cell


class View(NamedTuple):
    """The parts of a straightened grid in which its digits are looked for."""

    sheets: list[Floats]  # by cell, the picture to cut from
    middles: Floats
    extent: Floats  # the width and height of a part
    blank: Any  # by cell, the chance that its marks are only notes or a text cursor

    def ink(self, zoom: float) -> Floats:
        size = (self.extent * zoom).round().astype(int).tolist()
        places = zip(self.sheets, (self.middles - 0.5).tolist(), strict=True)
        return prepared([cv2.getRectSubPix(sheet, size, middle) for sheet, middle in places])


def cells_under(picture: Any, mesh: Mesh) -> Any:
    """Return each cell's picture, in reading order. Very wide cells stay wide."""
    across, down = np.hypot(*(mesh.corners[[1, 3]] - mesh.corners[0]).T)
    wide = TALL * int(np.clip(across / max(down, 1) + 0.4, 1, 4))
    rows = np.split(straightened(picture, mesh.nodes, TALL, wide), mesh.size)
    return np.array([cell for row in rows for cell in np.hsplit(row, mesh.size)])


def greyed(cells: Any) -> Floats:
    """Return cells in grey. A digit as bright as its ground is taken from the best colour."""
    greys = []
    for cell in cells:
        options = [cv2.cvtColor(cell, cv2.COLOR_RGB2GRAY), *cv2.split(cell)]
        ranges = [int(np.ptp(own[16:-16, 16:-16])) for own in options]
        greys.append(options[np.argmax([max(_VIVID, 2 * ranges[0]), *ranges[1:]])])
    return np.array(greys, np.float32)


def less_ground(cells: Floats) -> Floats:
    ink: Floats = cells - np.median(cells[:, 8:-8:3, 8:-8:3], axis=(1, 2), keepdims=True)
    return ink


def views_of(cells: Floats, is_screen: bool) -> list[View]:
    """Return the views that may do for a grid, the likelier first."""
    size, extent = isqrt(len(cells)), np.array(cells.shape[:0:-1], np.float32)
    islands, is_large = _digits_ink(cells, is_screen)
    islands -= islands.min(axis=0)  # what every cell has, as a spin box's arrows, is no digit
    marks, strengths = [_marks(own) for own in islands], islands.max(axis=(1, 2))
    largest = np.array([_glyph(own, extent / 2, extent * (0.45, 0.36)) for own in marks])
    is_plain = strengths >= 0.25 * np.quantile(strengths, 0.97)
    is_plain &= largest[:, 2] > 0.2 * largest[:, 3]  # unlike the side of a tile
    heights = np.where(is_large, TALL, largest[:, 3] * is_plain)
    # No puzzle has fewer digits than rows, but a board that is being typed in may.
    usual = float(np.sort(heights)[-min(size, int(sum(heights > 0)) // 2 + 1)].clip(1))
    is_digit = heights >= min(0.8 * usual, heights.max())
    place = np.median(largest[is_digit, :2], axis=0)
    is_aside = abs(place / extent - 0.5).max() > 0.12
    near = _from_near(islands, place, min(usual, TALL - 10))
    if extent[0] > TALL or 0.1 < usual / TALL < (_USUAL_DIGIT if is_aside else _SMALL_DIGIT):
        return [near]
    wide, tall, alike = np.array([_glyph(own, extent / 2, _NEAR * extent)[2:] for own in marks]).T
    is_block = (islands.sum(axis=(1, 2)) > 0.6 * strengths * wide * tall) & (wide < 0.65 * tall)
    is_cursor = (is_block | (wide < 0.15 * tall)) & (tall > 1.15 * usual)
    is_note = (tall > 0) & (tall < _TINY_NOTE * usual) & (alike < 2) & ~is_large
    blank = (is_note | is_cursor) & is_screen  # a photo's blur may break a digit into pieces
    flat = cells.reshape(size, size, TALL, -1).swapaxes(1, 2).reshape(size * TALL, -1)
    middles = (np.indices((size, size))[::-1].reshape(2, -1).T + 0.5) * extent + SIDE
    return [View([np.pad(flat, SIDE, "symmetric")] * len(cells), middles, extent, blank), near]


def _from_near(islands: Floats, place: Floats, usual: float) -> View:
    """Return each cell's digit alone, at the size and in the proportions that read best."""
    extent = np.array(islands.shape[:0:-1])
    islands = islands - _upright_lines(islands, int(1.15 * usual))  # a cursor may touch its digit
    marks = [_marks(own) for own in islands]
    glyphs = np.array([_glyph(own, place, _NEAR * extent) for own in marks])
    (xs, _, widths, heights, alike), every = glyphs.T, np.concatenate(marks)
    # A note is much smaller than a digit, or only a little if the notes in other places are. On a
    # board with no other notes, a smaller mark is a player's digit, or one with a faint stroke.
    is_aside = (abs(every[:, :2] - place) > _NEAR * extent).any(axis=1)
    aside = every[is_aside & (every[:, 2] > every[:, 3] / 3), 3] / usual
    large = aside[(aside > 0.55) & (aside < 0.9)]
    least = (1 + large.mean()) / 2 if len(large) > 3 else _NOTE
    least = least if np.sum(aside > 0.3) + np.sum((alike > 1) & (heights > 0)) > 2 else _TINY_NOTE
    too_small = (0.5 + (least - heights / usual) / 0.08).clip(0, 1)  # in doubt near the limit
    broad = np.median(widths[too_small < 0.5]) if too_small.min() < 0.5 else usual
    is_among_notes = alike > 1 + (heights > 0.92 * usual)  # one other mark may be the pointer
    blank = np.maximum(too_small, is_among_notes | (widths > 1.9 * broad))
    is_own = abs(np.arange(extent[0]) + 0.5 - xs[:, None]) < widths.clip(broad)[:, None] / 2 + 2
    stretch = np.clip(broad / usual / _USUAL_WIDTH, 0.55, 1.5)
    part = np.array([stretch, 1]) * max(usual, 6) / _USUAL_DIGIT
    return View(list(islands * is_own[:, None]), glyphs[:, :2], part, blank)


def _digits_ink(cells: Floats, is_screen: bool) -> tuple[Floats, Any]:
    """Return the cells' ink without the grid's lines, and which cells' digits reach the rim."""
    ink = abs(less_ground(cells)).astype(np.uint8)
    ink -= ink.min(axis=2, keepdims=True)  # a level line, on which a digit may stand, or a fold
    islands, unlined = _islands(ink), ink.copy()
    for rim in (unlined[..., :5], unlined[..., -5:]):
        rim -= np.minimum(rim, rim[:, 6:-6].min(axis=1, keepdims=True))
    if is_screen and (freed := _islands(unlined)).sum() > 3 * islands.sum():
        islands = freed  # the digits touch the upright lines
    # Strong ink in a cell's middle that is no island is a large digit.
    is_large = ink[:, 24:-24, 24:-24].max(axis=(1, 2)) > 2 * islands.max(axis=(1, 2)) + 20
    islands[is_large, 5:-5, 5:-5] = ink[is_large, 5:-5, 5:-5]
    return islands, is_large


def _islands(ink: Any) -> Floats:
    """Return cells' ink without long lines, and without what is joined to a cell's rim."""
    seeds, column, step = ink.copy(), np.vstack(ink), np.ones((3, 3), np.uint8)
    seeds[:, 3:-3, 1:-1] = _upright_lines(ink, 45)[:, 3:-3, 1:-1]
    joined = seeds.reshape(column.shape)
    while cv2.norm(grown := cv2.min(cv2.dilate(joined, step), column), joined, cv2.NORM_INF):
        joined = grown
    return np.asarray(column - joined, np.float32).reshape(ink.shape)


def _upright_lines(ink: Any, length: int) -> Any:
    lines = cv2.morphologyEx(np.vstack(ink), cv2.MORPH_OPEN, np.ones((length | 1, 1)))
    return lines.reshape(ink.shape)


def _marks(ink: Floats) -> Floats:
    """Return the x and y of the middle, the width and the height of each mark in a cell."""
    inked = (ink > max(8, 0.16 * ink.max())).astype(np.uint8)
    mended = cv2.morphologyEx(inked, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))  # lost hairlines
    boxes = cv2.connectedComponentsWithStats(mended)[2][:, :4].astype(np.float32)
    boxes[:, :2] += boxes[:, 2:] / 2
    boxes[0] = ink.shape[1] / 2, TALL / 2, 0, 0  # the ground, which stands for no mark
    return np.compress(boxes[:, 2:].min(axis=1) < 0.65 * TALL, boxes, axis=0)  # no frames


def _glyph(marks: Floats, place: Any, reach: Any) -> tuple[float, ...]:
    """Return the largest mark near a place, and how many marks are about as tall."""
    widths, heights = marks.T[2:]
    own = marks[np.argmax(heights * widths**0.5 * (abs(marks[:, :2] - place) < reach).all(axis=1))]
    return *own, np.sum((abs(heights - own[3]) < 0.2 * own[3]) & (widths > heights / 3))
