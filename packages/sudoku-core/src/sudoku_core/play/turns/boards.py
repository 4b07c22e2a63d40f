"""The boards that a game has been through: undo, redo, checkpoints and the way back to a mistake.

They are linked lists that share their tails, so a move costs the same however long the game is.
"""

from __future__ import annotations

import attrs

from sudoku_core.errors import MoveError
from sudoku_core.grid import Grid
from sudoku_core.play.moves import BackToCheckpoint, Checkpoint, Redo, Rewind, Travel, Undo
from sudoku_core.play.work import Work


@attrs.frozen(eq=False, repr=False)
class Stack:
    """A board, the latest one up to it that had no mistake, and the rest of its list."""

    work: Work
    sound: Work
    rest: Stack | None = None

    def onto(self, rest: Stack | None) -> Stack:
        return Stack(self.work, self.sound, rest)


@attrs.frozen(eq=False, repr=False)
class Boards:
    """The board `now` and those before it, the `undone` ones, and the checkpoints, latest first."""

    solution: Grid
    now: Stack
    undone: Stack | None = None
    saved: Stack | None = None
    checkpoints: int = 0

    @classmethod
    def start(cls, work: Work, solution: Grid) -> Boards:
        return cls(
            solution, Stack(work, Work.start(work.givens) if work.mistakes(solution) else work)
        )

    def showing(self, work: Work) -> Boards:
        """Return the boards with a new one on top, or these very ones if it is the same."""
        if work == self.now.work:
            return self
        sound = self.now.sound if work.mistakes(self.solution) else work
        return attrs.evolve(self, now=Stack(work, sound, self.now), undone=None)

    def after(self, move: Travel) -> Boards:
        now, undone = self.now, self.undone
        match move:
            case Undo():
                if not now.rest:
                    raise MoveError("there is nothing to undo")
                return attrs.evolve(self, now=now.rest, undone=now.onto(undone))
            case Redo():
                if not undone:
                    raise MoveError("there is nothing to redo")
                return attrs.evolve(self, now=undone.onto(now), undone=undone.rest)
            case Rewind():
                return self.showing(now.sound)
            case Checkpoint():
                if self.saved and self.saved.work == now.work:
                    return self
                count = self.checkpoints + 1
                return attrs.evolve(self, saved=now.onto(self.saved), checkpoints=count)
            case BackToCheckpoint():
                return self._at_checkpoint()

    def _at_checkpoint(self) -> Boards:
        if not self.saved:
            raise MoveError("there is no checkpoint to go back to")
        if self.saved.work != self.now.work:
            return self.showing(self.saved.work)
        if not (earlier := self.saved.rest):
            raise MoveError("the board is at its first checkpoint already")
        return attrs.evolve(self, saved=earlier, checkpoints=self.checkpoints - 1).showing(
            earlier.work
        )
