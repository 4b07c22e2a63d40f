"""A position as a person sees it: the digits so far, and the candidates of each empty cell."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Protocol

import attrs

from sudoku_core.board.bits import each, has
from sudoku_core.board.evidence import Candidate
from sudoku_core.errors import GridError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.logic.clues import narrowed, widened
from sudoku_core.logic.geometry import Geometry, geometry
from sudoku_core.logic.position import Position
from sudoku_core.puzzle import as_puzzle
from sudoku_core.solving import all_solutions


class _Change(Protocol):
    @property
    def placements(self) -> tuple[Candidate, ...]: ...

    @property
    def eliminations(self) -> tuple[Candidate, ...]: ...


@attrs.frozen(repr=False)
class Board:
    """A grid with its candidates. Make one with `Board.from_grid`; `str` draws the candidates."""

    grid: Grid
    _open: int = attrs.field(alias="_open")

    @classmethod
    def from_grid(cls, grid: GridLike) -> Board:
        """Return the board where each empty cell has what its peers and the rules plainly allow."""
        grid = as_grid(grid)
        return cls(grid, narrowed(Position.of_grid(grid)).open)

    def candidates(self, row: int, col: int) -> frozenset[int]:
        """Return the digits that a cell may still take; none for a filled cell."""
        shape = self.grid.shape
        cell, area = shape.index(row, col), len(self.grid.cells)
        return frozenset(d for d in shape.digits if has(self._open, (d - 1) * area + cell))

    def without(self, candidates: Iterable[tuple[int, int, int]]) -> Board:
        """Return a copy that lacks these candidates. Those already gone are ignored."""
        return Board(self.grid, self._open & ~self._pack(candidates))

    def after(self, step: _Change) -> Board:
        """Return the board once a step's placements and eliminations are made."""
        changes = self._pack(step.placements), self._pack(step.eliminations)
        grid = self.grid
        for placement in step.placements:
            grid = grid.place(*placement)
        return Board(grid, narrowed(position_of(self).after(*changes)).open)

    def _pack(self, candidates: Iterable[tuple[int, int, int]]) -> int:
        shape = self.grid.shape
        geo, packed = geometry(shape), 0
        for row, col, digit in candidates:
            if digit not in shape.digits:
                raise GridError(f"{digit!r} is not a digit of a {shape} grid")
            packed |= geo.at(int(digit), 1 << shape.index(row, col))
        return packed

    def __repr__(self) -> str:
        gone = unpack(geometry(self.grid.shape), Board.from_grid(self.grid)._open & ~self._open)
        without = f".without({[tuple(candidate) for candidate in gone]})" if gone else ""
        return f"Board.from_grid({self.grid!r}){without}"

    def __str__(self) -> str:
        shape = self.grid.shape
        size, is_boxed = shape.size, geometry(shape).has_regular_boxes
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
    whole = Position.of_grid(board.grid, known)
    return Position(whole.geo, board._open, whole.placed, whole.solution)


def proven_position(puzzle: Board | GridLike) -> Position:
    """Return the position that a solve starts from, or raise unless it has one solution."""
    if not isinstance(puzzle, Board):
        proven = as_puzzle(puzzle)
        return Position.of_grid(proven.givens, proven.solution)
    candidates = [puzzle.candidates(*cell) for cell in puzzle.grid.shape.cells]
    solutions = list(islice(all_solutions(puzzle.grid, candidates=candidates), 2))
    if len(solutions) > 1:
        raise MultipleSolutionsError("the position has more than one solution")
    if not solutions:
        raise NoSolutionError("the position's digits and candidates allow no solution")
    return widened(position_of(puzzle, solutions[0]))


def board_of(position: Position) -> Board:
    """Return a position in the form that users read."""
    return Board(position.to_grid(), position.open)


def unpack(geo: Geometry, candidates: int) -> tuple[Candidate, ...]:
    """Return a mask of candidates as values, in reading order."""
    split = map(geo.split, each(candidates))
    return tuple(sorted(Candidate(*divmod(cell, geo.size), digit) for digit, cell in split))
