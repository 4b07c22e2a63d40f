"""A game in play, with its clock, its plugins and its autosave."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import partial

import attrs

from sudoku_core.arguments import GridLike
from sudoku_core.errors import MoveError, StorageError
from sudoku_core.grid import Grid
from sudoku_core.logic import Rating, Step, rate
from sudoku_core.play.beginning import Candidates, beginning
from sudoku_core.play.feedback import DEFAULT_FEEDBACK
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.hints import Advice, Outlook, advise, look_ahead
from sudoku_core.play.moves import EDITION, Begin, Hinted, Move, Resume, Shown
from sudoku_core.play.review import Review, review
from sudoku_core.play.scoring import DEFAULT_SCORING
from sudoku_core.play.state import STAGES
from sudoku_core.play.view import View
from sudoku_core.plugins.discovery import Plugins
from sudoku_core.plugins.referee import Referee
from sudoku_core.puzzle import Puzzle, as_puzzle
from sudoku_core.session.sitting import Sitting
from sudoku_core.storage.autosave import Autosave
from sudoku_core.storage.games import Saved
from sudoku_core.storage.store import Store
from sudoku_core.text import printable

Clock = Callable[[], float]


class Session:
    """Takes the player's moves, stores each, and gives back the `View` to draw.

    Rating a puzzle can take seconds. With `rate_later` the game starts at once, and the caller
    passes the rating to `set_rating` when it has one.

    `settings` has values, or their text, for plugins' settings; other names are ignored. A game can
    begin with `entries` and `candidates`, which earn nothing. With either, or with `keep`, it is
    listed as unfinished before any move.
    """

    _plugins: Plugins
    _referee: Referee
    _wanted: dict[str, object]  # the values for settings that the game has yet to fix
    _sitting: Sitting

    def __init__(
        self,
        puzzle: Puzzle | GridLike,
        *,
        feedback: str = DEFAULT_FEEDBACK,
        scoring: str = DEFAULT_SCORING,
        title: str = "",
        store: Store | None = None,
        plugins: Plugins | None = None,
        clock: Clock = time.monotonic,
        rate_later: bool = False,
        settings: Mapping[str, object] | None = None,
        entries: Grid | None = None,
        candidates: Candidates | None = None,
        keep: bool = False,
    ) -> None:
        puzzle = as_puzzle(puzzle)
        begin = beginning(puzzle, entries, candidates)
        self._equip(store, plugins, clock, settings)
        game = Game(puzzle, scoring=self._plugins.policy(scoring).name)
        game = self._configured(game.play(self._referee.mode(feedback)))
        if keep or begin != Begin():
            game = game.play(begin)
        saved = Saved(game=game, title=title)
        self._begin(saved if rate_later else _rated(saved, rate(puzzle)))

    @classmethod
    def resume(
        cls,
        store: Store,
        game_id: int | None = None,
        *,
        plugins: Plugins | None = None,
        clock: Clock = time.monotonic,
        settings: Mapping[str, object] | None = None,
    ) -> Session:
        """Go on with a stored game, by default the latest unfinished one.

        The game keeps its own settings, and `settings` serve a strategy that is chosen later.
        """
        if game_id is None:
            if not (unfinished := store.unfinished()):
                raise StorageError("there is no unfinished game to resume")
            game_id = unfinished[0].id
        session = cls.__new__(cls)
        session._equip(store, plugins, clock, settings)
        autosave = Autosave.load(store, game_id, session._warnings.append)
        session._sitting = Sitting(autosave, session._referee, clock)
        session._wanted |= state_of(session.game).settings
        if not session.game.solved:
            session._sitting.play(session._referee.installed(state_of(session.game).mode), Resume())
        return session

    @property
    def game(self) -> Game:
        """The game so far. It holds the solution, so draw `view()` instead."""
        return self._autosave.saved.game

    @property
    def game_id(self) -> int | None:
        """The game's number in the store, or None while it is not stored."""
        return self._autosave.saved.id

    def view(self) -> View:
        """Return the game as the player sees it now. If its strategy ends it, that is stored."""
        return self._sitting.view()

    def play(self, move: Move) -> View:
        """Make a move, or raise `MoveError`. It is stored before this returns."""
        if isinstance(move, Hinted | Shown):
            raise MoveError("ask for a hint with hint(), and for steps with steps()")
        self._sitting.play(move)
        return self.view()

    def choose_feedback(self, name: str) -> View:
        """Change the feedback strategy. The new one marks and judges the whole game."""
        while not self._sitting.commit(*self._referee.change(self.game, name, self._wanted)):
            pass  # another window moved first
        return self.view()

    def choose_scoring(self, name: str) -> View:
        """Change the scoring policy, or raise `MoveError` once the player has made a move."""
        self._plugins.policy(name)
        while name != self.game.scoring:
            if state_of(self.game).touched:
                raise MoveError("this game keeps the scoring that it began with")
            game = self._configured(attrs.evolve(self.game, scoring=name))
            self._sitting.amend(attrs.evolve(self._autosave.saved, game=game))
        return self.view()

    def choose_settings(self, settings: Mapping[str, object]) -> View:
        """Change plugins' settings. After the first move, those in use raise `MoveError`."""
        state, values = state_of(self.game), self._plugins.read_settings(settings)
        if state.touched and any(values.get(name, old) != old for name, old in state.settings):
            raise MoveError("this game keeps the settings that it began with")
        wanted = self._wanted | values
        move = self._referee.configure(self.game, wanted)
        self._wanted = wanted
        return self.play(move)

    def hint_search(self) -> Callable[[], object] | None:
        """Return the slow part of the next `hint`, to run elsewhere, or None if it has none."""
        showing = self._sitting.advice and self._sitting.stage < STAGES
        if showing or self.game.solved or self.game.paused:
            return None
        return partial(advise, self.game.puzzle, state_of(self.game).work)

    def hint(self, found: object = None) -> View:
        """Show the next stage of a hint; the third makes the move.

        `found` is what `hint_search` gave. If the board has changed since, nothing happens.
        """
        state = state_of(self.game)
        state.check_playable()
        advice, stage = self._sitting.advice, self._sitting.stage + 1
        if advice is None or stage > STAGES:
            advice = found if isinstance(found, Advice) else advise(state.puzzle, state.work)
            stage = 1
        if advice.work == state.work and self._sitting.commit(advice.stages[stage - 1][1]):
            self._sitting.advice, self._sitting.stage = advice, stage
        return self.view()

    def steps_search(self, whole: bool) -> Callable[[], object]:
        """Return the slow part of `steps`, to run elsewhere, or raise `MoveError`."""
        state = state_of(self.game)
        state.check_playable()
        return partial(look_ahead, state.puzzle, state.work, whole)

    def steps(self, whole: bool, found: object = None) -> tuple[Step, ...]:
        """Return the `whole` solving path from here, or else the steps that are open now.

        It is logged as a help, and the cells that it gives away earn nothing. `found` is what
        `steps_search` gave. If the board has changed since, there are no steps.
        """
        outlook = found if isinstance(found, Outlook) else self.steps_search(whole)()
        assert isinstance(outlook, Outlook)
        current = outlook.work == state_of(self.game).work
        return outlook.steps if current and self._sitting.commit(outlook.move) else ()

    def set_rating(self, rating: Rating) -> View:
        """Give an unrated, unfinished game its difficulty and its par."""
        while self._autosave.saved.difficulty is None and not self.game.solved:
            self._sitting.amend(_rated(self._autosave.saved, rating))
        return self.view()

    def review(self, found: Review | None = None) -> Review:
        """Review the won game, and remember what was missed. `found` is one made elsewhere."""
        result = found or review(self.game)
        self._autosave.keep_missed([stall.step.technique for stall in result.stalls])
        return result

    def restart(self) -> View:
        """Begin the same puzzle again, as a further attempt that does not rank."""
        old = self._autosave.saved
        if not (state_of(old.game).touched or old.game.helped):
            return self.view()
        self.close()
        self._autosave.mark_restarted()
        mode = attrs.evolve(self._referee.installed(state_of(old.game).mode), edition=EDITION)
        game = Game(old.game.puzzle, par=old.game.par, scoring=old.game.scoring).play(mode)
        game = self._configured(game)
        if state_of(old.game).begun:
            game = game.play(Begin())  # the puzzle stays kept, without the position
        self._begin(
            Saved(game=game, title=old.title, difficulty=old.difficulty, attempt=old.attempt + 1)
        )
        return self.view()

    def tick(self) -> View:
        """Store the clock, and take in other windows' moves. Call it about once a second.

        Once it has been called, a gap of over ten seconds counts as sleep, not as play.
        """
        self._sitting.keep_clock()
        self._sitting.stopwatch.ticking = True
        return self.view()

    def take_warnings(self) -> list[str]:
        """Return what the player should be told about plugins and the store, once."""
        warnings = [*self._warnings, *(self._store.take_warnings() if self._store else ())]
        self._warnings.clear()
        return [printable(warning) for warning in warnings]

    def close(self) -> None:
        """Store the clock before leaving the game. The store stays open."""
        self._sitting.commit()  # time may have run out
        self._sitting.keep_clock()

    def _equip(
        self,
        store: Store | None,
        plugins: Plugins | None,
        clock: Clock,
        settings: Mapping[str, object] | None,
    ) -> None:
        self._store, self._clock, self._wanted = store, clock, dict(settings or {})
        self._plugins = plugins or Plugins.load()
        self._warnings = [] if plugins else list(self._plugins.problems)
        self._referee = Referee(self._plugins, self._warnings.append)

    @property
    def _autosave(self) -> Autosave:
        return self._sitting.autosave

    def _begin(self, saved: Saved) -> None:
        autosave = Autosave(self._store, saved, self._warnings.append)
        self._sitting = Sitting(autosave, self._referee, self._clock)

    def _configured(self, game: Game) -> Game:
        return game.play(self._referee.configure(game, self._wanted))


def uid_of(session: Session) -> str:
    """Return what the store knows a game by. Its number can change when an outage ends."""
    return session._autosave.saved.uid


def _rated(saved: Saved, rating: Rating) -> Saved:
    par = rating.expected_seconds / saved.game.puzzle.givens.cells.count(0)
    return attrs.evolve(saved, game=attrs.evolve(saved.game, par=par), difficulty=rating.difficulty)
