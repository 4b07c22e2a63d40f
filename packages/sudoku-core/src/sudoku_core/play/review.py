"""Looking back on a won game: the replay, the mistakes, and where the time went."""

from __future__ import annotations

from itertools import pairwise

import attrs

from sudoku_core.errors import MoveError
from sudoku_core.logic import Board, Candidate, Step, next_step
from sudoku_core.play import moves
from sudoku_core.play.feedback import Mark
from sudoku_core.play.game import Game, replay
from sudoku_core.play.hints import board_of
from sudoku_core.play.scoring import Entry
from sudoku_core.play.state import State
from sudoku_core.play.view import Square, squares_of
from sudoku_core.play.work import Work
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Cell
from sudoku_core.text import counted, format_time, listed

# A stall is a wait of at least this many seconds, and of this many times the game's mean wait.
_STALL_SECONDS = 20
_STALL_TIMES_MEAN = 2.5
_STALLS_IN_SUMMARY = 3


@attrs.frozen
class Frame:
    """The board after one move, with wrong digits marked. `cell` is the one that it filled."""

    seconds: float
    text: str
    squares: tuple[Square, ...]
    cell: Cell | None


@attrs.frozen
class Stall:
    """A long wait for the next right digit, and the simplest step that was open at its start."""

    frame: int
    start: float
    seconds: float
    step: Step

    def __str__(self) -> str:
        wait = f"At {format_time(self.start)} you thought for {format_time(self.seconds)}."
        return f"{wait} {self.step.text}"


@attrs.frozen
class Review:
    """A won game. `waits` has, for each cell, the seconds since the right digit before its own."""

    frames: tuple[Frame, ...]
    waits: tuple[tuple[Cell, float], ...]
    mistakes: tuple[Entry, ...]
    stalls: tuple[Stall, ...]
    hints: int
    par_seconds: float

    @property
    def summary(self) -> tuple[str, ...]:
        """The review in a few sentences."""
        time = f"Solved in {format_time(self.frames[-1].seconds)}"
        counts = f"{counted(len(self.mistakes), 'mistake')} and {counted(self.hints, 'hint')}"
        lines = [f"{time} (par {format_time(self.par_seconds)}), with {counts}."]
        if self.mistakes:
            wrong = (f"{e.digit} in {e.cell} at {format_time(e.seconds)}" for e in self.mistakes)
            lines.append(f"Mistakes: {listed(wrong)}.")
        longest = sorted(self.stalls, key=lambda stall: -stall.seconds)[:_STALLS_IN_SUMMARY]
        return (*lines, *(str(stall) for stall in self.stalls if stall in longest))


def review(game: Game) -> Review:
    """Review a won game. An unfinished one is refused, since a review tells what is right."""
    if not game.solved:
        raise MoveError("a game can be reviewed once it is won")
    history = list(replay(game))
    frames = tuple(_frame(turn, state) for turn, state in history)

    first_right: dict[Cell, int] = {}
    for number, (before, after) in enumerate(pairwise(state.grid for _, state in history), 1):
        digits = zip(before.cells, after.cells, game.puzzle.solution.cells, strict=True)
        for cell, (old, new, answer) in zip(game.puzzle.shape.cells, digits, strict=True):
            if old != new == answer:
                first_right.setdefault(cell, number)
    spans = list(pairwise([0, *first_right.values()]))
    waits = [frames[end].seconds - frames[start].seconds for start, end in spans]

    long = max(_STALL_SECONDS, _STALL_TIMES_MEAN * game.seconds / max(1, len(waits)))
    stalls = tuple(
        Stall(start, frames[start].seconds, wait, _open_step(game.puzzle, history[start][1].work))
        for (start, _), wait in zip(spans, waits, strict=True)
        if wait >= long
    )
    sheet = game.sheet()
    return Review(
        frames=frames,
        waits=tuple(zip(first_right, waits, strict=True)),
        mistakes=sheet.wrong,
        stalls=stalls,
        hints=sum(isinstance(t.move, moves.Hinted) and t.move.stage == 1 for t in game.log),
        par_seconds=sheet.par * sheet.blanks,
    )


def _open_step(puzzle: Puzzle, work: Work) -> Step:
    """Find the simplest step from what the player had right, in digits and in notes."""
    for cell in work.mistakes(puzzle.solution):
        work = work.after(moves.Erase([cell]))
    noted = board_of(work)
    return next_step(
        Board.from_grid(noted.grid).without(
            Candidate(*cell, digit)
            for cell in puzzle.shape.cells
            if puzzle.solution[cell] in (left := noted.candidates(*cell))
            for digit in puzzle.shape.digits
            if digit not in left
        ),
        unique=True,
    )


def _frame(turn: moves.Turn | None, state: State) -> Frame:
    marks = dict.fromkeys(state.work.mistakes(state.puzzle.solution), Mark.WRONG)
    squares = squares_of(state.work, marks)
    if turn is None:
        return Frame(0.0, "The start", squares, None)
    return Frame(turn.at, _described(turn.move), squares, state.last)


def _described(move: moves.Move) -> str:
    match move:
        case moves.Enter(cell, digit):
            return f"{digit} in {cell}"
        case moves.Note(cells, digit):
            return f"Note {digit} in {listed(cells)}"
        case moves.Erase(cells) | moves.Colour(cells):
            return f"{type(move).__name__} {listed(cells)}"
        case moves.FillNotes():
            return "Fill notes"
        case moves.TidyNotes():
            return "Tidy notes"
        case moves.Rewind():
            return "Back to the first mistake"
        case moves.Mode(name):
            return f"Feedback: {name}"
        case moves.Hinted(stage):
            return f"Hint, stage {stage}"
        case _:
            return type(move).__name__
