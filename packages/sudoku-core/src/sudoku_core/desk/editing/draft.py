"""A puzzle as it is being typed in. Unlike a `Grid`, it may have half-made regions."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import GridError
from sudoku_core.grid import Grid
from sudoku_core.rules import Cage, Diagonal
from sudoku_core.rules.data import shape_from_data, shape_to_data

if TYPE_CHECKING:
    from sudoku_core.pictures import Scan


@attrs.frozen(kw_only=True)
class Draft:
    """Digits and rules on a `board`, which has the size and the houses but no rules.

    `labels` number the regions that are being drawn from 1, and replace the board's own unless
    they are None. `entries` are the cells whose digits are a player's. A draft from a picture has
    its `scan`, and the `doubtful` cells that are yet to be checked.
    """

    board: Shape
    digits: Mapping[Cell, int] = attrs.field(factory=dict)
    labels: Mapping[Cell, int] | None = None
    rules: tuple[Rule, ...] = ()
    entries: frozenset[Cell] = frozenset()
    doubtful: frozenset[Cell] = frozenset()
    scan: Scan | None = None
    title: str = ""

    @classmethod
    def of(cls, grid: Grid, position: Grid | None = None, title: str = "") -> Draft:
        """Return the draft of some givens, and of a `position` that adds entries to them."""
        shape, position = grid.shape, position or grid
        digits = {cell: position[cell] for cell in shape.cells if position[cell]}
        entries = frozenset(cell for cell in digits if not grid[cell])
        board = attrs.evolve(shape, rules=())
        return cls(board=board, digits=digits, rules=shape.rules, entries=entries, title=title)

    @classmethod
    def of_scan(cls, scan: Scan, title: str = "") -> Draft:
        """Return the draft of what was read in a picture."""
        entries, doubtful = frozenset(scan.entries), frozenset(scan.doubtful)
        draft = cls.of(scan.grid, title=title)
        return attrs.evolve(draft, entries=entries, doubtful=doubtful, scan=scan)

    @classmethod
    def from_text(cls, text: str) -> Draft:
        """Return the draft that `to_text` wrote, or for any other text a blank one."""
        try:
            data = json.loads(text)
            shape = shape_from_data(data["shape"])
            givens, position = Grid(data["givens"], shape), Grid(data["position"], shape)
            labels = cls.of(Grid(data["labels"], shape)).digits or None
            return attrs.evolve(cls.of(givens, position, str(data["title"])), labels=labels)
        except (ValueError, TypeError, LookupError):
            return cls(board=Shape())

    def to_text(self) -> str:
        """Return all but the picture as JSON, or raise `GridError` if a rule does not fit."""
        board = self.board
        data = {
            "shape": shape_to_data(attrs.evolve(board, rules=self.rules)),
            "givens": self.with_digit(self.entries, 0).position(board).cells,
            "position": self.position(board).cells,
            "labels": [(self.labels or {}).get(cell, 0) for cell in board.cells],
            "title": self.title,
        }
        return json.dumps(data, separators=(",", ":"))

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been typed."""
        return not (self.digits or self.rules or self.regions or self.scan)

    @property
    def cages(self) -> list[Cage]:
        """The rules that are cages."""
        return [rule for rule in self.rules if isinstance(rule, Cage)]

    @property
    def regions(self) -> Mapping[Cell, int]:
        """The number of each cell's irregular region. What the others leave is the last one."""
        board = self.board
        if self.labels is None:
            numbers = zip(board.cells, board.regions or (), strict=False)
            return {cell: number + 1 for cell, number in numbers if number is not None}
        sizes = Counter(self.labels.values())
        if list(sizes.values()) != [board.size] * (board.size - 1):
            return self.labels
        (last,) = set(board.digits).difference(sizes)
        return {cell: self.labels.get(cell, last) for cell in board.cells}

    @property
    def has_whole_regions(self) -> bool:
        """Whether no region is half made."""
        sizes = Counter(self.regions.values()).values()
        return self.labels is None or list(sizes) == [self.board.size] * self.board.size

    def shape(self) -> Shape:
        """Return the board with its rules and its finished regions, or raise `GridError`."""
        board = self.board
        if self.labels is None:
            return attrs.evolve(board, rules=self.rules)
        regions = self.regions
        whole = {label for label, size in Counter(regions.values()).items() if size == board.size}
        labels = (regions[cell] if regions.get(cell) in whole else None for cell in board.cells)
        return Shape.of_size(board.size, regions=labels, rules=self.rules)

    def givens(self) -> Grid:
        """Return the puzzle's grid, or raise `GridError` if there is none yet."""
        if not self.has_whole_regions:
            raise GridError("the regions are not finished")
        return self.with_digit(self.entries, 0).position(self.shape())

    def position(self, shape: Shape) -> Grid:
        """Return the givens and the entries together, on a shape of this size."""
        return Grid((self.digits.get(cell, 0) for cell in shape.cells), shape)

    def with_digit(self, cells: Collection[Cell], digit: int) -> Draft:
        """Put a digit in some cells, or with 0 blank them. They are then in no doubt."""
        digits = _written(self.digits, cells, digit)
        entries = self.entries.intersection(digits)
        return attrs.evolve(self, digits=digits, entries=entries).checked(cells)

    def checked(self, cells: Iterable[Cell]) -> Draft:
        """Take some cells out of doubt."""
        return attrs.evolve(self, doubtful=self.doubtful.difference(cells))

    def with_entries_flipped(self, cells: Iterable[Cell]) -> Draft:
        """Make some digits entries, or givens if they all are entries."""
        filled = frozenset(cells).intersection(self.digits)
        entries = self.entries - filled if filled <= self.entries else self.entries | filled
        return attrs.evolve(self, entries=entries)

    def with_label(self, cells: Collection[Cell], label: int) -> Draft:
        """Put some cells in a region, or with 0 in none. With none left, the boxes come back."""
        own = self.regions
        labels = _written(own, cells, label)
        if labels == own:
            return self
        return attrs.evolve(self, labels=labels) if labels else self.boxed()

    def boxed(self) -> Draft:
        """Give up the irregular regions for boxes."""
        board = Shape.of_size(self.board.size) if self.board.regions else self.board
        return attrs.evolve(self, board=board, labels=None)

    def with_cage(self, cells: Collection[Cell], total: int | None) -> Draft:
        """Make some cells a cage. Other cages give them up, and keep their sums."""
        rules = [rule for rule in self.rules if not isinstance(rule, Cage)]
        for cage in self.cages:
            if kept := [cell for cell in cage.cells if cell not in cells]:
                rules.append(Cage(kept, cage.total))
        return attrs.evolve(self, rules=(*rules, Cage(sorted(cells), total)))

    def without_cages(self, cells: Collection[Cell]) -> Draft:
        """Take away every cage that has one of some cells."""
        gone = [cage for cage in self.cages if any(cell in cells for cell in cage.cells)]
        return attrs.evolve(self, rules=tuple(rule for rule in self.rules if rule not in gone))

    def with_diagonals_flipped(self, *rising: bool) -> Draft:
        """Add some diagonals, or take them away if they are all there."""
        diagonals = [Diagonal(own) for own in rising]
        others = [rule for rule in self.rules if rule not in diagonals]
        are_there = all(diagonal in self.rules for diagonal in diagonals)
        return attrs.evolve(self, rules=(*others, *(() if are_there else diagonals)))


def _written(numbers: Mapping[Cell, int], cells: Iterable[Cell], number: int) -> dict[Cell, int]:
    return {cell: own for cell, own in {**numbers, **dict.fromkeys(cells, number)}.items() if own}


def reach(count: int, size: int) -> range:
    """Return the sums that so many different digits of a board can have."""
    return range(sum(range(count + 1)), sum(range(size, size - count, -1)) + 1)
