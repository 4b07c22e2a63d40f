"""Lays a mesh over a guessed grid, bends it onto the lines, and says whether they are there.

A mesh has the picture's `(x, y)` for every corner of every cell, so it follows curved paper.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.pictures.network import SIDE, Floats
from sudoku_core.pictures.outlines import WORKING_SIDE, Guess, corners_of, guesses, side_of

_REACH = 10  # how far from its place a line is looked for, in pixels of a 32-pixel cell
_SLACK = 2  # how far a border may lie from where it is foretold, at no cost
_PULL = 0.5  # what it gives up for each pixel past that
_STIFFNESS = 0.04  # what a line gives up to bend by a pixel between two cells
_MOST_UNEVEN = 1.5  # the widest column over the narrowest, as a fold can make them
_FAINTEST_LINE = 0.12  # grey levels a pixel
_DWARFED = 0.25  # beside a clear 9x9, a square this much smaller is a letter or a logo
_MOST_TRIES = 400  # bounds the time on a picture full of squares


class Mesh(NamedTuple):
    """`nodes[row, col]` is a cell's top left corner. `fit` is the share of cell sides seen.

    Where cells are tiles with gaps between them, each spans a share of its `width`.
    """

    nodes: Floats
    fit: float
    width: float = 1.0

    @property
    def size(self) -> int:
        return len(self.nodes) - 1

    @property
    def corners(self) -> Floats:
        return corners_of(self.nodes)

    @property
    def length(self) -> float:
        return side_of(self.corners)

    @property
    def merit(self) -> float:
        """Each side that is seen counts for it. Sides that are not, and kinks, count against."""
        return self.size**2 * (self.fit - 3 * (1 - self.fit) - 3 * float(self.kinks.mean()))

    @property
    def kinks(self) -> Floats:
        """How far each node lies from halfway between its neighbours, in half cells."""
        bends = [np.diff(self.nodes, 2, axis).reshape(-1, 2) for axis in (0, 1)]
        kinks: Floats = np.hypot(*np.concatenate(bends).T) * self.size / self.length
        return kinks

    def covers(self, point: Floats) -> bool:
        return cv2.pointPolygonTest(self.corners, (float(point[0]), float(point[1])), False) >= 0


def find_meshes(grey: Any) -> list[Mesh]:
    """Return the grids of a picture. Of those that overlap, the fullest is kept."""
    found = _meshes_at(grey, guesses(grey))
    if not found and max(grey.shape) > 1.5 * WORKING_SIDE:  # a small window on a large screen
        return _meshes_at(grey, guesses(grey, max(grey.shape)))
    return found


def even_mesh(corners: Floats, size: int) -> Mesh:
    """Return the mesh that divides four corners evenly, whatever lines there are."""
    square = np.array([(0, 0), (size, 0), (size, size), (0, size)], np.float32)
    places = np.dstack(np.meshgrid(*[np.arange(size + 1, dtype=np.float32)] * 2))
    nodes = cv2.perspectiveTransform(places, cv2.getPerspectiveTransform(square, corners))
    return Mesh(np.asarray(nodes, np.float32), 0.0)


def _meshes_at(grey: Any, places: list[Guess]) -> list[Mesh]:
    found = [Mesh(g.nodes, g.tiles, g.width) for g in places if g.tiles and g.nodes is not None]
    tried: list[tuple[Floats, int]] = []
    for corners, sides, boxes, *_ in (own for own in places if not own.tiles):
        middle, length = corners.mean(axis=0), side_of(corners)
        clear = [mesh for mesh in found if mesh.fit > 0.97]
        if any(mesh.size == 9 and length < _DWARFED * mesh.length for mesh in clear):
            break
        around = [mesh for mesh in clear if mesh.covers(middle)]
        if any(length < 0.7 * m.length or (m.size > 8 and m.kinks.max() < 0.2) for m in around):
            continue
        sides = tuple(size for size in sides if all(size >= mesh.size for mesh in around))
        for size in sides:
            near = 0.15 * length / size
            is_new = not any(n == size and abs(old - corners).max() < near for old, n in tried)
            if (is_new or boxes is not None) and length / size >= 8 and len(tried) < _MOST_TRIES:
                tried.append((corners, size))
                nodes = even_mesh(corners, size).nodes if boxes is None else _divided(boxes, size)
                if mesh := _fitted(grey, nodes):
                    found.append(mesh)
                    break
    kept: list[Mesh] = []
    for mesh in sorted(found, key=lambda mesh: -mesh.merit):
        middle = mesh.corners.mean(axis=0)
        if not any(k.covers(middle) or mesh.covers(k.corners.mean(axis=0)) for k in kept):
            kept.append(mesh)
    return kept


def straightened(picture: Any, nodes: Floats, side: int) -> Any:
    """Return the part of a picture under a mesh, with `side` pixels to a cell."""
    count = len(nodes)
    # A resize puts each node in the middle of its block, so half a block is cut off all round.
    inner = slice(side // 2, count * side - side // 2)
    low = np.maximum(nodes.min(axis=(0, 1)) - 2, 0).astype(int)
    high = np.maximum(nodes.max(axis=(0, 1)) + 3, 0).astype(int)
    low = np.minimum(low, np.array(picture.shape[1::-1]) - 1)
    part = picture[low[1] : max(high[1], low[1] + 1), low[0] : max(high[0], low[0] + 1)]
    places = nodes - low
    # Sampling a much larger picture would step over its thin lines.
    shrink = side * (count - 1) / max(1.0, side_of(corners_of(nodes)))
    if shrink < 0.8:
        size = np.maximum(np.array(part.shape[1::-1]) * shrink, 1).astype(int)
        places = (places + 0.5) * size / part.shape[1::-1] - 0.5
        part = cv2.resize(part, size.tolist(), interpolation=cv2.INTER_AREA)
    places = cv2.resize(places.astype(np.float32), (count * side, count * side))[inner, inner]
    xs, ys = cv2.split(places)
    return cv2.remap(part, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _divided(boxes: Floats, size: int) -> Floats:
    """Return the corners of the cells, evenly spread between those of the boxes."""
    down, across = (
        (1 - abs(np.linspace(0, count - 1, size + 1)[:, None] - np.arange(count))).clip(0)
        for count in boxes.shape[:2]
    )
    return np.asarray(np.einsum("ri,cj,ijk->rck", down, across, boxes), np.float32)


def _fitted(grey: Any, nodes: Floats) -> Mesh | None:
    size = len(nodes) - 1
    if not abs(nodes).max() < 3 * max(grey.shape):
        return None
    for least in (0.55, 0.7):  # the second look finds the lines nearly straight
        wide = _widened(nodes)
        view = straightened(grey, wide, SIDE).astype(np.float32)
        upright = _traced(view, size, least)
        level = upright and _traced(view.T, size, least)
        if not (upright and level):
            return None
        # Past the picture's edge every line seems to go on.
        has_margin = ((wide >= 0) & (wide < grey.shape[::-1])).all()
        if size < 9 and has_margin and (upright.go_on or level.go_on):
            return None
        nodes = _bent(nodes, _at_nodes(upright.offsets), _at_nodes(level.offsets).T)
        fit = (upright.fit + level.fit) / 2
    return Mesh(nodes, fit)


def _widened(nodes: Floats) -> Floats:
    """Return a mesh with one more cell all round."""
    return np.pad(nodes, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")


class _Lines(NamedTuple):
    offsets: Floats  # by row of cells and by line: how many pixels it lies to the right
    fit: float
    go_on: bool  # past the border, as those of a part of a larger grid do


def _traced(view: Floats, size: int, least: float) -> _Lines | None:
    """Follow the upright lines of a widened view, or return None if they are not a grid's."""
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
    if inner.mean() < least or min(inner.mean(axis=0).min(), inner.mean(axis=1).min()) < 0.3:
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
    go_on = bool(max(np.median(ratios) for ratios in beyond) > 0.5)
    return _Lines(offsets.astype(np.float32), float(seen.mean()), go_on)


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


def _at_nodes(offsets: Floats) -> Floats:
    """Turn the offsets of cells' sides into those of their corners, in cells."""
    padded = np.pad(offsets, ((1, 1), (0, 0)), "edge")
    return (padded[:-1] + padded[1:]) / (2 * SIDE)


def _bent(nodes: Floats, right: Floats, down: Floats) -> Floats:
    by_row, by_col = np.gradient(nodes, axis=(0, 1))
    bent: Floats = nodes + right[..., None] * by_col + down[..., None] * by_row
    return bent
