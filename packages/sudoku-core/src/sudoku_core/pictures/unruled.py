"""Finds a board that has few lines or none, by its digits in true rows and columns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from sudoku_core.pictures.mesh import Floats, Mesh
from sudoku_core.pictures.spotting import distinct, spots_in

_MOST_PIXELS = 2_200_000  # of the picture at the finest scale
_FEWEST_MARKS = 14
_NONE = -1  # in a cell with no mark, not even a 0
_MOST_ROWS, _MOST_WAYS, _MOST_RIVALS = 50, 400, 60
# The places of nine rows, for each gap between boxes from none to over two rows.
_ROWS = np.arange(9) + np.arange(0, 2.5, 0.125)[:, None] * (np.arange(9) // 3)
# The same, from 0 at the first row with marks to 1 at the last. An outer row may be empty.
_ENDS = [(_ROWS[:, [first]], _ROWS[:, [last]]) for first in (0, 1) for last in (8, 7)]
_SPACINGS = np.vstack([(_ROWS - first) / (last - first) for first, last in _ENDS])


def unruled_boards(grey: Any, taken: list[Mesh]) -> Iterator[Mesh]:
    """Yield each place that may hold a 9x9, the likeliest first."""
    finest = min(2, (_MOST_PIXELS / grey.size) ** 0.5)
    scales = (finest / 2**n for n in range(5))
    spots = distinct(np.concatenate([spots_in(grey, scale) for scale in scales]))
    spots = spots[spots["sure"] > 0.5]
    layouts = (layout for own in _alike(spots) for layout in _layouts(own, grey.shape))
    for _, mesh in sorted(layouts, key=lambda layout: -layout[0]):
        if not any(map(mesh.overlaps, taken)):
            taken = [*taken, mesh]
            yield mesh


def _alike(spots: Any) -> Iterator[Any]:
    """Yield the largest sets of spots that are alike in height."""
    is_like = abs(np.log(spots["height"] / spots["height"][:, None])) < 0.2
    free = np.ones(len(spots), bool)
    for _ in range(4):
        counts = (is_like & free).sum(axis=1) * free
        if counts.max(initial=0) >= _FEWEST_MARKS:
            own = is_like[counts.argmax()]
            free &= ~own
            yield spots[own]
            # Lists of candidates, or a clock, may stand between the digits and be as tall.
            across, down = (
                abs(at - at[:, None]) / spots["height"][own] for at in spots["at"][own].T
            )
            is_alone = np.sum((across < 1) & (down < 0.5), axis=1) == 1
            if _FEWEST_MARKS <= is_alone.sum() < 0.8 * own.sum():
                yield spots[own][is_alone]


def _layouts(spots: Any, extent: tuple[int, ...]) -> Iterator[tuple[float, Mesh]]:
    """Yield each board with its merit."""
    height, marks, kinds = spots["height"].mean(), spots["at"], spots["chances"].argmax(axis=1)
    xs, on_x, by_x = _ways(marks[:, 0], height, extent[1])
    ys, on_y, by_y = _ways(marks[:, 1], height, extent[0])
    strays = by_x @ on_y.T + on_x @ by_y.T  # in a row or a column, but in no cell
    left = np.ones(len(marks), np.float32)
    while (scores := (on_x * left) @ on_y.T - strays).max(initial=0) >= _FEWEST_MARKS:
        rivals, tries = np.argwhere(scores > 0.7 * scores.max()), []
        for col, row in rivals[np.argsort(-scores[*rivals.T])[:_MOST_RIVALS]]:
            own, grid = on_x[col] * on_y[row] > 0, np.full(81, _NONE)
            grid[_cells_of(marks[own], xs[col], ys[row])] = kinds[own]
            tries.append((scores[col, row] + _soundness(grid.reshape(9, 9)), col, row))
        merit, col, row = max(tries)
        left[on_x[col] * on_y[row] > 0] = 0
        if merit - scores[col, row] > _FEWEST_MARKS / 2:
            yield merit, Mesh.around(xs[col], ys[row])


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
    firsts = np.unique(np.where(errors < 1, nearest, -1)[order], axis=0, return_index=True)[1]
    kept = order[np.sort(firsts)[:_MOST_WAYS]]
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
    rows, cols = (own[(own != _NONE).any(axis=1)] for own in (grid, grid.T))
    if min(len(rows), len(cols)) < 7:  # a part of a board, or of a table
        return -81
    steps = np.diff(np.vstack([rows, cols]))
    is_counting = max(np.sum(steps == way, axis=1).max() for way in (1, -1)) > 5  # labels, or keys
    return int(np.sum(grid > 0) - repeats - 18 * (is_counting and grid.min() < 1))
