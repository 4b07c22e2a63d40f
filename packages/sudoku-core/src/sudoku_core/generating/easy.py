"""Beginner and easy puzzles in the newspaper style, for any board and any variants.

Such a puzzle has givens to spare, so one pass makes it: give a share of the digits, solve as a
beginner would, and give another digit wherever the solve sticks. The solve takes only steps that
place a digit, so every hint does too. It knows the answer and needs no reasons or ratings, which
makes it many times as quick as the techniques in `logic`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

from sudoku_core.board.bits import first, mask_of, union
from sudoku_core.board.clues import Clue, clues_of
from sudoku_core.board.shape import layout
from sudoku_core.generating.kinds import Draft, Kind, drafted
from sudoku_core.generating.recipe import Recipe
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, trusted
from sudoku_core.solving.shuffling import shuffled
from sudoku_core.watching import check_in

# The share of the cells that are given in the end: without clues on the board, and with them.
_SHARES = {"beginner": (0.48, 0.45), "easy": (0.42, 0.35)}
_SHARE_A_SIDE = 0.023  # a larger board needs more
_LATER_SHARES = (0.12, 0.19)  # the part of it that is given once the solve has started
_CHOICE = 6  # of so many groups that are still open, the one with most candidates is given
_REFUSALS = 8  # of givens that the solve needs, before a try is given up
_CELLS_A_REFUSAL = 50  # of spare givens, before only those are added that a beginner finds anyway
_DRAFTS, _TRIES_A_DRAFT = 100, 4
# With each draft, fewer givens and clues leave the level and the rules more to do.
_THRIFT = 0.95


def easy_puzzle(recipe: Recipe, rng: Random) -> Puzzle | None:
    """Return a puzzle for a recipe, unless it is not of this kind or none comes soon."""
    if recipe.style != "newspaper" or recipe.difficulty not in _SHARES or recipe.givens:
        return None
    size = recipe.shape.size
    for number in range(_DRAFTS):
        thrift = max(_THRIFT**number, 0.5)
        draft = drafted(recipe.shape, recipe.kinds, rng, thrift)
        singles, has_clues = _Singles(draft.solution), bool(draft.clues)
        most = (_SHARES[recipe.difficulty][has_clues] + _SHARE_A_SIDE * (size - 9)) * size**2
        at_first = thrift * (most - _LATER_SHARES[has_clues] * size**2)
        for tried in range(_TRIES_A_DRAFT):
            check_in()
            # A variant is so seldom needless that the first try looks only at its result.
            watched = recipe.kinds if number or tried else ()
            giving = _Giving(draft, singles, watched, recipe.difficulty)
            grid = giving.puzzle(shuffled(rng, recipe.groups), at_first, most)
            if grid is not None and not draft.needless(recipe.kinds, grid):
                return trusted(grid, draft.solution)
    return None


class _Giving:
    """One try at a draft's givens.

    None is given that would make one of `kinds` needless, or let a beginner solve an easy puzzle.
    """

    def __init__(self, draft: Draft, singles: _Singles, kinds: Sequence[Kind], level: str) -> None:
        self._draft, self._singles, self._kinds = draft, singles, kinds
        self._is_easy, self._given = level == "easy", set[int]()
        self._beginners = singles.blank  # how far a beginner gets, in an easy puzzle

    def puzzle(self, groups: list[bytes], at_first: float, most: float) -> Grid | None:
        """Give so many digits, more wherever the solve sticks, and spare ones up to the most."""
        singles, cells, refusals = self._singles, b"", _REFUSALS
        while len(cells) < at_first:
            cells += groups.pop()
        if not self._give(cells):
            return None
        position = singles.solve(singles.blank, cells, as_beginner=not self._is_easy)
        while position.empty:
            choice = islice((own for own in groups if not position.blanks.isdisjoint(own)), _CHOICE)
            group = max(choice, key=partial(singles.doubt, position), default=b"")
            if not (group and refusals):
                return None
            groups.remove(group)
            if self._give(group):
                position = singles.solve(position, group, as_beginner=not self._is_easy)
            else:
                refusals -= 1
        refusals = len(self._draft.full.cells) // _CELLS_A_REFUSAL
        for group in takewhile(lambda _: len(self._given) < most, groups):
            if refusals > 0 or not self._is_easy or self._beginners.blanks.isdisjoint(group):
                refusals -= not self._give(group)
        return self._draft.giving(self._given)

    def _give(self, cells: bytes) -> bool:
        """Give some cells if that is allowed, and say whether it was."""
        draft, further, given = self._draft, self._beginners, {*self._given, *cells}
        if self._is_easy:
            further = self._singles.solve(further, cells, as_beginner=True)
        if not further.empty or (self._kinds and draft.needless(self._kinds, draft.giving(given))):
            return False
        self._given, self._beginners = given, further
        return True


class _Position(NamedTuple):
    """The empty cells, as a mask and as a set, and their candidates that are not the solution's."""

    empty: int
    blanks: frozenset[int]
    wrong: int


class _Singles:
    """Solves one board by singles. Candidates are bits, with a plane of cells for each digit.

    A beginner fills the last cell of a house or a clue, and finds hidden singles in boxes. Anyone
    else finds all singles, and knows what each clue allows beside the digits placed in it.
    """

    def __init__(self, solution: Grid) -> None:
        tables = layout(solution.shape)
        size, area, groups = tables.size, tables.size**2, [cells for _, cells in tables.groups]
        self._planes = planes = [(digit - 1) * area for digit in solution.cells]
        self._every_digit = every = mask_of(range(0, size * area, area))
        self._right = mask_of([plane + cell for cell, plane in enumerate(planes)])
        self._clues = clues_of(tables)
        self._peers = tables.peer_masks
        # A cell is a single once its own candidates, or its digit's in a house, are all right.
        self._in_cell = [[every << cell] for cell in range(area)]
        self._in_box: list[list[int]] = [[] for _ in range(area)]
        self._in_others: list[list[int]] = [[] for _ in range(area)]
        self._houses = []
        for number, cells in enumerate(groups):
            if len(cells) == size:
                self._houses.append(house := mask_of(cells))
                kind = self._in_box if 2 * size <= number < len(tables.houses) else self._in_others
                for cell in cells:
                    kind[cell].append(house << planes[cell])
        wrong = ((1 << size * area) - 1) ^ self._right
        self.blank = _Position((1 << area) - 1, frozenset(range(area)), wrong)

    def doubt(self, position: _Position, cells: Iterable[int]) -> int:
        """Count the wrong candidates of some cells."""
        return sum([(position.wrong & self._every_digit << cell).bit_count() for cell in cells])

    def solve(self, start: _Position, given: Iterable[int], *, as_beginner: bool) -> _Position:
        """Return how far a solve gets from a position, with some more givens."""
        empty, blanks, wrong = start
        every, found = self._every_digit, blanks.intersection(given)
        unread = -1 if start is self.blank else 0  # the cells whose clues have news
        kinds = [self._in_box] if as_beginner else [self._in_cell, self._in_box, self._in_others]
        while found:
            filled = mask_of(found)
            empty, blanks, unread = empty ^ filled, blanks - found, unread | filled
            peers = union([self._peers[cell] << self._planes[cell] for cell in found])
            wrong &= ~(peers | filled * every)
            clues = [clue for clue in self._clues if clue.mask & unread and clue.mask & empty]
            singles, unread = self._last_cells(clues, empty) if as_beginner else [], 0
            if clues and not as_beginner:
                plainly = self._right | empty * every  # a clue reads only its placed digits
                wrong &= ~union([clue.ruled_out(plainly) for clue in clues])
            for kind in kinds:
                singles = singles or [c for c in blanks for own in kind[c] if not wrong & own]
            if as_beginner and not singles:
                rests = [house & empty for house in self._houses]
                singles = [first(rest) for rest in rests if rest.bit_count() == 1]
            found = frozenset(singles)
        return _Position(empty, blanks, wrong)

    def _last_cells(self, clues: list[Clue], empty: int) -> list[int]:
        """Return the cells that are a clue's last, and to which it leaves one digit."""
        found = []
        for clue in clues:
            if (last := clue.mask & empty).bit_count() == 1:
                digits = self._every_digit * last
                if not digits & ~(self._right | clue.ruled_out(self._right | digits)):
                    found.append(first(last))
        return found
