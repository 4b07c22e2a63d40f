"""One game in play: each move is timed, judged by the plugins, and stored before it shows."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import attrs

import sudoku_core.play
from sudoku_core import logic
from sudoku_core.errors import MoveError
from sudoku_core.grid import Grid, GridLike
from sudoku_core.play import moves
from sudoku_core.play.board_state import edited
from sudoku_core.play.game import Candidates, Game, beginning
from sudoku_core.play.hints import Advice, Outlook, advise, check_can_look_ahead, look_ahead
from sudoku_core.play.moves import Move
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, DEFAULT_SCORING, Feedback, Reveals
from sudoku_core.play.state import NO_SOLUTION, STAGES
from sudoku_core.play.view import View, squares_of
from sudoku_core.plugins.discovery import Plugins
from sudoku_core.plugins.referee import Referee, remark
from sudoku_core.puzzle import Puzzle
from sudoku_core.storage.games import Columns, Saved
from sudoku_core.storage.store import Store
from sudoku_core.text import printable, sentence

if TYPE_CHECKING:
    from sudoku_core.play import Review

Clock = Callable[[], float]

_ASLEEP_SECONDS = 10.0  # a longer gap between ticks is a machine asleep, or a program stopped
_PAR_OF_UNPROVEN = 30.0  # seconds a cell, since such a puzzle has no rating to give it one


class Session:
    """Takes the player's moves, stores each, and gives back the `View` to draw.

    Rating a puzzle can take seconds. With `rate_later` the game starts at once, and the caller
    passes the rating to `set_rating` when it has one.

    `settings` has values, or their text, for plugins' settings; other names are ignored. A game can
    begin with `entries` and `candidates`, which earn nothing. With either, or with `keep`, it is
    listed as unfinished before any move. `columns` are the rest of the puzzle's row in a table.
    """

    def __init__(
        self,
        puzzle: Puzzle | GridLike | Saved,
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
        columns: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    ) -> None:
        self._store, self._clock = store, clock
        self._plugins = plugins or Plugins.load()
        self._warnings = [] if plugins else list(self._plugins.problems)
        self._referee = Referee(self._plugins, self._warnings.append)
        self._wanted = dict(settings or {})  # for the settings that the game has yet to fix
        self._ticking = False
        if isinstance(puzzle, Saved):
            self._open(puzzle)
            self._wanted |= self.game.state.settings
            if not self.game.solved:
                self._play(self._referee.installed(self.game.state.mode), moves.Resume())
            return
        puzzle = Puzzle.as_published(puzzle)
        begin = beginning(puzzle, entries, candidates)
        game = self._new_game(puzzle, feedback, scoring)
        if keep or begin != moves.Begin():
            game = game.play(begin)
        saved = Saved(game=game, title=title, columns=tuple(dict(columns).items()))
        if puzzle.is_proven and not rate_later:
            saved = _rated(saved, logic.rate(puzzle, nested=False))
        self._open(self._stored(saved, 0))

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
        """Go on with a stored game, by default the first of `store.unfinished()`.

        The game keeps its own settings, and `settings` serve a strategy that is chosen later.
        """
        saved = store.load(game_id)
        return cls(saved, store=store, plugins=plugins, clock=clock, settings=settings)

    def _new_game(self, puzzle: Puzzle, feedback: str, scoring: str) -> Game:
        game = Game(puzzle, scoring=self._plugins.policy(scoring).name)
        if not puzzle.is_proven:
            game = attrs.evolve(game, par=_PAR_OF_UNPROVEN)
        mode = self._referee.mode(feedback)
        if mode.reveals == Reveals.CORRECTNESS and not puzzle.has_solution:
            mode = self._referee.mode(DEFAULT_FEEDBACK)
            self._warnings.append(f"{sentence(NO_SOLUTION)} It shows clashes instead.")
        return self._configured(game.play(mode))

    def _configured(self, game: Game) -> Game:
        return game.play(self._referee.configure(game, self._wanted))

    def _open(self, saved: Saved) -> None:
        self._saved = saved
        self._seconds, self._reading = saved.seconds, self._clock()
        self._advice: Advice | None = None  # the hint that is showing, at its `_stage`
        self._stage = 0
        self._remark = ""  # said in place of the feedback, until the next move

    # How things stand

    @property
    def game(self) -> Game:
        """The game so far. It holds the solution, so draw `view()` instead."""
        return self._saved.game

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle with all that its source said, even what lies under fog."""
        return self.game.puzzle

    @property
    def columns(self) -> Columns:
        """The rest of the puzzle's row, if it came from a table."""
        return self._saved.columns

    @property
    def game_id(self) -> int | None:
        """The game's number in the store, or None while it is not stored."""
        return self._saved.id

    @property
    def uid(self) -> str:
        """What names the game in every copy of the store."""
        return self._saved.uid

    def view(self) -> View:
        """Return the game as the player sees it now. If its strategy ends it, that is stored."""
        seconds, saved = self._now(), self._saved
        feedback = self._referee.feedback(self.game, seconds)
        if feedback.lost and not (self.game.lost or self.game.solved):
            self._commit(moves.Lose(feedback.lost))
            return self.view()
        view = self._referee.view(self.game, seconds, feedback)
        advice = None if view.paused or view.solved else self._advice
        return attrs.evolve(
            view,
            message=self._remark or view.message,
            hint=advice.stages[self._stage - 1][0] if advice else None,
            title=printable(saved.title),
            difficulty=saved.difficulty,
            attempt=saved.attempt,
        )

    def preview(self, move: Move) -> View:
        """Return the view with an edit drawn in but not made, so with no feedback on it."""
        state, view = self.game.state, self.view()
        state.check_playable()
        if not isinstance(move, moves.Edit):
            return view
        board = edited(state.board, move)
        squares = tuple(
            old if old.digit and old.digit == new.digit and old.colours == new.colours else new
            for old, new in zip(view.squares, squares_of(board, Feedback()), strict=True)
        )
        lines, crosses = tuple(sorted(board.lines)), tuple(sorted(board.crosses))
        return attrs.evolve(view, squares=squares, lines=lines, crosses=crosses)

    def costs_best_time(self, move: Move | None = None) -> bool:
        """Say whether a help, or any help, may cost this game its chance of a best time.

        The answer never depends on whether an entry is right.
        """
        game = self.game
        if game.helped or game.lost or game.solved or self._saved.attempt > 1:
            return False
        with suppress(MoveError):  # a help that is refused costs nothing
            if isinstance(move, moves.Rewind):
                return game.puzzle.has_solution and game.grid != game.state.board.givens
            return move is None or game.play(move).helped
        return False

    def take_warnings(self) -> list[str]:
        """Return what the player should be told about plugins and the store, once."""
        warnings = [*self._warnings, *(self._store.take_warnings() if self._store else ())]
        self._warnings.clear()
        return [printable(warning) for warning in warnings]

    # Moves and choices

    def play(self, move: Move) -> View:
        """Make a move, or raise `MoveError`. It is stored before this returns."""
        if isinstance(move, moves.Hinted | moves.Shown):
            raise MoveError("ask for a hint with hint(), and for steps with steps()")
        self._play(move)
        return self.view()

    def choose_feedback(self, name: str) -> View:
        """Change the feedback strategy. The new one marks and judges the whole game."""
        while not self._commit(*self._referee.change(self.game, name, self._wanted)):
            pass  # another window moved first
        return self.view()

    def choose_scoring(self, name: str) -> View:
        """Change the scoring policy, or raise `MoveError` once the player has made a move."""
        self._plugins.policy(name)
        while name != self.game.scoring:
            if self.game.state.touched:
                raise MoveError("this game keeps the scoring that it began with")
            game = self._configured(attrs.evolve(self.game, scoring=name))
            self._keep(attrs.evolve(self._saved, game=game))
        return self.view()

    def choose_settings(self, settings: Mapping[str, object]) -> View:
        """Change plugins' settings. After the first move, those in use raise `MoveError`."""
        state, values = self.game.state, self._plugins.read_settings(settings)
        if state.touched and any(values.get(name, old) != old for name, old in state.settings):
            raise MoveError("this game keeps the settings that it began with")
        move = self._referee.configure(self.game, self._wanted | values)
        self._wanted |= values
        return self.play(move)

    def restart(self) -> View:
        """Begin the same puzzle again, as a further attempt that does not rank."""
        if not self.game.state.is_attempt:
            return self.view()
        self.close()
        old, state = self._saved, self.game.state
        if self._store:
            self._store.mark_restarted(old)
        mode = attrs.evolve(self._referee.installed(state.mode), edition=moves.EDITION)
        game = Game(self.puzzle, par=self.game.par, scoring=self.game.scoring).play(mode)
        game = self._configured(game)
        new = Saved(
            game=game.play(moves.Begin()) if state.begun else game,  # kept, without the position
            title=old.title,
            columns=old.columns,
            difficulty=old.difficulty,
            attempt=old.attempt + 1,
        )
        self._open(self._stored(new, 0))
        return self.view()

    # Slow work. Each `_search` gives a call to run elsewhere, whose result is `found`.

    def hint_search(self) -> Callable[[], object] | None:
        """Return the slow part of the next `hint`, or None if it has none."""
        showing = self._advice and self._stage < STAGES
        if showing or self.game.solved or self.game.paused or not self.puzzle.is_proven:
            return None
        return partial(advise, self.puzzle, self.game.state.board)

    def hint(self, found: object = None) -> View:
        """Show the next stage of a hint; the third makes the move.

        `found` is what `hint_search` gave. If the board has changed since, nothing happens.
        """
        state = self.game.state
        state.check_playable()
        advice, stage = self._advice, self._stage + 1
        if advice is None or stage > STAGES:
            advice = found if isinstance(found, Advice) else advise(self.puzzle, state.board)
            stage = 1
        if advice.board == state.board and self._commit(advice.stages[stage - 1][1]):
            self._advice, self._stage = advice, stage
        return self.view()

    def steps_search(self, whole: bool) -> Callable[[], object]:
        """Return the slow part of `steps`, or raise `MoveError`."""
        state = self.game.state
        state.check_playable()
        check_can_look_ahead(self.puzzle, state.board)
        return partial(look_ahead, self.puzzle, state.board, whole)

    def steps(self, whole: bool, found: object = None) -> tuple[logic.Step, ...]:
        """Return the `whole` solving path from here, or else the steps that are open now.

        It is logged as a help, and the cells that it gives away earn nothing. `found` is what
        `steps_search` gave. If the board has changed since, there are no steps.
        """
        outlook = found if isinstance(found, Outlook) else self.steps_search(whole)()
        assert isinstance(outlook, Outlook)
        current = outlook.steps and outlook.board == self.game.state.board
        return outlook.steps if current and self._commit(outlook.move) else ()

    def rating_search(self) -> Callable[[], logic.Rating] | None:
        """Return the call whose result `set_rating` takes, or None if no rating is to come."""
        is_due = self._saved.difficulty is None and self.puzzle.is_proven and not self.game.solved
        return partial(logic.rate, self.puzzle, nested=False) if is_due else None

    def set_rating(self, rating: logic.Rating) -> View:
        """Give an unrated, unfinished game its difficulty and its par."""
        while self._saved.difficulty is None and not self.game.solved:
            self._keep(_rated(self._saved, rating))
        return self.view()

    def review_search(self) -> Callable[[], Review] | None:
        """Return the slow part of `review`, or None if the game has no review."""
        return partial(sudoku_core.play.review, self.game) if self.game.solved else None

    def review(self, found: Review | None = None) -> Review:
        """Review the won game, and remember what was missed. `found` is one made elsewhere."""
        result = found or sudoku_core.play.review(self.game)
        if self._store:
            self._store.keep_missed(self._saved, [stall.step.technique for stall in result.stalls])
        return result

    # The clock and the store

    def tick(self) -> View:
        """Store the clock, and take in other windows' moves. Call it about once a second.

        Once it has been called, a gap of over ten seconds counts as sleep, not as play.
        """
        if not self.game.solved:
            self._keep(self._saved)
        self._ticking = True
        return self.view()

    def close(self) -> None:
        """Store the clock before leaving the game. The store stays open."""
        self._commit()  # time may have run out
        if not self.game.solved:
            self._keep(self._saved)

    def _now(self) -> float:
        """Return the game's clock."""
        reading = self._clock()
        passed, self._reading = reading - self._reading, reading
        if self.game.solved or self.game.paused or self.game.state.is_filled:
            self._seconds = self.game.seconds
        elif passed > 0 and not (self._ticking and passed > _ASLEEP_SECONDS):
            self._seconds += passed
        return self._seconds

    def _play(self, *played: Move) -> None:
        while not self._commit(*played):
            pass  # another window moved first, so these go on top of its moves

    def _commit(self, *played: Move) -> bool:
        """Make and store moves. If another window moved first, take its game and say False."""
        seconds = self._now()
        game = before = self.game
        # Time may have run out since the last view, and a move after that must not save the game.
        if not (game.lost or game.solved) and (loss := self._referee.feedback(game, seconds).lost):
            game = game.play(moves.Lose(loss), seconds)
        for move in played:
            game = game.play(move, seconds)
        if game is not before:
            if game.solved:
                scoring, score = self._referee.score(game.scoring, game.sheet())
                game = attrs.evolve(game, scoring=scoring, final_score=score)
            if not self._keep(attrs.evolve(self._saved, game=game), seconds):
                return False
            if not all(isinstance(move, moves.Aside) for move in played):
                self._advice = None
        words = remark(before, game, played[-1] if played else None)
        self._remark = words or (self._remark if game is before else "")
        return True

    def _keep(self, changed: Saved, seconds: float | None = None) -> bool:
        """Store a change and the clock. If another window moved first, take its game instead."""
        changed = attrs.evolve(changed, seconds=self._now() if seconds is None else seconds)
        self._saved = self._stored(changed, len(self.game.log))
        self._seconds = max(self._seconds, self._saved.seconds)
        if self.game is not changed.game:
            self._advice, self._remark = None, ""
        return self.game is changed.game

    def _stored(self, saved: Saved, seen: int) -> Saved:
        return self._store.save(saved, seen) if self._store else saved


def _rated(saved: Saved, rating: logic.Rating) -> Saved:
    par = rating.expected_seconds / saved.game.puzzle.givens.cells.count(0)
    return attrs.evolve(saved, game=attrs.evolve(saved.game, par=par), difficulty=rating.difficulty)
