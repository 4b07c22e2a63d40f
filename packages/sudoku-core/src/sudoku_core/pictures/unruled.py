"""Finds a board that has few lines or none, by its digits in true rows and columns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from sudoku_core.pictures.mesh import Floats, Mesh
from sudoku_core.pictures.network import UNREADABLE, look, prepared
from sudoku_core.pictures.views import TALL, greyed

_MOST_MARKS, _FEWEST_MARKS = 1600, 14
_MOST_ROWS, _MOST_WAYS, _MOST_RIVALS = 50, 400, 12
_LEVELS = (0.35, 0.6)  # the first keeps thin strokes whole, and the second parts crowded type
_FAINTEST_MARK = 16  # of 255
# The places of nine rows, for each gap between boxes from none to over two rows.
_ROWS = np.arange(9) + np.arange(0, 2.5, 0.125)[:, None] * (np.arange(9) // 3)
# The same, from 0 at the first row with marks to 1 at the last. An outer row may be empty.
_ENDS = [(_ROWS[:, [first]], _ROWS[:, [last]]) for first in (0, 1) for last in (8, 7)]
_SPACINGS = np.vstack([(_ROWS - first) / (last - first) for first, last in _ENDS])


def unruled_boards(picture: Any, taken: list[Mesh]) -> Iterator[tuple[Mesh, Any]]:
    """Yield each place that may hold a 9x9, the likeliest first, with its cells."""
    sets = (own for boxes in _marks(picture, taken) for own in _like_marks(boxes))
    layouts = (layout for marks in sets for layout in _layouts(picture, marks))
    for _, xs, ys, marks in sorted(layouts, key=lambda layout: -layout[0]):
        if not any(map((mesh := Mesh.around(xs, ys)).overlaps, taken)):
            taken = [*taken, mesh]
            # A cell without a mark may yet hold a digit of another size.
            usual = np.median(marks[:, 2:], axis=0)
            room = np.minimum(usual * (1.2, 1.5), np.diff([xs, ys])[:, 0] * (0.55, 0.9))
            boxes = np.array([(x, y, *room) for y in ys for x in xs])
            boxes[_cells_of(marks, xs, ys)] = marks.clip((0, 0, *usual))
            yield mesh, _cut(picture, boxes, usual[1])


def _marks(picture: Any, taken: list[Mesh]) -> Iterator[Floats]:
    """Yield the middles, widths and heights of marks, whatever their colours and their ground's."""
    ground = cv2.medianBlur(picture, max(21, len(picture) // 30) | 1)
    ink = np.maximum.reduce(cv2.split(cv2.absdiff(picture, ground)))
    for place in taken:
        cv2.fillConvexPoly(ink, place.corners.astype(np.int32), 0)
    strongest = cv2.dilate(ink, np.ones((5, 5), np.uint8))
    for level in _LEVELS:
        inked = (ink > _FAINTEST_MARK) & (ink > cv2.convertScaleAbs(strongest, alpha=level))
        boxes = cv2.connectedComponentsWithStats(inked.view(np.uint8))[2][1:, :4].astype(np.float32)
        boxes[:, :2] += (boxes[:, 2:] - 1) / 2
        wide = boxes[:, 2] / boxes[:, 3]  # a terminal's bars and brackets are narrower than digits
        boxes = boxes[(boxes[:, 3] > 4) & (wide > 0.3) & (wide < 1.5)]
        yield boxes[np.argsort(-boxes[:, 3])[:_MOST_MARKS]]


def _like_marks(boxes: Floats) -> Iterator[Floats]:
    """Yield the largest sets of marks that are alike in height, and are no parts of words."""
    heights = boxes[:, 3:]
    across, down = (abs(along - along[:, None]) / heights for along in boxes.T[:2])
    is_like = abs(heights.T - heights) <= 0.12 * heights + 0.5
    is_letter = ~is_like & (abs(heights.T / heights - 1) < 0.45) & (boxes[:, 2] > 0.4 * boxes[:, 3])
    free = ~(is_letter & (across < 1) & (down < 0.3)).any(axis=1)
    is_inside = (abs(heights.T / heights - 0.55) < 0.25) & (across < 0.3) & (down < 0.3)
    free &= ~is_inside.any(axis=1)  # the tile round a digit
    free &= (is_like & ((down < 0.2) | (across < 0.25))).sum(axis=1) > 2
    for _ in range(4):
        counts = (is_like & free).sum(axis=1) * free
        if counts.max(initial=0) >= _FEWEST_MARKS:
            own = is_like[counts.argmax()] & free
            free &= ~own
            yield boxes[own]


def _layouts(picture: Any, marks: Floats) -> Iterator[tuple[float, Floats, Floats, Floats]]:
    """Yield for each board its merit, the middles of its columns and rows, and its marks."""
    height = marks[:, 3].mean()
    xs, on_x, by_x = _ways(marks[:, 0], height, picture.shape[1])
    ys, on_y, by_y = _ways(marks[:, 1], height, picture.shape[0])
    strays = by_x @ on_y.T + on_x @ by_y.T  # in a row or a column, but in no cell
    left, kinds = np.ones(len(marks), np.float32), np.full(len(marks), -1)
    while (scores := (on_x * left) @ on_y.T - strays).max(initial=0) >= _FEWEST_MARKS:
        rivals, tries = np.argwhere(scores > 0.7 * scores.max()), []
        for col, row in rivals[np.argsort(-scores[*rivals.T])[:_MOST_RIVALS]]:
            own, grid = on_x[col] * on_y[row] > 0, np.zeros(81, int)
            if (unseen := own & (kinds < 0)).any():
                kinds[unseen] = look(prepared(_cut(picture, marks[unseen], height)))[0].argmax(1)
            grid[_cells_of(marks[own], xs[col], ys[row])] = kinds[own]
            tries.append((scores[col, row] + _soundness(grid.reshape(9, 9)), col, row))
        merit, col, row = max(tries)
        left[own := on_x[col] * on_y[row] > 0] = 0
        if merit - scores[col, row] > _FEWEST_MARKS / 2:
            yield merit, xs[col], ys[row], marks[own]


def _ways(places: Floats, height: float, limit: int) -> tuple[Floats, Floats, Floats]:
    """Return ways to lay nine rows, how well each mark lies on one, and which lie beside them."""
    rows: list[float] = []
    is_level = abs(places - places[:, None]) < 0.25 * height
    for at in np.argsort(-is_level.sum(axis=1)):
        if len(rows) < _MOST_ROWS and all(abs(places[at] - row) > 0.45 * height for row in rows):
            rows.append(places[is_level[at]].mean())
    middles = np.sort(rows).astype(np.float32)
    first, last = (middles[at, None, None] for at in np.triu_indices(len(rows), 6))
    ways = (first + (last - first) * _SPACINGS).reshape(-1, 9).astype(np.float32)
    pitch = (ways[:, 1] - ways[:, 0]) / height
    ways = ways[(pitch > 0.6) & (pitch < 10) & (ways[:, 0] > 0) & (ways[:, 8] < limit)]
    reach = np.minimum(0.3 * (ways[:, [1]] - ways[:, [0]]), 0.75 * height)
    nearest = np.searchsorted((middles[1:] + middles[:-1]) / 2, ways)
    errors = (abs(middles[nearest] - ways) / reach).clip(max=1)
    order = np.argsort(errors.sum(axis=1))
    order = order[(errors[order] < 1).sum(axis=1) >= 7]
    # Of the ways that pass through the same rows, the closest is enough.
    distinct = np.unique(np.where(errors < 1, nearest, -1)[order], axis=0, return_index=True)[1]
    kept = order[np.sort(distinct)[:_MOST_WAYS]]
    ways, reach = ways[kept], reach[kept]
    on = (1 - (abs(ways[..., None] - places).min(axis=1) / reach) ** 3).clip(0)
    beside = (on == 0) & (places > ways[:, :1] - height) & (places < ways[:, 8:] + height)
    return ways, on, beside.astype(np.float32)


def _cells_of(marks: Floats, xs: Floats, ys: Floats) -> Any:
    return 9 * abs(marks[:, [1]] - ys).argmin(axis=1) + abs(marks[:, [0]] - xs).argmin(axis=1)


def _soundness(grid: Any) -> int:
    """Count digits less faults. With no lines to vouch for it, a grid must look like a puzzle."""
    houses = np.vstack([grid, grid.T, grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)])
    repeats = ((houses[..., None] == np.arange(1, 10)).sum(axis=1) - 1).clip(0).sum()
    labels = sum(sum(np.diff(edge) == 1) > 5 for edge in (*grid[::8], *grid.T[::8]))  # or keys
    faults = repeats + 2 * np.sum(grid == UNREADABLE) + 18 * labels * (not grid.all())
    return int(np.count_nonzero(grid) - faults)


def _cut(picture: Any, boxes: Floats, height: float) -> Floats:
    """Return what lies in each box in grey, alone on a square of its ground."""
    side, cells = round(1.8 * height), []
    apart = abs(2 * np.arange(side) + 1 - side)
    for x, y, wide, tall in boxes.tolist():
        cell = cv2.getRectSubPix(picture, (side, side), (x, y))
        is_beside = (apart > 1.05 * wide + 1) | (apart[:, None] > 1.1 * tall + 1.5)
        cell[is_beside] = np.median(cell, axis=(0, 1))
        cells.append(cv2.resize(cell, (TALL, TALL), interpolation=cv2.INTER_CUBIC))
    return greyed(cells)
