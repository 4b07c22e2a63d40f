"""Finds the installed strategies and policies. No plugin's fault stops the others."""

from __future__ import annotations

from importlib.metadata import EntryPoint, entry_points
from typing import Any

import attrs
import pluggy

from sudoku_core.play.feedback import FeedbackStrategy, Reveals
from sudoku_core.play.scoring import ScoringPolicy
from sudoku_core.plugins import hooks
from sudoku_core.text import printable, unknown

# A plugin that calls sys.exit() must not end the game either.
FAULTS = (Exception, SystemExit)
_KINDS = ("feedback strategy", "scoring policy")


@attrs.frozen
class Plugins:
    """The strategies and policies on offer, and a sentence for each plugin that went wrong."""

    strategies: tuple[FeedbackStrategy, ...]
    policies: tuple[ScoringPolicy, ...]
    problems: tuple[str, ...] = ()

    @classmethod
    def load(cls, **extra: object) -> Plugins:
        """Load the `sudoku.plugins` entry points, then any `name=module` given here."""
        strategies: dict[str, Any] = {}
        policies: dict[str, Any] = {}
        problems = []
        for plugin, source in [*_installed(), *extra.items()]:
            try:
                offered = _offered_by(source.load() if isinstance(source, EntryPoint) else source)
            except FAULTS as fault:
                problems.append(f"plugin {plugin!r} failed to load: {described(fault)}")
                continue
            for kind, known, items in zip(_KINDS, (strategies, policies), offered, strict=True):
                for item in items:
                    if known.setdefault(item.name, item) is not item:
                        problems.append(
                            f"plugin {plugin!r} repeats the {kind} name {item.name!r}; "
                            "the first one is kept"
                        )
        return cls(tuple(strategies.values()), tuple(policies.values()), tuple(problems))

    def strategy(self, name: str) -> FeedbackStrategy:
        """Return a feedback strategy, or raise `OptionError` with the known names."""
        for strategy in self.strategies:
            if strategy.name == name:
                return strategy
        raise unknown(_KINDS[0], name, (strategy.name for strategy in self.strategies))

    def policy(self, name: str) -> ScoringPolicy:
        """Return a scoring policy, or raise `OptionError` with the known names."""
        for policy in self.policies:
            if policy.name == name:
                return policy
        raise unknown(_KINDS[1], name, (policy.name for policy in self.policies))


def described(fault: BaseException) -> str:
    """Return a plugin's exception as one harmless line."""
    return printable(f"{type(fault).__name__}: {fault}")


def _installed() -> list[tuple[str, EntryPoint]]:
    # Keyed by target, since the bundle and sudoku-core both declare the built-ins. Those come
    # first, so that no plugin takes their names.
    points = {point.value: point for point in entry_points(group=hooks.ENTRY_POINTS)}
    targets = sorted(points, key=lambda value: (not value.startswith("sudoku_core."), value))
    return [(points[target].name, points[target]) for target in targets]


def _offered_by(plugin: object) -> tuple[list[Any], list[Any]]:
    # One manager a plugin: a hook call stops at the first exception, and hides whose it was.
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(plugin)
    manager.check_pending()
    strategies = [item for items in manager.hook.sudoku_feedback_strategies() for item in items]
    policies = [item for items in manager.hook.sudoku_scoring_policies() for item in items]
    if not manager.get_hookcallers(plugin):
        raise TypeError("it has no function marked with @hookimpl")
    for strategy in strategies:
        _check(strategy, "assess")
        if strategy.reveals not in list(Reveals):
            raise unknown(f"`reveals` of {strategy.name!r}:", strategy.reveals, Reveals)
    for policy in policies:
        _check(policy, "score")
    return strategies, policies


def _check(item: Any, method: str) -> None:
    for field in ("name", "description"):
        text = getattr(item, field, None)
        if not (isinstance(text, str) and text):
            raise TypeError(f"{type(item).__name__} needs a `{field}` that is text")
    if not item.name.isprintable():
        raise TypeError(f"the name {item.name!r} holds control characters")
    if not callable(getattr(item, method, None)):
        raise TypeError(f"{item.name!r} needs a method `{method}`")
