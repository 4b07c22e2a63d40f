"""Shapes and rules as plain data, for JSON. Saved games hold this, so it is a released format.

A built-in rule is its name and its fields. A plugin's rule also has its words, constraints and
figures, and comes back as a `KeptRule`, which needs no plugin and cannot change its meaning.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any, cast, get_args

import attrs

from sudoku_core.board.constraints import Constraint
from sudoku_core.board.figures import Figure
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.base import KeptRule
from sudoku_core.rules.known import built_in

_PARTS = {kind.__name__: kind for kind in (*get_args(Constraint), *get_args(Figure))}


def shape_to_data(shape: Shape) -> dict[str, Any]:
    """Return a shape as lists, numbers and text. Equal shapes give equal data."""
    credit = {"author": shape.author, "solution": list(shape.solution)}
    return {
        "box": [shape.box_rows, shape.box_cols],
        "regions": _plain(shape.regions),
        "rules": [_rule_to_data(rule, shape) for rule in shape.rules],
        **{key: value for key, value in credit.items() if value},
    }


def shape_from_data(data: Any) -> Shape:
    """Return the shape that `shape_to_data` described, or raise `GridError`."""
    try:
        rules = map(_rule_from_data, data["rules"])
        shape = Shape(*data["box"], regions=data["regions"], rules=rules)
        return shape.credited(str(data.get("author", "")), data.get("solution", ()))
    except GridError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError) as fault:
        raise GridError(f"the rules cannot be read: {type(fault).__name__}: {fault}") from None


def fields_of(value: Any) -> dict[str, Any]:
    """Return the arguments that make a rule, a constraint or a figure again, as plain data."""
    if isinstance(value, KeptRule):
        named = dict(value.fields)
    elif attrs.has(type(value)):
        fields = (field for field in attrs.fields(type(value)) if field.init)
        named = {field.alias: getattr(value, field.name) for field in fields}
    elif dataclasses.is_dataclass(value):
        named = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
    else:
        named = vars(value)
    return {name: _plain(field) for name, field in named.items()}


def made_from(kind: type[Any], fields: Mapping[str, Any]) -> Any:
    """Return the value that `fields_of` described."""
    return kind(**{name: _frozen(field) for name, field in fields.items()})


def _rule_to_data(rule: Rule, shape: Shape) -> dict[str, Any]:
    data = {"name": rule.name, "fields": fields_of(rule)}
    if built_in().get(rule.name) is type(rule):
        return data
    if caveat := hasattr(rule, "caveat") and rule.caveat(shape):
        data["caveat"] = caveat
    parts = {"constraints": rule.constraints(shape), "figures": rule.figures(shape)}
    data |= {"variant": getattr(rule, "variant", rule.name), "description": rule.description}
    return data | {key: [[type(p).__name__, fields_of(p)] for p in parts[key]] for key in parts}


def _rule_from_data(data: Mapping[str, Any]) -> Rule:
    if "constraints" not in data:
        return cast(Rule, made_from(built_in()[data["name"]], data["fields"]))
    name, fields = data["name"], _frozen(list(data["fields"].items()))
    parts = (data["constraints"], data["figures"])
    demands, shows = (tuple(made_from(_PARTS[kind], own) for kind, own in part) for part in parts)
    caveat = data.get("caveat", "")
    return KeptRule(name, fields, data["variant"], data["description"], demands, shows, caveat)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list | set | frozenset):
        return list(map(_plain, value if isinstance(value, tuple | list) else sorted(value)))
    if isinstance(value, Figure):
        changed = (f.name for f in attrs.fields(type(value)) if getattr(value, f.name) != f.default)
        return {"figure": type(value).__name__} | {n: _plain(getattr(value, n)) for n in changed}
    raise GridError(f"a rule's fields hold numbers, text and tuples, not {type(value).__name__}")


def _frozen(value: Any) -> Any:
    if isinstance(value, dict) and "figure" in value:
        return made_from(_PARTS[value["figure"]], {k: v for k, v in value.items() if k != "figure"})
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
