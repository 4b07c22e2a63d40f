"""A position, as bit masks for techniques and as a `Board` for people, and what is found in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from sudoku_core.board.bits import each, has, union
from sudoku_core.board.evidence import Evidence
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.logic.geometry import NATIVE, Geometry, geometry, of_any, plain_losses
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving import count_and_solve


class Position:
    """A position: its open candidates and its placed digits, both as sets of candidates.

    Only trial and error reads `solution`, in place of a search. It is 0 where it is not known.
    Equal shapes share a `geo`, so only `shape` has this puzzle's own setter and their answer.
    """

    def __init__(self, shape: Shape, geo: Geometry, open_: int, placed: int, solution: int) -> None:
        self.shape, self.geo = shape, geo
        self.open, self.placed, self.solution = open_, placed, solution
        self.empty = geo.all_cells & ~geo.cells_of(placed)  # the cells that hold no digit
        self.solved, self.say = not self.empty, geo.say
        self.state = placed | open_  # as a clue reads it
        self.bare = placed | (self.empty * geo.every_digit)  # the same with no candidate lost

    @classmethod
    def of_grid(cls, grid: Grid, solution: Grid | None = None) -> Position:
        """Return the position with every candidate that the grid's digits allow."""
        geo, placed = geometry(grid.shape), _digits(grid)
        open_ = (geo.all_cells * geo.every_digit) & ~(placed | of_any(geo.seen, placed))
        return cls(grid.shape, geo, open_, placed, _digits(solution) if solution else 0)

    def after(self, place: int, remove: int) -> Position:
        """Return the position once some candidates are placed and others removed."""
        gone = place | remove | of_any(self.geo.seen, place)
        return self.with_open(self.open & ~gone, place)

    def with_open(self, candidates: int, place: int = 0) -> Position:
        """Return the same digits, and any more to `place`, with other open candidates."""
        return Position(self.shape, self.geo, candidates, self.placed | place, self.solution)

    def narrowed(self) -> Position:
        """Return it as a player sees it, without what its clues plainly rule out."""
        gone = union(plain_losses(self.geo, self.bare).values())
        return self.with_open(self.open & ~gone) if gone & self.open else self

    def widened(self) -> Position:
        """Return it with what its clues plainly rule out still to be noticed."""
        back = union(plain_losses(self.geo, self.bare).values()) & self.bare
        back &= ~(self.placed | of_any(self.geo.seen, self.placed))
        return self.with_open(self.open | back)

    def to_grid(self) -> Grid:
        """Return the placed digits."""
        area, digits = self.geo.area, bytearray(self.geo.area)
        for candidate in each(self.placed):
            digits[candidate % area] = candidate // area + 1
        return Grid(digits, self.shape)

    def within(self, cells: int) -> int:
        """Return the open candidates of some cells."""
        return self.open & (cells * self.geo.every_digit)

    @cached_property
    def native(self) -> object:
        """The open candidates for the C searches."""
        return NATIVE.position(self.geo.native, self.open)

    @cached_property
    def first_basic(self) -> int:
        """How many of the basic techniques are known to have no step here."""
        return int(NATIVE.first_basic(self, self.placed)) if NATIVE else 0

    @cached_property
    def places(self) -> list[int]:
        """By digit: the cells where it is a candidate."""
        geo = self.geo
        return [0, *[(self.open >> (at * geo.area)) & geo.all_cells for at in range(geo.size)]]

    @cached_property
    def options(self) -> list[int]:
        """By cell: its candidate digits."""
        if NATIVE:
            return list(NATIVE.options_of(self))
        # Slicing the binary text transposes the planes far faster than a loop over bits.
        text, area = f"{self.open:0{self.geo.size**3}b}", self.geo.area
        return [int(text[start::area], 2) << 1 for start in reversed(range(area))]

    @cached_property
    def by_house(self) -> list[tuple[int, ...]]:
        """By house: the candidate digits of each of its cells."""
        options = self.options
        return [tuple([options[cell] for cell in cells]) for cells in self.geo.members]

    def cells_with(self, count: int) -> list[int]:
        """Return the cells that have so many candidates."""
        return [cell for cell, digits in enumerate(self.options) if digits.bit_count() == count]


def _digits(grid: Grid) -> int:
    area = len(grid.cells)
    return sum([1 << ((digit - 1) * area + cell) for cell, digit in enumerate(grid.cells) if digit])


@attrs.frozen(repr=False)
class Board:
    """A grid with its candidates. Make one with `Board.from_grid`; `str` draws the candidates."""

    grid: Grid
    _open: int = attrs.field(alias="_open")

    @classmethod
    def from_grid(cls, grid: GridLike) -> Board:
        """Return the board where each empty cell has what its peers and the rules plainly allow."""
        grid = as_grid(grid)
        return cls(grid, Position.of_grid(grid).narrowed().open)

    def candidates(self, row: int, col: int) -> frozenset[int]:
        """Return the digits that a cell may still take; none for a filled cell."""
        shape = self.grid.shape
        cell, area = shape.index(row, col), len(self.grid.cells)
        return frozenset(d for d in shape.digits if has(self._open, (d - 1) * area + cell))

    def without(self, candidates: Iterable[tuple[int, int, int]]) -> Board:
        """Return a copy that lacks these candidates. Those already gone are ignored."""
        return Board(self.grid, self._open & ~self._pack(candidates))

    def after(self, step: Evidence) -> Board:
        """Return the board once a step's placements and eliminations are made."""
        changes = self._pack(step.placements), self._pack(step.eliminations)
        grid = self.grid
        for placement in step.placements:
            grid = grid.place(*placement)
        return Board(grid, position_of(self).after(*changes).narrowed().open)

    def _pack(self, candidates: Iterable[tuple[int, int, int]]) -> int:
        shape = self.grid.shape
        geo, packed = geometry(shape), 0
        for row, col, digit in candidates:
            if digit not in shape.digits:
                raise GridError(f"{digit!r} is not a digit of a {shape} grid")
            packed |= geo.at(int(digit), 1 << shape.index(row, col))
        return packed

    def __repr__(self) -> str:
        gone = geometry(self.grid.shape).unpack(Board.from_grid(self.grid)._open & ~self._open)
        without = f".without({[tuple(candidate) for candidate in gone]})" if gone else ""
        return f"Board.from_grid({self.grid!r}){without}"

    def __str__(self) -> str:
        shape = self.grid.shape
        size, is_boxed = shape.size, geometry(shape).boxes and not shape.regions
        high, wide = (shape.box_rows, shape.box_cols) if is_boxed else (size, size)
        between = "," if size > 9 else ""
        texts = [
            f"[{digit}]" if digit else between.join(map(str, each(options))) or "-"
            for digit, options in zip(self.grid.cells, position_of(self).options, strict=True)
        ]
        widths = [max(len(f"c{col + 1}"), *map(len, texts[col::size])) for col in range(size)]
        margin = len(f"r{size}")
        boxes = range(0, size, wide)

        def line(label: str, entries: Iterable[str], bar: str = "|", fill: str = " ") -> str:
            padded = [text.ljust(width, fill) for text, width in zip(entries, widths, strict=True)]
            parts = (fill + fill.join(padded[at : at + wide]) + fill for at in boxes)
            return f"{label:{margin}} {bar}{bar.join(parts)}{bar}".rstrip()

        rule = line("", [""] * size, "+", "-")
        lines = [line("", (f"c{col + 1}" for col in range(size)), " ")]
        for row in range(size):
            if row % high == 0:
                lines.append(rule)
            lines.append(line(f"r{row + 1}", texts[row * size : (row + 1) * size]))
        return "\n".join([*lines, rule])


def position_of(board: Board | GridLike, solution: GridLike | None = None) -> Position:
    """Return a board, or a grid's board, in the form that techniques read."""
    board = board if isinstance(board, Board) else Board.from_grid(board)
    known = None if solution is None else as_grid(solution)
    if known and not (known.is_full() and known.shape.size == board.grid.shape.size):
        raise GridError(f"the solution must be a full {board.grid.shape} grid")
    return Position.of_grid(board.grid, known).with_open(board._open)


def proven_position(puzzle: Board | GridLike) -> Position:
    """Return the position that a solve starts from, or raise unless it has one solution."""
    if not isinstance(puzzle, Board):
        proven = puzzle if isinstance(puzzle, Puzzle) and puzzle.is_proven else Puzzle(puzzle)
        return Position.of_grid(proven.givens, proven.solution)
    candidates = [puzzle.candidates(*cell) for cell in puzzle.grid.shape.cells]
    count, solution = count_and_solve(puzzle.grid, candidates=candidates)
    if count > 1:
        raise MultipleSolutionsError("the position has more than one solution")
    if not solution:
        raise NoSolutionError("the position's digits and candidates allow no solution")
    return position_of(puzzle, solution).widened()


class Claim(NamedTuple):
    """A sentence of a chain: some candidates are true or false, because of the `cause` ones."""

    text: str
    candidates: int
    true: bool
    cause: int = 0


class Proof(NamedTuple):
    """Why a finding holds: the words, and the masks and indexes of what to draw.

    A chain's `branches` each start with a supposition. It needs a `reason` only where that is
    shorter than its `preamble`, branches and `conclusion`.
    """

    where: str
    reason: str
    houses: Sequence[int]
    candidates: int
    reads: int = -1  # it holds however many candidates come back, but for these
    cells: int = 0  # beyond those of the candidates
    links: Sequence[tuple[int, int, bool]] = ()  # from, to, and whether it is strong
    sightlines: Sequence[tuple[int, int]] = ()  # a placed digit, and the cells that it rules out
    groups: Sequence[int] = ()  # the cells of each almost locked set
    preamble: str = ""
    branches: Sequence[Sequence[Claim]] = ()
    conclusion: str = ""


class Finding(NamedTuple):
    """Candidates to place and to remove. The proof is put into words only if it is shown."""

    place: int
    remove: int
    prove: Callable[[], Proof]
    surcharge: int = 0  # tenths above the technique's own rating, for a long or large instance
    # Given some of `remove` and an earlier position's candidates, a proof that reads less.
    prove_part: Callable[[int, int], Proof] | None = None
    reads: int | None = None  # its proof's, where that is known without the words


def simplest_first(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Order findings by surcharge, and then by how much they remove."""
    return iter(sorted(findings, key=lambda found: (found.surcharge, -found.remove.bit_count())))
