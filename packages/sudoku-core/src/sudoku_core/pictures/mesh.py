"""Where a grid lies in a picture: a mesh with the picture's `(x, y)` for every corner of a cell."""

from __future__ import annotations

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
SIDE = 32  # the pixels along one side of a cell


class Mesh(NamedTuple):
    """`nodes[row, col]` is a cell's top left corner. `fit` is the share of cell sides seen."""

    nodes: Floats
    fit: float = 0.0

    @classmethod
    def around(cls, xs: Floats, ys: Floats, fit: float = 0.0) -> Mesh:
        """Return the upright mesh whose columns and rows have these middles."""
        middles = (np.pad(own, 1, "reflect", reflect_type="odd") for own in (xs, ys))
        edges = ((own[1:] + own[:-1]) / 2 for own in middles)
        return cls(np.dstack(np.meshgrid(*edges)).astype(np.float32), fit)

    @property
    def size(self) -> int:
        return len(self.nodes) - 1

    @property
    def corners(self) -> Floats:
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]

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

    def covers(self, corners: Floats) -> bool:
        """Say whether the middle of an outline lies in this grid."""
        return cv2.pointPolygonTest(self.corners, corners.mean(axis=0).tolist(), False) >= 0

    def overlaps(self, other: Mesh) -> bool:
        """Say whether two grids share more than a border's worth of the smaller."""
        shared = cv2.intersectConvexConvex(self.corners, other.corners)[0]
        return bool(shared > 0.15 * min(self.length, other.length) ** 2)


def side_of(corners: Floats) -> float:
    """Return the side of a square as large as a four-sided outline."""
    return float(cv2.contourArea(corners) ** 0.5)


def straightened(picture: Any, nodes: Floats, side: int) -> Any:
    """Return the part of a picture under a mesh, with `side` pixels along each cell."""
    count = len(nodes)
    inside = nodes.reshape(-1, 2).clip(0, np.array(picture.shape[1::-1]) - 1)
    x, y, across, down = cv2.boundingRect(inside.astype(np.int32))
    part, places = picture[y : y + down + 1, x : x + across + 1], nodes - (x, y)
    # Sampling a much larger picture would step over its thin lines.
    shrink = side * (count - 1) / max(1.0, Mesh(nodes).length)
    if shrink < 0.8:
        size = np.maximum(np.array(part.shape[1::-1]) * shrink, 1).astype(int)
        places = (places + 0.5) * size / part.shape[1::-1] - 0.5
        part = cv2.resize(part, size.tolist(), interpolation=cv2.INTER_AREA)
    # A resize puts each node in the middle of its block, so half a block is cut off all round.
    dense = cv2.resize(places.astype(np.float32), (count * side, count * side))
    xs, ys = cv2.split(dense[side // 2 : -side // 2, side // 2 : -side // 2])
    return cv2.remap(part, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
