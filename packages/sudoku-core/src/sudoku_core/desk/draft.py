"""A puzzle as it is being typed in or set. Unlike a `Grid`, it may have half-made regions."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import GridError
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle
from sudoku_core.rules import Cage, Drawing, Fog, Prose, Unread, with_prose
from sudoku_core.rules.data import shape_from_data, shape_to_data
from sudoku_core.rules.tools import tools

if TYPE_CHECKING:
    from sudoku_core.pictures import Scan


@attrs.frozen(kw_only=True, slots=False)
class Draft:
    """Digits and rules on a `board`, which has the size and the houses but no rules.

    `labels` number the regions that are being drawn from 1, and replace the board's own unless
    they are None. `words` are the rules as the setter tells them, or "" for our own sentences, and
    `solution` is the one that the source gave. `entries` are the cells whose digits are a player's.
    A draft from a picture has its `scan`, and the `doubtful` cells that are yet to be checked.
    All the states of one draft have the `key` under which it is stored.
    """

    board: Shape = attrs.field(factory=Shape)
    digits: Mapping[Cell, int] = attrs.field(factory=dict)
    labels: Mapping[Cell, int] | None = None
    rules: tuple[Rule, ...] = ()
    title: str = ""
    setter: str = ""
    words: str = ""
    solution: tuple[int, ...] = ()
    entries: frozenset[Cell] = frozenset()
    doubtful: frozenset[Cell] = frozenset()
    scan: Scan | None = None
    key: str = attrs.field(factory=lambda: os.urandom(8).hex())

    @classmethod
    def of(cls, grid: Grid, position: Grid | None = None, title: str = "") -> Draft:
        """Return the draft of some givens, and of a `position` that adds entries to them."""
        shape, position = grid.shape, position or grid
        digits = {cell: position[cell] for cell in shape.cells if position[cell]}
        return cls(
            board=Shape(shape.box_rows, shape.box_cols, regions=shape.regions),
            digits=digits,
            rules=tuple(rule for rule in shape.rules if not isinstance(rule, Prose)),
            title=title,
            setter=shape.author,
            words=shape.prose,
            solution=shape.solution,
            entries=frozenset(cell for cell in digits if not grid[cell]),
        )

    @classmethod
    def of_scan(cls, scan: Scan, title: str = "") -> Draft:
        """Return the draft of what was read in a picture."""
        entries, doubtful = frozenset(scan.entries), frozenset(scan.doubtful)
        draft = cls.of(scan.grid, title=title)
        return attrs.evolve(draft, entries=entries, doubtful=doubtful, scan=scan)

    @classmethod
    def from_text(cls, text: str, key: str) -> Draft | None:
        """Return the draft that has this `text`, if there is one."""
        try:
            data = json.loads(text)
            shape = shape_from_data(data["shape"])
            givens, position = Grid(data["givens"], shape), Grid(data["position"], shape)
            labels = cls.of(Grid(data["labels"], shape)).digits or None
            draft = cls.of(givens, position, str(data["title"]))
        except (ValueError, TypeError, LookupError):
            return None
        return attrs.evolve(draft, labels=labels, key=key)

    @cached_property
    def text(self) -> str:
        """All but the picture, as a line of JSON. It is "" while a rule does not fit the board."""
        # Where the side allows no boxes, a rule may fit only the regions that were drawn.
        board = self.houses() if self.board.box_rows == 1 else self.board
        prose = [Prose(self.words)] if self.words else []
        try:
            shape = _shaped(board, *self.rules, *prose).credited(self.setter, self.solution)
        except GridError:
            return ""
        data = {
            "shape": shape_to_data(shape),
            "givens": self.with_digit(self.entries, 0).position(board).cells,
            "position": self.position(board).cells,
            "labels": [(self.labels or {}).get(cell, 0) for cell in board.cells],
            "title": self.title,
        }
        return json.dumps(data, separators=(",", ":"))

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been typed."""
        told = self.title or self.setter or self.words
        return not (self.digits or self.rules or self.regions or self.scan or told)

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

    @property
    def sentences(self) -> tuple[str, ...]:
        """The rules in our own words."""
        with suppress(GridError):
            return self.shape().sentences
        return ()

    @property
    def fog(self) -> frozenset[Cell]:
        """The cells that fog hides."""
        fogs = (rule for rule in self.rules if isinstance(rule, Fog))
        return _shaped(self.board, *fogs).fogged()

    @property
    def cages(self) -> list[Cage]:
        """The killer cages, fogged or not."""
        return [rule for rule in self.rules if isinstance(rule, Cage)]

    @property
    def fixed_rules(self) -> list[Rule]:
        """What no tool can change: a setter's drawings, unread parts, an absent plugin's rules."""
        return [rule for rule in self.rules if not (rule.name in tools() or isinstance(rule, Fog))]

    def tells(self, puzzle: Puzzle) -> bool:
        """Say whether it has a puzzle's rules and most of its givens, which tell its answer."""
        if not self.has_most_of(puzzle.givens):
            return False
        other = Draft.of(puzzle.givens)
        rules = puzzle.shape.as_read.rules if puzzle.is_proven else other.rules
        has_rules = all(rule in self.rules for rule in rules) and not self.is_blank
        return has_rules or bool(other.solution and other.solution == self.solution)

    def has_most_of(self, givens: Grid) -> bool:
        """Say whether it has four in five of a grid's digits."""
        digits = zip(givens.shape.cells, givens.cells, strict=True)
        missing = sum(self.digits.get(cell) != digit for cell, digit in digits if digit)
        return givens.shape.size == self.board.size and 5 * missing <= givens.filled

    def houses(self) -> Shape:
        """Return the board with the regions that are finished."""
        if self.labels is None:
            return self.board
        regions, size = self.regions, self.board.size
        whole = {label for label, count in Counter(regions.values()).items() if count == size}
        labels = (regions[c] if regions.get(c) in whole else None for c in self.board.cells)
        return Shape.of_size(size, regions=labels)

    def shape(self) -> Shape:
        """Return the board with its rules, but not its words, or raise `GridError`."""
        return _shaped(self.houses(), *self.rules)

    def givens(self) -> Grid:
        """Return the puzzle's grid with all that is said of it, or raise `GridError`."""
        if not self.has_whole_regions:
            raise GridError("the regions are not finished")
        shape = _worded(self.shape(), self.words).credited(self.setter, ())
        grid = self.with_digit(self.entries, 0).position(shape)
        # Only rules that were not read need the source's solution, which a change can outdate.
        if shape.unread and self.solution:
            is_kept = all(own in (0, d) for own, d in zip(grid.cells, self.solution, strict=True))
            if is_kept and grid.with_cells(self.solution).is_solved():
                return Grid(grid.cells, shape.credited(solution=self.solution))
        return grid

    def position(self, shape: Shape) -> Grid:
        """Return the givens and the entries together, on a shape of this size."""
        return Grid((self.digits.get(cell, 0) for cell in shape.cells), shape)

    def with_digit(self, cells: Collection[Cell], digit: int) -> Draft:
        """Put a digit in some cells, or with 0 blank them. They are then in no doubt."""
        digits = _written(self.digits, cells, digit)
        entries, doubtful = self.entries.intersection(digits), self.doubtful.difference(cells)
        return attrs.evolve(self, digits=digits, entries=entries, doubtful=doubtful)

    def with_label(self, cells: Collection[Cell], label: int) -> Draft:
        """Put some cells in a region, or with 0 in none. With none left, the boxes come back."""
        own = self.regions
        labels = _written(own, cells, label)
        if labels == own:
            return self
        return attrs.evolve(self, labels=labels).with_rules() if labels else self.boxed()

    def boxed(self) -> Draft:
        """Give up the irregular regions for boxes."""
        board = Shape.of_size(self.board.size) if self.board.regions else self.board
        return attrs.evolve(self, board=board, labels=None)

    def with_rules(self, *added: Rule, gone: Collection[Rule] = ()) -> Draft:
        """Change the rules, and with them the setter's words and what a drawing stands for.

        A picture's unread marks are taken to be what is now being drawn.
        """
        names = {rule.name for rule in (*added, *gone)}
        rules: list[Rule] = []
        for rule in (*(own for own in self.rules if own not in gone), *added):
            if isinstance(rule, Drawing) and not names.isdisjoint(rule.replaces):
                if not rule.is_read:  # else it shows nothing that our own figures do not
                    rules.append(attrs.evolve(rule, replaces=set(rule.replaces) - names))
            elif not (self.scan and isinstance(rule, Unread)):
                rules.append(rule)
        changed = attrs.evolve(self, rules=tuple(rules))
        if not self.words:
            return changed
        words, before, after = self.words, self.sentences[1:], changed.sentences[1:]
        for sentence in set(before).difference(after):
            words = words.replace(f"\n{sentence}", "").replace(sentence, "")
        new = (sentence for sentence in after if sentence not in before and sentence not in words)
        return attrs.evolve(changed, words="\n".join([words.strip(), *new]).strip())

    def told(self, title: str, setter: str, words: str) -> Draft:
        """Give it a title, a setter and rules in words. Our own sentences count as no words."""
        words = "" if words.split() == " ".join(self.sentences).split() else words.strip()
        return attrs.evolve(self, title=title.strip(), setter=setter.strip(), words=words)


# Most keys change only a digit, and need no new constraints.
_shaped: Callable[..., Shape] = lru_cache(maxsize=8)(Shape.with_rules)
_worded = lru_cache(maxsize=2)(with_prose)


def _written(numbers: Mapping[Cell, int], cells: Iterable[Cell], number: int) -> dict[Cell, int]:
    return {cell: own for cell, own in {**numbers, **dict.fromkeys(cells, number)}.items() if own}


def cage_sums(count: int, size: int) -> range:
    """Return the sums that so many different digits of a board can have."""
    return range(sum(range(count + 1)), sum(range(size, size - count, -1)) + 1)
