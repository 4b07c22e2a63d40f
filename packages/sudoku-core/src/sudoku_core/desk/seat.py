"""The game in front of the player, the ways to another, and the work that goes on behind it."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from typing import Any

import attrs

from sudoku_core.errors import MoveError, SudokuError
from sudoku_core.generating import difficulties
from sudoku_core.logic import rate
from sudoku_core.play import Pause, Resume, Review, View, review
from sudoku_core.puzzle import Puzzle
from sudoku_core.session import Lobby, Result, Session, Workers
from sudoku_core.storage import Summary
from sudoku_core.text import sentence


class Task(StrEnum):
    """Slow work, by what is said while it runs. A new task replaces one of its kind."""

    PUZZLE = "Making a puzzle…"
    HINT = "Looking for a hint…"
    STEPS = "Working out the steps…"
    REVIEW = "Reviewing the game…"
    RATING = ""


class Seat:
    """The half of a `Desk` that holds a session and keeps its view, rating and review current.

    A refusal never raises: it becomes one of the `remarks`, which last until the next action.
    `warnings` last until they are dismissed. `changed` is called whenever there is more to draw.
    """

    view: View

    def __init__(self, lobby: Lobby, workers: Workers | None) -> None:
        self.lobby = lobby
        self.changed: Callable[[], object] = lambda: None
        self.remarks: list[str] = []
        self.warnings: list[str] = []
        self.waiting: list[Summary] = []  # the unfinished games on offer, until the first move
        self.review: Review | None = None
        self.result: Result | None = None
        self._workers = workers or Workers()
        self._session: Session | None = None
        self._fresh: View | None = None  # what a move just gave, which saves making it again
        self._ended = False
        self._away = False  # paused because the board is out of sight, not by the player

    @property
    def empty(self) -> bool:
        """Whether there is no game yet, and so no `view`."""
        return self._session is None

    @property
    def session(self) -> Session:
        """The game in play."""
        if self._session is None:
            raise MoveError("there is no game yet")
        return self._session

    @property
    def busy(self) -> list[Task]:
        """What the player is waiting for."""
        return [task for task in Task if task and task in self._workers.busy]

    def take(self, session: Session, *, offer: bool = False) -> None:
        """Play a session. With `offer`, the unfinished games are offered until its first move."""
        self._workers.cancel(*Task)
        self._session, self.view = session, session.tick()
        self.review = self.result = None
        self._ended = self._away = False
        self.waiting = self.lobby.store.unfinished() if offer else []
        self._clear()
        if self.view.difficulty is None:
            self._start(Task.RATING, partial(rate, session.game.puzzle), session.set_rating)
        self.say()

    def open(self, open_game: Callable[[], Session], *, offer: bool = False) -> None:
        """Leave this game for the one that a call opens."""
        with self._acting():
            if self._session:
                self._session.close()  # first, since the next game may take over this one's clock
            self.take(open_game(), offer=offer)

    def begin(self, puzzle: Puzzle, title: str = "", **how: Any) -> None:
        """Begin a puzzle, with the keywords of `Lobby.begin`, and offer an earlier game of it."""
        begun = [game for game in self.lobby.store.unfinished(puzzle) if game.seconds]
        self.open(partial(self.lobby.begin, puzzle, title, **how))
        if begun and not self.remarks:
            self.waiting = begun[:1]
            self.say("You have begun this puzzle before.")

    def new_game(self, *, offer: bool = False, **recipe: Any) -> None:
        """Make a puzzle in the background, as `Lobby.recipe` describes it, and play it."""
        with self._acting():
            self._make(self.lobby.recipe(**recipe), self.lobby.begin, offer)

    def next_game(self) -> None:
        """Play a new puzzle of this one's size, level and variant, or else of the usual kind."""
        shape, level = self.view.shape, self.view.difficulty
        kinds = tuple(shape.variant.split())
        try:
            alike = level in difficulties(shape.size, kinds)
        except SudokuError:  # a rule that can be read, but not generated
            alike = False
        if alike:
            self.new_game(size=shape.size, difficulty=level, variants=kinds)
        else:
            self.new_game()

    def daily(self, kind: str | None = None, date: datetime.date | None = None) -> None:
        """Play a daily puzzle, by default today's. A solved one opens its result."""
        with self._acting():
            if game := self.lobby.daily_game(kind, date):
                self.resume(game.id)
            else:
                make, title = self.lobby.daily(kind, date)
                self._make(make, partial(self.lobby.go_on, title=title))

    def resume(self, game_id: int | None = None) -> None:
        """Go on with a stored game, by default the latest unfinished one."""
        self.open(partial(self.lobby.resume, game_id))

    def delete(self, game_id: int) -> None:
        """Delete an unfinished game. If it is the one in play, the desk is left `empty`."""
        with self._acting():
            if self._session and self._session.game_id == game_id:
                self._session.close()
                self._workers.cancel(*Task)
                self._session = self.result = None
                self._clear()
            self.lobby.store.delete(game_id)
            self.waiting = [game for game in self.waiting if game.id != game_id]

    def restart(self) -> None:
        """Begin the puzzle again."""
        with self._acting():
            self.session.restart()
            self.take(self.session)

    def set_paused(self, paused: bool) -> None:
        """Stop the clock and hide the board, or go on."""
        if not self.empty and not self.view.solved and paused != self.view.paused:
            self._away = False
            self._workers.cancel(Task.HINT, Task.STEPS)
            with self._reporting():
                self.session.play(Pause() if paused else Resume())

    def set_away(self, away: bool) -> None:
        """Pause while the board is out of sight. A pause of the player's own outlasts it."""
        if away and not self.empty and not self.view.paused:
            self.set_paused(True)
            self._away = True
        elif self._away and not away:
            self.set_paused(False)

    def say(self, *remarks: str) -> None:
        """Tell the player something, until the next action."""
        with self._reporting():
            self.remarks = list(remarks)

    def tick(self) -> None:
        """Keep the clock, about once a second. `changed` is not called for the clock alone."""
        warnings = self.lobby.take_warnings(self._session)
        self.warnings += warnings
        moved = False
        if not self.empty and not self.view.solved:
            before, self.view = self.view, self.session.tick()
            moved = attrs.evolve(self.view, seconds=before.seconds) != before
        if moved or warnings:
            self._refresh()

    def collect(self) -> bool:
        """Take in a job that is done, and say whether there was one."""
        try:
            return self._workers.collect()
        except SudokuError as error:
            self.say(sentence(error))
            return True

    def close(self) -> None:
        """Store the clock, and stop all work."""
        if self._session:
            self._session.close()
        self._workers.close()

    def _clear(self) -> None:
        """Put away what belonged to the game before."""

    def _make(
        self, make: Callable[[], Puzzle], begin: Callable[[Puzzle], Session], offer: bool = False
    ) -> None:
        self._start(Task.PUZZLE, make, lambda made: self.open(partial(begin, made), offer=offer))

    def _start(self, task: Task, call: Callable[[], Any], then: Callable[[Any], object]) -> None:
        def finish(found: object) -> None:
            with self._reporting():
                then(found)

        self._workers.start(task, call, finish)

    def _keep_review(self, found: Review) -> None:
        self.review = self.session.review(found)

    def _refresh(self) -> None:
        fresh, self._fresh = self._fresh, None
        if self._session:
            self.view = fresh or self._session.view()
            if self.view.solved and not self._ended:
                self._ended, self.result = True, self.lobby.result(self._session)
                self._start(Task.REVIEW, partial(review, self._session.game), self._keep_review)
        self.warnings += self.lobby.take_warnings(self._session)
        self.changed()

    @contextmanager
    def _acting(self) -> Iterator[None]:
        self.remarks = []
        with self._reporting():
            yield

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Turn a refusal into a remark, and take the view that results."""
        try:
            yield
        except SudokuError as error:
            self.remarks = [sentence(error)]
        self._refresh()
