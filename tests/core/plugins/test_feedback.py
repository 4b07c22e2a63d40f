import attrs
import pytest

from sudoku_core.play import Enter, Erase, Mark, Pause
from tests.playing import CORRECTNESS, EASY, MODES, SILENT, VALIDITY, Player, blanks

A, B = blanks()[:2]


def marks(view):
    return {square.cell: square.mark for square in view.squares if square.mark}


def test_validity_names_each_clash_and_marks_both_ends():
    view = Player(VALIDITY).play(Enter(A, 3))
    assert view.message == "The 3 in r1c1 clashes with r1c4 in row 1 and r2c1 in column 1."
    assert marks(view) == dict.fromkeys([A, (0, 3), (1, 0)], Mark.CONFLICT)


def test_validity_never_calls_a_digit_correct():
    for view in (Player(VALIDITY).right(A), Player(VALIDITY).wrong(A)):
        assert (view.message, marks(view)) == ("", {})


def test_correctness_judges_each_entry_against_the_solution():
    player = Player(CORRECTNESS)
    assert player.wrong(A).message == "The 2 in r1c1 is wrong."
    view = player.right(B)
    assert view.message == "1 earlier entry is wrong."
    assert marks(view) == {A: Mark.WRONG, B: Mark.RIGHT}


def test_verify_on_complete_is_silent_even_on_a_clash():
    view = Player(SILENT).play(Enter(A, 3))
    assert (view.message, marks(view)) == ("", {})


@pytest.mark.parametrize("mode", MODES)
def test_play_goes_on_after_a_full_grid_that_is_wrong(mode):
    player = Player(mode)
    player.wrong(A)
    for cell in blanks()[1:]:
        view = player.right(cell)
    assert not view.solved
    assert view.message
    assert "Solved" not in view.message
    view = player.right(A)
    assert (view.solved, view.message) == (True, "Solved!")


def test_earlier_entries_take_the_marks_of_a_new_mode():
    player = Player(VALIDITY)
    player.wrong(A)
    assert marks(player.session.choose_feedback(CORRECTNESS)) == {A: Mark.WRONG}
    assert marks(player.session.choose_feedback(SILENT)) == {}


def test_a_pause_shows_nothing_of_the_board():
    player = Player(CORRECTNESS)
    player.wrong(A)
    view = player.play(Pause())
    assert (view.grid.filled, marks(view), view.message) == (0, {}, "Paused.")


@pytest.mark.parametrize("scoring", ["correct-and-quick", "accuracy"])
@pytest.mark.parametrize("mode", [SILENT, VALIDITY])
@pytest.mark.parametrize("delay", [1, 30])
def test_a_hiding_mode_leaks_nothing(mode, scoring, delay):
    def looks(first):
        """All that the player and a policy see, but for the digit itself."""
        player = Player(mode, scoring=scoring)
        steps = (
            lambda: first(player, A),
            lambda: player.play(Erase([A]), after=delay),
            lambda: first(player, A),
            lambda: player.right(blanks()[-1]),
            lambda: player.play(Enter(A, 8), after=delay),
        )
        for step in steps:
            view, sheet = step(), player.session.game.sheet()
            assert view.provisional
            assert player.session.game.position().solution is None
            yield attrs.evolve(view, squares=()), marks(view), sum(view.remaining.values())
            yield [attrs.evolve(entry, digit=0) for entry in sheet.entries]

    assert 8 in EASY.givens.candidates(*A)
    assert list(looks(Player.right)) == list(looks(Player.wrong))


def test_a_verdict_on_a_full_grid_does_not_tell_a_policy_which_entry_is_wrong():
    player = Player(SILENT)
    player.wrong(A)
    for cell in blanks()[1:]:
        player.right(cell)
    assert {entry.correct for entry in player.session.game.sheet().entries} == {None}


def test_correctness_counts_the_earlier_wrong_entries_alone():
    player = Player(CORRECTNESS)
    player.right(A)
    assert player.wrong(B).message.endswith("in r1c3 is wrong.")
    assert player.right(blanks()[2]).message == "1 earlier entry is wrong."
