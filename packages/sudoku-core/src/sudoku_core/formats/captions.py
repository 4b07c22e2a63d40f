"""Titles, from the lines above a puzzle or the words beside it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sudoku_core.formats.lines import SEPARATORS, Kind, Line

APART = "# (a separate puzzle, not the solution of the one above)"
# What programs print after a puzzle: qqwing's report, and the moves of a Simple Sudoku game.
REPORT = re.compile(
    r"Number of [\w/ ]+: \d|Difficulty: (Simple|Easy|Intermediate|Expert|Unknown)$|Time: [\d.]+ m"
    r"|The solution to the puzzle|There are \d+ solutions|\d+\. Round: |(I\d{3}|E\d{5,})$"
)
_SDK_FIELD = re.compile(r"#([ADCBSLUNH])(?![a-z])\s*(.*)|#(U)(?=http)")
_SIZE = re.compile(r"(?i)(board ?size|size)?\W*\d(\s*[x ,]\s*\d)?|sep=.")


def caption(above: Sequence[Line], *, comments: bool = True) -> str:
    """Return the title that stands in `above`, the lines since the last puzzle, or ""."""
    paragraphs: list[list[str]] = [[]]
    for line in above:
        text = line.text.strip()
        if line.kind is Kind.EMPTY:
            paragraphs.append([])
        elif line.kind is Kind.COMMENT:
            if not comments or text == APART or text.startswith("#!"):
                continue
            field = _SDK_FIELD.match(text)
            if field and field[1] == "D":
                return field[2]
            text = text.lstrip(text[0]).strip()
            if not field and (text.startswith("#") or not _is_board_size(text)):
                paragraphs[-1].append(text)
        elif _names_something(line):
            paragraphs[-1].append(text.strip(' \t,;:="*-').removeprefix("[").removesuffix("]"))
    if len(paragraphs) > 1 and above[0].number > 1:
        del paragraphs[0]  # it hangs under the puzzle before
    # A paragraph of many lines is prose or a commented-out grid.
    texts = (text for lines in reversed(paragraphs) if len(lines) < 6 for text in lines)
    return next(filter(None, texts), "")


def title_beside(before: str, after: str) -> str:
    """Return the id before a puzzle and the name after it; a bare rating is no name."""
    name = after.strip(" \t,;:|\"'`#=]>")
    delimiter = after.lstrip("\"'")[:1]
    if delimiter in (",", ";", "\t") and "#" not in after:
        name = next(filter(_has_letter, name.split(delimiter)), "").strip(' "')
    if name.endswith(")") and name.rfind("(") <= 0:
        name = name[:-1].removeprefix("(")
    label = "" if "://" in before else before.strip(f"{SEPARATORS}.")
    label = "" if label.lower() in ("puzzle", "sudoku") else label
    return f"{label} {name if _has_letter(name) else ''}".strip()


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_apart(above: Sequence[Line]) -> bool:
    """Say whether a comment declares the next grid to be no solution of the last."""
    return any(line.text == APART for line in above)


def _names_something(line: Line) -> bool:
    text = line.text.strip()
    if line.kind is not Kind.TEXT and not text.isalnum():
        return False
    return line.kind is not Kind.RULE and not (REPORT.match(text) or _SIZE.fullmatch(text))


def _is_board_size(text: str) -> bool:
    return "size" in text.lower() and bool(_SIZE.fullmatch(text))
