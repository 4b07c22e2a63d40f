"""A typed setting that a strategy or a policy declares."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import attrs

from sudoku_core.errors import OptionError
from sudoku_core.text import listed, printable

Value = bool | int | float | str

_YES = ("yes", "true", "on", "1")
_NO = ("no", "false", "off", "0")
_LARGEST = 10**15  # a float holds every whole number up to here, and so does the store


def title_from(name: str) -> str:
    """Return an identifier as words: `rows-only` becomes `Rows only`."""
    words = printable(name).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def _choices(choices: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(choices)


@attrs.frozen
class Setting:
    """A choice that a plugin leaves to the player.

    Its type is that of its `default`: `bool`, `int`, `float` or `str`. A number can have a
    `minimum` and a `maximum`, and any setting can be held to some `choices`.
    """

    name: str
    default: Value
    description: str = attrs.field(default="", converter=printable)
    title: str = attrs.field(kw_only=True, converter=printable)
    minimum: float | None = attrs.field(default=None, kw_only=True)
    maximum: float | None = attrs.field(default=None, kw_only=True)
    choices: tuple[Value, ...] = attrs.field(default=(), kw_only=True, converter=_choices)

    @title.default
    def _title(self) -> str:
        return title_from(self.name)

    def __attrs_post_init__(self) -> None:
        if not self.name.replace("-", "_").isidentifier():
            raise OptionError(f"a setting's name is one word, as in time-limit, not {self.name!r}")
        if type(self.default) not in (bool, int, float, str):
            raise OptionError(f"the default of {self.name} must be a bool, int, float or str")
        for value in (self.default, *self.choices):
            self.read(value)

    @property
    def takes(self) -> str:
        """The values that it takes, in words, such as `a whole number from 1 to 9`."""
        if self.choices:
            return printable(listed(self.choices, "or"))
        if isinstance(self.default, bool | str):
            return "yes or no" if isinstance(self.default, bool) else "a line of text"
        number = "a whole number" if isinstance(self.default, int) else "a number"
        if self.minimum is None:
            return number if self.maximum is None else f"{number} up to {self.maximum:g}"
        end = "up" if self.maximum is None else f"to {self.maximum:g}"
        return f"{number} from {self.minimum:g} {end}"

    def read(self, given: object) -> Value:
        """Return the value for a value or its text, or raise `OptionError`."""
        value = self._typed(given)
        if value is None or not self._allows(value):
            raise OptionError(f"the setting {self.name} takes {self.takes}, not {given!r:.40}")
        return value

    def _typed(self, given: object) -> Value | None:
        kind: Callable[[Any], Value] = type(self.default)
        if kind is bool and isinstance(given, str):
            word = given.strip().lower()
            return word in _YES if word in _YES + _NO else None
        if type(given) in (kind, str) or (kind is float and type(given) is int):
            with suppress(ValueError, OverflowError):
                return kind(given)
        return None

    def _allows(self, value: Value) -> bool:
        if self.choices and value not in self.choices:
            return False
        if isinstance(value, str):
            return value.isprintable()
        low = -math.inf if self.minimum is None else self.minimum
        high = math.inf if self.maximum is None else self.maximum
        return low <= value <= high and abs(value) <= _LARGEST
