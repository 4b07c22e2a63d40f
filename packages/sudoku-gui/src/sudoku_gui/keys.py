"""Key presses, the same on every keyboard layout and with any lock on."""

from __future__ import annotations

import sys
import tkinter as tk

import attrs

_SHIFT = 0x1
if sys.platform == "darwin":
    _CONTROL, _ALT = 0x8, 0x10  # Command and Option
    _TOP_ROW = (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)
elif sys.platform == "win32":
    _CONTROL, _ALT = 0x4, 0x20000
    _TOP_ROW = (*range(49, 58), 48)
else:
    _CONTROL, _ALT = 0x4, 0x8
    _TOP_ROW = tuple(range(10, 20))

# Shift+1 is `exclam`, and a French keyboard's 1 is `ampersand`: only the keycode stays the same.
_DIGIT_BY_KEYCODE = dict(zip(_TOP_ROW, (*range(1, 10), 0), strict=True))
# The number pad has these names with Shift, or without Num Lock.
_PAD = ("Insert", "End", "Down", "Next", "Left", "Begin", "Right", "Home", "Up", "Prior")
_DIGIT_BY_NAME = {
    name: digit
    for digit, pad in enumerate(_PAD)
    for name in (f"{digit}", f"KP_{digit}", f"KP_{pad}")
}
_SAME = {
    "KP_Delete": "Delete",
    "KP_Enter": "Return",
    "space": "Space",
    "period": ".",
    "question": "?",
}


@attrs.frozen
class Key:
    """A key's name, its digit if it has one, and the modifiers held."""

    name: str
    digit: int | None = None
    shift: bool = False
    control: bool = False
    alt: bool = False

    @classmethod
    def of(cls, event: tk.Event[tk.Misc]) -> Key:
        state, name = int(event.state), _SAME.get(event.keysym, event.keysym)
        keycode = event.keycode >> 24 if sys.platform == "darwin" else event.keycode
        return cls(
            name=name.upper() if len(name) == 1 else name,  # Caps Lock changes a letter's case
            digit=_DIGIT_BY_NAME.get(name, _DIGIT_BY_KEYCODE.get(keycode)),
            shift=bool(state & _SHIFT),
            control=bool(state & _CONTROL),
            alt=bool(state & _ALT),
        )

    @property
    def chord(self) -> str:
        """The key as a menu shows it, such as `Ctrl+Shift+Z`."""
        held = (("Ctrl", self.control), ("Alt", self.alt), ("Shift", self.shift))
        return "+".join([*(name for name, down in held if down), self.name])


def shown(chord: str) -> str:
    """Return a chord in this system's words."""
    if sys.platform == "darwin":
        return chord.replace("Ctrl", "Command").replace("Alt", "Option")
    return chord
