"""A launch loads only what its first picture needs."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from sudoku_gui.launch import open_window
app = open_window([])
app.root.update()
print(*sys.modules)
app.quit()
"""
LATER = (
    "sudoku_core.desk.editing",
    "sudoku_core.formats",
    "sudoku_core.logic.variant_ladder",
    "sudoku_core.printing",
    "sudoku_core.rules",
    "sudoku_gui.dialogs.new_game",
    "sudoku_gui.pages.review",
)


@pytest.mark.usefixtures("launch")
def test_a_classic_game_starts_without_variants_readers_or_dialogs():
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split()
    assert "sudoku_gui.pages.play" in loaded
    assert set(LATER).intersection(loaded) == set()
