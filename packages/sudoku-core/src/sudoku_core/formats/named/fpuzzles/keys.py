"""Which key of an f-puzzles object holds which rule, and how its entries are spelt."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sudoku_core import rules
from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import FormatError
from sudoku_core.rules.data import fields_of

FLAGS: dict[str, Rule] = {
    "diagonal+": rules.Diagonal(rising=True),
    "diagonal-": rules.Diagonal(rising=False),
    "antiknight": rules.AntiKnight(),
    "antiking": rules.AntiKing(),
    "disjointgroups": rules.DisjointGroups(),
    "nonconsecutive": rules.NonConsecutive(),
}
NEGATIVES: dict[str, Rule] = {"ratio": rules.AllRatios(), "xv": rules.AllXV()}


class Listed(NamedTuple):
    """A key that lists entries of one rule. `fields` maps an entry's keys to the rule's fields.

    An entry with `lines` gives a rule for each of them. One that `needs` a key and lacks it
    demands nothing.
    """

    kind: type[Any]
    fields: Mapping[str, str]
    needs: str = ""


_CELL, _CELLS, _LINES = {"cell": "cell"}, {"cells": "cells"}, {"lines": "cells"}
_CLUE = {"cell": "cell", "value": "value"}

LISTS = {
    "odd": Listed(rules.Odd, _CELL),
    "even": Listed(rules.Even, _CELL),
    "maximum": Listed(rules.Maximum, _CELL),
    "minimum": Listed(rules.Minimum, _CELL),
    "killercage": Listed(rules.Cage, {**_CELLS, "value": "total"}),
    "extraregion": Listed(rules.ExtraRegion, _CELLS),
    "difference": Listed(rules.Difference, {**_CELLS, "value": "value"}),
    "ratio": Listed(rules.Ratio, {**_CELLS, "value": "value"}),
    "xv": Listed(rules.XV, {**_CELLS, "value": "total"}, needs="value"),
    "quadruple": Listed(rules.Quadruple, {**_CELLS, "values": "digits"}, needs="values"),
    "clone": Listed(rules.Clone, {**_CELLS, "cloneCells": "twins"}),
    "columnindexer": Listed(rules.ColumnIndexer, _CELLS),
    "rowindexer": Listed(rules.RowIndexer, _CELLS),
    "boxindexer": Listed(rules.BoxIndexer, _CELLS),
    "thermometer": Listed(rules.Thermometer, _LINES),
    "slowthermometer": Listed(rules.SlowThermometer, _LINES),
    "palindrome": Listed(rules.Palindrome, _LINES),
    "betweenline": Listed(rules.Between, _LINES),
    "renban": Listed(rules.Renban, _LINES),
    "whispers": Listed(rules.Whispers, {**_LINES, "value": "gap"}),
    "regionsumline": Listed(rules.RegionSum, _LINES),
    "entropicline": Listed(rules.Entropic, _LINES),
    "modularline": Listed(rules.Modular, _LINES),
    "nabner": Listed(rules.Nabner, _LINES),
    "doublearrow": Listed(rules.DoubleArrow, _LINES),
    "zipperline": Listed(rules.Zipper, _LINES),
    "arrow": Listed(rules.Arrow, {**_LINES, "cells": "bulb"}),
    "littlekillersum": Listed(rules.LittleKiller, {**_CLUE, "direction": "direction"}, "value"),
    "sandwichsum": Listed(rules.Sandwich, _CLUE, needs="value"),
    "xsum": Listed(rules.XSum, _CLUE, needs="value"),
    "skyscraper": Listed(rules.Skyscraper, _CLUE, needs="value"),
}
_LETTERS = {"X": 10, "V": 5}


def rules_in(listed: Listed, entry: Mapping[str, Any]) -> Iterator[Rule]:
    """Yield the rules of one entry."""
    given = {key: entry[key] for key in listed.fields if entry.get(key) not in (None, "", [])}
    if "value" in given and (number := _number(listed, given.pop("value"))) is not None:
        given["value"] = number
    if listed.needs and listed.needs not in given:
        return
    lines = given.pop("lines", ())
    fields = {listed.fields[key]: value for key, value in given.items()}
    if "lines" in listed.fields:
        yield from (listed.kind(line, **fields) for line in lines if len(line) > 1)
    else:
        yield listed.kind(**fields)


def entry_for(listed: Listed, rule: Rule, shape: Shape) -> dict[str, Any]:
    """Return the entry that spells a rule."""
    fields, entry = fields_of(rule), dict[str, Any]()
    for key, field in listed.fields.items():
        value = fields[field]
        if key == "cell":
            entry[key] = _named([value])[0]
        elif key in ("cells", "cloneCells"):
            entry[key] = _named(value)
        elif key == "lines":
            entry[key] = [_named(value)]
        elif key != "value":
            entry[key] = value
        elif isinstance(rule, rules.XV):
            entry[key] = "X" if value == _LETTERS["X"] else "V"
        elif value != _shown_as_nothing(rule):
            entry[key] = str(value)
    if isinstance(rule, rules.LittleKiller):  # other programs read its cells, not its direction
        entry["cells"] = _named(next(rule.constraints(shape)).cells)
    return entry


def _shown_as_nothing(rule: Rule) -> int | None:
    return {"difference": 1, "ratio": 2}.get(rule.name)


def _number(listed: Listed, value: object) -> int | None:
    text = str(value).strip()
    if listed.kind is rules.XV and text.upper() in _LETTERS:
        return _LETTERS[text.upper()]
    number = int(text) if text.isdecimal() and len(text) < 10 else None
    if listed.kind is rules.Cage:  # any other text in a cage's corner is only a label
        return number or None
    if number is None:
        raise FormatError(f"the value {text[:20]!r} is not a number")
    return number


def _named(cells: Any) -> list[str]:
    return [str(Cell(*cell)).upper() for cell in cells]
