"""Key presses, the same on every system and keyboard layout, and with any lock on."""

from __future__ import annotations

import re
import sys
import tkinter as tk
from collections.abc import Sequence
from typing import NamedTuple

# The rows down and the columns across that each arrow moves.
ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}

_SHIFT = 0x1
_WINDOWS_NUM_LOCK, _WINDOWS_EXTENDED = 0x8, 0x40000
_LETTERS = "QWERTYUIOP[]ASDFGHJKLZXCVBNM,."


class _Keyboard(NamedTuple):
    """A system's masks for two modifiers, and its keycodes for `1234567890` and `_LETTERS`."""

    control: int  # Command on macOS
    alt: int  # Option
    digits: Sequence[int]
    letters: Sequence[int]


_X11 = _Keyboard(0x4, 0x8, range(10, 20), (*range(24, 36), *range(38, 47), *range(52, 61)))
_WINDOWS_LETTERS = [{"[": 219, "]": 221, ",": 188, ".": 190}.get(own, ord(own)) for own in _LETTERS]
_MAC_LETTERS = (
    *(12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30),
    *(0, 1, 2, 3, 5, 4, 38, 40, 37),
    *(6, 7, 8, 9, 11, 45, 46, 43, 47),
)
_KEYBOARDS = {
    "win32": _Keyboard(0x4, 0x20000, (*range(49, 58), 48), _WINDOWS_LETTERS),
    "darwin": _Keyboard(0x8, 0x10, (18, 19, 20, 21, 23, 22, 26, 28, 25, 29), _MAC_LETTERS),
}

# The number pad has these names with Shift, or without Num Lock.
_PAD = ("Insert", "End", "Down", "Next", "Left", "Begin", "Right", "Home", "Up", "Prior")
_DIGITS = {name: at for at, pad in enumerate(_PAD) for name in (f"{at}", f"KP_{at}", f"KP_{pad}")}
_SAME = {
    "KP_Delete": "Delete",
    "KP_Enter": "Enter",
    "Return": "Enter",
    "BackSpace": "Backspace",
    "ISO_Left_Tab": "Tab",
    "space": "Space",
    "comma": ",",
    "period": ".",
    "question": "?",
    "bracketleft": "[",
    "bracketright": "]",
}
# A letter of another alphabet: by its name, as a character, or as one that Tk cannot name.
_NOT_LATIN = re.compile(
    r"(Cyrillic|Ukrainian|Byelorussian|Serbian|Macedonia|Greek|hebrew|Arabic|Thai)_.*"
    r"|U[0-9A-F]{4}|[^\0-\u024f]|\?\?"
)


class Key(NamedTuple):
    """A key's name, its digit if it has one, and the modifiers held."""

    name: str
    digit: int | None = None
    shift: bool = False
    control: bool = False
    alt: bool = False

    @classmethod
    def of(cls, event: tk.Event[tk.Misc], system: str = sys.platform) -> Key:
        keyboard = _KEYBOARDS.get(system, _X11)
        state, name = int(event.state), _SAME.get(event.keysym, event.keysym)
        keycode = event.keycode >> 24 if system == "darwin" else event.keycode
        shift = bool(state & _SHIFT)
        if system == "win32" and name in (*_PAD, "Clear") and not state & _WINDOWS_EXTENDED:
            # Windows names the pad's keys like the arrows, which alone are "extended". With
            # Num Lock on, that happens only under Shift, which it then leaves out of the state.
            name = f"KP_{name.replace('Clear', 'Begin')}"
            shift |= bool(state & _WINDOWS_NUM_LOCK)
        if _NOT_LATIN.fullmatch(name) and keycode in keyboard.letters:
            name = _LETTERS[keyboard.letters.index(keycode)]
        # Shift+1 is `exclam`, and a French 1 is `ampersand`: only the keycode stays the same.
        by_place = (keyboard.digits.index(keycode) + 1) % 10 if keycode in keyboard.digits else None
        return cls(
            name=name.upper() if len(name) == 1 else name,  # Caps Lock changes a letter's case
            digit=_DIGITS.get(name, by_place),
            shift=shift,
            control=bool(state & keyboard.control),
            alt=bool(state & keyboard.alt),
        )

    @property
    def chord(self) -> str:
        """The key as a menu shows it, such as `Ctrl+Shift+Z`."""
        held = (("Ctrl", self.control), ("Alt", self.alt), ("Shift", self.shift))
        return "+".join([*(name for name, down in held if down), self.name])
