"""The board as the player has it: digits, notes, colours, pen strokes and fog."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse, product
from typing import Any, NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import is_distinct, layout
from sudoku_core.board.squares import PenCross, PenLine, Square
from sudoku_core.errors import GridError, MoveError
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle

Placement = tuple[Cell, int]

NONE: frozenset[Any] = frozenset()
NOTE_KINDS = ("notes", "centre", "corner")  # those that a digit is tidied out of


class CellState(NamedTuple):
    """What is written in one cell. Notes stay under a digit, and show again when it goes."""

    digit: int = 0
    notes: frozenset[int] = NONE
    centre: frozenset[int] = NONE
    corner: frozenset[int] = NONE
    letters: frozenset[str] = NONE
    colours: frozenset[int] = NONE
    note_colours: tuple[tuple[int, int], ...] = ()  # (digit, colour)
    # The (peer, kind of note) pairs that this digit was tidied from, to give back when it goes.
    tidied: tuple[tuple[int, str], ...] = ()
    filled: bool = False  # the notes were filled in, so they began as all the candidates
    struck: frozenset[int] = NONE  # candidates that the player took away
    ruled_out: frozenset[int] = NONE  # candidates that hints took away

    @property
    def noted(self) -> frozenset[int]:
        """The notes that show and can stand for candidates."""
        return NONE if self.digit else self.notes | self.centre


@attrs.define
class BoardState:
    """The part of a game that undo takes back. Cells go by their index. Change only a `copy`.

    `givens` are the digits and rules that the player can see. All that is worked out from a board
    starts from them, so nothing under the `fog` can leak. A hidden given is an ordinary blank.
    """

    givens: Grid
    fog: frozenset[Cell]
    cells: list[CellState]
    found: frozenset[Cell] = NONE  # the cells whose right entries have worked on the fog
    lines: frozenset[PenLine] = NONE
    crosses: frozenset[PenCross] = NONE

    def copy(self) -> BoardState:
        return attrs.evolve(self, cells=list(self.cells))

    @property
    def grid(self) -> Grid:
        return self.givens.with_cells([own.digit for own in self.cells])

    def mistakes(self, puzzle: Puzzle) -> list[Cell]:
        """Return the cells that hold a digit which is known to be wrong."""
        answers = puzzle.solution.cells if puzzle.has_solution else ()
        cells = zip(puzzle.shape.cells, self.cells, answers, strict=False)
        return [cell for cell, own, answer in cells if own.digit not in (0, answer)]

    def changes(self, before: BoardState) -> dict[Cell, int]:
        """Return the new digit, or 0, of each cell whose digit has changed."""
        cells = zip(self.givens.shape.cells, before.cells, self.cells, strict=True)
        return {cell: new.digit for cell, old, new in cells if old.digit != new.digit}

    def candidates(self, barred: Collection[Placement] = ()) -> dict[int, frozenset[int]]:
        """Return the digits that show no clash in each empty cell, and are not `barred`."""
        grid, gone = self.grid, set(barred)
        return {
            index: frozenset(d for d in without_clash(grid, cell) if (cell, d) not in gone)
            for index, cell in enumerate(grid.shape.cells)
            if not grid.cells[index]
        }

    # What a move names. Each raises `MoveError` for what the board cannot take.

    def indexes(self, cells: Iterable[Cell]) -> list[int]:
        try:
            return [self.givens.shape.index(*cell) for cell in cells]
        except GridError as error:
            raise MoveError(str(error)) from None

    def free(self, cells: Sequence[Cell]) -> list[int]:
        """Return the cells that are not givens; refuse a choice of givens alone."""
        free = [index for index in self.indexes(cells) if not self.givens.cells[index]]
        if cells and not free:
            raise MoveError(f"{cells[0]} is a given, and cannot change")
        return free

    def empty(self, cells: Sequence[Cell]) -> list[int]:
        """Return the cells that can take notes; refuse a choice of filled cells alone."""
        free, shape = self.free(cells), self.givens.shape
        empty = [index for index in free if not self.cells[index].digit]
        if free and not empty:
            raise MoveError(f"{shape.cells[free[0]]} holds a digit; erase it to make notes")
        return empty

    def checked(self, digit: int) -> int:
        if type(digit) is not int or digit not in self.givens.shape.digits:
            raise MoveError(f"{digit!r} is not a digit here; use 1 to {self.givens.shape.size}")
        return digit

    def grouped(self, pairs: Iterable[Placement]) -> dict[int, frozenset[int]]:
        groups: dict[int, frozenset[int]] = {}
        for cell, digit in pairs:
            (index,) = self.free([cell])
            groups[index] = groups.get(index, NONE) | {self.checked(digit)}
        return groups

    # Changes

    def change(self, *indexes: int, **fields: Any) -> None:
        """Change some cells. One that stays the same stays shared with the earlier boards."""
        for index in indexes:
            if (new := self.cells[index]._replace(**fields)) != self.cells[index]:
                self.cells[index] = new

    def toggle(self, indexes: list[int], field: str, member: object) -> None:
        """Add something to a set of each cell, or take it away if all have it."""
        sets = {index: getattr(self.cells[index], field) for index in indexes}
        everywhere = all(member in old for old in sets.values())
        for index, old in sets.items():
            self.change(index, **{field: old - {member} if everywhere else old | {member}})

    def write(self, index: int, digit: int, tidy: bool = True) -> None:
        """Put a digit or 0 in a cell. The notes that its old digit took away come back."""
        old, peers = self.cells[index], layout(self.givens.shape).peers
        if digit == old.digit:
            return
        places = product(peers[index] if tidy else (), NOTE_KINDS)
        tidied = tuple((at, kind) for at, kind in places if digit in getattr(self.cells[at], kind))
        self.change(index, digit=digit, tidied=tidied)
        for peer, kind in tidied:
            self.change(peer, **{kind: getattr(self.cells[peer], kind) - {digit}})
        for peer, kind in old.tidied:
            if all(self.cells[other].digit != old.digit for other in peers[peer]):
                self.change(peer, **{kind: getattr(self.cells[peer], kind) | {old.digit}})

    def place(self, digits: Iterable[Placement]) -> None:
        for cell, digit in digits:
            self.write(self.free([cell])[0], digit and self.checked(digit))

    def keep_notes(self, index: int, digits: frozenset[int]) -> None:
        """Take away a cell's notes of every kind, but for some digits."""
        old = self.cells[index]
        self.change(index, **{kind: getattr(old, kind) & digits for kind in NOTE_KINDS})

    def lift_fog(self, puzzle: Puzzle) -> None:
        """Take away the fog that the right entries lift, and show the givens under it."""
        answers = zip(puzzle.shape.cells, self.cells, puzzle.solution.cells, strict=True)
        right = [cell for cell, own, answer in answers if own.digit == answer]
        self.found = self.found.union(cell for cell in right if not self.givens[cell])
        fog = NONE if len(right) == len(self.cells) else puzzle.shape.fogged(self.found)
        if fog != self.fog:
            self.fog = fog
            self.givens = in_sight(puzzle.givens, self.found if fog else puzzle.shape.cells)
            for index, given in enumerate(self.givens.cells):
                if given not in (0, self.cells[index].digit):
                    self.change(index, digit=given, tidied=())

    def fill_singles(self, barred: Collection[Placement]) -> set[Placement]:
        """Fill singles until none is left or a cell has no candidate.

        Returns the digits that the rules forced without the player's notes. It never looks at the
        solution, and stands apart from the techniques, which are free to change.
        """
        noted, forced = noted_candidates(self.cells), set[Placement]()
        while True:
            plain = list(self._singles({}, barred))
            # Singles that rest on the notes go one at a time, so that as few as possible do.
            if not (found := plain or list(self._singles(noted, barred))[:1]):
                return forced
            for cell, digit in found:
                if not self.grid[cell] and without_clash(self.grid, cell, digit):
                    self.place([(cell, digit)])
                    if plain:
                        forced.add((cell, digit))

    def _singles(
        self, noted: Mapping[int, frozenset[int]], barred: Collection[Placement]
    ) -> Iterator[Placement]:
        """Yield each cell's only candidate, then each digit's only place in a house."""
        shape = self.givens.shape
        options = {
            index: (digits - self.cells[index].ruled_out) & noted.get(index, digits)
            for index, digits in self.candidates(barred).items()
        }
        if not all(options.values()):
            return
        for index, digits in options.items():
            if len(digits) == 1:
                yield shape.cells[index], min(digits)
        for _, members in layout(shape).groups:
            for digit in shape.digits if len(members) == shape.size else ():
                places = [index for index in members if digit in options.get(index, ())]
                if len(places) == 1:
                    yield shape.cells[places[0]], digit


def in_sight(givens: Grid, found: Collection[Cell] = ()) -> Grid:
    """Return what a player knows of a puzzle, once right entries in the `found` cells lift fog.

    Its shape has no solution, and no rule binds there that the setter's solution breaks.
    """
    if not (givens.shape.has_fog or givens.shape.unread):
        return Grid(givens.cells, givens.shape.credited(solution=()))
    from sudoku_core.rules import seen  # a classic game starts without the rules

    shape, fog = seen(givens.shape, found), givens.shape.fogged(found)
    return Grid((0 if cell in fog else givens[cell] for cell in shape.cells), shape)


def without_clash(grid: Grid, cell: Cell, *digits: int) -> set[int]:
    """Return those of some digits, or of all, that would show no clash in a cell."""
    shape, tables, index = grid.shape, layout(grid.shape), grid.shape.index(*cell)
    left = set(digits or shape.digits) - {grid.cells[peer] for peer in tables.peers[index]}
    for constraint in filterfalse(is_distinct, tables.constraints_of[index]):
        members = tables.indexes(constraint.cells)
        for digit in list(left):
            tried = [digit if member == index else grid.cells[member] for member in members]
            if not constraint.allows(tried, shape.size):
                left.remove(digit)
    return left


def is_noted_everywhere(cells: Sequence[CellState | Square]) -> bool:
    return all(own.digit or own.notes or own.centre for own in cells)


def noted_candidates(cells: Sequence[CellState | Square]) -> dict[int, frozenset[int]]:
    """Return, by index, the notes that stand for all of a cell's candidates.

    They do where they were filled in, or once every empty cell has some. Other notes are partial,
    as when a player notes only a digit's two places in a box, and rule nothing out.
    """
    everywhere = is_noted_everywhere(cells)
    return {i: own.noted for i, own in enumerate(cells) if (everywhere or own.filled) and own.noted}
