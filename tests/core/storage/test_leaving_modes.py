"""A game ranks under a mode's terms only if it kept them to the end."""

import pytest

from sudoku_core.play import Enter, Pause, Resume
from tests.playing import CORRECTNESS, SILENT, SMALL, VALIDITY, Player, blanks

FIRST = blanks(SMALL)[0]


@pytest.mark.parametrize(
    ("modes", "ranked", "settings"),
    [
        (["countdown"], "countdown", ["multiple"]),
        (["countdown", "countdown"], "countdown", ["multiple"]),
        (["countdown", VALIDITY], VALIDITY, []),
        (["countdown", SILENT], VALIDITY, []),
        (["countdown", SILENT, "countdown"], VALIDITY, []),
        ([VALIDITY, "countdown", SILENT], VALIDITY, []),
        (["three-mistakes", CORRECTNESS], CORRECTNESS, []),
        (["three-mistakes", "countdown"], CORRECTNESS, []),
        (["countdown", "three-mistakes"], "three-mistakes", ["mistakes"]),
        (["check-notes", SILENT], "check-notes", []),
    ],
)
def test_a_win_ranks_under_the_terms_that_it_kept(store, modes, ranked, settings):
    player = Player(modes[0], SMALL, store=store)
    player.right(FIRST)
    if len(modes) > 2:
        player.play(Pause())
    for mode in modes[1:]:
        player.session.choose_feedback(mode)
    player.play(Resume())
    player.reopen(store)
    player.finish(after=0)
    (win,) = store.history().wins
    assert (win.mode, [name for name, _ in win.settings]) == (ranked, settings)


def test_leaving_before_the_first_move_drops_the_terms_too(store):
    player = Player("countdown", SMALL, store=store)
    player.session.choose_feedback(SILENT)
    player.finish(after=0)
    (win,) = store.history().wins
    assert (win.mode, win.settings) == (VALIDITY, ())


def test_a_loss_stays_with_the_mode_that_called_it(store):
    player = Player("three-mistakes", SMALL, store=store)
    for digit in sorted(set(SMALL.shape.digits) - {SMALL.solution[FIRST]})[:3]:
        player.play(Enter(FIRST, digit))
    player.session.choose_feedback(SILENT)
    assert [loss.mode for loss in store.history().losses] == ["three-mistakes"]
