"""A board with its candidates, and a deduction on it: what changes, why, and in what words."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

import attrs

from sudoku_core.board.bits import each, has
from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Branch, Candidate, Inference, Link, Proof, Sightline
from sudoku_core.board.shape import House
from sudoku_core.errors import GridError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.logic.clues import narrowed, widened
from sudoku_core.logic.geometry import Geometry, geometry
from sudoku_core.logic.position import Position
from sudoku_core.puzzle import as_puzzle
from sudoku_core.solving import all_solutions
from sudoku_core.text import MOST_WORDS, in_paragraphs, listed, run_on, runs, sentence

__all__ = ["Board", "Branch", "Candidate", "Inference", "Link", "Sightline", "Step"]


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

    def after(self, step: Step) -> Board:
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
        proven = as_puzzle(puzzle)
        return Position.of_grid(proven.givens, proven.solution)
    candidates = [puzzle.candidates(*cell) for cell in puzzle.grid.shape.cells]
    solutions = list(islice(all_solutions(puzzle.grid, candidates=candidates), 2))
    if len(solutions) > 1:
        raise MultipleSolutionsError("the position has more than one solution")
    if not solutions:
        raise NoSolutionError("the position's digits and candidates allow no solution")
    return widened(position_of(puzzle, solutions[0]))


def unpack(geo: Geometry, candidates: int) -> tuple[Candidate, ...]:
    """Return a mask of candidates as values, in reading order."""
    size, area = geo.size, geo.area
    found = [Candidate(own % area // size, own % size, own // area + 1) for own in each(candidates)]
    return tuple(sorted(found))


@attrs.frozen(kw_only=True, repr=False)
class Step(Proof):
    """A deduction on `board`, with its proof.

    `candidates`, `cells`, `houses` and `links` are the pattern. The words come in the three stages
    of a hint: `where` to look, the `reason`, and the `move`. A long reason has a line for each
    paragraph. `groups` are the cells of any almost locked sets.

    A chain also has `branches`, to follow a link at a time, between a `preamble` and a
    `conclusion`. A single has the `sightlines` of the placed digits that leave it alone.
    """

    technique: str
    title: str
    rating: float
    board: Board
    where: str
    reason: str
    preamble: str = ""
    conclusion: str = ""

    @property
    def move(self) -> str:
        """What to do, as a sentence."""
        clauses = []
        if self.placements:
            clauses.append("put " + listed(f"{c.digit} in {c.cell}" for c in self.placements))
        if self.eliminations:
            clauses.append("remove " + _removals(self.eliminations))
        return sentence(", and ".join(clauses))

    @property
    def text(self) -> str:
        """The whole explanation: the reason, then the move."""
        return run_on([self.reason, self.move])

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """The reason for a screen. A chain has its preamble, its `parts` and its conclusion."""
        if not self.branches:
            return tuple(self.reason.splitlines())
        parts = (" ".join([label, *(i.text for i in own)]).strip() for _, label, own in self.parts)
        texts = (self.preamble, *parts, self.conclusion)
        return tuple(paragraph for text in texts for paragraph in in_paragraphs(text))

    @property
    def parts(self) -> tuple[tuple[int, str, tuple[Inference, ...]], ...]:
        """Each paragraph of a chain's branches: the branch's index, a label, and the inferences.

        Where a branch is too long for one paragraph, the labels number them all.
        """
        parts = [
            (at, branch.inferences[run])
            for at, branch in enumerate(self.branches)
            for run in runs([inference.text for inference in branch.inferences], MOST_WORDS - 1)
        ]
        label = "({})" if len(parts) > len(self.branches) else ""
        return tuple((at, label.format(n), own) for n, (at, own) in enumerate(parts, 1))

    def to_dict(self, *, proof: bool = False, candidates: bool = False) -> dict[str, Any]:
        """Return the step as plain data, ready for JSON. Rows and columns count from 1.

        `proof` adds the stages' words and the pattern, and `candidates` those of every cell.
        """
        names = ["technique", "rating", "text", "placements", "eliminations"]
        if proof:
            names += ["title", "where", "reason", "move", "pattern", "cells", "groups", "houses"]
            names += ["links", "branches", "sightlines"]
        data = {n: _as_data(self.candidates if n == "pattern" else getattr(self, n)) for n in names}
        if candidates:
            board, lines = self.board, range(self.board.grid.shape.size)
            data["candidates"] = [[sorted(board.candidates(r, c)) for c in lines] for r in lines]
        return data

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.move}>"

    def _repr_svg_(self) -> str:
        from sudoku_core.drawing.svg import whole_svg

        return whole_svg(self)


def _as_data(value: object) -> Any:
    match value:
        case Candidate() | Cell():
            return [value.row + 1, value.col + 1, *value[2:]]
        case tuple(items) | Branch(items):
            return [_as_data(item) for item in items]
        case Link() | Inference() | Sightline():
            return {name: _as_data(own) for name, own in attrs.asdict(value, recurse=False).items()}
    return str(value) if isinstance(value, House) else value


def _removals(eliminations: tuple[Candidate, ...]) -> str:
    """Return `2 and 5 from r1c1; 7 from r1c2 and r1c3`, grouped whichever way is shorter."""
    pairs = [(candidate.digit, candidate.cell) for candidate in eliminations]
    cells_of = {d: tuple(c for digit, c in pairs if digit == d) for d, _ in sorted(pairs)}
    digits_of = {c: tuple(d for d, cell in pairs if cell == c) for _, c in pairs}
    by_digit = {
        (tuple(d for d in cells_of if cells_of[d] == cells), cells): None
        for cells in cells_of.values()
    }
    by_cell = {
        (digits, tuple(c for c in digits_of if digits_of[c] == digits)): None
        for digits in digits_of.values()
    }
    groups = min(by_digit, by_cell, key=len)
    return "; ".join(f"{listed(digits)} from {listed(cells)}" for digits, cells in groups)
