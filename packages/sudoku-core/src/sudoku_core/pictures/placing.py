"""Gives each cell of a mesh the digit that was spotted in it, if that is no note.

Apps draw digits at any size and anywhere in a cell. The spots of the whole grid tell how large its
digits are and where they stand, and so which spot of a cell is its digit.
"""

from __future__ import annotations

from math import isqrt
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.mesh import Floats, Mesh
from sudoku_core.pictures.spotting import HEIGHT, spots_in

_CELL_HEIGHTS = (24, 44, 84)  # pixels; each shows digits of about half the size
_SMALLEST = 8.5  # pixels; the height of a smaller spot is a guess
_VIVID = 70  # of 255, in one of red, green and blue
_ZOOMS = (0.85, 1.05, 1.35)  # a reading that is sure only by luck does not survive all three
_TINY_NOTE, _NOTE, _DIGIT = 0.45, 0.72, 0.88  # shares of the usual height
_NEAR = 0.18  # how far a digit may lie from its place, as a share of the cell


class Placed(NamedTuple):
    chances: Floats  # by zoom and cell, of a note or a 0, and of each digit; the rest is nothing
    near: Floats  # by cell, what stands there, alone on a square of its ground
    height: float  # of the digits, as a share of the cell's
    is_centred: bool  # in a cell that is about square


class _Look(NamedTuple):
    """The spots that show at one scale."""

    spots: Any
    cells: Any
    ways: Floats  # from the cell's middle, as shares of its sides
    others: Any  # how many more spots of its cell are about as tall


def placed(picture: Any, mesh: Mesh) -> Placed | None:
    """Return the digits of an upright grid, or None if it shows none."""
    flat, nodes = _flattened(picture, mesh)
    middles, sides = _cells_of(nodes)
    wide, tall = np.median(sides, axis=0)
    heights = np.zeros(mesh.size**2)
    for scale in (pixels / tall for pixels in _CELL_HEIGHTS):
        spots, cells, _, others = _look(flat, nodes, scale)
        is_clear = (spots["chances"].max(axis=1) > 0.8) & (spots["height"] * scale > _SMALLEST)
        is_clear &= others == 0
        np.maximum.at(heights, cells[is_clear], spots["height"][is_clear])
        if np.count_nonzero(heights) >= mesh.size:
            break
    if not heights.any():
        return None
    # No puzzle has fewer digits than rows, but a board that is being typed in may.
    rough = float(np.sort(heights)[-min(mesh.size, int(np.sum(heights > 0)) // 2 + 1)])
    looks = [_look(flat, nodes, zoom * HEIGHT / rough) for zoom in _ZOOMS]
    spots, cells, ways, others = map(np.concatenate, zip(*looks, strict=True))
    is_digit = (spots["height"] > 0.8 * rough) & (spots["sure"] > 0.5) & (others == 0)
    if not is_digit.any():
        return None
    usual, place = np.median(spots["height"][is_digit]), np.median(ways[is_digit], axis=0)
    is_centred = abs(place).max() < 0.12 and 0.7 < wide / tall < 1.45
    is_placed = is_digit & (abs(ways - place).max(axis=1) < _NEAR)
    places = _places(middles + place * sides, spots["at"][is_placed], cells[is_placed])
    near = _cut(flat, places, usual, min(wide, 0.95 * usual))
    return Placed(_chances(looks, usual, place, len(places)), near, usual / tall, is_centred)


def greyed(cell: Any) -> Any:
    """Return a cell in grey. A digit as bright as its ground is taken from the best colour."""
    options = [cv2.cvtColor(cell, cv2.COLOR_RGB2GRAY), *cv2.split(cell)]
    down, across = (slice(side // 4, side - side // 4) for side in cell.shape[:2])
    ranges = [int(np.ptp(own[down, across])) for own in options]
    return options[np.argmax([max(_VIVID, 2 * ranges[0]), *ranges[1:]])]


def _flattened(picture: Any, mesh: Mesh) -> tuple[Any, Floats]:
    """Return the grid upright at its own size, with a margin, and its nodes there."""
    across, down = np.hypot(*(mesh.corners[[1, 3]] - mesh.corners[0]).T)
    # The grid moves by whole pixels, since less would blur a screen's type.
    start = mesh.corners[0] % 1 + down // (2 * mesh.size)
    corners = np.array([(0, 0), (across, 0), (across, down), (0, down)], np.float32) + start
    view = cv2.getPerspectiveTransform(mesh.corners, corners)
    size = (corners[2] + start).astype(int).tolist()
    ground = np.median(picture[::8, ::8], axis=(0, 1)).tolist()
    flat = cv2.warpPerspective(picture, view, size, borderValue=ground)
    grey, nodes = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), cv2.perspectiveTransform(mesh.nodes, view)
    for row, col in np.ndindex(mesh.size, mesh.size):
        (left, top), (right, bottom) = nodes[[row, row + 1], [col, col + 1]].clip(0).astype(int)
        if (cell := flat[top:bottom, left:right]).size:
            grey[top:bottom, left:right] = greyed(cell)
    return grey, np.asarray(nodes, np.float32)


def _cells_of(nodes: Floats) -> tuple[Floats, Floats]:
    """Return each cell's middle, and its width and height."""
    starts, ends = (own.reshape(-1, 2) for own in (nodes[:-1, :-1], nodes[1:, 1:]))
    return (starts + ends) / 2, ends - starts


def _places(guesses: Floats, spots: Floats, cells: Any) -> Floats:
    """Return where each cell's digit stands, or would, in line with those of its column and row."""
    places, size = guesses.copy(), isqrt(len(guesses))
    for axis, lines in enumerate(divmod(np.arange(len(guesses)), size)[::-1]):
        shifts = np.bincount(lines[cells], (spots - guesses[cells])[:, axis], size)
        places[:, axis] += (shifts / np.bincount(lines[cells], minlength=size).clip(1))[lines]
    places[cells] = spots
    return places


def _cut(flat: Any, places: Floats, tall: float, wide: float) -> Floats:
    side = round(1.8 * tall)
    apart = abs(2 * np.arange(side) + 1 - side)
    is_beside = (apart > wide + 1) | (apart[:, None] > 1.3 * tall + 1)
    cells = np.array([cv2.getRectSubPix(flat, (side, side), at) for at in places.tolist()], "f4")
    cells[:, is_beside] = np.median(cells[:, ~is_beside], axis=1, keepdims=True)
    return cells


def _look(flat: Any, nodes: Floats, scale: float) -> _Look:
    spots, (middles, sides) = spots_in(flat, scale), _cells_of(nodes)
    outness = abs((spots["at"][:, None] - middles) / sides).max(axis=2)
    inside = outness.min(axis=1) < 0.52
    spots, cells = spots[inside], outness[inside].argmin(axis=1)
    # A cell beside a gap takes in half of it, and its digit stands that much to one side.
    ways, usual = spots["at"] - middles[cells], np.median(sides, axis=0)
    slack = abs(sides[cells] - usual) / 2
    # A terminal's cell is hardly wider than its digit, which may be found a pixel or two astray.
    ways = (ways - ways.clip(-slack, slack)) / np.maximum(usual, 1.7 * spots["height"][:, None])
    is_alike = abs(np.log(spots["height"] / spots["height"][:, None])) < 0.22
    is_alike &= (cells == cells[:, None]) & (spots["sure"] > 0.5)
    np.fill_diagonal(is_alike, False)
    return _Look(spots, cells, ways, is_alike.sum(axis=1))


def _chances(looks: list[_Look], usual: float, place: Floats, count: int) -> Floats:
    spots, _, ways, others = looks[-1]  # the nearest, which shows the notes best
    share, is_aside = spots["height"] / usual, abs(ways - place).max(axis=1) > _NEAR
    is_sure, is_note = spots["sure"] > 0.8, (is_aside & (share < _DIGIT)) | (others > 0)
    notes = share[is_sure & is_note]
    least = np.clip((1 + np.median(notes)) / 2, _NOTE, _DIGIT) if len(notes) > 2 else _NOTE
    # Some apps set the givens in one place, and the entries in another.
    has_two_places = np.sum(is_sure & is_aside & ~is_note) > max(8, len(notes))
    chances = np.zeros((len(looks), count, 10), np.float32)
    for own, (spots, cells, ways, others) in zip(chances, looks, strict=True):
        share, is_aside = spots["height"] / usual, abs(ways - place).max(axis=1) > _NEAR
        # A note is much smaller than a digit, or a little, if it is not alone.
        counts = (0.5 + (share - np.where(others, _DIGIT, least)) / 0.1).clip(0, 1)
        if len(notes) <= 2:  # a smaller one may be a player's digit, so it stays in doubt
            counts = np.maximum(counts, 0.7 * (share > _TINY_NOTE) * (others == 0))
        counts *= (has_two_places | ~is_aside) & (others < 2)
        for at in np.argsort((counts + 0.1) * spots["sure"] * share):
            own[cells[at]] = counts[at] * spots["chances"][at]
            own[cells[at], 0] += (1 - counts[at]) * spots["sure"][at]
    return chances
