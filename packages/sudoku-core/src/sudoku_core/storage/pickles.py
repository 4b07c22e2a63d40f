"""Lets a value gain fields and still load the pickles that earlier releases made of it."""

from __future__ import annotations

from typing import Any, TypeVar

T = TypeVar("T")


def loads_old_pickles(cls: type[T]) -> type[T]:
    """Make an attrs class unpickle through `__init__`, which gives missing fields defaults."""

    def restore(self: Any, state: dict[str, Any]) -> None:
        self.__init__(**{name.lstrip("_"): value for name, value in state.items()})

    cls.__setstate__ = restore  # type: ignore[attr-defined]
    return cls
