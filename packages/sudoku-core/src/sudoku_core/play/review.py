"""Looking back on a won game: the replay, the mistakes, and where the time went."""

from __future__ import annotations

from itertools import pairwise

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import MoveError
from sudoku_core.logic import Step
from sudoku_core.play import moves
from sudoku_core.play.feedback import Feedback, Mark
from sudoku_core.play.game import Game, replay
from sudoku_core.play.hints import simplest_step, sound_board
from sudoku_core.play.scoring import Entry
from sudoku_core.play.view import Square, square_of, squares_of
from sudoku_core.play.work import Work
from sudoku_core.puzzle import Puzzle
from sudoku_core.text import counted, format_time, listed, printable

# A stall is a wait of at least this many seconds, and of this many times the game's mean wait.
_STALL_SECONDS = 20
_STALL_TIMES_MEAN = 2.5
_STALLS_IN_SUMMARY = 3

_WORDS: dict[type[moves.Move], str] = {
    moves.FillNotes: "Fill notes",
    moves.TidyNotes: "Tidy notes",
    moves.FillSingles: "Fill the singles",
    moves.Rewind: "Back to the first mistake",
    moves.BackToCheckpoint: "Back to the checkpoint",
    moves.Begin: "The starting position",
    moves.Mode: "Choose the feedback",
    moves.Configure: "Choose the settings",
}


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
    """Review a solved game. An unfinished one is refused, since a review tells what is right."""
    if not game.solved:
        raise MoveError("a game can be reviewed once it is won")
    puzzle = game.puzzle
    frames: list[Frame] = []
    works: list[Work] = []
    first_right: dict[Cell, int] = {}  # the frame in which each cell first held its answer
    squares = list(squares_of(Work.start(puzzle.givens), Feedback()))
    for turn, state in replay(game):
        # A frame shares the squares that did not change, so that a long game takes little memory.
        for index in _changed(works[-1], state.work) if works else ():
            cell, writing = puzzle.shape.cells[index], state.work.cells[index]
            right = writing.digit == puzzle.solution.cells[index]
            mark = Mark.WRONG if writing.digit and not right else None
            squares[index] = square_of(cell, writing, squares[index].given, mark, ())
            if right and not squares[index].given:
                first_right.setdefault(cell, len(frames))
        at, text = (turn.at, _described(turn.move)) if turn else (0.0, "The start")
        frames.append(Frame(at, text, tuple(squares), state.last))
        works.append(state.work)

    spans = list(pairwise([0, *first_right.values()]))
    waits = [frames[end].seconds - frames[start].seconds for start, end in spans]
    long = max(_STALL_SECONDS, _STALL_TIMES_MEAN * game.seconds / max(1, len(waits)))
    stalls = tuple(
        Stall(start, frames[start].seconds, wait, _open_step(puzzle, works[start]))
        for (start, _), wait in zip(spans, waits, strict=True)
        if wait >= long
    )
    return Review(
        frames=tuple(frames),
        waits=tuple(zip(first_right, waits, strict=True)),
        mistakes=game.sheet().wrong,
        stalls=stalls,
        hints=sum(_asks_for_help(turn.move) for turn in game.log),
        par_seconds=game.par_seconds,
    )


def _open_step(puzzle: Puzzle, work: Work) -> Step:
    return simplest_step(puzzle, sound_board(puzzle, work))


def _changed(before: Work, after: Work) -> list[int]:
    pairs = enumerate(zip(before.cells, after.cells, strict=True))
    return [index for index, (old, new) in pairs if old is not new]


def _asks_for_help(move: moves.Move) -> bool:
    first_stage = isinstance(move, moves.Hinted) and move.stage == 1
    return first_stage or isinstance(move, moves.Shown | moves.FillSingles)


def _described(move: moves.Move) -> str:
    match move:
        case moves.Enter(cell, digit):
            return f"{digit} in {cell}"
        case moves.Note(cells, digit):
            return f"Note {digit} in {listed(cells)}"
        case moves.Erase(cells) | moves.Colour(cells):
            return f"{type(move).__name__} {listed(cells)}"
        case moves.ColourNote(cells, digit):
            return f"Colour the {digit} in {listed(cells)}"
        case moves.Hinted(stage):
            return f"Hint, stage {stage}"
        case moves.Shown(whole):
            return "Show the solving path" if whole else "Show the open steps"
        case moves.Lose(reason):
            return printable(reason)
        case _:
            return _WORDS.get(type(move), type(move).__name__)
