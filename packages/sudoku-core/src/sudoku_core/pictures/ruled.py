"""Finds the grids of a picture by their lines or tiles.

A grid shows as one large four-sided outline, unless it touches something else or its border is
broken. It also shows as a lattice of small ones, its cells or boxes, unless its lines are faint.
Both give guesses, many of them wrong. A mesh is laid over each and bent onto the lines, so that it
follows curved paper, and it is kept if the lines are there. Tiles need no lines.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

import cv2
import numpy as np

from sudoku_core.pictures.mesh import SIDE, Floats, Mesh, side_of, straightened

_SIDES = (9, 6, 4, 8, 10, 12, 16)  # the last four are found only to be refused by name
_WORKING_SIDE = 1500  # pixels; a cell of a page of twelve puzzles still has about 20
_SMALLEST_CELL = 9  # pixels
_SMALLEST_GRID = 70
_MOST_OUTLINES = 4000  # a page of twelve puzzles has about 1,200
_MOST_TILES = 0.85  # the share of its cells that show, for a grid to need no lines
_MISCOUNT = 3  # rows of a lattice that may be missing, or be something else
_REACH = 10  # how far from its place a line is looked for, in pixels of a 32-pixel cell
_SLACK = 2  # how far a border may lie from where it is foretold, at no cost
_PULL = 0.5  # what it gives up for each pixel past that
_STIFFNESS = 0.04  # what a line gives up to bend by a pixel between two cells
_MOST_UNEVEN = 1.5  # the widest column over the narrowest, as a fold can make them
_FAINTEST_LINE = 0.12  # grey levels a pixel
_DWARFED = 0.25  # beside a clear 9x9, a square this much smaller is a letter or a logo
_MOST_TRIES = 400  # bounds the time on a picture full of squares
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)  # clockwise, as all corners are

_Lattice = dict[tuple[int, int], Floats]  # outlines by column and row
_Guess = tuple[Floats, tuple[int, ...]]  # a grid's corners, and the sides that it may have


def _even_nodes(corners: Floats, size: int) -> Any:
    """Return the nodes that divide four corners evenly, whatever lines there are."""
    places = np.dstack(np.meshgrid(*[np.arange(size + 1, dtype=np.float32)] * 2))
    return cv2.perspectiveTransform(places, cv2.getPerspectiveTransform(size * _SQUARE, corners))


def find_meshes(grey: Any) -> list[Mesh]:
    """Return the grids of a picture. Of those that overlap, the fullest is kept."""
    guesses = _guesses(grey)
    found = [own for own in guesses if isinstance(own, Mesh)]
    tried: list[tuple[Floats, int]] = []
    for corners, sides in (own for own in guesses if not isinstance(own, Mesh)):
        length, clear = side_of(corners), [mesh for mesh in found if mesh.fit > 0.97]
        if any(mesh.size == 9 and length < _DWARFED * mesh.length for mesh in clear):
            break
        around = [mesh for mesh in clear if mesh.covers(corners)]
        if any(length < 0.7 * m.length or (m.size > 8 and m.kinks.max() < 0.2) for m in around):
            continue
        for size in (size for size in sides if all(size >= mesh.size for mesh in around)):
            near = 0.15 * length / size
            is_new = not any(n == size and abs(old - corners).max() < near for old, n in tried)
            if is_new and length / size >= 8 and len(tried) < _MOST_TRIES:
                tried.append((corners, size))
                if mesh := _fitted(grey, _even_nodes(corners, size)):
                    found.append(mesh)
                    break
    kept: list[Mesh] = []
    for mesh in sorted(found, key=lambda mesh: -mesh.merit):
        if not any(map(mesh.overlaps, kept)):
            kept.append(mesh)
    return kept


def _guesses(grey: Any) -> list[_Guess | Mesh]:
    """Return the places in a picture that may hold a grid, the largest first."""
    scale = min(1.0, _WORKING_SIDE / max(grey.shape))
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    frame = _SQUARE * np.array(grey.shape[::-1], np.float32) - 0.5  # it may be cut to the very grid
    found: list[_Guess | Mesh] = [(frame, _SIDES)]
    for lines in _line_masks(cv2.resize(grey, size, interpolation=cv2.INTER_AREA)):
        quads = [np.asarray((quad + 0.5) / scale - 0.5, np.float32) for quad in _quads(lines)]
        found += [(quad, _SIDES) for quad in quads]
        found += [guess for lattice in _lattices(quads) for guess in _windows(lattice)]
    lengths = [own.length if isinstance(own, Mesh) else side_of(own[0]) for own in found]
    return [found[at] for at in np.argsort(lengths)[::-1] if lengths[at] * scale >= _SMALLEST_GRID]


def _line_masks(grey: Any) -> Iterator[Any]:
    """Yield what is darker than its surroundings, what is lighter, and the edges of both."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.8 + max(grey.shape) / 3000)
    block = max(grey.shape) // 60 * 2 + 3
    for picture in (smooth, 255 - smooth):
        mean = cv2.ADAPTIVE_THRESH_MEAN_C
        yield cv2.adaptiveThreshold(picture, 255, mean, cv2.THRESH_BINARY_INV, block, 2)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    # On a screen the least change is an edge. In a photo, it must stand out from the grain.
    yield (edges > 3 + 2 * np.median(edges[::4, ::4])).astype(np.uint8)


def _quads(lines: Any) -> Iterator[Any]:
    """Yield the outlines and holes that are roughly square, clockwise from the top left."""
    contours = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    large = [c for c in contours if len(c) > 3 and min(cv2.boundingRect(c)[2:]) >= _SMALLEST_CELL]
    large.sort(key=cv2.contourArea, reverse=True)
    for contour in large[:_MOST_OUTLINES]:
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        if len(hull) < 4 or cv2.contourArea(contour) < 0.4 * area:
            x, y, wide, tall = cv2.boundingRect(contour)
            if wide >= _SMALLEST_GRID and abs(wide - tall) < 0.03 * wide:  # lines with no frame
                yield _SQUARE * (wide, tall) + (x, y) - 0.5
            continue
        quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        if len(quad) == 4 and area > 0.85 * cv2.contourArea(quad):
            lengths = np.hypot(*(quad - quad[[1, 2, 3, 0]]).T)
            if lengths.max() < 3.5 * lengths.min():
                across, down = (quad - quad.mean(axis=0)).T
                yield quad[np.argsort(np.arctan2(down, across))]


def _lattices(quads: list[Floats]) -> Iterator[_Lattice]:
    """Join like outlines that lie side by side."""
    corners = np.reshape(quads, (-1, 4, 2))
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
            near = ((far < 0.22) | ((far > 0.85) & (far < 1.85))).all(axis=1)
            for other, step in zip(alike[near], steps[near].clip(-1, 1).round(), strict=True):
                free[other] = False
                joined.append((other, col + int(step[0]), row + int(step[1])))
        if len(lattice := {(col, row): corners[own] for own, col, row in joined}) >= 4:
            yield lattice


def _windows(lattice: _Lattice) -> Iterator[_Guess | Mesh]:
    """Yield the squares of a lattice that may be a grid, of its cells or of its boxes."""
    places = np.array(list(lattice), np.float32)
    low, high = places.min(axis=0).astype(int), places.max(axis=0).astype(int) + 1
    middles = np.mean(list(lattice.values()), axis=1)
    if min(high - low) < 2 or (to_picture := cv2.findHomography(places + 0.5, middles)[0]) is None:
        return
    of_boxes = [((2, 2), (4,)), ((3, 3), (9,)), ((2, 3), (6,)), ((3, 2), (6,))]
    for counts, sides in [*of_boxes, *(((side, side), (side,)) for side in _SIDES)]:
        spare = high - low - counts
        slack = _MISCOUNT if counts[0] > 6 else 1
        if abs(spare).max() > slack or min(spare) > 2 or len(lattice) < 0.3 * np.prod(counts):
            continue
        first, last = low + spare.clip(max=0), low + spare.clip(min=0)
        for start in product(*map(range, first, last + 1)):
            if counts[0] == 9 or (counts[0] == sides[0] < 8 and not spare.all()):
                yield from _tiled(lattice, start, counts[0])
            square = _SQUARE[None] * counts + start
            corners = cv2.perspectiveTransform(square.astype(np.float32), to_picture)[0]
            if np.isfinite(corners).all() and cv2.isContourConvex(corners):
                yield corners, sides


def _tiled(lattice: _Lattice, first: tuple[int, ...], size: int) -> Iterator[Mesh]:
    """Yield a square of a lattice if its tiles stand in true rows and columns, with any gaps."""
    places = np.array(list(lattice)) - first
    inside = ((places >= 0) & (places < size)).all(axis=1)
    places, middles = places[inside], np.mean(list(lattice.values()), axis=1)[inside]
    if len(places) < _MOST_TILES * size**2 or min(len(set(own)) for own in places.T) < size:
        return
    lines = []
    for line, at in zip(places.T, middles.T, strict=True):
        centres = np.array([np.median(at[line == number]) for number in range(size)])
        if np.quantile(abs(at - centres[line]), 0.9) > 0.08 * np.median(np.diff(centres)) + 0.5:
            return
        lines.append(centres)
    yield Mesh.around(lines[0], lines[1], len(places) / size**2)


def _fitted(grey: Any, nodes: Floats) -> Mesh | None:
    size = len(nodes) - 1
    for least in (0.55, 0.7):  # the second look finds the lines nearly straight
        middles = (nodes[1:, 1:] + nodes[:-1, :-1]) / 2
        if not ((middles > 0) & (middles < grey.shape[::-1])).all():
            return None
        wide = np.pad(nodes, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
        view = straightened(grey, wide, SIDE).astype(np.float32)
        # The lines of a part of a larger grid go on. Past the picture's edge, all seem to.
        must_end = size < 9 and bool(((wide >= 0) & (wide < grey.shape[::-1])).all())
        upright = _traced(view, size, least, must_end)
        level = upright and _traced(view.T, size, least, must_end)
        if not (upright and level):
            return None
        (right, right_fit), (down, down_fit) = upright, level
        by_row, by_col = np.gradient(nodes, axis=(0, 1))
        nodes = nodes + right[..., None] * by_col + down.T[..., None] * by_row
    # A screen's lines are straight, and only a large digit beside one has drawn it away.
    true = np.dstack(np.meshgrid(np.median(nodes[..., 0], 0), np.median(nodes[..., 1], 1)))
    nodes = true if np.median(abs(nodes - true)) < 0.001 * Mesh(nodes).length else nodes
    return Mesh(nodes, (right_fit + down_fit) / 2)


def _traced(view: Floats, size: int, least: float, must_end: bool) -> tuple[Floats, float] | None:
    """Follow the upright lines of a view that has one more cell all round, if they are a grid's.

    Return how far right of its place each node lies, in cells, and the share of sides seen.
    """
    edges = _edges(view)
    inside, rows = edges[1:-1], np.arange(size)[:, None]
    places = SIDE * np.arange(1, size + 2)
    reach = np.arange(-_REACH, _REACH + 1)
    floor = _FAINTEST_LINE + 3 * np.quantile(inside[:, SIDE:-SIDE], 0.35)
    # A line counts the same however heavy it is, so that a heavy neighbour does not draw it away.
    gains = np.log1p(inside[:, places[:, None] + reach] / floor)
    offsets = _best_paths(gains) - _REACH

    def pull(lines: list[int], foretold: Any) -> None:
        astray = (abs(reach - foretold[..., None]) - _SLACK).clip(0)
        offsets[:, lines] = _best_paths(gains[:, lines] - _PULL * astray) - _REACH

    # A border is near where the next lines foretell, even if a window's frame beside it is plainer.
    near, far = offsets[:, [1, -2]], offsets[:, [2, -3]]
    pull([0, -1], near + np.median(near - far, axis=0) / 2)
    # A fold, or a shadow's edge, can draw one line far from halfway between its neighbours.
    kinks = abs(np.median(np.diff(offsets, 2), axis=0))
    if kinks.max() > _REACH:
        line = int(kinks.argmax()) + 1
        pull([line], (offsets[:, [line - 1]] + offsets[:, [line + 1]]) / 2)
    strength = inside[rows, places + offsets]
    seen = strength > floor
    inner = seen[:, 1:-1]
    if inner.mean() < least or min(inner.mean(axis=0).min(), inner.mean(axis=1).min()) < 0.24:
        return None
    # With too few lines in the mesh, its cells come out uneven, or other lines run through them.
    lines = places + offsets
    widths = np.median(np.diff(lines), axis=0)
    if widths.max() > _MOST_UNEVEN * widths.min():
        return None
    across = np.linspace(lines[:, :-1], lines[:, 1:], 21, axis=-1)[..., 5:-5].round().astype(int)
    through = np.quantile(inside[rows[..., None], across], 0.25, axis=0).max(axis=-1)
    if np.median(through) > max(floor, 0.4 * np.quantile(strength[:, 1:-1], 0.3)):
        return None
    beyond = [edges[end, lines[end, 1:-1]] / strength[end, 1:-1].clip(floor) for end in (0, -1)]
    if must_end and max(np.median(ratios) for ratios in beyond) > 0.5:
        return None
    padded = np.pad(offsets.astype(np.float32), ((1, 1), (0, 0)), "edge")
    return (padded[:-1] + padded[1:]) / (2 * SIDE), float(0.7 * inner.mean() + 0.3 * seen.mean())


def _edges(view: Floats) -> Floats:
    """Return, for each row of cells, how sharp an upright edge runs all along it at each x."""
    smooth = cv2.GaussianBlur(np.ascontiguousarray(view), (3, 5), 0.6, sigmaY=1.2)
    slope = cv2.Sobel(smooth, cv2.CV_32F, 1, 0, ksize=1, scale=0.5)
    ordered = np.sort(slope.reshape(-1, SIDE, len(view))[:, 3:-3:2], axis=1)
    by_cell = ordered[:, 6].reshape(len(ordered), -1, SIDE)
    shadow = np.median(by_cell, axis=2).repeat(SIDE, axis=1)  # a slow slope is no edge
    # A digit's stroke is too short to keep its slope along nearly all of the row.
    steady = np.maximum(ordered[:, 1] - shadow, shadow - ordered[:, -2]).clip(0)
    edges: Floats = cv2.GaussianBlur(steady, (11, 1), 1.8)  # joins a line's two edges
    return edges


def _best_paths(gains: Floats) -> Any:
    """Return for each line the offsets, one a row, that gain most and bend least (Viterbi)."""
    choices = np.arange(gains.shape[2])
    bends = _STIFFNESS * (choices[:, None] - choices) ** 2
    gains = gains - 0.02 * abs(choices - _REACH)  # where no line shows, stay in place
    totals, came_from = gains[0], []
    for gain in gains[1:]:
        options = totals[:, None, :] - bends
        came_from.append(options.argmax(axis=2))
        totals = options.max(axis=2) + gain
    path = [totals.argmax(axis=1)]
    for earlier in reversed(came_from):
        path.append(earlier[np.arange(len(earlier)), path[-1]])
    return np.array(path[::-1])
