"""Asks a game's plugins for feedback and a score, and stands in for one that fails or is gone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress

import attrs

from sudoku_core.errors import OptionError
from sudoku_core.play.feedback import Feedback, FeedbackStrategy, Position, Reveals, verdict
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.moves import EDITION, Configure, Mode, Move, Rank
from sudoku_core.play.scoring import DEFAULT_SCORING, Score, ScoringPolicy, Sheet
from sudoku_core.play.setting import Value
from sudoku_core.plugins.discovery import FAULTS, SHIPPED, Plugins, described, settings_of
from sudoku_core.plugins.feedback import sudoku_feedback_strategies
from sudoku_core.plugins.scoring import CorrectAndQuick

_PLAIN = {Reveals(strategy.reveals): strategy.name for strategy in sudoku_feedback_strategies()}


class Referee:
    """Calls `warn` once for each plugin that goes wrong."""

    def __init__(self, plugins: Plugins, warn: Callable[[str], None]) -> None:
        self.plugins = plugins
        self._warn = warn
        self._reported: set[str] = set()

    def strategy(self, name: str) -> FeedbackStrategy | None:
        """Return a strategy, if it is installed."""
        return next((item for item in self.plugins.strategies if item.name == name), None)

    def policy(self, name: str) -> ScoringPolicy | None:
        """Return a policy, if it is installed."""
        return next((item for item in self.plugins.policies if item.name == name), None)

    def mode(self, name: str) -> Mode:
        """Return the move that chooses a strategy, or raise `OptionError`."""
        return Mode(name, self.plugins.strategy(name).reveals, EDITION)

    def installed(self, mode: Mode) -> Mode:
        """Return a saved game's mode, or one that reveals as much if its plugin is gone."""
        strategy = self.strategy(mode.name)
        # A log from before a built-in had this name means someone else's plugin.
        if strategy and (mode.edition > 1 or not type(strategy).__module__.startswith(SHIPPED)):
            return Mode(mode.name, strategy.reveals, mode.edition)
        name = _PLAIN[mode.reveals]
        using = f'using "{self.plugins.title(name)}"'
        self._report(f"feedback strategy {mode.name!r}", f"is not installed; {using}")
        return Mode(name, mode.reveals, mode.edition)

    def configure(self, game: Game, wanted: Mapping[str, object]) -> Configure:
        """Return the move that gives a value to each setting of a game's plugins.

        Once the player has moved, a setting keeps its value. A bad one raises `OptionError`.
        """
        state = state_of(game)
        fixed = dict(state.settings) if state.touched else {}
        ranked = state.ranked_mode or state.mode
        chosen = (
            self.strategy(state.mode.name),
            self.policy(game.scoring),
            self.strategy(ranked.name),
        )
        for setting in (setting for offer in chosen for setting in settings_of(offer)):
            if setting.name not in fixed:
                fixed[setting.name] = setting.read(wanted.get(setting.name, setting.default))
        return Configure(fixed)

    def change(self, game: Game, name: str, wanted: Mapping[str, object]) -> list[Move]:
        """Return the moves that change a game's strategy, and keep its rank true.

        A strategy with settings or a status sets terms, such as a time limit. A game that leaves
        them ranks under the built-in strategy that reveals as much.
        """
        old, mode = state_of(game).mode.name, self.mode(name)
        configure = self.configure(game.play(mode), wanted)
        state = state_of(game.play(mode).play(configure))
        ranked = state.ranked_mode or mode
        under = ranked.name
        if under == old != name and self._sets_terms(old, game):
            under = _PLAIN[ranked.reveals]
        unused = {s.name for s in self.plugins.settings(*self.plugins.strategies)}
        unused -= {s.name for s in self.plugins.settings(under, game.scoring)}
        settings = (pair for pair in state.ranked_settings if pair[0] not in unused)
        return [mode, configure, Rank(under, settings)]

    def _sets_terms(self, name: str, game: Game) -> bool:
        return bool(self.plugins.settings(name) or self.assess(name, game.position()).status)

    def assess(self, name: str, position: Position) -> Feedback:
        """Return a strategy's feedback, or just the verdict, which every mode may reveal."""
        try:
            return assessed(self.plugins.strategy(name), position)
        except FAULTS as fault:
            self._report(
                f"feedback strategy {name!r}",
                f"failed ({described(fault)}); the game goes on without it",
            )
            return verdict(position)

    def score(self, name: str, sheet: Sheet) -> tuple[str, Score]:
        """Return the name of the policy that could score the sheet, and its score."""
        problem = "is not installed"
        if (policy := self.policy(name)) is not None:
            try:
                return name, scored(policy, sheet)
            except FAULTS as fault:
                problem = f"failed ({described(fault)})"
        self._report(f"scoring policy {name!r}", f'{problem}; using "{CorrectAndQuick.title}"')
        return DEFAULT_SCORING, CorrectAndQuick().score(sheet)

    def _report(self, plugin: str, problem: str) -> None:
        if plugin not in self._reported:
            self._reported.add(plugin)
            self._warn(f"{plugin} {problem}")


def assessed(strategy: FeedbackStrategy, position: Position) -> Feedback:
    """Return a strategy's feedback, or raise its fault."""
    own = _own_settings(strategy, position.settings)
    feedback = strategy.assess(attrs.evolve(position, settings=own))
    if not isinstance(feedback, Feedback):
        raise TypeError(f"assess returned {type(feedback).__name__}, not Feedback")
    return feedback


def scored(policy: ScoringPolicy, sheet: Sheet) -> Score:
    """Return a policy's score, or raise its fault."""
    score = policy.score(attrs.evolve(sheet, settings=_own_settings(policy, sheet.settings)))
    if not isinstance(score, Score):
        raise TypeError(f"score returned {type(score).__name__}, not Score")
    return score


def _own_settings(offer: object, values: Mapping[str, Value]) -> dict[str, Value]:
    """Give a plugin a fit value for each setting, even if it changed since the game began."""
    own = {}
    for setting in settings_of(offer):
        own[setting.name] = setting.default
        with suppress(KeyError, OptionError):
            own[setting.name] = setting.read(values[setting.name])
    return own
