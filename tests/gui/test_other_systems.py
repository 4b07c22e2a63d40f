"""What Windows and macOS send, as Tk's source and Wine show it. These need no display."""

import sys
from types import SimpleNamespace

import pytest

pytest.importorskip("tkinter")

from sudoku_gui import launch
from sudoku_gui.keys import Key

EXTENDED, NUM_LOCK = 0x40000, 0x8


@pytest.mark.parametrize(
    ("system", "keysym", "keycode", "state", "digit", "chord"),
    [
        ("win32", "End", 35, 0, 1, "KP_End"),
        ("win32", "Clear", 12, 0, 5, "KP_Begin"),
        ("win32", "Up", 38, NUM_LOCK, 8, "Shift+KP_Up"),
        ("win32", "Up", 38, EXTENDED | NUM_LOCK, None, "Up"),
        ("win32", "??", 90, 0x4, None, "Ctrl+Z"),
        ("win32", "Cyrillic_ha", 219, 0, None, "["),
        ("darwin", "я", 6 << 24, 0x8, None, "Ctrl+Z"),
        ("linux", "Greek_eta", 43, 0, None, "H"),
        ("linux", "apostrophe", 24, 0x4, None, "Ctrl+apostrophe"),  # Dvorak, where Q would be
    ],
)
def test_a_key_means_the_same_everywhere(system, keysym, keycode, state, digit, chord):
    key = Key.of(SimpleNamespace(keysym=keysym, keycode=keycode, state=state), system)
    assert (key.digit, key.chord) == (digit, chord)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["--size", "x"], "--size"), (["--version"], "engine"), ([], "RuntimeError: no desktop")],
)
def test_without_a_console_a_failed_start_is_shown_in_a_box(monkeypatch, arguments, words):
    def fail(_):
        raise RuntimeError("no desktop")

    boxes = []
    monkeypatch.setattr(launch, "alert", boxes.append)
    monkeypatch.setattr(launch, "_open", fail)
    monkeypatch.setattr(launch.gc, "freeze", lambda: None)
    with monkeypatch.context() as patch, pytest.raises((SystemExit, RuntimeError)):  # noqa: PT012
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        launch.main(arguments)
    assert words in boxes[0]
