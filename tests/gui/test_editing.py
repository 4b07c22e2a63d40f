"""Puzzles typed in and set in the window's editor."""

import json

import pytest

from sudoku_core import Cell, Grid, Shape, generate, read
from sudoku_core.formats import to_text
from sudoku_core.rules import Cage, Diagonal, Difference, LittleKiller, Thermometer
from sudoku_gui.shell import Shell
from tests.playing import EASY

CAGES = [Cage("r1c1 r1c2", 3), Cage("r1c3 r2c3", 5), Cage("r2c1 r3c1", 7)]


def drag(window, first, *others):
    window.xdotool("mousemove", *window.place(first), "mousedown", 1)
    for cell in others:
        window.xdotool("mousemove", *window.place(cell))
    window.xdotool("mouseup", 1)


def click_between(window, *cells):
    x, y = (sum(own) // len(cells) for own in zip(*map(window.place, cells), strict=True))
    window.xdotool("mousemove", x, y, "click", 1)


def test_a_puzzle_is_set_by_clicks_and_played_from_its_link(window):
    window.choose("Game", "Set a puzzle")
    window.click("Size…")
    window.click("4x4", "OK")
    window.click("Thermometer")
    drag(window, (0, 0), (0, 2))
    drag(window, (3, 3), (2, 2))
    assert window.drawn((0, 1)) == ["2", "3"]
    assert "The puzzle has 16 solutions." in window.text
    window.click("Killer cage")
    drag(window, (1, 0), (2, 0))
    window.click("3")
    assert "These clues conflict" in window.text
    window.click((1, 0), "7")
    window.click("Rules…")
    window.click("White dot")
    click_between(window, (1, 1), (2, 1))
    assert "exactly one solution" in window.text
    assert "rated" in window.text
    window.click("Solving path")
    assert "Hidden single" in window.text
    window.press("Escape")
    window.press("t")
    window.type("Mine\tMe")
    window.press("Return")
    window.click("Share…")
    window.click("SudokuPad link")
    assert window.root.clipboard_get().startswith("https://sudokupad.app/")
    window.click("Back")
    window.press("ctrl+v")
    rules = [
        Thermometer("r1c1 r1c2 r1c3"),
        Thermometer("r4c4 r3c3"),
        Cage("r2c1 r3c1", 7),
        Difference("r2c2 r3c2"),
    ]
    shape = window.view.shape
    assert (shape, shape.author, window.view.title) == (Shape(2, 2, rules=rules), "Me", "Mine")
    window.solve(window.app.desk.session.game.puzzle)
    assert window.view.solved


def test_rules_come_by_keys_and_outlast_the_window_with_their_undo(launch, window):
    window.press("ctrl+e", "s", "Tab", "shift+Right", 3, "shift+Down", 5)
    drag(window, (1, 0), (2, 0))
    window.press(7)
    assert "10 cells are in no cage" in window.text
    window.press("r")
    window.type("little")
    window.press("Return")
    window.press("Right", "Right", 4, "alt+2")
    assert LittleKiller((-1, 2), 4, "DL") in window.app.page.editor.draft.rules
    window.app.quit()
    again = launch()
    again.press("ctrl+e", "ctrl+z")
    again.choose("Edit", "Undo")
    again.press("x")
    again.choose("Edit", "Copy the puzzle")
    rules = [*CAGES, Diagonal(), Diagonal(rising=True)]
    assert Grid.parse(again.root.clipboard_get()) == Grid.empty(Shape.of_size(4, rules=rules))


def test_the_draft_of_an_earlier_store_is_one_of_several(window):
    old = {
        "shape": {"box": [2, 2], "regions": None, "rules": []},
        **dict.fromkeys(("givens", "position"), [4] + [0] * 15),
        "labels": [0] * 16,
        "title": "Old",
    }
    window.app.lobby.remember(draft=json.dumps(old))
    window.press("ctrl+e")
    window.click("New draft")
    window.press(2, "o")
    window.press("Down")
    window.press("Return")
    assert window.drawn((0, 0)) == ["4"]
    window.press("o")
    window.click("Delete…")
    window.click("Delete")
    assert len(window.app.store.drafts()) == 1


def test_a_jigsaw_is_typed_in_and_played_unaided_and_then_a_large_board(window):
    puzzle = generate(1, shape=6, variants="jigsaw")
    window.press("ctrl+e", "s", "s")
    window.click("Regions")
    window.type("".join(str(region + 1) for region in puzzle.shape.regions))
    window.press("shift+Tab", "shift+Tab")
    window.type(puzzle.givens.to_line())
    window.press("Return")
    assert window.view.givens == puzzle.givens
    assert not window.view.helped
    window.press("ctrl+e")
    window.press("shift+s")
    window.click("12x12", "OK")
    window.press(1, 2, "c")
    assert "12 is repeated in row 1" in window.text


def test_a_game_that_is_edited_counts_as_helped_and_is_exported(window, tmp_path, monkeypatch):
    window.press("ctrl+shift+e")
    window.click("Yes")
    assert window.view.helped
    monkeypatch.setattr(Shell, "ask_save", lambda app, title, name, kinds: str(tmp_path / name))
    window.press("ctrl+s")
    window.press("Return")
    (path,) = tmp_path.glob("puzzle.*")
    assert list(read(path)) == [EASY.givens]


def test_a_pasted_puzzle_is_edited_and_its_game_sets_no_time_once_its_answer_has_shown(window):
    puzzle = generate(1, shape=4, variants="killer")
    window.put_on_clipboard(to_text(puzzle.givens, "link"))
    window.press("ctrl+e", "ctrl+v")
    window.press("v")
    assert str(puzzle.solution[3, 3]) in window.drawn(Cell(3, 3))
    window.click("Back")
    window.press("ctrl+v")
    window.solve(puzzle)
    [win] = window.app.store.history().wins
    assert (win.givens, win.attempt, win.sets_a_time) == (puzzle.givens, 2, False)


@pytest.mark.parametrize("way", ["pasted", "typed"])
def test_an_unfinished_game_that_is_not_in_play_counts_as_helped_in_the_editor(window, way):
    cell = next(cell for cell in EASY.shape.cells if not EASY.givens[cell])
    window.click(cell)
    window.press(EASY.solution[cell])
    window.put_on_clipboard(generate(2, shape=4).givens.to_line())
    window.press("ctrl+v")
    window.press("ctrl+e")
    if way == "pasted":
        window.put_on_clipboard(EASY.givens.to_line())
        window.press("ctrl+v")
        assert not window.app.store.unfinished(EASY)[0].helped
        window.click("Yes")
    else:
        window.type(EASY.givens.to_line().rstrip(".")[:-1])
    assert window.app.store.unfinished(EASY)[0].helped
    assert not window.view.helped
