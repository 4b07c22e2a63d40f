"""A game: a puzzle and a log of timed moves. Everything else is a function of those two."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import attrs

from sudoku_core.errors import MoveError, OptionError
from sudoku_core.grid import Grid
from sudoku_core.play.feedback import Position, Reveals
from sudoku_core.play.moves import Move, Turn
from sudoku_core.play.scoring import DEFAULT_SCORING, Score, Sheet
from sudoku_core.play.state import State
from sudoku_core.puzzle import Puzzle

_UNRATED_PAR = 7.5


def _log(turns: Iterable[Turn]) -> tuple[Turn, ...]:
    return tuple(turns)


@attrs.frozen
class Game:
    """An immutable game. `play` gives the next one.

    `par` is the expected seconds a cell. It is kept with the name of the scoring policy and the
    `final_score`, so that a new release or a missing plugin changes no record.
    """

    puzzle: Puzzle
    log: tuple[Turn, ...] = attrs.field(converter=_log, default=(), repr=False)
    par: float = attrs.field(default=_UNRATED_PAR, kw_only=True)
    scoring: str = attrs.field(default=DEFAULT_SCORING, kw_only=True)
    final_score: Score | None = attrs.field(default=None, kw_only=True)
    # A log and the state that it leads to, handed on so that a move need not replay the game.
    _known: tuple[tuple[Turn, ...], State] | None = attrs.field(
        default=None, kw_only=True, eq=False, repr=False, alias="_known"
    )

    def __attrs_post_init__(self) -> None:
        if not 0 < self.par < math.inf:
            raise OptionError(f"par is a number of seconds above 0, not {self.par!r}")
        known = self._known
        if not (known and known[0] is self.log and known[1].puzzle is self.puzzle):
            *_, (_, state) = replay(self)
            object.__setattr__(self, "_known", (self.log, state))

    def play(self, move: Move, at: float | None = None) -> Game:
        """Return the game after a move made `at` seconds in, or raise `MoveError`.

        A move that changes nothing is not logged.
        """
        turn = Turn(self.seconds if at is None else float(at), move)
        _check_time(self.seconds, turn)
        before = state_of(self)
        after = before.after(turn)
        if after is before:
            return self
        log = (*self.log, turn)
        return attrs.evolve(self, log=log, _known=(log, after))

    @property
    def grid(self) -> Grid:
        """The givens and the entries."""
        return state_of(self).grid

    @property
    def seconds(self) -> float:
        """The clock at the last move."""
        return self.log[-1].at if self.log else 0.0

    @property
    def solved(self) -> bool:
        """Whether the game is won. A won game takes no more moves."""
        return state_of(self).solved

    @property
    def paused(self) -> bool:
        """Whether the game waits for `Resume`."""
        return state_of(self).paused

    def position(self) -> Position:
        """Return what the game's feedback strategy may see."""
        state = state_of(self)
        revealed = state.mode.reveals == Reveals.CORRECTNESS
        return Position(
            givens=self.puzzle.givens,
            grid=state.grid,
            last=state.last,
            solution=self.puzzle.solution if revealed else None,
        )

    def sheet(self) -> Sheet:
        """Return what a scoring policy may see."""
        state = state_of(self)
        grid = state.grid
        shown = () if state.mode.reveals == Reveals.NOTHING else grid.conflicts()
        clashing = {cell for conflict in shown for cell in conflict.cells}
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
            hinted=state.hinted,
            solved=state.solved,
        )


def state_of(game: Game) -> State:
    """Return the state that a game's log leads to."""
    assert game._known
    return game._known[1]


def replay(game: Game) -> Iterator[tuple[Turn | None, State]]:
    """Yield the first state, then each turn with the state after it."""
    state, seconds = State.start(game.puzzle), 0.0
    yield None, state
    for turn in game.log:
        _check_time(seconds, turn)
        state, seconds = state.after(turn), turn.at
        yield turn, state


def _check_time(previous: float, turn: Turn) -> None:
    if not previous <= turn.at < math.inf:
        raise MoveError(f"a move at {turn.at} s cannot follow one at {previous} s")
