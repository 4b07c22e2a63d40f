"""Getting better: the review of a won game, and practice at one technique."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import Mark, Square
from sudoku_core.errors import MoveError
from sudoku_core.logic import TECHNIQUES, Candidate, Step, find_steps
from sudoku_core.play import moves
from sudoku_core.play.game import Game
from sudoku_core.play.hints import first_step
from sudoku_core.play.protocols import Entry, Feedback
from sudoku_core.play.state import State
from sudoku_core.play.view import squares_of
from sudoku_core.puzzle import Puzzle
from sudoku_core.text import counted, format_time, listed, printable

# A stall is a wait of at least this many seconds, and of this many times the game's mean wait.
_STALL_SECONDS = 20
_STALL_TIMES_MEAN = 2.5
_STALLS_IN_SUMMARY = 3
_WORDS = (
    "A cell's candidates are the digits that could still go there. "
    "A line is a row or a column, and a house is a line or a box."
)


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
    puzzle, frames, boards = game.puzzle, list[Frame](), []
    first_right: dict[Cell, int] = {}  # the frame in which each cell first held its answer
    told = [(0.0, "The start"), *((turn.at, _described(turn.move)) for turn in game.log)]
    states = accumulate(game.log, State.after, initial=State(puzzle))
    for (at, text), state in zip(told, states, strict=True):
        wrong = dict.fromkeys(state.board.mistakes(puzzle), Mark.WRONG)
        squares = squares_of(state.board, Feedback(wrong))
        for square, given in zip(squares, puzzle.givens.cells, strict=True):
            if square.digit and not square.mark and not given:
                first_right.setdefault(square.cell, len(frames))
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
    hints = sum(_asks_for_help(turn.move) for turn in game.log)
    by_cell = tuple(zip(first_right, waits, strict=True))
    return Review(tuple(frames), by_cell, game.sheet().wrong, stalls, hints)


def _asks_for_help(move: moves.Move) -> bool:
    first_stage = isinstance(move, moves.Hinted) and move.stage == 1
    return first_stage or isinstance(move, moves.Shown | moves.FillSingles | moves.Reveal)


def _described(move: moves.Move) -> str:
    if isinstance(move, moves.Shown):
        return "Show the solving path" if move.whole else "Show the open steps"
    fields = attrs.asdict(move, recurse=False)
    fields["cells"] = listed(fields.get("cells", ())) or "the puzzle"
    return printable(move.words.format(**fields)) or type(move).__name__


@attrs.frozen
class Judgement:
    """Whether an answer is `right`, why, and the step that it matches or should have found."""

    right: bool
    text: str
    step: Step


@attrs.frozen
class Exercise:
    """A position, `step.board`, in which `step` is the simplest way on."""

    puzzle: Puzzle = attrs.field(repr=False)
    step: Step

    @classmethod
    def of(cls, technique: str, seed: int | None = None) -> Exercise:
        """Make an exercise for one of `sudoku_core.generating.techniques()`."""
        from sudoku_core.generating import practice_step  # a review does not wait for these

        return cls(*practice_step(technique, seed))

    @property
    def task(self) -> str:
        """What the player is to do."""
        title = self.step.title
        if self.step.placements:
            return f"{title}: find the digit that it places."
        return f"{title}: find a candidate that it removes."

    @property
    def worked(self) -> tuple[str, ...]:
        """This position as a worked example: the idea, where to look, why, and what to do."""
        step = self.step
        idea = TECHNIQUES[step.technique].summary
        cell = (step.placements or step.eliminations)[0].cell
        words = f"The name {cell} means row {cell.row + 1}, column {cell.col + 1}. {_WORDS}"
        return (f"The idea: {idea}", words, step.where, *step.paragraphs, step.move)

    def judge(self, answer: Iterable[tuple[int, int, int]]) -> Judgement:
        """Judge `(row, col, digit)` candidates: ones to place if the step places, else to remove.

        Any use of the technique that is open counts, and so does a part of its conclusion.
        """
        unproven = {Candidate(*candidate) for candidate in answer}
        places = bool(self.step.placements)
        if not unproven:
            text = f"Choose a candidate to {'place' if places else 'remove'} first."
            return Judgement(False, text, self.step)
        for row, col, digit in sorted(unproven):
            if (self.puzzle.solution[row, col] == digit) != places:
                cell = Cell(row, col)
                text = f"{cell} is not {digit}." if places else f"The {digit} in {cell} must stay."
                return Judgement(False, text, self.step)

        others = find_steps(self.step.board, self.step.technique, unique=True)
        for step in chain([self.step], others):
            unproven -= set(step.placements if places else step.eliminations)
            if not unproven:
                return Judgement(True, f"Right. {step.text}", step)
        row, col, digit = min(unproven)
        claim = f"{Cell(row, col)} is {'' if places else 'not '}{digit}"
        return Judgement(False, f"It is true that {claim}, but not by this technique.", self.step)
