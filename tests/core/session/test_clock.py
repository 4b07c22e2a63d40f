import pytest

from sudoku_core import OptionError, Puzzle, rate
from sudoku_core.play import Pause, Resume
from tests.playing import EASY, MEDIUM, Player, blanks


def test_the_clock_stops_in_a_pause():
    player = Player()
    player.play(Pause(), after=7)
    player.wait(600)
    assert player.view.seconds == 7
    player.play(Resume())
    player.wait(2)
    assert player.view.seconds == 9


def test_the_clock_skips_the_machines_sleep():
    player = Player()
    for gap in (1, 1, 8 * 3600, 1):
        player.wait(gap)
        view = player.session.tick()
    assert view.seconds == 3


def test_long_thought_counts_where_nothing_ticks():
    assert Player().right(blanks()[0], after=900).seconds == 900


def test_the_clock_never_runs_backwards():
    player = Player()
    player.right(blanks()[0], after=5)
    assert player.right(blanks()[1], after=-100).seconds == 5


def test_a_late_rating_gives_the_same_game():
    late, prompt = Player(puzzle=MEDIUM, rate_later=True), Player(puzzle=MEDIUM)
    assert late.view.difficulty is None
    assert late.session.set_rating(rate(MEDIUM)).difficulty == "medium"
    late.session.set_rating(rate(EASY))
    assert late.finish() == prompt.finish()


def test_a_complete_grid_is_no_game():
    with pytest.raises(OptionError, match="nothing to play"):
        Player(puzzle=Puzzle(EASY.solution))
