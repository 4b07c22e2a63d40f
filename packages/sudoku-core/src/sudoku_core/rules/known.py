"""The rules on offer: the built-in ones, and those that plugins give by the hook `sudoku_rules`."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from inspect import getmembers, isclass
from typing import Any

from sudoku_core.board.constraints import Rule
from sudoku_core.hooks import hooks_of, installed
from sudoku_core.rules import cells, dots, groups, indexers, lines, outside, remarks, sums


def rules_of(plugin: object) -> list[type[Rule]]:
    """Return the rules that one plugin offers, or raise what is wrong with them."""
    kinds = [kind for offered in hooks_of(plugin).sudoku_rules() for kind in offered]
    for kind in kinds:
        if not isinstance(kind, type):
            raise TypeError(f"sudoku_rules returns classes, not {kind!r:.60}")
        if not (isinstance(name := getattr(kind, "name", None), str) and name.isprintable()):
            raise TypeError(f"{kind.__name__} needs a `name` that is text")
        for needed in ("description", "constraints", "figures"):
            if not hasattr(kind, needed):
                raise TypeError(f"the rule {name!r} needs `{needed}`")
    return kinds


@cache
def built_in() -> dict[str, type[Rule]]:
    """Return the built-in rules by name."""
    modules = (cells, dots, groups, indexers, lines, outside, remarks, sums)
    classes: list[Any] = [kind for module in modules for _, kind in getmembers(module, isclass)]
    return {kind.name: kind for kind in classes if hasattr(kind, "name")}


@cache
def known() -> dict[str, type[Rule]]:
    """Return every rule by name. No plugin takes a name that is in use."""
    found = dict(built_in())
    for point in installed():
        if not point.value.startswith("sudoku_core."):
            # `Plugins.load` reports a plugin that fails; a puzzle that needs it is refused by name.
            with suppress(Exception, SystemExit):
                for kind in rules_of(point.load()):
                    found.setdefault(str(kind.name), kind)
    return found
