"""Variants typed into the window's editor."""

from sudoku_core import Grid, Shape, generate, read
from sudoku_core.formats import to_text
from sudoku_core.rules import Cage, Diagonal
from sudoku_gui.dialogs import files

CAGES = [Cage("r1c1 r1c2", 3), Cage("r1c3 r2c3", 5), Cage("r2c1 r3c1", 7)]


def drag(window, first, *others):
    window.xdotool("mousemove", *window.place(first), "mousedown", 1)
    for cell in others:
        window.xdotool("mousemove", *window.place(cell))
    window.xdotool("mouseup", 1)


def test_cages_come_by_keys_and_mouse_and_outlast_the_window(launch, window):
    window.press("ctrl+e", "s", "Tab", "shift+Right", 3, "shift+Down", 5)
    drag(window, (1, 0), (2, 0))
    window.click("7")
    assert window.drawn((1, 0)) == ["7"]
    assert "10 cells are in no cage" in window.text
    window.app.quit()
    again = launch()
    again.press("ctrl+e", "x", "ctrl+l")
    rules = [*CAGES, Diagonal(), Diagonal(rising=True)]
    assert Grid.parse(again.root.clipboard_get()) == Grid.empty(Shape.of_size(4, rules=rules))


def test_a_jigsaw_is_typed_in_and_played(window):
    puzzle = generate(1, shape=6, variants="jigsaw")
    window.press("ctrl+e", "s", "s")
    window.click("Regions")
    drag(window, (0, 0), (0, 1))
    assert "Region 1 has 2 cells, and needs 4 more" in window.text
    window.press("ctrl+z")
    window.click((0, 0))
    window.type("".join(str(region + 1) for region in puzzle.shape.regions))
    window.press("shift+Tab", "shift+Tab")
    window.type(puzzle.givens.to_line())
    window.press("Return")
    assert window.view.givens == puzzle.givens


def test_a_large_board_takes_letters(window):
    window.press("ctrl+e", "shift+s")
    window.click("12x12", "OK")
    window.press("c", "c")
    assert "12 is repeated in row 1" in window.text


def test_a_game_is_edited_with_its_rules_and_exported(launch, tmp_path, monkeypatch):
    givens = generate(2, shape=6, variants="thermo").givens
    window = launch(to_text(givens, "link").strip())
    window.press("ctrl+l")
    assert Grid.parse(window.root.clipboard_get()) == givens
    window.press("ctrl+shift+e")
    assert "Its other rules stay: thermometer" in window.text
    monkeypatch.setattr(files, "ask_save", lambda app, title, name, kinds: str(tmp_path / name))
    window.press("ctrl+s")
    assert "sdm" not in window.text
    window.press("Return")
    (path,) = tmp_path.glob("puzzle.*")
    assert list(read(path)) == [givens]


def test_what_is_pasted_in_the_editor_is_edited(window):
    grid = Grid.empty(Shape.of_size(4, rules=CAGES))
    window.put_on_clipboard(to_text(grid, "link"))
    window.press("ctrl+e", "ctrl+v")
    assert window.app.page.editor.draft.givens() == grid
