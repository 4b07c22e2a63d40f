"""Where a grid might be. These are guesses, many of them wrong, which `mesh` then tests.

A grid shows as one large four-sided outline, unless it touches something else or its border is
broken. It also shows as a lattice of small ones, its cells or boxes, unless its lines are faint.
Both are looked for, in dark lines, in light lines, and in edges of any colour.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.network import Floats

SIDES = (9, 6, 4, 8, 10, 12, 16)
"""The sides that are looked for. The last four are found only to be refused by name."""

WORKING_SIDE = 1500  # pixels; a cell of a page of twelve puzzles still has about 20
_SMALLEST_CELL = 9  # pixels
_SMALLEST_GRID = 70
_MOST_OUTLINES = 4000  # a page of twelve puzzles has about 1,200
_MOST_TILES = 0.85  # the share of its cells that show, for a grid to need no lines
_MISCOUNT = 2  # rows of a lattice that may be missing, or be something else


class Guess(NamedTuple):
    """The corners of a grid, clockwise from the top left, and the sides that it may have.

    `nodes` has the corners of all its boxes or cells, by row and column, if they were seen. If
    nearly every cell is a tile of its own on a screen, `tiles` is their share, and `width` is the
    share of its cell that a tile spans.
    """

    corners: Floats
    sides: tuple[int, ...]
    nodes: Floats | None = None
    tiles: float = 0.0
    width: float = 1.0


def guesses(grey: Any, working_side: int = WORKING_SIDE) -> list[Guess]:
    """Return the places in a picture that may hold a grid, the largest first."""
    scale = min(1.0, working_side / max(grey.shape))
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    height, width = small.shape
    frame = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    found = [Guess(frame, SIDES)]  # a screenshot may be cut to the very grid
    for lines in _line_masks(small):
        quads = _quads(lines)
        found += [Guess(quad, SIDES) for quad in quads if side_of(quad) >= _SMALLEST_GRID]
        found += [guess for lattice in _lattices(quads) for guess in _windows(lattice)]
    found.sort(key=lambda guess: -side_of(guess.corners))

    def enlarged(points: Floats) -> Floats:
        return np.asarray((points + 0.5) / scale - 0.5, np.float32)

    return [
        Guess(enlarged(corners), sides, nodes if nodes is None else enlarged(nodes), *rest)
        for corners, sides, nodes, *rest in found
    ]


def upright_squares(grey: Any) -> list[Floats]:
    """Return the squares that just hold a connected piece of ink, the largest first."""
    boxes: set[tuple[int, ...]] = set()
    for lines in _line_masks(grey):
        pieces = cv2.connectedComponentsWithStats(lines)[2][1:, :4]
        sides = np.sort(pieces[:, 2:], axis=1)
        is_square = (sides[:, 0] >= _SMALLEST_GRID) & (sides[:, 1] < 1.1 * sides[:, 0])
        boxes.update(map(tuple, pieces[is_square].tolist()))
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    largest_first = sorted(boxes, key=lambda box: (-box[2], box))
    return [(unit * box[2:] + box[:2]).astype(np.float32) for box in largest_first]


def corners_of(nodes: Floats) -> Floats:
    """Return the four outermost of a grid's nodes, clockwise from the top left."""
    return nodes[[0, 0, -1, -1], [0, -1, -1, 0]]


def side_of(corners: Floats) -> float:
    """Return the side of a square as large as a four-sided outline."""
    return float(cv2.contourArea(corners) ** 0.5)


def _line_masks(grey: Any) -> Iterator[Any]:
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.8 + max(grey.shape) / 3000)
    block = max(grey.shape) // 60 * 2 + 3
    for picture in (smooth, 255 - smooth):
        mean = cv2.ADAPTIVE_THRESH_MEAN_C
        yield cv2.adaptiveThreshold(picture, 255, mean, cv2.THRESH_BINARY_INV, block, 2)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    # On a screen the least change is an edge. In a photo, it must stand out from the grain.
    yield (edges > 3 + 2 * np.median(edges[::4, ::4])).astype(np.uint8)


def _quads(lines: Any) -> list[Floats]:
    """Return the outlines and holes that are roughly square, each as four corners."""
    contours = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    large = [c for c in contours if len(c) > 3 and min(cv2.boundingRect(c)[2:]) >= _SMALLEST_CELL]
    large.sort(key=cv2.contourArea, reverse=True)
    quads = []
    for contour in large[:_MOST_OUTLINES]:
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        if len(hull) < 4 or cv2.contourArea(contour) < 0.4 * area:
            continue
        quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        if len(quad) == 4 and area > 0.85 * cv2.contourArea(quad):
            lengths = np.hypot(*(quad - quad[[1, 2, 3, 0]]).T)
            if lengths.max() < 1.9 * lengths.min():
                quads.append(_clockwise(quad))
    return quads


def _clockwise(quad: Floats) -> Floats:
    """Order corners clockwise from the top left."""
    across, down = (quad - quad.mean(axis=0)).T
    ordered: Floats = quad[np.argsort(np.arctan2(down, across))]
    return ordered


def _lattices(quads: list[Floats]) -> Iterator[dict[tuple[int, int], Floats]]:
    """Join like outlines that lie side by side. A lattice has them by column and row."""
    if not quads:
        return
    corners = np.array(quads)
    middles = corners.mean(axis=1)
    across = (corners[:, 1] + corners[:, 2] - corners[:, 0] - corners[:, 3]) / 2
    down = (corners[:, 2] + corners[:, 3] - corners[:, 0] - corners[:, 1]) / 2
    to_steps = np.linalg.pinv(np.stack([across, down], axis=1))
    sides = np.array([side_of(quad) for quad in quads])
    free = np.ones(len(quads), bool)
    for first in range(len(quads)):
        if not free[first]:
            continue
        free[first] = False
        joined = [(first, 0, 0)]
        for own, col, row in joined:  # it grows as neighbours are found
            alike = np.flatnonzero(free & (abs(sides / sides[own] - 1) < 0.22))
            steps = (middles[alike] - middles[own]) @ to_steps[own]
            # A hole is smaller than its cell by the width of a line, so a step is a little over 1.
            far = abs(steps)
            near = ((far < 0.22) | ((far > 0.85) & (far < 1.55))).all(axis=1)
            for other, step in zip(alike[near], steps[near].clip(-1, 1).round(), strict=True):
                free[other] = False
                joined.append((other, col + int(step[0]), row + int(step[1])))
        if len(joined) >= 4:
            yield {(col, row): corners[own] for own, col, row in joined}


def _windows(lattice: dict[tuple[int, int], Floats]) -> Iterator[Guess]:
    """Yield the squares of a lattice that may be a grid, of its cells or of its boxes."""
    places = np.array(list(lattice), np.float32)
    low, high = places.min(axis=0).astype(int), places.max(axis=0).astype(int) + 1
    if min(high - low) < 2 or len(lattice) < 4:
        return
    to_picture = cv2.findHomography(places + 0.5, np.mean(list(lattice.values()), axis=1))[0]
    if to_picture is None:
        return
    of_boxes = [((2, 2), (4,)), ((3, 3), (9,)), ((2, 3), (6,)), ((3, 2), (6,))]
    for counts, sides in [*of_boxes, *(((side, side), (side,)) for side in SIDES)]:
        spare = high - low - counts
        slack = _MISCOUNT if counts[0] > 6 else 1
        if abs(spare).max() > slack or len(lattice) < 0.3 * counts[0] * counts[1]:
            continue
        if not spare.any() and len(lattice) == counts[0] * counts[1] <= 9:
            nodes = _shared_corners(lattice, low, counts)  # these follow a fold
            yield Guess(corners_of(nodes), sides, nodes)
        first, last = low + spare.clip(max=0), low + spare.clip(min=0)
        for start in product(*map(range, first, last + 1)):
            if counts[0] == 9 or (counts[0] == sides[0] < 8 and not spare.any()):
                yield from _tiled(lattice, start, counts[0])
            square = np.array([[(0, 0), (1, 0), (1, 1), (0, 1)]]) * counts + start
            corners = cv2.perspectiveTransform(square.astype(np.float32), to_picture)[0]
            is_sound = np.isfinite(corners).all() and cv2.isContourConvex(corners)
            if is_sound and side_of(corners) >= _SMALLEST_GRID:
                yield Guess(corners, sides)


def _tiled(
    lattice: dict[tuple[int, int], Floats], first: tuple[int, ...], size: int
) -> Iterator[Guess]:
    """Yield a square of a lattice if its tiles stand in true rows and columns, with any gaps."""
    places = np.array(list(lattice)) - first
    inside = ((places >= 0) & (places < size)).all(axis=1)
    places, middles = places[inside], np.mean(list(lattice.values()), axis=1)[inside]
    if len(places) < _MOST_TILES * size**2 or min(len(set(own)) for own in places.T) < size:
        return
    edges = []
    for line, at in zip(places.T, middles.T, strict=True):
        centres = np.array([np.median(at[line == number]) for number in range(size)])
        pitch = np.median(np.diff(centres))
        if np.quantile(abs(at - centres[line]), 0.9) > 0.04 * pitch + 0.5:
            return
        between = (centres[1:] + centres[:-1]) / 2
        edges.append([centres[0] - pitch / 2, *between, centres[-1] + pitch / 2])
    nodes = np.dstack(np.meshgrid(*edges)).astype(np.float32)
    width = float(np.median([side_of(quad) for quad in lattice.values()]) / pitch)
    yield Guess(corners_of(nodes), (size,), nodes, len(places) / size**2, width)


def _shared_corners(
    lattice: dict[tuple[int, int], Floats], first: Any, counts: tuple[int, int]
) -> Floats:
    """Return the points where the outlines of a whole lattice meet, by row and column."""
    sums = np.zeros((counts[1] + 1, counts[0] + 1, 3), np.float32)
    for place, quad in lattice.items():
        col, row = place - first
        sums[[row, row, row + 1, row + 1], [col, col + 1, col + 1, col]] += np.c_[quad, [1] * 4]
    nodes: Floats = sums[..., :2] / sums[..., 2:]
    return nodes
