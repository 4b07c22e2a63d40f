"""Finds the installed plugins, and calls them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.metadata import EntryPoint
from typing import Any, TypeVar

import attrs

from sudoku_core.board.shape import Rule
from sudoku_core.errors import OptionError
from sudoku_core.hooks import hooks_of, installed
from sudoku_core.play import protocols
from sudoku_core.play.protocols import Feedback, Offer, Position, Reveals, Setting, Sheet, Value
from sudoku_core.text import listed, printable, unknown

# A plugin that calls sys.exit() must not end the game either.
FAULTS = (Exception, SystemExit)
_REPLACEABLE = ("check-notes", "three-mistakes", "countdown", "streak")
_KINDS = ("feedback strategy", "scoring policy", "rule")

T = TypeVar("T", bound=Offer)


@attrs.frozen
class Plugins:
    """The strategies and policies on offer, and a sentence for each plugin that went wrong.

    `rules` are the classes of the rules that plugins add to the built-in ones.
    """

    strategies: tuple[protocols.FeedbackStrategy, ...]
    policies: tuple[protocols.ScoringPolicy, ...]
    problems: tuple[str, ...] = ()
    rules: tuple[type[Rule], ...] = ()

    @classmethod
    def load(cls, **extra: object) -> Plugins:
        """Load the `sudoku.plugins` entry points, then any `name=module` given here."""
        offers: tuple[dict[str, Any], ...] = ({}, {}, {})
        problems = []
        for plugin, source in [*((point.name, point) for point in installed()), *extra.items()]:
            try:
                offered = offered_by(source.load() if isinstance(source, EntryPoint) else source)
            except FAULTS as fault:
                problems.append(f"plugin {plugin!r} failed to load: {described(fault)}")
                continue
            for kind, known, items in zip(_KINDS, offers, offered, strict=True):
                for item in items:
                    if item.name not in known or is_replaceable(known[item.name]):
                        known[item.name] = item
                    elif known[item.name] is not item:
                        problems.append(
                            f"plugin {plugin!r} repeats the {kind} name {item.name!r}; "
                            "the first one is kept"
                        )
        strategies, policies, rules = (tuple(known.values()) for known in offers)
        return cls(strategies, policies, tuple(problems), rules)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The strategies, and then the policies."""
        return (*self.strategies, *self.policies)

    def strategy(self, name: str) -> protocols.FeedbackStrategy:
        """Return a feedback strategy, or raise `OptionError` with the known names."""
        return _named(_KINDS[0], name, self.strategies)

    def policy(self, name: str) -> protocols.ScoringPolicy:
        """Return a scoring policy, or raise `OptionError` with the known names."""
        return _named(_KINDS[1], name, self.policies)

    def title(self, offer: Offer | str) -> str:
        """Return what to show for a strategy, a policy, or a name that may not be installed."""
        title = next((_optional(item, "title") for item in self._find(offer)), None)
        if isinstance(title, str) and title.strip():
            return printable(title)
        return protocols.title_from(offer if isinstance(offer, str) else offer.name)

    def settings(self, *offers: Offer | str) -> tuple[Setting, ...]:
        """Return the settings of some strategies and policies or their names, or of all."""
        found = (item for offer in offers or self.offers for item in self._find(offer))
        return tuple(dict.fromkeys(setting for item in found for setting in settings_of(item)))

    def read_settings(
        self, given: Mapping[str, object] | Iterable[str], *offers: Offer | str
    ) -> dict[str, Value]:
        """Check `NAME=VALUE` texts, or a mapping, against `settings(*offers)`.

        Returns the values by name, or raises `OptionError`.
        """
        pairs = given.items() if isinstance(given, Mapping) else map(_name_and_text, given)
        return {name: self._read(name, value, offers) for name, value in pairs}

    def _read(self, name: str, value: object, offers: Iterable[Offer | str]) -> Value:
        """Read a value for the first that takes it, among plugins' settings of one name."""
        if meant := [setting for setting in self.settings(*offers) if setting.name == name]:
            for setting in meant[:-1]:
                with suppress(OptionError):
                    return setting.read(value)
            return meant[-1].read(value)
        owned = [(setting.name, item.name) for item in self.offers for setting in settings_of(item)]
        if owners := [owner for setting, owner in owned if setting == name]:
            raise OptionError(f"the setting {name} belongs to {listed(owners)}; choose that too")
        raise unknown("setting", name, (f"{setting} (for {owner})" for setting, owner in owned))

    def _find(self, offer: Offer | str) -> list[Offer]:
        return [o for o in self.offers if o.name == offer] if isinstance(offer, str) else [offer]


def _named(kind: str, name: str, offers: Iterable[T]) -> T:
    by_name = {offer.name: offer for offer in offers}
    if name not in by_name:
        raise unknown(kind, name, by_name)
    return by_name[name]


def answer_of(offer: object, question: Position | Sheet) -> Any:
    """Return a strategy's `Feedback` or a policy's `Score`, or raise its fault.

    It is given a fit value for each of its settings, even if it has changed since the game began.
    """
    own = {setting.name: setting.default for setting in settings_of(offer)}
    for setting in settings_of(offer):
        with suppress(KeyError, OptionError):
            own[setting.name] = setting.read(question.settings[setting.name])
    method, kind = ("score", protocols.Score) if type(question) is Sheet else ("assess", Feedback)
    answer = getattr(offer, method)(attrs.evolve(question, settings=own))
    if not isinstance(answer, kind):
        raise TypeError(f"{method} returned {type(answer).__name__}, not {kind.__name__}")
    return answer


def is_replaceable(offer: Offer) -> bool:
    """Say whether a plugin's offer of the same name takes the place of this built-in one."""
    return offer.name in _REPLACEABLE and type(offer).__module__.startswith("sudoku_core.")


def settings_of(offer: object) -> tuple[Setting, ...]:
    """Return a plugin's settings. An attribute of that name with no `Setting` in it is its own."""
    declared = _optional(offer, "settings")
    items = declared if isinstance(declared, list | tuple) else [declared]
    return tuple(item for item in items if isinstance(item, Setting))


def described(fault: BaseException) -> str:
    """Return a plugin's exception as one harmless line."""
    return printable(f"{type(fault).__name__}: {fault}")


def offered_by(plugin: object) -> tuple[list[Any], list[Any], list[Any]]:
    """Return one plugin's strategies, policies and rules, or raise what is wrong with it."""
    hooks = hooks_of(plugin)
    strategies = [item for items in hooks.sudoku_feedback_strategies() for item in items]
    policies = [item for items in hooks.sudoku_scoring_policies() for item in items]
    for strategy in strategies:
        _check(strategy, "assess")
        if strategy.reveals not in list(Reveals):
            raise unknown(f"`reveals` of {strategy.name!r}:", strategy.reveals, Reveals)
    for policy in policies:
        _check(policy, "score")
    if not hooks.sudoku_rules.get_hookimpls():
        return strategies, policies, []
    from sudoku_core.rules.known import built_in, rules_of  # a classic game does not wait for these

    rules = rules_of(plugin)
    if taken := [rule.name for rule in rules if built_in().get(str(rule.name), rule) is not rule]:
        raise TypeError(f"a built-in rule has the name {taken[0]!r}")
    return strategies, policies, [rule for rule in rules if rule not in built_in().values()]


def _check(item: Any, method: str) -> None:
    for field in ("name", "description"):
        text = getattr(item, field, None)
        if not (isinstance(text, str) and text):
            raise TypeError(f"{type(item).__name__} needs a `{field}` that is text")
    if not item.name.isprintable():
        raise TypeError(f"the name {item.name!r} holds control characters")
    if not callable(getattr(item, method, None)):
        raise TypeError(f"{item.name!r} needs a method `{method}`")
    names = [setting.name for setting in settings_of(item)]
    if len(set(names)) < len(names):
        raise TypeError(f"{item.name!r} has two settings of one name")


def _optional(offer: object, attribute: str) -> object:
    try:
        return getattr(offer, attribute, None)
    except FAULTS:  # it may be a property that the plugin has for its own use
        return None


def _name_and_text(assignment: str) -> tuple[str, str]:
    name, equals, text = assignment.partition("=")
    if not equals:
        raise OptionError(f"write a setting as NAME=VALUE, not {assignment!r:.40}")
    return name.strip(), text
