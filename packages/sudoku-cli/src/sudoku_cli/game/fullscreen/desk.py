"""The game in front of the player: its view, the selection, the pen, and the work in hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from functools import partial

from sudoku_cli.game.lobby import Lobby
from sudoku_core import Cell, Puzzle, Session, SudokuError, rate, sentence
from sudoku_core.play import Erase, Move, Pause, Pen, Resume, Review, View, review
from sudoku_core.session import Workers


class Task(StrEnum):
    """Slow work, by what is said while it runs. A new task replaces one of its kind."""

    PUZZLE = "Making a puzzle… Esc cancels."
    HINT = "Looking for a hint… Esc cancels."
    REVIEW = "Reviewing the game…"
    RATING = ""


class Desk:
    """Turns the player's actions into session commands. It knows nothing of Textual.

    `remarks` and `warnings` are shown until the next move. `all_warnings` are kept for the end.
    """

    view: View
    cursor: Cell
    selected: frozenset[Cell]

    def __init__(self, lobby: Lobby, session: Session, remarks: Sequence[str] = ()) -> None:
        self.lobby = lobby
        self.pen = Pen.DIGIT
        self.warnings: list[str] = []
        self.all_warnings: list[str] = []
        self._workers = Workers()
        self._take_up(session)
        self.remarks = list(remarks)

    @property
    def busy(self) -> list[str]:
        """What the player is waiting for."""
        return [task for task in self._workers.busy if task]

    def select(self, cell: Cell, extend: bool = False) -> None:
        self.cursor = cell
        self.selected = self.selected | {cell} if extend else frozenset({cell})

    def step(self, down: int, right: int, extend: bool = False) -> None:
        size = self.view.shape.size
        self.select(Cell((self.cursor.row + down) % size, (self.cursor.col + right) % size), extend)

    def take_pen(self, pen: Pen) -> None:
        """Change to a pen, or back to digits if it is in hand."""
        self.pen = Pen.DIGIT if pen == self.pen else pen

    def next_pen(self) -> None:
        pens = list(Pen)
        self.pen = pens[(pens.index(self.pen) + 1) % len(pens)]

    def write(self, number: int) -> None:
        self.play(self.pen.write(self.selected, number, tidy=self.lobby.choices.tidy_notes))

    def erase(self) -> None:
        self.play(Erase(self.selected))

    def play(self, move: Move) -> None:
        with self._acting():
            self.session.play(move)
            self._workers.cancel(Task.HINT)

    def set_paused(self, paused: bool) -> None:
        if not self.view.solved and paused != self.view.paused:
            self._workers.cancel(Task.HINT)
            with self._reporting():
                self.session.play(Pause() if paused else Resume())

    def hint(self) -> None:
        with self._acting():
            if (search := self.session.hint_search()) is None:
                self.session.hint()
            elif Task.HINT not in self._workers.busy:
                self._workers.start(Task.HINT, search, self.session.hint)

    def escape(self) -> None:
        """Give up what is being waited for, and go back to one cell and to digits."""
        self._workers.cancel(Task.PUZZLE, Task.HINT)
        self.select(self.cursor)
        self.pen, self.remarks, self.warnings = Pen.DIGIT, [], []

    def choose_feedback(self, name: str) -> None:
        with self._acting():
            self.lobby.remember(feedback=name)
            if not self.view.solved:
                self.session.choose_feedback(name)

    def choose_scoring(self, name: str) -> None:
        """Choose for later games, and for this one if nothing has been done in it."""
        with self._acting():
            self.lobby.remember(scoring=name)
            if not self.view.solved:
                self.session.choose_scoring(name)

    def new_game(self, size: int, difficulty: str) -> None:
        with self._acting():
            self.lobby.remember(size=size, difficulty=difficulty)
            self._open_when_made(self.lobby.recipe(difficulty=difficulty), self.lobby.begin)

    def daily(self) -> None:
        with self._acting():
            make, title = self.lobby.todays()
            self._open_when_made(make, partial(self.lobby.go_on, title=title))

    def resume(self, game_id: int) -> None:
        with self._acting():
            self._switch(partial(self.lobby.resume, game_id))

    def restart(self) -> None:
        with self._acting():
            self.session.restart()
            self._workers.cancel(*Task)
            self._take_up(self.session)

    def tick(self) -> None:
        self._show(self.session.tick())

    def collect(self) -> bool:
        """Take in the work that is done, and say whether there was any."""
        try:
            if not self._workers.collect():
                return False
        except SudokuError as error:
            self.remarks = [sentence(error)]
        self._show(self.session.view())
        return True

    def close(self) -> None:
        self.session.close()
        self._workers.close()

    def _open_when_made(
        self, make: Callable[[], Puzzle], open_game: Callable[[Puzzle], Session]
    ) -> None:
        self._workers.start(
            Task.PUZZLE, make, lambda puzzle: self._switch(partial(open_game, puzzle))
        )

    def _switch(self, open_game: Callable[[], Session]) -> None:
        self.session.close()
        session = open_game()
        self._workers.cancel(*Task)
        self._take_up(session)

    def _take_up(self, session: Session) -> None:
        self.session, self.remarks = session, []
        self.review: Review | None = None
        self._reviewing = False
        self._show(session.view())
        blanks = (square.cell for square in self.view.squares if not square.digit)
        self.cursor = next(blanks, Cell(0, 0))
        self.selected = frozenset({self.cursor})
        if self.view.difficulty is None:
            self._workers.start(Task.RATING, partial(rate, session.game.puzzle), session.set_rating)

    def _show(self, view: View) -> None:
        self.view = view
        warnings = self.lobby.take_warnings(self.session)
        self.warnings += warnings
        self.all_warnings += warnings
        if view.solved and not self._reviewing:
            self._reviewing = True
            self._workers.start(Task.REVIEW, partial(review, self.session.game), self._keep_review)

    def _keep_review(self, found: Review) -> None:
        self.review = self.session.review(found)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        self.remarks, self.warnings = [], []
        with self._reporting():
            yield

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Turn a refusal into a remark, and take the view that results."""
        try:
            yield
        except SudokuError as error:
            self.remarks = [sentence(error)]
        self._show(self.session.view())
