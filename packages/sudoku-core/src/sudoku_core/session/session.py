"""One game in play: each move is timed, judged by the plugins, and stored before it shows."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

import attrs

from sudoku_core import logic
from sudoku_core.errors import MoveError
from sudoku_core.grid import Grid, GridLike
from sudoku_core.play import moves, protocols, teaching
from sudoku_core.play.game import NO_SOLUTION, Candidates, Game, beginning
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, DEFAULT_SCORING, Feedback, Reveals
from sudoku_core.play.view import Square, View, corrected, remark, squares_of, unchecked_words
from sudoku_core.plugins import Plugins, host
from sudoku_core.plugins.feedback import PLAIN, verdict
from sudoku_core.plugins.scoring import CorrectAndQuick
from sudoku_core.puzzle import Puzzle
from sudoku_core.storage import Store
from sudoku_core.storage.games import Saved
from sudoku_core.text import printable, sentence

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
        clock: Callable[[], float] = time.monotonic,
        rate_later: bool = False,
        settings: Mapping[str, object] | None = None,
        entries: Grid | None = None,
        candidates: Candidates | None = None,
        keep: bool = False,
        columns: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    ) -> None:
        self._store, self._clock, self._ticking = store, clock, False
        self._plugins = plugins or Plugins.load()
        self._strategies = {strategy.name: strategy for strategy in self._plugins.strategies}
        self._policies = {policy.name: policy for policy in self._plugins.policies}
        self._warnings = [] if plugins else list(self._plugins.problems)
        self._reported: set[str] = set()  # the plugins that have had their one warning
        self._wanted = dict(settings or {})  # for the settings that the game has yet to fix
        if isinstance(puzzle, Saved):
            self._open(puzzle)
            self._wanted |= self.game.state.settings
            mode = self._installed(self.game.state.mode)
            if not self.game.solved:
                self._play(mode, moves.Resume())
            return
        puzzle = Puzzle.as_published(puzzle)
        begin = beginning(puzzle, entries, candidates)
        game = Game(puzzle, scoring=self._plugins.policy(scoring).name)
        mode = self._mode(feedback)
        if mode.reveals == Reveals.CORRECTNESS and not puzzle.has_solution:
            mode = self._mode(DEFAULT_FEEDBACK)
            self._warnings.append(f"{sentence(NO_SOLUTION)} It shows clashes instead.")
        game = game if puzzle.is_proven else game.changed(par=_PAR_OF_UNPROVEN)
        saved = Saved(game, title, tuple(dict(columns).items()))
        if puzzle.is_proven and not rate_later:
            saved = _rated(saved, logic.rate(puzzle, nested=False))
        self._begin(saved, mode, begin if keep or begin != moves.Begin() else None)

    @classmethod
    def resume(
        cls,
        store: Store,
        game_id: int | None = None,
        *,
        plugins: Plugins | None = None,
        clock: Callable[[], float] = time.monotonic,
        settings: Mapping[str, object] | None = None,
    ) -> Session:
        """Go on with a stored game, by default the first of `store.unfinished()`.

        The game keeps its own settings, and `settings` serve a strategy that is chosen later.
        """
        saved = store.load(game_id)
        return cls(saved, store=store, plugins=plugins, clock=clock, settings=settings)

    def _begin(self, saved: Saved, mode: moves.Mode, position: moves.Begin | None) -> None:
        game = saved.game.play(mode)
        game = game.play(self._configure(game))
        saved = attrs.evolve(saved, game=game.play(position) if position else game)
        self._open(self._store.save(saved, 0) if self._store else saved)

    def _open(self, saved: Saved) -> None:
        self.saved = saved  # the game, with its title and its place in the store
        self._seconds, self._reading = saved.seconds, self._clock()
        self._stages: teaching.Stages = ()  # of a hint: the one that is showing, and those to come
        self._remark = ""  # said in place of the feedback, until the next move

    # How things stand

    @property
    def game(self) -> Game:
        """The game so far. It holds the solution, so draw `view()` instead."""
        return self.saved.game

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle with all that its source said, even what lies under fog."""
        return self.game.puzzle

    @property
    def game_id(self) -> int | None:
        """The game's number in the store, or None while it is not stored."""
        return self.saved.id

    def view(self) -> View:
        """Return the game as the player sees it now. If its strategy ends it, that is stored."""
        seconds, game, state = self._now(), self.game, self.game.state
        feedback = Feedback(message="Paused.")
        if not game.paused:
            feedback = corrected(self._assess(seconds), game)
        if feedback.lost and not (game.lost or game.solved):
            self._commit(moves.Lose(feedback.lost))
            return self.view()
        board, shape, sheet = state.board, state.board.givens.shape, game.sheet(seconds)
        strategy, policy = self._strategies.get(state.mode.name), self._policies.get(game.scoring)
        score = game.final_score or self._score(sheet)[1]
        status, room = "Lost" if game.lost else printable(feedback.status), protocols.STATUS_LENGTH
        is_open = not (game.solved or state.reveals == Reveals.CORRECTNESS)
        return View(
            shape=shape,
            squares=tuple(map(Square, shape.cells)) if game.paused else squares_of(board, feedback),
            fog=board.fog,
            lines=() if game.paused else tuple(sorted(board.lines)),
            crosses=() if game.paused else tuple(sorted(board.crosses)),
            message=self._remark or printable(feedback.message),
            unchecked=unchecked_words(game),
            feedback=state.mode.name,
            feedback_title=self._plugins.title(strategy or state.mode.name),
            feedback_description=printable(strategy.description) if strategy else "",
            scoring=game.scoring,
            scoring_title=self._plugins.title(policy or game.scoring),
            scoring_description=printable(policy.description) if policy else "",
            settings=state.settings,
            score=score if score.parts else None,
            provisional=is_open or sheet.provisional,
            seconds=seconds,
            par_seconds=game.par_seconds,
            status=status if len(status) <= room else f"{status[: room - 1]}…",
            loss=printable(state.loss),
            paused=game.paused,
            solved=game.solved,
            helped=game.helped,
            moved=state.touched,
            can_hint=game.puzzle.is_proven,
            can_undo=state.in_play and bool(state.done.rest),
            can_redo=state.in_play and bool(state.undone),
            checkpoints=len(state.checkpoints),
            hint=self._stages[0][0] if self._stages and state.in_play else None,
            title=printable(self.saved.title),
            difficulty=self.saved.difficulty,
            attempt=self.saved.attempt,
        )

    def preview(self, move: moves.Move, view: View) -> View:
        """Return the last `view` with an edit drawn in but not made, so with no feedback on it."""
        state = self.game.state
        state.check_playable()
        if not isinstance(move, moves.Edit):
            return view
        move.apply(board := state.board.copy())
        changed = board.changes(state.board)
        marks = {own.cell: own.mark for own in view.squares if own.mark and own.cell not in changed}
        notes = {(own.cell, note): mark for own in view.squares for note, mark in own.note_marks}
        squares = squares_of(board, Feedback(marks, notes=notes))
        lines, crosses = tuple(sorted(board.lines)), tuple(sorted(board.crosses))
        return attrs.evolve(view, squares=squares, lines=lines, crosses=crosses)

    def costs_best_time(self, move: moves.Move | None = None) -> bool:
        """Say whether a help, or any help, may cost this game its chance of a best time.

        The answer never depends on whether an entry is right.
        """
        game = self.game
        if game.helped or game.lost or game.solved or self.saved.attempt > 1:
            return False
        with suppress(MoveError):  # a help that is refused costs nothing
            if isinstance(move, moves.Rewind):
                return game.puzzle.has_solution and game.grid != game.state.board.givens
            return move is None or game.play(move).helped
        return False

    def take_warnings(self) -> list[str]:
        """Return what the player should be told about plugins and the store, once."""
        own, self._warnings = self._warnings, []
        return [*map(printable, own), *(self._store.take_warnings() if self._store else ())]

    # Moves and choices

    def play(self, move: moves.Move) -> View:
        """Make a move, or raise `MoveError`. It is stored before this returns."""
        if isinstance(move, moves.Hinted | moves.Shown):
            raise MoveError("ask for a hint with hint(), and for steps with steps()")
        self._play(move)
        return self.view()

    def choose_feedback(self, name: str) -> View:
        """Change the feedback strategy. The new one marks and judges the whole game."""
        while not self._commit(*self._change_of_mode(name)):
            pass  # another window moved first
        return self.view()

    def choose_scoring(self, name: str) -> View:
        """Change the scoring policy, or raise `MoveError` once the player has made a move."""
        self._plugins.policy(name)
        while name != self.game.scoring:
            if self.game.state.touched:
                raise MoveError("this game keeps the scoring that it began with")
            game = self.game.changed(scoring=name)
            game = game.play(self._configure(game))
            self._keep(attrs.evolve(self.saved, game=game))
        return self.view()

    def choose_settings(self, settings: Mapping[str, object]) -> View:
        """Change plugins' settings. After the first move, those in use raise `MoveError`."""
        state, values = self.game.state, self._plugins.read_settings(settings)
        if state.touched and any(values.get(name, old) != old for name, old in state.settings):
            raise MoveError("this game keeps the settings that it began with")
        move = self._configure(self.game, **values)
        self._wanted |= values
        return self.play(move)

    def restart(self) -> View:
        """Begin the same puzzle again, as a further attempt that does not rank."""
        if self.game.state.is_attempt:
            self.close()
            old, state = self.saved, self.game.state
            if self._store:
                self._store.mark_restarted(old)
            game = Game(self.puzzle, par=old.game.par, scoring=old.game.scoring)
            new = Saved(game, old.title, old.columns, old.difficulty, attempt=old.attempt + 1)
            mode = attrs.evolve(self._installed(state.mode), edition=moves.EDITION)
            self._begin(new, mode, moves.Begin() if state.begun else None)  # kept, but blank
        return self.view()

    # The plugins. One that fails or is gone is reported once, and a built-in one stands in.

    def _mode(self, name: str) -> moves.Mode:
        return moves.Mode(name, self._plugins.strategy(name).reveals, moves.EDITION)

    def _installed(self, mode: moves.Mode) -> moves.Mode:
        """Return a saved game's mode, or one that reveals as much if its plugin is gone."""
        strategy = self._strategies.get(mode.name)
        # A log from before a built-in had this name means someone else's plugin.
        if strategy and (mode.edition > 1 or not host.is_replaceable(strategy)):
            return attrs.evolve(mode, reveals=strategy.reveals)
        using = f'using "{self._plugins.title(PLAIN[mode.reveals])}"'
        self._report(f"feedback strategy {mode.name!r}", f"is not installed; {using}")
        return attrs.evolve(mode, name=PLAIN[mode.reveals])

    def _configure(self, game: Game, /, **more: object) -> moves.Configure:
        """Return the move that gives a value to each setting of a game's plugins.

        Once the player has moved, a setting keeps its value. A bad one raises `OptionError`.
        """
        state, strategy, wanted = game.state, self._strategies.get, self._wanted | more
        fixed = dict(state.settings) if state.touched else {}
        ranked = strategy((state.ranked_mode or state.mode).name)
        offers = (strategy(state.mode.name), self._policies.get(game.scoring), ranked)
        for own in (setting for offer in offers for setting in host.settings_of(offer)):
            if own.name not in fixed:
                fixed[own.name] = own.read(wanted.get(own.name, own.default))
        return moves.Configure(fixed)

    def _change_of_mode(self, name: str) -> list[moves.Move]:
        """Return the moves that change the game's strategy, and keep its rank true.

        A strategy with settings or a status sets terms, such as a time limit. A game that leaves
        them ranks under the built-in strategy that reveals as much.
        """
        game, mode, settings = self.game, self._mode(name), self._plugins.settings
        configure = self._configure(game.play(mode))
        old, state = game.state.mode.name, game.play(mode).play(configure).state
        ranked = state.ranked_mode or mode
        under = ranked.name
        if under == old != name and (settings(old) or self._assess(game.seconds).status):
            under = PLAIN[ranked.reveals]
        unused = {setting.name for setting in settings(*self._plugins.strategies)}
        unused -= {setting.name for setting in settings(under, game.scoring)}
        kept = (pair for pair in state.ranked_settings if pair[0] not in unused)
        return [mode, configure, moves.Rank(under, kept)]

    def _assess(self, seconds: float) -> Feedback:
        name, position = self.game.state.mode.name, self.game.position(seconds)
        try:
            return cast(Feedback, host.answer_of(self._plugins.strategy(name), position))
        except host.FAULTS as fault:
            problem = f"failed ({host.described(fault)}); the game goes on without it"
            self._report(f"feedback strategy {name!r}", problem)
            return verdict(position)  # which every mode may reveal

    def _score(self, sheet: protocols.Sheet) -> tuple[str, protocols.Score]:
        """Return the name of the policy that could score the sheet, and its score."""
        name, problem = self.game.scoring, "is not installed"
        try:
            if name in self._policies:
                return name, host.answer_of(self._policies[name], sheet)
        except host.FAULTS as fault:
            problem = f"failed ({host.described(fault)})"
        self._report(f"scoring policy {name!r}", f'{problem}; using "{CorrectAndQuick.title}"')
        return DEFAULT_SCORING, CorrectAndQuick().score(sheet)

    def _report(self, plugin: str, problem: str) -> None:
        if plugin not in self._reported:
            self._reported.add(plugin)
            self._warnings.append(f"{plugin} {problem}")

    # Slow work. Each `_search` gives a call to run elsewhere, whose result is `found`.

    def hint_search(self) -> Callable[[], object] | None:
        """Return the slow part of the next `hint`, or None if it has none."""
        if self._stages[1:] or not (self.game.state.in_play and self.puzzle.is_proven):
            return None
        return partial(teaching.advise, self.puzzle, self.game.state.board)

    def hint(self, found: Any = None) -> View:
        """Show the next stage of a hint; the third makes the move.

        `found` is what `hint_search` gave. If the board has changed since, nothing happens.
        """
        state, board, stages = self.game.state, self.game.state.board, self._stages[1:]
        state.check_playable()
        if not stages:
            board, stages = found or teaching.advise(self.puzzle, board)
        if board == state.board and self._commit(stages[0][1]):
            self._stages = stages
        return self.view()

    def steps_search(self, whole: bool) -> Callable[[], teaching.Outlook]:
        """Return the slow part of `steps`, or raise `MoveError`."""
        state = self.game.state
        state.check_playable()
        if not self.puzzle.is_proven:
            raise MoveError(teaching.NOT_UNDERSTOOD)
        if state.board.fog:
            raise MoveError("the steps would tell what is under the fog; ask for a hint instead")
        return partial(teaching.look_ahead, self.puzzle, state.board, whole)

    def steps(self, whole: bool, found: Any = None) -> tuple[logic.Step, ...]:
        """Return the `whole` solving path from here, or else the steps that are open now.

        It is logged as a help, and the cells that it gives away earn nothing. `found` is what
        `steps_search` gave. If the board has changed since, there are no steps.
        """
        board, steps = found or self.steps_search(whole)()
        shown = moves.Shown(whole, [placed.cell for step in steps for placed in step.placements])
        return steps if steps and board == self.game.state.board and self._commit(shown) else ()

    def set_rating(self, rating: logic.Rating) -> View:
        """Give an unrated, unfinished game its difficulty and its par."""
        while self.saved.difficulty is None and not self.game.solved:
            self._keep(_rated(self.saved, rating))
        return self.view()

    def review(self, found: teaching.Review | None = None) -> teaching.Review:
        """Review the won game, and remember what was missed. `found` is one made elsewhere."""
        result = found or teaching.review(self.game)
        if self._store:
            self._store.keep_missed(self.saved, [stall.step.technique for stall in result.stalls])
        return result

    # The clock and the store

    def tick(self) -> View:
        """Store the clock, and take in other windows' moves. Call it about once a second.

        Once it has been called, a gap of over ten seconds counts as sleep, not as play.
        """
        if not self.game.solved:
            self._keep(self.saved)
        self._ticking = True
        return self.view()

    def close(self) -> None:
        """Store the clock before leaving the game. The store stays open."""
        self._commit()  # time may have run out
        if not self.game.solved:
            self._keep(self.saved)

    def _now(self) -> float:
        """Return the game's clock."""
        reading = self._clock()
        passed, self._reading = reading - self._reading, reading
        # With no solution to go by, a full grid with no clash is as far as the game can check.
        is_filled = not self.puzzle.has_solution and self.game.grid.is_solved()
        if is_filled or not self.game.state.in_play:
            self._seconds = self.game.seconds
        elif passed > 0 and not (self._ticking and passed > _ASLEEP_SECONDS):
            self._seconds += passed
        return self._seconds

    def _play(self, *played: moves.Move) -> None:
        while not self._commit(*played):
            pass  # another window moved first, so these go on top of its moves

    def _commit(self, *played: moves.Move) -> bool:
        """Make and store moves. If another window moved first, take its game and say False."""
        seconds = self._now()
        game = before = self.game
        # Time may have run out since the last view, and a move after that must not save the game.
        if game.state.in_play and not game.lost and (loss := self._assess(seconds).lost):
            game = game.play(moves.Lose(loss), seconds)
        for move in played:
            game = game.play(move, seconds)
        if game is not before:
            if game.solved:
                scoring, score = self._score(game.sheet())
                game = game.changed(scoring=scoring, final_score=score)
            if not self._keep(attrs.evolve(self.saved, game=game), seconds):
                return False
            if not all(isinstance(move, moves.Aside) for move in played):
                self._stages = ()
        words = remark(before, game, played[-1] if played else None)
        self._remark = words or (self._remark if game is before else "")
        return True

    def _keep(self, changed: Saved, seconds: float | None = None) -> bool:
        """Store a change and the clock. If another window moved first, take its game instead."""
        changed = attrs.evolve(changed, seconds=self._now() if seconds is None else seconds)
        self.saved = self._store.save(changed, len(self.game.log)) if self._store else changed
        self._seconds = max(self._seconds, self.saved.seconds)
        if self.game is not changed.game:
            self._stages, self._remark = (), ""
        return self.game is changed.game


def _rated(saved: Saved, rating: logic.Rating) -> Saved:
    par = rating.expected_seconds / saved.game.puzzle.givens.cells.count(0)
    return attrs.evolve(saved, game=saved.game.changed(par=par), difficulty=rating.difficulty)
