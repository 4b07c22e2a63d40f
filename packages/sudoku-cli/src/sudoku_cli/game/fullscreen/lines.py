"""Lines of styled text, which the whole screen is made of. None of it is ever read as markup."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sudoku_core import printable

Line = list[Segment]

BOLD = Style(bold=True)
_CONSOLE = Console()  # Rich wraps for a console; nothing is written to this one


@cache
def button(key: str) -> Style:
    """Return a style that makes a click on its text do what a key does."""
    return Style.from_meta({"key": key})


def key_at(line: Line, x: int) -> str | None:
    """Return the key of the `button` at a place in a line."""
    for segment in line:
        x -= segment.cell_length
        if x < 0:
            return segment.style.meta.get("key") if segment.style else None
    return None


def piece(text: str, style: Style | None = None) -> Segment:
    """Return text that may come from a file or a plugin, with its control characters spelt out."""
    return Segment(printable(text), style)


def length(line: Line) -> int:
    return Segment.get_line_length(line)


def styled(line: Line, under: Style | None = None, over: Style | None = None) -> Line:
    return list(Segment.apply_style(line, under, over))


def fitted(line: Line, width: int) -> Line:
    """Pad a line to a width, or cut it with an ellipsis."""
    if 0 < width < length(line):
        return [*Segment.adjust_line_length(line, width - 1), Segment("…", line[-1].style)]
    return Segment.adjust_line_length(line, max(width, 0))


def spread(left: Line, right: Line, width: int) -> Line:
    """Set one text against each end of a line. The left one gives way."""
    room = width - length(right) - 1 if right else width
    return fitted([*fitted(left, room), Segment(" "), *right] if right else left, width)


def wrapped(line: Line, width: int) -> list[Line]:
    """Break a line between words."""
    text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
    return [list(part.render(_CONSOLE)) for part in text.wrap(_CONSOLE, max(width, 2))]


def padded(lines: Sequence[Line], height: int) -> list[Line]:
    """Return just so many lines."""
    return [*lines, *[[]] * height][: max(height, 0)]


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    """Join two columns, of which the left is so wide."""
    pairs = zip_longest(left, right, fillvalue=Line())
    return [[*fitted(first, width), *second] for first, second in pairs]


def laid_over(lines: Sequence[Line], top: Sequence[Line], x: int, y: int) -> list[Line]:
    """Return lines of one length with others on top of them, from a column and a line on."""
    result = list(lines)
    for at, line in enumerate(top[: len(lines) - y], y):
        width = length(result[at])
        before, _, after = [*Segment.divide(result[at], [x, x + length(line), width]), [], []][:3]
        result[at] = Segment.adjust_line_length([*before, *line, *after], width)
    return result
