"""The rules of a game: where one turn leads from the state that the turns before it left."""

from __future__ import annotations

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import MoveError
from sudoku_core.grid import Grid
from sudoku_core.play import moves
from sudoku_core.play.feedback import DEFAULT_FEEDBACK, Reveals
from sudoku_core.play.moves import Aside, Mode, Move, Travel, Turn
from sudoku_core.play.scoring import Entry
from sudoku_core.play.setting import Value
from sudoku_core.play.turns.boards import Boards
from sudoku_core.play.turns.editing import edited
from sudoku_core.play.turns.ledger import Effect, Ledger
from sudoku_core.play.turns.singles import fill_singles
from sudoku_core.play.work import Work
from sudoku_core.puzzle import Puzzle

STAGES = 3
"""The stages of a hint. A look at the solving path or the open steps counts as all of them."""
_DEFAULT_MODE = Mode(DEFAULT_FEEDBACK, Reveals.CONFLICTS)


@attrs.frozen(kw_only=True, eq=False)
class State:
    """All that follows from a log."""

    puzzle: Puzzle
    boards: Boards
    grid: Grid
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
    helped: bool = False
    hinted: frozenset[Cell] = frozenset()  # filled by a hint, so their answers are known
    unearned: frozenset[Cell] = frozenset()  # given away by another help, or by the position
    supplied: frozenset[tuple[Cell, int]] = frozenset()  # digits that were never the player's

    @classmethod
    def start(cls, puzzle: Puzzle) -> State:
        boards = Boards.start(Work.start(puzzle.givens), puzzle.solution)
        return cls(puzzle=puzzle, boards=boards, grid=puzzle.givens)

    @property
    def work(self) -> Work:
        return self.boards.now.work

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.ledger.entries

    @property
    def solved(self) -> bool:
        return self.grid.cells == self.puzzle.solution.cells

    @property
    def touched(self) -> bool:
        """Whether the player has done more than look, or has lost."""
        boards = self.boards
        return bool(boards.now.rest or boards.undone or self.hints or self.rewinds or self.loss)

    @property
    def kept(self) -> bool:
        """Whether the game is worth keeping."""
        return self.touched or self.begun

    def check_playable(self) -> None:
        if self.solved or self.paused:
            raise MoveError("the game is over" if self.solved else "the game is paused")

    def after(self, turn: Turn) -> State:
        """Return the next state, or this very one if the move does nothing."""
        if self.solved or not isinstance(turn.move, Aside):
            self.check_playable()
        move = turn.move
        moved = self._aside(move) if isinstance(move, Aside) else self._moved(move)
        return self if moved is self else moved._booked(self, turn)

    def _aside(self, move: Aside) -> State:
        match move:
            case moves.Pause() | moves.Resume():
                paused = isinstance(move, moves.Pause)
                return self if paused == self.paused else attrs.evolve(self, paused=paused)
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
                if self.ranked_mode and move == self.mode:
                    return self
                used = [self.ranked_mode or move, move]
                if move.edition > 1 and not self.touched:
                    used.reverse()  # the first wins a tie
                ranked = max(used, key=lambda mode: list(Reveals).index(mode.reveals))
                return attrs.evolve(self, mode=move, ranked_mode=ranked)

    def _moved(self, move: Move) -> State:
        match move:
            case moves.Begin():
                return self._begun(move)
            case moves.Rewind():
                boards = self.boards.after(move)
                return attrs.evolve(self, boards=boards, rewinds=self.rewinds + 1, helped=True)
            case moves.Hinted():
                return attrs.evolve(
                    self,
                    boards=self.boards.showing(edited(self.work, move)),
                    hinted=self.hinted | {cell for cell, digit in move.digits if digit},
                    hints=self.hints + 1,
                    helped=True,
                )
            case moves.Shown(_, cells):
                unearned = self.unearned.union(cells)
                return attrs.evolve(self, unearned=unearned, hints=self.hints + STAGES, helped=True)
            case moves.FillSingles():
                work, forced = fill_singles(self.work)
                return attrs.evolve(
                    self,
                    boards=self.boards.showing(work),
                    unearned=self.unearned.union(_changes(self.grid, work.grid)),
                    supplied=self.supplied | forced,
                    helped=True,
                )
        if isinstance(move, Travel):
            boards = self.boards.after(move)
        else:
            assert not isinstance(move, Aside)
            boards = self.boards.showing(edited(self.work, move))
        return self if boards is self.boards else attrs.evolve(self, boards=boards)

    def _begun(self, move: moves.Begin) -> State:
        if self.kept:
            raise MoveError("a game takes its position before the first move")
        return attrs.evolve(
            self,
            boards=Boards.start(edited(self.work, move), self.puzzle.solution),
            unearned=frozenset(cell for cell, _ in move.digits),
            supplied=frozenset(move.digits),
            helped=bool(move.digits or move.notes),
            begun=True,
        )

    def _booked(self, before: State, turn: Turn) -> State:
        """Bring the grid, the last cell and the ledger up to date with the board."""
        grid = before.grid if self.work is before.work else self.work.grid
        effect = Effect(
            turn=turn,
            puzzle=self.puzzle,
            grid=grid,
            digits=_changes(before.grid, grid),
            mode=self.mode,
            hinted=self.hinted,
            supplied=self.supplied,
        )
        filled = [cell for cell, digit in effect.digits.items() if digit]
        last = filled[0] if len(filled) == 1 else None
        return attrs.evolve(
            self,
            grid=grid,
            ledger=self.ledger.after(effect),
            last=self.last if isinstance(turn.move, Aside) else last,
        )


def _changes(before: Grid, after: Grid) -> dict[Cell, int]:
    if before.cells == after.cells:
        return {}
    cells = zip(after.shape.cells, before.cells, after.cells, strict=True)
    return {cell: new for cell, old, new in cells if old != new}
