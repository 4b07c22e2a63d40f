"""The desk's chords as a terminal sends them. A terminal tells characters, and not keys."""

from __future__ import annotations

import os

from sudoku_core.desk import COMMANDS

# A terminal keeps these for itself, or cannot tell them from other keys.
_TAKEN = ("Ctrl+C", "Ctrl+Z", "Ctrl+H", "Shift+Space")
_ADDED = {"quit": ["Q"], "theme": ["Shift+T"]}

_FRENCH = "&é\"'(-è_çà"  # the top row of an AZERTY keyboard, without Shift
_SHIFTED = "!@#$%^&*("

# Cyrillic is read by its usual layout.
_LATIN = "qwertyuiop[]asdfghjklzxcvbnm,.s]QWERTYUIOPASDFGHJKLZXCVBNM"
_CYRILLIC = "йцукенгшщзхъфывапролдячсмитьбюіїЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ"


def chords(name: str) -> list[str]:
    """Return those chords of a command that reach a program in a terminal."""
    usual = [*_ADDED.get(name, ()), *COMMANDS[name].keys.split()]
    return [chord for chord in usual if chord not in _TAKEN and not chord.startswith("Ctrl+Shift")]


def shown_key(name: str) -> str:
    """Return the key to name for a command, or "" if it has none."""
    chord = "".join(chords(name)[:1])
    return chord.lower() if len(chord) == 1 else chord


def bound(*wanted: str) -> str:
    """Return Textual's names for some chords, on a Latin keyboard and on a Cyrillic one."""
    names = []
    for chord in wanted:
        held, plus, key = ("plus" if chord == "+" else chord.lower()).rpartition("+")
        if held == "shift" and len(key) == 1:
            held, plus, key = "", "", key.upper()
        places = (other for latin, other in zip(_LATIN, _CYRILLIC, strict=True) if latin == key)
        names += [f"{held}{plus}{own}".replace(",", "comma") for own in (key, *places)]
    return ",".join(names)


def digits() -> dict[str, tuple[int, bool]]:
    """Return, by character, the digit on the key that gives it and whether Shift is held."""
    plain = {str(digit): (digit, False) for digit in range(10)}
    french = {sign: (at % 10, False) for at, sign in enumerate(_FRENCH, 1)}
    shifted = {sign: (at, True) for at, sign in enumerate(_SHIFTED, 1)}
    # Two signs are on both rows, and the locale tells which keyboard is the likelier.
    is_french = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("fr")
    return plain | (shifted | french if is_french else french | shifted)
