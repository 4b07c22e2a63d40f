"""Looking back on a won game: the replay, the mistakes, and where the time went."""

from __future__ import annotations

from itertools import pairwise

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import Mark, Square
from sudoku_core.errors import MoveError
from sudoku_core.logic import Step
from sudoku_core.play import moves
from sudoku_core.play.board_state import BoardState
from sudoku_core.play.game import Game, replay
from sudoku_core.play.hints import first_step
from sudoku_core.play.protocols import Entry, Feedback
from sudoku_core.play.view import squares_of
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
    moves.DrawLine: "Draw a line",
    moves.DrawCross: "Draw a cross",
    moves.OutsideHelp: "Look at the puzzle outside the game",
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

    @property
    def summary(self) -> tuple[str, ...]:
        """The review in a few sentences."""
        counts = f"{counted(len(self.mistakes), 'mistake')} and {counted(self.hints, 'hint')}"
        lines = [f"Solved in {format_time(self.frames[-1].seconds)}, with {counts}."]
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
    boards: list[BoardState] = []
    first_right: dict[Cell, int] = {}  # the frame in which each cell first held its answer
    for turn, state in replay(game):
        wrong = dict.fromkeys(state.board.mistakes(puzzle), Mark.WRONG)
        squares = squares_of(state.board, Feedback(wrong))
        for square, given in zip(squares, puzzle.givens.cells, strict=True):
            if square.digit and not square.mark and not given:
                first_right.setdefault(square.cell, len(frames))
        at, text = (turn.at, _described(turn.move)) if turn else (0.0, "The start")
        frames.append(Frame(at, text, squares, state.last))
        boards.append(state.board)

    spans = list(pairwise([0, *first_right.values()]))
    waits = [frames[end].seconds - frames[start].seconds for start, end in spans]
    long = max(_STALL_SECONDS, _STALL_TIMES_MEAN * game.seconds / max(1, len(waits)))
    stalls = tuple(
        Stall(start, frames[start].seconds, wait, step)
        for (start, _), wait in zip(spans, waits, strict=True)
        if wait >= long and puzzle.is_proven and (step := first_step(puzzle, boards[start]))
    )
    return Review(
        frames=tuple(frames),
        waits=tuple(zip(first_right, waits, strict=True)),
        mistakes=game.sheet().wrong,
        stalls=stalls,
        hints=sum(_asks_for_help(turn.move) for turn in game.log),
    )


def _asks_for_help(move: moves.Move) -> bool:
    first_stage = isinstance(move, moves.Hinted) and move.stage == 1
    return first_stage or isinstance(move, moves.Shown | moves.FillSingles | moves.Reveal)


def _described(move: moves.Move) -> str:
    match move:
        case moves.Enter(cell, digit):
            return f"{digit} in {cell}"
        case moves.Note(cells, note) | moves.CornerNote(cells, note):
            return f"Note {note} in {listed(cells)}"
        case moves.Letter(cells, letter):
            return f"Note {letter} in {listed(cells)}"
        case moves.Colour(cells) | moves.AddColour(cells):
            return f"Colour {listed(cells)}"
        case moves.Erase(cells) | moves.Check(cells):
            return f"{type(move).__name__} {listed(cells) or 'the puzzle'}"
        case moves.Reveal(cell):
            return f"Reveal {cell}"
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
