"""Regular expressions that are compiled on first use, as a short run needs few of them."""

from __future__ import annotations

import re
from typing import cast


class _Lazy:
    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        # Once it is set, Python finds the attribute without this method.
        setattr(self, name, value := getattr(re.compile(self._source), name))
        return value


def pattern(*alternatives: str) -> re.Pattern[str]:
    """Return a pattern that matches any one of the alternatives."""
    return cast("re.Pattern[str]", _Lazy("|".join(alternatives)))
