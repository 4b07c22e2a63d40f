"""A game: a puzzle and a log of timed moves. Everything else is a function of those two."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import MoveError, OptionError
from sudoku_core.grid import Grid, GridLike
from sudoku_core.play.board_state import without_clash
from sudoku_core.play.moves import Begin, FillSingles, Move, OnCandidates, Rewind, Turn
from sudoku_core.play.protocols import DEFAULT_SCORING, NamedValues, Position, Reveals, Score, Sheet
from sudoku_core.play.state import NO_SOLUTION, State
from sudoku_core.puzzle import Puzzle

if TYPE_CHECKING:
    from sudoku_core.logic import Board

Candidates: TypeAlias = "Board | Mapping[Cell, Iterable[int]]"

_UNRATED_PAR = 7.5


def _playable(puzzle: GridLike) -> Puzzle:
    return Puzzle.as_published(puzzle)


@attrs.frozen(slots=False)
class Game:
    """An immutable game. `play` gives the next one.

    `par` is the expected seconds a cell. It is kept with the name of the scoring policy and the
    `final_score`, so that a new release or a missing plugin changes no record. `state` is all that
    follows from the log, and is for the core's own use.
    """

    puzzle: Puzzle = attrs.field(converter=_playable)
    log: tuple[Turn, ...] = attrs.field(converter=tuple[Turn, ...], default=(), repr=False)
    par: float = attrs.field(default=_UNRATED_PAR, kw_only=True)
    scoring: str = attrs.field(default=DEFAULT_SCORING, kw_only=True)
    final_score: Score | None = attrs.field(default=None, kw_only=True)
    state: State = attrs.field(init=False, eq=False, repr=False)

    @state.default
    def _replayed(self) -> State:
        if not 0 < self.par < math.inf:
            raise OptionError(f"par is a number of seconds above 0, not {self.par!r}")
        return reduce(State.after, self.log, State(self.puzzle))

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[object, ...]]:
        make = partial(Game, par=self.par, scoring=self.scoring, final_score=self.final_score)
        return make, (self.puzzle, self.log)

    def changed(self, **fields: Any) -> Game:
        """Return the game with another par or score. Unlike `attrs.evolve`, it replays no move."""
        game = object.__new__(Game)
        vars(game).update(vars(self), **fields)
        return game

    def play(self, move: Move, at: float | None = None) -> Game:
        """Return the game after a move made `at` seconds in, or raise `MoveError`.

        A move that changes nothing is not logged.
        """
        if isinstance(move, OnCandidates):
            move = attrs.evolve(move, barred=self._barred(move))
        turn = Turn(self.seconds if at is None else float(at), move)
        state = self.state.after(turn)
        if isinstance(move, Rewind) and state.board == self.state.board:
            if not self.puzzle.has_solution:
                raise MoveError(NO_SOLUTION)
            return self  # it is free, though a stored one that changed nothing keeps its cost
        log = self.log + (turn,)  # noqa: RUF005 (unpacking copies the log twice)
        return self if state is self.state else self.changed(log=log, state=state)

    def _barred(self, move: OnCandidates) -> list[tuple[Cell, int]]:
        """Return what the rules exclude on this board, for a move that goes by candidates."""
        if not self.state.rules_hold:
            raise MoveError("this puzzle bends the usual rules, so its candidates are not known")
        barred = _barred_in(self.grid)
        # The singles that it fills may exclude more.
        while isinstance(move, FillSingles) and self.grid.shape.constraints:
            board = self.state.board.copy()
            board.fill_singles(barred)
            if not (more := _barred_in(board.grid) - barred):
                break
            barred |= more
        return sorted(barred)

    @property
    def grid(self) -> Grid:
        """The givens and the entries, but for what lies under fog."""
        return self.state.grid

    @property
    def seconds(self) -> float:
        """The clock at the last move."""
        return self.log[-1].at if self.log else 0.0

    @property
    def solved(self) -> bool:
        """Whether the grid is solved. A solved game takes no more moves."""
        return self.state.solved

    @property
    def paused(self) -> bool:
        """Whether the game waits for `Resume`."""
        return self.state.paused

    @property
    def lost(self) -> bool:
        """Whether a strategy has ended the game as lost. Solving it after that is no win."""
        return bool(self.state.loss)

    @property
    def helped(self) -> bool:
        """Whether the player took any help, or began from a position."""
        return self.state.helped

    @property
    def settings(self) -> NamedValues:
        """The names and values of the plugins' settings that the game ranks by."""
        return self.state.ranked_settings

    @property
    def par_seconds(self) -> float:
        """The time that the whole puzzle is expected to take."""
        return self.par * self.puzzle.givens.cells.count(0)

    def position(self, at: float | None = None) -> Position:
        """Return what the feedback strategy may see `at` seconds in, or else at the last move."""
        state, reveals = self.state, self.state.reveals
        cells = zip(self.puzzle.shape.cells, state.board.cells, strict=True)
        told = reveals == Reveals.CORRECTNESS
        return Position(
            givens=state.board.givens,
            grid=state.grid,
            last=state.last,
            solution=state.grid.with_cells(self.puzzle.solution.cells) if told else None,
            notes={cell: noted for cell, own in cells if (noted := own.noted)},
            seconds=self.seconds if at is None else at,
            par_seconds=self.par_seconds,
            mistakes=state.wrong if told else state.clashes if reveals == Reveals.CONFLICTS else 0,
            settings=dict(state.settings),
        )

    def sheet(self, at: float | None = None) -> Sheet:
        """Return what a scoring policy may see `at` seconds in, or else at the last move."""
        state, grid = self.state, self.grid
        shown = () if state.reveals == Reveals.NOTHING else grid.violations()
        clashing = {cell for violation in shown for cell in violation.cells}
        return Sheet(
            entries=tuple(
                entry
                if grid[entry.cell] == entry.digit and entry.cell not in clashing
                else attrs.evolve(entry, standing=False)
                for entry in state.entries
            ),
            par=self.par,
            blanks=self.puzzle.givens.cells.count(0),
            hints=state.hints,
            rewinds=state.rewinds,
            checks=state.checks,
            hinted=state.hinted | state.unearned,
            solved=state.solved,
            seconds=self.seconds if at is None else at,
            settings=dict(state.settings),
        )


def _barred_in(grid: Grid) -> set[tuple[Cell, int]]:
    """Return the digits that would show no clash, and yet are no candidates."""
    empty = (cell for cell in grid.shape.cells if grid.shape.constraints and not grid[cell])
    return {(cell, d) for cell in empty for d in without_clash(grid, cell) - grid.candidates(*cell)}


def beginning(puzzle: Puzzle, entries: Grid | None, candidates: Candidates | None) -> Begin:
    """Return the move that begins a game from a position, or raise `OptionError`.

    `entries` may repeat the givens, and be wrong.
    """
    givens, shape = puzzle.givens, puzzle.shape
    entries = entries or givens
    if len(entries.cells) != len(givens.cells):
        raise OptionError(f"the entries are for a {entries.shape} grid, not for this {shape}")
    for cell in shape.cells:
        if givens[cell] and entries[cell] not in (0, givens[cell]):
            raise OptionError(f"the entry {entries[cell]} in {cell} stands on a given")
    free = [cell for cell in shape.cells if not givens[cell]]
    if puzzle.has_solution and all(entries[cell] == puzzle.solution[cell] for cell in free):
        raise OptionError("this grid is complete already; there is nothing to play")
    if candidates is not None and not isinstance(candidates, Mapping):
        candidates = {cell: candidates.candidates(*cell) for cell in free}
    noted = candidates or {}
    return Begin(
        [(cell, entries[cell]) for cell in free if entries[cell]],
        [(cell, d) for cell in free if not entries[cell] for d in sorted(noted.get(cell, ()))],
    )
