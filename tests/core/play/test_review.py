import pytest

from sudoku_core import MoveError, explain
from sudoku_core.play import Exercise, Mark, Pause, Resume, review
from tests.playing import EASY, MEDIUM, Player, blanks, wrong_but_valid

A, B, C = blanks()[:3]


def test_a_review_shows_the_mistakes_and_where_the_time_went():
    player = Player()
    player.right(A)
    player.wrong(B, after=50)
    player.right(C, after=40)
    player.play(Pause())
    player.play(Resume(), after=9999)
    player.finish()
    found = review(player.session.game)

    assert [(entry.cell, entry.seconds) for entry in found.mistakes] == [(B, 55)]
    assert found.frames[3].text == f"{wrong_but_valid(EASY, B)} in r1c3"
    assert found.frames[3].squares[2].mark == Mark.WRONG
    assert dict(found.waits)[C] == 90
    assert sum(seconds for _, seconds in found.waits) == player.view.seconds
    assert [(stall.start, stall.seconds) for stall in found.stalls] == [(5, 90)]
    assert found.stalls[0].step.board.grid == EASY.givens.place(*A, EASY.solution[A])
    assert "1 mistake and 0 hints" in found.summary[0]
    assert found.summary[2].startswith("At 0:05 you thought for 1:30.")


def test_the_step_at_a_stall_ignores_a_wrong_entry():
    player = Player()
    player.wrong(A)
    player.right(C)
    player.right(blanks()[-1], after=100)
    player.finish()
    (stall,) = review(player.session.game).stalls
    assert stall.step.board.grid[A] == 0


def test_an_unfinished_game_has_no_review():
    with pytest.raises(MoveError, match="once it is won"):
        review(Player().session.game)


def test_practice_judges_a_placement():
    exercise = Exercise.of("hidden-single-box", seed=1)
    row, col, digit = exercise.step.placements[0]
    assert exercise.judge([(row, col, digit)]).right
    assert not exercise.judge([(row, col, digit % 9 + 1)]).right
    assert not exercise.judge([]).right


def test_practice_tells_a_false_removal_from_one_that_the_technique_does_not_prove():
    step = next(step for step in explain(MEDIUM) if not step.placements)
    exercise = Exercise(MEDIUM, step)
    assert exercise.judge(step.eliminations[:1]).right

    open_ = [(*cell, d) for cell in MEDIUM.shape.cells for d in step.board.candidates(*cell)]
    answer = next(c for c in open_ if MEDIUM.solution[c[:2]] == c[2])
    spoiled = exercise.judge([*step.eliminations, answer])
    assert not spoiled.right
    assert "must stay" in spoiled.text
    verdicts = [exercise.judge([c]) for c in open_ if MEDIUM.solution[c[:2]] != c[2]]
    assert any("not by this technique" in v.text and not v.right for v in verdicts)
