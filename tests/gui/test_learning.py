import pytest

from sudoku_core.logic import TECHNIQUES
from sudoku_core.storage import Store
from tests.playing import EASY, SMALL, Player, blanks

A, B, C = blanks()[:3]


def win_with_a_mistake_and_a_stall(home):
    with Store(home) as store:
        player = Player(store=store)
        player.wrong(A)
        player.right(A)
        player.right(B, after=200)
        player.finish()
        return player.session.review()


@pytest.mark.every_python
def test_a_win_leads_to_its_review_and_into_the_history(launch):
    window = launch(SMALL.givens.to_line())
    window.solve(SMALL)
    assert "Your first time to beat" in window.text
    window.click("New game")
    window.click("Cancel")
    window.click("Review")
    window.press("Home")
    assert window.drawn(blanks(SMALL)[0]) == []
    window.press("Right", "Right", "Right")
    assert window.drawn(blanks(SMALL)[0]) == ["1"]
    window.press("ctrl+h")
    assert "1 game won. Streak: 1 day" in window.text
    assert "4x4 beginner Show clashes" in window.text
    assert len(window.app.page.plot.find_withtag("point")) == 1
    window.click("Review or delete…")
    window.click("Delete…")
    window.press("Return")
    assert window.app.store.history().wins
    window.click("Delete…")
    window.click("Delete")
    assert not window.app.store.history().wins


def test_a_review_replays_on_a_slider_and_jumps_to_what_mattered(launch, sudoku_home):
    found = win_with_a_mistake_and_a_stall(sudoku_home)
    window = launch()
    window.press("ctrl+h")
    window.press("Return")
    window.press("Return")
    assert window.drawn(B) == ["2", "3:20"]
    window.press("Up")
    assert found.stalls[0].step.text in window.text
    window.press("Up")
    assert "This was a mistake" in window.text
    assert window.drawn(A) == ["2", "✗"]

    slider = window.app.page.slider
    window.xdotool("mousemove", *window.place(slider), "click", 3)
    filled = sum(bool(square.digit) for square in window.board.scene.squares)
    assert EASY.givens.filled + 2 < filled < 81


def test_practice_offers_the_most_missed_technique_and_judges_the_answer(launch, sudoku_home):
    missed = win_with_a_mistake_and_a_stall(sudoku_home).stalls[0].step.technique
    window = launch()
    window.press("ctrl+t")
    assert "You miss this one most" in window.text
    assert "Trial and error" not in window.text  # no position can be made for it
    window.press("Return")
    step = window.app.page.drill.exercise.step
    assert step.technique == missed
    assert TECHNIQUES[missed].summary in window.text

    solution = window.app.page.drill.exercise.puzzle.solution
    wrong = next(
        (cell, digit)
        for cell in EASY.shape.cells
        for digit in step.board.candidates(*cell) - {solution[cell]}
    )
    right = step.placements[0].cell, step.placements[0].digit
    for (cell, digit), words in (
        (wrong, f"is not {wrong[1]}"),
        (wrong, "first"),
        (right, "Right."),
    ):
        window.xdotool("mousemove", *window.note(cell, digit), "click", 1, "key", "Return")
        assert words in window.text
