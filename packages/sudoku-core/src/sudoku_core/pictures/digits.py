"""Reads the cells under a mesh, with a small convolutional network that runs in NumPy.

The network sees ink as positive and paper as 0, whatever their colours were. The script
`packages/sudoku-core/training/train.py` makes its weights, from cells that it prepares as here.
"""

from __future__ import annotations

from functools import cache
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudoku_core.pictures.mesh import SIDE, Floats, Mesh, straightened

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
# Each cell is also read a little smaller and a little larger. A reading that is sure only by luck
# does not survive that.
_ZOOMS = (1, 1.16, 0.875)
_PLAINLY_BLANK = 0.999  # such a cell is read only once
_CELLS_FOR_TURN = 12
_SAME_SIGN = 0.15  # the spread of their ink, where a digit has strength 1
_VIVID = 70  # of 255, in one of red, green and blue
_WIDE = 2 * SIDE  # pixels to a cell, before it is cut out
_SMALL_DIGIT = 0.42  # a share of the cell's height; a smaller digit is looked at from nearer
_USUAL_DIGIT = 0.52
_TINY_NOTE, _NOTE = 0.45, 0.72  # shares of a digit's height
_NEAR = 0.18  # how far a digit may lie from its place, as a share of the cell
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


class _Views(NamedTuple):
    """The squares of a straightened grid in which its digits are looked for."""

    flat: Floats
    middles: Floats
    side: float
    blank: Any  # by cell, the chance that its marks are only notes or a text cursor
    is_clean: bool

    def ink(self, zoom: float = 1) -> Floats:
        pad, wide = _WIDE // 2, round(self.side * zoom)
        padded = np.pad(self.flat, pad, "symmetric")
        corners = (self.middles + pad - wide / 2).round().astype(int)
        how = cv2.INTER_AREA if wide >= SIDE else cv2.INTER_CUBIC
        parts = (padded[y : y + wide, x : x + wide] for x, y in corners)
        return ink_of(np.array([cv2.resize(p, (SIDE, SIDE), interpolation=how) for p in parts]))


def read_cells(picture: Any, mesh: Mesh) -> Cells:
    """Read every cell of a picture in colour, under an upright mesh."""
    cells = _greyed(cells_under(picture, mesh))
    views = _views(cells)
    first, *others = (_evened(views.ink(zoom)) for zoom in _ZOOMS)
    plain, handwritten, decorated = _look(first)
    classes = np.array([plain] * len(_ZOOMS))
    if (marked := plain[:, 0] < _PLAINLY_BLANK).any():
        classes[1:, marked] = [_look(patches[marked])[0] for patches in others]
    classes = classes @ np.vstack([np.eye(CLASSES)[:-1], _meaning(first, plain.argmax(axis=1))])
    classes += views.blank[:, None] * (np.eye(CLASSES)[0] - classes)
    chances = classes.mean(axis=0)
    confidence = classes[:, np.arange(len(chances)), chances.argmax(axis=1)].min(axis=0)
    # A variant's marks lie anywhere in a cell, and they differ from cell to cell.
    decorated = decorated if views.side == _WIDE else _decorated(cells)
    if views.is_clean and decorated.max() > 0.8:
        decorated = np.minimum(decorated, _decorated(_unstyled(cells)))
    return Cells(chances, confidence, handwritten, decorated, views.is_clean)


def read_upright(picture: Any, mesh: Mesh) -> tuple[Mesh, int, Cells]:
    """Return the mesh turned so that its digits stand up, the quarter turns, and its cells."""
    cells = read_cells(picture, mesh)
    if np.count_nonzero(cells.kinds) > mesh.size + 10 * np.sum(cells.kinds == UNREADABLE):
        return mesh, 0, cells
    ink = _views(_greyed(cells_under(picture, mesh))).ink()
    inked = _evened(ink)[np.argsort(-contrast_of(ink))[:_CELLS_FOR_TURN]]
    turned = np.concatenate([np.rot90(inked, turns, axes=(1, 2)) for turns in range(4)])
    digits = _look(turned)[0][:, 1:UNREADABLE].reshape(4, -1).sum(axis=1)
    digits[0] += 0.5  # 1, 6, 8 and 9 look right upside down, so a tie leaves it as it is
    if turns := int(digits.argmax()):
        mesh = mesh._replace(nodes=np.ascontiguousarray(np.rot90(mesh.nodes, turns)))
    return mesh, turns, read_cells(picture, mesh) if turns else cells


def _meaning(patches: Floats, kinds: Any) -> Any:
    """Return the chances of what an unreadable cell holds. A sign that repeats means something."""
    sure, signs = np.eye(CLASSES), patches[kinds == UNREADABLE, _MIDDLE, _MIDDLE]
    unseen = set(range(1, min(isqrt(len(kinds)), 9) + 1)) - set(kinds)
    if len(signs) > 1 and signs.std(axis=0).mean() < _SAME_SIGN:
        if len(signs) > isqrt(len(kinds)):  # too many for a digit, as an X in each empty cell
            return sure[0]
        if len(unseen) == 1:  # a digit in an odd type, which stays in doubt
            return 0.8 * sure[unseen.pop()] + 0.2 * sure[UNREADABLE]
    return sure[UNREADABLE]


def cells_under(picture: Any, mesh: Mesh) -> Any:
    """Return each cell's picture, in reading order."""
    rows = np.split(straightened(picture, mesh.nodes, _WIDE), mesh.size)
    return np.array([cell for row in rows for cell in np.hsplit(row, mesh.size)])


def _joined(cells: Floats) -> Floats:
    size = isqrt(len(cells))
    return cells.reshape(size, size, *cells.shape[1:]).swapaxes(1, 2).reshape(size * _WIDE, -1)


def _greyed(cells: Any) -> Floats:
    """Return cells in grey. A digit as bright as its ground is taken from the best colour."""
    greys, middle = [], slice(_WIDE // 4, -_WIDE // 4)
    for cell in cells:
        grey, colours = cv2.cvtColor(cell, cv2.COLOR_RGB2GRAY), np.ptp(cell[middle, middle], (0, 1))
        is_hidden = colours.max() > max(_VIVID, 2 * int(np.ptp(grey[middle, middle])))
        greys.append(cell[..., colours.argmax()] if is_hidden else grey)
    return np.array(greys, np.float32)


def _less_ground(cells: Floats) -> Floats:
    ink: Floats = cells - np.median(cells[:, 8:-8:3, 8:-8:3], axis=(1, 2), keepdims=True)
    return ink


def _views(cells: Floats) -> _Views:
    """Some apps' digits are no larger than the notes of others, so the grid's own set the scale."""
    size = isqrt(len(cells))
    corners = np.indices((size, size), np.float32)[::-1].reshape(2, -1).T * _WIDE
    ink = abs(_less_ground(cells)).astype(np.uint8)
    is_clean = bool(np.median(ink[:, 12:-12:3, 12:-12:3]) < 1)
    ink -= ink.min(axis=2, keepdims=True)  # a level line, on which a digit may stand, or a fold
    islands, unlined = _islands(ink), ink.copy()
    for rim in (unlined[..., :5], unlined[..., -5:]):
        rim -= np.minimum(rim, rim[:, 6:-6].min(axis=1, keepdims=True))
    if is_clean and (freed := _islands(unlined)).sum() > 3 * islands.sum():
        islands = freed  # the digits touch the upright lines
    # Strong ink in a cell's middle that is no island is a large digit, which reaches the rim.
    is_large = ink[:, 24:-24, 24:-24].max(axis=(1, 2)) > 2 * islands.max(axis=(1, 2)) + 20
    islands[is_large, 5:-5, 5:-5] = ink[is_large, 5:-5, 5:-5]
    marks, strengths = [_marks(own) for own in islands], islands.max(axis=(1, 2))
    # Some apps put their digits at the side or the foot of a cell.
    tallest = np.array([_glyph(own, _WIDE / 2, np.array([0.4, 0.26])) for own in marks])
    is_plain = strengths >= 0.25 * np.quantile(strengths, 0.88)
    heights = np.where(is_large, _WIDE, tallest[:, 3] * is_plain)
    usual = np.sort(heights)[-size]  # no puzzle has fewer digits
    place = np.median(tallest[heights >= 0.8 * usual, :2], axis=0)
    is_aside = abs(place - _WIDE / 2).max() > 0.12 * _WIDE
    if 0.1 < usual / _WIDE < (_USUAL_DIGIT if is_aside else _SMALL_DIGIT):
        islands -= _upright_lines(islands, int(1.15 * usual))  # a text cursor may touch its digit
        middles, blanks = _small_digits(islands, place, usual)
        return _Views(_joined(islands), corners + middles, usual / _USUAL_DIGIT, blanks, is_clean)
    _, _, widths, heights, alike = np.array([_glyph(own, _WIDE / 2) for own in marks]).T
    is_alone = np.array([np.sum(own[:, 3] > usual / 2) < 2 for own in marks])
    is_cursor = is_alone & (widths < 0.15 * heights) & (heights > 1.15 * usual)
    is_note = (heights > 0) & (heights < _TINY_NOTE * usual) & (alike < 2) & ~is_large
    blanks = (is_note | is_cursor) & is_clean  # a photo's blur may break a digit into pieces
    return _Views(_joined(cells), corners + _WIDE / 2, _WIDE, blanks, is_clean)


def _small_digits(islands: Floats, place: Floats, usual: float) -> tuple[Floats, Floats]:
    """Return the middle of each cell's digit, and the chance that it has none, or only a note."""
    marks = [_marks(own) for own in islands]
    glyphs, every = np.array([_glyph(own, place) for own in marks]), np.concatenate(marks)
    widths, heights, alike = glyphs[:, 2:].T
    # A note is much smaller than a digit, or only a little if the notes in other places are.
    is_aside = (abs(every[:, :2] - place) > _NEAR * _WIDE).any(axis=1)
    aside = every[is_aside & (every[:, 2] > every[:, 3] / 3), 3] / usual
    aside = aside[(aside > 0.55) & (aside < 0.9)]
    least = (1 + aside.mean()) / 2 if len(aside) > 3 else _NOTE
    too_small = (0.5 + (least - heights / usual) / 0.08).clip(0, 1)  # in doubt near the limit
    return glyphs[:, :2], np.maximum(too_small, (alike > 1) | (widths > 1.3 * heights))


def _islands(ink: Any) -> Floats:
    """Return cells' ink without long lines, and without what is joined to a cell's rim."""
    seeds, column, step = ink.copy(), ink.reshape(-1, _WIDE), np.ones((3, 3), np.uint8)
    seeds[:, 3:-3, 1:-1] = _upright_lines(ink, 45)[:, 3:-3, 1:-1]
    joined = seeds.reshape(column.shape)
    while cv2.norm(grown := cv2.min(cv2.dilate(joined, step), column), joined, cv2.NORM_INF):
        joined = grown
    return np.asarray(column - joined, np.float32).reshape(ink.shape)


def _upright_lines(ink: Any, length: int) -> Any:
    lines = cv2.morphologyEx(ink.reshape(-1, _WIDE), cv2.MORPH_OPEN, np.ones((length | 1, 1)))
    return lines.reshape(ink.shape)


def _marks(ink: Floats) -> Floats:
    """Return the x and y of the middle, the width and the height of each mark in a cell."""
    inked = (ink > max(8, 0.22 * ink.max())).astype(np.uint8)
    mended = cv2.morphologyEx(inked, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))  # lost hairlines
    boxes = cv2.connectedComponentsWithStats(mended)[2][:, :4].astype(np.float32)
    boxes[:, :2] += boxes[:, 2:] / 2
    boxes[0] = _WIDE / 2, _WIDE / 2, 0, 0  # the ground, which stands for no mark
    return np.compress(boxes[:, 2:].min(axis=1) < 0.65 * _WIDE, boxes, axis=0)  # no frames


def _glyph(marks: Floats, place: Any, reach: Any = _NEAR) -> tuple[float, ...]:
    """Return the tallest mark near a place, and how many marks are about as tall."""
    own = marks[np.argmax(marks[:, 3] * (abs(marks[:, :2] - place) < reach * _WIDE).all(axis=1))]
    is_like = (abs(marks[:, 3] - own[3]) < 0.25 * own[3]) & (marks[:, 2] > marks[:, 3] / 4)
    return *own, is_like.sum()


def _unstyled(cells: Floats) -> Floats:
    """Return cells' ink without what nearly all of them have. That is an app's style, no rule."""
    ink = _less_ground(cells)
    near = np.array([cv2.dilate(own, np.ones((3, 3))) for own in abs(ink)])
    style = (np.mean(near > 6, axis=0) > _EVERYWHERE).astype(np.uint8)
    # A frame inside the cell lies a little differently in each.
    style |= cv2.dilate(np.pad(style[4:-4, 4:-4], 4), np.ones((9, 9)))
    rest: Floats = ink * (1 - style)
    return rest


def _decorated(cells: Floats) -> Floats:
    return _look(_evened(ink_of(cells.reshape(-1, SIDE, 2, SIDE, 2).mean(axis=(2, 4)))))[2]


def _evened(ink: Floats) -> Floats:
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


def _look(patches: Floats) -> tuple[Floats, Floats, Floats]:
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
