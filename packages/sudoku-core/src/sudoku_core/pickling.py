"""Lets a value class gain fields, and still load the pickles that lack them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

Class = TypeVar("Class", bound=type)


def grown(**absent: object) -> Callable[[Class], Class]:
    """Mark an attrs class. A field that a pickle lacks gets its value here, or else its default."""

    def __setstate__(self: Any, state: dict[str, object]) -> None:
        known = absent | state
        fields = [field for field in attrs.fields(type(self)) if field.name in known]
        self.__init__(**{field.alias: known[field.name] for field in fields})

    def mark(cls: Class) -> Class:
        cls.__setstate__ = __setstate__  # type: ignore[attr-defined]
        return cls

    return mark
