"""Variants and large boards in the window."""

from sudoku_core import generate
from sudoku_core.storage import Store
from tests.playing import SMALL, Player, blanks


def test_a_kind_is_picked_by_its_picture_and_played_beside_its_rules(window):
    window.press("ctrl+n")
    window.click("Windoku")
    assert window.button("6x6").instate(["disabled"])
    window.click("Killer", "4x4")
    window.press("Return")
    shape = window.view.shape
    assert (shape.variant, shape.size) == ("killer", 4)
    assert shape.sentences[1] in window.text
    window.press("ctrl+a")
    assert "add up to 40" in window.text
    window.solve(window.app.desk.session.puzzle)
    window.press("Return")
    assert (window.view.shape.variant, window.view.solved) == ("killer", False)
    assert window.view.shape != shape


def test_kinds_are_combined_by_keyboard(window):
    window.press("ctrl+n")
    window.click("Classic")
    window.press("Right", "Tab", "space", "shift+Tab", "Right", "space")
    assert window.dialog.form.values["variants"] == ("killer", "jigsaw")


def test_a_large_board_takes_its_numbers_from_the_pad_two_keys_or_a_letter(launch):
    window = launch("--size", 12, "--seed", 1, "--difficulty", "beginner")
    cell = blanks(window.app.desk.session.puzzle)[0]
    window.click(cell, "11")
    assert window.view[cell].digit == 11
    window.press("Delete", "shift+c")
    assert window.view[cell].notes == {12}
    window.press(1, 2)
    assert window.drawn(cell)[-1] == "12"
    window.press("alt+c")
    assert window.view.checkpoints == 1


def test_the_history_keeps_variants_apart(launch, sudoku_home):
    with Store(sudoku_home) as store:
        for puzzle in (SMALL, generate(1, shape=4, variants="killer")):
            Player(puzzle=puzzle, store=store).finish()
    window = launch()
    window.press("ctrl+h")
    assert "4x4 killer" not in window.text
    window.click("Killer")
    assert "4x4 killer" in window.text
    assert len(window.app.page.plot.find_withtag("point")) == 1
