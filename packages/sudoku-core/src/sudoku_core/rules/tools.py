"""How a setter draws each rule: one gesture that places it, and the values that it takes.

A rule's first field takes the gesture's cells, unless it is a switch. Its other fields are its
values, and their annotations say of what kind, so an editor needs no code for any one rule.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Any, Literal, cast, get_args

import attrs

from sudoku_core.board.cell import Cell, as_cell, as_cells
from sudoku_core.board.shape import Rule
from sudoku_core.errors import GridError
from sudoku_core.rules.known import known, variant_words
from sudoku_core.rules.remarks import Remark
from sudoku_core.text import listed

Gesture = Literal["cell", "cells", "path", "edge", "corner", "outside", "switch"]
Kind = Literal["number", "digits", "choice", "text", "cells"]

_ON_ONE_CELL = ("cell", "outside")
_KINDS: dict[str, Kind] = {
    r"\| str\b": "text",
    r"Cell|tuple\[tuple\[int, int\]": "cells",
    r"\[int": "digits",
    r"\bint\b": "number",
    "": "text",
}


@attrs.frozen
class Value:
    """A field of a rule that the setter types or chooses. `choices` maps words to values."""

    name: str
    kind: Kind
    default: Any = None
    is_needed: bool = False
    choices: Mapping[str, Any] = attrs.field(factory=dict, hash=False)

    def parse(self, text: str) -> Any:
        """Return the value that was typed, or raise `GridError`. Nothing gives the default."""
        words = text.replace(",", " ").split()
        if not words:
            return self.default
        if self.kind == "choice":
            chosen = [v for word, v in self.choices.items() if word.lower() == text.strip().lower()]
            if not chosen:
                raise GridError(f"choose {listed(self.choices, 'or')}")
            return chosen[0]
        if self.kind in ("cells", "text"):
            return as_cells(words) if self.kind == "cells" else text.strip()
        if not all(word.isdecimal() and len(word) < 17 for word in words):
            raise GridError(f"{text[:20]!r} is not a whole number")
        if self.kind == "number":
            return int("".join(words))
        is_spaced = len(words) > 1 or text[-1] in " ," or "0" in text
        return tuple(map(int, words if is_spaced else words[0]))

    def spell(self, value: Any) -> str:
        """Return the text that `parse` reads as a value."""
        if self.kind == "choice":
            return next((word for word, own in self.choices.items() if own == value), "")
        if not isinstance(value, tuple):
            return "" if value is None else str(value)
        if self.kind == "text":
            return " ".join("".join(map(str, group)) for group in value)
        if self.kind == "cells":
            return " ".join(map(str, as_cells(value)))
        return " ".join(map(str, value)) + ("," if len(value) == 1 and value[0] > 9 else "")


@attrs.frozen
class Tool:
    """What an editor needs to make and change the rules of one class."""

    name: str
    title: str
    gesture: Gesture
    values: tuple[Value, ...]
    _kind: type[Any] = attrs.field(repr=False)

    def make(self, cells: Iterable[tuple[int, int]] = (), **values: Any) -> Rule:
        """Return the rule on some cells, or raise `GridError`."""
        chosen = {v.name: values.get(v.name, v.default) for v in self.values}
        given = {name: value for name, value in chosen.items() if value is not None}
        if missing := [v.name for v in self.values if v.is_needed and v.name not in given]:
            raise GridError(f"this rule needs its {listed(missing)}")
        place = as_cells(cells)
        try:
            first = place[:1] if self.gesture in _ON_ONE_CELL else [place]
            return cast(Rule, self._kind(*first if self.gesture != "switch" else (), **given))
        except TypeError as fault:
            raise GridError(f"{self.name}: {fault}") from None

    def cells_of(self, rule: Rule) -> tuple[Cell, ...]:
        """Return the cells of the gesture that made a rule."""
        if self.gesture == "switch":
            return ()
        place = self._field(rule, next(iter(signature(self._kind).parameters)))
        return (as_cell(place),) if self.gesture in _ON_ONE_CELL else as_cells(place)

    def values_of(self, rule: Rule) -> dict[str, Any]:
        """Return a rule's values by name."""
        return {value.name: self._field(rule, value.name) for value in self.values}

    def _field(self, rule: Any, name: str) -> Any:
        # A plugin's rule that comes from the store has its fields in a list.
        return getattr(rule, name) if isinstance(rule, self._kind) else dict(rule.fields)[name]


@cache
def tools() -> dict[str, Tool]:
    """Return a tool for every rule that can be drawn, the plugins' too, by the rule's name."""
    kinds = known().items()
    return {name: _tool(name, kind) for name, kind in kinds if not issubclass(kind, Remark)}


def _tool(name: str, kind: type[Any]) -> Tool:
    fields = list(signature(kind).parameters.values())
    gesture: Any = getattr(kind, "gesture", None)
    if gesture not in get_args(Gesture):
        gesture = {"cell": "cell", "cells": "path"}.get(fields[0].name if fields else "", "switch")
    choices = getattr(kind, "choices", {})
    values = tuple(_value(f, choices.get(f.name)) for f in fields[gesture != "switch" :])
    title = getattr(kind, "title", None) or variant_words(name)
    return Tool(name, title, gesture, values, kind)


def _value(field: Parameter, choices: Mapping[str, Any] | None) -> Value:
    annotation, has_default = str(field.annotation), field.default is not Parameter.empty
    default = field.default if has_default and field.default is not attrs.NOTHING else None
    if not choices and re.search(r"\bbool\b", annotation):
        choices = {"no": False, "yes": True}
    if choices:
        first = next(iter(choices.values()))
        return Value(field.name, "choice", default if has_default else first, False, choices)
    kind = next(kind for sign, kind in _KINDS.items() if re.search(sign, annotation))
    return Value(field.name, kind, default, not has_default)
