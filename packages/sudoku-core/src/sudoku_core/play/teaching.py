"""What a game teaches: hints from the player's own position, a win's review, and practice."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise

import attrs

from sudoku_core import generating, logic
from sudoku_core.board.cell import Cell
from sudoku_core.errors import MoveError
from sudoku_core.play import moves
from sudoku_core.play.board_state import BoardState, noted_candidates
from sudoku_core.play.game import Game, State
from sudoku_core.play.moves import WRONG_ENTRY, WRONG_NOTES, Hinted
from sudoku_core.play.protocols import Entry
from sudoku_core.play.view import Hint, Mark, Square, square_of
from sudoku_core.puzzle import Puzzle
from sudoku_core.text import counted, format_time, listed, printable

Stages = tuple[tuple[Hint, Hinted], ...]
"""The stages of a hint, each with the move that logs it."""
# A result comes with the board that it is for, since the player may move during a search.
Advice = tuple[BoardState, Stages]
Outlook = tuple[BoardState, tuple[logic.Step, ...]]

NOT_UNDERSTOOD = "some of this puzzle's rules are not understood, so it has no hints"
_NOTHING_IN_FOG = "No step was found among the clues that are wholly clear of the fog"
# A stall is a wait of at least this many seconds, and of this many times the game's mean wait.
_STALL_SECONDS = 20
_STALL_TIMES_MEAN = 2.5
_STALLS_IN_SUMMARY = 3


def advise(puzzle: Puzzle, board: BoardState) -> Advice:
    """Point out a mistake if there is one, or else the way to the next digit."""
    if not puzzle.is_proven:
        other = "; you can check or reveal a cell" if puzzle.has_solution else ""
        raise MoveError(NOT_UNDERSTOOD + other)
    grid, cells = board.grid, puzzle.shape.cells
    if wrong := board.mistakes(puzzle):
        cell = wrong[0]
        return _pointing(
            board,
            Hinted(3, WRONG_ENTRY, [cell], digits=[(cell, 0)]),
            "One of your entries in {house} is wrong.",
            f"The {grid[cell]} in {cell} is wrong: the puzzle cannot be finished with it.",
            f"The {grid[cell]} in {cell} is erased.",
        )
    for index, digits in noted_candidates(board.cells).items():
        if puzzle.solution[cell := cells[index]] not in digits:
            left = grid.candidates(*cell) - board.cells[index].ruled_out
            return _pointing(
                board,
                Hinted(3, WRONG_NOTES, [cell], notes=[(cell, digit) for digit in sorted(left)]),
                "Check your notes in {house}.",
                f"Your notes in {cell} leave out its answer.",
                f"{cell} now notes every digit that could still go there.",
            )
    if step := first_step(puzzle, board):
        return _taking(board, step)
    # The cell that is told with no proof is chosen by what is in sight, so it tells no more.
    empty = (cell for cell in cells if not grid[cell])
    cell = min(empty, key=lambda cell: (cell in board.fog, len(grid.candidates(*cell))))
    return _pointing(
        board,
        Hinted(3, "told", [cell], digits=[(cell, puzzle.solution[cell])]),
        _NOTHING_IN_FOG + ". Try {house}, or ask again to be told a digit there.",
        f"In the solution, {cell} is {puzzle.solution[cell]}.",
        "It is entered.",
    )


def look_ahead(puzzle: Puzzle, board: BoardState, whole: bool) -> Outlook:
    """Find the `whole` path to the end, or else the open steps, from what the player has right."""
    position = _sound_position(puzzle, board)
    if whole:
        return board, logic.explain(position, friendly=True)
    return board, logic.open_steps(position, unique=True, solution=puzzle.solution)


def first_step(puzzle: Puzzle, board: BoardState) -> logic.Step | None:
    """Return the step to take from what the player has right, or None if fog hides every one."""
    position = _sound_position(puzzle, board)
    if board.fog:  # only the rules in sight count, and they leave many solutions
        from sudoku_core.logic.explaining import provable_step

        return provable_step(position)
    return logic.next_step(position, unique=True, solution=puzzle.solution)


def _sound_position(puzzle: Puzzle, board: BoardState) -> logic.Board:
    """Return what the player has right: the digits, and the candidates that are left."""
    shape, noted, right, gone = puzzle.shape, noted_candidates(board.cells), [], []
    for index, (own, answer) in enumerate(zip(board.cells, puzzle.solution.cells, strict=True)):
        right.append(answer if own.digit == answer else 0)
        unnoted = set(shape.digits) - noted[index] if answer in noted.get(index, ()) else set()
        gone += [logic.Candidate(*shape.cells[index], digit) for digit in own.ruled_out | unnoted]
    return logic.Board.from_grid(board.givens.with_cells(right)).without(gone)


def _pointing(board: BoardState, mend: Hinted, where: str, why: str, done: str) -> Advice:
    """Point at a cell's box, region or column, then at the cell, and then `mend` it."""
    house = board.givens.shape.houses_of(*mend.cells[0])[-1]
    return board, (
        (Hint(1, where.format(house=house), (house,)), Hinted(1, mend.technique)),
        (Hint(2, why, cells=mend.cells), Hinted(2, mend.technique, mend.cells)),
        (Hint(3, f"{why} {done}", cells=mend.cells), mend),
    )


def _taking(board: BoardState, step: logic.Step) -> Advice:
    # The board remembers the eliminations apart from the notes. The next hint starts from them,
    # so a player who keeps few notes or none is never shown the same step twice.
    placed = [(placement.cell, placement.digit) for placement in step.placements]
    gone = [(candidate.cell, candidate.digit) for candidate in step.eliminations]
    told = Hinted(2, step.technique, [cell for cell, _ in placed])
    move = Hinted(3, step.technique, digits=placed, eliminations=gone)
    return board, (
        (Hint(1, step.where, step.houses), Hinted(1, step.technique)),
        (Hint(2, step.reason, step.houses, step.cells, step), told),
        (Hint(3, step.text, step.houses, step.cells, step), move),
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
    step: logic.Step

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
    puzzle, frames, boards = game.puzzle, list[Frame](), list[BoardState]()
    cells, squares = puzzle.shape.cells, dict[Cell, Square]()
    first_right: dict[Cell, int] = {}  # the frame in which each cell first held its answer
    told = [(0.0, "The start"), *((turn.at, _described(turn.move)) for turn in game.log)]
    states = accumulate(game.log, State.after, initial=State(puzzle))
    for (at, text), state in zip(told, states, strict=True):
        board = state.board
        is_alike = boards and boards[-1].fog == board.fog  # so the frames share most squares
        for index, own in enumerate(board.cells):
            if not (is_alike and own is boards[-1].cells[index]):
                cell, is_right = cells[index], own.digit == puzzle.solution.cells[index]
                mark = Mark.WRONG if own.digit and not is_right else None
                is_given = board.givens.cells[index] > 0
                squares[cell] = square_of(cell, own, is_given, cell in board.fog, mark, ())
                if is_right and not puzzle.givens[cell]:
                    first_right.setdefault(cell, len(frames))
        frames.append(Frame(at, text, tuple(squares.values()), state.last))
        boards.append(board)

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
    first_stage = isinstance(move, Hinted) and move.stage == 1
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
    step: logic.Step


@attrs.frozen
class Exercise:
    """A position, `step.board`, in which `step` is the simplest way on."""

    puzzle: Puzzle = attrs.field(repr=False)
    step: logic.Step

    @classmethod
    def of(cls, technique: str, seed: int | None = None) -> Exercise:
        """Make an exercise for one of `sudoku_core.generating.techniques()`."""
        return cls(*generating.practice_step(technique, seed))

    @property
    def task(self) -> str:
        """What the player is to do."""
        goal = "the digit that it places" if self.step.placements else "a candidate that it removes"
        return f"{self.step.title}: find {goal}."

    def judge(self, answer: Iterable[tuple[int, int, int]]) -> Judgement:
        """Judge `(row, col, digit)` candidates: ones to place if the step places, else to remove.

        Any use of the technique that is open counts, and so does a part of its conclusion.
        """
        unproven = {logic.Candidate(*candidate) for candidate in answer}
        places = bool(self.step.placements)
        if not unproven:
            text = f"Choose a candidate to {'place' if places else 'remove'} first."
            return Judgement(False, text, self.step)
        for row, col, digit in sorted(unproven):
            if (self.puzzle.solution[row, col] == digit) != places:
                cell = Cell(row, col)
                text = f"{cell} is not {digit}." if places else f"The {digit} in {cell} must stay."
                return Judgement(False, text, self.step)

        others = logic.find_steps(self.step.board, self.step.technique, unique=True)
        for step in chain([self.step], others):
            unproven -= set(step.placements if places else step.eliminations)
            if not unproven:
                return Judgement(True, f"Right. {step.text}", step)
        row, col, digit = min(unproven)
        claim = f"{Cell(row, col)} is {'' if places else 'not '}{digit}"
        return Judgement(False, f"It is true that {claim}, but not by this technique.", self.step)
