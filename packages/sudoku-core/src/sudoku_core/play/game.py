"""A game: a puzzle and a log of timed moves. Everything else is a function of those two."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import MoveError, OptionError
from sudoku_core.grid import Grid, GridLike
from sudoku_core.play.board_state import barred_in, fill_singles
from sudoku_core.play.moves import Begin, FillNotes, FillSingles, Move, Rewind, TidyNotes, Turn
from sudoku_core.play.protocols import DEFAULT_SCORING, Position, Reveals, Score, Sheet, Value
from sudoku_core.play.state import NO_SOLUTION, State
from sudoku_core.puzzle import Puzzle

if TYPE_CHECKING:
    from sudoku_core.logic import Board

Candidates: TypeAlias = "Board | Mapping[Cell, Iterable[int]]"

_UNRATED_PAR = 7.5
_PICKLED = ("puzzle", "log", "par", "scoring", "final_score")  # the state is replayed


def _playable(puzzle: GridLike) -> Puzzle:
    return Puzzle.as_published(puzzle)


def _log(turns: Iterable[Turn]) -> tuple[Turn, ...]:
    return tuple(turns)


@attrs.frozen
class Game:
    """An immutable game. `play` gives the next one.

    `par` is the expected seconds a cell. It is kept with the name of the scoring policy and the
    `final_score`, so that a new release or a missing plugin changes no record.
    """

    puzzle: Puzzle = attrs.field(converter=_playable)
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
            _, state = deque(replay(self), maxlen=1).pop()
            object.__setattr__(self, "_known", (self.log, state))

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PICKLED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Game.__init__(self, **{name: state[name] for name in _PICKLED})

    def play(self, move: Move, at: float | None = None) -> Game:
        """Return the game after a move made `at` seconds in, or raise `MoveError`.

        A move that changes nothing is not logged.
        """
        before = self.state
        turn = Turn(self.seconds if at is None else float(at), _with_barred(move, before))
        _check_time(self.seconds, turn)
        after = before.after(turn)
        if isinstance(move, Rewind) and after.board == before.board:
            if not self.puzzle.has_solution:
                raise MoveError(NO_SOLUTION)
            after = before  # it is free, though a stored one that changed nothing keeps its cost
        if after is before:
            return self
        log = self.log + (turn,)  # noqa: RUF005 (unpacking copies the log twice)
        return attrs.evolve(self, log=log, _known=(log, after))

    @property
    def state(self) -> State:
        """All that follows from the log. It is for the core's own use."""
        assert self._known
        return self._known[1]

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
    def settings(self) -> tuple[tuple[str, Value], ...]:
        """The names and values of the plugins' settings that the game ranks by."""
        return self.state.ranked_settings

    @property
    def par_seconds(self) -> float:
        """The time that the whole puzzle is expected to take."""
        return self.par * self.puzzle.givens.cells.count(0)

    def position(self, at: float | None = None) -> Position:
        """Return what the feedback strategy may see `at` seconds in, or else at the last move."""
        state = self.state
        reveals = state.reveals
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
            mistakes=state.ledger.mistakes(reveals),
            settings=dict(state.settings),
        )

    def sheet(self, at: float | None = None) -> Sheet:
        """Return what a scoring policy may see `at` seconds in, or else at the last move."""
        state = self.state
        grid = state.grid
        shown = () if state.reveals == Reveals.NOTHING else grid.violations()
        clashing = {cell for violation in shown for cell in violation.cells}
        return Sheet(
            entries=tuple(
                entry
                if grid[entry.cell] == entry.digit and entry.cell not in clashing
                else attrs.evolve(entry, standing=False)
                for entry in state.ledger.entries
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


def replay(game: Game) -> Iterator[tuple[Turn | None, State]]:
    """Yield the first state, then each turn with the state after it."""
    state, seconds = State.start(game.puzzle), 0.0
    yield None, state
    for turn in game.log:
        _check_time(seconds, turn)
        state, seconds = state.after(turn), turn.at
        yield turn, state


def _with_barred(move: Move, state: State) -> Move:
    """Write into a move that goes by candidates what the rules exclude on this board."""
    if not isinstance(move, FillNotes | TidyNotes | FillSingles):
        return move
    if not state.rules_hold:
        raise MoveError("this puzzle bends the usual rules, so its candidates are not known")
    barred = barred_in(state.grid)
    while isinstance(move, FillSingles):  # the singles that it fills may exclude more
        if not (more := barred_in(fill_singles(state.board, barred)[0].grid) - barred):
            break
        barred |= more
    return attrs.evolve(move, barred=sorted(barred))


def _check_time(previous: float, turn: Turn) -> None:
    if not previous <= turn.at < math.inf:
        raise MoveError(f"a move at {turn.at} s cannot follow one at {previous} s")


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
