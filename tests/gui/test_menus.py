"""Every command can be reached, and no stray key spoils a game."""

import re
from pkgutil import resolve_name

import pytest

from sudoku_core import Grid, Shape
from tests.playing import EASY
from tests.support import ROOT


def test_all_that_is_imported_later_exists():
    pytest.importorskip("tkinter")
    paths = (ROOT / "packages/sudoku-gui/src").rglob("*.py")
    texts = (path.read_text(encoding="utf-8") for path in paths)
    names = {name for text in texts for name in re.findall(r'later\(\s*"([\w.:]+)"', text)}
    assert len(names) > 10
    assert all(callable(resolve_name(f"sudoku_gui.{name}")) for name in names)


@pytest.mark.parametrize("key", ["s", "w"])
def test_a_key_that_gives_the_game_away_asks_first(window, key):
    window.press(key)
    window.click("Cancel")
    assert (window.view.grid, window.view.helped) == (EASY.givens, False)
    window.press(key)
    window.press("Return")
    assert window.view.helped


def test_commands_on_letters_that_write_numbers_take_alt(launch, tmp_path):
    full = Grid([(4 * r + r // 4 + c) % 16 + 1 for r in range(16) for c in range(16)], Shape(4, 4))
    (tmp_path / "large.txt").write_text(full.place(0, 0, 0).place(5, 5, 0).to_line())
    window = launch(tmp_path / "large.txt", "--size", 16)
    window.press("alt+f", "alt+c")
    assert (window.view[0, 0].notes, window.view.checkpoints) == ({1}, 1)
    tools = window.app.commands.menus["Tools"]
    tools.tk.call(tools.cget("postcommand"))
    labels = ("Fill in all notes", "Tidy notes")
    assert [tools.entrycget(label, "accelerator") for label in labels] == ["Alt+F", "T"]


def test_the_smallest_window_cuts_no_heading_of_the_history(window):
    window.root.geometry("640x490")
    window.press("ctrl+h")
    (tree,) = (widget for widget in window.widgets() if widget.winfo_class() == "Treeview")
    for column in tree.cget("columns"):
        heading = tree.heading(column, "text")
        assert tree.column(column, "width") > window.app.theme.small.measure(heading), heading


@pytest.mark.parametrize("kind", [["--difficulty", "beginner"], ["--variant", "x"]])
def test_a_status_leaves_room_for_the_heading(launch, kind):
    window = launch("--feedback", "three-mistakes", "--seed", 1, *kind)
    title = window.app.play.controls.title
    assert title.winfo_width() >= title.winfo_reqwidth()
    assert all(word in window.text for word in window.view.kind.split())


def test_the_editor_is_no_place_to_study_a_paused_game(window):
    window.press("ctrl+e")
    assert window.view.paused
    window.press("Escape", "ctrl+shift+e")
    assert not window.view.paused
    window.press("Escape", "p", "ctrl+e")
    assert not window.view.paused


def test_alt_reaches_the_menus_only_if_no_key_of_ours_went_with_it(window):
    releases = []
    window.root.bind_all("<KeyRelease-Alt_L>", releases.append)  # as Tk does on Windows
    window.press("alt+2")
    assert not releases
    window.press("Alt_L")
    assert releases
