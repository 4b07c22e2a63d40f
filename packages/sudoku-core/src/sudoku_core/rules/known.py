"""Rules by name: the built-in ones and the plugins', and the variants that they make."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from inspect import signature
from itertools import product
from math import isqrt

from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import OptionError
from sudoku_core.rules import cells, dots, groups, lines, remarks
from sudoku_core.text import listed, unknown


def rules_of(plugin: object) -> list[type[Rule]]:
    """Return the rules that one plugin offers, or raise what is wrong with them."""
    from sudoku_core.hooks import hooks_of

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
    modules = (groups, lines, dots, cells, remarks)
    kinds = (getattr(module, name) for module in modules for name in module.__all__)
    return {kind.name: kind for kind in kinds}


@cache
def known() -> dict[str, type[Rule]]:
    """Return every rule by name. No plugin takes a name that is in use."""
    from sudoku_core.hooks import installed  # pluggy is slow to load, and few puzzles need it

    found = dict(built_in())
    for point in installed():
        if not point.value.startswith("sudoku_core."):
            # `Plugins.load` reports a plugin that fails; a puzzle that needs it is refused by name.
            with suppress(Exception, SystemExit):
                for kind in rules_of(point.load()):
                    found.setdefault(str(kind.name), kind)
    return found


def windows(shape: Shape) -> list[Rule]:
    """Return the extra regions of a windoku."""
    side = isqrt(shape.size)
    if side**2 != shape.size:
        raise OptionError(f"a {shape} grid has no windows; a windoku is 4x4, 9x9 or 16x16")
    spans = [range(start, start + side) for start in range(1, shape.size - 1, side + 1)]
    return [groups.ExtraRegion(product(rows, cols)) for rows, cols in product(spans, spans)]


_OTHER_NAMES = {
    "x": ("diagonal", "diagonals"),
    "windoku": ("hyper", "window", "windows", "nrc"),
    "anti-king": ("touchless", "notouch"),
    "disjoint-groups": ("disjoint", "offset"),
    "jigsaw": ("irregular", "squiggly", "nonomino"),
    "thermo": ("thermometer",),
    "": ("classic", "standard", "normal", "regular", "plain", "vanilla", "traditional", "none"),
}
_WORDS = {
    "x": "diagonal",
    "xv": "XV",
    "x-sum": "X-sums",
    "latin": "no boxes",
    "custom": "setter's own rules",
    "odd-even": "odd and even",
    "kropki": "Kropki",
    "between": "between lines",
}


def with_variant(shape: Shape, name: str) -> Shape:
    """Return a shape with the rules of a variant that needs no cells, such as `x` or `windoku`.

    The name may be several names. One that only says what the shape is already, such as `classic`
    or a killer's `killer`, adds nothing. Any other raises `OptionError`.
    """
    is_one = _rules_for(name, shape) is not None
    for own in [name] if is_one else re.split(r"[\s,+&]+", name):
        if (rules := _rules_for(own, shape)) is None:
            others = (own for own, kind in known().items() if not signature(kind).parameters)
            raise unknown("variant", name[:40], ["x", "windoku", *others])
        shape = shape.with_rules(*(rule for rule in rules if rule not in shape.rules))
    return shape


def variant_words(variant: str) -> str:
    """Return a shape's `variant` as a heading: `Killer, diagonal and anti-knight`."""
    names = (_WORDS.get(own) or re.sub("(?<!^anti)(?<!^non)-", " ", own) for own in variant.split())
    words = listed(names) or "classic"
    return words[0].upper() + words[1:]


def _key(name: str) -> str:
    """Return a name without what differs between its spellings: `Sudoku-X` is `x`."""
    return re.sub(r"sudoku|[\W_]", "", name.casefold())


def _rules_for(name: str, shape: Shape) -> list[Rule] | None:
    key = next((_key(own) for own in _OTHER_NAMES if _key(name) in _OTHER_NAMES[own]), _key(name))
    if key == "x":
        return [groups.Diagonal(), groups.Diagonal(rising=True)]
    if key == "windoku":
        return windows(shape)
    if key in ("", "and", str(shape), *map(_key, shape.variant.split())):
        return []
    for kinds in (built_in, known):  # the plugins are loaded only if they must be
        for own, kind in kinds().items():
            if _key(own) == key and not signature(kind).parameters:
                return [kind()]
    return None
