"""Sizes of paper, by name or by measure."""

from __future__ import annotations

import re

from sudoku_core.errors import OptionError

MM = 72 / 25.4  # points
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0}
_NAMED = {"a4": "210x297mm", "letter": "8.5x11in", "a5": "148x210mm"}
_LENGTH = r"([0-9]{1,5}(?:\.[0-9]{1,5})?)"
_MEASURE = re.compile(f"{_LENGTH}[x\N{MULTIPLICATION SIGN}]{_LENGTH}({'|'.join(_UNITS)})")
_SHORTEST, _LONGEST = 100, 1000  # millimetres

PAPERS = tuple(_NAMED)
"""The sizes of paper that have a name. Any other is given by measure, such as `6x9in`."""


def paper_size(paper: str) -> tuple[float, float]:
    """Return a paper's width and height in points, or raise `OptionError`."""
    name = "".join(str(paper).lower().split())
    match = _MEASURE.fullmatch(_NAMED.get(name, name))
    if not match:
        raise OptionError(
            f"unknown paper {paper!r:.40}; choose {', '.join(PAPERS)}, "
            "or a width and a height such as 6x9in or 148x210mm"
        )
    width, height = (float(side) * _UNITS[match[3]] for side in match.groups()[:2])
    if not all(_SHORTEST <= round(side / MM) <= _LONGEST for side in (width, height)):
        raise OptionError(f"a page's sides are from {_SHORTEST} to {_LONGEST:,} mm, not {name}")
    return width, height
