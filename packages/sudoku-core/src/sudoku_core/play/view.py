"""What a frontend draws. A view holds nothing that the player may not know."""

from __future__ import annotations

import re
from functools import lru_cache

import attrs

from sudoku_core.board.cell import Cell, as_cell
from sudoku_core.board.shape import Shape
from sudoku_core.board.squares import Square as Square
from sudoku_core.grid import Grid
from sudoku_core.play.feedback import Feedback, Mark
from sudoku_core.play.hints import Hint
from sudoku_core.play.scoring import Score
from sudoku_core.play.setting import Value
from sudoku_core.play.turns.ledger import CLASH_SECONDS, TYPO_SECONDS
from sudoku_core.play.work import Work, Writing, noted_candidates

_CELL = re.compile(r"\br[0-9]{1,2}c[0-9]{1,2}\b")
_NoteMarks = tuple[tuple[int, Mark], ...]


@attrs.frozen(kw_only=True)
class View:
    """A game as the player sees it. While it is paused, every square is blank.

    `score` is None under a policy that keeps none, and `provisional` while it rests on entries
    whose correctness is hidden. `difficulty` is None until the puzzle is rated. Only a puzzle's
    first `attempt` ranks. `feedback` and `scoring` are names for programs, and each has a title for
    people. `status` stands beside the clock, and `loss` says why the game was lost, if it was.
    """

    shape: Shape
    squares: tuple[Square, ...]
    message: str
    hint: Hint | None
    feedback: str
    feedback_description: str
    scoring: str
    score: Score | None
    provisional: bool
    seconds: float
    paused: bool
    solved: bool
    can_undo: bool
    can_redo: bool
    title: str
    difficulty: str | None
    attempt: int
    status: str = ""
    loss: str = ""
    checkpoints: int = 0
    helped: bool = False
    settings: tuple[tuple[str, Value], ...] = ()
    # These follow from the plugins' names and the puzzle.
    feedback_title: str = attrs.field(default="", eq=False)
    scoring_title: str = attrs.field(default="", eq=False)
    scoring_description: str = attrs.field(default="", eq=False)
    par_seconds: float = attrs.field(default=0.0, eq=False)

    def __getitem__(self, cell: tuple[int, int]) -> Square:
        return self.squares[self.shape.index(*cell)]

    __iter__ = None

    @property
    def kind(self) -> str:
        """The puzzle's level, size and variant, such as `Easy 9x9` or `Hard 9x9 killer`."""
        return f"{self.difficulty or ''} {self.shape} {self.shape.variant}".strip().capitalize()

    @property
    def lost(self) -> bool:
        """Whether the game was lost. Play can go on, but solving it is no win."""
        return bool(self.loss)

    @property
    def grid(self) -> Grid:
        """The digits on the board."""
        return Grid([square.digit for square in self.squares], self.shape)

    @property
    def givens(self) -> Grid:
        """The givens on the board."""
        return Grid([square.digit if square.given else 0 for square in self.squares], self.shape)

    @property
    def remaining(self) -> dict[int, int]:
        """How many more of each digit the board takes, counting right and wrong entries alike."""
        digits = [square.digit for square in self.squares]
        return {digit: max(0, self.shape.size - digits.count(digit)) for digit in self.shape.digits}

    @property
    def candidates(self) -> dict[Cell, frozenset[int]]:
        """By empty cell: the digits that the rules, the hints and any complete notes leave it."""
        grid, noted = self.grid, noted_candidates(self.squares)
        everything = frozenset(self.shape.digits)
        return {
            square.cell: (grid.candidates(*square.cell) & noted.get(index, everything))
            - square.ruled_out
            for index, square in enumerate(self.squares)
            if not square.digit and not self.paused
        }

    @property
    def named(self) -> frozenset[Cell]:
        """The cells that the message and the hint name."""
        text = f"{self.message} {self.hint.text if self.hint else ''}"
        return frozenset(map(as_cell, _CELL.findall(text))).intersection(self.shape.cells)

    @property
    def score_text(self) -> str:
        """The score in a few words: what was earned, then any costs."""
        if not self.score:
            return ""
        costs = f", {self.score.costs:,} in costs" if self.score.costs else ""
        return f"{self.score.earned:,} earned{costs}"

    @property
    def score_help(self) -> tuple[str, ...]:
        """The score in words: the policy, each part, the total, and the rules of every game."""
        policy = f"{self.scoring_title}: {self.scoring_description}".rstrip(": ")
        if not self.score:
            return (policy,)
        parts = (f"{points:+,} for {name}" for name, points in self.score.parts)
        total = f"That makes {self.score.total:,}{'' if self.solved else ' so far'}."
        if self.provisional:
            total += " An entry counts as right until the game shows otherwise, so this may change."
        rules = (
            f"One slip in each cell is free if you take it back at once: within {TYPO_SECONDS:g} "
            f"seconds, or {CLASH_SECONDS:g} for a clash, and before you are told anything hidden. "
            "A cell earns nothing if a help fills it, or if a list of steps gives it away."
        )
        return (policy, *parts, total, rules)


def squares_of(work: Work, feedback: Feedback) -> tuple[Square, ...]:
    """Return a board as it shows, with a strategy's marks."""
    marks = dict(feedback.marks)
    note_marks: dict[Cell, _NoteMarks] = {}
    for (cell, digit), mark in feedback.notes:
        note_marks[cell] = (*note_marks.get(cell, ()), (digit, mark))
    cells = zip(work.givens.shape.cells, work.cells, work.givens.cells, strict=True)
    return tuple(
        square_of(cell, writing, bool(given), marks.get(cell), note_marks.get(cell, ()))
        for cell, writing, given in cells
    )


@lru_cache(maxsize=1024)  # a move changes few cells
def square_of(
    cell: Cell, writing: Writing, given: bool, mark: Mark | None, note_marks: _NoteMarks
) -> Square:
    """Return a cell as it shows: a digit covers the notes under it."""
    if writing.digit:
        return Square(cell, writing.digit, given, colour=writing.colour, mark=mark)
    noted = writing.noted
    return Square(
        cell,
        notes=writing.notes,
        centre=writing.centre,
        colour=writing.colour,
        mark=mark,
        note_marks=tuple(pair for pair in note_marks if pair[0] in noted),
        note_colours=tuple(pair for pair in writing.note_colours if pair[0] in noted),
        ruled_out=writing.ruled_out - noted,
        filled=writing.filled,
    )
