"""A launch loads only what its first picture needs."""

import subprocess
import sys

import pytest

from tests.playing import EASY

SCRIPT = """
import sys
from sudoku_gui.launch import open_window
app = open_window(sys.argv[1:])
app.root.update()
print(*sys.modules)
app.quit()
"""
LATER = (
    "sudoku_core.desk.editing",
    "sudoku_core.diagnosis",
    "sudoku_core.logic.variant_ladder",
    "sudoku_core.printing",
    "sudoku_core.rules",
    "sudoku_gui.dialogs.new_game",
    "sudoku_gui.pages.review",
)


@pytest.mark.usefixtures("launch")
@pytest.mark.parametrize("arguments", [[], [EASY.givens.to_line()]])
def test_a_classic_game_starts_without_variants_the_editor_or_dialogs(arguments):
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT, *arguments], text=True)
    loaded = loaded.split()
    assert "sudoku_gui.pages.play" in loaded
    assert set(LATER).intersection(loaded) == set()
