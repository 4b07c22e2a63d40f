import subprocess

import pytest

from sudoku_core import generate
from sudoku_core.drawing import Arrow
from sudoku_core.play import Mark, Note, Undo
from tests.playing import EASY, SIX, blanks

A, B, C = blanks()[:3]
GIVEN = (0, 1)


def arrows(window):
    return [figure for figure in window.board.picture.figures if isinstance(figure, Arrow)]


@pytest.mark.every_python
def test_a_file_is_played_to_a_win_with_keys_and_clicks(launch, tmp_path):
    (path := tmp_path / "six.txt").write_text(str(SIX.givens))
    puzzle, window = SIX, launch(path, "--feedback", "verify-on-complete")
    window.click(blanks(puzzle)[0])
    window.press(9)
    assert "use 1 to 6" in window.text
    last = blanks(puzzle)[-1]
    window.solve(puzzle, skip=[last])
    window.click(last, str(puzzle.solution[last] % 6 + 1))
    assert not window.view.solved
    assert window.view.message in window.text

    window.click(str(puzzle.solution[last]))
    assert "Solved!" in window.text
    window.click(window.app.play.score)
    assert f"{len(blanks(puzzle))} right entries, by speed" in window.text
    assert f"Score\t{window.view.score.total:,}" in window.text
    window.press("Escape")
    won = window.view
    window.press("ctrl+z")
    assert won.solved
    assert window.view == won


def test_a_given_looks_different_and_cannot_change(window):
    window.press(1, "Right", 1)
    assert (window.drawn(A), window.drawn(GIVEN)) == (["1"], ["9"])
    assert "r1c2 is a given" in window.text
    fonts = (window.board.itemcget(tag, "font") for tag in ("entry", "given"))
    assert [window.root.tk.call("font", "actual", f, "-weight") for f in fonts] == [
        "normal",
        "bold",
    ]


def test_marks_are_signs_as_well_as_colours(window):
    window.press(3)
    assert window.drawn(A) == window.drawn((0, 3)) == ["!", "3"]
    window.press("m")
    window.click("Show right and wrong")
    assert "against the solution" in window.text
    window.click("Use these")
    assert (window.drawn(A), window.drawn((0, 3))) == (["3", "✗"], ["3"])
    window.press(1, "alt+2")
    assert window.drawn(A) == ["1", "✓"]
    window.choose("Settings", "Help with colours: add letters")
    assert window.drawn(A) == ["1", "B", "✓"]


def test_erase_undo_and_redo_by_key_and_by_button(window):
    seen = []
    for keys in ([1], ["BackSpace"], ["ctrl+z"], ["ctrl+y"], ["Caps_Lock", "ctrl+z", "Caps_Lock"]):
        window.press(*keys)
        seen.append(window.view[A].digit)
    window.choose("Settings", "Show more tools")
    for label in ("Erase", "Undo", "Redo"):
        window.click(label)
        seen.append(window.view[A].digit)
    window.press(2)  # no button has taken the keyboard
    assert [*seen, window.view[A].digit] == [1, 0, 1, 0, 1, 0, 1, 0, 2]


def test_a_drag_or_shift_selects_several_cells_and_one_undo_takes_back_their_notes(window):
    window.xdotool(
        *("mousemove", *window.place(A), "mousedown", 1),
        *("mousemove", *window.place(GIVEN), "mousemove", *window.place(B), "mouseup", 1),
    )
    window.press("shift+Down", 2)
    assert [window.drawn(cell) for cell in (A, B, (1, 2))] == [["2"]] * 3
    assert window.view.grid == EASY.givens
    window.press("ctrl+z")
    assert [window.drawn(cell) for cell in (A, B, (1, 2))] == [[]] * 3
    start, end = window.place((4, 6)), window.place((4, 2))  # a quick drag skips no cell
    window.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    assert window.board.scene.selected == {(4, col) for col in range(2, 7)}


def test_the_pad_counts_what_remains_and_works_each_tool(window):
    count = window.app.play.pad.captions[0]
    window.press(1, "Down", "Down", "Right", 1)  # the second clashes
    assert count.cget("text") == f"{9 - EASY.givens.cells.count(1)} left"
    window.press("ctrl+z")
    assert count.cget("text") == f"{8 - EASY.givens.cells.count(1)} left"
    window.press("ctrl+z", "Up", "Up", "Left")

    window.choose("Settings", "Show more tools")
    window.click("Note", "8", "Centre", "1", "2", "Colour")
    window.click("C")
    square = window.view[A]
    assert (square.notes, square.centre, square.colour) == ({8}, {1, 2}, 3)
    window.click("Letter")
    window.click("B")
    window.press("x", "ctrl+shift+4")
    window.click("Line")
    start, end = window.place((4, 2)), window.place((4, 4))
    window.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    assert (window.view[A].letters, len(window.view.lines)) == ("BX", 2)
    assert window.view[A].corner == {4}


def test_the_selected_digit_its_notes_and_its_houses_stand_out(window):
    inks = window.app.theme.inks
    window.press("shift+9", "Right")
    assert [window.fill(cell) for cell in ((6, 2), (4, 1), (4, 5))] == [
        inks["same-digit"],
        inks["peer"],
        inks["paper"],
    ]
    assert window.board.scene.digit == 9


def test_digits_and_notes_come_from_the_number_pad_and_a_french_keyboard(window):
    """The numbers are keycodes: 10 and 11 on the top row, 87 and 88 on the pad."""
    for layout, lock, one, two in [
        ("us", [], 87, 88),
        ("us", ["Num_Lock"], 87, 88),
        ("fr", [], 10, 11),
    ]:
        subprocess.run(["setxkbmap", layout], check=True)
        try:
            window.settle()
            window.press(*lock, one, "Right", "Right", f"shift+{two}", *lock)
        finally:
            subprocess.run(["setxkbmap", "us"], check=True)
        assert (window.view[A].digit, window.view[B].notes) == (1, {2})
        window.press("ctrl+z", "ctrl+z", "Left", "Left")
        assert (window.view[A].digit, window.view[B].notes) == (0, set())


def test_nothing_shows_through_a_pause_which_minimising_or_another_page_begins_too(window):
    window.press(3, "p", 1)
    board = window.board
    assert [board.itemcget(i, "text") for i in board.find_all() if board.type(i) == "text"] == [
        "Paused"
    ]
    assert "clashes with" not in window.text
    x, y = window.place((4, 4))
    window.xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x + 1, y, "mouseup", 1)
    assert (window.view[A].mark, board.scene.selected) == (Mark.CONFLICT, {A})

    window.root.withdraw()
    window.until(lambda: window.view.paused)
    window.root.deiconify()
    window.until(lambda: not window.view.paused)
    window.focus()
    window.press("ctrl+h")
    assert window.view.paused
    window.press("Escape")
    assert not window.view.paused


@pytest.mark.every_python
def test_a_hint_is_drawn_on_the_board_in_three_stages(workers, launch):
    window = launch(generate(3, technique="xy-chain").givens.to_line())
    session = window.app.desk.session
    while session.hint().hint.stage < 2 or not session.view().hint.step.links:
        pass
    session.play(Note(blanks(session.puzzle)[:1], 1))  # a move puts the hint away
    session.play(Undo())
    window.press("h")
    assert "Hint 1 of 3" in window.text
    assert not arrows(window)
    window.click("Why?")
    step = window.view.hint.step
    assert all(paragraph in window.text for paragraph in step.paragraphs)
    assert len(arrows(window)) == len(step.links)
    assert window.board.scene.struck == set(step.eliminations)
    window.press("period", "period")
    assert "Link 2 of" in window.text
    assert len(arrows(window)) == 1
    window.click("Do it")
    row, col, digit = step.eliminations[0]
    assert digit not in window.view.candidates[row, col]


def test_back_to_the_first_mistake_and_restart(window):
    window.press(1, "Right", "Right", 8, "Down", 4, "b")
    window.press("Return")
    assert window.view.grid == EASY.givens.place(*A, 1)
    window.press("ctrl+r")
    window.press("Return")
    assert window.view.grid == EASY.givens
    assert "attempt 2" in window.text
