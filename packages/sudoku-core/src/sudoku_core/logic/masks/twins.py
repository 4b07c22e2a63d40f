"""The switch between a search in Python and its twin in C.

The Python function is the definition. Its twin in `native/logic/` has the same name, takes the same
arguments and returns the same list, and a test holds the two equal.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

Search = TypeVar("Search", bound=Callable[..., object])


def _native() -> Any:
    if os.environ.get("SUDOKU_PURE", "") not in ("", "0"):
        return None
    try:
        return import_module("sudoku_core.logic.searches._native")
    except ImportError:
        return None


NATIVE = _native()
DEFINITIONS: dict[str, Callable[..., Any]] = {}
"""The Python function of each twinned search, by name."""


def twinned(search: Search) -> Search:
    """Replace a search by its twin, where the extension is built."""
    DEFINITIONS[search.__name__] = search
    twin: Search = getattr(NATIVE, search.__name__) if NATIVE else search
    return twin
