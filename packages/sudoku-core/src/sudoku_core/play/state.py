"""The rules of a game: where one turn leads from the state that the turns before it left."""

from __future__ import annotations

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import GridError, MoveError, PuzzleError
from sudoku_core.grid import Grid
from sudoku_core.play import moves
from sudoku_core.play.board_state import BoardState, edited, fill_singles, in_sight
from sudoku_core.play.ledger import Effect, Ledger, Placement
from sudoku_core.play.moves import WRONG_ENTRY, WRONG_NOTES, Aside, Mode, Turn
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, Reveals, Value
from sudoku_core.puzzle import Puzzle

STAGES = 3
"""The stages of a hint. A revealed cell, the solving path and the open steps cost as much."""
NO_SOLUTION = "this puzzle came without its solution, so the game cannot tell right from wrong"

_DEFAULT_MODE = Mode(DEFAULT_FEEDBACK, Reveals.CONFLICTS)


@attrs.frozen(eq=False, repr=False)
class _Stack:
    """A board, the latest one up to it that had no mistake, and the boards under it.

    Stacks share their tails, so a move costs the same however long the game is.
    """

    board: BoardState
    sound: BoardState
    rest: _Stack | None = None

    def onto(self, rest: _Stack | None) -> _Stack:
        return _Stack(self.board, self.sound, rest)


@attrs.frozen(kw_only=True, eq=False, repr=False)
class State:
    """All that follows from a log."""

    puzzle: Puzzle
    grid: Grid
    rules_hold: bool  # or else the setter's solution repeats a digit in a row, a column or a box
    done: _Stack  # the board now, on those before it
    undone: _Stack | None = None
    saved: _Stack | None = None  # the boards at the checkpoints
    checkpoints: int = 0
    ledger: Ledger = attrs.Factory(Ledger)
    last: Cell | None = None
    mode: Mode = _DEFAULT_MODE
    ranked_mode: Mode | None = None
    settings: tuple[tuple[str, Value], ...] = ()
    ranked_settings: tuple[tuple[str, Value], ...] = ()
    paused: bool = False
    begun: bool = False  # with a `Begin` move
    loss: str = ""  # why the game was lost
    hints: int = 0
    rewinds: int = 0
    checks: int = 0
    helped: bool = False
    hinted: frozenset[Cell] = frozenset()  # filled by a hint, so their answers are known
    unearned: frozenset[Cell] = frozenset()  # given away by another help, or by the position
    supplied: frozenset[Placement] = frozenset()  # digits that were never the player's
    checked: frozenset[Placement] = frozenset()  # digits that a check called right or wrong

    @classmethod
    def start(cls, puzzle: Puzzle) -> State:
        board = BoardState.start(puzzle)
        if board.fog and not puzzle.has_solution:
            raise PuzzleError("the puzzle has fog, but not the solution that is needed to lift it")
        holds = puzzle.is_proven or not puzzle.has_solution
        holds = holds or in_sight(puzzle.solution, puzzle.shape.cells).is_valid()
        return cls(puzzle=puzzle, grid=board.givens, rules_hold=holds, done=_Stack(board, board))

    @property
    def board(self) -> BoardState:
        return self.done.board

    @property
    def solved(self) -> bool:
        return self.puzzle.has_solution and self.grid.cells == self.puzzle.solution.cells

    @property
    def is_filled(self) -> bool:
        """Whether a puzzle with no known solution is done, for all that the game can check."""
        return not self.puzzle.has_solution and self.grid.is_solved()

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

    def check_playable(self) -> None:
        if self.solved or self.paused:
            raise MoveError("the game is over" if self.solved else "the game is paused")

    def unchecked(self, cells: tuple[Cell, ...] = ()) -> set[Placement]:
        """Return the entries in some cells, or in all, of which a check would tell something."""
        if not self.puzzle.has_solution:
            raise MoveError(NO_SOLUTION)
        grid, givens, solution = self.grid, self.board.givens, self.puzzle.solution
        try:
            entries = {(cell, grid[cell]) for cell in cells or grid.shape.cells if not givens[cell]}
        except GridError as error:
            raise MoveError(str(error)) from None
        if self.mode.reveals == Reveals.CORRECTNESS:
            return set()
        known = self.checked.union((cell, solution[cell]) for cell in self.hinted)
        return {(cell, digit) for cell, digit in entries - known if digit}

    def after(self, turn: Turn) -> State:
        """Return the next state, or this very one if the move does nothing."""
        move = turn.move
        if self.solved or (self.paused and not isinstance(move, Aside)):
            self.check_playable()
        moved = self._after_aside(move) if isinstance(move, Aside) else self._after_move(move)
        return self if moved is self else moved._booked(self, turn)

    def _after_aside(self, move: Aside) -> State:
        match move:
            case moves.Pause() | moves.Resume():
                paused = isinstance(move, moves.Pause)
                return self if paused == self.paused else attrs.evolve(self, paused=paused)
            case moves.OutsideHelp():
                return self if self.helped else attrs.evolve(self, helped=True)
            case moves.Configure(settings):
                if settings == self.settings:
                    return self
                # A later look at a strategy that the game does not rank under changes no rank.
                ranks = not self.touched or self.mode == self.ranked_mode
                ranked_settings = settings if ranks else self.ranked_settings
                return attrs.evolve(self, settings=settings, ranked_settings=ranked_settings)
            case moves.Rank(name, settings):
                ranked = attrs.evolve(self.ranked_mode or self.mode, name=name)
                # A loss stays with the strategy that called it.
                if self.loss or (ranked, settings) == (self.ranked_mode, self.ranked_settings):
                    return self
                return attrs.evolve(self, ranked_mode=ranked, ranked_settings=settings)
            case moves.Lose(reason):
                return self if self.loss else attrs.evolve(self, loss=reason)
            case Mode():
                if move.reveals == Reveals.CORRECTNESS and not self.puzzle.has_solution:
                    raise MoveError(NO_SOLUTION)
                if self.ranked_mode and move == self.mode:
                    return self
                used = [self.ranked_mode or move, move]
                if move.edition > 1 and not self.touched:
                    used.reverse()  # the first wins a tie
                ranked = max(used, key=lambda mode: list(Reveals).index(mode.reveals))
                return attrs.evolve(self, mode=move, ranked_mode=ranked)

    def _after_move(self, move: moves.Edit | moves.Travel | moves.Help) -> State:
        match move:
            case moves.Undo():
                if not self.done.rest:
                    raise MoveError("there is nothing to undo")
                return attrs.evolve(self, done=self.done.rest, undone=self.done.onto(self.undone))
            case moves.Redo():
                if not self.undone:
                    raise MoveError("there is nothing to redo")
                return attrs.evolve(self, done=self.undone.onto(self.done), undone=self.undone.rest)
            case moves.Checkpoint():
                if self.saved and self.saved.board == self.board:
                    return self
                saved = self.done.onto(self.saved)
                return attrs.evolve(self, saved=saved, checkpoints=self.checkpoints + 1)
            case moves.BackToCheckpoint():
                return self._at_checkpoint()
            case moves.Begin():
                return self._begun(move)
        if isinstance(move, moves.Help):
            helped = self._after_help(move)
            return self if helped is self else attrs.evolve(helped, helped=True)
        return self._showing(edited(self.board, move))

    def _after_help(self, move: moves.Help) -> State:
        match move:
            case moves.Rewind():
                return attrs.evolve(self._showing(self.done.sound), rewinds=self.rewinds + 1)
            case moves.Hinted():
                told = () if move.technique in (WRONG_ENTRY, WRONG_NOTES) else move.cells
                return attrs.evolve(
                    self._showing(edited(self.board, move)),
                    hinted=self.hinted | {cell for cell, digit in move.digits if digit},
                    unearned=self.unearned.union(told),
                    hints=self.hints + 1,
                )
            case moves.Shown(_, cells):
                unearned = self.unearned.union(cells)
                return attrs.evolve(self, unearned=unearned, hints=self.hints + STAGES)
            case moves.FillSingles():
                board, forced = fill_singles(self.board, move.barred)
                if board is self.board:
                    raise MoveError("no cell can be filled from the digits and notes on the board")
                return attrs.evolve(
                    self._showing(board),
                    unearned=self.unearned.union(_changes(self.board, board)),
                    supplied=self.supplied | forced,
                )
            case moves.Check(cells):
                if not (new := self.unchecked(cells)):
                    return self
                return attrs.evolve(self, checked=self.checked | new, checks=self.checks + 1)
            case moves.Reveal(cell):
                self.unchecked((cell,))  # refuses a cell off the board, or a want of answers
                board = edited(self.board, moves.Enter(cell, self.puzzle.solution[cell]))
                if board == self.board:
                    return self._after_help(moves.Check([cell]))
                hinted = self.hinted | {cell}
                return attrs.evolve(self._showing(board), hinted=hinted, hints=self.hints + STAGES)
        return self

    def _showing(self, board: BoardState) -> State:
        """Return the state with a new board on top, or this very one if it is the same."""
        if board == self.board:
            return self
        board = board.uncovered(self.puzzle)
        sound = self.done.sound if board.mistakes(self.puzzle) else board
        return attrs.evolve(self, done=_Stack(board, sound, self.done), undone=None)

    def _at_checkpoint(self) -> State:
        if not self.saved:
            raise MoveError("there is no checkpoint to go back to")
        if self.saved.board != self.board:
            return self._showing(self.saved.board)
        if not (earlier := self.saved.rest):
            raise MoveError("the board is at its first checkpoint already")
        back = attrs.evolve(self, saved=earlier, checkpoints=self.checkpoints - 1)
        return back._showing(earlier.board)

    def _begun(self, move: moves.Begin) -> State:
        if self.touched or self.begun:
            raise MoveError("a game takes its position before the first move")
        board = edited(self.board, move).uncovered(self.puzzle)
        return attrs.evolve(
            self,
            done=_Stack(board, self.board if board.mistakes(self.puzzle) else board),
            unearned=frozenset(cell for cell, _ in move.digits),
            supplied=frozenset(move.digits),
            helped=self.helped or bool(move.digits or move.notes),
            begun=True,
        )

    def _booked(self, before: State, turn: Turn) -> State:
        """Bring the grid, the last cell and the ledger up to date with the board."""
        digits = _changes(before.board, self.board)
        same = not digits and self.board.givens is before.board.givens
        state = self if same else attrs.evolve(self, grid=self.board.grid)
        effect = Effect(
            turn=turn,
            puzzle=self.puzzle,
            givens=self.board.givens,
            grid=state.grid,
            digits=digits,
            reveals=self.reveals,
            edition=self.mode.edition,
            hinted=self.hinted,
            supplied=self.supplied,
            checked=self.checked,
            solved=state.solved,
            in_fog=bool(before.board.fog),
        )
        filled = [
            cell for cell, digit in effect.digits.items() if digit and not effect.givens[cell]
        ]
        last = filled[0] if len(filled) == 1 else None
        return attrs.evolve(
            state,
            ledger=self.ledger.after(effect),
            last=self.last if isinstance(turn.move, Aside) else last,
        )


def _changes(before: BoardState, after: BoardState) -> dict[Cell, int]:
    """Return the new digit, or 0, of each cell whose digit has changed."""
    cells = zip(after.givens.shape.cells, before.cells, after.cells, strict=True)
    return {
        cell: new.digit for cell, old, new in cells if old is not new and old.digit != new.digit
    }
