"""A game in play, with its clock, its plugins and its autosave."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial

import attrs

from sudoku_core.errors import MoveError, OptionError, StorageError
from sudoku_core.logic import Rating, rate
from sudoku_core.play.feedback import DEFAULT_FEEDBACK, Reveals
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.hints import Advice, advise
from sudoku_core.play.moves import Aside, Hinted, Move, Resume, Rewind
from sudoku_core.play.review import Review, review
from sudoku_core.play.scoring import DEFAULT_SCORING
from sudoku_core.play.view import Square, View, squares_of
from sudoku_core.plugins.discovery import Plugins
from sudoku_core.plugins.referee import Referee
from sudoku_core.puzzle import Puzzle
from sudoku_core.session.stopwatch import Stopwatch
from sudoku_core.storage.autosave import Autosave
from sudoku_core.storage.games import Saved
from sudoku_core.storage.store import Store
from sudoku_core.text import printable

Clock = Callable[[], float]


class Session:
    """Takes the player's moves, stores each, and gives back the `View` to draw.

    Rating a puzzle can take seconds. With `rate_later` the game starts at once, and the caller
    passes the rating to `set_rating` when it has one.
    """

    _advice: Advice | None = None  # the hint that is showing, and its stage
    _stage = 0
    _remark = ""  # said in place of the feedback, until the next move

    def __init__(
        self,
        puzzle: Puzzle,
        *,
        feedback: str = DEFAULT_FEEDBACK,
        scoring: str = DEFAULT_SCORING,
        title: str = "",
        store: Store | None = None,
        plugins: Plugins | None = None,
        clock: Clock = time.monotonic,
        rate_later: bool = False,
    ) -> None:
        if puzzle.givens.is_full():
            raise OptionError("this grid is complete already; there is nothing to play")
        self._equip(store, plugins, clock)
        game = Game(puzzle, scoring=self._plugins.policy(scoring).name)
        saved = Saved(game=game.play(self._referee.mode(feedback)), title=title)
        self._begin(saved if rate_later else _rated(saved, rate(puzzle)))

    @classmethod
    def resume(
        cls,
        store: Store,
        game_id: int | None = None,
        *,
        plugins: Plugins | None = None,
        clock: Clock = time.monotonic,
    ) -> Session:
        """Go on with a stored game, by default the latest unfinished one."""
        if game_id is None:
            if not (unfinished := store.unfinished()):
                raise StorageError("there is no unfinished game to resume")
            game_id = unfinished[0].id
        session = cls.__new__(cls)
        session._equip(store, plugins, clock)
        session._follow(Autosave.load(store, game_id, session._warnings.append))
        if not session.game.solved:
            session._play(session._referee.installed(state_of(session.game).mode))
            session._play(Resume())
        return session

    @property
    def game(self) -> Game:
        """The game so far. It holds the solution, so draw `view()` instead."""
        return self._autosave.saved.game

    def view(self) -> View:
        """Return the game as the player sees it now."""
        saved, game, state = self._autosave.saved, self.game, state_of(self.game)
        sheet, revealing = game.sheet(), state.mode.reveals == Reveals.CORRECTNESS
        score = game.final_score or self._referee.score(game.scoring, sheet)[1]
        if game.paused:
            squares = tuple(Square(cell) for cell in game.puzzle.shape.cells)
            message, hint = "Paused.", None
        else:
            feedback = self._referee.assess(state.mode.name, game.position())
            squares = squares_of(state.work, dict(feedback.marks))
            message = self._remark or printable(feedback.message)
            hint = self._advice.stages[self._stage - 1][0] if self._advice else None
        return View(
            shape=game.puzzle.shape,
            squares=squares,
            message=message,
            hint=None if game.solved else hint,
            feedback=state.mode.name,
            feedback_description=self._referee.description(state.mode.name),
            scoring=game.scoring,
            score=score if score.parts else None,
            provisional=sheet.provisional or not (game.solved or revealing),
            seconds=self._stopwatch.read(),
            paused=game.paused,
            solved=game.solved,
            can_undo=bool(state.past) and not (game.paused or game.solved),
            can_redo=bool(state.future) and not (game.paused or game.solved),
            title=printable(saved.title),
            difficulty=saved.difficulty,
            attempt=saved.attempt,
        )

    def play(self, move: Move) -> View:
        """Make a move, or raise `MoveError`. It is stored before this returns."""
        board = state_of(self.game).work
        self._play(move)
        if isinstance(move, Rewind):
            back = state_of(self.game).work != board
            self._remark = "Back to before the first mistake." if back else "No mistakes so far."
        return self.view()

    def choose_feedback(self, name: str) -> View:
        """Change the feedback strategy. All marks follow the new one."""
        return self.play(self._referee.mode(name))

    def choose_scoring(self, name: str) -> View:
        """Change the scoring policy, or raise `MoveError` once the player has made a move."""
        self._plugins.policy(name)
        while name != self.game.scoring:
            if state_of(self.game).touched:
                raise MoveError("this game keeps the scoring that it began with")
            game = attrs.evolve(self.game, scoring=name)
            self._amend(attrs.evolve(self._autosave.saved, game=game))
        return self.view()

    def hint_search(self) -> Callable[[], object] | None:
        """Return the slow part of the next `hint`, to run elsewhere, or None if it has none."""
        if self.game.solved or self.game.paused or (self._advice and self._stage < 3):
            return None
        return partial(advise, self.game.puzzle, state_of(self.game).work)

    def hint(self, found: object = None) -> View:
        """Show the next stage of a hint; the third makes the move.

        `found` is what `hint_search` gave. If the board has changed since, nothing happens.
        """
        state = state_of(self.game)
        state.check_playable()
        advice, stage = self._advice, self._stage + 1
        if advice is None or stage > len(advice.stages):
            advice = found if isinstance(found, Advice) else advise(state.puzzle, state.work)
            stage = 1
        if advice.work == state.work and self._commit(advice.stages[stage - 1][1]):
            self._advice, self._stage = advice, stage
        return self.view()

    def set_rating(self, rating: Rating) -> View:
        """Give an unrated, unfinished game its difficulty and its par."""
        while self._autosave.saved.difficulty is None and not self.game.solved:
            self._amend(_rated(self._autosave.saved, rating))
        return self.view()

    def review(self, found: Review | None = None) -> Review:
        """Review the won game, and remember what was missed. `found` is one made elsewhere."""
        result = found or review(self.game)
        self._autosave.keep_missed([stall.step.technique for stall in result.stalls])
        return result

    def restart(self) -> View:
        """Begin the same puzzle again, as a further attempt that does not rank."""
        old = self._autosave.saved
        if not state_of(old.game).touched:
            return self.view()
        self.close()
        self._autosave.mark_restarted()
        mode = self._referee.installed(state_of(old.game).mode)
        game = Game(old.game.puzzle, par=old.game.par, scoring=old.game.scoring).play(mode)
        self._begin(
            Saved(game=game, title=old.title, difficulty=old.difficulty, attempt=old.attempt + 1)
        )
        return self.view()

    def tick(self) -> View:
        """Store the clock, and take in other windows' moves. Call it about once a second.

        Once it has been called, a gap of over ten seconds counts as sleep, not as play.
        """
        self._keep_clock()
        self._stopwatch.ticking = True
        return self.view()

    def take_warnings(self) -> list[str]:
        """Return what the player should be told about plugins and the store, once."""
        warnings = [*self._warnings, *(self._store.take_warnings() if self._store else ())]
        self._warnings.clear()
        return [printable(warning) for warning in warnings]

    def close(self) -> None:
        """Store the clock before leaving the game. The store stays open."""
        self._keep_clock()

    def _equip(self, store: Store | None, plugins: Plugins | None, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._plugins = plugins or Plugins.load()
        self._warnings = [] if plugins else list(self._plugins.problems)
        self._referee = Referee(self._plugins, self._warnings.append)

    def _begin(self, saved: Saved) -> None:
        self._follow(Autosave(self._store, saved, self._warnings.append))

    def _follow(self, autosave: Autosave) -> None:
        self._autosave = autosave
        self._stopwatch = Stopwatch(self._clock, autosave.saved.seconds)
        self._advice, self._remark = None, ""
        self._set_clock()

    def _play(self, move: Move) -> None:
        if isinstance(move, Hinted):
            raise MoveError("ask for a hint with hint()")
        while not self._commit(move):
            pass  # another window moved first: make the move on top of its game

    def _commit(self, move: Move) -> bool:
        seconds = self._stopwatch.read()
        game = self.game.play(move, seconds)
        if game is self.game:
            return True
        if game.solved:
            scoring, score = self._referee.score(game.scoring, game.sheet())
            game = attrs.evolve(game, scoring=scoring, final_score=score)
        stored = self._autosave.commit(
            attrs.evolve(self._autosave.saved, game=game, seconds=seconds)
        )
        self._remark = ""
        if not (stored and isinstance(move, Aside)):
            self._advice = None
        self._set_clock()
        return stored

    def _amend(self, saved: Saved) -> None:
        """Store a change that is no move. It is dropped if another window has moved first."""
        self._autosave.commit(attrs.evolve(saved, seconds=self._stopwatch.read()))
        self._set_clock()

    def _keep_clock(self) -> None:
        if not self.game.solved and self._autosave.keep_clock(self._stopwatch.read()):
            self._advice, self._remark = None, ""
            self._set_clock()

    def _set_clock(self) -> None:
        if self.game.solved or self.game.paused:
            self._stopwatch.stop(at=self.game.seconds)
        else:
            self._stopwatch.run(at_least=self._autosave.saved.seconds)


def _rated(saved: Saved, rating: Rating) -> Saved:
    par = rating.expected_seconds / saved.game.puzzle.givens.cells.count(0)
    return attrs.evolve(saved, game=attrs.evolve(saved.game, par=par), difficulty=rating.difficulty)
