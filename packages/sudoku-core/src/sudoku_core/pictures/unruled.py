"""Finds a board that has few lines or none, by its digits in true rows and columns."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudoku_core.pictures.mesh import Floats, Mesh, even_mesh, frame_of, line_masks

_MOST_MARKS, _FEWEST_MARKS = 1500, 14
# A row lies at a start, plus a pitch for each row before it and a gap for each box before it.
_STEPS = np.array([(1, row, row // 3) for row in range(9)])


def unruled_boards(picture: Any, grey: Any) -> Iterator[tuple[Any, Mesh, Mesh]]:
    """Yield each part of a picture that may be a 9x9, less any gaps, with its mesh and place."""
    tried: list[Any] = []
    for middles, height in _sets_of_marks(grey):
        # Keys beside the board add rows, and keys below it add columns, so each leads in turn.
        flipped = (way[::-1] for way in _ways(middles[:, ::-1], height))
        for way in (*_ways(middles, height), *flipped):
            if all(abs(way - old).max() > height / 3 for old in tried):
                tried.append(way)
                ys, xs = map(_pixels, way[::-1], grey.shape)
                board = _widened(picture[np.ix_(ys, xs)], round(1.4 * height))
                corners = np.array([xs[[0, -1, -1, 0]], ys[[0, 0, -1, -1]]], np.float32).T
                yield board, even_mesh(frame_of(board), 9), even_mesh(corners, 9)


def _ways(middles: Floats, height: float) -> Iterator[Any]:
    """Yield the places of nine columns, above those of nine rows that their marks make."""
    for xs in _nine_rows(middles[:, 0], height):
        inside = (middles[:, 0] > xs[0] - height) & (middles[:, 0] < xs[-1] + height)
        for ys in _nine_rows(middles[inside, 1], height):
            if 0.4 < np.ptp(xs) / np.ptp(ys) < 2:
                yield np.array([xs, ys])


def _sets_of_marks(grey: Any) -> Iterator[tuple[Floats, float]]:
    for lines in line_masks(grey):
        yield from _like_marks(lines, is_tight=False)
    # A terminal may set digits as close as letters. Only the cores of their strokes stand apart.
    ink = cv2.absdiff(grey, np.full_like(grey, np.median(grey[::4, ::4])))
    yield from _like_marks(cv2.threshold(ink, 0, 1, cv2.THRESH_OTSU)[1], is_tight=True)


def _like_marks(lines: Any, is_tight: bool) -> Iterator[tuple[Floats, float]]:
    """Yield the middles and the height of the two largest sets of like marks that are no text."""
    boxes = cv2.connectedComponentsWithStats(lines)[2][1:, :4].astype(np.float32)
    wide = boxes[:, 2] / boxes[:, 3]  # a terminal's bars between boxes are narrower than digits
    boxes = boxes[(boxes[:, 3] > 6) & (wide > 0.42) & (wide < 1.5)]
    boxes = boxes[np.argsort(-boxes[:, 3])[:_MOST_MARKS]]
    heights, middles = boxes[:, 3:], boxes[:, :2] + (boxes[:, 2:] - 1) / 2
    across, down = (abs(along - along[:, None]) / heights for along in middles.T)
    is_like = abs(heights.T / heights - 1) < 0.15
    in_row, in_col = is_like & (down < 0.2), is_like & (across < 0.25)
    is_text = (in_row & (across > 0) & (across < 0.95)).any(axis=1)
    free = ~is_text & (in_row.sum(axis=1) + in_col.sum(axis=1) > 2)
    free |= is_tight & (in_col.sum(axis=1) > 2)
    for _ in range(2):
        counts = (is_like & free).sum(axis=1) * free
        if counts.max(initial=0) >= _FEWEST_MARKS:
            own = is_like[counts.argmax()] & free
            free &= ~own
            yield middles[own], heights[own].mean()


def _nine_rows(places: Floats, height: float) -> list[Any]:
    """Return the likeliest middles of nine rows, from marks' places. A row or two may be empty."""
    places = np.sort(places)
    rows = np.split(places, np.flatnonzero(np.diff(places) > 0.3 * height) + 1)
    middles, marks, ways = np.array([np.median(row) for row in rows]), list(map(len, rows)), {}
    for count in range(7, min(9, len(rows)) + 1):
        runs = sliding_window_view(middles, count).T
        for filled in map(list, combinations(range(9), count)):
            _, pitch, gap = fits = np.linalg.pinv(_STEPS[filled]) @ runs
            is_even = abs(_STEPS[filled] @ fits - runs).max(axis=0) < 0.15 * pitch
            for at in np.flatnonzero(is_even & (gap > -0.15 * pitch) & (gap < 2.2 * pitch)):
                way = _STEPS @ fits[:, at]  # it replaces one in the same place that has fewer rows
                ways[way[0] // height, way[-1] // height] = sum(marks[at : at + count]), way
    return [way for _, way in sorted(ways.values(), key=lambda way: -way[0])[:3]]


def _pixels(middles: Any, limit: int) -> Any:
    """Return the places of the pixels of each row in turn."""
    pitch = round(np.quantile(np.diff(middles), 0.3))
    places = middles[:, None] + np.arange(pitch) + 1 - pitch / 2
    return places.astype(int).ravel().clip(0, limit - 1)


def _widened(board: Any, least: int) -> Any:
    """Return a board with some of its ground between columns that are narrower than `least`."""
    pitch, ground = board.shape[1] // 9, np.median(board, axis=(0, 1))
    margin = (least - pitch) // 2 if pitch < 0.7 * least else 0
    return np.insert(board, np.repeat(pitch * np.r_[:9, 1:10], margin), ground, axis=1)
