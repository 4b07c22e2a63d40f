"""One game between its opening and its closing: each move is timed, judged and stored."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from sudoku_core.play.feedback import Feedback
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.hints import Advice
from sudoku_core.play.moves import Aside, Lose, Move
from sudoku_core.play.view import View
from sudoku_core.plugins.referee import Referee
from sudoku_core.plugins.viewing import remark, view_of
from sudoku_core.session.stopwatch import Stopwatch
from sudoku_core.storage.autosave import Autosave
from sudoku_core.storage.games import Saved
from sudoku_core.text import printable


class Sitting:
    """Keeps a game, its clock and its stored copy in step. Another window may move in it too."""

    def __init__(self, autosave: Autosave, referee: Referee, clock: Callable[[], float]) -> None:
        self.autosave = autosave
        self.stopwatch = Stopwatch(clock, autosave.saved.seconds)
        self.advice: Advice | None = None  # the hint that is showing, and its stage
        self.stage = 0
        self._referee = referee
        self._remark = ""  # said in place of the feedback, until the next move
        self._set_clock()

    @property
    def game(self) -> Game:
        return self.autosave.saved.game

    def view(self) -> View:
        """Return the game as it shows now. If its strategy ends it, that is stored first."""
        seconds, saved = self.stopwatch.read(), self.autosave.saved
        feedback = self._feedback(seconds)
        if feedback.lost and not (saved.game.lost or saved.game.solved):
            self.commit(Lose(feedback.lost))
            return self.view()
        if self._remark:
            feedback = attrs.evolve(feedback, message=self._remark)
        hint = self.advice.stages[self.stage - 1][0] if self.advice else None
        view = view_of(saved.game, self._referee, seconds, feedback, hint)
        return attrs.evolve(
            view, title=printable(saved.title), difficulty=saved.difficulty, attempt=saved.attempt
        )

    def play(self, *moves: Move) -> None:
        """Make moves, on top of another window's if it moved first."""
        while not self.commit(*moves):
            pass

    def commit(self, *moves: Move) -> bool:
        """Make and store moves. If another window moved first, take its game and say False."""
        seconds = self.stopwatch.read()
        game = before = self.game
        # Time may have run out since the last view, and a move after that must not save the game.
        if not (game.lost or game.solved) and (reason := self._feedback(seconds).lost):
            game = game.play(Lose(reason), seconds)
        for move in moves:
            game = game.play(move, seconds)
        if game is before:
            return True
        if game.solved:
            scoring, score = self._referee.score(game.scoring, game.sheet())
            game = attrs.evolve(game, scoring=scoring, final_score=score)
        stored = self.autosave.commit(attrs.evolve(self.autosave.saved, game=game, seconds=seconds))
        self._remark = remark(before, game) if stored else ""
        if not (stored and all(isinstance(move, Aside) for move in moves)):
            self.advice = None
        self._set_clock()
        return stored

    def amend(self, saved: Saved) -> None:
        """Store a change that is no move. It is dropped if another window has moved first."""
        self.autosave.commit(attrs.evolve(saved, seconds=self.stopwatch.read()))
        self._set_clock()

    def keep_clock(self) -> None:
        """Store the clock, and take in other windows' moves."""
        if self.autosave.keep_clock(self.stopwatch.read()):
            self.advice, self._remark = None, ""
            self._set_clock()

    def _feedback(self, seconds: float) -> Feedback:
        if self.game.paused:
            return Feedback()
        return self._referee.assess(state_of(self.game).mode.name, self.game.position(seconds))

    def _set_clock(self) -> None:
        if self.game.solved or self.game.paused:
            self.stopwatch.stop(at=self.game.seconds)
        else:
            self.stopwatch.run(at_least=self.autosave.saved.seconds)
