"""Wording that messages share."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.errors import OptionError

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_LINE_AND_DIRECTION_MARKS = (*range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in (*_CONTROLS, *_LINE_AND_DIRECTION_MARKS)}


def printable(text: str) -> str:
    """Return `text` as one harmless line: control characters become visible escapes."""
    if text.isprintable():
        return text
    return text.translate(_ESCAPES).encode("utf-8", "backslashreplace").decode()


def sentence(message: object) -> str:
    """Return an error or a warning with a capital and a full stop. `r4c7` and paths keep case."""
    text = printable(str(message)).rstrip(".")
    first_word = text.partition(" ")[0].rstrip(":,")
    return f"{text[0].upper()}{text[1:]}." if first_word.isalpha() else f"{text}."


def format_time(seconds: float) -> str:
    """Return a duration as a clock shows it: `4:07`, or `1:04:07` from an hour on."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: `a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return `1 cell` or `2 cells`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def unknown(kind: str, name: object, known: Iterable[object]) -> OptionError:
    """Return the error for a name that is none of the known ones."""
    return OptionError(f"unknown {kind} {name!r}; choose {listed(known, 'or')}")
