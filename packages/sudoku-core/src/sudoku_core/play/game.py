"""A game: a puzzle and a log of timed moves, and the state to which each turn leads."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import Any, TypeAlias

import attrs

from sudoku_core import logic
from sudoku_core.board.cell import Cell
from sudoku_core.errors import MoveError, OptionError, PuzzleError
from sudoku_core.grid import Grid, GridLike
from sudoku_core.play import moves, protocols
from sudoku_core.play.board_state import BoardState, CellState, Placement, in_sight, without_clash
from sudoku_core.play.moves import Aside, Begin, FillSingles, Help, Hinted, Mode, Move, Turn
from sudoku_core.play.protocols import Entry, NamedValues, Position, Reveals, Score, Sheet
from sudoku_core.puzzle import Puzzle

Candidates: TypeAlias = "logic.Board | Mapping[Cell, Iterable[int]]"

STAGES = 3
"""The stages of a hint. A revealed cell, the solving path and the open steps cost as much."""
TYPO_SECONDS = 3.0
"""How soon a typo must be taken back to be forgiven."""
CLASH_SECONDS = 5.0
"""The same for a digit that is shown to clash, whose message the player stops to read."""
NO_SOLUTION = "this puzzle came without its solution, so the game cannot tell right from wrong"

_UNRATED_PAR = 7.5
_ENTERING = (moves.Enter, FillSingles)  # other moves only bring digits back
_TELLING = (Mode, Hinted, moves.Check, moves.Reveal)  # these can judge any entry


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
    scoring: str = attrs.field(default=protocols.DEFAULT_SCORING, kw_only=True)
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
        if isinstance(move, moves.OnCandidates):
            move = attrs.evolve(move, barred=self._barred(move))
        turn = Turn(self.seconds if at is None else float(at), move)
        state = self.state.after(turn)
        if isinstance(move, moves.Rewind) and state.board == self.state.board:
            if not self.puzzle.has_solution:
                raise MoveError(NO_SOLUTION)
            return self  # it is free, though a stored one that changed nothing keeps its cost
        log = self.log + (turn,)  # noqa: RUF005 (unpacking copies the log twice)
        return self if state is self.state else self.changed(log=log, state=state)

    def _barred(self, move: moves.OnCandidates) -> list[tuple[Cell, int]]:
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


@attrs.frozen(eq=False, repr=False)
class _Stack:
    """A board, the latest one up to it that had no mistake, and the boards under it.

    Stacks share their tails, so a move costs the same however long the game is.
    """

    board: BoardState
    sound: BoardState
    rest: _Stack | None = None


class State:
    """All that follows from a log. It never changes once `after`, which works on a copy, ends."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid = puzzle, in_sight(puzzle.givens)
        board = BoardState(self.grid, puzzle.shape.fogged(), [*map(CellState, self.grid.cells)])
        if board.fog and not puzzle.has_solution:
            raise PuzzleError("the puzzle has fog, but not the solution that is needed to lift it")
        # A setter's solution may repeat a digit in a row, a column or a box.
        holds = puzzle.is_proven or not puzzle.has_solution
        self.rules_hold = holds or in_sight(puzzle.solution, puzzle.shape.cells).is_valid()
        self.done = _Stack(board, board)  # the board now, on those before it
        self.undone: _Stack | None = None
        self.checkpoints: tuple[BoardState, ...] = ()
        self.last: Cell | None = None  # the cell that the latest move filled
        self.seconds = 0.0
        self.mode = Mode(protocols.DEFAULT_FEEDBACK, Reveals.CONFLICTS)
        self.ranked_mode: Mode | None = None
        self.settings: NamedValues = ()
        self.ranked_settings: NamedValues = ()
        self.paused = self.helped = self.begun = False
        self.loss = ""  # why the game was lost

        # The record that the score rests on. Undo takes none of it back.
        self.entries: tuple[Entry, ...] = ()
        self.hints = self.rewinds = self.checks = 0
        self.wrong = self.clashes = 0  # how often such a digit was entered
        self.hinted = frozenset[Cell]()  # filled by a hint, so their answers are known
        self.unearned = frozenset[Cell]()  # given away by another help, or by the position
        self.supplied = frozenset[Placement]()  # digits that were never the player's
        self.checked = frozenset[Placement]()  # digits that a check called right or wrong
        self.guesses = frozenset[Placement]()  # still standing, with no word from the game
        self.typo_seconds = 0.0  # within which the very next move may take the last entry back
        self.forgiven = frozenset[Cell]()  # one typo each, or trying digits would be free

    @property
    def board(self) -> BoardState:
        return self.done.board

    @property
    def solved(self) -> bool:
        return self.puzzle.has_solution and self.grid.cells == self.puzzle.solution.cells

    @property
    def in_play(self) -> bool:
        return not (self.solved or self.paused)

    @property
    def touched(self) -> bool:
        """Whether the player has done more than look, or has lost."""
        helps = self.hints or self.rewinds or self.checks
        return bool(self.done.rest or self.undone or helps or self.loss)

    @property
    def is_attempt(self) -> bool:
        """Whether the player has moved, or has learnt something of the puzzle in another way."""
        return self.touched or self.helped

    @property
    def reveals(self) -> Reveals:
        """What the game tells of the entries. It tells of no clash with rules that may not hold."""
        untrue = self.mode.reveals == Reveals.CONFLICTS and not self.rules_hold
        return Reveals.NOTHING if untrue else self.mode.reveals

    def is_right(self, cell: Cell, digit: int) -> bool:
        return self.puzzle.has_solution and digit == self.puzzle.solution[cell]

    def check_playable(self) -> None:
        if not self.in_play:
            raise MoveError("the game is over" if self.solved else "the game is paused")

    def after(self, turn: Turn) -> State:
        """Return the next state, or this very one if the move does nothing."""
        if not self.seconds <= turn.at < float("inf"):
            raise MoveError(f"a move at {turn.at} s cannot follow one at {self.seconds} s")
        if self.solved or not isinstance(turn.move, Aside):
            self.check_playable()
        state = object.__new__(State)
        vars(state).update(vars(self))
        state._make(turn.move)
        if vars(state) == vars(self):
            return self
        state.seconds = turn.at
        state.helped |= isinstance(turn.move, Help)
        state._record(turn.move, self.board)
        return state

    # Making a move

    def _make(self, move: Move) -> None:
        if isinstance(move, Aside):
            self._set_terms(move)
        elif isinstance(move, Help):
            self._help(move)
        elif isinstance(move, Begin):
            self._begin(move)
        elif isinstance(move, moves.Edit):
            self._edit(move)
        else:
            self._travel(move)

    def _edit(self, move: moves.Edit) -> None:
        board = self.board.copy()
        move.apply(board)
        self._show(board)

    def _show(self, board: BoardState) -> None:
        """Put a board on top of the others, unless it is the same."""
        if board != self.board:
            if board.fog:
                board = board.copy()
                board.lift_fog(self.puzzle)
            sound = self.done.sound if board.mistakes(self.puzzle) else board
            self.done, self.undone = _Stack(board, sound, self.done), None

    def _begin(self, move: Begin) -> None:
        if self.touched or self.begun:
            raise MoveError("a game takes its position before the first move")
        self._edit(move)
        self.done, self.begun = attrs.evolve(self.done, rest=None), True
        self.supplied, self.unearned = frozenset(move.digits), frozenset(dict(move.digits))
        self.helped |= bool(move.digits or move.notes)

    def _travel(self, move: Move) -> None:
        done, undone = self.done, self.undone
        match move:
            case moves.Undo() if done.rest:
                self.done, self.undone = done.rest, attrs.evolve(done, rest=undone)
            case moves.Redo() if undone:
                self.done, self.undone = attrs.evolve(undone, rest=done), undone.rest
            case moves.Undo() | moves.Redo():
                raise MoveError(f"there is nothing to {type(move).__name__.lower()}")
            case moves.Checkpoint():
                if self.checkpoints[-1:] != (self.board,):
                    self.checkpoints += (self.board,)
            case moves.BackToCheckpoint():
                if not self.checkpoints:
                    raise MoveError("there is no checkpoint to go back to")
                if self.checkpoints == (self.board,):
                    raise MoveError("the board is at its first checkpoint already")
                if self.checkpoints[-1] == self.board:
                    self.checkpoints = self.checkpoints[:-1]
                self._show(self.checkpoints[-1])
            case _:
                raise MoveError(f"{move!r} is not a move")

    def _set_terms(self, move: Aside) -> None:
        match move:
            case moves.Pause() | moves.Resume():
                self.paused = isinstance(move, moves.Pause)
            case moves.OutsideHelp():
                self.helped = True
            case moves.Lose(reason):
                self.loss = self.loss or reason
            case moves.Configure(settings) if settings != self.settings:
                self.settings = settings
                # A later look at a strategy that the game does not rank under changes no rank.
                if not self.touched or self.mode == self.ranked_mode:
                    self.ranked_settings = settings
            case moves.Rank(name, settings) if not self.loss:  # a loss stays with its strategy
                self.ranked_mode = attrs.evolve(self.ranked_mode or self.mode, name=name)
                self.ranked_settings = settings
            case Mode() if move != self.mode or not self.ranked_mode:
                if move.reveals == Reveals.CORRECTNESS and not self.puzzle.has_solution:
                    raise MoveError(NO_SOLUTION)
                used = [self.ranked_mode or move, move]
                if move.edition > 1 and not self.touched:
                    used.reverse()  # the first wins a tie
                self.ranked_mode = max(used, key=lambda mode: list(Reveals).index(mode.reveals))
                self.mode = move

    def _help(self, move: Help) -> None:
        before = self.board
        match move:
            case moves.Rewind():
                self._show(self.done.sound)
                self.rewinds += 1
            case Hinted():
                self._edit(move)
                self.hints += 1
                self.hinted |= {cell for cell, digit in move.digits if digit}
                if move.technique not in (moves.WRONG_ENTRY, moves.WRONG_NOTES):
                    self.unearned |= set(move.cells)
            case moves.Shown():
                self.unearned |= set(move.cells)
                self.hints += STAGES
            case FillSingles():
                board = before.copy()
                self.supplied |= board.fill_singles(move.barred)
                if board == before:
                    raise MoveError("no cell can be filled from the digits and notes on the board")
                self.unearned |= set(board.changes(before))
                self._show(board)
            case moves.Check() | moves.Reveal() if not self.puzzle.has_solution:
                raise MoveError(NO_SOLUTION)
            case moves.Check(cells):
                self._check(cells or self.grid.shape.cells)
            case moves.Reveal(cell):
                (index,) = before.free([cell])
                self._edit(moves.Enter(cell, self.puzzle.solution.cells[index]))
                if self.board is before:
                    self._check((cell,))
                else:
                    self.hinted |= {cell}
                    self.hints += STAGES

    def _check(self, cells: tuple[Cell, ...]) -> None:
        """Tell whether the entries in some cells are right. It counts only if that is news."""
        self.board.indexes(cells)  # refuses a cell off the board
        grid, givens, solution = self.grid, self.board.givens, self.puzzle.solution
        entries = {(cell, grid[cell]) for cell in cells if grid[cell] and not givens[cell]}
        news = entries - self.checked - {(cell, solution[cell]) for cell in self.hinted}
        if news and self.mode.reveals != Reveals.CORRECTNESS:
            self.checked |= news
            self.checks += 1

    # Keeping the record

    def _record(self, move: Move, before: BoardState) -> None:
        """Bring the grid, the last cell and the entries up to date with the board."""
        givens, changes = self.board.givens, self.board.changes(before)
        if changes or givens is not before.givens:
            self.grid = self.board.grid
        if not isinstance(move, Aside):
            filled = [cell for cell, digit in changes.items() if digit and not givens[cell]]
            self.last = filled[0] if len(filled) == 1 else None
        self._forgive(move, changes)
        # A given that the fog gave up is the player's only if it is what they just typed.
        typed = (move.cell, move.digit) if isinstance(move, moves.Enter) else None
        own = [
            (cell, digit)
            for cell, digit in changes.items()
            if digit
            and (cell, digit) not in self.supplied
            and not (cell in self.hinted and self.is_right(cell, digit))
            and (not givens[cell] or typed == (cell, digit))
        ]
        if isinstance(move, _ENTERING):
            self.wrong += sum(not self.is_right(*placed) for placed in own)
            self.clashes += sum(not without_clash(self.grid, *placed) for placed in own)
        if own:
            # In fog, a right digit would have shown itself by lifting some.
            self._add_entries(own, self.reveals == Reveals.CORRECTNESS or bool(before.fog))
        anywhere = self.solved or isinstance(move, _TELLING)
        if anywhere or changes:
            self.entries = tuple(
                self._judged(entry, move) if anywhere or entry.cell in changes else entry
                for entry in self.entries
            )

    def _forgive(self, move: Move, changes: dict[Cell, int]) -> None:
        """Drop a typo that is taken back at once, and guesses that a checkpoint takes back."""
        if self.typo_seconds and not isinstance(move, Help):
            typo = self.entries[-1]
            is_quick = self.seconds - typo.seconds <= self.typo_seconds
            if is_quick and typo.cell in changes and typo.cell not in self.forgiven:
                self.entries, self.forgiven = self.entries[:-1], self.forgiven | {typo.cell}
        self.typo_seconds = 0.0
        tells = isinstance(move, Mode) and move.reveals == Reveals.CORRECTNESS
        gone = {guess for guess in self.guesses if guess[0] in changes}
        self.guesses = frozenset() if tells or isinstance(move, Help) else self.guesses - gone
        if isinstance(move, moves.BackToCheckpoint) and move.forgive:
            self.entries = tuple(own for own in self.entries if (own.cell, own.digit) not in gone)

    def _add_entries(self, placed: list[Placement], judged: bool) -> None:
        """Add each digit that is in its cell for the first time. It may be `judged` at once."""
        known = {(entry.cell, entry.digit) for entry in self.entries}
        new = [pair for pair in placed if pair not in known]
        for cell, digit in new:
            self.entries += (Entry(cell=cell, digit=digit, seconds=self.seconds),)
            # Where digits are shown to be wrong, that is news unless the givens alone show it.
            grid = self.board.givens if judged else self.grid
            if self.reveals != Reveals.NOTHING and not without_clash(grid, cell, digit):
                self.typo_seconds = CLASH_SECONDS if self.mode.edition > 1 else 0.0
            elif not judged:
                self.typo_seconds = 0.0 if grid.is_full() else TYPO_SECONDS
                self.guesses |= {(cell, digit)}
        if len(new) > 1:
            self.typo_seconds = 0.0

    def _judged(self, entry: Entry, move: Move) -> Entry:
        """Mark an entry as right or wrong if the player now knows which it is."""
        cell, digit = entry.cell, entry.digit
        if entry.correct is not None:
            return entry
        is_pointed_at = (
            isinstance(move, Hinted) and move.technique == moves.WRONG_ENTRY and cell in move.cells
        )
        # A clash with a given settles it. A clash between two entries does not say which is wrong.
        shows_clash = (
            self.reveals == Reveals.CONFLICTS
            and (entry.seconds == self.seconds or isinstance(move, Mode))
            and not without_clash(self.board.givens, cell, digit)
        )
        is_marked = self.reveals == Reveals.CORRECTNESS or is_pointed_at or shows_clash
        is_told = self.solved or cell in self.hinted or (cell, digit) in self.checked
        if is_told or (is_marked and self.grid[cell] == digit):
            return attrs.evolve(entry, correct=self.is_right(cell, digit))
        return entry
