"""The Base64 flavour of lz-string, in which links hold their JSON.

It is LZW. A stream of codes, each written with its lowest bit first, names the entries of a
dictionary that both sides build as they go. Three codes are special: a new character of 8 bits, one
of 16, and the end. A code is as wide as the dictionary needs at that moment.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from string import ascii_lowercase, ascii_uppercase, digits

from sudoku_core.errors import FormatError

MAX_INFLATED = 1_000_000
"""Characters in the JSON that a link holds."""

_ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"
_BITS = {symbol: f"{value:06b}" for value, symbol in enumerate(_ALPHABET)}
_NARROW, _WIDE, _END = range(3)
_CHARACTER_BITS = {_NARROW: 8, _WIDE: 16}


def decompress(data: str) -> str:
    """Return the text in `data`, or raise `FormatError`. What follows its end is ignored."""
    # Reversed, the stream has each code's highest bit first, and is read from the back.
    bits = "".join(map(_BITS.__getitem__, takewhile(_BITS.__contains__, data)))[::-1]
    left = len(bits)

    def take(width: int) -> int:
        nonlocal left
        left -= width
        if left < 0:
            raise FormatError("the link is cut short")
        return int(bits[left : left + width], 2)

    entries, parts, length = [""] * 3, list[str](), 0
    while (code := take(len(entries).bit_length())) != _END:
        if code in _CHARACTER_BITS:
            entry = chr(take(_CHARACTER_BITS[code]))
            entries.append(entry)
        elif code < len(entries):
            entry = entries[code]
        elif code == len(entries) and parts:  # the very entry that this step adds
            entry = parts[-1] + parts[-1][0]
        else:
            raise FormatError("the link is damaged")
        if parts:
            entries.append(parts[-1] + entry[0])
        parts.append(entry)
        if (length := length + len(entry)) > MAX_INFLATED:
            raise FormatError(f"the link inflates past the limit of {MAX_INFLATED:,} characters")
    return "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def compress(text: str) -> str:
    """Return the data for text in ASCII, as `json.dumps` gives it."""
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in _codes(text))
    bits += "0" * (6 - len(bits) % 6)
    data = "".join(_ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return data + "=" * (-len(data) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Yield each code with its width."""
    codes: dict[str, int] = {}
    known, start, previous = 3, 0, ""  # `known` counts the entries that a reader has
    while start < len(text):
        width, stop = known.bit_length(), start + 1
        is_new = text[start] not in codes
        if is_new:
            codes[text[start]], known = known, known + 1
        if previous:
            codes[previous + text[start]], known = known, known + 1
        while stop < len(text) and text[start : stop + 1] in codes:
            stop += 1
        previous, start = text[start:stop], stop
        if is_new:
            yield from ((_NARROW, width), (ord(previous), _CHARACTER_BITS[_NARROW]))
        else:
            yield codes[previous], width
    yield _END, known.bit_length()
