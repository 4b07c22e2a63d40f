"""The rules of a game: where one turn leads from the state that the turns before it left."""

from __future__ import annotations

import attrs

from sudoku_core.errors import MoveError
from sudoku_core.grid import Grid
from sudoku_core.play.feedback import DEFAULT_FEEDBACK, Reveals
from sudoku_core.play.moves import (
    WRONG_ENTRY,
    Aside,
    Colour,
    Hinted,
    Mode,
    Note,
    Pause,
    Redo,
    Resume,
    Rewind,
    Turn,
    Undo,
)
from sudoku_core.play.scoring import Entry
from sudoku_core.play.work import Work
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Cell

TYPO_SECONDS = 3.0
"""How soon a typo must be taken back to be forgiven."""
_DEFAULT_MODE = Mode(DEFAULT_FEEDBACK, Reveals.CONFLICTS)


@attrs.frozen(kw_only=True)
class State:
    """All that follows from a log."""

    puzzle: Puzzle
    work: Work
    grid: Grid
    past: tuple[Work, ...] = ()
    future: tuple[Work, ...] = ()
    mode: Mode = _DEFAULT_MODE
    ranked_mode: Mode | None = None
    paused: bool = False
    last: Cell | None = None
    entries: tuple[Entry, ...] = ()
    fresh: Entry | None = None  # the latest turn's entry, if it told the player nothing
    forgiven: frozenset[Cell] = frozenset()
    hinted: frozenset[Cell] = frozenset()
    hints: int = 0
    rewinds: int = 0

    @classmethod
    def start(cls, puzzle: Puzzle) -> State:
        return cls(puzzle=puzzle, work=Work.start(puzzle.givens), grid=puzzle.givens)

    @property
    def solved(self) -> bool:
        return self.grid == self.puzzle.solution

    @property
    def touched(self) -> bool:
        """Whether the player has done more than look."""
        return bool(self.past or self.future or self.hints or self.rewinds)

    def check_playable(self) -> None:
        if self.solved or self.paused:
            raise MoveError("the game is over" if self.solved else "the game is paused")

    def after(self, turn: Turn) -> State:
        """Return the next state, or this very one if the move does nothing."""
        if self.solved or not isinstance(turn.move, Aside):
            self.check_playable()
        moved = self._moved(turn)
        return self if moved is self else _entered(self, moved, turn)

    def _moved(self, turn: Turn) -> State:
        match move := turn.move:
            case Pause() | Resume():
                paused = isinstance(move, Pause)
                return self if paused == self.paused else attrs.evolve(self, paused=paused)
            case Mode():
                if self.ranked_mode and move == self.mode:
                    return self
                used = (self.ranked_mode or move, move)
                ranked = max(used, key=lambda mode: list(Reveals).index(mode.reveals))
                return attrs.evolve(self, mode=move, ranked_mode=ranked)
            case Undo():
                if not self.past:
                    raise MoveError("there is nothing to undo")
                future = (*self.future, self.work)
                return attrs.evolve(self, work=self.past[-1], past=self.past[:-1], future=future)
            case Redo():
                if not self.future:
                    raise MoveError("there is nothing to redo")
                past = (*self.past, self.work)
                return attrs.evolve(self, work=self.future[-1], past=past, future=self.future[:-1])
            case Rewind():
                boards = (self.work, *reversed(self.past))
                sound = next(work for work in boards if not work.mistakes(self.puzzle.solution))
                return attrs.evolve(self._showing(sound), rewinds=self.rewinds + 1)
            case Hinted():
                return attrs.evolve(
                    self._showing(self.work.after(move)),
                    hinted=self.hinted | {cell for cell, digit in move.digits if digit},
                    hints=self.hints + 1,
                )
            case _:
                return self._showing(self.work.after(move))

    def _showing(self, work: Work) -> State:
        if work == self.work:
            return self
        return attrs.evolve(self, work=work, past=(*self.past, self.work), future=())


def _entered(before: State, after: State, turn: Turn) -> State:
    """Record the digits that a turn put on the board, and what it revealed about any digit."""
    keeps_digits = after.work is before.work or isinstance(turn.move, Note | Colour)
    grid = before.grid if keeps_digits else after.work.grid
    solution = before.puzzle.solution
    cells = zip(grid.shape.cells, before.grid.cells, grid.cells, strict=True)
    changed = {} if keeps_digits else {cell: new for cell, old, new in cells if old != new}

    entries, forgiven = list(before.entries), before.forgiven
    typo = before.fresh
    if (
        typo
        and typo.cell in changed
        and typo.cell not in forgiven
        and turn.at - typo.seconds <= TYPO_SECONDS
        and not isinstance(turn.move, Rewind | Hinted)
    ):
        entries.remove(typo)
        forgiven |= {typo.cell}

    filled = [cell for cell, digit in changed.items() if digit]
    new = [
        Entry(cell=cell, digit=changed[cell], seconds=turn.at)
        for cell in filled
        if not (cell in after.hinted and changed[cell] == solution[cell])
        and not any(entry.cell == cell and entry.digit == changed[cell] for entry in entries)
    ]
    entries += new

    reveals = after.mode.reveals
    told = {cell for cell in filled if _clash_shown(grid, cell, reveals)}
    if changed or isinstance(turn.move, Mode | Hinted):
        entries = [
            attrs.evolve(entry, correct=entry.digit == solution[entry.cell])
            if entry.correct is None and _revealed(entry, grid, after, turn)
            else entry
            for entry in entries
        ]
    unseen = len(new) == 1 and reveals != Reveals.CORRECTNESS and not told and not grid.is_full()
    keeps_last = isinstance(turn.move, Aside)
    return attrs.evolve(
        after,
        grid=grid,
        entries=tuple(entries),
        forgiven=forgiven,
        fresh=new[0] if unseen else None,
        last=before.last if keeps_last else filled[0] if len(filled) == 1 else None,
    )


def _clash_shown(grid: Grid, cell: Cell, reveals: Reveals) -> bool:
    return reveals != Reveals.NOTHING and not grid.is_valid_move(*cell, grid[cell])


def _revealed(entry: Entry, grid: Grid, state: State, turn: Turn) -> bool:
    if grid == state.puzzle.solution or entry.cell in state.hinted:
        return True
    if grid[entry.cell] != entry.digit:
        return False
    move = turn.move
    if isinstance(move, Hinted) and move.technique == WRONG_ENTRY and entry.cell in move.cells:
        return True
    if state.mode.reveals == Reveals.CONFLICTS:
        # A clash with a given settles it. A clash between two entries does not say which is wrong.
        recent = entry.seconds == turn.at or isinstance(move, Mode)
        return recent and not state.puzzle.givens.is_valid_move(*entry.cell, entry.digit)
    return state.mode.reveals == Reveals.CORRECTNESS
