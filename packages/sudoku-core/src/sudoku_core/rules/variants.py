"""Variants by name: the rules that a name stands for, and a shape's names in words."""

from __future__ import annotations

import re
from collections.abc import Callable
from inspect import signature
from itertools import product
from math import isqrt

from sudoku_core.board.constraints import Rule
from sudoku_core.board.shape import Shape
from sudoku_core.errors import OptionError
from sudoku_core.rules.dots import NonConsecutive
from sudoku_core.rules.groups import AntiKing, AntiKnight, Diagonal, DisjointGroups, ExtraRegion
from sudoku_core.text import listed, unknown


def windows(shape: Shape) -> list[Rule]:
    """Return the extra regions of a windoku."""
    side = isqrt(shape.size)
    if side**2 != shape.size:
        raise OptionError(f"a {shape} grid has no windows; a windoku is 4x4, 9x9 or 16x16")
    spans = [range(start, start + side) for start in range(1, shape.size - 1, side + 1)]
    return [ExtraRegion(product(rows, cols)) for rows, cols in product(spans, spans)]


_RULES: dict[str, Callable[[Shape], list[Rule]]] = {
    "x": lambda _: [Diagonal(), Diagonal(rising=True)],
    "windoku": windows,
    "anti-knight": lambda _: [AntiKnight()],
    "anti-king": lambda _: [AntiKing()],
    "disjoint-groups": lambda _: [DisjointGroups()],
    "non-consecutive": lambda _: [NonConsecutive()],
}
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
    whole = _key(name)
    keys = [whole] if _rules_for(whole, shape) is not None else re.split(r"[\s,+&]+", name)
    for key in map(_key, keys):
        rules = _rules_for(key, shape)
        if rules is None:
            raise unknown("variant", name[:40], [*_RULES, *_fieldless()])
        shape = shape.with_rules(*(rule for rule in rules if rule not in shape.rules))
    return shape


def variant_words(variant: str) -> str:
    """Return a shape's `variant` as a heading: `Killer, diagonal and anti-knight`."""
    words = listed(map(_in_words, variant.split())) or "classic"
    return words[0].upper() + words[1:]


def _in_words(name: str) -> str:
    is_one_word = name.startswith(("anti-", "non-"))
    return _WORDS.get(name, name if is_one_word else name.replace("-", " "))


def _key(name: str) -> str:
    """Return a name without what differs between its spellings: `Sudoku-X` is `x`."""
    return re.sub(r"sudoku|[\W_]", "", name.casefold())


def _rules_for(key: str, shape: Shape) -> list[Rule] | None:
    key = next((_key(name) for name, others in _OTHER_NAMES.items() if key in others), key)
    for name, rules in _RULES.items():
        if key == _key(name):
            return rules(shape)
    if key in ("", "and", str(shape), *map(_key, shape.variant.split())):
        return []
    return next(([kind()] for name, kind in _fieldless().items() if _key(name) == key), None)


def _fieldless() -> dict[str, type[Rule]]:
    """Return the other rules that hold all over the board, plugins' too."""
    from sudoku_core.rules.known import known

    kinds = known().items()
    return {n: kind for n, kind in kinds if n not in _RULES and not signature(kind).parameters}
