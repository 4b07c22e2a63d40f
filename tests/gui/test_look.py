import subprocess
import sys

import pytest

from sudoku_core.desk import COMMANDS
from sudoku_core.drawing import INKS
from tests.playing import EASY
from tests.support import ROOT

LIGHT, DARK = INKS["light"], INKS["dark"]


def contrast(one, other):
    def light(colour):
        shares = [byte / 255 for byte in bytes.fromhex(colour[1:])]
        red, green, blue = (
            s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("inks", [LIGHT, DARK], ids=["light", "dark"])
def test_every_ink_can_be_read_on_every_cell(inks):
    tints = ("paper", "peer", "same-digit", "selected", "bad-cell", "hint-cell", "spot", "pair")
    for fill in (*tints, *(f"colour-{number}" for number in range(1, 7))):
        for ink in ("given", "entry", "coordinate", "bad"):
            assert contrast(inks[ink], inks[fill]) > 4


def test_the_theme_follows_the_system_unless_one_is_chosen(launch, monkeypatch):
    monkeypatch.setenv("GTK_THEME", "Adwaita:dark")
    window = launch(EASY.givens.to_line())
    window.until(lambda: window.fill((8, 8)) == DARK["paper"])
    window.xdotool("mousemove", 20, 400)  # a pointer over a menu would choose in it
    for key in ("alt+s", "Up", "Right", "Down", "Return"):
        window.press(key)
    assert window.fill((8, 8)) == launch(EASY.givens.to_line()).fill((8, 8)) == LIGHT["paper"]


def test_the_clock_and_the_score_can_be_hidden_for_good(launch, window):
    assert "Score 0" in window.text
    assert "0:0" in window.text
    for label in ("Show the clock", "Show the score"):
        window.choose("Settings", label)
    for head in (window.app.play, launch().app.play):
        assert head.score.cget("text") == head.clock.cget("text") == ""


def test_notes_never_overflow_their_cell_in_a_small_window_or_on_a_dense_screen(window):
    from tests.gui.measuring import overflow_in

    assert overflow_in(window, 640, 490) <= 1
    subprocess.run(["xrdb", "-nocpp", "-merge"], input="Xft.dpi: 192\n", text=True, check=True)
    try:
        result = subprocess.run(
            [sys.executable, "-m", "tests.gui.measuring"],
            cwd=ROOT,
            capture_output=True,
            text=True,
            check=True,
        )
    finally:
        subprocess.run(["xrdb", "-remove"], check=True)
    scale, overflow = map(float, result.stdout.split())
    assert round(scale) == 2
    assert overflow <= 1


def test_every_dialog_fits_a_1024x600_screen_and_escape_closes_it(window):
    for key in ("ctrl+n", "ctrl+p", "ctrl+s", "ctrl+t", "ctrl+d", "m", "i", "l", "k"):
        window.press(key)
        dialog, lines = window.dialog, window.text.splitlines()
        assert dialog.winfo_width() <= 1024, key
        assert dialog.winfo_height() <= 560, key
        window.press("Escape")
    assert {own.keys.split()[0] for own in COMMANDS.values() if own.keys} <= set(lines)
    window.press(1)
    assert window.drawn((0, 0)) == ["1"]
    window.press("ctrl+shift+e")
    window.press("Return")
    for key in ("r", "shift+s", "t", "o", "w"):
        window.press(key)
        assert window.dialog.winfo_width() <= 1024, key
        assert window.dialog.winfo_height() <= 560, key
        window.press("Escape")
