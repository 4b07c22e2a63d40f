"""What a frontend draws. A view holds nothing that the player may not know."""

from __future__ import annotations

import re
from functools import lru_cache

import attrs

from sudoku_core import logic
from sudoku_core.board.cell import Cell, as_cell
from sudoku_core.board.shape import House, Shape
from sudoku_core.board.squares import COLOURS as COLOURS
from sudoku_core.board.squares import Mark as Mark
from sudoku_core.board.squares import PenCross, PenLine
from sudoku_core.board.squares import Square as Square
from sudoku_core.grid import Grid
from sudoku_core.play import moves
from sudoku_core.play.board_state import BoardState, CellState, noted_candidates
from sudoku_core.play.game import CLASH_SECONDS, TYPO_SECONDS, Game
from sudoku_core.play.protocols import Feedback, NamedValues, Score
from sudoku_core.text import counted, listed, printable

SOLVED = "Solved!"
NOT_SOLVED = "The grid is full, but not solved. Keep looking."

_CELL = re.compile(r"\br[0-9]{1,2}c[0-9]{1,2}\b")
_NoteMarks = tuple[tuple[int, Mark], ...]


@attrs.frozen
class Hint:
    """One stage of a hint, with only what that stage shows.

    Stage 1 says where to look. Stage 2 says why, and has the `step` to draw, unless it points
    at a mistake or fog hides the proof. Stage 3 has made the move, and still says why.
    """

    stage: int
    text: str
    houses: tuple[House, ...] = ()
    cells: tuple[Cell, ...] = ()
    step: logic.Step | None = None


@attrs.frozen(kw_only=True)
class View:
    """A game as the player sees it. While it is paused, every square is blank.

    `score` is None under a policy that keeps none, and `provisional` while it rests on entries
    whose correctness is hidden. `difficulty` is None until the puzzle is rated. Only a puzzle's
    first `attempt` ranks. `feedback` and `scoring` are names for programs, and each has a title for
    people. `status` stands beside the clock, and `loss` says why the game was lost, if it was.
    `moved` says that the player has done more than look. `lines` and `crosses` are the pen's.
    `unchecked` is a sentence on what the game cannot check in this puzzle, if there is anything.
    """

    shape: Shape
    squares: tuple[Square, ...]
    message: str
    hint: Hint | None = None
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
    title: str = ""
    difficulty: str | None = None
    attempt: int = 1
    status: str = ""
    loss: str = ""
    checkpoints: int = 0
    helped: bool = False
    settings: NamedValues = ()
    feedback_title: str = ""
    scoring_title: str = ""
    scoring_description: str = ""
    par_seconds: float = 0.0
    moved: bool = False
    can_hint: bool = True
    unchecked: str = ""
    fog: frozenset[Cell] = frozenset()
    lines: tuple[PenLine, ...] = ()
    crosses: tuple[PenCross, ...] = ()

    def __getitem__(self, cell: tuple[int, int]) -> Square:
        return self.squares[self.shape.index(*cell)]

    __iter__ = None

    @property
    def kind(self) -> str:
        """The puzzle's level, size and variant, such as `Easy 9x9` or `Hard 9x9 killer`."""
        return kind_words(self.difficulty, self.shape, self.shape.variant)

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
        """How many more of each digit the board takes, without entries that are marked as bad."""
        bad = (Mark.WRONG, Mark.CONFLICT)
        digits = [square.digit for square in self.squares if square.given or square.mark not in bad]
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
        """The score as one number, or "" if there is none. `score_help` has its parts."""
        return f"{self.score.total:,}" if self.score else ""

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
            "So are unmarked guesses that a checkpoint takes back. "
            "A cell earns nothing if a help fills it or tells its digit."
        )
        return (policy, *parts, total, rules)


def kind_words(difficulty: str | None, shape: Shape, variant: str) -> str:
    """Return a level, a size and a variant in words, such as `Hard 9x9 killer`."""
    if variant:
        from sudoku_core.rules import variant_words  # a classic game starts without the rules

        variant = variant_words(variant)
    return printable(f"{difficulty or ''} {shape} {variant}".strip().capitalize())


def squares_of(board: BoardState, feedback: Feedback) -> tuple[Square, ...]:
    """Return a board as it shows, with a strategy's marks."""
    marks, note_marks = dict(feedback.marks), dict[Cell, _NoteMarks]()
    for (cell, digit), mark in feedback.notes:
        note_marks[cell] = (*note_marks.get(cell, ()), (digit, mark))
    cells, givens, fog = board.givens.shape.cells, board.givens.cells, board.fog
    return tuple(
        square_of(cell, own, given > 0, cell in fog, marks.get(cell), note_marks.get(cell, ()))
        for cell, own, given in zip(cells, board.cells, givens, strict=True)
    )


@lru_cache(maxsize=1024)  # a move changes few cells
def square_of(
    cell: Cell, own: CellState, given: bool, fogged: bool, mark: Mark | None, note_marks: _NoteMarks
) -> Square:
    if own.digit:  # it covers the notes under it
        own = CellState(own.digit, colours=own.colours)
    return Square(
        cell,
        own.digit,
        given,
        notes=own.notes,
        centre=own.centre,
        corner=own.corner,
        letters="".join(sorted(own.letters)),
        colour=min(own.colours, default=0),
        colours=tuple(sorted(own.colours)),
        mark=mark,
        note_marks=tuple(pair for pair in note_marks if pair[0] in own.noted),
        note_colours=tuple(pair for pair in own.note_colours if pair[0] in own.noted),
        ruled_out=own.ruled_out - own.noted,
        filled=own.filled,
        fogged=fogged,
    )


# What the game itself says, whatever its strategy


def corrected(feedback: Feedback, game: Game) -> Feedback:
    """Return a strategy's feedback, held to what the game knows."""
    state, grid = game.state, game.grid
    marks, notes, message = dict(feedback.marks), feedback.notes, feedback.message
    if state.reveals != state.mode.reveals:
        marks, notes, message = {}, (), ""
    for cell, digit in state.checked:
        if grid[cell] == digit:
            marks[cell] = Mark.RIGHT if state.is_right(cell, digit) else Mark.WRONG
    # A strategy goes by the rules that it can see, and those may not be all.
    if grid.is_full() and (state.board.fog or not game.puzzle.is_proven):
        message = _full_grid_words(game) or message
    if game.solved and game.lost:
        message = "Solved, but the game was lost before, so it does not count as a win."
    return attrs.evolve(feedback, marks=marks, notes=notes, message=message)


def remark(before: Game, after: Game, move: moves.Move | None) -> str:
    """Return what to say in place of the feedback, after a move whose effect needs words."""
    if after.lost and not before.lost:
        return f"{printable(after.state.loss)} You can play on, but it will not count as a win."
    match move:
        case moves.Rewind():
            return "No mistakes so far." if after is before else "Back to before the first mistake."
        case moves.Checkpoint():
            return f"Checkpoint {len(after.state.checkpoints)} is set."
        case moves.BackToCheckpoint():
            return f"Back at checkpoint {len(after.state.checkpoints)}."
        case moves.FillSingles() if not after.grid.is_full():
            cells = counted(after.grid.filled - before.grid.filled, "cell")
            return f"Filled {cells} that had only one choice."
        case moves.Reveal(cell) if not after.grid.is_full():
            return f"{cell} is {after.grid[cell]}."
        case moves.Check(cells):
            return _check_words(after, cells or after.grid.shape.cells)
    return ""


def _check_words(game: Game, cells: tuple[Cell, ...]) -> str:
    grid, givens = game.grid, game.state.board.givens
    entries = [cell for cell in cells if grid[cell] and not givens[cell]]
    wrong = [cell for cell in entries if grid[cell] != game.puzzle.solution[cell]]
    if len(wrong) == 1 or len(entries) == 1:
        cell = (wrong or entries)[0]
        return f"The {grid[cell]} in {cell} is {'wrong' if wrong else 'right'}."
    if wrong:
        return f"{len(wrong)} of the {len(entries)} entries are wrong."
    return f"All {len(entries)} entries are right." if entries else "There is no entry to check."


def unchecked_words(game: Game) -> str:
    puzzle = game.puzzle
    if puzzle.is_proven:
        return ""
    if not game.state.rules_hold:
        return "This puzzle bends the usual rules, so no clashes are shown. Its solution is known."
    unread = f"The game cannot check this puzzle's {listed(puzzle.shape.unread or ['own rules'])}"
    if puzzle.has_solution:
        return f"{unread} as you go, but it knows the setter's solution."
    return f"{unread}, and the setter gave no solution."


def _full_grid_words(game: Game) -> str:
    if game.solved:
        return SOLVED
    if game.state.rules_hold and not game.grid.is_valid():
        return ""
    if game.puzzle.has_solution:
        return NOT_SOLVED
    shape = game.grid.shape
    checked = listed(dict.fromkeys(house.kind for house in shape.houses), "or")
    more = " or breaks a rule that was read" if shape.constraints else ""
    return f"The grid is full, and no digit repeats in a {checked}{more}. {unchecked_words(game)}"
